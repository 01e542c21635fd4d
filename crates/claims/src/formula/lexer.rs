//! Brings the many ways to type or paste mathematics down to a few tokens.

use std::ops::Range;

use super::Fault;
use crate::Number;

const MAX_BYTES: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Symbol {
    Number(Number),
    Name(String),
    /// An operator or a bracket, in its plainest spelling. The end of the text is `""`.
    Sign(&'static str),
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) symbol: Symbol,
    pub(super) span: Range<usize>,
}

/// Longer spellings come before their prefixes. An empty sign is skipped.
const SPELLINGS: &[(&str, &[&str])] = &[
    ("^", &["**", "^"]),
    ("..", &["..=", "...", "..", "…"]),
    ("<=", &["<=", "≤", "\\leq", "\\le "]),
    (">=", &[">=", "≥", "\\geq", "\\ge "]),
    ("=", &[":=", "==", "="]),
    ("<", &["<"]),
    (">", &[">"]),
    ("+", &["+"]),
    ("-", &["-", "−", "–", "—", "‐", "‑"]),
    ("*", &["*", "·", "⋅", "×", "∗", "•", "\\cdot", "\\times"]),
    ("/", &["/", "÷", "∕", "⁄"]),
    ("%", &["%", "\\bmod"]),
    ("!", &["!"]),
    ("√", &["√"]),
    ("_", &["_"]),
    (",", &[","]),
    (";", &[";", "\n"]),
    ("(", &["("]),
    (")", &[")"]),
    ("[", &["["]),
    ("]", &["]"]),
    ("{", &["{"]),
    ("}", &["}"]),
    ("⌊", &["⌊", "\\lfloor"]),
    ("⌋", &["⌋", "\\rfloor"]),
    ("⌈", &["⌈", "\\lceil"]),
    ("⌉", &["⌉", "\\rceil"]),
    ("", &["$", "\\left", "\\right", "\\,", "\\", "\u{feff}", "\u{200b}"]),
];

const PLAIN: &str = "0123456789+-()nkp";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿᵏᵖ";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₙₖₚ";

pub(super) fn tokens(text: &str) -> Result<Vec<Token>, Fault> {
    if text.len() > MAX_BYTES {
        return Err(Fault::new(&(0..1), format!("a formula may have at most {MAX_BYTES} bytes")));
    }
    let text = text.trim_end();
    // A pasted sentence brings its full stop along.
    let mut tokens =
        scan(text.strip_suffix('.').filter(|text| !text.ends_with('.')).unwrap_or(text))?;
    tokens.push(Token { symbol: Symbol::Sign(""), span: text.len()..text.len() });
    Ok(tokens)
}

fn scan(text: &str) -> Result<Vec<Token>, Fault> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let run = |belongs: &dyn Fn(char) -> bool| {
            &rest[..rest.find(|c| !belongs(c)).unwrap_or(rest.len())]
        };
        let spelled = SPELLINGS.iter().find_map(|(sign, ways)| {
            Some((*sign, ways.iter().find(|way| rest.starts_with(**way))?.len()))
        });
        let (symbols, length) = if let Some((sign, length)) = spelled {
            (Vec::from_iter((!sign.is_empty()).then_some(Symbol::Sign(sign))), length)
        } else if first.is_whitespace() {
            (Vec::new(), first.len_utf8())
        } else if let Some((sign, script)) =
            [("^", RAISED), ("_", LOWERED)].into_iter().find(|(_, script)| script.contains(first))
        {
            let small = run(&|c| script.contains(c));
            let plain: String = small
                .chars()
                .filter_map(|c| PLAIN.chars().nth(script.chars().position(|other| other == c)?))
                .collect();
            let inner =
                scan(&plain).map_err(|fault| Fault { span: at..at + small.len(), ..fault })?;
            let inner = inner.into_iter().map(|token| token.symbol);
            (
                [Symbol::Sign(sign), Symbol::Sign("(")]
                    .into_iter()
                    .chain(inner)
                    .chain([Symbol::Sign(")")])
                    .collect(),
                small.len(),
            )
        } else if first.is_ascii_digit() {
            let digits = run(&|c| c.is_ascii_digit() || c == '.');
            let digits = digits.split("..").next().unwrap_or(digits);
            let number = Number::parse(digits)
                .ok_or_else(|| Fault::new(&(at..at + digits.len()), "this is no number"))?;
            (vec![Symbol::Number(number)], digits.len())
        } else if first.is_alphabetic() {
            let word = run(&|c| {
                (c.is_alphanumeric() || "_'".contains(c))
                    && !RAISED.contains(c)
                    && !LOWERED.contains(c)
            });
            // In `a_n` the underscore starts an index, and in `frame_stewart` it does not.
            let name = word
                .split_once('_')
                .map(|(head, _)| head)
                .filter(|head| head.chars().count() == 1)
                .unwrap_or(word);
            let name = name.trim_end_matches('_');
            (
                vec![if name == "mod" { Symbol::Sign("%") } else { Symbol::Name(name.into()) }],
                name.len(),
            )
        } else {
            return Err(Fault::new(
                &(at..at + first.len_utf8()),
                format!("`{}` has no meaning in a formula", first.escape_debug()),
            ));
        };
        tokens.extend(symbols.into_iter().map(|symbol| Token { symbol, span: at..at + length }));
        at += length;
    }
    Ok(tokens)
}
