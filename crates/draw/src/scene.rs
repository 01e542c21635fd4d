//! How a puzzle's disks and pegs look, in whatever medium.

use std::fmt;

use hanoi_model::{Disk, Peg, Position};
use hanoi_rules::{Inspecting, Puzzle};

use crate::{Film, Rgb};

const MAX_DISKS: usize = 256;
const MAX_PEGS: usize = 32;

/// The puzzle has more disks or pegs than a picture can show.
#[derive(Debug)]
pub struct TooLarge;

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a picture takes up to {MAX_DISKS} disks on up to {MAX_PEGS} pegs")
    }
}

#[derive(Debug)]
pub struct Scene<'a> {
    pub(crate) puzzle: &'a Puzzle,
    /// For each colour and then each face: its name, its shade and its abbreviation.
    pub(crate) marks: Vec<(&'a str, Rgb, String)>,
    /// Where sizes only number the disks, as in the Tower of London, all are drawn alike.
    has_widths: bool,
}

/// One disk as it lies.
#[derive(Debug)]
pub(crate) struct Look {
    /// Its size, or 1 where sizes mean nothing.
    pub(crate) width: u32,
    pub(crate) body: Rgb,
    /// The upper edge shows the face of a disk that has a colour too.
    pub(crate) upper: Option<Rgb>,
    /// The lower edge shows the other face of a disk that has two.
    pub(crate) lower: Option<Rgb>,
    /// Its size, its number among its copies, and its colour and face abbreviated.
    pub(crate) label: String,
}

impl<'a> Scene<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Result<Self, TooLarge> {
        let set = puzzle.board().disks();
        if set.all().len() > MAX_DISKS || puzzle.board().pegs() > MAX_PEGS {
            return Err(TooLarge);
        }
        let names = set.colours().iter().chain(set.faces());
        let abbreviated = |name: &'a String| {
            let mut starts =
                name.char_indices().map(|(at, letter)| &name[..at + letter.len_utf8()]);
            let is_unique =
                |start: &&str| names.clone().filter(|other| other.starts_with(start)).count() == 1;
            starts.find(is_unique).unwrap_or(name).to_owned()
        };
        let marks = names.clone().zip(Rgb::for_names(names.clone()));
        let has_own_colours = set.has_distinct_sizes() && set.colours().len() >= set.all().len();
        let is_sized = puzzle.rule_summaries().iter().any(|rule| rule.kind == "size-order");
        Ok(Self {
            puzzle,
            marks: marks.map(|(name, shade)| (name.as_str(), shade, abbreviated(name))).collect(),
            has_widths: is_sized || !has_own_colours,
        })
    }

    pub(crate) fn pegs(&self) -> usize {
        self.puzzle.board().pegs()
    }

    /// The greatest [`Look::width`].
    pub(crate) fn widest(&self) -> u32 {
        if self.has_widths { self.puzzle.board().disks().sizes().max(1) } else { 1 }
    }

    /// How much of its peg's room a disk of this [`Look::width`] takes.
    pub(crate) fn share_of_column(&self, width: u32) -> f64 {
        match self.widest() {
            1 => 0.45,
            widest => 0.86 * (f64::from(width) + 1.0) / (f64::from(widest) + 1.0),
        }
    }

    pub(crate) fn look(&self, disk: Disk) -> Look {
        let set = self.puzzle.board().disks();
        let (colours, faces) = self.marks.split_at(set.colours().len());
        let face = usize::from(disk.face().0);
        let (colour, shown) = (colours.get(usize::from(disk.colour().0)), faces.get(face));
        let along = f64::from(disk.size() - 1) / f64::from(set.sizes().max(2) - 1);
        let copy = set.copy_of(disk).map_or_else(String::new, |copy| format!(".{copy}"));
        let number = format!("{}{copy}", disk.size());
        let marks: Vec<&str> =
            colour.into_iter().chain(shown).map(|mark| mark.2.as_str()).collect();
        Look {
            width: if self.has_widths { disk.size() } else { 1 },
            body: colour.or(shown).map_or_else(|| Rgb::on_ramp(along), |mark| mark.1),
            upper: colour.and(shown).map(|mark| mark.1),
            lower: (faces.len() == 2).then(|| faces[1 - face].1),
            label: number + marks.join("/").as_str(),
        }
    }

    /// Every way in which a disk can lie.
    pub(crate) fn lying_disks(&self) -> Vec<Disk> {
        let set = self.puzzle.board().disks();
        let faces = || (0..set.faces().len().max(1)).map(|face| hanoi_model::Face(face as u8));
        let mut disks: Vec<Disk> =
            set.all().iter().flat_map(|disk| faces().map(|face| disk.with_face(face))).collect();
        disks.sort_unstable();
        disks.dedup();
        disks
    }

    /// How many disks high to draw a film: its tallest stack, or a peg whose room the rules set.
    pub fn levels(&self, film: &Film) -> usize {
        let rooms = Peg::all(self.pegs()).filter_map(|peg| self.puzzle.capacity(peg));
        let disks = self.puzzle.board().disks().all().len();
        rooms.map(|room| room.min(disks)).fold(film.tallest(), usize::max)
    }

    /// How many disks high to draw a peg, in pictures whose stacks reach `tallest`.
    pub(crate) fn rod(&self, peg: Peg, tallest: usize) -> usize {
        self.puzzle.capacity(peg).map_or(tallest, |room| room.min(tallest))
    }

    /// The colour or face that a peg's base counts as.
    pub(crate) fn base(&self, peg: Peg) -> Option<&(&'a str, Rgb, String)> {
        let name = self.puzzle.base(peg)?;
        self.marks.iter().find(|mark| mark.0 == name)
    }

    /// A position in the stacks form, with colours and faces abbreviated.
    pub(crate) fn short_text(&self, position: &Position) -> String {
        let stack = |disks: &Vec<Disk>| {
            disks.iter().map(|disk| self.look(*disk).label).collect::<Vec<_>>().join(" ")
        };
        position.stacks().iter().map(stack).collect::<Vec<_>>().join("|")
    }

    /// What the abbreviations stand for, if there are any.
    pub fn legend(&self) -> Option<String> {
        let colours = self.puzzle.board().disks().colours().len();
        let entry = |(index, (name, _, short)): (usize, &(&str, Rgb, String))| {
            format!("{short} = {name}{}", if index < colours { "" } else { " up" })
        };
        let entries: Vec<String> = self.marks.iter().enumerate().map(entry).collect();
        (!entries.is_empty()).then(|| entries.join(", "))
    }
}
