//! A way from the start to a goal, and its moves.

use std::ops::RangeInclusive;
use std::sync::Arc;

use hanoi_model::{Cost, Move, Position, Step};
use hanoi_rules::{Puzzle, Ruling};
use hanoi_search::{Budget, StopReason};
use num_bigint::BigUint;

use crate::moves::{Block, ListedMoves, MoveSource};
use crate::{Method, SolveError, Tally};

/// The most disks to tally. A tally holds a count of up to n bits for each of n disks.
pub const MAX_TALLY_DISKS: usize = 20_000;

/// A way from the start to a goal. Its moves are produced on demand, so it may be of any length.
#[derive(Debug)]
pub struct Solution {
    cost: Cost,
    length: BigUint,
    end: Position,
    /// One after another. There are none where only the cost was found.
    sections: Vec<Section>,
    splits: Option<RangeInclusive<u32>>,
}

/// The moves of a solution that come from one source.
#[derive(Clone, Debug)]
struct Section {
    moves: Arc<dyn MoveSource>,
    length: BigUint,
}

impl Solution {
    pub(crate) fn without_moves(cost: Cost, length: BigUint, end: Position) -> Self {
        Self { cost, length, end, sections: Vec::new(), splits: None }
    }

    pub(crate) fn new(cost: Cost, length: BigUint, end: Position, moves: impl MoveSource) -> Self {
        let sections = vec![Section { moves: Arc::new(moves), length: length.clone() }];
        Self { sections, ..Self::without_moves(cost, length, end) }
    }

    /// Plays what a search found through the rules. It must cost `cost` millionths.
    pub(crate) fn replayed(
        puzzle: &Puzzle,
        steps: Vec<Step>,
        cost: u128,
        method: Method,
    ) -> Result<Self, SolveError> {
        let fault = |reason| Err(SolveError::Replay { method, reason });
        let mut position = puzzle.start().clone();
        let mut paid = 0;
        for (number, step) in (1u64..).zip(&steps) {
            match puzzle.judge(&position, *step)? {
                Ruling::Legal(price) => paid += u128::from(price.millionths()),
                Ruling::Illegal(reason) => return fault(format!("at move {number}, {reason}")),
            }
            puzzle.apply(&mut position, *step);
        }
        if paid != cost || !puzzle.meets_goal(&position)? {
            let end = puzzle.board().stacks_text(&position);
            let paid = Cost::from_millionths(paid);
            return fault(format!("it ends in \"{end}\" at a cost of {paid}"));
        }
        let length = steps.len().into();
        let moves = ListedMoves { puzzle: puzzle.clone(), steps };
        Ok(Self::new(Cost::from_millionths(cost), length, position, moves))
    }

    pub(crate) fn with_splits(self, splits: Option<RangeInclusive<u32>>) -> Self {
        Self { splits, ..self }
    }

    /// This solution followed by one that starts where it ends.
    pub(crate) fn then(mut self, next: Self) -> Self {
        let joined =
            Self::without_moves(&self.cost + &next.cost, self.length + next.length, next.end);
        if self.sections.is_empty() || next.sections.is_empty() {
            return joined;
        }
        self.sections.extend(next.sections);
        Self { sections: self.sections, ..joined }
    }

    /// The sum of its prices.
    pub fn cost(&self) -> &Cost {
        &self.cost
    }

    /// The number of its moves.
    pub fn length(&self) -> &BigUint {
        &self.length
    }

    /// Where it ends.
    pub fn end(&self) -> &Position {
        &self.end
    }

    /// For Frame–Stewart on four pegs or more, each number of disks that is best set aside first.
    pub fn splits(&self) -> Option<RangeInclusive<u32>> {
        self.splits.clone()
    }

    /// Its moves, in order. There are none to give if it came from `sweep`.
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        self.moves_after(BigUint::ZERO)
    }

    /// Its moves from number `skipped + 1` on. Only a searched solution walks the ones before.
    pub fn moves_after(&self, skipped: BigUint) -> impl Iterator<Item = Move> + use<> {
        MoveStream::new(self).moves_after(skipped, &Budget::unlimited()).expect(NO_LIMIT)
    }

    /// The position after this many moves. `None` past the end, or if it came from `sweep`.
    pub fn position_after(&self, moves: BigUint) -> Option<Position> {
        MoveStream::new(self).position_after(moves, &Budget::unlimited()).expect(NO_LIMIT)
    }
}

const NO_LIMIT: &str = "there is no limit to reach";

/// Ways through a long solution that are fast, and stop when their time is up. They are kept off
/// [`Solution`], which the library exports.
#[derive(Clone, Copy, Debug)]
pub struct MoveStream<'a>(&'a Solution);

impl<'a> MoveStream<'a> {
    pub fn new(solution: &'a Solution) -> Self {
        Self(solution)
    }

    /// The sections from the one that has the move after `moves`, and how many of its moves come before.
    fn sections_after(self, mut moves: BigUint) -> (&'a [Section], BigUint) {
        let mut sections = &self.0.sections[..];
        while let [first, later @ ..] = sections
            && moves >= first.length
        {
            moves -= &first.length;
            sections = later;
        }
        (sections, moves)
    }

    /// [`Solution::moves_after`]. Only the skipping takes from the budget.
    pub fn moves_after(
        self,
        skipped: BigUint,
        budget: &Budget,
    ) -> Result<impl Iterator<Item = Move> + use<>, StopReason> {
        let blocks = self.blocks_after(skipped, budget)?;
        Ok(blocks.flat_map(|block| (0..block.len()).map(move |index| block[index])))
    }

    /// The same, many at a time.
    pub fn blocks_after(
        self,
        skipped: BigUint,
        budget: &Budget,
    ) -> Result<impl Iterator<Item = Block> + use<>, StopReason> {
        let (sections, mut skipped) = self.sections_after(skipped);
        let sections = sections.iter().filter(|section| section.length != BigUint::ZERO);
        let blocks = sections.map(|section| {
            Arc::clone(&section.moves).blocks_after(std::mem::take(&mut skipped), budget)
        });
        Ok(blocks.collect::<Result<Vec<_>, _>>()?.into_iter().flatten())
    }

    /// [`Solution::position_after`].
    pub fn position_after(
        self,
        moves: BigUint,
        budget: &Budget,
    ) -> Result<Option<Position>, StopReason> {
        if moves == self.0.length {
            return Ok(Some(self.0.end.clone()));
        }
        let (sections, moves) = self.sections_after(moves);
        sections.first().map(|section| section.moves.position_after(moves, budget)).transpose()
    }

    /// About how many bytes it takes to give the moves. `seeks` says that some are skipped first.
    pub fn bytes(self, seeks: bool) -> usize {
        let bytes = |section: &Section| section.moves.walking_bytes(&section.length, seeks);
        self.0.sections.iter().map(bytes).sum()
    }

    /// How often each disk moves, and how often a disk goes each way.
    pub fn tally(self, budget: &Budget) -> Result<Tally, StopReason> {
        let mut tally = Tally::default();
        for section in &self.0.sections {
            section.moves.add_to(&mut tally, budget)?;
        }
        Ok(tally)
    }
}
