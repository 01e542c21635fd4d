//! The certificate format and its checker, which asks the rules and nothing else.
//! `docs/certificates.md` gives the format and the argument.

mod dense;
mod error;
mod folded;
pub mod for_all;
pub mod format;
pub mod induction;
mod listed;
mod move_table;
mod three_peg;

use std::io::BufRead;

pub use error::{AuditError, Watch};
use error::{Checked, ensure, rejected};
use for_all::Rounds;
use format::{AnyHeader, Evidence, Header, ProofHeader, Reader};
use hanoi_model::{Cost, Recurrence};
use hanoi_rules::{Loader, Puzzle, Ruling, Variant};

/// What a certificate has been found to prove.
#[derive(Debug)]
pub enum Proved {
    OneSize(Proof),
    EveryN { variant: Box<Variant>, optimum: Recurrence },
}

#[derive(Debug)]
pub struct Proof {
    pub puzzle: Puzzle,
    /// `None` where no goal can be reached.
    pub optimum: Option<Cost>,
    pub evidence: Evidence,
}

/// Checks a certificate from its first byte to its last.
pub fn audit(file: impl BufRead, loader: &Loader) -> Checked<Proved> {
    match format::open(file, loader.spelling())? {
        (AnyHeader::OneSize(header), body) => {
            audit_one_size(header, body, loader).map(Proved::OneSize)
        }
        (AnyHeader::EveryN(ProofHeader { variant, optimum, evidence }), mut body) => {
            ensure!(body.is_at_end()?, "something follows the evidence");
            let variant = Box::new(variant.restore(loader)?);
            evidence.check(&optimum, &mut Rounds::new(&variant, &|| Ok(()))?)?;
            Ok(Proved::EveryN { variant, optimum })
        }
    }
}

fn audit_one_size(header: Header, mut body: Reader, loader: &Loader) -> Checked<Proof> {
    let Header { puzzle, optimum, evidence } = header;
    let puzzle = puzzle.restore(loader)?;
    let optimum = optimum.map(|text| text.parse::<Cost>()).transpose();
    let optimum = optimum.map_err(|_| rejected("its optimum is no cost"))?;
    match check(&puzzle, optimum.as_ref(), evidence, &mut body) {
        Ok(()) => Ok(Proof { puzzle, optimum, evidence }),
        Err(AuditError::Rejected(reason)) if puzzle.script_log().has_matched_peg_name() => {
            Err(rejected(format!("{reason}. {PEG_NAMES}")))
        }
        Err(error) => Err(error),
    }
}

/// Why a certificate may hold no longer.
const PEG_NAMES: &str = "A script in it compares a peg with its name. The first release took them \
    as never equal, so a certificate that it wrote is about another puzzle; solve this one again";

fn check(
    puzzle: &Puzzle,
    optimum: Option<&Cost>,
    evidence: Evidence,
    body: &mut Reader,
) -> Checked {
    match evidence {
        Evidence::ThreePeg { unit } => three_peg::check(puzzle, optimum, unit, body)?,
        Evidence::Induction => {
            ensure!(
                puzzle.board().disks().sizes() <= 100_000,
                "it has more than 100000 sizes, the limit"
            );
            let found = induction::optimum(puzzle, &|| Ok(()))?;
            ensure!(found.as_ref() == optimum, "its tables do not come to what it states");
        }
        Evidence::Dense { unit, width } => {
            let attained = replay(puzzle, optimum, body)?;
            dense::check(puzzle, attained, unit, width.into(), body)?;
        }
        Evidence::Folded { unit, disks, small_disks } => {
            folded::check(puzzle, optimum, unit, [small_disks, disks], body)?;
        }
        Evidence::Listed => {
            let attained = replay(puzzle, optimum, body)?;
            listed::check(puzzle, attained, body)?;
        }
    }
    ensure!(body.is_at_end()?, "something follows the evidence");
    Ok(())
}

/// If an optimum is stated, checks that the solution attains it, and returns it in millionths.
fn replay(puzzle: &Puzzle, optimum: Option<&Cost>, body: &mut Reader) -> Checked<Option<u128>> {
    let Some(optimum) = optimum else { return Ok(None) };
    let stated = optimum.millionths().try_into().unwrap_or(u128::MAX);
    let mut position = puzzle.start().clone();
    let mut paid = 0;
    for number in 1..=body.step_count()? {
        let step = body.step()?;
        match puzzle.judge(&position, step)? {
            Ruling::Legal(price) => paid += u128::from(price.millionths()),
            Ruling::Illegal(reason) => {
                let message = format!("move {number} of its solution is illegal: {reason}");
                return Err(rejected(message));
            }
        }
        ensure!(paid <= stated, "its solution costs more than it states");
        puzzle.apply(&mut position, step);
    }
    ensure!(puzzle.meets_goal(&position)?, "its solution does not end on a goal");
    let cost = Cost::from_millionths(paid);
    ensure!(cost == *optimum, "its solution costs {cost}, not what it states");
    Ok(Some(paid))
}
