//! Evidence for a move table on three pegs: for each goal and each disk, a table of least costs.

use std::io::BufRead;

use hanoi_model::{Cost, Peg};
use hanoi_rules::Puzzle;
use num_bigint::BigUint;

use crate::format::{Reader, choice};
use crate::{Checked, require, routes};

/// Rows 0 to 2 are the towers and row 3 the start; columns likewise, with the goal. `None` is no way.
type Table = [[Option<BigUint>; 4]; 4];

pub(crate) fn check(
    puzzle: &Puzzle,
    optimum: Option<&Cost>,
    unit: u64,
    body: &mut Reader<impl BufRead>,
) -> Checked {
    let (start, goals) = routes::ends(puzzle)?;
    require(puzzle.board().pegs() == 3, || "its evidence is for three pegs".into())?;
    let mut costs = Vec::new();
    for goal in goals {
        let mut smaller: Table =
            std::array::from_fn(|_| std::array::from_fn(|_| Some(BigUint::ZERO)));
        for disk in 0..start.len() {
            let (prices, mut table) = (routes::prices(puzzle, disk, unit)?, Table::default());
            for (row, column) in (0..4).flat_map(|row| (0..4).map(move |column| (row, column))) {
                let from = if row < 3 { row } else { start[disk].index() };
                let to = if column < 3 { column } else { goal[disk].map_or(from, Peg::index) };
                let way = |pegs: &[usize]| cost_of_way(pegs, row, column, &prices, &smaller);
                let ways = if from == to {
                    [way(&[from]), None]
                } else {
                    [way(&[from, to]), way(&[from, 3 - from - to, to])]
                };

                let chosen = body.number()?;
                let stated = (chosen != choice::NO_WAY).then(|| body.big_number()).transpose()?;
                let attained = match chosen {
                    choice::STRAIGHT => ways[0].as_ref(),
                    choice::DETOUR => ways[1].as_ref(),
                    _ => None,
                };
                let holds = stated.as_ref() == attained && attained == ways.iter().flatten().min();
                require(holds, || {
                    format!(
                        "row {row}, column {column} of the table for disk {} is not the least cost",
                        disk + 1
                    )
                })?;
                table[row][column] = stated;
            }
            smaller = table;
        }
        costs.extend(smaller[3][3].take().map(|units| Cost::from_millionths(units * unit)));
    }
    require(costs.iter().min() == optimum, || "its tables do not come to what it states".into())
}

/// The disk visits `pegs` in turn, and before each move the smaller ones gather on the third peg.
fn cost_of_way(
    pegs: &[usize],
    row: usize,
    column: usize,
    prices: &[Option<u64>],
    smaller: &Table,
) -> Option<BigUint> {
    let (mut cost, mut at) = (BigUint::ZERO, row);
    for hop in pegs.windows(2) {
        let aside = 3 - hop[0] - hop[1];
        cost = cost + smaller[at][aside].as_ref()? + prices[3 * hop[0] + hop[1]]?;
        at = aside;
    }
    Some(cost + smaller[at][column].as_ref()?)
}
