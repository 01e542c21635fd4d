//! The built-in variants.

use crate::support::hanoi;

/// Memory bounds each search, at what takes about a second to fill.
#[test]
fn every_files_claims_hold_as_far_as_a_quick_search_reaches() {
    for name in hanoi::loader(hanoi::Registry::default()).names() {
        let reply = hanoi(&format!("verify {name} --json --memory-limit 24MiB")).json();
        for claim in reply["claims"].as_array().unwrap_or_else(|| panic!("{name}: {reply}")) {
            assert_ne!(claim["verdict"], "refuted", "{name}: {claim}");
            let searched = &claim["confirmed"][0];
            assert_eq!(searched["basis"], "search", "{name}: {claim}");
            assert!(searched["last"].as_u64().unwrap() >= 3, "{name}: {claim}");
        }
    }
}

#[test]
fn arbitrary_start_is_scattered_at_any_size() {
    for disks in [3, 6, 9] {
        let reply = hanoi(&format!("solve arbitrary-start -n {disks} --json")).expect(0).json();
        assert!(reply["start"].as_array().unwrap().iter().all(|stack| stack[0].is_number()));
        assert_eq!(
            reply["moves"],
            hanoi(&format!("solve arbitrary-start -n {disks} --json --method bfs")).json()["moves"]
        );
    }
}
