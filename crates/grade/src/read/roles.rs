//! Decides which of a pattern's fields are the pegs, the disk and a counter, from the words around
//! them and from how their values run.

use hanoi_model::Shape;
use hanoi_rules::Board;

use super::Written;
use super::fields::{Class, Field};
use super::naming::{Naming, PegOrder};
use super::pattern::Record;
use super::vocabulary::{self, Label, has_arrow, has_back_arrow, last_label};

/// The fields of a pattern, by their place in it.
#[derive(Clone, Debug, Default)]
pub(super) struct Roles {
    pub(super) from: Option<usize>,
    pub(super) to: usize,
    pub(super) disk: Option<usize>,
    pub(super) counter: Option<usize>,
    pub(super) lifted: Option<usize>,
    /// Whether words, a header or an arrow say that this is a move.
    pub(super) is_marked: bool,
    pub(super) disk_is_doubtful: bool,
}

/// How values become pegs and disks.
#[derive(Clone, Debug)]
pub(super) struct Numbering {
    pub(super) pegs: PegOrder,
    pub(super) disks_from_zero: bool,
    /// Whether the pegs are numbers that could count from 0 as well as from 1.
    pub(super) is_assumed: bool,
}

/// One field over all the records.
struct Column {
    class: Class,
    values: Vec<u32>,
    label: Option<Label>,
}

impl Column {
    fn is_constant(&self) -> bool {
        self.values.iter().all(|value| *value == self.values[0])
    }

    /// Disks rise by one at most half the time.
    fn counts(&self) -> bool {
        let rises = self.values.windows(2).filter(|pair| pair[1] > pair[0]).count();
        self.values.len() >= 3 && 3 * rises > 2 * (self.values.len() - 1)
    }

    fn share(&self, holds: impl Fn(usize, u32) -> bool) -> f64 {
        self.values.iter().enumerate().filter(|(row, value)| holds(*row, **value)).count() as f64
            / self.values.len() as f64
    }
}

/// One label for each of `count` columns, if `line` is such a header.
fn header(line: &str, count: usize) -> Option<Vec<Option<Label>>> {
    let words = vocabulary::words(line);
    let cells = line
        .split(['|', ',', ';', '\t'])
        .filter(|cell| !cell.trim().is_empty())
        .map(|cell| vocabulary::words(cell).iter().find_map(|word| vocabulary::label(word)));
    let by_word = words.iter().map(|word| vocabulary::label(word));
    let readings: [Vec<_>; 3] =
        [cells.collect(), by_word.clone().collect(), by_word.filter(Option::is_some).collect()];
    let names_both = |labels: &Vec<_>| {
        labels.len() == count
            && labels.contains(&Some(Label::From))
            && labels.contains(&Some(Label::To))
    };
    readings
        .into_iter()
        .find(names_both)
        .filter(|_| !line.contains(|c: char| c.is_ascii_digit()) && words.len() <= 3 * count)
}

impl Roles {
    /// `None` if the records are no moves. `above` is the nearest line with words before the first.
    pub(super) fn infer(
        records: &[Record],
        above: Option<&str>,
        naming: &Naming,
        pegs: usize,
    ) -> Option<Self> {
        let example = records[records.len() / 2];
        let count = example.fields().len();
        let is_bare = (0..count).all(|field| vocabulary::words(example.gap(field)).is_empty());
        let header = above.filter(|_| is_bare).and_then(|line| header(line, count));
        let column = |field: usize| Column {
            class: example.fields()[field].class,
            values: records.iter().map(|record| record.fields()[field].value).collect(),
            label: header
                .as_ref()
                .map_or_else(|| last_label(example.gap(field)), |labels| labels[field]),
        };
        let columns: Vec<Column> = (0..count).map(column).collect();
        let (first, second) = peg_columns(&columns, &example, naming, pegs)?;
        let labels = (columns[first].label, columns[second].label);
        let between = &example.line[example.fields()[first].end..example.fields()[second].start];
        let is_backward = labels.1 == Some(Label::From)
            || labels.0 == Some(Label::To) && labels.1 != Some(Label::To) && !has_arrow(between)
            || has_back_arrow(between);
        let is_marked = labels.1.is_some_and(|label| [Label::From, Label::To].contains(&label))
            || has_arrow(between);
        if !is_marked
            && columns[first].share(|row, value| value == columns[second].values[row]) > 0.3
        {
            return None;
        }
        let (from, to) = if is_backward { (second, first) } else { (first, second) };
        let mut roles = Self { from: Some(from), to, is_marked, ..Self::default() };
        for field in (0..count)
            .filter(|field| ![from, to].contains(field) && columns[*field].class == Class::Number)
        {
            roles.assign_number(field, &columns, &example)?;
        }
        Some(roles)
    }

    /// Fails on a second field that could only be the disk.
    fn assign_number(&mut self, field: usize, columns: &[Column], example: &Record) -> Option<()> {
        let (column, next) = (&columns[field], example.gap(field + 1));
        let (next_word, is_few) =
            (vocabulary::words(next).into_iter().next(), column.values.len() < 3);
        let is_disk = column.label == Some(Label::Disk);
        let has_other_disk = columns[field + 1..].iter().enumerate().any(|(later, other)| {
            other.class == Class::Number
                && ![self.from, Some(self.to)].contains(&Some(field + 1 + later))
        });
        let opens_like_counter = field == 0
            && (next.starts_with(['.', ')'])
                || column.label == Some(Label::Step) && next.trim_start().starts_with(':')
                || has_other_disk);
        let starts_with_word = next.trim_start().starts_with(char::is_alphabetic);
        let is_quantity = column.is_constant()
            && column.values[0] == 1
            && starts_with_word
            && next_word.as_deref().and_then(vocabulary::label) == Some(Label::Disk);
        // A total, as in "step 1/7"; or the start of a position that is printed after the move.
        let (before, is_last) = (example.gap(field), Some(field) > self.from.max(Some(self.to)));
        if !is_disk
            && (column.is_constant() && ["/", "of"].contains(&before.trim())
                || is_last && before.contains('['))
        {
            return Some(());
        }
        let is_numbered_item =
            field == 0 && next.starts_with(['.', ')']) && !example.gap(0).ends_with('(');
        if !is_disk
            && (column.counts() || is_numbered_item || is_few && opens_like_counter)
            && self.counter.is_none()
        {
            self.counter = Some(field);
        } else if is_disk
            || !(is_quantity
                || column.counts()
                || column.is_constant()
                    && (self.disk.is_some() || has_other_disk || column.values[0] > 1 && !is_few))
        {
            if self
                .disk
                .is_some_and(|earlier| is_disk == (columns[earlier].label == Some(Label::Disk)))
            {
                return None;
            }
            if is_disk || self.disk.is_none() {
                let next_is_known =
                    !starts_with_word || next_word.as_deref().and_then(vocabulary::label).is_some();
                (self.disk, self.disk_is_doubtful) =
                    (Some(field), !is_disk && column.is_constant() && !next_is_known);
            }
        }
        Some(())
    }

    /// Fails with the peg names met, if they have no natural order.
    pub(super) fn numbering(
        &self,
        records: &[Record],
        naming: &Naming,
        board: &Board,
    ) -> Result<Numbering, Vec<String>> {
        let mut values: Vec<u32> = records
            .iter()
            .flat_map(|record| {
                self.from.into_iter().chain([self.to]).map(|field| record.fields()[field].value)
            })
            .collect();
        values.sort_unstable();
        values.dedup();
        let pegs = naming.order(&values, board).ok_or_else(|| {
            // As an example, the first source comes first and the last destination last.
            let ends = [(records.first(), self.from.unwrap_or(self.to)), (records.last(), self.to)]
                .map(|(record, field)| record.map(|record| record.fields()[field].value));
            let mut names = values.clone();
            names.sort_by_key(|value| (Some(*value) != ends[0], Some(*value) == ends[1]));
            names.iter().map(|value| naming.show(*value)).collect::<Vec<_>>()
        })?;
        let is_assumed = naming.is_numeric()
            && pegs == PegOrder::From(1)
            && values.iter().all(|value| (*value as usize) < board.pegs());
        Ok(Numbering {
            pegs,
            is_assumed,
            disks_from_zero: self
                .disk
                .is_some_and(|disk| records.iter().any(|record| record.fields()[disk].value == 0)),
        })
    }

    #[inline]
    pub(super) fn written(&self, fields: &[Field], numbering: &Numbering) -> Written {
        let lifted = self.lifted.map_or(1, |field| fields[field].value.min(u16::MAX.into()) as u16);
        Written {
            disk: self
                .disk
                .map(|field| fields[field].value.saturating_add(numbering.disks_from_zero.into())),
            from: self.from.map(|field| numbering.pegs.peg(fields[field].value)),
            to: numbering.pegs.peg(fields[self.to].value),
            shape: if lifted == 1 { Shape::Single } else { Shape::Lift(lifted) },
            partner: None,
            marks: None,
        }
    }
}

/// The two fields that are pegs, in the order in which they are written.
fn peg_columns(
    columns: &[Column],
    example: &Record,
    naming: &Naming,
    pegs: usize,
) -> Option<(usize, usize)> {
    let class = if naming.is_numeric() { Class::Number } else { Class::Name };
    let mut places: Vec<usize> =
        (0..columns.len()).filter(|field| columns[*field].class == class).collect();
    let labelled = |label| {
        places
            .iter()
            .copied()
            .filter(|field| columns[*field].label == Some(label))
            .collect::<Vec<_>>()
    };
    let (froms, tos) = (labelled(Label::From), labelled(Label::To));
    if froms.len() > 1 && tos.len() > 1 {
        return None;
    }
    if !naming.is_numeric() {
        // An article such as "a" is a letter that never changes.
        let varying: Vec<usize> =
            places.iter().copied().filter(|field| !columns[*field].is_constant()).collect();
        return match (&varying[..], &places[..], (&froms[..], &tos[..])) {
            ([_, _, _, ..], ..) => None,
            (&[first, second], ..) | (_, &[first, second], _) => Some((first, second)),
            (.., ([.., from], [.., to])) => Some((*from.min(to), *from.max(to))),
            (_, &[.., first, _, second], _) => Some((first, second)),
            _ => None,
        };
    }
    if let ([from], [to]) = (&froms[..], &tos[..]) {
        return Some((*from.min(to), *from.max(to)));
    }
    places.retain(|field| {
        columns[*field].label != Some(Label::Disk)
            && !(columns.len() > 2 && columns[*field].counts())
    });
    // In `1 --2--> 3` the disk rides on the arrow.
    if let [.., first, middle, last] = places[..]
        && example.gap(middle).trim().starts_with('-')
        && example.gap(last).trim().starts_with('-')
        && has_arrow(example.gap(last))
    {
        return Some((first, last));
    }
    let in_range = |field: usize| columns[field].share(|_, value| value as usize <= pegs) >= 0.75;
    let equal =
        |(a, b): (usize, usize)| columns[a].share(|row, value| value == columns[b].values[row]);
    let mut pairs: Vec<(usize, usize)> = places
        .iter()
        .rev()
        .flat_map(|b| places.iter().rev().filter(move |a| *a < b).map(move |a| (*a, *b)))
        .collect();
    pairs.retain(|(a, b)| in_range(*a) && in_range(*b));
    let is_linked = |(a, b): &(usize, usize)| {
        *b == a + 1 && (has_arrow(example.gap(*b)) || columns[*b].label == Some(Label::To))
    };
    let linked: Vec<_> = pairs.iter().copied().filter(is_linked).collect();
    // The pegs come last, unless the values rule that out.
    match linked[..] {
        [only] => Some(only),
        _ => pairs
            .first()
            .copied()
            .filter(|pair| equal(*pair) <= 0.2)
            .or_else(|| pairs.iter().copied().find(|pair| equal(*pair) == 0.0))
            .or(pairs.first().copied()),
    }
}
