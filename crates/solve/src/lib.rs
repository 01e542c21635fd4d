//! The methods that answer questions about a puzzle, and the choice among them.

mod all;
mod analysis;
mod answer;
mod choice;
mod distances;
mod engine;
mod error;
mod evidence;
mod explore;
mod graph;
mod itinerary;
mod method;
mod methods;
mod pose;
mod solution;
mod solver;
mod via;

pub use all::{AllSolutions, MAX_COUNT_DIGITS, SolutionCount};
pub use answer::{Answer, Basis, Outcome};
pub use distances::Distances;
pub use error::SolveError;
pub use evidence::{Shortfalls, Witness};
pub use explore::Exploration;
pub use graph::{PuzzleGraph, puzzle_graph};
pub use hanoi_kernels::{InstructionSet, Tuning};
pub use itinerary::Tally;
pub use method::Method;
pub use methods::frame_stewart::frame_stewart_moves;
pub use methods::three_peg::{SharedWork, TableEntry};
pub use pose::{Dearth, Poser, Problem};
pub use solution::{MAX_TALLY_DISKS, Solution, Walking};
pub use solver::{Solver, Steering};
pub use via::Detour;
