use std::collections::BTreeMap;

use hanoi_model::{Disk, Peg};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Board, KeyError, Kind, Rule, Selection, Selector, Setting, Sight, Transfer, words};

/// Keeps a peg for some disks only. It judges disks as they land, so a start may have others there.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct Takes {
    /// The disks that each peg takes, by size, colour or face, such as { B = "even", C = "red" }.
    /// A peg not named takes any.
    pegs: BTreeMap<String, Selector>,
}

impl Kind for Takes {
    const NAME: &'static str = "takes";

    fn build(&self, setting: &Setting) -> Result<Box<dyn Rule>, KeyError> {
        let select =
            |selector: &Selector| Ok((selector.clone(), setting.select("pegs", selector)?));
        let pegs = setting
            .by_peg("pegs", &self.pegs)?
            .into_iter()
            .map(|selector| selector.map(select).transpose());
        Ok(Box::new(Admission(pegs.collect::<Result<_, _>>()?)))
    }
}

#[derive(Debug)]
struct Admission(Vec<Option<(Selector, Selection)>>);

impl Admission {
    fn phrase(&self, peg: Peg, board: &Board) -> Option<String> {
        self.0[peg.index()]
            .as_ref()
            .map(|(disks, _)| format!("{} takes only {disks}", board.peg_name(peg)))
    }
}

impl Rule for Admission {
    fn describe(&self, board: &Board) -> String {
        match Peg::all(board.pegs()).filter_map(|peg| self.phrase(peg, board)).collect::<Vec<_>>() {
            phrases if phrases.is_empty() => "Every peg takes any disk.".into(),
            phrases => format!("Peg {}.", words::listed(phrases, "and")),
        }
    }

    fn sight(&self) -> Sight {
        if self.0.iter().flatten().any(|(_, disks)| disks.reads_faces()) {
            Sight::Landing
        } else {
            Sight::Route
        }
    }

    /// One bit for each named peg, where they fit.
    fn group(&self, disk: Disk) -> u32 {
        let mut taken = self.0.iter().flatten().map(|(_, disks)| u32::from(disks.contains(disk)));
        taken.try_fold(1u32, |bits, bit| Some(bits.checked_mul(2)? | bit)).unwrap_or(disk.size())
    }

    fn allows(&self, transfer: &Transfer) -> Result<bool, KeyError> {
        Ok(self.0[transfer.to().index()]
            .as_ref()
            .is_none_or(|(_, disks)| disks.contains(transfer.landed())))
    }

    fn objection(&self, transfer: &Transfer, board: &Board) -> String {
        format!("peg {}", self.phrase(transfer.to(), board).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{objection, outcomes};

    #[test]
    fn a_peg_takes_by_size_or_by_the_face_that_lands() {
        assert_eq!(
            objection("1||", "{ kind = 'takes', pegs = { B = 'even' } }", 0, 1),
            "peg B takes only even disks"
        );
        let rules = "{ kind = 'faces', names = ['up', 'down'] }, { kind = 'takes', pegs = { B = 'up', C = 'down' } }";
        assert_eq!(outcomes("1||", rules), ["||1:down"]);
    }
}
