//! A position in characters.

use hanoi_model::{Disk, Peg, Position};
use hanoi_rules::words::printable;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::{Rgb, Scene};

const GAP: usize = 2;
/// A peg's column is widened for its name, up to this.
const NAME_COLUMNS: usize = 16;
const WOOD: Rgb = Rgb(0x8a, 0x8a, 0x8a);

/// Characters in one style.
#[derive(Clone, Debug)]
pub struct Run {
    pub text: String,
    pub ink: Option<Rgb>,
    pub paper: Option<Rgb>,
}

pub type Row = Vec<Run>;

impl Run {
    fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ink: None, paper: None }
    }
}

/// Top disks of one peg that hover over a peg.
#[derive(Clone, Copy, Debug)]
pub struct Held {
    pub from: Peg,
    pub count: usize,
    pub over: Peg,
}

/// Draws positions, all at one size. Without colour it keeps to ASCII, users' names aside.
#[derive(Debug)]
pub struct TextArt<'a> {
    scene: &'a Scene<'a>,
    is_coloured: bool,
    tallest: usize,
    /// In characters. Both are odd, so that a disk is centred on its peg.
    narrowest: usize,
    widest: usize,
    column: usize,
}

impl<'a> TextArt<'a> {
    /// For stacks of up to `tallest` disks. Widths shrink, in proportion, to fit `columns`.
    pub fn new(scene: &'a Scene<'a>, tallest: usize, columns: usize, is_coloured: bool) -> Self {
        let labels = scene.lying_disks().into_iter().map(|disk| scene.look(disk));
        let steps = scene.widest() as usize - 1;
        // Wider disks have room for their longer numbers.
        let need =
            labels.map(|look| (look.label.width() + 2).saturating_sub(look.width as usize / 10));
        let narrowest = need.max().unwrap_or(3).max(if steps == 0 { 5 } else { 3 }) | 1;
        let room = ((columns + GAP) / scene.pegs()).saturating_sub(GAP + 3) | 1;
        let per_size = if narrowest + 4 * steps <= room.min(19) { 4 } else { 2 };
        let widest = (narrowest + per_size * steps).min(room).max(narrowest + 2 * steps.min(1));
        let names = scene.puzzle.board().peg_names().iter().map(|name| name.width());
        let column = (widest + 2).max(names.max().unwrap_or(0).min(NAME_COLUMNS) | 1);
        Self { scene, is_coloured, tallest, narrowest, widest, column }
    }

    /// The characters in a row.
    pub fn width(&self) -> usize {
        self.scene.pegs() * (self.column + GAP) - GAP
    }

    /// The rows of a picture with `sky` rows above the pegs.
    pub fn height(&self, sky: usize) -> usize {
        sky + self.tallest + 3
    }

    /// `sky` rows are kept free above the pegs, for the disks that are `held`.
    pub fn rows(&self, position: &Position, held: Option<Held>, sky: usize) -> Vec<Row> {
        let pegs = || Peg::all(self.scene.pegs());
        let lifted = held.map_or(&[][..], |held| {
            let stack = position.stack(held.from);
            &stack[stack.len() - held.count..]
        });
        let resting = |peg: Peg| {
            let gone = held.filter(|held| held.from == peg).map_or(0, |held| held.count);
            &position.stack(peg)[..position.stack(peg).len() - gone]
        };
        let cell = |peg: Peg, level: usize| {
            let above = level.checked_sub(self.tallest + 1);
            let hovering = above.filter(|_| held.is_some_and(|held| held.over == peg));
            let disk = hovering.and_then(|index| lifted.get(index)).or(resting(peg).get(level));
            let rod = self.scene.rod(peg, self.tallest + 1);
            match disk {
                Some(disk) => self.disk(*disk),
                None if level < rod => self.wood(["|", "┃"], 1, None),
                None => Run::plain(""),
            }
        };
        let levels = (0..=self.tallest + sky).rev();
        let mut rows: Vec<Row> =
            levels.map(|level| self.row(pegs().map(|peg| cell(peg, level)))).collect();
        rows.push(self.row(pegs().map(|peg| self.base(peg))));
        rows.push(self.captions(pegs().map(|peg| self.scene.puzzle.board().peg_name(peg))));
        rows
    }

    /// A text under each peg, cut to fit.
    pub fn captions(&self, texts: impl Iterator<Item = impl AsRef<str>>) -> Row {
        self.row(texts.map(|text| {
            let (text, mut used) = (printable(text.as_ref()), 0);
            let fits = |letter: &char| {
                used += letter.width().unwrap_or(0);
                used < self.column
            };
            match text.width() > self.column {
                true => Run::plain(text.chars().take_while(fits).chain(['~']).collect::<String>()),
                false => Run::plain(text),
            }
        }))
    }

    fn row(&self, cells: impl Iterator<Item = Run>) -> Row {
        let (mut row, mut owed) = (Vec::new(), 0);
        for cell in cells {
            let spare = self.column.saturating_sub(cell.text.width());
            owed += spare / 2;
            if !cell.text.is_empty() {
                row.extend([Run::plain(" ".repeat(std::mem::take(&mut owed))), cell]);
            }
            owed += spare - spare / 2 + GAP;
        }
        row
    }

    fn disk(&self, disk: Disk) -> Run {
        let (look, steps) = (self.scene.look(disk), (self.scene.widest() as usize - 1).max(1));
        let growth = (self.widest - self.narrowest) / 2 * (look.width as usize - 1);
        let width = self.narrowest + 2 * ((growth + steps / 2) / steps);
        let spare = width.saturating_sub(look.label.width() + 2);
        let [left, fill, right] = if self.is_coloured { [" "; 3] } else { ["[", "=", "]"] };
        let (before, after) = (fill.repeat(spare / 2), fill.repeat(spare - spare / 2));
        let paper = self.is_coloured.then_some(look.body);
        let text = format!("{left}{before}{}{after}{right}", look.label);
        Run { text, ink: paper.map(Rgb::ink), paper }
    }

    fn base(&self, peg: Peg) -> Run {
        let mark = self.scene.base(peg);
        match mark.filter(|_| !self.is_coloured) {
            Some((_, _, short)) => {
                Run::plain(format!("{:-^1$}", format!("({short})"), self.column))
            }
            None => self.wood(["-", "▀"], self.column, mark.map(|mark| mark.1)),
        }
    }

    fn wood(&self, [ascii, drawn]: [&str; 2], count: usize, shade: Option<Rgb>) -> Run {
        match self.is_coloured {
            true => Run { ink: Some(shade.unwrap_or(WOOD)), ..Run::plain(drawn.repeat(count)) },
            false => Run::plain(ascii.repeat(count)),
        }
    }
}
