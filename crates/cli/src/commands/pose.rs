//! `hanoi pose`.

use std::ops::RangeInclusive;

use hanoi_api::{Conclusion, Error, MAX_PROBLEMS, PoseRequest};

use crate::args::{LimitArgs, PuzzleArgs, values};
use crate::terminal::Terminal;

const EXAMPLES: &str = "\
Examples:
  hanoi pose -n 5 --problems 20 --seed 7
  hanoi pose london --length 4..5
  hanoi pose cyclic -n 4 --json > problems.jsonl
  hanoi pose -n 4 --goal C --prompts --fresh-rules --json > benchmark.jsonl";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How many problems to pose
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PROBLEMS)), allow_negative_numbers = true)]
    problems: u32,
    /// The same seed gives the same problems, on every platform and in every release
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: u64,
    /// Only problems whose optimum is in this range, both ends included. Under prices it is the cost
    #[arg(long, value_name = "RANGE", value_parser = optimum_range, allow_hyphen_values = true)]
    length: Option<RangeInclusive<u128>>,
    /// Add to each problem its rules and task in words, and an optimal answer
    #[arg(long)]
    prompts: bool,
    /// Draw more rules for each problem, so that no remembered answer solves it
    #[arg(long)]
    fresh_rules: bool,
    /// Print a line of JSON for each problem, which `hanoi check --jsonl` reads
    #[arg(long, alias = "jsonl")]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

fn optimum_range(text: &str) -> Result<RangeInclusive<u128>, String> {
    let (least, most) = values::move_range(text)?;
    let capped = |cost| u128::try_from(cost).unwrap_or(u128::MAX);
    Ok(capped(least)..=most.map_or(u128::MAX, capped))
}

pub(crate) fn run(args: Args, terminal: &Terminal) -> Result<Conclusion, Error> {
    let Args { problems, seed, length, prompts, fresh_rules, json, puzzle, limits } = args;
    let request = PoseRequest {
        puzzle: puzzle.request(),
        limits: limits.request(),
        problems,
        seed,
        length,
        prompts,
        fresh_rules,
    };
    let report = hanoi_api::pose(&request, terminal)?;
    if json {
        terminal.print(|out| {
            Ok(report.problems().try_for_each(|problem| hanoi_api::write_json(out, &problem))?)
        })?;
    } else {
        terminal.lines(report.lines())?;
    }
    Ok(report.conclusion)
}
