//! The flags that every search takes.

use std::num::NonZeroUsize;
use std::time::Duration;

use bytesize::ByteSize;
use clap::Args;
use hanoi_search::{Budget, Metering};
use hanoi_solve::Tuning;

use crate::memory;

const MAX_THREADS: u16 = 1024;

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
        let limit = self.memory_limit.map_or_else(memory::default_limit, |size| size.as_u64());
        let mut budget = Budget::new(limit).with_gauge(memory::resident);
        if let Some(threads) = self.threads.and_then(|threads| NonZeroUsize::new(threads.into())) {
            budget = budget.with_threads(threads);
        }
        if let Some(limit) = self.time_limit {
            budget = budget.with_time_limit(limit);
        }
        budget
    }
}
