use std::collections::BTreeMap;

use hanoi_model::{Disk, Peg};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Blaming, Board, KeyError, Kind, Problem, Rule, Setting, Sight, Transfer, words};

/// Says which colours, or which faces, may lie directly on each other. Faces are compared as they
/// show upward, once the moving disk has turned.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Contact {
    /// "colour" or "face". Needed only where the disks have both.
    #[serde(deserialize_with = "words::some_any_case")]
    #[schemars(with = "Option<Mark>")]
    by: Option<Mark>,
    /// Whether a disk and the one under it must "match" or "differ".
    #[serde(deserialize_with = "words::some_any_case")]
    #[schemars(with = "Option<Demand>")]
    must: Option<Demand>,
    /// Pairs that are ruled out, the upper one first, such as ["red on blue"].
    forbid: Vec<String>,
    /// Pegs whose base counts as a disk of some colour or face, such as { A = "red" }. Other bases
    /// take any disk.
    bases: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Mark {
    Colour,
    Face,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Demand {
    Match,
    Differ,
}

impl Mark {
    fn word(self) -> &'static str {
        if self == Self::Colour { "colour" } else { "face" }
    }

    fn names(self, board: &Board) -> &[String] {
        if self == Self::Colour { board.disks().colours() } else { board.disks().faces() }
    }

    #[inline]
    fn of(self, disk: Disk) -> usize {
        usize::from(if self == Self::Colour { disk.colour().0 } else { disk.face().0 })
    }
}

impl Kind for Contact {
    const NAME: &'static str = "contact";

    fn build(&self, setting: &Setting) -> Result<Box<dyn Rule>, KeyError> {
        let board = setting.board();
        let is_possible =
            |mark: &Mark| self.by.is_none_or(|by| by == *mark) && !mark.names(board).is_empty();
        let mark = match [Mark::Colour, Mark::Face]
            .into_iter()
            .filter(is_possible)
            .collect::<Vec<_>>()[..]
        {
            [mark] => mark,
            [] => {
                let kinds =
                    self.by.map_or("`colours` or `faces`".into(), |by| format!("`{}s`", by.word()));
                return Err(KeyError::new(
                    "by",
                    format!("the disks have nothing to compare; add a {kinds} rule"),
                ));
            }
            _ => {
                return Err(KeyError::new(
                    "by",
                    "the disks have colours and faces; say which to compare",
                ));
            }
        };
        if self.must.is_none() && self.forbid.is_empty() {
            return Err(KeyError::new(
                "must",
                "this rule forbids nothing; give `must` or `forbid`",
            ));
        }
        let names = mark.names(board);
        let index = |key, word: &str| {
            let found = names.iter().position(|name| words::folded(name) == words::folded(word));
            found.ok_or_else(|| Problem::unknown(mark.word(), word, names).in_key(key))
        };
        let pair = |text: &String| match text.split_whitespace().collect::<Vec<_>>()[..] {
            [upper, on, lower] if on.eq_ignore_ascii_case("on") => {
                Ok((index("forbid", upper)?, index("forbid", lower)?))
            }
            _ => Err(KeyError::new("forbid", "write a pair as \"red on blue\"").at_item(text)),
        };
        let bases = setting
            .by_peg("bases", &self.bases)?
            .into_iter()
            .map(|name| name.map(|name| index("bases", name)).transpose());
        let (forbidden, bases) = (
            self.forbid.iter().map(pair).collect::<Result<_, _>>()?,
            bases.collect::<Result<_, _>>()?,
        );
        Ok(Box::new(Touching { mark, must: self.must, forbidden, bases }))
    }
}

#[derive(Debug)]
struct Touching {
    mark: Mark,
    must: Option<Demand>,
    /// Upper and lower.
    forbidden: Vec<(usize, usize)>,
    bases: Vec<Option<usize>>,
}

impl Touching {
    fn lower(&self, transfer: &Transfer) -> Option<usize> {
        transfer.onto().map(|disk| self.mark.of(disk)).or(self.bases[transfer.to().index()])
    }
}

impl Rule for Touching {
    fn describe(&self, board: &Board) -> String {
        let (names, what) =
            (self.mark.names(board), if self.mark == Mark::Colour { "colour" } else { "face up" });
        let demand = self.must.map(|must| {
            format!(
                "A disk may land only on one with {} {what}.",
                if must == Demand::Match { "the same" } else { "another" }
            )
        });
        let pairs = self
            .forbidden
            .iter()
            .map(|(upper, lower)| format!("{} on {}", names[*upper], names[*lower]));
        let pairs = (!self.forbidden.is_empty())
            .then(|| format!("There may be no {}.", words::listed(pairs, "or")));
        let base = |peg: Peg| {
            self.bases[peg.index()]
                .map(|base| format!("{} on {}", names[base], board.peg_name(peg)))
        };
        let bases: Vec<String> = Peg::all(board.pegs()).filter_map(base).collect();
        let bases = (!bases.is_empty())
            .then(|| format!("The base counts as {}.", words::listed(bases, "and")));
        [demand, pairs, bases].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn base<'a>(&self, peg: Peg, board: &'a Board) -> Option<&'a str> {
        self.bases[peg.index()].map(|base| self.mark.names(board)[base].as_str())
    }

    fn sight(&self) -> Sight {
        Sight::Landing
    }

    fn allows(&self, transfer: &Transfer) -> Result<bool, KeyError> {
        let upper = self.mark.of(transfer.landed());
        Ok(self.lower(transfer).is_none_or(|lower| {
            self.must.is_none_or(|must| (upper == lower) == (must == Demand::Match))
                && !self.forbidden.contains(&(upper, lower))
        }))
    }

    fn objection(&self, transfer: &Transfer, board: &Board) -> String {
        let (names, up) =
            (self.mark.names(board), if self.mark == Mark::Face { " up" } else { "" });
        let (upper, lower) = (
            &names[self.mark.of(transfer.landed())],
            &names[self.lower(transfer).unwrap_or_default()],
        );
        let under = match transfer.onto() {
            Some(disk) => format!("disk {} ({lower}{up})", disk.size()),
            None => format!("the {lower} base of {}", board.peg_name(transfer.to())),
        };
        format!("disk {} ({upper}{up}) cannot go on {under}", transfer.disk().size())
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{error, objection, outcomes};

    #[test]
    fn colours_may_have_to_differ_or_avoid_one_pair() {
        let colours = "{ kind = 'colours', names = ['red', 'blue'] }";
        let differ = format!("{colours}, {{ kind = 'contact', must = 'differ' }}");
        assert_eq!(objection("1|2|3", &differ, 0, 2), "disk 1 (red) cannot go on disk 3 (red)");
        let pair = format!("{colours}, {{ kind = 'contact', forbid = ['red on blue'] }}");
        assert_eq!(outcomes("1|2|3", &pair), ["|2:blue|3:red 1:red", "1:red||3:red 2:blue"]);
    }

    #[test]
    fn a_base_acts_as_a_face() {
        let rules = "{ kind = 'faces', names = ['red', 'blue'] }, { kind = 'contact', must = 'match', bases = { B = 'red' } }";
        assert_eq!(
            objection("1||", rules, 0, 1),
            "disk 1 (blue up) cannot go on the red base of B"
        );
        assert_eq!(outcomes("1||", rules), ["||1:blue"]);
    }

    #[test]
    fn plain_disks_have_nothing_to_compare() {
        assert!(
            error("rules = [{ kind = 'contact', must = 'match' }]")
                .contains("add a `colours` or `faces` rule")
        );
    }
}
