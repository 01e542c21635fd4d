//! The two fast searches over a table of prices, on up to eight pegs: `fold` and `sweep`.
//!
//! A *placement* gives each of some disks a peg. Both searches split the disks into the `k` smallest
//! and the rest. One placement of the large disks is a *tile*, inside which the small disks move as
//! if alone. A large disk can move between a *pair* of pegs only while the small disks are off both,
//! and those placements of the small disks are that pair's *ports*.

mod fold;
mod geometry;
mod instructions;
mod landing_table;
mod parallel;
mod parts;
mod shard_layout;
mod sweep;
mod symmetry;
mod task;

pub use fold::{
    FoldEvidence, Folded, TileLabels, count_by_folding, fold, fold_by_contexts, fold_with_evidence,
    max_folded_disks,
};
pub use geometry::{MAX_PEGS, max_disks};
pub use instructions::InstructionSet;
pub use landing_table::{LandingTable, LandingTask};
pub use parts::{Part, Parts, Piece};
pub use sweep::{
    Arrival, Direction, Recording, max_cleared_disks, sweep_distances, sweep_layers,
    sweep_to_clearing, sweep_to_goal,
};
pub use symmetry::peg_symmetries;
pub use task::{Task, Tuning};
