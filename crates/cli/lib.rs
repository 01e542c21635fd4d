//! Provably cheapest solutions to the Tower of Hanoi and its variants.
//!
//! ```
//! use hanoi::{Budget, Outcome, Registry, Solver};
//!
//! let variant = hanoi::loader(Registry::default()).parse(
//!     "four in a row",
//!     r#"
//!         pegs = 4
//!         rules = [{ kind = "move-graph", shape = "line" }]
//!     "#,
//! )?;
//! let puzzle = variant.puzzle(Some(8))?;
//! let answer = Solver::new(&puzzle, &Budget::new(1 << 30)).solve()?;
//! let Outcome::Optimal(solution, _) = answer.outcome else { panic!("not proved") };
//! assert_eq!(solution.moves().count(), 176);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A new kind of rule implements [`Kind`] and [`Rule`], is added with [`Registry::with`], and gets
//! the whole command line from [`run`].

mod args;
mod catalogue;
mod commands;
mod exit;
mod failure;
mod output;
mod session;
mod signals;

use std::process::ExitCode;

pub use catalogue::loader;
pub use hanoi_model::{
    Colour, Cost, Disk, Face, Move, Note, Peg, Position, Price, PriceError, Shape, Step,
};
pub use hanoi_rules::{
    Board, DiskSet, Error, KeyError, Kind, Loader, Offering, Place, Pricing, Problem, Puzzle,
    Registry, Remembering, Rule, Ruling, Selection, Selector, Setting, Sight, Transfer, Turning,
    Variant,
};
pub use hanoi_search::{Budget, Progress, StopReason};
pub use hanoi_solve::{Answer, Basis, Exploration, Method, Outcome, Solution, SolveError, Solver};

/// Runs the `hanoi` command line on this process's arguments, with the kinds of rule in `registry`.
pub fn run(registry: Registry) -> ExitCode {
    let wants_json = std::env::args_os().any(|argument| argument == "--json");
    let outcome = args::parse().and_then(|command| commands::run(command, &loader(registry)));
    outcome.unwrap_or_else(|failure| failure.report(wants_json)).into()
}
