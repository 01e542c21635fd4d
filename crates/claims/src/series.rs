//! One measure of one variant, size after size.

use std::fmt;

use hanoi_rules::{Error, SavedPuzzle, Variant};
use hanoi_search::{Budget, Event, Metering, encoded};
use hanoi_solve::{Basis, Method, SharedWork, SolveError, Solver, Steering, Tuning};

use crate::memory::SavedTerm;
use crate::{Measure, Obstacle, Standing, Term};

/// A size is cheap while its search fits in this many bytes, which takes under a second to fill.
/// Memory stands in for time so that the same command always covers the same sizes.
const CHEAP_BYTES: u64 = 40 << 20;
/// A search from every position takes time that grows with the square of these.
const CHEAP_ALL_PAIRS: usize = 7_000;
const MAX_ALL_PAIRS: usize = 5_000_000;

/// The variant for each number of disks. It differs only where the pegs grow with the disks.
pub type Family<'a> = dyn Fn(u32) -> Result<Variant, Error> + 'a;

/// Measures sizes in rising order, and carries what it learns from one to the next.
pub struct Series<'a> {
    pub(crate) family: &'a Family<'a>,
    pub(crate) budget: &'a Budget,
    pub(crate) measure: Measure,
    method: Method,
    tuning: Tuning,
    must_prove: bool,
    /// Set once a size has been too dear; larger ones then get only cheap effort.
    pub(crate) is_frugal: bool,
    /// Whether a full search has been given up. Processes that share searches then still stop together.
    has_given_up: bool,
    /// Whether to search where a theorem would do. It ends when that stops being cheap.
    pub(crate) doubts_theorems: bool,
    shared: SharedWork,
}

impl<'a> Series<'a> {
    pub fn new(family: &'a Family<'a>, measure: Measure, budget: &'a Budget) -> Self {
        let (method, shared) = (Method::Auto, SharedWork::default());
        Self {
            family,
            budget,
            measure,
            method,
            tuning: Tuning::default(),
            must_prove: false,
            is_frugal: false,
            has_given_up: false,
            doubts_theorems: false,
            shared,
        }
    }

    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    pub fn tuning(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }

    /// Searches to the end of the budget where `auto` would settle for an upper bound.
    pub fn prove(self, must_prove: bool) -> Self {
        Self { must_prove, ..self }
    }

    /// From the checkpoint if it is there; else it is measured, and kept there.
    pub fn term(&mut self, disks: u32) -> Result<Term, SolveError> {
        let long_run = self.budget.long_run();
        if long_run.vault.is_none() || self.is_frugal {
            return self.measure_term(disks);
        }
        let flags = (
            self.measure.name(),
            self.method.name(),
            self.must_prove,
            self.tuning.small_disks.map(|k| k as u64),
        );
        let key = encoded(&(
            "term",
            SavedPuzzle::of(&(self.family)(disks)?.puzzle(Some(disks))?).identity(),
            flags,
        ));
        let saved = long_run.recall::<SavedTerm>(&key).ok().flatten();
        if let Some(term) = saved.and_then(|saved| saved.into_term(disks)) {
            long_run.tell(Event::TermRecalled);
            return Ok(term);
        }
        let term = self.measure_term(disks)?;
        // Another process may have been stopped where this one was not, and all must do alike.
        let saved = SavedTerm::of(&term);
        if long_run.is_true_of_all(saved.is_some()) == Ok(true) {
            saved.iter().for_each(|saved| long_run.remember(&key, saved));
        }
        Ok(term)
    }

    pub(crate) fn measure_term(&mut self, disks: u32) -> Result<Term, SolveError> {
        let open = |reason: Obstacle| {
            Term::new(disks, Standing::Open { at_least: 0.into(), reason }, self.method)
        };
        let in_time = self.budget.check_time();
        if let Err(reason) = if self.is_frugal && !self.has_given_up {
            in_time
        } else {
            self.budget.long_run().agree(in_time)
        } {
            return Ok(open(reason.into()));
        }
        let (puzzle, cheap) =
            ((self.family)(disks)?.puzzle(Some(disks))?, self.budget.capped(CHEAP_BYTES));
        let solver = |budget| {
            Solver::new(&puzzle, budget)
                .method(self.method)
                .tuning(self.tuning)
                .cost_only(true)
                .sharing(&self.shared)
        };
        let (budget, most_positions) =
            if self.is_frugal { (&cheap, CHEAP_ALL_PAIRS) } else { (self.budget, MAX_ALL_PAIRS) };
        let term =
            match self.measure.take(&puzzle, solver(budget).prove(self.must_prove), most_positions)
            {
                Err(SolveError::TooLarge(reason)) => open(Obstacle::TooLarge(reason)),
                term => term?,
            };
        let was_given_up = matches!(term.standing, Standing::Open { .. })
            || self.must_prove && !term.standing.is_settled();
        self.has_given_up |= was_given_up && !self.is_frugal;
        self.is_frugal |= was_given_up;
        if self.doubts_theorems
            && self.method == Method::Auto
            && matches!(term.standing, Standing::Exact(_, Basis::Theorem(_)))
        {
            match self.measure.take(&puzzle, solver(&cheap).by_search(), 0) {
                Ok(searched) if searched.standing.is_settled() => return Ok(searched),
                Ok(_) | Err(SolveError::TooLarge(_)) => self.doubts_theorems = false,
                Err(error) => return Err(error),
            }
        }
        Ok(term)
    }
}

impl fmt::Debug for Series<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Series")
            .field("measure", &self.measure)
            .field("method", &self.method)
            .finish_non_exhaustive()
    }
}
