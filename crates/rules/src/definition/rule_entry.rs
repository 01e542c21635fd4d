use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::node::{Node, translate};
use crate::error::{KeyDetails, Spot};
use crate::notation::Naming;
use crate::registry::Blueprint;
use crate::{Blaming, Error, KeyError, Place, Problem, Registry, Selector, Spans, words};

/// One `[[rules]]` table, read and not yet fitted to a puzzle.
#[derive(Debug)]
pub(crate) struct RuleEntry {
    pub(crate) kind: &'static str,
    pub(crate) replaces: bool,
    pub(crate) blueprint: Box<dyn Blueprint>,
    pub(crate) disks: Option<Selector>,
    pub(crate) naming: Naming,
    pub(crate) place: Place,
    /// The table as written, for saving the puzzle elsewhere.
    pub(crate) table: toml::Value,
    value_places: Vec<(String, Place)>,
}

impl RuleEntry {
    pub(super) fn read(node: Node, registry: &Registry, naming: &Naming) -> Result<Self, Error> {
        let (whole, span, written) = (node.whole, node.value.span(), node.clone());
        let mut table = node.table("{ kind = \"move-graph\", shape = \"line\" }")?;
        let value_places: Vec<_> =
            table.entries.iter().map(|(key, node)| (key.get_ref().clone(), node.place())).collect();
        let names = || registry.kinds.iter().map(|kind| kind.name);
        let kind = table.take("kind", |node| {
            let name: String = node.decode()?;
            let kind = registry
                .kinds
                .iter()
                .find(|kind| words::normalised(kind.name) == words::normalised(&name));
            kind.ok_or_else(|| Problem::unknown("kind of rule", &name, names()).at(&node.place()))
        })?;
        let Some(kind) = kind else {
            let is_near = |key: &str| strsim::osa_distance(key, "kind") <= 2 || key == "type";
            return Err(match table.entries.iter().find(|(key, _)| is_near(key.get_ref())) {
                Some((key, _)) => {
                    Problem::unknown("key", key.get_ref(), ["kind"]).at(&whole.part(key.span()))
                }
                None => Problem::Malformed(format!(
                    "a rule needs a `kind`: {}",
                    words::listed(names(), "or")
                ))
                .at(&table.place),
            });
        };
        let about_rule = |error: Error| error.about(format!("rule `{}`", kind.name));

        let own_keys: Vec<String> = kind.manual().keys.into_iter().map(|key| key.name).collect();
        let spelled: Vec<String> = own_keys.iter().map(|key| words::normalised(key)).collect();
        table
            .refuse_unknown_keys(&spelled.iter().map(String::as_str).collect::<Vec<_>>())
            .map_err(about_rule)?;
        let disks =
            if kind.takes_disks { table.take("disks", |node| node.decode())? } else { None };
        let mut keys = DeTable::new();
        for (key, node) in table.entries {
            let index = spelled
                .iter()
                .position(|known| known == key.get_ref())
                .expect("unknown keys were refused");
            keys.insert(Spanned::new(key.span(), own_keys[index].clone().into()), node.value);
        }
        let blueprint =
            (kind.read)(ValueDeserializer::from(Spanned::new(span, DeValue::Table(keys))))
                .map_err(|error| {
                    let at = error.span().map(|span| whole.part(span).context().1.start);
                    let key = value_places
                        .iter()
                        .find(|(_, place)| at.is_some_and(|at| place.context().1.contains(&at)));
                    let error = translate(&error, whole, &table.place);
                    match key {
                        Some((key, _)) => error.about(subject(key, kind.name)),
                        None => about_rule(error),
                    }
                })?;
        let (naming, place, table) = (naming.clone(), table.place, written.decode()?);
        Ok(Self {
            kind: kind.name,
            replaces: kind.replaces,
            blueprint,
            disks,
            naming,
            place,
            table,
            value_places,
        })
    }

    /// Finds the key at fault in the file.
    pub(crate) fn locate(&self, error: KeyError) -> Error {
        let KeyDetails { key, spot, problem } = *error.0;
        let value = self.value_places.iter().find(|(name, _)| *name == words::normalised(key));
        let place = match (value, spot) {
            (None, _) => self.place.clone(),
            (Some((_, place)), Spot::Whole) => place.clone(),
            (Some((_, place)), Spot::Item(item)) => place.find(&item),
            (Some((_, place)), Spot::Offset(at)) => place.unquoted().part(at..at + 1),
        };
        problem.at(&place).about(subject(key, self.kind))
    }
}

fn subject(key: &str, kind: &str) -> String {
    format!("`{key}` of rule `{kind}`")
}
