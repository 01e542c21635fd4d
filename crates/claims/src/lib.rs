//! Claims about a variant: formulas and lists of terms, sequences of measures, and testing one
//! against the other, at some sizes or for every n.

mod b_file;
mod certificate;
mod claim;
mod for_all;
mod hints;
mod measure;
mod one_pass;
mod recurrence;
mod relation;
mod saved_term;
mod series;
mod strategy;
mod term;
mod term_list;
mod verify;

pub use certificate::{CertificateError, Certifier};
pub use claim::Claim;
pub use for_all::{NoProof, Theorem, prove};
pub use hanoi_model::Number;
pub use hints::Hint;
pub use measure::Measure;
pub use recurrence::{Forms, Guess, NoGuess, Notation, guess};
pub use relation::{Relation, Verdict};
pub use series::{Series, VariantAt};
pub use strategy::Strategy;
pub use term::{Measurement, Term, UndecidedReason};
pub use verify::{ConfirmedSizes, Counterexample, Reach, Report, UndecidedSizes, verify};
