//! The search over the large disks, a band of costs to a round: on all threads, with the other
//! processes, from and to a checkpoint.

use std::io;

use borsh::{BorshDeserialize, BorshSerialize};
use hanoi_search::{Budget, Metering, StateReader, StateWriter, StopReason, Topic};
use rayon::prelude::*;

use super::Failure;
use super::lane::Lane;
use super::shard::{Outbox, Shard};
use super::stage::{Spot, Stage};
use crate::seating::Seating;

#[derive(Debug)]
pub(super) struct Search<'a, L> {
    pub(super) stage: &'a Stage<'a, L>,
    pub(super) origin: Spot,
    pub(super) seating: Seating,
    pub(super) shards: Vec<Shard<'a, L>>,
    pub(super) budget: &'a Budget,
}

/// How one process stands between two rounds.
#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
struct Standing {
    stopped: Option<StopReason>,
    is_save_due: bool,
    may_have_overflowed: bool,
    upper_bound: Option<u128>,
    least_waiting: Option<u128>,
    tiles: u64,
}

/// What the rounds tell of themselves.
pub(super) trait Observer<L> {
    /// No solution costs less than `proved`.
    fn advanced(&mut self, proved: u128, tiles: u64) -> Result<(), StopReason>;
    fn save(&self, search: &Search<L>);
}

impl<'a, L: Lane> Search<'a, L> {
    /// From the start, or from the tiles of a saved state.
    pub(super) fn new(
        stage: &'a Stage<'a, L>,
        origin: Spot,
        state: Option<StateReader>,
        budget: &'a Budget,
    ) -> Result<Self, StopReason> {
        let seating = Seating::new(budget, budget.threads());
        let shards =
            (0..seating.shards()).map(|index| Shard::new(stage, seating, index, budget)).collect();
        let mut search = Self { stage, origin, seating, shards, budget };
        let begun = match state {
            Some(state) => search.load(state),
            None => {
                let far = Some(stage.far_origin(origin)).filter(|far| *far != origin);
                [origin].into_iter().chain(far).try_for_each(|origin| {
                    search.shard_of(origin.0).map_or(Ok(()), |shard| shard.seed(origin))
                })
            }
        };
        budget.long_run().agree(begun.map(|()| search))
    }

    /// Runs until every cost up to the horizon is final, so that nothing read afterwards depends
    /// on the bands, or on the number of shards or processes.
    pub(super) fn run(&mut self, observer: &mut impl Observer<L>) -> Result<(), Failure> {
        let mut stopped = None;
        loop {
            let all = self.deliver(stopped)?;
            if all.iter().any(|standing| standing.may_have_overflowed) {
                return Err(Failure::Overflow);
            }
            if let Some(reason) = all.iter().find_map(|standing| standing.stopped) {
                observer.save(self);
                return Err(reason.into());
            }
            let best = all.iter().filter_map(|standing| standing.upper_bound).min();
            let last = best.map_or(u128::MAX, |best| self.stage.horizon(best));
            let waiting = all.iter().filter_map(|standing| standing.least_waiting).min();
            let Some(least) = waiting.filter(|least| *least <= last) else { return Ok(()) };

            let noted = observer.advanced(least, all.iter().map(|standing| standing.tiles).sum());
            if all.iter().any(|standing| standing.is_save_due) {
                observer.save(self);
            }
            let limit = last.min(least + self.stage.band() - 1);
            stopped = noted
                .and_then(|()| {
                    self.shards.par_iter_mut().try_for_each(|shard| shard.advance(limit))
                })
                .err();
        }
    }

    /// Brings all offers to their tiles, and learns how every process stands.
    fn deliver(&mut self, stopped: Option<StopReason>) -> Result<Vec<Standing>, StopReason> {
        let (long_run, stage, seating) = (self.budget.long_run(), self.stage, self.seating);
        let mut outboxes: Vec<_> = self.shards.iter_mut().map(Shard::take_outbox).collect();
        if long_run.size() > 1 {
            let mut by_process: Vec<Outbox<L>> =
                (0..long_run.size()).map(|_| Outbox::default()).collect();
            for (offers, costs) in outboxes.iter().flat_map(|outbox| outbox.items(stage.table)) {
                by_process[seating.process(offers.seat)].push(*offers, costs);
            }
            drop(outboxes);
            outboxes = long_run.exchange(Topic::Offers, by_process)?;
        }
        let received = self.shards.par_iter_mut().try_for_each(|shard| shard.receive(&outboxes));
        drop(outboxes);
        let standing = Standing {
            stopped: stopped.or(received.err()),
            is_save_due: long_run.is_save_due(),
            may_have_overflowed: self.shards.iter().any(Shard::may_have_overflowed),
            upper_bound: self.shards.iter().filter_map(Shard::upper_bound).min(),
            least_waiting: self.shards.iter_mut().filter_map(Shard::least_waiting).min(),
            tiles: self.shards.iter().map(|shard| shard.tiles().len() as u64).sum(),
        };
        long_run.gather(Topic::Standing, standing)
    }

    fn shard_of(&mut self, tile: u64) -> Option<&mut Shard<'a, L>> {
        let seat = self.stage.seat(tile);
        self.seating.is_here(seat).then(|| &mut self.shards[self.seating.shard(seat)])
    }

    /// The rows are all the state there is. Offers that were on their way are made again on loading,
    /// so a search can be saved wherever it has stopped.
    pub(super) fn write(&self, out: &mut StateWriter) -> io::Result<()> {
        let dearest = self.shards.iter().map(Shard::dearest_winner).max().unwrap_or(L::ZERO);
        (dearest, self.shards.iter().map(|shard| shard.tiles().len() as u64).sum::<u64>())
            .serialize(out)?;
        let mut tiles = self.shards.iter().flat_map(Shard::tiles);
        tiles.try_for_each(|(id, tile)| (id, tile.base, &*tile.row).serialize(out))
    }

    fn load(&mut self, mut state: StateReader) -> Result<(), StopReason> {
        let unreadable = |_: io::Error| StopReason::BadCheckpoint;
        let (dearest, count) = <(L, u64)>::deserialize_reader(&mut state).map_err(unreadable)?;
        for _ in 0..count {
            let (id, base, row) =
                <(u64, u128, Vec<L>)>::deserialize_reader(&mut state).map_err(unreadable)?;
            let shard = if self.stage.has_tile(id) { self.shard_of(id) } else { None };
            shard.ok_or(StopReason::BadCheckpoint)?.adopt(id, base, &row)?;
        }
        self.shards.par_iter_mut().try_for_each(|shard| shard.resume(dearest))
    }
}
