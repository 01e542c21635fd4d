//! `fold` under rules that see the disk landed on.
//!
//! The small disks see only the top large disk of each peg. What the rules can tell of those is the
//! tile's *context*, and each context has a table of its own. A port is then a placement whose disks
//! may all rest where they lie, which under a strict rule leaves few.
//!
//! No table is thinned. That rests on a large move never being taken back, and here it may pay to do
//! so, for the context that it gives the small disks meanwhile.
//!
//! [`census`] lists the contexts and chooses `k`, and [`tables`] builds the tables. The search over
//! the large disks is the usual one.

mod census;
mod tables;

use census::Census;
use hanoi_search::{Budget, LongRun, Outcome, StopReason};
use tables::ContextLevels;

use super::answer::AnswerReader;
use super::failure::{Failure, first_that_fits};
use super::lane::Lane;
use super::path::parts_of;
use super::search::Search;
use super::solution::Folded;
use super::trace::split_leg;
use crate::landing_table::LandingTask;
use crate::task::Tuning;

/// A cheapest solution. A lower bound is in millionths. It gives up with `PositionLimit` where the
/// contexts are too many.
pub fn fold_by_contexts(task: LandingTask, tuning: Tuning, budget: &Budget) -> Outcome<Folded> {
    let mut proved = 0;
    let result = budget.in_parallel(|| {
        let census = Census::new(task, budget)?;
        let attempts = [solve::<u16>, solve::<u32>, solve::<u64>, solve::<u128>].into_iter();
        first_that_fits(attempts.map(|attempt| attempt(&census, tuning, budget, &mut proved)))?
            .ok_or(StopReason::PositionLimit)
    });
    Folded::outcome(result, proved, task.table.unit())
}

/// `proved` rises to the cost that no solution is below.
#[inline(never)]
fn solve<L: Lane>(
    census: &Census,
    tuning: Tuning,
    budget: &Budget,
    proved: &mut u128,
) -> Result<Option<Folded>, Failure> {
    let LandingTask { table, start, .. } = census.task;
    let small_disks = tuning.small_disks.unwrap_or_else(|| census.best_fold()).min(start.len());
    let levels = ContextLevels::<L>::build(census, small_disks, tuning.instructions, budget)?;
    let problem = levels.top_problem();
    let alone = LongRun::default();
    let mut search = Search::new(&problem, None, budget, &alone)?;
    let per_tile = (table.pegs() as u128).pow(small_disks as u32);
    search.run(&mut |_, status| {
        *proved = status.least_offer.unwrap_or(0).max(*proved);
        let depth = *proved as f64 * table.unit().millionths() as f64 / 1e6;
        budget.report(depth, per_tile.saturating_mul(status.tiles.into()))
    })?;
    let Some((cost, path)) = AnswerReader::new(&search).path()? else { return Ok(None) };
    drop(search);
    *proved = cost;
    let parts = parts_of(&path, [small_disks, start.len()], budget, &|disk, leg| {
        let (problem, above) = levels.below(disk, leg.context);
        let path = split_leg(&problem, above, leg, budget, |costs, ends| costs.path_to(ends[0]))?;
        Ok(path.expect("a cost in a table has a path"))
    })?;
    Ok(Some(Folded { cost, parts }))
}
