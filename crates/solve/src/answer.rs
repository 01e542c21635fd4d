//! What solving finds, and how it is known.

use hanoi_model::Cost;
use hanoi_search::StopReason;

use crate::{Method, Solution};

/// What was found, and how.
#[derive(Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The result, and how far it is proved.
    pub outcome: Outcome,
    /// The method that ran, never [`Method::Auto`]. If a limit came before one was chosen, it is
    /// [`Method::Dijkstra`], which takes any rules.
    pub method: Method,
    /// The positions expanded one by one, those of pattern databases included.
    pub expanded: Option<u64>,
}

/// A result, and how far it is proved. There will only ever be these four.
#[derive(Debug)]
pub enum Outcome {
    /// No solution is cheaper than this one.
    Optimal(Solution, Basis),
    /// A solution, with none proved cheaper than `lower_bound`.
    #[non_exhaustive]
    UpperBound {
        /// The best solution known.
        solution: Solution,
        /// No solution costs less.
        lower_bound: Cost,
        /// What ended the attempt to close the gap, if one was made.
        stopped: Option<StopReason>,
    },
    /// No solution exists.
    Unsolvable(Basis),
    /// A limit came first.
    #[non_exhaustive]
    Undecided {
        /// Which limit.
        reason: StopReason,
        /// No solution costs less.
        lower_bound: Cost,
    },
}

/// How a result is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// Every alternative was ruled out by computation.
    Search,
    /// By the named theorem.
    Theorem(&'static str),
}

/// The limit that left an outcome short of a proof. It is no method, since the library exports those.
pub fn stop_reason(outcome: &Outcome) -> Option<StopReason> {
    match outcome {
        Outcome::Optimal(..) | Outcome::Unsolvable(_) => None,
        Outcome::UpperBound { stopped, .. } => *stopped,
        Outcome::Undecided { reason, .. } => Some(*reason),
    }
}

impl Outcome {
    /// The solution, optimal or not.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Optimal(solution, _) | Self::UpperBound { solution, .. } => Some(solution),
            Self::Unsolvable(_) | Self::Undecided { .. } => None,
        }
    }

    /// The least cost, where it is proved.
    pub fn optimum(&self) -> Option<&Cost> {
        match self {
            Self::Optimal(solution, _) => Some(solution.cost()),
            _ => None,
        }
    }

    /// A cost below which there is no solution. `None` where there is none at all.
    pub fn lower_bound(&self) -> Option<&Cost> {
        match self {
            Self::UpperBound { lower_bound, .. } | Self::Undecided { lower_bound, .. } => {
                Some(lower_bound)
            }
            _ => self.optimum(),
        }
    }

    /// `optimal`, `upper-bound`, `unsolvable` or `undecided`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Optimal(..) => "optimal",
            Self::UpperBound { .. } => "upper-bound",
            Self::Unsolvable(_) => "unsolvable",
            Self::Undecided { .. } => "undecided",
        }
    }

    /// Converts the outcome of a search whose lower bound counts in units of `unit` millionths.
    pub(crate) fn of_search<T, E>(
        outcome: hanoi_search::Outcome<T>,
        unit: u64,
        solution: impl FnOnce(T) -> Result<Solution, E>,
    ) -> Result<Self, E> {
        Ok(match outcome {
            hanoi_search::Outcome::Solved(found) => Self::Optimal(solution(found)?, Basis::Search),
            hanoi_search::Outcome::Unsolvable => Self::Unsolvable(Basis::Search),
            hanoi_search::Outcome::GaveUp { reason, lower_bound } => Self::Undecided {
                reason,
                lower_bound: Cost::from_millionths(lower_bound * u128::from(unit)),
            },
        })
    }

    /// The outcome where a limit came before anything was proved.
    pub(crate) fn stopped(reason: StopReason) -> Self {
        Self::Undecided { reason, lower_bound: Cost::default() }
    }

    pub(crate) fn found_by(self, method: Method) -> Answer {
        Answer { outcome: self, method, expanded: None }
    }
}
