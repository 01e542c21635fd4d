//! The half-way search behind Frame–Stewart: how soon a tower can leave its peg and keep off another.
//!
//! A way of `most + 1` moves is known, so only positions that might still lead to a shorter one are
//! searched. Each run of disks needs at least the moves that it would need alone, and those add up.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use hanoi_model::{MoveTable, Peg};
use hanoi_search::{Budget, Lease, Metering, Outcome, Run, StopReason};

use super::plan::Question;
use super::{question, sweep};
use crate::geometry::{Layout, Moves, Region};
use crate::{Task, Tuning};

/// The largest table of estimates.
const MAX_ENTRIES: u64 = 1 << 28;
/// The table has this many disks fewer than the search, so that it is quick beside it.
const SHORTER_BY: usize = 6;

/// The fewest moves that take all but the largest disk off the first peg and leave another peg
/// empty. `Unsolvable` says that `most` are too few. Every disk must be free to go anywhere.
pub fn sweep_to_clearing(
    table: &MoveTable,
    most: usize,
    tuning: Tuning,
    budget: &Budget,
) -> Run<u128> {
    let (start, mut sizes) = (vec![Peg::new(0); table.disks() - 1], Vec::new());
    let unbounded = question(Task { table, start: &start, goals: &[] });
    let bound = budget.long_run().agree(Bound::new(&unbounded.moves, most, tuning, budget));
    let ending = bound.and_then(|bound| {
        let question =
            Question { goals: cleared(&unbounded.moves), bound: Some(bound), ..unbounded };
        sweep(question, tuning, budget, &mut sizes)
    });
    let outcome = match ending {
        Ok(Some(_)) => Outcome::Solved(sizes.len() as u128),
        Ok(None) => Outcome::Unsolvable,
        Err(reason) => Outcome::GaveUp { reason, lower_bound: sizes.len() as u128 },
    };
    Run { outcome, expanded: sizes.iter().sum::<u128>().try_into().unwrap_or(u64::MAX) }
}

fn cleared(moves: &Moves) -> Vec<Region> {
    let off = |peg| Region::avoiding(moves.layout(), moves.disks(), [0, peg]);
    (1..moves.layout().pegs()).map(off).collect()
}

#[derive(Debug)]
pub(super) struct Bound {
    most: usize,
    disks: usize,
    /// By rank, the moves that `disks` disks need alone. All disks move alike, so it serves any run.
    needs: Vec<AtomicU8>,
    _lease: Lease,
}

impl Bound {
    fn new(
        moves: &Moves,
        most: usize,
        tuning: Tuning,
        budget: &Budget,
    ) -> Result<Self, StopReason> {
        let pegs = moves.layout().pegs();
        let longest = MAX_ENTRIES.min(budget.memory_limit() / 8).max(1).ilog(pegs as u64) as usize;
        let disks = moves.disks().saturating_sub(SHORTER_BY).max(moves.disks() / 2).min(longest);
        let (entries, mut lease) = (pegs.pow(disks as u32), budget.lease());
        lease.grow(entries)?;
        let needs: Vec<_> = (0..entries).map(|_| AtomicU8::new(0)).collect();
        let record = |rank: usize, depth: usize| needs[rank].store(depth.min(255) as u8, Relaxed);
        let run = moves.of(0..disks);
        let question =
            Question { record: Some(&record), ..Question::from(run.clone(), cleared(&run)) };
        sweep(question, tuning, &budget.aside(), &mut Vec::new())?;
        Ok(Self { most, disks, needs, _lease: lease })
    }

    pub(super) fn most(&self) -> usize {
        self.most
    }

    /// The least moves of a run of disks. The largest ones decide where the table is too short. Where
    /// it is too long, it is read with larger disks beneath, on a peg that they need not leave.
    pub(super) fn need(&self, layout: Layout, placement: u64, disks: usize) -> u8 {
        if let Some(unread) = disks.checked_sub(self.disks) {
            let rank = layout.rank(placement >> layout.bits(unread), self.disks);
            return self.needs[rank].load(Relaxed);
        }
        let (rank, run) = (layout.rank(placement, disks), layout.pegs().pow(disks as u32));
        let under = |peg| peg * (self.needs.len() - run) / (layout.pegs() - 1);
        let needs = (1..layout.pegs()).map(|peg| self.needs[under(peg) + rank].load(Relaxed));
        needs.min().unwrap_or(0)
    }

    /// The moves that a run of disks leaves for the others at `depth`, unless it needs too many.
    pub(super) fn slack(
        &self,
        layout: Layout,
        placement: u64,
        disks: usize,
        depth: usize,
    ) -> Option<u8> {
        let left =
            self.most.checked_sub(depth + usize::from(self.need(layout, placement, disks)))?;
        Some(left.min(255) as u8)
    }
}
