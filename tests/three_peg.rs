//! `three-peg` beyond move tables: against published terms, and against the plain search.

use std::collections::BTreeMap;

use hanoi::{BigUint, Face, Method, SolveError};
use hanoi_claims::Certifier;
use hanoi_solve::{MoveStream, SolutionCount, Solver, Tally};
use proptest::prelude::*;
use serde::Deserialize;

use crate::move_tables::check;
use crate::support::random::{local_variant, seeded};
use crate::support::{budget, folder, hanoi, hanoi_in, loader, puzzle, reference, replay};

#[derive(Deserialize)]
pub(crate) struct Published {
    pub(crate) source: String,
    pub(crate) variant: String,
    pub(crate) first: u32,
    pub(crate) terms: Vec<u64>,
}

pub(crate) fn published() -> Vec<Published> {
    let mut file: toml::Table = include_str!("data/published-three-pegs.toml").parse().unwrap();
    file.remove("sequence").unwrap().try_into().unwrap()
}

fn optimum(variant: &str, disks: u32) -> BigUint {
    let puzzle = puzzle(variant, Some(disks)).unwrap();
    let answer = Solver::new(&puzzle, &budget()).method(Method::ThreePeg).solve().unwrap();
    answer.outcome.optimum().unwrap().to_string().parse().unwrap()
}

#[test]
fn every_published_term() {
    for Published { source, variant, first, terms } in published() {
        for (disks, term) in (first..).zip(terms) {
            assert_eq!(optimum(&variant, disks), term.into(), "{source}, n = {disks}");
        }
    }
}

/// The script's terms come from a separate search.
#[test]
fn known_values_at_large_sizes() {
    let script = "rules = [{ kind = 'script', allow = 'onto - disk != 3' }]";
    for (disks, term) in (1..).zip([1u32, 3, 7, 19, 43, 99, 227, 515, 1171, 2659]) {
        assert_eq!(optimum(script, disks), term.into());
    }
    let classic = |disks: u32| (BigUint::from(1u32) << disks) - 1u32;
    assert_eq!(optimum("extends = 'no-repeat'", 1000), classic(1000));
    assert_eq!(optimum("extends = 'double'", 1000), classic(1000) * 2u32);
    assert_eq!(optimum("rules = [{ kind = 'copies', count = 1000 }]", 200), classic(200) * 1000u32);
    assert_eq!(optimum("extends = 'lift'", 16), classic(8));
    assert_eq!(optimum("extends = 'double-ordered'", 5), classic(7) - 4u32);
    // Stockmeyer and others: a(n) = a(n-1) + a(n-2) + 2a(n-4) + 3.
    let exchange = |disks| optimum("extends = 'exchange'", disks);
    assert_eq!(exchange(500), exchange(499) + exchange(498) + exchange(496) * 2u32 + 3u32);
}

#[test]
fn one_pass_gives_the_terms_of_each_size_alone() {
    let late = r#"--rule '{ kind = "move-graph", shape = "line", disks = "103.." }'"#;
    let largest = r#"--rule '{ kind = "move-graph", shape = "line", disks = "n" }'"#;
    for variant in [
        "magnetic",
        "exchange",
        "double --goal B --goal C",
        &format!("classic {late}"),
        &format!("classic {largest}"),
    ] {
        let terms = hanoi(&format!("sequence {variant} -n 99..106")).expect(0);
        for (disks, line) in (99..).zip(terms.lines()) {
            let alone = hanoi(&format!("solve {variant} -n {disks} --count")).stdout;
            assert_eq!(line, format!("{disks} {}", alone.trim()), "{variant}");
        }
    }
}

#[test]
fn a_table_that_grows_falls_back_or_stops() {
    assert_eq!(hanoi("solve pisa -n 11 --count --json").expect(0).json()["method"], "bfs");
    hanoi("solve pisa -n 30 --method three-peg").expect(2).says("multiply with the disks");
    hanoi("solve lift -n 60 --count --memory-limit 8MiB").expect(4).says("memory limit");
}

#[test]
fn a_certificate_is_checked_at_any_size() {
    let files = folder(&[]);
    let cost = hanoi_in(files.path(), "solve magnetic -n 120 --count --certificate m.cert")
        .expect(0)
        .stdout;
    assert_eq!(hanoi_in(files.path(), "audit m.cert --json").expect(0).json()["cost"], cost.trim());
}

#[test]
fn the_grader_names_the_first_wrong_move_of_a_long_list() {
    let moves = hanoi("solve rainbow -n 30 --moves 1..5").stdout;
    let first = moves.lines().next().unwrap();
    let back =
        if first.contains("to B") { "Move disk 1 from B to A" } else { "Move disk 1 from C to A" };
    let files = folder(&[("list.txt", format!("{first}\n{back}\n").as_bytes())]);
    let reply = hanoi_in(files.path(), "check rainbow -n 30 list.txt --json").json();
    assert_eq!((&reply["remaining"], &reply["text"]), (&reply["optimum"], &back.into()));
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn everything_agrees_with_the_plain_search(toml in local_variant()) {
        let puzzle = puzzle(&toml, None).map_err(|error| TestCaseError::reject(error.to_string()))?;
        let solver = Solver::new(&puzzle, &budget()).method(Method::ThreePeg);
        let answer = match solver.solve() {
            Err(SolveError::Unfit { reason, .. }) if reason.contains("lifts or swaps") => return Ok(()),
            answer => answer.unwrap(),
        };
        check(&puzzle, &solver, reference::optimum(&puzzle));
        let by_search = SolutionCount::of(&solver.clone().method(Method::Dijkstra)).unwrap().0;
        prop_assert_eq!(SolutionCount::of(&solver).unwrap().0, by_search);

        let certificate = Certifier::new(&puzzle, &solver).unwrap().write(&answer, Vec::new()).unwrap();
        let proved = hanoi_audit::audit(&certificate[..], &loader()).unwrap();
        let hanoi_audit::Proved::OneSize(proof) = proved else { panic!("{proved:?}") };
        prop_assert_eq!(proof.optimum.as_ref(), answer.outcome.optimum());

        let Some(solution) = answer.outcome.solution() else { return Ok(()) };
        let (moves, positions) = replay(&puzzle, solution);
        let mut tally = Tally { disks: BTreeMap::new(), directions: BTreeMap::new() };
        for (count, made) in moves.iter().enumerate() {
            if count % (moves.len() / 12 + 1) == 0 {
                prop_assert_eq!(solution.position_after(count.into()), Some(positions[count].clone()));
                prop_assert_eq!(solution.moves_after(count.into()).next(), Some(*made));
            }
            let (from, to) = (made.step.from, made.step.to);
            let landed = positions[count + 1].stack(to).iter().rev().take(made.step.lifted());
            for (disk, way) in landed.map(|disk| (*disk, (from, to))).chain(made.partner.map(|disk| (disk, (to, from)))) {
                *tally.disks.entry(disk.with_face(Face(0))).or_default() += 1u32;
                *tally.directions.entry(way).or_default() += 1u32;
            }
        }
        prop_assert_eq!(MoveStream::new(solution).tally(&hanoi_search::Budget::unlimited()).unwrap(), tally);
    }
}
