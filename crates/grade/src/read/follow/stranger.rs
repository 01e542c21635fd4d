//! Lines that lack the pattern.

use hanoi_model::Shape;
use hanoi_rules::Error;

use super::Follower;
use crate::read::fields::{Class, Field};
use crate::read::infer::Inferred;
use crate::read::vocabulary::{self, Label, TALK, VERBS, has_any, has_arrow};
use crate::read::{Emit, Event, Written};

impl Follower {
    /// It may be talk, a picture, a move in other words, or a damaged move.
    pub(super) fn take_stranger(
        &mut self,
        line: &str,
        fields: &[Field],
        number: u64,
        emit: &mut Emit,
    ) -> Result<(), Error> {
        let (words, own) = (vocabulary::words(line), &self.inferred.words);
        let loose = self.loose_move(line, fields);
        let is_plural = vocabulary::speak_of_several(&words);
        self.state.plural_moves += u64::from(is_plural && loose.is_some());
        if is_plural
            || has_any(&words[..words.len().min(4)], TALK)
            || line.ends_with(':')
            || self.is_heading(line)
        {
            return self.pass_over(line, number);
        }
        // An order to move one disk: a verb, the word for a disk, and a peg to go to.
        let says_disk = words.iter().any(|word| vocabulary::label(word) == Some(Label::Disk));
        let is_order = has_any(&words[..words.len().min(3)], VERBS)
            && says_disk
            && has_any(&words, &["to", "on", "onto"])
            && !fields.is_empty();
        match loose {
            Some(Some(written)) if is_order && words.len() <= own.len() + 8 => {
                let is_numbered = self.inferred.roles.counter.is_some()
                    && fields[0].class == Class::Number
                    && vocabulary::last_label(&line[..fields[0].start]) != Some(Label::Disk);
                return self.commit(&written, is_numbered.then(|| fields[0].value), number, emit);
            }
            Some(Some(written)) => return self.hold(written, number, emit),
            _ => {}
        }
        let is_next_line =
            self.state.in_list > 0 && number == self.state.line + 1 && !self.is_routine[3];
        let pegs = fields.iter().filter(|field| field.class == Class::Name).count();
        let is_bare_pair = own.is_empty()
            && pegs == 2
            && words.len() <= 2
            && fields.len() <= 3
            && words.iter().all(|word| word.len() == 1);
        if is_next_line
            && (is_bare_pair
                || is_order && !own.is_empty()
                || loose.is_some() && words.iter().all(|word| word.len() == 1))
        {
            self.state.signs.oddity.get_or_insert(number);
            return emit(Event::Suspect(number));
        }
        let shared = own.iter().filter(|word| words.contains(word)).count();
        let is_near_copy = own.len() > 1
            && 3 * shared >= 2 * own.len()
            && words.len() <= own.len() + 1
            && words.first() == own.first();
        if is_near_copy && !fields.is_empty() && self.state.in_list > 0 && !self.is_routine[3] {
            self.state.signs.oddity.get_or_insert(number);
            return emit(Event::Suspect(number));
        }
        let has_only_own_signs = line
            .chars()
            .all(|c| c.is_alphanumeric() || c.is_whitespace() || self.inferred.read_as.contains(c));
        let is_bare_oddity = own.is_empty()
            && !fields.is_empty()
            && words.iter().all(|word| word.len() == 1)
            && has_only_own_signs;
        if loose.is_some() || is_order || is_bare_oddity || is_near_copy {
            self.state.signs.oddity.get_or_insert(number);
        }
        self.pass_over(line, number)
    }

    /// Whether a line sends something from one peg to another, and the move if it is a clear one.
    fn loose_move(&self, line: &str, fields: &[Field]) -> Option<Option<Written>> {
        let Inferred { naming, roles, numbering, .. } = &self.inferred;
        let gap = |index: usize| {
            &line[index.checked_sub(1).map_or(0, |before| fields[before].end)..fields[index].start]
        };
        let label = |index: usize| vocabulary::last_label(gap(index));
        let is_peg = |index: &usize| {
            fields[*index].class == if naming.is_numeric() { Class::Number } else { Class::Name }
        };
        let leads_to = |index: &usize| {
            is_peg(index)
                && is_peg(&(index - 1))
                && (label(*index) == Some(Label::To) || has_arrow(gap(*index)))
        };
        let targets: Vec<usize> = (1..fields.len()).filter(leads_to).collect();
        let to = *targets.first()?;
        let disks: Vec<u32> = (0..to - 1)
            .filter(|index| {
                fields[*index].class == Class::Number && label(*index) == Some(Label::Disk)
            })
            .map(|index| fields[index].value)
            .collect();
        let is_clear = targets.len() == 1
            && disks.len() <= 1
            && label(to - 1) == Some(Label::From)
            && roles.is_marked
            && self.inferred.words.len() > 1;
        Some(is_clear.then(|| Written {
            disk: disks.first().map(|disk| disk.saturating_add(numbering.disks_from_zero.into())),
            from: Some(numbering.pegs.peg(fields[to - 1].value)),
            to: numbering.pegs.peg(fields[to].value),
            shape: Shape::Single,
            partner: None,
            marks: None,
        }))
    }
}
