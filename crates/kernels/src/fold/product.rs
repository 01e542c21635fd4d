//! Spreads many rows at once, which is a min-plus product of matrices.
//!
//! The work goes panel by panel. The costs of one panel of a row stay in registers, and the
//! [floors](super::floors) tell which few ports can still lower any of them. The rows of a batch are
//! alike, so they need the same cells of the table, and find them in the cache.

use std::ops::Range;

use hanoi_search::{Budget, Lease, StopReason};

use super::floors::{GROUP, PANEL_BYTES, panel_width};
use super::lane::Lane;
use super::row::{Costs, vectorised};
use super::table::Table;
use crate::instructions::set_bits;

/// The rows of a batch.
pub(super) const BATCH_ROWS: usize = 128;

/// The costs from which one row is spread: for each group of a pair, those at its ports.
#[derive(Debug)]
pub(super) struct Sources<L> {
    /// `UNREACHED` marks a port that is no source.
    groups: Vec<[L; GROUP]>,
    /// The least cost in each group.
    least: Vec<L>,
}

impl<L: Lane> Sources<L> {
    /// Takes the `costs` that are below their `limits`.
    #[inline(always)]
    pub(super) fn below(costs: &[L], limits: &[L]) -> Self {
        let mut groups = vec![[L::UNREACHED; GROUP]; costs.len().div_ceil(GROUP)];
        for ((source, cost), limit) in groups.as_flattened_mut().iter_mut().zip(costs).zip(limits) {
            *source = if cost < limit { *cost } else { L::UNREACHED };
        }
        let mut least = Vec::with_capacity(groups.len());
        for group in &groups {
            least.push(group.iter().fold(L::UNREACHED, |least, cost| least.min(*cost)));
        }
        Self { groups, least }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.least.iter().all(|cost| *cost == L::UNREACHED)
    }
}

/// Rows as wide as those of a table.
#[derive(Debug)]
pub(super) struct Batch<'a, L> {
    table: &'a Table<L>,
    /// The distance from one row to the next, which is a whole number of panels.
    stride: usize,
    cells: Costs<L>,
    _lease: Lease,
}

impl<'a, L: Lane> Batch<'a, L> {
    /// Every cost is `UNREACHED` at first.
    pub(super) fn new(
        table: &'a Table<L>,
        rows: usize,
        budget: &Budget,
    ) -> Result<Self, StopReason> {
        let stride = table.width.next_multiple_of(panel_width::<L>());
        let mut lease = budget.lease();
        Ok(Self { table, stride, cells: Costs::far(rows * stride, &mut lease)?, _lease: lease })
    }

    #[inline(always)]
    pub(super) fn row(&self, index: usize) -> &[L] {
        &self.cells[index * self.stride..][..self.table.width]
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, index: usize) -> &mut [L] {
        &mut self.cells[index * self.stride..][..self.table.width]
    }

    /// Lowers each row to what it costs from its `sources` in `pair`. That is done for all of `columns`,
    /// and perhaps for a few beside them.
    pub(super) fn spread(
        &mut self,
        pair: usize,
        sources: &[Sources<L>],
        columns: &[Range<usize>],
        budget: &Budget,
    ) -> Result<(), StopReason> {
        let width = panel_width::<L>();
        let is_wanted = |panel: &usize| {
            let (first, end) = (panel * width, (panel + 1) * width);
            columns.iter().any(|wanted| wanted.start.max(first) < wanted.end.min(end))
        };
        let mut order: Vec<_> = (0..self.table.ports.of_pair(pair).len().div_ceil(GROUP)).collect();
        for panel in (0..self.stride / width).filter(is_wanted) {
            budget.check_time()?;
            vectorised!(self.table.instructions, {
                // The length of an array cannot be computed from a generic type.
                if const { size_of::<L>() == 2 } {
                    self.spread_to::<{ PANEL_BYTES / 2 }>(panel, pair, sources, &mut order)
                } else if const { size_of::<L>() == 4 } {
                    self.spread_to::<{ PANEL_BYTES / 4 }>(panel, pair, sources, &mut order)
                } else if const { size_of::<L>() == 8 } {
                    self.spread_to::<{ PANEL_BYTES / 8 }>(panel, pair, sources, &mut order)
                } else {
                    self.spread_to::<{ PANEL_BYTES / 16 }>(panel, pair, sources, &mut order)
                }
            });
        }
        Ok(())
    }

    /// Spreads to one panel. The groups are tried in an `order` that has those of use to the last row first,
    /// since low costs early on rule out the most.
    #[inline(always)]
    fn spread_to<const WIDTH: usize>(
        &mut self,
        panel: usize,
        pair: usize,
        sources: &[Sources<L>],
        order: &mut [usize],
    ) {
        let table = self.table;
        let cells = &table.rows_from(table.ports.of_pair(pair).start)[panel * WIDTH..];
        for (row, sources) in self.cells.chunks_exact_mut(self.stride).zip(sources) {
            let row: &mut [L; WIDTH] = &mut row.as_chunks_mut().0[panel];
            let mut least = *row;
            for place in 0..order.len() {
                let group = order[place];
                let (by_port, by_column) = table.floors.of(pair, group, panel);
                let gaps =
                    least.iter().zip(by_column).map(|(cost, floor)| *cost.max(floor) - *floor);
                let widest = gaps.fold(L::zero(), L::max);
                if sources.least[group] >= widest {
                    continue;
                }
                let costs = &sources.groups[group];
                let ports = sums_below(costs, by_port, widest);
                for port in set_bits(ports) {
                    let onward = &cells[(group * GROUP + port) * table.width..][..WIDTH];
                    for column in 0..WIDTH {
                        least[column] = least[column].min(onward[column].plus(costs[port % GROUP]));
                    }
                }
                if ports != 0 {
                    order.swap(place, place / 2);
                }
            }
            *row = least;
        }
    }
}

/// The places at which the sum of `a` and `b` is below `limit`, as one bit for each.
#[inline(always)]
fn sums_below<L: Lane>(a: &[L; GROUP], b: &[L], limit: L) -> u64 {
    let mut flags = [0u8; GROUP];
    for at in 0..GROUP {
        flags[at] = u8::from(a[at].plus(b[at]) < limit);
    }
    // The product gathers the lowest bit of each byte in the top byte.
    let bits =
        |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rfold(0, |word, bytes| word << 8 | bits(bytes))
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use hanoi_model::{MoveTable, Price, Prices};

    use super::*;
    use crate::fold::ports::PortIndex;
    use crate::geometry::Moves;
    use crate::instructions::InstructionSet;

    /// Neighbours cost about the same, as in a real table, so that the floors rule much out. Some are out of reach.
    fn cost<L: Lane>(row: usize, column: usize) -> L {
        let noise = (row * 7919 + column * 104_729).wrapping_mul(2_654_435_761) % 1009;
        let cost = (row / 40 * 37 + column / 50 * 91) % 200 + noise % 16;
        if noise < 20 { L::UNREACHED } else { L::settled(cost as u128) }
    }

    fn agrees_with_every_sum<L: Lane>(instructions: InstructionSet) {
        let prices = Prices::try_new(5, |_, _| Ok::<_, Infallible>(Some(Price::ONE))).unwrap();
        let moves = Moves::new(&MoveTable::new(5, vec![prices], &[0]), 0..1);
        // A pair has 81 ports, which is one group and part of another.
        let ports =
            (0..4).fold(PortIndex::of_no_disks(&moves, 1), |ports, _| ports.with_next_disk(&moves));
        let budget = &Budget::unlimited();
        let table = Table::<L>::new(&ports, instructions, budget, &|port, row| {
            (0..).zip(row).for_each(|(column, cell)| *cell = cost(port, column));
            Ok(())
        });
        let (table, pair) = (&table.unwrap(), 9);
        let own = ports.of_pair(pair);
        let arrivals = |row: usize| own.clone().map(move |port| cost::<L>(port, 60 * row));
        let sources = |row| {
            Sources::below(&arrivals(row).collect::<Vec<_>>(), &vec![L::UNREACHED; own.len()])
        };
        let mut batch = Batch::new(table, 5, budget).unwrap();
        let columns = [0..300, 700..table.width];
        batch.spread(pair, &(0..5).map(sources).collect::<Vec<_>>(), &columns, budget).unwrap();
        for (row, column) in (0..5)
            .flat_map(|row| columns.clone().into_iter().flatten().map(move |column| (row, column)))
        {
            let sums = own
                .clone()
                .zip(arrivals(row))
                .map(|(port, first)| table.row(port)[column].plus(first));
            assert_eq!(batch.row(row)[column], sums.fold(L::UNREACHED, L::min), "{row}, {column}");
        }
    }

    #[test]
    fn the_floors_rule_out_no_least_sum() {
        for instructions in InstructionSet::available() {
            agrees_with_every_sum::<u16>(instructions);
            agrees_with_every_sum::<u32>(instructions);
            agrees_with_every_sum::<u64>(instructions);
            agrees_with_every_sum::<u128>(instructions);
        }
    }
}
