//! Ctrl-C and SIGTERM stop a search, or the printing of its result, in good order. At any other time
//! they end the program.

use std::io::Write;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, process, thread};

use hanoi_api::Partial;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

const POLL: Duration = Duration::from_millis(20);
/// Some supervisors send one signal twice. A repeat within this time is no request to give up a save.
const REPEAT_TIME: Duration = Duration::from_secs(1);
/// A search that has nothing to save gets this long to notice a signal and report.
const STOPPING_TIME: Duration = Duration::from_secs(5);
/// The exit code after a signal, as shells have it.
const SIGNALLED: i32 = 130;
const NO_PANIC: &str = "nothing panics under this lock";

/// Lets a signal end the program, but only once work that has to tidy up, such as a game or a child
/// process, has done so.
#[derive(Default)]
pub(crate) struct DeferredSignals {
    is_signalled: Arc<AtomicBool>,
    /// How many threads are at such work.
    workers: AtomicUsize,
    /// What to say of the output so far, if a signal ends the program.
    partial: Mutex<Option<Partial>>,
}

impl DeferredSignals {
    pub(crate) fn register() -> io::Result<Arc<Self>> {
        let signals = Arc::new(Self::default());
        // SIGHUP counts only at a terminal, which `nohup` takes away.
        #[cfg(unix)]
        let hang_up =
            io::IsTerminal::is_terminal(&io::stdin()).then_some(signal_hook::consts::SIGHUP);
        #[cfg(not(unix))]
        let hang_up = None;
        for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up) {
            flag::register(signal, Arc::clone(&signals.is_signalled))?;
        }
        let watched = Arc::clone(&signals);
        thread::Builder::new().spawn(move || watched.exit_when_signalled())?;
        Ok(signals)
    }

    fn exit_when_signalled(&self) {
        while !self.is_signalled.load(SeqCst) || self.workers.load(SeqCst) > 0 {
            thread::sleep(POLL);
        }
        if let Some(partial) = *self.partial.lock().expect(NO_PANIC) {
            _ = writeln!(io::stderr(), "{}", partial.sentence());
        }
        process::exit(SIGNALLED);
    }

    pub(crate) fn set_partial(&self, partial: Option<Partial>) {
        *self.partial.lock().expect(NO_PANIC) = partial;
    }

    /// Does not return after a signal, since the program is about to end.
    pub(crate) fn halt_if_signalled(&self) {
        while self.is_signalled.load(SeqCst) {
            thread::park();
        }
    }

    /// A signal sets the flag that `work` is given, and ends the program once `work` has returned
    /// on every thread.
    pub(crate) fn defer_during<T>(&self, work: impl FnOnce(&AtomicBool) -> T) -> T {
        self.workers.fetch_add(1, SeqCst);
        let result = (!self.is_signalled.load(SeqCst)).then(|| work(&self.is_signalled));
        self.workers.fetch_sub(1, SeqCst);
        self.halt_if_signalled();
        result.expect("the work is skipped only after a signal")
    }
}

/// Turns a signal into a search's interrupt, until it is dropped. It leaves SIGHUP alone, so that
/// `nohup` keeps its meaning.
pub(crate) struct SearchSignals {
    interrupt: Arc<AtomicBool>,
    is_over: Arc<AtomicBool>,
}

impl SearchSignals {
    /// `may_take_long` where stopping means saving, or waiting for other processes.
    pub(crate) fn catch(interrupt: Arc<AtomicBool>, may_take_long: bool) -> io::Result<Self> {
        let [has_new_signal, is_over]: [Arc<AtomicBool>; 2] = Default::default();
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, Arc::clone(&is_over))?;
            flag::register(signal, Arc::clone(&has_new_signal))?;
            flag::register(signal, Arc::clone(&interrupt))?;
        }
        let signals = Self { interrupt, is_over: Arc::clone(&is_over) };
        thread::Builder::new()
            .spawn(move || exit_if_too_slow(&has_new_signal, &is_over, may_take_long))?;
        Ok(signals)
    }
}

/// Ends the program at a second signal, or if the search does not heed the first.
fn exit_if_too_slow(has_new_signal: &AtomicBool, is_over: &AtomicBool, may_take_long: bool) {
    while !has_new_signal.swap(false, SeqCst) {
        if is_over.load(SeqCst) {
            return;
        }
        thread::sleep(POLL);
    }
    let first = Instant::now();
    loop {
        thread::sleep(POLL);
        let is_second = has_new_signal.swap(false, SeqCst) && first.elapsed() > REPEAT_TIME;
        if is_second || !may_take_long && first.elapsed() > STOPPING_TIME {
            process::exit(SIGNALLED);
        }
    }
}

impl Drop for SearchSignals {
    fn drop(&mut self) {
        // After a signal the report is still to be printed, and a repeat must not cut it off.
        self.is_over.store(!self.interrupt.load(SeqCst), SeqCst);
    }
}
