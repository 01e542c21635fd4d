//! Joins the processes of one search.
//!
//! They first meet over plain sockets and confirm that they have the same task. The sockets are then
//! handed to timely dataflow, where each process is one worker and its mail passes an exchange.

mod dataflow;
mod link;
mod meeting;

use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use dataflow::{Body, Postman};
use hanoi_search::Team;
pub use meeting::Task;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error("cannot listen on {address}, the address of process {process}: {reason}")]
    Listen { process: usize, address: String, reason: String },
    #[error("{0} did not turn up within {1:?}")]
    Missing(Peer, Duration),
    #[error("{0} has {1}")]
    Different(Peer, String),
    #[error("the connection to {0} was lost")]
    Lost(Peer),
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

/// The processes of a run, and which of them this is.
#[derive(Clone, Debug)]
pub struct Roster {
    /// Each as `host:port`.
    pub addresses: Vec<String>,
    pub own: usize,
    /// How long a peer may take to turn up, and how long it may then be silent.
    pub patience: Duration,
}

impl Roster {
    fn peer(&self, process: usize) -> Peer {
        Peer { process, address: self.addresses[process].clone() }
    }

    fn others(&self) -> impl Iterator<Item = usize> {
        (0..self.addresses.len()).filter(|process| *process != self.own)
    }
}

#[derive(Debug)]
pub struct Cluster {
    roster: Roster,
    postman: Postman,
    /// By sender. They close when the dataflow has a fault.
    inboxes: Mutex<Vec<Receiver<Body>>>,
    fault: Arc<OnceLock<Fault>>,
}

impl Cluster {
    /// Waits for all the others.
    pub fn join(roster: Roster, task: &Task) -> Result<Self, Fault> {
        let (sockets, fault) = (meeting::meet(&roster, task)?, Arc::default());
        let (postman, inboxes) = dataflow::start(&roster, sockets, Arc::clone(&fault))?;
        Ok(Self { roster, postman, inboxes: Mutex::new(inboxes), fault })
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.fault.get()
    }

    /// Says goodbye, and waits until the others have too, so that none misses any mail.
    pub fn leave(&self) {
        self.roster.others().for_each(|process| self.postman.post(process, Body::Goodbye));
        let inboxes = self.inboxes.lock().unwrap_or_else(PoisonError::into_inner);
        for process in self.roster.others().filter(|_| self.fault().is_none()) {
            _ = inboxes[process].iter().find(|body| matches!(body, Body::Goodbye));
        }
        self.postman.wait_until_sent();
    }
}

impl Team for Cluster {
    fn index(&self) -> usize {
        self.roster.own
    }

    fn size(&self) -> usize {
        self.roster.addresses.len()
    }

    fn exchange(&self, mut messages: Vec<Vec<u8>>) -> Option<Vec<Vec<u8>>> {
        let inboxes = self.inboxes.lock().ok().filter(|_| self.fault().is_none())?;
        for process in self.roster.others() {
            self.postman.post(process, Body::Mail(std::mem::take(&mut messages[process])));
        }
        for process in self.roster.others() {
            let Body::Mail(message) = inboxes[process].recv().ok()? else {
                _ = self.fault.set(Fault::Left(self.roster.peer(process)));
                return None;
            };
            messages[process] = message;
        }
        Some(messages)
    }

    fn is_broken(&self) -> bool {
        self.fault().is_some()
    }
}
