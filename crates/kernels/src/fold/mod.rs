//! `fold`: the cheapest way to a goal, keeping only the costs at each tile's ports.
//!
//! The costs between ports inside a tile are computed once. That table is itself folded: the table
//! for `k` disks comes from searches over the four tiles of disk `k`, with the table for `k - 1`.

mod lane;
mod level;
mod mirror;
mod row;
mod shard;
mod trace;

use hanoi_model::Target;
use hanoi_search::{Budget, Outcome, Path, StopReason};
use lane::Lane;
use level::Levels;
use mirror::Mirror;
use rayon::prelude::*;
use shard::{Shard, Stage};
use trace::Leg;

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
        let mirror = Mirror::of(self.task, self.small);
        let stage = Stage { mirror, ..levels.stage(self.small..self.task.start.len()) };
        let count = self.budget.threads();
        let mut shards: Vec<_> =
            (0..count).map(|index| Shard::new(&stage, index, count, self.budget)).collect();
        let origin = (pack(&self.task.start[self.small..]), stage.level.start_row());
        shards[stage.owner(origin.0, count)].seed(origin.0, origin.1)?;
        self.run_bands(&stage, &mut shards)?;

        let Some(Route { cost, legs, mirrored_legs }) = read_route(&stage, &shards, origin) else {
            let overflowed =
                levels.may_have_overflowed() || shards.iter().any(Shard::may_have_overflowed);
            return Ok((!overflowed).then_some(Ending::Unsolvable));
        };
        self.proved = cost;
        drop(shards);
        let mut steps = trace::fill_in(&levels, self.small, &legs, self.budget)?;
        if let Some(mirror) = mirror {
            let rest = trace::fill_in(&levels, self.small, &mirrored_legs, self.budget)?;
            steps.extend(rest.into_iter().rev().map(|step| mirror.step(step)));
        }
        Ok(Some(Ending::Solved(Path { steps, cost })))
    }

    /// Runs until every cost up to the horizon is final, so that nothing read afterwards depends
    /// on the bands or on the number of shards.
    fn run_bands<L: Lane>(
        &mut self,
        stage: &Stage<L>,
        shards: &mut [Shard<L>],
    ) -> Result<(), StopReason> {
        let scale = self.task.table.unit().millionths() as f64 / 1e6;
        let mut width = 1;
        loop {
            let outboxes: Vec<_> = shards.iter_mut().map(Shard::take_outbox).collect();
            shards.par_iter_mut().try_for_each(|shard| shard.receive(&outboxes))?;
            drop(outboxes);
            let best = shards.iter().filter_map(Shard::upper_bound).min();
            let last = best.map_or(u128::MAX, |best| horizon(stage, best.cost()));
            let waiting = shards.iter_mut().filter_map(Shard::least_waiting).min().map(Lane::cost);
            let Some(least) = waiting.filter(|least| *least <= last) else { return Ok(()) };

            self.proved = self.proved.max(least);
            let tiles: usize = shards.iter().map(Shard::tiles).sum();
            self.budget.report(self.proved as f64 * scale, (tiles as u128) << (2 * self.small))?;
            let limit = last.min(least + width - 1);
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

/// How far from the start the search must reach to prove `optimum`. With a mirror that is half way,
/// and one more large move, which may lie across the middle.
fn horizon<L>(stage: &Stage<L>, optimum: u128) -> u128 {
    stage.mirror.map_or(optimum, |_| optimum.min(optimum / 2 + u128::from(stage.moves.dearest())))
}

struct Route {
    cost: u128,
    legs: Vec<Leg>,
    /// From the start to the image of where `legs` end.
    mirrored_legs: Vec<Leg>,
}

/// The first optimal route, by a fixed order, in a finished search.
fn read_route<L: Lane>(
    stage: &Stage<L>,
    shards: &[Shard<L>],
    origin: (u64, usize),
) -> Option<Route> {
    let row_of = |tile| shards[stage.owner(tile, shards.len())].row(tile);
    let legs_to = |tile, column| trace::walk_back(stage, row_of, origin, (tile, column));
    let Some(mirror) = stage.mirror else {
        let finish = shards.iter().filter_map(Shard::finish).min()?;
        let legs = legs_to(finish.tile, stage.level.goal_column(finish.goal));
        return Some(Route { cost: finish.cost.cost(), legs, mirrored_legs: Vec::new() });
    };
    let most = shards.iter().filter_map(Shard::upper_bound).min()?;
    let mut meetings: Vec<_> =
        shards.par_iter().flat_map_iter(|shard| shard.meetings(mirror, most)).collect();
    meetings.sort_unstable();
    let optimum = meetings.first()?.0;
    let reach = L::settled(horizon(stage, optimum.cost()));
    let bridge = |(_, tile): &(L, u64)| {
        Some((
            *tile,
            mirror.bridge(
                stage.level,
                row_of(*tile)?,
                row_of(mirror.tile(*tile))?,
                optimum,
                reach,
            )?,
        ))
    };
    let (tile, (entry, exit)) =
        meetings.iter().find_map(bridge).expect("an optimal path crosses the middle");
    let mut legs = legs_to(tile, entry);
    legs.push(Leg::between(entry, exit));
    Some(Route {
        cost: optimum.cost(),
        legs,
        mirrored_legs: legs_to(mirror.tile(tile), mirror.port(stage.level, exit)),
    })
}
