//! A folder in which long searches are saved. It knows nothing of what the states hold.
//!
//! A save writes and syncs a new state file, then replaces the manifest by a rename, and only then
//! removes the files that it does not list. So a crash leaves the old save or the new one whole.

mod error;
mod files;
mod manifest;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub use error::{CheckpointError, Warning};
use files::Files;
use hanoi_search::{CheckpointEvent, CheckpointStore};
pub use manifest::{Digest, Purpose, digest};
use manifest::{Manifest, State};

const DEFAULT_INTERVAL: Duration = Duration::from_secs(300);
/// By default, searching takes at least this many times as long as saving.
const WORK_PER_SAVE: u32 = 25;
/// Findings that come faster than this are written together.
const FINDINGS_INTERVAL: Duration = Duration::from_secs(1);

/// What a run has taken from its folder, and left in it. Each text is a depth or a cost.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub resumed_from: Option<String>,
    pub was_finished: bool,
    pub recalled_terms: usize,
    /// How far the last save had got, if its search is still unfinished.
    pub saved_at: Option<String>,
    /// Why a search has left nothing to go on from.
    pub not_saved_because: Option<&'static str>,
}

pub struct Checkpoint {
    files: Files,
    is_new: bool,
    interval: Option<Duration>,
    inner: Mutex<Inner>,
    _lock: File,
}

struct Inner {
    manifest: Manifest,
    has_unwritten_findings: bool,
    manifest_written_at: Instant,
    last_save_ended: Instant,
    last_save_took: Duration,
    summary: Summary,
}

impl Checkpoint {
    /// Locks one process's share of `folder`, and checks all that it holds.
    pub fn open(
        folder: &Path,
        process: usize,
        purpose: Purpose,
        interval: Option<Duration>,
        warn: impl Fn(Warning) + Send + Sync + 'static,
    ) -> Result<Self, CheckpointError> {
        let files = Files::new(folder, process, Box::new(warn));
        // A folder that is refused must not even gain a lock file, so it is checked first.
        let existing_lock = files.lock_if_present()?;
        let mut found = files.read_checked(&purpose)?;
        let lock = match existing_lock {
            Some(lock) => lock,
            None => {
                let lock = files.create_lock()?;
                // Another run may have come and gone meanwhile. Only then is it checked again.
                if files.read_manifest()? != found {
                    found = files.read_checked(&purpose)?;
                }
                lock
            }
        };
        let is_new = found.is_none();
        let empty = Manifest { purpose, states: Vec::new(), findings: Default::default() };
        files.remove_unlisted_states();
        let now = Instant::now();
        let inner = Mutex::new(Inner {
            manifest: found.unwrap_or(empty),
            has_unwritten_findings: false,
            manifest_written_at: now,
            last_save_ended: now,
            last_save_took: Duration::ZERO,
            summary: Summary::default(),
        });
        Ok(Self { files, is_new, interval, inner, _lock: lock })
    }

    /// Whether no run has begun in this process's share of the folder.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    pub fn has_states(&self) -> bool {
        !self.inner().manifest.states.is_empty()
    }

    /// Claims the folder for its purpose, before anything is saved.
    pub fn begin(&self) -> Result<(), CheckpointError> {
        if self.is_new {
            self.files.write_manifest(&self.inner().manifest)?;
        }
        Ok(())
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
        let written = self.files.write_manifest(&inner.manifest);
        let is_safe = written.map_err(|error| self.files.warn(Warning::NotSaved, error)).is_ok();
        if is_safe {
            inner.has_unwritten_findings = false;
        } else {
            inner.manifest.states = before;
        }
        inner.manifest_written_at = Instant::now();
        // This goes by the manifest on disk, which a failed write may or may not have replaced.
        self.files.remove_unlisted_states();
        is_safe
    }

    fn states(&self, key: &[u8]) -> Vec<State> {
        let search = digest(key);
        let states = &self.inner().manifest.states;
        states.iter().copied().filter(|state| state.search == search).collect()
    }
}

impl CheckpointStore for Checkpoint {
    fn finding(&self, key: &[u8]) -> Option<Vec<u8>> {
        self.inner().manifest.findings.get(&digest(key)).cloned()
    }

    fn keep_finding(&self, key: &[u8], finding: Vec<u8>) -> bool {
        let has_states = !self.states(key).is_empty();
        let mut inner = self.inner();
        inner.manifest.findings.insert(digest(key), finding);
        inner.has_unwritten_findings = true;
        // The caller drops the search's states next, so a finding that replaces any is written now.
        let interval = FINDINGS_INTERVAL.min(self.interval.unwrap_or(Duration::MAX));
        let can_wait = !has_states && inner.manifest_written_at.elapsed() < interval;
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
        let began = Instant::now();
        let mut inner = self.inner();
        let is_safe = match self.files.write_state(digest(key), generation, write) {
            Ok(state) => self.commit(&mut inner, |states| states.push(state)),
            Err(error) => {
                self.files.remove_unlisted_states();
                self.files.warn(Warning::NotSaved, error);
                false
            }
        };
        inner.last_save_ended = Instant::now();
        inner.last_save_took = began.elapsed();
        is_safe
    }

    fn keep_only(&self, key: &[u8], generation: Option<u64>) {
        let search = digest(key);
        let mut inner = self.inner();
        let stays = |state: &State| state.search != search || Some(state.generation) == generation;
        if inner.manifest.states.iter().all(stays) {
            return;
        }
        self.commit(&mut inner, |states| states.retain(stays));
        // Deleting the previous state is part of a save, and for a large file it takes time too.
        let deleting_took = inner.last_save_ended.elapsed();
        match generation {
            Some(_) => inner.last_save_took += deleting_took,
            None => inner.summary.saved_at = None,
        }
        inner.last_save_ended = Instant::now();
    }

    fn is_due(&self) -> bool {
        let inner = self.inner();
        let default = DEFAULT_INTERVAL.max(inner.last_save_took * WORK_PER_SAVE);
        inner.last_save_ended.elapsed() >= self.interval.unwrap_or(default)
    }

    fn report(&self, event: CheckpointEvent) {
        let summary = &mut self.inner().summary;
        let was_finished = matches!(event, CheckpointEvent::Recalled(_));
        match event {
            CheckpointEvent::Resumed(done) | CheckpointEvent::Recalled(done) => {
                summary.resumed_from = Some(done);
                summary.was_finished = was_finished;
            }
            CheckpointEvent::TermRecalled => summary.recalled_terms += 1,
            CheckpointEvent::Saved(done) => summary.saved_at = Some(done),
            CheckpointEvent::NotSaved(reason) => summary.not_saved_because = Some(reason),
        }
    }
}

impl std::fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.files.folder.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use hanoi_search::{LongRun, encoded};

    use super::*;

    #[test]
    fn states_that_a_kill_left_beside_their_finding_are_dropped() {
        let folder = tempfile::tempdir().unwrap();
        let open = || {
            let purpose = Purpose { digest: [0; 32], description: "a test".into(), processes: 1 };
            Checkpoint::open(folder.path(), 0, purpose, None, |warning| panic!("{warning}"))
        };
        let killed = open().unwrap();
        for key in [b"finished", b"underway"] {
            assert!(killed.save(key, 1, &mut |out| out.write_all(b"tiles")));
        }
        assert!(killed.keep_finding(b"finished", encoded(&7u8)));
        drop(killed);

        let resumed = LongRun { cluster: None, checkpoint: Some(Arc::new(open().unwrap())) };
        assert_eq!(resumed.recall(b"finished"), Ok(Some(7u8)));
        assert_eq!(resumed.recall::<u8>(b"underway"), Ok(None));
        drop(resumed);
        let left = open().unwrap();
        assert_eq!([b"finished", b"underway"].map(|key| left.generations(key)), [vec![], vec![1]]);
    }
}
