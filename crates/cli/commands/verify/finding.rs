//! What became of one claim, in sentences and in JSON.

use std::ops::RangeInclusive;

use hanoi_claims::{Claim, Counterexample, Hint, Measure, Relation, Report, Standing, Verdict};
use hanoi_model::{Move, abridged};
use hanoi_rules::words::listed;
use hanoi_rules::{BoardJson, Puzzle};
use serde_json::{Value, json};

use crate::output::summary::{basis_phrase, basis_word, size_of};

const MAX_MOVES_IN_TEXT: u32 = 100;
const MAX_MOVES_IN_JSON: u32 = 100_000;

pub(super) struct Finding<'a> {
    pub(super) claim: &'a Claim,
    pub(super) report: &'a Report,
    /// At the counterexample's size, if there is one.
    pub(super) puzzle: &'a Puzzle,
    /// Whether the claim sets its own start or goal.
    pub(super) has_own_ends: bool,
}

fn span(sizes: &RangeInclusive<u32>) -> String {
    if sizes.start() == sizes.end() {
        format!("n = {}", sizes.start())
    } else {
        format!("n = {}..{}", sizes.start(), sizes.end())
    }
}

fn hint_sentence(hint: &Hint) -> String {
    match hint {
        Hint::Shifted { by, sizes } => {
            format!(
                "It would hold with n shifted by one: its value at n {} 1 is the true one for {}.",
                if *by < 0 { '-' } else { '+' },
                span(sizes)
            )
        }
        Hint::OtherGoal { peg, sizes } => {
            format!("It would hold with the goal on peg {peg}, for {}.", span(sizes))
        }
    }
}

impl Finding<'_> {
    pub(super) fn lines(&self) -> Vec<String> {
        let (Claim { text, measure, relation, .. }, report) = (self.claim, self.report);
        let verb = match relation {
            Relation::Equal => "is",
            Relation::AtMost => "is at most",
            Relation::AtLeast => "is at least",
        };
        let ends = match self.has_own_ends {
            true => format!(
                " from {} to {}",
                self.puzzle.describe_start(),
                self.puzzle.describe_goals()
            ),
            false => String::new(),
        };
        let mut details: Vec<(u32, String)> = Vec::new();
        for stretch in &report.confirmed {
            let (basis, methods) = &stretch.how;
            details.push((
                *stretch.sizes.start(),
                format!(
                    "{}: confirmed by {} ({}).",
                    span(&stretch.sizes),
                    basis_phrase(*basis),
                    listed(methods, "and")
                ),
            ));
        }
        details.extend(report.undecided.iter().map(|open| {
            (*open.sizes.start(), format!("{}: undecided, as {}.", span(&open.sizes), open.how))
        }));
        details.sort();
        let mut lines: Vec<String> = details.into_iter().map(|(_, line)| line).collect();
        match &report.counterexample {
            Some(example) => lines.extend(self.refutation(example)),
            None if report.verdict() == Verdict::Holds => {
                lines.push("No other n was tested.".into())
            }
            None => {}
        }
        lines.extend(report.hints.iter().map(hint_sentence));
        let heading =
            format!("{}: {}{ends} {verb} {text}", report.verdict().name(), measure.phrase());
        [heading].into_iter().chain(lines.into_iter().map(|line| format!("  {line}"))).collect()
    }

    fn refutation(&self, example: &Counterexample) -> Vec<String> {
        let (term, measure) = (&example.term, self.claim.measure);
        let show = |value| abridged(&measure.show(value));
        let truth = match &term.standing {
            Standing::Exact(value, _) => format!("{} is {}", measure.phrase(), show(value)),
            Standing::Between(_, high) if example.is_below_claim => {
                format!("{} is at most {}", measure.phrase(), show(high))
            }
            Standing::Between(low, _) | Standing::Open { at_least: low, .. } => {
                format!("{} is at least {}", measure.phrase(), show(low))
            }
            Standing::Infinite(reason) => (*reason).into(),
        };
        let mut lines = vec![format!(
            "n = {}: the claim gives {}, but {truth}.",
            term.disks,
            show(&example.claimed)
        )];
        let basis = if let Standing::Exact(_, basis) = term.standing {
            basis_phrase(Some(basis))
        } else {
            "search"
        };
        match (&term.solution, self.witness(example, MAX_MOVES_IN_TEXT)) {
            (Some(solution), Some(moves)) => {
                lines.push(format!("A cheaper solution, of {}:", size_of(solution)));
                lines.extend(moves.iter().map(|made| format!("  {}", self.puzzle.board().move_sentence(made))));
            }
            (Some(solution), None) if example.is_below_claim => {
                lines.push(format!("There is a cheaper solution, of {}; `hanoi solve` prints it with `-n {}`.", size_of(solution), term.disks));
            }
            _ if measure == Measure::Optimum => lines.push(format!(
                "{} proved by {basis} ({}). `hanoi solve` writes the evidence with `-n {} --certificate FILE`.",
                if term.standing.lower_bound().is_some() { "No solution is that cheap:" } else { "That is" },
                term.method, term.disks,
            )),
            _ => lines.push(format!("Found by {basis} ({}).", term.method)),
        }
        lines.extend(
            term.farthest
                .iter()
                .map(|[from, to]| format!("A farthest pair: from \"{from}\" to \"{to}\".")),
        );
        lines
    }

    /// The solution that undercuts the claim, unless it is too long or its moves are not known.
    fn witness(&self, example: &Counterexample, most: u32) -> Option<Vec<Move>> {
        let solution = example
            .term
            .solution
            .as_ref()
            .filter(|solution| example.is_below_claim && *solution.length() <= most.into())?;
        Some(solution.moves().collect::<Vec<_>>())
            .filter(|moves| *solution.length() == moves.len().into())
    }

    pub(super) fn object(&self) -> Value {
        let (claim, report) = (self.claim, self.report);
        let confirmed = report.confirmed.iter().map(|stretch| {
            let (basis, methods) = &stretch.how;
            let methods: Vec<_> = methods.iter().map(|method| method.name()).collect();
            json!({ "first": stretch.sizes.start(), "last": stretch.sizes.end(), "basis": basis_word(*basis), "methods": methods })
        });
        let undecided = report.undecided.iter().map(|open| json!({ "first": open.sizes.start(), "last": open.sizes.end(), "reason": open.how }));
        let mut object = json!({
            "claim": claim.text,
            "verdict": report.verdict().name(),
            "measure": claim.measure.name(),
            "relation": match claim.relation { Relation::Equal => "equal", Relation::AtMost => "at-most", Relation::AtLeast => "at-least" },
            "confirmed": confirmed.collect::<Value>(),
            "undecided": undecided.collect::<Value>(),
        });
        if let Some(example) = &report.counterexample {
            let (term, show) = (&example.term, |value| claim.measure.show(value));
            let mut found = json!({
                "disks": term.disks,
                "claimed": show(&example.claimed),
                "actual": term.standing.value().map(show),
                "status": term.standing.status(),
                "lower_bound": term.standing.lower_bound().map(show),
                "method": term.method.name(),
            });
            if let Some(moves) = self.witness(example, MAX_MOVES_IN_JSON) {
                found["moves"] =
                    moves.iter().map(|made| self.puzzle.board().move_json(made)).collect();
            }
            object["counterexample"] = found;
            object["hints"] = report.hints.iter().map(hint_sentence).collect();
        }
        object
    }
}
