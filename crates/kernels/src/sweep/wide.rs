//! Blocks for any number of pegs. The smallest disks choose a bit and the middle ones a word.
//!
//! A small disk's move is a mask and a shift. A middle disk's move takes the bits at its pair's
//! ports to another word. Only the words that grew in the last layer are moved on from.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use borsh::{BorshDeserialize, BorshSerialize};

use super::plan::Question;
use super::tiling::{Growth, Tiling, Visit};
use crate::geometry::{Layout, Region};
use crate::instructions::{BitMover, set_bits};
use crate::symmetry::Relabelling;

/// A block and its next layer fit the first cache.
const MAX_WORDS: usize = 4096;

pub(super) trait Word:
    Copy
    + Default
    + Eq
    + Send
    + Sync
    + Into<u64>
    + BorshSerialize
    + BorshDeserialize
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitOrAssign
    + Not<Output = Self>
{
    const BITS: u32;

    fn bit(place: usize) -> Self;
    fn rotated(self, by: u32) -> Self;
    fn ones(self) -> u32;
}

macro_rules! word {
    ($type:ty) => {
        impl Word for $type {
            const BITS: u32 = Self::BITS;

            #[inline(always)]
            fn bit(place: usize) -> Self {
                1 << place
            }

            #[inline(always)]
            fn rotated(self, by: u32) -> Self {
                self.rotate_left(by)
            }

            #[inline(always)]
            fn ones(self) -> u32 {
                self.count_ones()
            }
        }
    };
}

word!(u32);
word!(u64);

#[derive(Debug)]
pub(super) struct Wide<W> {
    layout: Layout,
    small: usize,
    middle: usize,
    /// The placements that the bits of a word stand for, and the words of a block.
    bits: Vec<u64>,
    words: Vec<u64>,
    /// The moves of the small disks: from which bits, and by how many places.
    shifts: Vec<(W, u32)>,
    /// By pair.
    ports: Vec<Ports<W>>,
    /// By word and pair, where a middle disk's move leads; the word itself if nowhere.
    neighbours: Vec<u16>,
    /// By word, the least moves that its middle disks have yet to make.
    estimates: Vec<u8>,
}

/// Where the disks of a block keep off a pair.
#[derive(Debug)]
struct Ports<W> {
    bits: W,
    words: Vec<u16>,
}

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub(super) struct Block<W> {
    seen: Vec<W>,
    /// The words that grew in the last layer.
    awake: Box<[u64]>,
}

#[derive(Debug, Default)]
pub(super) struct Scratch<W> {
    next: Vec<W>,
    /// The words that are awake: where, what they hold, and what small moves reach from that.
    places: Vec<u16>,
    held: Vec<W>,
    reached: Vec<W>,
}

impl<W: Word> Wide<W> {
    /// With at most `most` disks in a block.
    pub(super) fn new(question: &Question, most: usize) -> Self {
        let (moves, layout) = (&question.moves, question.moves.layout());
        let small = (W::BITS.ilog(layout.pegs() as u32) as usize).min(most.div_ceil(2));
        let middle = (MAX_WORDS.ilog(layout.pegs()) as usize).min(most - small);
        let (bits, words) = (layout.placements(small), layout.placements(middle));

        let (small_moves, mut by_distance) = (moves.of(0..small), [W::default(); 64]);
        for (from, placement) in bits.iter().enumerate() {
            for crossing in small_moves.allowed(*placement) {
                let to = layout.rank(crossing.beyond, small);
                by_distance[to.wrapping_sub(from) % W::BITS as usize] |= W::bit(from);
            }
        }
        let (middle_moves, mut neighbours) = (moves.of(small..small + middle), Vec::new());
        for (word, placement) in words.iter().enumerate() {
            let first = neighbours.len();
            neighbours.resize(first + layout.pair_count(), word as u16);
            for crossing in middle_moves.allowed(*placement) {
                neighbours[first + crossing.pair] = layout.rank(crossing.beyond, middle) as u16;
            }
        }
        let ranks = |disks, pair| {
            let placements = Region::avoiding(layout, disks, pair).placements();
            placements.into_iter().map(move |placement| layout.rank(placement, disks))
        };
        let ports = layout.pairs().map(|pair| Ports {
            bits: ranks(small, pair).fold(W::default(), |bits, rank| bits | W::bit(rank)),
            words: ranks(middle, pair).map(|rank| rank as u16).collect(),
        });
        let estimate = |word: &u64| {
            question.bound.as_ref().map_or(0, |bound| bound.need(layout, *word, middle))
        };
        let mut estimates: Vec<u8> = words.iter().map(estimate).collect();
        estimates.resize(words.len().next_multiple_of(64), 0);
        let shifts = by_distance.into_iter().zip(0..).filter(|(mask, _)| *mask != W::default());
        let (shifts, ports) = (shifts.collect(), ports.collect());
        Self { layout, small, middle, bits, words, shifts, ports, neighbours, estimates }
    }

    /// Leaves in `next` what one move reaches inside the block. Moving on from all that a word has
    /// seen finds the same as moving on from its last layer, and needs no second bitmap.
    #[inline(always)]
    fn move_on(&self, block: &Block<W>, scratch: &mut Scratch<W>) {
        let Scratch { next, places, held, reached } = scratch;
        places.clear();
        for (group, awake) in block.awake.iter().enumerate() {
            places.extend(set_bits(*awake).map(|place| (64 * group + place) as u16));
        }
        held.clear();
        held.extend(places.iter().map(|place| block.seen[usize::from(*place)]));
        reached.clear();
        reached.resize(held.len(), W::default());
        for (mask, by) in &self.shifts {
            for (reached, held) in reached.iter_mut().zip(&*held) {
                *reached |= (*held & *mask).rotated(*by);
            }
        }
        next.resize(MAX_WORDS, W::default());
        let (next, pairs) = (&mut next[..MAX_WORDS], self.ports.len());
        next[..block.seen.len()].fill(W::default());
        for ((place, held), reached) in places.iter().zip(&*held).zip(&*reached) {
            let place = usize::from(*place);
            next[place % MAX_WORDS] |= *reached;
            for (other, ports) in self.neighbours[place * pairs..].iter().zip(&self.ports) {
                next[usize::from(*other) % MAX_WORDS] |= *held & ports.bits;
            }
        }
    }

    /// Strikes out of `next` what is seen or hopeless, adds the rest to the block, and counts it.
    #[inline(always)]
    fn sift(&self, block: &mut Block<W>, next: &mut [W], slack: u8) -> u32 {
        let mut found = 0;
        for ((fresh, seen), estimate) in next.iter_mut().zip(&mut block.seen).zip(&self.estimates) {
            *fresh = if *estimate <= slack { *fresh & !*seen } else { W::default() };
            *seen |= *fresh;
            found += fresh.ones();
        }
        for (awake, fresh) in block.awake.iter_mut().zip(next.as_chunks::<64>().0) {
            *awake =
                (0..64).fold(0, |awake, at| awake | u64::from(fresh[at] != W::default()) << at);
        }
        found
    }
}

impl<W: Word> Tiling for Wide<W> {
    type Block = Block<W>;
    type Letter = (u16, W);
    type Scratch = Scratch<W>;

    fn disks(&self) -> usize {
        self.small + self.middle
    }

    fn empty_block(&self) -> Block<W> {
        let words = self.estimates.len();
        Block { seen: vec![W::default(); words], awake: vec![0; words / 64].into() }
    }

    fn bytes(block: &Block<W>) -> usize {
        size_of_val(&*block.seen) + size_of_val(&*block.awake) + 64
    }

    fn census(&self, block: &Block<W>) -> Option<u32> {
        let is_inside = |(word, seen): (usize, &W)| {
            let is_awake = block.awake[word / 64] >> (word % 64) & 1 != 0;
            if word < self.words.len() {
                (*seen).into().checked_shr(self.bits.len() as u32).unwrap_or(0) == 0
            } else {
                !is_awake && *seen == W::default()
            }
        };
        let is_whole = [block.seen.len(), 64 * block.awake.len()] == [self.estimates.len(); 2];
        (is_whole && block.seen.iter().enumerate().all(is_inside))
            .then(|| block.seen.iter().map(|word| word.ones()).sum())
    }

    fn has_address(&self, (word, bits): &(u16, W)) -> bool {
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
        _: impl BitMover,
    ) -> Growth {
        self.move_on(block, scratch);
        let (next, small_bits) = (&mut scratch.next[..], self.layout.bits(self.small));
        for (word, bits) in visit.mail.iter().flat_map(|parcel| &parcel.letters) {
            next[usize::from(*word)] |= *bits;
        }
        for source in visit.sources {
            next[self.layout.rank(source >> small_bits, self.middle)] |=
                W::bit(self.layout.rank(*source, self.small));
        }
        let found = self.sift(block, next, visit.slack);

        for pair in set_bits(visit.exits.into()).filter(|_| found > 0) {
            let (ports, letters) = (&self.ports[pair], &mut visit.leaving[pair]);
            letters.resize(ports.words.len(), (0, W::default()));
            // Each is written and only some are kept, for a branch here would often be mispredicted.
            let mut kept = 0;
            for word in &ports.words {
                let bits = next[usize::from(*word)] & ports.bits;
                letters[kept] = (*word, bits);
                kept += usize::from(bits != W::default());
            }
            letters.truncate(kept);
        }
        let awake = block.awake.iter().enumerate();
        let words =
            awake.flat_map(|(group, awake)| set_bits(*awake).map(move |at| 64 * group + at));
        let fresh = words.flat_map(|word| set_bits(next[word].into()).map(move |bit| (word, bit)));
        if let Some(recorder) = visit.recorder {
            fresh.clone().for_each(|(word, bit)| recorder.record(word * self.bits.len() + bit));
        }
        let mut placements =
            fresh.map(|(word, bit)| self.words[word] << small_bits | self.bits[bit]);
        let is_goal = |placement: &u64| visit.goals.iter().any(|goal| goal.holds(*placement));
        Growth { found, goal: if visit.goals.is_empty() { None } else { placements.find(is_goal) } }
    }

    fn relabelled(
        &self,
        letters: &[(u16, W)],
        _: usize,
        relabelling: Relabelling,
    ) -> Vec<(u16, W)> {
        if relabelling == Relabelling::IDENTITY {
            return letters.to_vec();
        }
        let image = |placement, disks| {
            let pegs = self.layout.unpack(placement, disks);
            pegs.rfold(0, |rank, peg| rank * self.layout.pegs() + relabelling.of(peg))
        };
        let mut bit_images = [W::default(); 64];
        for (bit_image, placement) in bit_images.iter_mut().zip(&self.bits) {
            *bit_image = W::bit(image(*placement, self.small));
        }
        let relabelled = |(word, bits): &(u16, W)| {
            let images = set_bits((*bits).into()).map(|bit| bit_images[bit]);
            let word = image(self.words[usize::from(*word)], self.middle) as u16;
            (word, images.fold(W::default(), BitOr::bitor))
        };
        letters.iter().map(relabelled).collect()
    }
}
