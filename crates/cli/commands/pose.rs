//! `hanoi pose`.

use std::ops::RangeInclusive;

use hanoi_model::{Price, abridged};
use hanoi_rules::words::counted;
use hanoi_rules::{BoardJson, Loader, Puzzle};
use hanoi_solve::{Dearth, Poser, Problem, Solver, Steering};
use serde_json::{Value, json};

use crate::args::{self, LimitArgs, PuzzleArgs};
use crate::exit::Exit;
use crate::failure::Failure;
use crate::output::{self, note, summary};

const MAX_PROBLEMS: i64 = 100_000;
/// Each problem holds two positions, and a great many disks would fill the memory.
const MAX_DISKS: usize = 1000;

const EXAMPLES: &str = "\
Examples:
  hanoi pose -n 5 --problems 20 --seed 7
  hanoi pose london --length 4..5
  hanoi pose cyclic -n 4 --json > problems.jsonl";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How many problems to pose
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=MAX_PROBLEMS), allow_negative_numbers = true)]
    problems: u32,
    /// The same seed gives the same problems, on every platform and in every release
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: u64,
    /// Only problems whose optimum is in this range, both ends included. Under prices it is the cost
    #[arg(long, value_name = "RANGE", value_parser = optimum_range, allow_hyphen_values = true)]
    length: Option<RangeInclusive<u128>>,
    /// Print a line of JSON for each problem, which `hanoi check --jsonl` reads
    #[arg(long, alias = "jsonl")]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// In millionths.
fn optimum_range(text: &str) -> Result<RangeInclusive<u128>, String> {
    let (least, most) = args::move_range(text)?;
    let millionths = |count| u128::try_from(Price::ONE.times(&count).millionths());
    let least = millionths(least).map_err(|_| "the range must begin below 10^32")?;
    Ok(least..=most.and_then(|most| millionths(most).ok()).unwrap_or(u128::MAX))
}

pub(crate) fn run(args: &Args, loader: &Loader) -> Result<Exit, Failure> {
    let (budget, puzzle) = (args.limits.budget(), args.puzzle.puzzle(loader)?);
    let board = puzzle.board();
    if board.disks().all().len() > MAX_DISKS {
        return Err(Failure::Request(format!("`pose` takes up to {MAX_DISKS} disks")));
    }
    note(&format!(
        "{}: {}. Each stack is written from the bottom up.",
        puzzle.name(),
        summary::board(&puzzle)
    ));
    summary::restate_rules(&puzzle);

    let solver = Solver::new(&puzzle, &budget).tuning(args.limits.tuning());
    let mut problems = Vec::new();
    let ending = Poser::new(solver, args.seed, args.length.clone()).and_then(|mut poser| {
        (0..args.problems).try_for_each(|_| poser.pose().map(|problem| problems.push(problem)))
    });
    let found = counted(problems.len(), "such problem");
    let too_few = |finding: String| {
        Failure::Request(format!(
            "{finding}; ask for fewer, or take more disks or another `--length`"
        ))
    };
    match ending {
        Ok(()) => {}
        Err(Dearth::Stopped(reason)) => note(&format!("Undecided: {reason}, after {found}.")),
        Err(Dearth::Failed(error)) => return Err(error.into()),
        Err(Dearth::Exhausted) => return Err(too_few(format!("the puzzle has {found} in all"))),
        Err(Dearth::NotFound) => {
            return Err(too_few(format!(
                "random tries found {found}, and then no more, so they are rare or there are none"
            )));
        }
    }
    for (id, problem) in (1..).zip(&problems) {
        let [start, goal] =
            [&problem.start, &problem.goal].map(|position| board.stacks_text(position));
        match args.json {
            true => output::json(&record(id, problem, &puzzle, args.seed)),
            false => output::line(&format!(
                "{id}. From \"{start}\" to \"{goal}\": optimum {}",
                abridged(&problem.optimum)
            )),
        }?;
    }
    Ok(if problems.len() == args.problems as usize { Exit::Yes } else { Exit::Undecided })
}

fn record(id: u32, problem: &Problem, puzzle: &Puzzle, seed: u64) -> Value {
    let board = puzzle.board();
    json!({
        "id": id,
        "variant": puzzle.name(),
        "seed": seed.to_string(),
        "disks": board.disks().sizes(),
        "pegs": board.peg_names(),
        "start": board.stacks_json(&problem.start),
        "goal": board.stacks_json(&problem.goal),
        "optimum": problem.optimum.to_string(),
    })
}
