//! What differs between systems: paths, child processes, locks and the limits of a process.
//! `release/try` runs these against the builds for other systems too.

use std::path::Path;
use std::process::Command;

use crate::support::background::Background;
use crate::support::{OTHER_BINARY, folder, hanoi, hanoi_in, shell, tools};

/// The file of the binary under test, if that is for Windows.
fn windows_binary() -> Option<String> {
    shlex::split(&std::env::var(OTHER_BINARY).ok()?)?.pop().filter(|file| file.ends_with(".exe"))
}

/// A path as the system under test writes it.
fn native(path: &str) -> String {
    if windows_binary().is_some() { path.replace('/', "\\") } else { path.into() }
}

/// Linux runs no file that is open for writing. If this process wrote the copy, a child that another
/// test is starting could inherit it open.
fn copy_program(root: &Path, from: &str, to: &str) {
    assert!(Command::new("cp").args([from, to]).current_dir(root).status().unwrap().success());
}

/// Puts a copy of the binary in a folder with a space in its name, and gives its path from `root`.
fn install(root: &Path) -> String {
    let (file, path) = match windows_binary() {
        Some(file) => (file, "my tools/hanoi.exe"),
        None => (env!("CARGO_BIN_EXE_hanoi").into(), "my tools/hanoi"),
    };
    std::fs::create_dir(root.join("my tools")).unwrap();
    copy_program(root, &file, path);
    native(&format!("./{path}"))
}

/// 9 is from OEIS A007664.
#[test]
fn paths_may_have_spaces_and_the_separator_of_the_system() {
    let files = folder(&[
        ("my puzzles/new/top.toml", b"extends = '../base.toml'\r\ndisks = 4\r\n"),
        ("my puzzles/base.toml", b"pegs = 4\r\n"),
    ]);
    let run = |arguments: &str| hanoi_in(files.path(), &native(arguments)).expect(0);
    let moves = run("solve 'my puzzles/new/top.toml' --certificate 'my puzzles/new/proof file'");
    assert_eq!(moves.lines().len(), 9);
    run("audit 'my puzzles/new/proof file'").says("the optimum is 9");
    std::fs::create_dir(files.path().join("the class")).unwrap();
    std::fs::write(
        files.path().join("the class/zo\u{eb} n.txt"),
        moves.stdout.replace('\n', "\r\n"),
    )
    .unwrap();
    run("check 'my puzzles/new/top.toml' 'the class/' --json").says("zo\u{eb} n.txt");
    for _ in 0..2 {
        run("show -n 2 --html 'my puzzles/a page.html'");
    }
    assert!(files.path().join("my puzzles/a page.html").is_file());
}

#[test]
fn a_program_is_run_by_its_path() {
    let files = folder(&[("new/three pegs.toml", b"pegs = 3")]);
    let (program, variant) = (install(files.path()), native("new/three pegs.toml"));
    let run =
        format!(r#"check -n 1..3 --time-limit 60s --run '"{program}" solve "{variant}" -n {{n}}'"#);
    hanoi_in(files.path(), &run).expect(0).says("3 lists: 3 optimal");
    let unquoted = native("new/hanoi.exe");
    copy_program(files.path(), &program.replace('\\', "/"), "new/hanoi.exe");
    hanoi_in(files.path(), &format!("check -n 2 --time-limit 60s --run '{unquoted} solve -n 2'"))
        .expect(0);
}

/// The script's child holds a checkpoint's lock for as long as it lives.
#[test]
fn a_time_out_ends_the_children_of_the_program() {
    let (files, search) = (folder(&[]), "explore four-peg -n 24 --threads 1 --checkpoint c");
    let script = format!("\"{}\" {search} --time-limit 60s\necho done\n", install(files.path()));
    std::fs::write(files.path().join("run.bat"), script).unwrap();
    let interpreter = if windows_binary().is_some() { "cmd /c" } else { "sh" };
    let run = format!("check -n 1 --json --time-limit 3s --run '{interpreter} run.bat'");
    assert_eq!(hanoi_in(files.path(), &run).json()["run"], "timed-out");
    assert!(files.path().join("c/process-0.lock").exists());
    let is_free = |_| hanoi_in(files.path(), &format!("{search} --time-limit 0s")).code == 4;
    assert!((0..50).any(is_free));
}

/// 113 is from OEIS A382111.
#[test]
fn a_checkpoint_is_resumed_and_locked() {
    let files = folder(&[]);
    let search = native("explore four-peg -n 14 --checkpoint 'my runs/one'");
    hanoi_in(files.path(), &format!("{search} --memory-limit 500KiB")).expect(4).says("Saved in");
    hanoi_in(files.path(), &search).expect(0).says("Resumed from").says("radius: 113");

    let endless = "explore four-peg -n 24 --threads 1 --time-limit 20s --checkpoint two";
    let mut first = Background::start(files.path(), endless);
    assert!(first.runs_until(|| files.path().join("two/process-0.manifest").exists()));
    hanoi_in(files.path(), endless).expect(2).says("another run is using it");
}

/// It makes `flock` and the syncing of a folder fail, as they do on Lustre and some NFS mounts.
const CLUSTER_FILE_SYSTEM: &[u8] = b"
#include <errno.h>
#include <sys/stat.h>
int flock(int file, int operation) { errno = ENOSYS; return -1; }
int fsync(int file) {
    struct stat status;
    errno = EINVAL;
    return fstat(file, &status) || S_ISDIR(status.st_mode) ? -1 : 0;
}";

#[cfg(target_os = "linux")]
#[test]
fn natively_a_file_system_without_locks_or_syncs_gets_a_warning() {
    let files = folder(&[("cluster.c", CLUSTER_FILE_SYSTEM)]);
    if tools::run(files.path(), "cc", &["-shared", "-fPIC", "cluster.c", "-o", "cluster.so"])
        .is_some()
    {
        let search = "LD_PRELOAD=./cluster.so hanoi explore four-peg -n 14 --checkpoint c";
        let stopped = shell(files.path(), &format!("{search} --memory-limit 500KiB")).expect(4);
        assert_eq!(
            stopped.says("cannot lock c").says("Saved in").stderr.matches("cannot sync").count(),
            1
        );
        shell(files.path(), search).expect(0).says("Resumed from").says("radius: 113");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn natively_the_default_memory_limit_heeds_ulimit() {
    for kind in ["-v", "-d"] {
        for search in [
            "solve four-peg -n 20 --method bfs",
            "explore four-peg -n 26",
            "solve five-peg -n 24 --prove",
        ] {
            let line = format!("ulimit {kind} 250000; hanoi {search} >/dev/null");
            shell(folder(&[]).path(), &line).expect(4).says("memory limit");
        }
    }
}

/// The optima are from OEIS A160002 and A007665, and from Lunnon.
#[test]
fn the_kernels_give_published_optima() {
    for (arguments, optimum) in [
        ("four-in-a-row -n 14", "980"),
        ("four-in-a-row -n 10 --method sweep", "342"),
        ("five-peg -n 15 --prove", "71"),
        ("checkers -n 15", "137"),
    ] {
        assert_eq!(hanoi(&format!("solve {arguments} --count")).expect(0).lines(), [optimum]);
    }
}
