//! `hanoi explore`.

use std::io::Write;
use std::path::PathBuf;

use hanoi_draw::chart;
use hanoi_rules::Loader;
use hanoi_rules::words::{clipped, counted};
use hanoi_solve::{Method, Solver, Steering};
use serde_json::json;

use crate::args::{self, LimitArgs, LongRunArgs, PuzzleArgs};
use crate::exit::Exit;
use crate::failure::Failure;
use crate::output::{self, ProgressLine, file, note, summary, terminal};
use crate::session::{Session, Subject};

const EXAMPLES: &str = "\
Examples:
  hanoi explore four-peg -n 14
  hanoi explore four-peg -n 12 --svg layers.svg
  hanoi explore cyclic -n 5 --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How to search: auto, bfs or sweep
    #[arg(long, default_value = "auto", value_parser = args::method(), ignore_case = true, hide_possible_values = true)]
    method: Method,
    /// Also write the layers as a bar chart
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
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

pub(crate) fn run(args: &Args, loader: &Loader) -> Result<Exit, Failure> {
    let puzzle = args.puzzle.puzzle(loader)?;
    args.svg.iter().try_for_each(|path| file::check_target(path, &[&args.puzzle.variant]))?;
    note(&format!(
        "{}: {}, from {}.",
        puzzle.name(),
        summary::board(&puzzle),
        puzzle.describe_start()
    ));
    summary::restate_rules(&puzzle);
    let question = format!("explore --method {}", args.method);
    let session =
        Session::open(&args.long_run, &args.limits, || Ok(Subject::puzzle(&puzzle)), &question)?;
    let (budget, progress) =
        ProgressLine::watch(session.budget(&args.limits), summary::most_positions(&puzzle));
    let explored =
        Solver::new(&puzzle, &budget).method(args.method).tuning(args.limits.tuning()).explore()?;
    drop(progress);
    let ending = session.close(Some(explored.method));
    ending.say();
    let exit = if explored.stopped.is_some() { Exit::Undecided } else { Exit::Yes };
    if output::are_results_withheld() {
        return Ok(exit);
    }

    let (states, radius, method) = (explored.states(), explored.radius(), explored.method);
    if let Some(path) = &args.svg {
        let so_far = if explored.stopped.is_some() { ", as far as the search came" } else { "" };
        let title = format!("{}, {}{so_far}", clipped(puzzle.name()), summary::disks(&puzzle));
        file::save(path, &chart::svg(&title, &explored.layers))?;
    }
    let mut out = output::stdout();
    if args.json {
        // The totals of an unfinished search would pass for the true ones.
        let total = |value: u128| explored.stopped.is_none().then(|| value.to_string());
        let mut head = json!({
            "variant": puzzle.name(),
            "disks": puzzle.board().disks().sizes(),
            "status": if explored.stopped.is_none() { "complete" } else { "undecided" },
            "states": total(states),
            "radius": total(radius as u128),
            "method": method.name(),
        });
        ending.add_to(&mut head);
        write!(out, "{},\"layers\":[", head.to_string().trim_end_matches('}'))?;
        for (distance, size) in explored.layers.iter().enumerate() {
            write!(out, "{}\"{size}\"", if distance > 0 { "," } else { "" })?;
        }
        writeln!(out, "]}}")?;
    } else {
        let at_least = if explored.stopped.is_some() { "at least " } else { "" };
        writeln!(
            out,
            "states: {at_least}{states}\nradius: {at_least}{radius}\ndistance positions"
        )?;
        let largest = explored.layers.iter().copied().max().unwrap_or(1);
        let digits = largest.to_string().len().max(9);
        let room =
            terminal::size().map(|(columns, _)| columns.saturating_sub(digits + 11).min(100));
        let is_ascii = !terminal::is_coloured();
        for (distance, size) in explored.layers.iter().enumerate() {
            let bar = room.map(|room| format!(" {}", chart::bar(*size, largest, room, is_ascii)));
            writeln!(out, "{distance:>8} {size:>digits$}{}", bar.unwrap_or_default())?;
        }
    }
    out.flush()?;
    let within = format!("{} within {}", counted(states, "position"), counted(radius, "move"));
    note(&match explored.stopped {
        None => format!("Complete: {within} of the start, by search ({method})."),
        Some(reason) => format!("Undecided: {reason} ({method}), after {within}."),
    });
    Ok(exit)
}
