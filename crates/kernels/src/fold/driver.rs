//! Takes one question from its tables to its answer, in the narrowest lanes that will do. It runs
//! the rounds, reports progress, and reads and writes checkpoints.

use borsh::{BorshDeserialize, BorshSerialize};
use hanoi_model::{Cost, Target};
use hanoi_search::{Budget, CheckpointEvent, LongRun, StateReader, StopReason, encoded};

use super::answer::AnswerReader;
use super::backward::BackwardHalf;
use super::count::Counter;
use super::evidence::{FoldEvidence, halves};
use super::failure::{Failure, first_that_fits};
use super::lane::Lane;
use super::levels::{KeptPorts, Levels, SavedPorts};
use super::path::parts_of;
use super::problem::FoldProblem;
use super::search::Search;
use super::solution::Folded;
use super::trace::LegSplitter;
use crate::geometry::Moves;
use crate::symmetry::Relabelling;
use crate::task::{Task, Tuning};

pub(super) struct Finished<T> {
    pub(super) result: Result<T, StopReason>,
    /// No solution costs less than this, in the move table's unit.
    pub(super) proved: u128,
}

/// [`solve`] or [`count`] for each width of lane, the narrowest first.
type Attempts<T> = [fn(&mut Driver) -> Result<T, Failure>; 4];

/// What comes before the tiles in a saved state.
#[derive(Debug, BorshSerialize, BorshDeserialize)]
struct Header {
    lane_bytes: u8,
    proved: u128,
    /// These give the saved rows their meaning, however a later release would thin.
    ports: SavedPorts,
}

pub(super) struct Driver<'a> {
    task: Task<'a>,
    tuning: Tuning,
    budget: &'a Budget,
    long_run: &'a LongRun,
    key: Vec<u8>,
    /// A saved state, and the reader of its tiles, until an attempt with its lanes takes it.
    saved: Option<(Header, StateReader)>,
    /// The cost up to which the search over the large disks is complete.
    proved: u128,
    /// The optimum of the small disks alone.
    of_small_disks: u128,
}

/// Finds a cheapest solution, if there is any.
pub(super) fn solve<L: Lane>(driver: &mut Driver) -> Result<Option<Folded>, Failure> {
    Ok(solve_and_label::<L>(driver, false)?
        .map(|(cost, evidence)| Folded { cost, parts: evidence.parts }))
}

/// Finds a cheapest solution, with the evidence that it is one.
pub(super) fn prove<L: Lane>(driver: &mut Driver) -> Result<Option<FoldEvidence>, Failure> {
    Ok(solve_and_label::<L>(driver, true)?.map(|(_, evidence)| evidence))
}

#[inline(never)]
fn solve_and_label<L: Lane>(
    driver: &mut Driver,
    wants_labels: bool,
) -> Result<Option<(u128, FoldEvidence)>, Failure> {
    let Driver { task, budget, long_run, .. } = *driver;
    let mirror = Relabelling::mirror(task);
    let (levels, tiles) = driver.levels::<L>(KeptPorts::Thinned { mirror })?;
    let mut problem = levels.top_problem();
    problem.backward = long_run.agree(BackwardHalf::new(task, problem.table, mirror, budget))?;
    let search = driver.search(&levels, &problem, tiles)?;
    let Some((cost, path)) = AnswerReader::new(&search).path()? else { return Ok(None) };
    let halves = if wants_labels { halves(&search, cost, budget)? } else { Default::default() };
    drop(search);
    driver.proved = cost;
    let splitter = LegSplitter::new(&levels, budget);
    let parts = parts_of(&path, [levels.small_disks(), task.start.len()], budget, &|disk, leg| {
        let path = splitter.split(disk, leg, |costs, ends| costs.path_to(ends[0]))?;
        Ok(path.expect("a cost in a table has a path"))
    });
    let (disks, rounds) = (task.start.len() as u32, levels.rounds);
    Ok(Some((cost, FoldEvidence { parts: long_run.agree(parts)?, disks, rounds, halves })))
}

/// Counts the cheapest solutions. Returns the bytes of the count, lowest first.
pub(super) fn count<L: Lane>(driver: &mut Driver) -> Result<Vec<u8>, Failure> {
    let (levels, tiles) = driver.levels::<L>(KeptPorts::All)?;
    let problem = levels.top_problem();
    let paths = AnswerReader::new(&driver.search(&levels, &problem, tiles)?).all_paths()?;
    let splitter = LegSplitter::new(&levels, driver.budget);
    let split = |disk, leg| splitter.split(disk, leg, |costs, ends| costs.paths_to(ends));
    let count = Counter::new(driver.budget, &split).count(&paths, levels.small_disks());
    Ok(driver.long_run.agree(count)?.to_bytes_le())
}

impl<'a> Driver<'a> {
    /// `question` tells the results of `solve` and of `count` apart in a checkpoint.
    pub(super) fn run<T: Send + BorshSerialize + BorshDeserialize>(
        question: &str,
        task: Task,
        tuning: Tuning,
        budget: &Budget,
        long_run: &LongRun,
        attempts: Attempts<T>,
    ) -> Finished<T> {
        // The largest disks need not move while they lie where every goal wants them.
        let may_stay = |disk: usize| {
            task.goals.iter().all(|goal| goal[disk].is_none_or(|peg| peg == task.start[disk]))
        };
        let disks = (0..task.start.len()).rfind(|disk| !may_stay(*disk)).map_or(0, |disk| disk + 1);
        let goals: Vec<Target> = task.goals.iter().map(|goal| goal[..disks].to_vec()).collect();
        let task = Task { start: &task.start[..disks], goals: &goals, ..task };

        let moves = Moves::new(task.table, 0..disks);
        let key =
            encoded(&(question, moves, task.start_region(), task.goal_regions(), tuning.key()));
        let mut driver = Driver {
            task,
            tuning,
            budget,
            long_run,
            key,
            saved: None,
            proved: 0,
            of_small_disks: 0,
        };
        let result = budget.in_parallel(|| driver.answer(attempts));
        Finished { result, proved: driver.proved.max(driver.of_small_disks) }
    }

    fn answer<T: BorshSerialize + BorshDeserialize>(
        &mut self,
        attempts: Attempts<T>,
    ) -> Result<T, StopReason> {
        if let Some((proved, result)) = self.long_run.recall(&self.key)? {
            self.restore_proved(proved, CheckpointEvent::Recalled)?;
            return Ok(result);
        }
        self.open_saved_state()?;
        let result = first_that_fits(attempts.into_iter().map(|attempt| attempt(self)))?;
        // A saved state that no attempt took has lanes that do not exist.
        let reason = if self.saved.is_some() {
            StopReason::BadCheckpoint
        } else {
            StopReason::PositionLimit
        };
        let result = result.ok_or(reason)?;
        self.long_run.remember(&self.key, &(self.proved, &result));
        Ok(result)
    }

    fn open_saved_state(&mut self) -> Result<(), StopReason> {
        let long_run = self.long_run;
        let Some(mut state) = long_run.resume(&self.key)? else { return Ok(()) };
        let header = Header::deserialize_reader(&mut state).map_err(|_| StopReason::BadCheckpoint);
        let header = long_run.agree(header)?;
        long_run.agree(self.restore_proved(header.proved, CheckpointEvent::Resumed))?;
        self.saved = Some((header, state));
        Ok(())
    }

    /// Takes over the lower bound from a checkpoint, and announces it as `event`.
    fn restore_proved(
        &mut self,
        proved: u128,
        event: fn(String) -> CheckpointEvent,
    ) -> Result<(), StopReason> {
        proved.checked_mul(self.unit()).ok_or(StopReason::BadCheckpoint)?;
        self.proved = proved;
        self.long_run.report(event(self.proved_text()));
        Ok(())
    }

    /// The unit of all costs, in millionths.
    fn unit(&self) -> u128 {
        self.task.table.unit().millionths().into()
    }

    fn proved_text(&self) -> String {
        Cost::from_millionths(self.proved.saturating_mul(self.unit())).to_string()
    }

    /// Builds the tables, as every process does for itself. A saved state dictates their lanes and
    /// ports, and its tiles are handed on with them.
    fn levels<L: Lane>(
        &mut self,
        kept: KeptPorts,
    ) -> Result<(Levels<'a, L>, Option<StateReader>), Failure> {
        if self.saved.as_ref().is_some_and(|(saved, _)| saved.lane_bytes != size_of::<L>() as u8) {
            return Err(Failure::Overflow);
        }
        let (header, tiles) = self.saved.take().unzip();
        let kept = header.as_ref().map_or(kept, |header| KeptPorts::Saved(&header.ports));
        let built =
            Levels::build(self.task, kept, self.tuning, self.budget, &mut self.of_small_disks);
        // An overflow is the same in every process, but a stop is not.
        let stop = if let Err(Failure::Stopped(reason)) = built { Err(reason) } else { Ok(()) };
        if let Err(reason) = self.long_run.agree(stop) {
            if header.is_none() {
                let cause = "`fold` saves one only once its tables are built";
                self.long_run.report(CheckpointEvent::NotSaved(cause));
            }
            return Err(reason.into());
        }
        Ok((built?, tiles))
    }

    /// Runs the search over the large disks, and saves it when that is due or when it stops.
    fn search<'s, L: Lane>(
        &mut self,
        levels: &Levels<L>,
        problem: &'s FoldProblem<'s, L>,
        saved_tiles: Option<StateReader>,
    ) -> Result<Search<'s, L>, Failure>
    where
        'a: 's,
    {
        let mut search = Search::new(problem, saved_tiles, self.budget, self.long_run)?;
        let ending = search.run(&mut |search, status| {
            self.proved = self.proved.max(status.least_offer.unwrap_or(0));
            let reported = self.report(status.tiles, levels.small_disks());
            if status.is_save_due {
                self.save(levels, search);
            }
            reported
        });
        if matches!(ending, Err(Failure::Stopped(reason)) if reason != StopReason::PeerLost) {
            self.save(levels, &search);
        }
        ending.map(|()| search)
    }

    fn report(&self, tiles: u64, small_disks: usize) -> Result<(), StopReason> {
        let per_tile = (self.task.table.pegs() as u128).saturating_pow(small_disks as u32);
        let depth = self.proved.max(self.of_small_disks) as f64 * self.unit() as f64 / 1e6;
        self.budget.report(depth, per_tile.saturating_mul(tiles.into()))
    }

    fn save<L: Lane>(&self, levels: &Levels<L>, search: &Search<L>) {
        self.long_run.save(&self.key, self.proved_text(), |out| {
            let lane_bytes = size_of::<L>() as u8;
            Header { lane_bytes, proved: self.proved, ports: levels.saved_ports() }
                .serialize(out)?;
            search.write(out)
        });
    }
}
