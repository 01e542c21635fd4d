use hanoi_model::{Move, Position, Step};
use hanoi_rules::Puzzle;
use num_bigint::BigUint;

/// Legal steps from a position: all of a solution or a submission, or a stretch of it.
#[derive(Clone, Debug)]
pub struct Film {
    pub start: Position,
    /// How many moves come before the first one here.
    pub skipped: BigUint,
    pub steps: Vec<Step>,
}

impl Film {
    /// One position and no move.
    pub fn still(position: Position) -> Self {
        Self { start: position, skipped: BigUint::ZERO, steps: Vec::new() }
    }

    /// Each position, after the number of moves so far and the move that led to it.
    pub fn frames<'a>(
        &'a self,
        puzzle: &'a Puzzle,
    ) -> impl Iterator<Item = (BigUint, Option<Move>, Position)> {
        let later =
            (1usize..).zip(&self.steps).scan(self.start.clone(), |position, (count, step)| {
                let made = puzzle.apply(position, *step);
                Some((&self.skipped + count, Some(made), position.clone()))
            });
        [(self.skipped.clone(), None, self.start.clone())].into_iter().chain(later)
    }

    /// The most disks that any peg ever holds.
    pub(crate) fn tallest(&self) -> usize {
        let mut heights: Vec<usize> = self.start.stacks().iter().map(Vec::len).collect();
        let at_first = heights.iter().copied().max().unwrap_or(0);
        let carries = self.steps.iter().filter(|step| step.shape != hanoi_model::Shape::Swap);
        carries.fold(at_first.max(1), |tallest, step| {
            heights[step.from.index()] -= step.lifted();
            heights[step.to.index()] += step.lifted();
            tallest.max(heights[step.to.index()])
        })
    }
}
