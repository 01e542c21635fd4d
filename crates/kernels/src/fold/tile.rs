//! What a search keeps of a tile: the costs at its ports.

use hanoi_search::{Lease, StopReason};

use super::lane::Lane;
use super::row::{self, Costs, vectorised};
use super::table::{Settled, Table};

#[derive(Debug)]
pub(super) struct Tile<L> {
    /// The cost that the row counts from.
    pub(super) base: u128,
    pub(super) row: Costs<L>,
    /// For each pair, the least offer at its ports, or `NONE`.
    least_offers: Box<[L]>,
    pub(super) postponed: Postponed,
}

/// The large moves out of a tile that wait for a later band. Some lie past the horizon, so the tiles
/// that they lead to are never made.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Postponed {
    /// One bit for each pair.
    pub(super) pairs: u64,
    /// The least offer that they will make.
    pub(super) least: Option<u128>,
}

impl<L: Lane> Tile<L> {
    pub(super) fn unreached(
        table: &Table<L>,
        base: u128,
        lease: &mut Lease,
    ) -> Result<Self, StopReason> {
        let least_offers = lease.filled(L::NONE, table.ports.pairs())?.into();
        let row = Costs::far(table.width, lease)?;
        Ok(Self { base, row, least_offers, postponed: Postponed::default() })
    }

    /// Checks and takes a row that comes from a checkpoint, or from another process.
    pub(super) fn of_row(
        table: &Table<L>,
        base: u128,
        row: &[L],
        lease: &mut Lease,
    ) -> Result<Self, StopReason> {
        let ports = &table.ports;
        let padding = |pair| &row[ports.of_pair(pair).end..ports.padded(pair).end];
        let is_valid = row.len() == table.width
            && base < u128::MAX / 4
            && row.iter().all(|cost| *cost <= L::UNREACHED)
            && (0..ports.pairs())
                .all(|pair| padding(pair).iter().all(|cost| *cost == L::UNREACHED));
        if !is_valid {
            return Err(StopReason::BadCheckpoint);
        }
        let mut tile = Self::unreached(table, base, lease)?;
        tile.row.copy_from_slice(row);
        tile.least_offers.fill(L::zero());
        tile.refresh_least_offers(table);
        Ok(tile)
    }

    #[inline(always)]
    pub(super) fn cost(&self, port: usize) -> Option<u128> {
        (self.row[port] < L::UNREACHED).then(|| self.base + self.row[port].cost())
    }

    /// The least offer that it has yet to settle or to make.
    #[inline(always)]
    pub(super) fn least_offer(&self) -> Option<u128> {
        let least = self.least_offers.iter().copied().min().filter(|least| *least != L::NONE);
        least.map(|least| self.base + least.cost()).into_iter().chain(self.postponed.least).min()
    }

    /// Offers `costs`, which count from `base`, at the ports of `pair`.
    #[inline(always)]
    pub(super) fn take_offers(&mut self, table: &Table<L>, pair: usize, base: u128, costs: &[L]) {
        if base < self.base {
            // A cost that no longer fits its lane would soon be beaten by the new least offer.
            let rise = L::settled(self.base - base);
            self.row.iter_mut().for_each(|cost| *cost = cost.plus(rise).min(L::UNREACHED));
            self.base = base;
            self.refresh_least_offers(table);
        }
        let above = L::settled(base - self.base).to_offer();
        self.least_offers[pair] = row::relax(&mut self.row[table.ports.padded(pair)], above, costs);
    }

    /// Settles the offers up to `limit`, and raises `highest` to the highest of them. Returns the
    /// pairs whose ports may now have offers for other tiles, as one bit for each.
    #[inline(always)]
    pub(super) fn settle(
        &mut self,
        table: &Table<L>,
        limit: u128,
        highest: &mut L,
        settled: &mut Vec<Settled<L>>,
    ) -> u64 {
        let limit = L::settled(limit - self.base).to_offer().min(L::UNREACHED);
        let mut exits = 0;
        settled.clear();
        while let Some((least, pair)) =
            self.least_offers.iter().copied().zip(0..).min().filter(|(least, _)| *least <= limit)
        {
            let left = table.settle(pair, &mut self.row, least, limit, settled);
            self.least_offers[pair] = L::NONE;
            self.refresh_least_offers(table);
            self.least_offers[pair] = left;
            // To leave by the pair that one came in by would only undo a move.
            exits |= !(1 << pair);
            *highest = settled.last().map_or(*highest, |last| last.cost.max(*highest));
        }
        exits
    }

    /// A pair that had no offer cannot have gained one, so it is skipped.
    #[inline(never)]
    fn refresh_least_offers(&mut self, table: &Table<L>) {
        vectorised!(table.instructions, {
            for (pair, least) in self.least_offers.iter_mut().enumerate() {
                if *least != L::NONE {
                    *least = row::least_offer(&self.row[table.ports.padded(pair)]);
                }
            }
        })
    }
}
