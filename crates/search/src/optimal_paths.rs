//! All cheapest paths at once, to count them or to list them.

use std::collections::{HashMap, VecDeque};
use std::ops::{ControlFlow, Range};

use num_bigint::BigUint;

use crate::best_first::BestFirst;
use crate::space::SearchError;
use crate::{Budget, Lease, Outcome, Run, Space, StopReason};

/// Every cheapest path from the start to a goal, as a graph without cycles. A path ends at the
/// first goal that it meets.
#[derive(Debug)]
pub struct OptimalPaths<Step> {
    cost: u128,
    endless: bool,
    /// Sorted by source, and within a source in the space's own order.
    edges: Vec<Edge<Step>>,
    lease: Lease,
}

#[derive(Clone, Copy, Debug)]
struct Edge<Step> {
    from: u32,
    to: u32,
    step: Step,
}

struct TopologicalOrder {
    /// Each comes after all that lead to it. Nodes on or behind a cycle are left out.
    nodes: Vec<u32>,
    has_cycle: bool,
}

/// Finds all cheapest paths at once.
pub fn optimal_paths<S: Space>(
    space: &mut S,
    budget: &Budget,
) -> Result<Run<OptimalPaths<S::Step>>, S::Error> {
    let mut search = BestFirst::new(None, budget);
    let paths = SearchError::split(collect(space, &mut search, budget))?;
    let outcome = Outcome::new(paths, search.lower_bound);
    Ok(Run { outcome, expanded: search.store.len() as u64 })
}

/// Settles every state that costs no more than the optimum, and then links them.
fn collect<S: Space>(
    space: &mut S,
    search: &mut BestFirst<S::State>,
    budget: &Budget,
) -> Result<Option<OptimalPaths<S::Step>>, SearchError<S::Error>> {
    let mut scratch = budget.lease();
    let mut costs = Vec::new();
    let mut goals = Vec::new();
    let mut optimum = None;
    let settled = search.settle(space, &mut |cost, is_goal| {
        if optimum.is_some_and(|optimum| cost > optimum) {
            return Ok(true);
        }
        if is_goal {
            optimum = Some(cost);
            scratch.push(&mut goals, costs.len() as u32)?;
        }
        scratch.push(&mut costs, cost)?;
        Ok(false)
    });
    search.lower_bound = optimum.unwrap_or(search.lower_bound);
    settled?;
    let Some(cost) = optimum else { return Ok(None) };

    // An edge lies on a cheapest path to its target if its price is the difference of the costs.
    let mut paths = OptimalPaths { cost, endless: false, edges: Vec::new(), lease: budget.lease() };
    let mut steps = Vec::new();
    for from in (0..costs.len()).filter(|from| goals.binary_search(&(*from as u32)).is_err()) {
        let keep = |step, next, price| steps.push((step, next, u128::from(price)));
        space.successors(search.store.state(from), keep)?;
        for (step, next, price) in steps.drain(..) {
            let tight = |to: &usize| costs.get(*to) == Some(&(costs[from] + price));
            if let Some(to) = search.store.find(next).filter(tight) {
                paths
                    .lease
                    .push(&mut paths.edges, Edge { from: from as u32, to: to as u32, step })?;
            }
        }
        if from % 1024 == 0 {
            budget.check_time()?;
        }
    }
    paths.prune(costs.len(), &goals, budget)?;
    Ok(Some(paths))
}

impl<Step: Copy> OptimalPaths<Step> {
    pub fn cost(&self) -> u128 {
        self.cost
    }

    /// Whether free steps form a loop on some cheapest path. There is then no end to the cheapest
    /// paths, and only those with the fewest steps are held.
    pub fn is_endless(&self) -> bool {
        self.endless
    }

    /// How many paths are held.
    pub fn count(&self) -> BigUint {
        let order = self.topological_order().nodes;
        let mut ways = HashMap::from([(0, BigUint::from(1u32))]);
        let mut total = BigUint::ZERO;
        for node in order {
            let here = ways.remove(&node).expect("every held node lies on a path");
            for edge in &self.edges[self.leaving(node)] {
                *ways.entry(edge.to).or_default() += &here;
            }
            if self.leaving(node).is_empty() {
                total += here;
            }
        }
        total
    }

    /// Visits the paths in the dictionary order of their steps, as the space orders steps.
    pub fn try_for_each<B>(
        &self,
        mut visit: impl FnMut(&[Step]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if self.edges.is_empty() {
            return visit(&[]);
        }
        let mut steps = Vec::new();
        // For each node on the current path, its edges that have not been tried.
        let mut choices = vec![self.leaving(0)];
        while let Some(untried) = choices.last_mut() {
            let Some(edge) = untried.next().map(|index| self.edges[index]) else {
                choices.pop();
                steps.pop();
                continue;
            };
            steps.push(edge.step);
            choices.push(self.leaving(edge.to));
            if self.leaving(edge.to).is_empty() {
                visit(&steps)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The indices of the edges out of `node`.
    fn leaving(&self, node: u32) -> Range<usize> {
        self.edges.partition_point(|edge| edge.from < node)
            ..self.edges.partition_point(|edge| edge.from <= node)
    }

    /// Drops the edges that lead to no goal and, if a loop is left, all but the shortest ways.
    fn prune(&mut self, nodes: usize, goals: &[u32], budget: &Budget) -> Result<(), StopReason> {
        let mut lease = budget.lease();
        lease.grow(self.edges.len() * size_of::<(u32, u32)>() + nodes * size_of::<u32>())?;
        let mut backwards: Vec<_> = self.edges.iter().map(|edge| (edge.to, edge.from)).collect();
        backwards.sort_unstable();
        let mut steps_left = lease.filled(u32::MAX, nodes)?;
        let mut queue = VecDeque::from_iter(goals.iter().copied());
        goals.iter().for_each(|goal| steps_left[*goal as usize] = 0);
        while let Some(node) = queue.pop_front() {
            let entering = &backwards[backwards.partition_point(|(to, _)| *to < node)..];
            for &(_, from) in entering.iter().take_while(|(to, _)| *to == node) {
                if steps_left[from as usize] == u32::MAX {
                    steps_left[from as usize] = steps_left[node as usize] + 1;
                    queue.push_back(from);
                }
            }
        }
        self.edges.retain(|edge| steps_left[edge.to as usize] != u32::MAX);
        self.endless = self.topological_order().has_cycle;
        if self.endless {
            self.edges
                .retain(|edge| steps_left[edge.to as usize] + 1 == steps_left[edge.from as usize]);
            self.drop_unreached(nodes);
        }
        Ok(())
    }

    fn drop_unreached(&mut self, nodes: usize) {
        let mut reached = vec![false; nodes];
        let mut stack = vec![0];
        while let Some(node) = stack.pop() {
            if !std::mem::replace(&mut reached[node as usize], true) {
                stack.extend(self.edges[self.leaving(node)].iter().map(|edge| edge.to));
            }
        }
        self.edges.retain(|edge| reached[edge.from as usize]);
    }

    fn topological_order(&self) -> TopologicalOrder {
        let nodes = self.edges.iter().map(|edge| edge.to as usize + 1).max().unwrap_or(1);
        let mut entering = vec![0u32; nodes];
        self.edges.iter().for_each(|edge| entering[edge.to as usize] += 1);
        let mut order = if entering[0] == 0 { vec![0] } else { Vec::new() };
        let mut done = 0;
        while let Some(&node) = order.get(done) {
            done += 1;
            for edge in &self.edges[self.leaving(node)] {
                entering[edge.to as usize] -= 1;
                if entering[edge.to as usize] == 0 {
                    order.push(edge.to);
                }
            }
        }
        TopologicalOrder { nodes: order, has_cycle: entering.iter().any(|count| *count > 0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_space::Edges;

    fn all(edges: &'static [(u64, u64, u64)], goal: u64) -> (Vec<Vec<u64>>, bool) {
        let run = optimal_paths(&mut Edges(edges, goal), &Budget::unlimited()).unwrap();
        let Outcome::Solved(paths) = run.outcome else { panic!("unsolved") };
        let mut listed = Vec::new();
        let _ = paths.try_for_each(|steps| {
            listed.push(steps.to_vec());
            ControlFlow::<()>::Continue(())
        });
        assert_eq!(paths.count(), listed.len().into());
        (listed, paths.is_endless())
    }

    #[test]
    fn lists_ties_in_order_and_skips_dead_ends() {
        let edges = &[
            (0, 4, 1),
            (0, 1, 1),
            (0, 2, 1),
            (0, 3, 2),
            (1, 3, 1),
            (2, 3, 2),
            (4, 5, 0),
            (5, 4, 0),
        ];
        assert_eq!(all(edges, 3), (vec![vec![1, 3], vec![3]], false));
        assert_eq!(all(edges, 0), (vec![vec![]], false));
    }

    #[test]
    fn a_free_loop_on_the_way_makes_them_endless() {
        assert_eq!(all(&[(0, 1, 0), (1, 0, 0), (1, 2, 1), (0, 2, 1)], 2), (vec![vec![2]], true));
    }
}
