//! Marking a folder of programs, and the formats in which the marks are written.
#![cfg(unix)]

use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{folder, hanoi_in, shell, tools};

/// Markup, a formula and control characters, none of which may do anything where it is shown.
const HOSTILE_NAME: &str = "=1+1 \"<b>&,\x07.sh";
const MARK_CLASS: &str = "check classic class --run 'sh {file} {n}' -n 1..2 --time-limit 2s";

fn class() -> TempDir {
    let right = "if [ $1 = 1 ]; then echo 'A -> C'; else echo 'A -> B, A -> C, B -> C'; fi";
    let longer = "echo 'A -> B, B -> C'; [ $1 = 1 ] || echo 'A -> B, C -> A, B -> C, A -> C'";
    let hostile = "printf '</failure>]]>\\033[2J\\0\\n=cmd' >&2; exit 3";
    folder(&[
        ("class/a right.sh", right.as_bytes()),
        ("class/b-longer.sh", longer.as_bytes()),
        ("class/c-hangs.sh", b"[ $1 = 2 ] || sleep 60; echo 'A -> B, A -> B'"),
        (&format!("class/{HOSTILE_NAME}"), hostile.as_bytes()),
        ("class/.DS_Store", b""),
    ])
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|item| &item[field]).collect()
}

#[test]
fn each_submission_gets_a_row_and_a_score_whatever_the_others_do() {
    let run = hanoi_in(class().path(), MARK_CLASS).expect(1);
    let row = |line: &&str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let rows: Vec<String> = run.lines()[..5].iter().map(row).collect();
    assert_eq!(rows[0], "submission score n = 1 n = 2");
    assert!(rows[1].ends_with(".sh 0.00 unreadable unreadable"), "{}", rows[1]);
    let others = [
        "class/a right.sh 1.00 optimal optimal",
        "class/b-longer.sh 0.50 longer longer",
        "class/c-hangs.sh 0.00 unreadable illegal",
    ];
    assert_eq!(rows[2..], others);
    assert!(!run.stdout.contains(['\x07', '\x1b', '\0']));
    run.says("timed out after 2s").says("exit code 3").says("=cmd");
}

#[test]
fn a_submission_may_be_a_folder_that_a_script_builds() {
    let files = folder(&[
        ("build.sh", b"cd \"$1\" && { [ -e built ] || mv source built; } && sh built"),
        ("class/ada/source", b"echo A C"),
        ("class/bob/notes", b""),
    ]);
    let run =
        hanoi_in(files.path(), "check class --run 'sh build.sh {file}' -n 1 --json").expect(2);
    let replies: Value = run.lines().iter().map(|line| line.parse::<Value>().unwrap()).collect();
    assert_eq!(each(&replies, "file"), ["class/ada", "class/bob"]);
    assert_eq!(each(&replies, "run"), ["ok", "crashed"]);
    assert!(replies[1]["stderr"].as_str().unwrap().contains("source"));
}

/// Each submission waits for the other to start, so one after another they would time out.
#[test]
fn submissions_run_side_by_side() {
    let waits =
        |own, other| format!("touch {own}; until [ -e {other} ]; do sleep 0.01; done; echo A C");
    let (first, second) = (waits(1, 2), waits(2, 1));
    let files = folder(&[("class/1", first.as_bytes()), ("class/2", second.as_bytes())]);
    hanoi_in(files.path(), "check class --run 'sh {file}' -n 1 --threads 2").expect(0);
}

#[test]
fn a_file_that_cannot_be_started_fails_alone() {
    let files = folder(&[("class/a", b"#!/bin/sh\necho A C"), ("class/b", b"echo A C")]);
    let run = shell(files.path(), "chmod +x class/a; hanoi check class --run {file} -n 1");
    run.expect(2).says("1 optimal, 1 unreadable").says("cannot run `class/b`");
    hanoi_in(files.path(), "check classic class --run sh").expect(2).says("needs `{file}`");
    hanoi_in(files.path(), "check --run 'sh {file}'").expect(2).says("name the submissions");
}

/// Python's parsers read both files. The rules for JUnit are those of Jenkins's `junit-10.xsd`.
#[test]
fn the_sheet_and_the_junit_report_are_read_by_other_programs() {
    let files = class();
    let sheet = hanoi_in(files.path(), &format!("{MARK_CLASS} --csv --junit report.xml")).expect(1);
    std::fs::write(files.path().join("sheet.csv"), sheet.stdout).unwrap();
    let script = r#"
import csv, xml.etree.ElementTree as xml
rows = list(csv.reader(open("sheet.csv", newline=""), strict=True))
assert len({len(row) for row in rows}) == 1
assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in row)
print([row[rows[0].index("score")] for row in rows[1:]])
root = xml.parse("report.xml").getroot()
assert root.tag == "testsuites" and {suite.tag for suite in root} == {"testsuite"}
for part in [root, *root]:
    assert set(part.attrib) == {"name", "tests", "failures", "errors"}
    for count, tag in [("tests", "testcase"), ("failures", "failure"), ("errors", "error")]:
        assert int(part.get(count)) == len(list(part.iter(tag)))
for case in root.iter("testcase"):
    assert set(case.attrib) == {"name", "classname"}
    assert all(set(fault.attrib) == {"type", "message"} and fault.text for fault in case)
print([[fault.tag for fault in suite.iterfind("testcase/*")] for suite in root])
assert "</failure>]]>" in root.find("*/*/error").text
"#;
    let Some(printed) = tools::python(files.path(), "networkx", script) else { return };
    let scores = "['0.0', '0.0', '1.0', '1.0', '0.5', '0.5', '0.0', '0.0']";
    let faults = "[['error', 'error'], [], ['failure', 'failure'], ['error', 'failure']]";
    assert_eq!(printed, format!("{scores}\n{faults}\n"));
}

#[test]
fn gradescope_gets_a_test_for_each_size() {
    let files = class();
    let mark = "check class/b-longer.sh --run 'sh {file} {n}' -n 1..2 --gradescope results.json";
    hanoi_in(files.path(), mark).expect(1);
    let results = read_json(&files.path().join("results.json"));
    assert_eq!(results["score"], 1.0);
    let mut first = results["tests"][0].clone();
    assert!(first["output"].take().as_str().unwrap().starts_with("longer: 2 moves"));
    let expected = json!({
        "name": "n = 1", "name_format": "text", "score": 0.5, "max_score": 1.0,
        "status": "failed", "output": null, "output_format": "text",
    });
    assert_eq!(first, expected);

    hanoi_in(files.path(), &format!("{mark} --accept longer")).expect(0);
    let results = read_json(&files.path().join("results.json"));
    assert_eq!(each(&results["tests"], "status"), ["passed", "passed"]);
    assert_eq!(results["score"], 2.0);
    let onto_submission = mark.replace("results.json", "class/b-longer.sh");
    hanoi_in(files.path(), &onto_submission).expect(2).says("choose another name");
}

#[test]
fn the_example_autograder_marks_mips_and_python() {
    if !tools::has_all_for("bash spim python3 ") {
        return;
    }
    let results = |name: &str, program: &[u8]| {
        let files = folder(&[
            ("run_autograder", include_bytes!("../../examples/gradescope/run_autograder")),
            (&format!("submission/{name}"), program),
        ]);
        shell(files.path(), "mkdir results && bash run_autograder").expect(0);
        read_json(&files.path().join("results/results.json"))
    };
    assert_eq!(results("Lab 3.S", include_bytes!("../../examples/mips/hanoi.s"))["score"], 8.0);
    assert_eq!(results("lab/a.py", include_bytes!("../../examples/python/hanoi.py"))["score"], 8.0);
    let swapped = results("lab.asm", include_bytes!("../../examples/mips/swapped.s"));
    assert_eq!(swapped["score"], 1.0);
    assert_eq!(each(&swapped["tests"], "status")[..2], ["passed", "failed"]);
    assert!(swapped["tests"][2]["output"].as_str().unwrap().contains("disk 2 cannot go on disk 1"));
    assert_eq!(results("lab.pdf", b"")["score"], 0);
}

#[test]
fn a_crash_is_explained_even_after_another_failure() {
    let files = folder(&[("class/a.sh", b"[ $1 = 1 ] || exit 3; echo 'A -> B, B -> C'")]);
    hanoi_in(files.path(), MARK_CLASS).says("longer: 2 moves").says("crashed (exit code 3)");
}

#[test]
fn the_gradebook_has_a_row_for_each_submission() {
    let files = class();
    hanoi_in(files.path(), &format!("{MARK_CLASS} --gradebook marks.csv")).expect(1);
    let sheet = std::fs::read_to_string(files.path().join("marks.csv")).unwrap();
    let rows: Vec<&str> = sheet.lines().collect();
    assert_eq!((rows[0], rows.len()), ("submission,score,passed,lists,feedback", 5));
    assert_eq!(rows[2], "class/a right.sh,1.00,2,2,");
    assert!(rows[3].starts_with("class/b-longer.sh,0.50,0,2,n = 1: longer: 2 moves"), "{sheet}");
    assert!(rows[4].contains("timed out"), "{sheet}");

    let lists = folder(&[("=1+1", b"A C")]);
    hanoi_in(lists.path(), "check classic =1+1 -n 1 --gradebook marks.csv").expect(0);
    let sheet = std::fs::read_to_string(lists.path().join("marks.csv")).unwrap();
    assert_eq!(sheet.lines().nth(1), Some("'=1+1,1.00,1,1,"));
}
