//! Chooses the pattern of a text: the one that repeats most, with most to show that it is a move.

use std::collections::BTreeSet;
use std::ops::Range;

use hanoi_rules::Board;
use hanoi_rules::words::{clipped, listed};
use rustc_hash::FxHashMap;

use super::fields::{self, Field};
use super::naming::Naming;
use super::pattern::{Pattern, Record};
use super::roles::{Numbering, Roles};
use super::{ReadingHints, vocabulary};

const FIELDS_IN_A_MOVE: Range<usize> = 2..7;
/// Of the patterns under one naming, so many of the commonest are looked at closely.
const PATTERNS_TRIED: usize = 24;
/// A pattern is judged by at most so many of its records.
const RECORDS_JUDGED: usize = 3000;

/// A pattern, and how to read its records.
#[derive(Debug)]
pub(super) struct Inferred {
    pub(super) naming: Naming,
    pub(super) pattern: Pattern,
    pub(super) roles: Roles,
    pub(super) numbering: Numbering,
    /// Whether moves follow each other with only the text that also parts their fields.
    pub(super) is_flat: bool,
    /// A digest of the text that regularly parts two records on one line.
    pub(super) separator: Option<u64>,
    /// The last words before most records.
    pub(super) lead: Vec<String>,
    pub(super) read_as: String,
    /// The words of a typical move.
    pub(super) words: Vec<String>,
    /// The lines of the sample before this one belong to earlier lists in other wordings.
    pub(super) first_line: usize,
}

struct Candidate {
    /// Or the names met, if the pegs have no natural order.
    reading: Result<Inferred, Vec<String>>,
    score: usize,
    /// The line of each record that has the usual words before it.
    lines: Vec<usize>,
    is_in_brackets: bool,
}

/// `None` if nothing in the text is like a move.
pub(super) fn infer(
    lines: &[&str],
    board: &Board,
    hints: &ReadingHints,
) -> Result<Option<Inferred>, String> {
    let [usual, glued] = Naming::candidates(board, hints.has_given_names);
    let among = |namings: &[Naming]| {
        namings
            .iter()
            .flat_map(|naming| candidates(lines, naming, board, hints))
            .collect::<Vec<_>>()
    };
    let mut all = among(&usual);
    let free_names = || unknown_names(lines, board.pegs());
    if hints.has_given_names
        || !all.iter().any(|candidate| candidate.lines.len() > 1) && free_names().is_none()
    {
        all.extend(among(&glued));
    }
    let (best, first_line) = match choose(all) {
        Some((best, first_line))
            if best.lines.len() > 2
                || free_names().is_none_or(|(_, count)| count <= best.lines.len()) =>
        {
            (best.reading, first_line)
        }
        _ => match free_names() {
            Some((names, _)) => (Err(names), 0),
            None => return Ok(None),
        },
    };
    best.map(|inferred| Some(Inferred { first_line, ..inferred })).map_err(|names| {
        let (shown, example) = (clipped(&listed(&names, "and")), clipped(&names.join(",")));
        format!("the pegs are called {shown}, which have no order of their own; give them from the first peg to the last, for instance `--peg-names {example}`")
    })
}

/// The best candidate, unless a list in another wording comes after it; and where to start reading.
fn choose(mut all: Vec<Candidate>) -> Option<(Candidate, usize)> {
    // Of equal scores the earliest naming wins, which is the most binding.
    let take_best = |all: &mut Vec<Candidate>| {
        (0..all.len()).rev().max_by_key(|index| all[*index].score).map(|index| all.remove(index))
    };
    let (mut best, mut first_line) = (take_best(&mut all)?, 0);
    loop {
        let (first, last) = (*best.lines.first()?, *best.lines.last()?);
        all.retain(|other| {
            let (later, between) = (
                other.lines.iter().filter(|line| **line > last).count(),
                other.lines.iter().filter(|line| (first..=last).contains(line)).count(),
            );
            // What recurs between the moves is a picture, and what is only mentioned after them is talk.
            2 * between < best.lines.len().max(2)
                && later >= if other.is_in_brackets { 2 } else { 3 }
                && other.reading.is_ok()
        });
        match take_best(&mut all) {
            Some(later) => (best, first_line) = (later, last + 1),
            None => return Some((best, first_line)),
        }
    }
}

fn candidates(
    lines: &[&str],
    naming: &Naming,
    board: &Board,
    hints: &ReadingHints,
) -> Vec<Candidate> {
    let mut found = Vec::new();
    let scanned: Vec<Vec<Field>> = lines
        .iter()
        .map(|line| {
            fields::scan(line, naming, &mut found);
            let has_pegs =
                naming.is_numeric() || found.iter().any(|field| field.class == fields::Class::Name);
            if has_pegs { found.clone() } else { Vec::new() }
        })
        .collect();
    let sample = Sample { lines, scanned: &scanned, naming, board };
    if let Some(wording) = &hints.wording {
        let (pattern, roles) = wording.compile(naming);
        return [false, true]
            .into_iter()
            .find_map(|is_flat| sample.judge(&pattern, is_flat, Some((&roles, &wording.text))))
            .into_iter()
            .collect();
    }
    let mut counts = FxHashMap::<Pattern, usize>::default();
    let stride = 1 + scanned.iter().map(Vec::len).sum::<usize>() / (4 * RECORDS_JUDGED);
    for fields in scanned
        .iter()
        .step_by(if lines.len() > RECORDS_JUDGED { stride | 1 } else { 1 })
        .map(|fields| &fields[..fields.len().min(4 * RECORDS_JUDGED)])
    {
        FIELDS_IN_A_MOVE
            .flat_map(|count| fields.windows(count))
            .for_each(|window| *counts.entry(Pattern::of(window)).or_default() += 1);
    }
    let mut patterns: Vec<_> = counts.into_iter().collect();
    patterns.sort_by_cached_key(|(pattern, count)| {
        (
            std::cmp::Reverse(*count),
            pattern.0.len(),
            pattern.0.iter().map(|link| link.1).collect::<Vec<_>>(),
        )
    });
    let judged = patterns.iter().take(PATTERNS_TRIED).map(|(pattern, _)| {
        sample.judge(pattern, false, None).or_else(|| sample.judge(pattern, true, None))
    });
    judged.flatten().collect()
}

struct Sample<'a> {
    lines: &'a [&'a str],
    scanned: &'a [Vec<Field>],
    naming: &'a Naming,
    board: &'a Board,
}

impl Sample<'_> {
    fn judge(
        &self,
        pattern: &Pattern,
        is_flat: bool,
        given: Option<(&Roles, &str)>,
    ) -> Option<Candidate> {
        let in_line = |index: usize| {
            pattern
                .records(self.lines[index], &self.scanned[index], is_flat)
                .map(move |record| (index, record))
        };
        let all: Vec<(usize, Record)> = (0..self.lines.len()).flat_map(in_line).collect();
        let (judged, unjudged) = all.split_at(all.len().min(RECORDS_JUDGED));
        let moves: Vec<_> = judged
            .iter()
            .filter(|(_, record)| given.is_some() || !record.is_no_move())
            .map(|(line, record)| (*line, *record, record.lead()))
            .collect();
        let mut leads = FxHashMap::<&[String], usize>::default();
        moves.iter().for_each(|(.., lead)| *leads.entry(lead).or_default() += 1);
        // Of equally common leads the last wins, since banners come first.
        let lead =
            moves.iter().map(|(.., lead)| lead).max_by_key(|lead| leads[lead.as_slice()])?.clone();
        // A prompt or `moves = [` before the first record does not make it less of one.
        let is_usual = |record: &Record, own: &Vec<String>| {
            *own == lead
                || own.ends_with(&lead) && record.gap(0).contains([':', '=', '?', '：'])
                || lead.first().is_some_and(|word| !word.is_ascii()) && own.last() == lead.last()
        };
        let joints: Vec<_> = moves
            .windows(2)
            .map(|pair| pair[1].1.follows(&pair[0].1).then(|| pair[1].1.fields()[0].gap))
            .collect();
        let separator = joints
            .get(joints.len() / 2)
            .copied()
            .flatten()
            .filter(|gap| joints.iter().filter(|other| **other == Some(*gap)).count() > 1);
        let opens_run = |index: usize| separator.is_some() && joints.get(index) == Some(&separator);
        let usual = moves
            .iter()
            .enumerate()
            .filter(|(index, (_, record, own))| is_usual(record, own) || opens_run(*index));
        let usual = usual.map(|(_, (line, record, _))| (*line, *record));
        let (lines, records): (Vec<usize>, Vec<Record>) =
            usual.chain(unjudged.iter().copied()).unzip();

        let above = self.lines[..lines[0]]
            .iter()
            .rev()
            .take(3)
            .copied()
            .find(|line| line.contains(char::is_alphabetic));
        let judged = &records[..records.len().min(RECORDS_JUDGED)];
        let roles = given
            .map(|(roles, _)| roles.clone())
            .or_else(|| Roles::infer(judged, above, self.naming, self.board.pegs()))?;
        let example = judged[judged.len() / 2];
        let read_as = given.map_or_else(|| describe(&example, &roles), |(_, text)| text.into());
        let words = vocabulary::words(
            &read_as
                .split('{')
                .map(|part| part.rsplit('}').next().unwrap_or(part))
                .collect::<Vec<_>>()
                .join(" "),
        );
        let every: Vec<Record> = moves
            .iter()
            .map(|(_, record, _)| *record)
            .chain(unjudged.iter().map(|(_, record)| *record))
            .collect();
        let numbering = roles
            .numbering(&every, self.naming, self.board)
            .or_else(|_| roles.numbering(&records, self.naming, self.board));
        // One stray pair in a sentence is no list, and names without an order need more to count as pegs.
        let is_stray = records.len() < 3
            && !roles.is_marked
            && (numbering.is_err()
                || !words.is_empty() && self.naming.is_numeric() && roles.disk.is_none());
        if is_stray || numbering.as_ref().is_err_and(|names| names.len() > self.board.pegs() + 1) {
            return None;
        }
        let weight = if roles.is_marked {
            4
        } else if self.naming.is_numeric() {
            1
        } else {
            2
        } * if is_flat { 3 } else { 4 };
        let score = records.len()
            * (2 + usize::from(roles.disk.is_some()) + usize::from(roles.counter.is_some()))
            * weight;
        let is_in_brackets = example.gap(0).trim_end().ends_with(['[', '(']) && words.is_empty();
        let (naming, pattern) = (self.naming.clone(), pattern.clone());
        let reading = numbering.map(|numbering| Inferred {
            naming,
            pattern,
            roles,
            numbering,
            is_flat,
            separator,
            lead,
            read_as,
            words,
            first_line: 0,
        });
        Some(Candidate { reading, score, lines, is_in_brackets })
    }
}

/// The record as a template.
fn describe(record: &Record, roles: &Roles) -> String {
    let names = [
        (roles.from, "{from}"),
        (Some(roles.to), "{to}"),
        (roles.disk, "{disk}"),
        (roles.counter, "{step}"),
    ];
    let mut text = String::new();
    for (index, field) in record.fields().iter().enumerate() {
        let gap = record.gap(index);
        text += if index == 0 && !record.is_first() {
            gap.rsplit([',', ';', '.']).next().unwrap_or(gap)
        } else {
            gap
        };
        text += names
            .iter()
            .find(|(place, _)| *place == Some(index))
            .map_or(&record.line[field.start..field.end], |(_, name)| name);
    }
    let suffix = record.suffix();
    let text = text
        + suffix
            .split([',', ';'])
            .next()
            .filter(|_| {
                record.span().end + suffix.len() == record.line.len()
                    || suffix.starts_with([']', ')'])
            })
            .unwrap_or("");
    text.trim().chars().take(200).collect()
}

/// Words that vary in two places of lines that are otherwise alike, and how many such lines there are.
fn unknown_names(lines: &[&str], pegs: usize) -> Option<(Vec<String>, usize)> {
    let mut by_length = FxHashMap::<usize, Vec<Vec<&str>>>::default();
    for line in lines
        .iter()
        .take(RECORDS_JUDGED)
        .filter(|line| !vocabulary::speak_of_several(&vocabulary::words(line)))
    {
        let words: Vec<&str> =
            line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        by_length.entry(words.len()).or_default().push(words);
    }
    let (length, rows) = by_length
        .into_iter()
        .filter(|(length, rows)| *length > 1 && rows.len() > 1)
        .max_by_key(|(length, rows)| (rows.len(), *length))?;
    let varying: Vec<usize> =
        (0..length).filter(|place| rows.iter().any(|row| row[*place] != rows[0][*place])).collect();
    let mut seen = BTreeSet::new();
    let mut names: Vec<String> = rows
        .iter()
        .flat_map(|row| varying.iter().map(|place| row[*place]))
        .filter(|name| seen.insert(*name))
        .map(String::from)
        .collect();
    // As an example, the last destination comes last.
    names.sort_by_key(|name| {
        rows.last().zip(varying.last()).is_some_and(|(row, place)| row[*place] == name)
    });
    let is_list = varying.len() == 2
        && (2..=pegs).contains(&names.len())
        && (length > 2 || names.len() == pegs && rows.len() > 2);
    is_list.then_some((names, rows.len()))
}
