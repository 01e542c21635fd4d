//! Joins the grader, which has no solver, to the solver.

use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use hanoi_draw::{Annotations, IllegalMove, MAX_PAGE_MOVES, MarkedMove, MoveSequence, Scene};
use hanoi_grade::{Bounds, Grade, Grader, LastMoves, Oracle, ReadingHints, Verdict};
use hanoi_model::Move;
use hanoi_rules::{Puzzle, Variant};
use hanoi_solve::{Answer, Outcome, SolveError, Solver, stop_reason};

use super::graded::{GradedList, UNNAMED};
use crate::page::PlayerContents;
use crate::request::limits::Resources;
use crate::{Error, Host, host, sentences};

/// An explanation may need twenty searches, so each gets little memory.
const EXPLAINING_BYTES: u64 = 256 << 20;

/// What is the same for all the puzzles of one request.
#[derive(Debug)]
pub(super) struct GradingSettings {
    pub(super) hints: ReadingHints,
    pub(super) resources: Resources,
    /// Where to write a page that plays the list.
    pub(super) page: Option<PathBuf>,
    /// Whether each list comes with what the player needs to play it.
    pub(super) keeps_player: bool,
}

/// Grades lists for one puzzle, which it solves once.
#[derive(Debug)]
pub(super) struct PuzzleGrader {
    variant: Variant,
    pub(super) puzzle: Puzzle,
    /// `None` where the puzzle is too large for every method.
    answer: Option<Answer>,
    bounds: Bounds,
    settings: Arc<GradingSettings>,
}

/// `None` where there is no solution.
fn bounds(answer: &Answer) -> Option<Bounds> {
    Some(Bounds {
        lower: answer.outcome.lower_bound()?.clone(),
        upper: answer.outcome.solution().map(|solution| solution.cost().clone()),
    })
}

impl PuzzleGrader {
    pub(super) fn new(
        variant: Variant,
        disks: Option<u32>,
        settings: &Arc<GradingSettings>,
    ) -> Result<Self, Error> {
        let puzzle = variant.puzzle(disks)?;
        if settings.page.is_some() {
            Scene::new(&puzzle)?;
        }
        let answer = match settings.resources.solver(&puzzle).solve() {
            Err(SolveError::TooLarge(_)) => None,
            answer => Some(answer?),
        };
        let bounds = answer.as_ref().and_then(bounds).unwrap_or_default();
        Ok(Self { variant, puzzle, answer, bounds, settings: Arc::clone(settings) })
    }

    fn explaining_solver(&self, puzzle: &Puzzle) -> Solver {
        Solver::new(puzzle, &self.settings.resources.budget().capped(EXPLAINING_BYTES))
    }

    pub(super) fn grade(&self, mut text: impl Read) -> Result<Grade, Error> {
        let Self { variant, puzzle, .. } = self;
        let GradingSettings { hints, page, keeps_player, .. } = &*self.settings;
        let kept_moves = (page.is_some() || *keeps_player).then_some(MAX_PAGE_MOVES);
        let grader = Grader { variant, puzzle, oracle: self, hints, kept_moves };
        let mut grade = grader.grade(&mut text)?;
        let stopped = self.answer.as_ref().and_then(|answer| stop_reason(&answer.outcome));
        if let (Verdict::Solved, Some(reason)) = (grade.verdict, stopped) {
            grade.notes.push(format!("The search for the optimum stopped, since {reason}."));
        }
        Ok(grade)
    }

    /// Turns a grade into its report, and writes its page if one is wanted.
    pub(super) fn report(
        &self,
        host: &dyn Host,
        name: String,
        mut grade: Grade,
    ) -> Result<GradedList, Error> {
        let last_moves = grade.last_moves.take();
        let mut list = GradedList::new(name, grade, Some(&self.puzzle));
        let keeps_player = self.settings.keeps_player && Scene::new(&self.puzzle).is_ok();
        if self.settings.page.is_none() && !keeps_player {
            return Ok(list);
        }
        let annotations = &annotations(&list, last_moves.as_ref());
        let moves = &match last_moves {
            Some(LastMoves { position, skipped, steps, .. }) => {
                MoveSequence { start: position, skipped: skipped.into(), steps: steps.into() }
            }
            None => MoveSequence::still(self.puzzle.start().clone()),
        };
        let budget = &self.settings.resources.budget();
        let player = PlayerContents { puzzle: &self.puzzle, moves, annotations, budget };
        if let Some(path) = &self.settings.page {
            let is_success = list.verdict == Verdict::Optimal;
            host::save(
                host,
                path,
                &player.page(self.variant.description(), self.result(&list), is_success)?,
            )?;
        }
        list.player = keeps_player.then(|| player.data()).transpose()?;
        Ok(list)
    }

    /// What a page says of the list.
    fn result(&self, list: &GradedList) -> Vec<String> {
        let subject =
            if list.file == UNNAMED { String::new() } else { format!("{} is ", list.file) };
        let mut result = vec![format!("{subject}{}", list.headline())];
        result.extend(list.advice().chain(list.notes.iter().cloned()));
        result.extend(
            self.answer
                .iter()
                .map(|answer| format!("The puzzle itself: {}", sentences::result(answer))),
        );
        result
    }
}

/// The move that the verdict is about, with the student's own line.
fn annotations(list: &GradedList, last_moves: Option<&LastMoves>) -> Annotations {
    let step = last_moves.and_then(|last| last.illegal_step);
    let reason = list.reason.clone().filter(|_| list.verdict == Verdict::Illegal);
    let finding = match (list.verdict, list.at_move) {
        (Verdict::Optimal | Verdict::Solved | Verdict::Unreadable, _) => None,
        (Verdict::Illegal, _) => Some("This is the first illegal move."),
        (Verdict::Overshoot, _) => Some("The goal is reached here, and the list goes on."),
        (_, Some(_)) => Some("This move leaves every optimal path."),
        (Verdict::Unfinished, None) => Some("The list ends here, short of the goal."),
        (Verdict::Longer, None) => None,
    };
    let own_line =
        match (list.line, list.text.as_ref().filter(|_| list.verdict != Verdict::Overshoot)) {
            (Some(line), Some(text)) => format!(" Line {line}: {text}"),
            (Some(line), None) => format!(" It is on line {line}."),
            (None, _) => String::new(),
        };
    Annotations {
        total: None,
        illegal_move: reason.map(|reason| IllegalMove { step, reason }),
        marked_move: finding.map(|finding| MarkedMove {
            number: list.at_move.unwrap_or(list.length.0),
            remark: format!("{finding}{own_line}"),
        }),
    }
}

impl Oracle for PuzzleGrader {
    fn bounds(&self) -> &Bounds {
        &self.bounds
    }

    fn optimal_moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        match self.answer.as_ref().map(|answer| &answer.outcome) {
            Some(Outcome::Optimal(solution, _)) => Box::new(solution.moves()),
            _ => Box::new(std::iter::empty()),
        }
    }

    fn bounds_of(&self, puzzle: &Puzzle) -> Option<Bounds> {
        let answer = self.explaining_solver(puzzle).cost_only(true).solve();
        answer.map_or(Some(Bounds::default()), |answer| bounds(&answer))
    }

    fn first_optimal_move(&self, puzzle: &Puzzle) -> Option<Move> {
        match self.explaining_solver(puzzle).solve().ok()?.outcome {
            Outcome::Optimal(solution, _) => solution.moves().next(),
            _ => None,
        }
    }
}
