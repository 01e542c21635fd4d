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
    assert!(run.lines()[2].replace('\\', "/").starts_with("optimal     class/sub/c.txt"));
    let run = hanoi_in(files.path(), "check classic gone wrong class/a.txt -n 2 --json").expect(1);
    let verdicts: Vec<Value> = run
        .lines()
        .iter()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["verdict"].take())
        .collect();
    assert_eq!(verdicts, ["unreadable", "illegal", "optimal"]);
}

#[test]
fn a_list_or_a_folder_may_stand_in_the_place_of_the_variant() {
    let files = folder(&[("class/a.txt", RIGHT), ("mine", b"pegs = 4"), ("list.toml", RIGHT)]);
    for lists in ["class/a.txt", "class", "class/a.txt class/a.txt"] {
        hanoi_in(files.path(), &format!("check {lists} -n 2")).expect(0).says("optimal");
    }
    hanoi_in(files.path(), "check mine class/a.txt -n 2").expect(1).says("unfinished");
    hanoi_in(files.path(), "check list.toml -n 2").expect(2).says("list.toml");
}

#[test]
fn no_cell_of_the_sheet_is_a_formula() {
    let files = folder(&[("=1+1", RIGHT), ("dash", b"- A B\n- A C\n- B C"), ("x;@y", RIGHT)]);
    let run = hanoi_in(files.path(), "check classic =1+1 dash 'x;@y' -n 2 --csv").expect(0);
    assert!(run.lines()[0].starts_with("file,record,id,disks,verdict"));
    assert!(run.lines()[1].starts_with("'=1+1,,,2,optimal,3"));
    assert!(run.lines()[2].contains(",'- {from} {to},"));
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

#[test]
fn a_json_list_of_records_is_graded_and_summed_up_by_size() {
    let records = json!([
        { "disks": 2, "answer": "A->B, A->C, B->C" },
        { "disks": 1, "answer": "A->B, B->C" },
        { "disks": 2, "answer": "A->B, A->B" },
        { "disks": null, "answer": "A->C" },
        { "disks": 1, "answer": null },
    ]);
    for text in
        [records.to_string(), format!("\u{feff}{records:#}\r\n"), format!("\r\n\r\n{records}")]
    {
        let files = folder(&[("all.json", text.as_bytes())]);
        let run = hanoi_in(files.path(), "check classic all.json --jsonl answer").expect(1);
        run.says("the record's `disks` is null").says("the record's `answer` is null").says(
            "disks  lists  optimal  longer  illegal  unreadable  score  progress\n\
             ?      1      0        0       0        1           0.000  0.000\n\
             1      2      0        1       0        1           0.250  0.500\n\
             2      2      1        0       1        0           0.500  0.667\n",
        );
    }
    let cut_off = folder(&[("all.json", br#"[{"answer": "A C"}, {"answer": "A"#)]);
    let run = hanoi_in(cut_off.path(), "check classic all.json --jsonl answer -n 1").expect(2);
    run.says("1 optimal, 1 unreadable").says("record 2 of the list");
}

#[test]
fn records_may_stand_in_a_markdown_fence() {
    let record = r#"{"answer": "A C"}"#;
    for records in [format!("{record}\n{record}"), format!("[{record},\n{record}]")] {
        let check = |last_line: &str| {
            let files =
                folder(&[("all", format!("```json\r\n{records}\n{last_line}\n").as_bytes())]);
            hanoi_in(files.path(), "check classic all --jsonl answer -n 1")
        };
        check("```").expect(0).says("2 lists: 2 optimal.");
        check(&format!("```{record}")).expect(2).says("2 optimal, 1 unreadable");
    }
}
