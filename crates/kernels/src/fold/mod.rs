//! `fold`: the cheapest way to a goal, keeping only the costs at each tile's ports.
//!
//! The costs between ports inside a tile are computed once, as a table that is itself folded from
//! the table for one disk fewer.

mod count;
mod halves;
mod lane;
mod levels;
mod row;
mod search;
mod shard;
mod stage;
mod table;
mod thin;
mod tile;
mod trace;

use count::{Counter, Ways};
use halves::{FarHalf, Mirror};
use hanoi_model::{Step, Target};
use hanoi_search::{Budget, Outcome, Path, StopReason};
use lane::Lane;
use levels::{Levels, Ports};
use num_bigint::BigUint;
use search::Search;
use stage::Stage;
use trace::Reached;

use crate::{Task, Tuning};

/// A cheapest solution. Costs and bounds are in millionths.
pub fn fold(task: Task, tuning: Tuning, budget: &Budget) -> Outcome<Path<Step>> {
    let unit = u128::from(task.table.unit().millionths());
    let attempts = [Job::solve::<u16>, Job::solve::<u32>, Job::solve::<u64>, Job::solve::<u128>];
    match Job::run(task, tuning, budget, attempts) {
        (Ok(Some(path)), _) => Outcome::Solved(Path { cost: path.cost * unit, ..path }),
        (Ok(None), _) => Outcome::Unsolvable,
        (Err(reason), proved) => Outcome::GaveUp { reason, lower_bound: proved * unit },
    }
}

/// The number of cheapest solutions, for a task with one goal and no move of price 0.
pub fn count_by_folding(
    task: Task,
    tuning: Tuning,
    budget: &Budget,
) -> Result<BigUint, StopReason> {
    let attempts = [Job::count::<u16>, Job::count::<u32>, Job::count::<u64>, Job::count::<u128>];
    Job::run(task, tuning, budget, attempts).0
}

#[derive(Debug)]
enum Failure {
    /// The costs outgrew the lanes.
    Overflow,
    Stopped(StopReason),
}

impl From<StopReason> for Failure {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

type Attempt<T> = fn(&mut Job) -> Result<T, Failure>;

struct Job<'a> {
    task: Task<'a>,
    tuning: Tuning,
    budget: &'a Budget,
    /// No solution costs less, in the table's unit.
    proved: u128,
}

impl Job<'_> {
    /// Tries ever wider lanes. Gives the result, and the lower bound reached.
    fn run<T: Send>(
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

        let mut job = Job { task, tuning, budget, proved: 0 };
        let result = budget.in_parallel(|| {
            attempts.iter().find_map(|attempt| match attempt(&mut job) {
                Ok(result) => Some(Ok(result)),
                Err(Failure::Stopped(reason)) => Some(Err(reason)),
                Err(Failure::Overflow) => None,
            })
        });
        (result.expect("128 bits hold any cost of 32 disks"), job.proved)
    }

    fn solve<L: Lane>(job: &mut Job) -> Result<Option<Path<Step>>, Failure> {
        let (task, budget, mirror) = (job.task, job.budget, Mirror::of(job.task));
        let levels = Levels::<L>::build(task, Ports::Needed(mirror), job.tuning, budget)?;
        let small = levels.small_disks();
        let far_half = FarHalf::new(task, (levels.table(small), small), mirror, budget)?;
        let stage = Stage { far_half, ..job.top_stage(&levels) };
        let Some((cost, pieces)) = job.search(&levels, &stage)?.route() else { return Ok(None) };
        job.proved = cost;
        Ok(Some(Path { steps: trace::fill_in(&levels, &pieces, budget)?, cost }))
    }

    fn count<L: Lane>(job: &mut Job) -> Result<BigUint, Failure> {
        let levels = Levels::<L>::build(job.task, Ports::All, job.tuning, job.budget)?;
        let stage = job.top_stage(&levels);
        let search = job.search(&levels, &stage)?;
        let (tile_of, origin) = (|id| search.tile(id), levels.origin());
        let reached = Reached { stage: &stage, tile_of, origin, horizon: u128::MAX };
        let ways = Ways::to(&trace::cheapest_ends(&search.shards, 0), reached);
        drop(search);
        Ok(Counter::new(&levels, job.budget).count(levels.small_disks(), &ways)?)
    }

    fn top_stage<'l, L: Lane>(&self, levels: &'l Levels<L>) -> Stage<'l, L> {
        let stage = levels.stage(levels.small_disks()..self.task.start.len());
        Stage { has_bases: stage.table.is_total(), ..stage }
    }

    fn search<'s, L: Lane>(
        &mut self,
        levels: &Levels<L>,
        stage: &'s Stage<'s, L>,
    ) -> Result<Search<'s, L>, Failure>
    where
        Self: 's,
    {
        let (table, budget) = (self.task.table, self.budget);
        let per_tile = (table.pegs() as u128).pow(levels.small_disks() as u32);
        let scale = table.unit().millionths() as f64 / 1e6;
        Search::run(stage, levels.origin(), budget, |proved, tiles| {
            self.proved = self.proved.max(proved);
            Ok(budget.report(self.proved as f64 * scale, tiles as u128 * per_tile)?)
        })
    }
}
