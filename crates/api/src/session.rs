//! What surrounds the searches of one job: progress, the checkpoint and the other processes.

use std::path::Path;
use std::sync::Arc;

use hanoi_claims::{Measure, Series};
use hanoi_rules::words::{clipped, counted};
use hanoi_rules::{Puzzle, SavedPuzzle};
use hanoi_search::{Budget, LongRun, StopReason};
use hanoi_solve::{Method, Solver, Tuning};
use serde::Serialize;

use crate::request::limits::Resources;
use crate::request::puzzle::Family;
use crate::{
    Error, Host, OnInterrupt, OpenRun, RunIdentity, RunSummary, SearchRequest, SearchStart, Text,
    sentences,
};

/// What a job's searches are about.
pub(crate) enum Subject<'a> {
    Puzzle(&'a Puzzle),
    /// `first` is a size at which the variant exists.
    Terms {
        family: &'a Family<'a>,
        first: u32,
    },
}

impl Subject<'_> {
    fn purpose(&self, question: String) -> Result<RunIdentity, Error> {
        Ok(match *self {
            Self::Puzzle(puzzle) => RunIdentity {
                identity: SavedPuzzle::of(puzzle).identity(),
                description: format!(
                    "{} with {}",
                    clipped(puzzle.name()),
                    sentences::disks(puzzle)
                ),
                question,
            },
            Self::Terms { family, first } => {
                // A variant is known by a small size, so that one checkpoint serves any range of sizes.
                let small = (3..=8).find_map(|disks| family.puzzle(disks).ok());
                let puzzle = small.map_or_else(|| family.puzzle(first), Ok)?;
                RunIdentity {
                    identity: [b"terms", &SavedPuzzle::of(&puzzle).identity()[..]].concat(),
                    description: format!("the terms of {}", clipped(puzzle.name())),
                    question,
                }
            }
        })
    }
}

/// What a job took from its checkpoint. The fields are left out where there is none.
#[derive(Debug, Default, Serialize)]
pub struct RunReport {
    /// The depth from which a search went on, or null if the checkpoint held nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resumed_from: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resumed_terms: Option<Text<usize>>,
    /// Whether another process of the cluster gives the results.
    #[serde(skip)]
    pub is_follower: bool,
}

/// The host knows that a search is under way until this is dropped.
pub(crate) struct SearchGuard<'a> {
    host: &'a dyn Host,
    pub(crate) budget: Budget,
}

impl<'a> SearchGuard<'a> {
    fn begin(host: &'a dyn Host, start: SearchStart, budget: Budget) -> Result<Self, Error> {
        Ok(Self { host, budget: budget.with_observer(host.begin_search(start)?) })
    }

    /// For searches of one puzzle that have nothing to save.
    pub(crate) fn of_puzzle(
        host: &'a dyn Host,
        puzzle: &Puzzle,
        budget: Budget,
    ) -> Result<Self, Error> {
        let most_positions = sentences::most_positions(puzzle);
        Self::begin(host, SearchStart { most_positions, on_interrupt: OnInterrupt::Report }, budget)
    }
}

impl Drop for SearchGuard<'_> {
    fn drop(&mut self) {
        self.host.end_search();
    }
}

pub(crate) struct Session<'a> {
    request: &'a SearchRequest,
    tuning: Tuning,
    long_run: LongRun,
    // Fields drop in order. Leaving the run may take long, and the host counts that as searching.
    open_run: Option<Box<dyn OpenRun>>,
    search_guard: SearchGuard<'a>,
}

impl<'a> Session<'a> {
    /// `question` is the job, and those of its settings that decide which searches are run. All
    /// processes of a cluster must agree on it. The time limit counts from the end of this call.
    pub(crate) fn open(
        host: &'a dyn Host,
        request: &'a SearchRequest,
        subject: Subject,
        mut question: Vec<String>,
    ) -> Result<Self, Error> {
        let SearchRequest { limits, long_run, .. } = request;
        let spelling = host.spelling();
        question.extend(
            limits.small_disks.map(|count| spelling.setting("small_disks", &count.to_string())),
        );
        question.extend(long_run.checkpoint.as_ref().map(|_| spelling.field("checkpoint")));
        let is_long = long_run.checkpoint.is_some() || long_run.cluster.is_some();
        let open = || host.open_long_run(long_run, subject.purpose(question.join(" "))?);
        let open_run = is_long.then(open).transpose()?;
        let long_run = open_run.as_ref().map(|run| run.long_run()).unwrap_or_default();

        let resources = Resources::new(limits, host)?;
        let mut budget = resources.budget();
        if let Some(cluster) = long_run.cluster.clone() {
            let alone = budget.clone();
            let peer_loss = move || cluster.is_broken().then_some(StopReason::PeerLost);
            budget = budget
                .with_interrupt(Arc::new(move || alone.check_time().err().or_else(&peer_loss)));
        }
        let start = SearchStart {
            most_positions: match subject {
                Subject::Puzzle(puzzle) => sentences::most_positions(puzzle),
                Subject::Terms { .. } => None,
            },
            on_interrupt: if is_long { OnInterrupt::SaveAndReport } else { OnInterrupt::Report },
        };
        let search_guard = SearchGuard::begin(host, start, budget)?;
        Ok(Self { request, tuning: resources.tuning, long_run, open_run, search_guard })
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.search_guard.budget
    }

    pub(crate) fn solver(&self, puzzle: &Puzzle) -> Solver {
        let solver = Solver::new(puzzle, self.budget()).long_run(&self.long_run);
        solver.method(self.request.method).prove(self.request.prove).tuning(self.tuning)
    }

    pub(crate) fn series<'s>(
        &'s self,
        family: &'s hanoi_claims::VariantAt,
        measure: Measure,
    ) -> Series<'s> {
        let series = Series::new(family, measure, self.budget()).long_run(&self.long_run);
        series.method(self.request.method).prove(self.request.prove).tuning(self.tuning)
    }

    /// Leaves the long run, if there is one, and tells the user how it went. `method` is the one
    /// that ran, for a job on one puzzle.
    pub(crate) fn close(self, method: Option<Method>) -> RunReport {
        let Some(summary) = self.open_run.as_ref().map(|run| run.finish()) else {
            return RunReport::default();
        };
        let host = self.search_guard.host;
        let folder = self.request.long_run.checkpoint.as_deref();
        let is_follower = self.long_run.index() > 0;
        drop(self);

        if let Some(method @ (Method::Bfs | Method::Dijkstra | Method::Astar)) = method {
            host.warn(&format!(
                "only `sweep` and `fold` are saved and shared, and this was `{method}`."
            ));
        }
        if let Some(cause) = &summary.lost_peer {
            let advice =
                folder.map_or("", |_| " Start all processes again to resume from the last save.");
            host.note(&format!("The run is cut short: {cause}.{advice}"));
        }
        if let Some(folder) = folder {
            report_checkpoint(host, folder, &summary);
        }
        if is_follower {
            host.note("Process 0 reports the outcome.");
        }
        let RunSummary { resumed_from, resumed_terms, .. } = summary;
        RunReport {
            resumed_from: folder.map(|_| resumed_from.or((resumed_terms > 0).then(|| "0".into()))),
            resumed_terms: (folder.is_some() && method.is_none()).then_some(Text(resumed_terms)),
            is_follower,
        }
    }
}

fn report_checkpoint(host: &dyn Host, folder: &Path, summary: &RunSummary) {
    let folder = folder.display();
    let mut held = Vec::new();
    if summary.resumed_terms > 0 {
        held.push(counted(summary.resumed_terms, "term"));
    }
    match &summary.resumed_from {
        Some(_) if summary.was_finished => held.push("a finished search".into()),
        Some(depth) => held.push(format!("a search to depth {depth}")),
        None => {}
    }
    if !held.is_empty() {
        host.note(&format!("Resumed from {folder}, which held {}.", held.join(" and ")));
    }
    if let Some(depth) = &summary.saved_at {
        host.note(&format!(
            "Saved in {folder} at depth {depth}; the same command goes on from there."
        ));
    } else if let Some(reason) = summary.not_saved_because {
        host.warn(&format!("no search was saved, since {reason}."));
    }
}
