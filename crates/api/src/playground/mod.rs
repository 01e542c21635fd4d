//! The jobs of the playground. Each takes JSON and gives JSON, as `web/src/engine/jobs.ts` declares it.

mod claim;
mod edit;
mod overview;
mod play;
mod routes;
mod solution;

use serde_json::{Value, json};

use crate::by_name::run_main_job;
use crate::{Error, Host, read_request};

/// It also has `solve`, `sequence`, `formula` and `check`, as [`crate::run_job`] does.
/// `on_term` is given each term of a sequence as it is found.
pub fn run(
    job: &str,
    request: &str,
    host: &dyn Host,
    on_term: &mut dyn FnMut(&Value),
) -> Result<Value, Error> {
    match job {
        "catalogue" => overview::catalogue(host),
        "overview" => overview::overview(&read_request(request, host)?, host),
        "edit" => Ok(edit::edit(&read_request(request, host)?, host)?.into()),
        "claim" => claim::test(read_request(request, host)?, host),
        "play" => play::play(&read_request(request, host)?, host),
        "solution" => solution::solution(&read_request(request, host)?, host),
        "export_solution" => Ok(solution::export(&read_request(request, host)?, host)?.into()),
        _ => {
            let response = run_main_job(job, request, host, on_term)?;
            Ok(json!({ "report": response.report, "lines": response.lines }))
        }
    }
}
