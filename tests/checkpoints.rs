//! `--checkpoint`, and signals.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::background::{Background, generations};
use crate::support::{Run, folder, hanoi, hanoi_in, shell};

/// One of each kind of search: both layouts of `sweep`, its half-way search, and `fold` with a
/// mirror, from both ends, from one end, in wider lanes, and counting.
pub(crate) const SEARCHES: [&str; 8] = [
    "explore four-peg -n 12 --small-disks 8",
    "explore cyclic-four --pegs 5 -n 7 --small-disks 4",
    "solve five-peg -n 14 --prove --small-disks 5",
    "solve cyclic-four -n 13 --small-disks 7",
    r#"solve cyclic-four -n 12 --start '{ A = "odd", B = "even" }' --small-disks 6"#,
    "solve cyclic-four -n 11 --goal C --goal D --small-disks 6",
    r#"solve cyclic-four -n 10 --small-disks 5 --rule '{ kind = "cost", moves = { "B>C" = 1001 }, default = 1000 }'"#,
    "solve four-peg -n 11 --count-solutions --small-disks 6",
];

/// The reply without what it says of the checkpoint, and whether it had resumed.
pub(crate) fn result(run: Run) -> (Value, bool) {
    let mut reply = run.expect(0).json();
    let fields = reply.as_object_mut().unwrap();
    fields.remove("resumed_terms");
    let has_resumed = fields.remove("resumed_from").is_some_and(|done| done.is_string());
    (reply, has_resumed)
}

fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let file = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())
    };
    fs::read_dir(folder).unwrap().flatten().map(file).collect()
}

/// Each kill comes as soon as a new state's file appears, which is while it is being written, or
/// just after the old one has gone.
#[test]
fn runs_that_are_killed_again_and_again_end_as_unbroken_ones() {
    let mut all_kills = 0;
    for search in SEARCHES {
        let (files, mut kills, mut seen) = (folder(&[]), 0, 0);
        let (saved, arguments) =
            (files.path().join("c"), format!("{search} --json --checkpoint c"));
        while kills < 12 {
            let threads = 1 + kills % 3;
            let mut run = Background::start(
                files.path(),
                &format!("{arguments} --checkpoint-every 0s --threads {threads}"),
            );
            let has_come = || {
                let all = generations(&saved);
                let generation = if kills % 2 == 0 { all.iter().max() } else { all.iter().min() };
                generation.is_some_and(|generation| *generation >= seen + 2)
            };
            if !run.runs_until(has_come) {
                break;
            }
            drop(run);
            (kills, seen) = (kills + 1, generations(&saved).into_iter().max().unwrap_or(seen));
        }
        all_kills += kills;
        let unbroken = result(hanoi(&format!("{search} --json"))).0;
        assert_eq!(
            result(hanoi_in(files.path(), &arguments).says("Resumed")),
            (unbroken, true),
            "{search}"
        );
        assert!(generations(&saved).is_empty(), "{search}");
    }
    assert!(all_kills >= 2 * SEARCHES.len(), "only {all_kills} kills");
}

/// A limit falls in the middle of a round.
#[test]
fn a_limit_saves_and_a_higher_one_goes_on() {
    for search in SEARCHES {
        let (files, mut stops, mut bytes) = (folder(&[]), 0, 20_000);
        let resumed = loop {
            let threads = 1 + stops % 3;
            let run = hanoi_in(
                files.path(),
                &format!(
                    "{search} --json --checkpoint c --memory-limit {bytes} --threads {threads}"
                ),
            );
            if run.code != 4 {
                break run;
            }
            (stops, bytes) =
                (stops + usize::from(run.stderr.contains("Saved in c")), bytes * 3 / 2);
        };
        let (mut resumed, mut unbroken) =
            (result(resumed).0, result(hanoi(&format!("{search} --json"))).0);
        // The half-way search has a smaller table of estimates under a low limit.
        (resumed["expanded"], unbroken["expanded"]) = (Value::Null, Value::Null);
        assert!(stops > 0 && resumed == unbroken, "{search}: {stops} stops");
    }
}

#[test]
fn a_signal_gives_the_bounds_and_saves_if_it_can() {
    let (files, search) = (folder(&[]), "solve four-in-a-row -n 19 --method sweep --count --json");
    let bound = |flags: &str, signal: &str| {
        let mut run = Background::start(files.path(), &format!("{search} {flags}")).searching();
        run.signal(signal);
        let reply = run.finish().expect(4).says("interrupted").json();
        [&reply["resumed_from"], &reply["lower_bound"]]
            .map(|field| field.as_str().map(|text| text.parse::<u32>().unwrap()))
    };
    assert!(matches!(bound("", "INT"), [None, Some(19..2889)]));
    let [None, Some(first)] = bound("--checkpoint c", "INT") else {
        panic!("it had nothing to resume from")
    };
    let [Some(resumed_from), Some(second)] = bound("--checkpoint c", "TERM") else {
        panic!("it did not resume")
    };
    assert!(resumed_from < first && first <= second && (first == 19 || resumed_from + 1 == first));
}

#[test]
fn terms_are_kept_whichever_method_found_them() {
    let files = folder(&[]);
    for (first, then, terms) in [
        ("sequence magnetic -n 1..5", "sequence magnetic -n 3..7", "3 terms"),
        (
            "sequence -n 1..3 --measure mean-distance",
            "sequence -n 1..4 --measure mean-distance",
            "3 terms",
        ),
        (
            "sequence four-in-a-row -n 1..8",
            "verify four-in-a-row --terms 3,10,19,34,57,88,124",
            "7 terms",
        ),
    ] {
        _ = fs::remove_dir_all(files.path().join("c"));
        hanoi_in(files.path(), &format!("{first} --checkpoint c")).expect(0);
        let resumed = hanoi_in(files.path(), &format!("{then} --checkpoint c")).says(terms);
        assert_eq!(resumed.stdout, hanoi(then).stdout);
    }
}

#[test]
fn a_folder_that_does_not_fit_is_refused_and_left_as_it_is() {
    let (files, search) = (folder(&[]), "explore four-peg -n 14 --checkpoint c");
    let saved = files.path().join("c");
    hanoi_in(files.path(), &format!("{search} --memory-limit 1MiB")).expect(4).says("Saved in c");
    fs::remove_file(saved.join("process-0.lock")).unwrap();
    let refuses = |arguments: &str, reason: &str| {
        let before = contents(&saved);
        hanoi_in(files.path(), arguments).expect(2).says(reason);
        assert!(contents(&saved) == before);
    };
    refuses("explore four-peg -n 13 --checkpoint c", "another puzzle (four-peg with 14 disks)");
    refuses("sequence four-peg -n 14 --checkpoint c", "another puzzle");
    for (name, whole) in contents(&saved) {
        let mut flipped = whole.clone();
        flipped[whole.len() / 2] ^= 1;
        for damaged in [&flipped[..], &whole[..whole.len() - 1], &[]] {
            fs::write(saved.join(&name), damaged).unwrap();
            refuses(search, "damaged");
        }
        fs::remove_file(saved.join(&name)).unwrap();
        refuses(search, "damaged");
        fs::write(saved.join(&name), whole).unwrap();
    }
    hanoi_in(files.path(), search).expect(0).says("radius: 113");

    let endless = "explore four-peg -n 24 --checkpoint d";
    let _running = Background::start(files.path(), endless).searching();
    hanoi_in(files.path(), endless).expect(2).says("another run is using it");
}

/// A limit on the size of files stands in for a full disk.
#[test]
fn a_save_that_fails_is_reported_and_loses_nothing() {
    let (files, search) = (folder(&[]), "explore four-peg -n 14 --json --checkpoint c");
    hanoi_in(files.path(), &format!("{search} --memory-limit 500KiB")).expect(4);
    let before = contents(&files.path().join("c"));
    let cramped = format!("trap '' XFSZ; ulimit -f 64; hanoi {search} --memory-limit 2MiB");
    let run = shell(files.path(), &cramped).expect(4).says("cannot save in c");
    assert!(!run.stderr.contains("Saved in") && contents(&files.path().join("c")) == before);
    assert_eq!(
        result(hanoi_in(files.path(), search)),
        (result(hanoi("explore four-peg -n 14 --json")).0, true)
    );
}

/// The samples were written by the first release of their format, and are never made anew.
#[test]
fn the_samples_of_format_1_resume() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/checkpoints-1");
    for line in include_str!("data/checkpoints-1/commands.txt").lines() {
        let ((name, search), files) = (line.split_once(' ').unwrap(), folder(&[]));
        contents(&samples.join(name))
            .iter()
            .for_each(|(file, bytes)| fs::write(files.path().join(file), bytes).unwrap());
        let resumed = result(hanoi_in(files.path(), &format!("{search} --json --checkpoint .")));
        assert_eq!(resumed, (result(hanoi(&format!("{search} --json"))).0, true), "{name}");
    }
}

#[test]
fn a_fold_that_saves_nothing_says_why() {
    let run =
        |search| hanoi_in(folder(&[]).path(), &format!("solve {search} --count --checkpoint c"));
    run("four-in-a-row -n 28 --memory-limit 4MiB").expect(4).says("once its tables are built");
    run("checkers -n 9 --method fold").expect(0).says("since the rules see the disk landed on");
    assert!(!run("four-in-a-row -n 12").expect(0).stderr.contains("no search was saved"));
}
