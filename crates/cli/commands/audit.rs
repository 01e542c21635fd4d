//! `hanoi audit`.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use hanoi_audit::format::Evidence;
use hanoi_audit::{AuditError, Proof};
use hanoi_rules::words::listed;
use hanoi_rules::{Loader, SavedPuzzle};
use serde_json::json;

use crate::exit::Exit;
use crate::failure::Failure;
use crate::output::{self, note, printable, summary};

const EXAMPLES: &str = "\
Examples:
  hanoi solve four-in-a-row -n 8 --count --certificate row.cert
  hanoi audit row.cert";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A file written by `hanoi solve --certificate`
    file: PathBuf,
    /// Print one JSON object, with the puzzle in full
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, loader: &Loader) -> Result<Exit, Failure> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        Failure::Request(format!("cannot read {}: {cause}", args.file.display()))
    };
    let file = File::open(&args.file).map_err(|error| unreadable(&error))?;
    let proof = match hanoi_audit::audit(BufReader::new(file), loader) {
        Ok(proof) => proof,
        Err(AuditError::Foreign(reason)) => return Err(unreadable(&reason)),
        Err(AuditError::Rejected(reason)) => {
            match args.json {
                true => output::json(&json!({ "verdict": "rejected", "reason": reason }))?,
                false => output::line(&printable(&format!("Rejected: {reason}.")))?,
            }
            return Ok(Exit::No);
        }
    };
    let (lines, puzzle) = (statement(&proof), &proof.puzzle);
    if args.json {
        output::json(&json!({
            "verdict": "accepted",
            "status": if proof.optimum.is_some() { "optimal" } else { "unsolvable" },
            "cost": proof.optimum.as_ref().map(ToString::to_string),
            "statement": lines.join("\n"),
            "puzzle": SavedPuzzle::of(puzzle),
            "evidence": proof.evidence,
        }))?;
    } else {
        lines.iter().try_for_each(|line| output::line(&printable(line)))?;
    }
    note(match proof.evidence {
        Evidence::ThreePeg { .. } => {
            "Checked against the rules alone: a table of least costs for each disk."
        }
        _ if proof.optimum.is_some() => {
            "Checked against the rules alone: the solution, and labels that no move lowers by more than its price."
        }
        _ => {
            "Checked against the rules alone: a set of positions that holds the start, no goal, and no way out."
        }
    });
    Ok(Exit::Yes)
}

/// The name is only the file's word for the puzzle, so the rules are always spelled out.
fn statement(Proof { puzzle, optimum, .. }: &Proof) -> Vec<String> {
    let mut lines = vec![
        optimum.as_ref().map_or("Proved: there is no solution".into(), |optimum| {
            format!("Proved: the optimum is {optimum}")
        }),
        format!(
            "  for {} on pegs {},",
            summary::disks(puzzle),
            listed(puzzle.board().peg_names(), "and")
        ),
        format!("  from {} to {},", puzzle.describe_start(), puzzle.describe_goals()),
        format!("  under these rules, which the file calls \"{}\":", puzzle.name()),
    ];
    let rules = puzzle.describe_rules();
    lines.extend(
        rules
            .iter()
            .map(String::as_str)
            .chain(rules.is_empty().then_some("None."))
            .map(|rule| format!("    {rule}")),
    );
    lines
}
