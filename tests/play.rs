//! `hanoi play`, through a real pseudo-terminal.

use crate::support::terminal::Session;
use crate::support::{HOSTILE, folder, hanoi};

fn play(arguments: &str) -> Session {
    Session::start(&format!("play {arguments}"), &[]).after("", "q: quit")
}

#[test]
fn a_game_with_a_refusal_an_undo_and_a_hint() {
    let ending = play("-n 2")
        .after("", "Left at best: 3 moves.")
        .after("2", "Refused: peg B is empty.")
        .after("13", "So far: 1 move. Left at best: 3 moves.")
        .after("ac", "Refused: disk 2 cannot go on disk 1.")
        .after("u", "Undone: Move disk 1 from A to C.")
        .after("h", "Hint: Move disk 1 from A to B.")
        .after("\x1b[C \x1b[C\r", "Left at best: 2 moves.")
        .after("1323", "Solved: 3 moves. That is optimal.")
        .after("q", "Move disk 1 from B to C")
        .finish();
    assert!(ending.code == 0 && ending.is_restored);
    assert!(ending.screen.starts_with(&hanoi("solve -n 2").stdout), "{}", ending.screen);
}

#[test]
fn lifts_swaps_faces_prices_and_dead_ends() {
    let one_way = r#"-n 1 --rule '{ kind = "move-graph", moves = ["A>B", "A>C"] }'"#;
    for (puzzle, keys, text) in [
        ("lift -n 2", "1\x1b[A3", "Solved: 1 move. That is optimal."),
        ("exchange -n 2", "131s313", "Solved: 3 moves."),
        ("magnetic -n 2", "h", "Hint: Move disk 1 from A to B (blue up)."),
        ("weighted -n 1", "1223", "cost 102 in 2 moves"),
        ("-n 1", "1223", "Solved: 2 moves. It can be done with 1 move."),
        (one_way, "12", "No goal can be reached from here."),
        ("-n 40", "12", "2 B: 1"),
        ("-n 64", "", "Left at best: 18446744073709551615 moves."),
        ("bottleneck -n 20 --time-limit 20ms", "h", "There is no hint"),
        ("bottleneck -n 20 --memory-limit 2MiB", "h", "There is no hint"),
    ] {
        assert_eq!(play(puzzle).after(keys, text).after("q", "").finish().code, 0, "{puzzle}");
    }
}

#[test]
fn the_terminal_is_restored_however_it_ends() {
    let started = || play("-n 3").after("13", "So far: 1 move.");
    let failing =
        r#"-n 2 --rule '{ kind = "script", allow = "1 / (2 - stacks[to].len() - disk) >= 0" }'"#;
    let endings = [
        (started().after("\x03", "").finish(), 0, "Move disk 1 from A to C"),
        (started().signal("TERM").finish(), 130, "Move disk 1 from A to C"),
        (started().signal("HUP").finish(), 130, "Move disk 1 from A to C"),
        (Session::start(&format!("play {failing}"), &[]).finish(), 2, "error"),
    ];
    for (ending, code, text) in endings {
        assert!(ending.written.contains("\x1b[?1049h"), "it never took the screen");
        assert!(ending.is_restored && ending.screen.contains(text), "{}", ending.screen);
        assert_eq!(ending.code, code);
    }
}

#[test]
fn names_stay_text() {
    let files = folder(&[("v.toml", HOSTILE)]);
    let session = play(&format!("'{}'", files.path().join("v.toml").display()));
    let ending = session.after("", r"</script>\u{1b}[2J\u{7}").after("q", "").finish();
    assert!(!ending.written.contains(['\x07', '\u{9b}']));
}

#[test]
fn it_needs_a_terminal() {
    hanoi("play").expect(2).says("needs a terminal");
}
