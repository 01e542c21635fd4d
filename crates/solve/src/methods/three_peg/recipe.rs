//! The choices behind the optimum, as a recipe for its moves.

use std::ops::Range;

use hanoi_model::Peg;
use num_bigint::BigUint;

use super::table::{Act, Ends, Leg, Stop, Table, Worth};
use crate::itinerary::{Item, Recipe};

/// For each disk, smallest first, its ends and one bit for each leg in which it makes a detour.
#[derive(Clone, Debug, Default)]
pub(super) struct Choices(Vec<(Ends, u16)>);

/// A leg of the `disks` smallest disks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Part {
    disks: u32,
    leg: Leg,
}

impl Worth for BigUint {
    fn then(self, next: &Self) -> Self {
        self + next
    }

    fn then_move(self, _: u64) -> Self {
        self + 1u32
    }
}

impl Choices {
    pub(super) fn push(&mut self, ends: Ends, detours: u16) {
        self.0.push((ends, detours));
    }

    fn acts(&self, disk: usize, leg: Leg) -> impl Iterator<Item = Act> {
        let (ends, detours) = self.0[disk];
        ends.acts(leg, detours & leg.bit() != 0)
    }

    /// The peg on which each disk ends, those that the goal leaves free included.
    pub(super) fn end(&self) -> Vec<Peg> {
        let (mut end, mut leg) = (vec![Peg::new(0); self.0.len()], Leg::WHOLE);
        for disk in (0..self.0.len()).rev() {
            end[disk] = self.0[disk].0.pegs(leg).1;
            if let Some(Act::Smaller(last)) = self.acts(disk, leg).last() {
                leg = last;
            }
        }
        end
    }

    /// The lengths with one more disk. A leg that has no way gets a length too, which is never used.
    fn lengths_with(&self, disk: usize, lengths: &Table<BigUint>) -> Table<BigUint> {
        let (ends, detours) = self.0[disk];
        lengths.grown(ends, |_, _| Some(0), |leg, way| way(detours & leg.bit() != 0))
    }
}

impl Recipe for Choices {
    type Part = Part;

    fn root(&self) -> impl DoubleEndedIterator<Item = Item<Part>> + ExactSizeIterator {
        [Item::Part(Part { disks: self.0.len() as u32, leg: Leg::WHOLE })].into_iter()
    }

    fn unfold(&self, part: Part, mut visit: impl FnMut(Item<Part>)) {
        let Some(disk) = part.disks.checked_sub(1) else { return };
        for act in self.acts(disk as usize, part.leg) {
            match act {
                Act::Smaller(Leg { from: Stop::Tower(from), to: Stop::Tower(to) })
                    if from == to => {}
                Act::Smaller(leg) => visit(Item::Part(Part { disks: disk, leg })),
                Act::Largest(from, to) => visit(Item::Move { disk, from, to }),
            }
        }
    }

    fn disks(&self, part: Part) -> Range<usize> {
        0..part.disks as usize
    }

    fn destination(&self, part: Part) -> Option<Peg> {
        if let Stop::Tower(peg) = part.leg.to { Some(peg) } else { None }
    }

    fn ruler_bytes(&self, length: &BigUint) -> usize {
        2 * self.0.len().isqrt() * 16 * (length.bits() as usize / 8)
    }

    /// The lengths for every number of disks would fill gigabytes. So one table in every √n is
    /// kept, and those after it are worked out again when the descent comes to them.
    fn ruler(&self) -> impl FnMut(Part, &BigUint) -> Option<BigUint> {
        let stride = self.0.len().isqrt().max(1);
        let (mut kept, mut lengths) = (Vec::new(), Table::of_no_disks(BigUint::ZERO));
        for disk in 0..self.0.len() {
            if disk % stride == 0 {
                kept.push(lengths.clone());
            }
            lengths = self.lengths_with(disk, &lengths);
        }
        kept.push(lengths);
        let (mut first, mut run) = (usize::MAX, Vec::new());
        move |part, most| {
            let disks = part.disks as usize;
            if first != disks / stride * stride {
                first = disks / stride * stride;
                run = vec![kept[disks / stride].clone()];
            }
            while run.len() <= disks - first {
                run.push(self.lengths_with(first + run.len() - 1, &run[run.len() - 1]));
            }
            run[disks - first].get(part.leg).filter(|length| *length <= most).cloned()
        }
    }
}
