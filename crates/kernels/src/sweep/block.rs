//! What `sweep` asks of a format for blocks.

use borsh::{BorshDeserialize, BorshSerialize};

use super::problem::Recording;
use crate::geometry::Region;
use crate::instructions::BitOps;
use crate::symmetry::Relabelling;

pub(super) trait BlockFormat: Sync {
    /// The positions of one block that have been seen.
    type Block: Send + BorshSerialize + BorshDeserialize;
    /// Some ports of a block: the number of a part of it, and one bit for each port there.
    type PortBits: Default + Send + BorshSerialize + BorshDeserialize;
    /// Buffers that one thread uses again from visit to visit.
    type Scratch: Default + Send;

    /// The number of disks that move inside a block.
    fn disks(&self) -> usize;

    fn empty_block(&self) -> Self::Block;

    fn heap_bytes(block: &Self::Block) -> usize;

    /// How many positions a block from a checkpoint has seen, or `None` if it is malformed.
    fn count_seen(&self, block: &Self::Block) -> Option<u32>;

    /// Whether ports from a checkpoint lie inside a block.
    fn has_ports(&self, ports: &Self::PortBits) -> bool;

    /// Finds the next layer in a block, and may prefetch the `upcoming` block meanwhile. It must be
    /// `#[inline(always)]`, to be compiled for each instruction set.
    fn advance(
        &self,
        block: &mut Self::Block,
        upcoming: Option<&Self::Block>,
        visit: Visit<Self::PortBits>,
        scratch: &mut Self::Scratch,
        ops: BitOps,
    ) -> Growth;

    /// The images of some ports of `pair` under a relabelling.
    fn relabelled(
        &self,
        ports: &[Self::PortBits],
        pair: usize,
        relabelling: Relabelling,
    ) -> Vec<Self::PortBits>;
}

/// The ports of one block that the next layer reaches by a move of a large disk within `pair`.
#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub(super) struct Message<PortBits> {
    pub(super) block: u64,
    pub(super) pair: usize,
    pub(super) ports: Vec<PortBits>,
}

impl<PortBits> Message<PortBits> {
    /// The memory that it takes, with its slots in an outbox, a report and an inbox.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.ports[..]) + 3 * size_of::<Self>()
    }
}

/// The task of finding one layer of one block. Regions and placements are of the disks inside it.
pub(super) struct Visit<'a, PortBits> {
    pub(super) inbox: &'a [Message<PortBits>],
    /// The placements that are in this layer without a move.
    pub(super) sources: &'a [u64],
    pub(super) goals: &'a [&'a Region],
    /// The pairs within which a large disk may move, as one bit for each.
    pub(super) exits: u32,
    /// For each of those pairs, the visit puts here the ports that are new in this layer.
    pub(super) leaving: &'a mut [Vec<PortBits>],
    /// A placement whose estimate is higher than this leads to no goal in time.
    pub(super) slack: u8,
    pub(super) recorder: Option<Recorder<'a>>,
}

/// Records the positions of one layer of one block.
#[derive(Clone, Copy)]
pub(super) struct Recorder<'a> {
    pub(super) recording: Recording<'a>,
    /// The rank of the block's first position among all.
    pub(super) first_rank: usize,
    pub(super) depth: usize,
}

impl Recorder<'_> {
    /// `rank` is that of a position inside the block.
    #[inline(always)]
    pub(super) fn record(&self, rank: usize) {
        (self.recording.record)(self.first_rank + rank, self.depth);
    }
}

/// What a visit has found.
#[derive(Debug)]
pub(super) struct Growth {
    /// The number of new positions.
    pub(super) found: u32,
    /// The least of them that meets a goal.
    pub(super) goal: Option<u64>,
}
