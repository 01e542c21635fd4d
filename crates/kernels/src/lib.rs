//! The two fast searches on up to eight pegs, over a move table.
//!
//! Both split the disks into the `k` smallest and the rest. One placement of the large disks is a
//! *tile*: inside it the small disks move as if alone. A large disk can move between two pegs only
//! while the small ones are off both, and those placements are that pair's *ports*.

mod fold;
mod geometry;
mod instructions;
mod seating;
mod sweep;
mod symmetry;

pub use fold::{count_by_folding, fold};
use geometry::{Layout, Region};
use hanoi_model::{MoveTable, Peg, Target};
pub use instructions::InstructionSet;
pub use sweep::{Arrival, sweep_distances, sweep_layers, sweep_to_clearing, sweep_to_goal};

/// The most pegs that the kernels take.
pub const MAX_PEGS: usize = 8;

/// The most disks that the kernels take: a placement is one word.
pub fn max_disks(pegs: usize) -> usize {
    64 / Layout::new(pegs).bits(1)
}

/// A puzzle as the kernels see it, within [`MAX_PEGS`] and [`max_disks`].
#[derive(Clone, Copy, Debug)]
pub struct Task<'a> {
    pub table: &'a MoveTable,
    /// The peg of each disk, smallest first.
    pub start: &'a [Peg],
    pub goals: &'a [Target],
}

impl Task<'_> {
    /// The start and the goals.
    fn regions(self) -> (Region, Vec<Region>) {
        let layout = Layout::new(self.table.pegs());
        let goals = self.goals.iter().map(|goal| Region::of_target(layout, goal.to_vec()));
        (Region::of_target(layout, self.start.iter().copied().map(Some)), goals.collect())
    }
}

/// Choices that change no cost and no count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tuning {
    pub instructions: InstructionSet,
    /// The disks in a tile of `fold`, or in a block of `sweep`. `None` chooses from the puzzle.
    pub small_disks: Option<usize>,
}

impl Tuning {
    /// Its part in the name of a search. A run with another `k` is a second opinion, and shares nothing.
    fn key(self) -> Option<u64> {
        self.small_disks.map(|count| count as u64)
    }
}
