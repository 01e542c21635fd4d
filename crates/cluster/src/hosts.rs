//! The processes of a run, and the errors that name them.

use std::time::Duration;

#[derive(Clone, Debug, thiserror::Error)]
pub enum ClusterError {
    #[error("cannot listen on {address}, the address of process {process}: {reason}")]
    Listen { process: usize, address: String, reason: String },
    #[error("{0} did not turn up within {1:?}")]
    Missing(Peer, Duration),
    #[error("{0} has {1}")]
    Different(Peer, String),
    #[error("the connection to {} was lost", listed(.0))]
    Lost(Vec<Peer>),
    #[error("{0} was silent for {1:?}")]
    Silent(Peer, Duration),
    #[error("{0} ended before the search did")]
    Left(Peer),
    #[error("cannot start the dataflow: {0}")]
    Dataflow(String),
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("process {process} at {address}")]
pub struct Peer {
    process: usize,
    address: String,
}

fn listed(peers: &[Peer]) -> String {
    peers.iter().map(Peer::to_string).collect::<Vec<_>>().join(" and to ")
}

/// The processes of a run, and which of them this is.
#[derive(Clone, Debug)]
pub struct Hosts {
    /// Each process listens at its own `host:port`.
    pub addresses: Vec<String>,
    pub own: usize,
    /// How long a peer may take to turn up, and how long it may then be silent.
    pub timeout: Duration,
    /// What the front calls the setting that gives `own`, for use in messages.
    pub process_field: String,
}

impl Hosts {
    pub(crate) fn peer(&self, process: usize) -> Peer {
        Peer { process, address: self.addresses[process].clone() }
    }

    pub(crate) fn others(&self) -> impl Iterator<Item = usize> {
        (0..self.addresses.len()).filter(|process| *process != self.own)
    }
}
