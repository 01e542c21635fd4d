//! The binary on a real pseudo-terminal, with an emulator to see what a user would.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

const ROWS: u16 = 30;
const COLUMNS: u16 = 100;
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) struct Session {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    written: Vec<u8>,
    modes_before: String,
}

pub(crate) struct Ending {
    pub(crate) code: u32,
    pub(crate) screen: String,
    /// All that the program sent.
    pub(crate) written: String,
    /// Whether the modes, the cursor and the screen are as they were.
    pub(crate) is_restored: bool,
}

impl Session {
    pub(crate) fn start(arguments: &str, variables: &[(&str, &str)]) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize { rows: ROWS, cols: COLUMNS, ..PtySize::default() })
            .unwrap();
        let modes_before = format!("{:?}", pair.master.get_termios());
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_hanoi"));
        command.args(shlex::split(arguments).unwrap());
        [("TERM", "xterm-256color"), ("NO_COLOR", "")]
            .iter()
            .chain(variables)
            .for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (send, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                _ = send.send(buffer[..count].to_vec());
            }
        });
        let (keys, emulator) =
            (pair.master.take_writer().unwrap(), vt100::Parser::new(ROWS, COLUMNS, 0));
        Self {
            master: pair.master,
            child,
            keys,
            output,
            emulator,
            written: Vec::new(),
            modes_before,
        }
    }

    /// Takes in more output. `false` once the program has ended.
    #[track_caller]
    fn read(&mut self) -> bool {
        let bytes = self.output.recv_timeout(PATIENCE);
        assert_ne!(bytes, Err(RecvTimeoutError::Timeout), "{}", self.emulator.screen().contents());
        let Ok(bytes) = bytes else { return false };
        self.emulator.process(&bytes);
        self.written.extend(bytes);
        true
    }

    /// Types `keys`, and waits until the screen shows `text`.
    #[track_caller]
    pub(crate) fn after(mut self, keys: &str, text: &str) -> Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        while !self.emulator.screen().contents().contains(text) {
            assert!(self.read(), "no `{text}` in\n{}", self.emulator.screen().contents());
        }
        self
    }

    pub(crate) fn signal(self, name: &str) -> Self {
        super::background::signal(self.child.process_id().unwrap(), name);
        self
    }

    #[track_caller]
    pub(crate) fn finish(mut self) -> Ending {
        while self.read() {}
        let (code, screen) = (self.child.wait().unwrap().exit_code(), self.emulator.screen());
        let has_modes = format!("{:?}", self.master.get_termios()) == self.modes_before;
        Ending {
            code,
            screen: screen.contents(),
            written: String::from_utf8(self.written).unwrap(),
            is_restored: has_modes && !screen.alternate_screen() && !screen.hide_cursor(),
        }
    }
}
