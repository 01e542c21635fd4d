//! What is kept of a tile: the costs at its ports.

use borsh::{BorshDeserialize, BorshSerialize};
use hanoi_search::{Lease, StopReason};

use super::lane::Lane;
use super::row::{self, Costs};
use super::table::Table;

/// Says where some costs are offered, and what they count from.
#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
pub(super) struct Offers {
    pub(super) tile: u64,
    pub(super) seat: u64,
    pub(super) pair: usize,
    pub(super) base: u128,
}

#[derive(Debug)]
pub(super) struct Tile<L> {
    /// What the row counts from.
    pub(super) base: u128,
    pub(super) row: Costs<L>,
    /// The least offer at each pair's ports.
    waiting: Box<[L]>,
}

impl<L: Lane> Tile<L> {
    pub(super) fn unreached(
        table: &Table<L>,
        base: u128,
        lease: &mut Lease,
    ) -> Result<Self, StopReason> {
        let waiting = lease.filled(L::NONE, table.pairs())?.into();
        Ok(Self { base, row: Costs::far(table.width(), lease)?, waiting })
    }

    /// From a checkpoint, or from another process.
    pub(super) fn of_row(
        table: &Table<L>,
        base: u128,
        row: &[L],
        lease: &mut Lease,
    ) -> Result<Self, StopReason> {
        let is_padding_far = |pair| {
            row[table.places(pair).end..table.lines(pair).end].iter().all(|cost| *cost == L::FAR)
        };
        let is_sound = row.len() == table.width()
            && row.iter().all(|cost| *cost <= L::FAR)
            && base < u128::MAX / 4;
        if !is_sound || !(0..table.pairs()).all(is_padding_far) {
            return Err(StopReason::BadCheckpoint);
        }
        let mut tile = Self::unreached(table, base, lease)?;
        tile.row.copy_from_slice(row);
        tile.waiting.fill(L::ZERO);
        tile.recount(table);
        Ok(tile)
    }

    #[inline(always)]
    pub(super) fn cost(&self, place: usize) -> Option<u128> {
        (self.row[place] < L::FAR).then(|| self.base + self.row[place].cost())
    }

    #[inline(always)]
    pub(super) fn least_waiting(&self) -> Option<u128> {
        let least = self.waiting.iter().copied().min().filter(|least| *least != L::NONE)?;
        Some(self.base + least.cost())
    }

    #[inline(always)]
    pub(super) fn take_offers(&mut self, table: &Table<L>, offers: Offers, costs: &[L]) {
        if offers.base < self.base {
            // What this pushes out of the lanes is about to lose to the new least offer.
            let rise = L::settled(self.base - offers.base);
            self.row.iter_mut().for_each(|cost| *cost = cost.plus(rise).min(L::FAR));
            self.base = offers.base;
            self.recount(table);
        }
        let above = L::settled(offers.base - self.base).to_offer();
        self.waiting[offers.pair] =
            row::relax(&mut self.row[table.lines(offers.pair)], above, costs);
    }

    /// Spreads the offers up to `limit` over the row. Returns the pairs that had any, one bit a
    /// pair, and the dearest that was spread.
    #[inline(always)]
    pub(super) fn settle(
        &mut self,
        table: &Table<L>,
        limit: u128,
        winners: &mut Vec<(usize, L)>,
    ) -> (u64, L) {
        let limit = L::settled(limit - self.base).to_offer().min(L::FAR);
        let (mut entered, mut dearest) = (0, L::ZERO);
        while let Some((least, pair)) =
            self.waiting.iter().copied().zip(0..).min().filter(|(least, _)| *least <= limit)
        {
            let costs = &mut self.row[table.lines(pair)];
            let left = table.pick_winners(pair, costs, [least, limit], winners);
            table.spread(pair, winners, &mut self.row);
            self.waiting[pair] = L::NONE;
            self.recount(table);
            self.waiting[pair] = left;
            entered |= 1 << pair;
            dearest = winners.last().map_or(dearest, |(_, cost)| dearest.max(*cost));
        }
        (entered, dearest)
    }

    #[inline(always)]
    fn recount(&mut self, table: &Table<L>) {
        for (pair, least) in self.waiting.iter_mut().enumerate() {
            if *least != L::NONE {
                *least = row::least_offer(&self.row[table.lines(pair)]);
            }
        }
    }
}
