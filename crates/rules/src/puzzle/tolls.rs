//! What the rules say of each disk that a step moves.

use std::ops::ControlFlow;

use hanoi_model::{Disk, Note, Peg, Position, PositionParts, Price, Shape, Step};

use super::judge::canonical;
use super::{Applied, Puzzle};
use crate::{Error, KeyError, Problem, Sight, Transfer, words};

/// What some of the rules say of one disk's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toll {
    Forbidden,
    Unpriced,
    Priced(Price),
}

impl Toll {
    /// What two sets of rules say together.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Forbidden, _) | (_, Self::Forbidden) => Self::Forbidden,
            (Self::Priced(first), Self::Priced(second)) => Self::Priced(first + second),
            (Self::Unpriced, toll) | (toll, Self::Unpriced) => toll,
        }
    }

    /// The price, once every rule has been heard.
    #[inline]
    pub fn price(self) -> Option<Price> {
        match self {
            Self::Forbidden => None,
            Self::Unpriced => Some(Price::ONE),
            Self::Priced(price) => Some(price),
        }
    }
}

/// Which rules to ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judges {
    All,
    /// Those with [`Sight::Route`].
    Route,
    /// Those that see no more than [`Sight::Landing`], whose answers can be kept in a table.
    Near,
    /// Those that see everything.
    Far,
}

impl Judges {
    #[inline]
    fn include(self, sight: Sight) -> bool {
        match self {
            Self::All => true,
            Self::Route => sight == Sight::Route,
            Self::Near => sight <= Sight::Landing,
            Self::Far => sight > Sight::Landing,
        }
    }
}

/// The parts of a ruling, for searches that keep tables of them.
#[easy_ext::ext(Refereeing)]
pub impl Puzzle {
    /// What the rules remember after `step`.
    fn notes_after<'a>(&'a self, position: &'a Position, step: Step) -> impl Iterator<Item = Note> {
        let memories = self.book.rules.iter().filter_map(|applied| applied.rule.remembering());
        memories.zip(position.notes()).map(move |(memory, note)| {
            let next = memory.remember(*note, step, position);
            assert!(next.0 < memory.notes(), "a rule's note must be below its `notes()`");
            next
        })
    }

    /// A disk as it lands.
    #[inline]
    fn turned(&self, disk: Disk) -> Disk {
        if self.board().disks().faces().is_empty() {
            return disk;
        }
        let turners = self.book.rules.iter().filter(|applied| applied.covers(disk));
        turners
            .filter_map(|applied| applied.rule.turning())
            .fold(disk, |disk, rule| disk.with_face(rule.turn(disk)))
    }

    /// Fills `steps` with the lifts and swaps that some rule offers, legal or not, in a fixed order.
    fn offered_steps(&self, position: &Position, steps: &mut Vec<Step>) {
        steps.clear();
        for applied in &self.book.rules {
            let Some(offering) = applied.rule.offering() else { continue };
            offering.offer(position, &mut |step| {
                let step = canonical(step);
                if step.shape != Shape::Single
                    && self.shortage(position, step).is_none()
                    && moved_disks(position, step).all(|disk| applied.covers(disk))
                {
                    steps.push(step);
                }
            });
        }
        steps.sort_unstable();
        steps.dedup();
    }

    /// The price of a single move or an offered step, by its dearest disk. `None` if it is illegal.
    fn price(&self, position: &Position, step: Step) -> Result<Option<Price>, Error> {
        let mut dearest = Price::ZERO;
        let cut_short = self.each_transfer(position, step, |transfer| {
            match self.toll(transfer, Judges::All).map(Toll::price) {
                Ok(Some(price)) => {
                    dearest = dearest.max(price);
                    ControlFlow::Continue(())
                }
                other => ControlFlow::Break(other),
            }
        });
        cut_short.break_value().unwrap_or(Ok(Some(dearest)))
    }

    /// What some of the rules say of `disk`, alone, going from the top of one peg to another.
    /// For [`Judges::Route`] the position plays no part.
    #[inline]
    fn single_toll(
        &self,
        position: &Position,
        disk: Disk,
        from: Peg,
        to: Peg,
        judges: Judges,
    ) -> Result<Toll, Error> {
        self.toll(
            &self.transfer(position, Step::single(from, to), disk, position.stack(to)),
            judges,
        )
    }

    /// Equal for two disks only if the rules with [`Sight::Route`] treat them alike.
    fn route_signature(&self, disk: Disk, signature: &mut Vec<Option<u32>>) {
        signature.clear();
        let rules = self.book.rules.iter().filter(|applied| applied.sight == Sight::Route);
        signature
            .extend(rules.map(|applied| applied.covers(disk).then(|| applied.rule.group(disk))));
    }
}

impl Puzzle {
    #[inline]
    fn transfer<'a>(
        &self,
        position: &'a Position,
        step: Step,
        disk: Disk,
        below: &'a [Disk],
    ) -> Transfer<'a> {
        let (from, to, landed) = (step.from, step.to, self.turned(disk));
        Transfer { disk, landed, from, to, below, carried: 0, step, position, note: Note(0) }
    }

    /// Each disk's part in the step. Lifted disks land one by one, the lowest first.
    pub(super) fn each_transfer<B>(
        &self,
        position: &Position,
        step: Step,
        mut visit: impl FnMut(&Transfer) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (source, target) = (position.stack(step.from), position.stack(step.to));
        let (left, lifted) = source.split_at(source.len() - step.lifted());
        match step.shape {
            Shape::Single => visit(&self.transfer(position, step, lifted[0], target)),
            Shape::Swap => {
                let (partner, under) = target.split_last().expect("a swap has a disk on each peg");
                visit(&self.transfer(position, step, lifted[0], under))?;
                visit(&Transfer {
                    from: step.to,
                    to: step.from,
                    ..self.transfer(position, step, *partner, left)
                })
            }
            _ => {
                let mut below = target.to_vec();
                for (disk, carried) in lifted.iter().zip((0..lifted.len()).rev()) {
                    visit(&Transfer { carried, ..self.transfer(position, step, *disk, &below) })?;
                    below.push(self.turned(*disk));
                }
                ControlFlow::Continue(())
            }
        }
    }

    /// Prices are asked for only once every rule has allowed the move.
    #[inline]
    fn toll(&self, transfer: &Transfer, judges: Judges) -> Result<Toll, Error> {
        let rules = || {
            self.book
                .rules
                .iter()
                .filter(|applied| judges.include(applied.sight) && applied.covers(transfer.disk))
        };
        for applied in rules() {
            if !applied
                .rule
                .allows(&applied.view(transfer))
                .map_err(|error| self.failure(applied, error, transfer))?
            {
                return Ok(Toll::Forbidden);
            }
        }
        let mut toll = Toll::Unpriced;
        for applied in rules() {
            let Some(pricing) = applied.rule.pricing() else { continue };
            let price = pricing
                .price(&applied.view(transfer))
                .map_err(|error| self.failure(applied, error, transfer))?;
            toll = toll.and(price.map_or(Toll::Unpriced, Toll::Priced));
        }
        Ok(toll)
    }

    #[cold]
    fn failure(&self, applied: &Applied, mut error: KeyError, transfer: &Transfer) -> Error {
        let board = self.board();
        let (disk, from, to) = (
            board.disks().name(transfer.disk),
            board.peg_name(transfer.from),
            board.peg_name(transfer.to),
        );
        let mut message = format!(
            "{}, while judging the move of disk {disk} from {from} to {to}",
            error.0.problem
        );
        if applied.sight != Sight::Route {
            message +=
                &format!(" in \"{}\"", words::clipped(&board.stacks_text(transfer.position)));
        }
        error.0.problem = Problem::RuleFailed(message);
        applied.entry.locate(error)
    }
}

impl Applied {
    /// The transfer as this rule sees it, with its own note.
    #[inline]
    pub(super) fn view<'a>(&self, transfer: &Transfer<'a>) -> Transfer<'a> {
        Transfer {
            note: self.note.map_or(Note(0), |index| transfer.position.notes()[index]),
            ..*transfer
        }
    }
}

fn moved_disks(position: &Position, step: Step) -> impl Iterator<Item = Disk> {
    let lifted = position.stack(step.from).iter().rev().take(step.lifted()).copied();
    lifted.chain(position.top(step.to).filter(|_| step.shape == Shape::Swap))
}
