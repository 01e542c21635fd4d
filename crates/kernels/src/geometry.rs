//! Placements of disks on four pegs, two bits a disk with the smallest lowest.

use std::ops::Range;

use hanoi_model::{MoveTable, Peg, Step, Target};

/// The six pairs of pegs. Pair `5 - i` holds the two pegs that pair `i` lacks.
pub(crate) const PAIRS: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];

/// The pegs on which the small disks lie at a port of `pair`. Bit `d` of a port's number says
/// which of the two holds disk `d`.
#[inline(always)]
pub(crate) fn free_pegs(pair: usize) -> [usize; 2] {
    PAIRS[5 - pair]
}

/// The placement of `disks` disks that are all on peg 1; times a peg, all on that peg.
#[inline(always)]
pub(crate) fn ones(disks: usize) -> u64 {
    0x5555_5555_5555_5555u64.checked_shr(64 - 2 * disks as u32).unwrap_or(0)
}

#[inline(always)]
pub(crate) fn peg_of(placement: u64, disk: usize) -> usize {
    (placement >> (2 * disk) & 3) as usize
}

pub(crate) fn pack(pegs: &[Peg]) -> u64 {
    pegs.iter().rev().fold(0, |placement, peg| placement << 2 | peg.index() as u64)
}

/// The placements of a run of disks that a goal accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    mask: u64,
    value: u64,
}

impl Pattern {
    pub(crate) fn new(goal: &Target, disks: Range<usize>) -> Self {
        goal[disks].iter().rev().fold(Self { mask: 0, value: 0 }, |Self { mask, value }, peg| {
            Self {
                mask: mask << 2 | peg.map_or(0, |_| 3),
                value: value << 2 | peg.map_or(0, |peg| peg.index() as u64),
            }
        })
    }

    #[inline(always)]
    pub(crate) fn accepts(self, placement: u64) -> bool {
        placement & self.mask == self.value
    }
}

/// The moves of a run of disks, as if no smaller disk were in the way.
#[derive(Clone, Debug)]
pub(crate) struct Moves {
    /// By disk, from and to, in the table's unit.
    prices: Vec<[[Option<u64>; 4]; 4]>,
}

/// The one move that the size order leaves between a pair of pegs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    /// Counted within the run.
    pub(crate) disk: usize,
    pub(crate) from: usize,
    pub(crate) to: usize,
}

impl Crossing {
    #[inline(always)]
    pub(crate) fn applied_to(self, placement: u64) -> u64 {
        placement ^ ((self.from ^ self.to) as u64) << (2 * self.disk)
    }

    #[inline(always)]
    pub(crate) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    pub(crate) fn step(self) -> Step {
        Step::single(Peg::new(self.from), Peg::new(self.to))
    }
}

impl Moves {
    pub(crate) fn new(table: &MoveTable, disks: Range<usize>) -> Self {
        let unit = table.unit().millionths();
        let price = |disk, from: usize, to| match from.max(to) < table.pegs() {
            true => table
                .price(disk, Peg::new(from), Peg::new(to))
                .map(|price| price.millionths() / unit),
            false => None,
        };
        Self {
            prices: disks
                .map(|disk| [0, 1, 2, 3].map(|from| [0, 1, 2, 3].map(|to| price(disk, from, to))))
                .collect(),
        }
    }

    #[inline(always)]
    pub(crate) fn price(&self, crossing: Crossing) -> Option<u64> {
        self.prices[crossing.disk][crossing.from][crossing.to]
    }

    pub(crate) fn dearest(&self) -> u64 {
        self.prices.iter().flatten().flatten().flatten().copied().max().unwrap_or(0)
    }

    /// For each pair that holds a disk, the smaller top disk going to the other peg.
    #[inline(always)]
    pub(crate) fn crossings(&self, placement: u64) -> [Option<Crossing>; 6] {
        let ones = ones(self.prices.len());
        let mut tops = [0; 4];
        for (peg, top) in tops.iter_mut().enumerate() {
            let differs = placement ^ (ones * peg as u64);
            *top = (!(differs | differs >> 1) & ones).trailing_zeros() as usize / 2;
        }
        let mut crossings = [None; 6];
        for (crossing, [a, b]) in crossings.iter_mut().zip(PAIRS) {
            let (from, to) = if tops[a] < tops[b] { (a, b) } else { (b, a) };
            *crossing = (tops[a] != tops[b]).then_some(Crossing { disk: tops[from], from, to });
        }
        crossings
    }
}
