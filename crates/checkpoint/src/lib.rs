//! A folder in which long searches are saved. It knows nothing of what the states hold.

mod files;
mod manifest;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use files::Files;
use hanoi_search::{Event, Vault};
pub use manifest::Purpose;
use manifest::{Manifest, State};
use sha2::{Digest as _, Sha256};

const DEFAULT_INTERVAL: Duration = Duration::from_secs(300);
/// By default, searching takes at least this many times as long as saving.
const WORK_PER_SAVE: u32 = 25;
/// Findings that come faster than this are written together.
const FINDINGS_INTERVAL: Duration = Duration::from_secs(1);

pub type Digest = [u8; 32];

pub fn digest(bytes: &[u8]) -> Digest {
    Sha256::digest(bytes).into()
}

/// Why a folder cannot be used. It has been left as it was.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("another run is using it")]
    InUse,
    #[error("it belongs to another puzzle ({0}); give this one a folder of its own")]
    OtherPuzzle(String),
    #[error("it was saved by a run of {saved} processes, and this one has {present}")]
    OtherTeam { saved: u32, present: u32 },
    #[error("it is damaged: {0}. To start again, remove it")]
    Damaged(String),
    #[error("its format is version {found}, and this release reads version {known}")]
    Version { found: u32, known: u32 },
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What a run has taken from its folder, and left in it. Texts are depths or costs.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub resumed_from: Option<String>,
    pub was_finished: bool,
    pub recalled_terms: usize,
    /// Of a search that is still unfinished.
    pub saved_at: Option<String>,
}

pub struct Checkpoint {
    files: Files,
    is_new: bool,
    interval: Option<Duration>,
    warn: Box<dyn Fn(&io::Error) + Send + Sync>,
    inner: Mutex<Inner>,
    _lock: File,
}

#[derive(Debug)]
struct Inner {
    manifest: Manifest,
    has_unwritten_findings: bool,
    written_at: Instant,
    /// When the last save ended, and how long it took.
    last_save: (Instant, Duration),
    summary: Summary,
}

impl Checkpoint {
    /// Locks one process's share of `folder`, and checks all that it holds. `warn` is told of each
    /// save that fails.
    pub fn open(
        folder: &Path,
        process: usize,
        purpose: Purpose,
        interval: Option<Duration>,
        warn: impl Fn(&io::Error) + Send + Sync + 'static,
    ) -> Result<Self, Refusal> {
        let files = Files::new(folder, process);
        // A folder that is refused must not even gain a lock file.
        let lock = files.lock(false)?;
        let mut found = Self::inspect(&files, &purpose)?;
        let lock = match lock {
            Some(lock) => lock,
            None => {
                let lock = files.lock(true)?.ok_or(Refusal::InUse)?;
                // Another run may have come and gone before the lock was taken.
                if files.read_manifest()? != found {
                    found = Self::inspect(&files, &purpose)?;
                }
                lock
            }
        };
        let is_new = found.is_none();
        let manifest =
            found.unwrap_or(Manifest { purpose, states: Vec::new(), findings: Default::default() });
        files.tidy();
        let (now, summary) = (Instant::now(), Summary::default());
        let inner = Inner {
            manifest,
            has_unwritten_findings: false,
            written_at: now,
            last_save: (now, Duration::ZERO),
            summary,
        };
        Ok(Self {
            files,
            is_new,
            interval,
            warn: Box::new(warn),
            inner: Mutex::new(inner),
            _lock: lock,
        })
    }

    /// Whether no run has begun in this process's share of the folder.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    pub fn has_states(&self) -> bool {
        !self.inner().manifest.states.is_empty()
    }

    /// Claims the folder for its purpose, before anything is saved.
    pub fn begin(&self) -> Result<(), Refusal> {
        if self.is_new {
            self.files.write_manifest(&self.inner().manifest)?;
        }
        Ok(())
    }

    fn inspect(files: &Files, purpose: &Purpose) -> Result<Option<Manifest>, Refusal> {
        let Some(manifest) = files.read_manifest()? else { return Ok(None) };
        let (saved, present) = (manifest.purpose.processes, purpose.processes);
        if manifest.purpose.digest != purpose.digest {
            return Err(Refusal::OtherPuzzle(manifest.purpose.description));
        }
        if saved != present {
            return Err(Refusal::OtherTeam { saved, present });
        }
        manifest.states.iter().try_for_each(|state| files.verify(state))?;
        Ok(Some(manifest))
    }

    /// Writes the findings that are still waiting.
    pub fn finish(&self) -> Summary {
        let mut inner = self.inner();
        if inner.has_unwritten_findings {
            self.commit(&mut inner, |_| {});
        }
        inner.summary.clone()
    }

    fn inner(&self) -> MutexGuard<'_, Inner> {
        self.inner.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the list of states and writes the manifest, or leaves the list as it was.
    fn commit(&self, inner: &mut Inner, change: impl FnOnce(&mut Vec<State>)) -> bool {
        let before = inner.manifest.states.clone();
        change(&mut inner.manifest.states);
        let is_safe = self.files.write_manifest(&inner.manifest).inspect_err(&self.warn).is_ok();
        if is_safe {
            inner.has_unwritten_findings = false;
        } else {
            inner.manifest.states = before;
        }
        inner.written_at = Instant::now();
        self.files.tidy();
        is_safe
    }

    fn states(&self, key: &[u8]) -> Vec<State> {
        let search = digest(key);
        self.inner()
            .manifest
            .states
            .iter()
            .copied()
            .filter(|state| state.search == search)
            .collect()
    }
}

impl Vault for Checkpoint {
    fn finding(&self, key: &[u8]) -> Option<Vec<u8>> {
        self.inner().manifest.findings.get(&digest(key)).cloned()
    }

    fn keep_finding(&self, key: &[u8], finding: Vec<u8>) -> bool {
        let (has_states, mut inner) = (!self.states(key).is_empty(), self.inner());
        inner.manifest.findings.insert(digest(key), finding);
        inner.has_unwritten_findings = true;
        let can_wait = !has_states
            && inner.written_at.elapsed()
                < FINDINGS_INTERVAL.min(self.interval.unwrap_or(Duration::MAX));
        can_wait || self.commit(&mut inner, |_| {})
    }

    fn generations(&self, key: &[u8]) -> Vec<u64> {
        self.states(key).iter().map(|state| state.generation).collect()
    }

    fn open(&self, key: &[u8], generation: u64) -> io::Result<Box<dyn Read + Send>> {
        let state = self.states(key).into_iter().find(|state| state.generation == generation);
        Ok(Box::new(self.files.open_state(&state.ok_or(io::ErrorKind::NotFound)?)?))
    }

    fn save(
        &self,
        key: &[u8],
        generation: u64,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> bool {
        let (began, mut inner) = (Instant::now(), self.inner());
        let state = State { search: digest(key), generation, bytes: 0, checksum: 0 };
        let is_safe = match self.files.write_state(state, write) {
            Ok(state) => self.commit(&mut inner, |states| states.push(state)),
            Err(error) => {
                self.files.tidy();
                (self.warn)(&error);
                false
            }
        };
        inner.last_save = (Instant::now(), began.elapsed());
        is_safe
    }

    fn keep_only(&self, key: &[u8], generation: Option<u64>) {
        let (search, mut inner) = (digest(key), self.inner());
        let stays = |state: &State| state.search != search || Some(state.generation) == generation;
        if !inner.manifest.states.iter().all(stays) {
            self.commit(&mut inner, |states| states.retain(stays));
            inner.summary.saved_at.take_if(|_| generation.is_none());
            // To delete a large file takes time too.
            let (ended, took) = inner.last_save;
            inner.last_save =
                (Instant::now(), if generation.is_some() { took + ended.elapsed() } else { took });
        }
    }

    fn is_due(&self) -> bool {
        let (ended, took) = self.inner().last_save;
        ended.elapsed() >= self.interval.unwrap_or(DEFAULT_INTERVAL.max(took * WORK_PER_SAVE))
    }

    fn tell(&self, event: Event) {
        let summary = &mut self.inner().summary;
        match event {
            Event::Resumed(done) => {
                (summary.resumed_from, summary.was_finished) = (Some(done), false)
            }
            Event::Recalled(done) => {
                (summary.resumed_from, summary.was_finished) = (Some(done), true)
            }
            Event::TermRecalled => summary.recalled_terms += 1,
            Event::Saved(done) => summary.saved_at = Some(done),
        }
    }
}

impl std::fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.files.fmt(f)
    }
}
