//! Why a job could not give its report.

use std::io;
use std::path::Path;

use hanoi_rules::{Span, Spelling};
use hanoi_solve::SolveError;
use serde::Serialize;

/// Reaching a limit is no error: a report says that it is undecided.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A mistake in something that the user wrote, with its place.
    #[error(transparent)]
    Input(#[from] hanoi_rules::Error),
    /// A request that is well formed and cannot be met.
    #[error("{0}")]
    Request(String),
    /// The front could not pass a result on.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

/// An error as it stands in JSON.
#[derive(Debug, Serialize)]
pub struct ErrorReport {
    error: Details,
}

#[derive(Debug, Serialize)]
struct Details {
    message: String,
    #[serde(flatten)]
    place: Option<Place>,
}

#[derive(Debug, Serialize)]
struct Place {
    /// A file, or a field of the request in the front's spelling.
    file: String,
    line: usize,
    column: usize,
}

impl ErrorReport {
    pub fn new(message: String, span: Option<&Span>) -> Self {
        let place = span.map(|span| {
            let (line, column) = span.line_and_column();
            Place { file: span.name().into(), line, column }
        });
        Self { error: Details { message, place } }
    }
}

impl Error {
    /// Two fields of a request exclude each other.
    pub(crate) fn conflict(spelling: &dyn Spelling, first: &str, second: &str) -> Self {
        let [first, second] = [first, second].map(|name| spelling.field(name));
        Self::Request(format!("`{first}` cannot be used with `{second}`"))
    }

    /// A field of a request means nothing without another.
    pub(crate) fn needs(spelling: &dyn Spelling, field: &str, other: &str) -> Self {
        let [field, other] = [field, other].map(|name| spelling.field(name));
        Self::Request(format!("`{field}` needs `{other}`"))
    }

    pub fn cannot_write(path: &Path, error: &io::Error) -> Self {
        let reason = match error.kind() {
            io::ErrorKind::NotFound => "its folder does not exist".into(),
            io::ErrorKind::Other => error.to_string(),
            other => other.to_string(),
        };
        Self::Request(format!("cannot write {}: {reason}", path.display()))
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> String {
        match self {
            Self::Input(error) => error.message(),
            other => other.to_string(),
        }
    }

    pub fn span(&self) -> Option<&Span> {
        match self {
            Self::Input(error) => Span::of(error),
            Self::Request(_) | Self::Output(_) => None,
        }
    }

    pub fn report(&self) -> ErrorReport {
        ErrorReport::new(self.to_string(), self.span())
    }
}

impl From<SolveError> for Error {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Rule(error) => Self::Input(error),
            other => Self::Request(other.to_string()),
        }
    }
}

impl From<hanoi_draw::TooLarge> for Error {
    fn from(error: hanoi_draw::TooLarge) -> Self {
        Self::Request(error.to_string())
    }
}
