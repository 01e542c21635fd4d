//! The certificate format and its checker, which asks the rules and nothing else.
//! `docs/certificates.md` gives the format and the argument.

mod dense;
pub mod format;
mod listed;
mod routes;
mod three_peg;

use std::io::{self, BufRead, Read};

use format::{Evidence, Header, Reader};
use hanoi_model::{Cost, Step};
use hanoi_rules::{Loader, Puzzle, Ruling};

/// What a certificate has been found to prove.
#[derive(Debug)]
pub struct Proof {
    pub puzzle: Puzzle,
    /// `None` where no goal can be reached.
    pub optimum: Option<Cost>,
    pub evidence: Evidence,
}

#[derive(Debug, thiserror::Error)]
pub enum AuditError {
    /// It is no certificate, or none that this release can read.
    #[error("{0}")]
    Foreign(String),
    /// It is damaged, or does not prove what it says.
    #[error("{0}")]
    Rejected(String),
}

impl From<io::Error> for AuditError {
    fn from(error: io::Error) -> Self {
        Self::Rejected(format!("the file is damaged or cut short: {error}"))
    }
}

impl From<hanoi_rules::Error> for AuditError {
    fn from(error: hanoi_rules::Error) -> Self {
        Self::Rejected(format!("its puzzle is faulty: {}", error.message()))
    }
}

type Checked<T = ()> = Result<T, AuditError>;

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(AuditError::Rejected(otherwise())) }
}

/// Checks a certificate from its first byte to its last.
pub fn audit(file: impl BufRead, loader: &Loader) -> Checked<Proof> {
    let (Header { puzzle, optimum, evidence }, mut body) = format::open(file)?;
    let puzzle = puzzle.restore(loader)?;
    let optimum = optimum
        .map(|text| {
            text.parse::<Cost>().map_err(|_| AuditError::Rejected("its optimum is no cost".into()))
        })
        .transpose()?;
    if let Evidence::ThreePeg { unit } = evidence {
        three_peg::check(&puzzle, optimum.as_ref(), unit, &mut body)?;
    } else {
        let attained =
            optimum.as_ref().map(|optimum| replay(&puzzle, optimum, &mut body)).transpose()?;
        match evidence {
            Evidence::Dense { unit, width } => {
                dense::check(&puzzle, attained, unit, width, &mut body)?
            }
            _ => listed::check(&puzzle, attained, &mut body)?,
        }
    }
    // Reading on to the end is also what makes gzip compare its checksum.
    require(body.bytes.read(&mut [0])? == 0, || "something follows the evidence".into())?;
    Ok(Proof { puzzle, optimum, evidence })
}

/// Shows that the optimum is attained, and gives it in millionths.
fn replay(puzzle: &Puzzle, optimum: &Cost, body: &mut Reader<impl BufRead>) -> Checked<u128> {
    let (mut position, mut paid) = (puzzle.start().clone(), 0);
    let (stated, moves) = (optimum.millionths().try_into().unwrap_or(u128::MAX), body.count(3)?);
    for number in 1..=moves {
        let step: Step = body.step()?;
        match puzzle.judge(&position, step)? {
            Ruling::Legal(price) => paid += u128::from(price.millionths()),
            Ruling::Illegal(reason) => {
                return Err(AuditError::Rejected(format!(
                    "move {number} of its solution is illegal: {reason}"
                )));
            }
        }
        require(paid <= stated, || "its solution costs more than it states".into())?;
        puzzle.apply(&mut position, step);
    }
    require(puzzle.is_goal(&position), || "its solution does not end on a goal".into())?;
    require(Cost::from_millionths(paid) == *optimum, || {
        format!("its solution costs {}, not what it states", Cost::from_millionths(paid))
    })?;
    Ok(paid)
}
