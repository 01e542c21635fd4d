//! Fills the rows of a table, each by a search in which the table's largest disk alone is large.
//!
//! There is then one tile for each peg, and most offers at a pair's ports are needed. So a whole batch
//! of rows makes each large move together, until no move lowers a cost.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use hanoi_search::{Budget, StopReason};

use super::failure::Failure;
use super::lane::Lane;
use super::ports::{PortIndex, TilePort};
use super::problem::FoldProblem;
use super::product::{BATCH_ROWS, Batch, Sources};
use super::row::{self, vectorised};
use super::table::{PortRow, Table};
use crate::geometry::{Moves, PairMove};
use crate::instructions::InstructionSet;
use crate::parallel;

pub(super) struct RowSearch<'a, L> {
    problem: &'a FoldProblem<'a, L>,
    /// Those of the table that is being filled.
    ports: &'a PortIndex,
    budget: &'a Budget,
    has_overflowed: AtomicBool,
}

/// For each peg that the large disk has reached, the costs from each origin of a batch.
type Tiles<'a, L> = Vec<Option<Batch<'a, L>>>;

impl<'a, L: Lane> RowSearch<'a, L> {
    pub(super) fn new(
        problem: &'a FoldProblem<'a, L>,
        ports: &'a PortIndex,
        budget: &'a Budget,
    ) -> Self {
        Self { problem, ports, budget, has_overflowed: AtomicBool::new(false) }
    }

    /// `report` is called before each batch, and may stop the work.
    pub(super) fn fill(
        &self,
        rows: &mut [PortRow<L>],
        report: &(dyn Fn() -> Result<(), StopReason> + Sync),
    ) -> Result<(), StopReason> {
        let same_tile =
            |a: &PortRow<L>, b: &PortRow<L>| self.origin(a.0).tile == self.origin(b.0).tile;
        let runs = rows.chunk_by_mut(same_tile);
        let mut batches: Vec<_> = runs.flat_map(|run| run.chunks_mut(BATCH_ROWS)).collect();
        parallel::try_for_each(&mut batches, &|rows| {
            report()?;
            let tiles = self.search(rows)?;
            for (index, (_, row)) in rows.iter_mut().enumerate() {
                self.read_row(&tiles, index, row);
            }
            Ok(())
        })
    }

    fn origin(&self, port: usize) -> TilePort {
        self.ports.get(port).map_or(self.problem.start, |port| port.below)
    }

    /// The origins of all the `rows` must lie in one tile.
    fn search(&self, rows: &[PortRow<L>]) -> Result<Tiles<'a, L>, StopReason> {
        let Self { problem, budget, .. } = *self;
        let first = self.origin(rows[0].0).tile;
        let table = problem.table_of(first);
        let mut costs = Batch::new(table, rows.len(), budget)?;
        for (index, (port, _)) in rows.iter().enumerate() {
            costs.row_mut(index).copy_from_slice(table.row(self.origin(*port).port));
        }
        let mut tiles: Tiles<L> = (0..problem.moves.packing().pegs()).map(|_| None).collect();
        tiles[first as usize] = Some(costs);

        let mut waiting = VecDeque::from([first]);
        while let Some(tile) = waiting.pop_front() {
            for exit in problem.moves.candidates(tile) {
                let Some(price) = problem.price(tile, exit) else { continue };
                if self.make_move(&mut tiles, rows.len(), exit, price)?
                    && !waiting.contains(&exit.after)
                {
                    waiting.push_back(exit.after);
                }
            }
        }
        Ok(tiles)
    }

    /// Makes a large move at every port of its pair, in each of the `rows`. Says whether any cost fell.
    fn make_move(
        &self,
        tiles: &mut Tiles<'a, L>,
        rows: usize,
        exit: PairMove,
        price: u64,
    ) -> Result<bool, StopReason> {
        let Self { problem, budget, .. } = *self;
        let table = problem.table_of(exit.after);
        // With contexts, the two tiles may number the pair's ports from different places.
        let (own, theirs) = (
            table.ports.padded(exit.pair),
            problem.table_of(exit.from as u64).ports.padded(exit.pair),
        );
        if own.is_empty() {
            return Ok(false);
        }
        let mut after = match tiles[exit.to].take() {
            Some(reached) => reached,
            None => Batch::new(table, rows, budget)?,
        };
        let before = tiles[exit.from].as_ref().expect("the move leaves a tile that is reached");
        let mut lease = budget.lease();
        lease.grow(rows * own.len() * size_of::<L>())?;
        let mut offers = vec![L::UNREACHED; own.len()];
        let mut sources = Vec::with_capacity(rows);
        let (price, mut highest) = (L::settled(price.into()), L::zero());
        vectorised!(table.instructions, {
            for index in 0..rows {
                let exits = &before.row(index)[theirs.clone()];
                highest = highest.max(row::highest(exits));
                offers.fill(L::UNREACHED);
                row::relax(&mut offers, price, exits);
                let costs = &mut after.row_mut(index)[own.clone()];
                sources.push(Sources::below(&offers, costs));
                row::relax(costs, L::zero(), &offers);
            }
        });
        let has_fallen = !sources.iter().all(Sources::is_empty);
        if highest.cost() + problem.highest_step() >= L::UNREACHED.cost() {
            self.has_overflowed.store(true, Relaxed);
        }
        if has_fallen {
            // The pair's own ports serve only to take the move back, which can pay only with contexts.
            let resume = if problem.contexts.is_some() { own.start } else { own.end };
            after.spread(exit.pair, &sources, &[0..own.start, resume..table.width], budget)?;
        }
        tiles[exit.to] = Some(after);
        Ok(has_fallen)
    }

    /// Gathers the costs from one origin into its `row` of the new table.
    fn read_row(&self, tiles: &Tiles<L>, index: usize, row: &mut [L]) {
        let Self { problem, ports, .. } = self;
        let costs_in = |tile: u64| tiles[tile as usize].as_ref().map(|costs| costs.row(index));
        for (pair, of_pair) in ports.by_pair.iter().enumerate() {
            // The pair has one run of ports for each peg that the new disk may lie on.
            let costs = &mut row[ports.of_pair(pair)];
            let mut done = 0;
            while let Some(first) = of_pair.get(done) {
                let run = problem.table_of(first.below.tile).ports.of_pair(pair);
                if let Some(found) = costs_in(first.below.tile) {
                    costs[done..][..run.len()].copy_from_slice(&found[run.clone()]);
                }
                done += run.len();
            }
        }
        for (goal, cost) in row[ports.first_end()..][..ports.goals].iter_mut().enumerate() {
            let accepted =
                (0..tiles.len() as u64).filter(|tile| problem.goals[goal].contains(*tile));
            let in_tile =
                |tile| Some(costs_in(tile)?[problem.table_of(tile).ports.first_end() + goal]);
            *cost = accepted.filter_map(in_tile).min().unwrap_or(L::UNREACHED);
        }
    }

    /// Fails if the costs of the filled `table` have outgrown the lanes.
    pub(super) fn checked(&self, table: Table<L>) -> Result<Table<L>, Failure> {
        // Thinning adds two costs, so their sum must fit too.
        if self.has_overflowed.load(Relaxed) || 2 * table.highest >= L::UNREACHED.cost() {
            return Err(Failure::Overflow);
        }
        Ok(table)
    }
}

/// With no disks there is one placement, which is every port and every goal, so all costs are 0.
pub(super) fn table_of_no_disks<L: Lane>(
    large: &Moves,
    goals: usize,
    instructions: InstructionSet,
    budget: &Budget,
) -> Result<Table<L>, StopReason> {
    let ports = PortIndex::of_no_disks(large, goals);
    Table::new(&ports, instructions, budget, &|_, row| {
        (0..ports.pairs()).for_each(|pair| row[ports.of_pair(pair)].fill(L::zero()));
        row[ports.first_end()..][..ports.goals].fill(L::zero());
        Ok(())
    })
}
