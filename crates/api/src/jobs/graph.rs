//! `graph`: the graph of reachable positions, for other programs or as a picture.

use std::cell::Cell;
use std::io::Write;

use hanoi_draw::MoveSequence;
use hanoi_draw::graph::{self as formats, MAX_LAID_OUT, StateGraph};
use hanoi_rules::Puzzle;
use hanoi_rules::words::counted;
use hanoi_search::{Budget, StopReason};
use hanoi_solve::{
    Method, PuzzleGraph, Solver, component_count, diameter, puzzle_graph, stop_reason,
};
use serde::{Deserialize, Serialize, Serializer};

use crate::json::PuzzleName;
use crate::request::limits::Resources;
use crate::session::SearchGuard;
use crate::warnings::WarningWatch;
use crate::{Conclusion, Error, Host, Limits, PuzzleRequest, Status, Text, Warnings, sentences};

const MAX_POSITIONS: usize = 100_000;
/// For counting a graph that is too large. It takes about a second to fill.
const COUNTING_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GraphRequest {
    pub puzzle: PuzzleRequest,
    pub limits: Limits,
    /// Whether only the graph's measures are wanted.
    pub stats: bool,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum GraphReport {
    Graph(Box<Graph>),
    Stats(GraphStats),
    Undecided { status: Status, reason: Text<StopReason> },
}

#[derive(Debug, Serialize)]
pub struct GraphStats {
    #[serde(flatten)]
    pub name: PuzzleName,
    pub nodes: Text<usize>,
    pub edges: Text<usize>,
    pub directed: bool,
    /// The strongly connected ones.
    pub components: Text<usize>,
    /// Null where some position cannot reach another.
    pub diameter: Option<Text<u32>>,
    #[serde(flatten)]
    pub warnings: Warnings,
}

/// The graph with an optimal solution marked. Its JSON is the node-link form.
#[derive(Debug)]
pub struct Graph {
    puzzle: Puzzle,
    positions: PuzzleGraph,
    solution: Option<MoveSequence>,
    summary: String,
    warnings: Warnings,
    /// What is left for laying it out.
    budget: Budget,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GraphFormat {
    Dot,
    Graphml,
    Json,
    Svg,
}

pub fn graph(request: &GraphRequest, host: &dyn Host) -> Result<GraphReport, Error> {
    let budget = Resources::new(&request.limits, host)?.budget();
    let puzzle = request.puzzle.puzzle(host.loader())?;
    let watch = sentences::restate(host, &puzzle);
    let _searching = SearchGuard::of_puzzle(host, &puzzle, budget.clone())?;
    let solver = Solver::new(&puzzle, &budget);
    let report = match puzzle_graph(&solver, MAX_POSITIONS)? {
        Ok(positions) if request.stats => stats(&puzzle, &positions, &budget, watch.report()),
        Ok(positions) => with_solution(puzzle, positions, budget, &watch)?,
        Err(StopReason::PositionLimit) => return Err(too_large(&puzzle, &budget)?),
        Err(reason) => Err(reason),
    };
    Ok(report.unwrap_or_else(GraphReport::undecided))
}

fn stats(
    puzzle: &Puzzle,
    positions: &PuzzleGraph,
    budget: &Budget,
    warnings: Warnings,
) -> Result<GraphReport, StopReason> {
    let unmarked = StateGraph::new(puzzle, positions, None);
    let components = component_count(positions);
    let diameter = if components == 1 { diameter(positions, budget)? } else { None };
    Ok(GraphReport::Stats(GraphStats {
        name: PuzzleName::of(puzzle),
        nodes: Text(positions.node_count()),
        edges: Text(unmarked.edges().count()),
        directed: !unmarked.is_undirected(),
        components: Text(components),
        diameter: diameter.map(Text),
        warnings,
    }))
}

fn with_solution(
    puzzle: Puzzle,
    positions: PuzzleGraph,
    budget: Budget,
    watch: &WarningWatch,
) -> Result<Result<GraphReport, StopReason>, Error> {
    let answer = Solver::new(&puzzle, &budget).prove(true).solve()?;
    if let Some(reason) = stop_reason(&answer.outcome) {
        return Ok(Err(reason));
    }
    let solution = answer.outcome.solution().map(|solution| MoveSequence {
        steps: solution.moves().map(|made| made.step).collect(),
        ..MoveSequence::still(puzzle.start().clone())
    });
    let nodes = counted(positions.node_count(), "position");
    let edges = counted(positions.edge_count(), "move");
    let summary = format!("{nodes} and {edges}. {}", sentences::result(&answer));
    Ok(Ok(GraphReport::Graph(
        Graph { puzzle, positions, solution, summary, warnings: watch.report(), budget }.into(),
    )))
}

/// The refusal of a graph, with as much of its size as is quickly found.
fn too_large(puzzle: &Puzzle, budget: &Budget) -> Result<Error, Error> {
    let explored =
        Solver::new(puzzle, &budget.capped(COUNTING_BYTES)).method(Method::Bfs).explore()?;
    let seen = explored.states().max(MAX_POSITIONS as u128);
    let board = puzzle.board();
    let size = match (explored.stopped, sentences::most_positions(puzzle)) {
        (None, _) => seen.to_string(),
        (_, None) => format!("more than {seen}"),
        _ => format!("more than {seen} and up to {}^{}", board.pegs(), board.disks().sizes()),
    };
    Ok(Error::Request(format!(
        "the graph has {size} positions, and the limit is {MAX_POSITIONS}; use fewer disks, or count them with `explore`"
    )))
}

impl Graph {
    fn marked(&self) -> StateGraph<'_> {
        StateGraph::new(&self.puzzle, &self.positions, self.solution.as_ref())
    }

    fn svg(&self) -> Result<Result<String, StopReason>, Error> {
        let status = Cell::new(Ok(()));
        let picture = formats::svg(&self.marked(), &|bytes| {
            status.set(self.budget.check_time().and_then(|()| self.budget.check_memory(bytes)));
            status.get().is_ok()
        });
        if let Err(reason) = status.get() {
            return Ok(Err(reason));
        }
        picture.map(Ok).ok_or_else(|| {
            let nodes = counted(self.positions.node_count(), "position");
            let dot = self.puzzle.spelling().setting("format", "dot");
            Error::Request(format!(
                "the graph has {nodes}, and a picture takes up to {MAX_LAID_OUT} unless it is a Sierpiński triangle; use fewer disks, or `{dot}` with Graphviz's `sfdp`"
            ))
        })
    }
}

impl GraphReport {
    fn undecided(reason: StopReason) -> Self {
        Self::Undecided { status: Status::Undecided, reason: Text(reason) }
    }

    /// In any format but JSON, the measures are plain text and an undecided report is empty. A
    /// report becomes undecided if a limit is reached while its picture is laid out.
    pub fn write(&mut self, mut out: &mut dyn Write, format: GraphFormat) -> Result<(), Error> {
        Ok(match (&*self, format) {
            (_, GraphFormat::Json) => crate::write_json(out, self),
            (Self::Graph(graph), GraphFormat::Dot) => formats::write_dot(&mut out, &graph.marked()),
            (Self::Graph(graph), GraphFormat::Graphml) => {
                formats::write_graphml(&mut out, &graph.marked())
            }
            (Self::Graph(graph), GraphFormat::Svg) => match graph.svg()? {
                Ok(picture) => out.write_all(picture.as_bytes()),
                Err(reason) => {
                    *self = Self::undecided(reason);
                    Ok(())
                }
            },
            (Self::Stats(stats), _) => {
                let directed = if stats.directed { "yes" } else { "no" };
                let diameter =
                    stats.diameter.map_or("infinite".into(), |moves| moves.0.to_string());
                writeln!(
                    out,
                    "nodes: {}\nedges: {}\ndirected: {directed}",
                    stats.nodes.0, stats.edges.0
                )?;
                writeln!(out, "components: {}\ndiameter: {diameter}", stats.components.0)
            }
            (Self::Undecided { .. }, _) => Ok(()),
        }?)
    }

    pub fn summary(&self) -> Option<String> {
        match self {
            Self::Graph(graph) => Some(graph.summary.clone()),
            Self::Stats(_) => None,
            Self::Undecided { reason, .. } => Some(format!("Undecided: {}.", reason.0)),
        }
    }

    pub fn conclusion(&self) -> Conclusion {
        if matches!(self, Self::Undecided { .. }) { Conclusion::Undecided } else { Conclusion::Yes }
    }
}

impl Serialize for Graph {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct WithWarnings<'a, T> {
            #[serde(flatten)]
            graph: T,
            #[serde(flatten)]
            warnings: &'a Warnings,
        }
        let marked = self.marked();
        WithWarnings { graph: formats::node_link(&marked), warnings: &self.warnings }.serialize(to)
    }
}
