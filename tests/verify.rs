//! `hanoi verify`.

use serde_json::{Value, json};

use crate::support::{folder, hanoi, hanoi_in};

#[track_caller]
fn claim(flags: &str, code: i32) -> Value {
    hanoi(&format!("verify {flags} --json")).expect(code).json()["claims"][0].take()
}

#[track_caller]
fn refuted_at(flags: &str) -> (u64, String) {
    let example = &claim(flags, 1)["counterexample"];
    (
        example["disks"].as_u64().unwrap(),
        format!("{} for {}", example["claimed"], example["actual"]).replace('"', ""),
    )
}

#[test]
fn a_claim_that_holds_says_for_which_sizes_and_on_what_basis() {
    hanoi("verify classic --formula '2^n - 1' -n 0..12")
        .expect(0)
        .says("n = 0..12: confirmed by search");
    let far = claim("classic --formula '2^n - 1' -n 1..1000", 0);
    assert_eq!(
        far["confirmed"],
        json!([{ "first": 1, "last": 1000, "basis": "search", "methods": ["three-peg"] }])
    );
    let extended = &claim("four-peg --formula 'frame_stewart(n, 4)' -n 1..64", 0)["confirmed"];
    assert_eq!([&extended[0]["basis"], &extended[1]["basis"]], ["search", "theorem"]);
    assert!(extended[0]["last"].as_u64().unwrap() >= 12 && extended[1]["last"] == 64);
}

/// The second is OEIS A290187. The third is A183123, which has 691 where A183118 has 687.
#[test]
fn three_wrong_claims_in_print() {
    assert_eq!(
        refuted_at("classic --recurrence 'T(1) = 1; T(n) = 2T(n-1)'"),
        (2, "2 for 3".into())
    );
    assert_eq!(refuted_at("antwerp --terms 5,23,68,168,377,801"), (2, "23 for 22".into()));
    assert_eq!(refuted_at("magnetic --terms 1,4,11,30,83,236,691"), (7, "691 for 687".into()));
}

#[test]
fn a_refutation_comes_with_its_evidence() {
    hanoi("verify --formula '2^n - 2'")
        .expect(1)
        .says("n = 1: the claim gives 0, but the optimum is 1.")
        .says("No solution is that cheap");
    hanoi("verify --terms 1,4")
        .expect(1)
        .says("A cheaper solution, of 3 moves:\n    Move disk 1 from A to B");
    assert_eq!(
        claim("antwerp --terms 5,23", 1)["counterexample"]["moves"].as_array().unwrap().len(),
        22
    );
    assert_eq!(claim("--pegs 2 --formula n", 1)["counterexample"]["status"], "unsolvable");
}

#[test]
fn the_usual_slips_are_named() {
    hanoi("verify --formula '2^(n+1) - 1'").expect(1).says("its value at n - 1 is the true one");
    hanoi("verify --terms 0,1,3,7,15").expect(1).says("its value at n + 1 is the true one");
    hanoi("verify cyclic --terms 1,5,15,43").expect(1).says("with the goal on peg B, for n = 1..4");
    assert_eq!(claim("--formula 'n^2'", 1)["hints"], json!([]));
}

#[test]
fn bounds_are_claims_too() {
    claim("four-peg --formula '2^n - 1' --at-most -n 1..12", 0);
    assert_eq!(refuted_at("four-peg --formula '2^n - 1' --at-least"), (3, "7 for 5".into()));
    claim("--formula '2n - 1' --pegs 'n+1' -n 1..7", 0);
}

/// Frame–Stewart takes 271 moves for 30 disks on five pegs (OEIS A007665).
#[test]
fn an_upper_bound_refutes_a_claim_above_it_and_confirms_no_value() {
    assert_eq!(
        claim("five-peg --terms 272 --first 30", 1)["counterexample"]["status"],
        "upper-bound"
    );
    for terms in ["271", "270"] {
        assert_eq!(
            claim(&format!("five-peg --terms {terms} --first 30"), 4)["verdict"],
            "undecided"
        );
    }
}

#[test]
fn sizes_past_a_limit_are_undecided() {
    let open = claim("turtle -n 1..12 --memory-limit 1MiB", 4);
    assert_eq!(open["undecided"][0]["last"], 12);
    assert_eq!(open["confirmed"][0]["last"].as_u64().unwrap() + 1, open["undecided"][0]["first"]);
}

/// Atkinson's pair of recurrences and the closed form for the cyclic puzzle (OEIS A005665, A005666).
#[test]
fn mutual_recurrences_and_square_roots() {
    let pair = "--recurrence 'Q(0) = 0; R(0) = 0; Q(n) = 2R(n-1) + 1; R(n) = 2R(n-1) + Q(n-1) + 2'";
    claim(&format!("cyclic {pair} --function R"), 0);
    claim(&format!("cyclic {pair} --function Q --goal B"), 0);
    hanoi(&format!("verify cyclic {pair}")).expect(2).says("--function");
    claim(
        "cyclic --formula '((1+sqrt(3))^(n+2) - (1-sqrt(3))^(n+2)) / (4*sqrt(3)) - 1' -n 0..200",
        0,
    );
    // Too small a difference for any floating-point number.
    assert_eq!(refuted_at("--formula '2^n - 1 + (sqrt(2) - 1)^1000' -n 5").0, 5);
}

/// OEIS A382111 and A143807.
#[test]
fn other_measures() {
    claim("four-peg --measure radius --terms 130 --first 15", 0);
    assert_eq!(
        refuted_at("four-peg --measure radius --formula 'frame_stewart(n, 4)' -n 13..15"),
        (15, "129 for 130".into())
    );
    claim("four-peg --measure solutions --terms 1,2,2,22,40,18,2468,11698,11426,2178,74056628", 0);
}

#[test]
fn a_b_file_is_read_and_cut_to_the_sizes_asked_for() {
    let files = folder(&[("b.txt", b"# classic\r\n0 0\r\n1 1\r\n\r\n10 1,023\r\n11 2048\r\n")]);
    hanoi_in(files.path(), "verify --b-file b.txt -n 0..10").expect(0).says("n = 10: confirmed");
    hanoi_in(files.path(), "verify --b-file b.txt").expect(1).says("n = 11: the claim gives 2048");
    hanoi_in(files.path(), "verify --b-file b.txt -n 20..30").expect(2);
}

#[test]
fn a_bad_formula_is_pointed_at() {
    hanoi("verify --formula '9^9^9^n'").expect(2).says("too large").says("--formula:1:1");
    hanoi(&format!("verify --formula '{}n'", "(".repeat(20_000)))
        .expect(2)
        .says("nested more than 100");
    let files = folder(&[("v.toml", b"[[claims]]\nformula = '2^n -* 1'")]);
    hanoi_in(files.path(), "verify v.toml").expect(2).says("v.toml:2:17");
}
