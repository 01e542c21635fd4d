use std::sync::Arc;

use hanoi_model::{Goal, MAX_DISKS, Note, Peg, PositionParts};

use super::{Applied, Puzzle, Rulebook};
use crate::notation::{Layout, PositionSpec};
use crate::{
    Blaming, Board, DiskSet, Error, Place, Problem, Selection, Setting, Sight, Variant, words,
};

const MAX_GOALS: usize = 256;
/// Each goal holds an entry for each disk.
const MAX_DISKS_IN_GOALS: usize = 4_000_000;

/// A start or a goal, with what an error about it should name.
struct Written {
    key: &'static str,
    layout: Layout,
    place: Option<Place>,
}

impl Written {
    fn new(key: &'static str, spec: &PositionSpec, pegs: usize) -> Result<Self, Error> {
        let layout = spec.layout(pegs).map_err(|error| error.about(format!("`{key}`")))?;
        Ok(Self { key, layout, place: Some(spec.place.clone()) })
    }

    fn tower(key: &'static str, peg: usize) -> Self {
        Self { key, layout: Layout::tower(Peg::new(peg)), place: None }
    }

    fn error(&self, problem: Problem) -> Error {
        let error = match &self.place {
            Some(place) => problem.at(place),
            None => problem.into(),
        };
        error.about(format!("`{}`", self.key))
    }
}

impl Variant {
    /// The puzzle with this many disks. With `None`, as many as the start or goal lists, or else
    /// the variant's default.
    pub fn puzzle(&self, disks: Option<u32>) -> Result<Puzzle, Error> {
        let (start, goals) = self.written()?;
        let sizes = self.settle_sizes(disks, [&start].into_iter().chain(&goals))?;
        let (board, multipliers) = self.board(sizes)?;
        if goals.len() * board.disks().all().len() > MAX_DISKS_IN_GOALS {
            let most = MAX_DISKS_IN_GOALS as u64;
            return Err(goals[0].error(Problem::out_of_range(
                "disks in all goals together",
                0,
                most,
            )));
        }
        let rules = self.build_rules(&board, &multipliers)?;

        let mut position = start.layout.position(&board).map_err(|problem| start.error(problem))?;
        position
            .parts_mut()
            .1
            .resize(rules.iter().filter(|applied| applied.note.is_some()).count(), Note(0));
        let blank = "the file sets nothing, so this is the classic puzzle";
        let mut warnings = Vec::from_iter(self.is_blank.then(|| blank.into()));
        for applied in rules.iter().filter(|applied| applied.scope.is_none()) {
            warnings.extend(
                applied
                    .rule
                    .inspect(&position, &board)
                    .map_err(|error| applied.entry.locate(error))?,
            );
        }
        let goal = |goal: &Written| goal.layout.goal(&board).map_err(|problem| goal.error(problem));
        Ok(Puzzle {
            start: position,
            goals: goals.iter().map(goal).collect::<Result<_, _>>()?,
            start_text: start.layout.describe(&board),
            goal_texts: goals.iter().map(|goal| goal.layout.describe(&board)).collect(),
            warnings,
            book: Arc::new(Rulebook { name: self.name.clone(), board, rules }),
        })
    }

    fn written(&self) -> Result<(Written, Vec<Written>), Error> {
        if let Some(extra) = self.goals.get(MAX_GOALS) {
            return Err(Problem::out_of_range("goals", 1, MAX_GOALS as u64).at(&extra.place));
        }
        let start =
            self.start.as_ref().map(|spec| Written::new("start", spec, self.pegs)).transpose()?;
        let mut goals: Vec<_> = self
            .goals
            .iter()
            .map(|spec| Written::new("goal", spec, self.pegs))
            .collect::<Result<_, _>>()?;
        if goals.is_empty() {
            goals.push(Written::tower("goal", self.pegs - 1));
        }
        Ok((start.unwrap_or_else(|| Written::tower("start", 0)), goals))
    }

    fn settle_sizes<'a>(
        &self,
        asked: Option<u32>,
        positions: impl Iterator<Item = &'a Written>,
    ) -> Result<u32, Error> {
        let mut settled = asked.map(|sizes| (sizes, format!("n is {sizes}")));
        for written in positions {
            match (written.layout.sizes(), &settled) {
                (Some(listed), Some((sizes, source))) if listed != *sizes => {
                    let reason =
                        format!("this lists {}, but {source}", words::counted(listed, "disk"));
                    return Err(written.error(Problem::Contradictory(reason)));
                }
                (Some(listed), None) => {
                    settled = Some((listed, format!("the {} lists {listed}", written.key)))
                }
                _ => {}
            }
        }
        match settled.map(|(sizes, _)| sizes).or(self.disks) {
            Some(sizes @ ..=MAX_DISKS) => Ok(sizes),
            Some(_) => Err(Problem::out_of_range("disks", 0, MAX_DISKS.into()).into()),
            None => Err(Problem::Malformed(
                "the number of disks is not set; add `-n`, or `disks` to the file".into(),
            )
            .into()),
        }
    }

    /// The board, and for each rule whether it added disks.
    fn board(&self, sizes: u32) -> Result<(Board, Vec<bool>), Error> {
        let (mut disks, mut multipliers) = (DiskSet::new(sizes), Vec::new());
        for entry in &self.rules {
            let before = disks.all().len();
            entry.blueprint.equip(&mut disks).map_err(|error| entry.locate(error))?;
            multipliers.push(disks.all().len() > before);
        }
        Ok((Board { peg_names: self.naming.names(self.pegs), disks }, multipliers))
    }

    fn build_rules(&self, board: &Board, multipliers: &[bool]) -> Result<Vec<Applied>, Error> {
        let mut rules: Vec<Applied> = Vec::new();
        for (entry, &multiplies) in self.rules.iter().zip(multipliers) {
            let setting = Setting { board, naming: &entry.naming };
            let rule = entry.blueprint.build(&setting).map_err(|error| entry.locate(error))?;
            let scope =
                entry.disks.as_ref().map(|disks| setting.select("disks", disks)).transpose();
            let leaves_some_out = |scope: &Selection| {
                scope.reads_faces() || !board.disks().all().iter().all(|disk| scope.contains(*disk))
            };
            let scope = scope.map_err(|error| entry.locate(error))?.filter(leaves_some_out);
            let sight = match rule.sight() {
                _ if rule.remembering().is_some() => Sight::Everything,
                Sight::Route if scope.as_ref().is_some_and(Selection::reads_faces) => {
                    Sight::Landing
                }
                sight => sight,
            };
            let note = rule
                .remembering()
                .map(|_| rules.iter().filter(|applied| applied.note.is_some()).count());
            rules.push(Applied { rule, entry: Arc::clone(entry), scope, sight, note, multiplies });
        }
        Ok(rules)
    }
}

/// What settles the number of disks before a puzzle is built.
#[easy_ext::ext(Sizing)]
pub impl Variant {
    /// The only n at which the variant exists, where its start or goal lists the disks.
    fn listed_disks(&self) -> Result<Option<u32>, Error> {
        let (start, goals) = self.written()?;
        Ok([&start].into_iter().chain(&goals).find_map(|written| written.layout.sizes()))
    }

    fn default_disks(&self) -> Option<u32> {
        self.disks
    }

    /// Reads the value of `flag` as a further goal for a puzzle of this variant.
    fn waypoint(&self, flag: &'static str, text: &str, puzzle: &Puzzle) -> Result<Goal, Error> {
        let written = Written::new(flag, &self.position_flag(flag, text)?, self.pegs)?;
        written.layout.goal(puzzle.board()).map_err(|problem| written.error(problem))
    }

    /// The n that the value of `flag`, a position, lists.
    fn disks_listed_in(&self, flag: &'static str, text: &str) -> Result<Option<u32>, Error> {
        Ok(Written::new(flag, &self.position_flag(flag, text)?, self.pegs)?.layout.sizes())
    }
}
