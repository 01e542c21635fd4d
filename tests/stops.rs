//! Every command and every method stops at a time limit, at a memory limit and at Ctrl-C.
//!
//! Each piece of work here would take far longer than the test waits, so no time is measured.

use hanoi::Method;

use crate::help::helps;
use crate::support::background::Background;
use crate::support::{Run, folder, hanoi, shell};

/// Work that outgrows both limits.
const SEARCHES: &[&str] = &[
    "solve five-peg -n 25 --prove --count --method auto",
    "solve four-in-a-row -n 30 --count --method bfs",
    "solve four-in-a-row -n 30 --count --method dijkstra",
    "solve four-in-a-row -n 30 --count --method astar",
    "solve four-in-a-row -n 30 --count --method sweep",
    "solve four-in-a-row -n 30 --count --method fold",
    "solve checkers -n 32 --count --method fold",
    "solve rainbow -n 100000 --count --method three-peg",
    "solve -n 1000000 --position-after 10^300000 --method recursion",
    "solve -n 1000000 --move 10^300000 --method frame-stewart",
    "solve four-peg -n 30 --count-solutions",
    "solve four-peg -n 30 --all",
    r#"solve --pegs 100 -n 100 --rule '{ kind = "lift" }' --rule '{ kind = "swap" }'"#,
    "explore four-peg -n 30",
    "sequence four-in-a-row -n 30",
    "sequence four-peg -n 15 --measure diameter",
    "verify four-in-a-row -n 30 --formula 20228",
    "formula lift",
    "show four-in-a-row -n 30 --moves 1..2",
    "graph --pegs 7 -n 4 --format svg",
    "pose four-in-a-row -n 30",
];

/// Work that takes long in little memory.
const OUTPUT: &[&str] = &[
    "solve -n 60 --template {step}",
    "solve four-peg -n 10 --all",
    "solve cyclic -n 20000 --tally",
    "solve cyclic -n 100000 --move 10^40000",
    "show -n 256 --moves 1..10000",
];

/// Their limits are for each search, and neither ends when one is reached. `check` has its own test
/// below, and `play`, which needs a terminal, has its own module.
const TESTED_APART: [&str; 2] = ["check", "play"];

#[test]
fn no_command_or_method_is_left_out() {
    for (command, _) in helps("").iter().filter(|(_, help)| help.contains("--time-limit")) {
        let is_here = SEARCHES.iter().any(|work| work.starts_with(command));
        assert!(is_here || TESTED_APART.contains(&command.as_str()), "{command}");
    }
    for method in Method::ALL {
        assert!(
            SEARCHES.iter().any(|work| work.ends_with(&format!("--method {method}"))),
            "{method}"
        );
    }
}

#[track_caller]
fn stopped(run: &Run, work: &str, reason: &str) {
    let is_explained = run.stderr.contains(reason) || run.stdout.contains(reason);
    assert!(run.code == 4 && is_explained, "{work}: exit code {}\n{}", run.code, run.stderr);
}

#[test]
fn at_the_time_limit() {
    for work in SEARCHES.iter().chain(OUTPUT) {
        let run =
            shell(folder(&[]).path(), &format!("ulimit -t 60; hanoi {work} --time-limit 0.1s"));
        stopped(&run, work, "time limit");
    }
}

#[test]
fn at_the_memory_limit() {
    for work in SEARCHES {
        let run =
            shell(folder(&[]).path(), &format!("ulimit -t 60; hanoi {work} --memory-limit 2MiB"));
        stopped(&run, work, "memory limit");
    }
}

#[test]
fn at_ctrl_c() {
    for work in SEARCHES.iter().chain(OUTPUT) {
        let files = folder(&[]);
        let mut run = Background::start(files.path(), work).searching();
        run.signal("INT");
        stopped(&run.finish(), work, "interrupted");
    }
}

/// The list is a solution, and only a long search could tell whether lifts give a shorter one.
#[test]
fn check_names_the_limit_and_marks_an_interrupt() {
    let files = folder(&[("list", hanoi("solve four-peg -n 20").stdout.as_bytes())]);
    let work = r#"check four-peg list -n 20 --rule '{ kind = "lift", max = 2 }'"#;
    for (limit, reason) in
        [("--time-limit 0.1s", "time limit"), ("--memory-limit 2MiB", "memory limit")]
    {
        stopped(&shell(files.path(), &format!("ulimit -t 60; hanoi {work} {limit}")), work, reason);
    }
    let mut run = Background::start(files.path(), work).searching();
    run.signal("INT");
    assert_eq!(run.finish().expect(130).says("Partial: ").says("after 0 lists").stdout, "");
}

/// The solution for 60 disks begins as that for 20 does.
#[test]
fn what_was_printed_is_whole_and_marked() {
    let interrupted = |arguments: &str| {
        let files = folder(&[]);
        let mut run = Background::start(files.path(), arguments).printing();
        run.signal("INT");
        run.finish().expect(4).says("Partial: ")
    };
    let text = interrupted("solve -n 60");
    assert!(text.stdout.ends_with('\n') && hanoi("solve -n 20").stdout.starts_with(&text.stdout));
    let count = text.lines().len();
    text.says(&format!("after {count} moves"));
    for (arguments, list) in [
        ("solve -n 60", "moves"),
        ("solve four-peg -n 8 --all", "solutions"),
        ("show -n 256 --moves 1..10000", "frames"),
    ] {
        let reply = interrupted(&format!("{arguments} --json")).json();
        assert!(reply["partial"] == true && reply["reason"].is_string() && reply[list].is_array());
    }
}

#[test]
fn a_strip_takes_little_memory_and_a_stop_leaves_no_file() {
    let (files, strip) = (folder(&[]), "hanoi show -n 256 --moves 1..1000 --svg f.svg");
    let run = shell(files.path(), &format!("{strip} --time-limit 1ms")).expect(4);
    // If the time is up before there is a solution, the start is drawn alone.
    let is_solved = run.stderr.contains("Its moves cannot be drawn");
    assert_eq!(files.path().read_dir().unwrap().count(), usize::from(!is_solved));
    shell(files.path(), &format!("ulimit -d 30000; {strip} --threads 1")).expect(0);
    assert!(files.path().join("f.svg").metadata().unwrap().len() > 30_000_000);
}
