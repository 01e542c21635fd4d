use std::collections::BTreeMap;

use hanoi_model::{Disk, Peg, Position};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::words::{counted, listed};
use crate::{Board, KeyError, Kind, Rule, Setting, Transfer};

/// Limits how many disks may lie above each disk: one of size d bears at most d + extra.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Load {
    /// What each disk bears beyond its size. It may be negative. Default: 0.
    extra: i32,
    /// Another `extra` for some pegs, such as { B = -1 }.
    pegs: BTreeMap<String, i32>,
}

impl Kind for Load {
    const NAME: &'static str = "load";

    fn build(&self, setting: &Setting) -> Result<Box<dyn Rule>, KeyError> {
        let extras = setting
            .by_peg("pegs", &self.pegs)?
            .into_iter()
            .map(|extra| *extra.unwrap_or(&self.extra));
        Ok(Box::new(Bearing { usual: self.extra, extras: extras.collect() }))
    }
}

#[derive(Debug)]
struct Bearing {
    usual: i32,
    extras: Vec<i32>,
}

impl Bearing {
    /// A disk of `stack`, on `peg`, that could not bear one more, and how many it does bear.
    #[inline]
    fn overloaded(&self, stack: &[Disk], peg: Peg) -> Option<(Disk, usize)> {
        let extra = i64::from(self.extras[peg.index()]);
        stack
            .iter()
            .rev()
            .copied()
            .zip(0..)
            .find(|(disk, above)| *above as i64 >= i64::from(disk.size()) + extra)
    }
}

impl Rule for Bearing {
    fn describe(&self, board: &Board) -> String {
        let limit = |extra: i32| match extra {
            0 => "d".into(),
            _ => format!("d {} {}", if extra < 0 { '-' } else { '+' }, extra.unsigned_abs()),
        };
        let unusual =
            board.peg_names().iter().zip(&self.extras).filter(|(_, extra)| **extra != self.usual);
        let limits = unusual.map(|(name, extra)| format!("{} on {name}", limit(*extra)));
        format!(
            "A disk of size d may have at most {}.",
            listed(
                [format!("{} disks above it", limit(self.usual))].into_iter().chain(limits),
                "or"
            )
        )
    }

    fn allows(&self, transfer: &Transfer) -> Result<bool, KeyError> {
        Ok(self.overloaded(transfer.below(), transfer.to()).is_none())
    }

    fn objection(&self, transfer: &Transfer, board: &Board) -> String {
        let (size, above) = self
            .overloaded(transfer.below(), transfer.to())
            .map_or((0, 0), |(disk, above)| (disk.size(), above));
        format!(
            "disk {size} on {} cannot bear {}",
            board.peg_name(transfer.to()),
            counted(above + 1, "disk")
        )
    }

    fn inspect(&self, start: &Position, board: &Board) -> Result<Option<String>, KeyError> {
        let breach = Peg::all(board.pegs())
            .find_map(|peg| Some((peg, self.overloaded(start.stack(peg).split_last()?.1, peg)?)));
        let Some((peg, (disk, above))) = breach else { return Ok(None) };
        let key = if self.extras[peg.index()] == self.usual { "extra" } else { "pegs" };
        let (size, name, load) = (disk.size(), board.peg_name(peg), counted(above + 1, "disk"));
        Err(KeyError::new(
            key,
            format!("the start has {load} above disk {size} on {name}, more than it bears"),
        ))
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{error, objection, outcomes};

    #[test]
    fn a_disk_bears_its_size_plus_the_extra() {
        let rules = "{ kind = 'load', extra = -2, pegs = { C = -1 } }";
        assert_eq!(objection("1|2|3", rules, 0, 1), "disk 2 on B cannot bear 1 disk");
        assert!(outcomes("1|3|2", rules).contains(&"|3|2 1".into()));
        assert!(
            error("rules = [{ kind = 'load', extra = -2 }]")
                .contains("`extra` of rule `load`: the start has 1 disk above disk 2")
        );
    }
}
