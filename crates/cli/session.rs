//! What surrounds the searches of one command: signals, the checkpoint and the other processes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hanoi_checkpoint::{Checkpoint, Purpose, Refusal, Summary, digest};
use hanoi_claims::Family;
use hanoi_cluster::{Cluster, Task};
use hanoi_rules::words::{clipped, counted};
use hanoi_rules::{Puzzle, SavedPuzzle};
use hanoi_search::{Budget, LongRun, Metering};
use hanoi_solve::Method;
use serde_json::Value;

use crate::args::{LimitArgs, LongRunArgs};
use crate::failure::Failure;
use crate::output::{self, note, summary};
use crate::signals::Watch;

/// What a run is about, to tell it from another.
#[derive(Debug)]
pub(crate) struct Subject {
    digest: [u8; 32],
    description: String,
}

impl Subject {
    pub(crate) fn puzzle(puzzle: &Puzzle) -> Self {
        let description = format!("{} with {}", clipped(puzzle.name()), summary::disks(puzzle));
        Self { digest: digest(&SavedPuzzle::of(puzzle).identity()), description }
    }

    /// A variant is known by a small size, whichever sizes are asked for. `asked` is one that exists.
    pub(crate) fn family(family: &Family, asked: u32) -> Result<Self, Failure> {
        let at = |disks| family(disks)?.puzzle(Some(disks));
        let puzzle = (3..=8).find_map(|disks| at(disks).ok()).map_or_else(|| at(asked), Ok)?;
        let description = format!("the terms of {}", clipped(puzzle.name()));
        Ok(Self {
            digest: digest(&[b"terms", &SavedPuzzle::of(&puzzle).identity()[..]].concat()),
            description,
        })
    }
}

#[derive(Debug)]
pub(crate) struct Session {
    long_run: LongRun,
    checkpoint: Option<(PathBuf, Arc<Checkpoint>)>,
    cluster: Option<Arc<Cluster>>,
    watch: Watch,
}

/// What there is to say of a session.
#[derive(Debug, Default)]
pub(crate) struct Ending {
    sentences: Vec<String>,
    /// For the JSON.
    pub(crate) fields: Vec<(&'static str, Value)>,
}

fn refused(folder: &Path, refusal: Refusal) -> Failure {
    Failure::Request(format!("cannot use the checkpoint in {}: {refusal}", folder.display()))
}

impl Session {
    /// `question` is the command with those of its flags that decide which searches are run.
    pub(crate) fn open(
        args: &LongRunArgs,
        limits: &LimitArgs,
        subject: impl FnOnce() -> Result<Subject, Failure>,
        question: &str,
    ) -> Result<Self, Failure> {
        let (roster, mut checkpoint, mut cluster) = (args.roster()?, None, None);
        let (process, processes) =
            roster.as_ref().map_or((0, 1), |roster| (roster.own, roster.addresses.len()));
        let subject = (args.checkpoint.is_some() || roster.is_some()).then(subject).transpose()?;
        if let (Some(folder), Some(Subject { digest, description })) = (&args.checkpoint, &subject)
        {
            let purpose = Purpose {
                digest: *digest,
                description: description.clone(),
                processes: processes as u32,
            };
            let name = folder.display().to_string();
            let warn = move |error: &std::io::Error| {
                note(&format!(
                    "warning: cannot save in {name}: {error}. What was saved before is kept."
                ));
            };
            let opened = Checkpoint::open(folder, process, purpose, args.checkpoint_every, warn)
                .map_err(|refusal| refused(folder, refusal))?;
            checkpoint = Some((folder.clone(), Arc::new(opened)));
        }
        if let (Some(roster), Some(subject)) = (roster, subject) {
            note(&format!("Process {process} of {processes}, at {}.", roster.addresses[process]));
            let small_disks =
                limits.tuning().small_disks.map(|count| format!(" --small-disks {count}"));
            let saves = if checkpoint.is_some() { " --checkpoint" } else { "" };
            let task = Task {
                version: env!("CARGO_PKG_VERSION").into(),
                puzzle_digest: subject.digest,
                puzzle: subject.description,
                question: format!("{question}{}{saves}", small_disks.unwrap_or_default()),
                is_new: checkpoint.as_ref().is_some_and(|(_, checkpoint)| checkpoint.is_new()),
                has_saved: checkpoint
                    .as_ref()
                    .is_some_and(|(_, checkpoint)| checkpoint.has_states()),
            };
            cluster = Some(Arc::new(
                Cluster::join(roster, &task)
                    .map_err(|fault| Failure::Request(fault.to_string()))?,
            ));
        }
        if let Some((folder, checkpoint)) = &checkpoint {
            checkpoint.begin().map_err(|refusal| refused(folder, refusal))?;
        }
        if process > 0 {
            output::withhold_results();
        }
        let long_run = LongRun {
            team: cluster.clone().map(|cluster| cluster as _),
            vault: checkpoint.clone().map(|(_, checkpoint)| checkpoint as _),
        };
        let watch = Watch::start(checkpoint.is_some() || cluster.is_some())?;
        Ok(Self { long_run, checkpoint, cluster, watch })
    }

    /// The clock starts now.
    pub(crate) fn budget(&self, limits: &LimitArgs) -> Budget {
        limits
            .budget()
            .with_long_run(self.long_run.clone())
            .with_interrupt(Arc::clone(&self.watch.interrupt))
    }

    /// `method` is the one that ran, where there was only one.
    pub(crate) fn close(self, method: Option<Method>) -> Ending {
        let mut ending = Ending::default();
        let is_long = self.checkpoint.is_some() || self.cluster.is_some();
        if let Some(method @ (Method::Bfs | Method::Dijkstra | Method::Astar)) =
            method.filter(|_| is_long)
        {
            ending.sentences.push(format!(
                "warning: only `sweep` and `fold` are saved and shared, and this was `{method}`."
            ));
        }
        if let Some(fault) = self.cluster.as_ref().and_then(|cluster| cluster.fault()) {
            let advice = if self.checkpoint.is_some() {
                " Start all processes again to resume from the last save."
            } else {
                ""
            };
            ending.sentences.push(format!("The run is cut short: {fault}.{advice}"));
        }
        if let Some((folder, checkpoint)) = &self.checkpoint {
            let (Summary { resumed_from, was_finished, recalled_terms, saved_at }, folder) =
                (checkpoint.finish(), folder.display());
            let terms = (recalled_terms > 0).then(|| counted(recalled_terms, "term"));
            let search = resumed_from.as_ref().map(|done| {
                if was_finished {
                    "a finished search".into()
                } else {
                    format!("a search to depth {done}")
                }
            });
            let taken: Vec<String> = terms.into_iter().chain(search).collect();
            ending
                .sentences
                .extend((!taken.is_empty()).then(|| {
                    format!("Resumed from {folder}, which held {}.", taken.join(" and "))
                }));
            ending.sentences.extend(saved_at.map(|done| {
                format!("Saved in {folder} at depth {done}; the same command goes on from there.")
            }));
            ending.fields.push((
                "resumed_from",
                resumed_from.or((recalled_terms > 0).then(|| "0".into())).into(),
            ));
            ending.fields.extend(
                method.is_none().then(|| ("resumed_terms", recalled_terms.to_string().into())),
            );
        }
        ending.sentences.extend(
            output::are_results_withheld().then(|| "Process 0 reports the outcome.".into()),
        );
        ending
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.checkpoint.iter().for_each(|(_, checkpoint)| drop(checkpoint.finish()));
        self.cluster.iter().for_each(|cluster| cluster.leave());
    }
}

impl Ending {
    pub(crate) fn say(&self) {
        self.sentences.iter().for_each(|sentence| note(sentence));
    }

    pub(crate) fn add_to(&self, object: &mut Value) {
        self.fields.iter().for_each(|(field, value)| object[*field] = value.clone());
    }
}
