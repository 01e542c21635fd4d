use hanoi_model::{Note, Peg, Position, Shape, Step};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Board, KeyError, Kind, Remembering, Rule, Selection, Selector, Setting, Transfer};

/// Keeps a disk from moving in two steps running.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct NoRepeat {
    /// The disks that must rest. Default: all.
    disks: Option<Selector>,
}

impl Kind for NoRepeat {
    const NAME: &'static str = "no-repeat";
    // It reads `disks` itself, so as to remember nothing of the other disks' moves.
    const TAKES_DISKS: bool = false;

    fn build(&self, setting: &Setting) -> Result<Box<dyn Rule>, KeyError> {
        let disks = self
            .disks
            .as_ref()
            .map(|disks| Ok((disks.clone(), setting.select("disks", disks)?)))
            .transpose()?;
        if disks.as_ref().is_some_and(|(_, selection): &(_, Selection)| selection.reads_faces()) {
            return Err(KeyError::new(
                "disks",
                "a face changes with the very move that is to be remembered; select by size or colour",
            ));
        }
        let board = setting.board();
        Ok(Box::new(Resting {
            disks,
            pegs: board.pegs() as u32,
            most_lifted: board.disks().all().len().min(u16::MAX.into()) as u32,
        }))
    }
}

#[derive(Debug)]
struct Resting {
    disks: Option<(Selector, Selection)>,
    pegs: u32,
    most_lifted: u32,
}

/// The disks that moved last, known by where they now lie.
enum Moved {
    Nothing,
    /// The top disks of two pegs.
    Pair(u32, u32),
    /// Some top disks of one peg.
    Pile {
        peg: u32,
        height: u32,
    },
}

impl Resting {
    fn write(&self, moved: Moved) -> Note {
        let code = |peg, rest| Note(1 + peg + self.pegs * rest);
        match moved {
            Moved::Nothing => Note(0),
            Moved::Pair(low, high) => code(low, high),
            Moved::Pile { peg, height } => code(peg, self.pegs + height - 1),
        }
    }

    fn read(&self, Note(note): Note) -> Moved {
        match note.checked_sub(1).map(|code| (code % self.pegs, code / self.pegs)) {
            None => Moved::Nothing,
            Some((low, high)) if high < self.pegs => Moved::Pair(low, high),
            Some((peg, rest)) => Moved::Pile { peg, height: rest - self.pegs + 1 },
        }
    }

    fn must_rest(&self, disk: hanoi_model::Disk) -> bool {
        self.disks.as_ref().is_none_or(|(_, disks)| disks.contains(disk))
    }
}

impl Rule for Resting {
    fn describe(&self, _: &Board) -> String {
        match &self.disks {
            None => "No disk may move twice running.".into(),
            Some((disks, _)) => format!("For {disks}: No disk may move twice running."),
        }
    }

    fn allows(&self, transfer: &Transfer) -> Result<bool, KeyError> {
        let (from, depth) = (transfer.from().index() as u32, transfer.carried() as u32);
        let has_just_moved = match self.read(transfer.note()) {
            Moved::Nothing => false,
            Moved::Pair(low, high) => depth == 0 && [low, high].contains(&from),
            Moved::Pile { peg, height } => peg == from && depth < height,
        };
        Ok(!(has_just_moved && self.must_rest(transfer.disk())))
    }

    fn objection(&self, transfer: &Transfer, _: &Board) -> String {
        format!("disk {} has just moved", transfer.disk().size())
    }

    fn remembering(&self) -> Option<&dyn Remembering> {
        Some(self)
    }
}

impl Remembering for Resting {
    fn notes(&self) -> u32 {
        1 + self.pegs * (self.pegs + self.most_lifted)
    }

    fn remember(&self, _: Note, step: Step, before: &Position) -> Note {
        // How far down the lowest moved disk that must rest lies.
        let height = |peg: Peg, count| {
            before
                .stack(peg)
                .iter()
                .rev()
                .take(count)
                .rposition(|disk| self.must_rest(*disk))
                .map(|depth| depth as u32 + 1)
        };
        let (from, to) = (step.from.index() as u32, step.to.index() as u32);
        self.write(
            match (
                height(step.from, step.lifted()),
                height(step.to, usize::from(step.shape == Shape::Swap)),
            ) {
                (Some(_), Some(_)) => Moved::Pair(from.min(to), from.max(to)),
                (Some(height), None) => Moved::Pile { peg: to, height },
                (None, Some(height)) => Moved::Pile { peg: from, height },
                (None, None) => Moved::Nothing,
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use hanoi_model::{Peg, Shape, Step};

    use crate::testing::with_rules;

    /// The pegs that a legal step leaves, after one step from A to B.
    fn sources_after(start: &str, rules: &str, shape: Shape) -> Vec<(usize, usize)> {
        let puzzle = with_rules(start, rules);
        let mut position = puzzle.start().clone();
        puzzle.apply(&mut position, Step { from: Peg::new(0), to: Peg::new(1), shape });
        let mut sources: Vec<_> = puzzle
            .legal_steps(&position)
            .unwrap()
            .iter()
            .map(|(step, _)| (step.from.index(), step.lifted()))
            .collect();
        sources.dedup();
        sources
    }

    #[test]
    fn the_disks_that_moved_must_rest() {
        assert_eq!(sources_after("2 1||", "{ kind = 'no-repeat' }", Shape::Single), [(0, 1)]);
        assert_eq!(
            sources_after("2 1||", "{ kind = 'no-repeat', disks = 'even' }", Shape::Single),
            [(0, 1), (1, 1)]
        );
        assert_eq!(
            sources_after("1|2|", "{ kind = 'no-repeat' }, { kind = 'swap' }", Shape::Swap),
            []
        );
        assert_eq!(
            sources_after(
                "2 1||",
                "{ kind = 'no-repeat', disks = 2 }, { kind = 'lift' }",
                Shape::Lift(2)
            ),
            [(1, 1)]
        );
    }
}
