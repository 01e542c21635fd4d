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
fn a_cycle_of_extends_names_its_files() {
    let files = folder(&[("a.toml", b"extends = 'b.toml'"), ("b.toml", b"extends = './a.toml'")]);
    hanoi_in(files.path(), "solve a.toml").expect(2).says("cycle: a.toml -> b.toml -> ./a.toml");
}

#[test]
fn files_as_editors_save_them() {
    let text = "Pegs = ['é', 'mid', 'Z']\r\ndiscs = 2\r\n\r\n[[Rules]]\r\nkind = 'Move-Graph'\r\nmoves = ['É <-> mid', 'mid - z']\r\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = folder(&[
        ("bom.toml", format!("\u{feff}{text}").as_bytes()),
        ("utf16.toml", &utf16),
        ("latin.toml", b"\nname = '\xe9'"),
    ]);
    for file in ["bom.toml", "utf16.toml"] {
        assert_eq!(hanoi_in(files.path(), &format!("solve {file} --count")).lines(), ["8"]);
    }
    hanoi_in(files.path(), "solve latin.toml")
        .expect(2)
        .says("save it as UTF-8")
        .says("latin.toml:2:9");
}

#[test]
fn absurd_sizes_are_refused() {
    let brackets = "[".repeat(100_000);
    let files = folder(&[
        ("deep.toml", format!("start = {brackets}").as_bytes()),
        ("deep.txt", brackets.as_bytes()),
    ]);
    assert!(hanoi_in(files.path(), "solve deep.toml").expect(2).stderr.len() < 1000);
    assert!(hanoi_in(files.path(), "solve --start @deep.txt").expect(2).stderr.len() < 1000);
    hanoi("solve magnetic -n 100000").expect(2).says("0 to 1024");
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
