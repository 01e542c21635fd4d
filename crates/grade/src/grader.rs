use std::fmt::Debug;
use std::io::Read;

use hanoi_model::{Cost, Move};
use hanoi_rules::{Error, Puzzle, Variant};

use crate::read::{self, Event, Reading, ReadingHints};
use crate::replay::Replay;
use crate::{Grade, Verdict, explain};

/// What is known of a puzzle's optimum.
#[derive(Clone, Debug, Default)]
pub struct Bounds {
    /// No solution costs less.
    pub lower: Cost,
    /// Some solution costs this.
    pub upper: Option<Cost>,
}

impl Bounds {
    pub(crate) fn exact(&self) -> Option<&Cost> {
        self.upper.as_ref().filter(|upper| **upper == self.lower)
    }
}

/// Where optima come from. The grader itself has no solver.
pub trait Oracle: Debug {
    /// Of the puzzle being graded.
    fn bounds(&self) -> &Bounds;

    /// The moves of one optimal solution to it, or none.
    fn model(&self) -> Box<dyn Iterator<Item = Move> + '_>;

    /// Of a related puzzle, for explaining. `None` where it is unsolvable; cheap effort will do.
    fn bounds_of(&self, puzzle: &Puzzle) -> Option<Bounds>;
}

/// Grades lists for one puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Grader<'a> {
    pub variant: &'a Variant,
    pub puzzle: &'a Puzzle,
    pub oracle: &'a dyn Oracle,
    pub hints: &'a ReadingHints,
    /// The most moves to keep in a grade's trail, if it is to have one.
    pub kept_moves: Option<usize>,
}

/// The last list of a text, as far as it has been read.
struct LastList<'a> {
    replay: Replay<'a>,
    lists: u64,
    /// The line of a `...` after which more moves came. They are not joined to the list.
    cut_at: Option<u64>,
    /// The line of the last prose inside the list, and a replay of only what follows it.
    after_prose: Option<(u64, Replay<'a>)>,
    suspect: Option<u64>,
}

impl<'a> Grader<'a> {
    /// An error is a rule's failure. Whatever is wrong with the text is a verdict.
    pub fn grade(&self, text: impl Read) -> Result<Grade, Error> {
        let mut list = self.new_list(1);
        let reading =
            read::read(text, self.puzzle, self.hints, |event| self.take(event, &mut list))?;
        let grade = match reading {
            Ok(reading) => self.judge(list, reading)?,
            Err(reason) => Grade::unreadable(reason),
        };
        Ok(Grade { optimum: self.oracle.bounds().exact().cloned(), ..grade })
    }

    fn new_list(&self, number: u64) -> LastList<'a> {
        LastList {
            replay: Replay::new(self.puzzle, self.oracle.model()).keeping(self.kept_moves),
            lists: number,
            cut_at: None,
            after_prose: None,
            suspect: None,
        }
    }

    #[inline]
    fn take(&self, event: Event, list: &mut LastList<'a>) -> Result<(), Error> {
        match event {
            Event::Move(written, line) if list.cut_at.is_none() => {
                list.replay.play(written, line)?;
                if let Some((_, tail)) = &mut list.after_prose {
                    tail.play(written, line)?;
                }
            }
            Event::Move(..) => {}
            Event::NewList => *list = self.new_list(list.lists + 1),
            Event::Omission(line) => list.cut_at = list.cut_at.or(Some(line)),
            Event::Prose(line) => {
                list.after_prose =
                    Some((line, Replay::new(self.puzzle, Box::new(std::iter::empty()))))
            }
            Event::Suspect(line) => list.suspect = list.suspect.or(Some(line)),
        }
        Ok(())
    }

    fn judge(&self, list: LastList, reading: Reading) -> Result<Grade, Error> {
        let LastList { replay, lists, cut_at, after_prose, suspect } = list;
        let mut grade = Grade {
            read_as: reading.read_as,
            passed_over: reading.passed_over,
            notes: reading.notes,
            ..Grade::unreadable("")
        };
        let prose_line = after_prose
            .filter(|(_, tail)| tail.is_solution() && !replay.is_solution())
            .map(|(line, _)| line);
        let doubt = match (suspect, prose_line) {
            (Some(line), _) => Some((
                Some(line),
                "this line looks like a move, and does not fit the others; mend it, or give `--template`",
            )),
            (_, Some(line)) => Some((
                Some(line),
                "a new list may start after this line, or the same one go on; give only the list to grade",
            )),
            _ if replay.length == 0 && !replay.is_solution() => Some((
                None,
                "no moves were found; if there are some, `--template` says how they are worded",
            )),
            _ if replay.names_wrong_disk && reading.disk_is_doubtful => Some((
                None,
                "every move has the same number, which may name a disk or count them; `--template` says which",
            )),
            // From a tower on the first peg, a list that counted from 0 would have shown a 0.
            _ if reading.numbering_is_assumed
                && !replay.is_solution()
                && self.puzzle.start().stacks()[1..].iter().any(|stack| !stack.is_empty()) =>
            {
                Some((
                    None,
                    "the pegs may count from 0 or from 1; say which, as in `--peg-names 0,1,2`",
                ))
            }
            _ => None,
        };
        if let Some((line, reason)) = doubt {
            return Ok(Grade { line, reason: Some(reason.into()), ..grade });
        }
        if lists > 1 || reading.follows_other_list {
            grade.notes.push("The text holds several lists, and the last is graded.".into());
        }
        grade.notes.extend(cut_at.map(|line| {
            format!(
                "Moves are left out at line {line}, so those after it are not joined to the list."
            )
        }));

        let (cost, bounds) = (Cost::from_millionths(replay.paid), self.oracle.bounds());
        grade.verdict = match (replay.is_solution(), &replay.fault, replay.first_goal) {
            (true, ..) if cost == bounds.lower => Verdict::Optimal,
            (true, ..) if bounds.upper.as_ref().is_some_and(|upper| cost > *upper) => {
                Verdict::Longer
            }
            (true, ..) => Verdict::Solved,
            (_, Some(_), _) => Verdict::Illegal,
            (.., Some(_)) => Verdict::Overshoot,
            _ => Verdict::Unfinished,
        };
        (grade.length, grade.cost, grade.reason) =
            (replay.length, replay.fault.is_none().then_some(cost), None);
        explain::complete(&mut grade, &replay, self)?;
        grade.trail = replay.trail.map(|(trail, _)| trail);
        Ok(grade)
    }
}
