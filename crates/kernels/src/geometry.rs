//! Placements of disks packed into words, sets of placements, and the moves between them.

use std::io::{self, Write};
use std::ops::Range;

use borsh::BorshSerialize;
use hanoi_model::{MoveTable, Peg, Step};

/// The most pegs that the kernels take.
pub const MAX_PEGS: usize = 8;

/// The most disks whose placement fits one word. `sweep` takes no more, and `fold` no more large ones.
pub fn max_disks(pegs: usize) -> usize {
    64 / Packing::new(pegs).bits(1)
}

/// How a placement is packed into a word: two or three bits for each disk, the smallest lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Packing {
    pegs: usize,
    bits: usize,
}

impl Packing {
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
    pub(crate) fn pairs(self) -> impl Iterator<Item = [usize; 2]> {
        std::iter::successors(Some([0, 1]), move |&[a, b]| {
            if b + 1 < self.pegs { Some([a, b + 1]) } else { (a + 1 < b).then_some([a + 1, a + 2]) }
        })
    }

    pub(crate) fn pair_count(self) -> usize {
        self.pegs * (self.pegs - 1) / 2
    }

    /// The number of the pair of pegs `a` and `b`.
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
        Region { packing: self, pegs: vec![u8::MAX; disks] }.placements()
    }

    /// Whether a word is a placement of `disks` disks.
    pub(crate) fn is_placement(self, word: u64, disks: usize) -> bool {
        self.pack(self.unpack(word, disks)) == word
            && self.unpack(word, disks).all(|peg| peg < self.pegs)
    }

    /// The *rank* of a placement is its pegs read as a number in base `pegs`.
    pub(crate) fn rank(self, placement: u64, disks: usize) -> usize {
        self.wide_rank(placement, disks) as usize
    }

    /// The same where it is no index, and may not fit one on a 32-bit machine.
    #[inline(always)]
    pub(crate) fn wide_rank(self, placement: u64, disks: usize) -> u64 {
        self.unpack(placement, disks).rfold(0, |rank, peg| rank * self.pegs as u64 + peg as u64)
    }
}

/// A set of placements of a run of disks: for each disk, the pegs that it may lie on.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    packing: Packing,
    /// For each disk, one bit for each peg.
    pegs: Vec<u8>,
}

impl Region {
    /// A disk for which `target` names no peg may lie on any.
    pub(crate) fn of_target(packing: Packing, target: &[Option<Peg>]) -> Self {
        let pegs = target.iter().map(|peg| peg.map_or(u8::MAX, |peg| 1 << peg.index()));
        Self { packing, pegs: pegs.collect() }
    }

    /// The placements in which `disks` disks keep off two pegs.
    pub(crate) fn avoiding(packing: Packing, disks: usize, [a, b]: [usize; 2]) -> Self {
        Self { packing, pegs: vec![!(1 << a | 1 << b); disks] }
    }

    /// The same conditions on only some of the disks.
    pub(crate) fn of(&self, disks: Range<usize>) -> Self {
        Self { packing: self.packing, pegs: self.pegs[disks].to_vec() }
    }

    #[inline(always)]
    pub(crate) fn contains(&self, placement: u64) -> bool {
        self.contains_above(0, placement)
    }

    /// Whether it allows a placement of all but the `small` smallest disks.
    #[inline(always)]
    pub(crate) fn contains_above(&self, small: usize, placement: u64) -> bool {
        let mut pegs = self.pegs[small..].iter().enumerate().rev();
        pegs.all(|(disk, pegs)| pegs >> self.packing.peg_of(placement, disk) & 1 != 0)
    }

    /// Its placements, least first.
    pub(crate) fn placements(&self) -> Vec<u64> {
        let mut placements = vec![0];
        for pegs in self.pegs.iter().rev() {
            for larger in std::mem::take(&mut placements) {
                let allowed = (0..self.packing.pegs as u64).filter(|peg| pegs >> peg & 1 != 0);
                placements.extend(allowed.map(|peg| larger << self.packing.bits | peg));
            }
        }
        placements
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
    packing: Packing,
    /// Indexed by disk, source peg and target peg, in the move table's unit. `None` forbids a move.
    prices: Vec<[[Option<u64>; MAX_PEGS]; MAX_PEGS]>,
}

impl BorshSerialize for Moves {
    fn serialize<W: Write>(&self, out: &mut W) -> io::Result<()> {
        let pegs = self.packing.pegs;
        let rows = self.prices.iter().flat_map(|prices| &prices[..pegs]);
        (pegs as u8, rows.flat_map(|row| &row[..pegs]).collect::<Vec<_>>()).serialize(out)
    }
}

/// The one move that the size order allows within a pair of pegs: that of the smaller top disk.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PairMove {
    pub(crate) pair: usize,
    /// The index of the disk within its run.
    pub(crate) disk: usize,
    pub(crate) from: usize,
    pub(crate) to: usize,
    /// The placement after the move.
    pub(crate) after: u64,
}

impl PairMove {
    /// The move from `after` back to `before`, where this one starts.
    pub(crate) fn reversed(self, before: u64) -> Self {
        Self { from: self.to, to: self.from, after: before, ..self }
    }

    /// The move from `after` back to where this one starts.
    pub(crate) fn step_back(self) -> Step {
        Step::single(Peg::new(self.to), Peg::new(self.from))
    }
}

impl Moves {
    pub(crate) fn new(table: &MoveTable, disks: Range<usize>) -> Self {
        let unit = table.unit().millionths();
        Self::from_fn(Packing::new(table.pegs()), disks, &|disk, from, to| {
            Some(table.price(disk, Peg::new(from), Peg::new(to))?.millionths() / unit)
        })
    }

    /// `price` is given a disk, a source peg and a target peg.
    pub(crate) fn from_fn(
        packing: Packing,
        disks: Range<usize>,
        price: &dyn Fn(usize, usize, usize) -> Option<u64>,
    ) -> Self {
        let price = |disk, from: usize, to: usize| {
            if from.max(to) < packing.pegs { price(disk, from, to) } else { None }
        };
        let of_disk =
            |disk| std::array::from_fn(|from| std::array::from_fn(|to| price(disk, from, to)));
        Self { packing, prices: disks.map(of_disk).collect() }
    }

    pub(crate) fn packing(&self) -> Packing {
        self.packing
    }

    pub(crate) fn disks(&self) -> usize {
        self.prices.len()
    }

    /// The moves of some of the disks.
    pub(crate) fn of(&self, disks: Range<usize>) -> Self {
        Self { packing: self.packing, prices: self.prices[disks].to_vec() }
    }

    /// Whether every move may be taken back, at whatever price.
    pub(crate) fn is_reversible(&self) -> bool {
        let is_two_way = |prices: &[[Option<u64>; MAX_PEGS]; MAX_PEGS]| {
            self.packing.pairs().all(|[a, b]| prices[a][b].is_some() == prices[b][a].is_some())
        };
        self.prices.iter().all(is_two_way)
    }

    /// The moves of a search that runs backwards.
    pub(crate) fn reversed(&self) -> Self {
        let turned = |prices: &[[_; MAX_PEGS]; MAX_PEGS]| {
            std::array::from_fn(|from| std::array::from_fn(|to| prices[to][from]))
        };
        Self { packing: self.packing, prices: self.prices.iter().map(turned).collect() }
    }

    #[inline(always)]
    pub(crate) fn price(&self, pair_move: PairMove) -> Option<u64> {
        self.prices[pair_move.disk][pair_move.from][pair_move.to]
    }

    pub(crate) fn price_back(&self, pair_move: PairMove) -> Option<u64> {
        self.prices[pair_move.disk][pair_move.to][pair_move.from]
    }

    pub(crate) fn highest_price(&self) -> u64 {
        self.prices.iter().flatten().flatten().flatten().copied().max().unwrap_or(0)
    }

    /// Whether any of the disks may pass between two pegs, either way.
    pub(crate) fn joins(&self, [a, b]: [usize; 2]) -> bool {
        self.prices.iter().any(|prices| prices[a][b].or(prices[b][a]).is_some())
    }

    /// The move within each pair that holds a disk, whether or not the rules allow it.
    #[inline(always)]
    pub(crate) fn candidates(&self, placement: u64) -> impl Iterator<Item = PairMove> + use<> {
        let packing = self.packing;
        let mut tops = [usize::MAX; MAX_PEGS];
        for disk in (0..self.prices.len()).rev() {
            tops[packing.peg_of(placement, disk)] = disk;
        }
        let held = packing.pairs().enumerate().filter(move |(_, [a, b])| tops[*a] != tops[*b]);
        held.map(move |(pair, [a, b])| {
            let (from, to) = if tops[a] < tops[b] { (a, b) } else { (b, a) };
            let after = placement ^ ((a ^ b) as u64) << packing.bits(tops[from]);
            PairMove { pair, disk: tops[from], from, to, after }
        })
    }

    /// The candidates that the rules allow.
    pub(crate) fn allowed(&self, placement: u64) -> impl Iterator<Item = PairMove> {
        self.candidates(placement).filter(|pair_move| self.price(*pair_move).is_some())
    }
}
