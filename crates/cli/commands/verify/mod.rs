//! `hanoi verify`.

mod finding;

use std::path::PathBuf;

use finding::Finding;
use hanoi_claims::{Claim, Measure, Relation, Series, Verdict};
use hanoi_rules::{Amending, Error, Loader, Sizing, Source};
use serde_json::json;

use crate::args::{self, FamilyArgs, LimitArgs, LongRunArgs, MethodArg};
use crate::exit::Exit;
use crate::failure::Failure;
use crate::output::{self, ProgressLine, printable, summary};
use crate::session::{Session, Subject};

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
    #[arg(long, value_name = "NAME", requires = "recurrence")]
    function: Option<String>,
    /// The values in order, such as 1,3,7
    #[arg(long, allow_hyphen_values = true, group = "statement")]
    terms: Option<String>,
    /// The n of the first term, or the least n that a formula is for [default: 1]
    #[arg(long, value_name = "N", value_parser = args::disk_count, allow_negative_numbers = true, requires = "statement", conflicts_with = "b_file")]
    first: Option<u32>,
    /// A file of lines `n value`
    #[arg(long, value_name = "FILE", group = "statement")]
    b_file: Option<PathBuf>,
    /// What the claim is about [default: optimum]
    #[arg(long, value_parser = args::measure(), ignore_case = true, requires = "statement")]
    measure: Option<Measure>,
    /// The true value is at most the claimed one
    #[arg(long, conflicts_with = "at_least")]
    at_most: bool,
    /// The true value is at least the claimed one
    #[arg(long)]
    at_least: bool,
}

impl ClaimArgs {
    fn claims(&self) -> Result<Vec<Claim>, Error> {
        let function =
            self.function.as_ref().map(|name| (name.clone(), Source::inline("--function", name)));
        let formulas = self
            .formula
            .iter()
            .map(|text| Claim::formula(text, &Source::inline("--formula", text), self.first));
        let others = [
            self.recurrence.as_ref().map(|text| {
                Claim::recurrence(
                    text,
                    &Source::inline("--recurrence", text),
                    function.as_ref(),
                    self.first,
                )
            }),
            self.terms
                .as_ref()
                .map(|text| Claim::terms(&Source::inline("--terms", text), self.first)),
            self.b_file.as_deref().map(Claim::b_file),
        ];
        let mut claims: Vec<Claim> =
            formulas.chain(others.into_iter().flatten()).collect::<Result<_, _>>()?;
        claims.iter_mut().for_each(|claim| claim.measure = self.measure.unwrap_or_default());
        Ok(claims)
    }

    fn relation(&self) -> Relation {
        match (self.at_most, self.at_least) {
            (true, _) => Relation::AtMost,
            (_, true) => Relation::AtLeast,
            _ => Relation::Equal,
        }
    }
}

pub(crate) fn run(args: &Args, loader: &Loader) -> Result<Exit, Failure> {
    let (file, family) = args.family.family(loader)?;
    let mut claims: Vec<_> = args.claim.claims()?.into_iter().map(|claim| (claim, None)).collect();
    if claims.is_empty() {
        claims = file
            .claims()
            .iter()
            .map(|written| Ok((Claim::of_file(written)?, Some(written))))
            .collect::<Result<_, Error>>()?;
    }
    let Some((first_claim, _)) = claims.first() else {
        let advice = "give `--formula`, `--recurrence`, `--terms` or `--b-file`, or add `[[claims]]` to the file";
        return Err(Failure::Request(format!("{} has no claims to test; {advice}", file.name())));
    };
    let first = args.family.disks.as_ref().map_or(first_claim.first(), |sizes| {
        first_claim.first().clamp(*sizes.start(), *sizes.end())
    });
    let first = family(first)?.listed_disks()?.unwrap_or(first);
    summary::restate_family(&family, args.family.growing_pegs(), first)?;

    let sizes =
        args.family.disks.as_ref().map(|sizes| format!(" -n {}..{}", sizes.start(), sizes.end()));
    let question = format!(
        "verify{} --method {}{}",
        sizes.unwrap_or_default(),
        args.method.chosen,
        if args.prove { " --prove" } else { "" }
    );
    let session =
        Session::open(&args.long_run, &args.limits, || Subject::family(&family, first), &question)?;
    let (budget, progress) = ProgressLine::watch(session.budget(&args.limits), None);
    let (mut objects, mut exits) = (Vec::new(), Vec::new());
    for (mut claim, written) in claims {
        claim.relation = args.claim.relation();
        let own_family = |disks| {
            family(disks).map(|variant| {
                written.map_or(variant.clone(), |written| variant.for_claim(written))
            })
        };
        let series = Series::new(&own_family, claim.measure, &budget)
            .method(args.method.chosen)
            .tuning(args.limits.tuning())
            .prove(args.prove);
        let report = hanoi_claims::verify(&mut claim, series, args.family.disks.clone())?;
        let Some(disks) = report.first_size() else { continue };
        let disks = report.counterexample.as_ref().map_or(disks, |example| example.term.disks);
        let puzzle = own_family(disks)?.puzzle(Some(disks))?;
        let finding = Finding {
            claim: &claim,
            report: &report,
            puzzle: &puzzle,
            has_own_ends: written.is_some_and(|written| written.has_own_ends()),
        };
        if args.json {
            objects.push(finding.object());
        } else {
            progress.aside(|| {
                finding.lines().iter().try_for_each(|line| output::line(&printable(line)))
            })?;
        }
        exits.push(match report.verdict() {
            Verdict::Holds => Exit::Yes,
            Verdict::Refuted => Exit::No,
            Verdict::Undecided => Exit::Undecided,
        });
    }
    drop(progress);
    let ending = session.close(None);
    ending.say();
    if exits.is_empty() {
        return Err(Failure::Request("no claim speaks of any of those numbers of disks; leave `-n` out to test the ones it does".into()));
    }
    if args.json {
        let mut reply = json!({ "variant": file.name(), "claims": objects });
        ending.add_to(&mut reply);
        output::json(&reply)?;
    }
    Ok(Exit::worst(exits))
}
