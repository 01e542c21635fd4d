//! Matches what a position says against the puzzle's disks.

use hanoi_model::{Disk, Face, Goal, MAX_DISKS, Peg, Position, PositionParts, Wanted};

use super::Selector;
use crate::disk_set::Tag;
use crate::{Blaming, Board, DiskSet, Problem, words};

/// A position with its pegs known and its disks still as written.
#[derive(Clone, Debug)]
pub(crate) enum Layout {
    /// Every disk, peg by peg from the bottom up.
    Stacks(Vec<Vec<Token>>),
    /// The same, with the disks that a goal leaves free left out.
    SomeDisks(Vec<Vec<Token>>),
    /// Sets of disks, each stacked as in a whole tower.
    ByDisks(Vec<(Peg, Selector)>),
}

/// One disk as written: `3`, `3:red`, or `red` where only one disk is red.
#[derive(Clone, Debug)]
pub(crate) struct Token {
    size: Option<u32>,
    tags: Vec<String>,
}

impl Token {
    pub(super) fn sized(size: u32) -> Self {
        Self { size: Some(size), tags: Vec::new() }
    }

    pub(super) fn parse(text: &str) -> Result<Self, Problem> {
        let mut parts = text.split(':').map(str::trim).peekable();
        let size = match parts.next_if(|part| !part.starts_with(char::is_alphabetic)) {
            None => None,
            Some(part) if part.is_empty() || !part.bytes().all(|byte| byte.is_ascii_digit()) => {
                return Err(Problem::Malformed(format!(
                    "`{}` is no disk; disks are numbered from 1",
                    words::clipped(text)
                )));
            }
            Some(digits) => match digits.parse() {
                Ok(0) => {
                    return Err(Problem::Malformed(
                        "disks are numbered from 1, the smallest".into(),
                    ));
                }
                Ok(size @ ..=MAX_DISKS) => Some(size),
                _ => return Err(Problem::out_of_range("disks", 0, MAX_DISKS.into())),
            },
        };
        Ok(Self { size, tags: parts.map(String::from).collect() })
    }

    fn wanted(&self, disks: &DiskSet) -> Result<Wanted, Problem> {
        let mut wanted =
            Wanted { size: self.size.unwrap_or(0), colour: None, copy: None, face: None };
        for word in &self.tags {
            match disks.tag(word)? {
                Tag::Colour(colour) => wanted.colour = Some(colour),
                Tag::Copy(copy) => wanted.copy = Some(copy),
                Tag::Face(face) => wanted.face = Some(face),
            }
        }
        if self.size.is_none() {
            let mut sizes = disks
                .all()
                .iter()
                .filter(|disk| Some(disk.colour()) == wanted.colour)
                .map(|disk| disk.size());
            wanted.size =
                sizes.next().filter(|size| sizes.all(|other| other == *size)).ok_or_else(|| {
                    let tags = self.tags.join(":");
                    Problem::Malformed(format!(
                        "`{tags}` does not single out a disk when n is {}; change n, or add a size, as in `1:{tags}`", disks.sizes()
                    ))
                })?;
        }
        Ok(wanted)
    }
}

/// A disk of the puzzle, and what the position said of it.
type Matched = (Disk, Wanted);

impl Layout {
    pub(crate) fn tower(peg: Peg) -> Self {
        Self::ByDisks(vec![(
            peg,
            Selector::from_value(&"all".into()).expect("a string is a selector"),
        )])
    }

    /// The number of sizes, where the position lists its disks by size.
    pub(crate) fn sizes(&self) -> Option<u32> {
        let Self::Stacks(stacks) = self else { return None };
        stacks.iter().flatten().try_fold(0, |largest, token| Some(token.size?.max(largest)))
    }

    /// The one position that this stands for. A disk shows its first face unless another is named.
    pub(crate) fn position(&self, board: &Board) -> Result<Position, Problem> {
        let (stacks, unplaced) = self.matched(board)?;
        let disks = board.disks();
        if let Some(disk) = unplaced {
            return Err(Problem::Contradictory(format!(
                "disk {} is on no peg",
                disks.name_without_face(disk)
            )));
        }
        let is_unclear = |(disk, wanted): &&Matched| {
            let same_size = &disks.all()[disks.of_size(disk.size())];
            wanted.colour.is_none()
                && same_size[0].colour() != same_size[same_size.len() - 1].colour()
        };
        if let Some((disk, _)) = stacks.iter().flatten().find(is_unclear) {
            let (size, example) = (disk.size(), disks.name_without_face(*disk));
            return Err(Problem::Malformed(format!(
                "disk {size} comes in several colours; say which, as in `{example}`"
            )));
        }
        let lying = |(disk, wanted): &Matched| disk.with_face(wanted.face.unwrap_or(Face(0)));
        Ok(Position::new(stacks.iter().map(|stack| stack.iter().map(lying).collect()).collect()))
    }

    /// As a goal, whatever is not said is free.
    pub(crate) fn goal(&self, board: &Board) -> Result<Goal, Problem> {
        let (stacks, _) = self.matched(board)?;
        Ok(Goal::new(
            stacks.iter().map(|stack| stack.iter().map(|(_, wanted)| *wanted).collect()).collect(),
        ))
    }

    /// The stacks, and one of the disks left out, if the form allows that.
    fn matched(&self, board: &Board) -> Result<(Vec<Vec<Matched>>, Option<Disk>), Problem> {
        match self {
            Self::Stacks(stacks) => match match_stacks(stacks, board.disks())? {
                (_, Some(disk)) => Err(Problem::Contradictory(format!(
                    "disk {} is missing, of the sizes 1 to {}",
                    board.disks().name_without_face(disk),
                    board.disks().sizes()
                ))),
                whole => Ok(whole),
            },
            Self::SomeDisks(stacks) => match_stacks(stacks, board.disks()),
            Self::ByDisks(sets) => match_sets(sets, board),
        }
    }

    /// In a few words, for a summary.
    pub(crate) fn describe(&self, board: &Board) -> String {
        match self {
            Self::ByDisks(sets) if sets.is_empty() => "any position".into(),
            Self::ByDisks(sets) => words::listed(
                sets.iter().map(|(peg, disks)| format!("{disks} on {}", board.peg_name(*peg))),
                "and",
            ),
            Self::Stacks(stacks) | Self::SomeDisks(stacks) => describe_stacks(stacks, board),
        }
    }
}

fn describe_stacks(stacks: &[Vec<Token>], board: &Board) -> String {
    let disks = board.disks().all();
    let is_tower = |stack: &Vec<Token>| {
        let sizes = stack.iter().map(|token| token.size.filter(|_| token.tags.is_empty()));
        sizes.eq(disks.iter().rev().map(|disk| Some(disk.size())))
    };
    if let Some(peg) = stacks.iter().position(is_tower) {
        return format!("all disks on {}", board.peg_name(Peg::new(peg)));
    }
    let token = |token: &Token| {
        token
            .size
            .iter()
            .map(u32::to_string)
            .chain(token.tags.clone())
            .collect::<Vec<_>>()
            .join(":")
    };
    let stack = |stack: &Vec<Token>| {
        words::clipped(&stack.iter().take(60).map(token).collect::<Vec<_>>().join(" "))
    };
    let rest = if stacks.iter().map(Vec::len).sum::<usize>() < disks.len() {
        " with the other disks anywhere"
    } else {
        ""
    };
    format!("\"{}\"{rest}", stacks.iter().map(stack).collect::<Vec<_>>().join("|"))
}

fn match_stacks(
    stacks: &[Vec<Token>],
    disks: &DiskSet,
) -> Result<(Vec<Vec<Matched>>, Option<Disk>), Problem> {
    let unmatched = |token: &Token| token.wanted(disks).map(|wanted| (Disk::new(0), wanted));
    let mut stacks: Vec<Vec<Matched>> = stacks
        .iter()
        .map(|stack| stack.iter().map(unmatched).collect())
        .collect::<Result<_, _>>()?;
    // The tokens that say most choose first. The rest take what is left, lowest disk first.
    let mut order: Vec<&mut Matched> = stacks.iter_mut().flatten().collect();
    order.sort_by_key(|(_, wanted)| (wanted.copy.is_none(), wanted.colour.is_none()));
    let mut taken = vec![false; disks.all().len()];
    for (disk, wanted) in order {
        let any_face = Wanted { face: None, ..*wanted };
        let mut fitting = disks
            .of_size(wanted.size)
            .rev()
            .filter(|index| any_face.accepts(disks.all()[*index]))
            .peekable();
        let Some(&example) = fitting.peek() else {
            let size = wanted.size;
            return Err(Problem::Contradictory(match size > disks.sizes() {
                true => format!("there is no disk {size}: the largest is {}", disks.sizes()),
                false => format!("no disk of size {size} has that colour or number"),
            }));
        };
        let index = fitting.find(|index| !taken[*index]).ok_or_else(|| {
            Problem::Contradictory(format!(
                "disk {} is listed too often",
                disks.name_without_face(disks.all()[example])
            ))
        })?;
        (taken[index], *disk) = (true, disks.all()[index]);
    }
    Ok((stacks, taken.iter().position(|taken| !taken).map(|index| disks.all()[index])))
}

fn match_sets(
    sets: &[(Peg, Selector)],
    board: &Board,
) -> Result<(Vec<Vec<Matched>>, Option<Disk>), Problem> {
    let disks = board.disks();
    let selections = sets
        .iter()
        .map(|(peg, set)| Ok((*peg, set.resolve(disks)?)))
        .collect::<Result<Vec<_>, Problem>>()?;
    let (mut stacks, mut unplaced) = (vec![Vec::new(); board.pegs()], None);
    for &disk in disks.all().iter().rev() {
        let mut homes = selections
            .iter()
            .filter_map(|(peg, selection)| Some((*peg, selection.face_for(disk)?)));
        let Some((peg, face)) = homes.next() else {
            unplaced = Some(disk);
            continue;
        };
        if let Some((other, _)) = homes.find(|(other, _)| *other != peg) {
            let [first, second] = [peg, other].map(|peg| board.peg_name(peg));
            return Err(Problem::Contradictory(format!(
                "disk {} is on both {first} and {second}",
                disks.name_without_face(disk)
            )));
        }
        stacks[peg.index()].push((disk, Wanted::exactly(disk, face)));
    }
    Ok((stacks, unplaced))
}
