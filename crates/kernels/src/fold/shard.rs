//! One thread's share of the tiles. It takes offers in, settles them cheapest first, and sends new
//! offers on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use borsh::{BorshDeserialize, BorshSerialize};
use hanoi_search::{Budget, Lease, StopReason};
use rustc_hash::FxHashMap;

use super::lane::Lane;
use super::path::PathEnd;
use super::ports::TilePort;
use super::problem::FoldProblem;
use super::row::{self, vectorised};
use super::table::{Settled, Table};
use super::tile::{Postponed, Tile};
use crate::shard_layout::ShardLayout;

const ALL_PAIRS: u64 = u64::MAX;

/// Says at which ports a run of costs is offered, and what they count from.
#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
pub(super) struct OfferHeader {
    tile: u64,
    pub(super) shard_key: u64,
    pair: usize,
    /// How many padded ports the pair has.
    ports: usize,
    base: u128,
}

/// Offers for the tiles of other shards.
#[derive(Debug, Default, BorshSerialize, BorshDeserialize)]
pub(super) struct Outbox<L> {
    headers: Vec<OfferHeader>,
    costs: Vec<L>,
}

impl<L: Lane> Outbox<L> {
    pub(super) fn push(&mut self, header: OfferHeader, costs: &[L]) {
        self.headers.push(header);
        self.costs.extend_from_slice(costs);
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = (&OfferHeader, &[L])> {
        self.headers
            .iter()
            .scan(&self.costs[..], |rest, header| Some((header, rest.split_off(..header.ports)?)))
    }
}

#[derive(Debug)]
pub(super) struct Shard<'a, L> {
    problem: &'a FoldProblem<'a, L>,
    layout: ShardLayout,
    index: usize,
    pub(super) tiles: FxHashMap<u64, Tile<L>>,
    /// The tiles, each after its least offer. An entry is stale once the tile's least offer differs.
    queue: BinaryHeap<Reverse<(u128, u64)>>,
    pub(super) outbox: Outbox<L>,
    /// The cheapest arrival at a goal so far.
    pub(super) best_end: Option<PathEnd>,
    /// The least cost at which a visit has seen the two halves meet. It may miss the optimum.
    best_meeting: Option<u128>,
    pub(super) highest_settled: L,
    budget: &'a Budget,
    lease: Lease,
    outbox_lease: Lease,
}

impl<'a, L: Lane> Shard<'a, L> {
    /// A tile's share of the hash table and the queue, in bytes.
    const TILE_OVERHEAD: usize = 3 * size_of::<(u64, Tile<L>)>();

    pub(super) fn new(
        problem: &'a FoldProblem<'a, L>,
        layout: ShardLayout,
        index: usize,
        budget: &'a Budget,
    ) -> Self {
        Self {
            problem,
            layout,
            index,
            tiles: FxHashMap::default(),
            queue: BinaryHeap::new(),
            outbox: Outbox::default(),
            best_end: None,
            best_meeting: None,
            highest_settled: L::zero(),
            budget,
            lease: budget.lease(),
            outbox_lease: budget.lease(),
        }
    }

    /// Finds the costs from `origin` up to `horizon`, in a single shard.
    pub(super) fn alone(
        problem: &'a FoldProblem<'a, L>,
        origin: TilePort,
        horizon: u128,
        budget: &'a Budget,
    ) -> Result<Self, StopReason> {
        let mut shard = Self::new(problem, ShardLayout::SINGLE, 0, budget);
        // With one tile for each peg, few offers are beaten later, so wider bands pay.
        let band = 2 * problem.band();
        shard.seed(origin)?;
        while let Some(least) = shard.least_offer().filter(|least| *least <= horizon) {
            shard.advance(horizon.min(least + band - 1))?;
        }
        Ok(shard)
    }

    /// Starts a search at `origin`, whose tile gets the table's row for that port.
    pub(super) fn seed(&mut self, origin: TilePort) -> Result<(), StopReason> {
        let table = self.problem.table_of(origin.tile);
        self.tile_or_new(origin.tile, table, 0)?.row.copy_from_slice(table.row(origin.port));
        self.offer_all(origin.tile)
    }

    /// Takes in a tile from a checkpoint.
    pub(super) fn load(&mut self, id: u64, base: u128, row: &[L]) -> Result<(), StopReason> {
        self.lease.grow(Self::TILE_OVERHEAD)?;
        let tile = Tile::of_row(self.problem.table, base, row, &mut self.lease)?;
        self.tiles.insert(id, tile);
        Ok(())
    }

    /// Makes the offers of all the loaded tiles again. One that was taken before changes nothing.
    pub(super) fn resume(&mut self, highest_settled: L) -> Result<(), StopReason> {
        self.highest_settled = highest_settled;
        let ids: Vec<u64> = self.tiles.keys().copied().collect();
        ids.into_iter().try_for_each(|id| self.offer_all(id))
    }

    /// For a tile that has come whole, and not by a visit.
    fn offer_all(&mut self, id: u64) -> Result<(), StopReason> {
        self.note_meeting(self.meeting_in(id, &self.tiles[&id]));
        self.send_offers(id, ALL_PAIRS, 0, &mut Vec::new())
    }

    /// Takes in the offers that are meant for this shard.
    pub(super) fn receive(&mut self, outboxes: &[Outbox<L>]) -> Result<(), StopReason> {
        for outbox in outboxes {
            for (header, costs) in outbox.iter() {
                if self.layout.own_shard(header.shard_key) == Some(self.index) {
                    self.take_offers(header, costs)?;
                }
            }
        }
        Ok(())
    }

    /// Visits tiles until none has an offer of `limit` or less.
    pub(super) fn advance(&mut self, limit: u128) -> Result<(), StopReason> {
        let mut settled = Vec::new();
        let mut costs = Vec::new();
        let mut visits = 0usize;
        while self.least_offer().is_some_and(|offer| offer <= limit) {
            let Some(Reverse((_, id))) = self.queue.pop() else { break };
            visits += 1;
            if visits.is_multiple_of(64) {
                self.budget.check_time()?;
            }
            let table = self.problem.table_of(id);
            let tile = self.tiles.get_mut(&id).expect("a tile in the queue is held");
            let exits = tile.settle(table, limit, &mut self.highest_settled, &mut settled);
            // With contexts it may pay to take a large move back.
            let exits = if self.problem.contexts.is_some() { ALL_PAIRS } else { exits };
            self.note_meeting(self.meeting_at(id, &settled));
            self.send_offers(id, exits, limit, &mut costs)?;
        }
        Ok(())
    }

    /// The least offer that waits in any tile. Stale entries of the queue are dropped on the way.
    pub(super) fn least_offer(&mut self) -> Option<u128> {
        while let Some(&Reverse((offer, id))) = self.queue.peek() {
            if self.tiles[&id].least_offer() == Some(offer) {
                return Some(offer);
            }
            self.queue.pop();
        }
        None
    }

    /// The cost of some solution, if any is known.
    pub(super) fn upper_bound(&self) -> Option<u128> {
        self.best_end.map(|end| end.cost).into_iter().chain(self.best_meeting).min()
    }

    /// Whether some cost may have been taken for `UNREACHED` because it did not fit.
    pub(super) fn may_have_overflowed(&self) -> bool {
        !self.problem.has_bases
            && self.highest_settled.cost() + self.problem.highest_step() >= L::UNREACHED.cost()
    }

    /// The arrival at one goal in each tile that has one.
    pub(super) fn ends(&self, goal: usize) -> impl Iterator<Item = PathEnd> {
        self.tiles.iter().filter_map(move |(id, tile)| self.end_in(*id, tile, goal))
    }

    #[inline(always)]
    fn end_in(&self, id: u64, tile: &Tile<L>, goal: usize) -> Option<PathEnd> {
        if !self.problem.is_forward(id) || !self.problem.goals[goal].contains(id) {
            return None;
        }
        let at = TilePort { tile: id, port: self.problem.table_of(id).ports.first_end() + goal };
        Some(PathEnd { cost: tile.cost(at.port)?, at })
    }

    /// The least cost at which the two halves meet in a tile.
    pub(super) fn meeting_in(&self, id: u64, tile: &Tile<L>) -> Option<u128> {
        let half = self.problem.backward.as_ref()?;
        let partner = self.tiles.get(&half.partner(id))?;
        let table = self.problem.table;
        let ports = &tile.row[..table.ports.first_end()];
        let above_bases = vectorised!(table.instructions, half.least_through(ports, &partner.row));
        Some(tile.base + partner.base + above_bases?)
    }

    /// The same for a few ports alone, which is enough to learn of an upper bound in good time.
    fn meeting_at(&self, id: u64, ports: &[Settled<L>]) -> Option<u128> {
        let half = self.problem.backward.as_ref()?;
        let (tile, partner) = (&self.tiles[&id], self.tiles.get(&half.partner(id))?);
        let through = |port| Some(tile.cost(port)? + partner.cost(half.partner_port(port))?);
        ports.iter().filter_map(|settled| through(settled.port)).min()
    }

    fn note_meeting(&mut self, cost: Option<u128>) {
        self.best_meeting = cost.into_iter().chain(self.best_meeting).min();
    }

    /// The tile `id`, which counts from `base` if it is new.
    #[inline(always)]
    fn tile_or_new(
        &mut self,
        id: u64,
        table: &Table<L>,
        base: u128,
    ) -> Result<&mut Tile<L>, StopReason> {
        Ok(match self.tiles.entry(id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                self.lease.grow(Self::TILE_OVERHEAD)?;
                let base = if self.problem.has_bases { base } else { 0 };
                entry.insert(Tile::unreached(table, base, &mut self.lease)?)
            }
        })
    }

    fn take_offers(&mut self, header: &OfferHeader, costs: &[L]) -> Result<(), StopReason> {
        let table = self.problem.table_of(header.tile);
        let tile = self.tile_or_new(header.tile, table, header.base)?;
        let before = tile.least_offer();
        vectorised!(table.instructions, tile.take_offers(table, header.pair, header.base, costs));
        if let Some(least) = tile.least_offer().filter(|least| Some(*least) != before) {
            self.queue.push(Reverse((least, header.tile)));
        }
        Ok(())
    }

    /// Notes any solution through a tile, and offers its costs at the pairs in `exits` to the tiles
    /// that a large move leads to, unless all are above `limit`. `costs` is only a buffer.
    fn send_offers(
        &mut self,
        id: u64,
        exits: u64,
        limit: u128,
        costs: &mut Vec<L>,
    ) -> Result<(), StopReason> {
        let problem = self.problem;
        let tile = &self.tiles[&id];
        let ends = (0..problem.goals.len()).filter_map(|goal| self.end_in(id, tile, goal));
        self.best_end = ends.chain(self.best_end).min();

        let exits = exits | tile.postponed.pairs;
        let mut postponed = Postponed::default();

        let table = problem.table_of(id);
        for exit in problem.moves.candidates(id).filter(|exit| exits >> exit.pair & 1 != 0) {
            let Some(price) = problem.price(id, exit) else { continue };
            let tile = &self.tiles[&id];
            let ports = &tile.row[table.ports.padded(exit.pair)];
            let Some(least) = vectorised!(table.instructions, row::least(ports)) else { continue };
            let base = tile.base + least.cost() + u128::from(price);
            if base > limit {
                postponed.pairs |= 1 << exit.pair;
                postponed.least = Some(postponed.least.map_or(base, |least| least.min(base)));
                continue;
            }
            costs.resize(ports.len(), L::UNREACHED);
            vectorised!(table.instructions, row::subtract(ports, least, costs));
            let shard_key = if self.layout.is_single() { 0 } else { problem.shard_key(exit.after) };
            let header = OfferHeader {
                tile: exit.after,
                shard_key,
                pair: exit.pair,
                ports: costs.len(),
                base,
            };
            if self.layout.own_shard(shard_key) == Some(self.index) {
                self.take_offers(&header, costs)?;
            } else {
                self.outbox.push(header, costs);
                self.outbox_lease.resize(self.outbox.costs.capacity() * size_of::<L>())?;
            }
        }
        let tile = self.tiles.get_mut(&id).expect("a tile that makes offers is held");
        tile.postponed = postponed;
        self.queue.extend(tile.least_offer().map(|least| Reverse((least, id))));
        Ok(())
    }
}
