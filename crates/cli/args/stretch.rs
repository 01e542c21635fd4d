//! The flags that pick a part of a solution.

use clap::Args;
use hanoi_model::abridged;
use hanoi_rules::words::counted;
use hanoi_solve::Solution;
use num_bigint::BigUint;

use super::sizes::{move_count, move_range};
use crate::failure::Failure;

#[derive(Debug, Args)]
#[command(next_help_heading = "What to print")]
pub(crate) struct StretchArgs {
    /// Only move K, counted from 1
    #[arg(long = "move", value_name = "K", value_parser = move_count, allow_negative_numbers = true, group = "choice")]
    one_move: Option<BigUint>,
    /// Only the moves K to L, both included
    #[arg(long, value_name = "K..L", value_parser = move_range, group = "choice")]
    moves: Option<(BigUint, Option<BigUint>)>,
    /// Only the position after K moves
    #[arg(long, value_name = "K", value_parser = move_count, allow_negative_numbers = true, group = "choice")]
    position_after: Option<BigUint>,
}

impl StretchArgs {
    pub(crate) fn is_given(&self) -> bool {
        self.one_move.is_some() || self.moves.is_some() || self.position_after.is_some()
    }

    /// How many moves to skip and how many to take, if a flag says. A position takes none.
    pub(crate) fn of(&self, solution: &Solution) -> Result<Option<(BigUint, BigUint)>, Failure> {
        let length = solution.length();
        let (flag, least, first, last) = match (&self.one_move, &self.moves, &self.position_after) {
            (Some(only), ..) => ("--move", 1u32, only, only),
            (_, Some((first, last)), _) => ("--moves", 1, first, last.as_ref().unwrap_or(length)),
            (.., Some(moves)) => ("--position-after", 0, moves, moves),
            _ => return Ok(None),
        };
        if *first >= least.into() && first.max(last) <= length {
            return Ok(Some((first - least, last + least - first)));
        }
        let valid = match BigUint::from(least) > *length {
            true => "the start is a goal already, so the solution has no moves".into(),
            false => format!(
                "the solution has {}, so it takes {least} to {}",
                counted(abridged(length), "move"),
                abridged(length)
            ),
        };
        Err(Failure::Request(format!("`{flag}` is out of range: {valid}")))
    }
}
