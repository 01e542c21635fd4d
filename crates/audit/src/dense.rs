//! Evidence with a label for every placement of a move table's disks.

use std::io::BufRead;

use hanoi_model::{Peg, Position, PositionParts};
use hanoi_rules::Puzzle;

use crate::format::{MAX_PLACEMENTS, Reader};
use crate::{Checked, require, routes};

/// `optimum` is in millionths. Without one, the placements with a label above 0 must be a closed set.
pub(crate) fn check(
    puzzle: &Puzzle,
    optimum: Option<u128>,
    unit: u64,
    width: u8,
    body: &mut Reader<impl BufRead>,
) -> Checked {
    let ((start, goals), pegs, width) =
        (routes::ends(puzzle)?, puzzle.board().pegs(), usize::from(width));
    let count = (pegs as u64).checked_pow(start.len() as u32).unwrap_or(u64::MAX);
    require(count <= MAX_PLACEMENTS && (1..=4).contains(&width), || {
        "its labels are too many or too wide".into()
    })?;
    let prices = (0..start.len())
        .map(|disk| routes::prices(puzzle, disk, unit))
        .collect::<Checked<Vec<_>>>()?;
    let weights: Vec<usize> = (0..start.len()).map(|disk| pegs.pow(disk as u32)).collect();
    let bytes = body.block(u128::from(count) * width as u128)?;
    let label = |index: usize| {
        bytes[index * width..][..width].iter().rfold(0, |label, byte| label << 8 | u64::from(*byte))
    };

    let at_start =
        label(start.iter().zip(&weights).map(|(peg, weight)| peg.index() * weight).sum());
    let starts_right =
        optimum.map_or(at_start > 0, |optimum| u128::from(at_start) * u128::from(unit) == optimum);
    require(starts_right, || "the label of the start is not what it states".into())?;

    let (mut placement, mut tops) = (vec![Peg::new(0); start.len()], vec![0; pegs]);
    for index in 0..count as usize {
        let here = label(index);
        if here > 0 {
            let shown = || {
                puzzle.board().stacks_text(&Position::sorted(
                    pegs,
                    puzzle.board().disks().all(),
                    &placement,
                ))
            };
            let is_goal = goals.iter().any(|goal| {
                goal.iter()
                    .zip(&placement)
                    .all(|(wanted, peg)| wanted.is_none_or(|wanted| wanted == *peg))
            });
            require(!is_goal, || format!("the goal \"{}\" has a label above 0", shown()))?;
            tops.fill(usize::MAX);
            placement.iter().enumerate().rev().for_each(|(disk, peg)| tops[peg.index()] = disk);
            for (from, &disk) in tops.iter().enumerate() {
                for to in (0..pegs).filter(|to| disk < tops[*to]) {
                    let Some(price) = prices[disk][from * pegs + to] else { continue };
                    let there = label(index - from * weights[disk] + to * weights[disk]);
                    let holds = if optimum.is_some() { here <= there + price } else { there > 0 };
                    require(holds, || {
                        format!("a move from \"{}\" lowers the label by more than it may", shown())
                    })?;
                }
            }
        }
        for peg in &mut placement {
            let next = peg.index() + 1;
            *peg = Peg::new(if next < pegs { next } else { 0 });
            if next < pegs {
                break;
            }
        }
    }
    Ok(())
}
