//! Breadth-first search, for a shortest path or for the size of each layer.

use crate::space::SearchError;
use crate::store::{MAX_WAITING, Store};
use crate::{Budget, Outcome, Path, Run, Space, StopReason};

/// States are expanded this many at a time, so that their table lookups overlap.
const BATCH: usize = 32;

/// How many states lie at each distance, in steps, from the start.
#[derive(Debug, PartialEq, Eq)]
pub struct Layers {
    /// Only whole layers are counted.
    pub sizes: Vec<u128>,
    /// Why there may be more layers.
    pub stopped: Option<StopReason>,
}

/// A path with the fewest steps. A lower bound, where it gives up, counts steps too.
pub fn breadth_first<S: Space>(
    space: &mut S,
    budget: &Budget,
) -> Result<Run<Path<S::Step>>, S::Error> {
    let mut search = BreadthFirst::new(true, budget);
    let found = search.run(space, budget, &mut |_| Ok(()));
    let path = found.and_then(|end| end.map(|end| search.store.path(space, end)).transpose());
    let outcome = Outcome::new(SearchError::split(path)?, search.depth);
    Ok(Run { outcome, expanded: search.expanded as u64 })
}

/// Visits every state that the start reaches.
pub fn layers<S: Space>(space: &mut S, budget: &Budget) -> Result<Layers, S::Error> {
    let mut sizes = Vec::new();
    let mut lease = budget.lease();
    let mut count_layer = |size| lease.push(&mut sizes, size as u128);
    let ending = BreadthFirst::new(false, budget).run(space, budget, &mut count_layer);
    Ok(Layers { sizes, stopped: SearchError::split(ending)?.err() })
}

/// Tells `visit` of each state in the last layer.
pub fn last_layer<S: Space>(
    space: &mut S,
    budget: &Budget,
    visit: &mut dyn FnMut(S::State),
) -> Result<Result<(), StopReason>, S::Error> {
    let mut search = BreadthFirst::new(false, budget);
    let mut last_size = 0;
    let ending = search.run(space, budget, &mut |size| {
        last_size = size;
        Ok(())
    });
    let last = search.store.len() - last_size..search.store.len();
    Ok(SearchError::split(ending)?
        .map(|_| last.for_each(|number| visit(search.store.state(number)))))
}

/// The store doubles as the queue: states are expanded in the order of their numbers.
struct BreadthFirst<State> {
    store: Store<State>,
    stops_at_goal: bool,
    expanded: usize,
    /// The depth of the layer being expanded.
    depth: u128,
}

impl<State: Copy + Eq + std::hash::Hash> BreadthFirst<State> {
    fn new(stops_at_goal: bool, budget: &Budget) -> Self {
        Self { store: Store::new(budget), stops_at_goal, expanded: 0, depth: 0 }
    }

    /// Returns the number of the goal at which it stopped. It is generic in the space alone,
    /// so both searches share one compiled copy.
    fn run<S: Space<State = State>>(
        &mut self,
        space: &mut S,
        budget: &Budget,
        count_layer: &mut dyn FnMut(usize) -> Result<(), StopReason>,
    ) -> Result<Option<usize>, SearchError<S::Error>> {
        let mut reached = Vec::new();
        let mut next_report = 0;
        self.store.insert_outlined(space.start(), 0)?;
        while self.expanded < self.store.len() {
            let layer_end = self.store.len();
            count_layer(layer_end - self.expanded)?;
            while self.expanded < layer_end {
                for number in self.expanded..layer_end.min(self.expanded + BATCH) {
                    let state = self.store.state(number);
                    if self.stops_at_goal && space.is_goal(state)? {
                        return Ok(Some(number));
                    }
                    let keep = |_, next, _| reached.push((next, number));
                    space.successors(state, keep)?;
                    self.expanded += 1;
                    if reached.len() >= MAX_WAITING {
                        next_report = 0;
                        break;
                    }
                }
                self.store.prefetch(reached.iter().map(|(state, _)| *state));
                for (state, parent) in reached.drain(..) {
                    self.store.insert(state, parent)?;
                }
                if self.expanded >= next_report {
                    next_report = self.expanded + BATCH;
                    budget.report(self.depth as f64, self.store.len() as u128)?;
                }
            }
            self.depth += 1;
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_space::Edges;

    const DIAMOND: &[(u64, u64, u64)] = &[(0, 1, 1), (0, 2, 1), (1, 3, 1), (2, 3, 1), (3, 0, 1)];

    #[test]
    fn finds_the_first_shortest_path_or_proves_there_is_none() {
        let run =
            |goal| breadth_first(&mut Edges(DIAMOND, goal), &Budget::unlimited()).unwrap().outcome;
        assert_eq!(run(3), Outcome::Solved(Path { steps: vec![1, 3], cost: 2 }));
        assert_eq!(run(9), Outcome::Unsolvable);
    }

    #[test]
    fn counts_each_layer() {
        let layers = layers(&mut Edges(DIAMOND, 0), &Budget::unlimited()).unwrap();
        assert_eq!(layers, Layers { sizes: vec![1, 2, 1], stopped: None });
    }

    #[test]
    fn gives_up_without_memory() {
        let run = breadth_first(&mut Edges(DIAMOND, 3), &Budget::new(0)).unwrap();
        assert_eq!(
            run.outcome,
            Outcome::GaveUp { reason: StopReason::MemoryLimit, lower_bound: 0 }
        );
    }
}
