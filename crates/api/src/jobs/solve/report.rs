//! What `solve` says, in JSON and in sentences.

use std::io::Write;

use hanoi_model::{Cost, abridged};
use hanoi_rules::words::counted;
use hanoi_rules::{Board, ListedPosition, Puzzle};
use hanoi_search::{Budget, StopReason};
use hanoi_solve::{
    Answer, Basis, MAX_COUNT_DIGITS, Method, MoveStream, Outcome, Solution, SolutionCount,
    stop_reason,
};
use num_bigint::BigUint;
use serde::Serialize;

use super::all::{Solutions, Written};
use super::diagnosis::Diagnosis;
use crate::json::{self, PuzzleName};
use crate::moves::writer::MoveWriter;
use crate::partial::close_list;
use crate::{
    BasisKind, Conclusion, Error, MoveStyle, Moves, RunReport, Status, Text, Warnings, sentences,
};

#[derive(Debug, Serialize)]
pub struct SolveReport {
    #[serde(flatten)]
    pub name: PuzzleName,
    pub pegs: Vec<String>,
    pub start: ListedPosition,
    pub end: Option<ListedPosition>,
    pub status: Status,
    pub basis: BasisKind,
    pub method: Text<Method>,
    pub cost: Option<Text<Cost>>,
    pub length: Option<Text<BigUint>>,
    pub lower_bound: Option<Text<Cost>>,
    /// For an undecided result: the cost of the best solution known, or null if none is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upper_bound: Option<Option<Text<Cost>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theorem: Option<&'static str>,
    /// The limit that was reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Text<StopReason>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expanded: Option<Text<u64>>,
    /// For Frame–Stewart, each number of disks that is best set aside first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub splits: Option<Vec<u32>>,
    #[serde(flatten)]
    pub run: RunReport,
    #[serde(flatten)]
    pub warnings: Warnings,
    /// Why there is no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diagnosis: Option<Diagnosis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub via: Option<ViaReport>,
    /// Where it was asked for: a number, `endless`, or null if it is not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution_count: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tally: Option<TallyReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position_after: Option<Text<BigUint>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<ListedPosition>,
    /// The number of the first move of an excerpt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_move: Option<Text<BigUint>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Moves>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Solutions>,
    /// What was asked for as plain text, unless that is moves.
    #[serde(skip)]
    pub text: Option<String>,
    #[serde(skip)]
    pub summary: Vec<String>,
    #[serde(skip)]
    pub conclusion: Conclusion,
    /// What is left for writing the moves.
    #[serde(skip)]
    pub(crate) budget: Budget,
}

#[derive(Debug, Serialize)]
pub struct ViaReport {
    /// Null where the bounds leave it open.
    pub on_optimal_path: Option<bool>,
    /// The optimum when the position need not be passed.
    pub optimum: Option<Text<Cost>>,
}

#[derive(Debug, Default, Serialize)]
pub struct TallyReport {
    pub disks: Vec<DiskTally>,
    pub directions: Vec<DirectionTally>,
}

#[derive(Debug, Serialize)]
pub struct DiskTally {
    pub disk: u32,
    pub name: String,
    pub moves: String,
}

#[derive(Debug, Serialize)]
pub struct DirectionTally {
    pub from: String,
    pub to: String,
    pub moves: String,
}

impl SolveReport {
    pub(super) fn new(puzzle: &Puzzle, answer: &Answer, run: RunReport, budget: &Budget) -> Self {
        let board = puzzle.board();
        let outcome = &answer.outcome;
        let solution = outcome.solution();
        let basis = match outcome {
            Outcome::Optimal(_, basis) | Outcome::Unsolvable(basis) => Some(*basis),
            Outcome::UpperBound { .. } => None,
            Outcome::Undecided { .. } => Some(Basis::Search),
        };
        let stopped = stop_reason(outcome);
        let splits = solution.and_then(Solution::splits);
        let mut summary = vec![sentences::result(answer)];
        if let Some((least, most)) = splits.clone().map(|splits| splits.into_inner()) {
            let choice =
                if least == most { most.to_string() } else { format!("{least} to {most}") };
            summary
                .push(format!("Best split: first set the top {} aside.", counted(choice, "disk")));
        }
        Self {
            name: PuzzleName::of(puzzle),
            pegs: board.peg_names().into(),
            start: ListedPosition::new(board, puzzle.start()),
            end: solution.map(|solution| ListedPosition::new(board, solution.end())),
            status: Status::of(outcome),
            basis: BasisKind::of(basis),
            method: Text(answer.method),
            cost: solution.map(|solution| Text(solution.cost().clone())),
            length: solution.map(|solution| Text(solution.length().clone())),
            lower_bound: outcome.lower_bound().cloned().map(Text),
            upper_bound: matches!(outcome, Outcome::Undecided { .. }).then_some(None),
            theorem: if let Some(Basis::Theorem(name)) = basis { Some(name) } else { None },
            reason: stopped.map(Text),
            expanded: answer.expanded.map(Text),
            splits: splits.map(Vec::from_iter),
            run,
            warnings: Warnings::default(),
            diagnosis: None,
            via: None,
            solution_count: None,
            tally: None,
            position_after: None,
            position: None,
            first_move: None,
            moves: None,
            solutions: None,
            text: None,
            summary,
            conclusion: Conclusion::of(outcome),
            // The moves that are known after a stop are few, and are given whole.
            budget: if stopped.is_some() { Budget::unlimited() } else { budget.clone() },
        }
    }

    pub(super) fn add_upper_bound(&mut self, solution: &Solution) {
        self.summary.push(format!(
            "Upper bound: a recursive construction takes {}.",
            sentences::size_of(solution)
        ));
        self.upper_bound = Some(Some(Text(solution.cost().clone())));
    }

    pub(super) fn leave_undecided(&mut self, sentence: String) {
        self.summary.push(sentence);
        self.conclusion = Conclusion::Undecided;
    }

    pub(super) fn leave_unprinted(&mut self, reason: StopReason) {
        self.leave_undecided(format!("That cannot be printed, since {reason}."));
        self.reason = Some(Text(reason));
    }

    /// `direct` is the outcome when the position need not be passed.
    pub(super) fn add_via(&mut self, direct: &Outcome, on_optimal_path: Option<bool>) {
        self.summary[0].insert_str(0, "Through the given position: ");
        self.summary.push(match (on_optimal_path, direct.solution().map(sentences::size_of)) {
            (Some(true), _) => "That position lies on an optimal path.".into(),
            (Some(false), Some(best)) => format!(
                "That position lies on no optimal path: without it, there is a solution of {best}."
            ),
            (Some(false), None) => "That position lies on no optimal path.".into(),
            (None, _) => "Whether that position lies on an optimal path is undecided.".into(),
        });
        self.via =
            Some(ViaReport { on_optimal_path, optimum: direct.optimum().cloned().map(Text) });
    }

    pub(super) fn add_count(&mut self, count: &SolutionCount) {
        let (text, sentence) = match count {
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
        if text.is_some() {
            self.summary.push(sentence)
        } else {
            self.leave_undecided(sentence)
        }
        self.solution_count = Some(text.clone());
        self.text = text;
    }

    pub(super) fn add_solutions(&mut self, solutions: Solutions) {
        let count = solutions.all.count();
        self.add_count(&count);
        if count == SolutionCount::Endless {
            self.summary.push("Only those with the fewest moves are listed.".into());
        }
        // The solutions were asked for, and are given even where they are too many to count.
        self.conclusion = Conclusion::Yes;
        self.solutions = Some(solutions);
    }

    pub(super) fn add_tally(
        &mut self,
        board: &Board,
        solution: &Solution,
    ) -> Result<(), StopReason> {
        let mut tally = MoveStream::new(solution).tally(&self.budget)?;
        let mut disks = board.disks().all().to_vec();
        disks.dedup();
        let mut report = TallyReport::default();
        let mut lines = Vec::new();
        for disk in disks {
            self.budget.check_time()?;
            let name = board.disks().name_without_face(disk);
            let moves = tally.disks.remove(&disk).unwrap_or_default().to_string();
            lines.push(format!("disk {name}: {moves}"));
            report.disks.push(DiskTally { disk: disk.size(), name, moves });
        }
        for ((from, to), moves) in tally.directions {
            let [from, to] = [from, to].map(|peg| board.peg_name(peg).to_owned());
            lines.push(format!("{from}>{to}: {moves}"));
            report.directions.push(DirectionTally { from, to, moves: moves.to_string() });
        }
        self.text = Some(lines.join("\n"));
        self.tally = Some(report);
        Ok(())
    }

    /// Keeps the moves to be written within `most`, for a front that cannot show more. It says
    /// whether that left out the whole solution, in which case its cost is written in its place.
    pub fn limit_moves(&mut self, most: u64) -> bool {
        if let Some(solutions) = &mut self.solutions {
            solutions.move_limit = Some(most);
        }
        let is_too_long = self.moves.take_if(|moves| *moves.count() > most.into()).is_some();
        if is_too_long {
            self.text = self.cost.as_ref().map(|cost| cost.0.to_string());
        }
        is_too_long
    }

    /// Writes what was asked for. In JSON that is the report's derived JSON, with the moves written
    /// many times as fast.
    pub fn write(mut self, out: &mut dyn Write, style: &MoveStyle) -> Result<Written, Error> {
        let is_json = matches!(style, MoveStyle::Json);
        let moves = self.moves.take();
        let solutions = self.solutions.take();
        if moves.is_none() && solutions.is_none() {
            match &self.text {
                _ if is_json => json::write_json(out, &self)?,
                Some(text) => writeln!(out, "{text}")?,
                None => {}
            }
            return Ok(Written::Whole);
        }
        if is_json {
            json::open_list(out, &self, if moves.is_some() { "moves" } else { "solutions" })?;
        }
        let mut written = Written::Whole;
        if let Some(Moves { puzzle, solution, range }) = &moves {
            let partial =
                MoveWriter::new(style, puzzle.board()).write(out, solution, range, &self.budget)?;
            written = partial.map_or(written, Written::Partial);
        }
        if let Some(solutions) = solutions {
            written = solutions.write(out, style, &self.budget)?;
        }
        if is_json {
            close_list(out, written.partial())?;
        }
        Ok(written)
    }
}
