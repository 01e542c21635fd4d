//! `hanoi graph`.

use std::io::{self, Write};

use hanoi_model::Price;
use hanoi_rules::words::counted;
use hanoi_rules::{Loader, Puzzle};
use hanoi_search::StopReason;
use hanoi_solve::{PuzzleGraph, Solver};
use petgraph::visit::EdgeRef;
use serde_json::json;

use crate::args::{LimitArgs, PuzzleArgs};
use crate::exit::Exit;
use crate::failure::Failure;
use crate::output::{self, move_json, note, printable, summary};

const MAX_POSITIONS: usize = 100_000;

const EXAMPLES: &str = "\
Examples:
  hanoi graph -n 3 | neato -Tsvg > classic.svg
  hanoi graph cyclic -n 2 --format json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The file format
    #[arg(long, value_enum, default_value_t = Format::Dot, ignore_case = true)]
    format: Format,
    /// The same as --format json
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Format {
    Dot,
    Json,
}

pub(crate) fn run(args: &Args, loader: &Loader) -> Result<Exit, Failure> {
    let (budget, puzzle) = (args.limits.budget(), args.puzzle.puzzle(loader)?);
    summary::restate(&puzzle);
    let as_json = args.json || args.format == Format::Json;
    let graph = match Solver::new(&puzzle, &budget).graph(MAX_POSITIONS)? {
        Ok(graph) => graph,
        Err(StopReason::PositionLimit) => {
            let reason = format!(
                "the graph has more than {MAX_POSITIONS} positions, the limit; use fewer disks, or count them with `explore`"
            );
            return Err(Failure::Request(reason));
        }
        Err(reason) => {
            note(&format!("Undecided: {reason}."));
            if as_json {
                output::json(&json!({ "status": "undecided", "reason": reason.to_string() }))?;
            }
            return Ok(Exit::Undecided);
        }
    };
    note(&format!(
        "{} and {}.",
        counted(graph.node_count(), "position"),
        counted(graph.edge_count(), "move")
    ));
    let mut out = output::stdout();
    if as_json {
        write_json(&mut out, &puzzle, &graph)
    } else {
        write_dot(&mut out, &puzzle, &graph)
    }?;
    out.flush()?;
    Ok(Exit::Yes)
}

/// Where every move can be undone at its own price, the graph is undirected.
fn write_dot(out: &mut impl Write, puzzle: &Puzzle, graph: &PuzzleGraph) -> io::Result<()> {
    let quoted =
        |text: &str| format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\""));
    let is_undirected = graph.edge_references().all(|edge| {
        graph
            .edges_connecting(edge.target(), edge.source())
            .any(|back| back.weight().1 == edge.weight().1)
    });
    let (keyword, link) = if is_undirected { ("graph", "--") } else { ("digraph", "->") };
    writeln!(out, "{keyword} {} {{\n  node [shape=box, style=rounded];", quoted(puzzle.name()))?;
    for (node, position) in graph.node_weights().enumerate() {
        let start = if node == 0 { ", style=\"rounded,filled\", fillcolor=lightblue" } else { "" };
        let goal = if puzzle.is_goal(position) { ", peripheries=2" } else { "" };
        writeln!(
            out,
            "  {node} [label={}{start}{goal}];",
            quoted(&puzzle.board().stacks_text(position))
        )?;
    }
    let is_priced = graph.edge_weights().any(|(_, price)| *price != Price::ONE);
    for edge in
        graph.edge_references().filter(|edge| !is_undirected || edge.source() <= edge.target())
    {
        let label =
            if is_priced { format!(" [label=\"{}\"]", edge.weight().1) } else { String::new() };
        writeln!(out, "  {} {link} {}{label};", edge.source().index(), edge.target().index())?;
    }
    writeln!(out, "}}")
}

/// The node-link form, with one edge for each move.
fn write_json(out: &mut impl Write, puzzle: &Puzzle, graph: &PuzzleGraph) -> io::Result<()> {
    let board = puzzle.board();
    write!(
        out,
        r#"{{"directed":true,"multigraph":false,"graph":{},"nodes":["#,
        json!({ "name": puzzle.name() })
    )?;
    for (id, position) in graph.node_weights().enumerate() {
        let node = json!({ "id": id, "label": board.stacks_text(position), "start": id == 0, "goal": puzzle.is_goal(position) });
        write!(out, "{}{node}", if id > 0 { "," } else { "" })?;
    }
    write!(out, r#"],"edges":["#)?;
    for edge in graph.edge_references() {
        let (made, price) = edge.weight();
        let link = json!({ "source": edge.source().index(), "target": edge.target().index(), "price": price.to_string(), "move": move_json(made, board) });
        write!(out, "{}{link}", if edge.id().index() > 0 { "," } else { "" })?;
    }
    writeln!(out, "]}}")
}
