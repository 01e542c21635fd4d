//! `hanoi sequence`.

use hanoi_claims::{Measure, Number, Obstacle, Series, Standing, Term};
use hanoi_rules::words::counted;
use hanoi_rules::{Loader, Sizing};
use hanoi_search::{Metering, StopReason};
use serde_json::{Value, json};

use crate::args::{self, FamilyArgs, LimitArgs, LongRunArgs, MethodArg};
use crate::exit::Exit;
use crate::failure::Failure;
use crate::output::{self, ProgressLine, note, summary};
use crate::session::{Session, Subject};

const EXAMPLES: &str = "\
Examples:
  hanoi sequence four-in-a-row -n 1..15
  hanoi sequence cyclic -n 1..12 --guess
  hanoi sequence -n 1..6 --measure mean-distance
  hanoi sequence -n 2..7 --pegs \"n+1\"";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// What to measure
    #[arg(long, default_value = "optimum", value_parser = args::measure(), ignore_case = true)]
    measure: Measure,
    /// Offer the shortest linear recurrence that fits with terms to spare
    #[arg(long)]
    guess: bool,
    #[command(flatten)]
    method: MethodArg,
    /// Accept no mere upper bound: search on, and exit with 4 if a gap stays open
    #[arg(long)]
    prove: bool,
    /// Print one JSON object, with each term's standing
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    family: FamilyArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    long_run: LongRunArgs,
}

pub(crate) fn run(args: &Args, loader: &Loader) -> Result<Exit, Failure> {
    let (_, family) = args.family.family(loader)?;
    let sizes = match args.family.disks.clone() {
        Some(sizes) => sizes,
        None => {
            let variant = family(1)?;
            variant
                .listed_disks()?
                .map_or(1..=variant.default_disks().unwrap_or(1).max(1), |only| only..=only)
        }
    };
    summary::restate_family(&family, args.family.growing_pegs(), *sizes.start())?;
    let (measure, prove) = (args.measure.name(), if args.prove { " --prove" } else { "" });
    let question = format!(
        "sequence -n {}..{} --measure {measure} --method {}{prove}",
        sizes.start(),
        sizes.end(),
        args.method.chosen
    );
    let session = Session::open(
        &args.long_run,
        &args.limits,
        || Subject::family(&family, *sizes.start()),
        &question,
    )?;
    let (budget, progress) = ProgressLine::watch(session.budget(&args.limits), None);
    let mut series = Series::new(&family, args.measure, &budget)
        .method(args.method.chosen)
        .tuning(args.limits.tuning())
        .prove(args.prove);
    let (mut objects, mut exits, mut exact) = (Vec::new(), Vec::new(), Vec::<Number>::new());
    let mut lease = budget.lease();
    for disks in sizes.clone() {
        let term = series.term(disks)?;
        // These two keep every term until the end: as a number, as digits, and as printed.
        let kept = term.standing.value().filter(|_| args.json || args.guess).map(Number::bytes);
        if let Err(reason) = lease.grow(kept.map_or(0, |bytes| 1024 + 8 * bytes)) {
            note(&format!("Undecided from n = {disks} on: {reason} by the terms kept."));
            exits.push(Exit::Undecided);
            break;
        }
        if args.json {
            objects.push(object(&term, args.measure));
        } else {
            progress.aside(|| print_line(&term, args))?;
        }
        exits.push(match &term.standing {
            Standing::Open { .. } => Exit::Undecided,
            Standing::Between(..) if args.prove => Exit::Undecided,
            Standing::Infinite(_) => Exit::Unsolvable,
            _ => Exit::Yes,
        });
        // A limit leaves a line for each later size, but a user who interrupts wants the end.
        let is_cut_off = matches!(
            term.standing,
            Standing::Open {
                reason: Obstacle::Stopped(StopReason::Interrupted | StopReason::PeerLost),
                ..
            }
        );
        if let Standing::Exact(value, _) = term.standing
            && args.guess
            && exact.len() as u32 == disks - sizes.start()
        {
            exact.push(value);
        }
        if is_cut_off {
            break;
        }
    }
    drop(progress);
    let ending = session.close(None);
    ending.say();

    let mut reply = json!({ "measure": args.measure.name(), "terms": objects });
    ending.add_to(&mut reply);
    if args.guess {
        let guess = hanoi_claims::guess(*sizes.start(), &exact);
        note(&match &guess {
            Some(guess) => format!(
                "The guess fits {} with {} to spare. It is not proved.",
                counted(exact.len(), "term"),
                guess.spare_terms
            ),
            None => format!(
                "No guess: no linear recurrence fits {} with two to spare.",
                counted(exact.len(), "proved term")
            ),
        });
        reply["guess"] = json!(guess.as_ref().map(|guess| &guess.recurrence));
        if let Some(guess) = guess.filter(|_| !args.json) {
            output::line(&format!("# guess: {}", guess.recurrence))?;
        }
    }
    if args.json {
        output::json(&reply)?;
    }
    // A size without a solution is a finding like any other, unless it is all there is.
    let exit = Exit::worst(exits.iter().copied());
    Ok(if exit == Exit::Unsolvable && exits.contains(&Exit::Yes) { Exit::Yes } else { exit })
}

/// A size with no value becomes a comment, which keeps the b-file valid.
fn print_line(term: &Term, args: &Args) -> std::io::Result<()> {
    let (disks, show) = (term.disks, |value| args.measure.show(value));
    match &term.standing {
        Standing::Exact(value, _) => output::line(&format!("{disks} {}", show(value)))?,
        Standing::Between(low, high) if args.prove => {
            output::line(&format!("# {disks} undecided: from {} to {}", show(low), show(high)))?
        }
        Standing::Between(_, value) => {
            output::line(&format!("{disks} {}", show(value)))?;
            note(&format!(
                "warning: the term for n = {disks} is only an upper bound; `--prove` searches further"
            ));
        }
        Standing::Infinite(reason) => output::line(&format!("# {disks} has no value: {reason}"))?,
        Standing::Open { reason, .. } => output::line(&format!("# {disks} undecided: {reason}"))?,
    }
    if let Some([from, to]) = &term.farthest {
        note(&format!("  a farthest pair at n = {disks}: from \"{from}\" to \"{to}\""));
    }
    Ok(())
}

fn object(term: &Term, measure: Measure) -> Value {
    let standing = &term.standing;
    let mut object = json!({
        "disks": term.disks,
        "value": standing.value().map(|value| measure.show(value)),
        "status": standing.status(),
        "method": term.method.name(),
    });
    match standing {
        Standing::Exact(_, basis) => object["basis"] = summary::basis_word(Some(*basis)).into(),
        Standing::Between(..) => object["basis"] = summary::basis_word(None).into(),
        Standing::Infinite(reason) => object["reason"] = json!(reason),
        Standing::Open { reason, .. } => object["reason"] = reason.to_string().into(),
    }
    if let Standing::Between(at_least, _) | Standing::Open { at_least, .. } = standing {
        object["lower_bound"] = measure.show(at_least).into();
    }
    if let Some(pair) = &term.farthest {
        object["farthest_pair"] = json!(pair);
    }
    object
}
