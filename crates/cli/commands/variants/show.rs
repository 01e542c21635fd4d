//! `hanoi variants show`.

use hanoi_model::Price;
use hanoi_rules::{BoardJson, Cataloguing, Loader, Sizing};
use hanoi_search::Budget;
use hanoi_solve::{Solver, Steering};
use serde_json::{Value, json};

use crate::args::PuzzleArgs;
use crate::failure::Failure;
use crate::output::{self, note, printable, summary};

/// For a variant that sets no number of disks.
const SAMPLE_DISKS: u32 = 3;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  hanoi variants show magnetic\n  hanoi variants show cyclic --toml > mine.toml"
)]
pub(crate) struct Args {
    /// Print the variant's file as it was written
    #[arg(long, conflicts_with = "json")]
    toml: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

pub(super) fn run(args: &Args, loader: &Loader) -> Result<(), Failure> {
    let variant = args.puzzle.variant(loader)?;
    if args.toml {
        return Ok(output::line(loader.source(&args.puzzle.variant)?.text().trim_end())?);
    }
    let has_size = variant.listed_disks()?.or(variant.default_disks()).is_some();
    let puzzle = variant.puzzle(args.puzzle.disks.or((!has_size).then_some(SAMPLE_DISKS)))?;
    puzzle.warnings().iter().for_each(|warning| note(&format!("warning: {warning}")));
    let (board, steps) = (puzzle.board(), puzzle.legal_steps(puzzle.start())?);
    let first_moves =
        steps.iter().map(|(step, price)| (puzzle.apply(&mut puzzle.start().clone(), *step), price));
    let (methods, chosen) = Solver::new(&puzzle, &Budget::new(u64::MAX)).survey()?;

    if args.json {
        let first_moves = first_moves.map(|(made, price)| {
            let mut object = board.move_json(&made);
            object["price"] = price.to_string().into();
            object
        });
        let methods = methods.iter().map(|(method, misfit)| json!({ "method": method.name(), "fits": misfit.is_none(), "reason": misfit }));
        return Ok(output::json(&json!({
            "name": variant.name(),
            "description": variant.description(),
            "disks": board.disks().sizes(),
            "pegs": board.peg_names(),
            "start": board.stacks_json(puzzle.start()),
            "goal": puzzle.describe_goals(),
            "rules": puzzle.describe_rules(),
            "first_moves": first_moves.collect::<Value>(),
            "methods": methods.collect::<Value>(),
            "auto": chosen.map(|method| method.name()),
        }))?);
    }
    let priced =
        |price: &Price| if *price == Price::ONE { String::new() } else { format!(", for {price}") };
    let methods = methods.iter().map(|(method, misfit)| match misfit {
        Some(reason) => format!("{method:13}  no: {reason}"),
        None if chosen == Some(*method) => format!("{method:13}  fits, and is what `auto` takes"),
        None => format!("{method:13}  fits"),
    });
    let mut lines = vec![
        variant.description().map_or_else(
            || variant.name().into(),
            |description| format!("{}: {description}", variant.name()),
        ),
        format!("  {}", summary::board(&puzzle)),
        format!("  Start: {}", puzzle.describe_start()),
        format!("  Goal: {}", puzzle.describe_goals()),
    ];
    let sections: [(_, Vec<String>); 3] = [
        ("Rules", puzzle.describe_rules()),
        (
            "Legal first moves",
            first_moves
                .map(|(made, price)| format!("{}{}", board.move_sentence(&made), priced(price)))
                .collect(),
        ),
        ("Methods, fastest first", methods.collect()),
    ];
    for (title, items) in sections {
        lines.extend([
            String::new(),
            format!("{title}:{}", if items.is_empty() { " none" } else { "" }),
        ]);
        lines.extend(items.iter().map(|item| format!("  {item}")));
    }
    Ok(lines.iter().try_for_each(|line| output::line(&printable(line)))?)
}
