//! Finds linear recurrences, and writes one out in the forms that people use.

mod cases;
mod closed_form;
mod fit;
mod forms;
mod guess;
mod notation;
mod roots;

pub(crate) use fit::{shortest_recurrence, shortest_with_gaps};
pub use forms::Forms;
pub use guess::{Guess, NoGuess, guess};
pub use notation::Notation;
pub(crate) use roots::{largest_root, whole_root_near};
