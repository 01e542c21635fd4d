//! Best-first search: A* with a heuristic, and Dijkstra's search without one.

use std::hash::Hash;

use crate::bucket_queue::{BucketQueue, Rank};
use crate::space::SearchError;
use crate::store::{MAX_WAITING, Store};
use crate::{Budget, Lease, Outcome, Path, Run, Space, StopReason};

/// States are settled this many at a time, so that their table lookups overlap.
const BATCH: usize = 32;

/// Gives a lower bound on the cost from a state to a goal, or `None` where no goal can be reached.
/// No step may lower the bound by more than its price.
pub type Heuristic<'a, State> = Box<dyn FnMut(State) -> Option<u128> + 'a>;

/// A cheapest path to a goal. For reporting progress, prices are taken to be in millionths.
pub fn best_first<'a, S: Space>(
    space: &mut S,
    heuristic: Option<Heuristic<'a, S::State>>,
    budget: &'a Budget,
) -> Result<Run<Path<S::Step>>, S::Error> {
    let mut search = BestFirst::new(heuristic, budget);
    let found = search.settle(space, &mut |_, is_goal| Ok(is_goal));
    let path = found.and_then(|end| end.map(|end| search.store.path(space, end)).transpose());
    let outcome = Outcome::new(SearchError::split(path)?, search.lower_bound);
    Ok(Run { outcome, expanded: search.store.len() as u64 })
}

/// A state enters the store only when its cost is final, so no cost is kept for it.
pub(crate) struct BestFirst<'a, State> {
    pub(crate) store: Store<State>,
    /// No solution costs less.
    pub(crate) lower_bound: u128,
    /// States that wait to be settled, each with the number of its parent.
    open: BucketQueue<(State, u32)>,
    open_lease: Lease,
    heuristic: Option<Heuristic<'a, State>>,
    budget: &'a Budget,
}

impl<'a, State: Copy + Eq + Hash> BestFirst<'a, State> {
    pub(crate) fn new(heuristic: Option<Heuristic<'a, State>>, budget: &'a Budget) -> Self {
        let store = Store::new(budget);
        let open = BucketQueue::new();
        Self { store, lower_bound: 0, open, open_lease: budget.lease(), heuristic, budget }
    }

    /// Settles states in rank order, and tells `stop` each one's cost and whether it is a goal.
    /// Returns the number of the state at which it says to stop. Goals are not expanded.
    /// It is generic in the space alone, so all best-first searches share one compiled copy.
    pub(crate) fn settle<S: Space<State = State>>(
        &mut self,
        space: &mut S,
        stop: &mut dyn FnMut(u128, bool) -> Result<bool, StopReason>,
    ) -> Result<Option<usize>, SearchError<S::Error>> {
        self.enqueue(space.start(), 0, 0);
        let mut reached = Vec::new();
        while let Some((rank, bucket)) = self.open.pop_bucket() {
            self.lower_bound = rank.total;
            let cost = rank.total - rank.remaining;
            for batch in bucket.chunks(BATCH) {
                self.store.prefetch(batch.iter().map(|(state, _)| *state));
                for &(state, parent) in batch {
                    if !self.store.insert(state, parent as usize)? {
                        continue;
                    }
                    let number = self.store.len() - 1;
                    let is_goal = space.is_goal(state)?;
                    if stop(cost, is_goal)? {
                        return Ok(Some(number));
                    }
                    if !is_goal {
                        let keep = |_, next, price| reached.push((next, number, price));
                        space.successors(state, keep)?;
                    }
                    let is_crowded = reached.len() >= MAX_WAITING;
                    if is_crowded {
                        self.enqueue_unsettled(&mut reached, cost)?;
                    }
                    if is_crowded || number.is_multiple_of(BATCH) {
                        let depth = self.lower_bound as f64 * 1e-6;
                        self.budget.report(depth, number as u128)?;
                    }
                }
                self.enqueue_unsettled(&mut reached, cost)?;
            }
            self.open.release(bucket);
        }
        Ok(None)
    }

    /// Empties `reached`, which holds states with their parents and the prices from there.
    fn enqueue_unsettled(
        &mut self,
        reached: &mut Vec<(State, usize, u64)>,
        parent_cost: u128,
    ) -> Result<(), StopReason> {
        self.store.prefetch(reached.iter().map(|(state, ..)| *state));
        for (state, parent, price) in reached.drain(..) {
            if self.store.find(state).is_none() {
                self.enqueue(state, parent, parent_cost + u128::from(price));
            }
        }
        self.open_lease.resize(self.open.bytes())
    }

    fn enqueue(&mut self, state: State, parent: usize, cost: u128) {
        let estimate = self.heuristic.as_mut().map_or(Some(0), |estimate| estimate(state));
        if let Some(remaining) = estimate {
            self.open.push(Rank { total: cost + remaining, remaining }, (state, parent as u32));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_space::Edges;

    #[test]
    fn prefers_a_cheap_detour() {
        let edges = &[(0, 3, 10), (0, 1, 2), (1, 2, 0), (2, 1, 0), (2, 3, 7)];
        let run = |goal| best_first(&mut Edges(edges, goal), None, &Budget::unlimited()).unwrap();
        assert_eq!(run(3).outcome, Outcome::Solved(Path { steps: vec![1, 2, 3], cost: 9 }));
        assert_eq!(run(4), Run { outcome: Outcome::Unsolvable, expanded: 4 });
    }
}
