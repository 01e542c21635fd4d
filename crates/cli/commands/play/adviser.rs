//! Solves from the player's position on another thread, so that the keys never wait for a search.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use hanoi_model::{Cost, Position, Step};
use hanoi_rules::{Inspecting, Puzzle, Ruling};
use hanoi_solve::{Outcome, SolveError, Solver, Steering};
use num_bigint::BigUint;

use crate::args::LimitArgs;
use crate::failure::Failure;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
/// One search answers for so many positions along its solution.
const FOLLOWED_MOVES: usize = 500;

/// What is known of the way on from a position.
#[derive(Clone, Debug)]
pub(super) enum Outlook {
    Way {
        cost: Cost,
        length: BigUint,
        first: Option<Step>,
        is_optimal: bool,
    },
    Hopeless,
    /// It costs at least this.
    Unknown(Cost),
}

type Advice = Result<Vec<(Position, Outlook)>, SolveError>;

#[derive(Debug)]
pub(super) struct Adviser {
    /// `None` while the search is on.
    known: HashMap<Position, Option<Outlook>>,
    questions: Sender<Position>,
    answers: Receiver<Advice>,
}

impl Adviser {
    pub(super) fn new(puzzle: Puzzle, limits: LimitArgs) -> Self {
        let ((questions, asked), (tell, answers)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            // The latest position comes first, since the player has left the others.
            let mut waiting: Vec<Position> = Vec::new();
            while let Some(position) = waiting.pop().or_else(|| asked.recv().ok()) {
                _ = tell.send(advise(&puzzle.starting_at(position), &limits));
                waiting.extend(asked.try_iter());
            }
        });
        Self { known: HashMap::new(), questions, answers }
    }

    pub(super) fn ask(&mut self, position: &Position) {
        if !self.known.contains_key(position) {
            self.known.insert(position.clone(), None);
            _ = self.questions.send(position.clone());
        }
    }

    /// Takes in the answers that have come, and says whether there were any.
    pub(super) fn listen(&mut self) -> Result<bool, Failure> {
        let answers: Vec<_> = self.answers.try_iter().collect::<Result<_, _>>()?;
        let has_news = !answers.is_empty();
        for (position, outlook) in answers.into_iter().flatten() {
            let known = self.known.entry(position).or_default();
            if known.is_none() || matches!(outlook, Outlook::Way { .. }) {
                *known = Some(outlook);
            }
        }
        Ok(has_news)
    }

    pub(super) fn outlook(&self, position: &Position) -> Option<&Outlook> {
        self.known.get(position)?.as_ref()
    }
}

fn advise(puzzle: &Puzzle, limits: &LimitArgs) -> Advice {
    let budget = limits.budget().with_time_limit(limits.time_limit().unwrap_or(DEFAULT_TIME_LIMIT));
    let mut position = puzzle.start().clone();
    let outcome = match Solver::new(puzzle, &budget).tuning(limits.tuning()).solve() {
        Err(SolveError::TooLarge(_)) => {
            return Ok(vec![(position, Outlook::Unknown(Cost::default()))]);
        }
        answer => answer?.outcome,
    };
    let Some(solution) = outcome.solution() else {
        let outlook = outcome.lower_bound().cloned().map_or(Outlook::Hopeless, Outlook::Unknown);
        return Ok(vec![(position, outlook)]);
    };
    let (is_optimal, mut cost, mut advice) =
        (matches!(outcome, Outcome::Optimal(..)), solution.cost().clone(), Vec::new());
    let steps = solution.moves().map(|made| Some(made.step)).chain([None]);
    for (count, first) in steps.take(FOLLOWED_MOVES).enumerate() {
        let length = solution.length() - count;
        advice.push((
            position.clone(),
            Outlook::Way { cost: cost.clone(), length, first, is_optimal },
        ));
        if let Some(step) = first
            && let Ruling::Legal(price) = puzzle.judge(&position, step)?
        {
            cost = Cost::from_millionths(cost.millionths() - price.millionths());
            puzzle.apply(&mut position, step);
        }
    }
    Ok(advice)
}
