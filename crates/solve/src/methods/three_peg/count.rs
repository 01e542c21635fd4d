//! Counts the optimal solutions. Every price must be above 0: then no optimal solution takes a
//! disk round a loop, and each splits in one way at the moves of its largest disk.

use std::cmp::Ordering;

use hanoi_model::Target;
use hanoi_search::{Budget, Metering, StopReason};
use num_bigint::{BigInt, BigUint};

use super::table::{Ends, Leg, Table, Worth};
use crate::analysis::Reduced;
use crate::{MAX_COUNT_DIGITS, SolutionCount};

#[derive(Clone, Debug)]
struct Ways {
    cost: BigUint,
    /// `None` once it is sure to have more digits than are reported.
    count: Option<BigUint>,
}

fn capped(count: BigUint) -> Option<BigUint> {
    Some(count).filter(|count| count.bits() <= MAX_COUNT_DIGITS as u64 * 10 / 3 + 64)
}

impl Worth for Ways {
    fn then(self, next: &Self) -> Self {
        let count =
            self.count.zip(next.count.as_ref()).and_then(|(first, second)| capped(first * second));
        Self { cost: self.cost + &next.cost, count }
    }

    fn then_move(self, price: u64) -> Self {
        Self { cost: self.cost + price, ..self }
    }
}

pub(crate) fn count_solutions(
    reduced: &Reduced,
    budget: &Budget,
) -> Result<SolutionCount, StopReason> {
    let each: Vec<_> =
        reduced.goals.iter().map(|goal| ways(reduced, goal, budget)).collect::<Result<_, _>>()?;
    let Some(optimum) = each.iter().flatten().map(|ways| &ways.cost).min() else {
        return Ok(SolutionCount::Exactly(BigUint::ZERO));
    };
    let is_optimal = |ways: &Option<Ways>| ways.as_ref().is_some_and(|ways| ways.cost == *optimum);
    let goals: Vec<&Target> = reduced
        .goals
        .iter()
        .zip(&each)
        .filter(|(_, ways)| is_optimal(ways))
        .map(|(goal, _)| goal)
        .collect();

    // Goals with free disks can overlap, so solutions are counted by inclusion and exclusion.
    let mut total = BigInt::ZERO;
    let mut overlaps: Vec<(Target, usize, i32)> =
        goals.iter().enumerate().map(|(last, goal)| ((*goal).clone(), last, 1)).collect();
    while let Some((overlap, last, sign)) = overlaps.pop() {
        let found = ways(reduced, &overlap, budget)?;
        if !is_optimal(&found) {
            continue;
        }
        let Some(count) = found.and_then(|ways| ways.count) else {
            return Ok(SolutionCount::TooMany);
        };
        total += BigInt::from(count) * sign;
        overlaps.extend(
            (last + 1..goals.len())
                .filter_map(|next| Some((both(&overlap, goals[next])?, next, -sign))),
        );
    }
    Ok(SolutionCount::capped(total.into_parts().1))
}

/// The goal that asks what both ask, unless they disagree.
fn both(first: &Target, second: &Target) -> Option<Target> {
    first
        .iter()
        .zip(second)
        .map(|(a, b)| (a.is_none() || b.is_none() || a == b).then(|| a.or(*b)))
        .collect()
}

fn ways(reduced: &Reduced, goal: &Target, budget: &Budget) -> Result<Option<Ways>, StopReason> {
    let unit = reduced.table.unit().millionths();
    let mut table = Table::of_no_disks(Ways { cost: BigUint::ZERO, count: Some(1u32.into()) });
    for (disk, (start, goal)) in reduced.start.iter().zip(goal).enumerate() {
        budget.check_time()?;
        let price =
            |from, to| reduced.table.price(disk, from, to).map(|price| price.millionths() / unit);
        table = table.grown(Ends { start: *start, goal: *goal }, price, |_, way| {
            [way(false), way(true)].into_iter().flatten().reduce(|a, b| match a.cost.cmp(&b.cost) {
                Ordering::Less => a,
                Ordering::Greater => b,
                Ordering::Equal => Ways {
                    cost: a.cost,
                    count: a.count.zip(b.count).and_then(|(a, b)| capped(a + b)),
                },
            })
        });
    }
    Ok(table.get(Leg::WHOLE).cloned())
}
