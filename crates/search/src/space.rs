use std::hash::Hash;

use crate::StopReason;

/// A graph to search, given by its start and the steps out of each state.
pub trait Space {
    /// Compared in full, never by hash alone.
    type State: Copy + Eq + Hash;
    type Step: Copy;
    /// A failure of the space itself, such as a broken script.
    type Fault;

    /// What a price of 1 is worth, for showing progress.
    const UNIT: f64 = 1.0;

    fn start(&self) -> Self::State;

    fn is_goal(&mut self, state: Self::State) -> bool;

    /// Visits each legal step, its result and its price, in a fixed order.
    fn successors(
        &mut self,
        state: Self::State,
        visit: impl FnMut(Self::Step, Self::State, u64),
    ) -> Result<(), Self::Fault>;
}

/// A lower bound on the cost from a state to a goal. No step may lower it by more than its price.
pub trait Heuristic<S: Space> {
    /// `None` where no goal can be reached.
    fn estimate(&mut self, state: S::State) -> Option<u128>;
}

/// The heuristic that turns A* into Dijkstra's search.
#[derive(Clone, Copy, Debug)]
pub struct NoEstimate;

impl<S: Space> Heuristic<S> for NoEstimate {
    fn estimate(&mut self, _: S::State) -> Option<u128> {
        Some(0)
    }
}

/// A cheapest way to a goal.
#[derive(Debug, PartialEq, Eq)]
pub struct Path<Step> {
    pub steps: Vec<Step>,
    pub cost: u128,
}

/// How a search for a goal ended.
#[derive(Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome<T> {
    Solved(T),
    /// Every state that could lead to a goal was visited, and none is one.
    Unsolvable,
    /// A solution may still exist, at a cost of at least `lower_bound`.
    GaveUp {
        reason: StopReason,
        lower_bound: u128,
    },
}

/// An outcome and the work behind it.
#[derive(Debug, PartialEq, Eq)]
#[must_use]
pub struct Run<T> {
    pub outcome: Outcome<T>,
    pub expanded: u64,
}

/// Either way in which a search breaks off.
pub(crate) enum Halt<Fault> {
    Stopped(StopReason),
    Failed(Fault),
}

impl<Fault> From<StopReason> for Halt<Fault> {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

impl<Fault> Halt<Fault> {
    /// Sorts a result: the space's fault outside, the budget's inside.
    pub(crate) fn split<T>(result: Result<T, Self>) -> Result<Result<T, StopReason>, Fault> {
        match result {
            Ok(value) => Ok(Ok(value)),
            Err(Self::Stopped(reason)) => Ok(Err(reason)),
            Err(Self::Failed(fault)) => Err(fault),
        }
    }
}

impl<T> Outcome<T> {
    pub(crate) fn new(found: Result<Option<T>, StopReason>, lower_bound: u128) -> Self {
        match found {
            Ok(Some(solution)) => Self::Solved(solution),
            Ok(None) => Self::Unsolvable,
            Err(reason) => Self::GaveUp { reason, lower_bound },
        }
    }
}
