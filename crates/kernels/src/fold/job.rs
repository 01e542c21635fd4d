//! One question, from its tables to its answer, in the narrowest lanes that will do.

use borsh::{BorshDeserialize, BorshSerialize};
use hanoi_model::{Cost, Target};
use hanoi_search::{Budget, Event, Metering, StateReader, StopReason, encoded};

use super::count::Counter;
use super::halves::{FarHalf, Mirror};
use super::lane::Lane;
use super::levels::{Levels, Placements, Ports};
use super::reading::Reading;
use super::search::{Observer, Search};
use super::stage::Stage;
use super::{Failure, trace};
use crate::geometry::Moves;
use crate::{Task, Tuning};

/// A cost in the table's unit, and each move's pegs.
pub(super) type Found = Option<(u128, Vec<[u8; 2]>)>;

type Attempt<T> = fn(&mut Job) -> Result<T, Failure>;

/// What comes before the tiles in a saved state.
#[derive(Debug, BorshSerialize, BorshDeserialize)]
struct Header {
    lane_bytes: u8,
    proved: u128,
    /// They give the columns their meaning, however a later release would choose them.
    ports: Placements,
}

pub(super) struct Job<'a> {
    task: Task<'a>,
    tuning: Tuning,
    budget: &'a Budget,
    key: Vec<u8>,
    saved: Option<(Header, StateReader)>,
    /// No solution costs less, in the table's unit.
    proved: u128,
}

impl Job<'_> {
    /// Gives the result, and the lower bound reached. `question` names it in a checkpoint.
    pub(super) fn run<T: Send + BorshSerialize + BorshDeserialize>(
        question: &str,
        task: Task,
        tuning: Tuning,
        budget: &Budget,
        attempts: [Attempt<T>; 4],
    ) -> (Result<T, StopReason>, u128) {
        // The largest disks need not move while they lie where every goal wants them.
        let is_settled = |disk: &usize| {
            task.goals.iter().all(|goal| goal[*disk].is_none_or(|peg| peg == task.start[*disk]))
        };
        let largest = (0..task.start.len()).rfind(|disk| !is_settled(disk));
        let disks = largest.map_or(0, |largest| largest + 1);
        let goals: Vec<Target> = task.goals.iter().map(|goal| goal[..disks].to_vec()).collect();
        let task = Task { start: &task.start[..disks], goals: &goals, ..task };

        let key =
            encoded(&(question, Moves::new(task.table, 0..disks), task.regions(), tuning.key()));
        let mut job = Job { task, tuning, budget, key, saved: None, proved: 0 };
        (budget.in_parallel(|| job.answer(attempts)), job.proved)
    }

    fn answer<T: BorshSerialize + BorshDeserialize>(
        &mut self,
        attempts: [Attempt<T>; 4],
    ) -> Result<T, StopReason> {
        let long_run = self.budget.long_run();
        if let Some((proved, result)) = long_run.recall(&self.key)? {
            self.resume_at(proved, Event::Recalled)?;
            return Ok(result);
        }
        if let Some(mut state) = long_run.resume(&self.key)? {
            let header =
                Header::deserialize_reader(&mut state).map_err(|_| StopReason::BadCheckpoint);
            let header = long_run.agree(header)?;
            long_run.agree(self.resume_at(header.proved, Event::Resumed))?;
            self.saved = Some((header, state));
        }
        for attempt in attempts {
            match attempt(self) {
                Err(Failure::Overflow) => {}
                Err(Failure::Stopped(reason)) => return Err(reason),
                Ok(result) => {
                    long_run.remember(&self.key, &(self.proved, &result));
                    return Ok(result);
                }
            }
        }
        // 128 bits hold any cost of 32 disks, so only a saved state can have asked for more.
        Err(StopReason::BadCheckpoint)
    }

    fn resume_at(&mut self, proved: u128, event: fn(String) -> Event) -> Result<(), StopReason> {
        proved
            .checked_mul(self.task.table.unit().millionths().into())
            .ok_or(StopReason::BadCheckpoint)?;
        self.proved = proved;
        self.budget.long_run().tell(event(self.done()));
        Ok(())
    }

    fn done(&self) -> String {
        Cost::from_millionths(
            self.proved.saturating_mul(self.task.table.unit().millionths().into()),
        )
        .to_string()
    }

    pub(super) fn solve<L: Lane>(job: &mut Job) -> Result<Found, Failure> {
        let (task, budget, mirror) = (job.task, job.budget, Mirror::of(job.task));
        let (levels, state) = job.levels::<L>(Ports::Needed(mirror))?;
        let small = levels.small_disks();
        let far_half = budget.long_run().agree(FarHalf::new(
            task,
            (levels.table(small), small),
            mirror,
            budget,
        ))?;
        let stage = Stage { far_half, ..levels.top_stage() };
        let route = Reading::of(&job.search(&levels, &stage, state)?).route()?;
        let Some((cost, pieces)) = route else { return Ok(None) };
        job.proved = cost;
        Ok(Some((cost, budget.long_run().agree(trace::fill_in(&levels, &pieces, budget))?)))
    }

    /// The count's bytes, lowest first.
    pub(super) fn count<L: Lane>(job: &mut Job) -> Result<Vec<u8>, Failure> {
        let (levels, state) = job.levels::<L>(Ports::All)?;
        let ways = Reading::of(&job.search(&levels, &levels.top_stage(), state)?).ways()?;
        let count = Counter::new(&levels, job.budget).count(levels.small_disks(), &ways);
        Ok(job.budget.long_run().agree(count)?.to_bytes_le())
    }
}

impl<'a> Job<'a> {
    /// The tables, and the rest of the saved state if it is for these lanes. Each process builds its own.
    fn levels<L: Lane>(
        &mut self,
        ports: Ports,
    ) -> Result<(Levels<'a, L>, Option<StateReader>), Failure> {
        if self
            .saved
            .as_ref()
            .is_some_and(|(header, _)| usize::from(header.lane_bytes) != size_of::<L>())
        {
            return Err(Failure::Overflow);
        }
        let (header, state) = self.saved.take().unzip();
        let ports = header.as_ref().map_or(ports, |header| Ports::Given(&header.ports));
        let levels = match Levels::build(self.task, ports, self.tuning, self.budget) {
            Err(Failure::Stopped(reason)) => Err(reason),
            built => Ok(built),
        };
        Ok((self.budget.long_run().agree(levels)??, state))
    }

    fn search<'s, L: Lane>(
        &mut self,
        levels: &Levels<L>,
        stage: &'s Stage<'s, L>,
        state: Option<StateReader>,
    ) -> Result<Search<'s, L>, Failure>
    where
        'a: 's,
    {
        let mut search = Search::new(stage, levels.origin(), state, self.budget)?;
        search.run(&mut Watch { job: self, levels })?;
        Ok(search)
    }
}

struct Watch<'w, 'a, L> {
    job: &'w mut Job<'a>,
    levels: &'w Levels<'w, L>,
}

impl<L: Lane> Observer<L> for Watch<'_, '_, L> {
    fn advanced(&mut self, proved: u128, tiles: u64) -> Result<(), StopReason> {
        let (table, job) = (self.job.task.table, &mut *self.job);
        job.proved = job.proved.max(proved);
        let per_tile = (table.pegs() as u128).pow(self.levels.small_disks() as u32);
        let depth = job.proved as f64 * table.unit().millionths() as f64 / 1e6;
        job.budget.report(depth, u128::from(tiles) * per_tile)
    }

    fn save(&self, search: &Search<L>) {
        let Self { job, levels } = self;
        job.budget.long_run().save(&job.key, job.done(), |out| {
            Header {
                lane_bytes: size_of::<L>() as u8,
                proved: job.proved,
                ports: levels.placements(),
            }
            .serialize(out)?;
            search.write(out)
        });
    }
}
