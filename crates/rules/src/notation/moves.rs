//! A move as a sentence.

use hanoi_model::{Disk, Move};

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

    /// A move as `solve` prints it, such as `Move disk 1 from A to C`.
    ///
    /// # Panics
    /// If the puzzle lacks one of its pegs.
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
}
