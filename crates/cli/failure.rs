//! Why a command could not give its answer, and how the user is told.

use std::io::{self, IsTerminal};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use hanoi_rules::{Place, Spans};
use hanoi_solve::SolveError;
use serde_json::json;

use crate::exit::Exit;
use crate::output::{self, printable};

/// Around a mistake in a very long line, this many bytes are shown to each side.
const CONTEXT_BYTES: usize = 60;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Arguments(#[from] clap::Error),
    #[error(transparent)]
    Input(#[from] hanoi_rules::Error),
    #[error(transparent)]
    Solve(SolveError),
    /// A request that is well formed and cannot be met.
    #[error("{0}")]
    Request(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Rule(error) => Self::Input(error),
            other => Self::Solve(other),
        }
    }
}

impl From<hanoi_draw::TooLarge> for Failure {
    fn from(error: hanoi_draw::TooLarge) -> Self {
        Self::Request(error.to_string())
    }
}

impl Failure {
    pub(crate) fn report(self, as_json: bool) -> Exit {
        match &self {
            // Whoever closed the pipe has what they wanted.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return Exit::Yes,
            Self::Arguments(error) => {
                _ = error.print();
                if !error.use_stderr() {
                    return Exit::Yes;
                }
            }
            Self::Input(error) => show(&error.message(), error.place()),
            other => show(&other.to_string(), None),
        }
        if as_json && !matches!(self, Self::Output(_)) {
            let text = self.to_string();
            let message =
                text.trim_start_matches("error: ").split("\n\nUsage:").next().unwrap_or_default();
            let mut error = json!({ "message": message.split("\n\nFor more information").next() });
            if let Self::Input(input) = &self
                && let Some(place) = input.place()
            {
                (error["file"], error["line"], error["column"]) = (
                    json!(place.name()),
                    json!(place.line_and_column().0),
                    json!(place.line_and_column().1),
                );
            }
            _ = output::json(&json!({ "error": error }));
        }
        Exit::BadInput
    }
}

fn show(message: &str, place: Option<&Place>) {
    let mut report = Group::with_title(Level::ERROR.primary_title(printable(message)));
    if let Some(place) = place {
        let (text, span) = place.context();
        let line_start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let line_end =
            text[span.start..].find(['\r', '\n']).map_or(text.len(), |at| span.start + at);
        let first =
            line_start.max(text.floor_char_boundary(span.start.saturating_sub(CONTEXT_BYTES)));
        let last = line_end.min(text.floor_char_boundary(span.start + 2 * CONTEXT_BYTES));
        let marked = AnnotationKind::Primary.span(span.start - first..span.end.min(last) - first);
        let snippet = Snippet::source(&text[first..last])
            .line_start(place.line_and_column().0)
            .annotation(marked);
        // The snippet counts its own column, which is wrong once the line's start is cut off.
        report = match first == line_start {
            true => report.element(snippet.path(printable(place.name()))),
            false => report
                .element(snippet)
                .element(Level::NOTE.message(format!("at {}", printable(&place.to_string())))),
        };
    }
    let is_coloured = io::stderr().is_terminal() && output::terminal::allows_colour();
    let renderer = if is_coloured { Renderer::styled() } else { Renderer::plain() };
    output::to_stderr(&renderer.render(&[report]));
}
