//! Results go to standard output; summaries, progress and warnings to standard error.

pub(crate) mod file;
mod moves;
pub(crate) mod page;
mod progress;
pub(crate) mod summary;
mod template;
pub(crate) mod terminal;

use std::io::{self, BufWriter, StdoutLock, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

pub(crate) use hanoi_rules::words::printable;
pub(crate) use moves::{MoveStyle, MoveWriter};
pub(crate) use progress::ProgressLine;
pub(crate) use template::Template;

static IS_WITHHELD: AtomicBool = AtomicBool::new(false);

/// Lines of results are dropped from now on, since another process prints them.
pub(crate) fn withhold_results() {
    IS_WITHHELD.store(true, Relaxed);
}

pub(crate) fn are_results_withheld() -> bool {
    IS_WITHHELD.load(Relaxed)
}

pub(crate) fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// One line of results.
pub(crate) fn line(text: &str) -> io::Result<()> {
    if are_results_withheld() { Ok(()) } else { writeln!(io::stdout(), "{text}") }
}

pub(crate) fn json(value: &serde_json::Value) -> io::Result<()> {
    line(&value.to_string())
}

/// One line for the reader, which may hold users' text.
pub(crate) fn note(text: &str) {
    to_stderr(&printable(text));
}

/// A closed standard error is no reason to withhold the results.
pub(crate) fn to_stderr(text: &str) {
    _ = writeln!(io::stderr(), "{text}");
}
