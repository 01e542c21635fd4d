//! Listed values.

use std::collections::BTreeMap;

use hanoi_rules::{Blaming, Error, Place, Problem, Spans, words};

use crate::Number;

pub(crate) type Terms = BTreeMap<u32, Number>;

pub(crate) fn malformed(place: &Place, reason: &str) -> Error {
    Problem::Malformed(reason.into()).at(place)
}

/// Whether `mark` sets digits apart in threes.
pub(crate) fn is_grouped(text: &str, mark: char) -> bool {
    let has_digits = |group: &str, least| {
        (least..=3).contains(&group.len()) && group.bytes().all(|byte| byte.is_ascii_digit())
    };
    text.split_once(mark).is_some_and(|(first, rest)| {
        has_digits(first, 1) && first != "0" && rest.split(mark).all(|group| has_digits(group, 3))
    })
}

/// One value. Commas may group its digits in threes.
pub(crate) fn value(text: &str, place: &Place) -> Result<Number, Error> {
    let text = text.trim().trim_matches('"');
    let whole = text.split('.').next().unwrap_or_default();
    let plain = text.replace(if is_grouped(whole, ',') { ',' } else { '_' }, "");
    if plain.starts_with('0') && plain[1..].starts_with(|c: char| c.is_ascii_digit()) {
        return Err(malformed(
            place,
            "this number starts with 0; what parts the values cannot also group digits",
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
    let text = place.text().trim_end_matches([' ', '.', '…', ']', ')', '}']);
    let words = |is_comma_gap: bool| -> Vec<Place> {
        let is_gap =
            |c: char| c.is_whitespace() || ";[](){}".contains(c) || c == ',' && is_comma_gap;
        place.part(0..text.len()).split(is_gap).filter(|word| word.text() != ",").collect()
    };
    let term = |item: &Place| value(item.text().trim_end_matches(','), item);
    // In "511, 1,023" and "511; 1,023" something else parts the terms, so commas may group digits.
    let items = Some(words(false))
        .filter(|items| items.len() > 1 && items.iter().all(|item| term(item).is_ok()))
        .unwrap_or_else(|| words(true));
    let is_unclear = |item: &&Place| {
        item.text().trim_end_matches(',').contains(',') && !item.text().contains(",0")
    };
    if let Some(grouped) = items.iter().find(is_unclear) {
        return Err(malformed(
            grouped,
            "this may be one term or several; leave the commas out of a number",
        ));
    }
    if items.is_empty() {
        return Err(malformed(place, "there are no terms here"));
    }
    numbered(items.iter().map(term), first)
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
        for text in
            ["511,1023", "511, 1,023", "[511, 1023, ...]", "511 1023", "511;1,023", "511, 1023…"]
        {
            assert_eq!(shown(listed(&Source::inline("t", text), 9)), "9:511 10:1023 ", "{text}");
        }
        assert!(
            shown(listed(&Source::inline("t", "511,1,023"), 9))
                .contains("cannot also group digits")
        );
        for text in ["63, 127,255", "16,383 32,767"] {
            assert!(shown(listed(&Source::inline("t", text), 6)).contains("one term or several"));
        }
    }
}
