//! `solve --certificate`.

use std::path::Path;

use hanoi_claims::{CertificateError, Certifier};
use hanoi_rules::Puzzle;
use hanoi_solve::{Outcome, Solver};
use tempfile::NamedTempFile;

use crate::failure::Failure;

/// A certificate on its way to `path`. Until it is whole and synced it has another name.
pub(super) struct Pending<'a> {
    certifier: Certifier<'a>,
    path: &'a Path,
}

fn failure(error: CertificateError, path: &Path) -> Failure {
    match error {
        CertificateError::Solve(error) => error.into(),
        CertificateError::Io(error) => {
            Failure::Request(format!("cannot write {}: {}", path.display(), error.kind()))
        }
        other => Failure::Request(other.to_string()),
    }
}

fn draft_beside(path: &Path) -> Result<NamedTempFile, CertificateError> {
    let mut builder = tempfile::Builder::new();
    // As for any new file, the umask decides; the default would be private.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    Ok(builder.tempfile_in(path.parent().unwrap_or(path))?)
}

impl<'a> Pending<'a> {
    /// Fails before any search if the certificate is too large, or has nowhere to go.
    pub(super) fn new(
        puzzle: &'a Puzzle,
        solver: Solver<'a>,
        path: &'a Path,
        variant: &Path,
    ) -> Result<Self, Failure> {
        let is_variant = path
            .canonicalize()
            .is_ok_and(|path| variant.canonicalize().is_ok_and(|variant| variant == path));
        if is_variant || path.exists() && !path.is_file() {
            return Err(Failure::Request(format!(
                "a certificate cannot take the place of {}; choose another name",
                path.display()
            )));
        }
        let certifier = draft_beside(path).and_then(|_| Certifier::new(puzzle, solver));
        Ok(Self { certifier: certifier.map_err(|error| failure(error, path))?, path })
    }

    /// Says in a sentence what was done, as an `Err` if nothing was written for want of a proof.
    pub(super) fn write(&self, outcome: &Outcome) -> Result<Result<String, String>, Failure> {
        if !matches!(outcome, Outcome::Optimal(..) | Outcome::Unsolvable(_)) {
            return Ok(Err("No certificate was written, since nothing is proved.".into()));
        }
        let written = draft_beside(self.path).and_then(|draft| {
            let draft = self.certifier.write(outcome.solution(), draft)?;
            draft.as_file().sync_all()?;
            Ok(draft.persist(self.path).map_err(|error| error.error)?)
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
