//! Wording that messages share.

use std::borrow::Cow;
use std::fmt::Display;

use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer};
use unicode_normalization::UnicodeNormalization;

/// The end of a message about an unknown word: the nearest known one, or else all of them.
pub fn advice(word: &str, known: &[String]) -> String {
    match nearest(word, known) {
        Some(nearest) => format!("; did you mean `{nearest}`?"),
        None if known.is_empty() => "; there are none here".into(),
        None => {
            format!("; expected {}", listed(known.iter().map(|word| format!("`{word}`")), "or"))
        }
    }
}

fn nearest<'a>(word: &str, known: &'a [String]) -> Option<&'a str> {
    let word = clipped(word).to_lowercase();
    let length = word.chars().count();
    let scored = known.iter().filter_map(|candidate| {
        let lower = candidate.to_lowercase();
        let distance = strsim::osa_distance(&word, &lower);
        let is_part =
            length > 2 && lower.len() > 2 && (lower.contains(&word) || word.contains(&lower));
        (is_part || distance <= (length + 1) / 3 && distance < lower.chars().count())
            .then_some((distance, candidate))
    });
    scored.min_by_key(|(distance, _)| *distance).map(|(_, candidate)| candidate.as_str())
}

/// Spells out control characters, and the two that XML forbids, so that users' text stays text.
pub fn printable(text: &str) -> String {
    let is_unsafe = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.chars()
        .map(|c| if is_unsafe(c) { c.escape_default().to_string() } else { c.into() })
        .collect()
}

/// At most 60 characters of a user's text.
pub fn clipped(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

/// `a, b and c`, or with another last word. A long list is cut in the middle.
pub fn listed(items: impl IntoIterator<Item: Display>, last_word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let Some(last) = items.pop() else { return "none".into() };
    if items.len() > 30 {
        items.splice(6.., ["...".into()]);
    }
    if items.is_empty() { last } else { format!("{} {last_word} {last}", items.join(", ")) }
}

/// `1 disk`, `2 disks`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// One spelling for text that only looks alike: accents are composed, wide letters and
/// no-break spaces become ordinary ones, and marks of no width go.
#[inline]
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.into()
    } else {
        text.nfkc().filter(|c| !matches!(c, '\u{feff}' | '\u{200b}')).collect()
    }
}

/// A name, for comparing in any letter case.
pub fn folded(name: &str) -> String {
    plain(name).to_lowercase()
}

/// A key or keyword as the project spells it.
pub(crate) fn normalised(word: &str) -> String {
    folded(word.trim()).replace('_', "-").replace("discs", "disks").replace("color", "colour")
}

/// Reads an enum of plain words, whatever their letter case.
pub(crate) fn any_case<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    from: D,
) -> Result<T, D::Error> {
    T::deserialize(normalised(&String::deserialize(from)?).into_deserializer())
}

/// [`any_case`] for a key that may be left out.
pub(crate) fn some_any_case<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    from: D,
) -> Result<Option<T>, D::Error> {
    any_case(from).map(Some)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_names_a_near_word_or_lists_all() {
        let known = ["pegs", "disks", "move-graph"].map(String::from);
        assert_eq!(advice("dsiks", &known), "; did you mean `disks`?");
        assert_eq!(advice("graph", &known), "; did you mean `move-graph`?");
        assert_eq!(advice("Z", &known), "; expected `pegs`, `disks` or `move-graph`");
    }
}
