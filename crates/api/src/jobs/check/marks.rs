//! Each list as a test that passes or fails, for a class's table and for other programs' formats.

use std::io;

use hanoi_grade::Verdict;
use hanoi_rules::words::printable;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use serde::Serialize;

use super::graded::{GradedList, Place, RunEnding};
use super::sheet::escape_formula;

/// Gives the text of a file for another program.
pub(super) type Format = fn(&[Mark]) -> io::Result<String>;

#[derive(Debug)]
pub(super) struct Mark {
    /// The submission, or the file or the command that the list came from.
    group: String,
    name: String,
    disks: Option<u32>,
    is_run: bool,
    verdict: Verdict,
    passes: bool,
    /// Whether it is a run that crashed or was stopped.
    is_cut_short: bool,
    /// 1 for a list that passes, and else its score.
    points: f64,
    feedback: Vec<String>,
}

impl Mark {
    pub(super) fn new(list: &GradedList, passes: bool) -> Self {
        let is_sole_program = list.run.is_some() && list.place != Place::InClass;
        Self {
            group: printable(if is_sole_program { "program" } else { &list.file }),
            name: printable(
                &list
                    .disks
                    .filter(|_| list.run.is_some())
                    .map_or_else(|| list.label(), |disks| format!("n = {disks}")),
            ),
            disks: list.disks,
            is_run: list.run.is_some() && list.disks.is_some(),
            verdict: list.verdict,
            passes,
            is_cut_short: list.run.is_some_and(|ending| ending != RunEnding::Ok),
            points: if passes { 1.0 } else { list.score.unwrap_or(0.0) },
            feedback: list.feedback().iter().map(|line| printable(line)).collect(),
        }
    }
}

fn groups(marks: &[Mark]) -> impl Iterator<Item = &[Mark]> {
    marks.chunk_by(|a, b| a.group == b.group && (a.disks < b.disks || !a.is_run))
}

fn points(marks: &[Mark]) -> f64 {
    marks.iter().map(|mark| mark.points).sum()
}

/// The mean of the points. It is rounded down, so that only a submission that always passes has 1.00.
fn score(marks: &[Mark]) -> String {
    format!("{:.2}", (100.0 * points(marks) / marks.len() as f64 + 1e-9).floor() / 100.0)
}

/// The first failure, and the first run that was cut short, since its verdict alone does not tell of that.
fn failures_to_explain(marks: &[Mark]) -> impl Iterator<Item = &Mark> {
    let first = marks.iter().find(|mark| !mark.passes);
    let cut_short = marks.iter().find(|mark| mark.is_cut_short);
    first.filter(|mark| !mark.is_cut_short).into_iter().chain(cut_short)
}

/// A row for each submission and a column for each size, and then why each submission first failed.
pub(super) fn class_table(marks: &[Mark]) -> Vec<String> {
    let Some(first) = groups(marks).next() else { return Vec::new() };
    let header = ["submission".into(), "score".into()]
        .into_iter()
        .chain(first.iter().map(|mark| mark.name.clone()));
    let row = |marks: &[Mark]| {
        [marks[0].group.clone(), score(marks)]
            .into_iter()
            .chain(marks.iter().map(|mark| mark.verdict.name().into()))
            .collect()
    };
    let mut lines = super::summary::aligned(
        &[header.collect()].into_iter().chain(groups(marks).map(row)).collect::<Vec<_>>(),
    );
    for failure in groups(marks).flat_map(failures_to_explain) {
        lines.extend([String::new(), format!("{}, {}:", failure.group, failure.name)]);
        lines.extend(failure.feedback.iter().map(|line| format!("  {line}")));
    }
    lines
}

/// CSV with a row for each submission, and why it first failed.
pub(super) fn gradebook(marks: &[Mark]) -> io::Result<String> {
    let mut text = Vec::new();
    let mut sheet = csv::Writer::from_writer(&mut text);
    sheet.write_record(["submission", "score", "passed", "lists", "feedback"])?;
    for marks in groups(marks) {
        let feedback = failures_to_explain(marks).map(|failure| match &failure.feedback[0] {
            headline if failure.name == failure.group => headline.clone(),
            headline => format!("{}: {headline}", failure.name),
        });
        let row = [
            marks[0].group.clone(),
            score(marks),
            marks.iter().filter(|mark| mark.passes).count().to_string(),
            marks.len().to_string(),
            feedback.collect::<Vec<_>>().join(" "),
        ];
        sheet.write_record(row.map(|cell| escape_formula(&cell)))?;
    }
    sheet.flush()?;
    drop(sheet);
    String::from_utf8(text).map_err(io::Error::other)
}

/// JUnit XML, as Jenkins's `junit-10.xsd` has it. An unreadable list is an error, and not a failure.
pub(super) fn junit(marks: &[Mark]) -> io::Result<String> {
    let is_error = |mark: &Mark| mark.verdict == Verdict::Unreadable;
    let counts = |marks: &[Mark]| {
        let errors = marks.iter().filter(|mark| is_error(mark)).count();
        let failures = marks.iter().filter(|mark| !mark.passes).count() - errors;
        [("tests", marks.len()), ("failures", failures), ("errors", errors)]
            .map(|(name, count)| (name, count.to_string()))
    };
    let write_case = |xml: &mut Writer<Vec<u8>>, mark: &Mark| {
        let case = xml
            .create_element("testcase")
            .with_attributes([("name", &*mark.name), ("classname", &*mark.group)]);
        if mark.passes {
            return case.write_empty().map(drop);
        }
        case.write_inner_content(|xml| {
            let fault = xml.create_element(if is_error(mark) { "error" } else { "failure" });
            let fault = fault
                .with_attributes([("type", mark.verdict.name()), ("message", &*mark.feedback[0])]);
            fault.write_text_content(BytesText::new(&mark.feedback.join("\n"))).map(drop)
        })
        .map(drop)
    };
    let write_suite = |xml: &mut Writer<Vec<u8>>, marks: &[Mark]| {
        let suite = xml.create_element("testsuite").with_attribute(("name", &*marks[0].group));
        let suite =
            suite.with_attributes(counts(marks).iter().map(|(name, count)| (*name, &**count)));
        suite
            .write_inner_content(|xml| marks.iter().try_for_each(|mark| write_case(xml, mark)))
            .map(drop)
    };
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let suites = xml.create_element("testsuites").with_attribute(("name", "hanoi"));
    let suites =
        suites.with_attributes(counts(marks).iter().map(|(name, count)| (*name, &**count)));
    suites
        .write_inner_content(|xml| groups(marks).try_for_each(|marks| write_suite(xml, marks)))?;
    Ok(String::from_utf8_lossy(&xml.into_inner()).into_owned() + "\n")
}

/// The `results.json` of a Gradescope autograder.
#[derive(Serialize)]
struct GradescopeResults {
    score: f64,
    tests: Vec<GradescopeTest>,
}

#[derive(Serialize)]
struct GradescopeTest {
    name: String,
    /// This and `output_format` are `text`, so that Gradescope takes no student's words for HTML.
    name_format: &'static str,
    score: f64,
    max_score: f64,
    status: &'static str,
    output: String,
    output_format: &'static str,
}

pub(super) fn gradescope(marks: &[Mark]) -> io::Result<String> {
    let has_many_groups = groups(marks).nth(1).is_some();
    let test = |mark: &Mark| GradescopeTest {
        name: if has_many_groups && mark.name != mark.group {
            format!("{}, {}", mark.group, mark.name)
        } else {
            mark.name.clone()
        },
        name_format: "text",
        score: mark.points,
        max_score: 1.0,
        status: if mark.passes { "passed" } else { "failed" },
        output: mark.feedback.join("\n"),
        output_format: "text",
    };
    let results =
        GradescopeResults { score: points(marks), tests: marks.iter().map(test).collect() };
    Ok(serde_json::to_string_pretty(&results)? + "\n")
}
