//! Ctrl-C and SIGTERM stop a search in good order, and end the program at any other time.
//! A search leaves SIGHUP alone, so that `nohup` keeps its meaning.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};
use std::{io, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

const TICK: Duration = Duration::from_millis(20);
/// Some supervisors send one signal twice, and that is no request to give up the save.
const ECHO: Duration = Duration::from_secs(1);
/// Work that has nothing to save gets this long to notice.
const GRACE: Duration = Duration::from_secs(5);

/// The exit code after a signal, as shells have it.
const SIGNALLED: i32 = 130;

/// For a command that has to tidy up first. A signal to end sets the flag, or ends the program at
/// once while `is_idle`. SIGHUP counts only at a terminal, which `nohup` takes away.
pub(crate) fn defer(is_idle: &Arc<AtomicBool>) -> io::Result<Arc<AtomicBool>> {
    let is_signalled = Arc::default();
    #[cfg(unix)]
    let hang_up = io::IsTerminal::is_terminal(&io::stdin()).then_some(signal_hook::consts::SIGHUP);
    #[cfg(not(unix))]
    let hang_up = None;
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up) {
        flag::register_conditional_shutdown(signal, SIGNALLED, Arc::clone(is_idle))?;
        flag::register(signal, Arc::clone(&is_signalled))?;
    }
    Ok(is_signalled)
}

pub(crate) fn exit() -> ! {
    std::process::exit(SIGNALLED)
}

/// Catches the signals until it is dropped.
#[derive(Debug)]
pub(crate) struct Watch {
    pub(crate) interrupt: Arc<AtomicBool>,
    is_over: Arc<AtomicBool>,
}

impl Watch {
    /// `may_take_long` where stopping means saving, or waiting for other processes.
    pub(crate) fn start(may_take_long: bool) -> io::Result<Self> {
        let [signalled, interrupt, is_over]: [Arc<AtomicBool>; 3] = Default::default();
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, Arc::clone(&is_over))?;
            flag::register(signal, Arc::clone(&signalled))?;
            flag::register(signal, Arc::clone(&interrupt))?;
        }
        let watch = Self { interrupt, is_over: Arc::clone(&is_over) };
        thread::Builder::new().spawn(move || {
            let mut first: Option<Instant> = None;
            loop {
                thread::sleep(TICK);
                let (is_new, waited) = (
                    signalled.swap(false, SeqCst),
                    first.map_or(Duration::ZERO, |first| first.elapsed()),
                );
                if is_new && waited > ECHO || !may_take_long && waited > GRACE {
                    exit();
                }
                first = first.or(is_new.then(Instant::now));
                if first.is_none() && is_over.load(SeqCst) {
                    return;
                }
            }
        })?;
        Ok(watch)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        // After a signal the report is still to be printed, and an echo must not cut it off.
        self.is_over.store(!self.interrupt.load(SeqCst), SeqCst);
    }
}
