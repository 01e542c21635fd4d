//! The flags that every search takes.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::Duration;

use bytesize::ByteSize;
use clap::Args;
use hanoi_search::Budget;
use hanoi_solve::Tuning;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

const MAX_THREADS: u16 = 1024;
/// Where the system does not say how much is free.
const ASSUMED_MEMORY: u64 = 4 << 30;

static DEFAULT_MEMORY: LazyLock<u64> =
    LazyLock::new(|| free_memory().unwrap_or(ASSUMED_MEMORY) / 4 * 3);

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitArgs {
    /// How many threads to use. No answer depends on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    threads: Option<u16>,
    /// Give up after this long, such as 90s or 2h [default: none]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Give up at this much memory, such as 2GiB [default: three quarters of what is free]
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<ByteSize>,
    /// How many of the smallest disks `fold` and `sweep` take as one. No cost or count depends on it [default: by the puzzle]
    #[arg(long, value_name = "K", alias = "small-discs", hide_short_help = true)]
    small_disks: Option<u8>,
}

pub(super) fn duration(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string()),
        Err(_) => humantime::parse_duration(text)
            .map_err(|error| format!("{error}; write a time such as 90s or 2h")),
    }
}

impl LimitArgs {
    pub(crate) fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }

    pub(crate) fn tuning(&self) -> Tuning {
        Tuning { small_disks: self.small_disks.map(usize::from), ..Tuning::default() }
    }

    /// The clock starts now.
    pub(crate) fn budget(&self) -> Budget {
        let mut budget =
            Budget::new(self.memory_limit.map_or_else(|| *DEFAULT_MEMORY, |size| size.as_u64()));
        if let Some(threads) = self.threads.and_then(|threads| NonZeroUsize::new(threads.into())) {
            budget = budget.with_threads(threads);
        }
        if let Some(limit) = self.time_limit {
            budget = budget.with_time_limit(limit);
        }
        budget
    }
}

/// What the machine has free, or this process's container if that has less.
fn free_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let in_container = sysinfo::get_current_pid().ok().and_then(|pid| {
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&[pid]),
            false,
            ProcessRefreshKind::nothing(),
        );
        let limits = system.process(pid)?.cgroup_limits()?;
        Some(limits.total_memory.saturating_sub(limits.rss))
    });
    Some(system.available_memory().min(in_container.unwrap_or(u64::MAX)))
}
