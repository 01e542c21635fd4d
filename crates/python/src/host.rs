//! The host of one call from Python.
//!
//! Python runs its signal handlers only on its own thread, and only when it is asked to. So a job
//! runs on another thread, and the caller's wakes now and then to look for Ctrl-C and tell of progress.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use hanoi_api::{
    Clock, DraftFile, Error, Host, Loader, LongRunRequest, Observer, OpenRun, Program,
    ProgramOutput, ProgramRunner, Progress, Registry, RunIdentity, SearchStart, Spelling,
};
use hanoi_system::{files, long_run, memory, program};
use pyo3::prelude::*;

use crate::error::Fallible;

const POLLING_INTERVAL: Duration = Duration::from_millis(50);
/// To measure the free memory takes longer than to grade an answer.
const MEMORY_MEASURED_EVERY: Duration = Duration::from_secs(1);
/// As much as the command line has on its main thread.
const STACK_BYTES: usize = 8 << 20;

static LOADER: LazyLock<Loader> =
    LazyLock::new(|| hanoi_system::loader_with_spelling(Registry::default(), &Keywords));

#[derive(Debug)]
struct Keywords;

impl Spelling for Keywords {
    fn setting(&self, name: &str, value: &str) -> String {
        format!("{name}={value:?}")
    }

    fn job(&self, name: &str) -> String {
        format!("hanoi_lab.{}()", name.replace("variants show", "describe"))
    }
}

#[derive(Default)]
pub(crate) struct Call {
    interrupt: Arc<AtomicBool>,
    /// The latest progress that the callback has not had. It is `None` where there is no callback.
    progress: Option<Arc<Mutex<Option<Progress>>>>,
    warnings: Mutex<Vec<String>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs a job without the interpreter's lock. An exception from a signal handler or from
/// `on_progress` stops it, and is raised in place of its result.
pub(crate) fn run<T: Send>(
    py: Python,
    on_progress: Option<&Py<PyAny>>,
    job: impl FnOnce(&dyn Host) -> Result<T, Error> + Send,
) -> Fallible<T> {
    let call = &Call { progress: on_progress.map(|_| Arc::default()), ..Call::default() };
    let result = py.detach(|| {
        std::thread::scope(|scope| {
            // Nothing is sent. The channel closes when the job ends, also by a panic.
            let (running, ended) = mpsc::channel::<()>();
            let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(
                scope,
                move || {
                    let _running = running;
                    job(call)
                },
            )?;
            while ended.recv_timeout(POLLING_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| call.poll(py, on_progress))
                    .inspect_err(|_| call.interrupt.store(true, Relaxed))?;
            }
            PyResult::Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })?;
    call.poll(py, on_progress)?;
    Ok(result?)
}

impl Call {
    fn poll(&self, py: Python, on_progress: Option<&Py<PyAny>>) -> PyResult<()> {
        py.check_signals()?;
        let warnings = std::mem::take(&mut *locked(&self.warnings));
        for warning in warnings {
            py.import("hanoi_lab._error")?.call_method1("warn", (warning,))?;
        }
        let progress = self.progress.as_ref().and_then(|latest| locked(latest).take());
        if let Some((callback, progress)) = on_progress.zip(progress) {
            callback.call1(py, (progress.depth, progress.positions))?;
        }
        Ok(())
    }
}

struct Programs(Arc<AtomicBool>);

impl ProgramRunner for Programs {
    fn run(&self, program: &Program) -> io::Result<ProgramOutput> {
        program::run(program, &self.0)
    }
}

/// It does not measure the size of the process, which holds the caller's own data too.
impl Host for Call {
    fn loader(&self) -> &Loader {
        &LOADER
    }

    fn clock(&self) -> Arc<dyn Clock> {
        hanoi_system::clock()
    }

    fn free_memory(&self) -> u64 {
        static LATEST: Mutex<Option<(Instant, u64)>> = Mutex::new(None);
        // The lock is not held while measuring, since another thread might fork meanwhile.
        let recent = locked(&LATEST).filter(|(when, _)| when.elapsed() < MEMORY_MEASURED_EVERY);
        let measured = recent.unwrap_or_else(|| (Instant::now(), memory::free()));
        *locked(&LATEST) = Some(measured);
        measured.1
    }

    fn cores(&self) -> NonZeroUsize {
        hanoi_system::cores()
    }

    fn interrupt(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.interrupt)
    }

    fn warn(&self, warning: &str) {
        locked(&self.warnings).push(warning.into());
    }

    fn begin_search(&self, _: SearchStart) -> Result<Option<Observer>, Error> {
        let observer = |latest: Arc<Mutex<_>>| -> Observer {
            Arc::new(move |progress| *locked(&latest) = Some(progress))
        };
        Ok(self.progress.clone().map(observer))
    }

    fn files_under(&self, path: &Path) -> Vec<PathBuf> {
        files::under(path)
    }

    fn entries_of(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        files::entries_of(folder)
    }

    fn check_target(&self, path: &Path, taken: &[PathBuf]) -> Result<(), Error> {
        files::check_target(path, taken)
    }

    fn create_file(&self, path: &Path) -> io::Result<Box<dyn DraftFile>> {
        files::create(path)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        std::fs::create_dir_all(path)
    }

    fn program_runner(&self) -> io::Result<Box<dyn ProgramRunner>> {
        Ok(Box::new(Programs(self.interrupt())))
    }

    fn open_long_run(
        &self,
        request: &LongRunRequest,
        purpose: RunIdentity,
    ) -> Result<Box<dyn OpenRun>, Error> {
        long_run::open(request, purpose, self, |line| eprintln!("{line}"))
    }
}
