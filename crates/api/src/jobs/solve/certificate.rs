//! Writes the evidence for a result to a file.

use std::path::Path;

use hanoi_claims::{CertificateError, Certifier};
use hanoi_rules::Puzzle;
use hanoi_solve::{Answer, Outcome, Solver};

use crate::{Error, Host};

/// A certificate that is to be written to `path` once the puzzle is solved.
pub(super) struct PendingCertificate<'a> {
    host: &'a dyn Host,
    certifier: Certifier,
    path: &'a Path,
}

/// What became of a certificate, with a sentence that says so.
pub(super) enum CertificateResult {
    Written(String),
    /// A limit left nothing to write.
    NotWritten(String),
}

fn refusal(error: CertificateError, path: &Path) -> Error {
    match error {
        CertificateError::Solve(error) => error.into(),
        CertificateError::Io(error) => Error::cannot_write(path, &error),
        other => Error::Request(other.to_string()),
    }
}

impl<'a> PendingCertificate<'a> {
    /// Fails before any search if the certificate would be too large.
    pub(super) fn new(
        host: &'a dyn Host,
        puzzle: &Puzzle,
        solver: &Solver,
        path: &'a Path,
    ) -> Result<Self, Error> {
        let certifier = Certifier::new(puzzle, solver).map_err(|error| refusal(error, path))?;
        Ok(Self { host, certifier, path })
    }

    pub(super) fn write(self, answer: &Answer) -> Result<CertificateResult, Error> {
        use CertificateResult::{NotWritten, Written};
        let Self { host, certifier, path } = self;
        if !matches!(answer.outcome, Outcome::Optimal(..) | Outcome::Unsolvable(_)) {
            return Ok(NotWritten("No certificate was written, since nothing is proved.".into()));
        }
        let write = || Ok(certifier.write(answer, host.create_file(path)?)?.commit()?);
        let audit = host.spelling().job("audit");
        match write() {
            Ok(()) => Ok(Written(format!(
                "Wrote the certificate {}; `{audit}` checks it.",
                path.display()
            ))),
            Err(CertificateError::Stopped(reason)) => {
                Ok(NotWritten(format!("No certificate was written: {reason}.")))
            }
            Err(error) => Err(refusal(error, path)),
        }
    }
}
