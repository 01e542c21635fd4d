//! A puzzle together with the caller's settings. Each kind of question has its own file.

use hanoi_kernels::Tuning;
use hanoi_rules::Puzzle;
use hanoi_search::{Budget, LongRun};

use crate::analysis::Analysis;
use crate::{Method, SolveError};

/// What runs after a limit was reached must take no noticeable time, so it takes no more than these.
const FEW_PEGS: usize = 5;
const FEW_DISKS: usize = 64;

/// Puts questions to one puzzle, under one budget. It owns both, and is cheap to clone.
#[derive(Clone, Debug)]
pub struct Solver {
    pub(crate) puzzle: Puzzle,
    pub(crate) budget: Budget,
    pub(crate) long_run: LongRun,
    pub(crate) method: Method,
    pub(crate) must_prove: bool,
    pub(crate) wants_moves: bool,
    pub(crate) trusts_theorems: bool,
    pub(crate) tuning: Tuning,
}

impl Solver {
    /// A solver that chooses its own method.
    pub fn new(puzzle: &Puzzle, budget: &Budget) -> Self {
        Self {
            puzzle: puzzle.clone(),
            budget: budget.clone(),
            long_run: LongRun::default(),
            method: Method::Auto,
            must_prove: false,
            wants_moves: true,
            trusts_theorems: true,
            tuning: Tuning::default(),
        }
    }

    /// Uses this method, and refuses a puzzle that it does not fit.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Where `auto` would settle for an upper bound, it searches on to the end of the budget.
    pub fn prove(self, must_prove: bool) -> Self {
        Self { must_prove, ..self }
    }

    /// Accepts a solution that has a cost and no moves, which is all that `sweep` finds.
    pub fn cost_only(self, cost_only: bool) -> Self {
        Self { wants_moves: !cost_only, ..self }
    }

    /// Keeps `auto` from resting on a theorem.
    pub fn by_search(self) -> Self {
        Self { trusts_theorems: false, must_prove: true, ..self }
    }

    /// Overrides the choices that `fold` and `sweep` make for speed.
    pub fn tuning(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }

    /// Lets `fold` and `sweep` save their search, and share it with other processes.
    pub fn long_run(self, long_run: &LongRun) -> Self {
        Self { long_run: long_run.clone(), ..self }
    }

    /// The same settings for a related puzzle.
    pub fn for_puzzle(&self, puzzle: Puzzle) -> Self {
        Self { puzzle, ..self.clone() }
    }

    pub(crate) fn analyse(&self) -> Result<Analysis, SolveError> {
        Ok(Analysis::new(&self.puzzle, &self.budget)?)
    }

    /// For a question that the processes of a cluster share. A limit that cuts the analysis short in
    /// one of them stops all, since that one will take no part in the search.
    pub(crate) fn analyse_together(&self) -> Result<Analysis, SolveError> {
        let mut analysis = self.analyse()?;
        analysis.stopped = self.long_run.first_stop(analysis.stopped);
        Ok(analysis)
    }

    /// A solver without a time limit and its analysis, if `puzzle` is small and has no scripts.
    pub(crate) fn for_small_puzzle(&self, puzzle: &Puzzle) -> Option<(Self, Analysis)> {
        let board = puzzle.board();
        let is_small = board.pegs() <= FEW_PEGS
            && (1..=FEW_DISKS).contains(&board.disks().all().len())
            && !puzzle.has_scripts();
        let solver =
            is_small.then(|| Self::new(puzzle, &Budget::new(self.budget.memory_limit())))?;
        let analysis = solver.analyse().ok()?;
        Some((solver, analysis))
    }

    /// Whether `method` or `auto` was asked for.
    pub fn allows(&self, method: Method) -> bool {
        self.method_or(method) == method
    }

    /// The method that was asked for, or `fallback` in place of `auto`.
    pub(crate) fn method_or(&self, fallback: Method) -> Method {
        if self.method == Method::Auto { fallback } else { self.method }
    }
}
