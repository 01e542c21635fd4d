//! Times programs and reads their peak memory.

use std::fmt;
use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;

const HANOI: &str = env!("CARGO_BIN_EXE_hanoi");
/// Work is repeated until it has had this many runs or seconds, and its best run counts.
const MOST_RUNS: u32 = 5;
const ENOUGH_SECONDS: f64 = 10.0;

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

/// A folder for files, with the yardsticks in it if their sources were given.
#[derive(Debug)]
pub(crate) struct Bench {
    scratch: TempDir,
}

impl Bench {
    pub(crate) fn new(prototypes: Option<&Path>) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        for (compiler, source) in [("cc", "plain.c"), ("cc", "sweep.c"), ("c++", "fold.cpp")] {
            let Some(source) = prototypes.map(|folder| folder.join(source)) else { break };
            let mut command = Command::new(compiler);
            command.args(["-O3", "-march=native", "-DK=8"]).arg(&source).arg("-o");
            if !command
                .arg(scratch.path().join(source.file_stem().unwrap()))
                .status()
                .unwrap()
                .success()
            {
                println!("{} does not build, so it is left out", source.display());
            }
        }
        Self { scratch }
    }

    pub(crate) fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    pub(crate) fn yardstick(&self, name: &str, arguments: &[&str]) -> Option<Usage> {
        let path = self.scratch().join(name);
        path.exists().then(|| program(&path, arguments))
    }
}

/// The result, and the seconds of the best run.
pub(crate) fn timed<T>(mut work: impl FnMut() -> T) -> (T, f64) {
    let (began, mut best) = (Instant::now(), f64::INFINITY);
    for run in 1.. {
        let (start, result) = (Instant::now(), work());
        best = best.min(start.elapsed().as_secs_f64());
        if run == MOST_RUNS || began.elapsed().as_secs_f64() > ENOUGH_SECONDS {
            return (result, best);
        }
    }
    unreachable!("the last run returns")
}

/// Standard output goes to the null device.
fn run(path: &Path, arguments: &[impl AsRef<str>], exit_code: i32) -> Usage {
    let (mut command, began) = (Command::new("time"), Instant::now());
    command.args(["-f", "%M"]).arg(path).args(arguments.iter().map(AsRef::as_ref));
    let output = command.stdout(Stdio::null()).output().expect("GNU time is installed");
    let (seconds, notes) = (began.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
    assert_eq!(output.status.code(), Some(exit_code), "{notes}");
    Usage { seconds, bytes: 1024.0 * notes.lines().last().unwrap().parse::<f64>().unwrap() }
}

fn best_run(path: &Path, arguments: &[impl AsRef<str>], exit_code: i32) -> Usage {
    let (usage, seconds) = timed(|| run(path, arguments, exit_code));
    Usage { seconds, ..usage }
}

pub(crate) fn program(path: &Path, arguments: &[impl AsRef<str>]) -> Usage {
    best_run(path, arguments, 0)
}

pub(crate) fn hanoi(arguments: &str) -> Usage {
    hanoi_exiting(arguments, 0)
}

pub(crate) fn hanoi_exiting(arguments: &str, exit_code: i32) -> Usage {
    best_run(Path::new(HANOI), &shlex::split(arguments).unwrap(), exit_code)
}

/// Saves what `hanoi` prints.
pub(crate) fn print(arguments: &str, path: &Path) {
    let mut command = Command::new(HANOI);
    command.args(shlex::split(arguments).unwrap()).stdout(File::create(path).unwrap());
    assert!(command.output().unwrap().status.success());
}

/// One run of `hanoi`.
pub(crate) fn once(arguments: &str, exit_code: i32) -> Usage {
    run(Path::new(HANOI), &shlex::split(arguments).unwrap(), exit_code)
}

pub(crate) fn compare(arguments: &str, others: &[(&str, Option<Usage>)]) {
    let own = hanoi(arguments);
    println!("{arguments}: {own}");
    for (name, other) in others.iter().filter_map(|(name, other)| Some((name, (*other)?))) {
        println!("  {name}: {other}; hanoi is {:.2} times as fast", other.seconds / own.seconds);
    }
}
