//! `pose`: a seeded set of problems, each with its optimum.

mod fresh_rules;
mod prompt;
mod report;
mod request;
mod set;
mod shortfall;

use fresh_rules::FreshRules;
use hanoi_rules::problem;
use hanoi_rules::words::counted;
use hanoi_solve::PoseError;
use report::Problem;
pub use report::{PoseReport, ProblemRecord};
pub use request::PoseRequest;
use set::ProblemSet;
use shortfall::Shortfall;

use crate::request::limits::Resources;
use crate::session::SearchGuard;
use crate::{Conclusion, Error, Host, sentences};

pub const MAX_PROBLEMS: u32 = 100_000;
/// Each problem holds two positions, and a great many disks would fill the memory.
const MAX_DISKS: usize = 1000;
/// Costs are counted in millionths.
const MAX_LEAST_LENGTH: u128 = u128::MAX / 1_000_000;

pub fn pose(request: &PoseRequest, host: &dyn Host) -> Result<PoseReport, Error> {
    let resources = Resources::new(&request.limits, host)?;
    let variant = request.puzzle.variant(host.loader())?;
    let puzzle = variant.puzzle(request.puzzle.disks)?;
    if !(1..=MAX_PROBLEMS).contains(&request.problems) {
        return Err(Error::Input(problem::out_of_range("problems", 1, MAX_PROBLEMS.into()).into()));
    }
    if request.length.as_ref().is_some_and(|range| *range.start() > MAX_LEAST_LENGTH) {
        let length = host.spelling().field("length");
        return Err(Error::Request(format!("`{length}` must begin below 10^32")));
    }
    if puzzle.board().disks().all().len() > MAX_DISKS {
        return Err(Error::Request(format!("`pose` takes up to {MAX_DISKS} disks")));
    }
    let task = format!("{}. Each stack is written from the bottom up.", sentences::board(&puzzle));
    let watch = sentences::restate_as(host, &puzzle, &task);

    let _searching = SearchGuard::of_puzzle(host, &puzzle, resources.budget())?;
    let set = ProblemSet::new(request, host.loader(), variant, &puzzle, resources);
    let wanted =
        if set.kept.start && set.kept.goal && !request.fresh_rules { 1 } else { request.problems };
    if wanted < request.problems {
        let fresh_rules = host.spelling().field("fresh_rules");
        host.note(&format!("With both its start and its goal given there is one problem. `{fresh_rules}` makes more."));
    }
    let mut posed = Vec::new();
    let ending = draw(&set, wanted, &mut posed);
    let found = counted(posed.len(), "such problem");
    let too_few = |finding: String| {
        let length = host.spelling().field("length");
        Err(Error::Request(format!(
            "{finding}; ask for fewer, or take more disks or another `{length}`"
        )))
    };
    let conclusion = match ending {
        Ok(()) => Conclusion::Yes,
        Err(Shortfall::Search(PoseError::Stopped(reason))) => {
            host.note(&format!("Undecided: {reason}, after {found}."));
            Conclusion::Undecided
        }
        Err(Shortfall::Search(PoseError::Failed(error))) => return Err(error.into()),
        Err(Shortfall::Refused(error)) => return Err(error),
        Err(Shortfall::Search(PoseError::Exhausted)) => {
            return too_few(format!("the puzzle has {found} in all"));
        }
        Err(Shortfall::Search(PoseError::NotFound)) => {
            return too_few(format!(
                "random tries found {found}, and then no more, so they are rare or there are none"
            ));
        }
    };
    Ok(PoseReport { seed: request.seed, posed, warnings: watch.report(), conclusion })
}

fn draw(set: &ProblemSet, count: u32, posed: &mut Vec<Problem>) -> Result<(), Shortfall> {
    if set.request.fresh_rules {
        let mut rules = FreshRules::new(set);
        for _ in 0..count {
            let (variant, puzzle, problem) = rules.pose()?;
            posed.push(set.complete(&variant, &puzzle, problem)?);
        }
    } else {
        let mut generator = set.generator(set.puzzle, set.request.seed)?;
        for _ in 0..count {
            posed.push(set.complete(&set.variant, set.puzzle, generator.pose()?)?);
        }
    }
    Ok(())
}
