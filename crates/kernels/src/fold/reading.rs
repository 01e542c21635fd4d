//! Reads the answer from a finished search.
//!
//! Every process takes the same walk over the same costs, so all ask for a tile at the same moment,
//! and the one that holds it hands it round.

use std::cell::Cell;

use elsa::FrozenMap;
use hanoi_search::{Budget, Metering, StopReason, Topic};
use rayon::prelude::*;

use super::count::Ways;
use super::halves::FarHalf;
use super::lane::Lane;
use super::search::Search;
use super::shard::Shard;
use super::stage::Spot;
use super::tile::Tile;
use super::trace::{self, Piece, Reached};

pub(super) struct Reading<'a, L> {
    search: &'a Search<'a, L>,
    /// The tiles that have been handed round.
    copies: FrozenMap<u64, Box<Option<Tile<L>>>>,
    /// Once it is set, tiles seem to be missing, and nothing that is read counts.
    failure: Cell<Option<StopReason>>,
}

impl<'a, L: Lane> Reading<'a, L> {
    pub(super) fn of(search: &'a Search<'a, L>) -> Self {
        Self { search, copies: FrozenMap::new(), failure: Cell::new(None) }
    }

    /// The optimum, and the first route that has it by a fixed order.
    pub(super) fn route(&self) -> Result<Option<(u128, Vec<Piece>)>, StopReason> {
        let ends = match &self.search.stage.far_half {
            None => self
                .search
                .shards
                .iter()
                .filter_map(Shard::finish)
                .map(|finish| (finish.cost, finish.end))
                .collect(),
            Some(_) => self
                .search
                .shards
                .par_iter()
                .flat_map_iter(|shard| shard.meetings().map(|(cost, id)| (cost, (id, 0))))
                .collect(),
        };
        let Some((optimum, ends)) = self.cheapest(ends)? else { return Ok(None) };
        let pieces = match &self.search.stage.far_half {
            None => self.reached(self.search.origin, optimum).walk_back(ends[0]),
            Some(half) => {
                let (tiles, ports) = (
                    ends.iter().filter(|(id, _)| half.side_of(*id).is_none()),
                    self.search.stage.table.ends(),
                );
                let mut spots = tiles.flat_map(|(id, _)| (0..ports).map(move |place| (*id, place)));
                spots.find_map(|spot| self.through(half, spot, optimum))
            }
        };
        // Only costs that a search of ours has not made can lack an explanation.
        Ok(Some((optimum, self.checked(pieces)?.ok_or(StopReason::BadCheckpoint)?)))
    }

    /// All the cheapest ways to the first goal, in a search from the start alone.
    pub(super) fn ways(&self) -> Result<Ways, StopReason> {
        let finishes = self.search.shards.iter().flat_map(|shard| shard.finishes(0));
        let ends = self.cheapest(finishes.map(|finish| (finish.cost, finish.end)).collect())?;
        let ends = ends.map(|(_, ends)| ends).unwrap_or_default();
        self.checked(Ways::to(&ends, self.reached(self.search.origin, u128::MAX)))
    }

    /// The least cost that any process has, and all its spots in order.
    fn cheapest(&self, own: Vec<(u128, Spot)>) -> Result<Option<(u128, Vec<Spot>)>, StopReason> {
        let all = self.search.budget.long_run().gather(Topic::Ends, trace::cheapest(own))?;
        let ends = all
            .into_iter()
            .flatten()
            .flat_map(|(cost, spots)| spots.into_iter().map(move |spot| (cost, spot)));
        Ok(trace::cheapest(ends.collect()))
    }

    /// The route through a port, if it is optimal and both its halves rest on final costs.
    fn through(&self, half: &FarHalf<L>, spot: Spot, optimum: u128) -> Option<Vec<Piece>> {
        let Search { stage, origin, .. } = self.search;
        let (there, horizon) = ((half.partner(spot.0), half.place(spot.1)), stage.horizon(optimum));
        let total = self.tile(spot.0)?.cost(spot.1)? + self.tile(there.0)?.cost(there.1)?;
        let mut pieces =
            (total == optimum).then(|| self.reached(*origin, horizon).walk_back(spot))??;
        pieces.extend(
            half.turned(self.reached(stage.far_origin(*origin), horizon).walk_back(there)?),
        );
        Some(pieces)
    }

    fn reached<'s>(
        &'s self,
        origin: Spot,
        horizon: u128,
    ) -> Reached<'s, L, impl Fn(u64) -> Option<&'s Tile<L>>> {
        Reached { stage: self.search.stage, tile_of: |id| self.tile(id), origin, horizon }
    }

    fn checked<T>(&self, read: T) -> Result<T, StopReason> {
        self.failure.get().map_or(Ok(read), Err)
    }

    fn tile(&self, id: u64) -> Option<&Tile<L>> {
        let Search { stage, seating, shards, budget, .. } = self.search;
        let own = shards[seating.shard(stage.seat(id))].tiles().get(&id);
        if budget.long_run().size() == 1 {
            return own;
        }
        if let Some(copy) = self.copies.get(&id) {
            return copy.as_ref();
        }
        let all = self.checked(()).and_then(|()| {
            budget.long_run().gather(Topic::Tile, own.map(|tile| (tile.base, tile.row.to_vec())))
        });
        // A failure here would be this process's alone, so the few copies are not counted against the limit.
        let copied = |(base, row): (u128, Vec<L>)| {
            Tile::of_row(stage.table, base, &row, &mut Budget::new(u64::MAX).lease())
        };
        let copy = all.and_then(|all| all.into_iter().flatten().next().map(copied).transpose());
        let copy = copy.inspect_err(|reason| self.failure.set(Some(*reason))).ok()?;
        self.copies.insert(id, Box::new(copy)).as_ref()
    }
}
