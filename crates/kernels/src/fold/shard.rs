//! One share of the tiles. It takes offers in, settles them cheapest first, and sends offers on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use borsh::{BorshDeserialize, BorshSerialize};
use hanoi_search::{Budget, Lease, Metering, StopReason};
use rustc_hash::FxHashMap;

use super::lane::Lane;
use super::row;
use super::stage::{Spot, Stage};
use super::table::Table;
use super::tile::{Offers, Tile};
use crate::instructions::{BitMover, Kernel, set_bits};
use crate::seating::Seating;

/// A way to a goal. The least is the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Finish {
    pub(super) cost: u128,
    pub(super) end: Spot,
}

/// Offers for the tiles of other shards, each with a pair's worth of costs.
#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub(super) struct Outbox<L> {
    offers: Vec<Offers>,
    costs: Vec<L>,
}

impl<L> Default for Outbox<L> {
    fn default() -> Self {
        Self { offers: Vec::new(), costs: Vec::new() }
    }
}

impl<L: Lane> Outbox<L> {
    pub(super) fn push(&mut self, offers: Offers, costs: &[L]) {
        self.offers.push(offers);
        self.costs.extend_from_slice(costs);
    }

    #[inline(always)]
    pub(super) fn items<'s>(
        &'s self,
        table: &'s Table<L>,
    ) -> impl Iterator<Item = (&'s Offers, &'s [L])> {
        self.offers.iter().scan(&self.costs[..], |rest, offers| {
            Some((offers, rest.split_off(..table.lines(offers.pair).len())?))
        })
    }
}

#[derive(Debug)]
pub(super) struct Shard<'a, L> {
    stage: &'a Stage<'a, L>,
    seating: Seating,
    index: usize,
    tiles: FxHashMap<u64, Tile<L>>,
    /// Tiles by their least offer. An entry is stale once the tile's least offer differs.
    queue: BinaryHeap<Reverse<(u128, u64)>>,
    outbox: Outbox<L>,
    finish: Option<Finish>,
    /// From both ends, the cheapest whole way seen in a visit. It may miss the optimum.
    meeting: Option<u128>,
    dearest_winner: L,
    budget: &'a Budget,
    lease: Lease,
    outbox_lease: Lease,
}

impl<'a, L: Lane> Shard<'a, L> {
    /// A tile's share of the index and the queue.
    const TILE_OVERHEAD: usize = 3 * size_of::<(u64, Tile<L>)>();

    pub(super) fn new(
        stage: &'a Stage<'a, L>,
        seating: Seating,
        index: usize,
        budget: &'a Budget,
    ) -> Self {
        Self {
            stage,
            seating,
            index,
            tiles: FxHashMap::default(),
            queue: BinaryHeap::new(),
            outbox: Outbox::default(),
            finish: None,
            meeting: None,
            dearest_winner: L::ZERO,
            budget,
            lease: budget.lease(),
            outbox_lease: budget.lease(),
        }
    }

    /// All the costs from `origin`, in one shard.
    pub(super) fn exhaustive(
        stage: &'a Stage<'a, L>,
        origin: Spot,
        budget: &'a Budget,
    ) -> Result<Self, StopReason> {
        let (mut shard, band) = (Self::new(stage, Seating::ALONE, 0, budget), stage.band());
        shard.seed(origin)?;
        while let Some(least) = shard.least_waiting() {
            shard.advance(least + band - 1)?;
        }
        Ok(shard)
    }

    pub(super) fn tiles(&self) -> &FxHashMap<u64, Tile<L>> {
        &self.tiles
    }

    pub(super) fn dearest_winner(&self) -> L {
        self.dearest_winner
    }

    /// Takes in a saved tile.
    pub(super) fn adopt(&mut self, id: u64, base: u128, row: &[L]) -> Result<(), StopReason> {
        self.lease.grow(Self::TILE_OVERHEAD)?;
        let tile = Tile::of_row(self.stage.table, base, row, &mut self.lease)?;
        self.queue.extend(tile.least_waiting().map(|least| Reverse((least, id))));
        self.tiles.insert(id, tile);
        Ok(())
    }

    /// Makes the offers of all the saved tiles again. One that was taken before changes nothing.
    pub(super) fn resume(&mut self, dearest_winner: L) -> Result<(), StopReason> {
        self.dearest_winner = dearest_winner;
        self.stage.instructions.run(Work(self, Job::Resend))
    }

    pub(super) fn finish(&self) -> Option<Finish> {
        self.finish
    }

    /// The cost of some solution, if any is known.
    pub(super) fn upper_bound(&self) -> Option<u128> {
        self.finish.map(|finish| finish.cost).into_iter().chain(self.meeting).min()
    }

    /// The tiles in which the two halves meet, each after the least cost through it.
    pub(super) fn meetings(&self) -> impl Iterator<Item = (u128, u64)> {
        self.tiles.keys().filter_map(|id| Some((self.least_through(*id)?, *id)))
    }

    /// Each way to one goal.
    pub(super) fn finishes(&self, goal: usize) -> impl Iterator<Item = Finish> {
        self.tiles.keys().filter_map(move |id| self.finish_in(*id, goal))
    }

    /// Whether some cost may have been taken for `FAR` because it did not fit.
    pub(super) fn may_have_overflowed(&self) -> bool {
        let step = self.stage.table.highest() + u128::from(self.stage.moves.dearest());
        !self.stage.has_bases && self.dearest_winner.cost() + step >= L::FAR.cost()
    }

    pub(super) fn take_outbox(&mut self) -> Outbox<L> {
        std::mem::take(&mut self.outbox)
    }

    #[inline(always)]
    pub(super) fn least_waiting(&mut self) -> Option<u128> {
        while let Some(&Reverse((offer, id))) = self.queue.peek() {
            if self.tiles[&id].least_waiting() == Some(offer) {
                return Some(offer);
            }
            self.queue.pop();
        }
        None
    }

    /// Starts a search at the placement that a row of the table stands for.
    pub(super) fn seed(&mut self, origin: Spot) -> Result<(), StopReason> {
        self.stage.instructions.run(Work(self, Job::Seed(origin)))
    }

    /// Takes in the offers that are meant for this shard.
    pub(super) fn receive(&mut self, outboxes: &[Outbox<L>]) -> Result<(), StopReason> {
        self.stage.instructions.run(Work(self, Job::Receive(outboxes)))
    }

    /// Visits tiles until none has an offer of `limit` or less.
    pub(super) fn advance(&mut self, limit: u128) -> Result<(), StopReason> {
        self.stage.instructions.run(Work(self, Job::Advance(limit)))
    }

    #[inline(always)]
    fn holds(&self, seat: u64) -> bool {
        self.seating.is_here(seat) && self.seating.shard(seat) == self.index
    }

    #[inline(always)]
    fn finish_in(&self, id: u64, goal: usize) -> Option<Finish> {
        let is_forward = self.stage.far_half.as_ref().is_none_or(|far| far.side_of(id).is_none());
        let end = (id, self.stage.table.ends() + goal);
        let tile = (is_forward && self.stage.goals[goal].holds(id)).then(|| &self.tiles[&id])?;
        Some(Finish { cost: tile.cost(end.1)?, end })
    }

    #[inline(always)]
    fn least_through(&self, id: u64) -> Option<u128> {
        let half = self.stage.far_half.as_ref()?;
        let (partner, tile) = (self.tiles.get(&half.partner(id))?, &self.tiles[&id]);
        let rest = half.least_through(&tile.row, &partner.row, self.stage.table.ends())?;
        Some(tile.base + partner.base + rest)
    }

    /// The tile `id`, which counts from `base` if it is new.
    #[inline(always)]
    fn open(&mut self, id: u64, base: u128) -> Result<&mut Tile<L>, StopReason> {
        Ok(match self.tiles.entry(id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                self.lease.grow(Self::TILE_OVERHEAD)?;
                let base = if self.stage.has_bases { base } else { 0 };
                entry.insert(Tile::unreached(self.stage.table, base, &mut self.lease)?)
            }
        })
    }

    #[inline(always)]
    fn take_offers(&mut self, offers: Offers, costs: &[L]) -> Result<(), StopReason> {
        let table = self.stage.table;
        let tile = self.open(offers.tile, offers.base)?;
        let before = tile.least_waiting();
        tile.take_offers(table, offers, costs);
        if let Some(least) = tile.least_waiting().filter(|least| Some(*least) != before) {
            self.queue.push(Reverse((least, offers.tile)));
        }
        Ok(())
    }

    /// Notes any way to a goal through a tile, and offers the ports of some `pairs`, one bit a
    /// pair, to the tiles beyond them.
    #[inline(always)]
    fn send_on(&mut self, id: u64, pairs: u64, costs: &mut Vec<L>) -> Result<(), StopReason> {
        let (stage, (table, moves)) = (self.stage, self.stage.side_of(id));
        let finishes = (0..stage.goals.len()).filter_map(|goal| self.finish_in(id, goal));
        self.finish = finishes.chain(self.finish).min();
        self.meeting = self.least_through(id).into_iter().chain(self.meeting).min();

        for crossing in moves.crossings(id).filter(|crossing| pairs >> crossing.pair & 1 != 0) {
            let (Some(price), tile) = (moves.price(crossing), &self.tiles[&id]) else { continue };
            let ports = &tile.row[table.lines(crossing.pair)];
            let least = row::least(ports).to_settled();
            if least >= L::FAR {
                continue;
            }
            let base = tile.base + least.cost() + u128::from(price);
            let seat = if self.seating.is_alone() { 0 } else { stage.seat(crossing.beyond) };
            let offers = Offers { tile: crossing.beyond, seat, pair: crossing.pair, base };
            costs.resize(ports.len(), L::FAR);
            costs.iter_mut().zip(ports).for_each(|(cost, port)| *cost = port.less(least));
            if self.holds(seat) {
                self.take_offers(offers, costs)?;
            } else {
                self.outbox.push(offers, costs);
                self.outbox_lease.resize(self.outbox.costs.capacity() * size_of::<L>())?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn visit_up_to(&mut self, limit: u128) -> Result<(), StopReason> {
        let (mut winners, mut costs, mut visits) = (Vec::new(), Vec::new(), 0usize);
        while self.least_waiting().is_some_and(|offer| offer <= limit) {
            let Some(Reverse((_, id))) = self.queue.pop() else { break };
            visits += 1;
            if visits.is_multiple_of(64) {
                self.budget.check_time()?;
            }
            let tile = self.tiles.get_mut(&id).expect("a tile in the queue is held");
            let (entered, dearest) = tile.settle(self.stage.side_of(id).0, limit, &mut winners);
            self.dearest_winner = self.dearest_winner.max(dearest);
            self.queue.extend(tile.least_waiting().map(|least| Reverse((least, id))));
            // To leave by the pair that one came in by only undoes a move.
            let exits = set_bits(entered).fold(0, |exits, pair| exits | !(1 << pair));
            self.send_on(id, exits, &mut costs)?;
        }
        Ok(())
    }
}

enum Job<'a, L> {
    Seed(Spot),
    Resend,
    Receive(&'a [Outbox<L>]),
    Advance(u128),
}

struct Work<'s, 'a, L>(&'s mut Shard<'a, L>, Job<'s, L>);

impl<L: Lane> Kernel for Work<'_, '_, L> {
    type Output = Result<(), StopReason>;

    #[inline(always)]
    fn run(self, _: impl BitMover) -> Self::Output {
        let Self(shard, job) = self;
        match job {
            Job::Seed((id, place)) => {
                let row = shard.stage.side_of(id).0.row(place);
                shard.open(id, 0)?.row.copy_from_slice(row);
                shard.send_on(id, u64::MAX, &mut Vec::new())
            }
            Job::Resend => {
                let (ids, mut costs): (Vec<u64>, _) =
                    (shard.tiles.keys().copied().collect(), Vec::new());
                for id in ids {
                    shard.send_on(id, u64::MAX, &mut costs)?;
                }
                Ok(())
            }
            Job::Receive(outboxes) => {
                let table = shard.stage.table;
                for outbox in outboxes {
                    for (offers, costs) in outbox.items(table) {
                        if shard.holds(offers.seat) {
                            shard.take_offers(*offers, costs)?;
                        }
                    }
                }
                Ok(())
            }
            Job::Advance(limit) => shard.visit_up_to(limit),
        }
    }
}
