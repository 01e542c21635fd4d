//! The classic rules between any two positions, in time linear in the disks.

use hanoi_model::{Peg, Price, Target};
use hanoi_search::Metering;
use num_bigint::BigUint;

use super::{flat_price, position_of, third};
use crate::analysis::Reduced;
use crate::itinerary::{Item, Tower, Towers, Unfolding};
use crate::{Basis, Outcome, Solution, Solver};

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

pub(crate) fn solve(solver: &Solver, reduced: &Reduced) -> Outcome {
    let placed = |goal: &Target| goal.iter().flatten().copied().collect::<Vec<Peg>>();
    let plans = reduced.goals.iter().map(placed).map(|goal| (plan(&reduced.start, &goal), goal));
    let (plan, end) =
        plans.min_by(|a, b| a.0.length.cmp(&b.0.length)).expect("some goal is in size order");
    let cost = reduced.table.uniform_price().unwrap_or(Price::ONE).times(&plan.length);
    if let Err(reason) = solver.budget.afford(plan.items().count() * size_of::<Item<Tower>>()) {
        return Outcome::Undecided { reason, lower_bound: cost };
    }
    let itinerary = Unfolding::new(Towers(plan.items().collect()), solver.puzzle, &reduced.start);
    Outcome::Optimal(
        Solution::new(cost, plan.length, position_of(solver.puzzle, &end), itinerary),
        THEOREM,
    )
}

/// The smaller disks gather, the largest moves, and they scatter to their goal.
#[derive(Default)]
struct Plan {
    before: Gathering,
    middle: Vec<Item<Tower>>,
    after: Gathering,
    length: BigUint,
}

impl Plan {
    fn items(&self) -> impl Iterator<Item = Item<Tower>> {
        let gathered = self.before.items(|from, to| (from, to)).rev();
        gathered.chain(self.middle.iter().copied()).chain(self.after.items(|from, to| (to, from)))
    }
}

/// Disks that are in place under all others stay. The largest of the rest goes straight to its
/// peg, or else by way of the third one, which can be shorter.
fn plan(start: &[Peg], goal: &[Peg]) -> Plan {
    let Some(largest) = (0..start.len()).rfind(|disk| start[*disk] != goal[*disk]) else {
        return Plan::default();
    };
    let (from, to, disk) = (start[largest], goal[largest], largest as u32);
    let (start, goal, spare) = (&start[..largest], &goal[..largest], third(from, to));
    let whole = |before: Peg, middle, moves: BigUint, after: Peg| {
        let (before, after) = (Gathering::new(start, before), Gathering::new(goal, after));
        Plan { length: moves + &before.length + &after.length, before, middle, after }
    };
    let once = whole(spare, vec![Item::Move { disk, from, to }], 1u32.into(), spare);
    let by_the_spare = vec![
        Item::Move { disk, from, to: spare },
        Item::Part(Tower::new(disk, to, from, 3)),
        Item::Move { disk, from: spare, to },
    ];
    let twice = whole(to, by_the_spare, (BigUint::from(1u32) << largest) + 1u32, from);
    std::cmp::min_by(once, twice, |a, b| a.length.cmp(&b.length))
}

/// From a placement to a tower. Each disk that is not where the larger ones need it moves once,
/// and the tower of the smaller ones follows: 2^disk moves.
#[derive(Default)]
struct Gathering {
    /// Each such disk, largest first, with its own peg and the one it is needed on.
    strays: Vec<(u32, Peg, Peg)>,
    /// The same for the smallest disks, by their number, where they stand as a tower already.
    top: Option<(u32, Peg, Peg)>,
    length: BigUint,
}

impl Gathering {
    fn new(placement: &[Peg], tower: Peg) -> Self {
        let height = placement.iter().take_while(|peg| **peg == placement[0]).count();
        let (mut needed, mut strays, mut length) = (tower, Vec::new(), BigUint::ZERO);
        for (disk, peg) in placement.iter().enumerate().skip(height).rev() {
            if *peg != needed {
                strays.push((disk as u32, *peg, needed));
                length.set_bit(disk as u64, true);
                needed = third(*peg, needed);
            }
        }
        let top = placement.first().filter(|peg| **peg != needed);
        if top.is_some() {
            length += (BigUint::from(1u32) << height) - 1u32;
        }
        Self { strays, top: top.map(|peg| (height as u32, *peg, needed)), length }
    }

    /// From the tower's end of the way to the placement's, with each move's pegs put in order by `way`.
    fn items(
        &self,
        way: fn(Peg, Peg) -> (Peg, Peg),
    ) -> impl DoubleEndedIterator<Item = Item<Tower>> {
        let tower = move |(height, own, needed)| {
            let (from, to) = way(own, needed);
            Item::Part(Tower::new(height, from, to, 3))
        };
        let strays = self.strays.iter().flat_map(move |&(disk, own, needed)| {
            let (from, to) = way(own, needed);
            [tower((disk, third(own, needed), needed)), Item::Move { disk, from, to }]
        });
        strays.chain(self.top.map(tower))
    }
}
