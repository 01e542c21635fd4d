//! Rows of costs, and the loops over them that the compiler turns into vector code.

use std::ops::{Deref, DerefMut};

use hanoi_search::{Lease, StopReason};

use super::lane::Lane;

const CACHE_LINE: usize = 64;

/// Costs that start on a cache line, so that no vector load straddles two.
#[derive(Debug)]
pub(super) struct Costs<L> {
    lanes: Vec<L>,
    skipped: usize,
}

impl<L: Lane> Costs<L> {
    /// The lanes in a cache line. Rows in a table are padded to a multiple of it.
    pub(super) const LINE: usize = CACHE_LINE / size_of::<L>();

    pub(super) fn far(count: usize, lease: &mut Lease) -> Result<Self, StopReason> {
        let mut lanes = lease.filled(L::FAR, count + Self::LINE)?;
        let skipped = lanes.as_ptr().align_offset(CACHE_LINE).min(Self::LINE);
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

/// `NONE` if there is no offer.
#[inline(always)]
pub(super) fn least_offer<L: Lane>(row: &[L]) -> L {
    let mut least = L::NONE;
    for cost in row {
        least = least.min(cost.if_offer());
    }
    least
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
    let mut first = 0;
    for chunk in row.as_chunks::<32>().0 {
        let mut is_here = false;
        for cost in chunk {
            is_here |= *cost == value;
        }
        if is_here {
            break;
        }
        first += 32;
    }
    first + row[first..].iter().position(|cost| *cost == value).expect("the row holds the value")
}
