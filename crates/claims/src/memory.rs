//! Terms in a checkpoint.

use borsh::{BorshDeserialize, BorshSerialize};
use hanoi_solve::{Basis, Method};

use crate::{Number, Standing, Term};

/// A value that a search has proved. Any other is as quick to find again, or may yet improve.
#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct SavedTerm {
    value: String,
    method: String,
    farthest: Option<[String; 2]>,
}

impl SavedTerm {
    pub(crate) fn of(term: &Term) -> Option<Self> {
        let Standing::Exact(value, Basis::Search) = &term.standing else { return None };
        let (value, method) = (value.as_fraction(), term.method.name().into());
        (term.method != Method::ThreePeg).then(|| Self {
            value,
            method,
            farthest: term.farthest.clone(),
        })
    }

    /// It comes back without its solution.
    pub(crate) fn into_term(self, disks: u32) -> Option<Term> {
        let method = Method::ALL.iter().find(|method| method.name() == self.method)?;
        let standing = Standing::Exact(Number::parse(&self.value)?, Basis::Search);
        Some(Term { farthest: self.farthest, ..Term::new(disks, standing, *method) })
    }
}
