//! `bfs`, `dijkstra` and `astar`, over any rules.

use hanoi_model::{Price, Step};
use hanoi_rules::Error;
use hanoi_search::{Budget, NoEstimate, Path, Run, best_first, breadth_first};

use crate::analysis::Analysis;
use crate::engine::{self, Job, Packing, PatternDatabases, PuzzleSpace};
use crate::{Answer, Method, Outcome, Solution, SolveError, Solver};

pub(crate) fn solve(
    solver: &Solver,
    method: Method,
    analysis: &Analysis,
) -> Result<Answer, SolveError> {
    let mut patterns = None;
    if let (Method::Astar, Some(relaxed)) = (method, &analysis.relaxed) {
        match PatternDatabases::build(
            relaxed,
            analysis.keeps_size_order,
            solver.tuning,
            solver.budget,
        ) {
            Ok(built) => patterns = Some(built),
            Err(reason) => return Ok(Outcome::stopped(reason).by(method)),
        }
    }
    let run = engine::run(
        solver.puzzle,
        analysis,
        Search { method, patterns: patterns.as_ref(), budget: solver.budget },
    )?;
    let unit = if method == Method::Bfs {
        analysis.uniform_price.unwrap_or(Price::ONE).millionths()
    } else {
        1
    };
    let outcome = Outcome::of_search(run.outcome, unit, |path| {
        Solution::replayed(solver.puzzle, path.steps, path.cost, method)
    })?;
    Ok(Answer {
        outcome,
        method,
        expanded: Some(run.expanded + patterns.map_or(0, |patterns| patterns.expanded())),
    })
}

struct Search<'a> {
    method: Method,
    patterns: Option<&'a PatternDatabases>,
    budget: &'a Budget,
}

impl Job for Search<'_> {
    type Output = Run<Path<Step>>;

    fn run<const N: usize>(
        self,
        space: &mut impl PuzzleSpace<N>,
        packing: &Packing,
    ) -> Result<Self::Output, Error> {
        match (self.method, self.patterns) {
            (Method::Bfs, _) => breadth_first(space, self.budget),
            (_, Some(patterns)) => best_first(space, &mut patterns.heuristic(packing), self.budget),
            (_, None) => best_first(space, &mut NoEstimate, self.budget),
        }
    }
}
