//! Listed values.

use std::collections::BTreeMap;

use hanoi_rules::{Blaming, Error, Place, Problem, Spans, words};

use crate::Number;

pub(crate) type Terms = BTreeMap<u32, Number>;

pub(crate) fn malformed(place: &Place, reason: &str) -> Error {
    Problem::Malformed(reason.into()).at(place)
}

/// One value. Commas may group its digits in threes.
pub(crate) fn value(text: &str, place: &Place) -> Result<Number, Error> {
    let text = text.trim().trim_matches('"');
    let mut groups = text.split(',');
    let first = groups.next().unwrap_or_default();
    let is_grouped = (1..=3).contains(&first.len())
        && groups.all(|group| group.split('.').next().is_some_and(|digits| digits.len() == 3));
    let plain = if is_grouped { text.replace(',', "") } else { text.replace('_', "") };
    if plain.starts_with('0') && plain[1..].starts_with(|c: char| c.is_ascii_digit()) {
        return Err(malformed(
            place,
            "this number starts with 0; where commas part the values, they cannot also group digits",
        ));
    }
    Number::parse(&plain).ok_or_else(|| {
        malformed(place, &format!("`{}` is no number; write 12, 2.5 or 16/9", words::clipped(text)))
    })
}

/// Values from `first` disks up.
pub(crate) fn numbered(
    values: impl IntoIterator<Item = Result<Number, Error>>,
    first: u32,
) -> Result<Terms, Error> {
    (first..).zip(values).map(|(disks, value)| Ok((disks, value?))).collect()
}

/// Terms set apart by commas or spaces, perhaps in brackets and with `...` at the end.
pub(crate) fn listed(place: &Place, first: u32) -> Result<Terms, Error> {
    let text = place.text();
    // In "511, 1,023" a comma parts terms only before a space.
    let has_spaced_commas =
        text.contains(", ") && text.split(", ").all(|term| value(term, place).is_ok());
    let mut items: Vec<Place> = place
        .split(|c| c.is_whitespace() || ";[](){}".contains(c) || c == ',' && !has_spaced_commas)
        .collect();
    items.pop_if(|last| ["...", "…"].contains(&last.text()));
    if has_spaced_commas
        && let Some(grouped) = items.iter().find(|item| {
            item.text().trim_end_matches(',').contains(',') && !item.text().contains(",0")
        })
    {
        return Err(malformed(
            grouped,
            "this may be one term or several; leave the commas out of a number",
        ));
    }
    if items.is_empty() {
        return Err(malformed(place, "there are no terms here"));
    }
    numbered(items.iter().map(|item| value(item.text().trim_end_matches(','), item)), first)
}

#[cfg(test)]
mod tests {
    use hanoi_rules::Source;

    use super::*;

    fn shown(terms: Result<Terms, Error>) -> String {
        terms.map_or_else(
            |error| error.to_string(),
            |terms| terms.iter().map(|(n, value)| format!("{n}:{value} ")).collect(),
        )
    }

    #[test]
    fn terms_as_people_type_them() {
        for text in ["511,1023", "511, 1,023", "[511, 1023, ...]", "511 1023"] {
            assert_eq!(shown(listed(&Source::inline("t", text), 9)), "9:511 10:1023 ", "{text}");
        }
        assert!(
            shown(listed(&Source::inline("t", "511,1,023"), 9))
                .contains("cannot also group digits")
        );
        assert!(
            shown(listed(&Source::inline("t", "63, 127,255"), 6)).contains("one term or several")
        );
    }
}
