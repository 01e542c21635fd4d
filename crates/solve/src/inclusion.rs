//! Whether one puzzle includes another, whose optimum is then a lower bound on its own.

use hanoi_model::{Peg, Target};
use hanoi_rules::Puzzle;

use crate::Solver;
use crate::analysis::TableForm;

impl Solver {
    /// Whether every solution becomes one of `smaller`, at no higher cost, when the moves of the
    /// disks that `smaller` lacks are left out. It is `false` unless both are small move tables.
    pub fn includes(&self, smaller: &Puzzle) -> bool {
        let small_table = |puzzle| Some(self.for_small_puzzle(puzzle)?.1);
        let (Some(whole), Some(part)) = (small_table(&self.puzzle), small_table(smaller)) else {
            return false;
        };
        matches!((whole.table_form(), part.table_form()), (Ok(whole), Ok(part)) if includes(whole, part))
    }
}

fn includes(whole: &TableForm, part: &TableForm) -> bool {
    let (pegs, disks) = (part.table.pegs(), part.table.disks());
    let moves_alike = |disk| {
        Peg::routes(pegs)
            .all(|(from, to)| whole.table.price(disk, from, to) == part.table.price(disk, from, to))
    };
    let implies = |goal: &Target, other: &Target| {
        goal.iter().zip(other).all(|(peg, wanted)| wanted.is_none() || wanted == peg)
    };
    whole.table.pegs() == pegs
        && whole.start.starts_with(&part.start)
        && (0..disks).all(moves_alike)
        && whole.goals.iter().all(|goal| part.goals.iter().any(|other| implies(goal, other)))
}
