//! Questions about everything that the start reaches.

use hanoi_model::{Move, Position, PositionParts, Price};
use hanoi_rules::{Error, Puzzle};
use hanoi_search::{Budget, Layers, Metering, StopReason, layers, state_graph};
use petgraph::graph::DiGraph;

use crate::engine::{self, Job, Packing, PuzzleSpace};
use crate::{Method, SolveError, Solver};

/// On three pegs most of a tile is empty, so `sweep` pays only by the memory that it saves.
const SWEEP_THREE_PEGS_FROM: usize = 17;

/// The positions that the start reaches, by their distance in moves.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exploration {
    /// How many lie at distance 0, 1, 2 and so on. Only whole layers are counted.
    pub layers: Vec<u128>,
    /// The limit that was reached, if there may be more layers.
    pub stopped: Option<StopReason>,
    /// `bfs` or `sweep`.
    pub method: Method,
}

impl Exploration {
    /// The number of positions counted.
    pub fn states(&self) -> u128 {
        self.layers.iter().sum()
    }

    /// The greatest distance counted.
    pub fn radius(&self) -> usize {
        self.layers.len().saturating_sub(1)
    }
}

/// The reachable positions, the start first, and the legal moves between them.
pub type PuzzleGraph = DiGraph<Position, (Move, Price)>;

impl Solver<'_> {
    /// Counts every reachable position. Prices and goals play no part.
    pub fn explore(&self) -> Result<Exploration, SolveError> {
        let analysis = self.analyse()?;
        if analysis.stopped.is_some() {
            return Ok(Exploration {
                layers: Vec::new(),
                stopped: analysis.stopped,
                method: self.method_or(Method::Bfs),
            });
        }
        // `fold` takes the puzzles that `sweep` takes, whatever their prices.
        let misfit = self.misfit(Method::Fold, &analysis);
        let board = self.puzzle.board();
        let pays = board.pegs() > 3 || board.disks().all().len() >= SWEEP_THREE_PEGS_FROM;
        let method =
            self.method_or(if misfit.is_none() && pays { Method::Sweep } else { Method::Bfs });
        let unfit = |reason| Err(SolveError::Unfit { method, reason });
        let Layers { sizes, stopped } = match (method, misfit, analysis.reduced()) {
            (Method::Bfs, ..) => engine::run(self.puzzle, &analysis, CountLayers(self.budget))?,
            (Method::Sweep, None, Ok(reduced)) => hanoi_kernels::sweep_layers(
                &reduced.table,
                &reduced.start,
                self.tuning,
                self.budget,
            ),
            (Method::Sweep, misfit, _) => return unfit(misfit.unwrap_or_default()),
            _ => return unfit("only `bfs` and `sweep` visit every position".into()),
        };
        Ok(Exploration { layers: sizes, stopped, method })
    }
}

struct CountLayers<'a>(&'a Budget);

impl Job for CountLayers<'_> {
    type Output = Layers;

    fn run<const N: usize>(
        self,
        space: &mut impl PuzzleSpace<N>,
        _: &Packing,
    ) -> Result<Layers, Error> {
        layers(space, self.0)
    }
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
