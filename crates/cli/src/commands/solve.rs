//! `hanoi solve`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use hanoi_api::{Conclusion, Error, Host, MoveStyle, SolveRequest, Wanted, Written};

use crate::args::{ExcerptArgs, LimitArgs, LongRunArgs, MethodArg, PuzzleArgs};
use crate::terminal::Terminal;

/// More would only scroll past.
const MAX_MOVES_ON_TERMINAL: u64 = 100_000;

const EXAMPLES: &str = "\
Examples:
  hanoi solve four-peg -n 8
  hanoi solve --start \"3|2 1|\" --goal \"2 1|3|\"
  hanoi solve -n 64 --move 10^18
  hanoi solve cyclic -n 4 --template \"{step}: {from} -> {to}\"";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    method: MethodArg,
    /// Accept no mere upper bound: search on, and exit with 4 if the gap stays open
    #[arg(long)]
    prove: bool,
    /// The best solution through this position, and whether that is an optimal one
    #[arg(long, value_name = "POSITION")]
    via: Option<String>,
    /// Write evidence for the result, which `hanoi audit` checks. Implies --prove
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The wording of a move, with {step}, {disk}, {from}, {to}, {colour}, {face}, {lifted} and {swapped_with}
    #[arg(long, allow_hyphen_values = true)]
    template: Option<String>,
    #[command(flatten)]
    wanted: WantedArgs,
    /// With --all, stop after this many solutions
    #[arg(long, value_name = "N", requires = "all", help_heading = "What to print")]
    limit: Option<u64>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    long_run: LongRunArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "What to print")]
struct WantedArgs {
    /// Only the cost; with --all, only the number of solutions
    #[arg(long, conflicts_with_all = ["one_move", "moves", "position_after"])]
    count: bool,
    #[command(flatten)]
    excerpt: ExcerptArgs,
    /// How often each disk moves, and how often a disk goes each way
    #[arg(long, group = "choice")]
    tally: bool,
    /// Every optimal solution, with a blank line between two
    #[arg(long, group = "choice")]
    all: bool,
    /// The number of optimal solutions
    #[arg(long, group = "choice")]
    count_solutions: bool,
}

pub(crate) fn run(args: Args, terminal: &Terminal) -> Result<Conclusion, Error> {
    let template = args.template.map(|text| MoveStyle::template(&text, terminal)).transpose()?;
    let style = if args.json { MoveStyle::Json } else { template.unwrap_or(MoveStyle::Sentence) };
    let wanted = match args.wanted {
        WantedArgs { count_solutions: true, .. } | WantedArgs { all: true, count: true, .. } => {
            Wanted::CountSolutions
        }
        WantedArgs { all: true, .. } => Wanted::All { limit: args.limit },
        WantedArgs { tally: true, .. } => Wanted::Tally,
        WantedArgs { count: true, .. } => Wanted::CostOnly,
        WantedArgs { excerpt, .. } => excerpt.request().map_or(Wanted::Moves, Wanted::Excerpt),
    };
    let request = SolveRequest {
        puzzle: args.puzzle.request(),
        search: args.long_run.search(args.method.chosen, args.prove, args.limits),
        wanted,
        via: args.via,
        certificate: args.certificate,
    };
    let mut report = hanoi_api::solve(&request, terminal)?;

    let is_terminal = io::stdout().is_terminal();
    let is_unlimited = matches!(request.wanted, Wanted::Moves | Wanted::All { limit: None });
    if is_terminal && is_unlimited && report.limit_moves(MAX_MOVES_ON_TERMINAL) {
        terminal.note(
            "That is too many moves for a terminal. Send them to a file or a pipe, or choose some with `--moves 1..100`.",
        );
    }
    let conclusion = report.conclusion;
    let mut summary = std::mem::take(&mut report.summary);
    // On a terminal the summary comes last, where it stays in sight. A pipe may never be read to its end.
    if !is_terminal || report.solutions.is_some() {
        terminal.summary(summary.drain(..));
    }
    let written = terminal.print(|out| report.write(out, &style))?;
    if let Written::FirstSolutions(count) = written {
        summary.push(format!("Stopped after {count} of them; `--limit` sets how many."));
    }
    terminal.summary(summary);
    Ok(terminal.conclude(conclusion, written.partial()))
}
