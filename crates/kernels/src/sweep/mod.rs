//! `sweep`: breadth-first search over bitmaps.
//!
//! The positions that share one placement of the largest disks form a *block*, and a [`Tiling`]
//! says how a block is laid out and advances. In each round a shard reads the mail for its blocks,
//! advances them one layer, and returns parcels for other blocks.

mod clearing;
mod narrow;
mod plan;
mod rounds;
mod shard;
mod tiling;
mod wide;

pub use clearing::sweep_to_clearing;
use hanoi_model::{MoveTable, Peg, Target};
use hanoi_search::{Budget, Event, Layers, Metering, Outcome, StopReason, encoded};
use narrow::Narrow;
use plan::{Plan, Question};
use rounds::Rounds;
use wide::Wide;

use crate::geometry::{Layout, Moves, Region};
use crate::symmetry::Relabelling;
use crate::{Task, Tuning};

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
    sweep(question, tuning, &budget.aside(), &mut sizes)?;
    Ok(sizes.iter().sum())
}

fn question(task: Task) -> Question<'static> {
    let ((start, goals), moves) = (task.regions(), Moves::new(task.table, 0..task.start.len()));
    Question { goals, group: Relabelling::all_keeping(task), ..Question::from(moves, vec![start]) }
}

/// Adds each layer's size to `sizes`, up to the first layer that holds a goal, and gives the goal.
fn sweep(
    question: Question,
    tuning: Tuning,
    budget: &Budget,
    sizes: &mut Vec<u128>,
) -> Result<Option<u64>, StopReason> {
    let Question { moves, sources, goals, bound, record, .. } = &question;
    let most_moves = bound.as_ref().map(|bound| bound.most() as u64);
    let (long_run, key) =
        (budget.long_run(), encoded(&("sweep", moves, sources, goals, most_moves, tuning.key())));
    if let Some((all_sizes, goal)) = long_run.recall::<(Vec<u128>, Option<u64>)>(&key)? {
        if !question.could_find(all_sizes.iter(), goal) {
            return Err(StopReason::BadCheckpoint);
        }
        *sizes = all_sizes;
        long_run.tell(Event::Recalled(
            (sizes.len() + usize::from(goal.is_some())).saturating_sub(1).to_string(),
        ));
        return Ok(goal);
    }
    let most = tuning.small_disks.unwrap_or(usize::MAX).min(moves.disks());
    let goal = budget.in_parallel(|| match moves.layout().pegs() {
        4 if most >= narrow::TILE_DISKS && record.is_none() && bound.is_none() => Rounds::new(
            &Plan::new(&question, Narrow::new(moves, most), tuning),
            &key,
            budget,
            sizes,
        )
        .run(),
        ..=5 => {
            let plan = Plan::new(&question, Wide::<u32>::new(&question, most), tuning);
            Rounds::new(&plan, &key, budget, sizes).run()
        }
        _ => {
            let plan = Plan::new(&question, Wide::<u64>::new(&question, most), tuning);
            Rounds::new(&plan, &key, budget, sizes).run()
        }
    })?;
    long_run.remember(&key, &(&*sizes, goal));
    Ok(goal)
}
