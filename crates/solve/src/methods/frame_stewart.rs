//! Set some disks aside with all pegs, move the rest with one peg fewer, and bring the first back.
//!
//! With `p` pegs, adding one disk adds `2^t` moves for `C(t + p - 3, p - 3)` disks in a row, and
//! then `t` rises. The count and the best splits follow from that, with no table.

use std::ops::RangeInclusive;

use hanoi_model::{MoveTable, Peg, Price, Target};
use hanoi_search::Outcome as Searched;
use num_bigint::BigUint;

use super::{flat_price, half_way, position_of, recursion};
use crate::analysis::Reduced;
use crate::itinerary::{Item, Tower, Towers, Unfolding};
use crate::{Answer, Basis, Method, Outcome, Solution, SolveError, Solver};

/// The Frame–Stewart number: the moves that the construction takes on three pegs or more.
pub fn frame_stewart_moves(disks: u32, pegs: usize) -> BigUint {
    if pegs == 3 {
        return (BigUint::from(1u32) << disks) - 1u32;
    }
    let (mut moves, mut counted) = (BigUint::ZERO, 0);
    for (doublings, reach) in reaches(pegs).enumerate() {
        moves += BigUint::from(reach.min(disks.into()) - counted) << doublings;
        if reach >= disks.into() {
            break;
        }
        counted = reach;
    }
    moves
}

/// For `t` from 0: the most disks of which none moves more than `2^t` times, `C(t + p - 2, t)`.
fn reaches(pegs: usize) -> impl Iterator<Item = u64> {
    let later = (1..).scan(1, move |reach, t: u64| {
        *reach = *reach * (t + pegs as u64 - 2) / t;
        Some(*reach)
    });
    [1].into_iter().chain(later)
}

/// Each number of top disks that can be set aside at the least cost, for two disks or more.
pub(crate) fn optimal_splits(disks: u32, pegs: usize) -> RangeInclusive<u32> {
    if pegs == 3 {
        return disks - 1..=disks - 1;
    }
    let (total, mut last) = (u64::from(disks), [0; 3]);
    for reach in reaches(pegs) {
        last = [last[1], last[2], reach];
        if reach >= total {
            break;
        }
    }
    // The reaches with one peg fewer are the differences of these.
    let [before_last, last, enough] = last;
    let fewest = before_last.max(total.saturating_sub(enough - last)).max(1);
    fewest as u32..=last.min(total - (last - before_last)) as u32
}

fn tower_peg(mut pegs: impl Iterator<Item = Option<Peg>>) -> Option<Peg> {
    let first = pegs.next().unwrap_or(Some(Peg::new(0)));
    first.filter(|_| pegs.all(|peg| peg == first))
}

/// The peg of the start, and that of the nearest goal.
fn ends(reduced: &Reduced) -> Option<(Peg, Peg)> {
    let from = tower_peg(reduced.start.iter().copied().map(Some))?;
    let goals: Vec<Peg> = reduced
        .goals
        .iter()
        .map(|goal: &Target| tower_peg(goal.iter().copied()))
        .collect::<Option<_>>()?;
    Some((from, if goals.contains(&from) { from } else { *goals.first()? }))
}

pub(crate) fn check_fit(reduced: &Reduced) -> Result<(), String> {
    if reduced.table.pegs() < 3 {
        return Err("it needs three pegs or more".into());
    }
    flat_price(&reduced.table)?;
    ends(reduced)
        .map(drop)
        .ok_or_else(|| "it needs the start and the goal to be whole towers".into())
}

pub(crate) fn solve(solver: &Solver, reduced: &Reduced) -> Result<Answer, SolveError> {
    let (from, to) = ends(reduced).expect("the method fits");
    let (pegs, price) = (reduced.table.pegs(), reduced.table.uniform_price().unwrap_or(Price::ONE));
    let disks = if from == to { 0 } else { reduced.start.len() as u32 };
    let length = frame_stewart_moves(disks, pegs);
    let itinerary = Unfolding::new(
        Towers(vec![Item::Part(Tower::new(disks, from, to, pegs))]),
        solver.puzzle,
        &reduced.start,
    );
    let end = position_of(solver.puzzle, &vec![to; reduced.start.len()]);
    let solution = Solution::new(price.times(&length), length, end, itinerary)
        .with_splits((pegs > 3 && disks > 1).then(|| optimal_splits(disks, pegs)));

    let counted_bound = price.times(&(2 * disks).saturating_sub(1).into());
    let theorem = match pegs {
        3 => Some(recursion::THEOREM),
        4 => Some(Basis::Theorem("Bousch's theorem (2014)")),
        _ if counted_bound == *solution.cost() || price == Price::ZERO => {
            Some(Basis::Theorem("counting: every disk but the largest moves twice"))
        }
        _ => None,
    };
    let searches =
        solver.method == Method::Auto && (solver.must_prove || half_way::is_cheap(disks, pegs));
    let outcome = match theorem {
        Some(theorem) if solver.trusts_theorems || disks == 0 || price == Price::ZERO => {
            Outcome::Optimal(solution, theorem)
        }
        _ if searches => return close_gap(solver, &reduced.table, solution, price),
        _ => Outcome::UpperBound { solution, lower_bound: counted_bound, stopped: None },
    };
    Ok(outcome.by(Method::FrameStewart))
}

fn close_gap(
    solver: &Solver,
    table: &MoveTable,
    solution: Solution,
    price: Price,
) -> Result<Answer, SolveError> {
    let disks = table.disks() as u32;
    let known_half =
        u128::try_from(frame_stewart_moves(disks, table.pegs()) / 2u32).unwrap_or(u128::MAX);
    let run = half_way::search_below(known_half, table, solver.tuning, solver.budget);
    let whole_way = |half: u128| price.times(&(2 * half.max(u128::from(disks) - 1) + 1).into());
    let outcome = match run.outcome {
        Searched::Unsolvable => Outcome::Optimal(solution, Basis::Search),
        Searched::GaveUp { lower_bound, .. } if whole_way(lower_bound) == *solution.cost() => {
            Outcome::Optimal(solution, Basis::Search)
        }
        Searched::GaveUp { reason, lower_bound } => Outcome::UpperBound {
            solution,
            lower_bound: whole_way(lower_bound),
            stopped: Some(reason),
        },
        // The conjecture would be false here, so the moves must come from a search as well.
        Searched::Solved(_) => return solver.method(Method::Astar).solve(),
    };
    Ok(Answer { outcome, method: Method::FrameStewart, expanded: Some(run.expanded) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_closed_form_agrees_with_the_defining_recurrence() {
        let mut fewer_pegs: Vec<BigUint> =
            (0..90u32).map(|disks| (BigUint::from(1u32) << disks) - 1u32).collect();
        for pegs in 4..=12 {
            let mut moves: Vec<BigUint> = vec![0u32.into(), 1u32.into()];
            for disks in 2..90 {
                let with_split = |aside: usize| &moves[aside] * 2u32 + &fewer_pegs[disks - aside];
                let least = (1..disks).map(with_split).min().unwrap();
                let best: Vec<u32> = (1..disks)
                    .filter(|aside| with_split(*aside) == least)
                    .map(|aside| aside as u32)
                    .collect();
                assert_eq!(
                    frame_stewart_moves(disks as u32, pegs),
                    least,
                    "{disks} disks, {pegs} pegs"
                );
                assert_eq!(
                    optimal_splits(disks as u32, pegs).collect::<Vec<_>>(),
                    best,
                    "{disks} disks, {pegs} pegs"
                );
                moves.push(least);
            }
            fewer_pegs = moves;
        }
    }
}
