//! The positions that the start reaches, as a graph.

use hanoi_model::{Move, Position, PositionParts, Price, PriceParts};
use hanoi_rules::{Error, Puzzle};
use hanoi_search::{Budget, Metering, StopReason, state_graph};
use petgraph::graph::DiGraph;

use crate::engine::{self, Job, Packing, PuzzleSpace};
use crate::{SolveError, Solver};

/// The reachable positions, the start first, and the legal moves between them.
pub type PuzzleGraph = DiGraph<Position, (Move, Price)>;

/// The state graph, unless it has more than `most` positions.
pub fn puzzle_graph(
    solver: &Solver,
    most: usize,
) -> Result<Result<PuzzleGraph, StopReason>, SolveError> {
    engine::run(
        solver.puzzle,
        &solver.analyse()?,
        BuildGraph { puzzle: solver.puzzle, most, budget: solver.budget },
    )
}

struct BuildGraph<'a> {
    puzzle: &'a Puzzle,
    most: usize,
    budget: &'a Budget,
}

impl Job for BuildGraph<'_> {
    type Output = Result<PuzzleGraph, StopReason>;

    fn run<const N: usize>(
        self,
        space: &mut impl PuzzleSpace<N>,
        packing: &Packing,
    ) -> Result<Self::Output, Error> {
        let unpacked = |key| {
            let mut position = self.puzzle.start().clone();
            packing.unpack(key, &mut position);
            position
        };
        Ok(state_graph(space, self.most, self.budget)?.and_then(|packed| {
            let graph = &packed.graph;
            let edge_bytes = size_of::<petgraph::graph::Edge<(Move, Price)>>();
            self.budget.afford(
                graph.node_count() * self.puzzle.start().bytes() + graph.edge_count() * edge_bytes,
            )?;
            Ok(graph.map(
                |_, key| unpacked(*key),
                |edge, (step, price)| {
                    let mut before = unpacked(graph[graph.raw_edges()[edge.index()].source()]);
                    (self.puzzle.apply(&mut before, *step), Price::from_millionths(*price))
                },
            ))
        }))
    }
}
