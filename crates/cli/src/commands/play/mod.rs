//! `hanoi play`.

mod screen;

use std::io::{self, IsTerminal};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use hanoi_api::{Action, Conclusion, Error, Game, HintResult, PlayRequest};
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use screen::Screen;

use crate::args::{LimitArgs, PuzzleArgs};
use crate::terminal::Terminal;

/// How often it looks for a hint and for signals while no key is pressed.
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

pub(crate) fn run(args: Args, terminal: &Terminal) -> Result<Conclusion, Error> {
    let request = PlayRequest { puzzle: args.puzzle.request(), limits: args.limits.request() };
    let mut game = Game::new(&request, terminal)?;
    if !io::stdin().is_terminal() || !(io::stdout().is_terminal() || io::stderr().is_terminal()) {
        return Err(Error::Request(
            "`play` needs a terminal; `check` grades a list of moves, and `show` draws one".into(),
        ));
    }
    terminal.deferred_signals()?.defer_during(|is_signalled| {
        let ending = play(&mut game, is_signalled);
        if args.json {
            ending.and_then(|()| terminal.json(&game.report()))?;
        } else {
            // The moves so far are printed even if a rule has failed.
            let board = game.puzzle().board();
            terminal.lines(game.moves().map(|made| board.move_sentence(&made))).and(ending)?;
        }
        terminal.summary([game.summary()]);
        Ok(Conclusion::Yes)
    })
}

fn play(game: &mut Game, is_signalled: &AtomicBool) -> Result<(), Error> {
    let mut screen = Screen::open()?;
    let mut is_stale = true;
    // Hints are searched for on another thread, so that the keys never wait for them.
    let mut search: Option<JoinHandle<Result<HintResult, Error>>> = None;
    while !is_signalled.load(Relaxed) {
        if let Some(finished) = search.take_if(|search| search.is_finished()) {
            game.learn(finished.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            is_stale = true;
        }
        search =
            search.or_else(|| game.take_hint_search().map(|search| thread::spawn(|| search.run())));
        if is_stale {
            screen.draw(game)?;
        }
        is_stale = event::poll(TICK)?;
        if is_stale
            && let Event::Key(key) = event::read()?
            && !key.is_release()
        {
            if is_quit(key) {
                break;
            }
            action(key).map_or(Ok(()), |action| game.act(action))?;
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
    let peg = |letter: char, first: char| Action::Peg(letter as usize - first as usize);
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
