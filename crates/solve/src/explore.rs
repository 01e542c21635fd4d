//! The positions that the start reaches, counted by their distance.

use hanoi_kernels::sweep_layers;
use hanoi_search::{Layers, StopReason};

use crate::methods::kernels;
use crate::{Method, SolveError, Solver, engine};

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

impl Solver {
    /// Counts every reachable position. Prices and goals play no part.
    pub fn explore(&self) -> Result<Exploration, SolveError> {
        if self.puzzle.goal_condition().is_some() {
            return self.for_puzzle(self.puzzle.without_goal_condition()).explore();
        }
        let analysis = self.analyse_together()?;
        if analysis.stopped.is_some() {
            let method = self.method_or(Method::Bfs);
            return Ok(Exploration { layers: Vec::new(), stopped: analysis.stopped, method });
        }
        let sweepable = analysis.table_form().map_err(String::from);
        let sweepable = sweepable.and_then(|form| kernels::check_fit(form).map(|()| form));
        let board = self.puzzle.board();
        let sweep_pays = board.pegs() > 3 || board.disks().all().len() >= SWEEP_THREE_PEGS_FROM;
        let best = if sweepable.is_ok() && sweep_pays { Method::Sweep } else { Method::Bfs };
        let method = self.method_or(best);
        let unfit = |reason| SolveError::Unfit { method, reason };
        let Layers { sizes, stopped } = match method {
            Method::Bfs => engine::new(self, &analysis)?.layers()?,
            Method::Sweep => {
                let form = sweepable.map_err(unfit)?;
                sweep_layers(&form.table, &form.start, self.tuning, &self.budget, &self.long_run)
            }
            _ => return Err(unfit("only `bfs` and `sweep` visit every position".into())),
        };
        Ok(Exploration { layers: sizes, stopped, method })
    }
}
