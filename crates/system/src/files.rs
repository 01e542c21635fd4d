//! The files of this machine.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use hanoi_api::{DraftFile, Error, Files};
use tempfile::NamedTempFile;
use walkdir::{DirEntry, WalkDir};

#[derive(Debug)]
pub(crate) struct LocalFiles;

impl Files for LocalFiles {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path)?))
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        // A pipe, such as a shell's `<(...)`, exists and has no other spelling.
        path.canonicalize().ok().or_else(|| path.exists().then(|| path.into()))
    }
}

fn is_visible(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
}

/// The files and folders directly in a folder, in order and without hidden ones.
pub fn entries_of(folder: &Path) -> Option<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name();
    let paths = entries.into_iter().flatten().filter(is_visible).map(DirEntry::into_path);
    folder.is_dir().then(|| paths.collect())
}

/// The files under a folder, in order and without hidden ones. Any other path stands for itself.
pub fn under(path: &Path) -> Vec<PathBuf> {
    let is_wanted =
        |entry: &DirEntry| entry.path().is_file() || entry.depth() == 0 && !entry.path().is_dir();
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_visible);
    let files = entries.filter_map(|entry| match entry {
        Ok(entry) => is_wanted(&entry).then(|| entry.into_path()),
        // Opening it will fail too, and so give it a verdict of its own.
        Err(error) => Some(error.path().unwrap_or(path).into()),
    });
    files.collect()
}

/// The same path for every way of naming one file, which need not exist yet.
fn identity(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.canonicalize()
        .ok()
        .or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
}

/// Fails if `path` cannot be written, or is one of those that are `taken`.
pub fn check_target(path: &Path, taken: &[PathBuf]) -> Result<(), Error> {
    let target = identity(path);
    let is_taken = target.is_some() && taken.iter().any(|other| identity(other) == target);
    if is_taken || path.exists() && !path.is_file() {
        let path = path.display();
        return Err(Error::Request(format!(
            "the output cannot take the place of {path}; choose another name"
        )));
    }
    create(path).map(drop).map_err(|error| Error::cannot_write(path, &error))
}

/// Until a file is whole and synced it has another name, so that a failure leaves the old one.
pub fn create(path: &Path) -> io::Result<Box<dyn DraftFile>> {
    let builder = &mut tempfile::Builder::new();
    // As for any new file, the umask decides; the default would be private.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let file = builder.tempfile_in(path.parent().unwrap_or(path))?;
    Ok(Box::new(Draft { file, path: path.into() }))
}

struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl DraftFile for Draft {
    fn commit(self: Box<Self>) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        self.file.persist(&self.path).map(drop).map_err(|error| error.error)
    }
}
