//! For the evidence that rests on a move table: makes sure that the rules are one, and reads it.

use hanoi_model::{Peg, PositionParts, Target};
use hanoi_rules::{Inspecting, Judges, Puzzle, Refereeing, RuleSummary, Sight};

use crate::{Checked, require};

/// The start and the goals, as the peg of each disk. A goal out of size order is never reached.
pub(crate) fn ends(puzzle: &Puzzle) -> Checked<(Vec<Peg>, Vec<Target>)> {
    let (rules, disks) = (puzzle.rule_summaries(), puzzle.board().disks());
    let fits = |rule: &RuleSummary| {
        rule.is_plain_size_order
            || rule.sight == Sight::Route && !rule.offers && !rule.turns && rule.notes.is_none()
    };
    let is_table = rules.iter().all(fits)
        && rules.iter().any(|rule| rule.is_plain_size_order)
        && disks.has_distinct_sizes()
        && disks.faces().is_empty()
        && puzzle.start().is_in_size_order();
    require(is_table, || "its evidence is for a move table, and its puzzle is none".into())?;
    let goals = puzzle.goals().iter().filter(|goal| goal.is_in_size_order());
    Ok((puzzle.start().placement(), goals.map(|goal| goal.target(disks.all().len())).collect()))
}

/// One disk's prices in units, at `from * pegs + to`. `None` is forbidden.
pub(crate) fn prices(puzzle: &Puzzle, disk: usize, unit: u64) -> Checked<Vec<Option<u64>>> {
    let (pegs, disk) = (puzzle.board().pegs(), puzzle.board().disks().all()[disk]);
    let mut prices = vec![None; pegs * pegs];
    for (from, to) in Peg::routes(pegs) {
        if let Some(price) =
            puzzle.single_toll(puzzle.start(), disk, from, to, Judges::Route)?.price()
        {
            require(unit > 0 && price.millionths().is_multiple_of(unit), || {
                format!("the price {price} is no multiple of its unit")
            })?;
            prices[from.index() * pegs + to.index()] = Some(price.millionths() / unit);
        }
    }
    Ok(prices)
}
