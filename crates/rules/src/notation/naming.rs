use std::sync::Arc;

use hanoi_model::Peg;

use crate::{Blaming, Problem, words};

/// Arrows between two pegs: the sign, and whether it allows the move forwards and backwards.
const ARROWS: [(&str, bool, bool); 14] = [
    ("<->", true, true),
    ("<>", true, true),
    ("↔", true, true),
    ("<-->", true, true),
    ("-->", true, false),
    ("–>", true, false),
    ("->", true, false),
    ("=>", true, false),
    ("→", true, false),
    (">", true, false),
    ("<-", false, true),
    ("<", false, true),
    ("-", true, true),
    ("–", true, true),
];

/// The peg names in force where something was written. Renaming the pegs later changes nothing here.
#[derive(Clone, Debug, Default)]
pub(crate) struct Naming {
    /// Lists of names by position, the most binding first. Letters come after them all.
    lists: Arc<[Vec<String>]>,
}

impl Naming {
    /// These names, with the present ones still understood.
    pub(crate) fn under(&self, names: Vec<String>) -> Self {
        Self { lists: [names].into_iter().chain(self.lists.iter().cloned()).collect() }
    }

    pub(crate) fn lists(&self) -> &[Vec<String>] {
        &self.lists
    }

    /// What to call each of `pegs` pegs. Those past the end of the names go by their letters.
    pub(crate) fn names(&self, pegs: usize) -> Vec<String> {
        let own = self.lists.first().map_or(&[][..], Vec::as_slice);
        let name = |peg: Peg| {
            own.get(peg.index()).cloned().unwrap_or_else(|| {
                let mut name = peg.letters();
                while own.contains(&name) {
                    name.push('\'');
                }
                name
            })
        };
        Peg::all(pegs).map(name).collect()
    }

    pub(crate) fn peg(&self, word: &str, pegs: usize) -> Result<Peg, Problem> {
        let find = |is_match: &dyn Fn(&str) -> bool| {
            let named = self
                .lists
                .iter()
                .find_map(|list| list.iter().take(pegs).position(|name| is_match(name)));
            named.map(Peg::new).or_else(|| Peg::all(pegs).find(|peg| is_match(&peg.letters())))
        };
        let (plain, folded) = (words::plain(word.trim()), words::folded(word.trim()));
        find(&|name| name == word)
            .or_else(|| find(&|name| words::plain(name) == plain))
            .or_else(|| find(&|name| words::folded(name) == folded))
            .ok_or_else(|| Problem::unknown("peg", word.trim(), self.names(pegs)))
    }

    /// The one or two moves that `A>B` or `A-B` stands for. Names may hold signs themselves, so
    /// every way to split the text is tried.
    pub(crate) fn arcs(&self, text: &str, pegs: usize) -> Result<Vec<(Peg, Peg)>, Problem> {
        let shown = words::clipped(text);
        let (mut readings, mut failure) = (Vec::new(), None);
        for (sign, forwards, backwards) in ARROWS {
            for (at, _) in text.match_indices(sign).take(64) {
                let ends = [&text[..at], &text[at + sign.len()..]].map(|name| self.peg(name, pegs));
                match ends {
                    [Ok(from), Ok(to)] if from == to => {
                        return Err(Problem::Contradictory(format!(
                            "`{shown}` leads from a peg to itself"
                        )));
                    }
                    [Ok(from), Ok(to)] => {
                        let arcs =
                            [forwards.then_some((from, to)), backwards.then_some((to, from))];
                        readings.push(arcs.into_iter().flatten().collect());
                    }
                    [Err(problem), _] | [_, Err(problem)] => failure = failure.or(Some(problem)),
                }
            }
        }
        match (readings.pop(), readings.is_empty()) {
            (Some(arcs), true) => Ok(arcs),
            (Some(_), false) => Err(Problem::Malformed(format!(
                "`{shown}` can be read in two ways; use the pegs' letters"
            ))),
            (None, _) => Err(failure.unwrap_or_else(|| {
                Problem::Malformed(format!(
                    "`{shown}` is no move; write \"A>B\" for one way or \"A-B\" for both"
                ))
            })),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(names: [&str; 3]) -> Naming {
        Naming::default().under(names.map(String::from).into())
    }

    #[test]
    fn a_name_beats_a_letter() {
        let naming = named(["S", "A", "Dest"]);
        let found = ["A", "B", "dest", " c "].map(|word| naming.peg(word, 3).unwrap().index());
        assert_eq!(found, [1, 1, 2, 2]);
        assert!(naming.peg("D", 3).is_err());
    }

    #[test]
    fn arcs_split_around_names_with_hyphens() {
        let naming = named(["far-left", "mid", "right"]);
        let [a, b] = [0, 1].map(Peg::new);
        assert_eq!(naming.arcs("far-left-mid", 3), Ok(vec![(a, b), (b, a)]));
        assert_eq!(naming.arcs("a -> mid", 3), Ok(vec![(a, b)]));
        assert_eq!(naming.arcs("A<-B", 3), Ok(vec![(b, a)]));
        assert!(naming.arcs("A->mud", 3).unwrap_err().to_string().contains("did you mean `mid`"));
    }
}
