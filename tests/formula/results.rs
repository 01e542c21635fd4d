//! The formulas themselves, against the solver, published terms and SymPy.

use hanoi_claims::{Number, prove};
use hanoi_solve::Solver;
use proptest::prelude::*;
use serde_json::json;

use super::{LARGEST_IN_LINE, LINE_FROM_150, TOLL, proved};
use crate::support::random::seeded;
use crate::support::{budget, folder, hanoi, loader, tools};
use crate::three_peg::published;

/// Proves a variant, and compares some sizes with the solver, which shares no code with the proof.
#[track_caller]
fn agrees_with_the_solver(toml: &str) -> bool {
    let variant = loader().parse("test", toml).unwrap();
    let theorem =
        prove(&variant, &budget(), false).unwrap_or_else(|reason| panic!("{toml}: {reason}"));
    let terms = theorem.optimum.first_terms(301).unwrap();
    for disks in (1..=7).chain([29, 30, 31, 32, 300, 301]) {
        let answer = Solver::new(&variant.puzzle(Some(disks)).unwrap(), &budget()).solve().unwrap();
        assert_eq!(
            terms[disks as usize - 1],
            answer.outcome.optimum().map(Number::of_cost),
            "{toml}, n = {disks}"
        );
    }
    !theorem.optimum.ends_unsolvable()
}

#[test]
fn the_classic_puzzle() {
    let mut reply = proved("classic");
    let expected = json!({"status": "proved", "terms": ["1", "3"], "coefficients": ["3", "-2"],
        "recurrence": "a(1) = 1; a(n) = 2*a(n-1) + 1", "closed_form": "2^n - 1",
        "generating_function": "x/((1 - x)*(1 - 2*x))", "growth": 2.0});
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(reply[field].take(), *value);
    }
}

/// Sapir (2004): a graph is solvable for every n exactly when it is strongly connected, as 18 are.
#[test]
fn every_graph_between_each_pair_of_pegs() {
    let arcs = ["A>B", "A>C", "B>A", "B>C", "C>A", "C>B"];
    for arc in arcs {
        let (start, goal) = arc.split_once('>').unwrap();
        let solvable = (1..64).filter(|set| {
            let moves: Vec<_> = (0..6).filter(|bit| set >> bit & 1 == 1).map(|bit| arcs[bit]).collect();
            agrees_with_the_solver(&format!("start = '{start}'\ngoal = '{goal}'\nrules = [{{ kind = 'move-graph', moves = {moves:?} }}]"))
        });
        assert_eq!(solvable.count(), 18);
    }
}

#[test]
fn every_published_term() {
    for sequence in published() {
        let theorem =
            prove(&loader().parse("test", &sequence.variant).unwrap(), &budget(), false).unwrap();
        let terms = &sequence.terms[usize::from(sequence.first == 0)..];
        let expected: Vec<_> = terms.iter().map(|term| Some(Number::from(*term))).collect();
        assert_eq!(
            theorem.optimum.first_terms(terms.len()).unwrap(),
            expected,
            "{}",
            sequence.source
        );
    }
}

#[test]
fn other_ends_and_rules() {
    for toml in [
        "goal = { B = 'odd', C = 'even' }",
        "start = { A = '1..n-1', B = 'n' }\ngoal = { C = 'n-1..' }",
        "extends = 'magnetic'\nrules = [{ kind = 'move-graph', shape = 'line', disks = 'n-1..' }]",
        "extends = 'exchange'\nrules = [{ kind = 'cost', moves = { 'A>C' = 2.5 }, disks = 'n' }]",
        "rules = [{ kind = 'copies', count = 7 }, { kind = 'move-graph', shape = 'cycle' }]",
        "rules = [{ kind = 'script', allow = 'disk % 3 != 1 || from + to != 2' }]",
        "rules = [{ kind = 'script', cost = 'if disk < 3 { 1 } else { 0 }' }]",
        "rules = [{ kind = 'script', cost = '0' }]",
        // The cheaper goal is C at first, and B only from some 30 disks on.
        "goal = ['B', 'C']\nrules = [{ kind = 'move-graph', shape = 'cycle' }, { kind = 'cost', moves = { 'B>C' = 0 }, disks = 'n' }, { kind = 'cost', moves = { 'A>B' = 1000000000 }, disks = 1 }]",
        "goal = ['B', 'C']\nrules = [{ kind = 'move-graph', moves = ['A>B', 'B>C', 'C>A'], disks = '1..n-1' }, { kind = 'cost', moves = { 'A>B' = 1000000000, 'C>B' = 1000000000 }, disks = 'n' }]",
    ] {
        assert!(agrees_with_the_solver(toml), "{toml}");
    }
}

#[test]
fn a_late_change_gives_the_piecewise_answer() {
    assert!(
        proved(LINE_FROM_150)["closed_form"]
            .as_str()
            .unwrap()
            .starts_with("2^n - 1 for n <= 149; ")
    );
    assert!(proved(TOLL)["closed_form"].as_str().unwrap().starts_with("3^n - 1 for n <= 19; "));
    assert!(agrees_with_the_solver(
        "rules = [{ kind = 'move-graph', shape = 'line', disks = '150..' }]"
    ));
    assert!(agrees_with_the_solver("rules = [{ kind = 'cost', moves = { 'A-C' = 1000000000 } }]"));
}

#[test]
fn sizes_without_a_solution() {
    let stuck = r#"formula --rule '{ kind = "takes", pegs = { C = "1..40" } }'"#;
    hanoi(stuck).expect(3).says("unsolvable from n = 41 on").says("2^n - 1 for n <= 40");
    hanoi("formula --rule '{ kind = \"move-graph\", moves = [\"A>B\"] }' --strategy")
        .expect(3)
        .says("every n from 1");
    let odd_only = r#"--goal '{ C = "n" }' --rule '{ kind = "takes", pegs = { C = "odd" } }'"#;
    let toml = "goal = { C = 'n' }\nrules = [{ kind = 'script', allow = 'disk % 2 == 1 || from != 0 || to != 2' }, { kind = 'move-graph', moves = ['A>C'], disks = 'n' }]";
    assert!(agrees_with_the_solver(toml));
    hanoi(&format!("formula {odd_only}")).expect(3);
}

#[test]
fn elsewhere_it_guesses_and_says_why() {
    let half = r#"--rule '{ kind = "move-graph", shape = "line", disks = "1..floor(n/2)" }'"#;
    for (variant, status, reason) in [
        ("four-peg", "undecided", "Bousch"),
        ("cyclic-four -n 1..18", "guessed", "4 pegs"),
        (
            "--rule '{ kind = \"script\", allow = \"onto - disk != 3\" }' -n 1..20",
            "guessed",
            "not known to repeat",
        ),
        (
            "--rule '{ kind = \"script\", allow = \"disk * disk != 90000\" }'",
            "guessed",
            "not known to repeat",
        ),
        (half, "guessed", "depends on n"),
        ("pisa -n 1..9", "guessed", "grows with n"),
        ("--pegs n+2 -n 1..6", "guessed", "pegs grow"),
        ("--time-limit 0s", "undecided", "time limit"),
    ] {
        let reply = hanoi(&format!("formula {variant} --json")).expect(4).json();
        assert_eq!(reply["status"], status, "{variant}");
        assert!(reply["reason"].as_str().unwrap().contains(reason), "{reply}");
    }
}

const SAMPLES: [&str; 9] = [
    "classic",
    "cyclic",
    "bicolour",
    "weighted",
    "lundon",
    "exchange",
    "arbitrary-start",
    TOLL,
    LARGEST_IN_LINE,
];

#[test]
fn all_that_is_printed_can_be_verified() {
    for variant in SAMPLES.into_iter().chain([LINE_FROM_150]) {
        let reply = proved(&format!("{variant} --latex"));
        for (field, flag) in [
            ("recurrence", "recurrence"),
            ("closed_form", "formula"),
            ("generating_function", "generating-function"),
        ] {
            for text in
                [&reply[field], &reply["latex"][field]].into_iter().filter_map(|text| text.as_str())
            {
                let claim = &hanoi(&format!("verify {variant} --{flag} '{text}' --json"))
                    .expect(0)
                    .json()["claims"][0];
                assert_eq!(
                    (&claim["for_all"], &claim["holds_from"]),
                    (&json!(true), &json!(1)),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn sympy_agrees() {
    let script = r#"
import json, re, sympy
x, n = sympy.symbols("x n")
for reply, terms in json.load(open("all.json")):
    terms = [sympy.Integer(term) for term in terms]
    top, bottom = sympy.fraction(sympy.cancel(sympy.sympify(reply["generating_function"])))
    series = sum(term * x ** size for size, term in enumerate(terms, 1))
    assert sympy.Poly(bottom * series - top, x).all_coeffs()[-len(terms) - 1:] == [0] * (len(terms) + 1)
    assert abs(1 / min(abs(root) for root in sympy.Poly(bottom, x).sqf_part().nroots()) - reply["growth"]) < 1e-9
    for size, term in enumerate(terms if reply["closed_form"] else [], 1):
        cases = [(case + " for True").split(" for ") for case in reply["closed_form"].split("; ")]
        words = lambda text: re.sub("(odd|even) ", r"n % 2 == \1 and ", text).replace("mod", "%").replace(" = ", " == ")
        [form] = [case[0] for case in cases if eval(words(case[1]), {"n": size, "odd": 1, "even": 0})]
        assert sympy.expand(sympy.sympify(form).subs(n, size)) == term, (form, size)
print("agreed")
"#;
    let terms = |variant| {
        let run = hanoi(&format!("sequence {variant} -n 1..36"));
        run.lines()
            .iter()
            .map(|line| line.split_once(' ').unwrap().1.to_owned())
            .collect::<Vec<_>>()
    };
    let all = json!(SAMPLES.map(|variant| (proved(variant), terms(variant))));
    let files = folder(&[("all.json", all.to_string().as_bytes())]);
    assert!(
        tools::python(files.path(), "sympy", script).is_none_or(|printed| printed == "agreed\n")
    );
}

/// Three pegs with random prices that repeat with the size, and random ends.
pub(super) fn price_table() -> impl Strategy<Value = String> {
    let price = prop_oneof![1 => Just(-1i64), 1 => Just(0), 8 => 1..10i64, 1 => Just(1000)];
    let ends = prop::sample::select(
        &["'C'", "'B'", "['B', 'C']", "{ B = 'odd', C = 'even' }", "{ C = 'n', A = '1..n-1' }"][..],
    );
    (prop::collection::vec(prop::collection::vec(price, 9), 1..=3), ends).prop_map(|(tables, goal)| {
        let price = format!("{tables:?}[disk % {}][3 * from + to]", tables.len());
        format!("goal = {goal}\nrules = [{{ kind = 'script', allow = '{price} >= 0', cost = '{price}' }}]")
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn random_periodic_prices(toml in price_table()) {
        agrees_with_the_solver(&toml);
    }
}

/// Each rule leaves one size stuck. The others take 2^n - 1 moves.
#[test]
fn a_size_without_a_solution_is_named_and_a_guess_begins_after_it() {
    let formula = |stuck| {
        hanoi(&format!(r#"formula --rule '{{ kind = "script", allow = "n != {stuck}" }}'"#))
    };
    let run = formula(1).expect(4).says("2^n - 1").says("fits the 99 terms");
    assert_eq!(run.lines()[..2], ["guessed, not proved", "  no solution at       n = 1"]);
    formula(3).expect(4).says("no solution at       n = 3").says("No recurrence was tried");
}
