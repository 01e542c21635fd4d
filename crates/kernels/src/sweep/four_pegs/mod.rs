//! The block format for four pegs: up to 256 tiles of 4,096 positions.
//!
//! The six smallest disks move inside a tile, and up to four *middle* disks choose the tile. A tile
//! is held only from its first position until it is full. Those that are held lie in order in a few
//! pages, which each layer reads and writes anew from end to end.

mod bitmap;
mod pages;

use std::io::{self, Read, Write};

pub(super) use bitmap::TILE_DISKS;
use bitmap::{Bitmap, Masks, PACKING};
use borsh::{BorshDeserialize, BorshSerialize};
use pages::{PAGE_TILES, PackedTile, Page, pack, slot, unpacked};

use super::block::{BlockFormat, Growth, Recorder, Visit};
use super::problem::Recording;
use crate::geometry::Moves;
use crate::instructions::{BitOps, set_bits};
use crate::symmetry::Relabelling;

const MAX_MIDDLE_DISKS: usize = 4;
const TILES: usize = 1 << (2 * MAX_MIDDLE_DISKS);
const MAX_SPARE_PAGES: usize = 256;
/// Stands for a tile that does not exist, and is always empty.
const NOWHERE: u16 = TILES as u16;

static EMPTY: Bitmap = Bitmap::EMPTY;
static FULL: Bitmap = Bitmap::FULL;

/// A set of the tiles of a block, with one bit for each.
#[derive(Clone, Copy, Debug, Default, BorshSerialize, BorshDeserialize)]
struct TileSet([u64; TILES / 64]);

impl TileSet {
    #[inline(always)]
    fn insert(&mut self, tile: usize) {
        self.0[tile / 64] |= 1 << (tile % 64);
    }

    #[inline(always)]
    fn contains(&self, tile: usize) -> bool {
        self.0[tile / 64] >> (tile % 64) & 1 != 0
    }

    #[inline(always)]
    fn union(self, other: Self) -> Self {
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
            let bit = self.0[group].trailing_zeros() as usize;
            self.0[group] &= self.0[group] - 1;
            Some(64 * group + bit)
        })
    }
}

/// How the moves of the middle disks join a tile to others. It is the same in every block.
#[derive(Debug)]
struct Neighbourhood {
    /// For each pair, the tile from which a middle disk can come.
    sources: [u16; 6],
    /// The tile itself and those that a middle disk can go to.
    near: TileSet,
    /// The pairs that hold no middle disk, and so are for a large one to cross.
    outward: u32,
}

#[derive(Debug)]
pub(super) struct FourPegs {
    middle_disks: usize,
    /// Whether blocks are packed between visits, which saves memory and takes time.
    packs: bool,
    masks: Box<Masks>,
    neighbourhoods: Vec<Neighbourhood>,
}

#[derive(Debug)]
pub(super) struct Block {
    pages: Vec<Page>,
    /// It is empty unless the pages are packed.
    packing: Vec<PackedTile>,
    /// For each tile, how many positions have been seen.
    counts: [u16; TILES],
    /// The tiles that may grow in the next layer without a message.
    due: TileSet,
    /// The tiles that lie in `pages`.
    held: TileSet,
    full: TileSet,
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// The pages of the block before, which are still in the cache.
    spare: Vec<Page>,
    /// By tile and pair, the ports that came in messages. A visit leaves it empty.
    arrivals: Vec<[u64; 6]>,
}

impl FourPegs {
    /// A block gets at most `most` disks, which must be at least those of a tile.
    pub(super) fn new(moves: &Moves, most: usize, packs: bool) -> Self {
        let middle = (most - TILE_DISKS).min(MAX_MIDDLE_DISKS);
        let middle_moves = moves.of(TILE_DISKS..TILE_DISKS + middle);
        let around = |tile: u64| {
            let mut around =
                Neighbourhood { sources: [NOWHERE; 6], near: TileSet::default(), outward: 63 };
            around.near.insert(tile as usize);
            for step in middle_moves.candidates(tile) {
                around.outward &= !(1 << step.pair);
                if middle_moves.price(step).is_some() {
                    around.near.insert(step.after as usize);
                }
                if middle_moves.price_back(step).is_some() {
                    around.sources[step.pair] = step.after as u16;
                }
            }
            around
        };
        let neighbourhoods = PACKING.placements(middle).into_iter().map(around).collect();
        Self {
            middle_disks: middle,
            packs,
            masks: Masks::new(&moves.of(0..TILE_DISKS)),
            neighbourhoods,
        }
    }
}

impl Block {
    fn empty() -> Self {
        let none = TileSet::default();
        Self {
            pages: Vec::new(),
            packing: Vec::new(),
            counts: [0; TILES],
            due: none,
            held: none,
            full: none,
        }
    }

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
}

/// A block is saved as its sets of tiles, and then the bitmaps of those that are held.
impl BorshSerialize for Block {
    fn serialize<W: Write>(&self, out: &mut W) -> io::Result<()> {
        (self.due, self.held, self.full).serialize(out)?;
        let whole = unpacked(&self.pages, &self.packing, &mut Vec::new());
        let pages = if self.packing.is_empty() { &self.pages } else { &whole };
        let mut held = pages.iter().flat_map(|page| &**page).zip(self.held.iter());
        held.try_for_each(|(bitmap, _)| bitmap.serialize(out))
    }
}

impl BorshDeserialize for Block {
    fn deserialize_reader<R: Read>(reader: &mut R) -> io::Result<Self> {
        let (due, held, full) = <(TileSet, TileSet, TileSet)>::deserialize_reader(reader)?;
        let mut block = Self { due, held, full, ..Self::empty() };
        full.iter().for_each(|tile| block.counts[tile] = Bitmap::POSITIONS as u16);
        for (index, tile) in held.iter().enumerate() {
            let bitmap = Bitmap::deserialize_reader(reader)?;
            *slot(&mut block.pages, index, &mut Vec::new()) = bitmap;
            block.counts[tile] = bitmap.count() as u16;
        }
        // The search that saved it may have had room for it only so.
        block.packing = pack(&mut block.pages, held.iter().count(), &mut Vec::new());
        Ok(block)
    }
}

impl BlockFormat for FourPegs {
    type Block = Block;
    /// A tile, and one bit for each port of the pair.
    type PortBits = (u8, u64);
    type Scratch = Scratch;

    fn disks(&self) -> usize {
        TILE_DISKS + self.middle_disks
    }

    fn empty_block(&self) -> Block {
        Block::empty()
    }

    fn heap_bytes(block: &Block) -> usize {
        // An aligned allocation costs about this much more than its size.
        block.pages.len() * (size_of::<[Bitmap; PAGE_TILES]>() + 96) + size_of_val(&*block.packing)
    }

    fn count_seen(&self, block: &Block) -> Option<u32> {
        let named = block.due.union(block.held).union(block.full);
        let is_valid = named.iter().all(|tile| tile < self.neighbourhoods.len())
            && !block.held.iter().any(|tile| block.full.contains(tile));
        is_valid.then(|| block.counts.into_iter().map(u32::from).sum())
    }

    fn has_ports(&self, (tile, _): &(u8, u64)) -> bool {
        usize::from(*tile) < self.neighbourhoods.len()
    }

    #[inline(always)]
    fn advance(
        &self,
        block: &mut Block,
        upcoming: Option<&Block>,
        visit: Visit<(u8, u64)>,
        Scratch { spare, arrivals }: &mut Scratch,
        ops: BitOps,
    ) -> Growth {
        let room = Vec::with_capacity(block.pages.len() + 1);
        let mut pages = std::mem::replace(&mut block.pages, room);
        if !block.packing.is_empty() {
            let whole = unpacked(&pages, &std::mem::take(&mut block.packing), spare);
            spare.extend(std::mem::replace(&mut pages, whole));
        }
        let before = block.tiles(&pages);
        arrivals.resize(TILES, [0; 6]);
        let entered = sort_arrivals(&visit, &block.full, arrivals);
        let due = std::mem::take(&mut block.due).union(entered);
        let mut growth = Growth { found: 0, goal: None };
        let mut kept = 0;
        let upcoming = upcoming.map_or(&[][..], |block| &block.pages);

        for tile in std::mem::take(&mut block.held).union(due).without(block.full).iter() {
            let old = before[tile];
            let around = &self.neighbourhoods[tile];
            let seen = u32::from(block.counts[tile]);
            let mut neighbours = [&EMPTY; 6];
            for (neighbour, source) in neighbours.iter_mut().zip(around.sources) {
                *neighbour = before[usize::from(source)];
            }
            if seen == 0 && !entered.contains(tile) && !self.masks.any_port(neighbours) {
                continue;
            }
            if let Some(page) = upcoming.get(kept / PAGE_TILES) {
                page[kept % PAGE_TILES].prefetch(ops);
            }
            let new = slot(&mut block.pages, kept, spare);
            if due.contains(tile) {
                self.masks.grow(old, neighbours, new);
            } else {
                *new = *old;
            }
            if entered.contains(tile) {
                for (pair, ports) in std::mem::take(&mut arrivals[tile]).into_iter().enumerate() {
                    if ports != 0 {
                        self.masks.add_ports(new, pair, ports, ops);
                    }
                }
                let sources = visit.sources.iter().filter(|at| tile_of(**at) == tile);
                sources.for_each(|source| new.set(source % u64::from(Bitmap::POSITIONS)));
            }
            let count = new.count();
            for pair in set_bits((around.outward & visit.exits).into()) {
                let ports = self.masks.new_ports([old, new], pair, ops);
                visit.leaving[pair].extend((ports != 0).then_some((tile as u8, ports)));
            }
            if growth.goal.is_none() && count > seen && !visit.goals.is_empty() {
                growth.goal = first_goal(tile, new, &visit);
            }
            if let Some(recorder) = visit.recorder.as_ref().filter(|_| count > seen) {
                record(tile, [old, new], growth.found == 0, recorder);
            }
            growth.found += count - seen;
            block.counts[tile] = count as u16;
            if count > seen {
                block.due = block.due.union(around.near);
            }
            if count < Bitmap::POSITIONS {
                block.held.insert(tile);
                kept += 1;
            } else {
                block.full.insert(tile);
            }
        }
        spare.extend(block.pages.drain(kept.div_ceil(PAGE_TILES)..).chain(pages));
        if self.packs {
            block.packing = pack(&mut block.pages, kept, spare);
        }
        spare.drain(..spare.len().saturating_sub(MAX_SPARE_PAGES));
        growth
    }

    fn relabelled(&self, ports: &[(u8, u64)], pair: usize, by: Relabelling) -> Vec<(u8, u64)> {
        // Bit `d` of a port's number says which of the two free pegs holds disk `d`.
        let [low, high] = PACKING.pairs().nth(5 - pair).expect("there are six pairs");
        let is_reversed = by.of(low) > by.of(high);
        let relabelled = |(tile, ports): &(u8, u64)| {
            let tile = by.placement(PACKING, (*tile).into(), self.middle_disks) as u8;
            (tile, if is_reversed { ports.reverse_bits() } else { *ports })
        };
        ports.iter().map(relabelled).collect()
    }
}

#[inline(always)]
fn tile_of(placement: u64) -> usize {
    (placement >> PACKING.bits(TILE_DISKS)) as usize
}

/// Sorts the ports in the inbox by tile and pair. Returns the tiles that get ports or sources.
#[inline(always)]
fn sort_arrivals(visit: &Visit<(u8, u64)>, full: &TileSet, arrivals: &mut [[u64; 6]]) -> TileSet {
    let mut entered = TileSet::default();
    for message in visit.inbox {
        for (tile, ports) in &message.ports {
            let tile = usize::from(*tile);
            if !full.contains(tile) {
                arrivals[tile][message.pair] |= ports;
                entered.insert(tile);
            }
        }
    }
    visit.sources.iter().for_each(|source| entered.insert(tile_of(*source)));
    entered
}

/// The least placement in a tile that meets a goal.
#[inline(never)]
fn first_goal(tile: usize, bitmap: &Bitmap, visit: &Visit<(u8, u64)>) -> Option<u64> {
    let here = visit.goals.iter().filter(|goal| goal.contains_above(TILE_DISKS, tile as u64));
    let placements = here.flat_map(|goal| goal.of(0..TILE_DISKS).placements());
    let least = placements.filter(|placement| bitmap.contains(*placement)).min()?;
    Some((tile as u64) << PACKING.bits(TILE_DISKS) | least)
}

/// Records what a tile has gained if it is wanted, and else the least of that if it `is_first` to grow in its block.
#[inline(never)]
fn record(tile: usize, [before, after]: [&Bitmap; 2], is_first: bool, recorder: &Recorder) {
    let first = tile * Recording::RUN;
    let is_wanted = recorder
        .recording
        .wanted
        .is_none_or(|wanted| wanted[(recorder.first_rank + first) / Recording::RUN]);
    let words = before.0.as_flattened().iter().zip(after.0.as_flattened()).enumerate();
    let mut gained = words.flat_map(|(word, (old, new))| {
        set_bits(new & !old).map(move |bit| first + 64 * word + bit)
    });
    if is_wanted {
        gained.for_each(|rank| recorder.record(rank));
    } else if is_first && let Some(least) = gained.next() {
        recorder.record(least);
    }
}
