//! `hanoi explore`.

use serde_json::json;

use crate::support::hanoi;

#[test]
fn counts_each_layer() {
    for method in ["bfs", "sweep"] {
        let reply = hanoi(&format!("explore -n 2 --json --method {method}")).expect(0).json();
        assert_eq!([&reply["states"], &reply["radius"], &reply["method"]], ["9", "3", method]);
        assert_eq!(reply["layers"], json!(["1", "2", "2", "4"]));
    }
    hanoi("explore four-peg -n 8").says("states: 65536\nradius: 33").says("(sweep)");
}

/// Two disks lie on four pegs in 16 ways. In the 12 where both are on top, either may have moved
/// last. In the other 4 it was disk 1. And there is the start, where neither has moved.
#[test]
fn tells_positions_apart_by_what_a_rule_remembers() {
    assert_eq!(
        hanoi("explore no-repeat -n 2 --pegs 4 --json").json()["states"],
        (2 * 12 + 4 + 1).to_string()
    );
}

#[test]
fn an_unfinished_search_claims_no_totals() {
    let reply = hanoi("explore four-peg -n 16 --memory-limit 1MiB --json").expect(4).json();
    assert_eq!(
        (&reply["states"], &reply["radius"], &reply["layers"][3]),
        (&json!(null), &json!(null), &json!("12"))
    );
}
