//! Output that a limit or an interrupt has cut short. What was written before it is whole.

use std::io::{self, Write};

use hanoi_rules::words::counted;
use hanoi_search::StopReason;
use serde_json::json;

use crate::Conclusion;

#[derive(Clone, Copy, Debug)]
pub struct Partial {
    pub(crate) reason: StopReason,
    pub(crate) written: u128,
    /// What `written` counts, in the singular.
    pub(crate) item: &'static str,
}

impl Partial {
    pub const CONCLUSION: Conclusion = Conclusion::Undecided;

    /// For a front that ends `check` at an interrupt, after `written` verdicts.
    pub fn interrupted_lists(written: u128) -> Self {
        Self { reason: StopReason::Interrupted, written, item: "list" }
    }

    pub fn sentence(self) -> String {
        format!("Partial: {} after {}.", self.reason, counted(self.written, self.item))
    }

    /// The fields that mark a report as partial.
    pub(crate) fn fields(self) -> [(&'static str, serde_json::Value); 2] {
        [("partial", json!(true)), ("reason", json!(self.reason.to_string()))]
    }
}

/// Ends what [`crate::json::open_list`] began.
pub(crate) fn close_list(out: &mut dyn Write, partial: Option<Partial>) -> io::Result<()> {
    out.write_all(b"]")?;
    for (name, value) in partial.into_iter().flat_map(Partial::fields) {
        write!(out, ",\"{name}\":{value}")?;
    }
    out.write_all(b"}\n")
}
