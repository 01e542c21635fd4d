//! Relabellings of the pegs, and the symmetries of a puzzle among them.

use hanoi_model::{MoveTable, Peg, Target};

use crate::geometry::{MAX_PEGS, Packing};
use crate::task::Task;

/// Peg `i` becomes peg `self.0[i]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Relabelling([u8; MAX_PEGS]);

impl Relabelling {
    pub(crate) const IDENTITY: Self = Self([0, 1, 2, 3, 4, 5, 6, 7]);

    /// Every permutation of the first `pegs` pegs, the identity first.
    fn all(pegs: usize) -> Vec<Self> {
        let mut all = vec![Self::IDENTITY];
        for last in 1..pegs {
            let of_fewer = std::mem::take(&mut all);
            for other in (0..=last).rev() {
                for mut relabelling in of_fewer.iter().copied() {
                    relabelling.0.swap(last, other);
                    all.push(relabelling);
                }
            }
        }
        all
    }

    /// Finds a *mirror*: a relabelling that swaps the start and the goal, and turns every move into
    /// the reverse of a move of the same price.
    pub(crate) fn mirror(task: Task) -> Option<Self> {
        let goal = task.whole_goal()?;
        let pegs = task.table.pegs();
        Self::all(pegs).into_iter().find(|relabelling| {
            let image = |peg| relabelling.peg(peg);
            let is_reversed = |disk, (a, b)| {
                task.table.price(disk, a, b) == task.table.price(disk, image(b), image(a))
            };
            task.start.iter().zip(&goal).all(|(from, to)| image(*from) == *to)
                && Peg::all(pegs).all(|peg| image(image(peg)) == peg)
                && (0..goal.len()).all(|disk| Peg::routes(pegs).all(|way| is_reversed(disk, way)))
        })
    }

    /// The relabellings that leave the move table unchanged, the identity first.
    pub(crate) fn of_table(table: &MoveTable) -> Vec<Self> {
        let mut all = Self::all(table.pegs());
        all.retain(|relabelling| {
            table.is_invariant_under(&relabelling.0.map(|peg| Peg::new(peg.into())))
        });
        all
    }

    pub(crate) fn target(self, goal: &Target) -> Target {
        goal.iter().map(|peg| peg.map(|peg| self.peg(peg))).collect()
    }

    /// The relabellings that leave the move table, the start and the set of goals unchanged.
    pub(crate) fn symmetries(task: Task) -> Vec<Self> {
        let mut all = Self::all(task.table.pegs());
        all.retain(|relabelling| {
            task.start.iter().all(|peg| relabelling.peg(*peg) == *peg)
                && task.table.is_invariant_under(&relabelling.0.map(|peg| Peg::new(peg.into())))
                && task.goals.iter().all(|goal| task.goals.contains(&relabelling.target(goal)))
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
    pub(crate) fn placement(self, packing: Packing, placement: u64, disks: usize) -> u64 {
        packing.pack(packing.unpack(placement, disks).map(|peg| self.of(peg)))
    }

    pub(crate) fn pair(self, packing: Packing, [a, b]: [usize; 2]) -> usize {
        packing.pair_of(self.of(a), self.of(b))
    }

    /// The members of `group` that take `placement` to its least image.
    pub(crate) fn minimising(
        group: &[Self],
        packing: Packing,
        placement: u64,
        disks: usize,
    ) -> Vec<Self> {
        let mut left = group.to_vec();
        let mut is_placed = [false; MAX_PEGS];
        for peg in packing.unpack(placement, disks).rev() {
            if !std::mem::replace(&mut is_placed[peg], true) {
                let least = left.iter().map(|relabelling| relabelling.of(peg)).min();
                left.retain(|relabelling| Some(relabelling.of(peg)) == least);
            }
        }
        left
    }
}

/// The rank of a placement's least image under all relabellings that keep the first peg. The other pegs
/// are renamed in the order of their largest disks, so unlike [`Relabelling::minimising`] it needs no list of them.
#[inline]
pub(crate) fn least_rank(packing: Packing, placement: u64, disks: usize) -> usize {
    let (mut names, mut named) = ([0; MAX_PEGS], 0);
    packing.unpack(placement, disks).rfold(0, |rank, peg| {
        if peg != 0 && names[peg] == 0 {
            named += 1;
            names[peg] = named;
        }
        rank * packing.pegs() + names[peg]
    })
}

/// Each relabelling of the pegs that leaves the move table unchanged, as the image of each peg.
pub fn peg_symmetries(table: &MoveTable) -> Vec<Vec<Peg>> {
    let images =
        |relabelling: Relabelling| Peg::all(table.pegs()).map(|peg| relabelling.peg(peg)).collect();
    Relabelling::of_table(table).into_iter().map(images).collect()
}
