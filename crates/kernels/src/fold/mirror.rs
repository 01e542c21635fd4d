//! Half a search that serves as both halves.
//!
//! Suppose that a relabelling of the pegs swaps the start and the goal, and turns every move into
//! the reverse of a move of the same price. Then the cost from a port on to the goal is the cost
//! from the start to its image, and the optimum is the least sum of the two.

use hanoi_model::{Peg, Step};

use super::lane::Lane;
use super::level::Level;
use crate::Task;
use crate::symmetry::Relabelling;

#[derive(Clone, Copy, Debug)]
pub(super) struct Mirror {
    relabelling: Relabelling,
    large_disks: usize,
    /// For each pair, its image and whether the order of its ports is reversed there.
    pairs: [(usize, bool); 6],
}

impl Mirror {
    /// Only between whole towers, which are ports.
    pub(super) fn of(task: Task, small_disks: usize) -> Option<Self> {
        let (from, [goal]) = (*task.start.first()?, task.goals) else { return None };
        let to = goal[0].filter(|to| {
            goal.iter().all(|peg| *peg == Some(*to)) && task.start.iter().all(|peg| *peg == from)
        })?;
        let reverses = |relabelling: &Relabelling| {
            let image = |peg| relabelling.peg(peg);
            let is_reversed = |disk, (a, b)| {
                task.table.price(disk, a, b) == task.table.price(disk, image(b), image(a))
            };
            image(from) == to
                && Peg::all(4).all(|peg| image(image(peg)) == peg)
                && (0..task.start.len()).all(|disk| {
                    Peg::routes(task.table.pegs()).all(|route| is_reversed(disk, route))
                })
        };
        let relabelling = Relabelling::all(task.table.pegs()).find(reverses)?;
        Some(Self {
            relabelling,
            large_disks: task.start.len() - small_disks,
            pairs: std::array::from_fn(|pair| relabelling.pair(pair)),
        })
    }

    #[inline(always)]
    pub(super) fn tile(self, tile: u64) -> u64 {
        self.relabelling.placement(tile, self.large_disks)
    }

    pub(super) fn port<L: Lane>(self, level: &Level<L>, port: usize) -> usize {
        let side = level.ports(0).len();
        let (pair, is_reversed) = self.pairs[port / side];
        pair * side + if is_reversed { side - 1 - port % side } else { port % side }
    }

    /// The move that undoes the image of `step`.
    pub(super) fn step(self, step: Step) -> Step {
        Step::single(self.relabelling.peg(step.to), self.relabelling.peg(step.from))
    }

    /// The cheapest known way through a port of one tile, given its row and its image's.
    #[inline(always)]
    pub(super) fn least_through<L: Lane>(self, level: &Level<L>, row: &[L], image: &[L]) -> L {
        let mut least = L::FAR;
        for (pair, (pair_there, is_reversed)) in self.pairs.into_iter().enumerate() {
            let (here, there) = (&row[level.ports(pair)], &image[level.ports(pair_there)]);
            if is_reversed {
                for (before, after) in here.iter().zip(there.iter().rev()) {
                    least = least.min(before.to_settled().plus(after.to_settled()));
                }
            } else {
                for (before, after) in here.iter().zip(there) {
                    least = least.min(before.to_settled().plus(after.to_settled()));
                }
            }
        }
        least
    }

    /// A stretch of an optimal path inside one tile, as two ports: the start is within `horizon`
    /// of the first, and the goal of the second. Costs beyond it depend on the scheduling.
    pub(super) fn bridge<L: Lane>(
        self,
        level: &Level<L>,
        row: &[L],
        image: &[L],
        optimum: L,
        horizon: L,
    ) -> Option<(usize, usize)> {
        let ports = 0..level.start_row();
        let after = |exit: usize| image[self.port(level, exit)];
        let mut exits = ports
            .clone()
            .filter(|exit| after(*exit) <= horizon && row[*exit].plus(after(*exit)) == optimum);
        exits.find_map(|exit| {
            let leads_there = |entry: &usize| {
                row[*entry] <= horizon && row[*entry].plus(level.row(*entry)[exit]) == row[exit]
            };
            Some((ports.clone().find(leads_there)?, exit))
        })
    }
}
