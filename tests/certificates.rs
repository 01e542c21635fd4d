//! Certificates: honest ones pass, and no forgery gets a false statement accepted.

use std::io::{Read, Write};

use flate2::Compression;
use hanoi_claims::Certifier;
use hanoi_rules::{Puzzle, SavedPuzzle};
use hanoi_solve::Solver;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::support::random::{
    ANY_PRICES, CLOSE_PRICES, any_variant, mirrored_towers, move_table, seeded,
};
use crate::support::{budget, folder, hanoi_in, loader, puzzle, reference};

/// A certificate taken apart. Putting it together again gives it a correct checksum.
#[derive(Clone)]
struct Parts {
    header: Value,
    body: Vec<u8>,
}

impl Parts {
    fn of(puzzle: &Puzzle) -> Self {
        Self::by(Solver::new(puzzle, &budget()).prove(true), puzzle)
    }

    fn by(solver: Solver, puzzle: &Puzzle) -> Self {
        let file = Certifier::new(puzzle, &solver)
            .unwrap()
            .write(&solver.solve().unwrap(), Vec::new())
            .unwrap();
        let mut bytes = Vec::new();
        flate2::read::GzDecoder::new(&file[..]).read_to_end(&mut bytes).unwrap();
        let lines: Vec<&[u8]> = bytes.splitn(3, |byte| *byte == b'\n').collect();
        Self { header: serde_json::from_slice(lines[1]).unwrap(), body: lines[2].into() }
    }

    fn file(&self, version: u32) -> Vec<u8> {
        let mut file = flate2::write::GzEncoder::new(Vec::new(), Compression::fast());
        writeln!(file, "hanoi-certificate {version}\n{}", self.header).unwrap();
        file.write_all(&self.body).unwrap();
        file.finish().unwrap()
    }

    /// Whether the checker accepts it. If so, the reference search must agree with what it proves.
    #[track_caller]
    fn is_accepted(&self) -> bool {
        let Ok(hanoi_audit::Proved::OneSize(proof)) =
            hanoi_audit::audit(&self.file(1)[..], &loader())
        else {
            return false;
        };
        assert_eq!(
            proof.optimum.map(|cost| cost.millionths().clone()),
            reference::optimum(&proof.puzzle).map(Into::into),
            "{}",
            self.header
        );
        true
    }

    fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut forged = self.clone();
        change(&mut forged);
        forged
    }
}

fn variants() -> impl Strategy<Value = String> {
    prop_oneof![2 => any_variant(), 1 => move_table(3, 0..=4, ANY_PRICES), 1 => move_table(4, 0..=3, ANY_PRICES), 1 => move_table(4, 1..=3, CLOSE_PRICES)]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn forgeries_never_prove_anything_false(toml in variants(), edits in proptest::collection::vec((any::<Index>(), -2..=2i8), 8)) {
        let puzzle = puzzle(&toml, None).map_err(|error| TestCaseError::reject(error.to_string()))?;
        let honest = Parts::of(&puzzle);
        prop_assert!(honest.is_accepted());

        for optimum in [json!(null), json!("0"), json!("1"), json!("4"), json!("7.5")].into_iter().filter(|other| *other != honest.header["optimum"]) {
            prop_assert!(!honest.with(|parts| parts.header["optimum"] = optimum).is_accepted());
        }
        prop_assert!(!honest.with(|parts| parts.body.push(0)).is_accepted());
        // Some of these changes leave a true statement with valid evidence, and may then pass.
        for (index, change) in edits.iter().filter(|_| !honest.body.is_empty()) {
            honest.with(|parts| *index.get_mut(&mut parts.body) = index.get(&honest.body).wrapping_add_signed(*change)).is_accepted();
        }
        for index in 0..honest.header["puzzle"]["rules"].as_array().unwrap().len() {
            honest.with(|parts| _ = parts.header["puzzle"]["rules"].as_array_mut().unwrap().remove(index)).is_accepted();
        }
        let extra_rules = [json!({ "kind": "swap" }), json!({ "kind": "lift" }), json!({ "kind": "cost", "default": 0 }), json!({ "kind": "no-repeat" }), json!({ "kind": "capacity", "max": { "B": 1 } })];
        for table in extra_rules {
            honest.with(|parts| parts.header["puzzle"]["rules"].as_array_mut().unwrap().push(json!({ "table": table, "peg_names": [] }))).is_accepted();
        }
        for field in ["/puzzle/start", "/puzzle/goals/0"] {
            honest.with(|parts| parts.header.pointer_mut(field).unwrap().as_array_mut().unwrap().rotate_left(1)).is_accepted();
            honest.with(|parts| parts.header.pointer_mut(field).unwrap()[0].as_array_mut().unwrap().reverse()).is_accepted();
        }
    }

    /// The strongest forgery: a whole valid proof for stricter rules, passed off as one for looser rules.
    #[test]
    fn a_proof_for_a_harder_puzzle_does_not_pass_for_an_easier_one(toml in variants(), arc in proptest::sample::select(&["A>C", "B>C", "A>B", "C>A"])) {
        let easier = puzzle(&toml, None).map_err(|error| TestCaseError::reject(error.to_string()))?;
        let harder = puzzle(&toml.replacen("rules = [", &format!("rules = [{{ kind = 'move-graph', forbid = ['{arc}'] }}, "), 1), None).unwrap();
        let forged = Parts::of(&harder).with(|parts| parts.header["puzzle"] = json!(SavedPuzzle::of(&easier)));
        prop_assert!(!forged.is_accepted() || reference::optimum(&easier) == reference::optimum(&harder));
    }
}

/// The values are those of OEIS A160002, A183118 and A007665.
#[test]
fn certificates_pass_and_state_what_they_prove() {
    let files = folder(&[]);
    let cases = [
        ("four-in-a-row -n 8", 0, "Proved: the optimum is 176\n"),
        ("cyclic -n 300", 0, "from all disks on A to all disks on C"),
        ("magnetic -n 6", 0, "Proved: the optimum is 236\n"),
        ("five-peg -n 7", 0, "Proved: the optimum is 19\n"),
        ("--pegs 2 -n 3", 3, "Proved: there is no solution"),
        ("rainbow --pegs 2", 3, "Proved: there is no solution"),
        (
            "parity --peg-names C,B,A,x --goal '{ x = [1, 3] }'",
            0,
            "Peg B takes only even disks and A takes only odd disks.",
        ),
    ];
    for (flags, code, statement) in cases {
        let solved =
            hanoi_in(files.path(), &format!("solve {flags} --count --json --certificate c"))
                .expect(code)
                .json();
        hanoi_in(files.path(), "audit c").expect(0).says(statement);
        assert_eq!(hanoi_in(files.path(), "audit c --json").json()["cost"], solved["cost"]);
    }
    assert_eq!(files.path().read_dir().unwrap().count(), 1);
}

/// Every later release must accept these files as they are.
#[test]
fn format_1_still_opens() {
    let samples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/certificates");
    for (name, statement) in [
        ("dense", "is 19"),
        ("folded", "is 120"),
        ("listed", "is 11"),
        ("three-peg", "is 163"),
        ("unsolvable", "no solution"),
    ] {
        hanoi_in(&samples, &format!("audit 1-{name}.cert")).expect(0).says(statement);
    }
}

#[test]
fn damage_is_a_rejection_and_a_stranger_is_bad_input() {
    let honest = Parts::of(&puzzle("pegs = 4", Some(5)).unwrap());
    let (whole, mut flipped) = (honest.file(1), honest.file(1));
    flipped[whole.len() - 6] ^= 1;
    let files = folder(&[
        ("cut", &whole[..whole.len() - 3]),
        ("flipped", &flipped),
        ("newer", &honest.file(2)),
        ("text", b"hello"),
    ]);
    hanoi_in(files.path(), "audit cut").expect(1).says("Rejected");
    assert_eq!(
        hanoi_in(files.path(), "audit flipped --json").expect(1).json()["verdict"],
        "rejected"
    );
    hanoi_in(files.path(), "audit newer").expect(2).says("format 2");
    hanoi_in(files.path(), "audit text").expect(2).says("no certificate");
}

#[test]
fn a_refusal_leaves_the_old_file_alone() {
    let files = folder(&[("c", b"old"), ("v.toml", b"pegs = 4")]);
    hanoi_in(files.path(), "solve four-peg -n 20 --certificate c")
        .expect(2)
        .says("1099511627776 positions");
    hanoi_in(files.path(), "solve cyclic -n 100000 --count --certificate c").expect(2).says("GiB");
    hanoi_in(files.path(), "solve four-peg -n 12 --memory-limit 1MiB --certificate c")
        .expect(4)
        .says("No certificate");
    hanoi_in(files.path(), "solve v.toml --certificate v.toml").expect(2);
    hanoi_in(files.path(), "solve --certificate nowhere/c").expect(2).says("cannot write");
    assert_eq!(
        (std::fs::read(files.path().join("c")).unwrap(), files.path().read_dir().unwrap().count()),
        (b"old".into(), 2)
    );
}

impl Parts {
    fn folded(puzzle: &Puzzle, small_disks: usize) -> Self {
        let tuning = hanoi_solve::Tuning { small_disks: Some(small_disks), ..Default::default() };
        Self::by(
            Solver::new(puzzle, &budget()).method(hanoi_solve::Method::Fold).tuning(tuning),
            puzzle,
        )
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn folded_evidence_is_accepted_and_no_change_to_it_proves_a_falsehood(
        toml in prop_oneof![move_table(4, 2..=5, ANY_PRICES), mirrored_towers(4, 5), move_table(5, 2..=4, CLOSE_PRICES)],
        small_disks in 0..=4usize,
        changes in prop::collection::vec((any::<Index>(), 0..6u8), 12),
    ) {
        let honest = Parts::folded(&puzzle(&toml, None).unwrap(), small_disks);
        prop_assert!(honest.is_accepted());
        for (at, byte) in changes {
            honest.with(|forged| *at.get_mut(&mut forged.body) = byte).is_accepted();
        }
    }
}

/// The solution stays legal under each of these rules, and a cheaper one appears. So only the
/// check of the thinning or of the labels can tell.
#[test]
fn folded_evidence_does_not_pass_for_an_easier_puzzle() {
    let row = "pegs = 4\ndisks = 6\nrules = [{ kind = 'move-graph', shape = 'line' }, { kind = 'cost', default = 2 }]";
    for small_disks in [0, 3, 6] {
        let honest = Parts::folded(&puzzle(row, None).unwrap(), small_disks);
        assert_eq!(honest.header["evidence"]["kind"], "folded");
        assert!(honest.is_accepted());
        for disk in 1..=6 {
            let graphs = format!(
                "{{ kind = 'move-graph', shape = 'ring' }}, {{ kind = 'move-graph', shape = 'line', disks = {:?} }}",
                Vec::from_iter((1..=6).filter(|other| *other != disk))
            );
            let easier =
                puzzle(&row.replace("{ kind = 'move-graph', shape = 'line' }", &graphs), None)
                    .unwrap();
            assert!(
                !honest
                    .with(|forged| forged.header["puzzle"] = json!(SavedPuzzle::of(&easier)))
                    .is_accepted()
            );
        }
    }
}

/// Each byte in turn is altered. The reasons show that each of the checks is needed.
#[test]
fn each_check_of_folded_evidence_can_fail() {
    let honest = Parts::folded(&puzzle("extends = 'cyclic-four'", Some(6)).unwrap(), 4);
    let reason = |at: usize| {
        let forged = honest.with(|forged| forged.body[at] ^= 1);
        hanoi_audit::audit(&forged.file(1)[..], &loader()).err().map(|error| error.to_string())
    };
    let reasons: String = (0..honest.body.len()).filter_map(reason).collect();
    for check in ["is illegal", "drops a port", "raises a label"] {
        assert!(reasons.contains(check), "{check}");
    }
}

/// The row's solution is legal where every move is allowed, and that puzzle's labels are true. So
/// the two are joined at every pair of places, and only their sum can give the forgery away.
#[test]
fn true_labels_do_not_prove_a_longer_solution() {
    let [row, free] = ["four-in-a-row", "four-peg"]
        .map(|name| Parts::folded(&puzzle(&format!("extends = '{name}'"), Some(2)).unwrap(), 1));
    let mut reasons = String::new();
    for (end, start) in
        (0..row.body.len()).flat_map(|end| (0..free.body.len()).map(move |start| (end, start)))
    {
        let forged = free.with(|forged| {
            forged.header["optimum"] = row.header["optimum"].clone();
            forged.body = [&row.body[..end], &free.body[start..]].concat();
        });
        reasons += &hanoi_audit::audit(&forged.file(1)[..], &loader()).unwrap_err().to_string();
    }
    assert!(reasons.contains("room for a cheaper"));
}

/// A160002 has 1560 for 16 disks, which have too many placements for dense evidence.
#[test]
fn a_large_row_gets_folded_evidence() {
    let files = folder(&[]);
    hanoi_in(files.path(), "solve four-in-a-row -n 16 --count --certificate c").expect(0);
    hanoi_in(files.path(), "audit c").expect(0).says("the optimum is 1560");
}

/// With no thinning, the row has 12,288 ports at 12 disks and 24,576 at 13. The file stops after its
/// rounds, so below the limit it is the next number that is missed.
#[test]
fn a_table_past_the_limit_is_refused_before_any_is_built() {
    let honest = Parts::folded(&puzzle("extends = 'four-in-a-row'", Some(14)).unwrap(), 10);
    let mut numbers = honest.body.split_inclusive(|byte| *byte < 128);
    let mut solution: Vec<u8> = Vec::new();
    let mut copy_number = || {
        let bytes = numbers.next().unwrap();
        solution.extend(bytes);
        bytes.iter().rfold(0usize, |number, byte| number << 7 | usize::from(byte & 127))
    };
    for _ in 0..copy_number() {
        copy_number();
        (0..copy_number()).for_each(|_| _ = copy_number());
    }
    for (levels, is_past) in [(13, true), (12, false)] {
        let forged = honest.with(|forged| {
            forged.header["evidence"]["small_disks"] = levels.into();
            forged.body = [solution.clone(), vec![0; levels - 1]].concat();
        });
        let reason = hanoi_audit::audit(&forged.file(1)[..], &loader()).unwrap_err().to_string();
        assert_eq!(reason.contains("more than 20000 ports"), is_past, "{reason}");
    }
}
