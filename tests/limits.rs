//! Each limit of `docs/limits.md` refuses what lies past it, and a limit of memory keeps the bounds.

use std::io::Write;

use flate2::write::GzEncoder;

use crate::support::{Run, folder, hanoi, hanoi_in, shell};

/// The caps are far above what a refusal takes. They turn a runaway into a failure.
fn capped(files: &[(&str, &[u8])], arguments: &str) -> Run {
    shell(folder(files).path(), &format!("ulimit -v 1500000; ulimit -t 60; hanoi {arguments}"))
}

#[track_caller]
fn refuses(arguments: &str, text: &str, cause: &str) {
    let run = capped(&[("f.toml", text.as_bytes())], &arguments.replace("FILE", "f.toml"));
    assert!(run.expect(2).says(cause).stderr.len() < 1000);
}

#[test]
fn numbers_on_the_command_line() {
    for (arguments, cause) in [
        ("solve -n 1000000000000", "from 0 to 1000000"),
        ("sequence -n 1..1000000000000", "from 0 to 1000000"),
        ("solve --pegs 1000000000", "from 2 to 256"),
        ("sequence --pegs n+10^9", "from 2 to 256"),
        ("solve bottleneck -n 100000", "0 to 1024"),
        ("solve cyclic -n 100001", "0 to 100000 disks"),
        ("solve -n 1000000 --goal A --goal B --goal C --goal A --goal B", "disks in all goals"),
        ("verify --formula 9^9^9^9", "about 630,000 digits"),
        ("verify --formula 'sum(k = 1..10^12, k)'", "too much work"),
        ("solve --rule '{ kind = \"script\", allow = \"loop {}\" }'", "100000 operations"),
    ] {
        refuses(arguments, "", cause);
    }
}

#[test]
fn open_brackets() {
    let [square, round] = ["[", "("].map(|bracket| bracket.repeat(100_000));
    refuses("solve FILE", &format!("start = {square}"), "more than 80 levels");
    refuses("solve --start @FILE", &square, "more than 80 levels");
    refuses(
        "verify FILE",
        &format!("claims = [{{ formula = '{round}' }}]"),
        "more than 100 levels",
    );
    refuses(
        "solve FILE",
        &format!("rules = [{{ kind = 'script', allow = '{round}' }}]"),
        "bytes in a script",
    );
    refuses("check classic FILE", &square, "no moves were found");
    refuses("check classic FILE --jsonl answer", &format!("{{\"answer\": {square}"), "no JSON");
}

#[test]
fn an_endless_file() {
    for (arguments, cause) in [
        ("solve /dev/zero", "larger than 2 MiB"),
        ("solve --start @/dev/zero", "larger than 16 MiB"),
        ("verify --b-file /dev/zero", "larger than 32 MiB"),
        ("solve --hosts /dev/zero --process 0", "larger than 2 MiB"),
        ("check classic /dev/zero", "256 KiB without a break"),
        ("check classic /dev/zero --jsonl answer", "longer than 64 MiB"),
        ("check classic /dev/urandom --jsonl answer", "is not text"),
        ("audit /dev/zero", "no certificate"),
    ] {
        refuses(arguments, "", cause);
    }
    let linked = "mkdir c; ln -s /dev/zero c/process-0.manifest; ulimit -v 1500000; hanoi solve --checkpoint c";
    shell(folder(&[]).path(), linked).expect(2).says("damaged");
}

#[test]
fn long_lists() {
    refuses(
        "solve FILE",
        &"[[rules]]\nkind = 'swap'\n".repeat(50_000),
        "rules must be from 0 to 1000",
    );
    refuses(
        "solve FILE",
        &"[[claims]]\nterms = [1]\n".repeat(1001),
        "claims must be from 0 to 1000",
    );
    refuses(
        "solve FILE",
        &format!("goal = [{}]", "'C',".repeat(100_000)),
        "goals must be from 1 to 256",
    );
    refuses("solve FILE", &format!("start = {{ A = '{}1' }}", "odd,".repeat(257)), "from 0 to 256");
    refuses("solve --start @FILE", &format!("{}||", "1 ".repeat(2_000_000)), "from 0 to 1000000");
    refuses(
        "solve --start @FILE",
        &format!("[[{}1]]", "1,".repeat(2_000_000)),
        "from 0 to 1000000",
    );
}

#[test]
fn chains_of_extends() {
    let files = folder(&[
        ("a.toml", b"extends = 'b.toml'"),
        ("b.toml", b"extends = './a.toml'"),
        ("0.toml", b"pegs = 4"),
    ]);
    hanoi_in(files.path(), "solve a.toml").expect(2).says("cycle: a.toml -> b.toml -> ./a.toml");
    for link in 1..=64 {
        std::fs::write(
            files.path().join(format!("{link}.toml")),
            format!("extends = '{}.toml'", link - 1),
        )
        .unwrap();
    }
    assert_eq!(hanoi_in(files.path(), "solve 62.toml --count").lines(), ["5"]);
    hanoi_in(files.path(), "solve 64.toml").expect(2).says("files in a chain must be from 1 to 64");
}

/// Gzip streams may be joined, so a small one that is repeated unpacks to gigabytes.
#[test]
fn a_certificate_that_unpacks_too_far() {
    let packed = |bytes: &[u8]| {
        let mut file = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        file.write_all(bytes).unwrap();
        file.finish().unwrap()
    };
    let header = r#"{"puzzle":{"name":"","pegs":["A","B"],"disks":1,"rules":[],"start":[[1],[]],"goals":[[[],[1]]]},"optimum":"999999999999","evidence":{"kind":"listed"}}"#;
    let to_and_fro = packed(&[0, 1, 1, 1, 0, 1].repeat(1 << 20)).repeat(512);
    let many_moves = [header.as_bytes(), b"\n\x80\x80\x80\x80\x04"].concat();
    for (start, cause) in [(&many_moves[..], "more than 2 GiB"), (b"{", "more than 8 MiB")] {
        let file = [packed(b"hanoi-certificate 1\n"), packed(start), to_and_fro.clone()].concat();
        capped(&[("c", &file)], "audit c").expect(1).says(cause);
    }
}

/// The optima are those of OEIS A007664 and A160002, and of Hinz and Petr on five pegs.
#[test]
fn every_search_stops_at_the_memory_limit_with_a_true_bound() {
    for (arguments, optimum) in [
        ("four-peg -n 16 --method bfs", 161),
        ("four-peg -n 16 --method dijkstra", 161),
        ("four-peg -n 16 --method sweep", 161),
        ("four-in-a-row -n 18 --method astar", 2328),
        ("four-in-a-row -n 18 --method fold", 2328),
        ("five-peg -n 20 --prove", 111),
    ] {
        let reply = hanoi(&format!("solve {arguments} --count --json --memory-limit 2MiB"))
            .expect(4)
            .says("memory limit")
            .json();
        let bound: u32 = reply["lower_bound"].as_str().unwrap().parse().unwrap();
        assert!((16..=optimum).contains(&bound), "{arguments}: {bound}");
    }
}

#[test]
fn work_that_is_no_search_heeds_the_memory_limit_too() {
    for arguments in [
        "solve -n 500000 --count",
        "solve four-peg -n 500000 --count",
        "solve cyclic -n 100000 --count",
        "solve -n 100000 --move 1",
        "solve -n 10000 --tally",
        "solve --pegs 256 -n 9 --rule '{ kind = \"script\", allow = \"disk > 0\" }'",
        "sequence -n 1..20000 --json",
        "graph -n 10",
        "pose -n 1000 --problems 1000",
    ] {
        hanoi(&format!("{arguments} --memory-limit 4MiB")).expect(4).says("memory limit");
    }
    assert_eq!(hanoi("solve -n 10 --count --memory-limit 1").expect(0).lines(), ["1023"]);
}

/// Each row has a text within the limit, and one just past it.
#[test]
fn both_sides_of_the_limits_of_a_proof() {
    let in_line =
        |disks: &str| format!(r#"{{ kind = "move-graph", shape = "line", disks = "{disks}" }}"#);
    for (within, past, cause) in [
        (in_line("2000.."), in_line("2001.."), "from size 2000 at the latest"),
        (in_line("n-15.."), in_line("n-16.."), "a few of the largest disks"),
    ] {
        hanoi(&format!("formula --rule '{within}'")).expect(0).says("proved for every n");
        hanoi(&format!("formula --rule '{past}'")).expect(4).says(cause);
    }
}

#[test]
fn both_sides_of_the_limits_of_grading() {
    let after_a_stretch = |bytes: usize| "x".repeat(bytes) + "\nA -> C\n";
    capped(&[("f", after_a_stretch(256 << 10).as_bytes())], "check f -n 1").expect(0);
    refuses("check classic FILE -n 1", &after_a_stretch(400 << 10), "256 KiB without a break");

    let class = folder(&[("class/a", b"")]);
    let mark =
        |sizes| hanoi_in(class.path(), &format!("check class --run 'cat {{file}}' -n 1..{sizes}"));
    mark(100).says("n = 100");
    mark(101).expect(2).says("up to 100 sizes");
}

/// Past 32,768 moves, a second list must not be played as the rest of the first, wherever it begins.
#[test]
fn two_lists_are_told_apart_or_refused() {
    let text = |disks: u32, first_moves: usize, title: &str| {
        let list = hanoi(&format!("solve -n {disks}")).stdout;
        let first: String = list.split_inclusive('\n').take(first_moves).collect();
        format!("{first}\n{title}\n{list}")
    };
    capped(&[("f", text(14, 1 << 14, "Once more:").as_bytes())], "check f -n 14").expect(0);
    let unfinished = [30_000, 32_765, 32_766].map(|moves| (moves, "Second attempt:"));
    for (first_moves, title) in unfinished.into_iter().chain([(32_767, "Once more:")]) {
        let run = capped(&[("f", text(15, first_moves, title).as_bytes())], "check f -n 15");
        let is_refused = run.code == 2 && run.stdout.contains("must hold only one");
        assert!(is_refused || run.code == 0, "{first_moves}, {title}\n{}", run.stdout);
    }
}
