//! `show`: a position or a solution, frame by frame.

use std::io::Write;
use std::path::{Path, PathBuf};

use hanoi_draw::{Annotations, Frame, MAX_PAGE_MOVES, MAX_STRIP_MOVES, MoveSequence, Scene};
use hanoi_model::{Cost, abridged};
use hanoi_rules::Spelling;
use hanoi_rules::words::counted;
use hanoi_search::{Budget, StopReason};
use hanoi_solve::{Method, MoveStream, Outcome, Solution, Solver};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::json::{self, PuzzleName};
use crate::page::PlayerContents;
use crate::partial::close_list;
use crate::request::excerpt::MoveRange;
use crate::request::limits::Resources;
use crate::session::SearchGuard;
use crate::{
    Conclusion, Error, Excerpt, Frames, Host, Limits, Partial, PuzzleRequest, Status, Text,
    Warnings, host, sentences,
};

/// The most moves where neither a strip nor a page is written.
const MAX_MOVES: usize = 10_000;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ShowRequest {
    pub puzzle: PuzzleRequest,
    pub limits: Limits,
    #[serde(deserialize_with = "json::method")]
    pub method: Method,
    /// Only this position is shown, and nothing is solved.
    pub position: Option<String>,
    pub excerpt: Option<Excerpt>,
    /// Where to write the frames side by side.
    pub svg: Option<PathBuf>,
    /// Where to write a web page that plays the moves.
    pub html: Option<PathBuf>,
}

#[derive(Debug, Serialize)]
pub struct ShowReport {
    #[serde(flatten)]
    pub name: PuzzleName,
    pub pegs: Vec<String>,
    /// Null where nothing was solved.
    pub status: Option<Status>,
    pub cost: Option<Text<Cost>>,
    pub length: Option<Text<BigUint>>,
    /// The limit that kept the moves of a solution from being drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Text<StopReason>>,
    #[serde(flatten)]
    pub warnings: Warnings,
    /// In JSON they come last.
    #[serde(skip)]
    pub frames: Frames,
    #[serde(skip)]
    pub summary: Option<String>,
    #[serde(skip)]
    pub conclusion: Conclusion,
    /// What is left for writing the frames.
    #[serde(skip)]
    budget: Budget,
}

impl ShowReport {
    /// Visits the first frame, and the later ones until a limit is reached.
    pub fn for_each_frame(
        &self,
        mut visit: impl FnMut(Frame) -> Result<(), Error>,
    ) -> Result<Option<Partial>, Error> {
        for (moves, frame) in (0..).zip(self.frames.iter()) {
            if let (1.., Err(reason)) = (moves, self.budget.check_time()) {
                return Ok(Some(Partial { reason, written: moves - 1, item: "move" }));
            }
            visit(frame)?;
        }
        Ok(None)
    }

    pub fn write_json(&self, mut out: &mut dyn Write) -> Result<Option<Partial>, Error> {
        json::open_list(out, self, "frames")?;
        let partial = self.for_each_frame(|frame| {
            out.write_all(if frame.last_move.is_some() { b"," } else { b"" })?;
            Ok(serde_json::to_writer(&mut out, &self.frames.listed(frame))
                .map_err(std::io::Error::from)?)
        })?;
        close_list(out, partial)?;
        Ok(partial)
    }
}

pub fn show(request: &ShowRequest, host: &dyn Host) -> Result<ShowReport, Error> {
    if request.position.is_some() && request.excerpt.is_some() {
        return Err(Error::conflict(host.spelling(), "position", "moves"));
    }
    let resources = Resources::new(&request.limits, host)?;
    let budget = resources.budget();
    let mut variant = request.puzzle.variant(host.loader())?;
    if let Some(position) = &request.position {
        variant = variant.with_start_from("position", position)?;
    }
    let puzzle = variant.puzzle(request.puzzle.disks)?;
    let scene = Scene::new(&puzzle)?;
    host::check_outputs(host, request.svg.iter().chain(&request.html), variant.sources())?;
    if let Some(path) = &request.svg {
        host::warn_unless_named_svg(host, path);
    }

    let mut answer = None;
    let mut warnings = Warnings::default();
    if request.position.is_none() {
        let watch = sentences::restate(host, &puzzle);
        let searching = SearchGuard::of_puzzle(host, &puzzle, budget.clone())?;
        let solver = Solver::new(&puzzle, &searching.budget).tuning(resources.tuning);
        answer = Some(solver.method(request.method).solve()?);
        warnings = watch.report();
    }
    let outcome = answer.as_ref().map(|answer| &answer.outcome);
    let solution = outcome.and_then(Outcome::solution);
    let shown = solution
        .map(|solution| moves_to_show(request, solution, host.spelling(), &budget))
        .transpose()?;
    let mut stopped = shown.as_ref().and_then(|shown| shown.as_ref().err().copied());
    let moves =
        shown.and_then(Result::ok).unwrap_or_else(|| MoveSequence::still(puzzle.start().clone()));
    let mut summary = answer.as_ref().map(sentences::result);
    let total = solution.map(|solution| solution.length().clone());

    if let (Some(path), None) = (&request.svg, stopped) {
        stopped = save_strip(host, path, &scene, &moves, &budget)?.err();
    }
    if let (Some(path), None) = (&request.html, stopped) {
        let result =
            vec![summary.as_deref().unwrap_or("A position; no solution was asked for.").into()];
        let is_success = outcome.is_none_or(|outcome| outcome.optimum().is_some());
        let annotations = &Annotations { total: total.clone(), ..Annotations::default() };
        let player =
            PlayerContents { puzzle: &puzzle, moves: &moves, annotations, budget: &budget };
        host::save(host, path, &player.page(variant.description(), result, is_success)?)?;
    }
    let mut conclusion = outcome.map_or(Conclusion::Yes, Conclusion::of);
    if let (Some(summary), Some(reason)) = (&mut summary, stopped) {
        *summary += &format!(" Its moves cannot be drawn, since {reason}.");
        conclusion = Conclusion::Undecided;
    }
    Ok(ShowReport {
        name: PuzzleName::of(&puzzle),
        pegs: puzzle.board().peg_names().into(),
        status: outcome.map(Status::of),
        cost: solution.map(|solution| Text(solution.cost().clone())),
        length: solution.map(|solution| Text(solution.length().clone())),
        warnings,
        frames: Frames { puzzle, moves, total },
        summary,
        conclusion,
        reason: stopped.map(Text),
        budget,
    })
}

/// A stop leaves no file. A single position is drawn whatever the time.
fn save_strip(
    host: &dyn Host,
    path: &Path,
    scene: &Scene,
    moves: &MoveSequence,
    budget: &Budget,
) -> Result<Result<(), StopReason>, Error> {
    let in_time = |piece| {
        if moves.steps.is_empty() { Ok(piece) } else { budget.check_time().map(|()| piece) }
    };
    host::save_pieces(host, path, hanoi_draw::strip(scene, moves).map(in_time))
}

fn moves_to_show(
    request: &ShowRequest,
    solution: &Solution,
    spelling: &dyn Spelling,
    budget: &Budget,
) -> Result<Result<MoveSequence, StopReason>, Error> {
    let MoveRange { skipped, count } = match &request.excerpt {
        Some(excerpt) => excerpt.within(solution.length(), spelling)?,
        None => MoveRange::whole(solution.length()),
    };
    let (most, medium) = match (&request.svg, &request.html) {
        (Some(_), _) => (MAX_STRIP_MOVES, "a strip"),
        (_, Some(_)) => (MAX_PAGE_MOVES, "a page"),
        _ => (MAX_MOVES, "`show`"),
    };
    let Some(count) = usize::try_from(&count).ok().filter(|count| *count <= most) else {
        let moves = counted(abridged(&count), "move");
        let [form, example] =
            ["K..L", &format!("1..{most}")].map(|range| spelling.setting("moves", range));
        return Err(Error::Request(format!(
            "that is {moves}, and {medium} takes up to {most}; choose some with `{form}`, as in `{example}`"
        )));
    };
    let stream = MoveStream::new(solution);
    Ok(stream.position_after(skipped.clone(), budget).and_then(|start| {
        let steps = stream.moves_after(skipped.clone(), budget)?.map(|made| made.step);
        Ok(MoveSequence {
            start: start.expect("the excerpt is in range"),
            skipped,
            steps: steps.take(count).collect(),
        })
    }))
}
