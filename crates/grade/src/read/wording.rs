//! A pattern that the user gives, as `--template`.

use hanoi_rules::{Blaming, Error, Problem, Source};

use super::fields::{self, Class, digest};
use super::naming::Naming;
use super::pattern::Pattern;
use super::roles::Roles;

const FIELDS: [&str; 5] = ["step", "disk", "from", "to", "lifted"];

#[derive(Clone, Debug)]
pub struct Wording {
    pub(super) text: String,
    /// Each field's name, and the text before it.
    parts: Vec<(&'static str, String)>,
}

impl Wording {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let (place, mut parts, mut before, mut rest) =
            (Source::inline("--template", text), Vec::new(), String::new(), text);
        while let Some(first) = rest.chars().next() {
            let word = rest.strip_prefix('{').and_then(|inner| inner.split_once('}'));
            if let Some((word, after)) = word.filter(|(word, _)| {
                !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || c == '_')
            }) {
                let name = FIELDS
                    .into_iter()
                    .find(|name| *name == word.to_lowercase().replace("disc", "disk"));
                parts.push((
                    name.ok_or_else(|| Problem::unknown("field", word, FIELDS).at(&place))?,
                    std::mem::take(&mut before),
                ));
                rest = after;
            } else {
                before.push(first);
                rest = &rest[if rest.starts_with("{{") || rest.starts_with("}}") {
                    2
                } else {
                    first.len_utf8()
                }..];
            }
        }
        let has = |name| parts.iter().any(|(field, _)| *field == name);
        match has("to") && (has("from") || has("disk")) {
            true => Ok(Self { text: text.into(), parts }),
            false => {
                Err(Problem::Malformed("a move needs {to}, and {from} or {disk}".into()).at(&place))
            }
        }
    }

    /// Under one naming. What looks like a field in the fixed text is one, with no role.
    pub(super) fn compile(&self, naming: &Naming) -> (Pattern, Roles) {
        let (mut links, mut roles, mut fixed) =
            (Vec::new(), Roles { is_marked: true, ..Roles::default() }, Vec::new());
        for (index, (name, before)) in self.parts.iter().enumerate() {
            fields::scan(if index == 0 { "" } else { before }, naming, &mut fixed);
            links.extend(fixed.iter().map(|field| (field.class, field.gap)));
            let gap = if index == 0 {
                0
            } else {
                digest(0, &before.as_bytes()[fixed.last().map_or(0, |field| field.end)..])
            };
            let (place, is_peg) = (links.len(), ["from", "to"].contains(name));
            links.push((
                if is_peg && !naming.is_numeric() { Class::Name } else { Class::Number },
                gap,
            ));
            match *name {
                "step" => roles.counter = Some(place),
                "disk" => roles.disk = Some(place),
                "from" => roles.from = Some(place),
                "to" => roles.to = place,
                _ => roles.lifted = Some(place),
            }
        }
        (Pattern(links), roles)
    }
}
