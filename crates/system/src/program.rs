//! Runs a program under limits of time and size. It is no sandbox.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use hanoi_api::{Program, ProgramEnding, ProgramOutput};
use process_wrap::std::CommandWrap;

const POLL: Duration = Duration::from_millis(2);
const KEPT_ERROR_BYTES: u64 = 1 << 16;

/// The program gets a process group of its own, or on Windows a job, all of which is ended here. A
/// Ctrl-C at the terminal does not reach that group, so the caller sets `must_stop`.
pub fn run(program: &Program, must_stop: &AtomicBool) -> io::Result<ProgramOutput> {
    // With pipes, a child that the program leaves behind could keep this process waiting.
    let mut stdout = tempfile::tempfile()?;
    let stderr = tempfile::tempfile()?;
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(program.input.as_bytes())?;
    stdin.rewind()?;
    let mut command = std::process::Command::new(&program.words[0]);
    command.args(&program.words[1..]).stdin(stdin);
    command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);

    let mut child = command.spawn()?;
    let is_too_long =
        |file: &File| file.metadata().is_ok_and(|file| file.len() > program.output_limit);
    let has_printed_too_much = || is_too_long(&stdout) || is_too_long(&stderr);
    let started = Instant::now();
    let status = loop {
        // The time is read first, so that a delay here cannot make a finished program late.
        let is_late = started.elapsed() > program.time_limit;
        let status = child.try_wait();
        if !matches!(status, Ok(None))
            || is_late
            || has_printed_too_much()
            || must_stop.load(Relaxed)
        {
            break status;
        }
        std::thread::sleep(POLL);
    };
    // This fails only where the group is gone already.
    _ = child.kill();

    let ending = match status? {
        _ if has_printed_too_much() => ProgramEnding::PrintedTooMuch,
        None => ProgramEnding::TimedOut,
        Some(status) => status
            .code()
            .map_or_else(|| ProgramEnding::Killed(status.to_string()), ProgramEnding::Exited),
    };
    stdout.rewind()?;
    Ok(ProgramOutput { ending, stdout: Box::new(stdout), stderr: tail(stderr)? })
}

fn tail(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(KEPT_ERROR_BYTES)))?;
    file.take(KEPT_ERROR_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
