//! `hanoi play`.

mod adviser;
mod game;
mod screen;

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use adviser::Adviser;
use game::{Action, Game};
use hanoi_draw::Scene;
use hanoi_model::Peg;
use hanoi_rules::{BoardJson, Loader};
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use screen::Screen;
use serde_json::{Value, json};

use crate::args::{LimitArgs, PuzzleArgs};
use crate::exit::Exit;
use crate::failure::Failure;
use crate::output::{self, note};
use crate::signals;

/// How often it looks for advice and for signals while no key is pressed.
const TICK: Duration = Duration::from_millis(40);

const EXAMPLES: &str = "\
The moves made are printed at the end. --time-limit applies to each search for a hint [default: 10s].

Examples:
  hanoi play -n 4
  hanoi play magnetic
  hanoi play my-puzzle.toml > moves.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// At the end, print one JSON object in the place of the moves
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, loader: &Loader) -> Result<Exit, Failure> {
    let puzzle = args.puzzle.puzzle(loader)?;
    let scene = Scene::new(&puzzle)?;
    if !io::stdin().is_terminal() || !(io::stdout().is_terminal() || io::stderr().is_terminal()) {
        return Err(Failure::Request(
            "`play` needs a terminal; `check` grades a list of moves, and `show` draws one".into(),
        ));
    }
    let is_signalled = signals::defer(&Arc::default())?;
    let mut game = Game::new(&puzzle, Adviser::new(puzzle.clone(), args.limits.clone()));
    // The moves so far are printed even if a rule has failed.
    let ending = play(&mut game, &scene, &is_signalled);

    let board = puzzle.board();
    if !args.json {
        game.moves().try_for_each(|made| output::line(&board.move_sentence(&made)))?;
    }
    ending?;
    if args.json {
        output::json(&json!({
            "variant": puzzle.name(),
            "disks": board.disks().sizes(),
            "solved": game.is_solved(),
            "cost": game.paid().to_string(),
            "length": game.moves().count().to_string(),
            "end": board.stacks_json(game.position()),
            "moves": game.moves().map(|made| board.move_json(&made)).collect::<Value>(),
        }))?;
    }
    note(&game.standing());
    if is_signalled.load(Relaxed) {
        signals::exit();
    }
    Ok(Exit::Yes)
}

fn play(game: &mut Game, scene: &Scene, is_signalled: &AtomicBool) -> Result<(), Failure> {
    let (mut screen, mut is_stale) = (Screen::open()?, true);
    while !is_signalled.load(Relaxed) {
        if game.listen()? || std::mem::take(&mut is_stale) {
            screen.draw(game, scene)?;
        }
        if event::poll(TICK)? {
            is_stale = true;
            match event::read()? {
                Event::Key(key) if key.is_release() => {}
                Event::Key(key) if is_quit(key) => break,
                Event::Key(key) => {
                    action(key).into_iter().try_for_each(|action| game.act(action))?
                }
                _ => {}
            }
        }
    }
    Ok(())
}

/// In raw mode Ctrl-C is a key like any other.
fn is_quit(key: KeyEvent) -> bool {
    let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
    matches!(
        (key.code, has_control),
        (KeyCode::Char('q' | 'Q'), _) | (KeyCode::Char('c' | 'd'), true)
    )
}

fn action(key: KeyEvent) -> Option<Action> {
    let peg = |letter: char, first: char| Action::Peg(Peg::new(letter as usize - first as usize));
    Some(match key.code {
        KeyCode::Left => Action::Left,
        KeyCode::Right | KeyCode::Tab => Action::Right,
        KeyCode::Up => Action::LiftMore,
        KeyCode::Down => Action::LiftFewer,
        KeyCode::Enter => Action::Here,
        KeyCode::Esc => Action::PutBack,
        KeyCode::Backspace => Action::Undo,
        KeyCode::Char(letter) => match letter.to_ascii_lowercase() {
            digit @ '1'..='9' => peg(digit, '1'),
            letter @ 'a'..='g' => peg(letter, 'a'),
            ' ' => Action::Here,
            '+' => Action::LiftMore,
            '-' => Action::LiftFewer,
            's' => Action::Swap,
            'u' | 'z' => Action::Undo,
            'h' | '?' => Action::Hint,
            'r' => Action::Restart,
            _ => return None,
        },
        _ => return None,
    })
}
