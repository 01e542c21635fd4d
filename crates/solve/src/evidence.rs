//! The searches behind a certificate. They prove nothing by themselves: the checker does.

use std::collections::BTreeMap;

use hanoi_model::{Peg, Step};
use hanoi_rules::{Error, Inspecting};
use hanoi_search::{Budget, Lease, Metering, StopReason, Tree, cheapest_tree};

use crate::analysis::{Analysis, Reduced};
use crate::engine::{self, Job, Packing, PuzzleSpace};
use crate::methods::three_peg::{self, TableEntry};
use crate::{SolveError, Solver};

/// Gathers evidence about one puzzle.
#[derive(Debug)]
pub struct Witness<'a> {
    solver: Solver<'a>,
    analysis: Analysis,
}

/// For every placement, as a number in base `pegs` with the smallest disk lowest: how many units
/// its cost from the start falls short of some bound, or 0.
#[derive(Debug)]
pub struct Shortfalls {
    pub labels: Vec<u32>,
    _lease: Lease,
}

impl Witness<'_> {
    /// The move table's unit in millionths, if the puzzle is one.
    pub fn unit(&self) -> Option<u64> {
        self.analysis.reduced().ok().map(|reduced| reduced.table.unit().millionths())
    }

    /// For a move table on three pegs: the tables for each goal in size order and each disk.
    pub fn cost_tables<E: From<StopReason>>(
        &self,
        mut visit: impl FnMut(&[TableEntry]) -> Result<(), E>,
    ) -> Result<(), E> {
        let Ok(reduced) = self.analysis.reduced() else { return Ok(()) };
        let mut goals = self.solver.puzzle.goals().iter().filter(|goal| goal.is_in_size_order());
        goals.try_for_each(|goal| {
            three_peg::cost_tables(reduced, &goal.target(reduced.start.len()), |entries| {
                self.solver.budget.check_time()?;
                visit(entries)
            })
        })
    }

    /// For a move table with fewer than 2^32 placements. With no bound, each reachable one gets 1.
    pub fn shortfalls(&self, bound: Option<u32>) -> Result<Shortfalls, StopReason> {
        shortfalls(
            self.analysis.reduced().expect("the puzzle is a move table"),
            bound,
            self.solver.budget,
        )
    }

    /// Every position that costs fewer than `below` millionths, unless there are more than `most`.
    pub fn tree(
        &self,
        below: u128,
        most: usize,
    ) -> Result<Result<Tree<Step>, StopReason>, SolveError> {
        engine::run(
            self.solver.puzzle,
            &self.analysis,
            GrowTree { below, most, budget: self.solver.budget },
        )
    }
}

/// Dijkstra's search in an array. A waiting placement comes with its pegs in bit fields, which
/// spares dividing its number.
fn shortfalls(
    reduced: &Reduced,
    bound: Option<u32>,
    budget: &Budget,
) -> Result<Shortfalls, StopReason> {
    let (table, disks, pegs) = (&reduced.table, reduced.start.len(), reduced.table.pegs());
    let (width, unit) = (pegs.next_power_of_two().ilog2() as usize, table.unit().millionths());
    let weights: Vec<usize> = (0..disks).map(|disk| pegs.pow(disk as u32)).collect();
    let drop_of = |disk, from, to| {
        let units = table.price(disk, from, to)?.millionths() / unit;
        Some(if bound.is_some() { units.try_into().unwrap_or(u32::MAX) } else { 0 })
    };
    let of_disk = |disk| {
        (0..pegs * pegs).map(move |route| {
            drop_of(disk, Peg::new(route / pegs), Peg::new(route % pegs)).unwrap_or(u32::MAX)
        })
    };
    let drops: Vec<u32> = (0..disks).flat_map(of_disk).collect();

    let (mut lease, mut queue_lease) = (budget.lease(), budget.lease());
    let mut labels = lease.filled(0, pegs.pow(disks as u32))?;
    let start = reduced.start.iter().rfold((0, 0), |(index, fields), peg| {
        (index * pegs + peg.index(), fields << width | peg.index() as u64)
    });
    let (top_label, mut tops, mut seen) = (bound.unwrap_or(1), vec![0; pegs], 0);
    labels[start.0] = top_label;
    let (mut waiting, mut found) = (BTreeMap::from([(top_label, vec![start])]), Vec::new());
    while let Some((label, bucket)) = waiting.pop_last() {
        queue_lease.resize(
            (bucket.capacity() + waiting.values().rev().take(64).map(Vec::capacity).sum::<usize>())
                * size_of_val(&start),
        )?;
        for batch in bucket.chunks(4096) {
            for &(index, fields) in batch.iter().filter(|(index, _)| labels[*index] == label) {
                tops.fill(usize::MAX);
                (0..disks).rev().for_each(|disk| {
                    tops[(fields >> (disk * width)) as usize & ((1 << width) - 1)] = disk
                });
                for (from, &disk) in tops.iter().enumerate() {
                    for to in (0..pegs).filter(|to| disk < tops[*to]) {
                        let next = index - from * weights[disk] + to * weights[disk];
                        let offer = label.saturating_sub(drops[(disk * pegs + from) * pegs + to]);
                        found.push((offer, next, fields ^ ((from ^ to) as u64) << (disk * width)));
                    }
                }
            }
            for (offer, next, fields) in found.drain(..) {
                if offer > labels[next] {
                    labels[next] = offer;
                    waiting.entry(offer).or_default().push((next, fields));
                }
            }
            seen += batch.len() as u128;
            budget.report(f64::from(top_label - label) * unit as f64 / 1e6, seen)?;
        }
    }
    Ok(Shortfalls { labels, _lease: lease })
}

struct GrowTree<'a> {
    below: u128,
    most: usize,
    budget: &'a Budget,
}

impl Job for GrowTree<'_> {
    type Output = Result<Tree<Step>, StopReason>;

    fn run<const N: usize>(
        self,
        space: &mut impl PuzzleSpace<N>,
        _: &Packing,
    ) -> Result<Self::Output, Error> {
        cheapest_tree(space, self.below, self.most, self.budget)
    }
}

impl<'a> Witness<'a> {
    pub fn new(solver: &Solver<'a>) -> Result<Witness<'a>, SolveError> {
        Ok(Witness { solver: *solver, analysis: solver.analyse()? })
    }
}
