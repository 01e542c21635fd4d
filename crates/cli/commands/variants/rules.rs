//! `hanoi variants rules`.

use hanoi_rules::{Blaming, Cataloguing, Documenting, KindManual, Loader, Problem};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::output;

pub(super) fn run(loader: &Loader, only: Option<&str>, as_json: bool) -> Result<(), Failure> {
    let all = loader.registry().manuals();
    let chosen: Vec<&KindManual> = all
        .iter()
        .filter(|kind| only.is_none_or(|name| name.eq_ignore_ascii_case(kind.name)))
        .collect();
    if let Some(name) = only.filter(|_| chosen.is_empty()) {
        return Err(Failure::Input(
            Problem::unknown("kind of rule", name, all.iter().map(|kind| kind.name)).into(),
        ));
    }
    if as_json {
        let kinds = chosen.iter().map(|kind| {
            let keys = kind.keys.iter().map(|key| json!({ "name": key.name, "required": key.required, "description": key.description }));
            json!({ "kind": kind.name, "description": kind.description, "keys": keys.collect::<Value>() })
        });
        return Ok(output::json(&json!({ "rules": kinds.collect::<Value>() }))?);
    }
    let indented = |text: &str, by: usize| {
        text.lines()
            .map(|line| format!("{:by$}{line}", "").trim_end().to_owned() + "\n")
            .collect::<String>()
    };
    let page = |kind: &&KindManual| {
        let key = |key: &hanoi_rules::KeyManual| {
            format!(
                "    {}{}\n{}",
                key.name,
                if key.required { " (required)" } else { "" },
                indented(&key.description, 8)
            )
        };
        format!(
            "{}\n{}{}",
            kind.name,
            indented(&kind.description, 2),
            kind.keys.iter().map(key).collect::<String>()
        )
    };
    Ok(output::line(chosen.iter().map(page).collect::<Vec<_>>().join("\n").trim_end())?)
}
