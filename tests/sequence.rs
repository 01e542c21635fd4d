//! `hanoi sequence`.

use serde_json::{Value, json};

use crate::support::hanoi;

#[test]
fn prints_a_b_file() {
    assert_eq!(
        hanoi("sequence cyclic -n 0..4").expect(0).lines(),
        ["0 0", "1 2", "2 7", "3 21", "4 59"]
    );
    assert_eq!(hanoi("sequence -n 2..4 --pegs n+1").lines(), ["2 3", "3 5", "4 7"]);
    assert_eq!(
        hanoi("sequence -n 1..2 --pegs 2").lines(),
        ["1 1", "# 2 has no value: no solution exists"]
    );
}

#[test]
fn json_gives_each_terms_standing() {
    let terms = |flags: &str, code| {
        hanoi(&format!("sequence {flags} --json")).expect(code).json()["terms"].take()
    };
    assert_eq!(
        terms("cyclic -n 1", 0),
        json!([{ "disks": 1, "value": "2", "status": "optimal", "method": "three-peg", "basis": "search" }])
    );
    assert_eq!(terms("five-peg -n 30", 0)[0]["status"], "upper-bound");
    let open = terms("bottleneck -n 20 --memory-limit 1MiB", 4);
    assert_eq!((&open[0]["value"], &open[0]["status"]), (&json!(null), &json!("undecided")));
}

#[test]
fn work_shared_between_sizes_is_dropped_where_the_rules_depend_on_n() {
    let flags =
        r#"-n 1..7 --rule '{ kind = "script", cost = "if disk == n { 0.5 } else { 1 + to }" }'"#;
    assert_eq!(
        hanoi(&format!("sequence {flags}")).expect(0).stdout,
        hanoi(&format!("sequence {flags} --method dijkstra")).stdout
    );
}

/// Three in a row is a path of N = 3^n positions: its diameter is N - 1, and its mean distance (N² - 1) / 3N.
#[test]
fn measures_of_the_whole_graph() {
    let values =
        |measure| hanoi(&format!("sequence adjacent -n 1..3 --measure {measure}")).expect(0).stdout;
    assert_eq!(values("states"), "1 3\n2 9\n3 27\n");
    assert_eq!(values("diameter"), "1 2\n2 8\n3 26\n");
    assert_eq!(values("mean-distance"), "1 8/9\n2 80/27\n3 728/81\n");
    assert_eq!(
        hanoi("sequence adjacent -n 2 --measure diameter --json").json()["terms"][0]["farthest_pair"],
        json!(["2 1||", "||2 1"])
    );
    hanoi(r#"sequence -n 1 --measure diameter --rule '{ kind = "move-graph", moves = ["A>B"] }'"#)
        .says("cannot reach another");
}

/// The recurrence is that of OEIS A005666.
#[test]
fn a_guess_is_labelled_and_can_be_verified() {
    let run = hanoi("sequence cyclic -n 1..10 --guess").expect(0).says("not proved");
    let guess = run.lines()[10].strip_prefix("# guess: ").unwrap();
    assert_eq!(guess, "a(1) = 2; a(2) = 7; a(n) = 2*a(n-1) + 2*a(n-2) + 3");
    hanoi(&format!("verify cyclic --recurrence '{guess}' -n 1..200")).expect(0);
    assert_eq!(
        hanoi("sequence four-in-a-row -n 1..10 --guess --json").json()["guess"],
        json!(null)
    );
}

/// Past 100 disks the terms of a range come from one pass, and a single term from its own puzzle.
#[test]
fn one_pass_over_towers_gives_what_each_size_does_alone() {
    for variant in [
        "four-peg",
        "five-peg",
        "--pegs 200",
        r#"four-peg --rule '{ kind = "cost", default = 1.5 }'"#,
    ] {
        let terms = |sizes: &str| {
            hanoi(&format!("sequence {variant} -n {sizes} --json")).json()["terms"].take()
        };
        let all = terms("101..1000");
        for disks in [101, 199, 200, 808, 809, 999] {
            assert_eq!(all[disks - 101], terms(&disks.to_string())[0], "{variant}");
        }
    }
}

/// The rule leaves one disk stuck. More disks take 2^n - 1 moves.
#[test]
fn a_guess_begins_at_the_first_size_with_a_solution() {
    let rule = r#"{ kind = "script", allow = "n > 1" }"#;
    hanoi(&format!("sequence -n 1..8 --guess --rule '{rule}'"))
        .says("a(2) = 3")
        .says("fits 7 terms");
}

/// Up to 8 disks take 2^n - 1 moves, and the rule leaves 9 stuck.
#[test]
fn no_guess_contradicts_a_size_without_a_solution() {
    let sequence = r#"sequence --guess --json --rule '{ kind = "script", allow = "n < 9" }'"#;
    assert_eq!(
        hanoi(&format!("{sequence} -n 1..8")).json()["guess"],
        "a(1) = 1; a(n) = 2*a(n-1) + 1"
    );
    let run = hanoi(&format!("{sequence} -n 1..9")).says("some sizes have no solution");
    assert!(run.json()["guess"].is_null());
}

#[test]
fn an_open_term_is_at_least_the_one_before_and_at_most_a_construction() {
    let run = hanoi("sequence four-in-a-row -n 9..12 --memory-limit 48MiB --method bfs --json");
    let reply = run.expect(4).json();
    let terms = reply["terms"].as_array().unwrap();
    let number = |term: &Value, field| term[field].as_str().unwrap().parse::<u32>().unwrap();
    let open = terms.iter().position(|term| term["status"] == "undecided").unwrap();
    let proved = number(&terms[open - 1], "value");
    assert!(terms[open..].iter().all(|term| number(term, "lower_bound") >= proved));
    assert!(number(&terms[open], "upper_bound") >= number(&terms[open], "lower_bound"));
}

/// The smallest disk is dear only up to 10 disks, so more disks cost far less.
#[test]
fn no_bound_is_carried_over_where_a_larger_puzzle_may_be_cheaper() {
    let rule = r#"{ kind = "cost", disks = "1..11-n", default = 1000 }"#;
    let flags = format!("four-in-a-row -n 10..11 --rule '{rule}' --json");
    let terms = |limit| hanoi(&format!("sequence {flags} {limit}")).json()["terms"].take();
    let (exact, stopped) = (terms(""), terms("--method dijkstra --memory-limit 64MiB"));
    let number = |term: &Value, field| term[field].as_str().unwrap().parse::<u32>().unwrap();
    assert!(number(&stopped[0], "value") > number(&exact[1], "value"));
    assert!(number(&stopped[1], "lower_bound") <= number(&exact[1], "value"));
}
