//! `solve`: a cheapest solution, or a part of it.

mod all;
mod certificate;
mod diagnosis;
mod report;

use std::path::PathBuf;

pub(crate) use all::ListedSolution;
pub use all::{Solutions, Written};
use certificate::{CertificateResult, PendingCertificate};
pub use diagnosis::Diagnosis;
use hanoi_model::Goal;
use hanoi_rules::{ListedPosition, Puzzle, Spelling, Variant};
use hanoi_solve::{
    AllSolutions, MAX_TALLY_DISKS, MoveStream, Outcome, Solution, SolutionCount, Solver, ViaAnswer,
};
use num_bigint::BigUint;
pub use report::SolveReport;
use serde::Deserialize;

use crate::session::{Session, Subject};
use crate::{
    Conclusion, Error, Excerpt, Host, Moves, PuzzleRequest, SearchRequest, Status, Text, host,
    sentences,
};

/// A job that has reached its limit should not go on to write for long.
const MAX_MOVES_AFTER_A_STOP: u32 = 1_000_000;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SolveRequest {
    pub puzzle: PuzzleRequest,
    pub search: SearchRequest,
    pub wanted: Wanted,
    /// A position that the solution must pass through.
    pub via: Option<String>,
    /// Where to write evidence for the result, which must then be proved.
    pub certificate: Option<PathBuf>,
}

/// What the report is to hold, besides the cost and how it is known.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wanted {
    #[default]
    Moves,
    Excerpt(Excerpt),
    /// Nothing but the cost.
    CostOnly,
    /// How often each disk moves, and how often a disk goes each way.
    Tally,
    /// Every optimal solution, or the first few.
    All {
        limit: Option<u64>,
    },
    CountSolutions,
}

pub fn solve(request: &SolveRequest, host: &dyn Host) -> Result<SolveReport, Error> {
    request.check_combination(host.spelling())?;
    let variant = request.puzzle.variant(host.loader())?;
    let (puzzle, waypoint) = request.puzzle_and_waypoint(&variant)?;
    host::check_outputs(host, &request.certificate, variant.sources())?;
    let watch = sentences::restate(host, &puzzle);
    let session = Session::open(
        host,
        &request.search,
        Subject::Puzzle(&puzzle),
        request.question(host.spelling()),
    )?;
    let budget = session.budget().clone();
    let mut report = match request.wanted {
        Wanted::All { limit } => all_solutions(request, session, puzzle.clone(), limit),
        _ => one_solution(request, host, session, puzzle.clone(), waypoint),
    }?;
    report.warnings = watch.report();
    if report.status == Status::Unsolvable && request.via.is_none() && !report.run.is_follower {
        let diagnosis = Diagnosis::new(&variant, &puzzle, &budget);
        report.summary.extend(diagnosis.sentences.iter().map(|sentence| format!("  {sentence}")));
        report.diagnosis = Some(diagnosis);
        // What the scripts do at the smaller sizes is no part of this puzzle.
        puzzle.script_log().take_new_warnings();
    }
    Ok(report)
}

fn all_solutions(
    request: &SolveRequest,
    session: Session,
    puzzle: Puzzle,
    limit: Option<u64>,
) -> Result<SolveReport, Error> {
    let (answer, all) = AllSolutions::find(&request.solver(&session, &puzzle))?;
    let budget = session.budget().unobserved();
    let mut report =
        SolveReport::new(&puzzle, &answer, session.close(Some(answer.method)), &budget);
    if let Some(all) = all {
        report.add_solutions(Solutions::new(puzzle, all, limit));
    }
    Ok(report)
}

fn one_solution(
    request: &SolveRequest,
    host: &dyn Host,
    session: Session,
    puzzle: Puzzle,
    waypoint: Option<Goal>,
) -> Result<SolveReport, Error> {
    let budget = session.budget().clone();
    let solver = request.solver(&session, &puzzle);
    let begin = |path| PendingCertificate::new(host, &puzzle, &solver, path);
    let certificate = request.certificate.as_deref().map(begin).transpose()?;
    let via = waypoint.map(|waypoint| ViaAnswer::find(&solver, &waypoint)).transpose()?;
    let on_optimal_path = via.as_ref().and_then(ViaAnswer::is_on_optimal_path);
    let (answer, direct) = match via {
        Some(via) => (via.through, Some(via.direct)),
        None => (solver.solve()?, None),
    };
    let counts = matches!(request.wanted, Wanted::CountSolutions);
    let count = counts.then(|| SolutionCount::of(&solver)).transpose()?;
    let certified = certificate.map(|certificate| certificate.write(&answer)).transpose()?;

    let mut report =
        SolveReport::new(&puzzle, &answer, session.close(Some(answer.method)), &budget);
    if request.search.prove && report.status == Status::UpperBound {
        report.conclusion = Conclusion::Undecided;
    }
    if let Some(direct) = direct {
        report.add_via(&direct.outcome, on_optimal_path);
    }
    match certified {
        Some(CertificateResult::Written(sentence)) => report.summary.push(sentence),
        Some(CertificateResult::NotWritten(sentence)) => report.leave_undecided(sentence),
        None => {}
    }
    let is_open =
        report.status == Status::Undecided && request.via.is_none() && !report.run.is_follower;
    if let Some(solution) = is_open.then(|| solver.constructed_solution()).flatten() {
        report.add_upper_bound(&solution);
        if matches!(request.wanted, Wanted::Moves)
            && *solution.length() <= MAX_MOVES_AFTER_A_STOP.into()
        {
            report.moves = Some(Moves::whole(&puzzle, solution));
        }
    }
    if let Some((count, _)) = count {
        report.add_count(&count);
    } else if let Outcome::Optimal(solution, _) | Outcome::UpperBound { solution, .. } =
        answer.outcome
    {
        if let Err(reason) = budget.check_memory(request.wanted.bytes(&puzzle, &solution)) {
            report.leave_unprinted(reason);
        }
        if report.conclusion == Conclusion::Yes && !report.run.is_follower {
            request.wanted.add_to(&mut report, puzzle, solution)?;
        }
    }
    Ok(report)
}

impl SolveRequest {
    fn must_prove(&self) -> bool {
        self.search.prove || self.certificate.is_some()
    }

    fn solver(&self, session: &Session, puzzle: &Puzzle) -> Solver {
        let needs_moves = self.certificate.is_some()
            || !matches!(self.wanted, Wanted::CostOnly | Wanted::CountSolutions);
        session.solver(puzzle).prove(self.must_prove()).cost_only(!needs_moves)
    }

    fn check_combination(&self, spelling: &dyn Spelling) -> Result<(), Error> {
        let (first, second) = match (&self.wanted, self.via.is_some(), self.certificate.is_some()) {
            (Wanted::All { .. } | Wanted::CountSolutions, true, _) => {
                let [via, all, count] =
                    ["via", "all", "count_solutions"].map(|name| spelling.field(name));
                return Err(Error::Request(format!(
                    "`{via}` cannot be used with `{all}` or `{count}`"
                )));
            }
            (Wanted::All { .. }, _, true) => ("certificate", "all"),
            (_, true, true) => ("certificate", "via"),
            (_, _, true) if self.search.long_run.cluster.is_some() => ("certificate", "hosts"),
            _ => return Ok(()),
        };
        Err(Error::conflict(spelling, first, second))
    }

    fn puzzle_and_waypoint(&self, variant: &Variant) -> Result<(Puzzle, Option<Goal>), Error> {
        let disks = match (self.puzzle.disks.or(variant.listed_disks()?), &self.via) {
            (None, Some(via)) => variant.disks_listed_in("via", via)?,
            _ => self.puzzle.disks,
        };
        let puzzle = variant.puzzle(disks)?;
        let waypoint =
            self.via.as_ref().map(|via| variant.waypoint("via", via, &puzzle)).transpose()?;
        if matches!(self.wanted, Wanted::Tally)
            && puzzle.board().disks().all().len() > MAX_TALLY_DISKS
        {
            let tally = variant.spelling().field("tally");
            return Err(Error::Request(format!("`{tally}` takes 0 to {MAX_TALLY_DISKS} disks")));
        }
        Ok((puzzle, waypoint))
    }

    fn question(&self, spelling: &dyn Spelling) -> Vec<String> {
        let counts = matches!(self.wanted, Wanted::CountSolutions);
        let mut question =
            vec!["solve".into(), spelling.setting("method", self.search.method.name())];
        question.extend(self.must_prove().then(|| spelling.field("prove")));
        question.extend(counts.then(|| spelling.field("count_solutions")));
        question.extend(self.via.as_ref().map(|_| spelling.field("via")));
        question
    }
}

impl Wanted {
    /// About how much memory it takes to give this of `solution`.
    fn bytes(&self, puzzle: &Puzzle, solution: &Solution) -> usize {
        match self {
            Self::Moves => MoveStream::new(solution).bytes(false),
            Self::Excerpt(_) => MoveStream::new(solution).bytes(true),
            // Each disk's count is held as a number and in decimals, and is on average half as
            // long as the solution's length.
            Self::Tally => puzzle
                .board()
                .disks()
                .all()
                .len()
                .saturating_mul(1024 + solution.length().bits() as usize * 3 / 4),
            Self::CostOnly | Self::All { .. } | Self::CountSolutions => 0,
        }
    }

    fn add_to(
        &self,
        report: &mut SolveReport,
        puzzle: Puzzle,
        solution: Solution,
    ) -> Result<(), Error> {
        let board = puzzle.board();
        match self {
            Self::Moves => report.moves = Some(Moves::whole(&puzzle, solution)),
            Self::Excerpt(excerpt) => {
                let range = excerpt.within(solution.length(), puzzle.spelling())?;
                if range.count == BigUint::ZERO {
                    let position = match MoveStream::new(&solution)
                        .position_after(range.skipped.clone(), &report.budget)
                    {
                        Ok(position) => position.expect("the excerpt is in range"),
                        Err(reason) => {
                            report.leave_unprinted(reason);
                            return Ok(());
                        }
                    };
                    report.position_after = Some(Text(range.skipped));
                    report.position = Some(ListedPosition::new(board, &position));
                    report.text = Some(board.stacks_text(&position));
                } else {
                    report.first_move = Some(Text(&range.skipped + 1u32));
                    report.moves = Some(Moves { puzzle, solution, range });
                }
            }
            Self::CostOnly => report.text = Some(solution.cost().to_string()),
            Self::Tally => report
                .add_tally(board, &solution)
                .unwrap_or_else(|reason| report.leave_unprinted(reason)),
            Self::All { .. } | Self::CountSolutions => {}
        }
        Ok(())
    }
}
