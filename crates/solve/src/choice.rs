//! Which methods fit a puzzle, and which one `auto` takes.

use crate::analysis::{Analysis, TableForm};
use crate::engine::Packing;
use crate::methods::{fold_by_contexts, frame_stewart, kernels, recursion, three_peg};
use crate::{Method, SolveError, Solver};

/// Below this many positions a plain search is over before a faster one has set up.
const TINY: f64 = 1000.0;
/// From this many disks on four pegs, a table for each context repays its cost.
const CONTEXTS_FROM_DISKS: usize = 11;

impl Solver {
    /// For each method but `auto`, the reason if it does not fit the puzzle.
    pub fn method_obstacles(&self) -> Result<Vec<(Method, Option<String>)>, SolveError> {
        let analysis = self.analyse()?;
        let obstacle = |&method: &Method| (method, self.check_fit(method, &analysis).err());
        Ok(Method::ALL[1..].iter().map(obstacle).collect())
    }

    /// The method that `auto` takes, if any fits.
    pub fn chosen_method(&self) -> Result<Option<Method>, SolveError> {
        Ok(self.choose(&self.analyse()?).ok())
    }

    /// Fails with the reason if `method` cannot take this puzzle.
    pub(crate) fn check_fit(&self, method: Method, analysis: &Analysis) -> Result<(), String> {
        match method {
            Method::Auto => {}
            Method::Bfs | Method::Dijkstra | Method::Astar => {
                Packing::new(&self.puzzle, analysis)?;
            }
            Method::Fold => match analysis.table_form() {
                Ok(form) => kernels::check_fold_fit(form)?,
                Err(_) => fold_by_contexts::check_fit(analysis)?,
            },
            Method::Sweep => kernels::check_fit(analysis.table_form()?)?,
            Method::ThreePeg => three_peg::check_fit(&self.puzzle)?,
            Method::Recursion => recursion::check_fit(analysis.table_form()?)?,
            Method::FrameStewart => frame_stewart::check_fit(analysis.table_form()?)?,
        }
        if matches!(method, Method::Bfs | Method::Sweep) && analysis.uniform_price.is_none() {
            return Err("its moves may differ in price; `dijkstra` and `astar` take prices".into());
        }
        Ok(())
    }

    pub(crate) fn is_tiny(&self) -> bool {
        let board = self.puzzle.board();
        (board.pegs() as f64).powf(board.disks().all().len() as f64) < TINY
    }

    /// The method that was asked for if it fits. For `auto`, the best that fits.
    pub(crate) fn choose(&self, analysis: &Analysis) -> Result<Method, SolveError> {
        let method = self.method;
        if method == Method::Auto {
            return self.best_method(analysis, true);
        }
        self.check_fit(method, analysis).map_err(|reason| SolveError::Unfit { method, reason })?;
        if method == Method::Sweep && self.wants_moves {
            let count = self.puzzle.spelling().field("count");
            let reason = format!("it finds distances and no moves; add `{count}`, or use `fold`");
            return Err(SolveError::Unfit { method, reason });
        }
        Ok(method)
    }

    /// `tries_tables` is false once `three-peg`, or `fold` by contexts, has given up.
    pub(crate) fn best_method(
        &self,
        analysis: &Analysis,
        tries_tables: bool,
    ) -> Result<Method, SolveError> {
        let pegs = self.puzzle.board().pegs();
        let form = analysis.table_form();
        // Pattern databases repay their cost once the disks have room to move apart.
        let has_good_estimates =
            analysis.relaxation.as_ref().is_some_and(TableForm::places_some_disk)
                && analysis.keeps_size_order
                && pegs > 3;
        // With many pegs and many routes, solutions are short and A* sees little of the graph.
        let is_dense = |form: &TableForm| pegs > 4 && form.table.most_routes() > 2 * pegs;
        // Many scattered disks may have a short solution, which A* finds before the tables are built.
        let is_for_astar = |form: &TableForm| {
            is_dense(form) || kernels::check_fit(form).is_err() && form.start_peg().is_none()
        };
        let suits_contexts = |form: &TableForm| {
            pegs == 4 && form.start.len() >= CONTEXTS_FROM_DISKS && form.start_peg().is_some()
        };
        let suits_fold = match form {
            Ok(form) => !self.is_tiny() && !is_for_astar(form),
            Err(_) => tries_tables && analysis.landing_form().is_ok_and(suits_contexts),
        };
        let preferences = [
            (Method::Recursion, self.trusts_theorems),
            (Method::ThreePeg, tries_tables && (form.is_ok() || !self.is_tiny())),
            (Method::FrameStewart, self.trusts_theorems || pegs > 4),
            (Method::Fold, suits_fold),
            (Method::Astar, !self.is_tiny() && has_good_estimates),
            (Method::Bfs, true),
            (Method::Dijkstra, true),
        ];
        for (method, is_wanted) in preferences {
            if is_wanted && self.check_fit(method, analysis).is_ok() {
                return Ok(method);
            }
        }
        let nearest = if tries_tables && self.puzzle.induction_extent().is_ok() && pegs == 3 {
            Method::ThreePeg
        } else {
            Method::Dijkstra
        };
        let why = self.check_fit(nearest, analysis).err().unwrap_or_default();
        Err(SolveError::TooLarge(format!("no method fits this puzzle; as for `{nearest}`, {why}")))
    }
}
