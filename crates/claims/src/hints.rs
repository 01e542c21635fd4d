//! The usual slips behind a refuted claim.

use std::ops::RangeInclusive;

use hanoi_model::Peg;

use crate::verify::judge;
use crate::{Claim, Family, Measure, Relation, Series, Verdict};

/// A hint needs this many sizes in agreement, and looks at no more than the second number.
const SIZES: RangeInclusive<usize> = 2..=8;
const MAX_PEGS_TRIED: usize = 10;

/// A nearby claim that holds on the sizes tried.
#[derive(Debug, PartialEq)]
pub enum Hint {
    /// Its value at `n + by` is the true one at `n`.
    Shifted {
        by: i32,
        sizes: RangeInclusive<u32>,
    },
    OtherGoal {
        peg: String,
        sizes: RangeInclusive<u32>,
    },
}

/// Tries the alternatives on cheap sizes up to and around the counterexample.
pub(crate) fn find(
    claim: &mut Claim,
    series: &Series,
    sizes: &[u32],
    refuted_at: u32,
) -> Vec<Hint> {
    if claim.relation != Relation::Equal {
        return Vec::new();
    }
    let first = sizes.partition_point(|disks| *disks < refuted_at).saturating_sub(SIZES.end() / 2);
    let sizes = &sizes[first..sizes.len().min(first + SIZES.end())];
    let mut agreement = |family: &Family, shift: i32| {
        let (mut trial, mut agreed) =
            (Series::new(family, series.measure, series.budget), Vec::new());
        trial.is_frugal = true;
        for &disks in sizes {
            let pegs = family(disks).ok()?.pegs();
            let Some(claimed) =
                disks.checked_add_signed(shift).and_then(|at| claim.value(at, pegs).ok()?)
            else {
                continue;
            };
            match judge(Relation::Equal, &claimed, &trial.term(disks).ok()?.standing) {
                Verdict::Holds => agreed.push(disks),
                Verdict::Refuted => return None,
                Verdict::Undecided => break,
            }
        }
        let last =
            *agreed.last().filter(|last| **last >= refuted_at && agreed.len() >= *SIZES.start())?;
        Some(agreed[0]..=last)
    };
    let mut hints: Vec<Hint> = [-1, 1]
        .into_iter()
        .filter_map(|by| Some(Hint::Shifted { by, sizes: agreement(series.family, by)? }))
        .collect();
    let puzzle = (series.family)(refuted_at).and_then(|variant| variant.puzzle(Some(refuted_at)));
    if let (Ok(puzzle), Measure::Optimum | Measure::Solutions) = (puzzle, series.measure) {
        let board = puzzle.board();
        for peg in Peg::all(board.pegs().min(MAX_PEGS_TRIED)).map(|peg| board.peg_name(peg)) {
            let aimed = |disks| (series.family)(disks)?.with_goals(&[peg]);
            hints.extend(
                agreement(&aimed, 0).map(|sizes| Hint::OtherGoal { peg: peg.into(), sizes }),
            );
        }
    }
    hints
}
