//! The block format for any number of pegs.
//!
//! The smallest disks choose the bit of a word, and the *middle* disks choose the word. So a move of
//! a small disk is a mask and a rotation, and a move of a middle disk takes the bits at its pair's
//! ports to another word. Moves are made only from the *active* words, which grew in the last layer.

use std::ops::{BitOr, BitOrAssign};

use borsh::{BorshDeserialize, BorshSerialize};
use num_traits::PrimInt;

use super::block::{BlockFormat, Growth, Visit};
use super::bound::Bound;
use crate::geometry::{Moves, Packing, Region};
use crate::instructions::{BitOps, set_bits};
use crate::symmetry::Relabelling;

/// A block and its next layer fit the level-1 cache.
const MAX_WORDS: usize = 4096;

/// The integer that holds the placements of the small disks: 32 bits up to five pegs, and else 64.
pub(super) trait Word:
    PrimInt + BitOrAssign + Default + Send + Sync + Into<u64> + BorshSerialize + BorshDeserialize
{
    const BITS: u32 = 8 * size_of::<Self>() as u32;

    #[inline(always)]
    fn bit(index: usize) -> Self {
        Self::one() << index
    }
}

impl Word for u32 {}
impl Word for u64 {}

#[derive(Debug)]
pub(super) struct AnyPegs<W> {
    packing: Packing,
    small: usize,
    middle: usize,
    /// The placements that the bits of a word stand for, and the words of a block.
    bits: Vec<u64>,
    words: Vec<u64>,
    rotations: Vec<Rotation<W>>,
    /// One for each pair.
    ports: Vec<Ports<W>>,
    /// By word and pair, the word that a middle disk's move leads to. Without one, the word itself.
    neighbours: Vec<u16>,
    /// By word, the least moves that its middle disks have yet to make.
    estimates: Vec<u8>,
}

/// Moves of the small disks that all take a bit the same distance.
#[derive(Debug)]
struct Rotation<W> {
    from: W,
    by: u32,
}

/// The ports of a pair are the same `bits` in each of some `words`.
#[derive(Debug)]
struct Ports<W> {
    bits: W,
    words: Vec<u16>,
}

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub(super) struct Block<W> {
    seen: Vec<W>,
    /// One bit for each word, which is set if it grew in the last layer.
    active: Box<[u64]>,
}

#[derive(Debug, Default)]
pub(super) struct Scratch<W> {
    next: Vec<W>,
    /// For each active word: its index, what it holds, and what small moves reach from that.
    indices: Vec<u16>,
    held: Vec<W>,
    reached: Vec<W>,
}

/// Groups the moves of the small disks, whose `placements` are the bits of a word, by distance.
fn rotations<W: Word>(moves: &Moves, placements: &[u64]) -> Vec<Rotation<W>> {
    let mut all: Vec<_> = (0..W::BITS).map(|by| Rotation { from: W::zero(), by }).collect();
    for (from, placement) in placements.iter().enumerate() {
        for step in moves.allowed(*placement) {
            let to = moves.packing().rank(step.after, moves.disks());
            all[to.wrapping_sub(from) % W::BITS as usize].from |= W::bit(from);
        }
    }
    all.retain(|rotation| rotation.from != W::zero());
    all
}

fn neighbours(moves: &Moves, placements: &[u64]) -> Vec<u16> {
    let mut neighbours = Vec::new();
    for (word, placement) in placements.iter().enumerate() {
        let first = neighbours.len();
        neighbours.resize(first + moves.packing().pair_count(), word as u16);
        for step in moves.allowed(*placement) {
            neighbours[first + step.pair] = moves.packing().rank(step.after, moves.disks()) as u16;
        }
    }
    neighbours
}

impl<W: Word> AnyPegs<W> {
    /// A block gets at most `most` disks.
    pub(super) fn new(moves: &Moves, bound: Option<&Bound>, most: usize) -> Self {
        let packing = moves.packing();
        let small = (W::BITS.ilog(packing.pegs() as u32) as usize).min(most.div_ceil(2));
        let middle = (MAX_WORDS.ilog(packing.pegs()) as usize).min(most - small);
        let bits = packing.placements(small);
        let words = packing.placements(middle);
        let rotations = rotations(&moves.of(0..small), &bits);
        let neighbours = neighbours(&moves.of(small..small + middle), &words);
        let ranks = |disks, pair| {
            let placements = Region::avoiding(packing, disks, pair).placements();
            placements.into_iter().map(move |placement| packing.rank(placement, disks))
        };
        let of_pair = |pair| Ports {
            bits: ranks(small, pair).fold(W::zero(), |bits, rank| bits | W::bit(rank)),
            words: ranks(middle, pair).map(|rank| rank as u16).collect(),
        };
        let ports = packing.pairs().map(of_pair).collect();
        let estimate = |word: &u64| bound.map_or(0, |bound| bound.estimate(*word, middle));
        let mut estimates: Vec<u8> = words.iter().map(estimate).collect();
        estimates.resize(words.len().next_multiple_of(64), 0);
        Self { packing, small, middle, bits, words, rotations, ports, neighbours, estimates }
    }

    /// Leaves in `next` what one move reaches inside the block. Moving on from all that a word has
    /// seen finds the same as moving on from its last layer, and needs no second bitmap.
    #[inline(always)]
    fn make_moves(&self, block: &Block<W>, scratch: &mut Scratch<W>) {
        let Scratch { next, indices, held, reached } = scratch;
        indices.clear();
        for (group, active) in block.active.iter().enumerate() {
            indices.extend(set_bits(*active).map(|index| (64 * group + index) as u16));
        }
        held.clear();
        held.extend(indices.iter().map(|index| block.seen[usize::from(*index)]));
        reached.clear();
        reached.resize(held.len(), W::zero());
        for Rotation { from, by } in &self.rotations {
            for (reached, held) in reached.iter_mut().zip(&*held) {
                *reached |= (*held & *from).rotate_left(*by);
            }
        }
        next.resize(MAX_WORDS, W::zero());
        let next = &mut next[..MAX_WORDS];
        let pairs = self.ports.len();
        next[..block.seen.len()].fill(W::zero());
        for ((index, held), reached) in indices.iter().zip(&*held).zip(&*reached) {
            let index = usize::from(*index);
            next[index % MAX_WORDS] |= *reached;
            for (other, ports) in self.neighbours[index * pairs..].iter().zip(&self.ports) {
                next[usize::from(*other) % MAX_WORDS] |= *held & ports.bits;
            }
        }
    }

    /// Clears from `next` what was seen or is pruned. Adds the rest to the block, and counts it.
    #[inline(always)]
    fn keep_new(&self, block: &mut Block<W>, next: &mut [W], slack: u8) -> u32 {
        let mut found = 0;
        for ((fresh, seen), estimate) in next.iter_mut().zip(&mut block.seen).zip(&self.estimates) {
            *fresh = if *estimate <= slack { *fresh & !*seen } else { W::zero() };
            *seen |= *fresh;
            found += fresh.count_ones();
        }
        for (active, fresh) in block.active.iter_mut().zip(next.as_chunks::<64>().0) {
            *active =
                (0..64).fold(0, |active, at| active | u64::from(fresh[at] != W::zero()) << at);
        }
        found
    }

    /// Goes through the new positions, which are in `next`, to record them or else to find the least
    /// that meets a goal. No search has both a recorder and goals.
    #[inline(never)]
    fn inspect(&self, block: &Block<W>, next: &[W], visit: &Visit<(u16, W)>) -> Option<u64> {
        for (group, active) in block.active.iter().enumerate() {
            for word in set_bits(*active).map(|index| 64 * group + index) {
                let bits = || set_bits(next[word].into());
                if let Some(recorder) = visit.recorder {
                    bits().for_each(|bit| recorder.record(word * self.bits.len() + bit));
                    continue;
                }
                let middle = self.words[word] << self.packing.bits(self.small);
                let is_goal = |end: &u64| visit.goals.iter().any(|goal| goal.contains(*end));
                if let Some(end) = bits().map(|bit| middle | self.bits[bit]).find(is_goal) {
                    return Some(end);
                }
            }
        }
        None
    }
}

impl<W: Word> BlockFormat for AnyPegs<W> {
    type Block = Block<W>;
    /// The index of a word, and its bits.
    type PortBits = (u16, W);
    type Scratch = Scratch<W>;

    fn disks(&self) -> usize {
        self.small + self.middle
    }

    fn empty_block(&self) -> Block<W> {
        let words = self.estimates.len();
        Block { seen: vec![W::zero(); words], active: vec![0; words / 64].into() }
    }

    fn heap_bytes(block: &Block<W>) -> usize {
        size_of_val(&*block.seen) + size_of_val(&*block.active) + 64
    }

    fn count_seen(&self, block: &Block<W>) -> Option<u32> {
        let is_inside = |(word, seen): (usize, &W)| {
            let is_active = block.active[word / 64] >> (word % 64) & 1 != 0;
            if word < self.words.len() {
                (*seen).into().checked_shr(self.bits.len() as u32).unwrap_or(0) == 0
            } else {
                !is_active && *seen == W::zero()
            }
        };
        let is_whole = [block.seen.len(), 64 * block.active.len()] == [self.estimates.len(); 2];
        (is_whole && block.seen.iter().enumerate().all(is_inside))
            .then(|| block.seen.iter().map(|word| word.count_ones()).sum())
    }

    fn has_ports(&self, (word, bits): &(u16, W)) -> bool {
        usize::from(*word) < self.words.len()
            && set_bits((*bits).into()).all(|bit| bit < self.bits.len())
    }

    #[inline(always)]
    fn advance(
        &self,
        block: &mut Block<W>,
        _: Option<&Block<W>>,
        visit: Visit<(u16, W)>,
        scratch: &mut Scratch<W>,
        _: BitOps,
    ) -> Growth {
        self.make_moves(block, scratch);
        let next = &mut scratch.next[..];
        for (word, bits) in visit.inbox.iter().flat_map(|message| &message.ports) {
            next[usize::from(*word)] |= *bits;
        }
        for source in visit.sources {
            let word = self.packing.rank(source >> self.packing.bits(self.small), self.middle);
            next[word] |= W::bit(self.packing.rank(*source, self.small));
        }
        let found = self.keep_new(block, next, visit.slack);

        for pair in set_bits(visit.exits.into()).filter(|_| found > 0) {
            let ports = &self.ports[pair];
            let leaving = &mut visit.leaving[pair];
            leaving.resize(ports.words.len(), (0, W::zero()));
            // Each is written and only some are kept, since a branch would often be mispredicted.
            let mut kept = 0;
            for word in &ports.words {
                let bits = next[usize::from(*word)] & ports.bits;
                leaving[kept] = (*word, bits);
                kept += usize::from(bits != W::zero());
            }
            leaving.truncate(kept);
        }
        let is_inspected = visit.recorder.is_some() || !visit.goals.is_empty();
        Growth { found, goal: if is_inspected { self.inspect(block, next, &visit) } else { None } }
    }

    fn relabelled(&self, ports: &[(u16, W)], _: usize, relabelling: Relabelling) -> Vec<(u16, W)> {
        if relabelling == Relabelling::IDENTITY {
            return ports.to_vec();
        }
        let image = |placement, disks| {
            let pegs = self.packing.unpack(placement, disks);
            pegs.rfold(0, |rank, peg| rank * self.packing.pegs() + relabelling.of(peg))
        };
        let mut bit_images = [W::zero(); 64];
        for (bit_image, placement) in bit_images.iter_mut().zip(&self.bits) {
            *bit_image = W::bit(image(*placement, self.small));
        }
        let relabelled = |(word, bits): &(u16, W)| {
            let images = set_bits((*bits).into()).map(|bit| bit_images[bit]);
            let word = image(self.words[usize::from(*word)], self.middle) as u16;
            (word, images.fold(W::zero(), BitOr::bitor))
        };
        ports.iter().map(relabelled).collect()
    }
}
