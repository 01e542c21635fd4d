//! Seeded sets of problems.
//!
//! A set must stay the same from release to release. So every choice here rests on facts about the
//! puzzle, taken in a sorted order, and never on which optimal path some method happens to find.
//! The constants and the order of the draws are part of that promise.

mod reach;

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use hanoi_model::{Cost, Disk, Goal, Note, Peg, Position, PositionParts, Seeded};
use hanoi_rules::{Error, Inspecting};
use hanoi_search::{Lease, Metering, StopReason};
use reach::{around, pegs_in_reach};

use crate::{Outcome, SolveError, Solver};

/// Starts and goals come from the positions nearest the variant's own start, up to this many.
const POOL: usize = 50_000;
/// So many positions around a start are listed with their costs, and a goal is picked among them.
/// A move table with more has no pool.
const NEIGHBOURHOOD: usize = 5_000;
/// Where there are more, so many pairs are tried from one start.
const GUESSES: usize = 250;
/// It gives up after so many starts in a row without a goal. One whose guesses fail counts ten times.
const BARREN_STARTS: usize = 100;
/// More disks than this have too many placements to list.
const LISTED_DISKS: usize = 15;

/// A position without what the rules remember.
type Stacks = Vec<Vec<Disk>>;

#[derive(Debug)]
pub struct Problem {
    pub start: Position,
    pub goal: Position,
    pub optimum: Cost,
}

/// Why there is no further problem.
#[derive(Debug, thiserror::Error)]
pub enum Dearth {
    #[error("every pair in the range has been posed")]
    Exhausted,
    #[error("there may be more, and none was hit upon")]
    NotFound,
    #[error(transparent)]
    Stopped(#[from] StopReason),
    #[error(transparent)]
    Failed(#[from] SolveError),
}

impl From<Error> for Dearth {
    fn from(error: Error) -> Self {
        Self::Failed(error.into())
    }
}

#[derive(Debug)]
enum Pool {
    Listed {
        positions: Vec<Stacks>,
        is_whole: bool,
    },
    /// For a large move table: the pegs that each disk can get to, in any combination.
    Placements(Vec<Vec<Peg>>),
}

/// Poses distinct problems under one puzzle's rules.
#[derive(Debug)]
pub struct Poser<'a> {
    solver: Solver<'a>,
    /// Of the optimum, in millionths.
    range: Option<RangeInclusive<u128>>,
    random: Seeded,
    pool: Pool,
    /// Where the pool is listed, its starts that may have goals left.
    open_starts: Vec<usize>,
    posed: HashSet<(Stacks, Stacks)>,
    /// Pays for each problem, here and with the caller.
    lease: Lease,
}

impl<'a> Poser<'a> {
    /// `range` is that of the optimum, in millionths.
    pub fn new(
        solver: Solver<'a>,
        seed: u64,
        range: Option<RangeInclusive<u128>>,
    ) -> Result<Self, Dearth> {
        let (puzzle, is_table) = (solver.puzzle, solver.analyse()?.reduced().is_ok());
        let may_list = !is_table || puzzle.board().disks().all().len() <= LISTED_DISKS;
        let listed = may_list.then(|| {
            around(
                &solver,
                puzzle.start().clone(),
                u128::MAX,
                if is_table { NEIGHBOURHOOD } else { POOL },
                true,
            )
        });
        let pool = match listed.transpose()?.filter(|(_, is_whole)| *is_whole || !is_table) {
            Some((costs, is_whole)) => {
                Pool::Listed { positions: costs.into_keys().collect(), is_whole }
            }
            None => Pool::Placements(pegs_in_reach(puzzle)?),
        };
        let open_starts = match &pool {
            Pool::Listed { positions, .. } => (0..positions.len()).collect(),
            Pool::Placements(_) => Vec::new(),
        };
        let (solver, random) = (solver.prove(true).cost_only(true), Seeded::new(seed));
        let lease = solver.budget.lease();
        Ok(Self { solver, range, random, pool, open_starts, posed: HashSet::new(), lease })
    }

    pub fn pose(&mut self) -> Result<Problem, Dearth> {
        let mut barren = 0;
        while barren < BARREN_STARTS {
            self.solver.budget.check_time()?;
            let (start, slot) = match &self.pool {
                Pool::Listed { is_whole, .. } if self.open_starts.is_empty() => {
                    return Err(if *is_whole { Dearth::Exhausted } else { Dearth::NotFound });
                }
                Pool::Listed { positions, .. } => {
                    let slot = self.random.below(self.open_starts.len());
                    (positions[self.open_starts[slot]].clone(), Some(slot))
                }
                Pool::Placements(_) => (self.any_position(), None),
            };
            let found = match self.goals_near(&start)? {
                Some(goals) if goals.is_empty() => {
                    barren += usize::from(slot.is_none() || self.open_starts.len() > NEIGHBOURHOOD);
                    slot.map(|slot| self.open_starts.swap_remove(slot));
                    continue;
                }
                Some(mut goals) => {
                    let mut goals = goals.swap_remove(self.random.below(goals.len()));
                    let (goal, optimum) = goals.swap_remove(self.random.below(goals.len()));
                    Ok(([start, goal], optimum))
                }
                None => self.guess(start),
            };
            match found {
                Ok(([start, goal], optimum)) => {
                    self.lease.grow(5 * self.solver.puzzle.start().bytes())?;
                    self.posed.insert((start.clone(), goal.clone()));
                    let [start, goal] = [start, goal].map(|stacks| self.fresh(stacks));
                    return Ok(Problem { start, goal, optimum });
                }
                Err(Dearth::NotFound) => barren += 10,
                Err(dearth) => return Err(dearth),
            }
        }
        Err(Dearth::NotFound)
    }

    fn is_new(&self, start: &Stacks, goal: &Stacks) -> bool {
        start != goal && !self.posed.contains(&(start.clone(), goal.clone()))
    }

    /// The position in which the rules remember nothing yet.
    fn fresh(&self, stacks: Stacks) -> Position {
        let mut position = Position::new(stacks);
        position.parts_mut().1.resize(self.solver.puzzle.start().notes().len(), Note(0));
        position
    }

    /// Every new goal for `start`, unless they lie among too many positions. With a range they are
    /// grouped by cost, so that each cost is as likely as another.
    #[expect(clippy::type_complexity)]
    fn goals_near(&self, start: &Stacks) -> Result<Option<Vec<Vec<(Stacks, Cost)>>>, Dearth> {
        let is_small = matches!(&self.pool, Pool::Listed { positions, .. } if positions.len() <= NEIGHBOURHOOD);
        let Some(range) = self.range.clone().or(is_small.then_some(0..=u128::MAX)) else {
            return Ok(None);
        };
        let (costs, is_whole) =
            around(&self.solver, self.fresh(start.clone()), *range.end(), NEIGHBOURHOOD, false)?;
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (goal, cost) in costs
            .into_iter()
            .filter(|(goal, cost)| is_whole && range.contains(cost) && self.is_new(start, goal))
        {
            groups
                .entry(self.range.as_ref().map(|_| cost))
                .or_default()
                .push((goal, Cost::from_millionths(cost)));
        }
        Ok(is_whole.then(|| groups.into_values().collect()))
    }

    /// Tries pairs until one is in the range. Each differs in one end from the nearest miss so far,
    /// which leads on to optima that few pairs have.
    fn guess(&mut self, start: Stacks) -> Result<([Stacks; 2], Cost), Dearth> {
        let goal = self.first_guess(&start);
        let (mut nearest, mut least_miss) = ([start, goal], u128::MAX);
        for attempt in 0..GUESSES {
            let mut pair = nearest.clone();
            if attempt > 0 {
                let (end, other) = (self.random.below(2), self.random.below(2));
                pair[end] = if self.range.is_none() {
                    self.any_position()
                } else {
                    self.altered(&nearest, other)
                };
            }
            if !self.is_new(&pair[0], &pair[1]) {
                continue;
            }
            let goals = vec![Goal::only(&Position::new(pair[1].clone()))];
            let puzzle =
                self.solver.puzzle.starting_at(self.fresh(pair[0].clone())).aiming_at(goals);
            let cost = match (Solver { puzzle: &puzzle, ..self.solver }).solve()?.outcome {
                Outcome::Optimal(solution, _) => solution.cost().clone(),
                // To pass over it would make the set depend on the machine.
                Outcome::Undecided { reason, .. }
                | Outcome::UpperBound { stopped: Some(reason), .. } => {
                    return Err(reason.into());
                }
                _ => continue,
            };
            let millionths = u128::try_from(cost.millionths()).unwrap_or(u128::MAX - 1);
            let miss = self.range.as_ref().map_or(0, |range| {
                millionths.abs_diff(millionths.clamp(*range.start(), *range.end()))
            });
            if miss == 0 {
                return Ok((pair, cost));
            }
            if miss <= least_miss {
                (nearest, least_miss) = (pair, miss);
            }
        }
        Err(Dearth::NotFound)
    }

    /// In a move table with a range, only as many disks differ as three pegs would need. A far goal
    /// can be very dear to solve.
    fn first_guess(&mut self, start: &Stacks) -> Stacks {
        let far = self.any_position();
        let (Pool::Placements(_), Some(range)) = (&self.pool, &self.range) else { return far };
        let [mut placement, near] =
            [far, start.clone()].map(|stacks| Position::new(stacks).placement());
        let moving = (range.start() / 1_000_000 + 1).ilog2() as usize + 1;
        placement.iter_mut().zip(near).skip(moving).for_each(|(peg, near)| *peg = near);
        self.stacked(&placement)
    }

    fn any_position(&mut self) -> Stacks {
        match &self.pool {
            Pool::Listed { positions, .. } => positions[self.random.below(positions.len())].clone(),
            Pool::Placements(pegs) => {
                let placement: Vec<Peg> =
                    pegs.iter().map(|pegs| pegs[self.random.below(pegs.len())]).collect();
                self.stacked(&placement)
            }
        }
    }

    /// In a move table, one end of `pair` with a disk on a random peg, and perhaps all the smaller
    /// ones too. It is at most one size above those that have to move, for they decide the optimum.
    fn altered(&mut self, pair: &[Stacks; 2], end: usize) -> Stacks {
        let Pool::Placements(pegs) = &self.pool else { return self.any_position() };
        let [mut placement, other] =
            [end, 1 - end].map(|end| Position::new(pair[end].clone()).placement());
        let moving = (0..pegs.len()).rfind(|disk| placement[*disk] != other[*disk]).unwrap_or(0);
        let largest = self.random.below(pegs.len().min(moving + 2));
        for disk in largest * self.random.below(2)..=largest {
            placement[disk] = pegs[disk][self.random.below(pegs[disk].len())];
        }
        self.stacked(&placement)
    }

    fn stacked(&self, placement: &[Peg]) -> Stacks {
        let board = self.solver.puzzle.board();
        Position::sorted(board.pegs(), board.disks().all(), placement).stacks().to_vec()
    }
}
