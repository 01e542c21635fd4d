//! Which part of the answer `solve` prints.

use std::io::{self, IsTerminal};

use hanoi_rules::{BoardJson, Puzzle};
use hanoi_solve::{Solution, Walking};
use num_bigint::BigUint;

use super::MAX_MOVES_ON_TERMINAL;
use super::reply::{Body, Reply};
use crate::args::StretchArgs;
use crate::failure::Failure;
use crate::output::note;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "What to print")]
pub(super) struct Part {
    /// Only the cost; with --all, only the number of solutions
    #[arg(long, conflicts_with_all = ["one_move", "moves", "position_after"])]
    pub(super) count: bool,
    #[command(flatten)]
    stretch: StretchArgs,
    /// How often each disk moves, and how often a disk goes each way
    #[arg(long, group = "choice")]
    pub(super) tally: bool,
    /// Every optimal solution, with a blank line between two
    #[arg(long, group = "choice")]
    pub(super) all: bool,
    /// The number of optimal solutions
    #[arg(long, group = "choice")]
    pub(super) count_solutions: bool,
}

impl Part {
    /// About how much it takes to print.
    pub(super) fn bytes(&self, puzzle: &Puzzle, solution: &Solution) -> usize {
        match self {
            // A count for each disk, as a number and in decimals, and on average half as long as the whole.
            Self { tally: true, .. } => {
                puzzle.board().disks().all().len()
                    * (1024 + solution.length().bits() as usize * 3 / 4)
            }
            Self { count: true, .. } => 0,
            _ => solution.walking_bytes(self.stretch.is_given()),
        }
    }

    pub(super) fn body<'a>(
        &self,
        puzzle: &Puzzle,
        solution: &'a Solution,
        reply: &mut Reply,
        as_json: bool,
    ) -> Result<Body<'a>, Failure> {
        if self.tally {
            return Ok(Body::Line(reply.add_tally(&solution.tally())));
        }
        if self.count {
            return Ok(Body::Line(solution.cost().to_string()));
        }
        match self.stretch.of(solution)? {
            Some((skipped, count)) if count == BigUint::ZERO => {
                reply.set("position_after", skipped.to_string());
                let position = solution.position_after(skipped).expect("the stretch is in range");
                reply.set("position", puzzle.board().stacks_json(&position));
                Ok(Body::Line(puzzle.board().stacks_text(&position)))
            }
            Some((skipped, count)) => {
                reply.set("first_move", (&skipped + 1u32).to_string());
                Ok(Body::Moves { solution, skipped, count: Some(count) })
            }
            None if io::stdout().is_terminal()
                && *solution.length() > MAX_MOVES_ON_TERMINAL.into() =>
            {
                note(
                    "That is too many moves for a terminal. Send them to a file or a pipe, or choose some with `--moves 1..100`.",
                );
                Ok(if as_json { Body::Nothing } else { Body::Line(solution.cost().to_string()) })
            }
            None => Ok(Body::Moves { solution, skipped: BigUint::ZERO, count: None }),
        }
    }
}
