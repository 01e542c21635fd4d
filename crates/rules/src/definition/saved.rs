//! A puzzle written out whole, with its inheritance resolved, for a file that must stand alone.

use hanoi_model::{Goal, Wanted};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::node::Node;
use super::variant::MAX_RULES;
use super::{RuleEntry, Variant};
use crate::notation::{Naming, PositionSpec};
use crate::{Blaming, BoardJson, Cataloguing, Error, Inspecting, Loader, Problem, Puzzle, Source};

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedPuzzle {
    name: String,
    pegs: Vec<String>,
    disks: u32,
    rules: Vec<SavedRule>,
    /// In the lists form.
    start: Value,
    /// Each in the lists form, without the disks that it leaves free.
    goals: Vec<Value>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedRule {
    /// Its `[[rules]]` table.
    table: toml::Value,
    /// The lists of peg names that it was written under, the most binding first.
    peg_names: Vec<Vec<String>>,
}

impl SavedPuzzle {
    pub fn of(puzzle: &Puzzle) -> Self {
        let (board, disks) = (puzzle.board(), puzzle.board().disks());
        let wanted = |wanted: &Wanted| {
            let disk = hanoi_model::Disk::new(wanted.size);
            let tags = [
                wanted
                    .colour
                    .and_then(|colour| disks.colour_of(disk.with_colour(colour)))
                    .map(String::from),
                wanted
                    .copy
                    .and_then(|copy| disks.copy_of(disk.with_copy(copy)))
                    .map(|copy| copy.to_string()),
                wanted.face.and_then(|face| disks.face_of(disk.with_face(face))).map(String::from),
            ];
            let tags: String = tags.into_iter().flatten().map(|tag| format!(":{tag}")).collect();
            if tags.is_empty() {
                Value::from(wanted.size)
            } else {
                format!("{}{tags}", wanted.size).into()
            }
        };
        let goal = |goal: &Goal| {
            goal.stacks().iter().map(|stack| stack.iter().map(wanted).collect::<Value>()).collect()
        };
        let rule = |entry: &RuleEntry| SavedRule {
            table: entry.table.clone(),
            peg_names: entry.naming.lists().into(),
        };
        Self {
            name: puzzle.name().into(),
            pegs: board.peg_names().into(),
            disks: disks.sizes(),
            rules: puzzle.entries().map(rule).collect(),
            start: board.stacks_json(puzzle.start()),
            goals: puzzle.goals().iter().map(goal).collect(),
        }
    }

    /// Bytes that are equal only for the same puzzle, whatever its file and its pegs are called.
    pub fn identity(self) -> Vec<u8> {
        let pegs = vec![String::new(); self.pegs.len()];
        serde_json::to_vec(&Self { name: String::new(), pegs, ..self })
            .expect("a saved puzzle is JSON")
    }

    /// The puzzle again, from nothing but what was saved and the kinds of rule.
    pub fn restore(&self, loader: &Loader) -> Result<Puzzle, Error> {
        let place = Source::inline("the saved puzzle", "");
        if self.goals.is_empty() {
            return Err(Problem::Malformed("it has no goal".into()).into());
        }
        if self.rules.len() > MAX_RULES {
            return Err(Problem::out_of_range("rules", 0, MAX_RULES as u64).into());
        }
        let mut variant =
            Variant::free().with_pegs(self.pegs.len())?.with_peg_names(self.pegs.clone())?;
        let rule = |rule: &SavedRule| {
            let naming = rule
                .peg_names
                .iter()
                .take(100)
                .rfold(Naming::default(), |naming, names| naming.under(names.clone()));
            RuleEntry::read(
                Node::inline(&Source::inline("a saved rule", rule.table.to_string()))?,
                loader.registry(),
                &naming,
            )
        };
        variant.add_rules(self.rules.iter().map(rule).collect::<Result<_, _>>()?, &place)?;
        let position =
            |lists: &Value| PositionSpec::new(lists.clone(), place.clone(), &Naming::default());
        variant.name.clone_from(&self.name);
        variant.start = Some(position(&self.start));
        variant.goals = self.goals.iter().map(|goal| position(goal).leaving_disks_free()).collect();
        variant.puzzle(Some(self.disks))
    }
}
