//! What lets a search outlive its process and outgrow its machine.
//!
//! Every process of a team runs the same program, and the methods here that speak to the others
//! must be called by all of them, in the same order. Each message names its topic, so processes
//! that fall out of step stop, and never mistake one message for another.

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::StopReason;

const BUFFER_BYTES: usize = 1 << 20;

/// The processes that share a search.
pub trait Team: Send + Sync {
    fn index(&self) -> usize;
    fn size(&self) -> usize;
    /// Sends each other process its message, and gives what each has sent. `None` if one is lost.
    fn exchange(&self, messages: Vec<Vec<u8>>) -> Option<Vec<Vec<u8>>>;
    fn is_broken(&self) -> bool;
}

/// One process's lasting store. A key says in full which search or term is meant.
pub trait Vault: Send + Sync {
    fn finding(&self, key: &[u8]) -> Option<Vec<u8>>;
    /// Says whether the finding is safe, if it takes the place of a saved state.
    fn keep_finding(&self, key: &[u8], finding: Vec<u8>) -> bool;
    /// Of the saved states of a search.
    fn generations(&self, key: &[u8]) -> Vec<u64>;
    fn open(&self, key: &[u8], generation: u64) -> io::Result<Box<dyn Read + Send>>;
    /// Adds a state to those there are, and says whether it is safe.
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
    fn tell(&self, event: Event);
}

/// For the summary. A text is the depth or the cost that is done.
#[derive(Debug)]
pub enum Event {
    Resumed(String),
    /// A search had been finished.
    Recalled(String),
    TermRecalled,
    Saved(String),
}

/// What a message is about.
#[derive(Clone, Copy, Debug)]
pub enum Topic {
    Question,
    Agreement,
    Generations,
    Layer,
    Offers,
    Standing,
    Ends,
    Tile,
}

pub type StateReader = BufReader<Box<dyn Read + Send>>;
pub type StateWriter<'a> = BufWriter<&'a mut dyn Write>;

/// By default a process works alone and saves nothing.
#[derive(Clone, Default)]
pub struct LongRun {
    pub team: Option<Arc<dyn Team>>,
    pub vault: Option<Arc<dyn Vault>>,
}

pub fn encoded(value: &impl BorshSerialize) -> Vec<u8> {
    borsh::to_vec(value).expect("a vector takes any bytes")
}

impl LongRun {
    pub fn index(&self) -> usize {
        self.team.as_ref().map_or(0, |team| team.index())
    }

    pub fn size(&self) -> usize {
        self.team.as_ref().map_or(1, |team| team.size())
    }

    /// Hands item `i` to process `i`, and gives what each process has for this one.
    pub fn exchange<T: BorshSerialize + BorshDeserialize>(
        &self,
        topic: Topic,
        items: Vec<T>,
    ) -> Result<Vec<T>, StopReason> {
        let Some(team) = &self.team else { return Ok(items) };
        let (mut own, mut messages) = (None, Vec::new());
        for (process, item) in items.into_iter().enumerate() {
            messages.push(if process == team.index() {
                Vec::new()
            } else {
                encoded(&(topic as u8, &item))
            });
            own = own.or((process == team.index()).then_some(item));
        }
        let read = |(process, message): (usize, Vec<u8>)| match message.split_first() {
            None if process == team.index() => own.take(),
            Some((about, rest)) if *about == topic as u8 => borsh::from_slice(rest).ok(),
            _ => None,
        };
        let replies = team.exchange(messages).ok_or(StopReason::PeerLost)?;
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

    /// Goes on only if every process can.
    pub fn agree<T>(&self, result: Result<T, StopReason>) -> Result<T, StopReason> {
        let reasons = self.gather(Topic::Agreement, result.as_ref().err().copied())?;
        reasons.into_iter().flatten().next().map_or(result, Err)
    }

    /// Begins on `key`, and gives what an earlier run found. The first process's store decides.
    pub fn recall<T: BorshDeserialize>(&self, key: &[u8]) -> Result<Option<T>, StopReason> {
        let own =
            self.vault.as_ref().filter(|_| self.index() == 0).and_then(|vault| vault.finding(key));
        let mut all = self.gather(Topic::Question, (key.to_vec(), own))?;
        if all.iter().any(|(other, _)| other != key) {
            return Err(StopReason::PeerLost);
        }
        let finding = all.swap_remove(0).1.map(|bytes| borsh::from_slice(&bytes));
        finding.transpose().map_err(|_| StopReason::BadCheckpoint)
    }

    /// Keeps a finding, and then drops the states that led to it.
    pub fn remember(&self, key: &[u8], finding: &impl BorshSerialize) {
        let Some(vault) = &self.vault else { return };
        let is_safe = self.index() > 0 || vault.keep_finding(key, encoded(finding));
        if self.is_true_of_all(is_safe) == Ok(true) {
            vault.keep_only(key, None);
        }
    }

    /// This process's part of the latest state of which every process has its part.
    pub fn resume(&self, key: &[u8]) -> Result<Option<StateReader>, StopReason> {
        let Some(vault) = &self.vault else { return Ok(None) };
        let (latest, _) = self.generations(&**vault, key)?;
        let reader = latest.map(|generation| vault.open(key, generation)).transpose();
        let reader = self.agree(reader.map_err(|_| StopReason::BadCheckpoint))?;
        Ok(reader.map(|reader| BufReader::with_capacity(BUFFER_BYTES, reader)))
    }

    /// Whether this process would save now. The team saves when any of its processes would.
    pub fn is_save_due(&self) -> bool {
        self.vault.as_ref().is_some_and(|vault| vault.is_due())
    }

    /// Saves a state that is `done` so far. The last one stays until every part of this is safe.
    /// The vault reports a failure, and the search can go on.
    pub fn save(
        &self,
        key: &[u8],
        done: String,
        write: impl Fn(&mut StateWriter) -> io::Result<()>,
    ) {
        let Some(vault) = &self.vault else { return };
        let Ok((latest, unused)) = self.generations(&**vault, key) else { return };
        let is_safe = vault.save(key, unused, &mut |out| {
            let mut out: StateWriter = BufWriter::with_capacity(BUFFER_BYTES, out);
            write(&mut out)?;
            out.flush()
        });
        if let Ok(is_whole) = self.is_true_of_all(is_safe) {
            vault.keep_only(key, if is_whole { Some(unused) } else { latest });
            is_whole.then(|| vault.tell(Event::Saved(done)));
        }
    }

    pub fn tell(&self, event: Event) {
        self.vault.iter().zip([event]).for_each(|(vault, event)| vault.tell(event));
    }

    pub fn is_true_of_all(&self, is_true: bool) -> Result<bool, StopReason> {
        Ok(self
            .gather(Topic::Agreement, (!is_true).then_some(StopReason::BadCheckpoint))?
            .iter()
            .all(Option::is_none))
    }

    /// The latest that every process has, and a number that none has used.
    fn generations(&self, vault: &dyn Vault, key: &[u8]) -> Result<(Option<u64>, u64), StopReason> {
        let all = self.gather(Topic::Generations, vault.generations(key))?;
        let shared =
            all[0].iter().filter(|generation| all.iter().all(|own| own.contains(generation)));
        Ok((
            shared.copied().max(),
            all.iter().flatten().max().map_or(1, |last| last.saturating_add(1)),
        ))
    }
}

impl std::fmt::Debug for LongRun {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "process {} of {}", self.index(), self.size())
    }
}
