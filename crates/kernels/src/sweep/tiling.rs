//! What the rounds of `sweep` ask of a layout of blocks.

use borsh::{BorshDeserialize, BorshSerialize};

use super::plan::Recorder;
use crate::geometry::Region;
use crate::instructions::BitMover;
use crate::symmetry::Relabelling;

pub(super) trait Tiling: Sync {
    /// The positions of one block that have been seen.
    type Block: Send + BorshSerialize + BorshDeserialize;
    /// Some ports of a block.
    type Letter: Send + BorshSerialize + BorshDeserialize;
    /// Room to work in, one to a thread.
    type Scratch: Default + Send;

    /// The disks that move inside a block.
    fn disks(&self) -> usize;

    fn empty_block(&self) -> Self::Block;

    /// What the block holds on the heap.
    fn bytes(block: &Self::Block) -> usize;

    /// How many positions a block from a checkpoint has seen, unless it is none of this tiling's.
    fn census(&self, block: &Self::Block) -> Option<u32>;

    /// Whether a letter from a checkpoint is for a part that blocks have.
    fn has_address(&self, letter: &Self::Letter) -> bool;

    /// Finds the next layer in a block, and may fetch the `upcoming` one meanwhile. It must be `#[inline(always)]`.
    fn advance(
        &self,
        block: &mut Self::Block,
        upcoming: Option<&Self::Block>,
        visit: Visit<Self::Letter>,
        scratch: &mut Self::Scratch,
        mover: impl BitMover,
    ) -> Growth;

    /// The same ports of `pair` under other names.
    fn relabelled(
        &self,
        letters: &[Self::Letter],
        pair: usize,
        relabelling: Relabelling,
    ) -> Vec<Self::Letter>;
}

/// Ports of one block that the next layer reaches by a move of a large disk.
#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub(super) struct Parcel<Letter> {
    pub(super) block: u64,
    pub(super) pair: usize,
    pub(super) letters: Vec<Letter>,
}

impl<Letter> Parcel<Letter> {
    /// With its place in an outbox, a report and an inbox.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.letters[..]) + 3 * size_of::<Self>()
    }
}

/// One layer of one block. Regions and placements are those of the disks inside it.
pub(super) struct Visit<'a, Letter> {
    pub(super) mail: &'a [Parcel<Letter>],
    /// Placements that are in this layer without a move.
    pub(super) sources: &'a [u64],
    pub(super) goals: &'a [&'a Region],
    /// The pairs by which a large disk may leave, one bit a pair.
    pub(super) exits: u32,
    /// By pair, for the ports of this layer at those exits.
    pub(super) leaving: &'a mut [Vec<Letter>],
    /// A placement whose estimate is higher than this leads to no goal in time.
    pub(super) slack: u8,
    pub(super) recorder: Option<Recorder<'a>>,
}

#[derive(Debug)]
pub(super) struct Growth {
    /// The new positions.
    pub(super) found: u32,
    /// The least of them that meets a goal.
    pub(super) goal: Option<u64>,
}
