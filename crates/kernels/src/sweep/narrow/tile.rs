//! Six disks on four pegs as a bitmap. Disks 1 to 3 choose the bit and disks 4 to 6 the word.

use std::io::{self, Read, Write};

use borsh::{BorshDeserialize, BorshSerialize};

use super::{LAYOUT, TILE_DISKS};
use crate::geometry::{Moves, Region};
use crate::instructions::BitMover;

/// Eight words: the widest vector.
type Line = [u64; 8];

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Bitmap([Line; 8]);

impl Bitmap {
    pub(super) const EMPTY: Self = Self([[0; 8]; 8]);
    pub(super) const FULL: Self = Self([[u64::MAX; 8]; 8]);
    pub(super) const POSITIONS: u32 = 4096;

    pub(super) fn set(&mut self, placement: u64) {
        self.0.as_flattened_mut()[placement as usize / 64] |= 1 << (placement % 64);
    }

    pub(super) fn holds(&self, placement: u64) -> bool {
        self.0.as_flattened()[placement as usize / 64] >> (placement % 64) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, mover: impl BitMover) {
        self.0.iter().for_each(|line| mover.prefetch(line));
    }

    #[inline(always)]
    pub(super) fn count(&self) -> u32 {
        self.0.as_flattened().iter().map(|word| u64::from(word.count_ones())).sum::<u64>() as u32
    }
}

// In one piece, for a checkpoint holds thousands of millions of words.
impl BorshSerialize for Bitmap {
    fn serialize<W: Write>(&self, out: &mut W) -> io::Result<()> {
        out.write_all(self.0.map(|line| line.map(u64::to_le_bytes)).as_flattened().as_flattened())
    }
}

impl BorshDeserialize for Bitmap {
    fn deserialize_reader<R: Read>(reader: &mut R) -> io::Result<Self> {
        let mut bytes = [[[0; 8]; 8]; 8];
        reader.read_exact(bytes.as_flattened_mut().as_flattened_mut())?;
        Ok(Self(bytes.map(|line| line.map(u64::from_le_bytes))))
    }
}

/// The pairs of pegs in the order of their numbers, one bit a peg.
const PAIRS: [u8; 6] = [0b0011, 0b0101, 0b1001, 0b0110, 0b1010, 0b1100];

/// Whether a line has ports of a pair. It holds one peg of disk 6 and two of disk 5.
const fn has_ports(line: usize, pair: usize) -> bool {
    PAIRS[pair] >> (line / 2) & 1 == 0 && PAIRS[pair] >> (line % 2 * 2) & 3 != 3
}

/// How far a move of disk 1, 2 or 3 turns a word.
const TURNS: [u32; 15] = [1, 2, 3, 63, 62, 61, 4, 8, 12, 60, 56, 52, 16, 32, 48];

/// The moves of the small disks as masks, and where the ports lie.
#[derive(Debug)]
pub(super) struct Masks {
    /// For each turn, the bits in which such a move can end.
    turned: [u64; 15],
    /// For disks 4 to 6, by `(from ^ to) - 1`: the placements in which such a move can end.
    arrivals: [[Bitmap; 3]; 3],
    /// By pair.
    ports: [Bitmap; 6],
    /// A pair's ports lie at the same bits of eight words.
    port_words: [(u64, [u8; 8]); 6],
}

impl Masks {
    pub(super) fn new(moves: &Moves) -> Box<Self> {
        let mut masks = Box::new(Self {
            turned: [0; 15],
            arrivals: [[Bitmap::EMPTY; 3]; 3],
            ports: [Bitmap::EMPTY; 6],
            port_words: [(0, [0; 8]); 6],
        });
        for (pair, pegs) in LAYOUT.pairs().enumerate() {
            let ports = Region::avoiding(LAYOUT, TILE_DISKS, pegs).placements();
            ports.into_iter().for_each(|port| masks.ports[pair].set(port));
            let halves = Region::avoiding(LAYOUT, TILE_DISKS / 2, pegs).placements();
            let bits = halves.iter().map(|bit| 1 << bit).sum();
            masks.port_words[pair] = (bits, std::array::from_fn(|index| halves[index] as u8));
        }
        for placement in 0..u64::from(Bitmap::POSITIONS) {
            for crossing in moves.allowed(placement) {
                let turn = (crossing.beyond.wrapping_sub(placement) % 64) as u32;
                match TURNS.iter().position(|known| *known == turn) {
                    Some(index) => masks.turned[index] |= 1 << (crossing.beyond % 64),
                    None => masks.arrivals[crossing.disk - 3][(crossing.from ^ crossing.to) - 1]
                        .set(crossing.beyond),
                }
            }
        }
        masks
    }

    /// What `tile` holds after one more move: of a small disk, or in from the tile beyond a pair.
    #[inline(always)]
    pub(super) fn grow(&self, tile: &Bitmap, beyond: [&Bitmap; 6], grown: &mut Bitmap) {
        for (word, grown) in tile.0.as_flattened().iter().zip(grown.0.as_flattened_mut()) {
            let turns = TURNS.iter().zip(&self.turned);
            *grown = turns.fold(*word, |sum, (turn, ends)| sum | word.rotate_left(*turn) & ends);
        }
        macro_rules! lines {
            ($($line:literal)*) => { $(self.grow_line::<$line>(tile, beyond, &mut grown.0[$line]);)* };
        }
        lines!(0 1 2 3 4 5 6 7);
    }

    /// With the line as a constant, each move is one shuffle of one vector.
    #[inline(always)]
    fn grow_line<const LINE: usize>(&self, tile: &Bitmap, beyond: [&Bitmap; 6], grown: &mut Line) {
        let mut sum = *grown;
        let mut add = |from: &Bitmap, by: usize, ends: &Bitmap| {
            let (from, ends) = (from.0[LINE ^ (by / 8)], ends.0[LINE]);
            sum = std::array::from_fn(|lane| sum[lane] | from[lane ^ (by % 8)] & ends[lane]);
        };
        macro_rules! moves {
            ($($change:literal)*) => { $(
                add(tile, $change, &self.arrivals[0][$change - 1]);
                add(tile, $change << 2, &self.arrivals[1][$change - 1]);
                add(tile, $change << 4, &self.arrivals[2][$change - 1]);
            )* };
        }
        moves!(1 2 3);
        macro_rules! pairs {
            ($($pair:literal)*) => { $(
                if const { has_ports(LINE, $pair) } {
                    add(beyond[$pair], 0, &self.ports[$pair]);
                }
            )* };
        }
        pairs!(0 1 2 3 4 5);
        *grown = sum;
    }

    /// Whether any of the tiles holds a port of the pair that it lies beyond.
    #[inline(always)]
    pub(super) fn any_port(&self, beyond: [&Bitmap; 6]) -> bool {
        let mut sum = [0; 8];
        for (pair, beyond) in beyond.into_iter().enumerate() {
            for line in (0..8).filter(|line| has_ports(*line, pair)) {
                let (held, ports) = (beyond.0[line], self.ports[pair].0[line]);
                sum = std::array::from_fn(|lane| sum[lane] | held[lane] & ports[lane]);
            }
        }
        sum != [0; 8]
    }

    /// The ports of a pair that `after` holds and `before` does not, one bit a port.
    #[inline(always)]
    pub(super) fn new_ports(
        &self,
        [before, after]: [&Bitmap; 2],
        pair: usize,
        mover: impl BitMover,
    ) -> u64 {
        let (bits, words) = self.port_words[pair];
        words.into_iter().map(|word| usize::from(word) % 64).rfold(0, |ports, word| {
            let fresh = after.0.as_flattened()[word] & !before.0.as_flattened()[word];
            ports << 8 | mover.gather(fresh, bits)
        })
    }

    #[inline(always)]
    pub(super) fn add_ports(
        &self,
        bitmap: &mut Bitmap,
        pair: usize,
        mut ports: u64,
        mover: impl BitMover,
    ) {
        let (bits, words) = self.port_words[pair];
        for word in words {
            bitmap.0.as_flattened_mut()[usize::from(word) % 64] |= mover.scatter(ports, bits);
            ports >>= 8;
        }
    }
}
