//! Drives the shards, a layer to a round: on all threads, with the other processes, from and to a
//! checkpoint.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use borsh::{BorshDeserialize, BorshSerialize};
use hanoi_search::{Budget, Event, Metering, StateReader, StopReason, Topic};
use rayon::prelude::*;

use super::plan::Plan;
use super::shard::{Record, Shard};
use super::tiling::{Parcel, Tiling};
use crate::seating::Seating;

/// With many shards to a thread, the threads end a round at nearly the same time.
const SHARDS_PER_THREAD: usize = 16;

/// What some shards have found of the present layer.
#[derive(Clone, Copy, Debug, Default, BorshSerialize, BorshDeserialize)]
pub(super) struct Tally {
    /// New positions, those of the blocks that are left out by symmetry included.
    pub(super) found: u128,
    pub(super) goal: Option<u64>,
}

impl Tally {
    pub(super) fn add(&mut self, other: Self) {
        self.found += other.found;
        self.goal = self.goal.into_iter().chain(other.goal).min();
    }
}

/// What one process tells another after a round.
#[derive(BorshSerialize, BorshDeserialize)]
struct Report<Letter> {
    tally: Tally,
    stopped: Option<StopReason>,
    is_save_due: bool,
    parcels: Vec<Parcel<Letter>>,
}

pub(super) struct Rounds<'a, T: Tiling> {
    plan: &'a Plan<'a, T>,
    key: &'a [u8],
    budget: &'a Budget,
    seating: Seating,
    shards: Vec<Shard<'a, T>>,
    scratches: Vec<Mutex<T::Scratch>>,
    /// Of the whole layers.
    sizes: &'a mut Vec<u128>,
    /// Of all processes. A round that was stopped leaves a part of a layer.
    layer: Tally,
}

impl<'a, T: Tiling> Rounds<'a, T> {
    pub(super) fn new(
        plan: &'a Plan<'a, T>,
        key: &'a [u8],
        budget: &'a Budget,
        sizes: &'a mut Vec<u128>,
    ) -> Self {
        let seating = Seating::new(budget, SHARDS_PER_THREAD * budget.threads());
        let shards = (0..seating.shards()).map(|_| Shard::new(plan, budget)).collect();
        let scratches = (0..budget.threads()).map(|_| Mutex::default()).collect();
        Self { plan, key, budget, seating, shards, scratches, sizes, layer: Tally::default() }
    }

    /// Adds each layer's size to `sizes`, up to the first layer that holds a goal, and gives the goal.
    pub(super) fn run(mut self) -> Result<Option<u64>, StopReason> {
        let (long_run, mut lease) = (self.budget.long_run(), self.budget.lease());
        match long_run.resume(self.key)? {
            Some(state) => long_run.agree(self.load(state))?,
            None => self.plan.first_blocks().try_for_each(|id| self.adopt(Record::Due(id)))?,
        }
        let (mut positions, mut stopped): (u128, _) = (self.sizes.iter().sum(), None);
        loop {
            let is_save_due = self.round(stopped).inspect_err(|reason| self.save_at(*reason))?;
            let Tally { found, goal } = std::mem::take(&mut self.layer);
            if goal.is_some() || found == 0 {
                return Ok(goal);
            }
            self.sizes.push(found);
            self.shards.iter_mut().for_each(Shard::turn);
            positions += found;
            let paid = lease
                .resize(self.sizes.capacity() * size_of::<u128>())
                .and_then(|()| self.shards.iter_mut().try_for_each(Shard::pay_for_inbox));
            stopped =
                paid.and_then(|()| self.budget.report(self.sizes.len() as f64, positions)).err();
            if is_save_due {
                self.save();
            }
        }
    }

    /// Finishes the layer unless some process stops, and says whether a save is due. Whatever
    /// happens short of the loss of a process, no mail is lost.
    fn round(&mut self, stopped: Option<StopReason>) -> Result<bool, StopReason> {
        let (long_run, depth, scratches) =
            (self.budget.long_run(), self.sizes.len(), &self.scratches);
        // A visit is made before it is paid for, so no shard begins once one has stopped.
        let has_stopped = AtomicBool::new(stopped.is_some());
        let step = |shard: &mut Shard<T>| {
            if has_stopped.load(Relaxed) {
                return None;
            }
            let scratch = &scratches[rayon::current_thread_index().unwrap_or(0)];
            let step = shard.step(depth, &mut scratch.lock().expect("no thread has panicked"));
            if step.stopped.is_some() {
                has_stopped.store(true, Relaxed);
            }
            Some(step)
        };
        let due: Vec<_> = self.shards.iter_mut().filter(|shard| shard.is_due()).collect();
        let steps: Vec<_> = due.into_par_iter().with_max_len(1).filter_map(step).collect();

        let (mut tally, is_save_due) = (Tally::default(), long_run.is_save_due());
        steps.iter().for_each(|step| tally.add(step.tally));
        let stopped = stopped.or(steps.iter().find_map(|step| step.stopped));
        let report = |_| Report { tally, stopped, is_save_due, parcels: Vec::new() };
        let mut reports: Vec<_> = (0..long_run.size()).map(report).collect();
        for parcel in steps.into_iter().flat_map(|step| step.outbox) {
            reports[self.seating.process(parcel.block)].parcels.push(parcel);
        }
        let (mut stopped, mut is_save_due) = (None, false);
        for report in long_run.exchange(Topic::Layer, reports)? {
            self.layer.add(report.tally);
            (stopped, is_save_due) =
                (stopped.or(report.stopped), is_save_due || report.is_save_due);
            for parcel in report.parcels {
                self.shards[self.seating.shard(parcel.block)].deliver(parcel);
            }
        }
        stopped.map_or(Ok(is_save_due), Err)
    }

    fn save_at(&self, reason: StopReason) {
        if reason != StopReason::PeerLost {
            self.save();
        }
    }

    fn done(&self) -> String {
        self.sizes.len().saturating_sub(1).to_string()
    }

    fn save(&self) {
        self.budget.long_run().save(self.key, self.done(), |out| {
            (self.plan.tiling.disks() as u8, &*self.sizes, self.layer).serialize(out)?;
            self.shards.iter().try_for_each(|shard| shard.write(out))?;
            Record::<(), ()>::End.serialize(out)
        });
    }

    fn load(&mut self, mut state: StateReader) -> Result<(), StopReason> {
        let unreadable = |_: io::Error| StopReason::BadCheckpoint;
        let block_disks: u8;
        (block_disks, *self.sizes, self.layer) =
            BorshDeserialize::deserialize_reader(&mut state).map_err(unreadable)?;
        let counts = self.sizes.iter().chain([&self.layer.found]);
        let is_sound = self.plan.question.could_find(counts, self.layer.goal);
        if usize::from(block_disks) != self.plan.tiling.disks() || !is_sound {
            self.sizes.clear();
            return Err(StopReason::BadCheckpoint);
        }
        loop {
            match Record::deserialize_reader(&mut state).map_err(unreadable)? {
                Record::End => break,
                record => self.adopt(record)?,
            }
        }
        self.budget.long_run().tell(Event::Resumed(self.done()));
        Ok(())
    }

    /// Hands a record to its shard, if that is in this process.
    fn adopt(&mut self, record: Record<T::Block, Parcel<T::Letter>>) -> Result<(), StopReason> {
        match record.block().filter(|id| self.seating.is_here(*id)) {
            Some(id) => self.shards[self.seating.shard(id)].adopt(record),
            None => Ok(()),
        }
    }
}
