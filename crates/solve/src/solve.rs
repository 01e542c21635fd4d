//! Runs the chosen method.

use hanoi_search::StopReason;

use crate::analysis::Analysis;
use crate::methods::obstacle::Obstacle;
use crate::methods::{fold_by_contexts, frame_stewart, kernels, recursion, search, three_peg};
use crate::{Answer, Basis, Method, Outcome, SolveError, Solver};

/// Any solution holds its start and its end, which take this much for each disk.
const BYTES_PER_DISK: usize = 24;

impl Solver {
    /// A cheapest solution, or as much as could be established.
    pub fn solve(&self) -> Result<Answer, SolveError> {
        self.solve_analysed(&self.analyse_together()?)
    }

    pub(crate) fn solve_analysed(&self, analysis: &Analysis) -> Result<Answer, SolveError> {
        if let Some(reason) = analysis.stopped {
            return Ok(Outcome::stopped(reason).found_by(self.method_or(Method::Dijkstra)));
        }
        let method = self.choose(analysis)?;
        let has_ordered_goal = self.puzzle.goals().iter().any(|goal| goal.is_in_size_order());
        if analysis.keeps_size_order && !has_ordered_goal {
            let theorem = "the goal has a disk above a smaller one, which no move brings about";
            return Ok(Outcome::Unsolvable(Basis::Theorem(theorem)).found_by(method));
        }
        let mut answer = self.run(method, analysis)?;
        if let Outcome::Undecided { lower_bound, .. } = &mut answer.outcome
            && let Some(relaxation) = &analysis.relaxation
        {
            *lower_bound = relaxation.misplaced_disks_bound().max(lower_bound.clone());
        }
        Ok(answer)
    }

    /// `method` must fit the puzzle.
    fn run(&self, method: Method, analysis: &Analysis) -> Result<Answer, SolveError> {
        let disks = self.puzzle.board().disks().all().len();
        let per_disk =
            if method == Method::ThreePeg { three_peg::BYTES_PER_DISK } else { BYTES_PER_DISK };
        if let Err(reason) = self.budget.check_memory(disks * per_disk) {
            return Ok(Outcome::stopped(reason).found_by(method));
        }
        let form = || analysis.table_form().expect("the method fits only a move table");
        let outcome = match method {
            Method::Recursion => recursion::solve(self, form()),
            Method::ThreePeg => match three_peg::solve(self, analysis) {
                Ok(outcome) => outcome,
                Err(obstacle) => return self.past(obstacle, method, analysis),
            },
            Method::Fold if analysis.table_form().is_ok() => kernels::fold(self, form())?,
            Method::Fold => match fold_by_contexts::solve(
                self,
                analysis.landing_form().expect("the method fits"),
            ) {
                Ok(outcome) => outcome?,
                Err(obstacle) => return self.past(obstacle, method, analysis),
            },
            Method::Sweep => kernels::sweep(self, form())?,
            Method::FrameStewart => return frame_stewart::solve(self, form()),
            Method::Auto | Method::Bfs | Method::Dijkstra | Method::Astar => {
                return search::solve(self, method, analysis);
            }
        };
        Ok(outcome.found_by(method))
    }

    /// Where the tables of `method` meet an obstacle, `auto` goes on to a search.
    fn past(
        &self,
        obstacle: Obstacle,
        method: Method,
        analysis: &Analysis,
    ) -> Result<Answer, SolveError> {
        let may_search = self.method == Method::Auto
            && analysis.table_form().is_err()
            && !matches!(obstacle, Obstacle::Stopped(reason) if reason != StopReason::MemoryLimit);
        match (obstacle, may_search.then(|| self.best_method(analysis, false).ok()).flatten()) {
            (_, Some(search)) => self.run(search, analysis),
            (Obstacle::Stopped(reason), None) => Ok(Outcome::stopped(reason).found_by(method)),
            (Obstacle::Failed(error), None) => Err(error.into()),
            (Obstacle::TooLarge(reason), None) if self.method == method => {
                Err(SolveError::Unfit { method, reason: reason.into() })
            }
            (Obstacle::TooLarge(reason), None) => Err(SolveError::TooLarge(format!(
                "no method fits this puzzle; its positions are too large for a search, and as for `{method}`, {reason}"
            ))),
        }
    }
}
