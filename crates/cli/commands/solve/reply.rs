//! What `solve` says: sentences for standard error, and the JSON object or the plain result.

use std::io::{self, IsTerminal, Write};

use hanoi_model::abridged;
use hanoi_rules::words::counted;
use hanoi_rules::{BoardJson, Puzzle};
use hanoi_solve::{Answer, MAX_COUNT_DIGITS, Outcome, Solution, SolutionCount, Tally};
use num_bigint::BigUint;
use serde_json::{Value, json};

use crate::output::{self, MoveStyle, MoveWriter, note, summary};

pub(super) enum Body<'a> {
    Nothing,
    /// Printed unless the reply is JSON, which has it in a field.
    Line(String),
    Moves {
        solution: &'a Solution,
        skipped: BigUint,
        count: Option<BigUint>,
    },
}

pub(super) struct Reply<'a> {
    puzzle: &'a Puzzle,
    answer: &'a Answer,
    sentences: Vec<String>,
    /// The JSON fields beyond those that every reply has.
    extra: Vec<(&'static str, Value)>,
}

impl<'a> Reply<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, answer: &'a Answer) -> Self {
        let mut sentences = vec![summary::result(answer)];
        if let Some(splits) = answer.outcome.solution().and_then(Solution::splits) {
            let choice = match splits.end() - splits.start() {
                0 => splits.end().to_string(),
                _ => format!("{} to {}", splits.start(), splits.end()),
            };
            sentences
                .push(format!("Best split: first set the top {} aside.", counted(choice, "disk")));
        }
        Self { puzzle, answer, sentences, extra: Vec::new() }
    }

    pub(super) fn set(&mut self, field: &'static str, value: impl Into<Value>) {
        self.extra.push((field, value.into()));
    }

    pub(super) fn add_sentence(&mut self, sentence: &str) {
        self.sentences.push(sentence.into());
    }

    pub(super) fn add_detour(&mut self, direct: &Answer, is_optimal: Option<bool>) {
        self.sentences[0].insert_str(0, "Through the given position: ");
        let best = direct.outcome.solution().map(summary::size_of);
        self.sentences.push(match (is_optimal, best) {
            (Some(true), _) => "That position lies on an optimal path.".into(),
            (Some(false), Some(best)) => format!(
                "That position lies on no optimal path: without it, there is a solution of {best}."
            ),
            (Some(false), None) => "That position lies on no optimal path.".into(),
            (None, _) => "Whether that position lies on an optimal path is undecided.".into(),
        });
        self.set("via", json!({ "on_optimal_path": is_optimal, "optimum": direct.outcome.optimum().map(ToString::to_string) }));
    }

    /// Gives the count as a result line, if there is one.
    pub(super) fn add_count(&mut self, count: &SolutionCount) -> Option<String> {
        let (value, sentence) = match count {
            SolutionCount::Exactly(count) => {
                (Some(count.to_string()), format!("Optimal solutions: {}.", abridged(count)))
            }
            SolutionCount::Endless => (
                Some("endless".into()),
                "The optimal solutions are endless: moves of cost 0 form a loop on the way.".into(),
            ),
            SolutionCount::TooMany => (
                None,
                format!("The number of optimal solutions has more than {MAX_COUNT_DIGITS} digits."),
            ),
            SolutionCount::Undecided(reason) => {
                (None, format!("The number of optimal solutions is undecided: {reason}."))
            }
        };
        self.sentences.push(sentence);
        self.set("solution_count", value.clone());
        value
    }

    /// Gives the tally as result lines.
    pub(super) fn add_tally(&mut self, tally: &Tally) -> String {
        let (board, zero) = (self.puzzle.board(), BigUint::ZERO);
        let mut disks = board.disks().all().to_vec();
        disks.dedup();
        let (mut lines, mut by_disk, mut by_direction) = (Vec::new(), Vec::new(), Vec::new());
        for disk in disks {
            let (set, moves) = (board.disks(), tally.disks.get(&disk).unwrap_or(&zero).to_string());
            lines.push(format!("disk {}: {moves}", set.name_without_face(disk)));
            by_disk.push(
                json!({ "disk": disk.size(), "name": set.name_without_face(disk), "moves": moves }),
            );
        }
        for ((from, to), moves) in &tally.directions {
            let (from, to, moves) = (board.peg_name(*from), board.peg_name(*to), moves.to_string());
            lines.push(format!("{from}>{to}: {moves}"));
            by_direction.push(json!({ "from": from, "to": to, "moves": moves }));
        }
        self.set("tally", json!({ "disks": by_disk, "directions": by_direction }));
        lines.join("\n")
    }

    fn object(&self) -> Value {
        let (board, outcome) = (self.puzzle.board(), &self.answer.outcome);
        let solution = outcome.solution();
        let (basis, stopped) = match outcome {
            Outcome::Optimal(_, basis) | Outcome::Unsolvable(basis) => (Some(*basis), None),
            Outcome::UpperBound { stopped, .. } => (None, *stopped),
            Outcome::Undecided { reason, .. } => (Some(hanoi_solve::Basis::Search), Some(*reason)),
        };
        let mut object = json!({
            "variant": self.puzzle.name(),
            "disks": board.disks().sizes(),
            "pegs": board.peg_names(),
            "start": board.stacks_json(self.puzzle.start()),
            "end": solution.map(|solution| board.stacks_json(solution.end())),
            "status": outcome.status(),
            "basis": summary::basis_word(basis),
            "method": self.answer.method.name(),
            "cost": solution.map(|solution| solution.cost().to_string()),
            "length": solution.map(|solution| solution.length().to_string()),
            "lower_bound": outcome.lower_bound().map(ToString::to_string),
        });
        let optional = [
            (
                "theorem",
                json!(
                    basis
                        .filter(|basis| *basis != hanoi_solve::Basis::Search)
                        .map(|basis| summary::basis_phrase(Some(basis)))
                ),
            ),
            ("reason", json!(stopped.map(|reason| reason.to_string()))),
            ("expanded", json!(self.answer.expanded.map(|count| count.to_string()))),
            ("splits", json!(solution.and_then(Solution::splits).map(Vec::from_iter))),
        ];
        for (field, value) in optional
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .chain(self.extra.iter().cloned())
        {
            object[field] = value;
        }
        object
    }

    /// Writes the JSON object up to the inside of one more field, an array that is to be streamed.
    pub(super) fn open_array(&self, out: &mut impl Write, field: &str) -> io::Result<()> {
        let object = self.object().to_string();
        write!(out, "{},\"{field}\":[", &object[..object.len() - 1])
    }

    pub(super) fn say(&self) {
        self.sentences.iter().for_each(|sentence| note(sentence));
    }

    pub(super) fn print(&self, body: Body, style: &MoveStyle) -> io::Result<()> {
        // On a terminal the summary comes last, where it stays in sight. A pipe may never be read to its end.
        let is_terminal = io::stdout().is_terminal();
        if !is_terminal {
            self.say();
        }
        let (mut out, as_json) = (output::stdout(), matches!(style, MoveStyle::Json));
        match body {
            Body::Moves { solution, skipped, count } => {
                if as_json {
                    self.open_array(&mut out, "moves")?;
                }
                MoveWriter::new(style, self.puzzle.board()).write(
                    &mut out,
                    solution,
                    skipped,
                    count.as_ref(),
                )?;
                out.write_all(if as_json { b"]}\n" } else { b"" })?;
            }
            _ if as_json => writeln!(out, "{}", self.object())?,
            Body::Line(line) => writeln!(out, "{line}")?,
            Body::Nothing => {}
        }
        out.flush()?;
        if is_terminal {
            self.say();
        }
        Ok(())
    }
}
