//! `fold` and `sweep`, from a puzzle to an outcome.

use hanoi_kernels::{MAX_PEGS, max_disks};
use hanoi_model::{MoveTable, Price};
use num_bigint::BigUint;

use super::position_of;
use crate::analysis::Reduced;
use crate::{Method, Outcome, Solution, SolveError, Solver};

pub(crate) fn check_fit(table: &MoveTable) -> Result<(), String> {
    match (table.pegs(), table.disks()) {
        (pegs, _) if pegs > MAX_PEGS => Err(format!("it takes up to {MAX_PEGS} pegs, not {pegs}")),
        (pegs, disks) if disks > max_disks(pegs) => {
            Err(format!("on {pegs} pegs it takes 0 to {} disks, not {disks}", max_disks(pegs)))
        }
        _ => Ok(()),
    }
}

pub(crate) fn fold(solver: &Solver, reduced: &Reduced) -> Result<Outcome, SolveError> {
    let puzzle = solver.puzzle;
    Outcome::of_search(
        hanoi_kernels::fold(reduced.task(), solver.tuning, solver.budget),
        1,
        |mut path| {
            if reduced.table.has_free_move() {
                // Free moves can carry it through one goal to another, and a solution ends at the first.
                let mut position = puzzle.start().clone();
                let mut length = 0;
                while let Some(&step) = path.steps.get(length)
                    && !puzzle.is_goal(&position)
                    && position.top(step.from).is_some()
                {
                    puzzle.apply(&mut position, step);
                    length += 1;
                }
                path.steps.truncate(length);
            }
            Solution::replayed(puzzle, path.steps, path.cost, Method::Fold)
        },
    )
}

pub(crate) fn sweep(solver: &Solver, reduced: &Reduced) -> Result<Outcome, SolveError> {
    let price = reduced.table.uniform_price().unwrap_or(Price::ONE);
    let outcome = hanoi_kernels::sweep_to_goal(reduced.task(), solver.tuning, solver.budget);
    Outcome::of_search(outcome, price.millionths(), |arrival| {
        let length = BigUint::from(arrival.moves);
        Ok(Solution::without_moves(
            price.times(&length),
            length,
            position_of(solver.puzzle, &arrival.end),
        ))
    })
}
