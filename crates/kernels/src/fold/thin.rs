//! Thinning: drops from a table the ports that no cheapest path needs.
//!
//! # Why it is sound
//!
//! Two large moves in a row within the same pair take one disk there and back, and a path is no
//! worse without both. So some cheapest path never has them. Whenever that path makes a large move
//! at a port `q`, the small disks have come from some `x` and go on to some `y` *outside* the pair
//! of `q`: a port of another pair, the start or a goal. Every port of the pair allows the same large
//! move, and all tiles have the same table, so the path may use any of them in the place of `q`.
//!
//! A pair therefore needs, for each `x` and `y` outside it, only one port `q` with the least
//! `cost(x, q) + cost(q, y)`. Exchanging the path's ports for these, one pair after another, never
//! raises its cost. The argument holds for a move of any larger disk, so it covers the searches of
//! the later levels too, whose ports are the kept ones with one more disk placed. Other paths of
//! the same cost are lost, which is why counting does not thin.
//!
//! # How the ports are chosen
//!
//! It is a greedy set cover. For each `x`, the costs through the ports that are kept so far are
//! compared with the costs through all. While some `y` is left too costly, the port that serves it
//! and the most other such `y` is kept. Fewer ports in one pair leave fewer `x` and `y` for the
//! other pairs, so for a small table all this is repeated while it drops more than a tenth of the ports.

use std::ops::Range;

use hanoi_search::{Budget, StopReason};

use super::lane::Lane;
use super::orbits::{Orbits, Symmetry};
use super::product::{BATCH_ROWS, Batch, Sources};
use super::row::vectorised;
use super::table::Table;
use crate::parallel;

/// With this many ports, a further round takes longer than it saves.
const LARGE_TABLE: usize = 1000;

/// For each pair, the places among its ports of those that one round keeps.
pub(super) type Round = Vec<Vec<u32>>;

/// The sum of any two costs of `table` must fit a lane. Every image of a kept port is kept too.
pub(super) fn thinned<L: Lane>(
    mut table: Table<L>,
    symmetry: &Symmetry,
    budget: &Budget,
) -> Result<(Table<L>, Vec<Round>), StopReason> {
    let mut rounds = Vec::new();
    loop {
        let kept = needed_ports(&table, &symmetry.orbits(&table.ports)?, budget)?;
        let within = |(pair, kept): (usize, &Vec<usize>)| {
            kept.iter().map(|port| (port - table.ports.of_pair(pair).start) as u32).collect()
        };
        rounds.push(kept.iter().enumerate().map(within).collect());
        let before = table.ports.count();
        table = table.keeping(&kept, budget)?;
        if 10 * table.ports.count() >= 9 * before || table.ports.count() >= LARGE_TABLE {
            break;
        }
    }
    Ok((table, rounds))
}

/// An `x`, and the first `y` that it must be compared with.
#[derive(Clone, Copy)]
struct Origin {
    row: usize,
    first_column: usize,
}

/// A `y` that the kept ports do not serve, and the least cost to it through any port.
#[derive(Clone, Copy)]
struct Unserved<L> {
    column: usize,
    cost: L,
}

/// The ports to keep in one round, by pair and in order.
fn needed_ports<L: Lane>(
    table: &Table<L>,
    orbits: &Orbits,
    budget: &Budget,
) -> Result<Vec<Vec<usize>>, StopReason> {
    let ports = &table.ports;
    let mut is_kept = vec![false; ports.first_end()];
    for pair in (0..ports.pairs()).filter(|pair| !ports.of_pair(*pair).is_empty()) {
        let own = ports.of_pair(pair);
        for stage in stages(origins(&ports.rows(), &own, orbits)) {
            for origins in stage.chunks(BATCH_ROWS * budget.threads()) {
                let batches = origins.chunks(origins.len().div_ceil(budget.threads()));
                let mut batches: Vec<_> = batches.map(|origins| (origins, Vec::new())).collect();
                parallel::try_for_each(&mut batches, &|(origins, found)| {
                    *found = unserved(table, pair, origins, &is_kept[own.clone()], budget)?;
                    Ok(())
                })?;
                // Each `x` sees the ports that those before it add, so the batches change nothing.
                let mut added = Vec::new();
                for (x, found) in
                    origins.iter().zip(batches.into_iter().flat_map(|(_, found)| found))
                {
                    serve(table, &own, x.row, found, orbits, &mut added);
                    budget.check_time()?;
                }
                added.into_iter().for_each(|port| is_kept[port] = true);
            }
        }
    }
    let kept = |pair| ports.of_pair(pair).filter(|port| is_kept[*port]).collect();
    Ok((0..ports.pairs()).map(kept).collect())
}

/// The `x` among `rows` that the pair with the ports `own` must serve, less those that follow by symmetry.
fn origins(rows: &[usize], own: &Range<usize>, orbits: &Orbits) -> Vec<Origin> {
    let (start, ports) = rows.split_last().expect("the start has a row");
    let mut origins = vec![Origin { row: *start, first_column: 0 }];
    // An earlier pair of the same orbit has answered for every `x` but the start, which has no images.
    if orbits.orbit(own.start).all(|image| image >= own.start) {
        // A reversal turns the way from `x` to `y` into that from the image of `y` to the image of `x`.
        let reversal = orbits.reversal(own);
        let origin = |port: &usize| match &reversal {
            Some(images) => Origin { row: images[*port], first_column: *port },
            None => Origin { row: *port, first_column: 0 },
        };
        let is_needed = |port: &&usize| !own.contains(port) && orbits.is_least_beside(**port, own);
        origins.extend(ports.iter().filter(is_needed).map(origin));
    }
    origins
}

/// Each stage takes the origins halfway between those before. The first few thus differ widely, and find
/// most of the ports, so that little is left unserved once the batches are large.
fn stages(origins: Vec<Origin>) -> Vec<Vec<Origin>> {
    let gaps = (0..origins.len().next_power_of_two().ilog2()).rev().map(|power| 1 << power);
    let between = gaps.map(|gap| origins.iter().copied().skip(gap).step_by(2 * gap).collect());
    [vec![origins[0]]].into_iter().chain(between).collect()
}

/// For each of `origins`, where some port of `pair` is on a cheaper way than any that is kept.
fn unserved<L: Lane>(
    table: &Table<L>,
    pair: usize,
    origins: &[Origin],
    is_kept: &[bool],
    budget: &Budget,
) -> Result<Vec<Vec<Unserved<L>>>, StopReason> {
    let own = table.ports.padded(pair);
    let outside = |first: usize| [first..own.start.max(first), first.max(own.end)..table.width];
    let first = origins.iter().map(|x| x.first_column).min().unwrap_or(0);
    let spread = |costs: &mut Batch<L>, kept: bool| {
        let limit = |is_kept: &bool| if *is_kept == kept { L::UNREACHED } else { L::zero() };
        let limits: Vec<_> = is_kept.iter().map(limit).collect();
        let mut sources = Vec::with_capacity(origins.len());
        vectorised!(table.instructions, {
            for x in origins {
                sources.push(Sources::below(&table.row(x.row)[own.clone()], &limits));
            }
        });
        costs.spread(pair, &sources, &outside(first), budget)
    };
    let mut through_kept = Batch::new(table, origins.len(), budget)?;
    spread(&mut through_kept, true)?;
    // These start from the costs through the kept ports, which rule out most of the others.
    let mut through_any = Batch::new(table, origins.len(), budget)?;
    (0..origins.len())
        .for_each(|index| through_any.row_mut(index).copy_from_slice(through_kept.row(index)));
    spread(&mut through_any, false)?;
    let of_origin = |(index, x): (usize, &Origin)| {
        let (kept, any) = (through_kept.row(index), through_any.row(index));
        let differs = |columns: &Range<usize>| kept[columns.clone()] != any[columns.clone()];
        let columns = outside(x.first_column).into_iter().filter(differs).flatten();
        let unserved = columns.filter(|y| any[*y] < kept[*y]);
        unserved.map(|column| Unserved { column, cost: any[column] }).collect()
    };
    Ok(origins.iter().enumerate().map(of_origin).collect())
}

/// Adds ports from among `own` to those `added`, with their images, until nothing is `unserved` from `x`.
fn serve<L: Lane>(
    table: &Table<L>,
    own: &Range<usize>,
    x: usize,
    mut unserved: Vec<Unserved<L>>,
    orbits: &Orbits,
    added: &mut Vec<usize>,
) {
    let arrivals = table.row(x);
    let serves =
        |port: usize, y: &Unserved<L>| table.row(port)[y.column].plus(arrivals[port]) == y.cost;
    let mut seen = 0;
    loop {
        for port in added[seen..].iter().filter(|port| own.contains(port)) {
            unserved.retain(|y| !serves(*port, y));
        }
        seen = added.len();
        let Some(first) = unserved.first() else { return };
        let served = |port: &usize| unserved.iter().filter(|y| serves(*port, y)).count();
        let candidates =
            own.clone().filter(|port| arrivals[*port] <= first.cost && serves(*port, first));
        // Of two that serve as many, the one further from `x` was measured to leave fewer ports in all.
        let chosen = candidates
            .max_by_key(|port| (served(port), arrivals[*port]))
            .expect("a least cost has a source");
        added.extend(orbits.orbit(chosen));
    }
}
