//! What is known of one measure at one size.

use hanoi_search::StopReason;
use hanoi_solve::{Answer, Basis, Method, Outcome, Solution, stop_reason};

use crate::Number;

/// One size's measurement.
#[derive(Debug)]
pub struct Term {
    pub disks: u32,
    pub measurement: Measurement,
    pub method: Method,
    /// For the optimum, the solution behind the value.
    pub solution: Option<Solution>,
    /// For the diameter, two positions that far apart, in the stacks form.
    pub farthest: Option<[String; 2]>,
    /// For the optimum, the limit that ended the attempt to prove it.
    pub stopped: Option<StopReason>,
    /// For an optimum that is left open, the cost of the best solution known.
    pub upper_bound: Option<Number>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Measurement {
    Exact(Number, Basis),
    /// A solution is known at the second value, and none costs less than the first.
    Between(Number, Number),
    /// There is provably no finite value, for this reason.
    Infinite(&'static str),
    /// A limit was reached before the value was found.
    Open {
        at_least: Number,
        reason: UndecidedReason,
    },
}

/// Why a term is open.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum UndecidedReason {
    #[error(transparent)]
    Stopped(#[from] StopReason),
    /// It lies past a fixed limit.
    #[error("{0}")]
    TooLarge(String),
}

impl Measurement {
    pub(crate) const NO_SOLUTION: Self = Self::Infinite("no solution exists");

    pub(crate) fn searched(value: impl Into<Number>) -> Self {
        Self::Exact(value.into(), Basis::Search)
    }

    pub(crate) fn open(at_least: impl Into<Number>, reason: impl Into<UndecidedReason>) -> Self {
        Self::Open { at_least: at_least.into(), reason: reason.into() }
    }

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

    /// The least that the value can be, where `None` stands for infinity.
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
    pub(crate) fn new(disks: u32, measurement: Measurement, method: Method) -> Self {
        Self {
            disks,
            measurement,
            method,
            solution: None,
            farthest: None,
            stopped: None,
            upper_bound: None,
        }
    }

    pub(crate) fn of_answer(disks: u32, answer: Answer) -> Self {
        let stopped = stop_reason(&answer.outcome);
        let (measurement, solution) = match answer.outcome {
            Outcome::Optimal(solution, basis) => {
                (Measurement::Exact(Number::of_cost(solution.cost()), basis), Some(solution))
            }
            Outcome::UpperBound { solution, lower_bound, .. } => {
                let (low, high) = (Number::of_cost(&lower_bound), Number::of_cost(solution.cost()));
                (Measurement::Between(low, high), Some(solution))
            }
            Outcome::Unsolvable(_) => (Measurement::NO_SOLUTION, None),
            Outcome::Undecided { reason, lower_bound, .. } => {
                (Measurement::open(Number::of_cost(&lower_bound), reason), None)
            }
        };
        Self { solution, stopped, ..Self::new(disks, measurement, answer.method) }
    }
}
