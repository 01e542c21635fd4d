//! The diameter, the radius of the graph, and the farthest positions.

use hanoi_rules::Puzzle;
use hanoi_solve::{Eccentricity, Extreme, Method, Solver};
use pathfinding::prelude::{bfs_reach, dijkstra_all};
use proptest::prelude::*;

use crate::support::random::{ANY_PRICES, move_table, seeded};
use crate::support::{budget, hanoi, puzzle, reference};

/// The eccentricity of each reachable position by a plain search from it. `None` is infinite.
fn eccentricities(puzzle: &Puzzle) -> Vec<Option<u32>> {
    let next = |position: &_| {
        reference::successors(puzzle, position)
            .into_iter()
            .map(|(next, _)| next)
            .collect::<Vec<_>>()
    };
    let positions: Vec<_> = bfs_reach(puzzle.start().clone(), next).collect();
    let index = |position| positions.iter().position(|other| *other == position).unwrap();
    let edges: Vec<Vec<_>> = positions
        .iter()
        .map(|position| next(position).into_iter().map(|next| (index(next), 1u32)).collect())
        .collect();
    let of = |node: usize| {
        let reached = dijkstra_all(&node, |node: &usize| edges[*node].clone());
        (reached.len() + 1 == positions.len())
            .then(|| reached.values().map(|(_, moves)| *moves).max().unwrap_or(0))
    };
    (0..positions.len()).map(of).collect()
}

#[track_caller]
fn check(puzzle: &Puzzle, methods: &[Method]) {
    let all = eccentricities(puzzle);
    let diameter = all.iter().try_fold(0, |most, each| Some(most.max((*each)?)));
    for (extreme, expected) in
        [(Extreme::Diameter, diameter), (Extreme::Radius, all.into_iter().flatten().min())]
    {
        for method in methods {
            let found = Eccentricity::find(
                extreme,
                &Solver::new(puzzle, &budget()).method(*method),
                1 << 20,
            );
            assert_eq!(found.unwrap().unwrap().moves, expected, "{extreme:?} by {method}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn bounds_agree_with_a_search_from_every_position(toml in prop_oneof![move_table(3, 0..=4, ANY_PRICES), move_table(4, 0..=3, ANY_PRICES)]) {
        check(&puzzle(&toml, None).unwrap(), &[Method::Bfs, Method::Sweep]);
    }
}

#[test]
fn symmetric_graphs_and_other_rules() {
    let of = |name: &str, disks| {
        crate::support::loader().load(name).unwrap().puzzle(Some(disks)).unwrap()
    };
    for name in ["four-peg", "cyclic-four", "four-in-a-row", "star"] {
        check(&of(name, 4), &[Method::Bfs, Method::Sweep]);
    }
    for name in ["magnetic", "no-repeat", "bottleneck", "london", "lift"] {
        check(&of(name, 3), &[Method::Bfs]);
    }
}

/// Up to 12 disks the diameter is the optimum from tower to tower, OEIS A007664 (Hinz and Petr).
#[test]
fn the_diameter_of_four_pegs() {
    let run = hanoi("sequence four-peg --measure diameter -n 7..9").expect(0);
    assert_eq!(run.lines(), ["7 25", "8 33", "9 41"]);
    let [old, new] = ["radius", "eccentricity"]
        .map(|name| hanoi(&format!("sequence cyclic --measure {name} -n 1..4")).stdout);
    assert_eq!(old, new);
    // Three pegs in a line are a path of 3^n positions.
    assert_eq!(hanoi("sequence adjacent --measure graph-radius -n 4").expect(0).lines(), ["4 40"]);
}

/// With seven disks `sweep` writes only some of the distances, which the list of edges never does.
#[test]
fn searches_that_skip_most_distances() {
    for (name, measure) in
        [("star", "diameter"), ("cyclic-four", "diameter"), ("four-peg", "graph-radius")]
    {
        let [listed, swept @ ..] = ["bfs", "sweep", "sweep --small-disks 6"].map(|method| {
            hanoi(&format!("sequence {name} --measure {measure} -n 7 --method {method}"))
                .expect(0)
                .stdout
        });
        assert_eq!(swept, [listed.clone(), listed], "{name}");
    }
}

#[test]
fn the_farthest_positions_are_the_last_layer() {
    assert_eq!(
        hanoi("explore adjacent -n 3 --farthest --json").expect(0).json()["farthest"].to_string(),
        "[[[],[],[3,2,1]]]"
    );
    let [plain, swept] = ["bfs", "sweep"].map(|method| {
        hanoi(&format!("explore four-peg -n 6 --farthest --limit 9999 --method {method} --json"))
            .json()
    });
    let farthest = plain["farthest"].as_array().unwrap();
    assert_eq!(plain["farthest"], swept["farthest"]);
    assert_eq!(*plain["layers"].as_array().unwrap().last().unwrap(), farthest.len().to_string());
    assert_eq!(
        hanoi(&format!("solve four-peg --goal '{}' --count", farthest[0])).stdout.trim(),
        plain["radius"]
    );
    assert_eq!(
        hanoi("explore four-peg -n 6 --farthest --limit 2 --json").json()["farthest"]
            .as_array()
            .unwrap()[..],
        farthest[..2]
    );
}
