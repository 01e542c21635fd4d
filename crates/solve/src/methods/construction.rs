//! A solution from tower to tower on any move graph, by Frame and Stewart's idea. It proves nothing
//! but an upper bound.
//!
//! A tower is split in two. The lower part moves as a tower of its own, on the pegs that the upper
//! part leaves free, and the upper part moves out of its way in between. The best split and the best
//! order of those steps are found for each height, each set of pegs and each pair in it.

use hanoi_kernels::{Part, Parts, Piece};
use hanoi_model::{MoveTable, Peg};
use rustc_hash::FxHashMap;

use super::kernels::solution_of;
use crate::analysis::TableForm;
use crate::{Solution, Solver};

/// Up to four of these can be added.
const NO_WAY: u128 = u128::MAX / 4;

impl Solver {
    /// The best solution that a recursive construction gives, where all disks move alike and go from
    /// one tower to another.
    pub fn constructed_solution(&self) -> Option<Solution> {
        let (solver, analysis) = self.for_small_puzzle(&self.puzzle)?;
        let form @ TableForm { table, start, goals } = analysis.table_form().ok()?;
        let is_uniform = (0..table.disks())
            .all(|disk| table.class(disk) == table.class(0) && start[disk] == start[0]);
        if !is_uniform {
            return None;
        }
        let costs = Costs::new(table);
        let is_tower_on = |peg: &Peg| {
            goals
                .iter()
                .any(|goal| goal.iter().all(|wanted| wanted.is_none_or(|wanted| wanted == *peg)))
        };
        let transfer = |to: Peg| Transfer {
            pegs: (1 << table.pegs()) - 1,
            height: table.disks(),
            from: start[0].index(),
            to: to.index(),
        };
        let transfers = Peg::all(table.pegs()).filter(is_tower_on).map(transfer);
        let whole =
            transfers.min_by_key(|each| costs.of(*each)).filter(|best| costs.of(*best) < NO_WAY)?;
        let mut writer =
            PartWriter { costs: &costs, known: FxHashMap::default(), parts: Vec::new() };
        writer.part(whole, 0);
        solution_of(&writer.parts, &solver, form).ok()
    }
}

/// A tower goes from one peg to another, and uses only the `pegs`, which have one bit each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Transfer {
    pegs: usize,
    height: usize,
    from: usize,
    to: usize,
}

/// The least costs between the nodes of a small graph, and the next node on each way.
struct Ways {
    costs: Vec<Vec<u128>>,
    next: Vec<Vec<usize>>,
}

impl Ways {
    /// By Floyd and Warshall's method.
    fn new(nodes: usize, edge: impl Fn(usize, usize) -> u128) -> Self {
        let row = |from| (0..nodes).map(|to| if from == to { 0 } else { edge(from, to) }).collect();
        let mut ways =
            Self { costs: (0..nodes).map(row).collect(), next: vec![(0..nodes).collect(); nodes] };
        for (via, from) in (0..nodes).flat_map(|via| (0..nodes).map(move |from| (via, from))) {
            let first = ways.costs[from][via];
            for to in (0..nodes).take_while(|_| first < NO_WAY) {
                if first + ways.costs[via][to] < ways.costs[from][to] {
                    ways.costs[from][to] = first + ways.costs[via][to];
                    ways.next[from][to] = ways.next[from][via];
                }
            }
        }
        ways
    }

    fn edges(&self, from: usize, to: usize) -> Vec<(usize, usize)> {
        let step = |at: usize| (at != to).then(|| (at, self.next[at][to]));
        std::iter::successors(step(from), |(_, at)| step(*at)).collect()
    }
}

struct Costs<'a> {
    table: &'a MoveTable,
    /// The cost of each transfer, and the height of the upper part of its best split.
    best: Vec<(u128, usize)>,
}

impl<'a> Costs<'a> {
    fn new(table: &'a MoveTable) -> Self {
        let count = table.pegs();
        let mut costs =
            Self { table, best: vec![(NO_WAY, 0); ((table.disks() + 1) << count) * count * count] };
        for (height, pegs) in (1..=table.disks())
            .flat_map(|height| (0..1usize << count).map(move |pegs| (height, pegs)))
        {
            let uppers = match (height, pegs.count_ones()) {
                (1, _) => 0..1,
                (_, 4..) => 1..height,
                (_, 3) => height - 1..height,
                _ => continue,
            };
            for upper in uppers {
                let ways = costs.ways(pegs, height, upper);
                for (from, to) in Peg::routes(count).map(|(from, to)| (from.index(), to.index())) {
                    let index = costs.index(Transfer { pegs, height, from, to });
                    costs.best[index] = costs.best[index]
                        .min((ways.costs[from * (count + 1)][to * (count + 1)], upper));
                }
            }
        }
        costs
    }

    fn index(&self, Transfer { pegs, height, from, to }: Transfer) -> usize {
        let count = self.table.pegs();
        ((height << count | pegs) * count + from) * count + to
    }

    fn of(&self, transfer: Transfer) -> u128 {
        self.best[self.index(transfer)].0
    }

    /// A node is the peg of the lower part times the number of pegs, plus the peg of the upper part.
    fn ways(&self, pegs: usize, height: usize, upper: usize) -> Ways {
        let count = self.table.pegs();
        Ways::new(count * count, |before, after| {
            match self.step(pegs, height, upper, before, after) {
                Some((_, Transfer { from, to, .. })) if upper == 0 => {
                    let price = self.table.price(0, Peg::new(from), Peg::new(to));
                    price.map_or(NO_WAY, |price| price.millionths().into())
                }
                Some((_, transfer)) => self.of(transfer),
                None => NO_WAY,
            }
        })
    }

    /// The transfer from one node to another, and how many of the tower's disks are smaller than those
    /// that move. A single disk has no upper part, and its nodes are those with both parts on one peg.
    fn step(
        &self,
        pegs: usize,
        height: usize,
        upper: usize,
        before: usize,
        after: usize,
    ) -> Option<(usize, Transfer)> {
        let count = self.table.pegs();
        let [lower_from, upper_from, lower_to, upper_to] =
            [before / count, before % count, after / count, after % count];
        if [lower_from, upper_from, lower_to, upper_to].iter().any(|peg| pegs >> peg & 1 == 0) {
            None
        } else if upper == 0 {
            (lower_from == upper_from && lower_to == upper_to)
                .then_some((0, Transfer { pegs, height, from: lower_from, to: lower_to }))
        } else if lower_from == lower_to {
            Some((0, Transfer { pegs, height: upper, from: upper_from, to: upper_to }))
        } else {
            let transfer = Transfer {
                pegs: pegs & !(1 << upper_from),
                height: height - upper,
                from: lower_from,
                to: lower_to,
            };
            (upper_from == upper_to).then_some((upper, transfer))
        }
    }
}

struct PartWriter<'a> {
    costs: &'a Costs<'a>,
    known: FxHashMap<(Transfer, usize), u32>,
    parts: Parts,
}

impl PartWriter<'_> {
    /// The part for a tower whose top disk has `smaller` disks below it in size.
    fn part(&mut self, transfer: Transfer, smaller: usize) -> u32 {
        if let Some(index) = self.known.get(&(transfer, smaller)) {
            return *index;
        }
        let Transfer { pegs, height, from, to } = transfer;
        let (costs, diagonal) = (self.costs, self.costs.table.pegs() + 1);
        let upper = costs.best[costs.index(transfer)].1;
        let edges = costs.ways(pegs, height, upper).edges(from * diagonal, to * diagonal);
        let steps = edges
            .into_iter()
            .filter_map(|(before, after)| costs.step(pegs, height, upper, before, after));
        let piece = |(above, inner): (usize, Transfer)| match upper {
            0 => Piece::Move([inner.from as u8, inner.to as u8]),
            _ => Piece::Part(self.part(inner, smaller + above)),
        };
        let pieces = steps.map(piece).collect();
        self.parts.push(Part { disks: (smaller + height) as u8, pieces });
        self.known.insert((transfer, smaller), self.parts.len() as u32 - 1);
        self.parts.len() as u32 - 1
    }
}
