//! `hanoi show`, in text and as SVG, and the charts of `explore`.

use std::fs;

use crate::support::terminal::Session;
use crate::support::{HOSTILE, folder, hanoi, hanoi_in, tools};

#[test]
fn a_position_has_true_widths_on_named_pegs() {
    let run = hanoi("show --position '3 1||2' --peg-names left,mid,right").expect(0);
    let picture = [
        "      |              |              |",
        "     [1]             |              |",
        " [====3====]         |           [==2==]",
        "-------------  -------------  -------------",
        "    left            mid           right",
    ];
    assert_eq!(run.lines(), picture);
}

#[test]
fn every_variant_is_drawn_in_ascii_with_a_picture_for_each_move() {
    let files = folder(&[]);
    for name in hanoi::loader(hanoi::Registry::default()).names() {
        let solved = hanoi(&format!("solve {name}")).stdout;
        let run = hanoi(&format!("show {name}")).expect(0);
        assert!(run.stdout.chars().all(|c| c.is_ascii_graphic() || " \n".contains(c)), "{name}");
        let captions = run.stdout.lines().filter_map(|line| Some(line.split_once(". ")?.1));
        assert!(captions.eq(solved.lines()), "{name}");

        hanoi_in(files.path(), &format!("show {name} --svg a.svg --html a.html")).expect(0);
        let strip = fs::read_to_string(files.path().join("a.svg")).unwrap();
        assert_eq!(strip.matches(r#"class="frame""#).count(), solved.lines().count() + 1);
    }
}

#[test]
fn colours_faces_bases_and_room_can_be_read_without_colour() {
    let base = r#"--rule '{ kind = "contact", must = "match", bases = { A = "red" } }'"#;
    hanoi(&format!("show magnetic -n 1 {base}"))
        .says("[1r")
        .says("[1b")
        .says("-(r)-")
        .says("b = blue up");
    let london = hanoi("show london --position-after 0").expect(0);
    assert_eq!(london.lines()[..3], ["   |", " [1r=]      |", " [2g=]    [3b=]      |"]);
}

#[test]
fn a_stretch_of_a_solution_too_long_to_draw() {
    hanoi("show -n 64").expect(2).says("--moves K..L");
    hanoi("show -n 18 --html long.html").expect(2).says("a page takes up to 250000");
    hanoi("show -n 300").expect(2).says("up to 256 disks");
    hanoi("show -n 3 --move 8").expect(2).says("1 to 7");
    let frames = &hanoi("show -n 64 --moves 2^63..2^63 --json").expect(0).json()["frames"];
    assert_eq!(frames[0]["position"][0], serde_json::json!([64]));
    assert_eq!(frames[1]["position"][2], serde_json::json!([64]));
}

#[test]
fn an_unsolvable_puzzle_shows_its_start() {
    hanoi("show --pegs 2 -n 2").expect(3).says("[==2==]").says("Unsolvable");
}

#[test]
fn no_input_is_written_over() {
    let files = folder(&[("v.toml", b"pegs = 4"), ("list", b"A B")]);
    for arguments in [
        "show v.toml --svg v.toml",
        "explore v.toml --svg ./v.toml",
        "check v.toml list --html list",
    ] {
        hanoi_in(files.path(), arguments).expect(2).says("cannot take the place");
    }
    hanoi_in(files.path(), "show --html missing/a.html").expect(2).says("cannot write");
}

#[test]
fn a_terminal_gets_colour_unless_told_otherwise() {
    for (no_colour, is_painted) in [("", true), ("1", false)] {
        let written =
            Session::start("show -n 2 --move 1", &[("NO_COLOR", no_colour)]).finish().written;
        assert_eq!(
            (written.contains("\x1b["), written.contains("[==2==]")),
            (is_painted, !is_painted)
        );
    }
}

#[test]
fn an_animation_ends_as_one_picture_of_the_goal() {
    let ending = Session::start("show -n 2 --animate --speed 500", &[("NO_COLOR", "1")]).finish();
    assert_eq!((ending.code, ending.screen.matches("[1]").count()), (0, 1));
    assert!(ending.screen.contains("    |          |       [==2==]"), "{}", ending.screen);
    assert!(ending.written.contains("1. Move disk 1 from A to B"));
}

/// Two disks lie 1, 2, 2 and 4 to a layer.
#[test]
fn explore_draws_its_layers() {
    let screen = Session::start("explore -n 2", &[("NO_COLOR", "1")]).finish().screen;
    let bars: Vec<_> =
        screen.lines().map(|line| line.matches('#').count()).filter(|bar| *bar > 0).collect();
    assert_eq!(bars, [20, 40, 40, 80]);
    let files = folder(&[]);
    hanoi_in(files.path(), "explore -n 2 --svg a.svg").expect(0);
    let chart = fs::read_to_string(files.path().join("a.svg")).unwrap();
    assert_eq!(
        (chart.matches(r#"class="bar""#).count(), chart.contains("<title>3: 4<")),
        (4, true)
    );
}

#[test]
fn names_stay_text() {
    let files = folder(&[("v.toml", HOSTILE)]);
    for arguments in
        ["show v.toml", "pose v.toml", "show v.toml --svg a.svg", "explore v.toml --svg b.svg"]
    {
        let run = hanoi_in(files.path(), arguments).expect(0);
        assert!(
            !(run.stdout + run.stderr.as_str()).contains(['\x1b', '\x07', '\u{9b}']),
            "{arguments}"
        );
    }
    fs::write(
        files.path().join("c.svg"),
        hanoi_in(files.path(), "graph v.toml --format svg").stdout,
    )
    .unwrap();
    let script = "import xml.etree.ElementTree as tree
for name in 'abc':
    root = tree.parse(name + '.svg').getroot()
    assert not any(element.tag.endswith('script') for element in root.iter())
    print(root[0].text[:10])";
    if let Some(titles) = tools::python(files.path(), "networkx", script) {
        assert_eq!(titles, "</script><\n".repeat(3));
    }
}

#[test]
fn a_picture_under_another_formats_name_gets_a_warning() {
    let files = folder(&[]);
    for command in ["show", "explore"] {
        let run = |name| hanoi_in(files.path(), &format!("{command} -n 2 --svg {name}")).expect(0);
        run("a.png").says("a.png will hold SVG");
        assert!(!run("a.SVG").stderr.contains("warning"));
    }
}
