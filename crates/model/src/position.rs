//! A position, and what the engine does with one.
//!
//! [`Position`] is part of the released library, which shows it to plug-in rules. What only the
//! engine needs is therefore in this module's functions, which the library does not export.

use crate::{Disk, Move, Peg, Shape, Step};

/// What one rule remembers of the moves so far. Every rule starts from `Note(0)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Note(pub u32);

/// Where every disk lies, and what the rules remember.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    stacks: Vec<Vec<Disk>>,
    notes: Vec<Note>,
}

impl Position {
    /// One stack a peg, each from the bottom up.
    #[inline]
    pub fn stacks(&self) -> &[Vec<Disk>] {
        &self.stacks
    }

    /// The disks on `peg`, from the bottom up.
    ///
    /// # Panics
    /// If the puzzle has no such peg.
    #[inline]
    pub fn stack(&self, peg: Peg) -> &[Disk] {
        &self.stacks[peg.index()]
    }

    /// The top disk of `peg`, if it has any.
    ///
    /// # Panics
    /// If the puzzle has no such peg.
    #[inline]
    pub fn top(&self, peg: Peg) -> Option<Disk> {
        self.stack(peg).last().copied()
    }

    /// Whether no disk lies above a smaller one.
    pub fn is_in_size_order(&self) -> bool {
        let may_bear = |lower: &Disk, upper: &Disk| lower.size() >= upper.size();
        self.stacks.iter().all(|stack| stack.is_sorted_by(may_bear))
    }
}

/// The position with one stack a peg, each from the bottom up, and no notes.
pub fn from_stacks(stacks: Vec<Vec<Disk>>) -> Position {
    Position { stacks, notes: Vec::new() }
}

/// The least position in which `step` takes `disk` onto `support`, or onto a bare peg.
pub fn before_landing(pegs: usize, disk: Disk, step: Step, support: Option<Disk>) -> Position {
    let mut stacks = vec![Vec::new(); pegs];
    stacks[step.from.index()].push(disk);
    stacks[step.to.index()].extend(support);
    from_stacks(stacks)
}

/// The position in size order that has `disks[i]` on `placement[i]`, smallest disk first.
pub fn from_placement(pegs: usize, disks: &[Disk], placement: &[Peg]) -> Position {
    let mut stacks = vec![Vec::new(); pegs];
    for (disk, peg) in disks.iter().zip(placement).rev() {
        stacks[peg.index()].push(*disk);
    }
    from_stacks(stacks)
}

/// The peg of each disk, smallest first. The disks must have the sizes 1 to n, each once.
pub fn placement(position: &Position) -> Vec<Peg> {
    let mut placement = vec![Peg::new(0); position.stacks.iter().map(Vec::len).sum()];
    for (peg, stack) in Peg::all(position.stacks.len()).zip(&position.stacks) {
        for disk in stack {
            placement[disk.size() as usize - 1] = peg;
        }
    }
    placement
}

/// About how much memory a position takes, the allocator's overhead included.
pub fn bytes(position: &Position) -> usize {
    let stack = |stack: &Vec<Disk>| size_of_val(stack) + 16 + size_of::<Disk>() * stack.len();
    size_of::<Position>() + position.stacks.iter().map(stack).sum::<usize>()
}

/// One note for each rule that remembers, in rule order.
#[inline]
pub fn notes(position: &Position) -> &[Note] {
    &position.notes
}

#[inline]
pub fn notes_mut(position: &mut Position) -> &mut Vec<Note> {
    &mut position.notes
}

/// Lets a search refill one position again and again without allocating.
#[inline]
pub fn stacks_mut(position: &mut Position) -> &mut [Vec<Disk>] {
    &mut position.stacks
}

/// Carries out `step`, legal or not, passing each disk that moves through `turn`.
/// The disks that it needs must be there.
pub fn move_disks(position: &mut Position, step: Step, turn: impl Fn(Disk) -> Disk) -> Move {
    let pegs = [step.from.index(), step.to.index()];
    let [from, to] = position.stacks.get_disjoint_mut(pegs).expect("a step joins two pegs");
    let partner = if step.shape == Shape::Swap { to.pop().map(&turn) } else { None };
    let landing = to.len();
    to.extend(from.drain(from.len() - step.lifted()..).map(&turn));
    from.extend(partner);
    Move { step, disk: to[landing], partner }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn position(stacks: [&[u32]; 2]) -> Position {
        from_stacks(stacks.map(|sizes| sizes.iter().copied().map(Disk::new).collect()).into())
    }

    #[test]
    fn a_lift_keeps_order_and_a_swap_trades_tops() {
        let (from, to) = (Peg::new(0), Peg::new(1));
        let mut now = position([&[3, 2, 1], &[4]]);
        let lift = move_disks(&mut now, Step { from, to, shape: Shape::Lift(2) }, |disk| disk);
        assert_eq!((lift.disk.size(), &now), (2, &position([&[3], &[4, 2, 1]])));
        let swap = move_disks(&mut now, Step { from, to, shape: Shape::Swap }, |disk| disk);
        assert_eq!((swap.disk, swap.partner), (Disk::new(3), Some(Disk::new(1))));
        assert_eq!(now, position([&[1], &[4, 2, 3]]));
        assert!(!now.is_in_size_order());
    }
}
