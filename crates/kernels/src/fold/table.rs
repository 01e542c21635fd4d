//! The least costs inside a tile: from each port and the start, to each port and each goal.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use hanoi_search::{Budget, Lease, StopReason};

use super::floors::{Floors, panel_width};
use super::lane::Lane;
use super::orbits::Orbits;
use super::ports::PortIndex;
use super::row::{self, Costs, LINE, vectorised};
use crate::instructions::InstructionSet;
use crate::parallel;

/// What a table is charged beside its cells.
const OVERHEAD_BYTES: usize = 64;

/// Is given a port and its row, in which every cost is `UNREACHED`, and writes the costs from that port.
type FillRow<'a, L> = dyn Fn(usize, &mut [L]) -> Result<(), StopReason> + Sync + 'a;

/// A port, and its row of a table that is being filled.
pub(super) type PortRow<'a, L> = (usize, &'a mut [L]);

/// The same as [`FillRow`] for many rows, in the order of their ports.
type FillRows<'a, L> = dyn Fn(&mut [PortRow<L>]) -> Result<(), StopReason> + 'a;

/// A port at which an offer was settled, and its cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settled<L> {
    pub(super) port: usize,
    pub(super) cost: L,
}

#[derive(Debug)]
pub(super) struct Table<L> {
    pub(super) ports: PortIndex,
    /// For all loops over its rows, and over those of its tiles.
    pub(super) instructions: InstructionSet,
    /// The length of a row, with its padding.
    pub(super) width: usize,
    /// The greatest cost short of `UNREACHED`.
    pub(super) highest: u128,
    /// Whether every row reaches every column.
    pub(super) is_total: bool,
    /// For each port, which row of `cells` is its own. The padding has no rows.
    row_numbers: Vec<u32>,
    /// The rows, and room for the last panel of the last one.
    cells: Costs<L>,
    pub(super) floors: Floors<L>,
    _lease: Lease,
}

impl<L: Lane> Table<L> {
    pub(super) fn new(
        ports: &PortIndex,
        instructions: InstructionSet,
        budget: &Budget,
        fill: &FillRow<L>,
    ) -> Result<Self, StopReason> {
        Self::filled(ports, instructions, budget, &|rows| {
            parallel::try_for_each(rows, &|(port, row)| fill(*port, row))
        })
    }

    /// `fill` is asked only for the start, and for the least port of each orbit.
    pub(super) fn by_orbits(
        ports: &PortIndex,
        orbits: &Orbits,
        instructions: InstructionSet,
        budget: &Budget,
        fill: &FillRows<L>,
    ) -> Result<Self, StopReason> {
        Self::filled(ports, instructions, budget, &|rows| {
            let is_least =
                |port: usize| port == ports.first_end() || orbits.towards_least(port)[port] == port;
            let rows = rows.iter_mut().map(|(port, row)| (*port, &mut **row));
            let (mut least, mut others): (Vec<_>, Vec<_>) =
                rows.partition(|(port, _)| is_least(*port));
            fill(&mut least)?;
            parallel::try_for_each(&mut others, &|(port, row)| {
                let images = orbits.towards_least(*port);
                let (_, known) = &least[least.partition_point(|(other, _)| *other < images[*port])];
                row.iter_mut().zip(images).for_each(|(cost, image)| *cost = known[*image]);
                Ok(())
            })
        })
    }

    pub(super) fn filled(
        ports: &PortIndex,
        instructions: InstructionSet,
        budget: &Budget,
        fill: &FillRows<L>,
    ) -> Result<Self, StopReason> {
        let with_rows = ports.rows();
        let mut row_numbers = vec![0; ports.first_end() + 1];
        (0..).zip(&with_rows).for_each(|(number, port)| row_numbers[*port] = number);
        let width = ports.first_end() + ports.goals.max(1).next_multiple_of(LINE);
        let mut lease = budget.lease();
        let mut cells =
            Costs::far(with_rows.len().saturating_mul(width) + panel_width::<L>(), &mut lease)?;
        lease.grow(OVERHEAD_BYTES)?;

        let columns = ports.count() + ports.goals;
        let is_total = AtomicBool::new(true);
        let mut rows: Vec<_> = with_rows.into_iter().zip(cells.chunks_mut(width)).collect();
        fill(&mut rows)?;
        let mut rows: Vec<_> = rows.into_iter().map(|(_, row)| (row, L::zero())).collect();
        parallel::try_for_each(&mut rows, &|(row, highest)| {
            *highest = vectorised!(instructions, row::highest(row));
            let count = |count, cost: &L| count + u32::from(*cost < L::UNREACHED);
            let reached = vectorised!(instructions, row.iter().fold(0u32, count));
            is_total.fetch_and(reached as usize == columns, Relaxed);
            Ok(())
        })?;
        let highest = rows.iter().fold(L::zero(), |most, (_, highest)| most.max(*highest)).cost();
        let from = |port: usize| &cells[row_numbers[port] as usize * width..];
        let by_pair: Vec<_> =
            (0..ports.pairs()).map(|pair| ports.of_pair(pair).map(from).collect()).collect();
        let floors =
            Floors::new(&by_pair, width.div_ceil(panel_width::<L>()), instructions, &mut lease)?;
        let ports = ports.clone();
        let is_total = is_total.into_inner();
        Ok(Self {
            ports,
            instructions,
            width,
            highest,
            is_total,
            row_numbers,
            cells,
            floors,
            _lease: lease,
        })
    }

    /// The table of only the `kept` ports, which are given by pair and in order.
    pub(super) fn keeping(&self, kept: &[Vec<usize>], budget: &Budget) -> Result<Self, StopReason> {
        let ports = self.ports.keeping(kept);
        Self::new(&ports, self.instructions, budget, &|port, row| {
            let pair = (0..kept.len()).find(|pair| ports.of_pair(*pair).contains(&port));
            let before = pair.map(|pair| kept[pair][port - ports.of_pair(pair).start]);
            let whole = self.row(before.unwrap_or(self.ports.first_end()));
            for (pair, kept) in kept.iter().enumerate() {
                let costs = row[ports.of_pair(pair)].iter_mut().zip(kept);
                costs.for_each(|(cost, port)| *cost = whole[*port]);
            }
            row[ports.first_end()..].copy_from_slice(&whole[self.ports.first_end()..]);
            Ok(())
        })
    }

    /// The table of a search that runs backwards, and starts at the one goal.
    pub(super) fn transposed(&self, budget: &Budget) -> Result<Self, StopReason> {
        let others = self.ports.rows();
        Self::new(&self.ports, self.instructions, budget, &|port, row| {
            others.iter().for_each(|other| row[*other] = self.row(*other)[port]);
            Ok(())
        })
    }

    #[inline(always)]
    pub(super) fn row(&self, port: usize) -> &[L] {
        &self.rows_from(port)[..self.width]
    }

    /// The row of `port`, and those that follow it.
    #[inline(always)]
    pub(super) fn rows_from(&self, port: usize) -> &[L] {
        &self.cells[self.row_numbers[port] as usize * self.width..]
    }

    /// Settles the offers up to `limit` at the ports of `pair` in `row`, cheapest first from `least`.
    /// Most are beaten by a way from a cheaper one. Only the rest are added to `settled`, and spread to
    /// the other columns. Returns the least offer that is left in the pair.
    #[inline(never)]
    pub(super) fn settle(
        &self,
        pair: usize,
        row: &mut [L],
        least: L,
        limit: L,
        settled: &mut Vec<Settled<L>>,
    ) -> L {
        let known = settled.len();
        let own = self.ports.padded(pair);
        let costs = &mut row[own.clone()];
        let left = vectorised!(self.instructions, {
            let mut least = least;
            while least <= limit {
                let port = own.start + row::find(costs, least);
                let cost = least.to_settled();
                settled.push(Settled { port, cost });
                least = row::relax(costs, cost, &self.row(port)[own.clone()]);
            }
            least
        });
        vectorised!(self.instructions, self.spread(own, &settled[known..], row));
        left
    }

    /// Lowers the columns of `row` outside `own` to what they cost from the `settled` ports.
    #[inline(always)]
    fn spread(&self, own: Range<usize>, settled: &[Settled<L>], row: &mut [L]) {
        for some in settled.chunks(4) {
            let mut bases = [L::UNREACHED; 4];
            let mut rows = [&self.cells[..]; 4];
            for index in 0..4 {
                // A short chunk repeats its last port, which changes nothing.
                let Settled { port, cost } = some[index.min(some.len() - 1)];
                bases[index] = cost;
                rows[index] = self.row(port);
            }
            row::relax_four(&mut row[..own.start], bases, rows);
            let [a, b, c, d] = rows;
            let after = [&a[own.end..], &b[own.end..], &c[own.end..], &d[own.end..]];
            row::relax_four(&mut row[own.end..], bases, after);
        }
    }
}
