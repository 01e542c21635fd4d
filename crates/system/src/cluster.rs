//! Reads a hosts file, and joins the processes that it lists.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use hanoi_api::{ClusterRequest, Error, Host, RunIdentity};
use hanoi_checkpoint::{Checkpoint, digest};
pub(crate) use hanoi_cluster::TimelyCluster;
use hanoi_cluster::{Hosts, Task};
use hanoi_rules::{Problem, problem, read_text};

const MAX_PROCESSES: usize = 256;
const MAX_FILE_MEBIBYTES: u64 = 2;
const DEFAULT_PEER_TIMEOUT: Duration = Duration::from_secs(30);
const PEER_TIMEOUTS: RangeInclusive<Duration> = Duration::from_secs(1)..=Duration::from_hours(24);
/// Builds of one version may differ in what their processes send each other. Raise this with any
/// change to those messages, so that such builds refuse to work together.
const PROTOCOL: u32 = 3;

/// The file has one `host:port` a line. Comments and blank lines are passed over.
pub(crate) fn read_hosts(request: &ClusterRequest, host: &dyn Host) -> Result<Hosts, Error> {
    let file = read_text(host.loader().files(), &request.hosts, MAX_FILE_MEBIBYTES)?;
    let mut addresses = Vec::<String>::new();
    for line in file.split(|c| c == '\n') {
        let address = line.text().split('#').next().unwrap_or_default().trim();
        if !address.is_empty() {
            check(address, &addresses).map_err(|problem| line.error(problem))?;
            addresses.push(address.into());
        }
    }
    let path = request.hosts.display();
    let process_field = host.spelling().field("process");
    let timeout = request.peer_timeout.unwrap_or(DEFAULT_PEER_TIMEOUT);
    if !PEER_TIMEOUTS.contains(&timeout) {
        let field = host.spelling().field("peer_timeout");
        return Err(Error::Request(format!("`{field}` must be from 1s to 24h")));
    }
    match addresses.len().checked_sub(1) {
        None => Err(Error::Request(format!("{path} lists no process; write one host:port a line"))),
        Some(last) if request.process > last => Err(Error::Request(format!(
            "`{process_field}` is out of range: {path} has the processes 0 to {last}"
        ))),
        Some(_) => Ok(Hosts { addresses, own: request.process, timeout, process_field }),
    }
}

fn check(address: &str, earlier: &[String]) -> Result<(), Problem> {
    let is_valid = address.rsplit_once(':').is_some_and(|(host, port)| {
        !host.is_empty()
            && !host.contains(char::is_whitespace)
            && port.parse::<u16>().is_ok_and(|port| port > 0)
    });
    if !is_valid {
        Err(Problem::Malformed("expected a host and a port, as in `node1:7101`".into()))
    } else if earlier.iter().any(|other| other.eq_ignore_ascii_case(address)) {
        let reason = "an earlier line has this address; give each process a port of its own";
        Err(Problem::Contradictory(reason.into()))
    } else if earlier.len() == MAX_PROCESSES {
        Err(problem::out_of_range("processes", 1, MAX_PROCESSES as u64))
    } else {
        Ok(())
    }
}

/// Waits for the other processes, and confirms that they have the same purpose.
pub(crate) fn join(
    hosts: Hosts,
    purpose: RunIdentity,
    checkpoint: Option<&Checkpoint>,
    host: &dyn Host,
) -> Result<Arc<TimelyCluster>, Error> {
    let Hosts { addresses, own, .. } = &hosts;
    host.note(&format!("Process {own} of {}, at {}.", addresses.len(), addresses[*own]));
    let task = Task {
        version: format!("{} (protocol {PROTOCOL})", env!("CARGO_PKG_VERSION")),
        puzzle_digest: digest(&purpose.identity),
        puzzle: purpose.description,
        question: purpose.question,
        is_new: checkpoint.is_some_and(Checkpoint::is_new),
        has_saved: checkpoint.is_some_and(Checkpoint::has_states),
    };
    TimelyCluster::join(hosts, &task)
        .map(Arc::new)
        .map_err(|error| Error::Request(error.to_string()))
}
