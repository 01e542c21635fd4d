use hanoi_model::MAX_DISKS;
use toml::de::DeValue;

use super::node::Node;
use crate::notation::{Naming, PositionSpec};
use crate::{Blaming, Error, Place, Problem, Spans};

/// One `[[claims]]` table. Each text comes with its place in the file.
#[derive(Clone, Debug)]
pub struct Claim {
    pub statement: Statement,
    /// The least n that it covers.
    pub first: Option<u32>,
    pub measure: Option<(String, Place)>,
    pub function: Option<(String, Place)>,
    pub(super) start: Option<PositionSpec>,
    pub(super) goals: Option<Vec<PositionSpec>>,
}

/// What a claim says, still as text.
#[derive(Clone, Debug)]
pub enum Statement {
    Terms(Vec<(String, Place)>),
    Formula(String, Place),
    Recurrence(String, Place),
}

impl Claim {
    /// Whether it sets a start or a goal of its own.
    pub fn has_own_ends(&self) -> bool {
        self.start.is_some() || self.goals.is_some()
    }

    pub(super) fn read(node: Node, naming: &Naming) -> Result<Self, Error> {
        let mut table = node.table("{ formula = \"2^n - 1\" }")?;
        table.refuse_unknown_keys(&[
            "terms",
            "first",
            "formula",
            "recurrence",
            "measure",
            "function",
            "start",
            "goal",
        ])?;
        let text = |node: Node| Ok((node.decode::<String>()?, node.place().unquoted()));
        let statements = [
            table.take("terms", terms)?.map(Statement::Terms),
            table.take("formula", text)?.map(|(text, place)| Statement::Formula(text, place)),
            table.take("recurrence", text)?.map(|(text, place)| Statement::Recurrence(text, place)),
        ];
        let Ok([statement]) =
            <[_; 1]>::try_from(statements.into_iter().flatten().collect::<Vec<_>>())
        else {
            let reason = "a claim needs exactly one of `terms`, `formula` and `recurrence`";
            return Err(Problem::Malformed(reason.into()).at(&table.place));
        };
        let position = |node: Node| Ok(PositionSpec::new(node.decode()?, node.place(), naming));
        Ok(Self {
            statement,
            first: table
                .take("first", |node| node.count("disks", 0, MAX_DISKS.into()))?
                .map(|first| first as u32),
            measure: table.take("measure", text)?,
            function: table.take("function", text)?,
            start: table.take("start", position)?,
            goals: table.take("goal", |node| position(node)?.alternatives())?,
        })
    }
}

/// Numbers keep their digits, so that none is rounded or cut to 64 bits.
fn terms(node: Node) -> Result<Vec<(String, Place)>, Error> {
    let empty = node.malformed("the list is empty");
    let term = |node: Node| match node.value.get_ref() {
        DeValue::Integer(number) if number.radix() == 10 => {
            Ok((number.as_str().to_owned(), node.place()))
        }
        DeValue::Float(number) => Ok((number.as_str().to_owned(), node.place())),
        DeValue::String(text) => Ok((text.to_string(), node.place().unquoted())),
        _ => Err(node.malformed("expected a decimal number")),
    };
    let terms: Vec<_> = node.items().into_iter().map(term).collect::<Result<_, _>>()?;
    if terms.is_empty() { Err(empty) } else { Ok(terms) }
}
