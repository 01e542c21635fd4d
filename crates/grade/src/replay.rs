//! Plays written moves through the rules, in memory that does not grow with their number.

use hanoi_model::{Move, Peg, Position, Shape, Step};
use hanoi_rules::words::counted;
use hanoi_rules::{Error, Puzzle, Refereeing, Ruling};

use crate::Trail;
use crate::read::Written;

/// So many moves are kept from the start of a list, and so many from where it leaves the model solution.
const KEPT_MOVES: usize = 1 << 16;

/// A move's number in its list, and its line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub(crate) number: u64,
    pub(crate) line: u64,
}

/// The moves since a list parted from an optimal solution.
pub(crate) struct Departure {
    pub(crate) position: Position,
    pub(crate) paid: u128,
    pub(crate) steps: Vec<(Step, Spot)>,
}

pub(crate) struct Replay<'a> {
    puzzle: &'a Puzzle,
    /// Just before the illegal move, if there is one.
    pub(crate) position: Position,
    pub(crate) length: u64,
    /// In millionths.
    pub(crate) paid: u128,
    pub(crate) fault: Option<(Spot, String)>,
    /// Whether the fault lies only in the disk that was named.
    pub(crate) names_wrong_disk: bool,
    pub(crate) first_goal: Option<Spot>,
    pub(crate) opening: Vec<Written>,
    pub(crate) departure: Option<Departure>,
    /// With the most steps that it may hold.
    pub(crate) trail: Option<(Trail, usize)>,
    model: Box<dyn Iterator<Item = Move> + 'a>,
}

impl<'a> Replay<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, model: Box<dyn Iterator<Item = Move> + 'a>) -> Self {
        let position = puzzle.start().clone();
        let first_goal = puzzle.is_goal(&position).then_some(Spot { number: 0, line: 0 });
        Self {
            puzzle,
            position,
            length: 0,
            paid: 0,
            fault: None,
            names_wrong_disk: false,
            first_goal,
            opening: Vec::new(),
            departure: None,
            trail: None,
            model,
        }
    }

    pub(crate) fn keeping(self, moves: Option<usize>) -> Self {
        let empty = || Trail {
            position: self.position.clone(),
            skipped: 0,
            steps: Default::default(),
            refused: None,
        };
        Self { trail: moves.map(|most| (empty(), most)), ..self }
    }

    pub(crate) fn is_solution(&self) -> bool {
        self.fault.is_none() && self.puzzle.is_goal(&self.position)
    }

    pub(crate) fn play(&mut self, written: &Written, line: u64) -> Result<(), Error> {
        self.length += 1;
        if self.opening.len() < KEPT_MOVES {
            self.opening.push(*written);
        }
        if self.fault.is_some() {
            return Ok(());
        }
        let spot = Spot { number: self.length, line };
        let step = match self.step_of(written) {
            Ok(step) => step,
            Err(reason) => {
                self.fault = Some((spot, reason));
                return Ok(());
            }
        };
        if let Some((trail, _)) = &mut self.trail {
            trail.refused = Some(step).filter(|step| step.from != step.to);
        }
        if let Some(reason) = self.misnaming(written, step) {
            (self.fault, self.names_wrong_disk) = (Some((spot, reason)), true);
            return Ok(());
        }
        match self.puzzle.judge(&self.position, step)? {
            Ruling::Illegal(reason) => self.fault = Some((spot, reason)),
            Ruling::Legal(price) => {
                self.follow_model(step, spot);
                self.extend_trail(step);
                self.puzzle.apply(&mut self.position, step);
                self.paid += u128::from(price.millionths());
                if self.first_goal.is_none() && self.puzzle.is_goal(&self.position) {
                    self.first_goal = Some(spot);
                }
            }
        }
        Ok(())
    }

    fn extend_trail(&mut self, step: Step) {
        let Some((trail, most)) = &mut self.trail else { return };
        trail.refused = None;
        trail.steps.push_back(step);
        if trail.steps.len() > *most
            && let Some(oldest) = trail.steps.pop_front()
        {
            self.puzzle.apply(&mut trail.position, oldest);
            trail.skipped += 1;
        }
    }

    fn step_of(&self, written: &Written) -> Result<Step, String> {
        let pegs = self.puzzle.board().pegs();
        let peg = |index: u32| {
            (pegs > index as usize)
                .then(|| Peg::new(index as usize))
                .ok_or_else(|| format!("it names a peg beyond the {pegs} that there are"))
        };
        let from = match (written.from, written.disk) {
            (Some(from), _) => peg(from)?,
            (None, size) => {
                let holds = |peg: &Peg| {
                    self.position.stack(*peg).iter().any(|disk| Some(disk.size()) == size)
                };
                let on_top = Peg::all(pegs)
                    .find(|peg| self.position.top(*peg).map(|disk| disk.size()) == size);
                on_top
                    .or_else(|| Peg::all(pegs).find(holds))
                    .ok_or_else(|| format!("there is no disk {}", size.unwrap_or(0)))?
            }
        };
        Ok(Step { from, to: peg(written.to)?, shape: written.shape })
    }

    /// Why the disks that the line names are not the ones that the step would move.
    fn misnaming(&self, written: &Written, step: Step) -> Option<String> {
        let (board, stack) = (self.puzzle.board(), self.position.stack(step.from));
        let (disk, from) =
            (*stack.get(stack.len().checked_sub(step.lifted())?)?, || board.peg_name(step.from));
        if let Some(size) = written.disk.filter(|size| *size != disk.size()) {
            let home = Peg::all(board.pegs())
                .find(|peg| self.position.stack(*peg).iter().any(|disk| disk.size() == size));
            return Some(match home {
                None => format!("there is no disk {size}"),
                Some(home) if home != step.from => {
                    format!("disk {size} is on {}, not on {}", board.peg_name(home), from())
                }
                _ if step.lifted() > 1 => format!(
                    "the lowest of the top {} of {} is disk {}, not disk {size}",
                    counted(step.lifted(), "disk"),
                    from(),
                    disk.size()
                ),
                _ => format!("disk {size} is not on top of {}: disk {} is", from(), disk.size()),
            });
        }
        let partner = self.position.top(step.to).filter(|_| step.shape == Shape::Swap);
        if let Some((size, top)) =
            written.partner.zip(partner).filter(|(size, top)| *size != top.size())
        {
            return Some(format!(
                "disk {size} is not on top of {}: disk {} is",
                board.peg_name(step.to),
                top.size()
            ));
        }
        let landed = written.marks.map(|_| self.puzzle.turned(disk))?;
        let fits = written.marks.is_some_and(|marks| {
            hanoi_model::Wanted { size: landed.size(), ..marks }.accepts(landed)
        });
        (!fits).then(|| {
            format!(
                "the disk that moves lands as {}, which is not what the line says",
                board.disks().name(landed)
            )
        })
    }

    /// While a list keeps to an optimal solution, nothing of it needs to be kept.
    fn follow_model(&mut self, step: Step, spot: Spot) {
        if self.departure.is_none() && self.model.next().is_some_and(|made| made.step == step) {
            return;
        }
        let departure = self.departure.get_or_insert_with(|| Departure {
            position: self.position.clone(),
            paid: self.paid,
            steps: Vec::new(),
        });
        if departure.steps.len() < KEPT_MOVES {
            departure.steps.push((step, spot));
        }
    }
}
