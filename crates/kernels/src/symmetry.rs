//! Relabellings of the pegs.

use hanoi_model::{Peg, Target};

use crate::geometry::Layout;
use crate::{MAX_PEGS, Task};

/// Peg `i` becomes peg `self.0[i]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Relabelling([u8; MAX_PEGS]);

impl Relabelling {
    pub(crate) const IDENTITY: Self = Self([0, 1, 2, 3, 4, 5, 6, 7]);

    /// Every one of the first `pegs` pegs, the identity first.
    pub(crate) fn all(pegs: usize) -> Vec<Self> {
        (1..pegs).fold(vec![Self::IDENTITY], |of_fewer, last| {
            let swapped = |mut relabelling: Self, other| {
                relabelling.0.swap(last, other);
                relabelling
            };
            let with = |other| of_fewer.iter().map(move |fewer| swapped(*fewer, other));
            (0..=last).rev().flat_map(with).collect()
        })
    }

    /// Those that keep the move table, the start and the set of goals.
    pub(crate) fn all_keeping(task: Task) -> Vec<Self> {
        let mut all = Self::all(task.table.pegs());
        all.retain(|relabelling| {
            let relabelled = |goal: &Target| {
                goal.iter().map(|peg| peg.map(|peg| relabelling.peg(peg))).collect()
            };
            task.start.iter().all(|peg| relabelling.peg(*peg) == *peg)
                && task.table.is_kept_by(&relabelling.0.map(|peg| Peg::new(peg.into())))
                && task.goals.iter().all(|goal| task.goals.contains(&relabelled(goal)))
        });
        all
    }

    #[inline(always)]
    pub(crate) fn of(self, peg: usize) -> usize {
        self.0[peg].into()
    }

    pub(crate) fn peg(self, peg: Peg) -> Peg {
        Peg::new(self.of(peg.index()))
    }

    #[inline(always)]
    pub(crate) fn placement(self, layout: Layout, placement: u64, disks: usize) -> u64 {
        layout.pack(layout.unpack(placement, disks).map(|peg| self.of(peg)))
    }

    pub(crate) fn pair(self, layout: Layout, [a, b]: [usize; 2]) -> usize {
        layout.pair_of(self.of(a), self.of(b))
    }

    /// Those of `group` that take `placement` to its least image.
    pub(crate) fn minimising(
        group: &[Self],
        layout: Layout,
        placement: u64,
        disks: usize,
    ) -> Vec<Self> {
        let (mut left, mut is_placed) = (group.to_vec(), [false; MAX_PEGS]);
        for peg in layout.unpack(placement, disks).rev() {
            if !std::mem::replace(&mut is_placed[peg], true) {
                let least = left.iter().map(|relabelling| relabelling.of(peg)).min();
                left.retain(|relabelling| Some(relabelling.of(peg)) == least);
            }
        }
        left
    }
}
