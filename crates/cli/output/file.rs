//! Files that a command writes.

use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::note;
use crate::failure::Failure;

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    let reason = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".into(),
        io::ErrorKind::Other => error.to_string(),
        other => other.to_string(),
    };
    Failure::Request(format!("cannot write {}: {reason}", path.display()))
}

/// Until a file is whole and synced it has another name.
pub(crate) fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    // As for any new file, the umask decides; the default would be private.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder.tempfile_in(path.parent().unwrap_or(path))
}

pub(crate) fn put_in_place(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|error| error.error)
}

/// Fails before any work is done if `path` cannot be written, or is one of the `inputs`.
pub(crate) fn check_target(path: &Path, inputs: &[&Path]) -> Result<(), Failure> {
    let is_input = |input: &&Path| {
        path.canonicalize().is_ok_and(|path| input.canonicalize().is_ok_and(|input| input == path))
    };
    if inputs.iter().any(is_input) || path.exists() && !path.is_file() {
        let path = path.display();
        return Err(Failure::Request(format!(
            "the output cannot take the place of {path}; choose another name"
        )));
    }
    draft_beside(path).map(drop).map_err(|error| cannot_write(path, &error))
}

pub(crate) fn save(path: &Path, text: &str) -> Result<(), Failure> {
    let saved = draft_beside(path).and_then(|mut draft| {
        draft.write_all(text.as_bytes())?;
        put_in_place(draft, path)
    });
    saved.map_err(|error| cannot_write(path, &error))?;
    note(&format!("Wrote {}.", path.display()));
    Ok(())
}
