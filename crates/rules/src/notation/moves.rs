//! A move as a sentence, and as JSON.

use hanoi_model::{Disk, Move};
use serde_json::{Value, json};

use crate::Board;
use crate::words::counted;

impl Board {
    /// What tells a disk from others of its size, and how it lies.
    fn marks(&self, disk: Disk) -> String {
        let set = self.disks();
        let marks = [
            set.colour_of(disk).map(String::from),
            set.copy_of(disk).map(|copy| format!("copy {copy}")),
            set.face_of(disk).map(|face| format!("{face} up")),
        ];
        let marks: Vec<String> = marks.into_iter().flatten().collect();
        if marks.is_empty() { String::new() } else { format!(" ({})", marks.join(", ")) }
    }

    #[doc(hidden)]
    pub fn move_sentence(&self, made: &Move) -> String {
        let (size, marks_of_disk) = (made.disk.size(), self.marks(made.disk));
        let (from, to) = (self.peg_name(made.step.from), self.peg_name(made.step.to));
        match (made.partner, made.step.lifted() - 1) {
            (Some(other), _) => format!(
                "Swap disk {size} on {from}{marks_of_disk} with disk {} on {to}{}",
                other.size(),
                self.marks(other)
            ),
            (None, 0) => format!("Move disk {size} from {from} to {to}{marks_of_disk}"),
            (None, riding) => format!(
                "Move disk {size} from {from} to {to}{marks_of_disk} with {} on top",
                counted(riding, "disk")
            ),
        }
    }

    #[doc(hidden)]
    pub fn move_json(&self, made: &Move) -> Value {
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
