//! Any move table on three pegs, between any positions in size order, one disk at a time.
//!
//! A disk can move only while the smaller ones stand as a tower on the third peg. So all that
//! matters of the `m` smallest disks is the cost among five placements: the three towers, the start
//! and the goal. Taking a loop out of the largest disk's path leaves the other moves legal, so that
//! disk goes straight to its peg or by way of the third, and the costs for `m + 1` disks follow.

mod count;
mod export;
mod recipe;
mod table;

use std::cell::RefCell;

pub(crate) use count::count_solutions;
pub use export::TableEntry;
pub(crate) use export::cost_tables;
use hanoi_model::{Peg, Target};
use hanoi_search::{Budget, Metering, StopReason};
use num_bigint::BigUint;
use recipe::Choices;
use table::{Ends, Leg, Table, Worth};

use super::position_of;
use crate::analysis::Reduced;
use crate::itinerary::Unfolding;
use crate::{Basis, Outcome, Solution, Solver};

/// The time grows with the square of the disks, and is some seconds here.
const MAX_DISKS: usize = 100_000;

/// A rung, the choices, and a share of two tables of costs.
pub(crate) const BYTES_A_DISK: usize = size_of::<Rung>() + 48;

pub(crate) fn check_fit(reduced: &Reduced) -> Result<(), String> {
    match (reduced.table.pegs(), reduced.table.disks()) {
        (3, ..=MAX_DISKS) => Ok(()),
        (3, disks) => Err(format!("it takes 0 to {MAX_DISKS} disks, not {disks}")),
        (pegs, _) => Err(format!("it takes three pegs, not {pegs}")),
    }
}

/// Of two ways at one cost, the shorter is better.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    /// In the table's unit. Where all prices are equal it stays 0, which halves the work.
    cost: BigUint,
    length: BigUint,
}

impl Worth for Weight {
    fn then(mut self, next: &Self) -> Self {
        self.cost += &next.cost;
        self.length += &next.length;
        self
    }

    fn then_move(self, price: u64) -> Self {
        Self { cost: self.cost + price, length: self.length + 1u32 }
    }
}

/// What the last puzzle left for each of its goals. The next size goes on from there if its
/// smaller disks have the same ends and prices.
#[derive(Debug, Default)]
pub struct SharedWork(RefCell<Vec<Climb>>);

/// The work for one goal, as far as some number of disks.
#[derive(Debug)]
struct Climb {
    rungs: Vec<Rung>,
    table: Table<Weight>,
    choices: Choices,
}

/// All that the method knows of one disk: its ends, and its prices by from and to.
type Rung = (Ends, [[Option<u64>; 3]; 3]);

pub(crate) fn solve(solver: &Solver, reduced: &Reduced) -> Outcome {
    let mut earlier = solver.shared.map(|shared| shared.0.take()).unwrap_or_default().into_iter();
    let mut climbs = Vec::new();
    let mut best: Option<(Weight, Choices)> = None;
    for goal in &reduced.goals {
        let climb = match climb(reduced, goal, earlier.next(), solver.budget) {
            Ok(climb) => climb,
            Err(reason) => return Outcome::stopped(reason),
        };
        if let Some(weight) = climb
            .table
            .get(Leg::WHOLE)
            .filter(|weight| best.as_ref().is_none_or(|best| **weight < best.0))
        {
            best = Some((weight.clone(), climb.choices.clone()));
        }
        climbs.extend(solver.shared.map(|_| climb));
    }
    if let Some(shared) = solver.shared {
        shared.0.replace(climbs);
    }
    let Some((Weight { cost, length }, choices)) = best else {
        return Outcome::Unsolvable(Basis::Search);
    };
    let cost = match reduced.table.uniform_price() {
        Some(price) => price.times(&length),
        None => reduced.table.unit().times(&cost),
    };
    let end = position_of(solver.puzzle, &choices.end());
    Outcome::Optimal(
        Solution::new(cost, length, end, Unfolding::new(choices, solver.puzzle, &reduced.start)),
        Basis::Search,
    )
}

fn climb(
    reduced: &Reduced,
    goal: &Target,
    earlier: Option<Climb>,
    budget: &Budget,
) -> Result<Climb, StopReason> {
    let unit = reduced.table.uniform_price().is_none().then(|| reduced.table.unit().millionths());
    let rung = |disk: usize| {
        let price = |from, to| reduced.table.price(disk, Peg::new(from), Peg::new(to));
        let prices = [0, 1, 2].map(|from| {
            [0, 1, 2].map(|to| {
                price(from, to).map(|price| unit.map_or(0, |unit| price.millionths() / unit))
            })
        });
        (Ends { start: reduced.start[disk], goal: goal[disk] }, prices)
    };
    let rungs: Vec<Rung> = (0..goal.len()).map(rung).collect();
    let (done, mut table, mut choices) =
        match earlier.filter(|earlier| rungs.starts_with(&earlier.rungs)) {
            Some(earlier) => (earlier.rungs.len(), earlier.table, earlier.choices),
            None => (0, Table::of_no_disks(Weight::default()), Choices::default()),
        };
    for (ends, prices) in &rungs[done..] {
        budget.check_time()?;
        let mut detours = 0;
        table = table.grown(
            *ends,
            |from, to| prices[from.index()][to.index()],
            |leg, way| match [way(false), way(true)] {
                [straight, Some(detour)]
                    if straight.as_ref().is_none_or(|straight| detour < *straight) =>
                {
                    detours |= leg.bit();
                    Some(detour)
                }
                [straight, _] => straight,
            },
        );
        choices.push(*ends, detours);
    }
    Ok(Climb { rungs, table, choices })
}
