//! Draws rules for each problem, so that no answer can be remembered from a known puzzle.
//!
//! No rule here sets a price, and a problem is kept only if its optimum changes. So each optimal
//! answer under the variant's own rules is illegal or too long. The kinds, their order and the order
//! of the draws belong to the promise that a seed keeps its problems.

use std::collections::{BTreeSet, HashSet};

use hanoi_model::{Peg, SeededRandom};
use hanoi_rules::{Puzzle, Variant};
use hanoi_solve::{PoseError, PosedProblem, stop_reason};

use super::set::{ProblemSet, with_ends};
use super::shortfall::Shortfall;

/// It gives up after this many rule sets in a row that gave no problem.
const MAX_FAILED_RULE_SETS: usize = 300;
/// Some variants leave nothing to forbid, such as three pegs in a line. After this many failed rule
/// sets, the size order is loosened as well.
const LOOSEN_AFTER: usize = 60;
/// Each rule set gets this many pairs of ends to show that it matters.
const TRIES_PER_RULE_SET: usize = 4;
/// With more placements than this, only rules that keep a move table are drawn. The others would
/// need a long search.
const MAX_PLACEMENTS_FOR_ANY_RULE: f64 = 20_000.0;

pub(super) struct FreshRules<'a> {
    set: &'a ProblemSet<'a>,
    random: SeededRandom,
    /// The rules and the ends of each problem so far.
    posed: HashSet<(Vec<String>, Vec<String>)>,
}

impl<'a> FreshRules<'a> {
    pub(super) fn new(set: &'a ProblemSet<'a>) -> Self {
        Self { set, random: SeededRandom::new(set.request.seed), posed: HashSet::new() }
    }

    pub(super) fn pose(&mut self) -> Result<(Variant, Puzzle, PosedProblem), Shortfall> {
        let ProblemSet { loader, variant, puzzle, .. } = self.set;
        for failed in 0..MAX_FAILED_RULE_SETS {
            let mut rules = self.draw_rules();
            if failed >= LOOSEN_AFTER && self.is_small() {
                rules.push(format!(
                    "{{ kind = 'size-order', slack = {} }}",
                    1 + self.random.below(2)
                ));
            }
            let name = format!("{}-with-fresh-rules", variant.name());
            let variant = loader.with_rules(variant.clone(), &rules)?.with_name(name);
            // A drawn capacity may be less than the start holds.
            let Ok(puzzle) = variant.puzzle(Some(puzzle.board().disks().sizes())) else { continue };
            match self.changed_problem(&rules, &puzzle) {
                Ok(problem) => return Ok((variant, puzzle, problem)),
                Err(PoseError::Exhausted | PoseError::NotFound) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Err(PoseError::NotFound.into())
    }

    /// A new problem whose optimum under `puzzle` is not that under the variant's own rules.
    fn changed_problem(
        &mut self,
        rules: &[String],
        puzzle: &Puzzle,
    ) -> Result<PosedProblem, PoseError> {
        let seed = self.random.below(u32::MAX as usize) as u64;
        let mut generator = self.set.generator(puzzle, seed)?;
        for _ in 0..TRIES_PER_RULE_SET {
            let problem = generator.pose()?;
            let plain = self.set.solver.for_puzzle(with_ends(self.set.puzzle, &problem));
            let outcome = plain.cost_only(true).solve()?.outcome;
            stop_reason(&outcome).map_or(Ok(()), Err)?;
            let is_changed = outcome.optimum() != Some(&problem.optimum);
            let ends = [&problem.start].into_iter().chain(&problem.goal);
            let ends = ends.map(|end| puzzle.board().stacks_text(end)).collect();
            if is_changed && self.posed.insert((rules.into(), ends)) {
                return Ok(problem);
            }
        }
        Err(PoseError::NotFound)
    }

    fn is_small(&self) -> bool {
        let board = self.set.puzzle.board();
        (board.pegs() as f64).powf(board.disks().all().len() as f64) <= MAX_PLACEMENTS_FOR_ANY_RULE
    }

    /// One to three rules of different sorts, each as an inline table.
    fn draw_rules(&mut self) -> Vec<String> {
        let sorts: &[fn(&mut Self) -> String] = &[
            Self::closed_route,
            Self::route_closed_to_some,
            Self::peg_closed_to_one,
            Self::capacity,
            Self::forbidden_gap,
        ];
        let usable = if self.is_small() { sorts.len() } else { 3 };
        let count = 1 + self.random.below(3);
        let chosen: BTreeSet<_> = (0..count).map(|_| self.random.below(usable)).collect();
        chosen.into_iter().map(|sort| sorts[sort](self)).collect()
    }

    fn closed_route(&mut self) -> String {
        format!("{{ kind = 'move-graph', forbid = [{}] }}", self.route())
    }

    fn route_closed_to_some(&mut self) -> String {
        let disks = match self.random.below(4) {
            0 => "odd".into(),
            1 => "even".into(),
            2 => format!("1..{}", self.size()),
            _ => format!("{}..", self.size()),
        };
        format!("{{ kind = 'move-graph', disks = '{disks}', forbid = [{}] }}", self.route())
    }

    fn peg_closed_to_one(&mut self) -> String {
        let (size, closed) = (self.size(), self.peg());
        let others = Peg::all(self.set.variant.pegs()).filter(|peg| *peg != closed);
        let routes: Vec<_> = others.map(|from| self.arc(from, closed)).collect();
        format!("{{ kind = 'move-graph', disks = '{size}', forbid = [{}] }}", routes.join(", "))
    }

    fn capacity(&mut self) -> String {
        let (peg, most) = (self.peg(), self.size().saturating_sub(1).max(1));
        format!("{{ kind = 'capacity', max = {{ {} = {most} }} }}", quoted(self.name(peg)))
    }

    fn forbidden_gap(&mut self) -> String {
        let gap = 2 + self.random.below(2);
        let sentence =
            format!("No disk may be put directly on a disk that is exactly {gap} sizes larger.");
        format!(
            "{{ kind = 'script', allow = 'onto == 0 || onto - disk != {gap}', description = '{sentence}' }}"
        )
    }

    fn size(&mut self) -> usize {
        1 + self.random.below(self.set.puzzle.board().disks().sizes().max(1) as usize)
    }

    fn peg(&mut self) -> Peg {
        Peg::new(self.random.below(self.set.variant.pegs()))
    }

    fn route(&mut self) -> String {
        let routes: Vec<_> = Peg::routes(self.set.variant.pegs()).collect();
        let (from, to) = routes[self.random.below(routes.len())];
        self.arc(from, to)
    }

    fn arc(&self, from: Peg, to: Peg) -> String {
        quoted(&format!("{}>{}", self.name(from), self.name(to)))
    }

    fn name(&self, peg: Peg) -> &str {
        self.set.puzzle.board().peg_name(peg)
    }
}

/// A peg's name has no control characters, so its JSON string is a TOML string too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
