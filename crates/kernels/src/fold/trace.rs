//! Turns final costs into moves, by a fixed rule, so that they never depend on scheduling.

use std::rc::Rc;

use hanoi_model::Step;
use hanoi_search::{Budget, Lease, Metering, StopReason};
use rustc_hash::{FxHashMap, FxHashSet};

use super::lane::Lane;
use super::levels::Levels;
use super::shard::Shard;
use super::stage::{Spot, Stage};
use super::tile::Tile;

/// A part of a route.
#[derive(Clone, Copy, Debug)]
pub(super) enum Piece {
    /// Inside one tile, from a row of its table to a column.
    Leg {
        from: usize,
        to: usize,
    },
    Move(Step),
}

/// The costs of a finished search, to be read backwards.
pub(super) struct Reached<'a, L, F> {
    pub(super) stage: &'a Stage<'a, L>,
    pub(super) tile_of: F,
    pub(super) origin: Spot,
    /// Offers above it may not be final.
    pub(super) horizon: u128,
}

impl<'a, L: Lane, F: Fn(u64) -> Option<&'a Tile<L>>> Reached<'a, L, F> {
    pub(super) fn cost(&self, (tile, place): Spot) -> Option<u128> {
        (self.tile_of)(tile)?.cost(place)
    }

    /// Whether the cost at `spot` is that of a leg straight from the origin.
    pub(super) fn is_direct(&self, spot: Spot) -> bool {
        let leg = self.stage.side_of(spot.0).0.row(self.origin.1)[spot.1];
        spot.0 == self.origin.0 && leg < L::FAR && Some(leg.cost()) == self.cost(spot)
    }

    /// The large moves into the tile of `spot` that explain its cost, each after where it starts.
    pub(super) fn entries(&self, spot: Spot) -> impl Iterator<Item = (Spot, Step)> {
        let (table, moves) = self.stage.side_of(spot.0);
        let here = (self.tile_of)(spot.0);
        let ways_in = moves.crossings(spot.0).filter_map(move |crossing| {
            Some((here?, crossing, moves.price_back(crossing)?, (self.tile_of)(crossing.beyond)?))
        });
        ways_in.flat_map(move |(here, crossing, price, there)| {
            let explains = move |port: &usize| {
                let entry = here.cost(*port).filter(|cost| *cost <= self.horizon);
                let onward = || here.row[*port].to_settled().plus(table.row(*port)[spot.1]);
                entry.is_some()
                    && there.cost(*port).map(|cost| cost + u128::from(price)) == entry
                    && onward() == here.row[spot.1].to_settled()
            };
            let ports = table.places(crossing.pair).filter(explains);
            ports.map(move |port| ((crossing.beyond, port), crossing.step_back()))
        })
    }

    /// The pieces from the origin to `end`, unless its cost rests on an offer past the horizon.
    ///
    /// At each point it takes the first entry. Free moves can lead that in a circle, so it is a
    /// depth-first search that never returns to a port.
    pub(super) fn walk_back(&self, end: Spot) -> Option<Vec<Piece>> {
        let (mut met, mut trail) = (FxHashSet::from_iter([end]), vec![(end, None)]);
        while let Some((spot, _)) = trail.last().filter(|(spot, _)| !self.is_direct(*spot)) {
            match self.entries(*spot).find(|(source, _)| met.insert(*source)) {
                Some((source, step)) => trail.push((source, Some(step))),
                None => drop(trail.pop()),
            }
        }
        let (mut pieces, mut from) = (Vec::new(), self.origin.1);
        for ((_, to), step) in trail.into_iter().rev() {
            pieces.push(Piece::Leg { from, to });
            pieces.extend(step.map(Piece::Move));
            from = to;
        }
        (!pieces.is_empty()).then_some(pieces)
    }
}

/// Splits legs at the moves of their largest disk, by the searches that filled the tables.
pub(super) struct Opener<'a, L> {
    levels: &'a Levels<'a, L>,
    /// For each disk, the search in which it alone is large.
    stages: Vec<Stage<'a, L>>,
    budget: &'a Budget,
}

impl<'a, L: Lane> Opener<'a, L> {
    pub(super) fn new(levels: &'a Levels<'a, L>, budget: &'a Budget) -> Self {
        let stages = (0..levels.small_disks()).map(|disk| levels.stage(disk..disk + 1)).collect();
        Self { levels, stages, budget }
    }

    /// Gives `read` the search over `disk` from a leg's beginning, and the spots where it may end.
    pub(super) fn open<T>(
        &self,
        disk: usize,
        [from, to]: [usize; 2],
        read: impl for<'s> FnOnce(Reached<'s, L, &dyn Fn(u64) -> Option<&'s Tile<L>>>, &[Spot]) -> T,
    ) -> Result<T, StopReason> {
        self.budget.check_time()?;
        let (stage, above) = (&self.stages[disk], self.levels.table(disk + 1));
        let origin = self.levels.source(disk, above, from);
        let search = Shard::exhaustive(stage, origin, self.budget)?;
        let ends = match above.port(to) {
            Some(port) => vec![(port.peg as u64, port.below)],
            None => {
                let finishes = search.finishes(to - above.ends());
                cheapest(finishes.map(|finish| (finish.cost, finish.end)).collect())
                    .unwrap_or_default()
                    .1
            }
        };
        let tile_of = |id| search.tiles().get(&id);
        Ok(read(Reached { stage, tile_of: &tile_of, origin, horizon: u128::MAX }, &ends))
    }
}

/// The least of the costs, and the spots that have it, in order.
pub(super) fn cheapest(mut spots: Vec<(u128, Spot)>) -> Option<(u128, Vec<Spot>)> {
    let least = spots.iter().min()?.0;
    spots.retain(|(cost, _)| *cost == least);
    spots.sort_unstable();
    Some((least, spots.into_iter().map(|(_, spot)| spot).collect()))
}

/// The pegs of each move of a route over the large disks.
pub(super) fn fill_in<L: Lane>(
    levels: &Levels<L>,
    pieces: &[Piece],
    budget: &Budget,
) -> Result<Vec<[u8; 2]>, StopReason> {
    let (opener, opened) = (Opener::new(levels, budget), FxHashMap::default());
    let mut filler = Filler { opener, opened, steps: Vec::new(), lease: budget.lease() };
    filler.follow(levels.small_disks(), pieces)?;
    Ok(filler.steps)
}

struct Filler<'a, L> {
    opener: Opener<'a, L>,
    /// By largest disk and leg. Long solutions use the same legs again and again.
    opened: FxHashMap<(usize, [usize; 2]), Rc<[Piece]>>,
    steps: Vec<[u8; 2]>,
    lease: Lease,
}

impl<L: Lane> Filler<'_, L> {
    fn follow(&mut self, small_disks: usize, pieces: &[Piece]) -> Result<(), StopReason> {
        for piece in pieces {
            match (*piece, small_disks.checked_sub(1)) {
                (Piece::Move(step), _) => self
                    .lease
                    .push(&mut self.steps, [step.from, step.to].map(|peg| peg.index() as u8))?,
                (Piece::Leg { from, to }, Some(disk)) => {
                    let inner = self.inner(disk, [from, to])?;
                    self.follow(disk, &inner)?;
                }
                (Piece::Leg { .. }, None) => {}
            }
        }
        Ok(())
    }

    fn inner(&mut self, disk: usize, leg: [usize; 2]) -> Result<Rc<[Piece]>, StopReason> {
        if let Some(pieces) = self.opened.get(&(disk, leg)) {
            return Ok(Rc::clone(pieces));
        }
        let pieces = self.opener.open(disk, leg, |reached, ends| reached.walk_back(ends[0]))?;
        let pieces: Rc<[Piece]> = pieces.expect("a final cost has an explanation").into();
        self.lease.grow(size_of_val(&*pieces) + 128)?;
        self.opened.insert((disk, leg), Rc::clone(&pieces));
        Ok(pieces)
    }
}
