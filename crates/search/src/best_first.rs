use std::collections::BTreeMap;
use std::hash::Hash;

use crate::space::Halt;
use crate::store::Store;
use crate::{Budget, Heuristic, Lease, Metering, Outcome, Path, Run, Space};

/// A cheapest path, by A*; with [`NoEstimate`](crate::NoEstimate), by Dijkstra's search.
pub fn best_first<S: Space>(
    space: &mut S,
    heuristic: &mut impl Heuristic<S>,
    budget: &Budget,
) -> Result<Run<Path<S::Step>>, S::Fault> {
    let mut front = Front::new(budget);
    let found = front.settle(space, heuristic, budget, |_, is_goal| Ok(is_goal));
    let path = found.and_then(|end| end.map(|end| front.store.path(space, end)).transpose());
    let outcome = Outcome::new(Halt::split(path)?, front.bound);
    Ok(Run { outcome, expanded: front.store.len() as u64 })
}

/// Orders waiting states: the least estimated total first, then the nearest to a goal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    total: u128,
    remaining: u128,
}

/// A state enters the store only when its cost is final, so no cost is kept for it.
pub(crate) struct Front<State> {
    pub(crate) store: Store<State>,
    /// No solution costs less.
    pub(crate) bound: u128,
    waiting: BTreeMap<Rank, Vec<(State, u32)>>,
    waiting_bytes: usize,
    lease: Lease,
}

impl<State: Copy + Eq + Hash> Front<State> {
    /// A bucket's share of the tree that holds it.
    const BUCKET_BYTES: usize = 128;

    pub(crate) fn new(budget: &Budget) -> Self {
        let (store, lease) = (Store::new(budget), budget.lease());
        Self { store, bound: 0, waiting: BTreeMap::new(), waiting_bytes: 0, lease }
    }

    /// Settles states in rank order and tells `stop` each one's cost and whether it is a goal.
    /// Returns the number of the state at which it says to stop. Goals are not expanded.
    pub(crate) fn settle<S: Space<State = State>>(
        &mut self,
        space: &mut S,
        heuristic: &mut impl Heuristic<S>,
        budget: &Budget,
        mut stop: impl FnMut(u128, bool) -> Result<bool, Halt<S::Fault>>,
    ) -> Result<Option<usize>, Halt<S::Fault>> {
        self.offer(space.start(), 0, 0, heuristic);
        let mut reached = Vec::new();
        while let Some((rank, bucket)) = self.waiting.pop_first() {
            self.bound = rank.total;
            let cost = rank.total - rank.remaining;
            for batch in bucket.chunks(32) {
                self.store.warm(batch.iter().map(|(state, _)| *state));
                for &(state, parent) in batch {
                    if !self.store.insert(state, parent as usize)? {
                        continue;
                    }
                    let (number, is_goal) = (self.store.len() - 1, space.is_goal(state));
                    if stop(cost, is_goal)? {
                        return Ok(Some(number));
                    }
                    if !is_goal {
                        let keep = |_, next, price| reached.push((next, number, price));
                        space.successors(state, keep).map_err(Halt::Failed)?;
                    }
                    if number % 32 == 0 {
                        budget.report(self.bound as f64 * S::UNIT, number as u128)?;
                    }
                }
                self.store.warm(reached.iter().map(|(state, ..)| *state));
                for (state, parent, price) in reached.drain(..) {
                    if self.store.find(state).is_none() {
                        self.offer(state, parent, cost + u128::from(price), heuristic);
                    }
                }
                self.lease.resize(self.waiting_bytes)?;
            }
            self.waiting_bytes -=
                Self::BUCKET_BYTES + bucket.capacity() * size_of::<(State, u32)>();
        }
        Ok(None)
    }

    fn offer<S: Space<State = State>>(
        &mut self,
        state: State,
        parent: usize,
        cost: u128,
        heuristic: &mut impl Heuristic<S>,
    ) {
        let Some(remaining) = heuristic.estimate(state) else { return };
        let bucket =
            self.waiting.entry(Rank { total: cost + remaining, remaining }).or_insert_with(|| {
                self.waiting_bytes += Self::BUCKET_BYTES;
                Vec::new()
            });
        let capacity = bucket.capacity();
        bucket.push((state, parent as u32));
        self.waiting_bytes += (bucket.capacity() - capacity) * size_of::<(State, u32)>();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::NoEstimate;
    use crate::test_space::{Edges, unlimited};

    #[test]
    fn prefers_a_cheap_detour() {
        let edges = &[(0, 3, 10), (0, 1, 2), (1, 2, 0), (2, 1, 0), (2, 3, 7)];
        let run =
            |goal| best_first(&mut Edges(edges, goal), &mut NoEstimate, &unlimited()).unwrap();
        assert_eq!(run(3).outcome, Outcome::Solved(Path { steps: vec![1, 2, 3], cost: 9 }));
        assert_eq!(run(4), Run { outcome: Outcome::Unsolvable, expanded: 4 });
    }
}
