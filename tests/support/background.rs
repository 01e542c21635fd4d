//! The binary as a process that a test watches, signals and kills.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::{Run, command};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(180);

pub(crate) struct Background {
    child: Option<Child>,
    /// What has been read of its standard output.
    printed: Vec<u8>,
}

impl Background {
    pub(crate) fn start(folder: &Path, arguments: &str) -> Self {
        let mut command = command(arguments);
        command.current_dir(folder).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self { child: Some(command.spawn().unwrap()), printed: Vec::new() }
    }

    fn child(&mut self) -> &mut Child {
        self.child.as_mut().unwrap()
    }

    /// Waits until `is_met`, and says whether that came before the process ended.
    #[track_caller]
    pub(crate) fn runs_until(&mut self, mut is_met: impl FnMut() -> bool) -> bool {
        let began = Instant::now();
        while self.child().try_wait().unwrap().is_none() {
            if is_met() {
                return true;
            }
            assert!(began.elapsed() < PATIENCE, "it hangs");
            std::thread::sleep(Duration::from_micros(100));
        }
        false
    }

    /// Waits until it catches SIGTERM, which it does from just before its search.
    pub(crate) fn searching(mut self) -> Self {
        let status = format!("/proc/{}/status", self.child().id());
        let is_caught = |text: String| {
            let mask = text.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
            u64::from_str_radix(mask.trim(), 16).unwrap() >> 14 & 1 != 0
        };
        assert!(self.runs_until(|| fs::read_to_string(&status).map_or(true, is_caught)));
        std::thread::sleep(Duration::from_millis(if Path::new("/proc").exists() {
            100
        } else {
            2000
        }));
        self.scheduled()
    }

    /// Waits while a busy machine keeps it from running: until it has had a twentieth of a second
    /// more on a processor, or sleeps, as it does on its own threads or on a full pipe.
    fn scheduled(mut self) -> Self {
        let file = format!("/proc/{}/stat", self.child().id());
        let ticks_if_busy = || {
            let text = fs::read_to_string(&file).ok()?;
            // After the name come the state, ten other fields, and the times in hundredths of a second.
            let fields: Vec<_> = text.rsplit_once(") ")?.1.split(' ').collect();
            let ticks = fields[11..13].iter().map(|ticks| ticks.parse::<u64>().unwrap());
            matches!(fields[0], "R" | "D").then(|| ticks.sum::<u64>())
        };
        if let Some(before) = ticks_if_busy() {
            self.runs_until(|| ticks_if_busy().is_none_or(|ticks| ticks >= before + 5));
        }
        self
    }

    /// Waits until it has begun to print.
    pub(crate) fn printing(mut self) -> Self {
        let mut first = [0];
        self.child().stdout.as_mut().unwrap().read_exact(&mut first).unwrap();
        self.printed.extend(first);
        self
    }

    pub(crate) fn signal(&mut self, name: &str) {
        signal(self.child().id(), name);
    }

    pub(crate) fn finish(mut self) -> Run {
        let mut output = self.child.take().unwrap().wait_with_output().unwrap();
        output.stdout.splice(0..0, self.printed.drain(..));
        Run::of(output)
    }
}

/// With SIGKILL.
impl Drop for Background {
    fn drop(&mut self) {
        self.child.iter_mut().for_each(|child| _ = child.kill().and_then(|()| child.wait()));
    }
}

pub(crate) fn signal(process: u32, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {process}")])
            .status()
            .unwrap()
            .success()
    );
}

/// The generations of the states that process 0 has in a checkpoint.
pub(crate) fn generations(checkpoint: &Path) -> Vec<u64> {
    let names =
        fs::read_dir(checkpoint).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let generation = |name: std::ffi::OsString| {
        name.to_str()?
            .strip_prefix("process-0.")?
            .strip_suffix(".state")?
            .split_once('.')?
            .1
            .parse()
            .ok()
    };
    names.filter_map(generation).collect()
}
