//! One verdict, in sentences and in JSON.

use hanoi_grade::{Grade, Verdict};
use hanoi_model::{Cost, Position, abridged};
use hanoi_rules::words::{clipped, counted};
use hanoi_rules::{Board, BoardJson, Puzzle};
use serde_json::{Value, json};

/// One list's verdict, and where the list came from.
pub(super) struct Entry {
    pub(super) name: String,
    /// The line of a JSON record, and its `id`.
    pub(super) record: Option<u64>,
    pub(super) id: Option<Value>,
    /// How a program's run ended.
    pub(super) run: Option<&'static str>,
    pub(super) disks: Option<u32>,
    pub(super) grade: Grade,
    pub(super) picture: Vec<String>,
    pub(super) position: Option<Value>,
}

/// Each peg on its side, with its disks from the bottom up.
fn picture(position: &Position, board: &Board) -> Vec<String> {
    let width = board.peg_names().iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let row = |(name, stack): (&String, &Vec<_>)| {
        let shown = stack[stack.len().saturating_sub(20)..]
            .iter()
            .map(|disk| format!("[{}]", board.disks().name(*disk)));
        format!(
            "{name:>width$} |{}{}--",
            if stack.len() > 20 { "..." } else { "" },
            shown.collect::<String>()
        )
    };
    board.peg_names().iter().zip(position.stacks()).map(row).collect()
}

impl Entry {
    pub(super) fn new(name: String, grade: Grade, puzzle: Option<&Puzzle>) -> Self {
        let shown = grade.position.as_ref().zip(puzzle.map(Puzzle::board));
        let (picture, position) = shown
            .map(|(position, board)| (picture(position, board), board.stacks_json(position)))
            .unzip();
        let disks = puzzle.map(|puzzle| puzzle.board().disks().sizes());
        Self {
            name,
            record: None,
            id: None,
            run: None,
            disks,
            grade,
            picture: picture.unwrap_or_default(),
            position,
        }
    }

    pub(super) fn object(&self) -> Value {
        let (grade, text) = (&self.grade, |cost: &Option<Cost>| cost.as_ref().map(Cost::to_string));
        let mut object = json!({
            "file": self.name,
            "verdict": grade.verdict.name(),
            "length": grade.length.to_string(),
            "optimum": text(&grade.optimum),
            "at_move": grade.at_move,
            "line": grade.line,
            "reason": grade.reason,
            "read_as": grade.read_as,
            "disks": self.disks,
            "cost": text(&grade.cost),
            "passed_over": grade.passed_over,
            "notes": grade.notes,
        });
        let optional = [
            ("record", json!(self.record)),
            ("id", json!(self.id)),
            ("run", json!(self.run)),
            ("position", json!(self.position)),
        ];
        optional
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .for_each(|(field, value)| object[field] = value);
        object
    }

    pub(super) fn label(&self) -> String {
        match (&self.id, self.record) {
            (Some(id), _) => clipped(&id.as_str().map_or_else(|| id.to_string(), String::from)),
            (_, Some(record)) => format!("{}:{record}", self.name),
            _ => self.name.clone(),
        }
    }

    /// What follows the verdict on its line.
    pub(super) fn detail(&self) -> String {
        let grade = &self.grade;
        let cost =
            grade.cost.as_ref().map(abridged).filter(|cost| *cost != grade.length.to_string());
        let size = format!(
            "{}{}",
            counted(grade.length, "move"),
            cost.map_or_else(String::new, |cost| format!(" that cost {cost}"))
        );
        match (grade.verdict, grade.reason.as_deref(), grade.at_move.zip(grade.line), grade.line) {
            (_, None, ..) => size,
            (Verdict::Illegal, Some(reason), Some((number, line)), _) => {
                format!("move {number}, on line {line}: {reason}")
            }
            (Verdict::Unreadable, Some(reason), _, Some(line)) => format!("line {line}: {reason}"),
            (Verdict::Unreadable, Some(reason), ..) => reason.into(),
            (Verdict::Overshoot, Some(reason), Some((number, line)), _) => {
                format!("{size}; after move {number}, on line {line}, {reason}")
            }
            (_, Some(reason), _, Some(line)) => format!("{size}; {reason} (line {line})"),
            (_, Some(reason), ..) => format!("{size}; {reason}"),
        }
    }

    pub(super) fn headline(&self) -> String {
        format!("{}: {}.", self.grade.verdict.name(), self.detail())
    }

    pub(super) fn page(&self) -> Vec<String> {
        let grade = &self.grade;
        let mut lines = vec![self.headline()];
        if !self.picture.is_empty() {
            lines.push(
                if grade.verdict == Verdict::Illegal {
                    "  Just before it:"
                } else {
                    "  At the end:"
                }
                .into(),
            );
            lines.extend(self.picture.iter().map(|row| format!("    {row}")));
        }
        lines.extend(grade.notes.iter().map(|note| format!("  {note}")));
        lines.extend(grade.read_as.iter().map(|pattern| {
            format!(
                "  Read as \"{pattern}\", with {} passed over.",
                counted(grade.passed_over, "line")
            )
        }));
        lines
    }
}
