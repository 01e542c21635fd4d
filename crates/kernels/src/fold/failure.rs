//! Why an attempt with one width of lane has no result.

use hanoi_search::StopReason;

#[derive(Debug)]
pub(super) enum Failure {
    /// The costs outgrew the lanes.
    Overflow,
    Stopped(StopReason),
}

impl From<StopReason> for Failure {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

/// The result of the first of the `attempts` whose lanes are wide enough, if any has such.
pub(super) fn first_that_fits<T>(
    attempts: impl Iterator<Item = Result<T, Failure>>,
) -> Result<Option<T>, StopReason> {
    for attempt in attempts {
        match attempt {
            Err(Failure::Overflow) => {}
            Err(Failure::Stopped(reason)) => return Err(reason),
            Ok(result) => return Ok(Some(result)),
        }
    }
    Ok(None)
}
