//! Placements of disks as words, a few bits a disk with the smallest lowest, and their moves.

use std::io::{self, Write};
use std::ops::Range;

use borsh::BorshSerialize;
use hanoi_model::{MoveTable, Peg, Step};

use crate::MAX_PEGS;

/// How the placements on some number of pegs are packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pegs: usize,
    bits: usize,
}

impl Layout {
    pub(crate) const fn new(pegs: usize) -> Self {
        Self { pegs, bits: if pegs <= 4 { 2 } else { 3 } }
    }

    pub(crate) fn pegs(self) -> usize {
        self.pegs
    }

    /// The bits that `disks` disks take.
    #[inline(always)]
    pub(crate) fn bits(self, disks: usize) -> usize {
        self.bits * disks
    }

    /// The pairs of pegs, in the order that numbers them.
    #[inline(always)]
    pub(crate) fn pairs(self) -> impl Iterator<Item = [usize; 2]> + Clone {
        (0..self.pegs).flat_map(move |a| (a + 1..self.pegs).map(move |b| [a, b]))
    }

    pub(crate) fn pair_count(self) -> usize {
        self.pegs * (self.pegs - 1) / 2
    }

    pub(crate) fn pair_of(self, a: usize, b: usize) -> usize {
        let (low, high) = (a.min(b), a.max(b));
        low * (2 * self.pegs - low - 1) / 2 + high - low - 1
    }

    #[inline(always)]
    pub(crate) fn peg_of(self, placement: u64, disk: usize) -> usize {
        (placement >> self.bits(disk)) as usize & ((1 << self.bits) - 1)
    }

    pub(crate) fn pack(self, pegs: impl DoubleEndedIterator<Item = usize>) -> u64 {
        pegs.rev().fold(0, |placement, peg| placement << self.bits | peg as u64)
    }

    pub(crate) fn pack_pegs(self, pegs: &[Peg]) -> u64 {
        self.pack(pegs.iter().map(|peg| peg.index()))
    }

    pub(crate) fn unpack(
        self,
        placement: u64,
        disks: usize,
    ) -> impl DoubleEndedIterator<Item = usize> {
        (0..disks).map(move |disk| self.peg_of(placement, disk))
    }

    /// Every placement of `disks` disks, in the order of their ranks.
    pub(crate) fn placements(self, disks: usize) -> Vec<u64> {
        Region { layout: self, pegs: vec![u8::MAX; disks] }.placements()
    }

    /// Whether a word is a placement of `disks` disks.
    pub(crate) fn is_placement(self, word: u64, disks: usize) -> bool {
        self.pack(self.unpack(word, disks)) == word
            && self.unpack(word, disks).all(|peg| peg < self.pegs)
    }

    /// A placement read as a number in base `pegs`.
    pub(crate) fn rank(self, placement: u64, disks: usize) -> usize {
        self.unpack(placement, disks).rfold(0, |rank, peg| rank * self.pegs + peg)
    }
}

/// A set of placements of a run of disks: for each disk, the pegs that it may lie on.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    layout: Layout,
    /// One bit a peg.
    pegs: Vec<u8>,
}

impl Region {
    /// A disk with no peg may lie on any.
    pub(crate) fn of_target(layout: Layout, target: impl IntoIterator<Item = Option<Peg>>) -> Self {
        let pegs = target.into_iter().map(|peg| peg.map_or(u8::MAX, |peg| 1 << peg.index()));
        Self { layout, pegs: pegs.collect() }
    }

    /// Where `disks` disks keep off two pegs.
    pub(crate) fn avoiding(layout: Layout, disks: usize, [a, b]: [usize; 2]) -> Self {
        Self { layout, pegs: vec![!(1 << a | 1 << b); disks] }
    }

    /// What it asks of some of the disks.
    pub(crate) fn of(&self, disks: Range<usize>) -> Self {
        Self { layout: self.layout, pegs: self.pegs[disks].to_vec() }
    }

    #[inline(always)]
    pub(crate) fn holds(&self, placement: u64) -> bool {
        self.holds_above(0, placement)
    }

    /// Whether it allows a placement of all but the `small` smallest disks.
    #[inline(always)]
    pub(crate) fn holds_above(&self, small: usize, placement: u64) -> bool {
        let mut pegs = self.pegs[small..].iter().enumerate().rev();
        pegs.all(|(disk, pegs)| pegs >> self.layout.peg_of(placement, disk) & 1 != 0)
    }

    /// Its placements, least first.
    pub(crate) fn placements(&self) -> Vec<u64> {
        self.pegs.iter().rfold(vec![0], |larger, pegs| {
            let allowed = (0..self.layout.pegs as u64).filter(|peg| pegs >> peg & 1 != 0);
            let under =
                |above: u64| allowed.clone().map(move |peg| above << self.layout.bits | peg);
            larger.into_iter().flat_map(under).collect()
        })
    }
}

impl BorshSerialize for Region {
    fn serialize<W: Write>(&self, out: &mut W) -> io::Result<()> {
        self.pegs.serialize(out)
    }
}

/// The moves of a run of disks, as if no smaller disk were in the way.
#[derive(Clone, Debug)]
pub(crate) struct Moves {
    layout: Layout,
    /// By disk, from and to, in the table's unit.
    prices: Vec<[[Option<u64>; MAX_PEGS]; MAX_PEGS]>,
}

impl BorshSerialize for Moves {
    fn serialize<W: Write>(&self, out: &mut W) -> io::Result<()> {
        let pegs = self.layout.pegs;
        let rows = self.prices.iter().flat_map(|prices| &prices[..pegs]);
        (pegs as u8, rows.flat_map(|row| &row[..pegs]).collect::<Vec<_>>()).serialize(out)
    }
}

/// The one move that the size order leaves between a pair of pegs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub(crate) pair: usize,
    /// Counted within the run.
    pub(crate) disk: usize,
    pub(crate) from: usize,
    pub(crate) to: usize,
    /// The placement on the other side.
    pub(crate) beyond: u64,
}

impl Crossing {
    /// The move from `beyond` back to where this one starts.
    pub(crate) fn step_back(self) -> Step {
        Step::single(Peg::new(self.to), Peg::new(self.from))
    }
}

impl Moves {
    pub(crate) fn new(table: &MoveTable, disks: Range<usize>) -> Self {
        let (layout, unit) = (Layout::new(table.pegs()), table.unit().millionths());
        let price = |disk, from: usize, to: usize| {
            let price = (from.max(to) < table.pegs())
                .then(|| table.price(disk, Peg::new(from), Peg::new(to)))??;
            Some(price.millionths() / unit)
        };
        let of_disk =
            |disk| std::array::from_fn(|from| std::array::from_fn(|to| price(disk, from, to)));
        Self { layout, prices: disks.map(of_disk).collect() }
    }

    pub(crate) fn layout(&self) -> Layout {
        self.layout
    }

    pub(crate) fn disks(&self) -> usize {
        self.prices.len()
    }

    /// The moves of some of the disks.
    pub(crate) fn of(&self, disks: Range<usize>) -> Self {
        Self { layout: self.layout, prices: self.prices[disks].to_vec() }
    }

    /// Whether every move may be taken back, at whatever price.
    pub(crate) fn is_reversible(&self) -> bool {
        let is_two_way = |prices: &[[Option<u64>; MAX_PEGS]; MAX_PEGS]| {
            self.layout.pairs().all(|[a, b]| prices[a][b].is_some() == prices[b][a].is_some())
        };
        self.prices.iter().all(is_two_way)
    }

    /// Each move turned round.
    pub(crate) fn reversed(&self) -> Self {
        let turned = |prices: &[[_; MAX_PEGS]; MAX_PEGS]| {
            std::array::from_fn(|from| std::array::from_fn(|to| prices[to][from]))
        };
        Self { layout: self.layout, prices: self.prices.iter().map(turned).collect() }
    }

    #[inline(always)]
    pub(crate) fn price(&self, crossing: Crossing) -> Option<u64> {
        self.prices[crossing.disk][crossing.from][crossing.to]
    }

    pub(crate) fn price_back(&self, crossing: Crossing) -> Option<u64> {
        self.prices[crossing.disk][crossing.to][crossing.from]
    }

    pub(crate) fn dearest(&self) -> u64 {
        self.prices.iter().flatten().flatten().flatten().copied().max().unwrap_or(0)
    }

    /// Whether any of the disks may pass between two pegs, either way.
    pub(crate) fn joins(&self, [a, b]: [usize; 2]) -> bool {
        self.prices.iter().any(|prices| prices[a][b].or(prices[b][a]).is_some())
    }

    /// For each pair that holds a disk, the smaller top disk going to the other peg, allowed or not.
    #[inline(always)]
    pub(crate) fn crossings(&self, placement: u64) -> impl Iterator<Item = Crossing> + use<> {
        let (layout, mut tops) = (self.layout, [usize::MAX; MAX_PEGS]);
        for disk in (0..self.prices.len()).rev() {
            tops[layout.peg_of(placement, disk)] = disk;
        }
        let held = layout.pairs().enumerate().filter(move |(_, [a, b])| tops[*a] != tops[*b]);
        held.map(move |(pair, [a, b])| {
            let (from, to) = if tops[a] < tops[b] { (a, b) } else { (b, a) };
            let beyond = placement ^ ((a ^ b) as u64) << layout.bits(tops[from]);
            Crossing { pair, disk: tops[from], from, to, beyond }
        })
    }

    /// The crossings that the rules allow.
    pub(crate) fn allowed(&self, placement: u64) -> impl Iterator<Item = Crossing> {
        self.crossings(placement).filter(|crossing| self.price(*crossing).is_some())
    }
}
