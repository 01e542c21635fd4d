//! `solve --certificate`.

use std::path::Path;

use hanoi_claims::{CertificateError, Certifier};
use hanoi_rules::Puzzle;
use hanoi_solve::{Outcome, Solver};

use crate::failure::Failure;
use crate::output::file;

/// A certificate on its way to `path`.
pub(super) struct Pending<'a> {
    certifier: Certifier<'a>,
    path: &'a Path,
}

fn failure(error: CertificateError, path: &Path) -> Failure {
    match error {
        CertificateError::Solve(error) => error.into(),
        CertificateError::Io(error) => file::cannot_write(path, &error),
        other => Failure::Request(other.to_string()),
    }
}

impl<'a> Pending<'a> {
    /// Fails before any search if the certificate is too large, or has nowhere to go.
    pub(super) fn new(
        puzzle: &'a Puzzle,
        solver: Solver<'a>,
        path: &'a Path,
        variant: &Path,
    ) -> Result<Self, Failure> {
        file::check_target(path, &[variant])?;
        let certifier = Certifier::new(puzzle, solver);
        Ok(Self { certifier: certifier.map_err(|error| failure(error, path))?, path })
    }

    /// Says in a sentence what was done, as an `Err` if nothing was written for want of a proof.
    pub(super) fn write(&self, outcome: &Outcome) -> Result<Result<String, String>, Failure> {
        if !matches!(outcome, Outcome::Optimal(..) | Outcome::Unsolvable(_)) {
            return Ok(Err("No certificate was written, since nothing is proved.".into()));
        }
        let written =
            file::draft_beside(self.path).map_err(CertificateError::from).and_then(|draft| {
                let draft = self.certifier.write(outcome.solution(), draft)?;
                Ok(file::put_in_place(draft, self.path)?)
            });
        match written {
            Ok(_) => Ok(Ok(format!(
                "Wrote the certificate {}; `hanoi audit` checks it.",
                self.path.display()
            ))),
            Err(CertificateError::Stopped(reason)) => {
                Ok(Err(format!("No certificate was written: {reason}.")))
            }
            Err(error) => Err(failure(error, self.path)),
        }
    }
}
