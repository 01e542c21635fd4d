//! Rows of costs, and the loops over them that the compiler turns into vector code.

use std::ops::{Deref, DerefMut};

use hanoi_search::{Lease, StopReason};

use super::lane::Lane;

/// Rows are padded so that these loops always see a multiple of this many lanes.
pub(super) const LINE: usize = 32;
const CACHE_LINE: usize = 64;

/// Evaluates loops over rows of the lane type `L` with an `InstructionSet`. All that they call must be
/// `#[inline(always)]`. No vector has lanes of 128 bits, so those loops are compiled only once.
macro_rules! vectorised {
    ($instructions:expr, $loops:expr) => {
        if const { size_of::<L>() > 8 } {
            $crate::instructions::run_portable(
                #[inline(always)]
                |_| $loops,
            )
        } else {
            $instructions.run(
                #[inline(always)]
                |_| $loops,
            )
        }
    };
}
pub(super) use vectorised;

/// Costs that start on a cache line, so that no vector load straddles two.
#[derive(Debug)]
pub(super) struct Costs<L> {
    lanes: Vec<L>,
    skipped: usize,
}

impl<L: Lane> Costs<L> {
    /// `count` costs that are all `UNREACHED`.
    pub(super) fn far(count: usize, lease: &mut Lease) -> Result<Self, StopReason> {
        let slack = CACHE_LINE / size_of::<L>();
        let mut lanes = lease.filled(L::UNREACHED, count.saturating_add(slack))?;
        let skipped = lanes.as_ptr().align_offset(CACHE_LINE).min(slack);
        lanes.truncate(skipped + count);
        Ok(Self { lanes, skipped })
    }
}

impl<L> Deref for Costs<L> {
    type Target = [L];

    #[inline(always)]
    fn deref(&self) -> &[L] {
        &self.lanes[self.skipped..]
    }
}

impl<L> DerefMut for Costs<L> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [L] {
        &mut self.lanes[self.skipped..]
    }
}

/// The least cost in `row`, in its settled form, unless all are `UNREACHED`.
#[inline(always)]
pub(super) fn least<L: Lane>(row: &[L]) -> Option<L> {
    let least = row.iter().fold(L::NONE, |least, cost| least.min(*cost)).to_settled();
    (least < L::UNREACHED).then_some(least)
}

/// Writes how far each cost of `row` lies above `least`.
#[inline(always)]
pub(super) fn subtract<L: Lane>(row: &[L], least: L, differences: &mut [L]) {
    for (difference, cost) in differences.iter_mut().zip(row) {
        *difference = if *cost < L::UNREACHED { cost.to_settled() - least } else { L::UNREACHED };
    }
}

/// The greatest cost short of `UNREACHED`.
#[inline(always)]
pub(super) fn highest<L: Lane>(row: &[L]) -> L {
    // Adding this turns `UNREACHED` into 0. A test of each cost is not always vectorised.
    let turn = L::zero().wrapping_sub(&L::UNREACHED);
    row.iter().fold(turn, |most, cost| most.max(cost.wrapping_add(&turn))) - turn
}

/// The least offer in `row`, or `NONE`.
#[inline(always)]
pub(super) fn least_offer<L: Lane>(row: &[L]) -> L {
    row.iter().fold(L::NONE, |least, cost| least.min(cost.if_offer()))
}

/// `row = min(row, base + onward)`. Returns the least offer that is left.
#[inline(always)]
pub(super) fn relax<L: Lane>(row: &mut [L], base: L, onward: &[L]) -> L {
    let mut least = L::NONE;
    for (cost, onward) in row.iter_mut().zip(onward) {
        *cost = (*cost).min(onward.plus(base));
        least = least.min(cost.if_offer());
    }
    least
}

/// [`relax`] from four ports in one pass over the row.
#[inline(always)]
pub(super) fn relax_four<L: Lane>(row: &mut [L], bases: [L; 4], [a, b, c, d]: [&[L]; 4]) {
    for ((((cost, a), b), c), d) in row.iter_mut().zip(a).zip(b).zip(c).zip(d) {
        *cost = (*cost)
            .min(a.plus(bases[0]).min(b.plus(bases[1])))
            .min(c.plus(bases[2]).min(d.plus(bases[3])));
    }
}

/// The first index of `value`, which the row must hold.
#[inline(always)]
pub(super) fn find<L: Lane>(row: &[L], value: L) -> usize {
    for (index, line) in row.as_chunks::<LINE>().0.iter().enumerate() {
        if line.iter().fold(false, |is_here, cost| is_here | (*cost == value)) {
            let hits = (0..LINE).fold(0u32, |hits, at| hits | u32::from(line[at] == value) << at);
            return index * LINE + hits.trailing_zeros() as usize;
        }
    }
    unreachable!("the row holds the value")
}
