//! The file behind `--hosts`.

use std::path::Path;

use hanoi_rules::{Blaming, Error, Problem, Source, Spans};

const MAX_PROCESSES: usize = 256;
const MAX_FILE_MEBIBYTES: u64 = 2;

/// One `host:port` a line. Comments and blank lines are passed over.
pub(super) fn read(path: &Path) -> Result<Vec<String>, Error> {
    let mut addresses = Vec::<String>::new();
    for line in Source::read(path, MAX_FILE_MEBIBYTES)?.split(|c| c == '\n') {
        let address = line.text().split('#').next().unwrap_or_default().trim();
        if address.is_empty() {
            continue;
        }
        check(address, &addresses).map_err(|problem| problem.at(&line))?;
        addresses.push(address.into());
    }
    Ok(addresses)
}

fn check(address: &str, earlier: &[String]) -> Result<(), Problem> {
    let is_valid = address.rsplit_once(':').is_some_and(|(host, port)| {
        !host.is_empty()
            && !host.contains(char::is_whitespace)
            && port.parse::<u16>().is_ok_and(|port| port > 0)
    });
    if !is_valid {
        Err(Problem::Malformed("expected a host and a port, as in `node1:7101`".into()))
    } else if earlier.iter().any(|other| other.eq_ignore_ascii_case(address)) {
        let reason = "an earlier line has this address; give each process a port of its own";
        Err(Problem::Contradictory(reason.into()))
    } else if earlier.len() == MAX_PROCESSES {
        Err(Problem::out_of_range("processes", 1, MAX_PROCESSES as u64))
    } else {
        Ok(())
    }
}
