//! The graph of positions, in the formats of other programs and as a picture.

mod export;
mod layout;
mod picture;

use std::collections::{HashMap, HashSet};

pub use export::{write_dot, write_graphml, write_json};
use hanoi_model::{Move, Position, Price};
use hanoi_rules::Puzzle;
pub use layout::MAX_LAID_OUT;
use petgraph::graph::{DiGraph, EdgeReference};
use petgraph::visit::EdgeRef;
pub use picture::svg;
pub(crate) use picture::{Inset, inset};

use crate::Film;

/// Node 0 is the start.
pub type Positions = DiGraph<Position, (Move, Price)>;
type Edge<'a> = EdgeReference<'a, (Move, Price)>;

/// A graph with a way through it marked.
#[derive(Debug)]
pub struct StateGraph<'a> {
    puzzle: &'a Puzzle,
    graph: &'a Positions,
    /// The node after each move of the way, from none.
    way: Vec<usize>,
    marked_nodes: HashSet<usize>,
    marked_edges: HashSet<usize>,
    is_undirected: bool,
}

impl<'a> StateGraph<'a> {
    pub fn new(puzzle: &'a Puzzle, graph: &'a Positions, way: Option<&Film>) -> Self {
        let nodes: HashMap<_, _> = graph.node_weights().zip(graph.node_indices()).collect();
        let mut marked = Self {
            puzzle,
            graph,
            way: Vec::new(),
            marked_nodes: HashSet::new(),
            marked_edges: HashSet::new(),
            is_undirected: graph.edge_references().all(|edge| reverse(graph, edge).is_some()),
        };
        let Some((film, first)) = way.and_then(|film| Some((film, nodes.get(&film.start)?))) else {
            return marked;
        };
        let mut node = *first;
        marked.way.push(node.index());
        for step in &film.steps {
            let Some(edge) = graph.edges(node).find(|edge| edge.weight().0.step == *step) else {
                break;
            };
            let back = reverse(graph, edge).filter(|_| marked.is_undirected);
            marked
                .marked_edges
                .extend(back.into_iter().chain([edge]).map(|edge| edge.id().index()));
            node = edge.target();
            marked.way.push(node.index());
        }
        marked.marked_nodes = marked.way.iter().copied().collect();
        marked
    }

    /// Whether every move can be undone at its own price.
    pub fn is_undirected(&self) -> bool {
        self.is_undirected
    }

    /// One edge for each move, or for each move and its reverse if the graph is undirected.
    pub fn edges(&self) -> impl Iterator<Item = Edge<'a>> + Clone {
        let is_undirected = self.is_undirected;
        self.graph
            .edge_references()
            .filter(move |edge| !is_undirected || edge.source() <= edge.target())
    }

    fn is_on_way(&self, edge: Edge) -> bool {
        self.marked_edges.contains(&edge.id().index())
    }

    fn is_priced(&self) -> bool {
        self.graph.edge_weights().any(|(_, price)| *price != Price::ONE)
    }

    fn nodes(&self) -> impl Iterator<Item = Node<'a>> {
        self.graph.node_weights().enumerate().map(|(id, position)| Node {
            id,
            position,
            label: self.puzzle.board().stacks_text(position),
            is_start: id == 0,
            is_goal: self.puzzle.is_goal(position),
            is_on_way: self.marked_nodes.contains(&id),
        })
    }
}

struct Node<'a> {
    id: usize,
    position: &'a Position,
    label: String,
    is_start: bool,
    is_goal: bool,
    is_on_way: bool,
}

fn reverse<'a>(graph: &'a Positions, edge: Edge) -> Option<Edge<'a>> {
    let mut backs = graph.edges_connecting(edge.target(), edge.source());
    backs.find(|back| back.weight().1 == edge.weight().1)
}
