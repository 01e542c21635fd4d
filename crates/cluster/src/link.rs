//! A socket that timely can use without panicking.
//!
//! Timely's network threads panic on any error. So an error is noted here and never returned: a
//! write is swallowed, and a reader sleeps for the little time that the process has left.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use timely::communication::allocator::zero_copy::stream::Stream;

#[derive(Debug, Default)]
pub(crate) struct Health {
    /// When reading failed, and whether that was because nothing came in time.
    pub(crate) failure: OnceLock<(Instant, bool)>,
    /// Whether all that there is to send has been sent, or never can be.
    pub(crate) is_drained: AtomicBool,
}

#[derive(Debug)]
pub(crate) struct Link {
    pub(crate) socket: TcpStream,
    pub(crate) health: Arc<Health>,
}

impl Read for Link {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let is_timeout = match self.socket.read(buffer).map_err(|error| error.kind()) {
            Ok(count @ 1..) => return Ok(count),
            Err(io::ErrorKind::Interrupted) => return self.read(buffer),
            ending => matches!(ending, Err(io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut)),
        };
        _ = self.health.failure.set((Instant::now(), is_timeout));
        loop {
            std::thread::park();
        }
    }
}

impl Write for Link {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.socket.write_all(bytes).is_err() {
            self.health.is_drained.store(true, SeqCst);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Link {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(Self { socket: self.socket.try_clone()?, health: Arc::clone(&self.health) })
    }

    fn set_nonblocking(&self, is_nonblocking: bool) -> io::Result<()> {
        self.socket.set_nonblocking(is_nonblocking)
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        _ = self.socket.shutdown(how);
        self.health.is_drained.store(true, SeqCst);
        Ok(())
    }
}
