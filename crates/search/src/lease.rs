//! The account of memory. Searches pay before they allocate.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::StopReason;

/// A process that is larger before any search has spent the rest on its puzzle.
const MAX_FIXED_BYTES: u64 = 10 << 20;
/// For the threads of a search, and the code that it has yet to run.
const STARTING_BYTES: u64 = 1 << 20;
/// A lower limit would drown in what differs from build to build, so leases alone keep it.
const LEAST_MEASURED_LIMIT: u64 = 8 << 20;
/// A vector may be copied as it grows, unless it is large enough for the allocator to remap it.
const MAX_COPIED_BYTES: u64 = 32 << 20;

#[derive(Debug, Default)]
pub(crate) struct Account {
    held: AtomicU64,
    gauge: Option<Gauge>,
}

impl Account {
    pub(crate) fn with_gauge(gauge: Gauge) -> Self {
        Self { gauge: Some(gauge), ..Self::default() }
    }
}

/// Leases cannot count the gaps in the heap, so the size of the process is measured as well.
#[derive(Debug)]
pub(crate) struct Gauge {
    resident: fn() -> u64,
    limit: u64,
    fixed: u64,
    /// Leased since the last measurement.
    unmeasured: AtomicU64,
}

impl Gauge {
    pub(crate) fn new(resident: fn() -> u64, limit: u64) -> Self {
        let fixed = resident().min(MAX_FIXED_BYTES) + STARTING_BYTES;
        Self {
            resident,
            limit: limit.max(LEAST_MEASURED_LIMIT),
            fixed,
            unmeasured: AtomicU64::new(0),
        }
    }

    /// A measurement is a system call, so small leases are added up, and only past half the limit.
    fn has_room(&self, held: u64, more: u64) -> bool {
        let stride = (self.limit / 64).max(1 << 18);
        let is_due = more >= stride
            || held > self.limit / 2 && self.unmeasured.fetch_add(more, Relaxed) >= stride;
        if !is_due {
            return true;
        }
        let size = (self.resident)().saturating_add(more);
        let has_room = size.saturating_sub(self.fixed + stride) <= self.limit;
        // After a refusal the next lease is measured too.
        self.unmeasured.store(if has_room { 0 } else { stride }, Relaxed);
        has_room
    }
}

/// Bytes counted against a budget until this is dropped.
#[derive(Debug)]
pub struct Lease {
    account: Arc<Account>,
    limit: u64,
    bytes: u64,
}

impl Lease {
    pub(crate) fn new(account: Arc<Account>, limit: u64) -> Self {
        Self { account, limit, bytes: 0 }
    }

    pub fn grow(&mut self, bytes: usize) -> Result<(), StopReason> {
        self.grow_copying(bytes, 0)
    }

    /// `copied` bytes are held twice for a moment, which only a gauge can tell the room for.
    fn grow_copying(&mut self, bytes: usize, copied: u64) -> Result<(), StopReason> {
        let within =
            |held: u64| held.checked_add(bytes as u64).filter(|total| *total <= self.limit);
        let before = self.account.held.fetch_update(Relaxed, Relaxed, within);
        let before = before.map_err(|_| StopReason::MemoryLimit)?;
        if self
            .account
            .gauge
            .as_ref()
            .is_some_and(|gauge| !gauge.has_room(before, bytes as u64 + copied))
        {
            self.account.held.fetch_sub(bytes as u64, Relaxed);
            return Err(StopReason::MemoryLimit);
        }
        self.bytes += bytes as u64;
        Ok(())
    }

    pub fn resize(&mut self, bytes: usize) -> Result<(), StopReason> {
        if bytes as u64 > self.bytes {
            return self.grow(bytes - self.bytes as usize);
        }
        self.account.held.fetch_sub(self.bytes - bytes as u64, Relaxed);
        self.bytes = bytes as u64;
        Ok(())
    }

    /// Pushes `item`, paying for the vector's growth first. It grows by an eighth, so that little
    /// of what is paid for lies unused.
    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), StopReason> {
        if items.len() == items.capacity() {
            let more = items.len() / 8 + 16;
            // Most are not copied, so this may cost only a part of the limit.
            let copied = (size_of_val(&**items) as u64).min(MAX_COPIED_BYTES).min(self.limit / 6);
            self.grow_copying(more * size_of::<T>(), copied)?;
            items.reserve_exact(more);
        }
        items.push(item);
        Ok(())
    }

    /// A vector of `count` copies of `item`, paid for first.
    pub fn filled<T: Clone>(&mut self, item: T, count: usize) -> Result<Vec<T>, StopReason> {
        self.grow(count.saturating_mul(size_of::<T>()))?;
        Ok(vec![item; count])
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.account.held.fetch_sub(self.bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Budget, Metering};

    #[test]
    fn leases_share_the_limit_and_give_it_back() {
        let budget = Budget::new(100);
        let (mut first, mut second) = (budget.lease(), budget.lease());
        assert_eq!(first.grow(70), Ok(()));
        assert_eq!(second.grow(40), Err(StopReason::MemoryLimit));
        assert_eq!(first.resize(60), Ok(()));
        assert_eq!(second.grow(40), Ok(()));
        drop(first);
        assert_eq!(second.resize(100), Ok(()));
    }

    #[test]
    fn memory_that_no_lease_counts_is_noticed() {
        static RESIDENT: AtomicU64 = AtomicU64::new(9 << 20);
        let budget = Budget::new(100 << 20).with_gauge(|| RESIDENT.load(Relaxed));
        let mut lease = budget.lease();
        assert_eq!(lease.grow(60 << 20), Ok(()));
        RESIDENT.store((9 + 60 + 30) << 20, Relaxed);
        assert_eq!(lease.grow(20 << 20), Err(StopReason::MemoryLimit));
        assert_eq!(lease.grow(10 << 20), Ok(()));
    }
}
