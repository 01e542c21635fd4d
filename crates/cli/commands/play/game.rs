//! The state of a game, and what each action does to it. It knows nothing of terminals.

use hanoi_draw::Held;
use hanoi_model::{Cost, Move, Peg, Position, Price, Shape, Step, abridged};
use hanoi_rules::words::counted;
use hanoi_rules::{Inspecting, Puzzle, Ruling};

use super::adviser::{Adviser, Outlook};
use crate::failure::Failure;
use crate::output::summary;

#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    /// Takes from this peg, or puts on it.
    Peg(Peg),
    /// The same for the peg at the cursor.
    Here,
    Left,
    Right,
    LiftMore,
    LiftFewer,
    Swap,
    PutBack,
    Undo,
    Hint,
    Restart,
}

/// What the last action left to be said.
#[derive(Debug)]
enum Remark {
    None,
    Refusal(String),
    Hint,
    Said(String),
}

#[derive(Debug)]
pub(super) struct Game<'a> {
    pub(super) puzzle: &'a Puzzle,
    adviser: Adviser,
    /// Each move with its price, and the position after it.
    history: Vec<(Move, Price, Position)>,
    pub(super) cursor: Peg,
    /// The peg that disks are taken from, and how they are to move.
    hand: Option<(Peg, Shape)>,
    remark: Remark,
}

impl<'a> Game<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, mut adviser: Adviser) -> Self {
        adviser.ask(puzzle.start());
        Self {
            puzzle,
            adviser,
            history: Vec::new(),
            cursor: Peg::new(0),
            hand: None,
            remark: Remark::None,
        }
    }

    pub(super) fn position(&self) -> &Position {
        self.history.last().map_or(self.puzzle.start(), |(.., position)| position)
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = Move> {
        self.history.iter().map(|(made, ..)| *made)
    }

    pub(super) fn paid(&self) -> Cost {
        Cost::from_millionths(
            self.history.iter().map(|(_, price, _)| u128::from(price.millionths())).sum::<u128>(),
        )
    }

    pub(super) fn is_solved(&self) -> bool {
        self.puzzle.is_goal(self.position())
    }

    pub(super) fn held(&self) -> Option<Held> {
        let (from, shape) = self.hand?;
        Some(Held { from, count: Step { from, to: from, shape }.lifted(), over: self.cursor })
    }

    /// Whether there is news from the adviser.
    pub(super) fn listen(&mut self) -> Result<bool, Failure> {
        self.adviser.listen()
    }

    pub(super) fn act(&mut self, action: Action) -> Result<(), Failure> {
        let (pegs, cursor) = (self.puzzle.board().pegs(), self.cursor.index());
        // A hint stays in sight while it is being followed.
        if !matches!(self.remark, Remark::Hint) {
            self.remark = Remark::None;
        }
        match action {
            Action::Peg(peg) if peg.index() < pegs => self.touch(peg)?,
            Action::Peg(_) => self.remark = Remark::Said(format!("There are {pegs} pegs.")),
            Action::Here => self.touch(self.cursor)?,
            Action::Left => self.cursor = Peg::new((cursor + pegs - 1) % pegs),
            Action::Right => self.cursor = Peg::new((cursor + 1) % pegs),
            Action::LiftMore | Action::LiftFewer if self.hand.is_some() => {
                self.regrip(matches!(action, Action::LiftMore))
            }
            Action::LiftMore => self.touch(self.cursor)?,
            Action::Swap => match &mut self.hand {
                Some((_, shape)) => {
                    *shape = if *shape == Shape::Swap { Shape::Single } else { Shape::Swap }
                }
                None => {
                    self.remark = Remark::Said(
                        "Take a disk first, then press s and choose the other peg.".into(),
                    )
                }
            },
            Action::PutBack | Action::LiftFewer => self.hand = None,
            Action::Undo if self.hand.is_some() => self.hand = None,
            Action::Undo => {
                let undone =
                    self.history.pop().map(|(made, ..)| self.puzzle.board().move_sentence(&made));
                self.remark =
                    Remark::Said(undone.map_or("There is nothing to undo.".into(), |sentence| {
                        format!("Undone: {sentence}.")
                    }));
            }
            Action::Hint => self.remark = Remark::Hint,
            Action::Restart => {
                (self.history, self.hand, self.remark) = (Vec::new(), None, Remark::None)
            }
        }
        Ok(())
    }

    /// One disk more or fewer in the hand. With none left, they are put back.
    fn regrip(&mut self, is_more: bool) {
        let Some(Held { from, count, .. }) = self.held() else { return };
        let lifts = self.puzzle.rule_summaries().iter().any(|rule| rule.offers);
        let most = if lifts { self.position().stack(from).len() } else { 1 };
        self.hand = match if is_more { most.min(count + 1) } else { count - 1 } {
            0 => None,
            1 => Some((from, Shape::Single)),
            count => Some((from, Shape::Lift(count as u16))),
        };
    }

    fn touch(&mut self, peg: Peg) -> Result<(), Failure> {
        self.cursor = peg;
        match self.hand.take() {
            None if self.position().top(peg).is_none() => {
                self.remark =
                    Remark::Refusal(format!("peg {} is empty", self.puzzle.board().peg_name(peg)));
            }
            None => self.hand = Some((peg, Shape::Single)),
            Some((from, _)) if from == peg => {}
            Some((from, shape)) => {
                let (step, mut position) = (Step { from, to: peg, shape }, self.position().clone());
                self.remark = match self.puzzle.judge(&position, step)? {
                    Ruling::Illegal(reason) => Remark::Refusal(reason),
                    Ruling::Legal(price) => {
                        let made = self.puzzle.apply(&mut position, step);
                        self.adviser.ask(&position);
                        self.history.push((made, price, position));
                        Remark::None
                    }
                };
            }
        }
        Ok(())
    }

    /// What has been paid, and what is left at best.
    pub(super) fn standing(&self) -> String {
        let so_far = summary::size(&self.paid(), &self.history.len().into());
        if self.is_solved() {
            let verdict = match self.adviser.outlook(self.puzzle.start()) {
                Some(Outlook::Way { cost, is_optimal: true, .. }) if *cost == self.paid() => {
                    " That is optimal.".into()
                }
                Some(Outlook::Way { cost, length, .. }) if *cost < self.paid() => {
                    format!(" It can be done with {}.", summary::size(cost, length))
                }
                _ => String::new(),
            };
            return format!("Solved: {so_far}.{verdict}");
        }
        let left = match self.adviser.outlook(self.position()) {
            None => "Working out what is left...".into(),
            Some(Outlook::Way { cost, length, is_optimal: true, .. }) => {
                format!("Left at best: {}.", summary::size(cost, length))
            }
            Some(Outlook::Way { cost, length, .. }) => {
                format!("Left by the best way known: {}.", summary::size(cost, length))
            }
            Some(Outlook::Hopeless) => "No goal can be reached from here.".into(),
            Some(Outlook::Unknown(least)) => {
                format!("Left: at least {}; the search gave up.", abridged(least))
            }
        };
        format!("So far: {so_far}. {left}")
    }

    /// A line for the player, and whether it tells of a refusal.
    pub(super) fn remark(&self) -> (String, bool) {
        let text = match (&self.remark, self.hand) {
            (Remark::Refusal(reason), _) => return (format!("Refused: {reason}."), true),
            (Remark::Said(text), _) => text.clone(),
            (Remark::Hint, _) => self.hint(),
            (_, Some((_, Shape::Swap))) => {
                "Choose the peg whose top disk it trades places with.".into()
            }
            (_, Some(_)) => format!(
                "Choose a peg for {}.",
                self.held()
                    .filter(|held| held.count > 1)
                    .map_or("it".into(), |held| format!("the {}", counted(held.count, "disk")))
            ),
            (_, None) if self.history.is_empty() => "Choose a peg to take a disk from.".into(),
            (_, None) => String::new(),
        };
        (text, false)
    }

    fn hint(&self) -> String {
        match self.adviser.outlook(self.position()) {
            None => "Looking for a hint...".into(),
            Some(Outlook::Way { first: Some(step), .. }) => {
                let made = self.puzzle.apply(&mut self.position().clone(), *step);
                format!("Hint: {}.", self.puzzle.board().move_sentence(&made))
            }
            Some(Outlook::Way { .. }) => "This is the goal.".into(),
            Some(Outlook::Hopeless) => "No move helps.".into(),
            Some(Outlook::Unknown(_)) => {
                "There is no hint; `--time-limit` gives the search longer.".into()
            }
        }
    }
}
