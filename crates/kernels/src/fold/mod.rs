//! `fold`: the cheapest way to a goal, keeping only the costs at each tile's ports.
//!
//! The costs between ports inside a tile are computed once. That table is itself folded: the table
//! for `k` disks comes from searches over the four tiles of disk `k`, with the table for `k - 1`.

mod lane;
mod level;
mod row;
mod shard;
mod trace;

use hanoi_model::Target;
use hanoi_search::{Budget, Outcome, Path, StopReason};
use lane::Lane;
use level::Levels;
use rayon::prelude::*;
use shard::{Finish, Shard, Stage};

use crate::geometry::pack;
use crate::{Task, Tuning};

/// Its table takes 300 MB in the narrowest lanes.
const MAX_SMALL_DISKS: usize = 11;

/// A cheapest solution. Costs and bounds are in millionths.
pub fn fold(task: Task, tuning: Tuning, budget: &Budget) -> Outcome<Path<hanoi_model::Step>> {
    // The largest disks need not move while they lie where every goal wants them.
    let is_settled = |disk: &usize| {
        task.goals.iter().all(|goal| goal[*disk].is_none_or(|peg| peg == task.start[*disk]))
    };
    let disks =
        (0..task.start.len()).rfind(|disk| !is_settled(disk)).map_or(0, |largest| largest + 1);
    let goals: Vec<Target> = task.goals.iter().map(|goal| goal[..disks].to_vec()).collect();
    let task = Task { start: &task.start[..disks], goals: &goals, ..task };
    let small = tuning.small_disks.unwrap_or((disks / 2 + 1).min(MAX_SMALL_DISKS)).min(disks);

    let mut search = Search { task, small, tuning, budget, proved: 0 };
    let attempts = [
        Search::attempt::<u16>,
        Search::attempt::<u32>,
        Search::attempt::<u64>,
        Search::attempt::<u128>,
    ];
    let ending = budget.in_parallel(|| {
        attempts
            .iter()
            .find_map(|attempt| attempt(&mut search).transpose())
            .expect("128 bits hold any cost of 32 disks")
    });
    let unit = u128::from(task.table.unit().millionths());
    match ending {
        Ok(Ending::Solved(path)) => Outcome::Solved(Path { cost: path.cost * unit, ..path }),
        Ok(Ending::Unsolvable) => Outcome::Unsolvable,
        Err(reason) => Outcome::GaveUp { reason, lower_bound: search.proved * unit },
    }
}

enum Ending {
    Solved(Path<hanoi_model::Step>),
    Unsolvable,
}

struct Search<'a> {
    task: Task<'a>,
    small: usize,
    tuning: Tuning,
    budget: &'a Budget,
    /// No solution costs less, in the table's unit.
    proved: u128,
}

impl Search<'_> {
    /// `None` if the costs outgrew the lanes before the answer was known.
    fn attempt<L: Lane>(&mut self) -> Result<Option<Ending>, StopReason> {
        let levels =
            Levels::<L>::build(self.task, self.small, self.tuning.instructions, self.budget)?;
        let stage = levels.stage(self.small..self.task.start.len());
        let count = self.budget.threads();
        let mut shards: Vec<_> =
            (0..count).map(|index| Shard::new(&stage, index, count, self.budget)).collect();
        let origin = (pack(&self.task.start[self.small..]), stage.level.start_row());
        shards[shard::owner(origin.0, count)].seed(origin.0, origin.1)?;

        let Some(finish) = self.run_bands(&stage, &mut shards)? else {
            let overflowed =
                levels.may_have_overflowed() || shards.iter().any(Shard::may_have_overflowed);
            return Ok((!overflowed).then_some(Ending::Unsolvable));
        };
        self.proved = finish.cost.cost();
        let row_of = |tile| shards[shard::owner(tile, count)].row(tile);
        let legs = trace::walk_back(
            &stage,
            row_of,
            origin,
            (finish.tile, stage.level.goal_column(finish.goal)),
        );
        drop(shards);
        let steps = trace::fill_in(&levels, self.small, &legs, self.budget)?;
        Ok(Some(Ending::Solved(Path { steps, cost: self.proved })))
    }

    /// Runs until every cost up to the optimum is final, so that nothing read afterwards depends
    /// on the bands or on the number of shards.
    fn run_bands<L: Lane>(
        &mut self,
        stage: &Stage<L>,
        shards: &mut [Shard<L>],
    ) -> Result<Option<Finish<L>>, StopReason> {
        let scale = self.task.table.unit().millionths() as f64 / 1e6;
        let mut width = 1;
        loop {
            let outboxes: Vec<_> = shards.iter_mut().map(Shard::take_outbox).collect();
            shards.par_iter_mut().try_for_each(|shard| shard.receive(&outboxes))?;
            drop(outboxes);
            let finish = shards.iter().filter_map(Shard::finish).min();
            let optimum = finish.map_or(u128::MAX, |finish| finish.cost.cost());
            let waiting = shards.iter_mut().filter_map(Shard::least_waiting).min().map(Lane::cost);
            let Some(least) = waiting.filter(|least| *least <= optimum) else { return Ok(finish) };

            self.proved = self.proved.max(least);
            let tiles: usize = shards.iter().map(Shard::tiles).sum();
            self.budget.report(self.proved as f64 * scale, (tiles as u128) << (2 * self.small))?;
            let limit = optimum.min(least + width - 1);
            let visits = shards
                .par_iter_mut()
                .map(|shard| shard.advance(limit))
                .sum::<Result<usize, _>>()?;
            // A narrow band leaves threads idle, and a wide one visits tiles before their best offers are in.
            let wanted = (shards.len() << 18) / stage.level.width();
            width = if visits < wanted {
                width.saturating_mul(2).min(u128::MAX / 4)
            } else {
                width.div_ceil(2)
            };
        }
    }
}
