//! Evidence for any rules: labels for a tree of positions. Every other position has the label 0.

use std::io::BufRead;
use std::rc::Rc;

use hanoi_model::{Disk, Face, Note, Position, PositionParts};
use hanoi_rules::{Puzzle, Ruling};
use rustc_hash::FxHashMap;

use crate::format::{MAX_BYTES, MAX_LISTED, Reader};
use crate::{AuditError, Checked, require};

/// `optimum` is in millionths. Without one, the listed positions must be a closed set.
pub(crate) fn check(
    puzzle: &Puzzle,
    optimum: Option<u128>,
    body: &mut Reader<impl BufRead>,
) -> Checked {
    let (count, disks) = (body.number()?, puzzle.board().disks().all());
    let room = MAX_BYTES as usize / (disks.len() + puzzle.board().pegs());
    require(disks.len() <= 1024 && count <= MAX_LISTED.min(room) as u128, || {
        "it lists too many positions or disks".into()
    })?;
    let (mut order, mut labels) = (Vec::<Rc<[u16]>>::new(), FxHashMap::default());
    let mut position = puzzle.start().clone();
    for entry in 0..count as usize {
        if entry > 0 {
            let parent = (entry as u128)
                .checked_sub(body.number()?)
                .and_then(|parent| order.get(parent as usize));
            unpack(
                parent.ok_or_else(|| {
                    AuditError::Rejected(format!(
                        "entry {entry} has no earlier entry as its parent"
                    ))
                })?,
                disks,
                &mut position,
            );
            let step = body.step()?;
            require(matches!(puzzle.judge(&position, step)?, Ruling::Legal(_)), || {
                format!("entry {entry} is reached by an illegal move")
            })?;
            puzzle.apply(&mut position, step);
        }
        order.push(pack(&position, disks).into());
        require(labels.insert(Rc::clone(&order[entry]), body.number()?).is_none(), || {
            format!("entry {entry} repeats a position")
        })?;
    }
    let label = |position: &Position| labels.get(&*pack(position, disks)).copied().unwrap_or(0);
    let at_start = label(puzzle.start());
    require(optimum.map_or(at_start > 0, |optimum| at_start == optimum), || {
        "the label of the start is not what it states".into()
    })?;

    let mut next = position.clone();
    for packed in order.iter().filter(|packed| labels[*packed] > 0) {
        unpack(packed, disks, &mut position);
        let (here, shown) = (labels[packed], || puzzle.board().stacks_text(&position));
        require(!puzzle.is_goal(&position), || {
            format!("the goal \"{}\" has a label above 0", shown())
        })?;
        for (step, price) in puzzle.legal_steps(&position)? {
            unpack(packed, disks, &mut next);
            puzzle.apply(&mut next, step);
            let holds = if optimum.is_some() {
                here <= label(&next) + u128::from(price.millionths())
            } else {
                label(&next) > 0
            };
            require(holds, || {
                format!("a move from \"{}\" lowers the label by more than it may", shown())
            })?;
        }
    }
    Ok(())
}

/// Each stack's height and its disks, and then the notes. A disk takes 10 bits and its face 6.
fn pack(position: &Position, disks: &[Disk]) -> Vec<u16> {
    let code = |disk: &Disk| {
        (disks.partition_point(|other| *other < disk.with_face(Face(0))) as u16) << 6
            | u16::from(disk.face().0)
    };
    let stacks = position
        .stacks()
        .iter()
        .flat_map(|stack| [stack.len() as u16].into_iter().chain(stack.iter().map(code)));
    stacks
        .chain(position.notes().iter().flat_map(|note| [note.0 as u16, (note.0 >> 16) as u16]))
        .collect()
}

fn unpack(mut packed: &[u16], disks: &[Disk], position: &mut Position) {
    let (stacks, notes) = position.parts_mut();
    for stack in stacks {
        let codes;
        (codes, packed) = packed[1..].split_at(packed[0].into());
        stack.clear();
        stack.extend(
            codes
                .iter()
                .map(|code| disks[usize::from(code >> 6)].with_face(Face((code & 63) as u8))),
        );
    }
    notes
        .iter_mut()
        .zip(packed.chunks(2))
        .for_each(|(note, halves)| *note = Note(u32::from(halves[0]) | u32::from(halves[1]) << 16));
}
