//! Goes through a text with its pattern, and decides what the text between the moves means.

mod signs;
mod stranger;

use hanoi_rules::Error;
use hanoi_rules::words::counted;
use signs::Signs;

use super::fields::{self, Field};
use super::infer::Inferred;
use super::naming::PegOrder;
use super::pattern::{Pattern, Record};
use super::vocabulary::{self, ANSWERS, HEADINGS, Label, PROMPTS, has_any};
use super::{Emit, Event, LineReader, Reading, Written};

/// More moves in a row than this, all oddly worded, are no banner.
const MAX_HELD: usize = 1000;

#[derive(Default)]
struct State {
    lines: usize,
    moves: u64,
    in_list: u64,
    counter: Option<u32>,
    /// The line of the last move.
    line: u64,
    signs: Signs,
    /// Whether words since the last move say that the list goes on.
    continues: bool,
    /// Moves with other words around them than usual. They count only if a usual one follows.
    held: Vec<(Written, u64)>,
    /// Digests of the text before a record that have been found usual.
    usual_gaps: Vec<u64>,
    passed_over: u64,
    /// Lines that move several disks at once.
    plural_moves: u64,
    /// How many gaps between moves had each sign.
    sign_counts: [u64; 4],
}

pub(super) struct Follower {
    inferred: Inferred,
    state: State,
    /// Signs that come with most moves, and so mean nothing.
    is_routine: [bool; 4],
    fields: Vec<Field>,
}

impl Follower {
    /// Rehearses on the sample, to learn what is routine between its moves.
    pub(super) fn new(inferred: Inferred, sample: &[(u64, String)]) -> Self {
        let mut follower =
            Self { inferred, state: State::default(), is_routine: [false; 4], fields: Vec::new() };
        for (number, line) in sample.iter().take(follower.inferred.first_line + 5000) {
            _ = follower.take(line, *number, &mut |_| Ok(()));
        }
        let State { moves, sign_counts, .. } = std::mem::take(&mut follower.state);
        Self { is_routine: sign_counts.map(|count| count >= 2 && 2 * count >= moves), ..follower }
    }

    /// Whether a record is worded as the others are, or follows a prompt that shares its line.
    fn is_usual(&mut self, record: &Record, has_company: bool) -> bool {
        let gap = record.fields()[0].gap;
        if self.state.usual_gaps.contains(&gap) && record.is_first() || has_company {
            return true;
        }
        let (lead, own, before) =
            (&self.inferred.lead, record.lead(), &record.line[..record.span().start]);
        let mut words = vocabulary::words(before);
        words.retain(|word| word.len() > 1 || own.contains(word));
        if own == *lead
            && (words.len() == own.len()
                || lead.len() == 2
                || !record.is_first() && !has_any(&words, HEADINGS) && !lead.is_empty())
        {
            if self.state.usual_gaps.len() < 8 && record.is_first() {
                self.state.usual_gaps.push(gap);
            }
            return true;
        }
        if let Some(last) = lead.last().filter(|last| vocabulary::label(last) != Some(Label::From))
        {
            let clause = vocabulary::words(
                before.rsplit([':', '?', '=', '：', '>']).next().unwrap_or(before),
            );
            let is_brief =
                clause.len() <= lead.len() + 2 || self.state.moves == 0 && has_any(&words, PROMPTS);
            return is_brief && own.last().is_some_and(|word| word.ends_with(last.as_str()));
        }
        let is_opening = self.state.moves == 0;
        let Some((prompt, rest)) = before.rsplit_once([':', '?', '=', '：', '>']) else {
            return own.ends_with(lead)
                && (own.contains(&"move".into()) || is_opening && has_any(&words, PROMPTS));
        };
        // "C:" labels a row of a picture.
        let is_row = prompt.trim().len() == 1
            && before[prompt.len()..].starts_with(':')
            && !prompt.contains(['n', 'N']);
        let prompt = vocabulary::words(prompt);
        let introduces = if is_opening { !is_row } else { has_any(&prompt, ANSWERS) };
        let is_heading = has_any(&prompt, HEADINGS) && !has_any(&prompt, PROMPTS);
        introduces && !is_heading && vocabulary::words(rest) == *lead
    }

    fn commit(
        &mut self,
        written: &Written,
        counter: Option<u32>,
        number: u64,
        emit: &mut Emit,
    ) -> Result<(), Error> {
        let state = &mut self.state;
        if state.counter.zip(counter).is_some_and(|(last, now)| 1 < now && now < last)
            && state.signs.prose.is_some()
        {
            // An item of some other numbered list, such as an explanation.
            return self.hold(*written, number, emit);
        }
        let (mut signs, continues) =
            (std::mem::take(&mut state.signs), std::mem::take(&mut state.continues));
        // A blank line may part two lists as well as words may.
        signs.prose =
            signs.prose.or((number > state.line + 1 && state.held.is_empty()).then(|| number - 1));
        state.line = number;
        if state.in_list > 0 {
            for ((sign, count), is_routine) in
                signs.all().into_iter().zip(&mut state.sign_counts).zip(self.is_routine)
            {
                *count += u64::from(sign.is_some());
                *sign = sign.filter(|_| !is_routine);
            }
            // A counter knows better than any word whether the list goes on.
            let counted = state.counter.zip(counter);
            let goes_on = counted.is_some_and(|(last, now)| last.checked_add(1) == Some(now));
            let starts_again =
                counted.is_some_and(|(last, now)| now <= 1 && now <= last) && !continues;
            signs.oddity = signs
                .oddity
                .or(counted.filter(|(last, now)| 1 < *now && now < last).map(|_| number));
            if starts_again || signs.restart.is_some() && !goes_on {
                state.in_list = 0;
                state.passed_over += state.held.drain(..).count() as u64;
                emit(Event::NewList)?;
            } else {
                let events = [
                    signs.oddity.map(Event::Suspect),
                    signs.omission.map(Event::Omission),
                    signs.prose.map(Event::Prose),
                ];
                events.into_iter().flatten().filter(|_| !goes_on).try_for_each(&mut *emit)?;
                state
                    .held
                    .drain(..)
                    .try_for_each(|(written, line)| emit(Event::Move(&written, line)))?;
            }
        }
        state.passed_over += state.held.drain(..).count() as u64;
        (state.moves, state.in_list, state.counter) = (state.moves + 1, state.in_list + 1, counter);
        emit(Event::Move(written, number))
    }

    fn hold(&mut self, written: Written, number: u64, emit: &mut Emit) -> Result<(), Error> {
        if self.state.held.len() == MAX_HELD {
            return emit(Event::Suspect(number));
        }
        self.state.held.push((written, number));
        self.state.counter = self.state.counter.map(|counter| counter.saturating_add(1));
        Ok(())
    }

    fn pass_over(&mut self, line: &str, number: u64) -> Result<(), Error> {
        self.state.passed_over += 1;
        self.hear(line, number);
        Ok(())
    }

    /// Unless the moves themselves are set as headings.
    #[inline]
    fn is_heading(&self, line: &str) -> bool {
        vocabulary::is_heading(line) && !vocabulary::is_heading(&self.inferred.read_as)
    }

    /// Whether `recased` has more moves than `line`. In other words than the list's, "a" is no peg.
    fn reads_better(&self, recased: &str, line: &str, pattern: &Pattern) -> bool {
        let moves_in = |line| {
            let mut fields = Vec::new();
            fields::scan(line, &self.inferred.naming, &mut fields);
            pattern.records(line, &fields, self.inferred.is_flat).count()
        };
        let is_known = |word: &String| word.len() == 1 || self.inferred.words.contains(word);
        vocabulary::words(line).iter().all(is_known) && moves_in(recased) > moves_in(line)
    }

    fn take_scanned(
        &mut self,
        line: &str,
        fields: &[Field],
        pattern: &Pattern,
        number: u64,
        emit: &mut Emit,
    ) -> Result<(), Error> {
        if self.is_heading(line) {
            return self.pass_over(line, number);
        }
        let mut records = pattern.records(line, fields, self.inferred.is_flat).peekable();
        // `heard` is where the text starts that is neither a move nor yet looked at.
        let (mut heard, mut has_move, separator) = (0, false, self.inferred.separator);
        while let Some(record) = records.next() {
            let (span, gap) = (record.span(), record.fields()[0].gap);
            let is_known =
                has_move && separator == Some(gap) && span.start - heard == record.gap(0).len()
                    || record.is_first() && self.state.usual_gaps.contains(&gap);
            if (!is_known || record.suffix().len() > 2 && records.peek().is_none())
                && record.is_no_move()
            {
                continue;
            }
            let is_plain = |text: &str| {
                vocabulary::words(text).iter().all(|word| {
                    self.inferred.words.contains(word) || ["and", "then"].contains(&word.as_str())
                })
            };
            let follows_one = has_move && (is_known || is_plain(&line[heard..span.start]));
            let has_company = is_known
                || follows_one
                || records.peek().is_some_and(|next| {
                    next.follows(&record) && separator == Some(next.fields()[0].gap)
                        || is_plain(&line[span.end..next.span().start])
                });
            let is_usual = self.is_usual(&record, has_company);
            if !is_known {
                self.hear(&line[heard..span.start], number);
            }
            let written = self.inferred.roles.written(record.fields(), &self.inferred.numbering);
            match is_usual {
                true => self.commit(
                    &written,
                    self.inferred.roles.counter.map(|field| record.fields()[field].value),
                    number,
                    emit,
                )?,
                false => self.hold(written, number, emit)?,
            }
            (heard, has_move) = (span.end, true);
        }
        if !has_move {
            return self.take_stranger(line, fields, number, emit);
        }
        // Words after a move on its own line are a remark on it, and no prose between moves.
        let prose = self.state.signs.prose;
        self.hear(&line[heard..], number);
        self.state.signs.prose = prose;
        Ok(())
    }
}

impl LineReader for Follower {
    fn take(&mut self, line: &str, number: u64, emit: &mut Emit) -> Result<(), Error> {
        self.state.lines += 1;
        if self.state.lines <= self.inferred.first_line {
            self.state.passed_over += 1;
            return Ok(());
        }
        let (mut fields, pattern) = (
            std::mem::take(&mut self.fields),
            Pattern(std::mem::take(&mut self.inferred.pattern.0)),
        );
        let recased = fields::recased(line, &self.inferred.naming)
            .filter(|recased| self.reads_better(recased, line, &pattern));
        let line = recased.as_deref().unwrap_or(line);
        fields::scan(line, &self.inferred.naming, &mut fields);
        let result = self.take_scanned(line, &fields, &pattern, number, emit);
        (self.fields, self.inferred.pattern) = (fields, pattern);
        result
    }

    fn finish(self: Box<Self>) -> Result<Reading, String> {
        let Self { inferred, state, .. } = *self;
        if state.plural_moves > state.moves {
            return Err(format!(
                "it describes a method: {} move several disks at once",
                counted(state.plural_moves, "line")
            ));
        }
        let notes = [
            (
                inferred.naming.is_numeric() && inferred.numbering.pegs == PegOrder::From(0),
                "Pegs are counted from 0.",
            ),
            (
                inferred.numbering.disks_from_zero,
                "Disks are counted from 0 in the list, and from 1 here.",
            ),
        ];
        Ok(Reading {
            read_as: Some(inferred.read_as),
            passed_over: state.passed_over + state.held.len() as u64,
            notes: notes
                .into_iter()
                .filter(|(applies, _)| *applies)
                .map(|(_, note)| note.into())
                .collect(),
            follows_other_list: inferred.first_line > 0,
            disk_is_doubtful: inferred.roles.disk_is_doubtful,
            numbering_is_assumed: inferred.numbering.is_assumed,
        })
    }
}
