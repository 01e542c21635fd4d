//! The positions that the start reaches, counted by their distance.

use hanoi_rules::Error;
use hanoi_search::{Budget, Layers, StopReason, layers};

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
