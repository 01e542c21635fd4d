//! `explore`: counts the positions at each distance from the start.

use std::path::PathBuf;

use hanoi_draw::chart;
use hanoi_rules::ListedPosition;
use hanoi_rules::words::{clipped, counted};
use hanoi_solve::Method;
use serde::{Deserialize, Serialize, Serializer};

use crate::json::PuzzleName;
use crate::session::{Session, Subject};
use crate::{
    Conclusion, Error, Host, PuzzleRequest, RunReport, SearchRequest, Text, Warnings, host,
    sentences,
};

const DEFAULT_FARTHEST: usize = 100;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ExploreRequest {
    pub puzzle: PuzzleRequest,
    pub search: SearchRequest,
    /// Where to write the layers as a bar chart.
    pub svg: Option<PathBuf>,
    /// Whether to list the positions of the last layer, and how many at most.
    pub farthest: bool,
    pub limit: Option<usize>,
}

#[derive(Debug, Serialize)]
pub struct ExploreReport {
    #[serde(flatten)]
    pub name: PuzzleName,
    pub status: ExploreStatus,
    /// The totals are null for an unfinished search, where they would pass for the true ones.
    pub states: Option<Text<u128>>,
    pub radius: Option<Text<usize>>,
    pub method: Text<Method>,
    #[serde(flatten)]
    pub run: RunReport,
    #[serde(flatten)]
    pub warnings: Warnings,
    /// How many positions lie at distance 0, 1, 2 and so on.
    #[serde(serialize_with = "each_as_text")]
    pub layers: Vec<u128>,
    /// Where it was asked for: the first positions of the last layer, or null if a limit came first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub farthest: Option<Option<Vec<ListedPosition>>>,
    #[serde(skip)]
    pub summary: String,
    #[serde(skip)]
    pub conclusion: Conclusion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ExploreStatus {
    Complete,
    Undecided,
}

fn each_as_text<S: Serializer>(layers: &[u128], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(layers.iter().map(Text))
}

pub fn explore(request: &ExploreRequest, host: &dyn Host) -> Result<ExploreReport, Error> {
    if request.limit.is_some() && !request.farthest {
        return Err(Error::needs(host.spelling(), "limit", "farthest"));
    }
    let variant = request.puzzle.variant(host.loader())?;
    let puzzle = variant.puzzle(request.puzzle.disks)?;
    let mut inputs = variant.sources().to_vec();
    inputs.extend(request.search.long_run.cluster.as_ref().map(|cluster| cluster.hosts.clone()));
    host::check_outputs(host, &request.svg, &inputs)?;
    if let Some(path) = &request.svg {
        host::warn_unless_named_svg(host, path);
    }
    let task = format!("{}, from {}.", sentences::board(&puzzle), puzzle.describe_start());
    let watch = sentences::restate_as(host, &puzzle, &task);

    let question =
        vec!["explore".into(), host.spelling().setting("method", request.search.method.name())];
    let session = Session::open(host, &request.search, Subject::Puzzle(&puzzle), question)?;
    let explored = session.solver(&puzzle).explore()?;
    let most = request.limit.unwrap_or(DEFAULT_FARTHEST);
    let is_wanted = request.farthest && explored.stopped.is_none();
    let farthest =
        is_wanted.then(|| session.solver(&puzzle).farthest(&explored, most)).transpose()?;
    if let Some(Err(reason)) = farthest {
        host.warn(&format!("the farthest positions are not listed, since {reason}"));
    }
    let farthest = request.farthest.then(|| {
        Some(
            farthest?
                .ok()?
                .iter()
                .map(|position| ListedPosition::new(puzzle.board(), position))
                .collect(),
        )
    });
    let method = explored.method;
    let run = session.close(Some(method));

    let is_complete = explored.stopped.is_none();
    if let Some(path) = request.svg.as_ref().filter(|_| !run.is_follower) {
        let so_far = if is_complete { "" } else { ", as far as the search came" };
        let title = format!("{}, {}{so_far}", clipped(puzzle.name()), sentences::disks(&puzzle));
        host::save(host, path, &chart::svg(&title, &explored.layers))?;
    }
    let within = format!(
        "{} within {}",
        counted(explored.states(), "position"),
        counted(explored.radius(), "move")
    );
    Ok(ExploreReport {
        name: PuzzleName::of(&puzzle),
        status: if is_complete { ExploreStatus::Complete } else { ExploreStatus::Undecided },
        states: is_complete.then(|| Text(explored.states())),
        radius: is_complete.then(|| Text(explored.radius())),
        method: Text(method),
        run,
        warnings: watch.report(),
        summary: match explored.stopped {
            None => format!("Complete: {within} of the start, by search ({method})."),
            Some(reason) => format!("Undecided: {reason} ({method}), after {within}."),
        },
        conclusion: if is_complete && !matches!(farthest, Some(None)) {
            Conclusion::Yes
        } else {
            Conclusion::Undecided
        },
        farthest,
        layers: explored.layers,
    })
}

impl ExploreReport {
    /// The layers as lines of text. Given the `columns` of a terminal, each has a bar beside it.
    pub fn table(&self, columns: Option<usize>, is_ascii: bool) -> impl Iterator<Item = String> {
        let at_least = if self.status == ExploreStatus::Complete { "" } else { "at least " };
        let head = [
            format!("states: {at_least}{}", self.layers.iter().sum::<u128>()),
            format!("radius: {at_least}{}", self.layers.len().saturating_sub(1)),
            "distance positions".into(),
        ];
        let largest = self.layers.iter().copied().max().unwrap_or(1);
        let digits = largest.to_string().len().max(9);
        let room = columns.map(|columns| columns.saturating_sub(digits + 11).min(100));
        let rows = self.layers.iter().enumerate().map(move |(distance, size)| {
            let bar = room.map(|room| format!(" {}", chart::bar(*size, largest, room, is_ascii)));
            format!("{distance:>8} {size:>digits$}{}", bar.unwrap_or_default())
        });
        let farthest = self.farthest.iter().flatten().flatten();
        head.into_iter()
            .chain(rows)
            .chain(farthest.map(|position| format!("farthest: {}", position.stacks_text())))
    }
}
