//! What a puzzle is: plug-in rules, the TOML files that combine them, and the judging of moves.

mod board;
mod definition;
mod disk_set;
mod error;
mod kind;
mod kinds;
mod notation;
mod puzzle;
mod rule;
mod schema;
mod source;
#[cfg(test)]
mod testing;
pub mod words;

pub use board::Board;
pub use definition::{Claim, Loader, SavedPuzzle, Statement, Variant};
pub use disk_set::DiskSet;
pub use error::{Error, KeyError, Problem};
pub use kind::{Kind, Registry, Setting};
pub use notation::{Selection, Selector};
pub use puzzle::{Judges, Puzzle, RuleSummary, Ruling, Toll};
pub use rule::{Offering, Pricing, Remembering, Rule, Sight, Transfer, Turning};
pub use schema::{KeyManual, KindManual};
pub use source::{Place, Source};
