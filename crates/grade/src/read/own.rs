//! Reads what `solve` prints, as sentences or as JSON, with its lifts, swaps, colours and faces.

use hanoi_model::{Colour, Face, Shape, Wanted};
use hanoi_rules::words::plain;
use hanoi_rules::{Board, Error, Puzzle};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::{Emit, Event, LineReader, Reading, Written};

const MAX_KEPT_LINES: usize = 1 << 14;
const JSON_START: &str = "{\"variant\":";
const JSON_MOVE: &str = "{\"disk\":";

pub(super) struct OwnReader<'a> {
    board: &'a Board,
    is_json: bool,
    /// A long list has few different lines.
    known: FxHashMap<Box<str>, Option<Written>>,
    /// The start of a JSON move that a cut in the line left unfinished.
    unfinished: String,
    passed_over: u64,
}

impl<'a> OwnReader<'a> {
    /// Plain moves among other text are left to inference, which knows of drafts and banners.
    pub(super) fn of(sample: &[&str], puzzle: &'a Puzzle) -> Option<Self> {
        let is_json =
            sample.first()?.starts_with(JSON_START) && !sample[0].contains("\"solutions\":");
        let mut reader = Self {
            board: puzzle.board(),
            is_json,
            known: FxHashMap::default(),
            unfinished: String::new(),
            passed_over: 0,
        };
        let is_special =
            |written: Written| written.shape != Shape::Single || written.marks.is_some();
        let fits = is_json
            || sample.iter().all(|line| reader.parsed(line).is_some())
            || sample.iter().filter_map(|line| reader.parsed(line)).any(is_special);
        fits.then_some(reader)
    }

    fn parsed(&mut self, text: &str) -> Option<Written> {
        self.known.get(text).copied().unwrap_or_else(|| {
            let written = if self.is_json { self.object(text) } else { self.sentence(text) };
            if self.known.len() < MAX_KEPT_LINES && text.len() < 200 {
                self.known.insert(text.into(), written);
            }
            written
        })
    }

    fn peg(&self, name: &str) -> Option<u32> {
        self.board.peg_names().iter().position(|known| plain(known) == name).map(|peg| peg as u32)
    }

    /// Each mark is a colour, `copy N`, or a face with `up` after it.
    fn marks<'m>(&self, marks: impl Iterator<Item = &'m str>) -> Option<Option<Wanted>> {
        let (disks, mut wanted) = (self.board.disks(), None);
        let index = |names: &[String], name: &str| {
            names.iter().position(|known| plain(known) == name).map(|index| index as u8)
        };
        for mark in marks {
            let wanted =
                wanted.get_or_insert(Wanted { size: 0, colour: None, copy: None, face: None });
            match (mark.strip_prefix("copy "), mark.strip_suffix(" up")) {
                (Some(copy), _) => wanted.copy = Some(copy.parse::<u16>().ok()?.checked_sub(1)?),
                (_, Some(face)) => wanted.face = Some(Face(index(disks.faces(), face)?)),
                _ => wanted.colour = Some(Colour(index(disks.colours(), mark)?)),
            }
        }
        Some(wanted)
    }

    /// `A`, or `A (red, blue up)`.
    fn marked_peg(&self, text: &str) -> Option<(u32, Option<Wanted>)> {
        self.peg(text).map(|peg| (peg, None)).or_else(|| {
            let (name, marks) = text.strip_suffix(')')?.rsplit_once(" (")?;
            Some((self.peg(name)?, self.marks(marks.split(", "))?))
        })
    }

    fn sentence(&self, line: &str) -> Option<Written> {
        let size = |text: &str| text.parse().ok().filter(|size| *size > 0);
        if let Some(rest) = line.strip_prefix("Swap disk ") {
            let (first, second) = rest.split_once(" with disk ")?;
            let ((disk, from), (partner, to)) =
                (first.split_once(" on ")?, second.split_once(" on ")?);
            let ((from, marks), to) = (self.marked_peg(from)?, self.marked_peg(to)?.0);
            return Some(Written {
                disk: Some(size(disk)?),
                from: Some(from),
                to,
                shape: Shape::Swap,
                partner: Some(size(partner)?),
                marks,
            });
        }
        let (disk, rest) = line.strip_prefix("Move disk ")?.split_once(" from ")?;
        let riders = rest.strip_suffix(" on top").and_then(|rest| {
            rest.trim_end_matches('s').strip_suffix(" disk")?.rsplit_once(" with ")
        });
        let (pegs, shape) = match riders {
            Some((pegs, count)) => (pegs, Shape::Lift(count.parse::<u16>().ok()?.checked_add(1)?)),
            None => (rest, Shape::Single),
        };
        let (from, (to, marks)) = pegs
            .match_indices(" to ")
            .find_map(|(at, _)| self.peg(&pegs[..at]).zip(self.marked_peg(&pegs[at + 4..])))?;
        Some(Written { disk: Some(size(disk)?), from: Some(from), to, shape, partner: None, marks })
    }

    fn object(&self, text: &str) -> Option<Written> {
        let object: Value = serde_json::from_str(text).ok()?;
        let (size, peg) = (
            |object: &Value| u32::try_from(object["disk"].as_u64()?).ok(),
            |key| self.peg(object[key].as_str()?),
        );
        let marks = [
            object["colour"].as_str().map(String::from),
            object["copy"].as_u64().map(|copy| format!("copy {copy}")),
            object["face"].as_str().map(|face| format!("{face} up")),
        ];
        let (partner, marks) = (
            size(&object["swapped_with"]),
            self.marks(marks.iter().flatten().map(String::as_str))?,
        );
        let shape = match (partner, object["lifted"].as_u64()) {
            (Some(_), _) => Shape::Swap,
            (_, Some(count @ 2..)) => Shape::Lift(count.try_into().ok()?),
            _ => Shape::Single,
        };
        Some(Written {
            disk: Some(size(&object)?),
            from: Some(peg("from")?),
            to: peg("to")?,
            shape,
            partner,
            marks,
        })
    }

    fn take_json(&mut self, line: &str, number: u64, emit: &mut Emit) -> Result<(), Error> {
        let text = std::mem::take(&mut self.unfinished) + line;
        let mut rest = text.as_str();
        while let Some(start) = rest.find(JSON_MOVE) {
            let mut depth = 0;
            let closes = |byte: u8| {
                depth += i32::from(byte == b'{') - i32::from(byte == b'}');
                depth == 0
            };
            let Some(last) = rest[start..].bytes().position(closes) else {
                self.unfinished = rest[start..].chars().take(4096).collect();
                break;
            };
            match self.parsed(&rest[start..=start + last]) {
                Some(written) => emit(Event::Move(&written, number))?,
                None => emit(Event::Suspect(number))?,
            }
            rest = &rest[start + last..];
        }
        Ok(())
    }
}

impl LineReader for OwnReader<'_> {
    fn take(&mut self, line: &str, number: u64, emit: &mut Emit) -> Result<(), Error> {
        if self.is_json {
            return self.take_json(line, number, emit);
        }
        match self.parsed(line) {
            Some(written) => emit(Event::Move(&written, number)),
            None if ["move disk", "swap disk"]
                .iter()
                .any(|words| line.to_lowercase().contains(words)) =>
            {
                emit(Event::Suspect(number))
            }
            None if line.starts_with(['.', '…']) => emit(Event::Omission(number)),
            None => {
                self.passed_over += 1;
                Ok(())
            }
        }
    }

    fn finish(self: Box<Self>) -> Result<Reading, String> {
        let read_as = if self.is_json {
            r#"{"disk":{disk},"from":"{from}","to":"{to}"}"#
        } else {
            "Move disk {disk} from {from} to {to}"
        };
        Ok(Reading {
            read_as: Some(read_as.into()),
            passed_over: self.passed_over,
            ..Reading::default()
        })
    }
}
