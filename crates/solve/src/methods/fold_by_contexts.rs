//! Runs `fold` on a puzzle that is no move table, since its rules see the disk landed on.

use hanoi_kernels::{Folded, LandingTable, LandingTask, Parts, Piece, max_disks};
use hanoi_model::{Cost, Peg, Step, position};
use hanoi_search::{Budget, CheckpointEvent, Outcome as Searched, StopReason};

use super::kernels::{check_size, replayed};
use super::obstacle::Obstacle;
use crate::analysis::{Analysis, TableForm};
use crate::{Basis, Outcome, SolveError, Solver};

pub(crate) fn check_fit(analysis: &Analysis) -> Result<(), String> {
    check_size(analysis.landing_form()?, max_disks)
}

/// The outer error is one that a plain search may not meet.
pub(crate) fn solve(
    solver: &Solver,
    form: &TableForm,
) -> Result<Result<Outcome, SolveError>, Obstacle> {
    let Solver { puzzle, tuning, budget, long_run, .. } = solver;
    long_run.report(CheckpointEvent::NotSaved("the rules see the disk landed on"));
    let (pegs, disks) = (puzzle.board().pegs(), puzzle.board().disks().all());
    let table = LandingTable::try_new(pegs, disks.len(), |disk, support, from, to| {
        budget.check_time()?;
        let step = Step::single(from, to);
        let before = position::before_landing(pegs, disks[disk], step, disks.get(support).copied());
        Ok::<_, Obstacle>(puzzle.price(&before, step)?)
    })?;
    let task = LandingTask { table: &table, start: &form.start, goals: &form.goals };
    let undecided =
        |reason, bound| Outcome::Undecided { reason, lower_bound: Cost::from_millionths(bound) };
    Ok(match hanoi_kernels::fold_by_contexts(task, *tuning, budget) {
        Searched::Solved(Folded { cost, parts }) => {
            let millionths = cost.saturating_mul(table.unit().millionths().into());
            match listed(&parts, budget) {
                Ok(steps) => replayed(puzzle, steps, millionths),
                Err(reason) => Ok(undecided(reason, millionths)),
            }
        }
        Searched::Unsolvable => Ok(Outcome::Unsolvable(Basis::Search)),
        Searched::GaveUp { reason: StopReason::PositionLimit, .. } => {
            return Err(Obstacle::TooLarge("its rules tell too many of the larger disks apart"));
        }
        Searched::GaveUp { reason: StopReason::MemoryLimit, lower_bound: 0 } => {
            return Err(StopReason::MemoryLimit.into());
        }
        Searched::GaveUp { reason, lower_bound } => Ok(undecided(reason, lower_bound)),
    })
}

/// Only the rules themselves can judge these moves, so all are listed for a replay.
fn listed(parts: &Parts, budget: &Budget) -> Result<Vec<Step>, StopReason> {
    let (mut steps, mut lease) = (Vec::new(), budget.lease());
    let mut open: Vec<_> = parts.last().iter().map(|whole| whole.pieces.iter()).collect();
    while let Some(pieces) = open.last_mut() {
        match pieces.next() {
            Some(Piece::Move(pegs)) => {
                let [from, to] = pegs.map(|peg| Peg::new(peg.into()));
                lease.push(&mut steps, Step::single(from, to))?;
                budget.check_time()?;
            }
            Some(Piece::Part(part)) => open.push(parts[*part as usize].pieces.iter()),
            None => drop(open.pop()),
        }
    }
    Ok(steps)
}
