//! Opens a long run: its checkpoint folder, and its connections to other processes.

use std::path::Path;
use std::sync::Arc;

use hanoi_api::{Error, Host, LongRunRequest, OpenRun, RunIdentity, RunSummary};
use hanoi_checkpoint::{Checkpoint, CheckpointError, Purpose, Summary, digest};
use hanoi_search::LongRun;

#[cfg(feature = "cluster")]
use crate::cluster;

#[derive(Default)]
struct Run {
    checkpoint: Option<Arc<Checkpoint>>,
    #[cfg(feature = "cluster")]
    cluster: Option<Arc<cluster::TimelyCluster>>,
}

/// `warn` is told of trouble with the checkpoint, on whichever thread met it.
pub fn open(
    request: &LongRunRequest,
    purpose: RunIdentity,
    host: &dyn Host,
    warn: fn(&str),
) -> Result<Box<dyn OpenRun>, Error> {
    #[cfg(feature = "cluster")]
    let hosts =
        request.cluster.as_ref().map(|request| cluster::read_hosts(request, host)).transpose()?;
    #[cfg(feature = "cluster")]
    let processes = hosts.as_ref().map_or(1, |hosts| hosts.addresses.len() as u32);
    #[cfg(not(feature = "cluster"))]
    let processes = match request.cluster {
        None => 1,
        Some(_) => {
            let hosts = host.spelling().field("hosts");
            return Err(Error::Request(format!(
                "`{hosts}` needs a build with the feature `cluster`"
            )));
        }
    };

    let mut run = Run::default();
    if let Some(folder) = &request.checkpoint {
        let process = request.cluster.as_ref().map_or(0, |cluster| cluster.process);
        let description = purpose.description.clone();
        let purpose = Purpose { digest: digest(&purpose.identity), description, processes };
        let warn = move |warning| warn(&format!("warning: {warning}"));
        let opened = Checkpoint::open(folder, process, purpose, request.checkpoint_every, warn);
        run.checkpoint = Some(Arc::new(opened.map_err(|error| refusal(folder, error))?));
    }
    #[cfg(feature = "cluster")]
    if let Some(hosts) = hosts {
        run.cluster = Some(cluster::join(hosts, purpose, run.checkpoint.as_deref(), host)?);
    }
    // A new folder is claimed only now, so that it stays new if the processes cannot agree.
    if let (Some(checkpoint), Some(folder)) = (&run.checkpoint, &request.checkpoint) {
        checkpoint.begin().map_err(|error| refusal(folder, error))?;
    }
    Ok(Box::new(run))
}

fn refusal(folder: &Path, error: CheckpointError) -> Error {
    Error::Request(format!("cannot use the checkpoint in {}: {error}", folder.display()))
}

impl OpenRun for Run {
    fn long_run(&self) -> LongRun {
        LongRun {
            #[cfg(feature = "cluster")]
            cluster: self.cluster.clone().map(|cluster| cluster as _),
            #[cfg(not(feature = "cluster"))]
            cluster: None,
            checkpoint: self.checkpoint.clone().map(|checkpoint| checkpoint as _),
        }
    }

    fn finish(&self) -> RunSummary {
        let Summary { resumed_from, was_finished, recalled_terms, saved_at, not_saved_because } =
            self.checkpoint.as_ref().map(|checkpoint| checkpoint.finish()).unwrap_or_default();
        RunSummary {
            #[cfg(feature = "cluster")]
            lost_peer: self
                .cluster
                .as_ref()
                .and_then(|cluster| cluster.fault())
                .map(ToString::to_string),
            #[cfg(not(feature = "cluster"))]
            lost_peer: None,
            resumed_from,
            was_finished,
            resumed_terms: recalled_terms,
            saved_at,
            not_saved_because,
        }
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        // A job that fails half way must still keep the terms that it has found.
        self.finish();
        #[cfg(feature = "cluster")]
        if let Some(cluster) = &self.cluster {
            cluster.leave();
        }
    }
}
