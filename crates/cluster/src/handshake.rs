//! Connects every two processes, and lets each see that the other has the same task.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::hosts::{ClusterError, Hosts};

const RETRY_INTERVAL: Duration = Duration::from_millis(20);
/// A caller that says nothing for this long is not a process of this run.
const GREETING_TIMEOUT: Duration = Duration::from_secs(2);
const MAX_GREETING_BYTES: u64 = 1 << 16;

/// What all processes must share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    pub version: String,
    pub puzzle_digest: [u8; 32],
    /// Describes the puzzle in messages.
    pub puzzle: String,
    /// The command, and those of its flags that decide which searches are run.
    pub question: String,
    /// Whether this process's checkpoint is new.
    pub is_new: bool,
    /// Whether it holds a part of a search, which cannot be resumed without all the other parts.
    pub has_saved: bool,
}

/// The first message on a socket, in JSON. Every release must be able to read its first two fields.
#[derive(Debug, Serialize, Deserialize)]
struct Greeting {
    hanoi: String,
    process: usize,
    #[serde(default)]
    details: serde_json::Value,
}

/// Opens a socket to each other process. Each calls those before it in the list, and then accepts
/// calls from the rest, so no two wait for each other.
pub(crate) fn connect(hosts: &Hosts, task: &Task) -> Result<Vec<Option<TcpStream>>, ClusterError> {
    let began = Instant::now();
    let listener = listen(hosts)?;
    let count = hosts.addresses.len();
    let details = serde_json::json!((count, task));
    let own = Greeting { hanoi: task.version.clone(), process: hosts.own, details };

    let mut sockets: Vec<_> = (0..count).map(|_| None).collect();
    let mut mismatch = None;
    while let Some(awaited) = hosts.others().find(|process| sockets[*process].is_none()) {
        let left = hosts.timeout.saturating_sub(began.elapsed());
        if left.is_zero() {
            let missing = ClusterError::Missing(hosts.peer(awaited), hosts.timeout);
            return Err(mismatch.unwrap_or(missing));
        }
        let is_caller = awaited < hosts.own;
        let greeted = if is_caller {
            call(&hosts.addresses[awaited]).and_then(|socket| greet(socket, &own, left))
        } else {
            let timeout = left.min(GREETING_TIMEOUT);
            listener.accept().and_then(|(socket, _)| answer(socket, &own, timeout))
        };
        let Ok((socket, other)) = greeted else {
            std::thread::sleep(RETRY_INTERVAL);
            continue;
        };
        // Later processes may call in any order. All the earlier ones are connected by then.
        let is_unconnected = sockets.get(other.process).is_some_and(Option::is_none);
        let may_call = other.process > hosts.own && is_unconnected;
        let is_expected = if is_caller { other.process == awaited } else { may_call };
        if !is_expected {
            let what = format!(
                "a process that calls itself {} in its place; check the hosts files and each `{}`",
                other.process, hosts.process_field
            );
            return Err(ClusterError::Different(hosts.peer(awaited), what));
        }
        // A mismatch is reported only at the end, so that the others learn of it too.
        if let Some(what) = difference(&other, task, count) {
            mismatch.get_or_insert(ClusterError::Different(hosts.peer(other.process), what));
        }
        sockets[other.process] = Some(socket);
    }
    mismatch.map_or(Ok(sockets), Err)
}

/// The listener does not block, so that waiting for a call can time out.
fn listen(hosts: &Hosts) -> Result<TcpListener, ClusterError> {
    let address = &hosts.addresses[hosts.own];
    let failed = |error: io::Error| ClusterError::Listen {
        process: hosts.own,
        address: address.clone(),
        reason: error.to_string(),
    };
    let listener = TcpListener::bind(address).map_err(failed)?;
    listener.set_nonblocking(true).map_err(failed)?;
    Ok(listener)
}

fn call(address: &str) -> io::Result<TcpStream> {
    let connect = |address| TcpStream::connect_timeout(&address, GREETING_TIMEOUT).ok();
    address.to_socket_addrs()?.find_map(connect).ok_or(io::ErrorKind::NotConnected.into())
}

/// The caller speaks first.
fn greet(
    socket: TcpStream,
    own: &Greeting,
    timeout: Duration,
) -> io::Result<(TcpStream, Greeting)> {
    send_greeting(&socket, own)?;
    let other = read_greeting(&socket, timeout)?;
    Ok((socket, other))
}

/// A caller that is too slow gets no answer, and so knows that it must call again.
fn answer(
    socket: TcpStream,
    own: &Greeting,
    timeout: Duration,
) -> io::Result<(TcpStream, Greeting)> {
    socket.set_nonblocking(false)?;
    let other = read_greeting(&socket, timeout)?;
    send_greeting(&socket, own)?;
    Ok((socket, other))
}

fn send_greeting(mut socket: &TcpStream, own: &Greeting) -> io::Result<()> {
    socket.set_nodelay(true)?;
    socket.write_all(&serde_json::to_vec(own)?)
}

fn read_greeting(socket: &TcpStream, timeout: Duration) -> io::Result<Greeting> {
    socket.set_read_timeout(Some(timeout))?;
    // The reader is unbuffered and stops at the closing brace, since the rest belongs to timely.
    let mut reader = serde_json::Deserializer::from_reader(socket.take(MAX_GREETING_BYTES));
    Ok(Greeting::deserialize(&mut reader)?)
}

/// Says how the other process's task differs, in words that follow "it has".
fn difference(other: &Greeting, own: &Task, count: usize) -> Option<String> {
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
    } else if task.question != own.question {
        Some(format!("another question: `{}`, where this has `{}`", task.question, own.question))
    } else {
        None
    }
}
