//! Every optimal solution: how many, and which.

use std::ops::ControlFlow;

use hanoi_model::Step;
use hanoi_rules::{Error, Puzzle};
use hanoi_search::{Budget, OptimalPaths, Run, StopReason, optimal_paths};
use num_bigint::BigUint;

use crate::engine::{self, Job, Packing, PuzzleSpace};
use crate::methods::{kernels, three_peg};
use crate::{Answer, Method, Outcome, Solution, SolveError, Solver};

/// Under prices a count can square with each disk, so it is given only up to this many digits.
pub const MAX_COUNT_DIGITS: usize = 10_000;

/// The number of optimal solutions. A solution ends at the first goal that it meets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SolutionCount {
    Exactly(BigUint),
    /// Finitely many, with more than [`MAX_COUNT_DIGITS`] digits.
    TooMany,
    /// Moves of cost 0 form a loop on the way.
    Endless,
    Undecided(StopReason),
}

impl SolutionCount {
    pub(crate) fn capped(count: BigUint) -> Self {
        if count < BigUint::from(10u32).pow(MAX_COUNT_DIGITS as u32) {
            Self::Exactly(count)
        } else {
            Self::TooMany
        }
    }
}

/// The optimal solutions, found together by one search.
#[derive(Debug)]
pub struct AllSolutions<'a> {
    puzzle: &'a Puzzle,
    paths: OptimalPaths<Step>,
}

impl AllSolutions<'_> {
    pub fn count(&self) -> SolutionCount {
        if self.paths.is_endless() {
            SolutionCount::Endless
        } else {
            SolutionCount::capped(self.paths.count())
        }
    }

    /// Visits them in the dictionary order of their moves, by pegs from and to, until `visit` says
    /// to stop. Where they are endless, it visits those with the fewest moves.
    pub fn try_for_each<E: From<SolveError>>(
        &self,
        mut visit: impl FnMut(Solution) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let ending = self.paths.try_for_each(|steps| {
            let solution =
                Solution::replayed(self.puzzle, steps.into(), self.paths.cost(), Method::Dijkstra);
            match solution.map_err(E::from).and_then(&mut visit) {
                Ok(flow) => flow.map_break(Ok),
                Err(error) => ControlFlow::Break(Err(error)),
            }
        });
        ending.break_value().unwrap_or(Ok(()))
    }
}

struct FindAll<'a>(&'a Budget);

impl Job for FindAll<'_> {
    type Output = Run<OptimalPaths<Step>>;

    fn run<const N: usize>(
        self,
        space: &mut impl PuzzleSpace<N>,
        _: &Packing,
    ) -> Result<Self::Output, Error> {
        optimal_paths(space, self.0)
    }
}

impl<'a> AllSolutions<'a> {
    /// The first optimal solution as an answer, and all of them if there are any.
    pub fn find(solver: &Solver<'a>) -> Result<(Answer, Option<AllSolutions<'a>>), SolveError> {
        let (analysis, method) = (solver.analyse()?, solver.method_or(Method::Dijkstra));
        let other_kind = ![Method::Bfs, Method::Dijkstra].contains(&method);
        let misfit =
            other_kind.then(|| "it finds one solution, and `bfs` and `dijkstra` find all".into());
        if let Some(reason) = misfit.or_else(|| solver.misfit(solver.method, &analysis)) {
            return Err(SolveError::Unfit { method, reason });
        }
        let run = engine::run(solver.puzzle, &analysis, FindAll(solver.budget))?;
        let mut all = None;
        let outcome = Outcome::of_search(run.outcome, 1, |paths| {
            let first = paths
                .try_for_each(|steps| ControlFlow::Break(steps.to_vec()))
                .break_value()
                .unwrap_or_default();
            let cost = paths.cost();
            all = Some(AllSolutions { puzzle: solver.puzzle, paths });
            Solution::replayed(solver.puzzle, first, cost, method)
        })?;
        Ok((Answer { outcome, method, expanded: Some(run.expanded) }, all))
    }
}

impl SolutionCount {
    /// How many optimal solutions there are, and the method that counted them.
    pub fn of(solver: &Solver) -> Result<(SolutionCount, Method), SolveError> {
        let analysis = solver.analyse()?;
        let may_use_table = ![Method::Bfs, Method::Dijkstra].contains(&solver.method);
        if let Ok(reduced) = analysis.reduced()
            && may_use_table
            && three_peg::check_fit(reduced).is_ok()
            && !reduced.table.has_free_move()
        {
            let count = three_peg::count_solutions(reduced, solver.budget)
                .unwrap_or_else(SolutionCount::Undecided);
            return Ok((count, Method::ThreePeg));
        }
        if let Ok(reduced) = analysis.reduced()
            && may_use_table
            && kernels::check_fit(&reduced.table).is_ok()
            && (solver.method == Method::Fold || !solver.is_tiny())
            && reduced.goals.len() == 1
            && !reduced.table.has_free_move()
        {
            let count =
                hanoi_kernels::count_by_folding(reduced.task(), solver.tuning, solver.budget);
            return Ok((
                count.map_or_else(SolutionCount::Undecided, SolutionCount::capped),
                Method::Fold,
            ));
        }
        let count = match engine::run(solver.puzzle, &analysis, FindAll(solver.budget))?.outcome {
            hanoi_search::Outcome::Solved(paths) => {
                AllSolutions { puzzle: solver.puzzle, paths }.count()
            }
            hanoi_search::Outcome::Unsolvable => SolutionCount::Exactly(BigUint::ZERO),
            hanoi_search::Outcome::GaveUp { reason, .. } => SolutionCount::Undecided(reason),
        };
        Ok((count, Method::Dijkstra))
    }
}
