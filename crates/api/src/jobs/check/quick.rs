//! Grades one short answer after another for a small puzzle, which is read and solved once.

use std::sync::Arc;

use hanoi_rules::Variant;

use super::graded::{GradedList, UNNAMED};
use super::puzzle_grader::{GradingSettings, PuzzleGrader};
use crate::{Error, sentences};

/// The searches that explain a fault then take some milliseconds at most.
const MAX_POSITIONS: f64 = 10_000.0;
const MAX_ANSWER_BYTES: usize = 1 << 16;

/// It never takes long, so a front need not be able to interrupt it.
#[derive(Debug)]
pub struct QuickGrader(PuzzleGrader);

impl QuickGrader {
    /// A puzzle that may have something to warn of gets none, since that needs a whole job.
    pub(super) fn new(
        variant: Variant,
        disks: Option<u32>,
        settings: &Arc<GradingSettings>,
    ) -> Result<Option<Self>, Error> {
        let puzzle = variant.puzzle(disks)?;
        let is_small = sentences::most_positions(&puzzle).is_some_and(|most| most <= MAX_POSITIONS);
        let may_warn = || {
            puzzle.has_scripts()
                || !puzzle.warnings().is_empty()
                || !puzzle.idle_rule_warnings().is_empty()
        };
        (is_small && !may_warn())
            .then(|| PuzzleGrader::new(variant, disks, settings).map(Self))
            .transpose()
    }

    /// `None` for an answer that is too long.
    pub fn grade(&self, answer: &str) -> Result<Option<GradedList>, Error> {
        let grade = (answer.len() <= MAX_ANSWER_BYTES)
            .then(|| self.0.grade(answer.as_bytes()))
            .transpose()?;
        Ok(grade.map(|grade| GradedList::new(UNNAMED.into(), grade, Some(&self.0.puzzle))))
    }
}
