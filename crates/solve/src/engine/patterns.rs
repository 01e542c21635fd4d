//! A*'s heuristic: exact costs for runs of disks, each run solved as if the others were not there.
//!
//! A move belongs to one disk, so the costs of runs that share no disk add up. Taking disks away
//! forbids no move of the rest as long as the size order holds; without it, each run is one disk.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use hanoi_kernels::{Direction, MAX_PEGS, Recording, Tuning, sweep_distances};
use hanoi_model::{Key, MoveTable, Peg, Target};
use hanoi_search::{Budget, Heuristic, Lease, StopReason};

use super::packing::Packing;
use crate::analysis::TableForm;

/// The most placements in one table, where there is one goal.
const MAX_ENTRIES: usize = 1 << 22;
const SWEEP_FROM_ENTRIES: usize = 1 << 10;
const UNREACHABLE: u32 = u32::MAX;

/// A run of disks, and the index of the table that holds its costs.
#[derive(Debug)]
struct Pattern {
    disks: Range<usize>,
    table: usize,
}

/// Patterns that cover each disk once, so that their costs add up.
type Partition = Vec<Pattern>;

#[derive(Debug)]
pub(crate) struct PatternDatabases {
    pegs: usize,
    disks: usize,
    unit: u64,
    /// The cost to the goal of each placement of a run, read as a number in base `pegs`. Costs are
    /// in units, and cut to fit.
    tables: Vec<Vec<u32>>,
    /// For each goal, some ways to divide the disks.
    goals: Vec<Vec<Partition>>,
    pub(crate) expanded: u64,
    lease: Lease,
}

impl PatternDatabases {
    pub(crate) fn build(
        relaxation: &TableForm,
        keeps_size_order: bool,
        tuning: Tuning,
        budget: &Budget,
    ) -> Result<Self, StopReason> {
        let length = if keeps_size_order { run_length(relaxation, budget) } else { 1 };
        Self::with_runs_of(length, relaxation, tuning, budget)
    }

    /// With one run of all the disks the estimate is the exact cost, up to [`Self::greatest_cost`].
    pub(crate) fn with_runs_of(
        length: usize,
        relaxation: &TableForm,
        tuning: Tuning,
        budget: &Budget,
    ) -> Result<Self, StopReason> {
        let TableForm { table, goals, .. } = relaxation;
        let mut built = Self {
            pegs: table.pegs(),
            disks: table.disks(),
            unit: table.unit().millionths(),
            tables: Vec::new(),
            goals: Vec::new(),
            expanded: 0,
            lease: budget.lease(),
        };

        let divisions = divide(table.disks(), length);
        // Runs whose disks have the same prices and goals share a table.
        let mut known = HashMap::new();
        for goal in goals {
            let mut pattern = |run: &Range<usize>| {
                let key: Vec<_> = run.clone().map(|disk| (table.class(disk), goal[disk])).collect();
                let index = *known.entry(key).or_insert(built.tables.len());
                if index == built.tables.len() {
                    let costs = if is_for_sweep(table, run) {
                        built.costs_by_sweep(table, run.clone(), goal, tuning, budget)?
                    } else {
                        built.costs_by_dijkstra(table, run.clone(), goal, budget)?
                    };
                    built.tables.push(costs);
                }
                Ok(Pattern { disks: run.clone(), table: index })
            };
            let partitions = divisions.iter().map(|runs| runs.iter().map(&mut pattern).collect());
            let partitions = partitions.collect::<Result<_, StopReason>>()?;
            built.goals.push(partitions);
        }
        Ok(built)
    }

    /// Greater costs are cut to this one, in millionths.
    pub(crate) fn greatest_cost(&self) -> u128 {
        u128::from(UNREACHABLE - 1) * u128::from(self.unit)
    }

    pub(super) fn heuristic<'a, const N: usize>(
        &'a self,
        packing: &'a Packing,
    ) -> Heuristic<'a, Key<N>> {
        let mut placement = vec![Peg::new(0); self.disks];
        Box::new(move |key| {
            packing.placement(key, &mut placement);
            self.estimate(&placement)
        })
    }

    /// The cost to the nearest goal, where each goal counts by the partition that puts it farthest.
    pub(crate) fn estimate(&self, placement: &[Peg]) -> Option<u128> {
        let of_pattern = |pattern: &Pattern| {
            let pegs = &placement[pattern.disks.clone()];
            let index = pegs.iter().rfold(0, |index, peg| index * self.pegs + peg.index());
            let cost = self.tables[pattern.table][index];
            (cost != UNREACHABLE).then_some(u64::from(cost))
        };
        let of_goal = |partitions: &Vec<Partition>| {
            partitions.iter().try_fold(0, |most, patterns| {
                Some(patterns.iter().map(of_pattern).sum::<Option<u64>>()?.max(most))
            })
        };
        let units = self.goals.iter().filter_map(of_goal).min()?;
        Some(u128::from(units) * u128::from(self.unit))
    }

    fn costs_by_sweep(
        &mut self,
        table: &MoveTable,
        run: Range<usize>,
        goal: &Target,
        tuning: Tuning,
        budget: &Budget,
    ) -> Result<Vec<u32>, StopReason> {
        let entries = self.pegs.pow(run.len() as u32);
        self.lease.grow(entries * size_of::<u32>())?;
        let costs: Vec<_> = (0..entries).map(|_| AtomicU32::new(UNREACHABLE)).collect();
        let record = |placement: usize, moves: usize| costs[placement].store(moves as u32, Relaxed);
        self.expanded += sweep_distances(
            table,
            run,
            Direction::To,
            goal,
            tuning,
            budget,
            Recording::of_all(&record),
        )? as u64;
        Ok(costs.into_iter().map(AtomicU32::into_inner).collect())
    }

    /// Dijkstra's search backwards from the goal.
    fn costs_by_dijkstra(
        &mut self,
        table: &MoveTable,
        run: Range<usize>,
        goal: &Target,
        budget: &Budget,
    ) -> Result<Vec<u32>, StopReason> {
        let pegs = self.pegs;
        let weights: Vec<usize> = (0..run.len()).map(|digit| pegs.pow(digit as u32)).collect();
        let mut costs = self.lease.filled(UNREACHABLE, pegs.pow(run.len() as u32))?;
        // The search starts from every placement that meets the goal.
        let mut ends = vec![0];
        for (wanted, weight) in goal[run.clone()].iter().zip(&weights) {
            let choices = wanted.map_or(0..pegs, |peg| peg.index()..peg.index() + 1);
            let extend = |end: u32| choices.clone().map(move |peg| end + (peg * weight) as u32);
            ends = ends.into_iter().flat_map(extend).collect();
        }
        ends.iter().for_each(|end| costs[*end as usize] = 0);
        let mut waiting = BTreeMap::from([(0, ends)]);
        let mut tops = vec![0; pegs];
        while let Some((cost, placements)) = waiting.pop_first() {
            for placement in placements.into_iter().map(|placement| placement as usize) {
                if costs[placement] != cost {
                    continue;
                }
                self.expanded += 1;
                if self.expanded.is_multiple_of(256) {
                    budget.check_time()?;
                }
                tops.fill(usize::MAX);
                let mut rest = placement as u32;
                for digit in 0..run.len() {
                    let top = &mut tops[(rest % pegs as u32) as usize];
                    *top = digit.min(*top);
                    rest /= pegs as u32;
                }
                for (to, from) in
                    Peg::routes(pegs).filter(|(to, from)| tops[to.index()] < tops[from.index()])
                {
                    let digit = tops[to.index()];
                    let Some(price) = table.price(run.start + digit, from, to) else { continue };
                    let before =
                        placement + from.index() * weights[digit] - to.index() * weights[digit];
                    let total = (u64::from(cost) + price.millionths() / self.unit)
                        .min(u64::from(UNREACHABLE) - 1) as u32;
                    if total < costs[before] {
                        costs[before] = total;
                        waiting.entry(total).or_default().push(before as u32);
                    }
                }
            }
        }
        Ok(costs)
    }
}

/// A database should be small beside the search that it is to shorten.
fn run_length(TableForm { table, goals, .. }: &TableForm, budget: &Budget) -> usize {
    let entries =
        ((MAX_ENTRIES / goals.len().max(1)) as u64).min(budget.memory_limit() / 64).max(1);
    (entries.ilog(table.pegs() as u64) as usize).min(table.disks().saturating_sub(2)).max(1)
}

/// `sweep` counts moves, so each must cost one unit. It pays only for a table of some size, and on
/// three pegs its layers are too thin.
fn is_for_sweep(table: &MoveTable, run: &Range<usize>) -> bool {
    table.uniform_price() == Some(table.unit())
        && (4..=MAX_PEGS).contains(&table.pegs())
        && table.pegs().pow(run.len() as u32) >= SWEEP_FROM_ENTRIES
}

/// Cuts the disks into runs of `length`: from the largest, and from the smallest if that differs.
fn divide(disks: usize, length: usize) -> Vec<Vec<Range<usize>>> {
    let from_smallest: Vec<_> =
        (0..disks).step_by(length).map(|first| first..disks.min(first + length)).collect();
    let from_largest = from_smallest.iter().rev().map(|run| disks - run.end..disks - run.start);
    let mut divisions = vec![from_largest.collect(), from_smallest];
    divisions.dedup();
    divisions
}
