//! `hanoi variants`.

mod rules;
mod show;

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use hanoi_rules::{Cataloguing, Documenting, Loader};
use serde_json::{Value, json};

use crate::exit::Exit;
use crate::failure::Failure;
use crate::output::{self, note};

const STARTER: &str = include_str!("starter.toml");

#[derive(Debug, clap::Subcommand)]
#[command(
    after_help = "Examples:\n  hanoi variants show cyclic\n  hanoi variants new mine.toml\n  hanoi variants rules cost"
)]
pub(crate) enum Args {
    /// List the built-in variants
    #[command(after_help = "Examples:\n  hanoi variants list\n  hanoi variants list --json")]
    List {
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Explain a variant: its rules in sentences, its first moves, and the methods that fit it
    Show(Box<show::Args>),
    /// Write a commented variant file to start from. An existing file is never overwritten
    #[command(after_help = "Examples:\n  hanoi variants new mine.toml")]
    New {
        /// Where to write it, such as my-puzzle.toml
        file: PathBuf,
    },
    /// Explain the kinds of rule and their keys
    #[command(after_help = "Examples:\n  hanoi variants rules\n  hanoi variants rules move-graph")]
    Rules {
        /// Only this kind
        kind: Option<String>,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print a JSON Schema of variant files, for editors
    #[command(after_help = "Examples:\n  hanoi variants schema > hanoi.schema.json")]
    Schema {
        /// Changes nothing: a schema is JSON
        #[arg(long, hide = true)]
        json: bool,
    },
}

pub(crate) fn run(args: &Args, loader: &Loader) -> Result<Exit, Failure> {
    match args {
        Args::List { json } => list(loader, *json)?,
        Args::Show(args) => show::run(args, loader)?,
        Args::New { file } => write_starter(file)?,
        Args::Rules { kind, json } => rules::run(loader, kind.as_deref(), *json)?,
        Args::Schema { .. } => output::line(&format!("{:#}", loader.registry().file_schema()))?,
    }
    Ok(Exit::Yes)
}

fn list(loader: &Loader, as_json: bool) -> Result<(), Failure> {
    let variants = loader.names().map(|name| loader.load(name)).collect::<Result<Vec<_>, _>>()?;
    if as_json {
        let entries = variants
            .iter()
            .map(|variant| json!({ "name": variant.name(), "description": variant.description() }));
        return Ok(output::json(&json!({ "variants": entries.collect::<Value>() }))?);
    }
    let width = loader.names().map(str::len).max().unwrap_or(0);
    for variant in variants {
        output::line(&format!(
            "{:width$}  {}",
            variant.name(),
            variant.description().unwrap_or_default()
        ))?;
    }
    Ok(())
}

fn write_starter(path: &Path) -> Result<(), Failure> {
    let name = path.display();
    File::create_new(path).and_then(|mut file| file.write_all(STARTER.as_bytes())).map_err(
        |error| {
            Failure::Request(match error.kind() {
                ErrorKind::AlreadyExists => {
                    format!("{name} exists already, and is left as it is; choose another name")
                }
                _ => format!("cannot write {name}: {error}"),
            })
        },
    )?;
    note(&format!(
        "Wrote {name}. Give that path to `hanoi variants show`, `hanoi solve` or `hanoi verify`."
    ));
    Ok(())
}
