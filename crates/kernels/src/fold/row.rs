//! Rows of costs, and the loops over them that the compiler turns into vector code.

use std::ops::{Deref, DerefMut};

use hanoi_search::{Lease, StopReason};

use super::lane::Lane;

/// Every stretch of a row that these loops see is a multiple of this many lanes.
pub(super) const LINE: usize = 32;
const CACHE_LINE: usize = 64;

/// Costs that start on a cache line, so that no vector load straddles two.
#[derive(Debug)]
pub(super) struct Costs<L> {
    lanes: Vec<L>,
    skipped: usize,
}

impl<L: Lane> Costs<L> {
    pub(super) fn far(count: usize, lease: &mut Lease) -> Result<Self, StopReason> {
        let slack = CACHE_LINE / size_of::<L>();
        let mut lanes = lease.filled(L::FAR, count.saturating_add(slack))?;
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

#[inline(always)]
pub(super) fn least<L: Lane>(row: &[L]) -> L {
    row.iter().fold(L::NONE, |least, cost| least.min(*cost))
}

/// The greatest cost short of `FAR`.
#[inline(always)]
pub(super) fn highest<L: Lane>(row: &[L]) -> L {
    row.iter().fold(L::ZERO, |most, cost| most.max(if *cost < L::FAR { *cost } else { L::ZERO }))
}

/// `NONE` if there is no offer.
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

/// Where `value`, which the row must hold, first stands.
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
