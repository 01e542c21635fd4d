//! The puzzle as plain numbers.

use hanoi_rules::Puzzle;

use crate::error::{Checked, ensure, rejected};
use crate::move_table::{prices, start_and_goals};

const MAX_PEGS: usize = 8;
const MAX_DISKS: usize = 64;

pub(super) struct Task {
    pub(super) pegs: usize,
    /// The peg of each disk, smallest first.
    pub(super) start: Vec<usize>,
    pub(super) goal: Vec<usize>,
    /// For each disk, at index `from * pegs + to`.
    prices: Vec<Vec<Option<u64>>>,
}

impl Task {
    pub(super) fn new(puzzle: &Puzzle, unit: u64) -> Checked<Self> {
        let (start, goals) = start_and_goals(puzzle)?;
        let pegs = puzzle.board().pegs();
        ensure!(
            pegs <= MAX_PEGS && start.len() <= MAX_DISKS,
            "its evidence is for up to {MAX_DISKS} disks on {MAX_PEGS} pegs"
        );
        let is_one_goal = goals.iter().all(|goal| *goal == goals[0]);
        let goal = goals
            .first()
            .filter(|_| is_one_goal)
            .and_then(|goal| goal.iter().map(|peg| Some((*peg)?.index())).collect());
        Ok(Self {
            pegs,
            goal: goal
                .ok_or_else(|| rejected("its evidence is for one goal that places every disk"))?,
            prices: (0..start.len())
                .map(|disk| prices(puzzle, disk, unit))
                .collect::<Checked<_>>()?,
            start: start.iter().map(|peg| peg.index()).collect(),
        })
    }

    pub(super) fn keep_smallest(&mut self, disks: usize) {
        self.start.truncate(disks);
        self.goal.truncate(disks);
        self.prices.truncate(disks);
    }

    pub(super) fn price(&self, disk: usize, from: usize, to: usize) -> Option<u128> {
        self.prices[disk][from * self.pegs + to].map(u128::from)
    }

    /// The highest price of this disk and the larger ones.
    pub(super) fn highest_price_from(&self, disk: usize) -> u128 {
        self.prices[disk..].iter().flatten().flatten().copied().max().unwrap_or(0).into()
    }

    /// The pairs of pegs, in the order that numbers them.
    pub(super) fn pairs(&self) -> Vec<[usize; 2]> {
        (0..self.pegs).flat_map(|a| (a + 1..self.pegs).map(move |b| [a, b])).collect()
    }

    /// The pegs on which `disk` may lie in a port of `pair`. There are none unless a larger disk uses the pair.
    pub(super) fn pegs_in_port(
        &self,
        disk: usize,
        pair: [usize; 2],
    ) -> impl Iterator<Item = usize> {
        let is_used = self.is_used_from(disk + 1, pair);
        (0..self.pegs).filter(move |peg| is_used && !pair.contains(peg))
    }

    /// Whether this disk or a larger one may move within a pair.
    pub(super) fn is_used_from(&self, disk: usize, [a, b]: [usize; 2]) -> bool {
        (disk..self.start.len())
            .any(|disk| self.price(disk, a, b).or(self.price(disk, b, a)).is_some())
    }
}
