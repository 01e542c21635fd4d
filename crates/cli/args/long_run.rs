//! The flags for searches that take hours, or several machines.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use hanoi_cluster::Roster;

use super::hosts;
use super::limits::duration;
use crate::failure::Failure;

#[derive(Debug, Args)]
#[command(next_help_heading = "Long runs")]
pub(crate) struct LongRunArgs {
    /// Save the search and the terms found in this folder. The same command then resumes
    #[arg(long, value_name = "DIR")]
    pub(crate) checkpoint: Option<PathBuf>,
    /// How often to save, besides at Ctrl-C, SIGTERM or a limit [default: 5m, or longer if saving is slow]
    #[arg(long, value_name = "TIME", value_parser = duration, requires = "checkpoint")]
    pub(crate) checkpoint_every: Option<Duration>,
    /// Share the search among the processes in this file, one host:port a line. Their traffic is neither encrypted nor authenticated
    #[arg(long, value_name = "FILE", requires = "process")]
    hosts: Option<PathBuf>,
    /// Which line of the hosts file this process is, from 0. Process 0 prints the result
    #[arg(long, value_name = "I", requires = "hosts", allow_negative_numbers = true)]
    process: Option<usize>,
    /// How long another process may take to turn up, or be silent
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = patience)]
    peer_timeout: Duration,
}

fn patience(text: &str) -> Result<Duration, String> {
    let patience = duration(text)?;
    let range = Duration::from_secs(1)..=Duration::from_secs(24 * 3600);
    range.contains(&patience).then_some(patience).ok_or_else(|| "it must be from 1s to 24h".into())
}

impl LongRunArgs {
    pub(crate) fn roster(&self) -> Result<Option<Roster>, Failure> {
        let (Some(path), Some(own)) = (&self.hosts, self.process) else { return Ok(None) };
        let addresses = hosts::read(path)?;
        match addresses.len().checked_sub(1) {
            None => Err(Failure::Request(format!(
                "{} lists no process; write one host:port a line",
                path.display()
            ))),
            Some(last) if own > last => Err(Failure::Request(format!(
                "`--process` is out of range: {} has the processes 0 to {last}",
                path.display()
            ))),
            Some(_) => Ok(Some(Roster { addresses, own, patience: self.peer_timeout })),
        }
    }
}
