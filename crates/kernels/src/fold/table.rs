//! The costs inside a tile: from each port and the start, to each port and each goal.

use std::ops::Range;

use hanoi_search::{Budget, Lease, Metering, StopReason};
use rayon::prelude::*;

use super::lane::Lane;
use super::row::{self, Costs, LINE};

/// A placement of the small disks that leaves a pair of pegs free.
#[derive(Clone, Copy, Debug)]
pub(super) struct Port {
    pub(super) placement: u64,
    /// The peg of its largest disk.
    pub(super) peg: usize,
    /// The place of its other disks in the table for one disk fewer.
    pub(super) below: usize,
}

/// Rows and columns are numbered by *place*: the ports pair by pair, each pair padded to whole
/// lines, and then the ends. There the rows have the start and the columns have the goals.
#[derive(Debug)]
pub(super) struct Table<L> {
    /// By pair, in the order of their placements.
    ports: Vec<Vec<Port>>,
    /// The first place of each pair, and of the ends.
    firsts: Vec<usize>,
    /// By place, the number of its row. Padding has no rows.
    row_numbers: Vec<u32>,
    goals: usize,
    width: usize,
    cells: Costs<L>,
    highest: u128,
    is_total: bool,
    _lease: Lease,
}

impl<L: Lane> Table<L> {
    /// `fill` is given the table's shape, a place, and its row with nothing in reach.
    pub(super) fn new(
        ports: Vec<Vec<Port>>,
        goals: usize,
        budget: &Budget,
        fill: impl Fn(&Self, usize, &mut [L]) -> Result<(), StopReason> + Sync,
    ) -> Result<Self, StopReason> {
        let (mut firsts, mut places) = (vec![0], Vec::new());
        for (pair, ports) in ports.iter().enumerate() {
            places.extend(firsts[pair]..firsts[pair] + ports.len());
            firsts.push(firsts[pair] + ports.len().next_multiple_of(LINE));
        }
        let (ends, columns) = (firsts[ports.len()], places.len() + goals);
        places.push(ends);
        let mut row_numbers = vec![0; ends + 1];
        (0..).zip(&places).for_each(|(number, place)| row_numbers[*place] = number);

        let (width, mut lease) = (ends + goals.max(1).next_multiple_of(LINE), budget.lease());
        let mut cells = Costs::far(places.len().saturating_mul(width), &mut lease)?;
        let shape = Self {
            ports,
            firsts,
            row_numbers,
            goals,
            width,
            cells: Costs::far(0, &mut lease)?,
            highest: 0,
            is_total: false,
            _lease: lease,
        };
        let filled = cells.par_chunks_mut(width).zip(&places).map(|(row, place)| {
            fill(&shape, *place, row)?;
            Ok((row::highest(row), row.iter().filter(|cost| **cost < L::FAR).count() == columns))
        });
        let (highest, is_total) =
            filled.try_reduce(|| (L::ZERO, true), |a, b| Ok((a.0.max(b.0), a.1 && b.1)))?;
        Ok(Self { cells, highest: highest.cost(), is_total, ..shape })
    }

    /// The table of only some ports, given by pair as places in order.
    pub(super) fn keeping(&self, kept: &[Vec<usize>], budget: &Budget) -> Result<Self, StopReason> {
        let ports =
            kept.iter().map(|places| places.iter().filter_map(|at| self.port(*at)).collect());
        Self::new(ports.collect(), self.goals, budget, |shape, place, row| {
            let before = shape.pair_at(place).map(|pair| kept[pair][place - shape.firsts[pair]]);
            let whole = self.row(before.unwrap_or(self.ends()));
            for (pair, places) in kept.iter().enumerate() {
                let costs = row[shape.places(pair)].iter_mut().zip(places);
                costs.for_each(|(cost, place)| *cost = whole[*place]);
            }
            row[shape.ends()..].copy_from_slice(&whole[self.ends()..]);
            Ok(())
        })
    }

    /// The costs with every move turned round, and the one goal as the start.
    pub(super) fn transposed(&self, budget: &Budget) -> Result<Self, StopReason> {
        Self::new(self.ports.clone(), self.goals, budget, |_, place, row| {
            self.all_places().for_each(|other| row[other] = self.row(other)[place]);
            Ok(())
        })
    }

    #[inline(always)]
    pub(super) fn row(&self, place: usize) -> &[L] {
        &self.cells[self.row_numbers[place] as usize * self.width..][..self.width]
    }

    #[inline(always)]
    pub(super) fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    pub(super) fn pairs(&self) -> usize {
        self.ports.len()
    }

    pub(super) fn ports(&self, pair: usize) -> &[Port] {
        &self.ports[pair]
    }

    pub(super) fn port_count(&self) -> usize {
        self.ports.iter().map(Vec::len).sum()
    }

    /// The places of one pair's ports.
    #[inline(always)]
    pub(super) fn places(&self, pair: usize) -> Range<usize> {
        self.firsts[pair]..self.firsts[pair] + self.ports[pair].len()
    }

    /// The same with its padding.
    #[inline(always)]
    pub(super) fn lines(&self, pair: usize) -> Range<usize> {
        self.firsts[pair]..self.firsts[pair + 1]
    }

    /// The place of the start's row, and of the first goal's column.
    #[inline(always)]
    pub(super) fn ends(&self) -> usize {
        self.firsts[self.pairs()]
    }

    /// Every place that has a row.
    pub(super) fn all_places(&self) -> impl Iterator<Item = usize> {
        (0..self.pairs()).flat_map(|pair| self.places(pair)).chain([self.ends()])
    }

    /// `None` at the ends.
    pub(super) fn pair_at(&self, place: usize) -> Option<usize> {
        self.firsts[1..].iter().position(|next| place < *next)
    }

    pub(super) fn port(&self, place: usize) -> Option<Port> {
        self.pair_at(place).map(|pair| self.ports[pair][place - self.firsts[pair]])
    }

    pub(super) fn place_of(&self, pair: usize, placement: u64) -> Option<usize> {
        let found = self.ports[pair].binary_search_by_key(&placement, |port| port.placement);
        found.ok().map(|index| self.firsts[pair] + index)
    }

    /// The places of some ports, given by pair and in order, if the table has them all.
    pub(super) fn places_of(&self, placements: &[Vec<u64>]) -> Option<Vec<Vec<usize>>> {
        let of_pair = |(pair, placements): (usize, &Vec<u64>)| {
            let is_in_order = placements.is_sorted_by(|a, b| a < b);
            placements
                .iter()
                .map(|placement| self.place_of(pair, *placement).filter(|_| is_in_order))
                .collect()
        };
        (placements.len() == self.pairs())
            .then(|| placements.iter().enumerate().map(of_pair).collect())?
    }

    /// The greatest cost in it short of `FAR`.
    pub(super) fn highest(&self) -> u128 {
        self.highest
    }

    /// Whether every row reaches every column.
    pub(super) fn is_total(&self) -> bool {
        self.is_total
    }

    /// Carries costs at some of a pair's ports over the columns of a row outside that pair.
    #[inline(always)]
    pub(super) fn spread(&self, pair: usize, sources: &[(usize, L)], row: &mut [L]) {
        let own = self.lines(pair);
        for some in sources.chunks(4) {
            let (mut bases, mut rows) = ([L::FAR; 4], [&self.cells[..]; 4]);
            for index in 0..4 {
                let (place, cost) = some[index.min(some.len() - 1)];
                (bases[index], rows[index]) = (cost, self.row(place));
            }
            row::relax_four(&mut row[..own.start], bases, rows);
            let [a, b, c, d] = rows;
            let after = [&a[own.end..], &b[own.end..], &c[own.end..], &d[own.end..]];
            row::relax_four(&mut row[own.end..], bases, after);
        }
    }

    /// Settles the offers up to `limit` among one pair's costs, cheapest first from `least`. Most
    /// lose to a cheaper one; the others go to `winners`. Returns the least offer that is left.
    #[inline(always)]
    pub(super) fn pick_winners(
        &self,
        pair: usize,
        costs: &mut [L],
        [mut least, limit]: [L; 2],
        winners: &mut Vec<(usize, L)>,
    ) -> L {
        let own = self.lines(pair);
        winners.clear();
        while least <= limit {
            let (place, cost) = (own.start + row::find(costs, least), least.to_settled());
            winners.push((place, cost));
            least = row::relax(costs, cost, &self.row(place)[own.clone()]);
        }
        least
    }
}
