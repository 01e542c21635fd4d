//! Checks folded evidence. It shares no code with `fold`, and uses no symmetry.
//!
//! `docs/certificates.md` has the argument. [`solution`] shows that the optimum is attained, [`tables`]
//! rebuilds the costs of the small disks and checks their [`thinning`], and [`labels`] shows that no way
//! through the tiles of the large disks is cheaper.

mod costs;
mod labels;
mod solution;
mod tables;
mod task;
mod thinning;

use costs::Units;
use hanoi_model::Cost;
use hanoi_rules::Puzzle;
use tables::Table;
use task::Task;

use crate::error::{Checked, ensure, rejected};
use crate::format::{MAX_FOLDED_COST, Reader};

/// Only the smallest `disks` count for the lower bound. More disks can only add to the cost.
pub(crate) fn check(
    puzzle: &Puzzle,
    optimum: Option<&Cost>,
    unit: u64,
    [small_disks, disks]: [u32; 2],
    body: &mut Reader,
) -> Checked {
    let optimum =
        optimum.ok_or_else(|| rejected("its evidence is for an optimum, and it states none"))?;
    let mut task = Task::new(puzzle, unit)?;
    let units = solution::cost(&task, body)?;
    ensure!(units < MAX_FOLDED_COST, "its solution costs too much for this kind of evidence");
    ensure!(
        Cost::from_millionths(units * u128::from(unit)) == *optimum,
        "its solution does not cost what it states"
    );
    ensure!(
        small_disks <= disks && disks as usize <= task.start.len(),
        "it folds disks that the puzzle lacks"
    );
    task.keep_smallest(disks as usize);

    let pool = rayon::ThreadPoolBuilder::new()
        .build()
        .map_err(|error| rejected(format!("it cannot be checked here: {error}")))?;
    // Narrow numbers are faster. Any will do in which the optimum is below infinity.
    let small_disks = small_disks as usize;
    match units {
        _ if units < i16::INFINITE.into_units() => {
            bound::<i16>(&task, small_disks, units, &pool, body)
        }
        _ if units < i32::INFINITE.into_units() => {
            bound::<i32>(&task, small_disks, units, &pool, body)
        }
        _ => bound::<i64>(&task, small_disks, units, &pool, body),
    }
}

fn bound<C: Units>(
    task: &Task,
    small_disks: usize,
    optimum: u128,
    pool: &rayon::ThreadPool,
    body: &mut Reader,
) -> Checked {
    let mut table = Table::<C>::of_no_disks(task);
    for (disk, rounds) in thinning::read(task, small_disks, body)?.into_iter().enumerate() {
        table = pool.install(|| table.with_disk(task, disk));
        for kept in rounds {
            ensure!(
                pool.install(|| table.loses_nothing(&kept)),
                "it drops a port that a cheapest way of {} disks needs",
                disk + 1
            );
            table = table.keeping(&kept);
        }
    }
    labels::check(task, &table, small_disks, optimum, pool, body)
}
