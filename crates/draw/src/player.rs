//! What the player is given. The web page, notebooks and the playground all use the one in `templates/`.

use std::collections::HashMap;

use hanoi_model::{Disk, Peg, Price, Shape, Step};
use hanoi_rules::Error;
use hanoi_rules::words::printable;
use num_bigint::BigUint;
use serde_json::{Value, json};

use crate::graph::StateGraph;
use crate::graph::inset::inset;
use crate::{MoveSequence, Scene};

/// The list of moves scrolls as one element, and browsers limit an element's height.
pub const MAX_PAGE_MOVES: usize = 250_000;
/// The most positions in a graph beside the towers.
pub const MAX_PAGE_GRAPH: usize = 1000;

/// The move that broke a rule, which the page shows after the legal ones.
#[derive(Clone, Debug)]
pub struct IllegalMove {
    /// This is `None` if the move does not name two pegs that exist.
    pub step: Option<Step>,
    pub reason: String,
}

/// The move of a list that its verdict is about. The player opens there.
#[derive(Clone, Debug)]
pub struct MarkedMove {
    /// Counted from 1, the skipped moves included.
    pub number: u64,
    pub remark: String,
}

/// What is said of the moves, beside the moves themselves.
#[derive(Clone, Debug, Default)]
pub struct Annotations {
    /// The length of the solution, where the moves are a part of it.
    pub total: Option<BigUint>,
    pub illegal_move: Option<IllegalMove>,
    pub marked_move: Option<MarkedMove>,
}

#[derive(Debug)]
pub struct Player<'a> {
    pub scene: &'a Scene<'a>,
    pub moves: &'a MoveSequence,
    pub annotations: &'a Annotations,
    pub graph: Option<StateGraph<'a>>,
}

impl Player<'_> {
    /// The value that `player.js` declares as its type `Data`. It fails only if a rule fails.
    pub fn data(&self) -> Result<Value, Error> {
        let Self { scene, moves, annotations, graph } = self;
        let puzzle = scene.puzzle;
        let board = puzzle.board();
        let levels = scene.levels(moves);
        let disks = scene.disks_with_each_face();
        let index_of = |disk: &Disk| disks.binary_search(disk).ok();
        let look = |disk: &Disk| {
            let style = scene.style(*disk);
            json!({
                "name": board.disks().name(*disk),
                "label": style.label,
                "width": scene.share_of_column(style.width),
                "body": style.body.to_string(),
                "ink": style.body.contrast().to_string(),
                "upper": style.upper_edge.map(|colour| colour.to_string()),
                "lower": style.lower_edge.map(|colour| colour.to_string()),
                "turned": index_of(&puzzle.turned(*disk)),
                "lowest": Peg::all(board.pegs()).map(|peg| scene.lowest_level(*disk, peg)).collect::<Value>(),
            })
        };
        let peg = |peg: Peg| {
            let base = scene.base(peg).map(|base| base.colour.to_string());
            json!({ "name": printable(board.peg_name(peg)), "holds": scene.holds(peg), "base": base })
        };
        let stack = |stack: &Vec<Disk>| stack.iter().map(index_of).collect::<Vec<_>>();
        let illegal_move = annotations.illegal_move.as_ref().map(|illegal| {
            let pegs = illegal.step.map(|step| [step.from.index(), step.to.index()]);
            json!({ "pegs": pegs, "reason": printable(&illegal.reason) })
        });
        let mark = annotations.marked_move.as_ref().map(|marked| {
            let (number, remark) = (marked.number.to_string(), printable(&marked.remark));
            json!({ "number": number, "remark": remark })
        });
        let total = annotations.total.clone().unwrap_or_else(|| &moves.skipped + moves.steps.len());
        let graph = graph.as_ref().and_then(inset);
        let mut kinds = Vec::new();
        let move_indices = self.index_moves(&mut kinds)?;
        Ok(json!({
            "pegs": Peg::all(board.pegs()).map(peg).collect::<Value>(),
            "looks": disks.iter().map(look).collect::<Value>(),
            "tallest": levels,
            "start": moves.start.stacks().iter().map(stack).collect::<Value>(),
            "skipped": moves.skipped.to_string(),
            "kinds": kinds,
            "moves": move_indices,
            "refusal": illegal_move,
            "total": total.to_string(),
            "mark": mark,
            "graph": graph.map(|inset| json!({ "svg": inset.svg, "spots": inset.path_points })),
        }))
    }

    /// A long list has few different moves, so each is described once in `kinds`. Gives the index
    /// of each move's description.
    fn index_moves(&self, kinds: &mut Vec<Value>) -> Result<Vec<usize>, Error> {
        let puzzle = self.scene.puzzle;
        let mut position = self.moves.start.clone();
        let mut known = HashMap::new();
        let mut indices = Vec::new();
        for step in &self.moves.steps {
            let price = puzzle.price(&position, *step)?.unwrap_or(Price::ONE);
            let made = puzzle.apply(&mut position, *step);
            indices.push(*known.entry((made, price)).or_insert_with(|| {
                kinds.push(json!({
                    "from": step.from.index(),
                    "to": step.to.index(),
                    "lifted": step.lifted(),
                    "swaps": step.shape == Shape::Swap,
                    "text": printable(&puzzle.board().move_sentence(&made)),
                    "price": price.to_string(),
                }));
                kinds.len() - 1
            }));
        }
        Ok(indices)
    }
}
