//! `fold`: the cheapest way to a goal, keeping only the costs at each tile's ports.
//!
//! The costs between ports inside a tile are computed once, as a table that is itself folded from
//! the table for one disk fewer.

mod count;
mod halves;
mod job;
mod lane;
mod levels;
mod reading;
mod row;
mod search;
mod shard;
mod stage;
mod table;
mod thin;
mod tile;
mod trace;

use hanoi_model::{Peg, Step};
use hanoi_search::{Budget, Metering, Outcome, Path, StopReason};
use job::Job;
use num_bigint::BigUint;

use crate::{Task, Tuning};

/// A cheapest solution. Costs and bounds are in millionths.
pub fn fold(task: Task, tuning: Tuning, budget: &Budget) -> Outcome<Path<Step>> {
    let unit = u128::from(task.table.unit().millionths());
    let attempts = [Job::solve::<u16>, Job::solve::<u32>, Job::solve::<u64>, Job::solve::<u128>];
    let step = |[from, to]: [u8; 2]| Step::single(Peg::new(from.into()), Peg::new(to.into()));
    let is_move =
        |[from, to]: &[u8; 2]| from != to && usize::from(*from.max(to)) < task.table.pegs();
    match Job::run("fold", task, tuning, budget, attempts) {
        // Neither can come from a search.
        (Ok(Some((cost, pegs))), _)
            if cost.checked_mul(unit).is_none() || !pegs.iter().all(is_move) =>
        {
            Outcome::GaveUp { reason: StopReason::BadCheckpoint, lower_bound: 0 }
        }
        (Ok(Some((cost, pegs))), _) => match budget.afford(pegs.len() * size_of::<Step>()) {
            Ok(()) => Outcome::Solved(Path {
                cost: cost * unit,
                steps: pegs.into_iter().map(step).collect(),
            }),
            Err(reason) => Outcome::GaveUp { reason, lower_bound: cost * unit },
        },
        (Ok(None), _) => Outcome::Unsolvable,
        (Err(reason), proved) => {
            Outcome::GaveUp { reason, lower_bound: proved.saturating_mul(unit) }
        }
    }
}

/// The number of cheapest solutions, for a task with one goal and no move of price 0.
pub fn count_by_folding(
    task: Task,
    tuning: Tuning,
    budget: &Budget,
) -> Result<BigUint, StopReason> {
    let attempts = [Job::count::<u16>, Job::count::<u32>, Job::count::<u64>, Job::count::<u128>];
    Ok(BigUint::from_bytes_le(&Job::run("count", task, tuning, budget, attempts).0?))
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
