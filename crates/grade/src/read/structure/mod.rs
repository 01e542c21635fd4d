//! Stage 2 of reading: says what each line holds, by its structure. It knows nothing of lists.
//!
//! The [`parser`] sends JSON objects to [`json`], rows under a header to [`table`], and steps of PDDL
//! to [`plan`]. Any other line is [`free_text`]. It is split into
//! [`tokens`] with the [`vocabulary`], and loses its printed [`stacks`] and what a [`prompt`] suggests. Its [`fields`] are then read
//! as a [`sentence`] where "to" or an arrow links them, and otherwise as a [`row`], by their order.
//! [`context`] reads the words that are left. The result is a list of [`item`]s.

mod cache;
mod code;
mod column;
mod context;
mod fields;
mod free_text;
pub(super) mod item;
mod joining;
mod json;
mod parser;
mod plan;
mod prompt;
mod row;
mod sentence;
mod series;
mod solver_output;
mod stacks;
mod table;
mod template;
mod tokens;
mod vocabulary;

pub(super) use column::Column;
pub(super) use parser::{Ending, Parser};
pub(super) use series::SeriesCache;
pub use template::MoveTemplate;
pub(super) use tokens::first_bytes;
