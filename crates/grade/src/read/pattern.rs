//! The shape of one move: a run of fields with the same text between them each time.

use std::ops::Range;

use super::fields::{Class, Field};
use super::vocabulary::{self, PLURALS, PROMPTS, TALK, has_any};

/// Each field's class and the digest of the gap before it. The first gap is 0, and is not compared.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pattern(pub(super) Vec<(Class, u64)>);

/// One occurrence of a pattern.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record<'a> {
    pub(super) line: &'a str,
    /// All the fields of the line.
    all: &'a [Field],
    first: usize,
    count: usize,
}

impl Pattern {
    pub(super) fn of(fields: &[Field]) -> Self {
        Self(
            fields
                .iter()
                .enumerate()
                .map(|(index, field)| (field.class, if index == 0 { 0 } else { field.gap }))
                .collect(),
        )
    }

    #[inline]
    fn fits(&self, fields: &[Field]) -> bool {
        fields.len() >= self.0.len()
            && fields[0].class == self.0[0].0
            && self
                .0
                .iter()
                .zip(fields)
                .skip(1)
                .all(|((class, gap), field)| (*class, *gap) == (field.class, field.gap))
    }

    /// Its occurrences in a line, from the left. Part of a longer row of like fields is none, unless
    /// `is_flat` and the row divides into whole moves.
    #[inline]
    pub(super) fn records<'a>(
        &'a self,
        line: &'a str,
        all: &'a [Field],
        is_flat: bool,
    ) -> impl Iterator<Item = Record<'a>> {
        let (count, mut at) = (self.0.len(), 0);
        let row = Some(self.0[count - 1]).filter(|(class, gap)| {
            self.0[0].0 == *class && self.0[1..].iter().all(|link| *link == (*class, *gap))
        });
        let mut row_end = 0;
        std::iter::from_fn(move || {
            while at + count <= all.len() {
                if let Some(link) = row.filter(|_| at >= row_end) {
                    let length = 1 + all[at + 1..]
                        .iter()
                        .take_while(|field| {
                            (field.class, field.gap) == link && all[at].class == link.0
                        })
                        .count();
                    row_end = at + length;
                    if length != count && !(is_flat && length.is_multiple_of(count)) {
                        at = row_end;
                        continue;
                    }
                }
                let record =
                    self.fits(&all[at..]).then_some(Record { line, all, first: at, count });
                at += if record.is_some() { count } else { 1 };
                if record.is_some() {
                    return record;
                }
            }
            None
        })
    }
}

impl<'a> Record<'a> {
    #[inline]
    pub(super) fn fields(&self) -> &'a [Field] {
        &self.all[self.first..self.first + self.count]
    }

    #[inline]
    pub(super) fn span(&self) -> Range<usize> {
        self.fields()[0].start..self.fields()[self.count - 1].end
    }

    /// The text before one of its fields, back to the field before or the start of the line.
    pub(super) fn gap(&self, field: usize) -> &'a str {
        let index = self.first + field;
        &self.line[index.checked_sub(1).map_or(0, |before| self.all[before].end)
            ..self.all.get(index).map_or(self.line.len(), |field| field.start)]
    }

    pub(super) fn suffix(&self) -> &'a str {
        self.gap(self.count)
    }

    /// Whether it starts its line, as far as fields go.
    #[inline]
    pub(super) fn is_first(&self) -> bool {
        self.first == 0
    }

    /// Whether it comes right after `other` on one line.
    pub(super) fn follows(&self, other: &Self) -> bool {
        std::ptr::eq(self.all, other.all) && self.first == other.first + other.count
    }

    /// The last two words before it.
    pub(super) fn lead(&self) -> Vec<String> {
        let mut words = vocabulary::words(self.gap(0));
        words.split_off(words.len().saturating_sub(2))
    }

    /// Whether its own clause speaks of several disks, or it lies in a picture of stacks.
    pub(super) fn is_no_move(&self) -> bool {
        let before = &self.line[self.line.floor_char_boundary(self.span().start.saturating_sub(60))
            ..self.span().start];
        let clause = before.rsplit([':', '?', '：', '.', ';', ']', '"']).next().unwrap_or(before);
        let clause = vocabulary::words(clause);
        let is_list_sign = |c: char| "[], ".contains(c);
        let beside = [
            self.gap(0).rsplit(|c| !is_list_sign(c)).next(),
            self.suffix().split(|c| !is_list_sign(c)).next(),
        ];
        vocabulary::speak_of_several(&clause) && !has_any(&clause, PROMPTS)
            || has_any(&vocabulary::words(before), TALK)
            || has_any(&vocabulary::words(&self.line[self.span()]), PLURALS)
            || beside.into_iter().flatten().any(|text| text.contains("[]"))
    }
}
