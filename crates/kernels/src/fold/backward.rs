//! The backward half of a search from both ends.
//!
//! It is a search from the goal with every move reversed. Its tiles lie among the others, with the
//! top bit set. Where the puzzle has a [mirror](Relabelling::mirror) it need not be run at all: the
//! cost from a port on to the goal is then the cost from the start to the image of that port.

use hanoi_model::Step;
use hanoi_search::{Budget, StopReason};

use super::lane::Lane;
use super::path::{Leg, Segment};
use super::table::Table;
use crate::geometry::{Moves, Packing};
use crate::symmetry::Relabelling;
use crate::task::Task;

const FROM_GOAL: u64 = 1 << 63;

/// Where the costs on to the goal come from.
#[derive(Debug)]
pub(super) enum BackwardHalf<L> {
    Mirrored { mirror: Relabelling, packing: Packing, large_disks: usize, images: Vec<usize> },
    Searched { table: Box<Table<L>>, moves: Moves, goal_tile: u64 },
}

impl<L: Lane> BackwardHalf<L> {
    /// There is none unless the task has one whole goal, and a tile leaves the top bit free. The
    /// largest disk of `task` must be one that has to move.
    pub(super) fn new(
        task: Task,
        table: &Table<L>,
        mirror: Option<Relabelling>,
        budget: &Budget,
    ) -> Result<Option<Self>, StopReason> {
        let packing = task.packing();
        let large = table.ports.disks..task.start.len();
        let fits = !large.is_empty() && packing.bits(large.len()) < 64;
        let Some(goal) = task.whole_goal().filter(|_| fits) else { return Ok(None) };
        if let Some(mirror) = mirror {
            let images = table.ports.images(mirror)?;
            return Ok(Some(Self::Mirrored { mirror, packing, large_disks: large.len(), images }));
        }
        Ok(Some(Self::Searched {
            table: table.transposed(budget)?.into(),
            goal_tile: packing.pack_pegs(&goal[large.clone()]) | FROM_GOAL,
            moves: Moves::new(task.table, large).reversed(),
        }))
    }

    /// The table and the moves for `tile`, if it belongs to the search from the goal.
    #[inline(always)]
    pub(super) fn rules_of(&self, tile: u64) -> Option<(&Table<L>, &Moves)> {
        match self {
            Self::Searched { table, moves, .. } if tile & FROM_GOAL != 0 => Some((table, moves)),
            _ => None,
        }
    }

    /// The tile that holds the other half of the costs through `tile`.
    #[inline(always)]
    pub(super) fn partner(&self, tile: u64) -> u64 {
        match self {
            Self::Mirrored { mirror, packing, large_disks, .. } => {
                mirror.placement(*packing, tile, *large_disks)
            }
            Self::Searched { .. } => tile ^ FROM_GOAL,
        }
    }

    /// The port of the partner that matches `port`.
    pub(super) fn partner_port(&self, port: usize) -> usize {
        if let Self::Mirrored { images, .. } = self { images[port] } else { port }
    }

    /// The least sum of a cost in `row` and the matching cost in the row of its `partner`.
    #[inline(always)]
    pub(super) fn least_through(&self, row: &[L], partner: &[L]) -> Option<u128> {
        // A sum of two lanes may pass `UNREACHED`, but a sum of their halves does not.
        let sum =
            |a: L, b: L| if a.max(b) < L::UNREACHED { (a >> 1).plus(b >> 1) } else { L::NONE };
        let row = row.iter();
        let least = match self {
            Self::Mirrored { images, .. } => {
                row.zip(images).fold(L::NONE, |least, (a, at)| least.min(sum(*a, partner[*at])))
            }
            Self::Searched { .. } => {
                row.zip(partner).fold(L::NONE, |least, (a, b)| least.min(sum(*a, *b)))
            }
        };
        (least != L::NONE).then(|| least.into())
    }

    /// Turns a segment of a path from the goal into the segment of the path to the goal.
    pub(super) fn reverse(&self, segment: Segment) -> Segment {
        let peg =
            |peg| if let Self::Mirrored { mirror, .. } = self { mirror.peg(peg) } else { peg };
        match segment {
            Segment::Leg(Leg { context, from, to }) => Segment::Leg(Leg {
                context,
                from: self.partner_port(to),
                to: self.partner_port(from),
            }),
            Segment::Move(step) => Segment::Move(Step::single(peg(step.to), peg(step.from))),
        }
    }
}
