//! What looks like a mistake in a puzzle, and was accepted all the same.
//!
//! Some warnings are known at once, and others only when a script has run. So a job tells the user
//! before its searches and again after them, and its report holds them all.

use hanoi_rules::Puzzle;
use serde::Serialize;

use crate::Host;

/// A report's warnings. The field is left out where there are none.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Warnings {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// The warnings of a job that is under way.
#[must_use]
pub(crate) struct WarningWatch<'a> {
    host: &'a dyn Host,
    /// Any size will do, since they all share the log of their scripts.
    puzzle: Puzzle,
    known: Vec<String>,
}

impl<'a> WarningWatch<'a> {
    /// Tells the user what is known. Idle rules are looked for in `largest`, the job's largest puzzle.
    pub(crate) fn begin(host: &'a dyn Host, puzzle: &Puzzle, largest: Option<&Puzzle>) -> Self {
        let mut known = puzzle.warnings().to_vec();
        known.extend(largest.into_iter().flat_map(Puzzle::idle_rule_warnings));
        let watch = Self { host, puzzle: puzzle.clone(), known };
        watch.tell(&watch.known);
        watch.tell_new();
        watch
    }

    fn tell(&self, warnings: &[String]) {
        warnings.iter().for_each(|warning| self.host.warn(warning));
    }

    fn tell_new(&self) {
        self.tell(&self.puzzle.script_log().take_new_warnings());
    }

    /// Tells the user what has been found since, and gives all the warnings so far.
    pub(crate) fn report(&self) -> Warnings {
        self.tell_new();
        Warnings { warnings: [self.known.clone(), self.puzzle.script_log().warnings()].concat() }
    }
}

/// A slip may be the cause of an error that ends the job.
impl Drop for WarningWatch<'_> {
    fn drop(&mut self) {
        self.tell_new();
    }
}
