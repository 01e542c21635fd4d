use std::ops::RangeInclusive;

use hanoi_model::{Cost, Move, Position, Step};
use hanoi_rules::{Puzzle, Ruling};
use num_bigint::BigUint;

use crate::itinerary::{Block, Itinerary, Listed};
use crate::{Method, SolveError, Tally};

/// A tally holds a count of up to n bits for each of n disks.
pub const MAX_TALLY_DISKS: usize = 20_000;

/// A way from the start to a goal. Its moves are produced on demand, so it may be of any length.
#[derive(Debug)]
pub struct Solution {
    cost: Cost,
    length: BigUint,
    end: Position,
    /// One after another, each with its length. Empty where only the cost was found.
    stretches: Vec<(Box<dyn Itinerary>, BigUint)>,
    splits: Option<RangeInclusive<u32>>,
}

impl Solution {
    pub(crate) fn without_moves(cost: Cost, length: BigUint, end: Position) -> Self {
        Self { cost, length, end, stretches: Vec::new(), splits: None }
    }

    pub(crate) fn new(
        cost: Cost,
        length: BigUint,
        end: Position,
        itinerary: impl Itinerary + 'static,
    ) -> Self {
        Self {
            stretches: vec![(Box::new(itinerary), length.clone())],
            ..Self::without_moves(cost, length, end)
        }
    }

    /// Plays what a search found through the rules. `cost` is what the search made it, in millionths.
    pub(crate) fn replayed(
        puzzle: &Puzzle,
        steps: Vec<Step>,
        cost: u128,
        method: Method,
    ) -> Result<Self, SolveError> {
        let fault = |reason| Err(SolveError::Replay { method, reason });
        let (mut position, mut paid) = (puzzle.start().clone(), 0);
        for (number, step) in (1u64..).zip(&steps) {
            match puzzle.judge(&position, *step)? {
                Ruling::Legal(price) => paid += u128::from(price.millionths()),
                Ruling::Illegal(reason) => return fault(format!("at move {number}, {reason}")),
            }
            puzzle.apply(&mut position, *step);
        }
        if paid != cost || !puzzle.is_goal(&position) {
            return fault(format!(
                "it ends in \"{}\" at a cost of {}",
                puzzle.board().stacks_text(&position),
                Cost::from_millionths(paid)
            ));
        }
        Ok(Self::new(
            Cost::from_millionths(cost),
            steps.len().into(),
            position,
            Listed::new(puzzle, steps),
        ))
    }

    pub(crate) fn with_splits(self, splits: Option<RangeInclusive<u32>>) -> Self {
        Self { splits, ..self }
    }

    /// This solution followed by one that starts where it ends.
    pub(crate) fn then(mut self, next: Self) -> Self {
        let joined =
            Self::without_moves(&self.cost + &next.cost, self.length + next.length, next.end);
        if self.stretches.is_empty() || next.stretches.is_empty() {
            return joined;
        }
        self.stretches.extend(next.stretches);
        Self { stretches: self.stretches, ..joined }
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
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.moves_after(BigUint::ZERO)
    }

    /// Its moves from number `skipped + 1` on. Only a searched solution walks the ones before.
    pub fn moves_after(&self, skipped: BigUint) -> impl Iterator<Item = Move> {
        self.blocks_after(skipped).flat_map(|block| (0..block.len()).map(move |index| block[index]))
    }

    /// The position after this many moves. `None` past the end, or if it came from `sweep`.
    pub fn position_after(&self, mut moves: BigUint) -> Option<Position> {
        if moves == self.length {
            return Some(self.end.clone());
        }
        for (itinerary, length) in &self.stretches {
            if moves < *length {
                return Some(itinerary.position_after(moves));
            }
            moves -= length;
        }
        None
    }
}

/// Fast ways through a long solution.
#[easy_ext::ext(Walking)]
pub impl Solution {
    /// [`moves_after`](Self::moves_after), many at a time.
    fn blocks_after(&self, mut skipped: BigUint) -> impl Iterator<Item = Block> {
        let starts = self.stretches.iter().filter_map(move |(itinerary, length)| {
            if skipped >= *length {
                skipped -= length;
                return None;
            }
            Some(itinerary.blocks_after(std::mem::take(&mut skipped)))
        });
        starts.flatten()
    }

    /// About how much it takes to give its moves, where that `seeks` a place past the first or not.
    fn walking_bytes(&self, seeks: bool) -> usize {
        let each =
            self.stretches.iter().map(|(itinerary, length)| itinerary.walking_bytes(length, seeks));
        each.max().unwrap_or(0)
    }

    /// How often each disk moves, and how often a disk goes each way.
    fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        self.stretches.iter().for_each(|(itinerary, _)| itinerary.add_to(&mut tally));
        tally
    }
}
