//! `solve --all`.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;

use hanoi_rules::{BoardJson, Puzzle};
use hanoi_solve::{AllSolutions, Answer, SolutionCount};
use num_bigint::BigUint;

use super::MAX_MOVES_ON_TERMINAL;
use super::reply::{Body, Reply};
use crate::exit::Exit;
use crate::failure::Failure;
use crate::output::{self, MoveStyle, MoveWriter, note};

pub(super) fn print(
    puzzle: &Puzzle,
    (answer, all): (Answer, Option<AllSolutions>),
    style: &MoveStyle,
    limit: Option<u64>,
) -> Result<Exit, Failure> {
    let mut reply = Reply::new(puzzle, &answer);
    let Some(all) = all else {
        reply.print(Body::Nothing, style)?;
        return Ok(Exit::of_answer(&answer));
    };
    let count = all.count();
    reply.add_count(&count);
    reply.say();
    if count == SolutionCount::Endless {
        note("Only those with the fewest moves are listed.");
    }

    let (mut out, as_json) = (output::stdout(), matches!(style, MoveStyle::Json));
    if as_json {
        reply.open_array(&mut out, "solutions")?;
    }
    let is_guarded = limit.is_none() && io::stdout().is_terminal();
    let (mut writer, mut listed, mut moves) =
        (MoveWriter::new(style, puzzle.board()), 0, BigUint::ZERO);
    all.try_for_each(|solution| {
        moves += solution.length();
        if limit == Some(listed) || is_guarded && moves > MAX_MOVES_ON_TERMINAL.into() {
            out.flush()?;
            note(&format!("Stopped after {listed} of them; `--limit` sets how many."));
            return Ok::<_, Failure>(ControlFlow::Break(()));
        }
        if listed > 0 {
            out.write_all(if as_json { b"," } else { b"\n" })?;
        }
        if as_json {
            write!(
                out,
                r#"{{"length":"{}","end":{},"moves":["#,
                solution.length(),
                puzzle.board().stacks_json(solution.end())
            )?;
        }
        writer.write(&mut out, &solution, BigUint::ZERO, None)?;
        out.write_all(if as_json { b"]}" } else { b"" })?;
        listed += 1;
        Ok(ControlFlow::Continue(()))
    })?;
    out.write_all(if as_json { b"]}\n" } else { b"" })?;
    out.flush()?;
    Ok(Exit::Yes)
}
