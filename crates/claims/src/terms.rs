//! Listed values: a line of terms, or a b-file.

use std::collections::BTreeMap;

use hanoi_model::MAX_DISKS;
use hanoi_rules::{Blaming, Error, Place, Problem, Spans, words};

use crate::Number;

pub(crate) type Terms = BTreeMap<u32, Number>;

/// The words of `place` between separators, each with its own place.
fn words_of(place: &Place, is_separator: impl Fn(char) -> bool) -> Vec<Place> {
    let text = place.text();
    let offset = |word: &str| word.as_ptr() as usize - text.as_ptr() as usize;
    text.split(is_separator)
        .filter(|word| !word.is_empty())
        .map(|word| place.part(offset(word)..offset(word) + word.len()))
        .collect()
}

fn malformed(place: &Place, reason: &str) -> Error {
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
    let mut items = words_of(place, |c| {
        c.is_whitespace() || ";[](){}".contains(c) || c == ',' && !has_spaced_commas
    });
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

/// Lines of `n value`. Comments, blank lines and a title above the first term are passed over.
pub(crate) fn b_file(place: &Place) -> Result<Terms, Error> {
    let mut terms = Terms::new();
    for line in words_of(place, |c| c == '\n' || c == '\r') {
        let line = line.part(0..line.text().find('#').unwrap_or(usize::MAX));
        let text = line.text().trim();
        let Some(split) = text
            .find(|c: char| c.is_whitespace() || ",;".contains(c))
            .or((!text.is_empty()).then_some(text.len()))
        else {
            continue;
        };
        let (index, rest) = (
            text[..split].trim_matches('"'),
            text[split..].trim_start().trim_start_matches([',', ';']).trim_start(),
        );
        let is_numeric = |text: &str| {
            text.trim_start_matches(['"', '-']).starts_with(|c: char| c.is_ascii_digit())
        };
        if terms.is_empty() && !(is_numeric(index) && (rest.is_empty() || is_numeric(rest))) {
            continue;
        }
        let disks = index.parse().ok().filter(|disks| *disks <= MAX_DISKS && !rest.is_empty());
        let disks = disks.ok_or_else(|| {
            malformed(
                &line,
                &format!("expected a number of disks from 0 to {MAX_DISKS}, and then its value"),
            )
        })?;
        let value = value(rest, &line)?;
        if terms.insert(disks, value.clone()).is_some_and(|earlier| earlier != value) {
            return Err(malformed(
                &line,
                &format!("an earlier line gives another value for {disks}"),
            ));
        }
    }
    if terms.is_empty() {
        Err(malformed(&place.part(0..0), "there is no line of the form `n value` here"))
    } else {
        Ok(terms)
    }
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
    fn b_files_as_people_save_them() {
        let files = [
            "# A000225\n9 511\n\n10 1023\n",
            "Moves\r\nn;a(n)\r\n9;511\r\n10;1023",
            "9\t511 # sure\n 10  1,023",
            "9,511\n10,\"1,023\"",
        ];
        for text in files {
            assert_eq!(shown(b_file(&Source::inline("b", text))), "9:511 10:1023 ", "{text}");
        }
        assert!(
            shown(b_file(&Source::inline("b", "1 1\n2 x"))).starts_with("b:2:1: `x` is no number")
        );
        assert!(shown(b_file(&Source::inline("b", "1\n3\n7"))).contains("and then its value"));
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
