//! Positions as strings of bits.

use hanoi_model::{Disk, Face, Key, Note, Peg, Position, PositionParts};
use hanoi_rules::Puzzle;

use crate::analysis::Analysis;

/// A disk with one face up, numbered from 1. 0 stands for no disk.
pub(super) type Symbol = usize;

#[derive(Debug)]
pub(crate) struct Packing {
    layout: Layout,
    pegs: usize,
    /// The bits of each field, and the number of fields.
    width: usize,
    fields: usize,
    face_bits: usize,
    /// The disk behind each symbol. Each disk has a run of `1 << face_bits` symbols.
    symbols: Vec<Disk>,
    /// For each size, its first symbol.
    first_of_size: Vec<Symbol>,
    /// Where each note starts, and its width.
    notes: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    /// A field for each disk, with its peg above its face. The size order gives the stacking.
    ByDisk,
    /// The symbols peg by peg from the bottom up, with a 0 between pegs.
    Stacked,
}

fn bits_for(values: usize) -> usize {
    values.next_power_of_two().ilog2() as usize
}

impl Packing {
    pub(super) const MAX_WORDS: usize = 16;

    /// Fails with the reason if a position is too large.
    pub(crate) fn new(puzzle: &Puzzle, analysis: &Analysis) -> Result<Self, String> {
        let (pegs, set) = (puzzle.board().pegs(), puzzle.board().disks());
        let face_bits = bits_for(set.faces().len());
        let mut distinct = set.all().to_vec();
        distinct.dedup();
        let (layout, width, fields) = match analysis.keeps_size_order && set.has_distinct_sizes() {
            true => (Layout::ByDisk, bits_for(pegs) + face_bits, distinct.len()),
            false => (
                Layout::Stacked,
                bits_for(1 + (distinct.len() << face_bits)).max(1),
                set.all().len() + pegs - 1,
            ),
        };
        let (mut bits, mut notes) = (width * fields, Vec::new());
        for count in analysis.rules.iter().filter_map(|rule| rule.notes) {
            notes.push((bits, bits_for(count as usize).max(1)));
            bits += notes[notes.len() - 1].1;
        }
        let most = 64 * Self::MAX_WORDS;
        if bits > most {
            return Err(format!(
                "a position of {} disks takes {bits} bits, and a search takes 0 to {most}",
                set.all().len()
            ));
        }
        let faces = |disk: &Disk| {
            (0..1 << face_bits).map(|face| disk.with_face(Face(face))).collect::<Vec<_>>()
        };
        let symbols: Vec<Disk> =
            [Disk::new(0)].into_iter().chain(distinct.iter().flat_map(faces)).collect();
        let first_of_size = (0..=set.sizes())
            .map(|size| symbols.partition_point(|disk| disk.size() < size))
            .collect();
        Ok(Self { layout, pegs, width, fields, face_bits, symbols, first_of_size, notes })
    }

    pub(super) fn words(&self) -> usize {
        self.notes.last().map_or(self.width * self.fields, |(at, width)| at + width).div_ceil(64)
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    pub(super) fn symbols(&self) -> &[Disk] {
        &self.symbols
    }

    #[inline]
    pub(super) fn symbol(&self, disk: Disk) -> Symbol {
        let mut symbol = self.first_of_size[disk.size() as usize] + usize::from(disk.face().0);
        while self.symbols[symbol] != disk {
            symbol += 1 << self.face_bits;
        }
        symbol
    }

    pub(crate) fn pack<const N: usize>(&self, position: &Position) -> Key<N> {
        let (mut key, mut field) = (Key::ZERO, 0);
        for (peg, stack) in position.stacks().iter().enumerate() {
            for disk in stack {
                key = match self.layout {
                    Layout::ByDisk => key.toggled(
                        self.field_of(*disk),
                        (peg << self.face_bits) as u64 | u64::from(disk.face().0),
                    ),
                    Layout::Stacked => key.toggled(field * self.width, self.symbol(*disk) as u64),
                };
                field += 1;
            }
            field += 1;
        }
        self.with_notes(key, position.notes().iter().copied())
    }

    /// Overwrites `position`, which must be one of the same puzzle.
    #[inline]
    pub(crate) fn unpack<const N: usize>(&self, key: Key<N>, position: &mut Position) {
        let (stacks, notes) = position.parts_mut();
        stacks.iter_mut().for_each(Vec::clear);
        self.each_disk(key, |peg, symbol| stacks[peg].push(self.symbols[symbol]));
        for (note, (at, width)) in notes.iter_mut().zip(&self.notes) {
            *note = Note(key.get(*at, *width) as u32);
        }
    }

    /// The peg of each size, where sizes are distinct.
    #[inline]
    pub(super) fn placement<const N: usize>(&self, key: Key<N>, placement: &mut [Peg]) {
        self.each_disk(key, |peg, symbol| {
            placement[(symbol - 1) >> self.face_bits] = Peg::new(peg)
        });
    }

    /// Visits the disks with their pegs, each peg's from the bottom up.
    #[inline(always)]
    fn each_disk<const N: usize>(&self, key: Key<N>, mut visit: impl FnMut(usize, Symbol)) {
        let field = |index: usize| key.get(index * self.width, self.width) as usize;
        match self.layout {
            Layout::ByDisk => {
                for disk in (0..self.fields).rev() {
                    let (peg, face) =
                        (field(disk) >> self.face_bits, field(disk) & ((1 << self.face_bits) - 1));
                    visit(peg, 1 + (disk << self.face_bits) + face);
                }
            }
            Layout::Stacked => {
                let mut peg = 0;
                for symbol in (0..self.fields).map(field) {
                    if symbol == 0 { peg += 1 } else { visit(peg, symbol) }
                }
            }
        }
    }

    /// Finds each peg's top, which is all that most rules need.
    #[inline(always)]
    pub(super) fn read_tops<const N: usize>(&self, key: Key<N>, tops: &mut [Top]) {
        let field = |index: usize| key.get(index * self.width, self.width) as usize;
        match self.layout {
            Layout::ByDisk => {
                tops.fill(Top::default());
                self.each_disk(key, |peg, symbol| tops[peg].symbol = symbol);
            }
            Layout::Stacked => {
                let (mut peg, mut below) = (0, 0);
                for index in 0..self.fields {
                    tops[peg] = Top { symbol: below, end: index };
                    below = field(index);
                    peg += usize::from(below == 0);
                }
                tops[self.pegs - 1] = Top { symbol: below, end: self.fields };
            }
        }
    }

    /// The key after the top disk of `from` lands on `to` as `landed`. The notes stay as they are.
    #[inline(always)]
    pub(super) fn moved<const N: usize>(
        &self,
        key: Key<N>,
        tops: &[Top],
        from: usize,
        to: usize,
        landed: Symbol,
    ) -> Key<N> {
        match self.layout {
            Layout::ByDisk => {
                let turn = (tops[from].symbol - 1) ^ (landed - 1);
                key.toggled(
                    ((landed - 1) >> self.face_bits) * self.width,
                    ((from ^ to) << self.face_bits | turn) as u64,
                )
            }
            Layout::Stacked => {
                let gap = tops[to].end - usize::from(from < to);
                key.without((tops[from].end - 1) * self.width, self.width).with(
                    gap * self.width,
                    self.width,
                    landed as u64,
                )
            }
        }
    }

    #[inline]
    pub(super) fn with_notes<const N: usize>(
        &self,
        key: Key<N>,
        notes: impl Iterator<Item = Note>,
    ) -> Key<N> {
        self.notes.iter().zip(notes).fold(key, |key, ((at, width), note)| {
            key.toggled(*at, key.get(*at, *width) ^ u64::from(note.0))
        })
    }

    /// Bits that every key of a position that meets `goal` has: a mask, and the value under it.
    pub(super) fn prefilter<const N: usize>(&self, goal: &hanoi_model::Goal) -> (Key<N>, Key<N>) {
        let (mut mask, mut value, mut field) = (Key::ZERO, Key::ZERO, 0);
        let is_whole =
            goal.stacks().iter().map(Vec::len).sum::<usize>() + self.pegs - 1 == self.fields;
        let all = (1 << self.width) - 1;
        for (peg, stack) in goal.stacks().iter().enumerate() {
            for wanted in stack.iter().filter(|_| self.layout == Layout::ByDisk) {
                let at = self.field_of(Disk::new(wanted.size)) + self.face_bits;
                (mask, value) =
                    (mask.toggled(at, all >> self.face_bits), value.toggled(at, peg as u64));
            }
            field += stack.len();
            if self.layout == Layout::Stacked && is_whole && field < self.fields {
                mask = mask.toggled(field * self.width, all);
            }
            field += 1;
        }
        (mask, value)
    }

    fn field_of(&self, disk: Disk) -> usize {
        (disk.size() as usize - 1) * self.width
    }
}

/// The top of one peg.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Top {
    pub(super) symbol: Symbol,
    /// In the stacked layout, the field after it.
    end: usize,
}
