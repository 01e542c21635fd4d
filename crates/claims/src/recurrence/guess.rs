//! Guesses the shortest linear recurrence, with or without a constant, from some terms.

use hanoi_model::recurrence::obeys;
use hanoi_model::{Number, Polynomial, Recurrence};

use super::fit::berlekamp_massey;

/// A recurrence is offered only if this many more terms agree than it takes to determine it.
const LEAST_SPARE_TERMS: usize = 2;
/// Leaving irregular first terms out gives many more chances to fit by luck.
const LEAST_SPARE_AFTER_SKIPPING: usize = 3;
/// A recurrence is fitted to this many terms, and then checked against all.
const MAX_FITTED_TERMS: usize = 80;
const MAX_FITTED_AFTER_SKIPPING: usize = 32;

#[derive(Debug, PartialEq, Eq)]
pub struct Guess {
    /// It begins at the first size that has a solution.
    pub recurrence: Recurrence,
    /// The sizes before that one.
    pub unsolvable_sizes: usize,
    pub spare_terms: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoGuess {
    NoFit,
    /// A size without a solution follows one that has a solution, so no recurrence was tried.
    Unsolvable,
}

/// A term is `None` for a size without a solution. Up to the first half of the values may be irregular.
pub fn guess(terms: &[Option<Number>]) -> Result<Guess, NoGuess> {
    let unsolvable_sizes = terms.iter().take_while(|term| term.is_none()).count();
    let terms = terms[unsolvable_sizes..].to_vec();
    let values: Vec<_> = terms.iter().cloned().collect::<Option<_>>().ok_or(NoGuess::Unsolvable)?;
    let (coefficients, spare_terms) = convincing_fit(&values).ok_or(NoGuess::NoFit)?;
    let recurrence = Recurrence { terms, coefficients }.shortened().or(Err(NoGuess::NoFit))?;
    Ok(Guess { recurrence, unsolvable_sizes, spare_terms })
}

/// A [`fit`] to all the terms or to the later ones, with enough of them to spare.
fn convincing_fit(terms: &[Number]) -> Option<(Vec<Number>, usize)> {
    let whole = fit(terms, MAX_FITTED_TERMS).filter(|(_, spare)| *spare >= LEAST_SPARE_TERMS);
    let after_skipping = || {
        let half = terms.len() / 2;
        let skips = (1..half.min(12)).chain([half]);
        let fits = skips.filter_map(|skipped| fit(&terms[skipped..], MAX_FITTED_AFTER_SKIPPING));
        fits.max_by_key(|(_, spare)| *spare)
            .filter(|(_, spare)| *spare >= LEAST_SPARE_AFTER_SKIPPING)
    };
    whole.or_else(after_skipping)
}

/// The coefficients that fit, and how many terms are to spare.
fn fit(terms: &[Number], max_fitted: usize) -> Option<(Vec<Number>, usize)> {
    let fitted = &terms[..terms.len().min(max_fitted)];
    let plain =
        berlekamp_massey(fitted).ok().map(|coefficients| (2 * coefficients.len(), coefficients));
    // If the differences obey a recurrence, the terms obey the same one plus a constant.
    let with_constant = || {
        let differences: Result<Vec<_>, _> =
            fitted.windows(2).map(|pair| pair[1].minus(&pair[0])).collect();
        let shorter = berlekamp_massey(&differences.ok()?).ok()?;
        let longer =
            Polynomial::of_recurrence(&shorter).times(&Polynomial::of_recurrence(&[1.into()]));
        let mut coefficients = longer.ok()?.recurrence();
        coefficients.resize(shorter.len() + 1, 0.into());
        Some((2 * shorter.len() + 1, coefficients))
    };
    let fits = plain
        .into_iter()
        .chain(with_constant())
        .filter(|(_, coefficients)| obeys(terms, coefficients));
    let (needed, coefficients) = fits.min_by_key(|(needed, _)| *needed)?;
    Some((coefficients, terms.len().checked_sub(needed)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Forms, Notation};

    fn guessed(first: u32, terms: &[i64]) -> Option<String> {
        let terms: Vec<_> = terms.iter().map(|term| Some(Number::from(*term))).collect();
        let guess = guess(&terms).ok()?;
        Some(Forms::new(&guess.recurrence, first).recurrence(Notation::Plain))
    }

    /// The recurrences that OEIS A005666 and A341579 state.
    #[test]
    fn finds_published_recurrences() {
        let cyclic = [2, 7, 21, 59, 163, 447, 1223];
        let expected = "a(1) = 2; a(2) = 7; a(n) = 2*a(n-1) + 2*a(n-2) + 3";
        assert_eq!(guessed(1, &cyclic).unwrap(), expected);
        let exchange = [0, 1, 3, 7, 13, 25, 47, 89, 165, 307, 569, 1057];
        assert!(guessed(0, &exchange).unwrap().ends_with("a(n) = a(n-1) + a(n-2) + 2*a(n-4) + 3"));
        assert_eq!(guessed(1, &[-1, 1, -1, 1]).unwrap(), "a(1) = -1; a(n) = -a(n-1)");
    }

    /// OEIS A292764.
    #[test]
    fn first_terms_may_be_irregular() {
        let terms = [
            2, 8, 18, 36, 66, 120, 210, 360, 618, 1052, 1790, 3040, 5162, 8756, 14854, 25192,
            42722, 72444,
        ];
        let ending = "a(9) = 618; a(n) = a(n-2) + 2*a(n-3) + 2*a(n-4) + 32 for n > 9";
        assert!(guessed(1, &terms).unwrap().ends_with(ending));
    }

    #[test]
    fn offers_nothing_without_terms_to_spare() {
        assert_eq!(guessed(1, &[2, 7, 21, 59, 163, 447]), None);
        assert_eq!(guessed(1, &[3, 10, 19, 34, 57, 88, 123, 176, 253, 342, 449, 572]), None);
    }
}
