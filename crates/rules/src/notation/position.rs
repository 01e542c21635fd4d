//! The written forms of a position, read as far as is possible before the disks are known.

use std::path::Path;

use hanoi_model::{MAX_DISKS, MAX_PEGS, Peg};
use serde_json::Value;

use super::layout::{Layout, Token};
use super::{Naming, Selector};
use crate::definition::Node;
use crate::{Blaming, Error, Place, Problem, Source, Spans, words};

/// Room for a million disks written out, in UTF-16 too.
const MAX_FILE_MEBIBYTES: u64 = 16;

/// A position as a user wrote it.
#[derive(Clone, Debug)]
pub(crate) struct PositionSpec {
    value: Value,
    pub(crate) place: Place,
    naming: Naming,
    /// Whether stacks may leave disks out. Only a saved goal does.
    is_partial: bool,
}

impl PositionSpec {
    pub(crate) fn new(value: Value, place: Place, naming: &Naming) -> Self {
        Self { value, place, naming: naming.clone(), is_partial: false }
    }

    pub(crate) fn leaving_disks_free(self) -> Self {
        Self { is_partial: true, ..self }
    }

    /// Reads the value of a flag: any form as text, or `@file`.
    pub(crate) fn from_flag(flag: Place, naming: &Naming, pegs: usize) -> Result<Self, Error> {
        let is_peg = |place: &Place| naming.peg(place.text(), pegs).is_ok();
        let place = match flag.text().strip_prefix('@') {
            Some(path) if !is_peg(&flag) => {
                let file = Source::read(Path::new(path), MAX_FILE_MEBIBYTES)?;
                if is_peg(&file) { file } else { without_remarks(&file) }
            }
            _ => flag,
        };
        let text = place.text().trim();
        if text.matches([',', '|', '[', '{']).count() > MAX_DISKS as usize + 4 * MAX_PEGS {
            return Err(too_many_disks().at(&place));
        }
        let value = if text.starts_with(['[', '{']) && !is_peg(&place) {
            let as_toml = || Node::inline(&place.find(text))?.decode();
            serde_json::from_str(text)
                .or_else(|_| serde_json::from_str(&with_commas(text)))
                .or_else(|_| {
                    as_toml().map_err(|error| error.about("this is neither JSON nor TOML"))
                })?
        } else {
            text.into()
        };
        Ok(Self::new(value, place, naming))
    }

    /// As a goal, a list is several goals unless it is one position in the lists form.
    pub(crate) fn alternatives(self) -> Result<Vec<Self>, Error> {
        let is_stack =
            |item: &Value| item.as_array().is_some_and(|disks| !disks.iter().any(Value::is_array));
        match &self.value {
            Value::Array(items) if items.is_empty() => {
                Err(Problem::Malformed("the list of goals is empty".into()).at(&self.place))
            }
            Value::Array(items)
                if !items.iter().all(is_stack) && !items.iter().any(Value::is_number) =>
            {
                Ok(items
                    .iter()
                    .map(|item| Self::new(item.clone(), self.place.clone(), &self.naming))
                    .collect())
            }
            _ => Ok(vec![self]),
        }
    }

    pub(crate) fn layout(&self, pegs: usize) -> Result<Layout, Error> {
        let layout = match &self.value {
            Value::String(text) => self.text(text, pegs),
            Value::Array(stacks) => {
                stacks.iter().map(listed_stack).collect::<Result<_, _>>().map(Layout::Stacks)
            }
            Value::Object(table) => (table.iter())
                .map(|(name, disks)| {
                    Ok((self.naming.peg(name, pegs)?, Selector::from_value(disks)?))
                })
                .collect::<Result<_, _>>()
                .map(Layout::ByDisks),
            _ => Err(Problem::Malformed(format!("expected a position: {FORMS}"))),
        };
        let counted = layout.and_then(|layout| match layout {
            Layout::Stacks(stacks) if stacks.len() != pegs => Err(Problem::Contradictory(format!(
                "this lists {}, and the puzzle has {pegs}; an empty peg needs its place too, as in \"2 1||\"",
                words::counted(stacks.len(), "peg"),
            ))),
            Layout::Stacks(stacks) if self.is_partial => Ok(Layout::SomeDisks(stacks)),
            _ => Ok(layout),
        });
        counted.map_err(|problem| problem.at(&self.place))
    }

    fn text(&self, text: &str, pegs: usize) -> Result<Layout, Problem> {
        let unknown_peg = match self.naming.peg(text, pegs) {
            Ok(peg) => return Ok(Layout::tower(peg)),
            Err(problem) => problem,
        };
        let text = &*words::plain(text);
        if items(text).count() > MAX_DISKS as usize + 2 * MAX_PEGS {
            return Err(too_many_disks());
        }
        if text.contains('|') {
            let stack = |stack: &str| items(stack).map(Token::parse).collect();
            return text.split('|').map(stack).collect::<Result<_, _>>().map(Layout::Stacks);
        }
        if let Some((head, rest)) = text.split_once(':') {
            return match words::normalised(head).as_str() {
                "largest-first" => Ok(stacked(self.word(rest, pegs)?.into_iter(), pegs)),
                "smallest-first" => Ok(stacked(self.word(rest, pegs)?.into_iter().rev(), pegs)),
                _ if head.contains("first") => {
                    Err(Problem::unknown("order", head, ["largest-first", "smallest-first"]))
                }
                _ => Ok(Layout::ByDisks(vec![(
                    self.naming.peg(head, pegs)?,
                    Selector::from_value(&rest.into())?,
                )])),
            };
        }
        match self.word(text, pegs) {
            Ok(word) if word.len() > 1 => Err(both_readings(text, &word, pegs)),
            _ if items(text).count() > 1 && text.starts_with(|c: char| c.is_ascii_digit()) => Err(
                Problem::Malformed("stacks need a `|` between the pegs, as in \"3 2 1||\"".into()),
            ),
            _ if text.trim().is_empty() => {
                Err(Problem::Malformed(format!("the position is empty; write {FORMS}")))
            }
            _ => Err(unknown_peg),
        }
    }

    /// One peg a disk: single characters, or items set apart where some peg needs more than one.
    fn word(&self, text: &str, pegs: usize) -> Result<Vec<Peg>, Problem> {
        let mut known = rustc_hash::FxHashMap::default();
        let mut peg = |item| match known.get(item) {
            Some(peg) => Ok(*peg),
            None => self.peg_or_number(item, pegs).inspect(|peg| _ = known.insert(item, *peg)),
        };
        let characters = |item| str::split_inclusive(item, |_| true);
        let word = (items(text).map(&mut peg).collect::<Result<Vec<_>, _>>().ok())
            .filter(|word| word.len() > 1)
            .map_or_else(|| items(text).flat_map(characters).map(&mut peg).collect(), Ok)?;
        match word.len() > MAX_DISKS as usize {
            true => Err(too_many_disks()),
            false => Ok(word),
        }
    }

    /// In a word, digits count pegs from 0.
    fn peg_or_number(&self, item: &str, pegs: usize) -> Result<Peg, Problem> {
        let Some(number) = item.parse::<usize>().ok().filter(|number| number.to_string() == item)
        else {
            return self.naming.peg(item, pegs);
        };
        match self.naming.peg(item, pegs) {
            Ok(named) if named.index() != number => Err(Problem::Malformed(format!(
                "`{item}` is a peg's name, and digits in a word count pegs from 0; use letters"
            ))),
            _ if number < pegs => Ok(Peg::new(number)),
            _ => Err(Problem::Contradictory(format!(
                "there is no peg {item}: digits count pegs from 0 to {}",
                pegs - 1
            ))),
        }
    }
}

const FORMS: &str = "a peg, stacks such as \"3 1|2|\", lists such as [[3,1],[2],[]], or { B = \"odd\", C = \"even\" }";

fn too_many_disks() -> Problem {
    Problem::out_of_range("disks", 0, MAX_DISKS.into())
}

/// `[[3, 1], [2], []]` for `[[3 1] [2] []]`.
fn with_commas(text: &str) -> String {
    let mut joined = String::new();
    for word in text.split_whitespace() {
        let follows_item = joined.ends_with(|c: char| c.is_ascii_digit() || c == ']');
        let is_item = word.starts_with(|c: char| c.is_ascii_digit() || c == '[');
        joined.extend([if follows_item && is_item { "," } else { " " }, word]);
    }
    joined
}

/// A file from its first line to its last that is no comment and no Markdown fence.
fn without_remarks(file: &Place) -> Place {
    let is_remark = |line: &&str| {
        line.trim().is_empty() || ["#", "//", "```"].iter().any(|sign| line.starts_with(sign))
    };
    let lines = || file.text().split_inclusive('\n');
    let before: usize = lines().take_while(is_remark).map(str::len).sum();
    let after: usize = lines().rev().take_while(is_remark).map(str::len).sum();
    file.part(before..file.text().len() - after)
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',').filter(|item| !item.is_empty())
}

fn listed_stack(stack: &Value) -> Result<Vec<Token>, Problem> {
    let disks = stack.as_array().ok_or_else(|| {
        Problem::Malformed("expected one list of disks for each peg, as in [[3,1],[2],[]]".into())
    })?;
    let token = |disk: &Value| match disk {
        Value::String(text) => Token::parse(text),
        // Numerical libraries write whole numbers with a point.
        other => Token::parse(other.to_string().trim_end_matches(".0")),
    };
    disks.iter().map(token).collect()
}

fn stack_sizes(largest_first: impl ExactSizeIterator<Item = Peg>, pegs: usize) -> Vec<Vec<u32>> {
    let mut stacks = vec![Vec::new(); pegs];
    for (size, peg) in (1..=largest_first.len() as u32).rev().zip(largest_first) {
        stacks[peg.index()].push(size);
    }
    stacks
}

fn stacked(largest_first: impl ExactSizeIterator<Item = Peg>, pegs: usize) -> Layout {
    let tokens = |sizes: Vec<u32>| sizes.into_iter().map(Token::sized).collect();
    Layout::Stacks(stack_sizes(largest_first, pegs).into_iter().map(tokens).collect())
}

fn both_readings(text: &str, word: &[Peg], pegs: usize) -> Problem {
    let shown = |stacks: Vec<Vec<u32>>| {
        let stack =
            |sizes: &Vec<u32>| sizes.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
        words::clipped(&stacks.iter().map(stack).collect::<Vec<_>>().join("|"))
    };
    let text = words::clipped(text.trim());
    Problem::Malformed(format!(
        "books read a word such as `{text}` in both orders; write `largest-first:{text}` for \"{}\", or \
         `smallest-first:{text}` for \"{}\"",
        shown(stack_sizes(word.iter().copied(), pegs)),
        shown(stack_sizes(word.iter().copied().rev(), pegs)),
    ))
}

#[cfg(test)]
mod tests {
    use crate::testing::classic_from;

    #[test]
    fn every_form_gives_the_same_position() {
        let forms = [
            "4 1|3|2",
            " 4,1 | 3 | 2 ",
            "[[4,1],[3],[2]]",
            "[['4', 1], [3], [2],]",
            "largest-first:ABCA",
            "Smallest-First: 0210",
            "largest-first:a b c a",
        ];
        for form in forms {
            assert_eq!(classic_from(form, None), Ok("4 1|3|2".into()), "{form}");
        }
        for form in ["{ A = [1, 4], B = 3, c = '2' }", r#"{"A": "1, 4..", "B": [3], "C": 2}"#] {
            assert_eq!(classic_from(form, Some(4)), Ok("4 1|3|2".into()), "{form}");
        }
    }

    #[test]
    fn each_mistake_is_named() {
        let cases = [
            ("AAB", "`largest-first:AAB` for \"3 2|1|\", or `smallest-first:AAB` for \"2 1|3|\""),
            ("3 1||", "disk 2 is missing"),
            ("2 1|1|", "disk 1 is listed too often"),
            ("2 1|", "lists 2 pegs, and the puzzle has 3"),
            ("3 2 1", "need a `|`"),
            ("0||", "numbered from 1"),
            ("D", "unknown peg `D`"),
            ("largest-first:013", "no peg 3"),
            ("{ A = 'odd' }", "disk 2 is on no peg"),
            ("{ A = 'all', B = 1 }", "disk 1 is on both A and B"),
            ("[[1],[2]", "neither JSON nor TOML"),
            ("99999999999||", "from 0 to 1000000"),
        ];
        for (form, expected) in cases {
            let message = classic_from(form, None).unwrap_err();
            assert!(message.contains(expected), "{form}: {message}");
        }
    }
}
