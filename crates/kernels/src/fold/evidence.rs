//! What a certificate holds of a search: how each table was thinned, and the costs in the tiles.
//!
//! The costs of a tile are given by its *sources*, the ports whose costs do not follow by a leg from
//! a cheaper one. They are a small part of its ports.

use borsh::{BorshDeserialize, BorshSerialize};
use hanoi_search::{Budget, StopReason};

use super::backward::BackwardHalf;
use super::lane::Lane;
use super::row::{self, vectorised};
use super::search::Search;
use super::table::Table;
use super::thin::Round;
use super::tile::Tile;
use crate::parallel;
use crate::parts::Parts;

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct FoldEvidence {
    pub parts: Parts,
    /// The larger disks need not move, and play no part.
    pub disks: u32,
    /// For each small disk, the rounds that thinned its table.
    pub rounds: Vec<Vec<Round>>,
    /// The costs from the start, and those to the goal, in the order of their tiles.
    pub halves: [Vec<TileLabels>; 2],
}

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct TileLabels {
    /// The pegs of the large disks as a number in base `pegs`, the smallest lowest.
    pub tile: u64,
    /// Ports, numbered pair by pair without padding, and their costs, the least first.
    pub sources: Vec<(u32, u64)>,
}

/// The labels of a finished search from both ends, in a single process.
pub(super) fn halves<L: Lane>(
    search: &Search<L>,
    optimum: u128,
    budget: &Budget,
) -> Result<[Vec<TileLabels>; 2], StopReason> {
    let problem = search.problem;
    let mut halves = [Vec::new(), Vec::new()];
    let (packing, large_disks) = (problem.moves.packing(), problem.moves.disks());
    let Some(half) = &problem.backward else {
        return if large_disks == 0 { Ok(halves) } else { Err(StopReason::PositionLimit) };
    };
    let tiles = search.shards.iter().flat_map(|shard| &shard.tiles);
    let mut tiles: Vec<_> = tiles.map(|(id, tile)| (*id, tile, Vec::new())).collect();
    parallel::try_for_each(&mut tiles, &|(id, tile, found)| {
        *found = sources(problem.table_of(*id), tile, problem.horizon(optimum));
        budget.check_time()
    })?;
    budget.check_memory(tiles.iter().map(|(_, _, found)| 3 * size_of_val(&found[..])).sum())?;

    let mut unpadded = vec![0; problem.table.ports.first_end() + 1];
    (0..).zip(problem.table.ports.rows()).for_each(|(number, port)| unpadded[port] = number);
    let labels = |id: u64, sources: &[(usize, u64)], port_of: &dyn Fn(usize) -> usize| TileLabels {
        tile: packing.wide_rank(id, large_disks),
        sources: sources.iter().map(|(port, cost)| (unpadded[port_of(*port)], *cost)).collect(),
    };
    for (id, _, found) in tiles.iter().filter(|(_, _, found)| !found.is_empty()) {
        let is_forward = problem.is_forward(*id);
        if is_forward {
            halves[0].push(labels(*id, found, &|port| port));
        }
        if !is_forward || matches!(half, BackwardHalf::Mirrored { .. }) {
            halves[1].push(labels(half.partner(*id), found, &|port| half.partner_port(port)));
        }
    }
    halves.iter_mut().for_each(|tiles| tiles.sort_unstable_by_key(|labels| labels.tile));
    Ok(halves)
}

/// The sources of all the costs up to `horizon`, which are final.
fn sources<L: Lane>(table: &Table<L>, tile: &Tile<L>, horizon: u128) -> Vec<(usize, u64)> {
    let is_final = |port: &usize| tile.cost(*port).is_some_and(|cost| cost <= horizon);
    let mut ports: Vec<_> = (0..table.ports.first_end()).filter(is_final).collect();
    ports.sort_by_key(|port| tile.row[*port].to_settled());
    let mut by_legs = vec![L::UNREACHED; table.width];
    let mut sources = Vec::new();
    for port in ports {
        let cost = tile.row[port].to_settled();
        if cost < by_legs[port] {
            vectorised!(table.instructions, row::relax(&mut by_legs, cost, table.row(port)));
            sources.push((port, (tile.base + cost.cost()) as u64));
        }
    }
    sources
}
