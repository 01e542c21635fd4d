//! A solution for the player, or as a file to download.

use hanoi_draw::{MAX_STRIP_MOVES, Scene};
use hanoi_model::abridged;
use hanoi_search::StopReason;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Error, Host, MoveStyle, SolveRequest, Text, solve};

/// A download is held in memory as one text.
const MAX_EXPORTED_MOVES: usize = 1 << 20;

pub(super) fn solution(request: &SolveRequest, host: &dyn Host) -> Result<Value, Error> {
    let mut report = solve(request, host)?;
    let moves = report.moves.take().filter(|moves| Scene::new(&moves.puzzle).is_ok());
    let player = moves.map(|moves| moves.frames().player(host)).transpose()?;
    let lacks_room =
        matches!(report.reason, Some(Text(StopReason::MemoryLimit | StopReason::PositionLimit)));
    Ok(
        json!({ "report": report, "lines": report.summary, "player": player, "lacks_room": lacks_room }),
    )
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ExportRequest {
    solve: SolveRequest,
    format: Format,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Format {
    Moves,
    Svg,
}

pub(super) fn export(request: &ExportRequest, host: &dyn Host) -> Result<String, Error> {
    let report = solve(&request.solve, host)?;
    let moves = report.moves.as_ref().ok_or_else(|| Error::Request(report.summary.join(" ")))?;
    let most = if request.format == Format::Svg { MAX_STRIP_MOVES } else { MAX_EXPORTED_MOVES };
    if *moves.count() > most.into() {
        let count = abridged(moves.count());
        return Err(Error::Request(format!(
            "that is {count} moves, and this file takes up to {most}; the command line can give any part of them"
        )));
    }
    if request.format == Format::Svg {
        return moves.frames().picture();
    }
    let mut text = Vec::new();
    report.write(&mut text, &MoveStyle::Sentence)?;
    Ok(String::from_utf8_lossy(&text).into())
}
