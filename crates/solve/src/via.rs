//! The best solution that passes through a given position.

use hanoi_model::{Cost, Goal, WantedDisk, position};
use hanoi_rules::Puzzle;

use crate::analysis::Analysis;
use crate::methods::frame_stewart;
use crate::{Answer, Basis, Method, Outcome, Solution, SolveError, Solver, engine};

/// The best way through a waypoint, beside the best of all.
#[derive(Debug)]
pub struct ViaAnswer {
    pub through: Answer,
    pub direct: Answer,
}

impl ViaAnswer {
    pub fn find(solver: &Solver, waypoint: &Goal) -> Result<Self, SolveError> {
        let through = if is_one_state(&solver.puzzle, waypoint) {
            in_two_legs(solver, waypoint)?
        } else {
            in_one_search(solver, waypoint)?
        };
        Ok(Self { through, direct: solver.clone().cost_only(true).solve()? })
    }

    /// Whether the waypoint lies on an optimal path. `None` where the bounds leave it open.
    pub fn is_on_optimal_path(&self) -> Option<bool> {
        let through = &self.through.outcome;
        let direct = &self.direct.outcome;
        let Some(least_through) = through.lower_bound() else { return Some(false) };
        if direct.solution().is_some_and(|best| best.cost() < least_through) {
            return Some(false);
        }
        (Some(through.solution()?.cost()) == direct.lower_bound()).then_some(true)
    }
}

/// Whether only one state of a search meets `goal`.
fn is_one_state(puzzle: &Puzzle, goal: &Goal) -> bool {
    let disks = puzzle.board().disks();
    let size_is_enough = disks.has_distinct_sizes() || disks.is_plain();
    let is_exact = |wanted: &&WantedDisk| {
        (disks.faces().is_empty() || wanted.face.is_some())
            && (size_is_enough || wanted.colour.is_some() && wanted.copy.is_some())
    };
    position::notes(puzzle.start()).is_empty()
        && goal.stacks().iter().flatten().filter(is_exact).count() == disks.all().len()
}

/// Where the waypoint can be met in several states, the nearest need not be the best.
fn in_one_search(solver: &Solver, waypoint: &Goal) -> Result<Answer, SolveError> {
    let method = solver.method_or(Method::Dijkstra);
    if method != Method::Dijkstra {
        let reason = format!(
            "`{}` needs `dijkstra` where the position leaves something open, or a rule remembers",
            solver.puzzle.spelling().field("via")
        );
        return Err(SolveError::Unfit { method, reason });
    }
    let run = engine::new(solver, &solver.analyse()?)?.best_first_via(waypoint)?;
    let outcome = Outcome::of_search(run.outcome, 1, |path| {
        Solution::replayed(&solver.puzzle, path.steps, path.cost, method)
    })?;
    Ok(Answer { outcome, method, expanded: Some(run.expanded) })
}

/// Both legs are solved before either is proved, so that a limit in a proof loses neither.
fn in_two_legs(solver: &Solver, waypoint: &Goal) -> Result<Answer, SolveError> {
    let first = Leg::solve(solver, solver.puzzle.aiming_at(vec![waypoint.clone()]))?;
    let Some(solution) = first.answer.outcome.solution() else { return Ok(first.answer) };
    let second = Leg::solve(solver, solver.puzzle.starting_at(solution.end().clone()))?;
    Ok(join(first.prove_if_asked()?, second.prove_if_asked()?))
}

/// The way to the waypoint, or the way on from it.
struct Leg {
    solver: Solver,
    analysis: Analysis,
    answer: Answer,
}

impl Leg {
    /// Settles for an upper bound where a proof would be slow.
    fn solve(whole: &Solver, puzzle: Puzzle) -> Result<Self, SolveError> {
        let solver = whole.for_puzzle(puzzle);
        let analysis = solver.analyse_together()?;
        let mut answer = solver.clone().prove(false).solve_analysed(&analysis)?;
        // The processes of a cluster go on to the next search together or not at all.
        let own_stop = match answer.outcome {
            Outcome::Undecided { reason, .. } => Some(reason),
            _ => None,
        };
        if let Some(reason) = solver.long_run.first_stop(own_stop) {
            let lower_bound = answer.outcome.lower_bound().cloned().unwrap_or_default();
            answer.outcome = Outcome::Undecided { reason, lower_bound };
        }
        Ok(Self { solver, analysis, answer })
    }

    /// If a proof is wanted and the answer is only an upper bound, as Frame–Stewart gives, this
    /// searches for the optimum.
    fn prove_if_asked(self) -> Result<Answer, SolveError> {
        let Self { solver, analysis, mut answer } = self;
        if !solver.must_prove || solver.method != Method::Auto {
            return Ok(answer);
        }
        if let Outcome::UpperBound { stopped: stopped @ None, .. } = &mut answer.outcome {
            *stopped = solver.long_run.first_stop(solver.budget.check_time().err());
        }
        match (answer.outcome, analysis.table_form()) {
            (Outcome::UpperBound { solution, stopped: None, .. }, Ok(form)) => {
                frame_stewart::prove(&solver, form, solution)
            }
            (outcome, _) => Ok(Answer { outcome, ..answer }),
        }
    }
}

fn join(first: Answer, second: Answer) -> Answer {
    let legs = [&first, &second];
    let stopped = legs.iter().find_map(|leg| match leg.outcome {
        Outcome::UpperBound { stopped, .. } => stopped,
        _ => None,
    });
    let expanded = legs.iter().filter_map(|leg| leg.expanded).reduce(|a, b| a + b);
    let bounds = legs.iter().filter_map(|leg| leg.outcome.lower_bound());
    let lower_bound = bounds.fold(Cost::default(), |sum, bound| &sum + bound);
    let outcome = match (first.outcome, second.outcome) {
        (Outcome::Optimal(there, basis), Outcome::Optimal(onward, other)) => {
            Outcome::Optimal(there.then(onward), if basis == Basis::Search { other } else { basis })
        }
        (
            Outcome::Optimal(there, _) | Outcome::UpperBound { solution: there, .. },
            Outcome::Optimal(onward, _) | Outcome::UpperBound { solution: onward, .. },
        ) => Outcome::UpperBound { solution: there.then(onward), lower_bound, stopped },
        (Outcome::Unsolvable(basis), _) | (_, Outcome::Unsolvable(basis)) => {
            Outcome::Unsolvable(basis)
        }
        (Outcome::Undecided { reason, .. }, _) | (_, Outcome::Undecided { reason, .. }) => {
            Outcome::Undecided { reason, lower_bound }
        }
    };
    Answer { outcome, method: second.method, expanded }
}
