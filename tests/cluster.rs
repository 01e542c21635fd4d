//! `--hosts`, with real processes on loopback.

use std::fs;
use std::io::Write;
use std::net::{TcpListener, TcpStream};

use tempfile::TempDir;

use crate::checkpoints::{SEARCHES, result};
use crate::support::background::{Background, generations};
use crate::support::{Run, folder, hanoi, hanoi_in};

/// A folder with a file `hosts` of ports that are free.
fn hosts(processes: usize) -> TempDir {
    let listeners: Vec<_> =
        (0..processes).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()).collect();
    let addresses: Vec<_> = listeners.into_iter().map(|port| port.local_addr().unwrap()).collect();
    // A child that another test is starting holds the listeners too, until it runs its program.
    while addresses.iter().any(|address| TcpStream::connect(address).is_ok()) {
        std::thread::yield_now();
    }
    let lines: String = addresses.iter().map(|address| format!("{address}\r\n\n")).collect();
    folder(&[("hosts", format!("\u{feff}# the cluster\n{lines}").as_bytes())])
}

fn start(files: &TempDir, process: usize, arguments: &str) -> Background {
    let threads = 1 + process % 2;
    Background::start(
        files.path(),
        &format!("{arguments} --hosts hosts --process {process} --threads {threads}"),
    )
}

/// What process 0 gave. The others must have ended alike, and printed no result.
fn together(files: &TempDir, processes: usize, arguments: &str) -> Run {
    let mut cluster: Vec<_> =
        (0..processes).map(|process| start(files, process, arguments)).collect();
    let leader = cluster.remove(0).finish();
    for follower in cluster {
        assert_eq!(follower.finish().expect(leader.code).stdout, "");
    }
    leader
}

#[track_caller]
fn ends(process: Background, code: i32, text: &str) {
    let run = process.finish().expect(code).says(text);
    assert!(!run.stderr.contains("panic"), "{}", run.stderr);
}

#[test]
fn two_and_three_processes_give_what_one_gives() {
    let others = [
        "sequence four-in-a-row -n 1..12",
        "verify star -n 1..10",
        "solve four-in-a-row -n 9 --via B --small-disks 4",
        "solve magnetic",
    ];
    for search in SEARCHES.into_iter().chain(others) {
        let alone = hanoi(&format!("{search} --json")).expect(0).stdout;
        for processes in [2, 3] {
            assert_eq!(
                together(&hosts(processes), processes, &format!("{search} --json"))
                    .expect(0)
                    .stdout,
                alone
            );
        }
    }
}

#[test]
fn a_killed_peer_ends_the_others_and_the_run_resumes() {
    for (search, victim) in
        [("explore four-peg -n 14", 0), ("solve four-in-a-row -n 14 --small-disks 6", 2)]
    {
        let (files, arguments) = (hosts(3), format!("{search} --json --checkpoint c"));
        let mut cluster: Vec<_> = (0..3)
            .map(|process| start(&files, process, &format!("{arguments} --checkpoint-every 0s")))
            .collect();
        assert!(cluster[0].runs_until(|| {
            generations(&files.path().join("c")).iter().any(|generation| *generation > 5)
        }));
        drop(cluster.remove(victim));
        cluster
            .into_iter()
            .for_each(|survivor| ends(survivor, 4, &format!("process {victim} at 127.0.0.1")));

        hanoi_in(files.path(), &arguments).expect(2).says("a run of 3 processes");
        let alone = result(hanoi(&format!("{search} --json"))).0;
        assert_eq!(result(together(&files, 3, &arguments)), (alone, true));
    }
}

#[test]
fn a_limit_in_one_process_saves_them_all() {
    for (search, limit) in
        [("explore four-peg -n 14", "1MiB"), ("solve four-in-a-row -n 14 --small-disks 6", "2MiB")]
    {
        let (files, arguments) = (hosts(2), format!("{search} --json --checkpoint c"));
        let cluster = [
            start(&files, 0, &arguments),
            start(&files, 1, &format!("{arguments} --memory-limit {limit}")),
        ];
        cluster.into_iter().for_each(|process| ends(process, 4, "Saved in c"));
        for _ in 0..2 {
            let astray =
                [start(&files, 0, &arguments), start(&files, 1, &format!("{arguments}-other"))];
            astray.into_iter().for_each(|process| ends(process, 2, "the folder that it saved in"));
        }
        assert_eq!(
            result(together(&files, 2, &arguments)),
            (result(hanoi(&format!("{search} --json"))).0, true)
        );
    }
}

/// The limits fall before a search, between two searches, and in one that is not shared.
#[test]
fn a_limit_in_one_process_is_named_by_the_first_wherever_it_falls() {
    for (work, limit, reason) in [
        ("explore four-peg -n 14", "--time-limit 0s", "time limit"),
        ("solve four-in-a-row -n 14", "--time-limit 0s", "time limit"),
        ("solve four-peg -n 11 --count-solutions", "--time-limit 0s", "time limit"),
        ("solve five-peg -n 24 --via B --prove --count", "--time-limit 0.3s", "time limit"),
        ("solve four-in-a-row -n 9 --via B --method bfs", "--memory-limit 200KiB", "memory limit"),
        ("sequence four-in-a-row -n 8..11 --method bfs", "--memory-limit 200KiB", "memory limit"),
    ] {
        let files = hosts(2);
        let cluster = [start(&files, 0, work), start(&files, 1, &format!("{work} {limit}"))];
        let [first, second] = cluster.map(|process| process.finish().expect(4));
        for run in [first.says(reason), second] {
            assert!(!run.stderr.contains("cut short"), "{work}: {}", run.stderr);
        }
    }
}

#[test]
fn a_signal_to_any_process_ends_a_sequence_in_all() {
    for signalled in [0, 1] {
        let (files, endless) = (hosts(2), "sequence four-peg --measure radius -n 24..30");
        let mut cluster =
            [0, 1].map(|process| start(&files, process, endless)).map(Background::searching);
        cluster[signalled].signal("INT");
        let printed = cluster.map(|process| process.finish().expect(4).stdout);
        assert_eq!(printed, ["# 24 undecided: the search was interrupted\n", ""]);
    }
}

#[test]
fn a_peer_that_is_missing_different_or_silent() {
    let files = hosts(2);
    for process in [0, 1] {
        ends(start(&files, process, "explore --peer-timeout 1s"), 2, "did not turn up within 1s");
    }
    for (other, text) in
        [("explore -n 4", "another puzzle (classic with"), ("solve", "another question")]
    {
        [start(&files, 0, "explore"), start(&files, 1, other)]
            .into_iter()
            .for_each(|process| ends(process, 2, text));
    }
    let endless = "explore four-peg -n 24 --peer-timeout 5s";
    let [waiting, mut frozen] =
        [0, 1].map(|process| start(&files, process, endless)).map(Background::searching);
    frozen.signal("STOP");
    ends(waiting, 4, "was silent for 5s");
}

/// Connects to process 0, as soon as it listens.
fn call(files: &TempDir, listener: &mut Background) -> TcpStream {
    let text = fs::read_to_string(files.path().join("hosts")).unwrap();
    let (address, mut socket) = (text.lines().nth(1).unwrap(), None);
    assert!(listener.runs_until(|| {
        socket = TcpStream::connect(address).ok();
        socket.is_some()
    }));
    socket.unwrap()
}

#[test]
fn a_stray_caller_is_passed_over_and_another_version_is_named() {
    let files = hosts(2);
    let (mut listener, mut callers) = (start(&files, 0, "explore"), Vec::new());
    for greeting in ["GET / HTTP/1.1\r\n\r\n", r#"{"hanoi": "99.0.0", "process": 1}"#] {
        callers.push(call(&files, &mut listener));
        callers.last().unwrap().write_all(greeting.as_bytes()).unwrap();
    }
    ends(listener, 2, "version 99.0.0 of hanoi");
}

/// A process that was greeted would take itself for connected, and not call again.
#[test]
fn a_caller_that_is_too_slow_is_not_greeted() {
    let files = hosts(2);
    let mut listener = start(&files, 0, "explore");
    assert_eq!(std::io::read_to_string(call(&files, &mut listener)).unwrap(), "");
    start(&files, 1, "explore").finish().expect(0);
    listener.finish().expect(0);
}

#[test]
fn a_bad_hosts_file_names_its_line() {
    let files = folder(&[
        ("no-port", b"127.0.0.1:1\n127.0.0.1\n"),
        ("twice", b"127.0.0.1:1\n127.0.0.1:1\n"),
        ("one", b"127.0.0.1:1"),
        ("empty", b""),
    ]);
    for (file, text) in [
        ("no-port", "no-port:2:1"),
        ("twice", "a port of its own"),
        ("one", "0 to 0"),
        ("empty", "no process"),
    ] {
        hanoi_in(files.path(), &format!("explore --hosts {file} --process 1")).expect(2).says(text);
    }
}
