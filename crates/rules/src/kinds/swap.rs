use hanoi_model::{Peg, Position, Shape, Step};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Board, KeyError, Kind, Offering, Rule, Selection, Selector, Setting, Sight, Transfer};

/// Lets the top disks of two pegs trade places, as one step. The other rules judge both, and the
/// step is priced once, by the dearer.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Swap {
    /// The most by which their sizes may differ. Default: any.
    gap: Option<u32>,
    /// The only disks that may still move without a partner, such as [1]. Default: all.
    alone: Option<Selector>,
}

impl Kind for Swap {
    const NAME: &'static str = "swap";

    fn build(&self, setting: &Setting) -> Result<Box<dyn Rule>, KeyError> {
        let alone =
            self.alone.as_ref().map(|disks| Ok((disks.clone(), setting.select("alone", disks)?)));
        Ok(Box::new(Swapping { gap: self.gap, alone: alone.transpose()? }))
    }
}

#[derive(Debug)]
struct Swapping {
    gap: Option<u32>,
    alone: Option<(Selector, Selection)>,
}

impl Rule for Swapping {
    fn describe(&self, _: &Board) -> String {
        let gap = self
            .gap
            .map_or_else(String::new, |gap| format!(" if their sizes differ by at most {gap}"));
        let alone = self.alone.as_ref().map_or_else(String::new, |(disks, _)| {
            format!(" Only {disks} may move in any other way.")
        });
        format!("Two top disks may trade places{gap}, as one move.{alone}")
    }

    fn sight(&self) -> Sight {
        Sight::Landing
    }

    fn allows(&self, transfer: &Transfer) -> Result<bool, KeyError> {
        Ok(transfer.step().shape == Shape::Swap
            || self.alone.as_ref().is_none_or(|(_, disks)| disks.contains(transfer.disk())))
    }

    fn objection(&self, transfer: &Transfer, _: &Board) -> String {
        format!("disk {} may move only by a swap", transfer.disk().size())
    }

    fn offering(&self) -> Option<&dyn Offering> {
        Some(self)
    }
}

impl Offering for Swapping {
    fn offer(&self, position: &Position, offer: &mut dyn FnMut(Step)) {
        for (from, to) in Peg::routes(position.stacks().len()).filter(|(from, to)| from < to) {
            let gap =
                position.top(from).zip(position.top(to)).map(|(a, b)| a.size().abs_diff(b.size()));
            if gap.is_some_and(|gap| gap <= self.gap.unwrap_or(u32::MAX)) {
                offer(Step { from, to, shape: Shape::Swap });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::outcomes;

    #[test]
    fn near_sizes_swap_and_only_some_disks_move_alone() {
        assert_eq!(outcomes("1|2|3", "{ kind = 'swap', gap = 1, alone = [] }"), ["2|1|3", "1|3|2"]);
        assert_eq!(outcomes("2 1|3", "{ kind = 'swap' }"), ["2|3 1"]);
    }

    #[test]
    fn both_directions_must_be_allowed() {
        assert_eq!(
            outcomes("1|2", "{ kind = 'swap' }, { kind = 'move-graph', moves = ['A>B'] }"),
            ["|2 1"]
        );
    }
}
