//! The classic rules between any two positions, in time linear in the disks.

use hanoi_model::{Peg, Price, Target};
use hanoi_rules::Puzzle;
use num_bigint::BigUint;

use super::{flat_price, position_of, third};
use crate::analysis::Reduced;
use crate::itinerary::{Item, Tower, Towers, Unfolding};
use crate::{Basis, Outcome, Solution};

pub(crate) const THEOREM: Basis = Basis::Theorem("induction on the largest disk");

pub(crate) fn check_fit(reduced: &Reduced) -> Result<(), String> {
    match reduced.table.pegs() {
        3 if reduced.goals.iter().flatten().all(Option::is_some) => {
            flat_price(&reduced.table).map(drop)
        }
        3 => Err("it needs a goal that places every disk".into()),
        pegs => Err(format!("it takes three pegs, not {pegs}")),
    }
}

pub(crate) fn solve(puzzle: &Puzzle, reduced: &Reduced) -> Outcome {
    let placed = |goal: &Target| goal.iter().flatten().copied().collect::<Vec<Peg>>();
    let plans = reduced.goals.iter().map(placed).map(|goal| (plan(&reduced.start, &goal), goal));
    let (plan, end) =
        plans.min_by(|a, b| a.0.length.cmp(&b.0.length)).expect("some goal is in size order");
    let cost = reduced.table.uniform_price().unwrap_or(Price::ONE).times(&plan.length);
    let itinerary = Unfolding::new(Towers(plan.items), puzzle, &reduced.start);
    Outcome::Optimal(
        Solution::new(cost, plan.length, position_of(puzzle, &end), itinerary),
        THEOREM,
    )
}

#[derive(Default)]
struct Plan {
    items: Vec<Item<Tower>>,
    length: BigUint,
}

/// Disks that are in place under all others stay. The largest of the rest goes straight to its
/// peg, or else by way of the third one, which can be shorter.
fn plan(start: &[Peg], goal: &[Peg]) -> Plan {
    let Some(largest) = (0..start.len()).rfind(|disk| start[*disk] != goal[*disk]) else {
        return Plan::default();
    };
    let (from, to, disk) = (start[largest], goal[largest], largest as u32);
    let (start, goal, spare) = (&start[..largest], &goal[..largest], third(from, to));
    let once = Plan { items: vec![Item::Move { disk, from, to }], length: 1u32.into() };
    let twice = Plan {
        items: vec![
            Item::Move { disk, from, to: spare },
            Item::Part(Tower::new(disk, to, from, 3)),
            Item::Move { disk, from: spare, to },
        ],
        length: (BigUint::from(1u32) << largest) + 1u32,
    };
    let whole = |before: Peg, middle: Plan, after: Peg| {
        let (mut items, mut length) = (Vec::new(), middle.length);
        for (disk, from, to) in strays(start, before, &mut length).into_iter().rev() {
            items.extend([
                Item::Move { disk, from, to },
                Item::Part(Tower::new(disk, third(from, to), to, 3)),
            ]);
        }
        items.extend(middle.items);
        for (disk, to, from) in strays(goal, after, &mut length) {
            items.extend([
                Item::Part(Tower::new(disk, from, third(from, to), 3)),
                Item::Move { disk, from, to },
            ]);
        }
        Plan { items, length }
    };
    std::cmp::min_by(whole(spare, once, spare), whole(to, twice, from), |a, b| {
        a.length.cmp(&b.length)
    })
}

/// To gather a placement into a tower, each disk that is not where the larger ones need it moves
/// once, and the tower of the smaller ones follows: 2^disk moves. Adds them to `length`, and gives
/// each such disk, largest first, with its own peg and the one it is needed on.
fn strays(placement: &[Peg], tower: Peg, length: &mut BigUint) -> Vec<(u32, Peg, Peg)> {
    let (mut needed, mut strays, mut moves) = (tower, Vec::new(), BigUint::ZERO);
    for (disk, peg) in placement.iter().enumerate().rev() {
        if *peg != needed {
            strays.push((disk as u32, *peg, needed));
            moves.set_bit(disk as u64, true);
            needed = third(*peg, needed);
        }
    }
    *length += moves;
    strays
}
