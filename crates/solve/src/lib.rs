//! The methods that answer questions about a puzzle, and the choice among them.
//!
//! A [`Solver`] holds a puzzle and the caller's settings. `analysis` reads the puzzle's structure,
//! `choice` picks a method, and `solve` runs it. The fast methods in `methods` need some
//! structure, most of them a move table, and the searches in `engine` take any rules. A [`Solution`] gives its moves on demand,
//! from one of the sources in `moves`.

mod all;
mod analysis;
mod answer;
mod choice;
mod count;
mod distances;
mod eccentricity;
mod engine;
mod error;
mod evidence;
mod explore;
mod farthest;
mod goal_distances;
mod graph;
mod inclusion;
mod method;
mod methods;
mod moves;
mod pose;
mod reach;
mod solution;
mod solve;
mod solver;
mod via;

pub use all::AllSolutions;
pub use answer::{Answer, Basis, Outcome, stop_reason};
pub use count::{MAX_COUNT_DIGITS, SolutionCount};
pub use distances::{Distances, diameter};
pub use eccentricity::{Eccentricity, Extreme};
pub use error::SolveError;
pub use evidence::{DistanceLabels, EvidenceSearch};
pub use explore::Exploration;
pub use goal_distances::GoalDistances;
pub use graph::{PuzzleGraph, component_count, puzzle_graph};
pub use hanoi_kernels::{FoldEvidence, InstructionSet, Piece, Tuning};
pub use method::Method;
pub use methods::frame_stewart::{TowerCost, TowerCosts};
pub use methods::three_peg::{MAX_THREE_PEG_SIZES, Optima, TableEntry};
pub use moves::{Block, Tally};
pub use pose::{KeptEnds, PoseError, PosedProblem, ProblemGenerator, RandomPositions};
pub use reach::Reach;
pub use solution::{MAX_TALLY_DISKS, MoveStream, Solution};
pub use solver::Solver;
pub use via::ViaAnswer;

#[cfg(test)]
mod tests {
    use super::*;

    /// A front may keep any of these, or hand it to another thread. The compiler checks it.
    #[test]
    fn the_solver_and_its_results_are_owned_and_send() {
        fn check<T: Send + 'static>(_: fn(&Solution) -> T) {}
        check::<Option<(Solver, Answer, Solution, AllSolutions, ViaAnswer)>>(|_| None);
        check::<Option<(Exploration, ProblemGenerator, PuzzleGraph)>>(|_| None);
        check(|solution| solution.moves());
        check(|solution| {
            MoveStream::new(solution).blocks_after(0u32.into(), &hanoi_search::Budget::unlimited())
        });
    }
}
