//! `hanoi check`: reading one list, and explaining its verdict.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::support::random::seeded;
use crate::support::{Run, folder, hanoi, hanoi_in};

fn check(flags: &str, text: &str) -> Run {
    hanoi_in(folder(&[("list", text.as_bytes())]).path(), &format!("check {flags} list"))
}

fn graded(flags: &str, text: &str) -> Value {
    check(&format!("{flags} --json"), text).json()
}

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

/// The classic solution for three disks, with `{n}`, `{d}`, `{f}` and `{t}` filled in.
fn three(wording: &str, separator: &str, pegs: [&str; 3]) -> String {
    print(&solution(3, 0, 2), wording, separator, pegs)
}

fn solution(disks: usize, from: usize, to: usize) -> Vec<[usize; 3]> {
    let Some(smaller) = disks.checked_sub(1) else { return Vec::new() };
    [
        solution(smaller, from, 3 - from - to),
        vec![[disks, from, to]],
        solution(smaller, 3 - from - to, to),
    ]
    .concat()
}

fn print(moves: &[[usize; 3]], wording: &str, separator: &str, pegs: [&str; 3]) -> String {
    let line = |(number, [disk, from, to]): (usize, &[usize; 3])| {
        wording
            .replace("{n}", &number.to_string())
            .replace("{d}", &disk.to_string())
            .replace("{f}", pegs[*from])
            .replace("{t}", pegs[*to])
    };
    (1..).zip(moves).map(line).collect::<Vec<_>>().join(separator)
}

const ABC: [&str; 3] = ["A", "B", "C"];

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
    check("classic", &three("Bewege 1 Scheibe von {f} nach {t}", "\n", ABC))
        .expect(2)
        .says("--template");
    check("classic", &format!("Move disk 1 from A to B\nHmm, let me see.\n{sentences}"))
        .expect(2)
        .says("a new list may start");
    for ending in ["C -> A", "Then move disk 1 to A"] {
        check("classic", &format!("{sentences}\n{ending}")).expect(2).says("line 8");
    }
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

/// The verdict by a plain simulation, and the move at fault.
fn simulate(
    moves: &[[usize; 3]],
    disks: usize,
    names_disks: bool,
) -> (&'static str, Option<usize>) {
    let (mut stacks, mut has_reached) =
        ([(1..=disks).rev().collect::<Vec<_>>(), Vec::new(), Vec::new()], false);
    for (number, [named, from, to]) in (1..).zip(moves) {
        match stacks[*from].pop() {
            Some(disk)
                if from != to
                    && (!names_disks || disk == *named)
                    && stacks[*to].last().is_none_or(|top| disk < *top) =>
            {
                stacks[*to].push(disk)
            }
            _ => return ("illegal", Some(number)),
        }
        has_reached |= stacks[2].len() == disks;
    }
    let verdict = match (stacks[2].len() == disks, has_reached) {
        (true, _) if moves.len() == (1 << disks) - 1 => "optimal",
        (true, _) => "longer",
        (_, true) => "overshoot",
        _ => "unfinished",
    };
    (verdict, None)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn random_lists_in_random_wordings(
        disks in 3..=5usize,
        (slip, place) in (0..6, any::<Index>()),
        counter in select(&["", "", "{n}. ", "Step {n}: ", "#{n} ", "- "]),
        wording in select(&[
            "Move disk {d} from {f} to {t}", "{f} -> {t}", "{f}→{t}", "({f}, {t})", "[{d}, {f}, {t}]", "disk {d}: {f} => {t}",
            "put ring {d} to {t} from {f}", "Déplacer le disque {d} de {f} vers {t}", "move({f}, {t}).", "{f} to {t} (disk {d})",
            "{\"disk\": {d}, \"from\": \"{f}\", \"to\": \"{t}\"}", "Schijf {d} gaat van {f} naar {t}!", "{d}번 원반: {f}에서 {t}로",
        ]),
        pegs in select(&[ABC, ["a", "b", "c"], ["1", "2", "3"], ["0", "1", "2"], ["X", "Y", "Z"], ["left", "centre", "right"], ["One", "Two", "Three"], ["src", "aux", "dst"]]),
        separator in select(&["\n", "\n", "\r\n", "\n\n", "; "]),
        before in select(&["", "=== Towers of Hanoi ===\n", "n? ", "3\n"]),
        after in select(&["", "\n", "\nTotal: 7 moves\n", "\nProcess finished with exit code 0"]),
    ) {
        let mut moves = solution(disks, 0, 2);
        let at = 4 + place.index(moves.len() - 4);
        let [disk, from, to] = moves[at];
        match slip {
            0 => moves.truncate(at),
            1 => moves[at] = [disk, to, from],
            2 => _ = moves.splice(at..at, [[disk, from, to], [disk, to, from]]),
            3 => moves.push([1, 2, 1]),
            _ => {}
        }
        let text = format!("{before}{}{after}", print(&moves, &format!("{counter}{wording}"), separator, pegs));
        let (reply, (verdict, at_move)) = (graded(&format!("classic -n {disks}"), &text), simulate(&moves, disks, wording.contains("{d}")));
        prop_assert_eq!([&reply["verdict"], &reply["length"]], [verdict, &moves.len().to_string()], "{}\n{}", text, reply);
        prop_assert!(at_move.is_none_or(|at_move| reply["at_move"] == at_move), "{}\n{}", text, reply);
    }
}
