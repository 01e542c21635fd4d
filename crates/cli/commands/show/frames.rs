//! Positions on standard output: one under another, or each in the place of the last.

use std::io::{self, Write};
use std::time::Duration;

use hanoi_draw::{Film, Held, Scene, TextArt};
use hanoi_model::{Move, abridged};
use hanoi_rules::Puzzle;
use num_bigint::BigUint;
use ratatui::crossterm::cursor::MoveToPreviousLine;
use ratatui::crossterm::queue;
use ratatui::crossterm::terminal::{Clear, ClearType};

use crate::failure::Failure;
use crate::output::{self, note, printable, terminal};

fn art<'a>(scene: &'a Scene, film: &Film) -> TextArt<'a> {
    TextArt::new(scene, scene.levels(film), terminal::columns(), terminal::is_coloured())
}

fn caption(puzzle: &Puzzle, number: &BigUint, made: Option<Move>) -> String {
    match made {
        Some(made) => {
            format!("{}. {}", abridged(number), printable(&puzzle.board().move_sentence(&made)))
        }
        None if *number == BigUint::ZERO => "Start".into(),
        None => format!("After move {}", abridged(number)),
    }
}

pub(super) fn print(scene: &Scene, puzzle: &Puzzle, film: &Film) -> io::Result<()> {
    let (art, mut out) = (art(scene, film), output::stdout());
    for (number, made, position) in film.frames(puzzle) {
        if !film.steps.is_empty() {
            writeln!(
                out,
                "{}{}",
                if made.is_some() { "\n" } else { "" },
                caption(puzzle, &number, made)
            )?;
        }
        for row in art.rows(&position, None, 0).iter().skip_while(|row| row.is_empty()) {
            writeln!(out, "{}", terminal::painted(row))?;
        }
    }
    scene.legend().iter().try_for_each(|legend| writeln!(out, "\n{legend}"))?;
    out.flush()
}

pub(super) fn animate(
    scene: &Scene,
    puzzle: &Puzzle,
    film: &Film,
    speed: f64,
) -> Result<(), Failure> {
    let Some((columns, rows)) = terminal::size() else {
        note("Standard output is no terminal, so the steps are printed one under another.");
        return Ok(print(scene, puzzle, film)?);
    };
    let (art, sky) =
        (art(scene, film), film.steps.iter().map(|step| step.lifted()).max().unwrap_or(0));
    let height = art.height(sky) + 1;
    if height >= rows || art.width() > columns {
        return Err(Failure::Request(format!(
            "the picture needs a terminal of {} columns and {} rows, and this has {columns} and {rows}; `--html FILE` has room for it",
            art.width(),
            height + 1
        )));
    }
    let mut out = output::stdout();
    scene.legend().iter().try_for_each(|legend| writeln!(out, "{legend}"))?;
    write!(out, "{}", "\n".repeat(height))?;
    let mut draw = |position: &_, held, caption: &str, share: f64| {
        queue!(out, MoveToPreviousLine(height as u16))?;
        // A caption that wrapped would push the next picture down. No character takes over two columns.
        let fits = caption.chars().scan(0, |used, letter| {
            *used += if letter.is_ascii() { 1 } else { 2 };
            (*used < columns).then_some(letter)
        });
        for line in
            art.rows(position, held, sky).iter().map(terminal::painted).chain([fits.collect()])
        {
            writeln!(out, "{line}{}", Clear(ClearType::UntilNewLine))?;
        }
        out.flush()?;
        std::thread::sleep(Duration::from_secs_f64(share / speed));
        io::Result::Ok(())
    };
    let mut before = film.start.clone();
    for (number, made, position) in film.frames(puzzle) {
        let caption = caption(puzzle, &number, made);
        if let Some(Move { step, partner: None, .. }) = made {
            for over in [step.from, step.to] {
                draw(
                    &before,
                    Some(Held { from: step.from, count: step.lifted(), over }),
                    &caption,
                    0.25,
                )?;
            }
        }
        draw(
            &position,
            None,
            &caption,
            if made.is_some_and(|made| made.partner.is_none()) { 0.5 } else { 1.0 },
        )?;
        before = position;
    }
    Ok(())
}
