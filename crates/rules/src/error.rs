use std::fmt;

use crate::{Place, words};

/// What is wrong with an input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// A word that names nothing.
    #[error("unknown {what} `{}`{}", words::clipped(word), words::advice(word, known))]
    #[non_exhaustive]
    Unknown {
        /// What it should have named, such as "peg".
        what: &'static str,
        /// The word as written.
        word: String,
        /// The words that would do.
        known: Vec<String>,
    },
    /// Text or a value of the wrong form.
    #[error("{0}")]
    Malformed(String),
    /// Parts that are each well formed and do not fit together.
    #[error("{0}")]
    Contradictory(String),
    /// A number or size past a stated limit.
    #[error("the number of {what} must be from {least} to {most}")]
    #[non_exhaustive]
    OutOfRange {
        /// What is counted, such as "pegs".
        what: &'static str,
        /// The least that is allowed.
        least: u64,
        /// The most that is allowed.
        most: u64,
    },
    /// A file that could not be read as text.
    #[error("cannot read {path}: {cause}")]
    #[non_exhaustive]
    Unreadable {
        /// The file.
        path: String,
        /// Why not.
        cause: String,
    },
    /// A rule that failed while judging a move.
    #[error("{0}")]
    RuleFailed(String),
}

impl Problem {
    /// The error of having this problem in a rule's `key`.
    pub(crate) fn in_key(self, key: &'static str) -> KeyError {
        KeyError(Box::new(KeyDetails { key, spot: Spot::Whole, problem: self }))
    }
}

/// Bad input: the problem, the key that it concerns, and where it was written.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    problem: Problem,
    subject: Option<String>,
    place: Option<Place>,
}

impl Error {
    /// What is wrong.
    pub fn problem(&self) -> &Problem {
        &self.0.problem
    }

    /// Where it was written, if anywhere.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The key and the problem, without the place.
    pub fn message(&self) -> String {
        match &self.0.subject {
            Some(subject) => format!("{subject}: {}", self.0.problem),
            None => self.0.problem.to_string(),
        }
    }

    /// Names what the error concerns, unless a closer subject is known.
    pub(crate) fn about(mut self, subject: impl Into<String>) -> Self {
        self.0.subject.get_or_insert_with(|| subject.into());
        self
    }

    pub(crate) fn or_at(mut self, place: &Place) -> Self {
        self.0.place.get_or_insert_with(|| place.clone());
        self
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self(Box::new(Details { problem, subject: None, place: None }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place() {
            Some(place) => write!(f, "{place}: {}", self.message()),
            None => f.write_str(&self.message()),
        }
    }
}

impl std::error::Error for Error {}

/// A problem with one key of a rule. The user sees it at that key's place in the file.
#[derive(Clone, Debug)]
pub struct KeyError(pub(crate) Box<KeyDetails>);

#[derive(Clone, Debug)]
pub(crate) struct KeyDetails {
    pub(crate) key: &'static str,
    pub(crate) spot: Spot,
    pub(crate) problem: Problem,
}

/// Which part of a key's value is at fault.
#[derive(Clone, Debug)]
pub(crate) enum Spot {
    Whole,
    Item(String),
    /// A byte offset into a string.
    Offset(usize),
}

impl KeyError {
    /// Says in a sentence what is wrong with `key`.
    pub fn new(key: &'static str, message: impl Into<String>) -> Self {
        Problem::Contradictory(message.into()).in_key(key)
    }

    /// Points at one item of a list or table, by its text.
    pub fn at_item(self, item: &str) -> Self {
        self.at_spot(Spot::Item(item.into()))
    }

    pub(crate) fn at_spot(mut self, spot: Spot) -> Self {
        self.0.spot = spot;
        self
    }
}

impl fmt::Display for KeyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`: {}", self.0.key, self.0.problem)
    }
}

impl std::error::Error for KeyError {}

/// How parsers make errors.
#[easy_ext::ext(Blaming)]
pub impl Problem {
    fn unknown(what: &'static str, word: &str, known: impl IntoIterator<Item: ToString>) -> Self {
        Self::Unknown {
            what,
            word: word.into(),
            known: known.into_iter().map(|word| word.to_string()).collect(),
        }
    }

    fn out_of_range(what: &'static str, least: u64, most: u64) -> Self {
        Self::OutOfRange { what, least, most }
    }

    /// The error of having this problem at `place`, narrowed to the unknown word if there is one.
    fn at(self, place: &Place) -> Error {
        let place = match &self {
            Self::Unknown { word, .. } => place.find(word),
            _ => place.clone(),
        };
        Error(Box::new(Details { problem: self, subject: None, place: Some(place) }))
    }
}
