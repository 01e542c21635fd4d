//! This process's worker. Its dataflow takes envelopes in and exchanges them by their addressee.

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

use crate::link::{Health, Link};
use crate::{Fault, Roster};

const TICK: Duration = Duration::from_millis(50);
/// A peer sends this many heartbeats in the time that it may be silent.
const HEARTBEATS: u32 = 8;
/// A goodbye that came just before a socket closed is read within this time.
const GRACE: Duration = Duration::from_millis(200);
/// To send a goodbye takes longer only if the peer is gone.
const LEAVING_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Body {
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

/// An addressee and what to send. `None` ends the worker.
type Posting = Option<(usize, Body)>;

/// The way into the dataflow from other threads.
#[derive(Debug)]
pub(crate) struct Postman {
    outbox: Sender<Posting>,
    worker: Thread,
    healths: Vec<(usize, Arc<Health>)>,
}

impl Postman {
    pub(crate) fn post(&self, to: usize, body: Body) {
        _ = self.outbox.send(Some((to, body)));
        self.worker.unpark();
    }

    pub(crate) fn wait_until_sent(&self) {
        _ = self.outbox.send(None);
        self.worker.unpark();
        let began = Instant::now();
        while began.elapsed() < LEAVING_TIME
            && !self.healths.iter().all(|(_, health)| health.is_drained.load(SeqCst))
        {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

/// Gives the way in, and an inbox for each sender.
pub(crate) fn start(
    roster: &Roster,
    sockets: Vec<Option<TcpStream>>,
    fault: Arc<OnceLock<Fault>>,
) -> Result<(Postman, Vec<Receiver<Body>>), Fault> {
    let failed = |error: std::io::Error| Fault::Dataflow(error.to_string());
    sockets
        .iter()
        .flatten()
        .try_for_each(|socket| socket.set_read_timeout(Some(roster.patience)))
        .map_err(failed)?;
    let links: Vec<_> = sockets
        .into_iter()
        .map(|socket| Some(Link { socket: socket?, health: Arc::default() }))
        .collect();
    let healths: Vec<_> = links
        .iter()
        .enumerate()
        .filter_map(|(process, link)| Some((process, Arc::clone(&link.as_ref()?.health))))
        .collect();
    let hooks = Hooks::default();
    let local = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), hooks.spill.clone());
    let (builders, network_threads) =
        initialize_networking_from_sockets(local, links, roster.own, 1, hooks).map_err(failed)?;

    let (outbox, outgoing) = mpsc::channel();
    let (deliveries, inboxes) = roster.addresses.iter().map(|_| mpsc::channel()).unzip();
    let (channels, roster, watched) =
        (Mutex::new(Some((outgoing, deliveries))), roster.clone(), healths.clone());
    let work = move |worker: &mut Worker| {
        if let Some((outgoing, deliveries)) = channels.lock().ok().and_then(|mut all| all.take()) {
            serve(worker, &roster, (&outgoing, deliveries), &watched, &fault);
        }
        // A peer that is lost would never close its input.
        worker.installed_dataflows().into_iter().for_each(|id| worker.drop_dataflow(id));
    };
    let builders = builders.into_iter().map(AllocatorBuilder::Tcp).collect();
    let threads = execute_from(builders, Box::new(network_threads), WorkerConfig::default(), work)
        .map_err(Fault::Dataflow)?;
    let worker = threads.guards()[0].thread().clone();
    // To drop them would wait for readers that sleep on after their sockets close.
    std::mem::forget(threads);
    Ok((Postman { outbox, worker, healths }, inboxes))
}

/// Runs until it is told to end or a peer is lost. Either way the inboxes close.
fn serve(
    worker: &mut Worker,
    roster: &Roster,
    (outgoing, deliveries): (&Receiver<Posting>, Vec<Sender<Body>>),
    healths: &[(usize, Arc<Health>)],
    fault: &OnceLock<Fault>,
) {
    let (mut input, arrived) = (InputHandle::new(), Rc::new(RefCell::new(Vec::new())));
    worker.dataflow::<u64, _, _>(|scope| {
        let (arrived, by_addressee) =
            (Rc::clone(&arrived), Exchange::new(|envelope: &Envelope| envelope.to as u64));
        scope.input_from(&mut input).container::<Vec<Envelope>>().sink(
            by_addressee,
            "Deliver",
            move |(input, _)| {
                input.for_each(|_, envelopes| arrived.borrow_mut().append(envelopes));
            },
        );
    });
    let (mut has_left, mut last_beat, mut is_ending) =
        (vec![false; deliveries.len()], Instant::now(), false);
    while !is_ending {
        let is_beat_due = last_beat.elapsed() > roster.patience / HEARTBEATS;
        last_beat = if is_beat_due { Instant::now() } else { last_beat };
        let beats = roster.others().filter(|_| is_beat_due).map(|to| Some((to, Body::Heartbeat)));
        let mut has_sent = false;
        for item in beats.chain(outgoing.try_iter()) {
            match item {
                Some((to, body)) => input.send(Envelope { from: roster.own, to, body }),
                None => is_ending = true,
            }
            has_sent = true;
        }
        if has_sent {
            input.advance_to(input.time() + 1);
        }
        worker.step_or_park(Some(if has_sent { Duration::ZERO } else { TICK }));
        for Envelope { from, body, .. } in arrived.take() {
            if let Some(inbox) = deliveries.get(from).filter(|_| !matches!(body, Body::Heartbeat)) {
                has_left[from] |= matches!(body, Body::Goodbye);
                _ = inbox.send(body);
            }
        }
        for (process, health) in healths.iter().filter(|(process, _)| !has_left[*process]) {
            if let Some((_, is_timeout)) =
                health.failure.get().filter(|(when, _)| when.elapsed() > GRACE)
            {
                let peer = roster.peer(*process);
                _ = fault.set(if *is_timeout {
                    Fault::Silent(peer, roster.patience)
                } else {
                    Fault::Lost(peer)
                });
                is_ending = true;
            }
        }
    }
}
