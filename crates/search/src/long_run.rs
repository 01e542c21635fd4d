//! Checkpoints and clusters: how a search is saved, resumed and shared between processes.
//!
//! Every process of a cluster runs the same program, and the methods here that speak to the others
//! must be called by all of them, in the same order. Each message names its topic, so processes
//! that fall out of step stop, and never mistake one message for another.

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::StopReason;

const BUFFER_BYTES: usize = 1 << 20;

/// The processes that share a search.
pub trait Cluster: Send + Sync {
    fn index(&self) -> usize;
    fn size(&self) -> usize;
    /// Sends each other process its message, and gives what each has sent. `None` if one is lost.
    fn exchange(&self, messages: Vec<Vec<u8>>) -> Option<Vec<Vec<u8>>>;
    /// Whether a process is lost while this one still takes part. What it does after it has left,
    /// such as printing the solution, needs no other process.
    fn is_broken(&self) -> bool;
}

/// One process's store on disk. A key says in full which search or term is meant. A *finding* is
/// the result of a finished one, and a *generation* numbers a saved state of an unfinished one.
pub trait CheckpointStore: Send + Sync {
    fn finding(&self, key: &[u8]) -> Option<Vec<u8>>;
    /// Stores a finding. `false` says that it may be lost, so the saved states must stay.
    fn keep_finding(&self, key: &[u8], finding: Vec<u8>) -> bool;
    /// The generations that are saved for a search.
    fn generations(&self, key: &[u8]) -> Vec<u64>;
    fn open(&self, key: &[u8], generation: u64) -> io::Result<Box<dyn Read + Send>>;
    /// Saves a state beside the earlier ones, and says whether it was written in full.
    fn save(
        &self,
        key: &[u8],
        generation: u64,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> bool;
    /// Drops the other states of a search.
    fn keep_only(&self, key: &[u8], generation: Option<u64>);
    /// Whether it is time for a save.
    fn is_due(&self) -> bool;
    fn report(&self, event: CheckpointEvent);
}

/// What a summary reports about checkpoints. A text is the depth or the cost that was reached.
#[derive(Debug)]
pub enum CheckpointEvent {
    Resumed(String),
    /// An earlier run had finished the search, and its result was read back.
    Recalled(String),
    TermRecalled,
    Saved(String),
    /// A search has left nothing to go on from, for this reason.
    NotSaved(&'static str),
}

/// What a message is about.
#[derive(Clone, Copy, Debug)]
pub enum Topic {
    Question,
    Agreement,
    Generations,
    Layer,
    Offers,
    RoundStatus,
    Ends,
    Tile,
}

pub type StateReader = BufReader<Box<dyn Read + Send>>;
pub type StateWriter<'a> = BufWriter<&'a mut dyn Write>;

/// By default a process works alone and saves nothing.
#[derive(Clone, Default)]
pub struct LongRun {
    pub cluster: Option<Arc<dyn Cluster>>,
    pub checkpoint: Option<Arc<dyn CheckpointStore>>,
}

/// The bytes of a value in keys, findings and messages.
pub fn encoded(value: &impl BorshSerialize) -> Vec<u8> {
    borsh::to_vec(value).expect("a vector takes any bytes")
}

struct Generations {
    /// The latest that every process has saved.
    latest: Option<u64>,
    /// A number that no process has used.
    unused: u64,
}

impl LongRun {
    pub fn index(&self) -> usize {
        self.cluster.as_ref().map_or(0, |cluster| cluster.index())
    }

    pub fn size(&self) -> usize {
        self.cluster.as_ref().map_or(1, |cluster| cluster.size())
    }

    /// Hands item `i` to process `i`, and gives what each process has for this one.
    pub fn exchange<T: BorshSerialize + BorshDeserialize>(
        &self,
        topic: Topic,
        items: Vec<T>,
    ) -> Result<Vec<T>, StopReason> {
        let Some(cluster) = &self.cluster else { return Ok(items) };
        let mut own = None;
        let mut messages = Vec::new();
        for (process, item) in items.into_iter().enumerate() {
            if process == cluster.index() {
                own = Some(item);
                messages.push(Vec::new());
            } else {
                messages.push(encoded(&(topic as u8, &item)));
            }
        }
        let read = |(process, message): (usize, Vec<u8>)| match message.split_first() {
            None if process == cluster.index() => own.take(),
            Some((about, rest)) if *about == topic as u8 => borsh::from_slice(rest).ok(),
            _ => None,
        };
        let replies = cluster.exchange(messages).ok_or(StopReason::PeerLost)?;
        replies.into_iter().enumerate().map(read).collect::<Option<_>>().ok_or(StopReason::PeerLost)
    }

    /// Every process's `item`, in order.
    pub fn gather<T: BorshSerialize + BorshDeserialize + Clone>(
        &self,
        topic: Topic,
        item: T,
    ) -> Result<Vec<T>, StopReason> {
        self.exchange(topic, vec![item; self.size()])
    }

    /// Why the first process that must stop does so. `own` is this one's reason, if it has any.
    pub fn first_stop(&self, own: Option<StopReason>) -> Option<StopReason> {
        let reasons = self.gather(Topic::Agreement, own);
        reasons.map_or_else(Some, |reasons| reasons.into_iter().flatten().next())
    }

    /// Goes on only if every process can.
    pub fn agree<T>(&self, result: Result<T, StopReason>) -> Result<T, StopReason> {
        self.first_stop(result.as_ref().err().copied()).map_or(result, Err)
    }

    /// Checks that all processes ask about `key`, and gives what an earlier run found. The first
    /// process's store decides.
    pub fn recall<T: BorshDeserialize>(&self, key: &[u8]) -> Result<Option<T>, StopReason> {
        let deciding_store = self.checkpoint.as_ref().filter(|_| self.index() == 0);
        let own = deciding_store.and_then(|store| store.finding(key));
        let mut all = self.gather(Topic::Question, (key.to_vec(), own))?;
        if all.iter().any(|(other, _)| other != key) {
            return Err(StopReason::PeerLost);
        }
        let finding = all.swap_remove(0).1.map(|bytes| borsh::from_slice(&bytes));
        let finding = finding.transpose().map_err(|_| StopReason::BadCheckpoint)?;
        // A run that was killed just after it kept the finding has left its states behind.
        if let (Some(checkpoint), Some(_)) = (&self.checkpoint, &finding) {
            checkpoint.keep_only(key, None);
        }
        Ok(finding)
    }

    /// Keeps a finding, and then drops the states that led to it.
    pub fn remember(&self, key: &[u8], finding: &impl BorshSerialize) {
        let Some(checkpoint) = &self.checkpoint else { return };
        let is_safe = self.index() > 0 || checkpoint.keep_finding(key, encoded(finding));
        if self.is_true_of_all(is_safe) == Ok(true) {
            checkpoint.keep_only(key, None);
        }
    }

    /// This process's part of the latest state of which every process has its part.
    pub fn resume(&self, key: &[u8]) -> Result<Option<StateReader>, StopReason> {
        let Some(checkpoint) = &self.checkpoint else { return Ok(None) };
        let latest = self.generations(&**checkpoint, key)?.latest;
        let reader = latest.map(|generation| checkpoint.open(key, generation)).transpose();
        let reader = self.agree(reader.map_err(|_| StopReason::BadCheckpoint))?;
        Ok(reader.map(|reader| BufReader::with_capacity(BUFFER_BYTES, reader)))
    }

    /// Whether this process would save now. The cluster saves when any of its processes would.
    pub fn is_save_due(&self) -> bool {
        self.checkpoint.as_ref().is_some_and(|checkpoint| checkpoint.is_due())
    }

    /// Saves a state, where `done` says how far the search is. The previous state stays until every
    /// process has saved its part. The store reports a failure itself, and the search can go on.
    pub fn save(
        &self,
        key: &[u8],
        done: String,
        write: impl Fn(&mut StateWriter) -> io::Result<()>,
    ) {
        let Some(checkpoint) = &self.checkpoint else { return };
        let Ok(Generations { latest, unused }) = self.generations(&**checkpoint, key) else {
            return;
        };
        let is_safe = checkpoint.save(key, unused, &mut |out| {
            let mut out: StateWriter = BufWriter::with_capacity(BUFFER_BYTES, out);
            write(&mut out)?;
            out.flush()
        });
        if let Ok(is_whole) = self.is_true_of_all(is_safe) {
            checkpoint.keep_only(key, if is_whole { Some(unused) } else { latest });
            if is_whole {
                checkpoint.report(CheckpointEvent::Saved(done));
            }
        }
    }

    pub fn report(&self, event: CheckpointEvent) {
        if let Some(checkpoint) = &self.checkpoint {
            checkpoint.report(event);
        }
    }

    /// Whether every process passes `true`.
    pub fn is_true_of_all(&self, is_true: bool) -> Result<bool, StopReason> {
        // Every message on this topic is an optional reason. Here any reason stands for `false`.
        let objection = (!is_true).then_some(StopReason::BadCheckpoint);
        Ok(self.gather(Topic::Agreement, objection)?.iter().all(Option::is_none))
    }

    fn generations(
        &self,
        store: &dyn CheckpointStore,
        key: &[u8],
    ) -> Result<Generations, StopReason> {
        let all = self.gather(Topic::Generations, store.generations(key))?;
        let is_shared = |generation: &u64| all.iter().all(|own| own.contains(generation));
        let latest = all[0].iter().copied().filter(is_shared).max();
        let unused = all.iter().flatten().max().map_or(1, |last| last.saturating_add(1));
        Ok(Generations { latest, unused })
    }
}

impl std::fmt::Debug for LongRun {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "process {} of {}", self.index(), self.size())
    }
}
