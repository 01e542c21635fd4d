use std::process::ExitCode;

use hanoi_solve::{Answer, Outcome};

/// How a command ends. Scripts rely on the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Yes = 0,
    No = 1,
    BadInput = 2,
    Unsolvable = 3,
    Undecided = 4,
}

impl Exit {
    pub(crate) fn of_answer(answer: &Answer) -> Self {
        match answer.outcome {
            Outcome::Optimal(..) | Outcome::UpperBound { .. } => Self::Yes,
            Outcome::Unsolvable(_) => Self::Unsolvable,
            Outcome::Undecided { .. } => Self::Undecided,
        }
    }

    /// For several results: a no outweighs bad input, and that outweighs an open question.
    pub(crate) fn worst(exits: impl IntoIterator<Item = Self>) -> Self {
        let gravity = |exit: &Self| {
            [Self::Yes, Self::Unsolvable, Self::Undecided, Self::BadInput, Self::No]
                .iter()
                .position(|other| other == exit)
        };
        exits.into_iter().max_by_key(gravity).unwrap_or(Self::Yes)
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
