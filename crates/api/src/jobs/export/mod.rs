//! `export`: a puzzle as a PDDL task, for a planner.
//!
//! The task is typed STRIPS, with action costs where it needs them. The domain says how a disk goes
//! from the top of one stack to the top of another. The rules stand in the problem, as the list of
//! moves that they allow.

mod domain;
mod goal;
mod moves;
mod objects;
mod problem;
mod refusal;
mod syntax;
mod task;

use std::path::PathBuf;

use moves::AllowedMoves;
use objects::Objects;
use refusal::check_structure;
use serde::{Deserialize, Serialize};
use task::Task;

use crate::json::PuzzleName;
use crate::{Error, Host, PuzzleRequest, Text, Warnings, host, sentences};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ExportRequest {
    pub puzzle: PuzzleRequest,
    pub format: ExportFormat,
    /// The folder for `domain.pddl` and `problem.pddl`. It is made if it is missing.
    pub out: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    #[default]
    Pddl,
}

#[derive(Debug, Serialize)]
pub struct ExportReport {
    #[serde(flatten)]
    pub name: PuzzleName,
    /// Planners take whole costs, so every price is multiplied by this.
    pub cost_scale: Text<u64>,
    pub domain: String,
    pub problem: String,
    #[serde(flatten)]
    pub warnings: Warnings,
}

pub fn export(request: &ExportRequest, host: &dyn Host) -> Result<ExportReport, Error> {
    let variant = request.puzzle.variant(host.loader())?;
    let puzzle = variant.puzzle(request.puzzle.disks)?;
    check_structure(&puzzle)?;
    let watch = sentences::restate(host, &puzzle);
    let objects = Objects::new(&puzzle);
    let moves = AllowedMoves::new(&objects)?;
    let goals = goal::conditions(&objects)?;
    let task = Task { objects, moves, goals };
    let report = ExportReport {
        name: PuzzleName::of(&puzzle),
        cost_scale: Text(task.moves.scale),
        domain: domain::text(&task),
        problem: problem::text(&task),
        warnings: watch.report(),
    };
    if let Some(folder) = &request.out {
        host.create_folder(folder).map_err(|error| Error::cannot_write(folder, &error))?;
        let files = [("domain.pddl", &report.domain), ("problem.pddl", &report.problem)];
        let files = files.map(|(name, text)| (folder.join(name), text));
        host::check_outputs(host, files.iter().map(|(path, _)| path), variant.sources())?;
        files.iter().try_for_each(|(path, text)| host::save(host, path, text))?;
    }
    if task.moves.scale > 1 {
        host.note(&format!(
            "Planners take whole costs, so each price is multiplied by {}.",
            task.moves.scale
        ));
    }
    Ok(report)
}
