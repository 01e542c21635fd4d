use std::collections::VecDeque;

use hanoi_model::{Cost, Position, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Optimal,
    /// It ends on a goal, at more than the optimum.
    Longer,
    /// It ends on a goal, and the optimum is not known.
    Solved,
    /// Some move breaks a rule, or names a disk that is not on top.
    Illegal,
    /// It never reaches a goal.
    Unfinished,
    /// It reaches a goal and ends elsewhere.
    Overshoot,
    Unreadable,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Longer => "longer",
            Self::Solved => "solved",
            Self::Illegal => "illegal",
            Self::Unfinished => "unfinished",
            Self::Overshoot => "overshoot",
            Self::Unreadable => "unreadable",
        }
    }
}

/// The last legal moves of a list, for showing it.
#[derive(Clone, Debug)]
pub struct Trail {
    /// Before the first of `steps`, and after `skipped` moves.
    pub position: Position,
    pub skipped: u64,
    pub steps: VecDeque<Step>,
    /// The illegal step after them, if it names pegs that exist.
    pub refused: Option<Step>,
}

/// A verdict, and all that explains it.
#[derive(Clone, Debug)]
pub struct Grade {
    pub verdict: Verdict,
    /// The moves read, those after an illegal one included.
    pub length: u64,
    /// Of a legal list.
    pub cost: Option<Cost>,
    pub optimum: Option<Cost>,
    /// The number and the line of the move that is illegal, that first left every optimal path, or
    /// that reached the goal of an overshoot.
    pub at_move: Option<u64>,
    pub line: Option<u64>,
    pub reason: Option<String>,
    /// Before an illegal move, or at the end of a list that misses the goal.
    pub position: Option<Position>,
    /// The pattern that the moves were found to have.
    pub read_as: Option<String>,
    /// Lines with some text and no move.
    pub passed_over: u64,
    /// More on how it was read, and the usual causes that fit.
    pub notes: Vec<String>,
    /// Where the grader was asked to keep moves, and the list could be read.
    pub trail: Option<Trail>,
}

impl Grade {
    pub fn unreadable(reason: impl Into<String>) -> Self {
        Self {
            verdict: Verdict::Unreadable,
            length: 0,
            cost: None,
            optimum: None,
            at_move: None,
            line: None,
            reason: Some(reason.into()),
            position: None,
            read_as: None,
            passed_over: 0,
            notes: Vec::new(),
            trail: None,
        }
    }
}
