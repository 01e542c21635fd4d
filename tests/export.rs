//! `hanoi export`. The tests in `python/tests` give its tasks to a planner.

use std::fs;

use crate::support::{HOSTILE, folder, hanoi, hanoi_in};

/// Each of two disks has six routes. The larger lands only on a base, and the smaller on that or on
/// the larger.
#[test]
fn the_problem_lists_what_the_rules_allow() {
    let files = folder(&[]);
    hanoi_in(files.path(), "export -n 2 --format pddl --out new/task").expect(0);
    let read = |name| fs::read_to_string(files.path().join("new/task").join(name)).unwrap();
    assert_eq!(read("problem.pddl").matches("(allowed ").count(), 6 + 2 * 6);
    assert!(read("domain.pddl").contains("(:requirements :strips :typing)"));
}

#[test]
fn prices_are_made_whole() {
    let report =
        hanoi("export -n 1 --rule '{ kind = \"cost\", default = 0.25 }' --json").expect(0).json();
    assert_eq!(report["cost_scale"], "4");
    assert!(report["problem"].as_str().unwrap().contains("(= (price disk1 peg1 peg2 base2) 1)"));
}

#[test]
fn what_pddl_cannot_hold_is_refused_by_name() {
    for (flags, cause) in [
        ("lift", "`lift`"),
        ("no-repeat", "`no-repeat`"),
        ("london", "`capacity`"),
        ("bottleneck", "`size-order`"),
        ("--goal-when 'stacks[0].is_empty()'", "is a script"),
        ("-n 577", "the limit is 2000000"),
    ] {
        let files = folder(&[]);
        let disks = if flags.contains("-n ") { "" } else { "-n 3" };
        hanoi_in(files.path(), &format!("export {flags} {disks} --out task")).expect(2).says(cause);
        assert!(!files.path().join("task").exists());
    }
}

#[test]
fn names_stay_in_comments() {
    let files = folder(&[("hostile.toml", HOSTILE)]);
    let report = hanoi_in(files.path(), "export hostile.toml -n 1 --json").expect(0).json();
    let problem = report["problem"].as_str().unwrap();
    assert!(problem.is_ascii() && problem.contains("script"));
    assert!(problem.lines().all(|line| line.starts_with(';') || !line.contains("script")));
}

#[test]
fn a_plan_is_graded_whatever_the_pegs_are_called() {
    let plan = b"(move disk1 peg1 peg2 disk2 base2)\n(move disk2 peg1 peg3 base1 base3)\n(move disk1 peg2 peg3 base2 disk2)\n; cost = 3 (unit cost)\n";
    let files = folder(&[("plan", plan)]);
    hanoi_in(files.path(), "check plan -n 2").expect(0);
    hanoi_in(files.path(), "check plan -n 2 --peg-names peg3,peg1,peg2").expect(0);
    hanoi_in(files.path(), "check adjacent plan -n 2").expect(1).says("illegal");
}
