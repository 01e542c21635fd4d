//! Times programs and reads their peak memory.

use std::fmt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// A program is run up to three times, until it has had this many seconds, and its best run counts.
const ENOUGH_SECONDS: f64 = 5.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Usage {
    pub(crate) seconds: f64,
    pub(crate) bytes: f64,
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3} s, {:.0} MB", self.seconds, self.bytes / 1e6)
    }
}

pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

/// Standard output goes to the null device.
pub(crate) fn program(path: &Path, arguments: &[impl AsRef<str>]) -> Usage {
    let (mut runs, mut command) = (Vec::<Usage>::new(), Command::new("time"));
    command
        .args(["-f", "%M"])
        .arg(path)
        .args(arguments.iter().map(AsRef::as_ref))
        .stdout(Stdio::null());
    while runs.len() < 3 && runs.iter().map(|run| run.seconds).sum::<f64>() < ENOUGH_SECONDS {
        let (output, seconds) = timed(|| command.output().expect("GNU time is installed"));
        let notes = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{notes}");
        runs.push(Usage {
            seconds,
            bytes: 1024.0 * notes.lines().last().unwrap().parse::<f64>().unwrap(),
        });
    }
    runs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
}

pub(crate) fn hanoi(arguments: &str) -> Usage {
    program(Path::new(env!("CARGO_BIN_EXE_hanoi")), &shlex::split(arguments).unwrap())
}

pub(crate) fn yardstick(name: &str, arguments: &[&str]) -> Option<Usage> {
    Some(program(&Path::new(&std::env::var_os("YARDSTICKS")?).join(name), arguments))
}

pub(crate) fn compare(arguments: &str, others: &[(&str, Option<Usage>)]) {
    let own = hanoi(arguments);
    println!("{arguments}: {own}");
    for (name, other) in others.iter().filter_map(|(name, other)| Some((name, (*other)?))) {
        println!("  {name}: {other}; hanoi is {:.2} times as fast", other.seconds / own.seconds);
    }
}
