//! The best solution that passes through a given position.

use hanoi_model::{Cost, Goal, Key, Position, PositionParts, Step};
use hanoi_rules::{Error, Inspecting, Puzzle};
use hanoi_search::{Budget, NoEstimate, Path, Run, Space, best_first};

use crate::engine::{self, Job, Packing, PuzzleSpace};
use crate::{Answer, Basis, Method, Outcome, Solution, SolveError, Solver};

/// The best way through a waypoint, beside the best of all.
#[derive(Debug)]
pub struct Detour {
    pub through: Answer,
    pub direct: Answer,
}

impl Detour {
    /// Whether the waypoint lies on an optimal path. `None` where the bounds leave it open.
    pub fn is_on_optimal_path(&self) -> Option<bool> {
        let (through, direct) = (&self.through.outcome, &self.direct.outcome);
        let Some(least_through) = through.lower_bound() else { return Some(false) };
        if direct.solution().is_some_and(|best| best.cost() < least_through) {
            return Some(false);
        }
        through
            .solution()
            .is_some_and(|way| Some(way.cost()) == direct.lower_bound())
            .then_some(true)
    }
}

impl Solver<'_> {
    fn in_two_legs(&self, waypoint: &Goal) -> Result<Answer, SolveError> {
        // Both are constructed before either is proved, or a limit in the first would lose the second.
        let outward = self.puzzle.aiming_at(vec![waypoint.clone()]);
        let there = Solver { puzzle: &outward, ..self.prove(false) }.solve()?;
        let Some(reached) = there.outcome.solution() else { return Ok(there) };
        let inward = self.puzzle.starting_at(reached.end().clone());
        let onward = Solver { puzzle: &inward, ..self.prove(false) }.solve()?;
        let (there, onward) = (self.proved(&outward, there)?, self.proved(&inward, onward)?);
        let stopped = [&there, &onward].into_iter().find_map(|leg| match leg.outcome {
            Outcome::UpperBound { stopped, .. } => stopped,
            _ => None,
        });
        let expanded = there.expanded.into_iter().chain(onward.expanded).reduce(|a, b| a + b);
        let bounds = there.outcome.lower_bound().into_iter().chain(onward.outcome.lower_bound());
        let lower_bound = bounds.fold(Cost::default(), |sum, bound| &sum + bound);
        let outcome = match (there.outcome, onward.outcome) {
            (Outcome::Optimal(first, basis), Outcome::Optimal(second, other)) => Outcome::Optimal(
                first.then(second),
                if basis == Basis::Search { other } else { basis },
            ),
            (
                Outcome::Optimal(first, _) | Outcome::UpperBound { solution: first, .. },
                Outcome::Optimal(second, _) | Outcome::UpperBound { solution: second, .. },
            ) => Outcome::UpperBound { solution: first.then(second), lower_bound, stopped },
            (_, Outcome::Undecided { reason, .. }) => Outcome::Undecided { reason, lower_bound },
            (_, unsolvable) => unsolvable,
        };
        Ok(Answer { outcome, method: onward.method, expanded })
    }

    /// Searches on from an upper bound, if a proof is wanted.
    fn proved(&self, puzzle: &Puzzle, mut answer: Answer) -> Result<Answer, SolveError> {
        let Outcome::UpperBound { stopped, .. } = &mut answer.outcome else { return Ok(answer) };
        if self.must_prove {
            match (Solver { puzzle, ..*self }).solve()? {
                Answer { outcome: Outcome::Undecided { reason, .. }, .. } => {
                    *stopped = Some(reason)
                }
                further => return Ok(further),
            }
        }
        Ok(answer)
    }

    /// Where the waypoint can be met in several states, the nearest need not be the best.
    fn in_one_search(&self, waypoint: &Goal) -> Result<Answer, SolveError> {
        let method = self.method_or(Method::Dijkstra);
        if method != Method::Dijkstra {
            let reason = "`--via` needs `dijkstra` where the position leaves something open, or a rule remembers".into();
            return Err(SolveError::Unfit { method, reason });
        }
        let job = Through { waypoint, scratch: self.puzzle.start().clone(), budget: self.budget };
        let run = engine::run(self.puzzle, &self.analyse()?, job)?;
        let outcome = Outcome::of_search(run.outcome, 1, |path| {
            Solution::replayed(self.puzzle, path.steps, path.cost, method)
        })?;
        Ok(Answer { outcome, method, expanded: Some(run.expanded) })
    }
}

fn is_one_state(puzzle: &Puzzle, goal: &Goal) -> bool {
    let disks = puzzle.board().disks();
    let is_exact = |wanted: &hanoi_model::Wanted| {
        (disks.faces().is_empty() || wanted.face.is_some())
            && (disks.has_distinct_sizes()
                || disks.is_plain()
                || wanted.colour.is_some() && wanted.copy.is_some())
    };
    puzzle.start().notes().is_empty()
        && goal.stacks().iter().flatten().filter(|wanted| is_exact(wanted)).count()
            == disks.all().len()
}

struct Through<'a> {
    waypoint: &'a Goal,
    scratch: Position,
    budget: &'a Budget,
}

impl Job for Through<'_> {
    type Output = Run<Path<Step>>;

    fn run<const N: usize>(
        mut self,
        space: &mut impl PuzzleSpace<N>,
        packing: &Packing,
    ) -> Result<Self::Output, Error> {
        let starts_there = self.waypoint.is_met_by(&self.scratch);
        let is_waypoint = |key: Key<N>| {
            packing.unpack(key, &mut self.scratch);
            self.waypoint.is_met_by(&self.scratch)
        };
        best_first(&mut Passing { space, starts_there, is_waypoint }, &mut NoEstimate, self.budget)
    }
}

/// A space whose states also say whether the waypoint has been met.
struct Passing<'a, S, F> {
    space: &'a mut S,
    starts_there: bool,
    is_waypoint: F,
}

impl<S: Space, F: FnMut(S::State) -> bool> Space for Passing<'_, S, F> {
    type State = (S::State, bool);
    type Step = S::Step;
    type Fault = S::Fault;

    const UNIT: f64 = S::UNIT;

    fn start(&self) -> Self::State {
        (self.space.start(), self.starts_there)
    }

    fn is_goal(&mut self, (state, passed): Self::State) -> bool {
        passed && self.space.is_goal(state)
    }

    fn successors(
        &mut self,
        (state, passed): Self::State,
        mut visit: impl FnMut(S::Step, Self::State, u64),
    ) -> Result<(), S::Fault> {
        self.space.successors(state, |step, next, price| {
            visit(step, (next, passed || (self.is_waypoint)(next)), price)
        })
    }
}

impl Detour {
    pub fn find(solver: &Solver, waypoint: &Goal) -> Result<Detour, SolveError> {
        let through = if is_one_state(solver.puzzle, waypoint) {
            solver.in_two_legs(waypoint)?
        } else {
            solver.in_one_search(waypoint)?
        };
        Ok(Detour { through, direct: solver.cost_only(true).solve()? })
    }
}
