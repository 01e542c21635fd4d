//! The Frame–Stewart construction from tower to tower: set some disks aside with all pegs, move
//! the rest with one peg fewer, and bring the first back.

use hanoi_model::{Cost, Peg, Price, frame_stewart_moves, optimal_splits};
use hanoi_search::Outcome as SearchOutcome;
use num_bigint::BigUint;

use super::{classic_price, half_way, position_of, recursion};
use crate::analysis::{TableForm, tower_peg};
use crate::moves::{Item, RecipeMoves, Tower, Towers};
use crate::{Answer, Basis, Method, Outcome, Solution, SolveError, Solver};

/// The peg of the start, and that of the nearest goal, if all of them are towers.
fn ends(form: &TableForm) -> Option<(Peg, Peg)> {
    let from = form.start_peg()?;
    let goals = form.goals.iter().map(|goal| tower_peg(goal.iter().copied()));
    let goals: Vec<Peg> = goals.collect::<Option<_>>()?;
    Some((from, if goals.contains(&from) { from } else { *goals.first()? }))
}

pub(crate) fn check_fit(form: &TableForm) -> Result<(), String> {
    if form.table.pegs() < 3 {
        return Err("it needs three pegs or more".into());
    }
    classic_price(&form.table)?;
    ends(form).ok_or("it needs the start and the goal to be whole towers")?;
    Ok(())
}

/// The costs from tower to tower, for a puzzle's smallest disks alone.
#[derive(Clone, Copy, Debug)]
pub struct TowerCosts {
    pegs: usize,
    price: Price,
}

/// What the construction gives for one number of disks.
#[derive(Debug)]
pub struct TowerCost {
    pub cost: Cost,
    /// The bound from counting the disks.
    pub lower_bound: Cost,
    /// Why the cost is the least, if that is known.
    pub theorem: Option<Basis>,
}

impl TowerCosts {
    /// `None` unless the construction fits, and the tower has to move.
    pub fn new(solver: &Solver) -> Option<Self> {
        let analysis = solver.analyse().ok()?;
        let form = analysis.table_form().ok().filter(|form| check_fit(form).is_ok())?;
        ends(form).filter(|(from, to)| from != to).map(|_| Self::of(form))
    }

    fn of(form: &TableForm) -> Self {
        Self { pegs: form.table.pegs(), price: form.table.uniform_price().unwrap_or(Price::ONE) }
    }

    pub fn at(self, disks: u32) -> TowerCost {
        self.of_length(disks, &frame_stewart_moves(disks, self.pegs))
    }

    fn of_length(self, disks: u32, length: &BigUint) -> TowerCost {
        let cost = self.price.times(length);
        let lower_bound = self.price.times(&(2 * disks).saturating_sub(1).into());
        let theorem = match self.pegs {
            3 => Some(recursion::THEOREM),
            4 => Some(Basis::Theorem("Bousch's theorem (2014)")),
            _ if lower_bound == cost => {
                Some(Basis::Theorem("counting: every disk but the largest moves twice"))
            }
            _ => None,
        };
        TowerCost { cost, lower_bound, theorem }
    }
}

pub(crate) fn solve(solver: &Solver, form: &TableForm) -> Result<Answer, SolveError> {
    let (from, to) = ends(form).expect("the method fits");
    let pegs = form.table.pegs();
    let costs = TowerCosts::of(form);
    let disks = if from == to { 0 } else { form.start.len() as u32 };
    let length = frame_stewart_moves(disks, pegs);
    let TowerCost { cost, lower_bound, theorem } = costs.of_length(disks, &length);
    let recipe = Towers::new(vec![Item::Part(Tower::new(disks, from, to, pegs))], &solver.puzzle);
    let moves = RecipeMoves(recipe);
    let end = position_of(&solver.puzzle, &vec![to; form.start.len()]);
    let solution = Solution::new(cost, length, end, moves)
        .with_splits((pegs > 3 && disks > 1).then(|| optimal_splits(disks, pegs)));

    let should_search =
        solver.method == Method::Auto && (solver.must_prove || half_way::is_cheap(disks, pegs));
    let outcome = match theorem {
        Some(theorem) if solver.trusts_theorems || disks == 0 || costs.price == Price::ZERO => {
            Outcome::Optimal(solution, theorem)
        }
        _ if should_search => return prove(solver, form, solution),
        _ => Outcome::UpperBound { solution, lower_bound, stopped: None },
    };
    Ok(outcome.found_by(Method::FrameStewart))
}

/// Proves the constructed `solution` optimal, by a search for a shorter first half.
pub(crate) fn prove(
    solver: &Solver,
    TableForm { table, .. }: &TableForm,
    solution: Solution,
) -> Result<Answer, SolveError> {
    let Solver { tuning, budget, long_run, .. } = solver;
    let known_half = u128::try_from(solution.length() / 2u32).unwrap_or(u128::MAX);
    let run = half_way::search_below(known_half, table, *tuning, budget, long_run);
    let outcome = match run.outcome {
        SearchOutcome::Unsolvable => Outcome::Optimal(solution, Basis::Search),
        SearchOutcome::GaveUp { reason, lower_bound: half } => {
            let moves = 2 * half.max(table.disks() as u128 - 1) + 1;
            let lower_bound = table.uniform_price().unwrap_or(Price::ONE).times(&moves.into());
            if lower_bound == *solution.cost() {
                Outcome::Optimal(solution, Basis::Search)
            } else {
                Outcome::UpperBound { solution, lower_bound, stopped: Some(reason) }
            }
        }
        // The conjecture would be false here, so the moves must come from a search as well.
        SearchOutcome::Solved(_) => return solver.clone().method(Method::Astar).solve(),
    };
    Ok(Answer { outcome, method: Method::FrameStewart, expanded: Some(run.expanded) })
}
