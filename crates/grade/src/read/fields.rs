//! Finds in a line what may vary from move to move: numbers, and names of pegs.

use hanoi_rules::words::folded;

use super::naming::Naming;
use super::vocabulary::{ARROWS, COUNTING_WORDS};

/// What tells an ASCII letter from its capital.
const CASE_BIT: u8 = 0x20;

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

/// All arrows to the right are alike.
#[inline]
pub(super) fn digest(gap: &str) -> u64 {
    let is_arrow = |c| ARROWS.contains(&c);
    match gap.contains(is_arrow) {
        true => {
            let signs = gap.chars().filter(|c| !matches!(c, '-' | '=' | '–' | '—'));
            digest_of(signs.map(|c| if is_arrow(c) { '>' } else { c }))
        }
        false => digest_of(gap.chars()),
    }
}

#[inline]
fn digest_of(gap: impl Iterator<Item = char>) -> u64 {
    let telling = gap.filter(|c| *c > ' ' && !matches!(c, '*' | '`' | '"' | '\'' | '$' | '_'));
    telling.fold(0, |digest: u64, c| {
        (digest.rotate_left(5) ^ u64::from(c.to_ascii_lowercase()))
            .wrapping_mul(0x517c_c1b7_2722_0a95)
    })
}

/// The line with each peg's letter in the list's own case, if some letter stands alone in the other.
#[inline]
pub(super) fn recased(line: &str, naming: &Naming) -> Option<String> {
    let Naming::Letters { first, pegs } = *naming else { return None };
    let bytes = line.as_bytes();
    let is_stray = |at: usize| {
        (bytes[at] ^ CASE_BIT).wrapping_sub(first) < pegs
            && !line[..at].ends_with(is_letter)
            && !line[at + 1..].starts_with(is_letter)
    };
    let flipped =
        |(at, c): (usize, char)| if is_stray(at) { char::from(bytes[at] ^ CASE_BIT) } else { c };
    (0..bytes.len()).any(is_stray).then(|| line.char_indices().map(flipped).collect())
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
        let gap = digest(&line[fields.last().map_or(0, |last: &Field| last.end)..start]);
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
