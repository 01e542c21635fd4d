//! Runs a job by its name, with JSON in and out, for the fronts that are in other languages.

use std::sync::atomic::Ordering::Relaxed;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use serde_path_to_error::Segment;

use crate::{
    Conclusion, Error, Frames, GraphFormat, GraphRequest, Host, Moves, Partial, SolveReport, jobs,
};

/// The solutions of one response are all held at once.
const MAX_SOLUTIONS: usize = 100_000;

#[derive(Debug, Default)]
pub struct Response {
    /// The JSON of the command line, without the lists of `moves`.
    pub report: Value,
    /// The result in words.
    pub lines: Vec<String>,
    pub conclusion: Conclusion,
    /// The moves of the solution, or of each solution. They may be far too many for JSON.
    pub moves: Vec<Moves>,
    pub frames: Option<Frames>,
}

impl Response {
    fn new(
        report: &impl Serialize,
        lines: impl IntoIterator<Item = String>,
        conclusion: Conclusion,
    ) -> Self {
        Self { report: json!(report), lines: Vec::from_iter(lines), conclusion, ..Self::default() }
    }
}

/// Reads a request. An error names the field at fault in the front's spelling.
pub fn read_request<T: DeserializeOwned>(text: &str, host: &dyn Host) -> Result<T, Error> {
    let value: Value = serde_json::from_str(text)
        .map_err(|error| Error::Request(format!("the request cannot be read: {error}")))?;
    serde_path_to_error::deserialize(value).map_err(|error| {
        let key = error.path().iter().rev().find_map(|segment| match segment {
            Segment::Map { key } | Segment::Enum { variant: key } => Some(key.as_str()),
            _ => None,
        });
        let field = host.spelling().field(key.unwrap_or("request"));
        Error::Request(format!("`{field}`: {}", error.inner()))
    })
}

/// `on_term` is given each term of `sequence` as soon as it is known.
pub fn run_job(
    job: &str,
    request: &str,
    host: &dyn Host,
    on_term: &mut dyn FnMut(&Value),
) -> Result<Response, Error> {
    Ok(match job {
        "verify" => {
            let report = jobs::verify(&read_request(request, host)?, host, &mut |_| Ok(()))?;
            let lines = report.claims.iter().flat_map(|claim| claim.lines.clone());
            Response::new(&report, lines, report.conclusion)
        }
        "graph" => graph(request, host)?,
        "explore" => {
            let report = jobs::explore(&read_request(request, host)?, host)?;
            Response::new(&report, [report.summary.clone()], report.conclusion)
        }
        "audit" => {
            let report = jobs::audit(&read_request(request, host)?, host)?;
            Response::new(
                &report,
                report.lines().into_iter().chain(report.summary()),
                report.conclusion(),
            )
        }
        "show" => {
            let report = jobs::show(&read_request(request, host)?, host)?;
            let mut response = Response::new(&report, report.summary.clone(), report.conclusion);
            response.report["frames"] = json!(report.frames);
            Response { frames: Some(report.frames), ..response }
        }
        "pose" => {
            let report = jobs::pose(&read_request(request, host)?, host)?;
            Response::new(&report, None, report.conclusion)
        }
        "export" => Response::new(
            &jobs::export(&read_request(request, host)?, host)?,
            None,
            Conclusion::Yes,
        ),
        "describe" => {
            let report = jobs::describe(&read_request(request, host)?, host)?;
            Response::new(&report, report.lines(), Conclusion::Yes)
        }
        "variants" => Response::new(&jobs::list_variants(host)?, None, Conclusion::Yes),
        "rules" => {
            let RulesRequest { kind } = read_request(request, host)?;
            Response::new(&jobs::list_rules(kind.as_deref(), host)?, None, Conclusion::Yes)
        }
        "schema" => Response::new(&jobs::schema(host), None, Conclusion::Yes),
        _ => run_main_job(job, request, host, on_term)?,
    })
}

/// The jobs that the playground has too. They stand apart so that its download holds no others.
pub(crate) fn run_main_job(
    job: &str,
    request: &str,
    host: &dyn Host,
    on_term: &mut dyn FnMut(&Value),
) -> Result<Response, Error> {
    Ok(match job {
        "solve" => solution(jobs::solve(&read_request(request, host)?, host)?, host)?,
        "sequence" => terms(request, host, on_term)?,
        "check" => grades(request, host)?,
        "formula" => {
            let report = jobs::formula(&read_request(request, host)?, host)?;
            Response::new(
                &report,
                [report.lines(), vec![report.summary.clone()]].concat(),
                report.conclusion(),
            )
        }
        _ => return Err(Error::Request(format!("there is no job `{job}`"))),
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesRequest {
    kind: Option<String>,
}

fn solution(mut report: SolveReport, host: &dyn Host) -> Result<Response, Error> {
    let mut moves = Vec::from_iter(report.moves.take());
    let solutions = report.solutions.take();
    let mut response = Response::new(&report, report.summary.clone(), report.conclusion);
    if let Some(solutions) = solutions {
        let written = solutions.for_each(&report.budget, |solution| {
            if moves.len() == MAX_SOLUTIONS {
                let limit = host.spelling().field("limit");
                return Err(Error::Request(format!(
                    "up to {MAX_SOLUTIONS} solutions can be listed; give a `{limit}`"
                )));
            }
            moves.push(solution);
            Ok(())
        })?;
        response.report["solutions"] =
            moves.iter().map(|moves| json!(jobs::ListedSolution::without_moves(moves))).collect();
        if let Some(partial) = written.partial() {
            partial.fields().into_iter().for_each(|(name, value)| response.report[name] = value);
            response.lines.push(partial.sentence());
            response.conclusion = Partial::CONCLUSION;
        }
    }
    Ok(Response { moves, ..response })
}

fn terms(
    request: &str,
    host: &dyn Host,
    on_term: &mut dyn FnMut(&Value),
) -> Result<Response, Error> {
    let (mut terms, mut lines) = (Vec::new(), Vec::new());
    let report = jobs::sequence(
        &read_request(request, host)?,
        host,
        Some(&mut |term| {
            terms.push(json!(term));
            terms.last().into_iter().for_each(&mut *on_term);
            lines.push(term.line());
            Ok(())
        }),
    )?;
    let mut response =
        Response::new(&report, lines.into_iter().chain(report.guess_line()), report.conclusion);
    response.report["terms"] = terms.into();
    Ok(response)
}

/// The report is a list, with each grade's own lines beside it.
fn grades(request: &str, host: &dyn Host) -> Result<Response, Error> {
    let mut grades = Vec::new();
    let interrupt = host.interrupt();
    let report = jobs::check(&read_request(request, host)?, host, &mut |list| {
        if interrupt.load(Relaxed) {
            return Err(Error::Request("the grading was interrupted".into()));
        }
        grades.push(json!({ "grade": list, "lines": list.lines() }));
        Ok(())
    })?;
    Ok(Response {
        report: grades.into(),
        lines: report.summary(),
        conclusion: report.conclusion,
        ..Response::default()
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FormattedGraphRequest {
    graph: GraphRequest,
    format: GraphFormat,
}

/// In any format but JSON, the report is the text of the file.
fn graph(request: &str, host: &dyn Host) -> Result<Response, Error> {
    let FormattedGraphRequest { graph, format } = read_request(request, host)?;
    let mut report = jobs::graph(&graph, host)?;
    let mut text = Vec::new();
    if format != GraphFormat::Json {
        report.write(&mut text, format)?;
    }
    Ok(match text.is_empty() {
        true => Response::new(&report, report.summary(), report.conclusion()),
        false => Response::new(&String::from_utf8_lossy(&text), report.summary(), Conclusion::Yes),
    })
}
