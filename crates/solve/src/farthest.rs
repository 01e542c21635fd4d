//! The positions that lie farthest from the start.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use hanoi_kernels::{Direction, Recording, sweep_distances};
use hanoi_model::{Disk, Peg, Position, position};
use hanoi_search::StopReason;

use crate::{Exploration, Method, SolveError, Solver, engine};

impl Solver {
    /// The first `most` positions of the last layer of a complete exploration, in the order of their
    /// stacks. No search keeps its layers, so this searches again.
    pub fn farthest(
        &self,
        explored: &Exploration,
        most: usize,
    ) -> Result<Result<Vec<Position>, StopReason>, SolveError> {
        let solver = self.for_puzzle(self.puzzle.without_goal_condition());
        let analysis = solver.analyse()?;
        let board = self.puzzle.board();
        let count = explored.layers.last().map_or(0, |size| (*size).min(most as u128) as usize);
        if let Err(reason) =
            self.budget.check_memory(count.saturating_mul(2 * position::bytes(self.puzzle.start())))
        {
            return Ok(Err(reason));
        }
        let first = Mutex::new(BTreeSet::<Vec<Vec<Disk>>>::new());
        let keep = |position: &Position| {
            let mut first = first.lock().unwrap_or_else(PoisonError::into_inner);
            first.insert(position.stacks().to_vec());
            if first.len() > most {
                first.pop_last();
            }
        };
        let ending = match analysis.table_form() {
            Ok(form) if explored.method == Method::Sweep => {
                let (pegs, disks, radius) = (board.pegs(), form.table.disks(), explored.radius());
                let record = |number: usize, moves: usize| {
                    if moves == radius {
                        let placement: Vec<_> = (0..disks as u32)
                            .map(|disk| Peg::new(number / pegs.pow(disk) % pegs))
                            .collect();
                        keep(&position::from_placement(pegs, board.disks().all(), &placement));
                    }
                };
                let start = form.start.iter().copied().map(Some).collect();
                sweep_distances(
                    &form.table,
                    0..disks,
                    Direction::From,
                    &start,
                    self.tuning,
                    &self.budget,
                    Recording::of_all(&record),
                )
                .map(drop)
            }
            _ => engine::new(&solver, &analysis)?.last_layer(&mut |position| keep(position))?,
        };
        let first = first.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(ending.map(|()| first.into_iter().map(position::from_stacks).collect()))
    }
}
