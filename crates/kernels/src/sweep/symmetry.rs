//! Relabellings of the pegs under which the whole search looks the same.

use hanoi_model::{Peg, Target};

use crate::Task;
use crate::geometry::{PAIRS, free_pegs, ones};

/// Peg `i` becomes peg `self.0[i]`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Relabelling([usize; 4]);

impl Relabelling {
    /// Those that keep the move table, the start and the set of goals, the identity among them.
    pub(super) fn all_keeping(task: Task) -> Vec<Self> {
        let maps = (0..256).map(|code| [0, 1, 2, 3].map(|peg| code >> (2 * peg) & 3));
        let permutations = maps.filter(|image| (0..4).all(|peg| image.contains(&peg)));
        let keeps_task = |image: &[usize; 4]| {
            let image = image.map(Peg::new);
            let relabelled =
                |goal: &Target| goal.iter().map(|peg| peg.map(|peg| image[peg.index()])).collect();
            (task.table.pegs()..4).all(|absent| image[absent].index() == absent)
                && task.start.iter().all(|peg| image[peg.index()] == *peg)
                && task.table.is_kept_by(&image)
                && task.goals.iter().all(|goal| task.goals.contains(&relabelled(goal)))
        };
        permutations.filter(keeps_task).map(Self).collect()
    }

    /// Every permutation of four things is an affine map of their two bits.
    #[inline]
    pub(super) fn placement(self, placement: u64, disks: usize) -> u64 {
        let ([zero, one, two, _], ones) = (self.0.map(|peg| peg as u64), ones(disks));
        ((placement & ones) * (one ^ zero))
            ^ ((placement >> 1 & ones) * (two ^ zero))
            ^ (ones * zero)
    }

    /// The image of a pair, and whether its two free pegs trade places, which reverses its ports.
    pub(super) fn pair(self, pair: usize) -> (usize, bool) {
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
