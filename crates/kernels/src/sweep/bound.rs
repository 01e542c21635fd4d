//! Prunes the half-way search behind Frame–Stewart, which asks how soon a tower can leave its peg
//! and keep off another.
//!
//! One way is known already, so only positions that might still lead to a shorter one are searched.
//! Each run of disks needs at least the moves that it would need alone, and those estimates add up.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use hanoi_search::{Budget, Lease, StopReason};

use super::problem::{Recording, SweepProblem};
use crate::geometry::{Moves, Packing, Region};
use crate::symmetry::{Relabelling, least_rank};

/// About the size of the largest table of estimates. The ranks of its placements must fit a `usize`.
const MAX_ENTRIES: u64 = if usize::BITS < 64 { 1 << 27 } else { 1 << 31 };
/// The table has this many disks fewer than the search, so that it takes little of the time.
const SHORTER_BY: usize = 7;
/// The symmetries of five pegs. Those of more pegs are too slow to be counted on for a larger table.
const MOST_IMAGES: usize = 24;
/// Marks the placements that the table leaves out.
const NO_PAGE: u32 = u32::MAX;

/// The goals of the half-way search: the disks keep off the first peg, and off one other.
pub(super) fn clearings(moves: &Moves) -> Vec<Region> {
    let off = |peg| Region::avoiding(moves.packing(), moves.disks(), [0, peg]);
    (1..moves.packing().pegs()).map(off).collect()
}

#[derive(Debug)]
pub(super) struct Bound {
    max_moves: usize,
    packing: Packing,
    disks: usize,
    /// The smaller disks choose an entry within a *page* of the table, and the larger ones choose the page.
    page_size: usize,
    /// By the rank of the larger disks. Only the least of the placements that are alike has a page.
    pages: Vec<u32>,
    /// The moves that `disks` disks need alone. All disks move alike, so it serves any run.
    estimates: Vec<AtomicU8>,
    _lease: Lease,
}

impl Bound {
    /// Has `search` fill the table, outwards from the goals of fewer disks.
    pub(super) fn new(
        moves: &Moves,
        symmetries: &[Relabelling],
        max_moves: usize,
        budget: &Budget,
        search: impl FnOnce(&SweepProblem) -> Result<u128, StopReason>,
    ) -> Result<Self, StopReason> {
        let packing = moves.packing();
        let room = MAX_ENTRIES.min(budget.memory_limit() / 10).max(1);
        let longest =
            (room * symmetries.len().min(MOST_IMAGES) as u64).ilog(packing.pegs() as u64) as usize;
        let disks = moves.disks().saturating_sub(SHORTER_BY).max(moves.disks() / 2).min(longest);
        let (larger, page_size) = (disks - disks / 2, packing.pegs().pow(disks as u32 / 2));

        let mut lease = budget.lease();
        let mut pages = lease.filled(NO_PAGE, packing.pegs().pow(larger as u32))?;
        let mut page_count = 0;
        for (rank, placement) in packing.placements(larger).into_iter().enumerate() {
            if least_rank(packing, placement, larger) == rank {
                pages[rank] = page_count;
                page_count += 1;
            }
        }
        lease.grow(page_count as usize * page_size)?;
        let estimates = (0..page_count as usize * page_size).map(|_| AtomicU8::new(0)).collect();
        let bound = Self { max_moves, packing, disks, page_size, pages, estimates, _lease: lease };

        let record = |rank: usize, depth: usize| {
            if let Some(entry) = bound.entry(rank) {
                entry.store(depth.min(255) as u8, Relaxed);
            }
        };
        let run = moves.of(0..disks);
        let problem =
            SweepProblem::recording(run.clone(), clearings(&run), Recording::of_all(&record));
        search(&SweepProblem { symmetries: symmetries.to_vec(), ..problem })?;
        Ok(bound)
    }

    fn entry(&self, rank: usize) -> Option<&AtomicU8> {
        let page = self.pages[rank / self.page_size];
        (page != NO_PAGE)
            .then(|| &self.estimates[page as usize * self.page_size + rank % self.page_size])
    }

    /// The least moves that a run of `disks` disks still needs. If the table has fewer disks, the
    /// run is cut in two. If it has more, they are put beneath, on a peg they need not leave.
    pub(super) fn estimate(&self, placement: u64, disks: usize) -> u8 {
        let packing = self.packing;
        if disks > self.disks {
            let cut_at = |small: usize| {
                let larger = self.estimate(placement >> packing.bits(small), disks - small);
                larger.saturating_add(self.estimate(placement, small))
            };
            return if self.disks == 0 { 0 } else { cut_at(disks - self.disks) };
        }
        let run = packing.pack(packing.unpack(placement, disks));
        let with_rest_on = |peg: usize| {
            let rest = packing.pack(std::iter::repeat_n(peg, self.disks - disks));
            let rank = least_rank(packing, rest << packing.bits(disks) | run, self.disks);
            self.entry(rank).expect("a least image has a page").load(Relaxed)
        };
        let choices = if disks == self.disks { 1..2 } else { 1..packing.pegs() };
        choices.map(with_rest_on).min().unwrap_or(0)
    }

    /// The moves that a run of disks leaves for the others at `depth`, unless it needs too many.
    pub(super) fn slack(&self, placement: u64, disks: usize, depth: usize) -> Option<u8> {
        let left =
            self.max_moves.checked_sub(depth + usize::from(self.estimate(placement, disks)))?;
        Some(left.min(255) as u8)
    }
}
