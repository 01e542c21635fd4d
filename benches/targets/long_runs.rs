//! What checkpoints and a second process cost.

use std::fs;
use std::net::TcpListener;

use crate::measure::{Bench, Usage, hanoi, once};

const DEFAULT_INTERVAL: f64 = 300.0;

pub(crate) fn measure(bench: &Bench) {
    two_processes(bench);
    saving(bench);
}

/// The two sides take turns, so that a busy spell of the machine falls on both.
fn two_processes(bench: &Bench) {
    let (search, hosts) = ("explore four-peg -n 18", bench.scratch().join("hosts"));
    let pair = || {
        let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        fs::write(
            &hosts,
            listeners.map(|listener| format!("{}\n", listener.local_addr().unwrap())).concat(),
        )
        .unwrap();
        let member = |process| {
            once(
                &format!("{search} --threads 1 --hosts '{}' --process {process}", hosts.display()),
                0,
            )
        };
        let (first, second) = std::thread::scope(|scope| {
            let second = scope.spawn(|| member(1));
            (member(0), second.join().unwrap())
        });
        Usage { seconds: first.seconds.max(second.seconds), bytes: first.bytes.max(second.bytes) }
    };
    let runs = [(); 3].map(|()| [once(&format!("{search} --threads 2"), 0), pair()]);
    let [one, two] = [0, 1].map(|side| {
        runs.iter().map(|run| run[side]).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
    });
    println!("{search}, one process of two threads: {one}");
    println!(
        "  two of one thread, the larger: {two}: {:.2} times as long, {:.0}% of the memory",
        two.seconds / one.seconds,
        100.0 * two.bytes / one.bytes
    );
    let serial = hanoi(&format!("{search} --threads 1"));
    println!(
        "  one of one thread: {serial}; two threads are {:.2} times as fast",
        serial.seconds / one.seconds
    );
}

/// A search is stopped when it is large. What it then takes longer with a checkpoint is one save.
fn saving(bench: &Bench) {
    for (search, seconds) in
        [("explore four-peg -n 19", 25), ("solve four-in-a-row -n 24 --small-disks 13", 15)]
    {
        let folder = tempfile::tempdir_in(bench.scratch()).unwrap();
        let stopped =
            |flags: &str| once(&format!("{search} --time-limit {seconds}s {flags}"), 4).seconds;
        let save = stopped(&format!("--checkpoint '{}'", folder.path().display())) - stopped("");
        let bytes: u64 = fs::read_dir(&folder)
            .unwrap()
            .map(|file| file.unwrap().metadata().unwrap().len())
            .sum();
        println!(
            "{search}: a save of {} MB takes {save:.2} s, {:.2}% of the default interval",
            bytes / 1_000_000,
            100.0 * save / DEFAULT_INTERVAL
        );
    }
}
