//! Connects every two processes, and lets each see that the other has the same task.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::{Fault, Roster};

const RETRY: Duration = Duration::from_millis(20);
/// A caller that says nothing for this long is none of ours.
const GREETING_TIME: Duration = Duration::from_secs(2);
const MAX_GREETING_BYTES: u64 = 1 << 16;

/// What all processes must share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    pub version: String,
    pub puzzle_digest: [u8; 32],
    /// The puzzle for a reader.
    pub puzzle: String,
    /// The command, and those of its flags that decide which searches are run.
    pub question: String,
    /// Whether its checkpoint is new, and whether that holds a part of a search. A search cannot
    /// be resumed without all its parts.
    pub is_new: bool,
    pub has_saved: bool,
}

/// In JSON. Every release must be able to read its first two fields.
#[derive(Debug, Serialize, Deserialize)]
struct Greeting {
    hanoi: String,
    process: usize,
    #[serde(default)]
    details: serde_json::Value,
}

/// A socket for each other process. Each calls those before it in the list, and is called by the rest.
pub(crate) fn meet(roster: &Roster, task: &Task) -> Result<Vec<Option<TcpStream>>, Fault> {
    let (began, address, count) =
        (Instant::now(), &roster.addresses[roster.own], roster.addresses.len());
    let time_left = || roster.patience.checked_sub(began.elapsed()).filter(|left| !left.is_zero());
    let listener = TcpListener::bind(address)
        .and_then(|listener| listener.set_nonblocking(true).map(|()| listener));
    let listener = listener.map_err(|error| Fault::Listen {
        process: roster.own,
        address: address.clone(),
        reason: error.to_string(),
    })?;
    let own = Greeting {
        hanoi: task.version.clone(),
        process: roster.own,
        details: serde_json::json!((count, task)),
    };

    let (mut sockets, mut difference): (Vec<_>, _) = ((0..count).map(|_| None).collect(), None);
    while let Some(awaited) = roster.others().find(|process| sockets[*process].is_none()) {
        let Some(left) = time_left() else {
            return Err(difference.unwrap_or(Fault::Missing(roster.peer(awaited), roster.patience)));
        };
        let met = match awaited < roster.own {
            true => call(&roster.addresses[awaited]).and_then(|socket| greet(socket, &own, left)),
            false => listener
                .accept()
                .and_then(|(socket, _)| greet(socket, &own, left.min(GREETING_TIME))),
        };
        let Ok((socket, other)) = met else {
            std::thread::sleep(RETRY);
            continue;
        };
        let is_expected = match awaited < roster.own {
            true => other.process == awaited,
            false => {
                other.process > roster.own
                    && sockets.get(other.process).is_some_and(Option::is_none)
            }
        };
        if !is_expected {
            let what = format!(
                "a process that calls itself {} in its place; check the hosts files and each `--process`",
                other.process
            );
            return Err(Fault::Different(roster.peer(awaited), what));
        }
        // The meeting goes on, so that the others learn of the difference too.
        let found = differs(&other, task, count)
            .map(|what| Fault::Different(roster.peer(other.process), what));
        (difference, sockets[other.process]) = (difference.or(found), Some(socket));
    }
    difference.map_or(Ok(sockets), Err)
}

fn call(address: &str) -> io::Result<TcpStream> {
    let mut sockets = address
        .to_socket_addrs()?
        .filter_map(|address| TcpStream::connect_timeout(&address, GREETING_TIME).ok());
    sockets.next().ok_or_else(|| io::ErrorKind::NotConnected.into())
}

fn greet(
    mut socket: TcpStream,
    own: &Greeting,
    patience: Duration,
) -> io::Result<(TcpStream, Greeting)> {
    socket.set_nonblocking(false)?;
    socket.set_nodelay(true)?;
    socket.set_read_timeout(Some(patience))?;
    socket.write_all(&serde_json::to_vec(own)?)?;
    // It reads byte by byte and stops at the closing brace, for what follows belongs to timely.
    let other = Greeting::deserialize(&mut serde_json::Deserializer::from_reader(
        (&socket).take(MAX_GREETING_BYTES),
    ))?;
    Ok((socket, other))
}

fn differs(other: &Greeting, own: &Task, count: usize) -> Option<String> {
    let details =
        <(usize, Task)>::deserialize(&other.details).ok().filter(|_| other.hanoi == own.version);
    let Some((listed, task)) = details else {
        return Some(format!("version {} of hanoi, and this is {}", other.hanoi, own.version));
    };
    if listed != count {
        Some(format!("a hosts file of {listed} processes, and this one lists {count}"))
    } else if task.puzzle_digest != own.puzzle_digest {
        Some(format!("another puzzle ({})", task.puzzle))
    } else if task.is_new && own.has_saved {
        Some("lost its part of the checkpoint; give it the folder that it saved in, or remove all parts".into())
    } else if task.has_saved && own.is_new && task.question == own.question {
        Some("a part of a checkpoint, and this process has none; give it the folder that it saved in".into())
    } else {
        (task.question != own.question).then(|| {
            format!("another question: `{}`, where this has `{}`", task.question, own.question)
        })
    }
}
