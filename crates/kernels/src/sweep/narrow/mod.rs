//! Blocks for four pegs: up to 256 tiles of 4,096 positions.
//!
//! A tile is held only from its first position until it is full. Those that are held lie in order
//! in a few pages, which each layer reads and writes anew from end to end.

mod tile;

use std::io::{self, Read, Write};

use borsh::{BorshDeserialize, BorshSerialize};
use tile::{Bitmap, Masks};

use super::tiling::{Growth, Tiling, Visit};
use crate::geometry::{Layout, Moves};
use crate::instructions::{BitMover, set_bits};
use crate::symmetry::Relabelling;

pub(super) const TILE_DISKS: usize = 6;
const LAYOUT: Layout = Layout::new(4);
const MAX_MIDDLE_DISKS: usize = 4;
const TILES: usize = 1 << (2 * MAX_MIDDLE_DISKS);
const PAGE_TILES: usize = 8;
const MAX_SPARE_PAGES: usize = 256;
/// Stands for a tile that does not exist, and is always empty.
const NOWHERE: u16 = TILES as u16;

static EMPTY: Bitmap = Bitmap::EMPTY;
static FULL: Bitmap = Bitmap::FULL;

/// Allocations of one size leave no gaps in the heap.
type Page = Box<[Bitmap; PAGE_TILES]>;

/// One bit a tile.
#[derive(Clone, Copy, Debug, Default, BorshSerialize, BorshDeserialize)]
struct Tiles([u64; TILES / 64]);

impl Tiles {
    #[inline(always)]
    fn insert(&mut self, tile: usize) {
        self.0[tile / 64] |= 1 << (tile % 64);
    }

    #[inline(always)]
    fn holds(&self, tile: usize) -> bool {
        self.0[tile / 64] >> (tile % 64) & 1 != 0
    }

    #[inline(always)]
    fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|group| self.0[group] | other.0[group]))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|group| self.0[group] & !other.0[group]))
    }

    #[inline(always)]
    fn iter(mut self) -> impl Iterator<Item = usize> {
        let mut group = 0;
        std::iter::from_fn(move || {
            while *self.0.get(group)? == 0 {
                group += 1;
            }
            let place = self.0[group].trailing_zeros() as usize;
            self.0[group] &= self.0[group] - 1;
            Some(64 * group + place)
        })
    }
}

/// What surrounds a tile, the same in every block.
#[derive(Debug)]
struct Surroundings {
    /// By pair, the tile from which a middle disk can come.
    sources: [u16; 6],
    /// The tile itself and those that a middle disk can go to.
    near: Tiles,
    /// The pairs that hold no middle disk, and so are for a large one to cross.
    outward: u32,
}

#[derive(Debug)]
pub(super) struct Narrow {
    middle: usize,
    masks: Box<Masks>,
    surroundings: Vec<Surroundings>,
}

#[derive(Debug)]
pub(super) struct Block {
    pages: Vec<Page>,
    /// By tile, the positions seen.
    counts: [u16; TILES],
    /// The tiles that may grow in the next layer without mail.
    due: Tiles,
    held: Tiles,
    full: Tiles,
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// The pages of the block before, which are still in the cache.
    spare: Vec<Page>,
    /// By tile and pair, the ports that came by mail. A visit leaves it empty.
    mail: Vec<[u64; 6]>,
}

impl Narrow {
    /// With at most `most` disks in a block, and no fewer than in a tile.
    pub(super) fn new(moves: &Moves, most: usize) -> Self {
        let middle = (most - TILE_DISKS).min(MAX_MIDDLE_DISKS);
        let middle_moves = moves.of(TILE_DISKS..TILE_DISKS + middle);
        let around = |tile: u64| {
            let mut around =
                Surroundings { sources: [NOWHERE; 6], near: Tiles::default(), outward: 63 };
            around.near.insert(tile as usize);
            for crossing in middle_moves.crossings(tile) {
                around.outward &= !(1 << crossing.pair);
                if middle_moves.price(crossing).is_some() {
                    around.near.insert(crossing.beyond as usize);
                }
                if middle_moves.price_back(crossing).is_some() {
                    around.sources[crossing.pair] = crossing.beyond as u16;
                }
            }
            around
        };
        let surroundings = LAYOUT.placements(middle).into_iter().map(around).collect();
        Self { middle, masks: Masks::new(&moves.of(0..TILE_DISKS)), surroundings }
    }
}

impl Block {
    /// Every tile of the last layer, whose `pages` have been taken out of the block.
    #[inline(always)]
    fn tiles<'a>(&self, pages: &'a [Page]) -> [&'a Bitmap; TILES + 1] {
        let mut tiles = [&EMPTY; TILES + 1];
        for (tile, count) in tiles.iter_mut().zip(self.counts) {
            *tile = if u32::from(count) == Bitmap::POSITIONS { &FULL } else { &EMPTY };
        }
        let mut index = 0;
        self.held.iter().for_each(|tile| {
            tiles[tile] = &pages[index / PAGE_TILES][index % PAGE_TILES];
            index += 1;
        });
        tiles
    }

    #[inline(always)]
    fn slot(&mut self, index: usize, spare: &mut Vec<Page>) -> &mut Bitmap {
        if index == self.pages.len() * PAGE_TILES {
            self.pages.push(spare.pop().unwrap_or_else(|| Box::new([Bitmap::EMPTY; PAGE_TILES])));
        }
        &mut self.pages[index / PAGE_TILES][index % PAGE_TILES]
    }
}

/// The sets of tiles, and then the tiles that are held.
impl BorshSerialize for Block {
    fn serialize<W: Write>(&self, out: &mut W) -> io::Result<()> {
        (self.due, self.held, self.full).serialize(out)?;
        let mut held = self.pages.iter().flat_map(|page| &**page).zip(self.held.iter());
        held.try_for_each(|(bitmap, _)| bitmap.serialize(out))
    }
}

impl BorshDeserialize for Block {
    fn deserialize_reader<R: Read>(reader: &mut R) -> io::Result<Self> {
        let (due, held, full) = <(Tiles, Tiles, Tiles)>::deserialize_reader(reader)?;
        let mut block = Self { pages: Vec::new(), counts: [0; TILES], due, held, full };
        full.iter().for_each(|tile| block.counts[tile] = Bitmap::POSITIONS as u16);
        for (index, tile) in held.iter().enumerate() {
            let bitmap = Bitmap::deserialize_reader(reader)?;
            (*block.slot(index, &mut Vec::new()), block.counts[tile]) =
                (bitmap, bitmap.count() as u16);
        }
        Ok(block)
    }
}

impl Tiling for Narrow {
    type Block = Block;
    /// A tile, and one bit for each port of the pair.
    type Letter = (u8, u64);
    type Scratch = Scratch;

    fn disks(&self) -> usize {
        TILE_DISKS + self.middle
    }

    fn empty_block(&self) -> Block {
        Block {
            pages: Vec::new(),
            counts: [0; TILES],
            due: Tiles::default(),
            held: Tiles::default(),
            full: Tiles::default(),
        }
    }

    fn bytes(block: &Block) -> usize {
        // An aligned allocation costs about this much more than its size.
        block.pages.len() * (size_of::<[Bitmap; PAGE_TILES]>() + 96)
    }

    fn census(&self, block: &Block) -> Option<u32> {
        let is_inside = block
            .due
            .with(block.held)
            .with(block.full)
            .iter()
            .all(|tile| tile < self.surroundings.len());
        let is_sound = is_inside && !block.held.iter().any(|tile| block.full.holds(tile));
        is_sound.then(|| block.counts.into_iter().map(u32::from).sum())
    }

    fn has_address(&self, (tile, _): &(u8, u64)) -> bool {
        usize::from(*tile) < self.surroundings.len()
    }

    #[inline(always)]
    fn advance(
        &self,
        block: &mut Block,
        upcoming: Option<&Block>,
        visit: Visit<(u8, u64)>,
        Scratch { spare, mail }: &mut Scratch,
        mover: impl BitMover,
    ) -> Growth {
        let room = Vec::with_capacity(block.pages.len() + 1);
        let (pages, mut addressed) = (std::mem::replace(&mut block.pages, room), Tiles::default());
        let before = block.tiles(&pages);
        mail.resize(TILES, [0; 6]);
        for parcel in visit.mail {
            for (tile, ports) in &parcel.letters {
                let tile = usize::from(*tile);
                if !block.full.holds(tile) {
                    mail[tile][parcel.pair] |= ports;
                    addressed.insert(tile);
                }
            }
        }
        let tile_bits = LAYOUT.bits(TILE_DISKS);
        visit.sources.iter().for_each(|source| addressed.insert((source >> tile_bits) as usize));
        let due = std::mem::take(&mut block.due).with(addressed);
        let (mut growth, mut kept) = (Growth { found: 0, goal: None }, 0);
        let upcoming = upcoming.map_or(&[][..], |block| &block.pages);

        for tile in std::mem::take(&mut block.held).with(due).without(block.full).iter() {
            let (old, around) = (before[tile], &self.surroundings[tile]);
            let (seen, mut beyond) = (u32::from(block.counts[tile]), [&EMPTY; 6]);
            for (beyond, source) in beyond.iter_mut().zip(around.sources) {
                *beyond = before[usize::from(source)];
            }
            if seen == 0 && !addressed.holds(tile) && !self.masks.any_port(beyond) {
                continue;
            }
            if let Some(page) = upcoming.get(kept / PAGE_TILES) {
                page[kept % PAGE_TILES].prefetch(mover);
            }
            let new = block.slot(kept, spare);
            match due.holds(tile) {
                true => self.masks.grow(old, beyond, new),
                false => *new = *old,
            }
            if addressed.holds(tile) {
                for (pair, ports) in std::mem::take(&mut mail[tile]).into_iter().enumerate() {
                    if ports != 0 {
                        self.masks.add_ports(new, pair, ports, mover);
                    }
                }
                let sources = visit.sources.iter().filter(|at| *at >> tile_bits == tile as u64);
                sources.for_each(|source| new.set(source % u64::from(Bitmap::POSITIONS)));
            }
            let count = new.count();
            for pair in set_bits((around.outward & visit.exits).into()) {
                let ports = self.masks.new_ports([old, new], pair, mover);
                visit.leaving[pair].extend((ports != 0).then_some((tile as u8, ports)));
            }
            if growth.goal.is_none() && count > seen && !visit.goals.is_empty() {
                growth.goal = first_goal(tile, new, &visit);
            }
            growth.found += count - seen;
            block.counts[tile] = count as u16;
            if count > seen {
                block.due = block.due.with(around.near);
            }
            if count < Bitmap::POSITIONS {
                block.held.insert(tile);
                kept += 1;
            } else {
                block.full.insert(tile);
            }
        }
        spare.extend(block.pages.drain(kept.div_ceil(PAGE_TILES)..).chain(pages));
        spare.drain(..spare.len().saturating_sub(MAX_SPARE_PAGES));
        growth
    }

    fn relabelled(
        &self,
        letters: &[(u8, u64)],
        pair: usize,
        relabelling: Relabelling,
    ) -> Vec<(u8, u64)> {
        // Bit `d` of a port's number says which of the two free pegs holds disk `d`.
        let [low, high] = LAYOUT.pairs().nth(5 - pair).expect("there are six pairs");
        let is_reversed = relabelling.of(low) > relabelling.of(high);
        let relabelled = |(tile, ports): &(u8, u64)| {
            let tile = relabelling.placement(LAYOUT, (*tile).into(), self.middle) as u8;
            (tile, if is_reversed { ports.reverse_bits() } else { *ports })
        };
        letters.iter().map(relabelled).collect()
    }
}

/// The least placement in a tile that meets a goal.
fn first_goal(tile: usize, bitmap: &Bitmap, visit: &Visit<(u8, u64)>) -> Option<u64> {
    let here = visit.goals.iter().filter(|goal| goal.holds_above(TILE_DISKS, tile as u64));
    let placements = here.flat_map(|goal| goal.of(0..TILE_DISKS).placements());
    let least = placements.filter(|placement| bitmap.holds(*placement)).min()?;
    Some((tile as u64) << LAYOUT.bits(TILE_DISKS) | least)
}
