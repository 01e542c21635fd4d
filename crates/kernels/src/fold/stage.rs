use super::halves::FarHalf;
use super::lane::Lane;
use super::table::Table;
use crate::InstructionSet;
use crate::geometry::{Moves, Region};

/// About how many of a tile's ports fall into one band.
const PORTS_PER_BAND: u128 = 256;

/// A tile and a place in it.
pub(super) type Spot = (u64, usize);

/// A search over some large disks, with the smaller ones folded into a table.
#[derive(Debug)]
pub(super) struct Stage<'a, L> {
    pub(super) table: &'a Table<L>,
    pub(super) moves: Moves,
    /// Which tiles each goal accepts.
    pub(super) goals: Vec<Region>,
    pub(super) instructions: InstructionSet,
    pub(super) far_half: Option<FarHalf<L>>,
    /// Whether each row counts from its own least cost. That needs a total table: no cost in a
    /// tile then lies further above the least than the table's highest.
    pub(super) has_bases: bool,
    /// How many low bits of a tile play no part in choosing its shard.
    pub(super) local_bits: usize,
}

impl<L: Lane> Stage<'_, L> {
    #[inline(always)]
    pub(super) fn side_of(&self, tile: u64) -> (&Table<L>, &Moves) {
        let far = self.far_half.as_ref().and_then(|half| half.side_of(tile));
        far.unwrap_or((self.table, &self.moves))
    }

    /// What decides where a tile is held. Its partner has the same.
    #[inline(always)]
    pub(super) fn seat(&self, tile: u64) -> u64 {
        self.far_half.as_ref().map_or(tile, |half| tile.min(half.partner(tile))) >> self.local_bits
    }

    pub(super) fn has_tile(&self, tile: u64) -> bool {
        let far = self.far_half.as_ref().filter(|half| half.side_of(tile).is_some());
        self.moves
            .layout()
            .is_placement(far.map_or(tile, |half| half.partner(tile)), self.moves.disks())
    }

    /// Where the far half begins, which is `origin` unless it is searched.
    pub(super) fn far_origin(&self, origin: Spot) -> Spot {
        match self.far_half {
            Some(FarHalf::Searched { goal_tile, .. }) => (goal_tile, origin.1),
            _ => origin,
        }
    }

    /// The span of costs that is settled at a time. In a narrow band each visit to a tile does
    /// little; in a wide one it spreads offers that better ones are about to beat.
    pub(super) fn band(&self) -> u128 {
        (self.table.highest() * PORTS_PER_BAND / (self.table.port_count() as u128 + 1)).max(1)
    }

    /// How far from an end the search must reach to prove `optimum`. From both ends that is half
    /// way, and one more large move, which may lie across the middle.
    pub(super) fn horizon(&self, optimum: u128) -> u128 {
        match self.far_half {
            Some(_) => optimum.min(optimum / 2 + u128::from(self.moves.dearest())),
            None => optimum,
        }
    }
}
