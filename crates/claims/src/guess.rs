//! The shortest linear recurrence, with or without a constant, that fits some terms.

use std::cmp::Ordering;

use crate::Number;
use crate::number::Inexact;

/// A recurrence is offered only if this many more terms agree than it takes to determine it.
const LEAST_SPARE_TERMS: usize = 2;
/// It is fitted to this many terms, and then checked against all.
const MAX_FITTED_TERMS: usize = 80;

#[derive(Debug, PartialEq, Eq)]
pub struct Guess {
    /// In the form that `verify --recurrence` takes.
    pub recurrence: String,
    pub spare_terms: usize,
}

/// `terms` are the values from `first` disks up.
pub fn guess(first: u32, terms: &[Number]) -> Option<Guess> {
    let fitted = &terms[..terms.len().min(MAX_FITTED_TERMS)];
    let differences: Vec<Number> =
        fitted.windows(2).map(|pair| pair[1].minus(&pair[0])).collect::<Result<_, _>>().ok()?;
    // What the differences obey, the terms obey up to a constant.
    let candidates = [(berlekamp_massey(fitted), 0), (berlekamp_massey(&differences), 1)];
    let fitting = candidates.into_iter().filter_map(|(weights, constants)| {
        let weights = weights.ok()?;
        let spare_terms = terms
            .len()
            .checked_sub(2 * weights.len() + constants)
            .filter(|spare| *spare >= LEAST_SPARE_TERMS)?;
        let mut rests = (weights.len()..terms.len()).map(|at| residue(terms, at, &weights).ok());
        let constant = rests.next()??;
        rests.all(|rest| rest.as_ref() == Some(&constant)).then_some((
            weights,
            constant,
            spare_terms,
        ))
    });
    let (weights, constant, spare_terms) = fitting.min_by_key(|(weights, ..)| weights.len())?;

    let bases = (first..)
        .zip(&terms[..weights.len()])
        .map(|(n, value)| format!("a({n}) = {}; ", value.as_fraction()));
    let parts = (1..)
        .zip(&weights)
        .map(|(back, weight)| (weight, format!("a(n-{back})")))
        .chain([(&constant, String::new())]);
    let sum: String = parts
        .filter(|(weight, _)| !weight.is_zero())
        .map(|(weight, factor)| summand(weight, &factor))
        .collect();
    let sum = sum.strip_prefix(" + ").map_or_else(|| sum.replacen(" - ", "-", 1), String::from);
    let recurrence =
        format!("{}a(n) = {}", bases.collect::<String>(), if sum.is_empty() { "0" } else { &sum });
    Some(Guess { recurrence, spare_terms })
}

fn summand(weight: &Number, factor: &str) -> String {
    let (sign, size) = if weight.compare(&0.into()) == Ok(Ordering::Less) {
        ('-', weight.negated())
    } else {
        ('+', weight.clone())
    };
    match (size.as_fraction(), factor) {
        (size, "") => format!(" {sign} {size}"),
        (size, _) if size == "1" => format!(" {sign} {factor}"),
        (size, _) => format!(" {sign} {size}*{factor}"),
    }
}

/// `terms[at]` less what the weights make of the terms before it.
fn residue(terms: &[Number], at: usize, weights: &[Number]) -> Result<Number, Inexact> {
    weights
        .iter()
        .zip(terms[..at].iter().rev())
        .try_fold(terms[at].clone(), |rest, (weight, term)| rest.minus(&weight.times(term)?))
}

/// The fewest weights `w` with `terms[n] = w[0] terms[n-1] + w[1] terms[n-2] + …`.
fn berlekamp_massey(terms: &[Number]) -> Result<Vec<Number>, Inexact> {
    let mut weights: Vec<Number> = Vec::new();
    // The weights before they last grew, the term at which they failed, and by how much.
    let mut failed: Option<(Vec<Number>, usize, Number)> = None;
    for at in 0..terms.len() {
        let miss = residue(terms, at, &weights)?;
        if miss.is_zero() {
            continue;
        }
        let mut next = weights.clone();
        match &failed {
            None => next.resize(at + 1, 0.into()),
            Some((old, old_at, old_miss)) => {
                let (scale, gap) = (miss.over(old_miss)?, at - old_at - 1);
                next.resize(weights.len().max(gap + 1 + old.len()), 0.into());
                next[gap] = next[gap].plus(&scale)?;
                for (weight, old) in next[gap + 1..].iter_mut().zip(old) {
                    *weight = weight.minus(&old.times(&scale)?)?;
                }
            }
        }
        if next.len() > weights.len() {
            failed = Some((weights, at, miss));
        }
        weights = next;
    }
    Ok(weights)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guessed(first: u32, terms: &[i64]) -> Option<String> {
        guess(first, &terms.iter().map(|term| Number::from(*term)).collect::<Vec<_>>())
            .map(|guess| guess.recurrence)
    }

    /// The recurrences that OEIS A005666 and A341579 state.
    #[test]
    fn finds_published_recurrences() {
        let cyclic = [2, 7, 21, 59, 163, 447, 1223];
        assert_eq!(
            guessed(1, &cyclic).unwrap(),
            "a(1) = 2; a(2) = 7; a(n) = 2*a(n-1) + 2*a(n-2) + 3"
        );
        let exchange = [0, 1, 3, 7, 13, 25, 47, 89, 165, 307, 569, 1057];
        assert!(guessed(0, &exchange).unwrap().ends_with("a(n) = a(n-1) + a(n-2) + 2*a(n-4) + 3"));
        assert_eq!(guessed(1, &[-1, 1, -1, 1]).unwrap(), "a(1) = -1; a(n) = -a(n-1)");
    }

    #[test]
    fn offers_nothing_without_terms_to_spare() {
        assert_eq!(guessed(1, &[2, 7, 21, 59, 163, 447]), None);
        assert_eq!(guessed(1, &[3, 10, 19, 34, 57, 88, 123, 176, 253, 342, 449, 572]), None);
    }
}
