//! Writes certificates. `docs/certificates.md` gives the format.

use std::io::{self, Write};

use hanoi_audit::format::{
    Evidence, Header, MAX_BYTES, MAX_LISTED, MAX_PLACEMENTS, Writer, choice,
};
use hanoi_model::abridged;
use hanoi_rules::{Inspecting, Puzzle, SavedPuzzle};
use hanoi_search::StopReason;
use hanoi_solve::{Solution, SolveError, Solver, Witness};
use num_bigint::BigUint;

/// Of the listed evidence, before compression.
const BYTES_A_POSITION: usize = 10;

#[derive(Debug, thiserror::Error)]
pub enum CertificateError {
    #[error("the certificate would be too large: {0}")]
    TooLarge(String),
    #[error(transparent)]
    Stopped(#[from] StopReason),
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A certificate that is known to be of a size that can be written.
#[derive(Debug)]
pub struct Certifier<'a> {
    puzzle: &'a Puzzle,
    witness: Witness<'a>,
}

impl<'a> Certifier<'a> {
    /// Refuses at once what the puzzle's size alone shows to be too large.
    pub fn new(puzzle: &'a Puzzle, solver: Solver<'a>) -> Result<Self, CertificateError> {
        let (witness, pegs, disks) =
            (Witness::new(&solver)?, puzzle.board().pegs(), puzzle.board().disks().all().len());
        if witness.unit().is_some() && pegs == 3 {
            // Of the 16 costs for m disks, three are 0, and the rest are below the dearest price times 3^m.
            let bytes = (puzzle.goals().len() * disks) as f64
                * (16.0 * 12.0 + 13.0 * (disks as f64 / 2.0) * 3f64.log2() / 8.0);
            if bytes > MAX_BYTES as f64 {
                return Err(CertificateError::TooLarge(format!(
                    "its tables would take up to {:.1} GiB, and the limit is 2 GiB",
                    bytes / f64::from(1 << 30)
                )));
            }
        } else if witness.unit().is_some()
            && (pegs as u64).checked_pow(disks as u32).is_none_or(|count| count > MAX_PLACEMENTS)
        {
            let count = abridged(&BigUint::from(pegs).pow(disks as u32));
            return Err(CertificateError::TooLarge(format!(
                "it would label {count} positions, at a byte or more each, and the limit is {MAX_PLACEMENTS}"
            )));
        }
        Ok(Self { puzzle, witness })
    }

    /// `solution` is an optimal one with its moves, or `None` for a puzzle that has none.
    pub fn write<W: Write>(
        &self,
        solution: Option<&Solution>,
        file: W,
    ) -> Result<W, CertificateError> {
        let optimum = solution
            .map(|solution| u128::try_from(solution.cost().millionths()).unwrap_or(u128::MAX));
        let begin = |evidence| {
            let header = Header {
                puzzle: SavedPuzzle::of(self.puzzle),
                optimum: solution.map(|solution| solution.cost().to_string()),
                evidence,
            };
            let mut writer = Writer::new(file, &header)?;
            if let Some(solution) =
                solution.filter(|_| !matches!(evidence, Evidence::ThreePeg { .. }))
            {
                writer.number(solution.length().try_into().unwrap_or(u128::MAX))?;
                solution.moves().try_for_each(|made| writer.step(made.step))?;
            }
            io::Result::Ok(writer)
        };
        let bound = |unit: u64| {
            optimum.map(|optimum| u32::try_from(optimum / u128::from(unit))).transpose()
        };
        let writer = match self.witness.unit().map(|unit| (unit, bound(unit))) {
            Some((unit, _)) if self.puzzle.board().pegs() == 3 => {
                self.tables(begin(Evidence::ThreePeg { unit })?)?
            }
            Some((unit, Ok(bound))) => {
                let (labelled, width) = (
                    self.witness.shortfalls(bound)?,
                    bound.unwrap_or(1).max(1).ilog2() as usize / 8 + 1,
                );
                let mut writer = begin(Evidence::Dense { unit, width: width as u8 })?;
                labelled
                    .labels
                    .iter()
                    .try_for_each(|label| writer.block(&label.to_le_bytes()[..width]))?;
                writer
            }
            _ => self.list(optimum, begin)?,
        };
        Ok(writer.finish()?)
    }

    fn tables<W: Write>(&self, mut writer: Writer<W>) -> Result<Writer<W>, CertificateError> {
        self.witness.cost_tables(|entries| {
            for entry in entries {
                writer.number(entry.as_ref().map_or(choice::NO_WAY, |(_, detour)| {
                    if *detour { choice::DETOUR } else { choice::STRAIGHT }
                }))?;
                entry.iter().try_for_each(|(cost, _)| writer.big_number(cost))?;
            }
            Ok::<_, CertificateError>(())
        })?;
        Ok(writer)
    }

    fn list<W: Write>(
        &self,
        optimum: Option<u128>,
        begin: impl FnOnce(Evidence) -> io::Result<Writer<W>>,
    ) -> Result<Writer<W>, CertificateError> {
        let board = self.puzzle.board();
        let most = MAX_LISTED.min(MAX_BYTES as usize / (board.disks().all().len() + board.pegs()));
        let tree =
            self.witness.tree(optimum.unwrap_or(u128::MAX), most)?.map_err(
                |reason| match reason {
                    StopReason::PositionLimit => CertificateError::TooLarge(format!(
                        "it would list more than {most} positions, the limit, in over {} MB",
                        most * BYTES_A_POSITION / 1_000_000
                    )),
                    other => other.into(),
                },
            )?;
        let mut writer = begin(Evidence::Listed)?;
        writer.number(tree.costs.len() as u128)?;
        for (entry, cost) in tree.costs.iter().enumerate() {
            if let Some((parent, step)) = entry.checked_sub(1).map(|branch| tree.branches[branch]) {
                writer.number(entry as u128 - u128::from(parent))?;
                writer.step(step)?;
            }
            writer.number(optimum.map_or(1, |optimum| optimum - cost))?;
        }
        Ok(writer)
    }
}
