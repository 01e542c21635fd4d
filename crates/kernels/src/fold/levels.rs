//! The tables for 0 to `k` small disks. Each is folded from the one before: a row comes from a
//! search over the few tiles of the next disk.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use hanoi_model::Target;
use hanoi_search::{Budget, Metering, StopReason};

use super::Failure;
use super::halves::Mirror;
use super::lane::Lane;
use super::shard::Shard;
use super::stage::{Spot, Stage};
use super::table::{Port, Table};
use super::thin::thinned;
use crate::geometry::{Layout, Moves, Region};
use crate::{Task, Tuning};

/// Times the square of the pegs, the tiles to a port at which a further level was measured to pay.
const BREAK_EVEN: f64 = 5.0;

/// The ports of each level from one disk up, by pair.
pub(super) type Placements = Vec<Vec<Vec<u64>>>;

/// Which ports the tables hold.
#[derive(Clone, Copy, Debug)]
pub(super) enum Ports<'a> {
    /// As counting needs.
    All,
    /// Enough for one cheapest path, and the image of each in the mirror.
    Needed(Option<Mirror>),
    /// Those of a saved search.
    Given(&'a Placements),
}

#[derive(Debug)]
pub(super) struct Levels<'a, L> {
    task: Task<'a>,
    layout: Layout,
    tuning: Tuning,
    tables: Vec<Table<L>>,
}

impl<'a, L: Lane> Levels<'a, L> {
    pub(super) fn build(
        task: Task<'a>,
        ports: Ports,
        tuning: Tuning,
        budget: &Budget,
    ) -> Result<Self, Failure> {
        let layout = Layout::new(task.table.pegs());
        let mut levels = Self { task, layout, tuning, tables: Vec::new() };
        levels.tables.push(levels.ground(budget)?);
        while levels.small_disks() < task.start.len() && levels.wants_another(ports) {
            let (table, disks) = (levels.next(budget)?, levels.tables.len());
            levels.tables.push(match ports {
                Ports::All => table,
                Ports::Needed(mut mirror) => {
                    mirror.iter_mut().for_each(|mirror| mirror.disks = disks);
                    thinned(table, mirror, tuning.instructions, budget)?
                }
                Ports::Given(given) => {
                    let kept =
                        table.places_of(&given[disks - 1]).ok_or(StopReason::BadCheckpoint)?;
                    table.keeping(&kept, budget)?
                }
            });
        }
        Ok(levels)
    }

    pub(super) fn placements(&self) -> Placements {
        let of_pair =
            |table: &Table<L>, pair| table.ports(pair).iter().map(|port| port.placement).collect();
        let of_level =
            |table: &Table<L>| (0..table.pairs()).map(|pair| of_pair(table, pair)).collect();
        self.tables[1..].iter().map(of_level).collect()
    }

    /// `k`.
    pub(super) fn small_disks(&self) -> usize {
        self.tables.len() - 1
    }

    pub(super) fn table(&self, small_disks: usize) -> &Table<L> {
        &self.tables[small_disks]
    }

    /// The search in which `disks` are the large ones, and all below them are folded.
    pub(super) fn stage(&self, disks: Range<usize>) -> Stage<'_, L> {
        let region = |goal: &Target| Region::of_target(self.layout, goal[disks.clone()].to_vec());
        Stage {
            table: &self.tables[disks.start],
            goals: self.task.goals.iter().map(region).collect(),
            moves: Moves::new(self.task.table, disks),
            instructions: self.tuning.instructions,
            far_half: None,
            has_bases: false,
            // The two smallest large disks make most moves.
            local_bits: self.layout.bits(2),
        }
    }

    /// The search over all the large disks.
    pub(super) fn top_stage(&self) -> Stage<'_, L> {
        let stage = self.stage(self.small_disks()..self.task.start.len());
        Stage { has_bases: stage.table.is_total(), ..stage }
    }

    /// The start, in the search over all the large disks.
    pub(super) fn origin(&self) -> Spot {
        let small = self.small_disks();
        (self.layout.pack_pegs(&self.task.start[small..]), self.tables[small].ends())
    }

    /// A row of `above`, the table that takes in `disk`, as a spot in the search over that disk.
    pub(super) fn source(&self, disk: usize, above: &Table<L>, place: usize) -> Spot {
        let start = || (self.task.start[disk].index() as u64, self.tables[disk].ends());
        above.port(place).map_or_else(start, |port| (port.peg as u64, port.below))
    }

    /// A further level divides the tiles by the number of pegs, and takes about as long to build
    /// as a search over some tiles for each port.
    fn wants_another(&self, ports: Ports) -> bool {
        let (small, table) = (self.small_disks(), &self.tables[self.small_disks()]);
        let large = self.task.start.len() - small;
        let given = if let Ports::Given(given) = ports { Some(given.len()) } else { None };
        if let Some(wanted) = given.or(self.tuning.small_disks) {
            return small < wanted;
        }
        let pegs = self.layout.pegs() as f64;
        let tiles_per_port = pegs.powi(large as i32) / (table.port_count() + 1) as f64;
        // Wider lanes cost about as much as four levels gain.
        let would_widen = 4 * table.highest() >= L::FAR.cost();
        tiles_per_port > BREAK_EVEN * pegs * pegs * if would_widen { pegs.powi(4) } else { 1.0 }
    }

    /// The pairs that some disk above the `small` ones may cross. The others need no ports.
    fn pairs_above(&self, small: usize) -> impl Iterator<Item = Option<[usize; 2]>> {
        let moves = Moves::new(self.task.table, small..self.task.start.len());
        self.layout.pairs().map(move |pegs| moves.joins(pegs).then_some(pegs))
    }

    /// With no disks there is one placement, and it is every port and every goal.
    fn ground(&self, budget: &Budget) -> Result<Table<L>, Failure> {
        let (port, goals) = (Port { placement: 0, peg: 0, below: 0 }, self.task.goals.len());
        let ports = self.pairs_above(0).map(|pegs| pegs.map(|_| port).into_iter().collect());
        Ok(Table::new(ports.collect(), goals, budget, |shape, _, row| {
            (0..shape.pairs()).for_each(|pair| row[shape.places(pair)].fill(L::ZERO));
            row[shape.ends()..][..goals].fill(L::ZERO);
            Ok(())
        })?)
    }

    fn next(&self, budget: &Budget) -> Result<Table<L>, Failure> {
        let (disk, goals) = (self.small_disks(), self.task.goals.len());
        let (stage, below) = (self.stage(disk..disk + 1), &self.tables[disk]);
        let ports_of = |(pair, pegs): (usize, Option<[usize; 2]>)| {
            let is_free = move |peg: &usize| pegs.is_some_and(|pegs| !pegs.contains(peg));
            let under = |peg: usize| {
                below.places(pair).zip(below.ports(pair)).map(move |(below, port)| Port {
                    placement: port.placement | (peg as u64) << self.layout.bits(disk),
                    peg,
                    below,
                })
            };
            (0..self.layout.pegs()).filter(is_free).flat_map(under).collect()
        };
        let ports = self.pairs_above(disk + 1).enumerate().map(ports_of).collect();
        let overflowed = AtomicBool::new(false);
        let table = Table::new(ports, goals, budget, |shape, place, row| {
            budget.check_time()?;
            let search = Shard::exhaustive(&stage, self.source(disk, shape, place), budget)?;
            overflowed.fetch_or(search.may_have_overflowed(), Relaxed);
            for pair in (0..shape.pairs()).filter(|pair| !shape.ports(*pair).is_empty()) {
                let side = below.ports(pair).len();
                let runs = row[shape.places(pair)].chunks_mut(side);
                for (costs, ports) in runs.zip(shape.ports(pair).chunks(side)) {
                    if let Some(tile) = search.tiles().get(&(ports[0].peg as u64)) {
                        costs.copy_from_slice(&tile.row[below.places(pair)]);
                    }
                }
            }
            for (goal, cost) in row[shape.ends()..][..goals].iter_mut().enumerate() {
                *cost = search.finishes(goal).min().map_or(L::FAR, |best| L::settled(best.cost));
            }
            Ok(())
        })?;
        // Thinning adds two costs.
        if overflowed.into_inner() || 2 * table.highest() >= L::FAR.cost() {
            return Err(Failure::Overflow);
        }
        Ok(table)
    }
}
