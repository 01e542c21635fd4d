use hanoi_model::{Disk, Move, Position};
use serde_json::{Value, json};

use crate::Board;

/// Positions and moves in JSON.
#[easy_ext::ext(BoardJson)]
pub impl Board {
    /// A position in the lists form. A plain disk is a number, and any other is its name.
    fn stacks_json(&self, position: &Position) -> Value {
        let disk = |disk: &Disk| match self.disks().is_plain() {
            true => Value::from(disk.size()),
            false => self.disks().name(*disk).into(),
        };
        position.stacks().iter().map(|stack| stack.iter().map(disk).collect::<Value>()).collect()
    }

    fn move_json(&self, made: &Move) -> Value {
        let add_marks = |mut object: Value, disk: Disk| {
            let set = self.disks();
            let marks = [
                ("colour", json!(set.colour_of(disk))),
                ("copy", json!(set.copy_of(disk))),
                ("face", json!(set.face_of(disk))),
            ];
            marks
                .into_iter()
                .filter(|(_, mark)| !mark.is_null())
                .for_each(|(key, mark)| object[key] = mark);
            object
        };
        let (from, to) = (self.peg_name(made.step.from), self.peg_name(made.step.to));
        let mut object =
            add_marks(json!({ "disk": made.disk.size(), "from": from, "to": to }), made.disk);
        if made.step.lifted() > 1 {
            object["lifted"] = made.step.lifted().into();
        }
        if let Some(other) = made.partner {
            object["swapped_with"] = add_marks(json!({ "disk": other.size() }), other);
        }
        object
    }
}
