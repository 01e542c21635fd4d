use hanoi_search::{Budget, Metering};

/// Which process holds a key, and which of its shards. The process never depends on the threads,
/// so each finds its own part in a checkpoint.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seating {
    own: usize,
    processes: usize,
    shards: usize,
}

impl Seating {
    pub(crate) const ALONE: Self = Self { own: 0, processes: 1, shards: 1 };

    pub(crate) fn new(budget: &Budget, shards: usize) -> Self {
        Self { own: budget.long_run().index(), processes: budget.long_run().size(), shards }
    }

    pub(crate) fn shards(self) -> usize {
        self.shards
    }

    #[inline(always)]
    pub(crate) fn is_alone(self) -> bool {
        self.processes == 1 && self.shards == 1
    }

    /// Checkpoints rest on this.
    #[inline(always)]
    pub(crate) fn process(self, key: u64) -> usize {
        (self.scaled(key) >> 32) as usize
    }

    #[inline(always)]
    pub(crate) fn is_here(self, key: u64) -> bool {
        self.process(key) == self.own
    }

    /// Within its process.
    #[inline(always)]
    pub(crate) fn shard(self, key: u64) -> usize {
        ((u64::from(self.scaled(key) as u32) * self.shards as u64) >> 32) as usize
    }

    /// A hash from 0 up to the number of processes, with 32 bits after the point.
    #[inline(always)]
    fn scaled(self, key: u64) -> u64 {
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * self.processes as u64
    }
}
