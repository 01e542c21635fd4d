//! Distances in moves between all ordered pairs of reachable positions.

use std::cmp::Reverse;

use hanoi_model::Position;
use hanoi_rules::{Error, Puzzle};
use hanoi_search::{Budget, Metering, StopReason, state_graph};
use rayon::prelude::*;

use crate::engine::{self, Job, Packing, PuzzleSpace};
use crate::{Method, SolveError, Solver};

#[derive(Debug)]
pub struct Distances {
    /// `None` where some position cannot reach another.
    pub diameter: Option<u32>,
    /// The first pair, in breadth-first order, that is so far apart.
    pub farthest: [Position; 2],
    /// The sum over all pairs, where the diameter is finite.
    pub total: u128,
    /// Each position paired with itself is counted.
    pub pairs: u128,
}

struct AllPairs<'a> {
    puzzle: &'a Puzzle,
    most: usize,
    budget: &'a Budget,
}

impl Job for AllPairs<'_> {
    type Output = Result<Distances, StopReason>;

    fn run<const N: usize>(
        self,
        space: &mut impl PuzzleSpace<N>,
        packing: &Packing,
    ) -> Result<Self::Output, Error> {
        Ok(state_graph(space, self.most, self.budget)?.and_then(|packed| {
            let (nodes, edges) = (packed.graph.raw_nodes(), packed.graph.raw_edges());
            let mut lease = self.budget.lease();
            lease.grow(4 * edges.len() + (4 + 8 * self.budget.threads()) * nodes.len())?;
            // The graph lists its edges by source.
            let targets: Vec<u32> = edges.iter().map(|edge| edge.target().index() as u32).collect();
            let firsts: Vec<u32> = (0..=nodes.len())
                .map(|node| edges.partition_point(|edge| edge.source().index() < node) as u32)
                .collect();
            let (Farthest { distance, pair: Reverse(pair) }, total) =
                from_every_node(&firsts, &targets, self.budget)?;
            let farthest = pair.map(|node| {
                let mut position = self.puzzle.start().clone();
                packing.unpack(nodes[node as usize].weight, &mut position);
                position
            });
            Ok(Distances {
                diameter: (distance != u32::MAX).then_some(distance),
                farthest,
                total,
                pairs: (nodes.len() as u128).pow(2),
            })
        }))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Farthest {
    distance: u32,
    pair: Reverse<[u32; 2]>,
}

fn from_every_node(
    firsts: &[u32],
    targets: &[u32],
    budget: &Budget,
) -> Result<(Farthest, u128), StopReason> {
    let nodes = firsts.len() - 1;
    let from_one = |(distances, queue): &mut (Vec<u32>, Vec<u32>), source: u32| {
        budget.check_time()?;
        distances.fill(u32::MAX);
        (distances[source as usize], queue[0]) = (0, source);
        let (mut done, mut found) = (0, 1);
        while done < found {
            let node = queue[done] as usize;
            for &next in &targets[firsts[node] as usize..firsts[node + 1] as usize] {
                if distances[next as usize] == u32::MAX {
                    (distances[next as usize], queue[found]) = (distances[node] + 1, next);
                    found += 1;
                }
            }
            done += 1;
        }
        let distance = distances.iter().copied().max().unwrap_or(0);
        let target = distances.iter().position(|other| *other == distance).unwrap_or(0) as u32;
        Ok((
            Farthest { distance, pair: Reverse([source, target]) },
            u128::from(distances.iter().map(|d| u64::from(*d)).sum::<u64>()),
        ))
    };
    budget.in_parallel(|| {
        let each = (0..nodes as u32)
            .into_par_iter()
            .map_init(|| (vec![0; nodes], vec![0; nodes]), from_one);
        each.try_reduce(Default::default, |a, b| Ok((a.0.max(b.0), a.1 + b.1)))
    })
}

impl Distances {
    /// Searches from every position, unless there are more than `most`.
    pub fn measure(
        solver: &Solver,
        most: usize,
    ) -> Result<Result<Distances, StopReason>, SolveError> {
        if solver.method_or(Method::Bfs) != Method::Bfs {
            return Err(SolveError::Unfit {
                method: solver.method,
                reason: "only `bfs` searches from every position".into(),
            });
        }
        engine::run(
            solver.puzzle,
            &solver.analyse()?,
            AllPairs { puzzle: solver.puzzle, most, budget: solver.budget },
        )
    }
}
