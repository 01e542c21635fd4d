//! `check --run`: a program's output, under limits of time and size. It is no sandbox.

use std::io::{self, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use hanoi_grade::{Grade, Verdict};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::entry::Entry;
use super::examiner::Examiner;
use crate::failure::Failure;
use crate::signals;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
const POLL: Duration = Duration::from_millis(2);
const KEPT_ERROR_BYTES: u64 = 1 << 16;

pub(super) struct Program {
    words: Vec<String>,
    time_limit: Duration,
    output_limit: ByteSize,
    /// The program has a process group of its own, which a Ctrl-C at the terminal does not reach.
    is_signalled: Arc<AtomicBool>,
    is_idle: Arc<AtomicBool>,
}

impl Program {
    pub(super) fn new(
        command: &str,
        time_limit: Option<Duration>,
        output_limit: ByteSize,
    ) -> Result<Self, Failure> {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        let words = words.ok_or_else(|| {
            Failure::Request("`--run` needs a command, with each quote in it closed".into())
        })?;
        let is_idle = Arc::new(AtomicBool::new(true));
        let (is_signalled, time_limit) =
            (signals::defer(&is_idle)?, time_limit.unwrap_or(DEFAULT_TIME_LIMIT));
        Ok(Self { words, time_limit, output_limit, is_idle, is_signalled })
    }

    pub(super) fn grade(&self, examiner: &Examiner) -> Result<Entry, Failure> {
        let disks = examiner.puzzle().board().disks().sizes().to_string();
        let words: Vec<String> =
            self.words.iter().map(|word| word.replace("{n}", &disks)).collect();
        let cannot_run =
            |error: io::Error| Failure::Request(format!("cannot run `{}`: {error}", words[0]));
        // Files in the place of pipes: nothing that the program leaves behind can then keep this one waiting.
        let (mut output, mut errors) =
            (tempfile::tempfile().map_err(cannot_run)?, tempfile::tempfile().map_err(cannot_run)?);
        let (to_output, to_errors) =
            (output.try_clone().map_err(cannot_run)?, errors.try_clone().map_err(cannot_run)?);
        let mut command = CommandWrap::with_new(&words[0], |command| {
            command.args(&words[1..]).stdin(Stdio::piped()).stdout(to_output).stderr(to_errors);
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());

        self.is_idle.store(false, Relaxed);
        let mut child = command.spawn().map_err(cannot_run)?;
        // A program need not read its input.
        _ = child.stdin().take().map(|mut input| writeln!(input, "{disks}"));
        let is_flooding = || {
            [&output, &errors].iter().any(|file| {
                file.metadata().is_ok_and(|file| file.len() > self.output_limit.as_u64())
            })
        };
        let status = self.wait(&mut *child, is_flooding).map_err(cannot_run)?;
        let trouble = match status {
            _ if is_flooding() => Some((
                "output-limit",
                format!(
                    "the program's output passed the limit of {}, and it was stopped",
                    self.output_limit
                ),
            )),
            None => Some((
                "timed-out",
                format!(
                    "the program timed out after {}",
                    humantime::format_duration(self.time_limit)
                ),
            )),
            Some(status) if !status.success() => Some((
                "crashed",
                format!("the program crashed ({status}){}", last_words(&mut errors)),
            )),
            Some(_) => None,
        };
        io::Seek::rewind(&mut output)?;
        let grade = examiner.grade(output.take(self.output_limit.as_u64()))?;
        let name = format!("n = {disks}");
        let Some((run, reason)) = trouble else {
            return Ok(Entry {
                run: Some("ok"),
                ..Entry::new(name, grade, Some(examiner.puzzle()))
            });
        };
        // An illegal move stays one however the run ends. Any other verdict would need the whole list.
        let grade = match grade.verdict {
            Verdict::Illegal => Grade {
                reason: grade.reason.as_ref().map(|fault| format!("{fault}; and {reason}")),
                ..grade
            },
            _ => Grade {
                length: grade.length,
                optimum: grade.optimum,
                read_as: grade.read_as,
                ..Grade::unreadable(reason)
            },
        };
        Ok(Entry { run: Some(run), ..Entry::new(name, grade, Some(examiner.puzzle())) })
    }

    /// `None` if it had to be stopped. Either way its whole process group ends here.
    fn wait(
        &self,
        child: &mut dyn ChildWrapper,
        is_flooding: impl Fn() -> bool,
    ) -> io::Result<Option<ExitStatus>> {
        let started = Instant::now();
        let status = loop {
            let status = child.try_wait()?;
            if status.is_some()
                || started.elapsed() > self.time_limit
                || is_flooding()
                || self.is_signalled.load(Relaxed)
            {
                break status;
            }
            thread::sleep(POLL);
        };
        // This fails only where the group is gone already.
        _ = child.kill();
        self.is_idle.store(true, Relaxed);
        if self.is_signalled.load(Relaxed) {
            signals::exit();
        }
        Ok(status)
    }
}

/// The last line of what a program wrote to standard error.
fn last_words(errors: &mut std::fs::File) -> String {
    let mut bytes = Vec::new();
    let tail = errors.metadata().map_or(0, |file| file.len().saturating_sub(KEPT_ERROR_BYTES));
    _ = io::Seek::seek(errors, io::SeekFrom::Start(tail))
        .and_then(|_| errors.take(KEPT_ERROR_BYTES).read_to_end(&mut bytes));
    let text = String::from_utf8_lossy(&bytes);
    text.trim().lines().last().map_or_else(String::new, |line| {
        format!(": {}", line.chars().take(200).collect::<String>())
    })
}
