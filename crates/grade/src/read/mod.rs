//! From text to moves.
//!
//! The start of the text is a sample. From it [`infer`] works out one pattern, in terms of the
//! fields that [`fields`] finds under some [`naming`] of the pegs. Then [`follow`] goes through the
//! whole text line by line. What `solve` itself prints is read exactly, by [`own`].

mod fields;
mod follow;
mod infer;
mod lines;
mod naming;
mod own;
mod pattern;
mod roles;
mod vocabulary;
mod wording;

use std::io::Read;

use follow::Follower;
use hanoi_model::{Shape, Wanted};
use hanoi_rules::{Error, Puzzle};
use lines::Lines;
use own::OwnReader;
pub use wording::Wording;

/// What the user has said about how lists are written.
#[derive(Clone, Debug, Default)]
pub struct ReadingHints {
    pub wording: Option<Wording>,
    /// Whether the pegs' names were given for this purpose, and so may be run together with other words.
    pub has_given_names: bool,
}

/// A move as a list gives it. Pegs count from 0, and may be ones that the puzzle lacks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Written {
    pub(crate) disk: Option<u32>,
    pub(crate) from: Option<u32>,
    pub(crate) to: u32,
    pub(crate) shape: Shape,
    pub(crate) partner: Option<u32>,
    /// The disk's colour, copy and face as it lands. The size in it means nothing.
    pub(crate) marks: Option<Wanted>,
}

/// Each number is a line. All but `Move` and `Suspect` come only between two moves.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Event<'a> {
    Move(&'a Written, u64),
    NewList,
    /// A `...`.
    Omission(u64),
    /// Words that may or may not end a list.
    Prose(u64),
    /// A line that looks like a move and cannot be read as one.
    Suspect(u64),
}

/// How a text was read.
#[derive(Debug, Default)]
pub(crate) struct Reading {
    pub(crate) read_as: Option<String>,
    pub(crate) passed_over: u64,
    pub(crate) notes: Vec<String>,
    /// Whether an earlier list in another wording was passed over.
    pub(crate) follows_other_list: bool,
    /// Whether what is read as the disk may instead be how many disks move.
    pub(crate) disk_is_doubtful: bool,
    /// Whether numbered pegs could count from 0 as well as from 1.
    pub(crate) numbering_is_assumed: bool,
}

type Emit<'a> = dyn FnMut(Event) -> Result<(), Error> + 'a;

/// Something that takes a text's lines in order.
trait LineReader {
    fn take(&mut self, line: &str, number: u64, emit: &mut Emit) -> Result<(), Error>;

    fn finish(self: Box<Self>) -> Result<Reading, String>;
}

/// Gives the reading, or why there is none. An error is one that `emit` gave.
pub(crate) fn read(
    text: impl Read,
    puzzle: &Puzzle,
    hints: &ReadingHints,
    mut emit: impl FnMut(Event) -> Result<(), Error>,
) -> Result<Result<Reading, String>, Error> {
    let mut lines = Lines::new(text);
    let sample = match lines.sample() {
        Ok(sample) => sample,
        Err(reason) => return Ok(Err(reason)),
    };
    let texts: Vec<&str> = sample.iter().map(|(_, line)| line.as_str()).collect();
    let mut reader: Box<dyn LineReader> = match OwnReader::of(&texts, puzzle)
        .filter(|_| hints.wording.is_none())
    {
        Some(own) => Box::new(own),
        None => match infer::infer(&texts, puzzle.board(), hints) {
            Ok(Some(inferred)) => Box::new(Follower::new(inferred, &sample)),
            _ if texts.iter().any(|line| line.contains(char::REPLACEMENT_CHARACTER)) => {
                return Ok(Err(
                    "it is not UTF-8 text, and no moves were found; save it as UTF-8".into()
                ));
            }
            Ok(None) => {
                return Ok(Ok(Reading { passed_over: texts.len() as u64, ..Reading::default() }));
            }
            Err(reason) => return Ok(Err(reason)),
        },
    };
    for (number, line) in &sample {
        reader.take(line, *number, &mut emit)?;
    }
    let mut line = String::new();
    loop {
        match lines.next(&mut line) {
            Ok(Some(number)) => reader.take(&line, number, &mut emit)?,
            Ok(None) => return Ok(reader.finish()),
            Err(reason) => return Ok(Err(reason)),
        }
    }
}
