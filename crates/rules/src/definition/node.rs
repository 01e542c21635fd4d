//! TOML values that know their place in the file.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use crate::{Blaming, Error, Place, Problem, Spans, words};

/// Parsed TOML takes about a hundred times the room of its text.
pub(super) const MAX_TOML_MEBIBYTES: u64 = 2;

/// A value, and the whole text that it was parsed from.
#[derive(Clone)]
pub(crate) struct Node<'i> {
    pub(super) value: Spanned<DeValue<'i>>,
    pub(super) whole: &'i Place,
}

/// A table whose keys are spelled as the project spells them.
pub(super) struct Table<'i> {
    pub(super) entries: Vec<(Spanned<String>, Node<'i>)>,
    pub(super) place: Place,
}

impl<'i> Node<'i> {
    pub(super) fn document(whole: &'i Place) -> Result<Self, Error> {
        let table = parsed(whole, DeTable::parse)?;
        Ok(Self { value: Spanned::new(table.span(), DeValue::Table(table.into_inner())), whole })
    }

    pub(crate) fn inline(whole: &'i Place) -> Result<Self, Error> {
        Ok(Self { value: parsed(whole, DeValue::parse)?, whole })
    }

    pub(super) fn place(&self) -> Place {
        self.whole.part(self.value.span())
    }

    pub(super) fn malformed(&self, message: impl Into<String>) -> Error {
        Problem::Malformed(message.into()).at(&self.place())
    }

    pub(crate) fn decode<T: DeserializeOwned>(&self) -> Result<T, Error> {
        T::deserialize(ValueDeserializer::from(self.value.clone()))
            .map_err(|error| translate(&error, self.whole, &self.place()))
    }

    /// A whole number in the given range.
    pub(super) fn count(&self, what: &'static str, least: u64, most: u64) -> Result<u64, Error> {
        let number = self.value.get_ref().as_integer().ok_or_else(|| {
            self.malformed(format!("expected the number of {what}, in digits without quotes"))
        })?;
        (u64::from_str_radix(number.as_str(), number.radix()).ok())
            .filter(|count| (least..=most).contains(count))
            .ok_or_else(|| Problem::out_of_range(what, least, most).at(&self.place()))
    }

    /// The items of a list; anything else is a list of one.
    pub(super) fn items(self) -> Vec<Self> {
        let (span, whole) = (self.value.span(), self.whole);
        match self.value.into_inner() {
            DeValue::Array(items) => items.into_iter().map(|value| Self { value, whole }).collect(),
            other => vec![Self { value: Spanned::new(span, other), whole }],
        }
    }

    /// [`items`](Self::items), of which there may be only so many.
    pub(super) fn at_most(self, most: usize, what: &'static str) -> Result<Vec<Self>, Error> {
        let items = self.items();
        match items.get(most) {
            Some(extra) => Err(Problem::out_of_range(what, 0, most as u64).at(&extra.place())),
            None => Ok(items),
        }
    }

    pub(super) fn table(self, example: &str) -> Result<Table<'i>, Error> {
        let (place, whole) = (self.place(), self.whole);
        let DeValue::Table(table) = self.value.into_inner() else {
            return Err(
                Problem::Malformed(format!("expected a table, such as {example}")).at(&place)
            );
        };
        let mut entries: Vec<_> = (table.into_iter())
            .map(|(key, value)| {
                (Spanned::new(key.span(), words::normalised(key.get_ref())), Self { value, whole })
            })
            .collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut seen = rustc_hash::FxHashSet::default();
        match entries.iter().find(|(key, _)| !seen.insert(key.get_ref().clone())) {
            Some((key, _)) => {
                Err(Problem::Contradictory(format!("`{}` is given twice", key.get_ref()))
                    .at(&whole.part(key.span())))
            }
            None => Ok(Table { entries, place }),
        }
    }
}

impl<'i> Table<'i> {
    pub(super) fn refuse_unknown_keys(&self, known: &[&str]) -> Result<(), Error> {
        let Some((key, node)) =
            self.entries.iter().find(|(key, _)| !known.contains(&key.get_ref().as_str()))
        else {
            return Ok(());
        };
        let (word, place) = (key.get_ref(), node.whole.part(key.span()));
        if ["extends", "pegs", "start", "goal", "description"].contains(&word.as_str()) {
            let reason = format!(
                "unknown key `{word}` here; the puzzle's own keys go above the first `[[...]]` line"
            );
            return Err(Problem::Malformed(reason).at(&place));
        }
        Err(Problem::unknown("key", word, known).at(&place))
    }

    /// Removes a key and reads it. An error names the key.
    pub(super) fn take<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(Node<'i>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let index = self.entries.iter().position(|(name, _)| name.get_ref() == key);
        index
            .map(|index| {
                read(self.entries.remove(index).1).map_err(|error| error.about(format!("`{key}`")))
            })
            .transpose()
    }
}

fn parsed<'i, T>(
    whole: &'i Place,
    parse: fn(&'i str) -> Result<T, toml::de::Error>,
) -> Result<T, Error> {
    if whole.text().len() as u64 > MAX_TOML_MEBIBYTES << 20 {
        let reason = format!("this is larger than {MAX_TOML_MEBIBYTES} MiB, the limit for TOML");
        return Err(Problem::Malformed(reason).at(&whole.part(0..0)));
    }
    parse(whole.text()).map_err(|error| {
        let place = whole.part(error.span().unwrap_or(0..0));
        let cause = pasting_slip(&place).unwrap_or_else(|| plain_words(error.message()));
        Problem::Malformed(cause).at(&place)
    })
}

/// What a word processor, a web page or a chat leaves in text, where that explains a syntax error.
fn pasting_slip(place: &Place) -> Option<String> {
    if place.line().trim_start().starts_with("```") {
        return Some("this line is a Markdown fence, and no TOML; remove it".into());
    }
    let (text, span) = place.context();
    let near = text[span.start..].chars().take(place.text().chars().count() + 1);
    near.filter(|c| !c.is_ascii()).find_map(|c| match c {
        '“' | '”' | '„' | '‘' | '’' => {
            Some(format!("TOML needs straight quotes in the place of {c}"))
        }
        _ if c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}') => {
            Some(format!("this has the invisible character U+{:04X}; type it again", u32::from(c)))
        }
        _ if c.is_alphabetic() => Some(format!("a word with `{c}` in it needs quotes")),
        _ => None,
    })
}

/// Puts a TOML or serde error in its place, and makes one about an unknown word suggest another.
pub(super) fn translate(error: &toml::de::Error, whole: &Place, fallback: &Place) -> Error {
    let place = error.span().map_or_else(|| fallback.clone(), |span| whole.part(span));
    let message = error.message();
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted.next() {
        Some(word) if message.starts_with("unknown variant") => {
            Problem::unknown("value", word, quoted).at(&place)
        }
        _ => Problem::Malformed(plain_words(message)).at(&place),
    }
}

/// Serde speaks of Rust's types.
fn plain_words(message: &str) -> String {
    let swaps = [
        (
            "cannot recurse further; max recursion depth met",
            "this is nested more than 80 levels deep",
        ),
        ("invalid type: ", "found "),
        ("invalid value: ", "found "),
        ("missing field", "missing key"),
        ("a sequence", "a list"),
        ("sequence", "a list"),
        ("a map", "a table"),
        ("found map", "found a table"),
        ("expected f64", "expected a number"),
        ("expected i32", "expected a whole number"),
        ("expected u32", "expected a whole number from 0 up"),
        ("expected u16", "expected a whole number from 0 to 65535"),
    ];
    swaps.iter().fold(message.to_owned(), |text, (serde, plain)| text.replace(serde, plain))
}
