//! The long comparisons of `docs/performance.md`, each side timed in the same run.
//!
//!     cargo bench --bench targets [-- [SECTION...] [PROTOTYPES]]
//!
//! It needs `cc` and GNU `time`. `PROTOTYPES` is a folder with `plain.c`, `sweep.c` and `fold.cpp`,
//! the yardsticks, which need `c++` and AVX-512. Without it their side of each row is left out.

mod chart;
mod limits;
mod long_runs;
mod measure;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/support/reference.rs"]
mod reference;

use std::path::Path;
use std::process::Command;

use hanoi::{Method, Registry};
use hanoi_search::Budget;
use hanoi_solve::Solver;
use measure::{Bench, Usage, compare, hanoi, hanoi_exiting, print, program, timed};

const COMPLETE: &str = "AB,BA,AC,CA,AD,DA,BC,CB,BD,DB,CD,DC";
const ROW: &str = "AB,BA,BC,CB,CD,DC";

const SCATTERED: &str =
    "--start largest-first:ADBCCADBBDACABDCCA --goal largest-first:CBDAADCBACCDBADBBD";

type Section = fn(&Bench);

fn main() {
    let sections: [(&str, Section); 12] = [
        ("kernels", kernels),
        ("large", large),
        ("chart", chart::draw),
        ("long-runs", long_runs::measure),
        ("engine", engine),
        ("three-pegs", three_pegs),
        ("contexts", contexts),
        ("proofs", proofs),
        ("streaming", streaming),
        ("certificates", certificates),
        ("grading", grading),
        ("limits", limits::measure),
    ];
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let (wanted, folders): (Vec<_>, Vec<_>) =
        arguments.partition(|word| sections.iter().any(|(name, _)| name == word));
    let bench = Bench::new(folders.first().map(Path::new));
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            section(&bench);
        }
    }
}

fn kernels(bench: &Bench) {
    compare("explore four-peg -n 14", &[("plain.c", bench.yardstick("plain", &["14", COMPLETE]))]);
    compare("explore four-peg -n 17", &[("sweep.c", bench.yardstick("sweep", &["17", COMPLETE]))]);
    let bfs = hanoi("explore five-peg -n 11 --method bfs");
    compare("explore five-peg -n 11", &[("--method bfs", Some(bfs))]);
    let row = |disks| [("fold.cpp", bench.yardstick("fold", &[disks, ROW, "A", "D"]))];
    compare("solve four-in-a-row -n 16", &row("16"));
    let row_of_18 = row("18");
    compare("solve four-in-a-row -n 18 --count", &row_of_18);
    compare(&format!("solve four-peg {SCATTERED}"), &row_of_18);
}

fn large(_: &Bench) {
    for arguments in
        ["solve four-in-a-row -n 21", "solve cyclic-four -n 20", "solve five-peg -n 17 --prove"]
    {
        compare(arguments, &[]);
    }
}

fn engine(_: &Bench) {
    let loader = hanoi_system::loader(Registry::default());
    let budget = Budget::new(8 << 30).with_threads(hanoi_system::cores());
    for (name, disks) in [("magnetic", 12), ("bottleneck", 10), ("antwerp", 4)] {
        let puzzle = loader.load(name).unwrap().puzzle(Some(disks)).unwrap();
        let (moves, slow) = timed(|| reference::fewest_moves(&puzzle).unwrap());
        let (answer, fast) =
            timed(|| Solver::new(&puzzle, &budget).method(Method::Bfs).solve().unwrap());
        assert_eq!(answer.outcome.optimum().unwrap().to_string(), moves.to_string());
        // Expanded positions are fewer than stored ones, so this errs on the high side.
        let positions = answer.expanded.unwrap() as f64;
        let bytes = hanoi(&format!("solve {name} -n {disks} --count --method bfs")).bytes
            - hanoi(&format!("solve {name} -n 1 --count")).bytes;
        println!(
            "{name} -n {disks}: {positions} positions, {fast:.2} s against {slow:.2} s: {:.1} times as fast, {:.1} bytes a position",
            slow / fast,
            bytes / positions,
        );
    }
}

fn contexts(_: &Bench) {
    let script = r#"--rule '{ kind = "script", allow = "onto - disk != 3" }'"#;
    compare(&format!("solve {script} -n 200 --count"), &[]);
    for variant in ["magnetic", "rainbow", "lundon", "double", "exchange", "no-repeat"] {
        compare(&format!("solve {variant} -n 1000 --count"), &[]);
        compare(&format!("solve {variant} -n 10000 --count"), &[]);
        compare(&format!("sequence {variant} -n 1..10000"), &[]);
    }
}

fn proofs(_: &Bench) {
    let late = r#"--rule '{ kind = "move-graph", shape = "line", disks = "150.." }'"#;
    for variant in ["classic", "cyclic", late, "exchange", "magnetic", "lundon", "rainbow"] {
        compare(&format!("formula {variant}"), &[]);
    }
}

fn three_pegs(bench: &Bench) {
    let scratch = bench.scratch();
    let mut seed = 1883u64;
    for disks in [2_500, 5_000, 10_000, 20_000, 40_000, 100_000] {
        let [start, goal] = ["start", "goal"].map(|name| {
            let word: String = std::iter::repeat_with(|| {
                seed = seed
                    .wrapping_mul(6_364_136_223_846_793_005)
                    .wrapping_add(1_442_695_040_888_963_407);
                ['A', 'B', 'C'][(seed >> 33) as usize % 3]
            })
            .take(disks)
            .collect();
            std::fs::write(scratch.join(name), format!("largest-first:{word}")).unwrap();
            scratch.join(name).display().to_string()
        });
        let variants =
            ["classic", "cyclic", "weighted"].into_iter().take(if disks > 40_000 { 1 } else { 3 });
        let times = variants.map(|name| {
            format!(
                "{name} {:.3} s",
                hanoi(&format!("solve {name} --count --start '@{start}' --goal '@{goal}'")).seconds
            )
        });
        println!(
            "{disks} disks between random positions: {}",
            times.collect::<Vec<_>>().join(", ")
        );
    }
}

fn streaming(bench: &Bench) {
    let scratch = bench.scratch();
    let (source, binary) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/benches/textbook.c"), scratch.join("textbook"));
    assert!(
        Command::new("cc").args(["-O2", source, "-o"]).arg(&binary).status().unwrap().success()
    );
    let textbook: Usage = program(&binary, &["25"]);
    for flags in ["", " --json", " --template '{step}: {disk} {from} {to}'"] {
        compare(&format!("solve classic -n 25{flags}"), &[("textbook.c", Some(textbook))]);
    }
}

fn certificates(bench: &Bench) {
    let scratch = bench.scratch();
    let (file, plain) =
        (scratch.join("certificate"), [("plain.c", bench.yardstick("plain", &["12", COMPLETE]))]);
    compare(&format!("solve four-peg -n 12 --certificate '{}'", file.display()), &plain);
    compare(&format!("audit '{}'", file.display()), &plain);
    println!("the file has {} bytes", file.metadata().unwrap().len());
}

fn grading(bench: &Bench) {
    let scratch = bench.scratch();
    let list = scratch.join("list");
    for (disks, flags) in [(20, ""), (24, ""), (24, "--template '{step}. {from} -> {to}'")] {
        print(&format!("solve -n {disks} {flags}"), &list);
        let usage = hanoi(&format!("check classic -n {disks} '{}'", list.display()));
        println!(
            "{disks} disks {flags}: {usage}, {:.1} million moves a second",
            f64::from(1 << disks) / 1e6 / usage.seconds
        );
    }
    let answer = scratch.join("answer");
    for (layout, template, separator) in [
        ("sentences", "{step}. Move disk {disk} from peg {from} to peg {to}.", "\n"),
        ("triples on one line", "[{disk}, {from}, {to}]", ", "),
    ] {
        print(&format!("solve -n 8 --peg-names 0,1,2 --template '{template}'"), &answer);
        let moves = std::fs::read_to_string(&answer).unwrap().trim().replace('\n', separator);
        write_records(&list, &moves, separator);
        let usage =
            hanoi_exiting(&format!("check classic -n 8 --jsonl answer '{}'", list.display()), 1);
        println!("10,000 answers of 8 disks as {layout}: {usage}");
    }
    let folder = scratch.join("class");
    std::fs::create_dir(&folder).unwrap();
    print(
        "solve -n 4 --template 'Step {step}: ring {disk} goes from rod {from} to rod {to}'",
        &list,
    );
    (0..1000).for_each(|number| _ = std::fs::copy(&list, folder.join(number.to_string())).unwrap());
    println!(
        "1,000 files of 15 moves: {}",
        hanoi(&format!("check classic -n 4 '{}'", folder.display()))
    );
}

/// Writes 10,000 replies in JSON Lines. Every other one leaves a move out, so that it has to be explained.
fn write_records(path: &Path, moves: &str, separator: &str) {
    let moves: Vec<&str> =
        moves.split_inclusive(&format!("{}{separator}", &moves[moves.len() - 1..])).collect();
    let record = |number: usize| {
        let mut moves = moves.clone();
        if number % 2 == 1 {
            moves.remove(number % moves.len());
        }
        let answer =
            format!("We need 2^8 - 1 moves. Here they are:\n\n{}\n\nDone.", moves.concat());
        format!("{}\n", serde_json::json!({ "id": number, "answer": answer }))
    };
    std::fs::write(path, (0..10_000).map(record).collect::<String>()).unwrap();
}
