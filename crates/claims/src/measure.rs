//! What can be measured of a puzzle, and how far a measurement can be trusted.

use hanoi_rules::{Blaming, Problem, Puzzle};
use hanoi_search::StopReason;
use hanoi_solve::{
    Answer, Basis, Distances, MAX_COUNT_DIGITS, Method, Outcome, Solution, SolutionCount,
    SolveError, Solver,
};

use crate::Number;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    #[default]
    Optimum,
    Solutions,
    States,
    Radius,
    Diameter,
    MeanDistance,
}

impl Measure {
    pub const ALL: [Self; 6] = [
        Self::Optimum,
        Self::Solutions,
        Self::States,
        Self::Radius,
        Self::Diameter,
        Self::MeanDistance,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Optimum => "optimum",
            Self::Solutions => "solutions",
            Self::States => "states",
            Self::Radius => "radius",
            Self::Diameter => "diameter",
            Self::MeanDistance => "mean-distance",
        }
    }

    /// As the subject of a sentence.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Optimum => "the optimum",
            Self::Solutions => "the number of optimal solutions",
            Self::States => "the number of reachable positions",
            Self::Radius => "the radius",
            Self::Diameter => "the diameter",
            Self::MeanDistance => "the mean distance",
        }
    }

    pub(crate) fn named(name: &str) -> Result<Self, Problem> {
        let found = Self::ALL
            .into_iter()
            .find(|measure| measure.name().eq_ignore_ascii_case(&name.replace('_', "-")));
        found.ok_or_else(|| Problem::unknown("measure", name, Self::ALL.map(Self::name)))
    }

    /// A mean is shown as a fraction, and a cost as a decimal.
    pub fn show(self, value: &Number) -> String {
        if self == Self::MeanDistance { value.as_fraction() } else { value.to_string() }
    }

    /// Measures a puzzle. An all-pairs measure gives up past `most_positions`.
    pub(crate) fn take(
        self,
        puzzle: &Puzzle,
        solver: Solver,
        most_positions: usize,
    ) -> Result<Term, SolveError> {
        let by_search = |value: Number| Standing::Exact(value, Basis::Search);
        let stopped = |at_least: Number, reason: StopReason| Standing::Open {
            at_least,
            reason: reason.into(),
        };
        let term = |standing, method| Term::new(puzzle.board().disks().sizes(), standing, method);
        Ok(match self {
            Self::Optimum => Term::of_answer(puzzle.board().disks().sizes(), solver.solve()?),
            Self::Solutions => match SolutionCount::of(&solver)? {
                (SolutionCount::Exactly(count), method) => term(by_search(count.into()), method),
                (SolutionCount::Endless, method) => {
                    term(Standing::Infinite("moves of cost 0 make the solutions endless"), method)
                }
                (SolutionCount::Undecided(reason), method) => {
                    term(stopped(0.into(), reason), method)
                }
                (SolutionCount::TooMany, method) => {
                    let at_least =
                        num_bigint::BigUint::from(10u32).pow(MAX_COUNT_DIGITS as u32).into();
                    term(
                        Standing::Open {
                            at_least,
                            reason: Obstacle::TooLarge(format!(
                                "it has more than {MAX_COUNT_DIGITS} digits"
                            )),
                        },
                        method,
                    )
                }
            },
            Self::States | Self::Radius => {
                let explored = solver.explore()?;
                let value = if self == Self::States {
                    explored.states()
                } else {
                    explored.radius() as u128
                };
                term(
                    explored
                        .stopped
                        .map_or(by_search(value.into()), |reason| stopped(value.into(), reason)),
                    explored.method,
                )
            }
            Self::Diameter | Self::MeanDistance => {
                match Distances::measure(&solver, most_positions)? {
                    Err(StopReason::PositionLimit) => {
                        let reason = Obstacle::TooLarge(format!(
                            "it has more than {most_positions} positions to search from"
                        ));
                        term(Standing::Open { at_least: 0.into(), reason }, Method::Bfs)
                    }
                    Err(reason) => term(stopped(0.into(), reason), Method::Bfs),
                    Ok(distances) => {
                        let standing = match (distances.diameter, self) {
                            (None, _) => {
                                Standing::Infinite("some reachable position cannot reach another")
                            }
                            (Some(diameter), Self::Diameter) => by_search(diameter.into()),
                            _ => by_search(
                                Number::fraction(distances.total, distances.pairs)
                                    .expect("there is a pair"),
                            ),
                        };
                        let pair = distances
                            .farthest
                            .each_ref()
                            .map(|position| puzzle.board().stacks_text(position));
                        Term {
                            farthest: (self == Self::Diameter).then_some(pair),
                            ..term(standing, Method::Bfs)
                        }
                    }
                }
            }
        })
    }
}

/// One size's measurement.
#[derive(Debug)]
pub struct Term {
    pub disks: u32,
    pub standing: Standing,
    pub method: Method,
    /// For the optimum, the solution behind the value.
    pub solution: Option<Solution>,
    /// For the diameter, two positions that far apart, in the stacks form.
    pub farthest: Option<[String; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Standing {
    Exact(Number, Basis),
    /// A solution is known at the second value, and none costs less than the first.
    Between(Number, Number),
    /// There is provably no finite value, for this reason.
    Infinite(&'static str),
    /// A limit came first.
    Open {
        at_least: Number,
        reason: Obstacle,
    },
}

/// Why a term is open.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Obstacle {
    #[error(transparent)]
    Stopped(#[from] StopReason),
    /// It lies past a fixed limit.
    #[error("{0}")]
    TooLarge(String),
}

impl Standing {
    /// The word for it in JSON.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Exact(..) => "optimal",
            Self::Between(..) => "upper-bound",
            Self::Infinite(_) => "unsolvable",
            Self::Open { .. } => "undecided",
        }
    }

    /// The value, or the best that is known to be attained.
    pub fn value(&self) -> Option<&Number> {
        match self {
            Self::Exact(value, _) | Self::Between(_, value) => Some(value),
            Self::Infinite(_) | Self::Open { .. } => None,
        }
    }

    /// `None` is infinity.
    pub fn lower_bound(&self) -> Option<&Number> {
        match self {
            Self::Exact(value, _)
            | Self::Between(value, _)
            | Self::Open { at_least: value, .. } => Some(value),
            Self::Infinite(_) => None,
        }
    }

    pub(crate) fn is_settled(&self) -> bool {
        matches!(self, Self::Exact(..) | Self::Infinite(_))
    }
}

impl Term {
    pub(crate) fn new(disks: u32, standing: Standing, method: Method) -> Self {
        Self { disks, standing, method, solution: None, farthest: None }
    }

    pub(crate) fn of_answer(disks: u32, answer: Answer) -> Self {
        let (standing, solution) = match answer.outcome {
            Outcome::Optimal(solution, basis) => {
                (Standing::Exact(Number::of_cost(solution.cost()), basis), Some(solution))
            }
            Outcome::UpperBound { solution, lower_bound, .. } => (
                Standing::Between(Number::of_cost(&lower_bound), Number::of_cost(solution.cost())),
                Some(solution),
            ),
            Outcome::Unsolvable(_) => (Standing::Infinite("no solution exists"), None),
            Outcome::Undecided { reason, lower_bound, .. } => (
                Standing::Open { at_least: Number::of_cost(&lower_bound), reason: reason.into() },
                None,
            ),
        };
        Self { solution, ..Self::new(disks, standing, answer.method) }
    }
}
