//! `hanoi check` on folders and JSON Lines.

use serde_json::{Value, json};

use crate::support::{folder, hanoi_in};

const RIGHT: &[u8] = b"A B\nA C\nB C\n";

#[test]
fn one_bad_file_does_not_stop_the_rest_and_the_worst_result_wins() {
    let files = folder(&[
        ("class/a.txt", RIGHT),
        ("class/b.bin", b"\0\x01\xff"),
        ("class/.hidden", b""),
        ("class/sub/c.txt", RIGHT),
        ("wrong", b"A B\nA B"),
    ]);
    let run = hanoi_in(files.path(), "check classic class -n 2")
        .expect(2)
        .says("3 lists: 2 optimal, 1 unreadable.");
    assert!(run.lines()[2].starts_with("optimal     class/sub/c.txt"));
    let run = hanoi_in(files.path(), "check classic gone wrong class/a.txt -n 2 --json").expect(1);
    let verdicts: Vec<Value> = run
        .lines()
        .iter()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["verdict"].take())
        .collect();
    assert_eq!(verdicts, ["unreadable", "illegal", "optimal"]);
    hanoi_in(files.path(), "check class/a.txt").expect(2).says("hanoi check classic class/a.txt");
}

#[test]
fn no_cell_of_the_sheet_is_a_formula() {
    let files = folder(&[("=1+1", RIGHT), ("dash", b"- A B\n- A C\n- B C"), ("x;@y", RIGHT)]);
    let run = hanoi_in(files.path(), "check classic =1+1 dash 'x;@y' -n 2 --csv").expect(0);
    assert!(run.lines()[0].starts_with("file,record,id,disks,verdict"));
    assert!(run.lines()[1].starts_with("'=1+1,,,2,optimal,3"));
    assert!(run.lines()[2].ends_with(",'- {from} {to}"));
    assert!(run.lines()[3].starts_with("x;'@y,"));
}

#[test]
fn each_record_brings_its_own_puzzle_and_id() {
    let records = [
        json!({ "id": "a", "meta": { "n": 2 }, "answer": "A B\nA C\nB C" }),
        json!({ "id": 7, "meta": { "n": 1 }, "pegs": 4, "answer": [[1, 0, 3]] }),
        json!({ "meta": { "n": 2 }, "start": [[2], [1], []], "goal": "B", "answer": "B->C, A->B" }),
        json!({ "id": "d", "answer": "A C" }),
        json!({ "meta": { "n": 1 }, "start": "@answers.jsonl", "answer": "A C" }),
    ];
    let text = records.map(|record| format!("{record}\r\n")).concat() + "\nnot json\n";
    let files = folder(&[("answers.jsonl", text.as_bytes())]);
    let run = hanoi_in(
        files.path(),
        "check classic answers.jsonl --jsonl answer --field disks=meta.n --json",
    )
    .expect(1);
    let run = run.says("no field `meta.n`").says("cannot name a file");
    let summary = |line: &&str| {
        let reply: Value = serde_json::from_str(line).unwrap();
        format!("{} {} {}", reply["record"], reply["id"], reply["verdict"]).replace('"', "")
    };
    let expected = [
        "1 a optimal",
        "2 7 optimal",
        "3 null unfinished",
        "4 d unreadable",
        "5 null unreadable",
        "7 null unreadable",
    ];
    assert_eq!(run.lines().iter().map(summary).collect::<Vec<_>>(), expected);
}
