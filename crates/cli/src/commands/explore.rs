//! `hanoi explore`.

use std::path::PathBuf;

use hanoi_api::{Conclusion, Error, ExploreRequest, Method};

use crate::args::{LimitArgs, LongRunArgs, PuzzleArgs, values};
use crate::display;
use crate::terminal::Terminal;

const EXAMPLES: &str = "\
Examples:
  hanoi explore four-peg -n 14
  hanoi explore four-peg -n 12 --svg layers.svg
  hanoi explore cyclic -n 5 --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How to search: auto, bfs or sweep
    #[arg(long, default_value = "auto", value_parser = values::method(), ignore_case = true, hide_possible_values = true)]
    method: Method,
    /// Also write the layers as a bar chart
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Also list the positions of the last layer
    #[arg(long)]
    farthest: bool,
    /// With --farthest, list no more than this many [default: 100]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    long_run: LongRunArgs,
}

pub(crate) fn run(args: Args, terminal: &Terminal) -> Result<Conclusion, Error> {
    let search = args.long_run.search(args.method, false, args.limits);
    let request = ExploreRequest {
        puzzle: args.puzzle.request(),
        search,
        svg: args.svg,
        farthest: args.farthest,
        limit: args.limit,
    };
    let report = hanoi_api::explore(&request, terminal)?;
    if args.json {
        terminal.json(&report)
    } else {
        terminal
            .lines(report.table(display::size().map(|size| size.columns), !display::is_coloured()))
    }?;
    terminal.summary([report.summary]);
    Ok(report.conclusion)
}
