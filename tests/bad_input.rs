//! Mistakes get exit code 2 and a message with the place and the cause.

use crate::support::{folder, hanoi, hanoi_in};

#[test]
fn usage_errors_are_json_too() {
    for flags in [
        "-n -1",
        "--method magic",
        "--pegs 1000000000",
        "--start ABC",
        "nowhere.toml",
        "--template '{dsk}'",
    ] {
        assert_eq!(hanoi(&format!("solve {flags}")).expect(2).stdout, "");
        assert!(
            hanoi(&format!("solve {flags} --json")).expect(2).json()["error"]["message"]
                .as_str()
                .unwrap()
                .len()
                > 20
        );
    }
}

#[test]
fn an_error_in_a_file_shows_its_line() {
    let files =
        folder(&[("v.toml", b"pegs = 4\n\n[[rules]]\nkind = \"move-graph\"\nshap = \"line\"\n")]);
    hanoi_in(files.path(), "solve v.toml")
        .expect(2)
        .says("v.toml:5:1")
        .says("did you mean `shape`?")
        .says("5 | shap = \"line\"");
    hanoi_in(files.path(), "solve v").expect(2).says("expected `v.toml`");
}

#[test]
fn flags_that_contradict_each_other() {
    hanoi("solve --start '2 1||' -n 3").expect(2).says("`start`: this lists 2 disks, but n is 3");
    hanoi("solve --start '2 1||' --goal '||3 2 1'")
        .expect(2)
        .says("`goal`: this lists 3 disks, but the start lists 2");
    hanoi("solve --peg-names a,b").expect(2).says("2 names for 3 pegs");
    hanoi("solve --peg-names a,b,a").expect(2).says("two pegs are named `a`");
    hanoi("solve parity --pegs 2").expect(2).says("`pegs` of rule `takes`: unknown peg `C`");
}

#[test]
fn a_failing_script_shows_its_place_and_the_move() {
    let files = folder(&[(
        "v.toml",
        b"[[rules]]\nkind = 'script'\nallow = '''\nlet x = 1;\nx / (3 - disk) >= 0 || onto > 0'''",
    )]);
    hanoi_in(files.path(), "solve v.toml")
        .expect(2)
        .says("v.toml:5:3")
        .says("Division by zero")
        .says("move of disk 3 from A to");
}
