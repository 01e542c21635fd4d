//! `sweep`: breadth-first search, a tile of up to 4,096 positions at a time.
//!
//! Tiles are grouped into blocks by their largest disks. A block is a shard: in each round it reads
//! its mail, advances one layer, and returns parcels for other blocks.

mod block;
mod tile;

use std::collections::hash_map::Entry;

use block::{Block, Plan};
use hanoi_model::{MoveTable, Peg};
use hanoi_search::{Budget, Layers, Outcome, StopReason};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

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
    let mut sizes = Vec::new();
    let stopped = sweep(Task { table, start, goals: &[] }, tuning, budget, &mut sizes).err();
    Layers { sizes, stopped }
}

/// The fewest moves to a goal, whatever their prices. A lower bound counts moves too.
pub fn sweep_to_goal(task: Task, tuning: Tuning, budget: &Budget) -> Outcome<Arrival> {
    let mut sizes = Vec::new();
    match sweep(task, tuning, budget, &mut sizes) {
        Ok(Some(end)) => Outcome::Solved(Arrival { moves: sizes.len() as u64, end }),
        Ok(None) => Outcome::Unsolvable,
        Err(reason) => Outcome::GaveUp { reason, lower_bound: sizes.len() as u128 },
    }
}

/// Adds each layer's size to `sizes`, up to the first layer that holds a goal.
fn sweep(
    task: Task,
    tuning: Tuning,
    budget: &Budget,
    sizes: &mut Vec<u128>,
) -> Result<Option<Vec<Peg>>, StopReason> {
    let plan = Plan::new(task, tuning);
    let mut lease = budget.lease();
    // `None` marks a block that is full, or that is out for the current round.
    let mut blocks: FxHashMap<u64, Option<Box<Block>>> = FxHashMap::default();
    let mut round = vec![Block::holding_start(&plan, task.start, budget)?];
    let mut positions = 0;
    budget.in_parallel(|| {
        while !round.is_empty() {
            let steps: Vec<_> = round
                .par_iter_mut()
                .map(|block| block.step(&plan, budget))
                .collect::<Result<_, _>>()?;
            if let Some(end) = steps.iter().filter_map(|step| step.goal).min() {
                return Ok(Some(plan.unpack(end)));
            }
            let found: u128 = steps.iter().map(|step| u128::from(step.found)).sum();
            if found > 0 {
                lease.push(sizes, found)?;
            }
            positions += found;
            budget.report(sizes.len() as f64, positions)?;

            let mut due: Vec<u64> =
                round.iter().filter(|block| block.is_due()).map(|block| block.id()).collect();
            for block in round.drain(..) {
                blocks.insert(block.id(), Some(block).filter(|block| !block.is_full(&plan)));
            }
            for parcel in steps.into_iter().flat_map(|step| step.parcels) {
                if let Entry::Vacant(entry) = blocks.entry(parcel.block) {
                    lease.grow(3 * size_of::<(u64, usize)>())?;
                    entry.insert(Some(Block::new(parcel.block, &plan, budget)?));
                }
                if let Some(Some(block)) = blocks.get_mut(&parcel.block) {
                    due.push(parcel.block);
                    block.deliver(&parcel.mail);
                }
            }
            round.extend(due.iter().filter_map(|id| blocks.get_mut(id)?.take()));
        }
        Ok(None)
    })
}
