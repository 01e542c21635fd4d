//! The one file that says what a folder holds. To replace it is what makes a save take effect.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use hanoi_search::encoded;

use crate::{Digest, Refusal};

const MAGIC: &[u8] = b"hanoi checkpoint\n";
/// It covers the states and the findings too.
const VERSION: u32 = 1;

/// What a folder is for.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Purpose {
    /// Of the puzzle, or of the variant where several sizes are measured.
    pub digest: Digest,
    /// The same for a reader.
    pub description: String,
    pub processes: u32,
}

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub(crate) struct Manifest {
    pub(crate) purpose: Purpose,
    pub(crate) states: Vec<State>,
    pub(crate) findings: BTreeMap<Digest, Vec<u8>>,
}

/// A file with one process's part of an unfinished search.
#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub(crate) struct State {
    pub(crate) search: Digest,
    pub(crate) generation: u64,
    pub(crate) bytes: u64,
    pub(crate) checksum: u32,
}

impl Manifest {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &encoded(&(VERSION, self))].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub(crate) fn from_bytes(bytes: &[u8], name: &str) -> Result<Self, Refusal> {
        let damaged = || Refusal::Damaged(format!("{name} does not match its checksum"));
        let (checked, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
        let is_whole = crc32fast::hash(checked) == u32::from_le_bytes(*checksum);
        let rest = checked.strip_prefix(MAGIC).filter(|_| is_whole);
        let (version, rest) = rest.and_then(<[u8]>::split_first_chunk).ok_or_else(damaged)?;
        match u32::from_le_bytes(*version) {
            VERSION => borsh::from_slice(rest)
                .map_err(|error| Refusal::Damaged(format!("{name}: {error}"))),
            other => Err(Refusal::Version { found: other, known: VERSION }),
        }
    }
}
