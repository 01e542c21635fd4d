//! Turns final costs into moves, by a fixed rule, so that they never depend on scheduling.

use hanoi_model::Step;
use hanoi_search::{Budget, Lease, StopReason};
use rustc_hash::FxHashSet;

use super::lane::Lane;
use super::level::Levels;
use super::shard::{Shard, Stage};

/// A stretch inside one tile, from a row of its table to a column, and the large move after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    row: usize,
    column: usize,
    then: Option<Step>,
}

impl Leg {
    pub(super) fn between(row: usize, column: usize) -> Self {
        Self { row, column, then: None }
    }
}

/// The legs from `origin`, a tile and a row, to `end`, a tile and a column.
///
/// At each point it takes the first port whose offer explains the cost. Free moves can lead that
/// in a circle, so it is a depth-first search that never returns to a port.
pub(super) fn walk_back<'a, L: Lane + 'a>(
    stage: &Stage<L>,
    row_of: impl Fn(u64) -> Option<&'a [L]>,
    origin: (u64, usize),
    end: (u64, usize),
) -> Vec<Leg> {
    let level = stage.level;
    let mut met = FxHashSet::from_iter([end]);
    let mut trail = vec![(end.0, Leg { row: 0, column: end.1, then: None })];
    loop {
        let (tile, leg) = trail.last_mut().expect("a final cost has an explanation");
        let here = row_of(*tile).expect("a tile with a cost has a row");
        let cost = here[leg.column];
        if *tile == origin.0 && level.row(origin.1)[leg.column] == cost {
            leg.row = origin.1;
            return trail.into_iter().rev().map(|(_, leg)| leg).collect();
        }
        let entry =
            stage.moves.crossings(*tile).into_iter().enumerate().find_map(|(pair, crossing)| {
                let (source, entering) = (crossing?.applied_to(*tile), crossing?.reversed());
                let (there, price) =
                    (row_of(source)?, L::settled(stage.moves.price(entering)?.into()));
                let explains = |port: &usize| {
                    here[*port] <= cost
                        && there[*port].plus(price) == here[*port]
                        && here[*port].plus(level.row(*port)[leg.column]) == cost
                        && met.insert((source, *port))
                };
                Some((source, level.ports(pair).find(explains)?, entering.step()))
            });
        match entry {
            Some((source, port, step)) => {
                leg.row = port;
                trail.push((source, Leg { row: 0, column: port, then: Some(step) }));
            }
            None => drop(trail.pop()),
        }
    }
}

/// The moves of `legs`, which run inside tiles of `disks` small disks.
pub(super) fn fill_in<L: Lane>(
    levels: &Levels<L>,
    disks: usize,
    legs: &[Leg],
    budget: &Budget,
) -> Result<Vec<Step>, StopReason> {
    let stages = (0..disks).map(|disk| levels.stage(disk..disk + 1)).collect();
    let mut filler = Filler { levels, stages, budget, steps: Vec::new(), lease: budget.lease() };
    filler.follow(disks, legs)?;
    Ok(filler.steps)
}

struct Filler<'a, L> {
    levels: &'a Levels<'a, L>,
    /// For each disk, the search in which it alone is large.
    stages: Vec<Stage<'a, L>>,
    budget: &'a Budget,
    steps: Vec<Step>,
    lease: Lease,
}

impl<L: Lane> Filler<'_, L> {
    fn follow(&mut self, disks: usize, legs: &[Leg]) -> Result<(), StopReason> {
        for leg in legs {
            if let Some(largest) = disks.checked_sub(1) {
                let inner = self.open(largest, *leg)?;
                self.follow(largest, &inner)?;
            }
            if let Some(step) = leg.then {
                self.lease.push(&mut self.steps, step)?;
            }
        }
        Ok(())
    }

    /// Splits a leg at the moves of its largest disk, by the search that once filled its row.
    fn open(&self, largest: usize, leg: Leg) -> Result<Vec<Leg>, StopReason> {
        let (stage, origin) = (&self.stages[largest], self.levels.origin(largest, leg.row));
        let port = stage.level.split(leg.column);
        if port == Some(origin) {
            return Ok(Vec::new());
        }
        let mut search = Shard::new(stage, 0, 1, self.budget);
        search.seed(origin.0, origin.1)?;
        search.advance(u128::MAX)?;
        let end = port.unwrap_or_else(|| {
            let goal = leg.column - 2 * stage.level.goal_column(0);
            (search.nearest(goal).expect("the leg has a cost").1, stage.level.goal_column(goal))
        });
        Ok(walk_back(stage, |tile| search.row(tile), origin, end))
    }
}
