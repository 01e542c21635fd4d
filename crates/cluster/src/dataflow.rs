//! This process's timely worker, whose dataflow carries each message to its addressee.

use std::cell::RefCell;
use std::net::TcpStream;
use std::rc::Rc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use timely::WorkerConfig;
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::{AllocatorBuilder, Hooks};
use timely::dataflow::InputHandle;
use timely::dataflow::channels::pact::Exchange;
use timely::dataflow::operators::{Input, Operator};
use timely::execute::execute_from;
use timely::worker::Worker;

use crate::hosts::{ClusterError, Hosts};
use crate::link::{Link, LinkStatus, ReadFailure};

/// An idle worker wakes this often, to send heartbeats and to look for lost peers.
const TICK: Duration = Duration::from_millis(50);
/// A peer sends this many heartbeats in the time that it may be silent.
const HEARTBEATS: u32 = 8;
/// A closed socket counts as a fault only after this long. Its last messages arrive meanwhile, and
/// every process sees it close before any other ends because of it.
const GRACE: Duration = Duration::from_millis(200);
/// Sending the last messages takes longer than this only if the peer is gone.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Body {
    /// `serde_bytes` copies the bytes as one block, so mail is fast even in an unoptimised build.
    Mail(#[serde(with = "serde_bytes")] Vec<u8>),
    Heartbeat,
    Goodbye,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Envelope {
    from: usize,
    to: usize,
    body: Body,
}

/// Lets other threads send messages through the worker.
#[derive(Debug)]
pub(crate) struct Outbox {
    own: usize,
    /// `None` ends the worker. It shares the queue so that it cannot overtake a message.
    queue: Sender<Option<Envelope>>,
    worker: Thread,
    links: Vec<Arc<LinkStatus>>,
}

impl Outbox {
    pub(crate) fn send(&self, to: usize, body: Body) {
        _ = self.queue.send(Some(Envelope { from: self.own, to, body }));
        self.worker.unpark();
    }

    /// Ends the worker, and waits until the last messages have been written to the sockets.
    pub(crate) fn close(&self) {
        _ = self.queue.send(None);
        self.worker.unpark();
        let began = Instant::now();
        let is_drained = || self.links.iter().all(|link| link.is_drained.load(SeqCst));
        while began.elapsed() < FLUSH_TIMEOUT && !is_drained() {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

/// Starts the worker on a socket for each other process. Returns an inbox for each sender too.
pub(crate) fn start(
    hosts: &Hosts,
    sockets: Vec<Option<TcpStream>>,
    fault: Arc<OnceLock<ClusterError>>,
) -> Result<(Outbox, Vec<Receiver<Body>>), ClusterError> {
    let failed = |error: std::io::Error| ClusterError::Dataflow(error.to_string());
    for socket in sockets.iter().flatten() {
        socket.set_read_timeout(Some(hosts.timeout)).map_err(failed)?;
    }
    let link = |socket| Link { socket, status: Arc::default() };
    let streams: Vec<_> = sockets.into_iter().map(|socket| socket.map(link)).collect();
    let links: Vec<_> = streams.iter().flatten().map(|link| Arc::clone(&link.status)).collect();
    let hooks = Hooks::default();
    let local = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), hooks.spill.clone());
    let (builders, network_threads) =
        initialize_networking_from_sockets(local, streams, hosts.own, 1, hooks).map_err(failed)?;

    let (queue, outgoing) = mpsc::channel();
    let (deliveries, inboxes) = hosts.addresses.iter().map(|_| mpsc::channel()).unzip();
    let router = Router { hosts: hosts.clone(), outgoing, deliveries, links: links.clone(), fault };
    // Timely wants a closure that many workers could share, so the only one takes the router out.
    let router = Mutex::new(Some(router));
    let work = move |worker: &mut Worker| {
        if let Some(router) = router.lock().ok().and_then(|mut router| router.take()) {
            router.run(worker);
        }
        // Timely would run until every input is closed, and a lost peer never closes its own.
        worker.installed_dataflows().into_iter().for_each(|id| worker.drop_dataflow(id));
    };
    let builders = builders.into_iter().map(AllocatorBuilder::Tcp).collect();
    let threads = execute_from(builders, Box::new(network_threads), WorkerConfig::default(), work)
        .map_err(ClusterError::Dataflow)?;
    let worker = threads.guards()[0].thread().clone();
    // Dropping them would join the readers, which sleep for ever once their sockets close.
    std::mem::forget(threads);
    Ok((Outbox { own: hosts.own, queue, worker, links }, inboxes))
}

/// Moves messages from the outbox into the dataflow, and from the dataflow into the inboxes.
struct Router {
    hosts: Hosts,
    outgoing: Receiver<Option<Envelope>>,
    /// The sending end of each process's inbox.
    deliveries: Vec<Sender<Body>>,
    /// These are in the order of `Hosts::others`.
    links: Vec<Arc<LinkStatus>>,
    fault: Arc<OnceLock<ClusterError>>,
}

impl Router {
    /// Runs until the outbox is closed or a peer is lost. The inboxes close only on return, so a
    /// thread that finds one closed also finds the fault.
    fn run(self, worker: &mut Worker) {
        let mut input = InputHandle::new();
        let arrived = Rc::new(RefCell::new(Vec::new()));
        worker.dataflow::<u64, _, _>(|scope| {
            let arrived = Rc::clone(&arrived);
            let by_addressee = Exchange::new(|envelope: &Envelope| envelope.to as u64);
            let stream = scope.input_from(&mut input).container::<Vec<Envelope>>();
            stream.sink(by_addressee, "Deliver", move |(input, _)| {
                input.for_each(|_, envelopes| arrived.borrow_mut().append(envelopes));
            });
        });
        let mut has_left = vec![false; self.deliveries.len()];
        let mut was_told_goodbye = has_left.clone();
        let mut last_heartbeat = Instant::now();
        let mut is_ending = false;
        while !is_ending {
            let mut has_sent = false;
            if last_heartbeat.elapsed() > self.hosts.timeout / HEARTBEATS {
                last_heartbeat = Instant::now();
                for to in self.hosts.others() {
                    input.send(Envelope { from: self.hosts.own, to, body: Body::Heartbeat });
                    has_sent = true;
                }
            }
            for item in self.outgoing.try_iter() {
                match item {
                    Some(envelope) => {
                        was_told_goodbye[envelope.to] |= matches!(envelope.body, Body::Goodbye);
                        input.send(envelope);
                    }
                    None => is_ending = true,
                }
                has_sent = true;
            }
            if has_sent {
                // Timely holds messages back until the time of their input advances.
                input.advance_to(input.time() + 1);
            }
            worker.step_or_park(Some(if has_sent { Duration::ZERO } else { TICK }));
            // Delivery comes before the check of the links, so that a goodbye excuses its sender.
            for Envelope { from, body, .. } in arrived.take() {
                if from < self.deliveries.len() && !matches!(body, Body::Heartbeat) {
                    has_left[from] |= matches!(body, Body::Goodbye);
                    _ = self.deliveries[from].send(body);
                }
            }
            // A peer that has been told goodbye may close its socket, and that stands for its own
            // goodbye. Timely never delivers one that it reads together with the end of the stream.
            for (process, _) in self.failed_links() {
                if was_told_goodbye[process] && !std::mem::replace(&mut has_left[process], true) {
                    _ = self.deliveries[process].send(Body::Goodbye);
                }
            }
            if let Some(fault) = self.lost_peers(&has_left) {
                _ = self.fault.set(fault);
                is_ending = true;
            }
        }
    }

    fn failed_links(&self) -> impl Iterator<Item = (usize, &ReadFailure)> {
        let links = self.hosts.others().zip(&self.links);
        links.filter_map(|(process, link)| Some((process, link.read_failure.get()?)))
    }

    /// Names the peers whose sockets have failed although they have not said goodbye. One of them
    /// may have ended because of another, and a process that was held up cannot tell which.
    fn lost_peers(&self, has_left: &[bool]) -> Option<ClusterError> {
        let lost = || self.failed_links().filter(|(process, _)| !has_left[*process]);
        lost().find(|(_, failure)| failure.at.elapsed() > GRACE)?;
        Some(match lost().find(|(_, failure)| failure.is_timeout) {
            Some((silent, _)) => ClusterError::Silent(self.hosts.peer(silent), self.hosts.timeout),
            None => {
                ClusterError::Lost(lost().map(|(process, _)| self.hosts.peer(process)).collect())
            }
        })
    }
}
