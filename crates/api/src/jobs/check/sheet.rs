//! Verdicts as the rows of a spreadsheet.

use std::io::{self, Write};

use hanoi_rules::words::printable;
use serde_json::Value;

use super::graded::GradedList;

/// Each is a field of the JSON. New ones go at the end, since scripts may count columns.
const COLUMNS: [&str; 21] = [
    "file",
    "record",
    "id",
    "disks",
    "verdict",
    "length",
    "cost",
    "optimum",
    "at_move",
    "line",
    "reason",
    "read_as",
    "score",
    "progress",
    "legal_moves",
    "remaining",
    "text",
    "expected",
    "run",
    "stderr",
    "notes",
];

/// Writes CSV. The header waits for the first row, so that a request that fails prints none.
#[derive(Debug, Default)]
pub struct Sheet {
    has_header: bool,
}

impl Sheet {
    pub fn write(&mut self, out: &mut dyn Write, list: &GradedList) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        if !std::mem::replace(&mut self.has_header, true) {
            writer.write_record(COLUMNS)?;
        }
        let object = serde_json::to_value(list)?;
        writer.write_record(COLUMNS.map(|column| match &object[column] {
            Value::Null => String::new(),
            Value::String(text) => escape_formula(&printable(text)),
            Value::Array(notes) if column == "notes" => {
                let notes: Vec<_> = notes.iter().filter_map(Value::as_str).collect();
                escape_formula(&printable(&notes.join(" ")))
            }
            other => escape_formula(&other.to_string()),
        }))?;
        writer.flush()
    }
}

/// A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first.
pub(super) fn escape_formula(cell: &str) -> String {
    let signs = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let guard = |part: &str| {
        if part.trim_start().starts_with(signs) { format!("'{part}") } else { part.into() }
    };
    // Some spreadsheets split at semicolons, whatever the quotes say.
    cell.split(';').map(guard).collect::<Vec<_>>().join(";")
}
