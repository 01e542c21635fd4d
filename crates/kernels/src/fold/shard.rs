//! One share of the tiles. It takes offers in, settles them cheapest first, and sends offers on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use hanoi_search::{Budget, Lease, StopReason};
use rustc_hash::FxHashMap;

use super::lane::Lane;
use super::level::Level;
use super::mirror::Mirror;
use super::row::{self, Costs};
use crate::InstructionSet;
use crate::geometry::{Moves, Pattern};
use crate::instructions::{BitMover, Kernel};

/// A search over some large disks, with the smaller ones folded into a table.
#[derive(Debug)]
pub(super) struct Stage<'a, L> {
    pub(super) level: &'a Level<L>,
    pub(super) moves: Moves,
    /// Which tiles each goal accepts.
    pub(super) goals: Vec<Pattern>,
    pub(super) instructions: InstructionSet,
    pub(super) mirror: Option<Mirror>,
}

impl<L> Stage<'_, L> {
    /// The shard that holds a tile, and its mirror image too. The two smallest large disks make
    /// most moves, so they play no part.
    #[inline(always)]
    pub(super) fn owner(&self, tile: u64, shards: usize) -> usize {
        let block = self.mirror.map_or(tile, |mirror| tile.min(mirror.tile(tile))) >> 4;
        (((block.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * shards as u64) >> 32) as usize
    }
}

/// A way to a goal. The least is the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Finish<L> {
    pub(super) cost: L,
    pub(super) goal: usize,
    pub(super) tile: u64,
}

/// Offers for the tiles of other shards: a header and a pair's worth of costs each.
#[derive(Debug)]
pub(super) struct Outbox<L> {
    headers: Vec<Header<L>>,
    costs: Vec<L>,
}

#[derive(Clone, Copy, Debug)]
struct Header<L> {
    tile: u64,
    pair: usize,
    /// The price of the move, as an offer, to add to each cost.
    price: L,
}

#[derive(Debug)]
struct Tile<L> {
    row: Costs<L>,
    /// The least offer at each pair's ports.
    waiting: [L; 6],
}

impl<L: Lane> Tile<L> {
    #[inline(always)]
    fn least_waiting(&self) -> (L, usize) {
        self.waiting.into_iter().zip(0..).min().expect("there are six pairs")
    }
}

#[derive(Debug)]
pub(super) struct Shard<'a, L> {
    stage: &'a Stage<'a, L>,
    index: usize,
    count: usize,
    tiles: FxHashMap<u64, Tile<L>>,
    /// Tiles by their least offer. An entry is stale once the tile's least offer differs.
    queue: BinaryHeap<Reverse<(L, u64)>>,
    outbox: Outbox<L>,
    finish: Option<Finish<L>>,
    /// With a mirror, the cheapest whole way seen in a visit. It may miss the optimum.
    meeting: L,
    dearest_settled: L,
    budget: &'a Budget,
    lease: Lease,
    outbox_lease: Lease,
}

impl<'a, L: Lane> Shard<'a, L> {
    /// A tile's share of the index and the queue.
    const TILE_OVERHEAD: usize = 3 * size_of::<(u64, Tile<L>)>();

    pub(super) fn new(
        stage: &'a Stage<'a, L>,
        index: usize,
        count: usize,
        budget: &'a Budget,
    ) -> Self {
        Self {
            stage,
            index,
            count,
            tiles: FxHashMap::default(),
            queue: BinaryHeap::new(),
            outbox: Outbox { headers: Vec::new(), costs: Vec::new() },
            finish: None,
            meeting: L::FAR,
            dearest_settled: L::ZERO,
            budget,
            lease: budget.lease(),
            outbox_lease: budget.lease(),
        }
    }

    pub(super) fn row(&self, tile: u64) -> Option<&[L]> {
        self.tiles.get(&tile).map(|tile| &*tile.row)
    }

    pub(super) fn tiles(&self) -> usize {
        self.tiles.len()
    }

    pub(super) fn finish(&self) -> Option<Finish<L>> {
        self.finish
    }

    /// The cost of some solution, if any is known.
    pub(super) fn upper_bound(&self) -> Option<L> {
        Some(self.finish.map_or(self.meeting, |finish| finish.cost.min(self.meeting)))
            .filter(|cost| *cost < L::FAR)
    }

    /// The tiles through which a way of at most `most` is known, each after its cost.
    pub(super) fn meetings(&self, mirror: Mirror, most: L) -> Vec<(L, u64)> {
        let through = |(id, tile): (&u64, &Tile<L>)| {
            Some((
                mirror.least_through(self.stage.level, &tile.row, self.row(mirror.tile(*id))?),
                *id,
            ))
        };
        self.tiles
            .iter()
            .filter_map(through)
            .filter(|(cost, _)| *cost <= most && *cost < L::FAR)
            .collect()
    }

    /// The least cost of one goal, and the least tile that has it.
    pub(super) fn nearest(&self, goal: usize) -> Option<(L, u64)> {
        let accepted = self.tiles.iter().filter(|(id, _)| self.stage.goals[goal].accepts(**id));
        accepted.map(|(id, tile)| (tile.row[self.stage.level.goal_column(goal)], *id)).min()
    }

    /// Whether some cost may have been taken for `FAR` because it did not fit.
    pub(super) fn may_have_overflowed(&self) -> bool {
        let sum = self.dearest_settled.cost()
            + self.stage.level.highest()
            + u128::from(self.stage.moves.dearest());
        sum >= L::FAR.cost()
    }

    pub(super) fn take_outbox(&mut self) -> Outbox<L> {
        std::mem::replace(&mut self.outbox, Outbox { headers: Vec::new(), costs: Vec::new() })
    }

    pub(super) fn least_waiting(&mut self) -> Option<L> {
        while let Some(&Reverse((offer, id))) = self.queue.peek() {
            if self.tiles[&id].least_waiting().0 == offer {
                return Some(offer);
            }
            self.queue.pop();
        }
        None
    }

    /// Starts the search in `tile`, at the placement that a row of the table stands for.
    pub(super) fn seed(&mut self, tile: u64, row: usize) -> Result<(), StopReason> {
        self.stage.instructions.run(Work(self, Job::Seed(tile, row))).map(drop)
    }

    /// Takes in the offers that are meant for this shard.
    pub(super) fn receive(&mut self, outboxes: &[Outbox<L>]) -> Result<(), StopReason> {
        self.stage.instructions.run(Work(self, Job::Receive(outboxes))).map(drop)
    }

    /// Visits tiles until none has an offer of `limit` or less, and counts the visits.
    pub(super) fn advance(&mut self, limit: u128) -> Result<usize, StopReason> {
        self.stage.instructions.run(Work(self, Job::Advance(limit)))
    }

    #[inline(always)]
    fn tile(&mut self, id: u64) -> Result<&mut Tile<L>, StopReason> {
        Ok(match self.tiles.entry(id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                self.lease.grow(Self::TILE_OVERHEAD)?;
                entry.insert(Tile {
                    row: Costs::far(self.stage.level.width(), &mut self.lease)?,
                    waiting: [L::NONE; 6],
                })
            }
        })
    }

    #[inline(always)]
    fn take_offers(&mut self, header: Header<L>, costs: &[L]) -> Result<(), StopReason> {
        let ports = self.stage.level.ports(header.pair);
        let tile = self.tile(header.tile)?;
        let before = tile.least_waiting().0;
        let least = row::relax(&mut tile.row[ports], header.price, costs);
        tile.waiting[header.pair] = least;
        if least < before {
            self.queue.push(Reverse((least, header.tile)));
        }
        Ok(())
    }

    /// Spreads a tile's offers over its row. Most lose to a cheaper one at the same pair, so the
    /// winners are found there first, and only they are carried over the whole row.
    #[inline(always)]
    fn settle(&mut self, id: u64, winners: &mut Vec<(usize, L)>) -> Result<(), StopReason> {
        let (level, mut dearest) = (self.stage.level, self.dearest_settled);
        let tile = self.tile(id)?;
        loop {
            let (mut least, pair) = tile.least_waiting();
            if least == L::NONE {
                break;
            }
            let ports = level.ports(pair);
            winners.clear();
            while least != L::NONE {
                let (port, cost) =
                    (ports.start + row::find(&tile.row[ports.clone()], least), least.to_settled());
                winners.push((port, cost));
                dearest = dearest.max(cost);
                least =
                    row::relax(&mut tile.row[ports.clone()], cost, &level.row(port)[ports.clone()]);
            }
            for four in winners.chunks(4) {
                let four = [0, 1, 2, 3].map(|index| four[index.min(four.len() - 1)]);
                for columns in [0..ports.start, ports.end..level.width()] {
                    let onward = four.map(|(port, _)| &level.row(port)[columns.clone()]);
                    row::relax_four(&mut tile.row[columns], four.map(|(_, cost)| cost), onward);
                }
            }
            tile.waiting[pair] = L::NONE;
            for other in 0..6 {
                if tile.waiting[other] != L::NONE {
                    tile.waiting[other] = row::least_offer(&tile.row[level.ports(other)]);
                }
            }
        }
        self.dearest_settled = dearest;
        Ok(())
    }

    /// Notes any goal in a settled tile, and offers its ports to the tiles next to it.
    #[inline(always)]
    fn send_on(&mut self, id: u64) -> Result<(), StopReason> {
        let (stage, level) = (self.stage, self.stage.level);
        // The row is lent out so that other tiles can be changed meanwhile. No move leads back to it.
        let tile = self.tiles.remove(&id).expect("the tile was just settled");
        for goal in (0..stage.goals.len()).filter(|goal| stage.goals[*goal].accepts(id)) {
            let finish = Finish { cost: tile.row[level.goal_column(goal)], goal, tile: id };
            if finish.cost < L::FAR && self.finish.is_none_or(|best| finish < best) {
                self.finish = Some(finish);
            }
        }
        if let Some(mirror) = stage.mirror
            && let Some(image) =
                self.row(mirror.tile(id)).or((mirror.tile(id) == id).then_some(&tile.row))
        {
            self.meeting = self.meeting.min(mirror.least_through(level, &tile.row, image));
        }
        for (pair, crossing) in stage.moves.crossings(id).into_iter().enumerate() {
            let Some((crossing, price)) =
                crossing.and_then(|crossing| Some((crossing, stage.moves.price(crossing)?)))
            else {
                continue;
            };
            let header = Header {
                tile: crossing.applied_to(id),
                pair,
                price: L::settled(price.into()).to_offer(),
            };
            let costs = &tile.row[level.ports(pair)];
            if stage.owner(header.tile, self.count) == self.index {
                self.take_offers(header, costs)?;
            } else {
                self.outbox.headers.push(header);
                self.outbox.costs.extend_from_slice(costs);
                self.outbox_lease.resize(self.outbox.costs.capacity() * size_of::<L>())?;
            }
        }
        self.tiles.insert(id, tile);
        Ok(())
    }
}

enum Job<'a, L> {
    Seed(u64, usize),
    Receive(&'a [Outbox<L>]),
    Advance(u128),
}

struct Work<'s, 'a, L>(&'s mut Shard<'a, L>, Job<'s, L>);

impl<L: Lane> Kernel for Work<'_, '_, L> {
    type Output = Result<usize, StopReason>;

    #[inline(always)]
    fn run(self, _: impl BitMover) -> Self::Output {
        let Self(shard, job) = self;
        let level = shard.stage.level;
        let mut visits = 0;
        match job {
            Job::Seed(id, row) => {
                shard.tile(id)?.row.copy_from_slice(level.row(row));
                shard.send_on(id)?;
            }
            Job::Receive(outboxes) => {
                for outbox in outboxes {
                    for (header, costs) in
                        outbox.headers.iter().zip(outbox.costs.chunks(level.ports(0).len()))
                    {
                        if shard.stage.owner(header.tile, shard.count) == shard.index {
                            shard.take_offers(*header, costs)?;
                        }
                    }
                }
            }
            Job::Advance(limit) => {
                let mut winners = Vec::new();
                while shard.least_waiting().is_some_and(|offer| offer.cost() <= limit) {
                    let Some(Reverse((_, id))) = shard.queue.pop() else { break };
                    if visits % 64 == 0 {
                        shard.budget.check_time()?;
                    }
                    shard.settle(id, &mut winners)?;
                    shard.send_on(id)?;
                    visits += 1;
                }
            }
        }
        Ok(visits)
    }
}
