//! One file to a method, or to methods that differ only in a parameter.

pub(crate) mod frame_stewart;
mod half_way;
pub(crate) mod kernels;
pub(crate) mod recursion;
pub(crate) mod search;
pub(crate) mod three_peg;

use hanoi_model::{MoveTable, Peg, Position, PositionParts, Price};
use hanoi_rules::Puzzle;

/// Of three pegs, the one that is neither of these.
#[inline]
fn third(first: Peg, second: Peg) -> Peg {
    Peg::new(3 - first.index() - second.index())
}

/// The position of a puzzle with distinct sizes that has each disk on the given peg.
fn position_of(puzzle: &Puzzle, placement: &[Peg]) -> Position {
    Position::sorted(puzzle.board().pegs(), puzzle.board().disks().all(), placement)
}

/// The one price of a table that allows every move.
fn flat_price(table: &MoveTable) -> Result<Price, String> {
    if !table.is_complete() {
        return Err("it needs every disk to be free to move between any two pegs".into());
    }
    table.uniform_price().ok_or_else(|| "it needs every move to cost the same".into())
}
