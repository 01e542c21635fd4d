//! The manual of the rule kinds and the JSON Schema of a variant file, both from doc comments.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use crate::registry::Registration;
use crate::{Registry, Selector};

/// What a kind of rule does, in its author's words.
#[derive(Debug)]
pub struct KindManual {
    pub name: &'static str,
    pub description: String,
    pub keys: Vec<KeyManual>,
}

#[derive(Debug)]
pub struct KeyManual {
    pub name: String,
    pub description: String,
    pub required: bool,
}

impl Registration {
    /// The schema of a whole `[[rules]]` table of this kind.
    pub(crate) fn table_schema(&self) -> Value {
        let mut generator = SchemaSettings::draft07()
            .with(|settings| settings.inline_subschemas = true)
            .into_generator();
        let own = (self.schema)(&mut generator).to_value();
        let mut properties = Map::from_iter([("kind".into(), json!({ "const": self.name }))]);
        properties.extend(own["properties"].as_object().cloned().unwrap_or_default());
        if self.takes_disks {
            let mut disks = Selector::json_schema(&mut generator);
            let description = "Limits the rule to some disks: \"odd\", \"even\", \"2..4\", \"3..\", a colour, or a list.";
            disks.insert("description".into(), description.into());
            properties.insert("disks".into(), disks.to_value());
        }
        let mut required = vec![json!("kind")];
        required.extend(own["required"].as_array().cloned().unwrap_or_default());
        json!({
            "title": self.name,
            "description": own["description"].as_str().unwrap_or_default(),
            "type": "object",
            "properties": with_discs(properties),
            "required": required,
            "additionalProperties": false,
        })
    }

    pub(crate) fn manual(&self) -> KindManual {
        let schema = self.table_schema();
        let text = |schema: &Value| schema["description"].as_str().unwrap_or_default().to_owned();
        let keys = (schema["properties"].as_object().into_iter().flatten())
            .filter(|(name, _)| !["kind", "discs"].contains(&name.as_str()))
            .map(|(name, key)| KeyManual {
                name: name.clone(),
                description: text(key),
                required: schema["required"]
                    .as_array()
                    .is_some_and(|keys| keys.contains(&json!(name))),
            });
        KindManual { name: self.name, description: text(&schema), keys: keys.collect() }
    }
}

fn with_discs(mut properties: Map<String, Value>) -> Map<String, Value> {
    if let Some(disks) = properties.get("disks").cloned() {
        properties.insert("discs".into(), disks);
    }
    properties
}

/// What the kinds say of themselves.
#[easy_ext::ext(Documenting)]
pub impl Registry {
    fn manuals(&self) -> Vec<KindManual> {
        self.kinds.iter().map(Registration::manual).collect()
    }

    /// A JSON Schema (draft 7) of variant files.
    fn file_schema(&self) -> Value {
        let text = |description: &str| json!({ "type": "string", "description": description });
        let position = |description: &str| json!({ "type": ["string", "array", "object"], "description": description });
        let claim = json!({
            "type": "object",
            "properties": {
                "terms": {
                    "type": "array", "items": { "type": ["number", "string"] },
                    "description": "The values, from `first` disks up.",
                },
                "first": { "type": "integer", "minimum": 0, "description": "The least n that the claim covers. Default: 1." },
                "formula": text("The value in terms of n, such as \"2^n - 1\"."),
                "recurrence": text("Such as \"T(1) = 1; T(n) = 2T(n-1) + 1\"."),
                "function": text("The function under test, where the recurrence defines several."),
                "measure": {
                    "enum": ["optimum", "solutions", "states", "radius", "diameter", "mean-distance"],
                    "description": "What the claim is about. Default: \"optimum\".",
                },
                "start": position("Another start, for this claim alone."),
                "goal": position("Another goal, for this claim alone."),
            },
            "oneOf": [{ "required": ["terms"] }, { "required": ["formula"] }, { "required": ["recurrence"] }],
            "additionalProperties": false,
        });
        let properties = json!({
            "name": text("Default: the file's name without `.toml`."),
            "description": text("The puzzle in a line."),
            "extends": text("A catalogue name, a relative path, or \"free\" for no rules. Default: \"classic\"."),
            "pegs": {
                "description": "The number of pegs, or their names. Default: the parent's, else 3.",
                "anyOf": [
                    { "type": "integer", "minimum": 2, "maximum": hanoi_model::MAX_PEGS },
                    { "type": "array", "items": { "type": "string" }, "minItems": 2, "uniqueItems": true },
                ],
            },
            "disks": { "type": "integer", "minimum": 0, "maximum": hanoi_model::MAX_DISKS, "description": "The default for -n." },
            "start": position("A position. Default: the whole tower on the first peg."),
            "goal": position("A position, or a list of which any will do. Default: the whole tower on the last peg."),
            "rules": {
                "type": "array",
                "description": "Rules to add to the parent's.",
                "items": { "oneOf": self.kinds.iter().map(Registration::table_schema).collect::<Vec<_>>() },
            },
            "claims": { "type": "array", "description": "What `hanoi verify` tests.", "items": claim },
        });
        json!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "A hanoi variant",
            "type": "object",
            "properties": with_discs(properties.as_object().cloned().unwrap_or_default()),
            "additionalProperties": false,
        })
    }
}
