//! `hanoi solve`.

mod all;
mod certificate;
mod reply;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use certificate::Pending;
use hanoi_rules::{BoardJson, Loader, Puzzle, Sizing};
use hanoi_search::Metering;
use hanoi_solve::{
    AllSolutions, Detour, MAX_TALLY_DISKS, Outcome, Solution, SolutionCount, Solver, Steering,
    Walking,
};
use num_bigint::BigUint;
use reply::{Body, Reply};

use crate::args::{LimitArgs, LongRunArgs, MethodArg, PuzzleArgs, StretchArgs};
use crate::exit::Exit;
use crate::failure::Failure;
use crate::output::{self, MoveStyle, ProgressLine, Template, note, summary};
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

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "What to print")]
struct Part {
    /// Only the cost; with --all, only the number of solutions
    #[arg(long, conflicts_with_all = ["one_move", "moves", "position_after"])]
    count: bool,
    #[command(flatten)]
    stretch: StretchArgs,
    /// How often each disk moves, and how often a disk goes each way
    #[arg(long, group = "choice")]
    tally: bool,
    /// Every optimal solution, with a blank line between two
    #[arg(long, group = "choice")]
    all: bool,
    /// The number of optimal solutions
    #[arg(long, group = "choice")]
    count_solutions: bool,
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

impl Part {
    /// About how much it takes to print.
    fn bytes(&self, puzzle: &Puzzle, solution: &Solution) -> usize {
        match self {
            // A count for each disk, as a number and in decimals, and on average half as long as the whole.
            Self { tally: true, .. } => {
                puzzle.board().disks().all().len()
                    * (1024 + solution.length().bits() as usize * 3 / 4)
            }
            Self { count: true, .. } => 0,
            _ => solution.walking_bytes(self.stretch.is_given()),
        }
    }

    fn body<'a>(
        &self,
        puzzle: &Puzzle,
        solution: &'a Solution,
        reply: &mut Reply,
        as_json: bool,
    ) -> Result<Body<'a>, Failure> {
        if self.tally {
            return Ok(Body::Line(reply.add_tally(&solution.tally())));
        }
        if self.count {
            return Ok(Body::Line(solution.cost().to_string()));
        }
        match self.stretch.of(solution)? {
            Some((skipped, count)) if count == BigUint::ZERO => {
                reply.set("position_after", skipped.to_string());
                let position = solution.position_after(skipped).expect("the stretch is in range");
                reply.set("position", puzzle.board().stacks_json(&position));
                Ok(Body::Line(puzzle.board().stacks_text(&position)))
            }
            Some((skipped, count)) => {
                reply.set("first_move", (&skipped + 1u32).to_string());
                Ok(Body::Moves { solution, skipped, count: Some(count) })
            }
            None if io::stdout().is_terminal()
                && *solution.length() > MAX_MOVES_ON_TERMINAL.into() =>
            {
                note(
                    "That is too many moves for a terminal. Send them to a file or a pipe, or choose some with `--moves 1..100`.",
                );
                Ok(if as_json { Body::Nothing } else { Body::Line(solution.cost().to_string()) })
            }
            None => Ok(Body::Moves { solution, skipped: BigUint::ZERO, count: None }),
        }
    }
}
