//! The search over the large disks, in rounds on all threads. A round settles a band of costs.

use hanoi_search::Budget;
use rayon::prelude::*;

use super::Failure;
use super::halves::FarHalf;
use super::lane::Lane;
use super::shard::Shard;
use super::stage::{Spot, Stage};
use super::tile::Tile;
use super::trace::{Piece, Reached};

#[derive(Debug)]
pub(super) struct Search<'a, L> {
    stage: &'a Stage<'a, L>,
    origin: Spot,
    pub(super) shards: Vec<Shard<'a, L>>,
}

impl<'a, L: Lane> Search<'a, L> {
    /// Runs until every cost up to the horizon is final, so that nothing read afterwards depends
    /// on the bands or on the number of shards. `report` is given each lower bound, and the tiles.
    pub(super) fn run(
        stage: &'a Stage<'a, L>,
        origin: Spot,
        budget: &'a Budget,
        mut report: impl FnMut(u128, usize) -> Result<(), Failure>,
    ) -> Result<Self, Failure> {
        let count = budget.threads();
        let shards = (0..count).map(|index| Shard::new(stage, index, count, budget)).collect();
        let mut search = Self { stage, origin, shards };
        let mut origins = vec![origin];
        if let Some(FarHalf::Searched { goal_tile, .. }) = stage.far_half {
            origins.push((goal_tile, origin.1));
        }
        let shards = &mut search.shards;
        for origin in origins {
            shards[stage.owner(origin.0, count)].seed(origin)?;
        }
        loop {
            let outboxes: Vec<_> = shards.iter_mut().map(Shard::take_outbox).collect();
            shards.par_iter_mut().try_for_each(|shard| shard.receive(&outboxes))?;
            drop(outboxes);
            if shards.iter().any(Shard::may_have_overflowed) {
                return Err(Failure::Overflow);
            }
            let best = shards.iter().filter_map(Shard::upper_bound).min();
            let last = best.map_or(u128::MAX, |best| stage.horizon(best));
            let waiting = shards.iter_mut().filter_map(Shard::least_waiting).min();
            let Some(least) = waiting.filter(|least| *least <= last) else { return Ok(search) };

            report(least, shards.iter().map(Shard::tiles).sum())?;
            let limit = last.min(least + stage.band() - 1);
            shards.par_iter_mut().try_for_each(|shard| shard.advance(limit))?;
        }
    }

    pub(super) fn tile(&self, id: u64) -> Option<&Tile<L>> {
        self.shards[self.stage.owner(id, self.shards.len())].tile(id)
    }

    /// The optimum, and the first route that has it by a fixed order.
    pub(super) fn route(&self) -> Option<(u128, Vec<Piece>)> {
        let tile_of = |id| self.tile(id);
        let reached = |origin, horizon| Reached { stage: self.stage, tile_of, origin, horizon };
        let Some(half) = &self.stage.far_half else {
            let finish = self.shards.iter().filter_map(Shard::finish).min()?;
            let pieces = reached(self.origin, finish.cost).walk_back(finish.end);
            return Some((finish.cost, pieces.expect("a final cost has an explanation")));
        };
        let far_origin = match half {
            FarHalf::Searched { goal_tile, .. } => (*goal_tile, self.origin.1),
            FarHalf::Mirrored { .. } => self.origin,
        };
        let mut meetings: Vec<_> = self.shards.par_iter().flat_map_iter(Shard::meetings).collect();
        let optimum = meetings.iter().min()?.0;
        meetings.retain(|(cost, id)| *cost == optimum && half.side_of(*id).is_none());
        meetings.sort_unstable();

        let horizon = self.stage.horizon(optimum);
        let through = |id: u64, place: usize| {
            let there = (half.partner(id), half.place(place));
            let total = self.tile(id)?.cost(place)? + self.tile(there.0)?.cost(there.1)?;
            let mut pieces = (total == optimum)
                .then(|| reached(self.origin, horizon).walk_back((id, place)))??;
            pieces.extend(half.turned(reached(far_origin, horizon).walk_back(there)?));
            Some(pieces)
        };
        let ports = 0..self.stage.table.ends();
        let mut routes =
            meetings.iter().flat_map(|(_, id)| ports.clone().filter_map(|at| through(*id, at)));
        Some((optimum, routes.next().expect("an optimal path crosses the middle")))
    }
}
