//! The least costs of the small disks from port to port, and the check of their thinning.

use std::ops::Range;

use rayon::prelude::*;

use super::costs::{Units, relax};
use super::task::Task;

/// The ports are numbered pair by pair. One more row is for the start, and one more column for the goal.
pub(super) struct Table<C> {
    pub(super) pairs: Vec<Range<usize>>,
    pub(super) rows: Vec<Vec<C>>,
    /// For each row, the least cost in each stretch of its columns.
    least: Vec<Vec<C>>,
}

/// The columns of a stretch. Neighbours cost about the same, so most stretches need no look.
const STRETCH: usize = 32;

/// Consecutive ranges of these lengths.
fn ranges(lengths: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    lengths.scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end)).collect()
}

impl<C: Units> Table<C> {
    fn new(pairs: Vec<Range<usize>>, rows: Vec<Vec<C>>) -> Self {
        let least = |row: &Vec<C>| {
            row.chunks(STRETCH).filter_map(|costs| costs.iter().copied().min()).collect()
        };
        Self { pairs, least: rows.iter().map(least).collect(), rows }
    }

    /// No disks have one placement, which is a port of each pair that is used.
    pub(super) fn of_no_disks(task: &Task) -> Self {
        let pairs =
            ranges(task.pairs().into_iter().map(|pair| usize::from(task.is_used_from(0, pair))));
        let size = pairs.iter().map(Range::len).sum::<usize>() + 1;
        Self::new(pairs, vec![vec![C::ZERO; size]; size])
    }

    /// The number of the start's row, and of the goal's column.
    pub(super) fn end(&self) -> usize {
        self.rows.len() - 1
    }

    /// Lowers `costs` by the legs from some ports, each with the cost of being there. A port that an
    /// earlier one reaches as cheaply adds nothing. Says whether any was needed.
    pub(super) fn spread(&self, costs: &mut [C], mut arrivals: Vec<(C, usize)>) -> bool {
        arrivals.retain(|(cost, port)| *cost < costs[*port]);
        arrivals.sort_unstable();
        // No cost in a stretch is above its ceiling.
        let mut ceilings = vec![C::INFINITE; self.rows.len().div_ceil(STRETCH)];
        for &(cost, port) in &arrivals {
            if cost >= costs[port] {
                continue;
            }
            let stretches = costs.chunks_mut(STRETCH).zip(self.rows[port].chunks(STRETCH));
            for ((costs, onward), (ceiling, least)) in
                stretches.zip(ceilings.iter_mut().zip(&self.least[port]))
            {
                if cost + *least < *ceiling {
                    relax(costs, cost, onward);
                    *ceiling = costs.iter().copied().fold(C::ZERO, C::max);
                }
            }
        }
        !arrivals.is_empty()
    }

    /// The table with the next disk, whose ports are these with that disk on each peg outside their pair.
    pub(super) fn with_disk(&self, task: &Task, disk: usize) -> Self {
        let of_pair = |(pegs, ports): ([usize; 2], &Range<usize>)| {
            let free = task.pegs_in_port(disk, pegs);
            free.flat_map(|peg| ports.clone().map(move |port| (peg, port))).collect()
        };
        let by_pair: Vec<Vec<_>> = task.pairs().into_iter().zip(&self.pairs).map(of_pair).collect();
        let ports = by_pair.concat();
        let [origins, ends] = [&task.start, &task.goal]
            .map(|pegs| [&ports[..], &[(pegs[disk], self.end())]].concat());
        let row = |&(peg, port): &(usize, usize)| {
            let costs = self.search(task, disk, peg, port);
            ends.iter().map(|&(peg, port)| costs[peg][port]).collect()
        };
        Self::new(ranges(by_pair.iter().map(Vec::len)), origins.par_iter().map(row).collect())
    }

    /// The least costs from one peg of `disk` and one row, to each of its pegs and each column.
    fn search(&self, task: &Task, disk: usize, peg: usize, row: usize) -> Vec<Vec<C>> {
        let mut costs = vec![vec![C::INFINITE; self.rows.len()]; task.pegs];
        costs[peg].clone_from(&self.rows[row]);
        let mut waiting = std::collections::VecDeque::from([peg]);
        while let Some(from) = waiting.pop_front() {
            for ([a, b], ports) in
                task.pairs().into_iter().zip(&self.pairs).filter(|(pegs, _)| pegs.contains(&from))
            {
                let to = a + b - from;
                let Some(price) = task.price(disk, from, to).map(C::capped) else { continue };
                let arrivals =
                    ports.clone().map(|port| (costs[from][port].plus(price), port)).collect();
                if self.spread(&mut costs[to], arrivals) && !waiting.contains(&to) {
                    waiting.push_back(to);
                }
            }
        }
        costs
    }

    /// Whether, for each pair, a kept port is as good as any on the way from a row outside it to a column outside it.
    pub(super) fn loses_nothing(&self, is_kept: &[bool]) -> bool {
        self.pairs.iter().filter(|own| is_kept[(*own).clone()].contains(&false)).all(|own| {
            self.rows.par_iter().enumerate().filter(|(origin, _)| !own.contains(origin)).all(
                |(_, row)| {
                    let arrivals = |kept| {
                        own.clone()
                            .filter(|port| is_kept[*port] == kept)
                            .map(|port| (row[port], port))
                            .collect()
                    };
                    let mut through_kept = vec![C::INFINITE; row.len()];
                    self.spread(&mut through_kept, arrivals(true));
                    let mut through_any = through_kept.clone();
                    self.spread(&mut through_any, arrivals(false));
                    through_kept[..own.start] == through_any[..own.start]
                        && through_kept[own.end..] == through_any[own.end..]
                },
            )
        })
    }

    pub(super) fn keeping(&self, is_kept: &[bool]) -> Self {
        let kept: Vec<_> =
            (0..self.end()).filter(|port| is_kept[*port]).chain([self.end()]).collect();
        let count = |ports: &Range<usize>| ports.clone().filter(|port| is_kept[*port]).count();
        let row = |row: &usize| kept.iter().map(|column| self.rows[*row][*column]).collect();
        Self::new(ranges(self.pairs.iter().map(count)), kept.iter().map(row).collect())
    }

    /// The table of a search that runs backwards from the goal.
    pub(super) fn transposed(&self) -> Self {
        let column = |index: usize| self.rows.iter().map(|row| row[index]).collect();
        Self::new(self.pairs.clone(), (0..self.rows.len()).map(column).collect())
    }
}
