//! A problem in words, for a student or a language model, with an optimal answer.

use hanoi_rules::words::{counted, listed};
use hanoi_rules::{ListedPosition, Puzzle};
use hanoi_solve::{Outcome, PoseError, Solver, stop_reason};

use super::shortfall::Shortfall;
use crate::{Error, sentences};

/// An answer is one field of a record, and is held in memory.
const MAX_ANSWER_MOVES: u32 = 100_000;

#[derive(Debug)]
pub(super) struct Prompt {
    pub(super) statement: String,
    /// A move a line.
    pub(super) answer: String,
}

impl Prompt {
    /// `goal` is the puzzle's goal, where that is one position.
    pub(super) fn new(
        solver: &Solver,
        puzzle: &Puzzle,
        goal: Option<&ListedPosition>,
    ) -> Result<Self, Shortfall> {
        let answer = solver.for_puzzle(puzzle.clone()).solve().map_err(PoseError::from)?;
        let solution = match answer.outcome {
            Outcome::Optimal(solution, _) => solution,
            other => {
                return Err(stop_reason(&other)
                    .map_or(PoseError::NotFound, PoseError::Stopped)
                    .into());
            }
        };
        if *solution.length() > MAX_ANSWER_MOVES.into() {
            let [prompts, length] = ["prompts", "length"].map(|name| puzzle.spelling().field(name));
            return Err(Shortfall::Refused(Error::Request(format!(
                "`{prompts}` writes answers of up to {MAX_ANSWER_MOVES} moves, and a problem needs {}; take fewer disks, or give a `{length}`",
                sentences::size_of(&solution)
            ))));
        }
        let moves: Vec<_> =
            solution.moves().map(|made| puzzle.board().move_sentence(&made)).collect();
        Ok(Self { statement: statement(puzzle, goal), answer: moves.join("\n") })
    }
}

fn statement(puzzle: &Puzzle, goal: Option<&ListedPosition>) -> String {
    let board = puzzle.board();
    let kinds = puzzle.rule_summaries();
    let has_other_moves = kinds.iter().any(|rule| rule.offers);
    let mut lines = vec![setting(puzzle), String::new(), "The rules:".into()];
    lines.push("- A move takes the top disk of one peg and puts it on top of another peg.".into());
    lines.extend(puzzle.rules_in_full().iter().map(|rule| format!("- {rule}")));

    let stacks = |position: &ListedPosition| {
        let stack = |(peg, disks): (&String, Vec<String>)| match disks.is_empty() {
            true => format!("- Peg {peg}: empty"),
            false => format!("- Peg {peg}: {}", disks.join(", ")),
        };
        board.peg_names().iter().zip(position.names()).map(stack).collect::<Vec<_>>()
    };
    lines.extend([String::new(), "The start, with each stack from the bottom up:".into()]);
    lines.extend(stacks(&ListedPosition::new(board, puzzle.start())));
    lines.push(String::new());
    match goal {
        Some(goal) => lines.extend([vec!["The goal:".into()], stacks(goal)].concat()),
        None => lines.push(format!("The goal: {}.", puzzle.describe_goals())),
    }
    if let Some(script) = puzzle.goal_condition() {
        lines.push(format!("In that condition `stacks` lists the pegs in order, each from the bottom up. In full it is: {script}"));
    }

    let aim = match kinds.iter().any(|rule| rule.prices) {
        true => "at the least total cost",
        false => "in as few moves as possible",
    };
    let mut task = format!(
        "Reach the goal {aim}. Write one move on each line, in the form \"Move disk <size> from <peg> to <peg>\"."
    );
    if has_other_moves {
        task += " Add \"with <count> disks on top\" where a disk carries others, and write a swap as \"Swap disk <size> on <peg> with disk <size> on <peg>\".";
    }
    lines.extend([String::new(), task]);
    lines.join("\n")
}

/// The pegs and disks, and how a disk is named.
fn setting(puzzle: &Puzzle) -> String {
    let board = puzzle.board();
    let disks = board.disks();
    let mut text = format!(
        "A puzzle has {}, named {}, and {}. Disks are numbered by size, and 1 is the smallest.",
        counted(board.pegs(), "peg"),
        listed(board.peg_names(), "and"),
        sentences::disks(puzzle)
    );
    let marks = [
        (!disks.colours().is_empty(), "its colour"),
        (disks.all().iter().any(|disk| disks.copy_of(*disk).is_some()), "which copy it is"),
        (!disks.faces().is_empty(), "the face that is up"),
    ];
    let marks: Vec<_> =
        marks.iter().filter(|(is_used, _)| *is_used).map(|(_, words)| words).collect();
    if !marks.is_empty() {
        text += &format!(" What follows the size of a disk says {}.", listed(marks, "and"));
    }
    text
}
