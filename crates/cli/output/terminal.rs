//! What standard output can show.

use std::io::{self, IsTerminal};

use anstyle::{Ansi256Color, RgbColor, Style};
use hanoi_draw::{Rgb, Row};

/// For a pipe or a file.
const ASSUMED_COLUMNS: usize = 200;

pub(crate) fn allows_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

pub(crate) fn is_coloured() -> bool {
    io::stdout().is_terminal() && allows_colour()
}

/// Columns and rows, on a terminal.
pub(crate) fn size() -> Option<(usize, usize)> {
    let size = io::stdout().is_terminal().then(|| ratatui::crossterm::terminal::size().ok())?;
    Some(
        size.filter(|(columns, _)| *columns > 0)
            .map_or((80, 24), |(columns, rows)| (columns.into(), rows.into())),
    )
}

pub(crate) fn columns() -> usize {
    size().map_or(ASSUMED_COLUMNS, |(columns, _)| columns)
}

/// The nearest of the 256 colours that every colour terminal has.
pub(crate) fn indexed(Rgb(red, green, blue): Rgb) -> Ansi256Color {
    anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue))
}

pub(crate) fn painted(row: &Row) -> String {
    let paint = |run: &hanoi_draw::Run| {
        let colour = |shade: Option<Rgb>| shade.map(|shade| indexed(shade).into());
        let style = Style::new().fg_color(colour(run.ink)).bg_color(colour(run.paper));
        format!("{style}{}{style:#}", run.text)
    };
    row.iter().map(paint).collect()
}
