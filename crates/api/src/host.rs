//! The outside world, as a front hands it to a job.

use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use hanoi_rules::{Loader, Spelling};
use hanoi_search::{Clock, LongRun, Observer, StopReason};

use crate::error::Error;
use crate::request::long_run::LongRunRequest;

/// All that a job needs from outside. By default a host has one thread, and no files to write, no
/// programs and no network; a job that needs one of those is refused.
pub trait Host {
    /// The kinds of rule, the files that may be read, and the front's spelling of fields.
    fn loader(&self) -> &Loader;

    fn clock(&self) -> Arc<dyn Clock>;

    /// The bytes that could still be allocated. The default memory limit is a part of them.
    fn free_memory(&self) -> u64;

    /// A function that measures the size of this process in bytes, where that can be done.
    fn resident_size(&self) -> Option<fn() -> u64> {
        None
    }

    fn cores(&self) -> NonZeroUsize {
        NonZeroUsize::MIN
    }

    /// Searches stop once the front sets this flag, as at Ctrl-C.
    fn interrupt(&self) -> Arc<AtomicBool> {
        Arc::default()
    }

    /// A line for the user while the job runs, such as the puzzle as it was understood. It may
    /// hold users' text.
    fn note(&self, _line: &str) {}

    /// A note that even a front which shows no others should pass on.
    fn warn(&self, warning: &str) {
        self.note(&format!("warning: {warning}"));
    }

    /// A search that may take long begins. The observer is told of its progress.
    fn begin_search(&self, _search: SearchStart) -> Result<Option<Observer>, Error> {
        Ok(None)
    }

    fn end_search(&self) {}

    /// The files that a path stands for, in order: those in a folder, or else the path itself.
    fn files_under(&self, path: &Path) -> Vec<PathBuf> {
        vec![path.into()]
    }

    /// The files and folders directly in a folder, in order. It is `None` for any other path.
    fn entries_of(&self, _folder: &Path) -> Option<Vec<PathBuf>> {
        None
    }

    /// Whether a path is an ordinary file, which unlike a pipe can be read twice.
    fn is_plain_file(&self, _path: &Path) -> bool {
        false
    }

    /// Opens a move list. A front may give a path a meaning of its own here, such as `-`.
    fn open_list(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        self.loader().files().open(path)
    }

    /// Fails if `path` cannot be written, or is one of those that are `taken`.
    fn check_target(&self, path: &Path, _taken: &[PathBuf]) -> Result<(), Error> {
        Err(Error::cannot_write(path, &io::ErrorKind::Unsupported.into()))
    }

    /// Begins a file that takes the place of `path` once it is committed.
    fn create_file(&self, _path: &Path) -> io::Result<Box<dyn DraftFile>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Makes a folder and those above it, unless it is there.
    fn create_folder(&self, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn program_runner(&self) -> io::Result<Box<dyn ProgramRunner>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Opens the checkpoint and joins the other processes that `request` names.
    fn open_long_run(
        &self,
        _request: &LongRunRequest,
        _purpose: RunIdentity,
    ) -> Result<Box<dyn OpenRun>, Error> {
        Err(Error::Request("a search cannot be saved or shared here".into()))
    }

    fn spelling(&self) -> &'static dyn Spelling {
        self.loader().spelling()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SearchStart {
    /// The most positions that the search can meet, where that is known.
    pub most_positions: Option<f64>,
    pub on_interrupt: OnInterrupt,
}

/// What a job still has to do after it is interrupted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnInterrupt {
    /// It reports what it has proved so far.
    Report,
    /// It first saves its search or waits for other processes, which may take long.
    SaveAndReport,
}

/// A file that is still being written. If it is dropped, nothing is left of it.
pub trait DraftFile: Write {
    fn commit(self: Box<Self>) -> io::Result<()>;
}

/// Runs programs, several at once if it is called from several threads.
pub trait ProgramRunner: Sync {
    fn run(&self, program: &Program) -> io::Result<ProgramOutput>;
}

/// A program to run, without a shell.
#[derive(Debug)]
pub struct Program {
    /// Its name, and then its arguments.
    pub words: Vec<String>,
    /// What it reads from standard input.
    pub input: String,
    pub time_limit: Duration,
    /// The most bytes that it may write to each of its two streams.
    pub output_limit: u64,
}

#[expect(missing_debug_implementations, reason = "a reader has nothing to show")]
pub struct ProgramOutput {
    pub ending: ProgramEnding,
    pub stdout: Box<dyn Read>,
    /// The end of what it wrote to standard error.
    pub stderr: String,
}

#[derive(Debug)]
pub enum ProgramEnding {
    /// It ended by itself, with this exit code.
    Exited(i32),
    /// A signal ended it, as these words say.
    Killed(String),
    TimedOut,
    PrintedTooMuch,
}

/// What a long run is about, so that it takes over no other run's checkpoint or processes.
#[derive(Debug)]
pub struct RunIdentity {
    /// Bytes that are equal only for the same puzzle.
    pub identity: Vec<u8>,
    /// The puzzle in a few words.
    pub description: String,
    /// The job, with those of its fields that decide which searches are run.
    pub question: String,
}

/// A checkpoint that is open, the other processes, or both. To drop it is to leave them.
pub trait OpenRun {
    fn long_run(&self) -> LongRun;

    /// Writes what the checkpoint has not yet written, and says how the run went.
    fn finish(&self) -> RunSummary;
}

/// A depth here is the number of moves, or the cost, up to which a search was complete.
#[derive(Debug, Default)]
pub struct RunSummary {
    /// What broke the connection among the processes.
    pub lost_peer: Option<String>,
    /// The depth of the search that the checkpoint held, and whether that search was finished.
    pub resumed_from: Option<String>,
    pub was_finished: bool,
    /// How many terms the checkpoint held.
    pub resumed_terms: usize,
    /// The depth of an unfinished search that the checkpoint now holds.
    pub saved_at: Option<String>,
    /// Why a search has left nothing to go on from.
    pub not_saved_because: Option<&'static str>,
}

/// Fails unless each output can be written, in the place of no input and no other output. It is
/// asked before any work is done.
pub(crate) fn check_outputs<'a>(
    host: &dyn Host,
    outputs: impl IntoIterator<Item = &'a PathBuf>,
    inputs: &[PathBuf],
) -> Result<(), Error> {
    let mut taken = inputs.to_vec();
    for path in outputs {
        host.check_target(path, &taken)?;
        taken.push(path.clone());
    }
    Ok(())
}

/// Warns of a file for a picture whose name promises another format than SVG.
pub(crate) fn warn_unless_named_svg(host: &dyn Host, path: &Path) {
    if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
        host.warn(&format!("{} will hold SVG, whatever its name says", path.display()));
    }
}

/// Writes a whole file, and tells the user.
pub(crate) fn save(host: &dyn Host, path: &Path, text: &str) -> Result<(), Error> {
    save_pieces(host, path, [Ok(text)]).map(drop)
}

/// The same for a text that comes in pieces. A stop among them leaves no file.
pub(crate) fn save_pieces(
    host: &dyn Host,
    path: &Path,
    pieces: impl IntoIterator<Item = Result<impl AsRef<[u8]>, StopReason>>,
) -> Result<Result<(), StopReason>, Error> {
    let failed = |error| Error::cannot_write(path, &error);
    let mut draft = host.create_file(path).map_err(failed)?;
    for piece in pieces {
        match piece {
            Ok(text) => draft.write_all(text.as_ref()).map_err(failed)?,
            Err(reason) => return Ok(Err(reason)),
        }
    }
    draft.commit().map_err(failed)?;
    host.note(&format!("Wrote {}.", path.display()));
    Ok(Ok(()))
}
