//! `sweep`: breadth-first search over bitmaps.
//!
//! The positions that share one placement of the largest disks form a *block*, and a [`Tiling`]
//! says how a block is laid out and advances. In each round a shard reads the mail for its blocks,
//! advances them one layer, and returns parcels for other blocks.

mod clearing;
mod narrow;
mod plan;
mod shard;
mod tiling;
mod wide;

use std::sync::Mutex;

pub use clearing::sweep_to_clearing;
use hanoi_model::{MoveTable, Peg, Target};
use hanoi_search::{Budget, Layers, Outcome, StopReason};
use narrow::Narrow;
use plan::{Plan, Question};
use rayon::prelude::*;
use shard::Shard;
use tiling::Tiling;
use wide::Wide;

use crate::geometry::{Layout, Moves, Region};
use crate::symmetry::Relabelling;
use crate::{Task, Tuning, share_of};

/// With many shards to a thread, the threads end a round at nearly the same time.
const SHARDS_PER_THREAD: usize = 16;

/// The nearest position that meets a goal.
#[derive(Debug, PartialEq, Eq)]
pub struct Arrival {
    pub moves: u64,
    /// The peg of each disk, smallest first.
    pub end: Vec<Peg>,
}

/// How many positions lie at each distance from `start`.
pub fn sweep_layers(table: &MoveTable, start: &[Peg], tuning: Tuning, budget: &Budget) -> Layers {
    let (question, mut sizes) = (question(Task { table, start, goals: &[] }), Vec::new());
    let stopped = sweep(question, tuning, budget, &mut sizes).err();
    Layers { sizes, stopped }
}

/// The fewest moves to a goal, whatever their prices. A lower bound counts moves too.
pub fn sweep_to_goal(task: Task, tuning: Tuning, budget: &Budget) -> Outcome<Arrival> {
    let (layout, mut sizes) = (Layout::new(task.table.pegs()), Vec::new());
    match sweep(question(task), tuning, budget, &mut sizes) {
        Ok(Some(end)) => Outcome::Solved(Arrival {
            moves: sizes.len() as u64,
            end: layout.unpack(end, task.start.len()).map(Peg::new).collect(),
        }),
        Ok(None) => Outcome::Unsolvable,
        Err(reason) => Outcome::GaveUp { reason, lower_bound: sizes.len() as u128 },
    }
}

/// Tells `record` the fewest moves to `goal` from each placement of some `disks`, as if there were
/// no others. A placement is given as a number in base `pegs`, the smallest disk lowest.
pub fn sweep_distances(
    table: &MoveTable,
    disks: std::ops::Range<usize>,
    goal: &Target,
    tuning: Tuning,
    budget: &Budget,
    record: &(dyn Fn(usize, usize) + Sync),
) -> Result<u128, StopReason> {
    let goal = Region::of_target(Layout::new(table.pegs()), goal[disks.clone()].to_vec());
    let moves = Moves::new(table, disks).reversed();
    let mut sizes = Vec::new();
    let question = Question { record: Some(record), ..Question::from(moves, vec![goal]) };
    sweep(question, tuning, &budget.unobserved(), &mut sizes)?;
    Ok(sizes.iter().sum())
}

fn question(task: Task) -> Question<'static> {
    let (layout, moves) =
        (Layout::new(task.table.pegs()), Moves::new(task.table, 0..task.start.len()));
    Question {
        goals: task.goals.iter().map(|goal| Region::of_target(layout, goal.to_vec())).collect(),
        group: Relabelling::all_keeping(task),
        ..Question::from(
            moves,
            vec![Region::of_target(layout, task.start.iter().copied().map(Some))],
        )
    }
}

/// Adds each layer's size to `sizes`, up to the first layer that holds a goal, and gives the goal.
fn sweep(
    question: Question,
    tuning: Tuning,
    budget: &Budget,
    sizes: &mut Vec<u128>,
) -> Result<Option<u64>, StopReason> {
    let moves = &question.moves;
    let most = tuning.small_disks.unwrap_or(usize::MAX).min(moves.disks());
    budget.in_parallel(|| match moves.layout().pegs() {
        4 if most >= narrow::TILE_DISKS
            && question.record.is_none()
            && question.bound.is_none() =>
        {
            run(&Plan::new(&question, Narrow::new(moves, most), tuning), budget, sizes)
        }
        ..=5 => {
            run(&Plan::new(&question, Wide::<u32>::new(&question, most), tuning), budget, sizes)
        }
        _ => run(&Plan::new(&question, Wide::<u64>::new(&question, most), tuning), budget, sizes),
    })
}

fn run<T: Tiling>(
    plan: &Plan<T>,
    budget: &Budget,
    sizes: &mut Vec<u128>,
) -> Result<Option<u64>, StopReason> {
    let count = SHARDS_PER_THREAD * budget.threads();
    let mut shards: Vec<_> = (0..count).map(|_| Shard::new(plan, budget)).collect();
    for block in plan.first_blocks() {
        shards[share_of(block, count)].wake(block);
    }
    let scratches: Vec<Mutex<T::Scratch>> =
        (0..budget.threads()).map(|_| Mutex::default()).collect();
    let (mut lease, mut positions) = (budget.lease(), 0);
    loop {
        let step = |shard: &mut Shard<T>| {
            let scratch = &scratches[rayon::current_thread_index().unwrap_or(0)];
            shard.step(sizes.len(), &mut scratch.lock().expect("no thread has panicked"))
        };
        let due: Vec<_> = shards.iter_mut().filter(|shard| shard.is_due()).collect();
        let rounds: Vec<_> =
            due.into_par_iter().with_max_len(1).map(step).collect::<Result<_, _>>()?;
        if let Some(end) = rounds.iter().filter_map(|round| round.goal).min() {
            return Ok(Some(end));
        }
        let found: u128 = rounds.iter().map(|round| round.found).sum();
        if found == 0 {
            return Ok(None);
        }
        lease.push(sizes, found)?;
        positions += found;
        budget.report(sizes.len() as f64, positions)?;
        for parcel in rounds.into_iter().flat_map(|round| round.outbox) {
            shards[share_of(parcel.block, count)].deliver(parcel);
        }
    }
}
