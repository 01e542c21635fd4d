//! `hanoi solve`.

mod all;
mod certificate;
mod part;
mod reply;

use std::path::PathBuf;

use certificate::Pending;
use hanoi_rules::{Loader, Sizing};
use hanoi_search::Metering;
use hanoi_solve::{
    AllSolutions, Detour, MAX_TALLY_DISKS, Outcome, SolutionCount, Solver, Steering,
};
use part::Part;
use reply::{Body, Reply};

use crate::args::{LimitArgs, LongRunArgs, MethodArg, PuzzleArgs};
use crate::exit::Exit;
use crate::failure::Failure;
use crate::output::{self, MoveStyle, ProgressLine, Template, summary};
use crate::session::{Session, Subject};

/// More would only scroll past.
const MAX_MOVES_ON_TERMINAL: u32 = 100_000;

const EXAMPLES: &str = "\
Examples:
  hanoi solve four-peg -n 8
  hanoi solve --start \"3|2 1|\" --goal \"2 1|3|\"
  hanoi solve -n 64 --move 10^18
  hanoi solve cyclic -n 4 --template \"{step}: {from} -> {to}\"";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    method: MethodArg,
    /// Accept no mere upper bound: search on, and exit with 4 if the gap stays open
    #[arg(long)]
    prove: bool,
    /// The best solution through this position, and whether that is an optimal one
    #[arg(long, value_name = "POSITION", conflicts_with_all = ["all", "count_solutions"])]
    via: Option<String>,
    /// Write evidence for the result, which `hanoi audit` checks. Implies --prove
    #[arg(long, value_name = "FILE", conflicts_with_all = ["via", "all", "hosts"])]
    certificate: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The wording of a move, with {step}, {disk}, {from}, {to}, {colour}, {face}, {lifted} and {swapped_with}
    #[arg(long, allow_hyphen_values = true)]
    template: Option<String>,
    #[command(flatten)]
    part: Part,
    /// With --all, stop after this many solutions
    #[arg(long, value_name = "N", requires = "all", help_heading = "What to print")]
    limit: Option<u64>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    long_run: LongRunArgs,
}

pub(crate) fn run(args: &Args, loader: &Loader) -> Result<Exit, Failure> {
    let style = match (&args.template.as_deref().map(Template::parse).transpose()?, args.json) {
        (_, true) => MoveStyle::Json,
        (Some(template), _) => MoveStyle::Template(template.clone()),
        (None, _) => MoveStyle::Sentence,
    };
    let variant = args.puzzle.variant(loader)?;
    let disks = match (args.puzzle.disks.or(variant.listed_disks()?), &args.via) {
        (None, Some(via)) => variant.disks_listed_in("--via", via)?,
        _ => args.puzzle.disks,
    };
    let puzzle = variant.puzzle(disks)?;
    let waypoint =
        args.via.as_ref().map(|via| variant.waypoint("--via", via, &puzzle)).transpose()?;
    if args.part.tally && puzzle.board().disks().all().len() > MAX_TALLY_DISKS {
        return Err(Failure::Request(format!("`--tally` takes 0 to {MAX_TALLY_DISKS} disks")));
    }
    summary::restate(&puzzle);

    let counts_solutions = args.part.count_solutions || args.part.all && args.part.count;
    let needs_moves =
        args.certificate.is_some() || args.part.tally || !(counts_solutions || args.part.count);
    let must_prove = args.prove || args.certificate.is_some();
    let flags = [
        (must_prove, " --prove"),
        (counts_solutions, " --count-solutions"),
        (args.via.is_some(), " --via"),
    ];
    let flags: String =
        flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).collect();
    let question = format!("solve --method {}{flags}", args.method.chosen);
    let session =
        Session::open(&args.long_run, &args.limits, || Ok(Subject::puzzle(&puzzle)), &question)?;
    let (budget, progress) =
        ProgressLine::watch(session.budget(&args.limits), summary::most_positions(&puzzle));
    let solver = Solver::new(&puzzle, &budget)
        .method(args.method.chosen)
        .tuning(args.limits.tuning())
        .prove(must_prove)
        .cost_only(!needs_moves);
    let pending = args
        .certificate
        .as_ref()
        .map(|path| Pending::new(&puzzle, solver, path, &args.puzzle.variant))
        .transpose()?;
    if args.part.all && !counts_solutions {
        let found = AllSolutions::find(&solver)?;
        drop(progress);
        let ending = session.close(Some(found.0.method));
        ending.say();
        if output::are_results_withheld() {
            return Ok(Exit::of_answer(&found.0));
        }
        return all::print(&puzzle, found, &style, args.limit);
    }
    let (answer, detour) = match waypoint {
        None => (solver.solve()?, None),
        Some(waypoint) => {
            let detour = Detour::find(&solver, &waypoint)?;
            let is_optimal = detour.is_on_optimal_path();
            (detour.through, Some((detour.direct, is_optimal)))
        }
    };
    let count = counts_solutions.then(|| SolutionCount::of(&solver)).transpose()?;
    let certified = pending.map(|pending| pending.write(&answer.outcome)).transpose()?;
    drop(progress);
    let ending = session.close(Some(answer.method));
    ending.say();

    let mut reply = Reply::new(&puzzle, &answer);
    ending.fields.iter().for_each(|(field, value)| reply.set(field, value.clone()));
    if let Some((direct, is_optimal)) = &detour {
        reply.add_detour(direct, *is_optimal);
    }
    if let Some(Ok(sentence) | Err(sentence)) = &certified {
        reply.add_sentence(sentence);
    }
    let solution = answer.outcome.solution().filter(|_| count.is_none());
    let room =
        solution.map_or(Ok(()), |solution| budget.afford(args.part.bytes(&puzzle, solution)));
    if let Err(reason) = room {
        reply.add_sentence(&format!("That cannot be printed, since {reason}."));
        reply.set("reason", reason.to_string());
    }
    let exit = match (&count, &answer.outcome) {
        _ if room.is_err() => Exit::Undecided,
        _ if matches!(certified, Some(Err(_))) => Exit::Undecided,
        (Some((SolutionCount::TooMany | SolutionCount::Undecided(_), _)), _) => Exit::Undecided,
        (_, Outcome::UpperBound { .. }) if args.prove => Exit::Undecided,
        _ => Exit::of_answer(&answer),
    };
    if output::are_results_withheld() {
        return Ok(exit);
    }
    let body = match (count, answer.outcome.solution()) {
        (Some((count, _)), _) => reply.add_count(&count).map_or(Body::Nothing, Body::Line),
        (None, Some(solution)) if exit == Exit::Yes => {
            args.part.body(&puzzle, solution, &mut reply, args.json)?
        }
        _ => Body::Nothing,
    };
    reply.print(body, &style)?;
    Ok(exit)
}
