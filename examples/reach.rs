//! A new kind of rule, with the whole command line around it:
//!
//!     cargo run --example reach -- solve --pegs 5 -n 6 --rule '{ kind = "reach", pegs = 2 }'

use std::process::ExitCode;

use hanoi::{Board, KeyError, Kind, Registry, Rule, Setting, Sight, Transfer};
use schemars::JsonSchema;
use serde::Deserialize;

/// The pegs stand in a row, and a disk may move only to a nearby one.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct Reach {
    /// How many pegs away a disk may land.
    pegs: usize,
}

impl Kind for Reach {
    const NAME: &'static str = "reach";

    fn build(&self, _: &Setting) -> Result<Box<dyn Rule>, KeyError> {
        if self.pegs == 0 {
            return Err(KeyError::new("pegs", "no disk could move"));
        }
        Ok(Box::new(*self))
    }
}

impl Rule for Reach {
    fn describe(&self, _: &Board) -> String {
        format!("A disk may land at most {} pegs away.", self.pegs)
    }

    // Looking only at the disk and its two pegs keeps the fast methods open.
    fn sight(&self) -> Sight {
        Sight::Route
    }

    fn allows(&self, transfer: &Transfer) -> Result<bool, KeyError> {
        Ok(transfer.from().index().abs_diff(transfer.to().index()) <= self.pegs)
    }

    fn objection(&self, transfer: &Transfer, board: &Board) -> String {
        let (from, to) = (board.peg_name(transfer.from()), board.peg_name(transfer.to()));
        format!("{to} is too far from {from}")
    }
}

fn main() -> ExitCode {
    hanoi::run(Registry::default().with::<Reach>())
}
