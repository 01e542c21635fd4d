use std::fmt;
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use borsh::{BorshDeserialize, BorshSerialize};

use crate::lease::{Account, Gauge};
use crate::{Lease, LongRun};

const SMALL_WORK_BYTES: usize = 1 << 20;

/// Why a search stopped before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, BorshSerialize, BorshDeserialize)]
#[non_exhaustive]
pub enum StopReason {
    /// The time limit passed.
    #[error("the time limit was reached")]
    TimeLimit,
    /// Going on would have passed the memory limit.
    #[error("the memory limit was reached")]
    MemoryLimit,
    /// The search met more positions than it can number.
    #[error("the search met more positions than it can hold")]
    PositionLimit,
    /// The flag of [`Budget::with_interrupt`] was set, as the command line does at Ctrl-C.
    #[error("the search was interrupted")]
    Interrupted,
    /// Another process of the same search ended, fell silent or fell out of step.
    #[error("another process was lost")]
    PeerLost,
    /// A saved state has its checksum, and still makes no sense.
    #[error("the checkpoint cannot be read")]
    BadCheckpoint,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// Every position cheaper than this has been seen. For display only.
    pub depth: f64,
    /// The positions seen so far.
    pub positions: u128,
}

type Observer = dyn Fn(Progress) + Send + Sync;

/// The time, memory and threads that searches may use. Clones share one account of memory.
#[derive(Clone)]
pub struct Budget {
    deadline: Option<Instant>,
    memory_limit: u64,
    threads: NonZeroUsize,
    account: Arc<Account>,
    observer: Option<Arc<Observer>>,
    interrupt: Option<Arc<AtomicBool>>,
    long_run: LongRun,
}

impl Budget {
    /// At most `memory_limit` bytes, all cores, and no time limit.
    pub fn new(memory_limit: u64) -> Self {
        static CORES: LazyLock<NonZeroUsize> =
            LazyLock::new(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
        let threads = *CORES;
        Self {
            deadline: None,
            memory_limit,
            threads,
            account: Arc::default(),
            observer: None,
            interrupt: None,
            long_run: LongRun::default(),
        }
    }

    /// Stops searches once `limit` has passed, counted from now.
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(limit), ..self }
    }

    /// Uses this many threads. No answer depends on it.
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Calls `observer` as a search advances, perhaps thousands of times a second.
    pub fn with_observer(self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// Stops searches once `interrupt` is set, as from another thread.
    pub fn with_interrupt(self, interrupt: Arc<AtomicBool>) -> Self {
        Self { interrupt: Some(interrupt), ..self }
    }

    /// The most bytes that searches may hold.
    pub fn memory_limit(&self) -> u64 {
        self.memory_limit
    }

    /// How many threads a search may use.
    pub fn threads(&self) -> usize {
        self.threads.get()
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("deadline", &self.deadline)
            .field("memory_limit", &self.memory_limit)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// What a search asks of its budget.
#[easy_ext::ext(Metering)]
pub impl Budget {
    /// Opens a new account, which also keeps what `resident` measures within the limit.
    fn with_gauge(self, resident: fn() -> u64) -> Self {
        let gauge = Gauge::new(resident, self.memory_limit);
        Self { account: Arc::new(Account::with_gauge(gauge)), ..self }
    }

    fn with_long_run(self, long_run: LongRun) -> Self {
        Self { long_run, ..self }
    }

    fn long_run(&self) -> &LongRun {
        &self.long_run
    }

    /// For a small search in this process alone, in at most `bytes`.
    fn capped(&self, bytes: u64) -> Self {
        Self {
            memory_limit: self.memory_limit.min(bytes),
            long_run: LongRun::default(),
            ..self.clone()
        }
    }

    /// For a search on the side: in this process alone, and of depths that mean nothing to the observer.
    fn aside(&self) -> Self {
        Self { observer: None, ..self.capped(u64::MAX) }
    }

    /// Runs `work` where rayon uses this budget's threads.
    fn in_parallel<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads()).build();
        pool.expect("the system starts a few threads").install(work)
    }

    fn check_time(&self) -> Result<(), StopReason> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(StopReason::TimeLimit),
            _ if self.interrupt.as_ref().is_some_and(|flag| flag.load(Relaxed)) => {
                Err(StopReason::Interrupted)
            }
            _ if self.long_run.team.as_ref().is_some_and(|team| team.is_broken()) => {
                Err(StopReason::PeerLost)
            }
            _ => Ok(()),
        }
    }

    /// Tells the observer how far the search is, and checks the time.
    fn report(&self, depth: f64, positions: u128) -> Result<(), StopReason> {
        if let Some(observer) = &self.observer {
            observer(Progress { depth, positions });
        }
        self.check_time()
    }

    /// An empty share of the memory, to grow before each allocation.
    fn lease(&self) -> Lease {
        Lease::new(Arc::clone(&self.account), self.memory_limit)
    }

    /// Checks the room for work whose size is known beforehand. Small work always has room.
    fn afford(&self, bytes: usize) -> Result<(), StopReason> {
        self.lease().grow(bytes.saturating_sub(SMALL_WORK_BYTES))
    }
}
