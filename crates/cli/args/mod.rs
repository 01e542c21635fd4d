//! The command line, and the groups of flags that several commands share.

mod hosts;
mod limits;
mod long_run;
mod puzzle;
mod sizes;
mod stretch;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, Parser, Subcommand};
use hanoi_claims::Measure;
use hanoi_solve::Method;
pub(crate) use limits::LimitArgs;
pub(crate) use long_run::LongRunArgs;
pub(crate) use puzzle::{FamilyArgs, PuzzleArgs};
pub(crate) use sizes::{disk_count, move_range};
pub(crate) use stretch::StretchArgs;

use crate::commands::{
    audit, check, completions, explore, graph, man, play, pose, sequence, show, solve, variants,
    verify,
};
use crate::failure::Failure;

const AFTER_HELP: &str = "\
Exit codes: 0 yes, 1 no, 2 bad input, 3 proved unsolvable, 4 undecided.

Examples:
  hanoi solve four-peg -n 8
  hanoi solve my-puzzle.toml -n 12 --count
  hanoi verify classic --formula \"2^n - 1\" -n 0..12
  hanoi show magnetic --animate
  hanoi variants list";

/// Provably cheapest solutions to the Tower of Hanoi and its variants.
#[derive(Debug, Parser)]
#[command(name = "hanoi", version, after_help = AFTER_HELP, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Find a cheapest solution
    Solve(Box<solve::Args>),
    /// Count the positions at each distance from the start
    Explore(explore::Args),
    /// Print one value for each number of disks, as an OEIS b-file
    Sequence(sequence::Args),
    /// Test a formula, a recurrence, a list of terms, or the claims in a variant file
    Verify(verify::Args),
    /// Grade move lists, or the output of a program
    Check(Box<check::Args>),
    /// Check a certificate, with the rules alone
    Audit(audit::Args),
    /// Draw a position or a solution: in the terminal, as SVG, or as a web page
    Show(Box<show::Args>),
    /// Try the puzzle yourself, in the terminal
    Play(play::Args),
    /// Make a seeded set of problems, each with its optimum
    Pose(pose::Args),
    /// Export or draw the graph of reachable positions
    Graph(graph::Args),
    /// Look at the catalogue and the kinds of rule, or start a variant of your own
    #[command(subcommand)]
    Variants(variants::Args),
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Args),
    /// Print the manual page
    Man(man::Args),
}

pub(crate) fn parse() -> Result<Command, Failure> {
    Ok(Arguments::try_parse()?.command)
}

/// Every command and flag, with its help.
pub(crate) fn description() -> clap::Command {
    Arguments::command()
}

#[derive(Debug, clap::Args)]
pub(crate) struct MethodArg {
    /// How to find the answer
    #[arg(long = "method", value_name = "METHOD", default_value = "auto", value_parser = method(), ignore_case = true)]
    pub(crate) chosen: Method,
}

/// Reads one of `all` by its name, in any letter case.
fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |word: String| {
        all.iter()
            .copied()
            .find(|item| name(*item).eq_ignore_ascii_case(&word))
            .ok_or("no such value")
    };
    PossibleValuesParser::new(all.iter().map(|item| name(*item))).try_map(find)
}

pub(crate) fn method() -> impl TypedValueParser<Value = Method> {
    one_of(Method::ALL, Method::name)
}

pub(crate) fn measure() -> impl TypedValueParser<Value = Measure> {
    one_of(&Measure::ALL, Measure::name)
}
