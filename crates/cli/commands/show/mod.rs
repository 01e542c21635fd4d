//! `hanoi show`.

mod frames;

use std::path::PathBuf;

use hanoi_draw::{Film, MAX_PAGE_MOVES, MAX_STRIP_MOVES, Scene};
use hanoi_model::abridged;
use hanoi_rules::words::counted;
use hanoi_rules::{Amending, BoardJson, Loader, Puzzle};
use hanoi_solve::{Answer, Outcome, Solution, Solver, Steering};
use num_bigint::BigUint;
use serde_json::{Value, json};

use crate::args::{LimitArgs, MethodArg, PuzzleArgs, StretchArgs};
use crate::exit::Exit;
use crate::failure::Failure;
use crate::output::page::{self, Standing};
use crate::output::{self, ProgressLine, file, note, summary};

const MAX_TEXT_MOVES: usize = 10_000;

const EXAMPLES: &str = "\
Examples:
  hanoi show -n 3
  hanoi show magnetic -n 4 --animate
  hanoi show --position \"4 1|3|2\"
  hanoi show four-peg -n 5 --html reve.html --svg reve.svg
  hanoi show -n 64 --moves 1000000..1000010";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Play the moves in one place on the terminal
    #[arg(long, conflicts_with = "json")]
    animate: bool,
    /// With --animate, the moves in a second
    #[arg(long, value_name = "N", default_value_t = 2.0, value_parser = speed, requires = "animate")]
    speed: f64,
    /// Write the steps side by side, for a paper or a worksheet
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Write a web page that plays the moves, and needs no network
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one JSON object, with each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    method: MethodArg,
    /// Only this position, in any of the forms of --start; nothing is solved
    #[arg(
        long,
        value_name = "POSITION",
        group = "choice",
        conflicts_with = "start",
        help_heading = "What to print"
    )]
    position: Option<String>,
    #[command(flatten)]
    stretch: StretchArgs,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

fn speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.trim().parse().ok().filter(|speed| (0.01..=10_000.0).contains(speed));
    speed.ok_or("expected a number of moves a second, from 0.01 to 10000")
}

pub(crate) fn run(args: &Args, loader: &Loader) -> Result<Exit, Failure> {
    let (budget, mut variant) = (args.limits.budget(), args.puzzle.variant(loader)?);
    if let Some(position) = &args.position {
        variant = variant.with_start_from("--position", position)?;
    }
    let puzzle = variant.puzzle(args.puzzle.disks)?;
    let scene = Scene::new(&puzzle)?;
    let files = [&args.svg, &args.html].into_iter().flatten();
    files.clone().try_for_each(|path| file::check_target(path, &[&args.puzzle.variant]))?;

    let answer = args.position.is_none().then(|| {
        summary::restate(&puzzle);
        let (budget, _progress) =
            ProgressLine::watch(budget.clone(), summary::most_positions(&puzzle));
        Solver::new(&puzzle, &budget)
            .method(args.method.chosen)
            .tuning(args.limits.tuning())
            .solve()
    });
    let answer = answer.transpose()?;
    let film = match answer.as_ref().and_then(|answer| answer.outcome.solution()) {
        Some(solution) => args.film(solution)?,
        None => Film::still(puzzle.start().clone()),
    };
    let result = answer.as_ref().map(summary::result);

    if let Some(path) = &args.svg {
        file::save(path, &hanoi_draw::strip(&scene, &film))?;
    }
    if let Some(path) = &args.html {
        let lines =
            vec![result.clone().unwrap_or_else(|| "A position; no solution was asked for.".into())];
        let is_good =
            answer.as_ref().is_none_or(|answer| matches!(answer.outcome, Outcome::Optimal(..)));
        page::save(
            path,
            (&variant, &puzzle),
            &film,
            Standing { lines, is_good, refusal: None },
            &budget,
        )?;
    }
    if args.json {
        output::json(&object(&puzzle, answer.as_ref(), &film))?;
    } else if args.animate {
        frames::animate(&scene, &puzzle, &film, args.speed)?;
    } else if files.count() == 0 {
        frames::print(&scene, &puzzle, &film)?;
    }
    result.iter().for_each(|result| note(result));
    Ok(answer.as_ref().map_or(Exit::Yes, Exit::of_answer))
}

impl Args {
    fn film(&self, solution: &Solution) -> Result<Film, Failure> {
        let whole = || (BigUint::ZERO, solution.length().clone());
        let (skipped, count) = self.stretch.of(solution)?.unwrap_or_else(whole);
        let (most, medium) = match (&self.svg, &self.html) {
            (Some(_), _) => (MAX_STRIP_MOVES, "a strip"),
            (_, Some(_)) => (MAX_PAGE_MOVES, "a page"),
            _ => (MAX_TEXT_MOVES, "`show`"),
        };
        let Some(count) = usize::try_from(&count).ok().filter(|count| *count <= most) else {
            return Err(Failure::Request(format!(
                "that is {}, and {medium} takes up to {most}; choose some with `--moves K..L`, as in `--moves 1..{most}`",
                counted(abridged(&count), "move")
            )));
        };
        let start = solution.position_after(skipped.clone()).expect("the stretch is in range");
        let steps =
            solution.moves_after(skipped.clone()).take(count).map(|made| made.step).collect();
        Ok(Film { start, skipped, steps })
    }
}

fn object(puzzle: &Puzzle, answer: Option<&Answer>, film: &Film) -> Value {
    let (board, solution) = (puzzle.board(), answer.and_then(|answer| answer.outcome.solution()));
    let frames = film.frames(puzzle).map(|(number, made, position)| {
        json!({ "after": number.to_string(), "move": made.map(|made| board.move_json(&made)), "position": board.stacks_json(&position) })
    });
    json!({
        "variant": puzzle.name(),
        "disks": board.disks().sizes(),
        "pegs": board.peg_names(),
        "status": answer.map(|answer| answer.outcome.status()),
        "cost": solution.map(|solution| solution.cost().to_string()),
        "length": solution.map(|solution| solution.length().to_string()),
        "frames": frames.collect::<Value>(),
    })
}
