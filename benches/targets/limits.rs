//! Time and memory past the limits, well below them, and at `--memory-limit`.

use std::fs;

use crate::measure::{Bench, hanoi, once, print};

const MEBIBYTE: f64 = 1_048_576.0;

pub(crate) fn measure(bench: &Bench) {
    std::env::set_current_dir(bench.scratch()).unwrap();
    refusals();
    for times in [1, 10] {
        println!("{times} times the usual size");
        sizes(times);
    }
    memory_limits();
}

fn refusals() {
    fs::write("brackets.toml", format!("start = {}", "[".repeat(100_000))).unwrap();
    fs::write("formula.toml", format!("claims.formula = '{}'", "(".repeat(100_000))).unwrap();
    fs::write("full.toml", format!("start = [{}]", "[],".repeat(690_000))).unwrap();
    for arguments in [
        "solve -n 1000000000000",
        "solve --pegs 1000000000",
        "solve brackets.toml",
        "verify formula.toml",
        "solve /dev/zero",
        "verify --b-file /dev/zero",
        "check classic /dev/zero",
        "check classic /dev/zero --jsonl answer",
        "audit /dev/zero",
        "verify --formula 9^9^9^9",
        "solve --rule '{ kind = \"script\", allow = \"loop {}\" }'",
        "solve full.toml",
    ] {
        println!("{arguments}: {}", once(arguments, 2));
    }
}

fn sizes(times: usize) {
    let report = |what: String, arguments: &str| println!("  {what}: {}", hanoi(arguments));
    let rule =
        |disk| format!("[[rules]]\nkind = 'cost'\ndisks = {disk}\nmoves = {{ 'A>C' = 2 }}\n");
    fs::write("rules.toml", (1..=10 * times).map(rule).collect::<String>()).unwrap();
    report(format!("{} rules", 10 * times), "solve rules.toml -n 100 --count");

    fs::write("0.toml", "pegs = 4").unwrap();
    (1..3 * times).for_each(|link| {
        fs::write(format!("{link}.toml"), format!("extends = '{}.toml'", link - 1)).unwrap()
    });
    report(format!("{} files in a chain", 3 * times), &format!("solve {}.toml", 3 * times - 1));

    report(format!("{} pegs", 5 * times), &format!("solve --pegs {} -n 100 --count", 5 * times));
    report(format!("{} disks", 1000 * times), &format!("solve cyclic -n {} --count", 1000 * times));

    let (open, close) = ("(".repeat(5 * times), ")".repeat(5 * times));
    report(format!("{} levels", 5 * times), &format!("verify --formula '{open}2^n{close} - 1'"));

    print(&format!("sequence -n 1..{}", 1000 * times), "b.txt".as_ref());
    report(format!("{} terms", 1000 * times), "verify --b-file b.txt");

    let script =
        format!("let sum = 0; for i in 0..{} {{ sum += stacks[to].len() }} true", 10 * times);
    let arguments =
        format!("solve -n 8 --count --rule '{{ kind = \"script\", allow = \"{script}\" }}'");
    report(format!("{} turns of a script's loop", 10 * times), &arguments);

    let disks = if times == 1 { 10 } else { 14 };
    print(&format!("solve -n {disks} --template '[{{from}},{{to}}],'"), "line.txt".as_ref());
    fs::write("line.txt", fs::read_to_string("line.txt").unwrap().replace('\n', " ")).unwrap();
    report(
        format!("{disks} disks' moves on one line"),
        &format!("check classic line.txt -n {disks}"),
    );

    let disks = if times == 1 { 10 } else { 12 };
    once(&format!("solve four-peg -n {disks} --certificate c"), 0);
    report(format!("a certificate for {disks} disks"), "audit c");

    let disks = if times == 1 { 15 } else { 20 };
    once(&format!("solve four-in-a-row -n {disks} --count --certificate c"), 0);
    report(format!("folded evidence for {disks} disks"), "audit c");

    once(&format!("solve magnetic -n {} --count --certificate c", 100 * times), 0);
    report(format!("induction for {} disks", 100 * times), "audit c");

    let late =
        format!("{{ kind = \"move-graph\", shape = \"line\", disks = \"{}..\" }}", 100 * times);
    once(&format!("formula --rule '{late}' --certificate c"), 0);
    report(format!("a proof whose rules repeat from size {}", 100 * times), "audit c");

    let thoughts = "Let me think about where the disks are now. ".repeat(2500 * times);
    let record = serde_json::json!({ "answer": format!("<think>{thoughts}</think>A -> C") });
    fs::write("record.jsonl", record.to_string()).unwrap();
    report(format!("a record of {} kB", thoughts.len() / 1000), "check record.jsonl -n 1 --jsonl");

    report(
        format!("PDDL for {} disks", 20 * times),
        &format!("export -n {} --out pddl", 20 * times),
    );
}

fn memory_limits() {
    let fixed = hanoi("solve -n 1").bytes;
    println!("peak less the fixed {:.1} MB, as a share of 32 MiB and of 200 MiB", fixed / 1e6);
    for arguments in [
        "solve four-peg -n 16 --count --method bfs",
        "solve magnetic -n 40 --count --method dijkstra",
        "solve four-in-a-row -n 18 --count --method astar",
        "explore four-peg -n 20",
        "explore five-peg -n 16",
        "explore --pegs 8 -n 13",
        "solve cyclic-four -n 31 --count",
        "solve four-in-a-row -n 24 --count --small-disks 6",
        "solve five-peg -n 22 --count --prove",
        "solve four-peg -n 22 --count-solutions",
        "solve four-peg -n 13 --all",
        "sequence magnetic -n 13 --measure diameter",
    ] {
        let shares = [32.0, 200.0].map(|limit| {
            let usage = once(&format!("{arguments} --memory-limit {limit}MiB"), 4);
            format!("{:.0}%", 100.0 * (usage.bytes - fixed) / (limit * MEBIBYTE))
        });
        println!("  {arguments}: {}", shares.join(", "));
    }
}
