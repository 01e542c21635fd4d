//! The moves of a solution: listed one by one, or given by a recipe that unfolds to them.

mod listed;
mod recipe;
mod towers;

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::rc::Rc;

use hanoi_model::{Disk, Face, Move, Peg, Position};
pub(crate) use listed::Listed;
use num_bigint::BigUint;
pub(crate) use recipe::{Item, Recipe, Unfolding};
pub(crate) use towers::{Tower, Towers};

/// Some moves in a row. A recipe hands out the same block each time it recurs.
pub(crate) type Block = Rc<[Move]>;

pub(crate) trait Itinerary: Debug + Send + Sync {
    /// `skipped` must be less than the length.
    fn blocks_after(&self, skipped: BigUint) -> Box<dyn Iterator<Item = Block> + '_>;

    /// `moves` must be less than the length.
    fn position_after(&self, moves: BigUint) -> Position;

    /// About how much a walk holds, where it `seeks` a place past the first move or not.
    fn walking_bytes(&self, length: &BigUint, seeks: bool) -> usize;

    fn add_to(&self, tally: &mut Tally);
}

/// Counts of moves. Each disk of a lift or a swap is counted, and what never occurs is left out.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// By disk, whichever face it showed.
    pub disks: BTreeMap<Disk, BigUint>,
    pub directions: BTreeMap<(Peg, Peg), BigUint>,
}

impl Tally {
    fn add(&mut self, disk: Disk, from: Peg, to: Peg, times: &BigUint) {
        *self.disks.entry(disk.with_face(Face(0))).or_default() += times;
        *self.directions.entry((from, to)).or_default() += times;
    }
}
