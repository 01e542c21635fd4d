//! Builds the tables for 0 to `k` small disks, and chooses `k`.
//!
//! Each table is folded from the one before: a row comes from a search in which the next disk alone
//! is large, so that there is one tile for each peg.

use std::ops::Range;

use hanoi_model::Target;
use hanoi_search::{Budget, StopReason};

use super::failure::Failure;
use super::lane::Lane;
use super::orbits::Symmetry;
use super::ports::TilePort;
use super::problem::FoldProblem;
use super::row_search::{RowSearch, table_of_no_disks};
use super::table::{PortRow, Table};
use super::thin::{Round, thinned};
use crate::geometry::{Moves, Region, max_disks};
use crate::symmetry::Relabelling;
use crate::task::{Task, Tuning};

/// A further level was measured to pay once the tiles for each port exceed this times pegs squared.
const BREAK_EVEN: f64 = 5.0;

/// A table that has outgrown the caches pays only once the tiles exceed this times its cells.
const BREAK_EVEN_IN_MEMORY: f64 = 0.013;
/// Where the ports grow slowly, the next table and the search both take about their square. So the break-even
/// is a number of tiles. These are the measured ones, each after the growth below which it holds.
const ALWAYS_PAYS: [(f64, f64); 2] = [(1.2, 2_000.0), (1.55, 100_000.0)];
/// The growth is measured over this many levels.
const GROWTH_LEVELS: usize = 4;

/// With fewer disks the tables take no time worth saving.
const SYMMETRY_FROM_DISKS: usize = 13;

/// The placements of the ports, by level from one disk up, and then by pair.
pub(super) type SavedPorts = Vec<Vec<Vec<u64>>>;

/// Which ports the tables keep.
#[derive(Clone, Copy, Debug)]
pub(super) enum KeptPorts<'a> {
    All,
    Thinned { mirror: Option<Relabelling> },
    Saved(&'a SavedPorts),
}

#[derive(Debug)]
pub(super) struct Levels<'a, L> {
    task: Task<'a>,
    tuning: Tuning,
    symmetry: Symmetry,
    /// Indexed by the number of small disks.
    pub(super) tables: Vec<Table<L>>,
    /// How each table from one disk up was thinned.
    pub(super) rounds: Vec<Vec<Round>>,
}

impl<'a, L: Lane> Levels<'a, L> {
    /// `lower_bound` rises to the optimum of the disks that are folded so far, which the others can only add to.
    pub(super) fn build(
        task: Task<'a>,
        kept: KeptPorts,
        tuning: Tuning,
        budget: &Budget,
        lower_bound: &mut u128,
    ) -> Result<Self, Failure> {
        let pays = task.start.len() >= SYMMETRY_FROM_DISKS || tuning.small_disks.is_some();
        let symmetry = match kept {
            KeptPorts::All if pays => Symmetry::of(task, None),
            KeptPorts::Thinned { mirror } if pays => Symmetry::of(task, mirror),
            KeptPorts::Thinned { mirror } => Symmetry::only(task, mirror),
            // The first release kept ports without their images.
            KeptPorts::All | KeptPorts::Saved(_) => Symmetry::only(task, None),
        };
        let moves = Moves::new(task.table, 0..task.start.len());
        let first = table_of_no_disks(&moves, symmetry.goals.len(), tuning.instructions, budget)?;
        let mut levels = Self { task, tuning, symmetry, tables: vec![first], rounds: Vec::new() };
        while levels.small_disks() < task.start.len() && levels.wants_another(kept) {
            let depth = *lower_bound as f64 * task.table.unit().millionths() as f64 / 1e6;
            let positions = (task.table.pegs() as u128).saturating_pow(levels.small_disks() as u32);
            let table = levels.fold_next_disk(budget, &|| budget.report(depth, positions))?;
            let to_goals = &table.row(table.ports.first_end())[table.ports.first_end()..];
            let optimum =
                to_goals[..task.goals.len()].iter().min().filter(|cost| **cost < L::UNREACHED);
            *lower_bound = optimum.map_or(0, |cost| cost.cost()).max(*lower_bound);
            let (table, rounds) = match kept {
                KeptPorts::All => (table, Vec::new()),
                KeptPorts::Thinned { .. } => thinned(table, &levels.symmetry, budget)?,
                KeptPorts::Saved(saved) => (
                    table.keeping(&table.ports.find_all(&saved[levels.small_disks()])?, budget)?,
                    Vec::new(),
                ),
            };
            levels.tables.push(table);
            levels.rounds.push(rounds);
        }
        if task.start.len() - levels.small_disks() > max_disks(task.table.pegs()) {
            return Err(StopReason::BadCheckpoint.into());
        }
        Ok(levels)
    }

    pub(super) fn saved_ports(&self) -> SavedPorts {
        self.tables[1..].iter().map(|table| table.ports.placements()).collect()
    }

    /// The number of disks in the last table, which is `k` once all are built.
    pub(super) fn small_disks(&self) -> usize {
        self.tables.len() - 1
    }

    /// The search in which `disks` are the large ones, and all smaller disks are folded.
    pub(super) fn problem(&self, disks: Range<usize>) -> FoldProblem<'_, L> {
        let packing = self.task.packing();
        let table = &self.tables[disks.start];
        let tile = packing.pack_pegs(&self.task.start[disks.clone()]);
        let region = |goal: &Target| Region::of_target(packing, &goal[disks.clone()]);
        FoldProblem {
            table,
            start: TilePort { tile, port: table.ports.first_end() },
            goals: self.symmetry.goals.iter().map(region).collect(),
            moves: Moves::new(self.task.table, disks),
            backward: None,
            has_bases: false,
            contexts: None,
        }
    }

    /// The search over all the large disks.
    pub(super) fn top_problem(&self) -> FoldProblem<'_, L> {
        let mut problem = self.problem(self.small_disks()..self.task.start.len());
        problem.goals.truncate(self.task.goals.len());
        FoldProblem { has_bases: problem.table.is_total, ..problem }
    }

    /// A further level divides the tiles by the number of pegs, and takes about as long to build
    /// as a search over some tiles for each port.
    fn wants_another(&self, kept: KeptPorts) -> bool {
        let table = &self.tables[self.small_disks()];
        let (small, ports, highest) = (table.ports.disks, table.ports.count(), table.highest);
        if let KeptPorts::Saved(saved) = kept {
            return small < saved.len();
        }
        // A tile is one word, which limits the large disks.
        if self.task.start.len() - small > max_disks(self.task.table.pegs()) {
            return true;
        }
        if let Some(wanted) = self.tuning.small_disks {
            return small < wanted;
        }

        let pegs = self.task.table.pegs() as f64;
        let tiles = pegs.powi((self.task.start.len() - small) as i32);
        let ports = (ports + 1) as f64;
        // Wider lanes cost about as much as four levels gain.
        let would_widen = 4 * highest >= L::UNREACHED.cost();
        let worth = tiles / if would_widen { pegs.powi(4) } else { 1.0 };
        let growth = self.growth();
        ALWAYS_PAYS.iter().any(|(slower_than, above)| growth < *slower_than && worth > *above)
            || worth * self.symmetry.order() as f64 > BREAK_EVEN * pegs * pegs * ports
                && tiles > BREAK_EVEN_IN_MEMORY * ports * ports
    }

    /// The factor by which each of the last few disks has multiplied the ports.
    fn growth(&self) -> f64 {
        let Some([first, .., last]) = self.tables.last_chunk::<{ GROWTH_LEVELS + 1 }>() else {
            return f64::INFINITY;
        };
        (last.ports.count() as f64 / first.ports.count() as f64).powf(1.0 / GROWTH_LEVELS as f64)
    }

    /// The table for one more disk, before it is thinned.
    fn fold_next_disk(
        &self,
        budget: &Budget,
        report: &(dyn Fn() -> Result<(), StopReason> + Sync),
    ) -> Result<Table<L>, Failure> {
        let disk = self.small_disks();
        let problem = self.problem(disk..disk + 1);
        let larger = Moves::new(self.task.table, disk + 1..self.task.start.len());
        let ports = problem.table.ports.with_next_disk(&larger);
        let orbits = self.symmetry.orbits(&ports)?;
        let search = RowSearch::new(&problem, &ports, budget);
        let fill = |rows: &mut [PortRow<L>]| search.fill(rows, report);
        search.checked(Table::by_orbits(&ports, &orbits, self.tuning.instructions, budget, &fill)?)
    }
}
