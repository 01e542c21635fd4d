//! Splits a line into words, numbers and signs. Spaces, quotes and emphasis leave no token.

use hanoi_model::Peg;
use hanoi_rules::Board;
use hanoi_rules::words::{folded, plain};

use super::item::{Cue, NameSet, Value};
use super::vocabulary::{self, Word};

const ARROWS: [char; 10] = ['>', '→', '⇒', '⟶', '⟹', '↦', '➔', '➜', '➞', '➡'];
const ARROW_SHAFTS: [char; 6] = ['-', '=', '–', '—', '−', '─'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Number(u32),
    Letter(u8),
    Word(Word),
    /// With the index of one of the puzzle's own pegs, colours or faces.
    OwnPeg(u32),
    OwnColour(u8),
    OwnFace(u8),
    Arrow,
    BackArrow,
    Open,
    Close,
    Dots,
    /// A number that is not whole.
    Fraction,
    Sign(char),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) cue: Option<Cue>,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Token {
    pub(super) fn is(&self, word: Word) -> bool {
        self.kind == Kind::Word(word)
    }

    pub(super) fn is_sign(&self, signs: &str) -> bool {
        matches!(self.kind, Kind::Sign(sign) if signs.contains(sign))
    }

    pub(super) fn word(&self) -> Option<Word> {
        if let Kind::Word(word) = self.kind { Some(word) } else { None }
    }

    pub(super) fn number(&self) -> Option<u32> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }
}

/// The names that one puzzle adds to the vocabulary.
pub(super) struct Lexicon<'a> {
    pub(super) board: &'a Board,
    /// The names of pegs that are neither a letter nor a number, the longest first.
    names: Vec<(String, u32)>,
    /// Whether a program forgot its spaces, so that `13` is two pegs and names stand inside words.
    pub(super) is_glued: bool,
}

/// Scripts that are written without spaces lie beyond U+2000, and so never join a Latin word.
fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || !c.is_ascii() && c < '\u{2000}' && c.is_alphabetic()
}

/// The start of a text, of at most `bytes` bytes.
pub(crate) fn first_bytes(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

fn length_while(text: &str, is_part: impl Fn(char) -> bool) -> usize {
    text.find(|c| !is_part(c)).unwrap_or(text.len())
}

impl<'a> Lexicon<'a> {
    pub(super) fn new(board: &'a Board, is_glued: bool) -> Self {
        let names = board.peg_names().iter().map(|name| plain(name).into_owned()).zip(0..);
        let is_letter =
            |name: &str| matches!(name.as_bytes(), [only] if only.is_ascii_alphabetic());
        let mut names: Vec<_> =
            names.filter(|(name, _)| !is_letter(name) && name.parse::<u32>().is_err()).collect();
        names.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        Self { board, names, is_glued }
    }

    pub(super) fn has_own_names(&self) -> bool {
        !self.names.is_empty()
    }

    /// Whether a letter is a likely name for a peg.
    pub(super) fn is_peg_letter(&self, letter: u8) -> bool {
        let mut pegs = Peg::all(self.board.pegs());
        usize::from(letter.to_ascii_uppercase() - b'A') < self.board.pegs()
            || pegs.any(|peg| self.board.peg_name(peg).as_bytes().eq_ignore_ascii_case(&[letter]))
    }

    /// The token as the name of a peg, if it can be one.
    pub(super) fn peg(&self, token: &Token) -> Option<Value> {
        let last = self.board.pegs() as u32 - 1;
        Some(match token.kind {
            Kind::Number(number) => Value::Number(number),
            Kind::Letter(letter) => Value::Letter(letter),
            Kind::OwnPeg(peg) => Value::Name(NameSet::Own, peg),
            Kind::Word(Word::Left) => Value::Name(NameSet::Side, 0),
            Kind::Word(Word::Middle) if last == 2 => Value::Name(NameSet::Side, 1),
            Kind::Word(Word::Right) => Value::Name(NameSet::Side, last),
            Kind::Word(Word::Source) => Value::Name(NameSet::Role, 0),
            Kind::Word(Word::Spare) if last == 2 => Value::Name(NameSet::Role, 1),
            Kind::Word(Word::Target) => Value::Name(NameSet::Role, last),
            Kind::Word(Word::Cardinal(peg)) => Value::Name(NameSet::Cardinal, peg.into()),
            Kind::Word(Word::Ordinal(peg)) => Value::Name(NameSet::Ordinal, peg.into()),
            Kind::Word(Word::Roman(peg)) => Value::Name(NameSet::Roman, peg.into()),
            _ => return None,
        })
    }

    pub(super) fn tokens(&self, line: &str) -> Vec<Token> {
        let mut tokens = Vec::with_capacity(line.len() / 2 + 1);
        let mut at = 0;
        while let Some(first) = line[at..].chars().next() {
            let rest = &line[at..];
            let mut push = |kind, cue, length| {
                tokens.push(Token { kind, cue, start: at, end: at + length });
                length
            };
            at += if first == ' ' {
                1
            } else if let Some((length, peg)) = self.own_name(rest) {
                push(Kind::OwnPeg(peg), None, length)
            } else if first.is_ascii_digit() {
                let (kind, length) = self.number(&line[..at], rest);
                push(kind, None, length)
            } else if is_letter(first) {
                self.push_word(line, at, &mut tokens)
            } else if first.is_alphabetic() {
                let length = length_while(rest, |c| c.is_alphabetic() && !is_letter(c));
                push(Kind::Word(Word::Other), None, length)
            } else {
                let (kind, length) = sign(first, rest);
                kind.map_or(length, |kind| push(kind, None, length))
            };
        }
        tokens
    }

    /// The length and the peg of the puzzle's own name that `text` starts with.
    fn own_name(&self, text: &str) -> Option<(usize, u32)> {
        let fits = |name: &str, in_any_case: bool| {
            let Some((head, tail)) = text.split_at_checked(name.len()) else { return false };
            let runs_on = tail.starts_with(char::is_lowercase) && name.ends_with(is_letter)
                || head.ends_with(char::is_uppercase) && first_word(text).len() > name.len()
                || tail.starts_with(|c: char| c.is_ascii_digit())
                    && name.ends_with(|c: char| c.is_ascii_digit());
            let is_same = || {
                head.eq_ignore_ascii_case(name) || !name.is_ascii() && folded(head) == folded(name)
            };
            if in_any_case {
                !runs_on && is_same()
            } else {
                head == name && (self.is_glued || !runs_on)
            }
        };
        let find = |in_any_case| self.names.iter().find(|(name, _)| fits(name, in_any_case));
        find(false).or_else(|| find(true)).map(|(name, peg)| (name.len(), *peg))
    }

    fn number(&self, before: &str, text: &str) -> (Kind, usize) {
        let digits = length_while(text, |c| c.is_ascii_digit());
        let value = |digits: &str| digits.parse().unwrap_or(u32::MAX);
        let rest = &text[digits..];
        if self.is_glued
            && digits == 2
            && !before.ends_with(|c: char| c.is_ascii_digit())
            && !rest.starts_with(['.', ':', ')'])
        {
            return (Kind::Number(value(&text[..1])), 1);
        }
        if let Some(decimals) =
            rest.strip_prefix('.').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        {
            // Spreadsheets write whole numbers as `3.0` or `3.00E+00`.
            let mut length = digits + 1 + length_while(decimals, |c| c.is_ascii_digit());
            if let Some(exponent) = text[length..].strip_prefix("E+") {
                length += 2 + length_while(exponent, |c| c.is_ascii_digit());
            }
            let whole = text[..length].parse::<f64>().ok().filter(|value| value.fract() == 0.0);
            return (whole.map_or(Kind::Fraction, |value| Kind::Number(value as u32)), length);
        }
        match value(&text[..digits]) {
            place @ 1..=99 if ["st", "nd", "rd", "th"].contains(&first_word(rest)) => {
                (Kind::Word(Word::Ordinal(place as u8 - 1)), digits + 2)
            }
            value => (Kind::Number(value), digits),
        }
    }

    /// Pushes the tokens of the word that starts at `at`, and gives its length.
    fn push_word(&self, line: &str, at: usize, tokens: &mut Vec<Token>) -> usize {
        let rest = &line[at..];
        let mut text = first_word(rest);
        if self.is_glued {
            let name =
                text.char_indices().skip(1).find(|(at, _)| self.own_name(&rest[*at..]).is_some());
            text = name.map_or(text, |(end, _)| &text[..end]);
        }
        let after = &rest[text.len()..];
        let digits = length_while(after, |c| c.is_ascii_digit());
        let token = |kind, start, end| Token { kind, cue: None, start: at + start, end: at + end };
        let letter = |index: usize| token(Kind::Letter(text.as_bytes()[index]), index, index + 1);
        let are_pegs = |text: &str| {
            text.bytes().all(|byte| byte.is_ascii_alphabetic() && self.is_peg_letter(byte))
        };

        if text.len() == 1 {
            // In `A2C` the letters are pegs, and in `D1` and `P2` they say what the number is.
            let next = first_word(&after[digits..]);
            let kind = match text {
                _ if digits == 0 || next.len() == 1 && are_pegs(next) => letter(0).kind,
                "d" | "D" => Kind::Word(Word::Disk),
                "p" | "P" | "t" | "T" | "r" | "R" => Kind::Word(Word::Peg),
                _ => Kind::Word(Word::Other),
            };
            tokens.push(token(kind, 0, 1));
            return 1;
        }
        // A program that forgot its spaces prints `fromAtoC`.
        if text.get(1..) == Some("to")
            && are_pegs(&text[..1])
            && after.starts_with(char::is_uppercase)
        {
            tokens.extend([letter(0), token(Kind::Word(Word::To), 1, text.len())]);
            return text.len();
        }
        let is_capitals = text.bytes().all(|byte| byte.is_ascii_uppercase());
        if text.len().is_multiple_of(2) && (is_capitals || self.is_glued) && are_pegs(text) {
            tokens.extend((0..text.len()).map(letter));
            return text.len();
        }
        let lower = text.to_lowercase();
        let word = vocabulary::word(&lower);
        let disks = self.board.disks();
        let index = |names: &[String]| {
            names.iter().position(|name| folded(name) == lower).map(|at| at as u8)
        };
        let kind = match word {
            _ if let Some(colour) = index(disks.colours()) => Kind::OwnColour(colour),
            _ if let Some(face) = index(disks.faces()) => Kind::OwnFace(face),
            // `Aux1` and `Aux2` are the spare pegs, in order.
            Word::Spare if digits == 1 => {
                let peg = u32::from(after.as_bytes()[0] - b'0');
                tokens.push(token(Kind::OwnPeg(peg), 0, text.len() + 1));
                return text.len() + 1;
            }
            // Planners' names for pegs have no spaces, as in `pegc`.
            Word::Other
                if let Some((noun, last)) = lower.split_at_checked(lower.len() - 1)
                    && text.is_ascii()
                    && matches!(vocabulary::word(noun), Word::Peg | Word::Tower)
                    && are_pegs(last) =>
            {
                tokens.extend([token(Kind::Word(Word::Peg), 0, noun.len()), letter(noun.len())]);
                return text.len();
            }
            word => Kind::Word(word),
        };
        tokens.push(Token { cue: vocabulary::cue(&lower), ..token(kind, 0, text.len()) });
        text.len()
    }
}

/// `fromPeg` is two words. So is `CMove`, where a program forgot its line breaks.
fn first_word(text: &str) -> &str {
    if let Some(known) = ["e.g.", "i.e.", "e.g", "i.e"].iter().find(|word| text.starts_with(*word))
    {
        return &text[..known.len()];
    }
    let mut last = ' ';
    for (at, c) in text.char_indices() {
        let after = &text[at + c.len_utf8()..];
        let starts_word = c.is_uppercase()
            && (last.is_lowercase()
                || at > 0 && matches!(after.as_bytes(), [b'a'..=b'z', b'a'..=b'z', ..]));
        let is_apostrophe = at > 0
            && ['\'', '’'].contains(&c)
            && after.starts_with(char::is_lowercase)
            && is_letter(last);
        if starts_word || !is_letter(c) && !is_apostrophe {
            return &text[..at];
        }
        last = c;
    }
    text
}

/// The sign that `text` starts with, if it leaves a token, and its length.
fn sign(first: char, text: &str) -> (Option<Kind>, usize) {
    let shaft = length_while(text, |c| ARROW_SHAFTS.contains(&c));
    let head = match &text[shaft..] {
        rest if rest.starts_with("&gt;") => "&gt;".len(),
        rest => length_while(rest, |c| ARROWS.contains(&c)),
    };
    let kind = match first {
        _ if head > 0 => return (Some(Kind::Arrow), shaft + head),
        // A terminal's colour code holds digits, and ends in a letter.
        '\x1b' => {
            return (
                None,
                text.find(|c: char| c.is_ascii_alphabetic()).map_or(text.len(), |end| end + 1),
            );
        }
        '\\' => return tex_command(&text[1..]),
        '<' => return after_angle(&text[1..]),
        '.' if text.starts_with("...") => {
            return (Some(Kind::Dots), length_while(text, |c| c == '.'));
        }
        _ if shaft > 0 => return (Some(Kind::Sign(if first == '=' { '=' } else { '-' })), shaft),
        '⋮' | '⋯' => Some(Kind::Dots),
        '←' | '⟵' | '⇐' => Some(Kind::BackArrow),
        '(' | '[' | '{' => Some(Kind::Open),
        ')' | ']' | '}' => Some(Kind::Close),
        '。' => Some(Kind::Sign('.')),
        '、' => Some(Kind::Sign(',')),
        '*' | '_' | '`' | '"' | '\'' | '$' | '‘' | '’' | '“' | '”' => None,
        _ if first.is_whitespace() || first.is_control() => None,
        _ => Some(Kind::Sign(first)),
    };
    (kind, first.len_utf8())
}

/// `text` follows a backslash. Line breaks that were escaped, in TeX or in JSON, part two moves.
fn tex_command(text: &str) -> (Option<Kind>, usize) {
    let name = &text[..length_while(text, |c| c.is_ascii_lowercase())];
    match &text[..length_while(text, |c| c.is_ascii_alphabetic())] {
        name @ ("to" | "rightarrow" | "Rightarrow" | "longrightarrow" | "mapsto") => {
            (Some(Kind::Arrow), 1 + name.len())
        }
        name @ ("dots" | "ldots" | "cdots" | "vdots") => (Some(Kind::Dots), 1 + name.len()),
        _ if text.starts_with(['\\', 'n']) => (Some(Kind::Sign(';')), 2),
        _ if text.starts_with(['(', ')', '[', ']', ',', ';']) => (None, 2),
        _ => (None, 1 + name.len()),
    }
}

/// `text` follows a `<`, which may open an arrow or a tag of HTML.
fn after_angle(text: &str) -> (Option<Kind>, usize) {
    let shaft = length_while(text, |c| ARROW_SHAFTS.contains(&c));
    let tag = length_while(text, |c| c.is_ascii_lowercase() || c == '/');
    match text[..tag].trim_matches('/') {
        _ if shaft > 0 && text[shaft..].starts_with('>') => {
            (Some(Kind::Word(Word::Other)), shaft + 2)
        }
        _ if shaft > 0 => (Some(Kind::BackArrow), shaft + 1),
        _ if tag == 0 || !text[tag..].starts_with('>') => (Some(Kind::Sign('<')), 1),
        "li" | "br" | "p" | "tr" | "div" | "move" | "step" => (Some(Kind::Sign(';')), tag + 2),
        _ => (None, tag + 2),
    }
}
