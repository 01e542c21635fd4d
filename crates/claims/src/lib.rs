//! Claims about a variant: exact formulas and recurrences, sequences of measures, and testing one
//! against the other.

mod b_file;
mod certificate;
mod claim;
mod formula;
mod guess;
mod hints;
mod measure;
mod memory;
mod number;
mod series;
mod terms;
mod verify;

pub use certificate::{CertificateError, Certifier};
pub use claim::{Claim, Relation};
pub use formula::Formula;
pub use guess::{Guess, guess};
pub use hints::Hint;
pub use measure::{Measure, Obstacle, Standing, Term};
pub use number::Number;
pub use series::{Family, Series};
pub use verify::{Counterexample, Report, Stretch, Verdict, verify};
