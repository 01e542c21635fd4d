//! Relabellings of the pegs.

use hanoi_model::{Peg, Target};

use crate::Task;
use crate::geometry::{PAIRS, free_pegs, ones};

/// Peg `i` becomes peg `self.0[i]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Relabelling([usize; 4]);

impl Relabelling {
    /// Every one of the first `pegs` pegs, the identity among them.
    pub(crate) fn all(pegs: usize) -> impl Iterator<Item = Self> {
        let maps = (0..256).map(|code| [0, 1, 2, 3].map(|peg| code >> (2 * peg) & 3));
        maps.filter(move |image| {
            (0..4).all(|peg| image.contains(&peg) && (peg < pegs || image[peg] == peg))
        })
        .map(Self)
    }

    /// Those that keep the move table, the start and the set of goals.
    pub(crate) fn all_keeping(task: Task) -> Vec<Self> {
        let keeps_task = |relabelling: &Self| {
            let relabelled = |goal: &Target| {
                goal.iter().map(|peg| peg.map(|peg| relabelling.peg(peg))).collect()
            };
            task.start.iter().all(|peg| relabelling.peg(*peg) == *peg)
                && task.table.is_kept_by(&relabelling.0.map(Peg::new))
                && task.goals.iter().all(|goal| task.goals.contains(&relabelled(goal)))
        };
        Self::all(task.table.pegs()).filter(keeps_task).collect()
    }

    pub(crate) fn peg(self, peg: Peg) -> Peg {
        Peg::new(self.0[peg.index()])
    }

    /// Every permutation of four things is an affine map of their two bits.
    #[inline(always)]
    pub(crate) fn placement(self, placement: u64, disks: usize) -> u64 {
        let ([zero, one, two, _], ones) = (self.0.map(|peg| peg as u64), ones(disks));
        ((placement & ones) * (one ^ zero))
            ^ ((placement >> 1 & ones) * (two ^ zero))
            ^ (ones * zero)
    }

    /// The image of a pair, and whether its two free pegs trade places, which reverses its ports.
    pub(crate) fn pair(self, pair: usize) -> (usize, bool) {
        let [a, b] = PAIRS[pair].map(|peg| self.0[peg]);
        let [low, high] = free_pegs(pair).map(|peg| self.0[peg]);
        (
            PAIRS
                .iter()
                .position(|pegs| *pegs == [a.min(b), a.max(b)])
                .expect("all pairs are listed"),
            low > high,
        )
    }
}
