use hanoi_model::{Key, MoveTable, Peg, Step};
use hanoi_rules::Error;
use hanoi_search::Space;

use super::Packing;
use crate::analysis::Reduced;

/// A puzzle that is a move table: one field a disk, and no rule to ask.
pub(super) struct TableSpace<'a, const N: usize> {
    table: &'a MoveTable,
    width: usize,
    start: Key<N>,
    /// A mask, and the value under it.
    goals: Vec<(Key<N>, Key<N>)>,
    tops: Vec<usize>,
}

impl<'a, const N: usize> TableSpace<'a, N> {
    pub(super) fn new(reduced: &'a Reduced, packing: &Packing) -> Self {
        let width = packing.width();
        let pack = |fields: &mut dyn Iterator<Item = usize>| {
            fields
                .enumerate()
                .fold(Key::ZERO, |key, (disk, field)| key.toggled(disk * width, field as u64))
        };
        let goals = reduced.goals.iter().map(|goal| {
            let mask = pack(&mut goal.iter().map(|peg| peg.map_or(0, |_| (1 << width) - 1)));
            (mask, pack(&mut goal.iter().map(|peg| peg.map_or(0, Peg::index))))
        });
        let start = pack(&mut reduced.start.iter().map(|peg| peg.index()));
        Self {
            table: &reduced.table,
            width,
            start,
            goals: goals.collect(),
            tops: vec![0; reduced.table.pegs()],
        }
    }
}

impl<const N: usize> Space for TableSpace<'_, N> {
    type State = Key<N>;
    type Step = Step;
    type Fault = Error;

    const UNIT: f64 = 1e-6;

    fn start(&self) -> Key<N> {
        self.start
    }

    #[inline]
    fn is_goal(&mut self, key: Key<N>) -> bool {
        self.goals.iter().any(|(mask, value)| key.masked(*mask) == *value)
    }

    #[inline]
    fn successors(
        &mut self,
        key: Key<N>,
        mut visit: impl FnMut(Step, Key<N>, u64),
    ) -> Result<(), Error> {
        self.tops.fill(usize::MAX);
        for disk in (0..self.table.disks()).rev() {
            self.tops[key.get(disk * self.width, self.width) as usize] = disk;
        }
        for (from, &disk) in self.tops.iter().enumerate().filter(|(_, disk)| **disk != usize::MAX) {
            for (to, _) in self.tops.iter().enumerate().filter(|(_, top)| disk < **top) {
                let step = Step::single(Peg::new(from), Peg::new(to));
                if let Some(price) = self.table.price(disk, step.from, step.to) {
                    visit(
                        step,
                        key.toggled(disk * self.width, (from ^ to) as u64),
                        price.millionths(),
                    );
                }
            }
        }
        Ok(())
    }
}
