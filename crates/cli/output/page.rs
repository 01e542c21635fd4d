//! The web page of `show` and `check`.

use std::path::Path;

use hanoi_draw::graph::StateGraph;
use hanoi_draw::{Film, MAX_PAGE_GRAPH, Page, Refusal, Scene};
use hanoi_rules::{Puzzle, Variant};
use hanoi_search::Budget;
use hanoi_solve::{SolveError, Solver, puzzle_graph};

use super::{file, summary};
use crate::failure::Failure;

/// What the page says of its moves.
#[derive(Debug)]
pub(crate) struct Standing {
    pub(crate) lines: Vec<String>,
    pub(crate) is_good: bool,
    pub(crate) refusal: Option<Refusal>,
}

pub(crate) fn save(
    path: &Path,
    (variant, puzzle): (&Variant, &Puzzle),
    film: &Film,
    standing: Standing,
    budget: &Budget,
) -> Result<(), Failure> {
    let graph = match puzzle_graph(&Solver::new(puzzle, budget), MAX_PAGE_GRAPH) {
        Err(SolveError::TooLarge(_) | SolveError::Unfit { .. }) => None,
        graph => graph?.ok(),
    };
    let page = Page {
        scene: &Scene::new(puzzle)?,
        film,
        task: summary::task(puzzle),
        description: variant.description(),
        result: standing.lines,
        is_good: standing.is_good,
        refusal: standing.refusal,
        graph: graph.as_ref().map(|graph| StateGraph::new(puzzle, graph, Some(film))),
    };
    file::save(path, &page.html()?)
}
