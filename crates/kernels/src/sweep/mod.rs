//! `sweep`: a breadth-first search with one bit for each position.
//!
//! # The idea
//!
//! The positions that share one placement of the largest disks form a *block*, which is a bitmap of
//! those that have been seen. Inside it, a move of a smaller disk is a mask and a shift, and is made
//! from many positions at once. A move of one of the largest disks leads from a port of one block to
//! the same port of another, and only those bits travel, as a *message*. Of the blocks that a
//! relabelling of the pegs maps to each other, only the least is kept.
//!
//! # The steps
//!
//! 1. Each function here states a [`problem`], and looks for its result in the checkpoint.
//! 2. The half-way search first makes a table of estimates, by which [`bound`] prunes.
//! 3. [`rounds`] finds one *layer*, the positions at one distance, in each round. It hands the blocks
//!    out to shards, carries their messages among threads and processes, and saves the state.
//! 4. A [`shard`] *visits* each of its blocks that grew in the last layer or has a message. The
//!    [`plan`] tells it where the block's own messages go. A block that is full is freed.
//! 5. The visit is the work of a [`block`] format: [`four_pegs`] where it applies, else [`any_pegs`].
//!
//! No layer is stored, so the result is a distance and a position, and never a list of moves.

mod any_pegs;
mod block;
mod bound;
mod four_pegs;
mod plan;
mod problem;
mod rounds;
mod shard;

use std::ops::Range;

use any_pegs::AnyPegs;
use bound::{Bound, clearings};
use four_pegs::{FourPegs, TILE_DISKS};
use hanoi_model::{MoveTable, Peg, Target};
use hanoi_search::{Budget, CheckpointEvent, Layers, LongRun, Outcome, Run, StopReason};
pub use problem::Recording;
use problem::SweepProblem;
use rounds::Sweep;

use crate::geometry::{Moves, Packing, Region, max_disks};
use crate::task::{Task, Tuning};

/// The nearest position that meets a goal.
#[derive(Debug, PartialEq, Eq)]
pub struct Arrival {
    pub moves: u64,
    /// The peg of each disk, smallest first.
    pub end: Vec<Peg>,
}

/// How many positions lie at each distance from `start`.
pub fn sweep_layers(
    table: &MoveTable,
    start: &[Peg],
    tuning: Tuning,
    budget: &Budget,
    long_run: &LongRun,
) -> Layers {
    let problem = SweepProblem::of_task(Task { table, start, goals: &[] });
    let mut sizes = Vec::new();
    let stopped = sweep(&problem, tuning, budget, long_run, &mut sizes).err();
    Layers { sizes, stopped }
}

/// The fewest moves to a goal, whatever their prices. A lower bound counts moves too.
pub fn sweep_to_goal(
    task: Task,
    tuning: Tuning,
    budget: &Budget,
    long_run: &LongRun,
) -> Outcome<Arrival> {
    let mut sizes = Vec::new();
    match sweep(&SweepProblem::of_task(task), tuning, budget, long_run, &mut sizes) {
        Ok(Some(end)) => Outcome::Solved(Arrival {
            moves: sizes.len() as u64,
            end: task.packing().unpack(end, task.start.len()).map(Peg::new).collect(),
        }),
        Ok(None) => Outcome::Unsolvable,
        Err(reason) => Outcome::GaveUp { reason, lower_bound: sizes.len() as u128 },
    }
}

/// The most disks that [`sweep_to_clearing`] moves. It names no position, so only the disks outside
/// a block need to fit one word, and any block has room for three.
pub fn max_cleared_disks(pegs: usize) -> usize {
    max_disks(pegs) + 3
}

/// The fewest moves that take all but the largest disk off the first peg and leave another peg
/// empty. `Unsolvable` says that `most` are too few. Every disk must be free to go anywhere.
pub fn sweep_to_clearing(
    table: &MoveTable,
    most: usize,
    tuning: Tuning,
    budget: &Budget,
    long_run: &LongRun,
) -> Run<u128> {
    let start = vec![Peg::new(0); table.disks() - 1];
    let mut problem = SweepProblem::of_task(Task { table, start: &start, goals: &[] });
    problem.goals = clearings(&problem.moves);
    problem.max_moves = Some(most);
    let mut sizes = Vec::new();
    let outcome = match sweep(&problem, tuning, budget, long_run, &mut sizes) {
        Ok(Some(_)) => Outcome::Solved(sizes.len() as u128),
        Ok(None) => Outcome::Unsolvable,
        Err(reason) => Outcome::GaveUp { reason, lower_bound: sizes.len() as u128 },
    };
    Run { outcome, expanded: sizes.iter().sum::<u128>().try_into().unwrap_or(u64::MAX) }
}

/// Whether distances are those to a position or from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    To,
    From,
}

/// Records the fewest moves between `goal` and each placement of some `disks`, as if there were no
/// others. Returns how many placements were reached.
pub fn sweep_distances(
    table: &MoveTable,
    disks: Range<usize>,
    direction: Direction,
    goal: &Target,
    tuning: Tuning,
    budget: &Budget,
    recording: Recording,
) -> Result<u128, StopReason> {
    let goal = Region::of_target(Packing::new(table.pegs()), &goal[disks.clone()]);
    let moves = Moves::new(table, disks);
    let moves = if direction == Direction::To { moves.reversed() } else { moves };
    sweep_privately(&SweepProblem::recording(moves, vec![goal], recording), tuning, budget)
}

/// Runs a helper search, which this process makes alone, and neither shows nor saves. Returns how
/// many positions it reached.
fn sweep_privately(
    problem: &SweepProblem,
    tuning: Tuning,
    budget: &Budget,
) -> Result<u128, StopReason> {
    let mut sizes = Vec::new();
    sweep(problem, tuning, &budget.unobserved(), &LongRun::default(), &mut sizes)?;
    Ok(sizes.iter().sum())
}

/// Adds the size of each layer to `sizes`, until a layer holds a goal. Returns that goal.
fn sweep(
    problem: &SweepProblem,
    tuning: Tuning,
    budget: &Budget,
    long_run: &LongRun,
    sizes: &mut Vec<u128>,
) -> Result<Option<u64>, StopReason> {
    let key = problem.key(tuning);
    if let Some((all_sizes, goal)) = long_run.recall::<(Vec<u128>, Option<u64>)>(&key)? {
        if !problem.could_find(all_sizes.iter(), goal) {
            return Err(StopReason::BadCheckpoint);
        }
        *sizes = all_sizes;
        let last_depth = (sizes.len() + usize::from(goal.is_some())).saturating_sub(1);
        long_run.report(CheckpointEvent::Recalled(last_depth.to_string()));
        return Ok(goal);
    }
    let moves = &problem.moves;
    let search = |estimates: &SweepProblem| sweep_privately(estimates, tuning, budget);
    let bound = problem
        .max_moves
        .map(|most| long_run.agree(Bound::new(moves, &problem.symmetries, most, budget, search)));
    let bound = bound.transpose()?;
    let bound = bound.as_ref();

    let sweep = Sweep { problem, bound, tuning, budget, long_run, key: &key };
    let least = moves.disks().saturating_sub(max_disks(moves.packing().pegs()));
    let most = tuning.small_disks.unwrap_or(usize::MAX).clamp(least, moves.disks());
    // Tiles are slow to take in many sources, which a search that records everything may have.
    let suits_tiles = bound.is_none() && problem.recording.is_none_or(|each| each.wanted.is_some());
    let goal = budget.in_parallel(|| match moves.packing().pegs() {
        4 if most >= TILE_DISKS && suits_tiles => {
            sweep.run(&FourPegs::new(moves, most, problem.is_short_of_memory(budget)), sizes)
        }
        ..=5 => sweep.run(&AnyPegs::<u32>::new(moves, bound, most), sizes),
        _ => sweep.run(&AnyPegs::<u64>::new(moves, bound, most), sizes),
    })?;
    long_run.remember(&key, &(&*sizes, goal));
    Ok(goal)
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use hanoi_model::{Price, Prices};

    use super::*;

    /// The farthest position of 11 disks is 65 moves from a tower (OEIS A382111).
    #[test]
    fn packed_blocks_give_the_same_layers() {
        let prices = Prices::try_new(4, |_, _| Ok::<_, Infallible>(Some(Price::ONE))).unwrap();
        let table = MoveTable::new(4, vec![prices], &[0; 11]);
        let problem =
            SweepProblem::of_task(Task { table: &table, start: &[Peg::new(0); 11], goals: &[] });
        let (budget, long_run) = (&Budget::new(1 << 30), &LongRun::default());
        let sweep = Sweep {
            problem: &problem,
            bound: None,
            tuning: Tuning::default(),
            budget,
            long_run,
            key: &[],
        };
        let [plain, packed] = [false, true].map(|packs| {
            let mut sizes = Vec::new();
            budget
                .in_parallel(|| sweep.run(&FourPegs::new(&problem.moves, 10, packs), &mut sizes))
                .unwrap();
            sizes
        });
        assert_eq!((packed.len(), packed.iter().sum()), (66, 4u128.pow(11)));
        assert_eq!(packed, plain);
    }
}
