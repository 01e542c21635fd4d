//! What a puzzle is: plug-in rules, the TOML files that combine them, and the judging of moves.

mod board;
mod definition;
mod disk_set;
mod error;
mod kind;
mod kinds;
mod notation;
mod puzzle;
mod registry;
mod rule;
mod schema;
mod source;
#[cfg(test)]
mod testing;
pub mod words;

pub use board::Board;
pub use definition::{Amending, Cataloguing, Claim, Loader, SavedPuzzle, Statement, Variant};
pub use disk_set::DiskSet;
pub use error::{Blaming, Error, KeyError, Problem};
pub use kind::{Kind, Setting};
pub use notation::{BoardJson, Selection, Selector, Template};
pub use puzzle::{Inspecting, Judges, Puzzle, Refereeing, RuleSummary, Ruling, Sizing, Toll};
pub use registry::Registry;
pub use rule::{Offering, Pricing, Remembering, Rule, Sight, Transfer, Turning};
pub use schema::{Documenting, KeyManual, KindManual};
pub use source::{Place, Source, Spans};
