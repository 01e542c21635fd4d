//! A pattern that the user gives, as `--template`.

use hanoi_rules::{Blaming, Error, Problem, Source, Template, words};

use super::fields::{self, Class, digest};
use super::naming::Naming;
use super::pattern::Pattern;
use super::roles::Roles;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Step,
    Disk,
    From,
    To,
    Lifted,
}

const FIELDS: [(&str, Role); 5] = [
    ("step", Role::Step),
    ("disk", Role::Disk),
    ("from", Role::From),
    ("to", Role::To),
    ("lifted", Role::Lifted),
];

#[derive(Clone, Debug)]
pub struct Wording {
    pub(super) text: String,
    /// Each field, after the text before it.
    parts: Vec<(String, Role)>,
}

impl Wording {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let Template { parts, .. } = Template::parse(&words::plain(text), &FIELDS)?;
        let has = |role| parts.iter().any(|(_, field)| *field == role);
        if has(Role::To) && (has(Role::From) || has(Role::Disk)) {
            return Ok(Self { text: text.into(), parts });
        }
        let problem = Problem::Malformed("a move needs {to}, and {from} or {disk}".into());
        Err(problem.at(&Source::inline("--template", text)))
    }

    /// Under one naming. What looks like a field in the fixed text is one, with no role.
    pub(super) fn compile(&self, naming: &Naming) -> (Pattern, Roles) {
        let (mut links, mut roles, mut fixed) =
            (Vec::new(), Roles { is_marked: true, ..Roles::default() }, Vec::new());
        for (index, (before, role)) in self.parts.iter().enumerate() {
            fields::scan(if index == 0 { "" } else { before }, naming, &mut fixed);
            links.extend(fixed.iter().map(|field| (field.class, field.gap)));
            let gap = if index == 0 {
                0
            } else {
                digest(&before[fixed.last().map_or(0, |field| field.end)..])
            };
            let (place, is_peg) = (links.len(), matches!(role, Role::From | Role::To));
            links.push((
                if is_peg && !naming.is_numeric() { Class::Name } else { Class::Number },
                gap,
            ));
            match role {
                Role::Step => roles.counter = Some(place),
                Role::Disk => roles.disk = Some(place),
                Role::From => roles.from = Some(place),
                Role::To => roles.to = place,
                Role::Lifted => roles.lifted = Some(place),
            }
        }
        (Pattern(links), roles)
    }
}
