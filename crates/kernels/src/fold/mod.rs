//! `fold`: a shortest-path search that keeps only the costs at the ports of each tile.
//!
//! # The idea
//!
//! Inside every tile the small disks move in the same way. So the costs from port to port are
//! computed once, as a *table*, and the search then steps from port to port and never meets the
//! other placements. The table for `k` disks is itself found by such a search, in which disk `k`
//! alone is large and the table for `k - 1` disks stands for the rest. This *folds* one more disk
//! into the table. The ports multiply with each disk, so each table is *thinned* to those that a
//! cheapest path can need. [`thin`] says how, and why no optimum is lost.
//!
//! # Terms
//!
//! *Tile*, *pair* and *port* are defined at the top of [the crate](crate).
//!
//! - A *row* has a cost for each port. A table has a row for each port, and a tile has one row: the
//!   least known costs from the start. The start and the goals are numbered as further ports.
//! - A *lane* is the integer type of a cost. Narrow lanes are faster, so 16 bits are tried first.
//! - An *offer* is a cost that a large move brings to a port. To *settle* it is to *spread* it, by
//!   the table, to the tile's other ports, from which large moves make further offers.
//! - A *band* is the range of costs that one round settles, like a bucket in delta-stepping.
//! - A *leg* is a stretch of a path inside one tile. A solution is legs and large moves in turn.
//!
//! # The steps
//!
//! [`driver`] takes these steps, and begins again with wider lanes if a cost overflows.
//!
//! 1. [`levels`] builds a [`table`] over the [`ports`] of each number of small disks, up to `k`.
//!    [`row_search`] fills it, and [`orbits`] spares the rows and pairs that are images of others.
//!    Filling and thinning are both a [`product`], most of which the table's [`floors`] rule out.
//! 2. [`search`] runs over the large disks, as a [`problem`] states them, and from both ends where
//!    [`backward`] can. Each thread has a [`shard`], which visits one [`tile`] after another. The
//!    inner loops are in [`row`], over the types of [`lane`].
//! 3. [`answer`] finds where the cheapest paths end, and [`trace`] follows the costs back from there.
//! 4. [`path`] splits the legs of one path, level by level, into the parts of a [`solution`]. Or [`count`]
//!    splits those of all cheapest paths, and counts them. Counting needs unthinned tables.
//! 5. For a certificate, [`evidence`] reads the labels off the tiles.
//!
//! Where the rules see the disk landed on, tiles differ in their [`contexts`], and [`by_contexts`] takes
//! the place of `driver` and `levels`.

mod answer;
mod backward;
mod by_contexts;
mod contexts;
mod count;
mod driver;
mod evidence;
mod failure;
mod floors;
mod lane;
mod levels;
mod orbits;
mod path;
mod ports;
mod problem;
mod product;
mod row;
mod row_search;
mod search;
mod shard;
mod solution;
mod table;
mod thin;
mod tile;
mod trace;

pub use by_contexts::fold_by_contexts;
use driver::{Driver, Finished};
pub use evidence::{FoldEvidence, TileLabels};
use hanoi_search::{Budget, LongRun, Outcome, StopReason};
use num_bigint::BigUint;
pub use solution::Folded;

use crate::geometry::max_disks;
use crate::task::{Task, Tuning};

/// The most disks that `fold` takes. On up to four pegs a placement of the small ones may fill two
/// words. On more, the tables grow too fast for that to be of use.
pub fn max_folded_disks(pegs: usize) -> usize {
    if pegs <= 4 { 2 * max_disks(pegs) } else { max_disks(pegs) }
}

/// A cheapest solution. A lower bound is in millionths.
pub fn fold(task: Task, tuning: Tuning, budget: &Budget, long_run: &LongRun) -> Outcome<Folded> {
    use driver::solve;
    let attempts = [solve::<u16>, solve::<u32>, solve::<u64>, solve::<u128>];
    let Finished { result, proved } = Driver::run("fold", task, tuning, budget, long_run, attempts);
    Folded::outcome(result, proved, task.table.unit())
}

/// The search again, in one process, for a certificate. The task must have one whole goal, and a
/// solution whose cost fits 62 bits.
pub fn fold_with_evidence(
    task: Task,
    tuning: Tuning,
    budget: &Budget,
) -> Result<Option<FoldEvidence>, StopReason> {
    use driver::prove;
    let attempts = [prove::<u16>, prove::<u32>, prove::<u64>, prove::<u128>];
    Driver::run("prove", task, tuning, budget, &LongRun::default(), attempts).result
}

/// The number of cheapest solutions, for a task with one goal and no move of price 0.
pub fn count_by_folding(
    task: Task,
    tuning: Tuning,
    budget: &Budget,
    long_run: &LongRun,
) -> Result<BigUint, StopReason> {
    use driver::count;
    let attempts = [count::<u16>, count::<u32>, count::<u64>, count::<u128>];
    let bytes = Driver::run("count", task, tuning, budget, long_run, attempts).result?;
    Ok(BigUint::from_bytes_le(&bytes))
}
