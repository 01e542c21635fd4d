//! Drops the ports that no cheapest path needs.
//!
//! The small disks go from port to port, and never by the same pair twice running, for the second
//! large move would undo the first. So a pair needs only enough ports to give the least cost from
//! each place outside it, through it, to each other such place. Fewer ports in one pair ask less
//! of the rest, so the thinning is repeated while it drops a tenth.

use hanoi_search::{Budget, Metering, StopReason};
use rayon::prelude::*;

use super::halves::Mirror;
use super::lane::Lane;
use super::row;
use super::table::Table;
use crate::InstructionSet;
use crate::instructions::{BitMover, Kernel};

/// The rows that are examined side by side. It is fixed, so that the threads change nothing.
const BATCH: usize = 16;

/// The sum of any two of the table's costs must fit its lanes.
pub(super) fn thinned<L: Lane>(
    mut table: Table<L>,
    mirror: Option<Mirror>,
    instructions: InstructionSet,
    budget: &Budget,
) -> Result<Table<L>, StopReason> {
    for round in 0.. {
        let mut kept = vec![Vec::new(); table.pairs()];
        let images = mirror.map(|mirror| mirror.places(&table)).transpose()?;
        for pair in (0..table.pairs()).filter(|pair| !table.ports(*pair).is_empty()) {
            // With a mirror, what one pair keeps settles what its image keeps.
            if !kept[pair].is_empty() {
                continue;
            }
            kept[pair] = needed(&table, pair, round, instructions, budget)?;
            if let Some(images) = &images {
                for image in kept[pair].clone().into_iter().map(|place| images[place]) {
                    kept[table.pair_at(image).expect("a port's image is a port")].push(image);
                }
            }
        }
        for places in &mut kept {
            places.sort_unstable();
            places.dedup();
        }
        let before = table.port_count();
        table = table.keeping(&kept, budget)?;
        if 10 * table.port_count() >= 9 * before {
            break;
        }
    }
    Ok(table)
}

fn needed<L: Lane>(
    table: &Table<L>,
    pair: usize,
    round: usize,
    instructions: InstructionSet,
    budget: &Budget,
) -> Result<Vec<usize>, StopReason> {
    let own = table.lines(pair);
    let mut sources: Vec<usize> = table.all_places().filter(|at| !own.contains(at)).collect();
    // Rows that lie close would each keep a port of their own for the same purpose.
    sources.sort_by_key(|place| (*place as u32 + round as u32 * 7919).wrapping_mul(0x9e37_79b9));
    let mut is_kept = vec![false; own.len()];
    for batch in sources.chunks(BATCH) {
        budget.check_time()?;
        let cover = |source: &usize| {
            instructions.run(Cover { table, pair, source: *source, is_kept: &is_kept })
        };
        let added: Vec<usize> = batch.par_iter().flat_map_iter(cover).collect();
        added.into_iter().for_each(|place| is_kept[place - own.start] = true);
    }
    Ok(own.zip(is_kept).filter_map(|(place, is_kept)| is_kept.then_some(place)).collect())
}

/// Finds the further ports of a pair that the paths from one source need.
struct Cover<'a, L> {
    table: &'a Table<L>,
    pair: usize,
    source: usize,
    is_kept: &'a [bool],
}

impl<L: Lane> Cover<'_, L> {
    /// Offers the ports that are kept, or the others, and spreads the winners over `onward`.
    #[inline(always)]
    fn pass_through(&self, of_kept: bool, costs: &mut [L], onward: &mut [L]) -> Vec<(usize, L)> {
        let arrivals = &self.table.row(self.source)[self.table.lines(self.pair)];
        for ((cost, arrival), is_kept) in costs.iter_mut().zip(arrivals).zip(self.is_kept) {
            *cost = (*cost).min(if *is_kept == of_kept { arrival.to_offer() } else { L::FAR });
        }
        let (least, mut winners) = (row::least_offer(costs), Vec::new());
        self.table.pick_winners(self.pair, costs, [least, L::FAR], &mut winners);
        self.table.spread(self.pair, &winners, onward);
        winners
    }
}

impl<L: Lane> Kernel for Cover<'_, L> {
    type Output = Vec<usize>;

    #[inline(always)]
    fn run(self, _: impl BitMover) -> Vec<usize> {
        let (table, mut costs) = (self.table, vec![L::FAR; self.is_kept.len()]);
        let mut covered = vec![L::FAR; table.width()];
        self.pass_through(true, &mut costs, &mut covered);
        let mut best = covered.clone();
        let winners = self.pass_through(false, &mut costs, &mut best);
        if best == covered {
            return Vec::new();
        }

        // Only the columns that the kept ports leave too dear are of interest.
        let mut open: Vec<usize> = (0..best.len()).filter(|at| best[*at] < covered[*at]).collect();
        let mut added = Vec::new();
        while !open.is_empty() {
            let serves = |(place, cost): (usize, L), column: usize| {
                table.row(place)[column].plus(cost) == best[column]
            };
            let served =
                |winner: &(usize, L)| open.iter().filter(|at| serves(*winner, **at)).count();
            let candidates = winners.iter().copied().filter(|winner| serves(*winner, open[0]));
            let chosen = candidates.max_by_key(served).expect("a least cost has a source");
            open.retain(|column| !serves(chosen, *column));
            added.push(chosen.0);
        }
        added
    }
}
