//! What a start reaches, in an order that depends on the puzzle alone.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use hanoi_model::{Disk, Peg, Position, PositionParts};
use hanoi_rules::{Error, Judges, Puzzle, Refereeing};
use hanoi_search::Metering;

use super::{Dearth, Stacks};
use crate::Solver;

/// The least cost of each position up to `radius` from `start`, in millionths or in moves. If there
/// are more than `most`, it gives the nearest and `false`.
pub(super) fn around(
    Solver { puzzle, budget, .. }: &Solver,
    start: Position,
    radius: u128,
    most: usize,
    counts_moves: bool,
) -> Result<(BTreeMap<Stacks, u128>, bool), Dearth> {
    let mut lease = budget.lease();
    let entry =
        |cost, position: &Position| (cost, position.stacks().to_vec(), position.notes().to_vec());
    let (mut waiting, mut done, mut costs) =
        (BTreeSet::from([entry(0, &start)]), HashSet::new(), BTreeMap::new());
    // Many disks make a position large, and then fewer are held.
    let most =
        most.min(50 * most / puzzle.board().disks().all().len().max(puzzle.board().pegs())).max(2);
    while let Some((cost, stacks, notes)) = waiting.pop_first() {
        let mut position = Position::new(stacks);
        *position.parts_mut().1 = notes;
        if done.contains(&position) {
            continue;
        }
        if costs.len() == most && !costs.contains_key(position.stacks()) {
            return Ok((costs, false));
        }
        costs.entry(position.stacks().to_vec()).or_insert(cost);
        for (step, price) in puzzle.legal_steps(&position)? {
            let (mut next, total) = (
                position.clone(),
                cost + if counts_moves { 1 } else { u128::from(price.millionths()) },
            );
            puzzle.apply(&mut next, step);
            if total <= radius && !done.contains(&next) {
                waiting.insert(entry(total, &next));
            }
        }
        lease.resize((waiting.len() + 2 * done.len()) * start.bytes())?;
        done.insert(position);
    }
    Ok((costs, true))
}

/// For each disk of a move table, in order, the pegs that it could reach if it were alone.
pub(super) fn pegs_in_reach(puzzle: &Puzzle) -> Result<Vec<Vec<Peg>>, Error> {
    let (board, start) = (puzzle.board(), puzzle.start());
    let of_disk = |(disk, home): (&Disk, Peg)| {
        let (mut reached, mut waiting) = (BTreeSet::from([home]), vec![home]);
        while let Some(from) = waiting.pop() {
            for to in Peg::all(board.pegs()) {
                if !reached.contains(&to)
                    && puzzle.single_toll(start, *disk, from, to, Judges::Route)?.price().is_some()
                {
                    reached.insert(to);
                    waiting.push(to);
                }
            }
        }
        Ok(reached.into_iter().collect())
    };
    board.disks().all().iter().zip(start.placement()).map(of_disk).collect()
}
