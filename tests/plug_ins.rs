//! A kind of rule from outside, through the public interface alone.

use hanoi::{Registry, Ruling, Solver, Step};

use crate::support::budget;

#[expect(dead_code, reason = "its `main` runs only as the example")]
#[path = "../examples/reach.rs"]
mod example;

#[test]
fn the_example_kind_gets_the_fast_methods_and_good_errors() {
    let loader = hanoi::loader(Registry::default().with::<example::Reach>());
    let puzzle = loader
        .parse("row", "pegs = 4\nrules = [{ kind = 'reach', pegs = 1 }]")
        .unwrap()
        .puzzle(Some(10))
        .unwrap();
    let answer = Solver::new(&puzzle, &budget()).solve().unwrap();
    // Four in a row: OEIS A160002.
    assert_eq!(
        (answer.method.name(), answer.outcome.optimum().unwrap().to_string()),
        ("fold", "342".into())
    );
    let leap = Step::single(hanoi::Peg::new(0), hanoi::Peg::new(2));
    assert_eq!(
        puzzle.judge(puzzle.start(), leap).unwrap(),
        Ruling::Illegal("C is too far from A".into())
    );

    let error = loader
        .parse("row", "rules = [{ kind = 'reach', pegs = 0 }]")
        .unwrap()
        .puzzle(None)
        .unwrap_err();
    assert_eq!(error.to_string(), "row:1:35: `pegs` of rule `reach`: no disk could move");
    assert!(include_str!("../examples/reach.rs").lines().count() < 60);
}
