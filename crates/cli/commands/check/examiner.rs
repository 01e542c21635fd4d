//! Joins the grader, which has no solver, to the solver.

use std::io::Read;

use hanoi_grade::{Bounds, Grade, Grader, Oracle, ReadingHints};
use hanoi_model::Move;
use hanoi_rules::{Puzzle, Variant};
use hanoi_solve::{Outcome, SolveError, Solver};

use crate::args::LimitArgs;
use crate::failure::Failure;

/// An explanation may need a score of searches, so each gets little memory.
const EXPLAINING_BYTES: u64 = 256 << 20;

/// Grades lists for one puzzle, which it solves once.
#[derive(Debug)]
pub(super) struct Examiner<'a> {
    variant: Variant,
    puzzle: Puzzle,
    outcome: Option<Outcome>,
    bounds: Bounds,
    hints: &'a ReadingHints,
    limits: &'a LimitArgs,
}

fn bounds(outcome: &Outcome) -> Option<Bounds> {
    Some(Bounds {
        lower: outcome.lower_bound()?.clone(),
        upper: outcome.solution().map(|solution| solution.cost().clone()),
    })
}

impl<'a> Examiner<'a> {
    pub(super) fn new(
        variant: Variant,
        disks: Option<u32>,
        hints: &'a ReadingHints,
        limits: &'a LimitArgs,
    ) -> Result<Self, Failure> {
        let puzzle = variant.puzzle(disks)?;
        let outcome = match Solver::new(&puzzle, &limits.budget()).tuning(limits.tuning()).solve() {
            Err(SolveError::TooLarge(_)) => None,
            answer => Some(answer?.outcome),
        };
        Ok(Self {
            bounds: outcome.as_ref().and_then(bounds).unwrap_or_default(),
            variant,
            puzzle,
            outcome,
            hints,
            limits,
        })
    }

    pub(super) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(super) fn grade(&self, text: impl Read) -> Result<Grade, Failure> {
        Ok(Grader { variant: &self.variant, puzzle: &self.puzzle, oracle: self, hints: self.hints }
            .grade(text)?)
    }
}

impl Oracle for Examiner<'_> {
    fn bounds(&self) -> &Bounds {
        &self.bounds
    }

    fn model(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        match &self.outcome {
            Some(Outcome::Optimal(solution, _)) => Box::new(solution.moves()),
            _ => Box::new(std::iter::empty()),
        }
    }

    fn bounds_of(&self, puzzle: &Puzzle) -> Option<Bounds> {
        let answer = Solver::new(puzzle, &self.limits.budget().capped(EXPLAINING_BYTES))
            .cost_only(true)
            .solve();
        answer.map_or(Some(Bounds::default()), |answer| bounds(&answer.outcome))
    }
}
