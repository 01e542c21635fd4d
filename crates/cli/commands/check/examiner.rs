//! Joins the grader, which has no solver, to the solver.

use std::io::Read;
use std::path::Path;

use hanoi_draw::{Film, MAX_PAGE_MOVES, Refusal, Scene};
use hanoi_grade::{Bounds, Grade, Grader, Oracle, ReadingHints, Verdict};
use hanoi_model::Move;
use hanoi_rules::{Puzzle, Variant};
use hanoi_search::Metering;
use hanoi_solve::{Outcome, SolveError, Solver, Steering};

use super::entry::Entry;
use crate::args::LimitArgs;
use crate::failure::Failure;
use crate::output::page::{self, Standing};
use crate::output::summary;

/// An explanation may need a score of searches, so each gets little memory.
const EXPLAINING_BYTES: u64 = 256 << 20;

/// Grades lists for one puzzle, which it solves once.
#[derive(Debug)]
pub(super) struct Examiner<'a> {
    variant: Variant,
    puzzle: Puzzle,
    outcome: Option<Outcome>,
    /// The outcome in a sentence.
    known: Option<String>,
    bounds: Bounds,
    kept_moves: Option<usize>,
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
        let answer = match Solver::new(&puzzle, &limits.budget()).tuning(limits.tuning()).solve() {
            Err(SolveError::TooLarge(_)) => None,
            answer => Some(answer?),
        };
        let (known, outcome) =
            answer.map(|answer| (summary::result(&answer), answer.outcome)).unzip();
        Ok(Self {
            bounds: outcome.as_ref().and_then(bounds).unwrap_or_default(),
            variant,
            puzzle,
            outcome,
            known,
            kept_moves: None,
            hints,
            limits,
        })
    }

    pub(super) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(super) fn grade(&self, text: impl Read) -> Result<Grade, Failure> {
        let Self { variant, puzzle, hints, kept_moves, .. } = self;
        Ok(Grader { variant, puzzle, oracle: self, hints, kept_moves: *kept_moves }.grade(text)?)
    }

    /// Grades will keep what a page needs.
    pub(super) fn for_page(self) -> Result<Self, Failure> {
        Scene::new(&self.puzzle)?;
        Ok(Self { kept_moves: Some(MAX_PAGE_MOVES), ..self })
    }

    /// Shows a list up to its fault.
    pub(super) fn save_page(&self, path: &Path, entry: &Entry) -> Result<(), Failure> {
        let (grade, trail) = (&entry.grade, entry.grade.trail.as_ref());
        let film = trail.map_or_else(
            || Film::still(self.puzzle.start().clone()),
            |trail| Film {
                start: trail.position.clone(),
                skipped: trail.skipped.into(),
                steps: trail.steps.clone().into(),
            },
        );
        let reason = grade.reason.clone().filter(|_| grade.verdict == Verdict::Illegal);
        let refusal =
            reason.map(|reason| Refusal { step: trail.and_then(|trail| trail.refused), reason });
        let headline = if entry.name == "-" {
            entry.headline()
        } else {
            format!("{} is {}", entry.name, entry.headline())
        };
        let best = self.known.iter().map(|result| format!("The puzzle itself: {result}"));
        let lines = [headline].into_iter().chain(grade.notes.iter().cloned()).chain(best).collect();
        let standing = Standing { lines, is_good: grade.verdict == Verdict::Optimal, refusal };
        page::save(path, (&self.variant, &self.puzzle), &film, standing, &self.limits.budget())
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
