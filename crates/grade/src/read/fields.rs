//! Finds in a line what may vary from move to move: numbers, and names of pegs.

use hanoi_rules::words::folded;

use super::naming::Naming;
use super::vocabulary::COUNTING_WORDS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Class {
    Number,
    Name,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Field {
    pub(super) class: Class,
    pub(super) value: u32,
    pub(super) start: usize,
    pub(super) end: usize,
    /// A digest of the text since the field before. Spacing, case, quotes and emphasis are left out.
    pub(super) gap: u64,
}

#[inline]
pub(super) fn digest(mut gap: u64, text: &[u8]) -> u64 {
    for byte in text
        .iter()
        .filter(|byte| **byte > b' ' && !matches!(byte, b'*' | b'`' | b'"' | b'\'' | b'$' | b'_'))
    {
        gap = (gap.rotate_left(5) ^ u64::from(byte.to_ascii_lowercase()))
            .wrapping_mul(0x517c_c1b7_2722_0a95);
    }
    gap
}

/// Scripts that are written without spaces lie beyond this, and so never join a Latin word.
#[inline]
fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || !c.is_ascii() && c < '\u{2000}' && c.is_alphabetic()
}

/// The length and the value of the "one" in "disk one".
#[inline]
fn disk_in_words(before: &str, text: &str) -> Option<(usize, u32)> {
    let word = (before.ends_with("isk ") || before.ends_with("isc "))
        .then(|| text.split(|c| !is_letter(c)).next())??;
    COUNTING_WORDS[0]
        .iter()
        .zip(1..)
        .find(|(name, _)| name.eq_ignore_ascii_case(word))
        .map(|(name, size)| (name.len(), size))
}

/// The length and the value of a cell such as `3.0` or `3.00E+00`, as spreadsheets write whole numbers.
#[inline]
fn whole_decimal(text: &str, digits: usize) -> Option<(usize, u32)> {
    text[digits..].starts_with(".0").then_some(())?;
    let cell =
        text[..text.floor_char_boundary(24)].split([',', ';', '\t', ']', ')', '}', '"']).next()?;
    let value: f64 = cell.parse().ok()?;
    (value.fract() == 0.0).then_some((cell.len(), value as u32))
}

#[inline]
fn starts_sentence(text: &str) -> bool {
    matches!(text.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..])
}

/// Overwrites `fields` with those of `line`.
pub(super) fn scan(line: &str, naming: &Naming, fields: &mut Vec<Field>) {
    fields.clear();
    let mut push = |class, value, start: usize, end| {
        let gap =
            digest(0, &line.as_bytes()[fields.last().map_or(0, |last: &Field| last.end)..start]);
        fields.push(Field { class, value, start, end, gap });
    };
    let mut at = 0;
    while let Some(first) = line[at..].chars().next() {
        let rest = &line[at..];
        let length = if first == '\x1b' {
            // A terminal's colour code holds digits that are no field.
            rest.find(|c: char| c.is_ascii_alphabetic()).map_or(rest.len(), |last| last + 1)
        } else if let Some((length, size)) = disk_in_words(&line[..at], rest) {
            push(Class::Number, size, at, at + length);
            length
        } else if let Naming::Words { names, glued } = naming
            && let Some((length, peg)) = name_at(rest, names, *glued)
        {
            push(Class::Name, peg, at, at + length);
            length
        } else if first.is_ascii_digit() {
            let length = rest.bytes().take_while(u8::is_ascii_digit).count();
            let length = if length == 2 && matches!(naming, Naming::Numbers { glued: true }) {
                1
            } else {
                length
            };
            let (length, value) = whole_decimal(rest, length)
                .unwrap_or_else(|| (length, rest[..length].parse().unwrap_or(u32::MAX)));
            push(Class::Number, value, at, at + length);
            length
        } else if is_letter(first) && !matches!(naming, Naming::Words { glued: true, .. }) {
            let word = &rest[..rest.find(|c| !is_letter(c)).unwrap_or(rest.len())];
            // A forgotten line break runs a peg into the next sentence: "to CMove disk".
            let word = if first.is_ascii_uppercase() && starts_sentence(&word[1..]) {
                &word[..1]
            } else {
                word
            };
            if let Naming::Letters { first, pegs } = *naming {
                // In "PegA" the letter is a name, and in "D1" or "T1" it is a label.
                if let [.., b'a'..=b'z', last] = word.as_bytes()
                    && last.wrapping_sub(first) < pegs
                    && first == b'A'
                {
                    push(Class::Name, (last - first).into(), at + word.len() - 1, at + word.len());
                }
                let reach =
                    if word.len() == 1 && !rest[1..].starts_with(|c: char| c.is_ascii_digit()) {
                        26
                    } else {
                        pegs
                    };
                if word.bytes().all(|byte| byte.wrapping_sub(first) < reach)
                    && (word.len() == 1 || word.len().is_multiple_of(2))
                {
                    word.bytes().zip(at..).for_each(|(byte, at)| {
                        push(Class::Name, (byte - first).into(), at, at + 1)
                    });
                }
            }
            word.len()
        } else {
            first.len_utf8()
        };
        at += length;
    }
}

#[inline]
fn is_same_word(text: &str, name: &str) -> bool {
    text.eq_ignore_ascii_case(name) || !name.is_ascii() && folded(text) == folded(name)
}

/// The length and the peg of the name that `text` starts with. Case matters only in a glued name
/// or a single letter, where it is all that tells the name from the words around it.
#[inline]
fn name_at(text: &str, names: &[(String, u32)], glued: bool) -> Option<(usize, u32)> {
    let fits = |name: &str| {
        text.split_at_checked(name.len()).is_some_and(|(head, tail)| {
            let runs_on =
                tail.starts_with(is_letter) && !starts_sentence(tail) && name.ends_with(is_letter)
                    || tail.starts_with(|c: char| c.is_ascii_digit())
                        && name.ends_with(|c: char| c.is_ascii_digit());
            if glued {
                head == name
            } else {
                !runs_on && (head == name || name.len() > 1 && is_same_word(head, name))
            }
        })
    };
    names.iter().find(|(name, _)| fits(name)).map(|(name, peg)| (name.len(), *peg))
}
