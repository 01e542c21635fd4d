//! The wording of a move, with `{field}` where its facts go.

use crate::{Blaming, Error, Problem, Source, words};

/// Plain text, and the fields between.
#[derive(Clone, Debug)]
pub struct Template<Field> {
    /// Each field, after the text before it.
    pub parts: Vec<(String, Field)>,
    pub tail: String,
}

impl<Field: Copy> Template<Field> {
    /// A doubled brace, and a brace around anything but a word, is plain text.
    pub fn parse(text: &str, fields: &[(&str, Field)]) -> Result<Self, Error> {
        let (mut parts, mut tail, mut rest) = (Vec::new(), String::new(), text);
        while let Some(first) = rest.chars().next() {
            let Some((word, after)) = field_at(rest) else {
                let is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
                tail.push(first);
                rest = &rest[first.len_utf8() + usize::from(is_doubled)..];
                continue;
            };
            let name = words::folded(word).replace("disc", "disk").replace("color", "colour");
            let Some((_, field)) = fields.iter().find(|(known, _)| *known == name) else {
                let problem = Problem::unknown("field", word, fields.iter().map(|(name, _)| name));
                return Err(problem.at(&Source::inline("--template", text)));
            };
            parts.push((std::mem::take(&mut tail), *field));
            rest = after;
        }
        Ok(Self { parts, tail })
    }
}

/// The word in the braces that `text` starts with, and what follows them.
fn field_at(text: &str) -> Option<(&str, &str)> {
    let inner = text.strip_prefix('{')?;
    let (word, rest) = inner.split_at(inner.find(|c: char| !c.is_alphanumeric() && c != '_')?);
    Some((word, rest.strip_prefix('}')?)).filter(|_| !word.is_empty())
}
