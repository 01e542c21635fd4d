use hanoi_kernels::Tuning;
use hanoi_rules::{Inspecting, Puzzle};
use hanoi_search::{Budget, Metering};

use crate::analysis::Analysis;
use crate::methods::{frame_stewart, kernels, recursion, search, three_peg};
use crate::{Answer, Basis, Method, Outcome, SharedWork, SolveError};

/// What any solution holds: its start and its end.
const BYTES_A_DISK: usize = 24;

/// A method, and the reason if it does not fit.
type Fit = (Method, Option<String>);

/// Puts questions to one puzzle, under one budget.
#[derive(Clone, Copy, Debug)]
pub struct Solver<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) budget: &'a Budget,
    pub(crate) method: Method,
    pub(crate) must_prove: bool,
    pub(crate) wants_moves: bool,
    pub(crate) trusts_theorems: bool,
    pub(crate) tuning: Tuning,
    pub(crate) shared: Option<&'a SharedWork>,
}

impl<'a> Solver<'a> {
    /// A solver that chooses its own method.
    pub fn new(puzzle: &'a Puzzle, budget: &'a Budget) -> Self {
        let (method, tuning) = (Method::Auto, Tuning::default());
        Self {
            puzzle,
            budget,
            method,
            must_prove: false,
            wants_moves: true,
            trusts_theorems: true,
            tuning,
            shared: None,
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

    /// A cheapest solution, or as much as could be established.
    pub fn solve(&self) -> Result<Answer, SolveError> {
        let analysis = self.analyse()?;
        if let Some(reason) = analysis.stopped {
            return Ok(Outcome::stopped(reason).by(self.method_or(Method::Dijkstra)));
        }
        let method = self.choose(&analysis)?;
        if analysis.keeps_size_order
            && !self.puzzle.goals().iter().any(|goal| goal.is_in_size_order())
        {
            let theorem = "the goal has a disk above a smaller one, which no move brings about";
            return Ok(Outcome::Unsolvable(Basis::Theorem(theorem)).by(method));
        }
        let bytes_a_disk =
            if method == Method::ThreePeg { three_peg::BYTES_A_DISK } else { BYTES_A_DISK };
        let room = self.budget.afford(self.puzzle.board().disks().all().len() * bytes_a_disk);
        let mut answer = match (method, analysis.reduced()) {
            _ if let Err(reason) = room => Ok(Outcome::stopped(reason).by(method)),
            (Method::Recursion, Ok(reduced)) => Ok(recursion::solve(self, reduced).by(method)),
            (Method::ThreePeg, Ok(reduced)) => Ok(three_peg::solve(self, reduced).by(method)),
            (Method::FrameStewart, Ok(reduced)) => frame_stewart::solve(self, reduced),
            (Method::Fold, Ok(reduced)) => Ok(kernels::fold(self, reduced)?.by(method)),
            (Method::Sweep, Ok(reduced)) => Ok(kernels::sweep(self, reduced)?.by(method)),
            _ => search::solve(self, method, &analysis),
        }?;
        if let (Outcome::Undecided { lower_bound, .. }, Some(relaxed)) =
            (&mut answer.outcome, &analysis.relaxed)
        {
            *lower_bound = relaxed.counted_bound().max(lower_bound.clone());
        }
        Ok(answer)
    }

    pub(crate) fn analyse(&self) -> Result<Analysis, SolveError> {
        Ok(Analysis::new(self.puzzle, self.budget)?)
    }

    pub(crate) fn method_or(&self, fallback: Method) -> Method {
        if self.method == Method::Auto { fallback } else { self.method }
    }
}

/// Choices that the commands make for their users.
#[easy_ext::ext(Steering)]
pub impl<'a> Solver<'a> {
    /// Keeps `auto` from resting on a theorem.
    fn by_search(self) -> Self {
        Self { trusts_theorems: false, must_prove: true, ..self }
    }

    fn tuning(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }

    /// Builds on the work done for a smaller size of the same variant.
    fn sharing(self, shared: &'a SharedWork) -> Self {
        Self { shared: Some(shared), ..self }
    }

    /// Each method but `auto`, and the one that `auto` takes.
    fn survey(&self) -> Result<(Vec<Fit>, Option<Method>), SolveError> {
        let analysis = self.analyse()?;
        let misfits =
            Method::ALL[1..].iter().map(|method| (*method, self.misfit(*method, &analysis)));
        Ok((misfits.collect(), self.choose(&analysis).ok()))
    }
}
