//! What the system says of memory.

use std::sync::LazyLock;

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// Where the system does not say how much is free.
const ASSUMED_FREE: u64 = 4 << 30;

pub(crate) fn default_limit() -> u64 {
    static FREE: LazyLock<u64> = LazyLock::new(|| free().unwrap_or(ASSUMED_FREE));
    *FREE / 4 * 3
}

/// The size of this process, or 0 where that is not known.
pub(crate) fn resident() -> u64 {
    of_this_process(|process| Some(process.memory())).unwrap_or(0)
}

/// What the machine has free, or this process's container if that has less.
fn free() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let in_container = of_this_process(|process| {
        process.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss))
    });
    Some(system.available_memory().min(in_container.unwrap_or(u64::MAX)))
}

fn of_this_process(read: impl FnOnce(&Process) -> Option<u64>) -> Option<u64> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let wanted = ProcessRefreshKind::nothing().with_memory().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
    read(system.process(pid)?)
}
