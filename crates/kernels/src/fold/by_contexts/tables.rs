//! Builds a table for each context, from no small disks up to `k`.

use std::ops::Range;

use hanoi_model::Target;
use hanoi_search::{Budget, StopReason};

use super::census::Census;
use crate::fold::contexts::{Context, TileContexts};
use crate::fold::failure::Failure;
use crate::fold::lane::Lane;
use crate::fold::ports::{Port, PortIndex, TilePort};
use crate::fold::problem::FoldProblem;
use crate::fold::row_search::{RowSearch, table_of_no_disks};
use crate::fold::table::Table;
use crate::geometry::{Moves, Region};
use crate::instructions::InstructionSet;

#[derive(Debug)]
pub(super) struct ContextLevels<'a, L> {
    census: &'a Census<'a>,
    /// By the number of small disks, and by context.
    tables: Vec<Vec<Table<L>>>,
}

impl<'a, L: Lane> ContextLevels<'a, L> {
    pub(super) fn build(
        census: &'a Census<'a>,
        small_disks: usize,
        instructions: InstructionSet,
        budget: &Budget,
    ) -> Result<Self, Failure> {
        let first =
            table_of_no_disks(&census.moves, census.task.goals.len(), instructions, budget)?;
        let mut levels = Self { census, tables: vec![vec![first]] };
        for disk in 0..small_disks {
            let contexts = 0..census.levels[disk + 1].contexts.len();
            let tables = contexts.map(|context| levels.fold(disk, context, instructions, budget));
            let tables = tables.collect::<Result<_, _>>()?;
            levels.tables.push(tables);
        }
        Ok(levels)
    }

    /// The search over all the large disks.
    pub(super) fn top_problem(&self) -> FoldProblem<'_, L> {
        let disks = self.census.task.start.len();
        self.problem(self.tables.len() - 1..disks, self.census.supports_at_start(disks))
    }

    /// The search in which `disk` alone is large, and the table that comes of it.
    pub(super) fn below(&self, disk: usize, context: usize) -> (FoldProblem<'_, L>, &Table<L>) {
        let beneath = self.census.levels[disk + 1].contexts[context];
        (self.problem(disk..disk + 1, beneath), &self.tables[disk + 1][context])
    }

    /// Its `start` has a meaning only if `beneath` is as at the start.
    fn problem(&self, large: Range<usize>, beneath: Context) -> FoldProblem<'_, L> {
        let Census { task, moves, levels, .. } = self.census;
        let packing = moves.packing();
        let (level, tables) = (&levels[large.start], &self.tables[large.start][..]);
        let at_start = level.number_of(self.census.supports_at_start(large.start));
        let table = &tables[at_start.expect("the disks may rest where they start")];
        let tile = packing.pack_pegs(&task.start[large.clone()]);
        let region = |goal: &Target| Region::of_target(packing, &goal[large.clone()]);
        FoldProblem {
            table,
            start: TilePort { tile, port: table.ports.first_end() },
            goals: task.goals.iter().map(region).collect(),
            moves: moves.of(large.clone()),
            backward: None,
            has_bases: false,
            contexts: Some(TileContexts {
                landings: task.table,
                packing,
                level,
                tables,
                large,
                beneath,
            }),
        }
    }

    /// The table of `disk` and the smaller ones, in the context with this number.
    fn fold(
        &self,
        disk: usize,
        context: usize,
        instructions: InstructionSet,
        budget: &Budget,
    ) -> Result<Table<L>, Failure> {
        let level = &self.census.levels[disk + 1];
        let has_start = level.number_of(self.census.supports_at_start(disk + 1)) == Some(context);
        let larger = self.census.moves.of(disk + 1..self.census.task.start.len());
        let ports = self.ports(disk, level.contexts[context], &larger, budget)?;
        let problem = self.problem(disk..disk + 1, level.contexts[context]);
        let search = RowSearch::new(&problem, &ports, budget);
        let table = Table::filled(&ports, instructions, budget, &|rows| {
            // The start's row is the last.
            let count = rows.len() - usize::from(!has_start);
            search.fill(&mut rows[..count], &|| budget.check_time())
        })?;
        search.checked(table)
    }

    /// Puts `disk` under each port of the smaller ones, on each peg where it may rest.
    fn ports(
        &self,
        disk: usize,
        context: Context,
        larger: &Moves,
        budget: &Budget,
    ) -> Result<PortIndex, StopReason> {
        let packing = larger.packing();
        let places = self.census.resting_places(disk, context);
        let below = |context: usize| &self.tables[disk][context].ports;
        let most: usize = places.iter().map(|(_, context)| below(*context).count()).sum();
        budget.check_memory(most * size_of::<Port>())?;
        let of_pair = |(pair, pegs): (usize, [usize; 2])| {
            let outside =
                places.iter().filter(|(peg, _)| larger.joins(pegs) && !pegs.contains(peg));
            outside.flat_map(|(peg, context)| below(*context).on_next_disk(pair, *peg)).collect()
        };
        let by_pair = packing.pairs().enumerate().map(of_pair).collect();
        Ok(PortIndex::new(packing, disk + 1, self.census.task.goals.len(), by_pair))
    }
}
