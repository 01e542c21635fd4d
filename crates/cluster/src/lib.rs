//! Joins the processes of one search.
//!
//! They first connect over plain sockets and confirm that they have the same task. The sockets are
//! then handed to timely dataflow, where each process is a worker that exchanges mail with the rest.

mod dataflow;
mod handshake;
mod hosts;
mod link;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use dataflow::{Body, Outbox};
pub use handshake::Task;
use hanoi_search::Cluster;
pub use hosts::{ClusterError, Hosts, Peer};

#[derive(Debug)]
pub struct TimelyCluster {
    hosts: Hosts,
    outbox: Outbox,
    /// There is one for each sender. They close when the dataflow has a fault.
    inboxes: Mutex<Vec<Receiver<Body>>>,
    fault: Arc<OnceLock<ClusterError>>,
    has_left: AtomicBool,
}

impl TimelyCluster {
    /// Waits until all the other processes are connected and have shown the same task.
    pub fn join(hosts: Hosts, task: &Task) -> Result<Self, ClusterError> {
        let sockets = handshake::connect(&hosts, task)?;
        let fault = Arc::default();
        let (outbox, inboxes) = dataflow::start(&hosts, sockets, Arc::clone(&fault))?;
        Ok(Self { hosts, outbox, inboxes: Mutex::new(inboxes), fault, has_left: false.into() })
    }

    pub fn fault(&self) -> Option<&ClusterError> {
        self.fault.get()
    }

    /// Says goodbye, and waits until the others have too, so that none misses any mail.
    pub fn leave(&self) {
        self.has_left.store(true, SeqCst);
        self.hosts.others().for_each(|process| self.outbox.send(process, Body::Goodbye));
        let inboxes = self.inboxes.lock().unwrap_or_else(PoisonError::into_inner);
        for process in self.hosts.others() {
            if self.fault().is_none() {
                _ = inboxes[process].iter().find(|body| matches!(body, Body::Goodbye));
            }
        }
        self.outbox.close();
    }
}

impl Cluster for TimelyCluster {
    fn index(&self) -> usize {
        self.hosts.own
    }

    fn size(&self) -> usize {
        self.hosts.addresses.len()
    }

    fn exchange(&self, mut messages: Vec<Vec<u8>>) -> Option<Vec<Vec<u8>>> {
        let inboxes = self.inboxes.lock().ok().filter(|_| self.fault().is_none())?;
        // Every process sends all its mail before it waits for any, so none can block another.
        for process in self.hosts.others() {
            self.outbox.send(process, Body::Mail(std::mem::take(&mut messages[process])));
        }
        for process in self.hosts.others() {
            let Body::Mail(message) = inboxes[process].recv().ok()? else {
                _ = self.fault.set(ClusterError::Left(self.hosts.peer(process)));
                return None;
            };
            messages[process] = message;
        }
        Some(messages)
    }

    fn is_broken(&self) -> bool {
        self.fault().is_some() && !self.has_left.load(SeqCst)
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;
    use std::thread;
    use std::time::Duration;

    use super::*;

    /// Processes that are threads of this one, joined over loopback.
    fn joined<const PROCESSES: usize>() -> [TimelyCluster; PROCESSES] {
        let listeners = [(); PROCESSES].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let addresses = listeners.map(|listener| listener.local_addr().unwrap().to_string());
        let task = Task {
            version: "1".into(),
            puzzle_digest: [0; 32],
            puzzle: "classic".into(),
            question: "solve".into(),
            is_new: false,
            has_saved: false,
        };
        let join = |own| {
            let (addresses, timeout) = (addresses.to_vec(), Duration::from_secs(60));
            let hosts = Hosts { addresses, own, timeout, process_field: "process".into() };
            TimelyCluster::join(hosts, &task).unwrap()
        };
        thread::scope(|scope| {
            std::array::from_fn(|own| scope.spawn(move || join(own)))
                .map(|process| process.join().unwrap())
        })
    }

    /// Closes the sockets without a goodbye, as a kill does.
    fn vanish(process: &TimelyCluster) {
        process.outbox.close();
    }

    #[test]
    fn processes_that_leave_in_any_order_have_no_fault() {
        for round in 0..12 {
            let cluster = joined::<3>();
            thread::scope(|scope| {
                for turn in 0..3 {
                    let process = &cluster[(round + turn) % 3];
                    scope.spawn(|| process.leave());
                    thread::sleep(Duration::from_millis(round as u64 / 3));
                }
            });
            assert!(cluster.iter().all(|process| process.fault().is_none()), "round {round}");
        }
    }

    #[test]
    fn a_peer_that_vanishes_after_this_process_has_said_goodbye_is_no_fault() {
        let [own, peer] = joined();
        thread::scope(|scope| {
            scope.spawn(|| own.leave());
            assert!(matches!(peer.inboxes.lock().unwrap()[0].recv(), Ok(Body::Goodbye)));
            vanish(&peer);
        });
        assert!(own.fault().is_none());
    }

    #[test]
    fn a_lost_peer_stops_a_search_and_nothing_after_it() {
        let [own, peer] = joined();
        vanish(&peer);
        assert_eq!(own.exchange(vec![Vec::new(); 2]), None);
        assert!(own.is_broken());
        own.leave();
        assert!(!own.is_broken());
        assert!(matches!(own.fault(), Some(ClusterError::Lost(_))));
    }
}
