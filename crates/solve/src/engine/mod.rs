//! The general engine: any puzzle as a space of packed positions.

mod packing;
mod patterns;
mod rule_space;
mod table_space;

use hanoi_model::{Key, Step};
use hanoi_rules::{Error, Puzzle};
use hanoi_search::Space;
pub(crate) use packing::Packing;
pub(crate) use patterns::PatternDatabases;
use rule_space::RuleSpace;
use table_space::TableSpace;

use crate::SolveError;
use crate::analysis::Analysis;

/// A puzzle's positions in keys of `N` words, with prices in millionths.
pub(crate) trait PuzzleSpace<const N: usize>:
    Space<State = Key<N>, Step = Step, Fault = Error>
{
}

impl<const N: usize, S: Space<State = Key<N>, Step = Step, Fault = Error>> PuzzleSpace<N> for S {}

/// Work that is compiled for each width of key and each kind of space.
pub(crate) trait Job {
    type Output;

    fn run<const N: usize>(
        self,
        space: &mut impl PuzzleSpace<N>,
        packing: &Packing,
    ) -> Result<Self::Output, Error>;
}

/// Runs `job` on the narrowest keys and the fastest space that the puzzle allows.
pub(crate) fn run<J: Job>(
    puzzle: &Puzzle,
    analysis: &Analysis,
    job: J,
) -> Result<J::Output, SolveError> {
    fn with_width<const N: usize, J: Job>(
        puzzle: &Puzzle,
        analysis: &Analysis,
        packing: &Packing,
        job: J,
    ) -> Result<J::Output, Error> {
        match analysis.reduced() {
            Ok(reduced) => job.run(&mut TableSpace::<N>::new(reduced, packing), packing),
            Err(_) => job.run(&mut RuleSpace::<N>::new(puzzle, analysis, packing), packing),
        }
    }
    let packing = &Packing::new(puzzle, analysis)
        .map_err(|reason| SolveError::TooLarge(format!("this needs a search, and {reason}")))?;
    Ok(match packing.words() {
        0..=1 => with_width::<1, J>(puzzle, analysis, packing, job),
        2 => with_width::<2, J>(puzzle, analysis, packing, job),
        3..=4 => with_width::<4, J>(puzzle, analysis, packing, job),
        _ => with_width::<{ Packing::MAX_WORDS }, J>(puzzle, analysis, packing, job),
    }?)
}
