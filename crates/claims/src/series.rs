//! One measure of one variant, size after size.

use std::cmp::Ordering;
use std::fmt;

use hanoi_rules::{Error, Puzzle, SavedPuzzle, Variant};
use hanoi_search::{Budget, CheckpointEvent, LongRun, StopReason, encoded};
use hanoi_solve::{Basis, Method, SolveError, Solver, Tuning};

use crate::one_pass::OnePass;
use crate::saved_term::SavedTerm;
use crate::{Measure, Measurement, Number, Term, UndecidedReason};

/// A size is cheap while its search fits in this many bytes, which takes under a second to fill.
/// Memory stands in for time so that the same command always covers the same sizes.
const CHEAP_BYTES: u64 = 40 << 20;
/// These limit the positions for a search from every one, whose time grows with their square.
const CHEAP_ALL_PAIRS: usize = 7_000;
const MAX_ALL_PAIRS: usize = 5_000_000;

/// Up to this size each puzzle is solved by itself, which also gives its solution.
const LAST_SIZE_ALONE: u32 = 100;

/// The variant for each number of disks. It differs only where the pegs grow with the disks.
pub type VariantAt<'a> = dyn Fn(u32) -> Result<Variant, Error> + 'a;

/// Measures sizes in rising order, and carries what it learns from one to the next.
pub struct Series<'a> {
    pub(crate) family: &'a VariantAt<'a>,
    pub(crate) budget: &'a Budget,
    pub(crate) measure: Measure,
    long_run: LongRun,
    method: Method,
    tuning: Tuning,
    must_prove: bool,
    /// Whether only cheap searches are tried. It is set once a size has been given up.
    pub(crate) is_cheap_only: bool,
    /// Whether a full search has been given up. The processes of a cluster then still agree on
    /// when to stop, although each runs its cheap searches alone.
    has_given_up: bool,
    /// Whether a value that a theorem gives is also searched for, as long as that is cheap.
    pub(crate) checks_theorems: bool,
    /// The largest size that will be asked for, if that is known.
    pub(crate) last: Option<u32>,
    /// The limit of the budget that last ended a search. The small one of a cheap search is none.
    last_stop: Option<StopReason>,
    /// The size before, and the least that its optimum can be.
    previous: Option<(u32, Number)>,
    one_pass: OnePass,
}

impl<'a> Series<'a> {
    pub fn new(family: &'a VariantAt<'a>, measure: Measure, budget: &'a Budget) -> Self {
        Self {
            family,
            budget,
            long_run: LongRun::default(),
            measure,
            method: Method::Auto,
            tuning: Tuning::default(),
            must_prove: false,
            is_cheap_only: false,
            has_given_up: false,
            checks_theorems: false,
            last: None,
            last_stop: None,
            previous: None,
            one_pass: OnePass::NotTried,
        }
    }

    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    pub fn tuning(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }

    /// Keeps terms and searches in a checkpoint, and shares searches with other processes.
    pub fn long_run(self, long_run: &LongRun) -> Self {
        Self { long_run: long_run.clone(), ..self }
    }

    /// Searches to the end of the budget where `auto` would settle for an upper bound.
    pub fn prove(self, must_prove: bool) -> Self {
        Self { must_prove, ..self }
    }

    /// Tries only searches that take under a second.
    pub fn cheap_only(self, is_cheap_only: bool) -> Self {
        Self { is_cheap_only, ..self }
    }

    /// Says how far the sizes will go.
    pub fn up_to(self, last: u32) -> Self {
        Self { last: Some(last), ..self }
    }

    /// The optimum from one pass over the sizes, where that can give it.
    fn term_in_one_pass(&mut self, disks: u32) -> Option<Term> {
        if self.measure != Measure::Optimum
            || disks <= LAST_SIZE_ALONE
            || self.long_run.cluster.is_some()
        {
            return None;
        }
        let pegs = (self.family)(disks).ok()?.pegs();
        if !self.one_pass.covers(disks, pegs) {
            let solver = |puzzle: &Puzzle| self.solver(puzzle, self.budget);
            self.one_pass = OnePass::begin(self.family, [disks, self.last?], self.method, &solver);
        }
        let term = self.one_pass.term(disks, self.budget)?;
        // Only the usual way tries to prove an upper bound.
        (!self.must_prove || !matches!(term.measurement, Measurement::Between(..))).then_some(term)
    }

    /// The limit of the budget that last ended a search.
    pub fn last_stop(&self) -> Option<StopReason> {
        self.last_stop
    }

    pub fn term(&mut self, disks: u32) -> Result<Term, SolveError> {
        if let Some(term) = self.term_in_one_pass(disks) {
            return Ok(term);
        }
        let (was_in_time, was_cheap) = (self.budget.check_time().is_ok(), self.is_cheap_only);
        let mut term = self.recall_or_measure(disks)?;
        // The sizes after a time-out must cost nothing, and a construction takes a moment.
        if self.measure == Measure::Optimum && was_in_time {
            self.narrow_bounds(&mut term, !was_cheap);
            self.previous = term.measurement.lower_bound().map(|bound| (disks, bound.clone()));
        }
        Ok(term)
    }

    /// Adds to an open optimum what is known without a search.
    fn narrow_bounds(&self, term: &mut Term, wants_construction: bool) {
        let Measurement::Open { at_least, .. } = &mut term.measurement else { return };
        if term.disks > LAST_SIZE_ALONE {
            return;
        }
        let Ok(puzzle) = self.puzzle(term.disks) else { return };
        let solver = self.solver(&puzzle, self.budget);
        if let Some((disks, bound)) = &self.previous
            && bound.compare(at_least).is_ok_and(Ordering::is_gt)
            && self.puzzle(*disks).is_ok_and(|smaller| solver.includes(&smaller))
        {
            *at_least = bound.clone();
        }
        let solution = wants_construction.then(|| solver.constructed_solution()).flatten();
        term.upper_bound = solution.map(|solution| Number::of_cost(solution.cost()));
    }

    /// Takes the term from the checkpoint if it is there. Otherwise measures and saves it.
    fn recall_or_measure(&mut self, disks: u32) -> Result<Term, SolveError> {
        if self.long_run.checkpoint.is_none() || self.is_cheap_only {
            return self.measure_term(disks, None);
        }
        let puzzle = self.puzzle(disks)?;
        let small_disks = self.tuning.small_disks.map(|count| count as u64);
        let settings = (self.measure.name(), self.method.name(), self.must_prove, small_disks);
        // The first release took a peg as never equal to its name, so its terms are not these.
        let topic = if puzzle.may_compare_peg_with_name() { "term, pegs by name" } else { "term" };
        let key = encoded(&(topic, SavedPuzzle::of(&puzzle).identity(), settings));
        let saved = self.long_run.recall::<SavedTerm>(&key).ok().flatten();
        if let Some(term) = saved.and_then(|saved| saved.into_term(disks)) {
            self.long_run.report(CheckpointEvent::TermRecalled);
            return Ok(term);
        }
        let term = self.measure_term(disks, Some(puzzle))?;
        // Another process may have been stopped where this one was not, and all must do alike.
        let saved = SavedTerm::of(&term);
        if let (Ok(true), Some(saved)) = (self.long_run.is_true_of_all(saved.is_some()), saved) {
            self.long_run.remember(&key, &saved);
        }
        Ok(term)
    }

    pub(crate) fn puzzle(&self, disks: u32) -> Result<Puzzle, Error> {
        (self.family)(disks)?.puzzle(Some(disks))
    }

    /// Measures a term afresh. Unless the caller has `built` the puzzle, that waits for the check
    /// of the time, so that the sizes after a time-out cost nothing.
    pub(crate) fn measure_term(
        &mut self,
        disks: u32,
        built: Option<Puzzle>,
    ) -> Result<Term, SolveError> {
        let open = |reason| Term::new(disks, Measurement::open(0, reason), self.method);
        let mut in_time = self.budget.check_time();
        if !self.is_cheap_only || self.has_given_up {
            in_time = self.long_run.agree(in_time);
        }
        if let Err(reason) = in_time {
            self.last_stop = Some(reason);
            return Ok(open(UndecidedReason::Stopped(reason)));
        }
        let puzzle = built.map_or_else(|| self.puzzle(disks), Ok)?;
        let (solver, max_positions) = if self.is_cheap_only {
            (self.solver(&puzzle, &self.budget.capped(CHEAP_BYTES)), CHEAP_ALL_PAIRS)
        } else {
            (self.solver(&puzzle, self.budget).long_run(&self.long_run), MAX_ALL_PAIRS)
        };
        let term = match self.measure.take(&puzzle, solver.prove(self.must_prove), max_positions) {
            Err(SolveError::TooLarge(reason)) => open(UndecidedReason::TooLarge(reason)),
            term => term?,
        };
        let stopped = match term.measurement {
            Measurement::Open { reason: UndecidedReason::Stopped(reason), .. } => Some(reason),
            _ => term.stopped.filter(|_| self.must_prove),
        };
        let has_own_limit = self.is_cheap_only && self.budget.memory_limit() > CHEAP_BYTES;
        let is_of_budget =
            |reason: &StopReason| !has_own_limit || *reason != StopReason::MemoryLimit;
        self.last_stop = stopped.filter(is_of_budget).or(self.last_stop);
        let is_open = matches!(term.measurement, Measurement::Open { .. });
        let gives_up = is_open || self.must_prove && !term.measurement.is_settled();
        // A limit may have stopped another process alone, and all must try the next size alike.
        if !self.is_cheap_only && self.long_run.is_true_of_all(!gives_up) != Ok(true) {
            (self.has_given_up, self.is_cheap_only) = (true, true);
        }
        let is_by_theorem = matches!(term.measurement, Measurement::Exact(_, Basis::Theorem(_)));
        if is_by_theorem && self.checks_theorems && self.method == Method::Auto {
            let solver = self.solver(&puzzle, &self.budget.capped(CHEAP_BYTES)).by_search();
            match self.measure.take(&puzzle, solver, 0) {
                Ok(searched) if searched.measurement.is_settled() => return Ok(searched),
                Ok(_) | Err(SolveError::TooLarge(_)) => self.checks_theorems = false,
                Err(error) => return Err(error),
            }
        }
        Ok(term)
    }

    fn solver(&self, puzzle: &Puzzle, budget: &Budget) -> Solver {
        let solver = Solver::new(puzzle, budget).method(self.method).tuning(self.tuning);
        solver.cost_only(true)
    }
}

impl fmt::Debug for Series<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Series").field("measure", &self.measure).finish_non_exhaustive()
    }
}
