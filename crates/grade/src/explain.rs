//! Says where a list went wrong, and names the usual causes.

use hanoi_model::{Cost, Peg};
use hanoi_rules::words::counted;
use hanoi_rules::{Error, Inspecting, Puzzle, Refereeing};

use crate::replay::{Departure, Replay, Spot};
use crate::{Grade, Grader, Verdict};

/// Other numbers of disks are tried up to here; a list for more would not have been kept whole.
const MAX_DISKS_TRIED: u32 = 20;

pub(crate) fn complete(grade: &mut Grade, replay: &Replay, grader: &Grader) -> Result<(), Error> {
    let board = grader.puzzle.board();
    let end = || hanoi_rules::words::clipped(&board.stacks_text(&replay.position));
    let (spot, reason) = match (grade.verdict, &replay.fault) {
        (_, Some((spot, reason))) => (Some(*spot), reason.clone()),
        (Verdict::Longer, _) => excess(replay, grader)?,
        (Verdict::Unfinished, _) => {
            (None, format!("it ends at \"{}\", and never reaches the goal", end()))
        }
        (Verdict::Overshoot, _) => (
            replay.first_goal.filter(|spot| spot.number > 0),
            format!("it reaches the goal, and goes on to \"{}\"", end()),
        ),
        (Verdict::Solved, _) => (
            None,
            format!(
                "it is a solution; the optimum is not known, only that it is at least {}",
                grader.oracle.bounds().lower
            ),
        ),
        _ => return Ok(()),
    };
    (grade.at_move, grade.line, grade.reason) =
        (spot.map(|spot| spot.number), spot.map(|spot| spot.line), Some(reason));
    if !replay.is_solution() {
        grade.position = Some(replay.position.clone());
        grade
            .notes
            .extend(other_goal(replay, grader).into_iter().chain(other_size(replay, grader)));
    }
    Ok(())
}

fn excess(replay: &Replay, grader: &Grader) -> Result<(Option<Spot>, String), Error> {
    let (bounds, paid) = (grader.oracle.bounds(), Cost::from_millionths(replay.paid));
    let best = bounds.upper.as_ref().unwrap_or(&bounds.lower);
    let over = Cost::from_millionths(paid.millionths() - best.millionths());
    let Some(optimum) = bounds.exact() else {
        return Ok((
            None,
            format!("it costs {over} more than the best solution known, which costs {best}"),
        ));
    };
    let spot = replay
        .departure
        .as_ref()
        .map(|departure| first_astray(departure, optimum, grader))
        .transpose()?
        .flatten();
    let where_to = spot.map_or_else(String::new, |spot| {
        format!("; move {} is the first that leaves every optimal path", spot.number)
    });
    Ok((spot, format!("it costs {over} more than the optimum{where_to}")))
}

/// Once off every optimal path a list stays off, so the first such move is found by halving.
fn first_astray(
    departure: &Departure,
    optimum: &Cost,
    grader: &Grader,
) -> Result<Option<Spot>, Error> {
    let is_on_path = |moves: usize| {
        let (mut position, mut paid) = (departure.position.clone(), departure.paid);
        for (step, _) in &departure.steps[..moves] {
            paid += grader
                .puzzle
                .price(&position, *step)?
                .map_or(0, |price| u128::from(price.millionths()));
            grader.puzzle.apply(&mut position, *step);
        }
        let Some(rest) = grader.oracle.bounds_of(&grader.puzzle.starting_at(position)) else {
            return Ok(Some(false));
        };
        let total = |rest: &Cost| rest + &Cost::from_millionths(paid);
        Ok::<_, Error>(if total(&rest.lower) > *optimum {
            Some(false)
        } else {
            rest.upper.filter(|upper| total(upper) == *optimum).map(|_| true)
        })
    };
    // Most often the first move that differs from the model is the one, so the steps start small.
    let (mut on, mut off, mut stride) = (0, None, 1);
    while off != Some(on + 1) {
        let probe = off.map_or((on + stride).min(departure.steps.len()), |off| (on + off) / 2);
        match is_on_path(probe)? {
            Some(true) if probe > on => (on, stride) = (probe, stride * 2),
            Some(false) => off = Some(probe),
            _ => return Ok(None),
        }
    }
    Ok(Some(departure.steps[on].1))
}

/// How well a legal list that costs `paid` solves another puzzle.
fn standing(paid: u128, puzzle: &Puzzle, grader: &Grader) -> &'static str {
    let is_optimal = grader
        .oracle
        .bounds_of(puzzle)
        .is_some_and(|bounds| bounds.lower == Cost::from_millionths(paid));
    if is_optimal { "right" } else { "a solution" }
}

fn other_goal(replay: &Replay, grader: &Grader) -> Option<String> {
    let board = grader.puzzle.board();
    let peg = Peg::all(board.pegs())
        .find(|peg| replay.position.stack(*peg).len() == board.disks().all().len())?;
    let name = Some(board.peg_name(peg)).filter(|_| {
        replay.fault.is_none() && replay.position.stacks() != grader.puzzle.start().stacks()
    })?;
    let puzzle = grader
        .variant
        .clone()
        .with_goals(&[name])
        .ok()?
        .puzzle(Some(board.disks().sizes()))
        .ok()?;
    puzzle.is_goal(&replay.position).then(|| {
        format!(
            "It is {} for the goal peg {name} (`--goal {name}`).",
            standing(replay.paid, &puzzle, grader)
        )
    })
}

fn other_size(replay: &Replay, grader: &Grader) -> Option<String> {
    let sizes = grader.puzzle.board().disks().sizes();
    let mut others = (1..=MAX_DISKS_TRIED)
        .filter(|other| *other != sizes && replay.opening.len() as u64 == replay.length);
    others.find_map(|other| {
        let puzzle = grader.variant.puzzle(Some(other)).ok()?;
        let mut trial = Replay::new(&puzzle, Box::new(std::iter::empty()));
        replay.opening.iter().try_for_each(|written| {
            trial.play(written, 0).ok().filter(|()| trial.fault.is_none())
        })?;
        trial.is_solution().then(|| {
            format!(
                "It is {} for {} (`-n {other}`).",
                standing(trial.paid, &puzzle, grader),
                counted(other, "disk")
            )
        })
    })
}
