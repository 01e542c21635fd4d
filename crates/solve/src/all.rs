//! Every optimal solution: how many, and which.

use std::ops::ControlFlow;

use hanoi_kernels::count_by_folding;
use hanoi_model::Step;
use hanoi_rules::Puzzle;
use hanoi_search::{OptimalPaths, Outcome as SearchOutcome};
use num_bigint::BigUint;

use crate::analysis::{Analysis, TableForm};
use crate::methods::obstacle::Obstacle;
use crate::methods::{kernels, three_peg};
use crate::{Answer, Method, Outcome, Solution, SolutionCount, SolveError, Solver, engine};

/// The optimal solutions, found together by one search.
#[derive(Debug)]
pub struct AllSolutions {
    puzzle: Puzzle,
    paths: OptimalPaths<Step>,
}

impl AllSolutions {
    /// The first optimal solution as an answer, and all of them if there are any.
    pub fn find(solver: &Solver) -> Result<(Answer, Option<Self>), SolveError> {
        let analysis = solver.analyse()?;
        let method = solver.method_or(Method::Dijkstra);
        let unfit = |reason| SolveError::Unfit { method, reason };
        if !matches!(method, Method::Bfs | Method::Dijkstra) {
            return Err(unfit("it finds one solution, and `bfs` and `dijkstra` find all".into()));
        }
        solver.check_fit(solver.method, &analysis).map_err(unfit)?;
        let run = engine::new(solver, &analysis)?.optimal_paths()?;
        let mut all = None;
        let outcome = Outcome::of_search(run.outcome, 1, |paths| {
            let first = paths.try_for_each(|steps| ControlFlow::Break(steps.to_vec()));
            let steps = first.break_value().unwrap_or_default();
            let cost = paths.cost();
            all = Some(Self { puzzle: solver.puzzle.clone(), paths });
            Solution::replayed(&solver.puzzle, steps, cost, method)
        })?;
        Ok((Answer { outcome, method, expanded: Some(run.expanded) }, all))
    }

    pub fn count(&self) -> SolutionCount {
        SolutionCount::of_paths(&self.paths)
    }

    /// Visits them in the dictionary order of their moves, by pegs from and to, until `visit` says
    /// to stop. Where they are endless, it visits those with the fewest moves.
    pub fn try_for_each<E: From<SolveError>>(
        &self,
        mut visit: impl FnMut(Solution) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let ending = self.paths.try_for_each(|steps| {
            let solution =
                Solution::replayed(&self.puzzle, steps.into(), self.paths.cost(), Method::Dijkstra);
            match solution.map_err(E::from).and_then(&mut visit) {
                Ok(flow) => flow.map_break(Ok),
                Err(error) => ControlFlow::Break(Err(error)),
            }
        });
        ending.break_value().unwrap_or(Ok(()))
    }
}

impl SolutionCount {
    /// How many optimal solutions there are, and the method that counted them.
    pub fn of(solver: &Solver) -> Result<(Self, Method), SolveError> {
        let analysis = solver.analyse_together()?;
        if let Some(reason) = analysis.stopped {
            return Ok((Self::Undecided(reason), solver.method_or(Method::Dijkstra)));
        }
        if let Some(count) = Self::by_tables(solver, &analysis) {
            return Ok((count, Method::ThreePeg));
        }
        if let Ok(form) = analysis.table_form()
            && let Some(counted) = Self::of_move_table(solver, form)
        {
            return Ok(counted);
        }
        let count = match engine::new(solver, &analysis)?.optimal_paths()?.outcome {
            SearchOutcome::Solved(paths) => Self::of_paths(&paths),
            SearchOutcome::Unsolvable => Self::Exactly(BigUint::ZERO),
            SearchOutcome::GaveUp { reason, .. } => Self::Undecided(reason),
        };
        Ok((count, Method::Dijkstra))
    }

    /// Counts by `three-peg`, if that fits and gets through.
    fn by_tables(solver: &Solver, analysis: &Analysis) -> Option<Self> {
        let is_wanted = match solver.method {
            Method::Bfs | Method::Dijkstra => false,
            Method::ThreePeg => true,
            _ => analysis.table_form().is_ok() || !solver.is_tiny(),
        };
        three_peg::check_fit(&solver.puzzle).ok().filter(|()| is_wanted)?;
        match three_peg::count_solutions(solver, analysis) {
            Ok(count) => count,
            Err(Obstacle::Stopped(reason)) => Some(Self::Undecided(reason)),
            Err(Obstacle::TooLarge(_) | Obstacle::Failed(_)) => None,
        }
    }

    /// Counts by `fold`, if that fits. It cannot tell a loop of free moves.
    fn of_move_table(solver: &Solver, form: &TableForm) -> Option<(Self, Method)> {
        if matches!(solver.method, Method::Bfs | Method::Dijkstra) || form.table.has_free_move() {
            return None;
        }
        let is_wanted = solver.method == Method::Fold || !solver.is_tiny();
        if !is_wanted || form.goals.len() != 1 || kernels::check_fit(form).is_err() {
            return None;
        }
        let count = count_by_folding(form.task(), solver.tuning, &solver.budget, &solver.long_run);
        Some((count.map_or_else(Self::Undecided, Self::capped), Method::Fold))
    }

    fn of_paths(paths: &OptimalPaths<Step>) -> Self {
        if paths.is_endless() { Self::Endless } else { Self::capped(paths.count()) }
    }
}
