//! The two fast searches on up to four pegs, over a move table.
//!
//! Both split the disks into the `k` smallest and the rest. One placement of the large disks is a
//! *tile*: inside it the small disks move as if alone. A large disk can move between two pegs only
//! while the small ones are off both, and those placements are that pair's *ports*.

mod fold;
mod geometry;
mod instructions;
mod sweep;
mod symmetry;

pub use fold::fold;
use hanoi_model::{MoveTable, Peg, Target};
pub use instructions::InstructionSet;
pub use sweep::{Arrival, sweep_layers, sweep_to_goal};

/// The most pegs that the kernels take. With fewer, no move leads to the others.
pub const MAX_PEGS: usize = 4;
/// The most disks that the kernels take: a placement is one word.
pub const MAX_DISKS: usize = 32;

/// A puzzle as the kernels see it, within [`MAX_PEGS`] and [`MAX_DISKS`].
#[derive(Clone, Copy, Debug)]
pub struct Task<'a> {
    pub table: &'a MoveTable,
    /// The peg of each disk, smallest first.
    pub start: &'a [Peg],
    pub goals: &'a [Target],
}

/// Choices that change no cost and no count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tuning {
    pub instructions: InstructionSet,
    /// `k`. `None` chooses it from the number of disks.
    pub small_disks: Option<usize>,
}
