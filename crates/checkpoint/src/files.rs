//! The files of one process. Several processes may share a folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use crate::Refusal;
use crate::manifest::{Manifest, State};

#[derive(Debug)]
pub(crate) struct Files {
    folder: PathBuf,
    process: usize,
}

/// Counts and checksums what passes through.
struct Checked<W> {
    out: W,
    bytes: u64,
    hasher: crc32fast::Hasher,
}

impl<W: Write> Checked<W> {
    fn new(out: W) -> Self {
        Self { out, bytes: 0, hasher: crc32fast::Hasher::new() }
    }
}

impl<W: Write> Write for Checked<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.out.write(bytes)?;
        self.hasher.update(&bytes[..count]);
        self.bytes += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A device has no size, and so cannot be read for ever.
fn sized(file: File) -> io::Result<impl Read> {
    let size = file.metadata()?.len();
    Ok(file.take(size))
}

fn read_whole(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    sized(File::open(path)?)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Files {
    pub(crate) fn new(folder: &Path, process: usize) -> Self {
        Self { folder: folder.into(), process }
    }

    fn name(&self, what: &str) -> String {
        format!("process-{}.{what}", self.process)
    }

    fn state_name(&self, state: &State) -> String {
        let search: String = state.search[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        self.name(&format!("{search}.{}.state", state.generation))
    }

    pub(crate) fn open_state(&self, state: &State) -> io::Result<File> {
        File::open(self.folder.join(self.state_name(state)))
    }

    /// The system drops the lock when the process ends, however it ends. `None` if there is no lock
    /// file and none is to be made.
    pub(crate) fn lock(&self, may_create: bool) -> Result<Option<File>, Refusal> {
        let path = self.folder.join(self.name("lock"));
        if may_create {
            fs::create_dir_all(&self.folder)?;
        } else if !path.exists() {
            return Ok(None);
        }
        let file = File::options().append(true).create(may_create).open(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Err(Refusal::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    pub(crate) fn read_manifest(&self) -> Result<Option<Manifest>, Refusal> {
        let name = self.name("manifest");
        match read_whole(&self.folder.join(&name)) {
            Ok(bytes) => Manifest::from_bytes(&bytes, &name).map(Some),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
            // A manifest is written before any state.
            Err(_) if self.state_files().next().is_some() => {
                Err(Refusal::Damaged(format!("{name} is missing")))
            }
            Err(_) => Ok(None),
        }
    }

    pub(crate) fn verify(&self, state: &State) -> Result<(), Refusal> {
        let (name, mut checked) = (self.state_name(state), Checked::new(io::sink()));
        let read = self.open_state(state).and_then(|file| {
            io::copy(&mut BufReader::with_capacity(1 << 20, sized(file)?), &mut checked)
        });
        match read {
            Err(error) => Err(Refusal::Damaged(format!("{name} cannot be read: {error}"))),
            Ok(_)
                if (checked.bytes, checked.hasher.finalize()) == (state.bytes, state.checksum) =>
            {
                Ok(())
            }
            Ok(_) => Err(Refusal::Damaged(format!("{name} does not match its checksum"))),
        }
    }

    /// Writes and syncs the file of `state`, and fills in its size and checksum.
    pub(crate) fn write_state(
        &self,
        state: State,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<State> {
        let mut checked = Checked::new(File::create(self.folder.join(self.state_name(&state)))?);
        write(&mut checked)?;
        checked.out.sync_all()?;
        self.sync_folder()?;
        Ok(State { bytes: checked.bytes, checksum: checked.hasher.finalize(), ..state })
    }

    pub(crate) fn write_manifest(&self, manifest: &Manifest) -> io::Result<()> {
        let draft = self.folder.join(self.name("draft"));
        let written = File::create(&draft).and_then(|mut file| {
            file.write_all(&manifest.to_bytes())?;
            file.sync_all()?;
            fs::rename(&draft, self.folder.join(self.name("manifest")))
        });
        written.inspect_err(|_| _ = fs::remove_file(&draft))?;
        self.sync_folder()
    }

    /// Removes the states that the manifest on disk does not list: old ones, and those cut short.
    pub(crate) fn tidy(&self) {
        let Ok(Some(manifest)) = self.read_manifest() else { return };
        let listed: Vec<String> =
            manifest.states.iter().map(|state| self.state_name(state)).collect();
        for name in self.state_files().filter(|name| !listed.contains(name)) {
            _ = fs::remove_file(self.folder.join(name));
        }
    }

    fn state_files(&self) -> impl Iterator<Item = String> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let (names, prefix) =
            (entries.filter_map(|entry| entry.file_name().into_string().ok()), self.name(""));
        names.filter(move |name| name.starts_with(&prefix) && name.ends_with(".state"))
    }

    /// A new name is lasting only once its folder is synced. Windows cannot open a folder so.
    fn sync_folder(&self) -> io::Result<()> {
        if cfg!(unix) { File::open(&self.folder)?.sync_all() } else { Ok(()) }
    }
}
