//! One web page that plays a list of moves, and needs no other file.

use std::collections::HashMap;

use askama::Template;
use hanoi_model::{Disk, Peg, Shape, Step};
use hanoi_rules::words::printable;
use hanoi_rules::{Error, Refereeing};
use serde_json::{Value, json};

use crate::graph::{Inset, StateGraph, inset};
use crate::move_graph::{Diagram, diagrams};
use crate::{Film, Scene};

/// The list of moves scrolls as one element, and browsers limit an element's height.
pub const MAX_PAGE_MOVES: usize = 250_000;
/// The most positions in a graph beside the towers.
pub const MAX_PAGE_GRAPH: usize = 1000;

/// The move after a list's last legal one.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// Unless it names no pegs that exist.
    pub step: Option<Step>,
    pub reason: String,
}

#[derive(Debug)]
pub struct Page<'a> {
    pub scene: &'a Scene<'a>,
    pub film: &'a Film,
    /// The puzzle in a sentence, and what its file says of it.
    pub task: String,
    pub description: Option<&'a str>,
    /// What the moves amount to and how that is known, and then any further remarks.
    pub result: Vec<String>,
    pub is_good: bool,
    pub refusal: Option<Refusal>,
    pub graph: Option<StateGraph<'a>>,
}

#[derive(Template)]
#[template(path = "page.html")]
struct Html<'a> {
    name: String,
    task: String,
    description: Option<String>,
    result: Vec<String>,
    is_good: bool,
    rules: Vec<String>,
    legend: Option<String>,
    diagrams: Vec<Diagram>,
    more_diagrams: usize,
    inset: Option<&'a Inset>,
    /// JSON that is safe inside a `script` element.
    data: String,
    style: &'static str,
    script: &'static str,
}

impl Page<'_> {
    /// An error is a rule's failure.
    pub fn html(&self) -> Result<String, Error> {
        let (puzzle, inset) = (self.scene.puzzle, self.graph.as_ref().and_then(inset));
        let (diagrams, more_diagrams) = diagrams(puzzle)?;
        let lines = |lines: &[String]| lines.iter().map(|line| printable(line)).collect();
        let html = Html {
            name: printable(puzzle.name()),
            task: printable(&self.task),
            description: self.description.map(printable),
            result: lines(&self.result),
            is_good: self.is_good,
            rules: lines(&puzzle.describe_rules()),
            legend: self.scene.legend(),
            diagrams,
            more_diagrams,
            data: self.data(inset.as_ref())?.to_string().replace('<', "\\u003c"),
            inset: inset.as_ref(),
            style: include_str!("../page/page.css"),
            script: include_str!("../page/page.js"),
        };
        Ok(html.render().expect("text and numbers can be written to a string"))
    }

    /// The `Data` of `page.js`.
    fn data(&self, inset: Option<&Inset>) -> Result<Value, Error> {
        let (scene, puzzle, film) = (self.scene, self.scene.puzzle, self.film);
        let (board, disks, tallest) = (puzzle.board(), scene.lying_disks(), scene.levels(film));
        let number_of = |disk: &Disk| disks.binary_search(disk).ok();
        let look = |disk: &Disk| {
            let (look, shade) = (scene.look(*disk), |shade: crate::Rgb| shade.to_string());
            json!({
                "name": board.disks().name(*disk),
                "label": look.label,
                "width": scene.share_of_column(look.width),
                "body": shade(look.body),
                "ink": shade(look.body.ink()),
                "upper": look.upper.map(shade),
                "lower": look.lower.map(shade),
                "turned": number_of(&puzzle.turned(*disk)),
            })
        };
        let peg = |peg: Peg| {
            let base = scene.base(peg).map(|mark| mark.1.to_string());
            json!({ "name": printable(board.peg_name(peg)), "rod": scene.rod(peg, tallest), "base": base })
        };

        // A long list has few different moves, so each is described once.
        let (mut kinds, mut known, mut moves) = (Vec::new(), HashMap::new(), Vec::new());
        let mut position = film.start.clone();
        for step in &film.steps {
            let price = puzzle.price(&position, *step)?.unwrap_or(hanoi_model::Price::ONE);
            let made = puzzle.apply(&mut position, *step);
            moves.push(*known.entry((made, price)).or_insert_with(|| {
                kinds.push(json!({
                    "from": step.from.index(),
                    "to": step.to.index(),
                    "lifted": step.lifted(),
                    "swaps": step.shape == Shape::Swap,
                    "text": printable(&board.move_sentence(&made)),
                    "price": price.to_string(),
                }));
                kinds.len() - 1
            }));
        }
        let refusal = self.refusal.as_ref().map(|refusal| {
            let pegs = refusal.step.map(|step| [step.from.index(), step.to.index()]);
            json!({ "pegs": pegs, "reason": printable(&refusal.reason) })
        });
        let stack = |stack: &Vec<Disk>| stack.iter().map(number_of).collect::<Vec<_>>();
        Ok(json!({
            "pegs": Peg::all(board.pegs()).map(peg).collect::<Value>(),
            "looks": disks.iter().map(look).collect::<Value>(),
            "tallest": tallest,
            "start": film.start.stacks().iter().map(stack).collect::<Value>(),
            "skipped": film.skipped.to_string(),
            "kinds": kinds,
            "moves": moves,
            "refusal": refusal,
            "spots": inset.map(|inset| &inset.spots),
        }))
    }
}
