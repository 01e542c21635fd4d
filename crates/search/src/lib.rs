//! Searches over any state space, under a budget of time and memory. Nothing here knows of pegs.

mod best_first;
mod breadth_first;
mod budget;
mod graph;
mod lease;
mod long_run;
mod optimal_paths;
mod space;
mod store;
#[cfg(test)]
mod test_space;
mod tree;

pub use best_first::best_first;
pub use breadth_first::{Layers, breadth_first, layers};
pub use budget::{Budget, Metering, Progress, StopReason};
pub use graph::{StateGraph, state_graph};
pub use lease::Lease;
pub use long_run::{Event, LongRun, StateReader, StateWriter, Team, Topic, Vault, encoded};
pub use optimal_paths::{OptimalPaths, optimal_paths};
pub use space::{Heuristic, NoEstimate, Outcome, Path, Run, Space};
pub use tree::{Tree, cheapest_tree};
