//! `hanoi verify`.

use std::path::PathBuf;

use hanoi_api::{Conclusion, Error, Measure, Relation, VerifyRequest};

use crate::args::{FamilyArgs, LimitArgs, LongRunArgs, MethodArg, values};
use crate::terminal::Terminal;

const EXAMPLES: &str = "\
Examples:
  hanoi verify classic --formula \"2^n - 1\" -n 0..12
  hanoi verify classic --recurrence \"T(1) = 1; T(n) = 2T(n-1) + 1\"
  hanoi verify four-peg --terms 1,3,5,9,13
  hanoi verify four-peg --formula \"2^n - 1\" --at-most -n 1..50
  hanoi verify my-puzzle.toml";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    method: MethodArg,
    /// Where only an upper bound is known, search on to the limits
    #[arg(long)]
    prove: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    claim: ClaimArgs,
    #[command(flatten)]
    family: FamilyArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    long_run: LongRunArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Claim (default: those in the variant's file)")]
#[command(group = clap::ArgGroup::new("statement").multiple(true))]
struct ClaimArgs {
    /// The value in terms of n, such as "2^n - 1"
    #[arg(long, allow_hyphen_values = true, group = "statement")]
    formula: Vec<String>,
    /// Equations, such as "T(1) = 1; T(n) = 2T(n-1) + 1"
    #[arg(long, value_name = "EQUATIONS", group = "statement")]
    recurrence: Option<String>,
    /// The function under test, where the recurrence defines several
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// A quotient of polynomials, such as "x/((1-x)(1-2x))"
    #[arg(long, value_name = "SERIES", allow_hyphen_values = true, group = "statement")]
    generating_function: Option<String>,
    /// The values in order, such as 1,3,7
    #[arg(long, allow_hyphen_values = true, group = "statement")]
    terms: Option<String>,
    /// The n of the first term, or the least n that a formula is for [default: 1]
    #[arg(long, value_name = "N", value_parser = values::disk_count, allow_negative_numbers = true)]
    first: Option<u32>,
    /// A file of lines `n value`
    #[arg(long, value_name = "FILE", group = "statement")]
    b_file: Option<PathBuf>,
    /// What the claim is about [default: optimum]
    #[arg(long, value_parser = values::measure(), ignore_case = true, requires = "statement")]
    measure: Option<Measure>,
    /// The true value is at most the claimed one
    #[arg(long, conflicts_with = "at_least")]
    at_most: bool,
    /// The true value is at least the claimed one
    #[arg(long)]
    at_least: bool,
}

pub(crate) fn run(args: Args, terminal: &Terminal) -> Result<Conclusion, Error> {
    let claim = args.claim;
    let request = VerifyRequest {
        family: args.family.request(),
        search: args.long_run.search(args.method.chosen, args.prove, args.limits),
        formula: claim.formula,
        recurrence: claim.recurrence,
        function: claim.function,
        generating_function: claim.generating_function,
        terms: claim.terms,
        b_file: claim.b_file,
        first: claim.first,
        measure: claim.measure.unwrap_or_default(),
        relation: match (claim.at_most, claim.at_least) {
            (true, _) => Relation::AtMost,
            (_, true) => Relation::AtLeast,
            _ => Relation::Equal,
        },
    };
    let report = hanoi_api::verify(&request, terminal, &mut |claim| {
        if args.json { Ok(()) } else { terminal.lines(claim.lines.clone()) }
    })?;
    if args.json {
        terminal.json(&report)?;
    }
    Ok(report.conclusion)
}
