use hanoi_model::{Position, Step};
use hanoi_rules::Puzzle;
use num_bigint::BigUint;

use super::{Block, Itinerary, Tally};

/// Steps that a search found. The disks that they move are seen by playing them.
#[derive(Debug)]
pub(crate) struct Listed {
    puzzle: Puzzle,
    steps: Vec<Step>,
}

impl Listed {
    pub(crate) fn new(puzzle: &Puzzle, steps: Vec<Step>) -> Self {
        Self { puzzle: puzzle.clone(), steps }
    }

    /// The position after some steps, and the steps still to come.
    fn play(&self, moves: &BigUint) -> (Position, &[Step]) {
        let (played, rest) =
            self.steps.split_at(moves.try_into().expect("it is less than the length"));
        let mut position = self.puzzle.start().clone();
        for step in played {
            self.puzzle.apply(&mut position, *step);
        }
        (position, rest)
    }
}

impl Itinerary for Listed {
    fn blocks_after(&self, skipped: BigUint) -> Box<dyn Iterator<Item = Block> + '_> {
        let (mut position, rest) = self.play(&skipped);
        Box::new(rest.chunks(1024).map(move |steps| {
            steps.iter().map(|step| self.puzzle.apply(&mut position, *step)).collect()
        }))
    }

    fn position_after(&self, moves: BigUint) -> Position {
        self.play(&moves).0
    }

    fn walking_bytes(&self, _: &BigUint, _: bool) -> usize {
        0
    }

    fn add_to(&self, tally: &mut Tally) {
        let (mut position, once) = (self.puzzle.start().clone(), BigUint::from(1u32));
        for &step in &self.steps {
            if let Some(partner) = self.puzzle.apply(&mut position, step).partner {
                tally.add(partner, step.to, step.from, &once);
            }
            for disk in position.stack(step.to).iter().rev().take(step.lifted()) {
                tally.add(*disk, step.from, step.to, &once);
            }
        }
    }
}
