//! Reading one list.

use std::path::Path;

use serde_json::json;

use super::{ABC, check, graded, print, solution, three};
use crate::support::{folder, hanoi, hanoi_in};

/// The verdicts in the index are model-labelled, and confirmed by simulation.
#[test]
fn every_sample_gets_its_verdict() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/move-lists");
    let index = std::fs::read_to_string(samples.join("INDEX.tsv")).unwrap();
    for row in index.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>()) {
        let [file, goal, verdict, at_move, length, hint, _] = row[..] else { panic!("{row:?}") };
        // Given names may include a letter, so the goal goes by its place among them.
        let names: Vec<&str> =
            hint.strip_prefix("--peg-names ").unwrap_or("A,B,C").split(',').collect();
        let goal = names[usize::from(goal.as_bytes()[0] - b'A')];
        let reply =
            hanoi_in(&samples, &format!("check classic {file} --json --goal {goal} {hint}")).json();
        assert_eq!([&reply["verdict"], &reply["length"]], [verdict, length], "{file}: {reply}");
        if verdict == "illegal" {
            assert_eq!(reply["at_move"].to_string(), at_move, "{file}");
        }
        if hint.starts_with("--peg-names") {
            hanoi_in(&samples, &format!("check classic {file}")).expect(2).says("--peg-names");
        }
    }
}

/// Each is a kind of answer that language models, planners and students give. The verdicts are
/// model-labelled, and confirmed by simulation.
#[test]
fn every_kind_of_answer_gets_its_verdict() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/answers");
    let index = std::fs::read_to_string(samples.join("INDEX.tsv")).unwrap();
    for row in index.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>()) {
        let [file, flags, verdict, at_move, may_refuse, _] = row[..] else { panic!("{row:?}") };
        let reply = hanoi_in(&samples, &format!("check {flags} {file} --json")).json();
        if may_refuse != "yes" || reply["verdict"] != "unreadable" {
            assert_eq!(reply["verdict"], verdict, "{file}: {reply}");
            assert!(at_move.parse::<u64>().ok().is_none_or(|at| reply["at_move"] == at), "{file}");
        }
    }
    hanoi_in(&samples, "check source_python_format.txt").expect(2).says("`--run`");
}

#[test]
fn a_long_line_is_never_cut_inside_a_move() {
    let mut moves = solution(16, 0, 2);
    let sentences = print(&moves, "Move disk {d} from {f} to {t}", " ", ABC);
    assert_eq!(graded("classic -n 16", &sentences)["verdict"], "optimal");
    moves.insert(46_811, [1, 1, 0]);
    let reply = graded("classic -n 16", &print(&moves, "{f} -> {t}", " ", ABC));
    assert_eq!((&reply["verdict"], &reply["at_move"]), (&json!("illegal"), &json!(46_812)));
}

#[test]
fn flags_settle_how_a_list_is_read() {
    let sentences = three("Move disk {d} from {f} to {t}", "\n\n", ABC);
    check("classic --strict", &sentences).expect(0);
    check("classic --strict", &format!("{sentences}\nDone")).expect(2).says("line 14");
    check("classic --strict", &format!("Go\n{sentences}")).expect(2).says("line 1:");

    let largest_first = "disk 2: A -> B\ndisk 1: A -> C\ndisk 2: B -> C";
    check("classic -n 2 --disk-order largest-first", largest_first).expect(0);
    check("classic -n 2 --disk-order smallest-first", largest_first).expect(1).says("move 1");

    let london = hanoi("solve london --template '{colour} to {to}'").expect(0).stdout;
    check("london --template '{colour} to {to}'", &london).expect(0);
}

#[test]
fn whatever_solve_prints_is_read_back_as_optimal() {
    for name in hanoi::loader(hanoi::Registry::default()).names() {
        for style in ["", "--json"] {
            let reply = graded(name, &hanoi(&format!("solve {name} {style}")).expect(0).stdout);
            assert_eq!(reply["verdict"], "optimal", "{name} {style}: {reply}");
        }
    }
    // Longer than the sample, and as JSON on one line.
    for style in [
        "",
        "--json",
        "--template '{step}) {from}{to}'",
        "--template '[{disk},{from},{to}],' --peg-names 0,1,2",
    ] {
        let text = hanoi(&format!("solve -n 17 {style}")).stdout;
        let text = if style.contains('[') { text.replace('\n', "") } else { text };
        assert_eq!(graded("classic -n 17", &text)["verdict"], "optimal", "{style}");
    }
}

#[test]
fn lists_in_other_shapes_and_surroundings() {
    let (arrows, sentences) =
        (three("{f} -> {t}", "\n", ABC), three("Move disk {d} from {f} to {t}", "\n", ABC));
    let numbered = three("{n}. Move disk {d} from {f} to {t}", "\n", ABC);
    let pairs = three("{f} {t}", "\n", ["1", "2", "3"]);
    let texts = [
        three("{\n  \"to\": \"{t}\",\n  \"disk\": {d},\n  \"from\": \"{f}\"\n}", ",\n", ABC),
        format!("[\n{}\n]", three("[\n{d},\n{f},\n{t}\n]", ",\n", ["0", "1", "2"])),
        three("Move disk {d} from {f} to {t}", "", ABC),
        three("Moving disk {d} from {f} to {t}...", "\n", ABC),
        three("{f} {t}", " ", ["1", "2", "3"]),
        three("{f}{t}", "\n", ["1", "2", "3"]),
        three("{f},{t}", "; ", ["1", "2", "3"]),
        three("Move 1 disk from tower {f} to tower {t}", "\n", ["I", "II", "III"]),
        three(
            "\x1b[32mПереложить диск {d} со стержня {f} на стержень {t}\x1b[0m",
            "\r\n",
            ["1", "2", "3"],
        ),
        format!("To;From\n{}", three("{t};{f}", "\n", ABC)),
        format!("Enter the number of disks: {arrows}\nDone in 7 moves"),
        format!("Goal: A -> C\n{arrows}"),
        format!("Solving for 3 disks (A -> C)\n{arrows}\nSo everything went A -> C."),
        format!("Moving a tower of size 3 from A to C\n{sentences}\nAll disks went from A to C."),
        format!("Moving from A to C\n{pairs}"),
        format!(
            "Move disk 1 from A to B\nMove disk 2 from A to C\nNo, that is wrong. Again:\n{sentences}"
        ),
        format!(
            "{}\n\n{}",
            three("{n}. {f} -> {t}", "\n", ["A", "C", "B"]),
            three("{n}. {f} -> {t}", "\n", ABC)
        ),
        format!(
            "{}\nAs a list:\nmoves = [{}]\nFinal state: [[], [], [3, 2, 1]]",
            three("Move disk {d} from {f} to {t}", "\n", ["A", "C", "B"]),
            three("[{d}, {f}, {t}]", ", ", ["0", "1", "2"])
        ),
        sentences
            .replace("Move disk 3", "Now the big one.\nMove disk 3")
            .replace("Move disk 1 from B", "Then 2 disks from B to C:\nMove disk 1 from B"),
        sentences.replace("Move disk 2 from A to B", "Take disk 2 from rod A over to rod B"),
        sentences.replace('\n', "\n-----\n"),
        sentences.replace("Move disk 1 from", "Move the top disk from"),
        numbered
            .replace("7. Move", "7. Finally, move")
            .replace("1. Move disk 1", "1. Move disk 1 (smallest)"),
        numbered.replace("4. Move", "### Phase 2: Move disk 3 from A to C\n4. Move"),
        numbered
            .replace("4. Move", "Then the largest:\n1. Move")
            .replace("5. ", "Now the rest:\n1. ")
            .replace("6. ", "2. ")
            .replace("7. ", "3. "),
        format!(
            "{numbered}\nHow it works:\n1. Move two disks from A to B.\n2. Move disk 3 from A to C.\n3. Move two disks from B to C."
        ),
        format!(
            "Format: e.g. Move disk 1 from A to B\n\n{sentences}\n\nThe main point is moving disk 3 from A to C."
        ),
        format!("Notation: A -> C means move the top disk\n{arrows}"),
        format!("Recursive:\n{sentences}\nIterative:\n{sentences}"),
        format!("{} | [[], [], [3, 2, 1]]", sentences.replace('\n', " | [[3], [2], [1]]\n")),
        three("- disk: {d}\n  from: {f}\n  to: {t}", "\n", ABC),
        three("{\"toPeg\":\"{t}\",\"fromPeg\":\"{f}\"}", ",", ABC),
        three("D{d}: Peg{f} -> Peg{t}", "\n", ABC),
        three("Step {n}/7: {t} <= {f}", "\n", ABC),
        three("{f}2{t}", "\n", ABC),
        three("{d}{t}", " ", ABC),
        three("Move disk{d}from{f}to{t}", "\n", ABC),
        format!("solve a b c == [{}]", three("({f},{t})", ",", ["a", "b", "c"])),
        format!("{numbered}\nLook at the end once more:\n7. Move disk 1 from A to C"),
        format!("{arrows}\nThe first few moves show it: A -> C, A -> B, C -> B, ..."),
        format!("**3 disks (7 moves)**\n{sentences}\nHow many disks? 1\nMove disk 1 from A to C"),
        format!("hanoi(2): A->B A->C B->C\nhanoi(3): {}", three("{f}->{t}", " ", ABC)),
        three("take from {f}\nput on {t}", "\n", ABC),
        three("Bewege 1 Scheibe von {f} nach {t}", "\n", ABC),
        format!("step,from,to\n{}", three("{n},{f},{t}", "\n", ABC).replace("4,", ",")),
        format!("step,from,to\n{}", three("{n},{f},{t}", "\n", ABC).replace("4,", "n/a,")),
    ];
    for text in texts {
        let reply = graded("classic", &text);
        assert_eq!([&reply["verdict"], &reply["length"]], ["optimal", "7"], "{text}\n{reply}");
    }
    assert_eq!(
        graded(
            "classic --peg-names un,deux,trois",
            &three("de{f}vers{t}", "\n", ["un", "deux", "trois"])
        )["verdict"],
        "optimal"
    );
    let utf16: Vec<u8> =
        format!("\u{feff}{sentences}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    hanoi_in(folder(&[("list", &utf16)]).path(), "check classic list").expect(0);
}

#[test]
fn what_is_doubtful_is_not_guessed() {
    let sentences = three("Move disk {d} from {f} to {t}", "\n", ABC);
    check("classic", &sentences.replace("2 from A to B", "2 from A to"))
        .expect(2)
        .says("line 2: this line looks like a move");
    check("classic", &three("{f} {t}", "\n", ABC).replace("C B", "C B\nC"))
        .expect(2)
        .says("line 4");
    check("classic", &format!("Move disk 1 from A to B\nHmm, let me see.\n{sentences}"))
        .expect(2)
        .says("a new list may start");
    check("classic", &format!("{sentences}\nC -> A")).expect(2).says("line 8");
    check("classic", &format!("{sentences}\nThen move disk 1 to A")).expect(1).says("overshoot");
    let twice =
        sentences.replace("2 from B to C", "2 from B to C\nCareful - move disk 2 from B to C");
    check("classic", &twice).expect(2).says("line 7");
    check("classic -n 2", "2 3\n1 2\n1 3\n2 3").expect(2).says("line 1");
    check("classic --start '|1|'", "[[1, 1, 2]]").expect(2).says("from 0 or from 1");
    check("classic", &three("Move disk one from {f} to {t}", "\n", ABC)).expect(1).says("move 2");
    let cut = graded("classic", &sentences.replace("Move disk 3", "...\nMove disk 3"));
    assert_eq!([&cut["verdict"], &cut["length"]], ["unfinished", "3"]);
    // The other order of the pegs would be optimal, and is not chosen for that.
    assert_eq!(graded("classic", &three("{t} {f}", "\n", ABC))["verdict"], "illegal");
    assert_eq!(graded("classic -n 0", "Number of disks: ")["verdict"], "optimal");
}

#[test]
fn verdicts_are_explained() {
    check("classic", "title\nA -> C\nA -> C")
        .expect(1)
        .says("illegal: move 2, on line 3: disk 2 cannot go on disk 1.")
        .says("A |[3][2]--\n    B |--\n    C |[1]--");
    let longer = three("{f} -> {t}", "\n", ABC).replace("B -> A", "B -> C\nC -> A");
    check("classic", &longer).expect(1).says(
        "it costs 1 more than the optimum; move 5 is the first that leaves every optimal path",
    );
    check("classic --accept longer", &longer).expect(0);
    check("classic", &three("{f} -> {t}", "\n", ["A", "C", "B"]))
        .expect(1)
        .says("right for the goal peg B");
    check("classic -n 4", &three("{f} -> {t}", "\n", ABC)).expect(1).says("right for 3 disks");
    check("magnetic -n 1", "Move disk 1 from A to C (red up)").expect(1).says("lands as 1:blue");
    check("weighted", &three("{f} -> {t}", "\n", ABC))
        .expect(1)
        .says("7 moves that cost 111; it costs 92 more");
}

#[test]
fn a_solution_whose_optimum_is_unknown_is_merely_solved() {
    let text = hanoi("solve five-peg -n 30").stdout;
    let reply = check("five-peg -n 30 --json", &text).expect(4).json();
    assert_eq!((&reply["verdict"], &reply["optimum"]), (&json!("solved"), &json!(null)));
    check("five-peg -n 30", &format!("Move disk 1 from A to B\nMove disk 1 from B to A\n{text}"))
        .expect(1)
        .says("longer");
}

#[test]
fn a_disk_is_checked_however_it_is_named() {
    let before_pairs = three("D{d} -> [{f},{t}]", "; ", ["1", "2", "3"]);
    assert_eq!(graded("classic", &before_pairs)["verdict"], "optimal");
    assert_eq!(graded("classic", &before_pairs.replace("D2 -> [2", "D3 -> [2"))["at_move"], 6);
    let letters =
        "S = small, M = medium, L = large\nS 1->3\nM 1->2\nS 3->2\nL 1->3\nS 2->1\nM 2->3\nS 1->3";
    assert_eq!(graded("classic", letters)["verdict"], "optimal");
    assert_eq!(graded("classic", &letters.replace("M 2", "L 2"))["at_move"], 6);
}

#[test]
fn a_tabbed_row_may_begin_with_an_empty_stack() {
    let table = "A\tB\tC\tfrom\tto\n2\t1\t\tA\tB\n\t1\t2\tA\tC\n\t\t2 1\tB\tC";
    assert_eq!(graded("classic -n 2", table)["verdict"], "optimal");
}

#[test]
fn a_plan_may_call_its_disks_anything() {
    let plan = "(move 1 2 peg3)\n(move 2 3 peg2)\n(move 1 peg3 2)\n(move 3 peg1 peg3)\n\
                (move 1 2 peg1)\n(move 2 peg2 3)\n(move 1 peg1 2)\n; cost = 7 (unit cost)";
    for names in [["small", "medium", "large"], ["a", "b", "c"], ["red_disk2", "red_disk1", "oak"]]
    {
        let named = |plan: &str| {
            (1..).zip(names).fold(plan.to_owned(), |plan, (disk, name)| {
                plan.replace(&format!(" {disk}"), &format!(" {name}"))
            })
        };
        assert_eq!(graded("classic", &named(plan))["verdict"], "optimal", "{names:?}");
        let covered = named(&plan.replace("2 peg2 3", "2 peg2 peg3"));
        assert_eq!(graded("classic", &covered)["at_move"], 6, "{names:?}");
    }
}

#[test]
fn a_step_may_put_a_disk_on_a_disk() {
    let steps = "1. Move the small disk to B.\n2. Move the large disk to C.\n\
                 3. Move the small disk on top of the large disk.";
    assert_eq!(graded("classic -n 2", steps)["verdict"], "optimal");
}

#[test]
fn a_markdown_header_may_have_any_remarks() {
    let table = "* R: source peg\n* M: spare peg\n\n\
                 | Move # | Disk | Action (Source -> Destination) | Goal: part |\n|---|---|---|---|\n\
                 | **I. L -> R (2 disks)** | | | |\n\
                 | 1 | A | L -> M | L -> R |\n| **2** | **B** | **L -> R** | all |\n| 3 | A | M -> R | L -> R |";
    assert_eq!(graded("classic -n 2", table)["verdict"], "optimal");
    assert_eq!(graded("classic -n 2", &table.replace("3 | A", "3 | B"))["at_move"], 3);
}

/// A program that reads n from a pipe prints its first move on the line of its prompt.
#[test]
fn a_prompt_may_suggest_a_number() {
    let check = |opening: &str| {
        let list = format!(
            "{opening}Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C\n"
        );
        hanoi_in(folder(&[("list", list.as_bytes())]).path(), "check list -n 2").code
    };
    for prompt in [
        "Number of disks (e.g. 3): ",
        "Disks, for example 3: ",
        "Enter the number of disks (for example, 3): ",
        "n (not 0): ",
        "How many disks? (for example, 3) ",
        "How many disks to move? [e.g. 3] ",
        "Disks (default 3) > ",
    ] {
        assert_eq!(check(prompt), 0, "{prompt}");
    }
    assert_eq!(check("Example 1: Move disk 2 from A to B\n\n"), 0);
}
