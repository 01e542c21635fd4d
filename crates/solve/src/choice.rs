//! Which methods fit a puzzle, and which one `auto` takes.

use crate::analysis::{Analysis, Reduced};
use crate::engine::Packing;
use crate::methods::{frame_stewart, kernels, recursion, three_peg};
use crate::{Method, SolveError, Solver};

/// Below this many positions a plain search is over before a faster one has set up.
const TINY: f64 = 1000.0;

impl Solver<'_> {
    /// Why `method` cannot take this puzzle, if it cannot.
    pub(crate) fn misfit(&self, method: Method, analysis: &Analysis) -> Option<String> {
        let uniform = || {
            analysis
                .uniform_price
                .map(drop)
                .ok_or("its moves may differ in price; `dijkstra` and `astar` take prices")
        };
        let kernel = || kernels::check_fit(&analysis.reduced()?.table);
        let engine = || Packing::new(self.puzzle, analysis).map(drop);
        let fit = match method {
            Method::Auto => Ok(()),
            Method::Dijkstra | Method::Astar => engine(),
            Method::Bfs => engine().and_then(|()| Ok(uniform()?)),
            Method::Fold => kernel(),
            Method::Sweep => kernel().and_then(|()| Ok(uniform()?)),
            Method::ThreePeg => analysis.reduced().and_then(three_peg::check_fit),
            Method::Recursion => analysis.reduced().and_then(recursion::check_fit),
            Method::FrameStewart => analysis.reduced().and_then(frame_stewart::check_fit),
        };
        fit.err()
    }

    pub(crate) fn is_tiny(&self) -> bool {
        let board = self.puzzle.board();
        (board.pegs() as f64).powf(board.disks().all().len() as f64) < TINY
    }

    /// The method that was asked for if it fits, or the best that does.
    pub(crate) fn choose(&self, analysis: &Analysis) -> Result<Method, SolveError> {
        let method = self.method;
        if method != Method::Auto {
            let gives_no_moves = method == Method::Sweep && self.wants_moves;
            let reason = self.misfit(method, analysis).or_else(|| {
                gives_no_moves
                    .then(|| "it finds distances and no moves; add `--count`, or use `fold`".into())
            });
            return reason.map_or(Ok(method), |reason| Err(SolveError::Unfit { method, reason }));
        }
        let (board, is_tiny) = (self.puzzle.board(), self.is_tiny());
        // Pattern databases repay their cost once the disks have room to move apart.
        let has_good_estimates =
            analysis.relaxed.is_some() && analysis.keeps_size_order && board.pegs() > 3;
        // With many pegs and many moves between them, solutions are short and A* sees little of the graph.
        let is_roomy =
            |reduced: &Reduced| board.pegs() > 4 && reduced.table.most_routes() > 2 * board.pegs();
        let preferences = [
            (Method::Recursion, self.trusts_theorems),
            (Method::ThreePeg, true),
            (Method::FrameStewart, self.trusts_theorems || board.pegs() > 4),
            (Method::Fold, !is_tiny && !analysis.reduced().is_ok_and(is_roomy)),
            (Method::Astar, !is_tiny && has_good_estimates),
            (Method::Bfs, true),
            (Method::Dijkstra, true),
        ];
        let fits = |(method, is_wanted): &&(Method, bool)| {
            *is_wanted && self.misfit(*method, analysis).is_none()
        };
        preferences.iter().find(fits).map(|(method, _)| *method).ok_or_else(|| {
            let nearest = if analysis.reduced().is_ok() && board.pegs() == 3 {
                Method::ThreePeg
            } else {
                Method::Dijkstra
            };
            let reason = self.misfit(nearest, analysis).unwrap_or_default();
            SolveError::TooLarge(format!(
                "no method fits this puzzle; as for `{nearest}`, {reason}"
            ))
        })
    }
}
