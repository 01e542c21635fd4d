//! Verdicts as a page, a table, JSON lines or a sheet.

use std::collections::BTreeMap;
use std::io;

use hanoi_grade::{Grade, Verdict};
use hanoi_model::{Cost, Position, abridged};
use hanoi_rules::words::{clipped, counted};
use hanoi_rules::{Board, BoardJson, Puzzle};
use serde_json::{Value, json};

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

/// One list's verdict, and where the list came from.
pub(super) struct Entry {
    pub(super) name: String,
    /// The line of a JSON record, and its `id`.
    pub(super) record: Option<u64>,
    pub(super) id: Option<Value>,
    /// How a program's run ended.
    pub(super) run: Option<&'static str>,
    pub(super) disks: Option<u32>,
    pub(super) grade: Grade,
    pub(super) picture: Vec<String>,
    pub(super) position: Option<Value>,
}

/// Each peg on its side, with its disks from the bottom up.
fn picture(position: &Position, board: &Board) -> Vec<String> {
    let width = board.peg_names().iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let row = |(name, stack): (&String, &Vec<_>)| {
        let shown = stack[stack.len().saturating_sub(20)..]
            .iter()
            .map(|disk| format!("[{}]", board.disks().name(*disk)));
        format!(
            "{name:>width$} |{}{}--",
            if stack.len() > 20 { "..." } else { "" },
            shown.collect::<String>()
        )
    };
    board.peg_names().iter().zip(position.stacks()).map(row).collect()
}

impl Entry {
    pub(super) fn new(name: String, grade: Grade, puzzle: Option<&Puzzle>) -> Self {
        let shown = grade.position.as_ref().zip(puzzle.map(Puzzle::board));
        let (picture, position) = shown
            .map(|(position, board)| (picture(position, board), board.stacks_json(position)))
            .unzip();
        let disks = puzzle.map(|puzzle| puzzle.board().disks().sizes());
        Self {
            name,
            record: None,
            id: None,
            run: None,
            disks,
            grade,
            picture: picture.unwrap_or_default(),
            position,
        }
    }

    fn object(&self) -> Value {
        let (grade, text) = (&self.grade, |cost: &Option<Cost>| cost.as_ref().map(Cost::to_string));
        let mut object = json!({
            "file": self.name,
            "verdict": grade.verdict.name(),
            "length": grade.length.to_string(),
            "optimum": text(&grade.optimum),
            "at_move": grade.at_move,
            "line": grade.line,
            "reason": grade.reason,
            "read_as": grade.read_as,
            "disks": self.disks,
            "cost": text(&grade.cost),
            "passed_over": grade.passed_over,
            "notes": grade.notes,
        });
        let optional = [
            ("record", json!(self.record)),
            ("id", json!(self.id)),
            ("run", json!(self.run)),
            ("position", json!(self.position)),
        ];
        optional
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .for_each(|(field, value)| object[field] = value);
        object
    }

    fn label(&self) -> String {
        match (&self.id, self.record) {
            (Some(id), _) => clipped(&id.as_str().map_or_else(|| id.to_string(), String::from)),
            (_, Some(record)) => format!("{}:{record}", self.name),
            _ => self.name.clone(),
        }
    }

    /// What follows the verdict on its line.
    fn detail(&self) -> String {
        let grade = &self.grade;
        let cost =
            grade.cost.as_ref().map(abridged).filter(|cost| *cost != grade.length.to_string());
        let size = format!(
            "{}{}",
            counted(grade.length, "move"),
            cost.map_or_else(String::new, |cost| format!(" that cost {cost}"))
        );
        match (grade.verdict, grade.reason.as_deref(), grade.at_move.zip(grade.line), grade.line) {
            (_, None, ..) => size,
            (Verdict::Illegal, Some(reason), Some((number, line)), _) => {
                format!("move {number}, on line {line}: {reason}")
            }
            (Verdict::Unreadable, Some(reason), _, Some(line)) => format!("line {line}: {reason}"),
            (Verdict::Unreadable, Some(reason), ..) => reason.into(),
            (Verdict::Overshoot, Some(reason), Some((number, line)), _) => {
                format!("{size}; after move {number}, on line {line}, {reason}")
            }
            (_, Some(reason), _, Some(line)) => format!("{size}; {reason} (line {line})"),
            (_, Some(reason), ..) => format!("{size}; {reason}"),
        }
    }

    pub(super) fn headline(&self) -> String {
        format!("{}: {}.", self.grade.verdict.name(), self.detail())
    }

    fn page(&self) -> Vec<String> {
        let grade = &self.grade;
        let mut lines = vec![self.headline()];
        if !self.picture.is_empty() {
            lines.push(
                if grade.verdict == Verdict::Illegal {
                    "  Just before it:"
                } else {
                    "  At the end:"
                }
                .into(),
            );
            lines.extend(self.picture.iter().map(|row| format!("    {row}")));
        }
        lines.extend(grade.notes.iter().map(|note| format!("  {note}")));
        lines.extend(grade.read_as.iter().map(|pattern| {
            format!(
                "  Read as \"{pattern}\", with {} passed over.",
                counted(grade.passed_over, "line")
            )
        }));
        lines
    }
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
