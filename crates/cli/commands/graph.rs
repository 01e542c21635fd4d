//! `hanoi graph`.

use std::io::Write;

use hanoi_draw::Film;
use hanoi_draw::graph::{self, MAX_LAID_OUT, StateGraph};
use hanoi_rules::words::counted;
use hanoi_rules::{Loader, Puzzle};
use hanoi_search::{Budget, Metering, StopReason};
use hanoi_solve::{Distances, Method, Outcome, PuzzleGraph, Solver, puzzle_graph};
use serde_json::json;

use crate::args::{LimitArgs, PuzzleArgs};
use crate::exit::Exit;
use crate::failure::Failure;
use crate::output::{self, note, summary};

const MAX_POSITIONS: usize = 100_000;
/// For counting a graph that is too large. It takes about a second to fill.
const COUNTING_BYTES: u64 = 64 << 20;

const EXAMPLES: &str = "\
Examples:
  hanoi graph -n 4 --format svg > classic.svg
  hanoi graph london | neato -Tpdf > london.pdf
  hanoi graph cyclic -n 3 --format graphml > cyclic.graphml
  hanoi graph four-peg -n 5 --stats";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The file format
    #[arg(long, value_enum, default_value_t = Format::Dot, ignore_case = true)]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Only the numbers of nodes, edges and strongly connected components, and the diameter
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Format {
    Dot,
    Graphml,
    Json,
    Svg,
}

pub(crate) fn run(args: &Args, loader: &Loader) -> Result<Exit, Failure> {
    let (budget, puzzle) = (args.limits.budget(), args.puzzle.puzzle(loader)?);
    summary::restate(&puzzle);
    let (format, solver) =
        (if args.json { Format::Json } else { args.format }, Solver::new(&puzzle, &budget));
    let ending = match puzzle_graph(&solver, MAX_POSITIONS)? {
        Ok(graph) if args.stats => print_stats(&puzzle, &graph, solver, format)?,
        Ok(graph) => print_graph(&puzzle, &graph, solver, format)?,
        Err(StopReason::PositionLimit) => return Err(too_large(&puzzle, &budget)?),
        Err(reason) => Some(reason),
    };
    let Some(reason) = ending else { return Ok(Exit::Yes) };
    note(&format!("Undecided: {reason}."));
    if format == Format::Json {
        output::json(&json!({ "status": "undecided", "reason": reason.to_string() }))?;
    }
    Ok(Exit::Undecided)
}

fn too_large(puzzle: &Puzzle, budget: &Budget) -> Result<Failure, Failure> {
    let explored =
        Solver::new(puzzle, &budget.capped(COUNTING_BYTES)).method(Method::Bfs).explore()?;
    let (seen, board) = (explored.states().max(MAX_POSITIONS as u128), puzzle.board());
    let size = match (explored.stopped, summary::most_positions(puzzle)) {
        (None, _) => seen.to_string(),
        (_, None) => format!("more than {seen}"),
        (_, Some(_)) => {
            format!("more than {seen} and up to {}^{}", board.pegs(), board.disks().sizes())
        }
    };
    Ok(Failure::Request(format!(
        "the graph has {size} positions, and the limit is {MAX_POSITIONS}; use fewer disks, or count them with `explore`"
    )))
}

/// Gives the limit that was reached first, if any.
fn print_graph(
    puzzle: &Puzzle,
    graph: &PuzzleGraph,
    solver: Solver,
    format: Format,
) -> Result<Option<StopReason>, Failure> {
    let answer = solver.prove(true).solve()?;
    if let Outcome::Undecided { reason, .. } | Outcome::UpperBound { stopped: Some(reason), .. } =
        answer.outcome
    {
        return Ok(Some(reason));
    }
    let way = answer.outcome.solution().map(|solution| Film {
        steps: solution.moves().map(|made| made.step).collect(),
        ..Film::still(puzzle.start().clone())
    });
    let (marked, mut out) = (StateGraph::new(puzzle, graph, way.as_ref()), output::stdout());
    let (positions, moves) =
        (counted(graph.node_count(), "position"), counted(graph.edge_count(), "move"));
    let too_dense = || {
        Failure::Request(format!(
            "the graph has {positions}, and a picture takes up to {MAX_LAID_OUT} unless it is a Sierpiński triangle; use fewer disks, or `--format dot` with Graphviz's `sfdp`"
        ))
    };
    match format {
        Format::Dot => graph::write_dot(&mut out, &marked),
        Format::Graphml => graph::write_graphml(&mut out, &marked),
        Format::Json => graph::write_json(&mut out, &marked),
        Format::Svg => out.write_all(graph::svg(&marked).ok_or_else(too_dense)?.as_bytes()),
    }?;
    out.flush()?;
    note(&format!("{positions} and {moves}. {}", summary::result(&answer)));
    Ok(None)
}

fn print_stats(
    puzzle: &Puzzle,
    graph: &PuzzleGraph,
    solver: Solver,
    format: Format,
) -> Result<Option<StopReason>, Failure> {
    let (marked, components) =
        (StateGraph::new(puzzle, graph, None), petgraph::algo::kosaraju_scc(graph).len());
    let diameter =
        match (components == 1).then(|| Distances::measure(&solver, MAX_POSITIONS)).transpose()? {
            Some(Err(reason)) => return Ok(Some(reason)),
            distances => distances.and_then(|distances| distances.ok()?.diameter),
        };
    let (nodes, edges, is_directed) =
        (graph.node_count(), marked.edges().count(), !marked.is_undirected());
    if format == Format::Json {
        output::json(&json!({
            "variant": puzzle.name(),
            "disks": puzzle.board().disks().sizes(),
            "nodes": nodes.to_string(),
            "edges": edges.to_string(),
            "directed": is_directed,
            "components": components.to_string(),
            "diameter": diameter.map(|moves| moves.to_string()),
        }))?;
    } else {
        let diameter = diameter.map_or("infinite".into(), |moves| moves.to_string());
        let directed = if is_directed { "yes" } else { "no" };
        output::line(&format!(
            "nodes: {nodes}\nedges: {edges}\ndirected: {directed}\ncomponents: {components}\ndiameter: {diameter}"
        ))?;
    }
    Ok(None)
}
