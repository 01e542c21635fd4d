//! A search from both ends, each half way.
//!
//! The far half is a search from the goal with every move turned round. Its tiles lie among the
//! others, with the top bit set. Where a *mirror* exists it need not be run: a relabelling of the
//! pegs that swaps the start and the goal, and turns every move into the reverse of a move of the
//! same price. The cost from a port on to the goal is then the cost from the start to its image.

use hanoi_model::{Peg, Step};
use hanoi_search::{Budget, StopReason};

use super::lane::Lane;
use super::table::Table;
use super::trace::Piece;
use crate::Task;
use crate::geometry::{Layout, Moves};
use crate::symmetry::Relabelling;

const FROM_GOAL: u64 = 1 << 63;

/// The goal, if there is only one and it gives every disk its peg.
fn whole_goal(task: Task) -> Option<Vec<Peg>> {
    let [goal] = task.goals else { return None };
    goal.iter().copied().collect()
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mirror {
    relabelling: Relabelling,
    layout: Layout,
    /// The small disks of the table that it is applied to.
    pub(super) disks: usize,
}

impl Mirror {
    pub(super) fn of(task: Task) -> Option<Self> {
        let (goal, pegs) = (whole_goal(task)?, task.table.pegs());
        let reverses = |relabelling: &Relabelling| {
            let image = |peg| relabelling.peg(peg);
            let is_reversed = |disk, (a, b)| {
                task.table.price(disk, a, b) == task.table.price(disk, image(b), image(a))
            };
            task.start.iter().zip(&goal).all(|(from, to)| image(*from) == *to)
                && Peg::all(pegs).all(|peg| image(image(peg)) == peg)
                && (0..goal.len()).all(|disk| Peg::routes(pegs).all(|way| is_reversed(disk, way)))
        };
        let relabelling = Relabelling::all(pegs).into_iter().find(reverses)?;
        Some(Self { relabelling, layout: Layout::new(pegs), disks: 0 })
    }

    /// The image of each place. Padding is its own image, and so are the ends. Only ports from a
    /// checkpoint can lack theirs.
    pub(super) fn places<L: Lane>(self, table: &Table<L>) -> Result<Vec<usize>, StopReason> {
        let mut images: Vec<usize> = (0..=table.ends()).collect();
        for (pair, pegs) in self.layout.pairs().enumerate() {
            let there = self.relabelling.pair(self.layout, pegs);
            for (place, port) in table.places(pair).zip(table.ports(pair)) {
                let image = self.relabelling.placement(self.layout, port.placement, self.disks);
                images[place] = table.place_of(there, image).ok_or(StopReason::BadCheckpoint)?;
            }
        }
        Ok(images)
    }
}

/// Where the costs on to the goal come from.
#[derive(Debug)]
pub(super) enum FarHalf<L> {
    Mirrored { mirror: Mirror, large_disks: usize, images: Vec<usize> },
    Searched { table: Table<L>, moves: Moves, goal_tile: u64 },
}

impl<L: Lane> FarHalf<L> {
    /// For a task whose largest disk has to move, with `small` disks in `table`.
    pub(super) fn new(
        task: Task,
        (table, small): (&Table<L>, usize),
        mirror: Option<Mirror>,
        budget: &Budget,
    ) -> Result<Option<Self>, StopReason> {
        let (layout, disks) = (Layout::new(task.table.pegs()), task.start.len());
        let fits = small < disks && layout.bits(disks - small) < 64;
        let Some(goal) = whole_goal(task).filter(|_| fits) else { return Ok(None) };
        Ok(Some(match mirror.map(|mirror| Mirror { disks: small, ..mirror }) {
            Some(mirror) => {
                Self::Mirrored { mirror, large_disks: disks - small, images: mirror.places(table)? }
            }
            None => Self::Searched {
                table: table.transposed(budget)?,
                moves: Moves::new(task.table, small..disks).reversed(),
                goal_tile: layout.pack_pegs(&goal[small..]) | FROM_GOAL,
            },
        }))
    }

    /// The table and the moves of a tile that belongs to the search from the goal.
    #[inline(always)]
    pub(super) fn side_of(&self, tile: u64) -> Option<(&Table<L>, &Moves)> {
        match self {
            Self::Searched { table, moves, .. } if tile & FROM_GOAL != 0 => Some((table, moves)),
            _ => None,
        }
    }

    /// The tile that holds the other half of the costs through `tile`.
    #[inline(always)]
    pub(super) fn partner(&self, tile: u64) -> u64 {
        match self {
            Self::Mirrored { mirror, large_disks, .. } => {
                mirror.relabelling.placement(mirror.layout, tile, *large_disks)
            }
            Self::Searched { .. } => tile ^ FROM_GOAL,
        }
    }

    /// The place in the partner that matches `place`.
    #[inline(always)]
    pub(super) fn place(&self, place: usize) -> usize {
        match self {
            Self::Mirrored { images, .. } => images[place],
            Self::Searched { .. } => place,
        }
    }

    /// The least sum at a port of one tile's costs and its partner's, less their bases.
    #[inline(always)]
    pub(super) fn least_through(&self, row: &[L], partner: &[L], ports: usize) -> Option<u128> {
        // A sum of two costs may pass `FAR`, but a sum of their halves does not.
        let sum =
            |a: L, b: L| if a.max(b) < L::FAR { a.halved().plus(b.halved()) } else { L::NONE };
        let row = row[..ports].iter();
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

    /// Turns a way that was found from the far end into the way to it.
    pub(super) fn turned(&self, pieces: Vec<Piece>) -> impl Iterator<Item = Piece> {
        let peg = move |peg| match self {
            Self::Mirrored { mirror, .. } => mirror.relabelling.peg(peg),
            Self::Searched { .. } => peg,
        };
        pieces.into_iter().rev().map(move |piece| match piece {
            Piece::Leg { from, to } => Piece::Leg { from: self.place(to), to: self.place(from) },
            Piece::Move(step) => Piece::Move(Step::single(peg(step.to), peg(step.from))),
        })
    }
}
