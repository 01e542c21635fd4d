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

#[test]
fn no_output_takes_the_place_of_an_input_or_of_another_output() {
    let inputs: [(&str, &[u8]); 4] = [
        ("problem.pddl", b"pegs = 3"),
        ("child.toml", b"extends = 'problem.pddl'"),
        ("peg", b"B"),
        ("list", b"A C"),
    ];
    let files = folder(&inputs);
    for arguments in [
        "solve --start @peg --certificate peg",
        "solve child.toml --certificate ./problem.pddl",
        "show --position @peg --svg peg",
        "show --svg new --html ./new",
        "explore child.toml --svg problem.pddl",
        "formula --goal @peg --certificate peg",
        "export child.toml --out .",
        "check classic list --goal @peg --html peg",
        "check classic list --gradebook ./list",
        "check classic list --junit new --gradescope ./new",
    ] {
        hanoi_in(files.path(), arguments).expect(2).says("choose another name");
    }
    for (name, contents) in inputs {
        assert_eq!(std::fs::read(files.path().join(name)).unwrap(), contents);
    }
}

#[test]
fn flags_that_need_or_exclude_each_other_are_named() {
    let files = folder(&[("b", b"1 1\n")]);
    for (arguments, cause) in [
        ("solve --via B --all", "`--via` cannot be used with `--all`"),
        ("solve --via B --all --count", "`--via` cannot be used with `--all`"),
        ("solve --via B --count-solutions", "or `--count-solutions`"),
        ("solve --certificate c --all", "`--certificate` cannot be used with `--all`"),
        ("solve --certificate c --via B", "`--certificate` cannot be used with `--via`"),
        ("solve --certificate c --hosts h --process 0", "cannot be used with `--hosts`"),
        ("explore --limit 3", "`--limit` needs `--farthest`"),
        ("verify --formula n --function T", "`--function` needs `--recurrence`"),
        ("verify --b-file b --first 2", "`--first` cannot be used with `--b-file`"),
        ("verify classic --first 2", "`--first` needs a claim"),
    ] {
        hanoi_in(files.path(), arguments).expect(2).says(cause);
    }
}
