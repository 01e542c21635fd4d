//! Whether a step is legal and why not, and what it leads to. Every method answers to this.

use std::ops::ControlFlow;

use hanoi_model::{Move, Note, Peg, Position, PositionParts, Price, Shape, Step};

use super::{Applied, Puzzle};
use crate::{Error, Refereeing, words};

/// The rules' answer to a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// It may be made, at this price.
    Legal(Price),
    /// It may not, for this reason.
    Illegal(String),
}

impl Puzzle {
    /// Whether `step` may be made in `position`, which must be one of this puzzle's.
    pub fn judge(&self, position: &Position, step: Step) -> Result<Ruling, Error> {
        if let Some(reason) = self.impossibility(position, step) {
            return Ok(Ruling::Illegal(reason));
        }
        if let Some(price) = self.price(position, step)? {
            return Ok(Ruling::Legal(price));
        }
        let objection = self.each_transfer(position, step, |transfer| {
            let objects = |applied: &&Applied| {
                applied.covers(transfer.disk)
                    && applied.rule.allows(&applied.view(transfer)).is_ok_and(|ok| !ok)
            };
            match self.book.rules.iter().find(objects) {
                Some(applied) => ControlFlow::Break(
                    applied.rule.objection(&applied.view(transfer), self.board()),
                ),
                None => ControlFlow::Continue(()),
            }
        });
        Ok(Ruling::Illegal(objection.break_value().unwrap_or_else(|| "a rule forbids it".into())))
    }

    /// Every legal step in `position` with its price: single moves in peg order, then the rest.
    pub fn legal_steps(&self, position: &Position) -> Result<Vec<(Step, Price)>, Error> {
        let singles =
            Peg::routes(self.board().pegs()).filter(|(from, _)| position.top(*from).is_some());
        let mut offered = Vec::new();
        self.offered_steps(position, &mut offered);
        let mut legal = Vec::new();
        for step in singles.map(|(from, to)| Step::single(from, to)).chain(offered) {
            legal.extend(self.price(position, step)?.map(|price| (step, price)));
        }
        Ok(legal)
    }

    /// Makes a step, and says which disks it moved.
    ///
    /// # Panics
    /// If the step lacks the pegs or disks that it needs. A legal step has them.
    pub fn apply(&self, position: &mut Position, step: Step) -> Move {
        if !position.notes().is_empty() {
            let notes: Vec<Note> = self.notes_after(position, step).collect();
            *position.parts_mut().1 = notes;
        }
        position.shift(step, |disk| self.turned(disk))
    }

    /// Why the step cannot be made at all, whatever the rules allow.
    fn impossibility(&self, position: &Position, step: Step) -> Option<String> {
        if let Some(shortage) = self.shortage(position, step) {
            return Some(shortage.explain(self, step));
        }
        if step.shape == Shape::Single {
            return None;
        }
        let mut offered = Vec::new();
        self.offered_steps(position, &mut offered);
        (!offered.contains(&canonical(step))).then(|| match step.shape {
            Shape::Swap => "no rule lets these two disks swap".into(),
            _ => format!(
                "no rule lets {} disks leave {} together",
                step.lifted(),
                self.board().peg_name(step.from)
            ),
        })
    }

    pub(super) fn shortage(&self, position: &Position, step: Step) -> Option<Shortage> {
        if step.from.index().max(step.to.index()) >= self.board().pegs() {
            Some(Shortage::NoSuchPeg)
        } else if step.from == step.to || matches!(step.shape, Shape::Lift(0 | 1)) {
            Some(Shortage::NoMove)
        } else if position.stack(step.from).len() < step.lifted() {
            Some(Shortage::TooFew(step.from, position.stack(step.from).len()))
        } else if step.shape == Shape::Swap && position.top(step.to).is_none() {
            Some(Shortage::TooFew(step.to, 0))
        } else {
            None
        }
    }
}

pub(super) enum Shortage {
    NoSuchPeg,
    NoMove,
    TooFew(Peg, usize),
}

impl Shortage {
    fn explain(self, puzzle: &Puzzle, step: Step) -> String {
        let name = |peg| puzzle.board().peg_name(peg);
        match self {
            Self::NoSuchPeg => "there is no such peg".into(),
            Self::NoMove if step.from == step.to => {
                format!("a move from {0} to {0} goes nowhere", name(step.from))
            }
            Self::NoMove => "a lift takes two disks or more".into(),
            Self::TooFew(peg, 0) => format!("peg {} is empty", name(peg)),
            Self::TooFew(peg, held) => {
                format!("peg {} holds only {}", name(peg), words::counted(held, "disk"))
            }
        }
    }
}

/// A swap is the same step from either end.
pub(super) fn canonical(step: Step) -> Step {
    match step.shape {
        Shape::Swap if step.from > step.to => Step { from: step.to, to: step.from, ..step },
        _ => step,
    }
}
