//! `check --jsonl`: one list, and perhaps its own puzzle, on each line.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read};

use hanoi_grade::{Bounds, Grade, Oracle, ReadingHints};
use hanoi_rules::words::clipped;
use hanoi_rules::{Error, Sizing, Variant};
use serde_json::Value;

use super::entry::Entry;
use super::examiner::Examiner;
use super::report::Report;
use crate::args::LimitArgs;
use crate::failure::Failure;

const NAMES: [&str; 5] = ["disks", "pegs", "start", "goal", "id"];
const MAX_RECORD_BYTES: u64 = 64 << 20;
/// Files that were joined have one at the start of each.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const MAX_KEPT_PUZZLES: usize = 64;

pub(super) fn mapping(text: &str) -> Result<(&'static str, String), String> {
    let (name, path) = text.split_once('=').unwrap_or((text, ""));
    let name = NAMES
        .into_iter()
        .find(|known| *known == name.trim().replace("discs", "disks"))
        .filter(|_| !path.is_empty());
    Ok((
        name.ok_or_else(|| format!("write NAME=FIELD, where NAME is one of {}", NAMES.join(", ")))?,
        path.trim().into(),
    ))
}

/// The variant for a record's pegs and disks, where it gives them.
type Amend<'a> = dyn Fn(Option<usize>, Option<u32>) -> Result<Variant, Error> + 'a;

pub(super) struct RecordGrader<'a> {
    field: &'a str,
    mappings: &'a [(&'static str, String)],
    disks: Option<u32>,
    amend: &'a Amend<'a>,
    hints: &'a ReadingHints,
    limits: &'a LimitArgs,
    examiners: HashMap<[Option<String>; 4], Examiner<'a>>,
}

fn lookup<'v>(record: &'v Value, path: &str) -> Option<&'v Value> {
    record
        .get(path)
        .or_else(|| {
            Some(record.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(path))?.1)
        })
        .or_else(|| record.pointer(&format!("/{}", path.replace('.', "/"))))
        .filter(|value| !value.is_null())
}

/// A string is itself, and anything else is its JSON.
fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

impl<'a> RecordGrader<'a> {
    pub(super) fn new(
        field: &'a str,
        mappings: &'a [(&'static str, String)],
        disks: Option<u32>,
        amend: &'a Amend<'a>,
        hints: &'a ReadingHints,
        limits: &'a LimitArgs,
    ) -> Self {
        Self { field, mappings, disks, amend, hints, limits, examiners: HashMap::new() }
    }

    pub(super) fn grade_all(
        &mut self,
        name: &str,
        file: impl Read,
        report: &mut Report,
    ) -> Result<(), Failure> {
        let mut lines = BufReader::new(encoding_rs_io::DecodeReaderBytes::new(file));
        for number in 1.. {
            let (mut line, unreadable) =
                (Vec::new(), |reason| Entry::new(name.into(), Grade::unreadable(reason), None));
            let entry = match lines.by_ref().take(MAX_RECORD_BYTES).read_until(b'\n', &mut line) {
                Ok(0) => break,
                Ok(_) if line.trim_ascii().is_empty() => continue,
                Ok(length) if length as u64 == MAX_RECORD_BYTES => {
                    return report.add(unreadable(format!("line {number} is longer than 64 MiB")));
                }
                Ok(_) if line.contains(&0) => {
                    return report.add(unreadable(format!("line {number} is not text")));
                }
                Ok(_)
                    if number == 1
                        && line.trim_ascii_start().starts_with(b"[")
                        && self.field.parse::<usize>().is_err() =>
                {
                    let advice = "give one record a line, as `jq -c '.[]'` writes them";
                    return report.add(unreadable(format!("it is a JSON list; {advice}")));
                }
                Err(error) => return report.add(unreadable(format!("it cannot be read: {error}"))),
                Ok(_) => match serde_json::from_slice(
                    line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line),
                ) {
                    Err(error) => unreadable(format!("the record is no JSON: {error}")),
                    Ok(record) => {
                        let entry = self
                            .grade(name, &record)
                            .unwrap_or_else(|failure| unreadable(failure.to_string()));
                        Entry { id: self.value(&record, "id").ok().flatten().cloned(), ..entry }
                    }
                },
            };
            report.add(Entry { record: Some(number), ..entry })?;
        }
        Ok(())
    }

    /// A field that the user has pointed to must be there.
    fn value<'v>(&self, record: &'v Value, name: &str) -> Result<Option<&'v Value>, Failure> {
        match self.mappings.iter().rfind(|(mapped, _)| *mapped == name) {
            Some((_, path)) => lookup(record, path).map(Some).ok_or_else(|| missing(path)),
            None => {
                Ok(lookup(record, name).or_else(|| lookup(record, &name.replace("disks", "discs"))))
            }
        }
    }

    fn grade(&mut self, name: &str, record: &Value) -> Result<Entry, Failure> {
        let list = text_of(lookup(record, self.field).ok_or_else(|| missing(self.field))?);
        let [disks, pegs, start, goal] = ["disks", "pegs", "start", "goal"]
            .map(|name| self.value(record, name).map(|value| value.map(text_of)));
        let key = [disks?, pegs?, start?, goal?];
        if !self.examiners.contains_key(&key) {
            if self.examiners.len() == MAX_KEPT_PUZZLES {
                self.examiners.clear();
            }
            self.examiners.insert(key.clone(), self.examiner(&key)?);
        }
        let examiner = &self.examiners[&key];
        check_same_rules(record, examiner)?;
        Ok(Entry::new(name.into(), examiner.grade(list.as_bytes())?, Some(examiner.puzzle())))
    }

    fn examiner(
        &self,
        [disks, pegs, start, goal]: &[Option<String>; 4],
    ) -> Result<Examiner<'a>, Failure> {
        let faulty =
            |what: &str, reason: &str| Failure::Request(format!("the record's `{what}`: {reason}"));
        let count = |what, text: &String| {
            text.trim_end_matches(".0")
                .parse::<u32>()
                .map_err(|_| faulty(what, "expected a whole number"))
        };
        let names: Option<Vec<String>> =
            pegs.as_ref().and_then(|pegs| serde_json::from_str(pegs).ok());
        let pegs = names
            .as_ref()
            .map(|names| Ok(names.len() as u32))
            .or(pegs.as_ref().map(|pegs| count("pegs", pegs)))
            .transpose()?;
        let disks = disks.as_ref().map(|disks| count("disks", disks)).transpose()?;
        // Data must not get to name files on this machine.
        if start.iter().chain(goal).any(|position| position.starts_with('@')) {
            return Err(faulty("start` or `goal", "a record cannot name a file"));
        }
        let mut variant = (self.amend)(pegs.map(|pegs| pegs as usize), disks.or(self.disks))?;
        variant = names.into_iter().try_fold(variant, Variant::with_peg_names)?;
        variant = start.iter().try_fold(variant, |variant, start| variant.with_start(start))?;
        variant = goal.iter().try_fold(variant, |variant, goal| variant.with_goals(&[goal]))?;
        let disks = disks.or(variant.listed_disks()?).or(self.disks);
        Examiner::new(variant, disks, self.hints, self.limits)
    }
}

/// A record from `pose` names its variant and its optimum. Under other rules its verdict would be wrong.
fn check_same_rules(record: &Value, examiner: &Examiner) -> Result<(), Failure> {
    let [Some(variant), Some(_), Some(optimum)] =
        ["variant", "seed", "optimum"].map(|field| record[field].as_str())
    else {
        return Ok(());
    };
    let (name, Bounds { lower, upper }) = (examiner.puzzle().name(), examiner.bounds());
    if variant == name && (upper.as_ref() != Some(lower) || lower.to_string() == optimum) {
        return Ok(());
    }
    Err(Failure::Request(format!(
        "it was posed for `{}` with an optimum of {}, which is not this `{name}`; give `check` the variant and rules that `pose` had",
        clipped(variant),
        clipped(optimum)
    )))
}

fn missing(path: &str) -> Failure {
    Failure::Request(format!("the record has no field `{path}`"))
}
