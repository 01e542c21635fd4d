//! A tile as a bitmap. Disks 1 to 3 choose the bit and disks 4 to 6 the word.

use crate::geometry::{Moves, PAIRS, Pattern, peg_of};
use crate::instructions::BitMover;

pub(super) const MAX_SMALL_DISKS: usize = 6;

/// Four words: the four pegs of disk 4.
type Quad = [u64; 4];

#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct Bitmap([Quad; 16]);

impl Bitmap {
    pub(super) const EMPTY: Self = Self([[0; 4]; 16]);

    pub(super) fn of_pattern(pattern: Pattern, small_disks: usize) -> Self {
        let mut bitmap = Self::EMPTY;
        (0..1 << (2 * small_disks))
            .filter(|placement| pattern.accepts(*placement))
            .for_each(|placement| bitmap.set(placement));
        bitmap
    }

    pub(super) fn set(&mut self, placement: u64) {
        self.0.as_flattened_mut()[placement as usize / 64] |= 1 << (placement % 64);
    }

    /// The least placement that both hold.
    pub(super) fn first_shared(&self, other: &Self) -> Option<u64> {
        let shared = self.0.as_flattened().iter().zip(other.0.as_flattened()).map(|(a, b)| a & b);
        (0..)
            .zip(shared)
            .find(|(_, word)| *word != 0)
            .map(|(index, word)| 64 * index + u64::from(word.trailing_zeros()))
    }

    /// Strikes out of `self` what `seen` holds, adds the rest to `seen`, and counts it.
    #[inline(always)]
    pub(super) fn sift(&mut self, seen: &mut Self) -> u32 {
        let mut count = 0;
        for (fresh, seen) in self.0.as_flattened_mut().iter_mut().zip(seen.0.as_flattened_mut()) {
            *fresh &= !*seen;
            *seen |= *fresh;
            count += u64::from(fresh.count_ones());
        }
        count as u32
    }
}

/// The moves of the small disks as masks, and where the ports lie.
#[derive(Debug)]
pub(super) struct Masks {
    /// By disk and by the pegs' distance less 1: the bits from which it may move to a later peg.
    up: [[u64; 3]; 3],
    down: [[u64; 3]; 3],
    /// For disks 4 to 6, by `(from ^ to) - 1`: the placements in which such a move can end.
    arrivals: [[Bitmap; 3]; 3],
    ports: [Ports; 6],
    ports_per_word: usize,
}

/// A pair's ports lie at the same bits of up to eight words.
#[derive(Clone, Copy, Debug, Default)]
struct Ports {
    bits: u64,
    words: [u8; 8],
}

impl Masks {
    pub(super) fn new(moves: &Moves, small_disks: usize) -> Self {
        let in_word = small_disks.min(3);
        let ports = PAIRS.map(|pair| {
            let avoiding = |disks: usize| {
                (0..1u64 << (2 * disks)).filter(move |placement| {
                    (0..disks).all(|disk| !pair.contains(&peg_of(*placement, disk)))
                })
            };
            // With fewer than six small disks the last word stays empty, so it stands in for the missing ones.
            let mut words = [63; 8];
            words
                .iter_mut()
                .zip(avoiding(small_disks - in_word))
                .for_each(|(slot, word)| *slot = word as u8);
            Ports { bits: avoiding(in_word).map(|bit| 1 << bit).sum(), words }
        });
        let arrivals = [const { [Bitmap::EMPTY; 3] }; 3];
        let mut masks = Self {
            up: [[0; 3]; 3],
            down: [[0; 3]; 3],
            arrivals,
            ports,
            ports_per_word: 1 << in_word,
        };
        for placement in 0..1 << (2 * small_disks) {
            for crossing in moves
                .crossings(placement)
                .into_iter()
                .flatten()
                .filter(|crossing| moves.price(*crossing).is_some())
            {
                let (disk, from, to) = (crossing.disk, crossing.from, crossing.to);
                match disk {
                    0..3 if from < to => masks.up[disk][to - from - 1] |= 1 << (placement % 64),
                    0..3 => masks.down[disk][from - to - 1] |= 1 << (placement % 64),
                    _ => masks.arrivals[disk - 3][(from ^ to) - 1]
                        .set(crossing.applied_to(placement)),
                }
            }
        }
        masks
    }

    /// Every placement one small move away from some placement in `from`.
    #[inline(always)]
    pub(super) fn neighbours(&self, from: &Bitmap, reached: &mut Bitmap) {
        for (word, reached) in from.0.as_flattened().iter().zip(reached.0.as_flattened_mut()) {
            *reached = 0;
            for disk in 0..3 {
                for distance in 0..3 {
                    let by = (distance + 1) << (2 * disk);
                    *reached |= (word & self.up[disk][distance]) << by
                        | (word & self.down[disk][distance]) >> by;
                }
            }
        }
        for quad in 0..16 {
            let mut sum = reached.0[quad];
            for change in 1..4 {
                let [fourth, fifth, sixth] =
                    [0, 1, 2].map(|disk| &self.arrivals[disk][change - 1].0[quad]);
                for lane in 0..4 {
                    sum[lane] |= from.0[quad][lane ^ change] & fourth[lane]
                        | from.0[quad ^ change][lane] & fifth[lane]
                        | from.0[quad ^ (change << 2)][lane] & sixth[lane];
                }
            }
            reached.0[quad] = sum;
        }
    }

    /// Which of a pair's ports the bitmap holds, one bit a port.
    #[inline(always)]
    pub(super) fn read_ports(&self, bitmap: &Bitmap, pair: usize, mover: impl BitMover) -> u64 {
        let (ports, words) = (&self.ports[pair], bitmap.0.as_flattened());
        let mut held = 0;
        for word in ports.words.into_iter().rev() {
            held = held << self.ports_per_word
                | mover.gather(words[usize::from(word) % 64], ports.bits);
        }
        held
    }

    #[inline(always)]
    pub(super) fn add_ports(
        &self,
        bitmap: &mut Bitmap,
        pair: usize,
        mut held: u64,
        mover: impl BitMover,
    ) {
        let (ports, words) = (&self.ports[pair], bitmap.0.as_flattened_mut());
        for word in ports.words {
            words[usize::from(word) % 64] |= mover.scatter(held, ports.bits);
            held >>= self.ports_per_word;
        }
    }
}
