//! Lower bounds on the blocks of a table, by which a spread skips most of it.
//!
//! A *block* is a *group* of neighbouring ports of one pair, and a *panel* of neighbouring columns.
//! Neighbours differ only in their smallest disks, so the rows of a block have nearly the same shape.
//! Its *floor* is a term for each port and one for each column, whose sums no cell is below.

use hanoi_search::{Lease, StopReason};

use super::lane::Lane;
use super::row::{self, Costs, vectorised};
use crate::instructions::InstructionSet;
use crate::parallel;

/// A group has one bit of a word for each of its ports.
pub(super) const GROUP: usize = u64::BITS as usize;
/// A panel fills eight vector registers of 256 bits.
pub(super) const PANEL_BYTES: usize = 256;
/// So many panels are read side by side, since memory is fastest in long runs.
const PANELS_AT_ONCE: usize = 8;

/// The columns of a panel.
pub(super) const fn panel_width<L>() -> usize {
    PANEL_BYTES / size_of::<L>()
}

#[derive(Debug)]
pub(super) struct Floors<L> {
    /// The number of each pair's first group, and then the number of all groups.
    first_groups: Vec<usize>,
    /// By panel and group, the terms of the ports and then those of the columns.
    terms: Costs<L>,
}

impl<L: Lane> Floors<L> {
    const TERMS: usize = GROUP + panel_width::<L>();

    /// `rows` are those of each pair's ports. Each must run on to a whole number of panels.
    pub(super) fn new(
        rows: &[Vec<&[L]>],
        panels: usize,
        instructions: InstructionSet,
        lease: &mut Lease,
    ) -> Result<Self, StopReason> {
        let mut first_groups = vec![0];
        for (pair, rows) in rows.iter().enumerate() {
            first_groups.push(first_groups[pair] + rows.len().div_ceil(GROUP));
        }
        let per_panel = (first_groups[rows.len()] * Self::TERMS).max(1);
        let mut terms = Costs::far(panels * per_panel, lease)?;
        let mut shares: Vec<_> = terms.chunks_mut(PANELS_AT_ONCE * per_panel).enumerate().collect();
        parallel::try_for_each(&mut shares, &|(share, terms)| {
            for (group, rows) in rows.iter().flat_map(|rows| rows.chunks(GROUP)).enumerate() {
                for (panel, terms) in terms.chunks_mut(per_panel).enumerate() {
                    let first = (*share * PANELS_AT_ONCE + panel) * panel_width::<L>();
                    let terms = &mut terms[group * Self::TERMS..][..Self::TERMS];
                    vectorised!(instructions, write_floor(rows, first, terms));
                }
            }
            Ok(())
        })?;
        Ok(Self { first_groups, terms })
    }

    /// The terms of the ports and those of the columns, for one group of a pair.
    #[inline(always)]
    pub(super) fn of(&self, pair: usize, group: usize, panel: usize) -> (&[L], &[L]) {
        let groups = self.first_groups[self.first_groups.len() - 1];
        let block = panel * groups + self.first_groups[pair] + group;
        self.terms[block * Self::TERMS..][..Self::TERMS].split_at(GROUP)
    }
}

/// A column's term is its least cell, and a port's is the least by which its cells exceed those.
#[inline(always)]
fn write_floor<L: Lane>(rows: &[&[L]], first_column: usize, terms: &mut [L]) {
    let (by_port, by_column) = terms.split_at_mut(GROUP);
    let by_column = &mut by_column[..panel_width::<L>()];
    let cells = || rows.iter().map(|row| &row[first_column..][..panel_width::<L>()]);
    for cells in cells() {
        row::relax(by_column, L::zero(), cells);
    }
    for (term, cells) in by_port.iter_mut().zip(cells()) {
        let excess = cells.iter().zip(&*by_column).map(|(cell, least)| *cell - *least);
        *term = excess.fold(L::UNREACHED, L::min);
    }
}
