//! A*'s heuristic: exact costs for runs of disks, each run solved as if the others were not there.
//!
//! A move belongs to one disk, so the costs of runs that share no disk add up. Taking disks away
//! forbids no move of the rest as long as the size order holds; without it, each run is one disk.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use hanoi_kernels::{MAX_PEGS, Tuning, sweep_distances};
use hanoi_model::{Key, MoveTable, Peg, Target};
use hanoi_search::{Budget, Heuristic, Lease, Metering, Space, StopReason};

use super::Packing;
use crate::analysis::Reduced;

const MAX_ENTRIES: usize = 1 << 22;
const SWEEP_FROM_ENTRIES: usize = 1 << 10;
const UNREACHABLE: u32 = u32::MAX;

/// Runs that cover each disk once, each with the number of its table.
type Division = Vec<(Range<usize>, usize)>;

#[derive(Debug)]
pub(crate) struct PatternDatabases {
    pegs: usize,
    disks: usize,
    unit: u64,
    /// The cost to the goal of each placement of a run, read as a number in base `pegs`. Costs are
    /// in units, and cut to fit.
    tables: Vec<Vec<u32>>,
    /// For each goal, some ways to divide the disks.
    goals: Vec<Vec<Division>>,
    expanded: u64,
    lease: Lease,
}

impl PatternDatabases {
    pub(crate) fn build(
        relaxed: &Reduced,
        keeps_size_order: bool,
        tuning: Tuning,
        budget: &Budget,
    ) -> Result<Self, StopReason> {
        let table = &relaxed.table;
        let (pegs, disks, unit) = (table.pegs(), table.disks(), table.unit().millionths());
        // A database should be small beside the search that it is to shorten.
        let entries = ((MAX_ENTRIES / relaxed.goals.len().max(1)) as u64)
            .min(budget.memory_limit() / 64)
            .max(1);
        let longest = (entries.ilog(pegs as u64) as usize).min(disks.saturating_sub(2));
        let length = if keeps_size_order { longest.max(1) } else { 1 };
        let from_smallest: Vec<_> =
            (0..disks).step_by(length).map(|first| first..disks.min(first + length)).collect();
        let from_largest: Vec<_> =
            from_smallest.iter().rev().map(|run| disks - run.end..disks - run.start).collect();
        let mut divisions = vec![from_largest, from_smallest];
        divisions.dedup();

        let mut built = Self {
            pegs,
            disks,
            unit,
            tables: Vec::new(),
            goals: Vec::new(),
            expanded: 0,
            lease: budget.lease(),
        };
        let mut known = HashMap::new();
        for goal in &relaxed.goals {
            let mut with_table = |run: &Range<usize>| {
                let likeness: Vec<_> =
                    run.clone().map(|disk| (table.class(disk), goal[disk])).collect();
                let index = *known.entry(likeness).or_insert(built.tables.len());
                if index == built.tables.len() {
                    let costs = match is_for_sweep(table, run) {
                        true => built.swept(table, run.clone(), goal, tuning, budget),
                        false => built.searched(table, run.clone(), goal, budget),
                    };
                    built.tables.push(costs?);
                }
                Ok((run.clone(), index))
            };
            let divided = divisions
                .iter()
                .map(|runs| runs.iter().map(&mut with_table).collect())
                .collect::<Result<_, _>>()?;
            built.goals.push(divided);
        }
        Ok(built)
    }

    pub(crate) fn expanded(&self) -> u64 {
        self.expanded
    }

    pub(crate) fn heuristic<'a>(&'a self, packing: &'a Packing) -> Estimator<'a> {
        Estimator { databases: self, packing, placement: vec![Peg::new(0); self.disks] }
    }

    fn swept(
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
        self.expanded += sweep_distances(table, run, goal, tuning, budget, &record)? as u64;
        Ok(costs.into_iter().map(AtomicU32::into_inner).collect())
    }

    /// Dijkstra's search backwards from the goal.
    fn searched(
        &mut self,
        table: &MoveTable,
        run: Range<usize>,
        goal: &Target,
        budget: &Budget,
    ) -> Result<Vec<u32>, StopReason> {
        let pegs = self.pegs;
        let weights: Vec<usize> = (0..run.len()).map(|digit| pegs.pow(digit as u32)).collect();
        let mut costs = self.lease.filled(UNREACHABLE, pegs.pow(run.len() as u32))?;
        let mut ends = vec![0];
        for (wanted, weight) in goal[run.clone()].iter().zip(&weights) {
            let choices = wanted.map_or(0..pegs, |peg| peg.index()..peg.index() + 1);
            ends = ends
                .iter()
                .flat_map(|end| choices.clone().map(move |peg| end + (peg * weight) as u32))
                .collect();
        }
        ends.iter().for_each(|end| costs[*end as usize] = 0);
        let (mut waiting, mut tops) = (BTreeMap::from([(0, ends)]), vec![0; pegs]);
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
                (0..run.len()).fold(placement as u32, |rest, digit| {
                    let top = &mut tops[(rest % pegs as u32) as usize];
                    *top = digit.min(*top);
                    rest / pegs as u32
                });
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

/// `sweep` counts moves, so each must cost one unit. It pays only for a table of some size, and on
/// three pegs its layers are too thin.
fn is_for_sweep(table: &MoveTable, run: &Range<usize>) -> bool {
    table.uniform_price() == Some(table.unit())
        && (4..=MAX_PEGS).contains(&table.pegs())
        && table.pegs().pow(run.len() as u32) >= SWEEP_FROM_ENTRIES
}

pub(crate) struct Estimator<'a> {
    databases: &'a PatternDatabases,
    packing: &'a Packing,
    placement: Vec<Peg>,
}

impl<const N: usize, S: Space<State = Key<N>>> Heuristic<S> for Estimator<'_> {
    /// The nearest goal, each by the division of the disks that puts it farthest.
    fn estimate(&mut self, key: Key<N>) -> Option<u128> {
        self.packing.placement(key, &mut self.placement);
        let PatternDatabases { pegs, unit, tables, goals, .. } = self.databases;
        let of_run = |(run, table): &(Range<usize>, usize)| {
            let index = self.placement[run.clone()]
                .iter()
                .rfold(0, |index, peg| index * pegs + peg.index());
            Some(tables[*table][index]).filter(|cost| *cost != UNREACHABLE).map(u64::from)
        };
        let of_goal = |divisions: &Vec<Vec<_>>| {
            divisions.iter().try_fold(0, |most, runs| {
                Some(runs.iter().map(of_run).sum::<Option<u64>>()?.max(most))
            })
        };
        goals.iter().filter_map(of_goal).min().map(|units| u128::from(units) * u128::from(*unit))
    }
}
