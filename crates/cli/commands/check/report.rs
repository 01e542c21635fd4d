//! Verdicts as a page, a table, JSON lines or a sheet.

use std::collections::BTreeMap;
use std::io;

use hanoi_grade::Verdict;
use serde_json::Value;

use super::entry::Entry;
use crate::exit::Exit;
use crate::failure::Failure;
use crate::output::{self, note, printable};

const COLUMNS: [&str; 12] = [
    "file", "record", "id", "disks", "verdict", "length", "cost", "optimum", "at_move", "line",
    "reason", "read_as",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layout {
    Single,
    Table,
    Json,
    Csv,
}

/// A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first.
fn cell(value: &Value) -> String {
    let text = match value {
        Value::Null => String::new(),
        Value::String(text) => printable(text),
        other => other.to_string(),
    };
    let is_formula =
        |part: &str| part.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    // Some spreadsheets split at semicolons, whatever the quotes say.
    text.split(';')
        .map(|part| if is_formula(part) { format!("'{part}") } else { part.into() })
        .collect::<Vec<_>>()
        .join(";")
}

pub(super) struct Report {
    layout: Layout,
    accepts_longer: bool,
    counts: BTreeMap<Verdict, usize>,
    sheet: csv::Writer<io::Stdout>,
}

impl Report {
    pub(super) fn new(layout: Layout, accepts_longer: bool) -> Self {
        Self {
            layout,
            accepts_longer,
            counts: BTreeMap::new(),
            sheet: csv::Writer::from_writer(io::stdout()),
        }
    }

    pub(super) fn add(&mut self, entry: Entry) -> Result<(), Failure> {
        let lines = match self.layout {
            Layout::Single => entry.page(),
            Layout::Table => {
                let notes: String =
                    entry.grade.notes.iter().map(|note| format!(" {note}")).collect();
                vec![format!(
                    "{:10}  {:24}  {}.{notes}",
                    entry.grade.verdict.name(),
                    entry.label(),
                    entry.detail()
                )]
            }
            Layout::Json => {
                output::json(&entry.object())?;
                Vec::new()
            }
            Layout::Csv => {
                let (object, header) =
                    (entry.object(), self.counts.is_empty().then(|| COLUMNS.map(String::from)));
                header
                    .into_iter()
                    .chain([COLUMNS.map(|column| cell(&object[column]))])
                    .try_for_each(|row| self.sheet.write_record(row))
                    .map_err(io::Error::from)?;
                self.sheet.flush()?;
                Vec::new()
            }
        };
        *self.counts.entry(entry.grade.verdict).or_default() += 1;
        Ok(lines.iter().try_for_each(|line| output::line(&printable(line)))?)
    }

    pub(super) fn finish(self) -> Result<Exit, Failure> {
        let total: usize = self.counts.values().sum();
        if total == 0 {
            return Err(Failure::Request("there are no records to grade".into()));
        }
        if total > 1 {
            let parts: Vec<String> = self
                .counts
                .iter()
                .map(|(verdict, count)| format!("{count} {}", verdict.name()))
                .collect();
            note(&format!("{total} lists: {}.", parts.join(", ")));
        }
        Ok(Exit::worst(self.counts.keys().map(|verdict| match verdict {
            Verdict::Optimal => Exit::Yes,
            Verdict::Longer | Verdict::Solved if self.accepts_longer => Exit::Yes,
            Verdict::Solved => Exit::Undecided,
            Verdict::Unreadable => Exit::BadInput,
            _ => Exit::No,
        })))
    }
}
