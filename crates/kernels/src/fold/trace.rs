//! Follows final costs back to the origin. It goes by a fixed rule, so that the path that is found
//! never depends on the threads.

use std::collections::BTreeSet;

use hanoi_model::Step;
use hanoi_search::{Budget, StopReason};
use rustc_hash::FxHashSet;

use super::count::{Node, PathGraph};
use super::lane::Lane;
use super::levels::Levels;
use super::path::{Leg, Segment, cheapest};
use super::ports::TilePort;
use super::problem::FoldProblem;
use super::shard::Shard;
use super::table::Table;
use super::tile::Tile;

/// A large move, and the port at which it enters a tile.
#[derive(Clone, Copy)]
struct Entry {
    step: Step,
    port: usize,
}

/// The costs of a finished search.
pub(super) struct FinalCosts<'a, L> {
    pub(super) problem: &'a FoldProblem<'a, L>,
    pub(super) tile_of: &'a dyn Fn(u64) -> Option<&'a Tile<L>>,
    pub(super) origin: TilePort,
    /// Offers above this cost may not be final.
    pub(super) horizon: u128,
}

impl<L: Lane> FinalCosts<'_, L> {
    pub(super) fn cost(&self, at: TilePort) -> Option<u128> {
        (self.tile_of)(at.tile)?.cost(at.port)
    }

    /// Whether the cost `at` a port is that of a leg straight from the origin.
    fn is_direct(&self, at: TilePort) -> bool {
        if at.tile != self.origin.tile {
            return false;
        }
        let leg = self.problem.table_of(at.tile).row(self.origin.port)[at.port];
        leg < L::UNREACHED && Some(leg.cost()) == self.cost(at)
    }

    /// Goes through the ports from which a large move and then a leg lead to `at` at exactly its
    /// cost. Returns the first that `accept` takes, and the move.
    fn find_source(
        &self,
        at: TilePort,
        accept: &mut dyn FnMut(TilePort) -> bool,
    ) -> Option<(TilePort, Entry)> {
        let table = self.problem.table_of(at.tile);
        let here = (self.tile_of)(at.tile)?;
        for exit in self.problem.moves.candidates(at.tile) {
            let Some(price) = self.problem.price(exit.after, exit.reversed(at.tile)) else {
                continue;
            };
            let Some(there) = (self.tile_of)(exit.after) else { continue };
            // With contexts, the two tiles may number the pair's ports from different places.
            let theirs = self.problem.table_of(exit.after).ports.of_pair(exit.pair);
            for (port, their_port) in table.ports.of_pair(exit.pair).zip(theirs) {
                let entry = here.cost(port).filter(|cost| *cost <= self.horizon);
                let onward = || here.row[port].to_settled().plus(table.row(port)[at.port]);
                let is_source = entry.is_some()
                    && there.cost(their_port).map(|cost| cost + u128::from(price)) == entry
                    && onward() == here.row[at.port].to_settled();
                let source = TilePort { tile: exit.after, port: their_port };
                if is_source && accept(source) {
                    return Some((source, Entry { step: exit.step_back(), port }));
                }
            }
        }
        None
    }

    /// One cheapest path to `end`, unless its cost rests on an offer past the horizon.
    ///
    /// At each port it takes the first source. Free moves could lead that in a circle, so it is a
    /// depth-first search that never returns to a port.
    pub(super) fn path_to(&self, end: TilePort) -> Option<Vec<Segment>> {
        let mut seen = FxHashSet::from_iter([end]);
        let mut stack = vec![(end, None)];
        loop {
            let (at, _) = *stack.last()?;
            if self.is_direct(at) {
                break;
            }
            match self.find_source(at, &mut |source| seen.insert(source)) {
                Some((source, entry)) => stack.push((source, Some(entry))),
                None => drop(stack.pop()),
            }
        }
        let mut path = Vec::new();
        let mut from = self.origin.port;
        for (at, entry) in stack.into_iter().rev() {
            let context = self.problem.context_of(at.tile);
            path.push(Segment::Leg(Leg { context, from, to: at.port }));
            if let Some(Entry { step, port }) = entry {
                path.push(Segment::Move(step));
                from = port;
            }
        }
        Some(path)
    }

    /// All the cheapest paths to `ends`.
    pub(super) fn paths_to(&self, ends: Vec<TilePort>) -> PathGraph {
        let mut waiting = BTreeSet::new();
        waiting.extend(ends.iter().map(|end| (self.cost(*end), *end)));
        let mut nodes = Vec::new();
        while let Some((_, at)) = waiting.pop_last() {
            let mut sources = Vec::new();
            self.find_source(at, &mut |source| {
                sources.push(Some(source));
                waiting.insert((self.cost(source), source));
                false
            });
            if self.is_direct(at) {
                sources.push(None);
            }
            nodes.push(Node { at, sources });
        }
        PathGraph { origin: self.origin, ends, nodes }
    }
}

/// Splits legs at the moves of their largest disk, by repeating the searches that filled the tables.
pub(super) struct LegSplitter<'a, L> {
    levels: &'a Levels<'a, L>,
    /// For each disk, the search in which it alone is large.
    problems: Vec<FoldProblem<'a, L>>,
    budget: &'a Budget,
}

impl<'a, L: Lane> LegSplitter<'a, L> {
    pub(super) fn new(levels: &'a Levels<'a, L>, budget: &'a Budget) -> Self {
        let problems = (0..levels.small_disks()).map(|disk| levels.problem(disk..disk + 1));
        Self { levels, problems: problems.collect(), budget }
    }

    /// [`split_leg`], for a leg whose largest disk is `disk`.
    pub(super) fn split<T>(
        &self,
        disk: usize,
        leg: Leg,
        read: fn(&FinalCosts<L>, Vec<TilePort>) -> T,
    ) -> Result<T, StopReason> {
        split_leg(&self.problems[disk], &self.levels.tables[disk + 1], leg, self.budget, read)
    }
}

/// Runs `problem`, whose one large disk is the largest of a leg in the table `above`.
/// Hands `read` the costs, and the ports at which the leg may end.
pub(super) fn split_leg<L: Lane, T>(
    problem: &FoldProblem<L>,
    above: &Table<L>,
    leg: Leg,
    budget: &Budget,
    read: fn(&FinalCosts<L>, Vec<TilePort>) -> T,
) -> Result<T, StopReason> {
    budget.check_time()?;
    let (horizon, above) = (above.row(leg.from)[leg.to].cost(), &above.ports);
    let origin = above.get(leg.from).map_or(problem.start, |port| port.below);
    let search = Shard::alone(problem, origin, horizon, budget)?;
    let ends = match above.get(leg.to) {
        Some(port) => vec![port.below],
        None => {
            let ends = cheapest(search.ends(leg.to - above.first_end()).collect());
            ends.iter().map(|end| end.at).collect()
        }
    };
    let tile_of = &|id| search.tiles.get(&id);
    Ok(read(&FinalCosts { problem, tile_of, origin, horizon }, ends))
}
