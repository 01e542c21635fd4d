//! What one search of `sweep` is asked.

use std::fmt;

use hanoi_search::{Budget, encoded};

use super::four_pegs::TILE_DISKS;
use crate::geometry::{Moves, Region, max_disks};
use crate::symmetry::Relabelling;
use crate::task::{Task, Tuning};

/// What a search tells of the placements that it finds. A *rank* is a placement as a number in base
/// `pegs`, the smallest disk lowest.
#[derive(Clone, Copy)]
pub struct Recording<'a> {
    /// Is told a rank and its depth.
    pub record: &'a (dyn Fn(usize, usize) + Sync),
    /// For each [`Self::RUN`] ranks, whether they matter. The others may go untold, save the least at each depth.
    pub wanted: Option<&'a [bool]>,
}

impl<'a> Recording<'a> {
    pub const RUN: usize = 1 << (2 * TILE_DISKS);

    pub fn of_all(record: &'a (dyn Fn(usize, usize) + Sync)) -> Self {
        Self { record, wanted: None }
    }
}

impl fmt::Debug for Recording<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording").finish_non_exhaustive()
    }
}

pub(super) struct SweepProblem<'a> {
    pub(super) moves: Moves,
    /// The positions at depth 0.
    pub(super) sources: Vec<Region>,
    pub(super) goals: Vec<Region>,
    /// The relabellings that leave the moves, the sources and the goals unchanged.
    pub(super) symmetries: Vec<Relabelling>,
    /// Longer ways are pruned. Only the half-way search has estimates, so only it may set this.
    pub(super) max_moves: Option<usize>,
    pub(super) recording: Option<Recording<'a>>,
}

impl<'a> SweepProblem<'a> {
    pub(super) fn of_task(task: Task) -> Self {
        Self {
            moves: Moves::new(task.table, 0..task.start.len()),
            sources: vec![task.start_region()],
            goals: task.goal_regions(),
            symmetries: Relabelling::symmetries(task),
            max_moves: None,
            recording: None,
        }
    }

    /// A search that tells of the positions in reach. It has no symmetries, since they would leave some out.
    pub(super) fn recording(moves: Moves, sources: Vec<Region>, recording: Recording<'a>) -> Self {
        let symmetries = vec![Relabelling::IDENTITY];
        Self {
            moves,
            sources,
            goals: vec![],
            symmetries,
            max_moves: None,
            recording: Some(recording),
        }
    }

    /// The name of this search in a checkpoint.
    pub(super) fn key(&self, tuning: Tuning) -> Vec<u8> {
        let max_moves = self.max_moves.map(|most| most as u64);
        encoded(&("sweep", &self.moves, &self.sources, &self.goals, max_moves, tuning.key()))
    }

    /// A search of the whole graph holds up to about half of its bits at a time.
    pub(super) fn is_short_of_memory(&self, budget: &Budget) -> bool {
        let positions = (self.moves.packing().pegs() as f64).powi(self.moves.disks() as i32);
        positions / self.symmetries.len() as f64 / 16.0 > budget.memory_limit() as f64
    }

    /// Whether this search could have found the counts of positions, and the goal, of a checkpoint.
    pub(super) fn could_find<'s>(
        &self,
        counts: impl Iterator<Item = &'s u128>,
        goal: Option<u64>,
    ) -> bool {
        let packing = self.moves.packing();
        let disks = self.moves.disks();
        let total = counts.fold(0u128, |total, count| total.saturating_add(*count));
        let is_goal = |end| {
            disks > max_disks(packing.pegs())
                || packing.is_placement(end, disks)
                    && self.goals.iter().any(|goal| goal.contains(end))
        };
        total <= (packing.pegs() as u128).pow(disks as u32) && goal.is_none_or(is_goal)
    }
}
