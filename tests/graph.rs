//! `hanoi graph`.

use crate::support::{folder, hanoi, hanoi_in};

/// The classic graph has 3^n nodes and 3(3^n - 1)/2 edges; the Tower of London's has 36 and 54.
#[test]
fn dot_has_each_position_and_move() {
    for (variant, nodes, edges) in [("classic -n 3", 27, 39), ("london", 36, 54)] {
        let dot = hanoi(&format!("graph {variant} --format dot")).expect(0).stdout;
        assert_eq!((dot.matches("[label=").count(), dot.matches(" -- ").count()), (nodes, edges));
    }
    hanoi("graph weighted -n 1").says("digraph").says("1 -> 2 [label=\"100\"]");
    assert_eq!(hanoi("graph cyclic -n 1 --json").json()["edges"].as_array().unwrap().len(), 3);
}

#[test]
fn a_name_stays_text() {
    let files = folder(&[("v.toml", br#"name = "a\"b\\\u001b[2J""#)]);
    let run = hanoi_in(files.path(), "graph v.toml -n 1").says(r#"graph "a\"b\\\\u{1b}[2J" {"#);
    assert!(!run.stdout.contains('\x1b') && !run.stderr.contains('\x1b'));
}

#[test]
fn too_large_a_graph_is_refused() {
    hanoi("graph -n 30").expect(2).says("more than 100000 positions");
}
