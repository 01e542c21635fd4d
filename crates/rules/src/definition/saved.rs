//! A puzzle written out whole, with its inheritance resolved, for a file that must stand alone.

use hanoi_model::{Goal, Wanted};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::node::Node;
use super::{RuleEntry, Variant};
use crate::notation::{Naming, PositionSpec};
use crate::{Error, Loader, Problem, Puzzle, Source};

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

impl Puzzle {
    /// Bytes that are equal only for the same puzzle, whatever its file and its pegs are called.
    #[doc(hidden)]
    pub fn identity(&self) -> Vec<u8> {
        let saved = self.save();
        let pegs = vec![String::new(); saved.pegs.len()];
        serde_json::to_vec(&SavedPuzzle { name: String::new(), pegs, ..saved })
            .expect("a saved puzzle is JSON")
    }

    #[doc(hidden)]
    pub fn save(&self) -> SavedPuzzle {
        let (board, disks) = (self.board(), self.board().disks());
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
        SavedPuzzle {
            name: self.name().into(),
            pegs: board.peg_names().into(),
            disks: disks.sizes(),
            rules: self.entries().map(rule).collect(),
            start: board.stacks_json(self.start()),
            goals: self.goals().iter().map(goal).collect(),
        }
    }
}

impl Loader {
    /// The puzzle again, from nothing but what was saved and the kinds of rule.
    #[doc(hidden)]
    pub fn restore(&self, saved: &SavedPuzzle) -> Result<Puzzle, Error> {
        let place = Source::inline("the saved puzzle", "");
        if saved.goals.is_empty() {
            return Err(Problem::Malformed("it has no goal".into()).into());
        }
        let mut variant =
            Variant::free().with_pegs(saved.pegs.len())?.with_peg_names(saved.pegs.clone())?;
        let rule = |rule: &SavedRule| {
            let naming = rule
                .peg_names
                .iter()
                .take(100)
                .rfold(Naming::default(), |naming, names| naming.under(names.clone()));
            RuleEntry::read(
                Node::inline(&Source::inline("a saved rule", rule.table.to_string()))?,
                self.registry(),
                &naming,
            )
        };
        variant.add_rules(saved.rules.iter().map(rule).collect::<Result<_, _>>()?, &place)?;
        let position =
            |lists: &Value| PositionSpec::new(lists.clone(), place.clone(), &Naming::default());
        variant.name.clone_from(&saved.name);
        variant.start = Some(position(&saved.start));
        variant.goals =
            saved.goals.iter().map(|goal| position(goal).leaving_disks_free()).collect();
        variant.puzzle(Some(saved.disks))
    }
}
