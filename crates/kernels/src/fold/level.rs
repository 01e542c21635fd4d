//! The tables of costs inside a tile, for each number of small disks.

use std::ops::Range;

use hanoi_search::{Budget, Lease, StopReason};
use rayon::prelude::*;

use super::lane::Lane;
use super::row::Costs;
use super::shard::{Shard, Stage};
use crate::geometry::{Moves, Pattern, free_pegs};
use crate::{InstructionSet, Task};

/// The costs among placements of the `k` smallest disks. There is a row for each port and one for
/// the start, and a column for each port and one for each goal. Ports are numbered pair by pair.
#[derive(Debug)]
pub(super) struct Level<L> {
    /// Ports to a pair: 2 to the `k`.
    side: usize,
    width: usize,
    cells: Costs<L>,
    /// The greatest cost in it short of `FAR`.
    highest: u128,
    may_have_overflowed: bool,
    _lease: Lease,
}

impl<L: Lane> Level<L> {
    fn unreached(disks: usize, goals: usize, budget: &Budget) -> Result<Self, StopReason> {
        let (side, mut lease) = (1 << disks, budget.lease());
        let width = (6 * side + goals).next_multiple_of(Costs::<L>::LINE);
        let cells = Costs::far((6 * side + 1) * width, &mut lease)?;
        Ok(Self { side, width, cells, highest: 0, may_have_overflowed: false, _lease: lease })
    }

    #[inline(always)]
    pub(super) fn width(&self) -> usize {
        self.width
    }

    pub(super) fn highest(&self) -> u128 {
        self.highest
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &[L] {
        &self.cells[row * self.width..][..self.width]
    }

    /// The rows, or columns, of one pair's ports.
    #[inline(always)]
    pub(super) fn ports(&self, pair: usize) -> Range<usize> {
        pair * self.side..(pair + 1) * self.side
    }

    pub(super) fn start_row(&self) -> usize {
        6 * self.side
    }

    #[inline(always)]
    pub(super) fn goal_column(&self, goal: usize) -> usize {
        6 * self.side + goal
    }

    /// A port of the level above, as the peg of its largest disk and a port of this level.
    pub(super) fn split(&self, port_above: usize) -> Option<(u64, usize)> {
        let (half, port) = (port_above / self.side, port_above % self.side);
        (half < 12).then(|| (free_pegs(half / 2)[half % 2] as u64, half / 2 * self.side + port))
    }
}

/// The levels for 0 to `k` disks.
#[derive(Debug)]
pub(super) struct Levels<'a, L> {
    task: Task<'a>,
    instructions: InstructionSet,
    levels: Vec<Level<L>>,
}

impl<'a, L: Lane> Levels<'a, L> {
    pub(super) fn build(
        task: Task<'a>,
        disks: usize,
        instructions: InstructionSet,
        budget: &Budget,
    ) -> Result<Self, StopReason> {
        // With no disks there is one placement, and it is every port and every goal.
        let mut ground = Level::unreached(0, task.goals.len(), budget)?;
        let (width, columns) = (ground.width, ground.goal_column(task.goals.len()));
        ground.cells.chunks_mut(width).for_each(|row| row[..columns].fill(L::ZERO));
        let mut levels = Self { task, instructions, levels: vec![ground] };
        for disk in 0..disks {
            levels.levels.push(levels.with_disk(disk, budget)?);
        }
        Ok(levels)
    }

    pub(super) fn may_have_overflowed(&self) -> bool {
        self.levels.iter().any(|level| level.may_have_overflowed)
    }

    /// The search in which `disks` are the large ones, and all below them are folded.
    pub(super) fn stage(&self, disks: Range<usize>) -> Stage<'_, L> {
        Stage {
            level: &self.levels[disks.start],
            goals: self.task.goals.iter().map(|goal| Pattern::new(goal, disks.clone())).collect(),
            moves: Moves::new(self.task.table, disks),
            instructions: self.instructions,
            mirror: None,
        }
    }

    /// Where a row of the level above `disk` begins: the peg of `disk`, and a row of the level below.
    pub(super) fn origin(&self, disk: usize, row_above: usize) -> (u64, usize) {
        let below = &self.levels[disk];
        below.split(row_above).unwrap_or((self.task.start[disk].index() as u64, below.start_row()))
    }

    fn with_disk(&self, disk: usize, budget: &Budget) -> Result<Level<L>, StopReason> {
        let (stage, goals) = (self.stage(disk..disk + 1), self.task.goals.len());
        let (below, mut level) = (stage.level, Level::unreached(disk + 1, goals, budget)?);
        let fill = |(number, row): (usize, &mut [L])| {
            let mut search = Shard::new(&stage, 0, 1, budget);
            let (tile, source) = self.origin(disk, number);
            search.seed(tile, source)?;
            search.advance(u128::MAX)?;
            let (ports, goal_columns) = row.split_at_mut(12 * below.side);
            for (half, costs) in ports.chunks_mut(below.side).enumerate() {
                if let Some(reached) = search.row(free_pegs(half / 2)[half % 2] as u64) {
                    costs.copy_from_slice(&reached[below.ports(half / 2)]);
                }
            }
            for (goal, cost) in goal_columns[..goals].iter_mut().enumerate() {
                *cost = search.nearest(goal).map_or(L::FAR, |(cost, _)| cost);
            }
            let highest = row
                .iter()
                .map(|cost| if *cost < L::FAR { *cost } else { L::ZERO })
                .fold(L::ZERO, L::max);
            Ok((highest.cost(), search.may_have_overflowed()))
        };
        let rows = level.cells.par_chunks_mut(level.width).enumerate().map(fill);
        (level.highest, level.may_have_overflowed) =
            rows.try_reduce(|| (0, false), |a, b| Ok((a.0.max(b.0), a.1 || b.1)))?;
        Ok(level)
    }
}
