//! The properties of a puzzle that decide which methods fit it.

use hanoi_model::{Cost, Disk, MoveTable, Peg, PositionParts, Price, Prices, Target};
use hanoi_rules::{Error, Inspecting, Judges, Puzzle, Refereeing, RuleSummary, Sight, Toll};
use hanoi_search::{Budget, Metering, StopReason};
use rustc_hash::FxHashMap;

/// The most (kind of disk, from, to) triples that the rules are asked about for a move table.
const MAX_TABLE_CELLS: usize = 1 << 23;

#[derive(Debug)]
pub(crate) struct Analysis {
    pub(crate) rules: Vec<RuleSummary>,
    /// Whether every reachable position is in size order.
    pub(crate) keeps_size_order: bool,
    /// The price of every move, if all cost the same.
    pub(crate) uniform_price: Option<Price>,
    /// What the route rules alone allow, at prices no higher than the true ones. There is none
    /// where disks share a size or move together.
    pub(crate) relaxed: Option<Reduced>,
    /// What keeps `relaxed` from being the whole puzzle.
    bar: Option<String>,
    /// Set if a limit was reached during the analysis.
    pub(crate) stopped: Option<StopReason>,
}

/// A puzzle as a move table with a start and goals.
#[derive(Debug)]
pub(crate) struct Reduced {
    pub(crate) table: MoveTable,
    pub(crate) start: Vec<Peg>,
    /// Without repeats, and without those that the size order puts out of reach.
    pub(crate) goals: Vec<Target>,
}

impl Reduced {
    /// Each disk that is not where a goal wants it has to move at least once.
    pub(crate) fn counted_bound(&self) -> Cost {
        let first_move = |disk: usize| {
            Peg::all(self.table.pegs())
                .filter_map(|to| self.table.price(disk, self.start[disk], to))
                .min()
        };
        let of_goal = |goal: &Target| {
            let strays = (0..goal.len())
                .filter(|disk| goal[*disk].is_some_and(|peg| peg != self.start[*disk]));
            strays.filter_map(first_move).map(|price| u128::from(price.millionths())).sum::<u128>()
        };
        Cost::from_millionths(self.goals.iter().map(of_goal).min().unwrap_or(0))
    }

    pub(crate) fn task(&self) -> hanoi_kernels::Task<'_> {
        hanoi_kernels::Task { table: &self.table, start: &self.start, goals: &self.goals }
    }
}

enum Untabled {
    TooLarge,
    Stopped(StopReason),
    Failed(Error),
}

impl Analysis {
    pub(crate) fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Error> {
        let (rules, disks) = (puzzle.rule_summaries(), puzzle.board().disks());
        let keeps_size_order =
            rules.iter().any(|rule| rule.is_plain_size_order) && puzzle.start().is_in_size_order();
        let has_hidden_prices = rules.iter().any(|rule| rule.prices && rule.sight != Sight::Route);
        let (table, stopped) = match tabulate(puzzle, has_hidden_prices, budget) {
            Ok(table) => (Some(table), None),
            Err(Untabled::TooLarge) => (None, None),
            Err(Untabled::Stopped(reason)) => (None, Some(reason)),
            Err(Untabled::Failed(error)) => return Err(error),
        };
        let uniform_price = match rules.iter().any(|rule| rule.prices) {
            true => {
                table.as_ref().filter(|_| !has_hidden_prices).and_then(MoveTable::uniform_price)
            }
            false => Some(Price::ONE),
        };
        let moves_singly = disks.has_distinct_sizes() && !rules.iter().any(|rule| rule.offers);
        let relaxed = table.filter(|_| moves_singly).map(|table| {
            let mut goals = Vec::new();
            for goal in
                puzzle.goals().iter().filter(|goal| !keeps_size_order || goal.is_in_size_order())
            {
                let target = goal.target(table.disks());
                if !goals.contains(&target) {
                    goals.push(target);
                }
            }
            Reduced { table, start: puzzle.start().placement(), goals }
        });
        let bar = bar(puzzle, &rules)
            .or_else(|| relaxed.is_none().then(|| "its move table would be too large".into()));
        Ok(Self { rules, keeps_size_order, uniform_price, relaxed, bar, stopped })
    }

    /// The puzzle as a move table, or why it is none.
    pub(crate) fn reduced(&self) -> Result<&Reduced, String> {
        match (&self.bar, &self.relaxed) {
            (None, Some(reduced)) => Ok(reduced),
            (bar, _) => Err(bar.clone().unwrap_or_default()),
        }
    }
}

fn bar(puzzle: &Puzzle, rules: &[RuleSummary]) -> Option<String> {
    let disks = puzzle.board().disks();
    let of_rule = |rule: &RuleSummary| {
        let deed = match rule {
            RuleSummary { offers: true, .. } => "moves several disks at once",
            RuleSummary { turns: true, .. } => "turns the disks",
            RuleSummary { notes: Some(_), .. } => "remembers earlier moves",
            RuleSummary { multiplies: true, .. } => "makes several disks of one size",
            RuleSummary { is_plain_size_order: true, .. }
            | RuleSummary { sight: Sight::Route, .. } => return None,

            _ => "looks at other disks, and is not the plain size order",
        };
        Some(format!("the rule `{}` ({}) {deed}", rule.kind, rule.place))
    };
    let conditions = [
        (
            disks.has_distinct_sizes() && disks.faces().is_empty(),
            "its disks differ by more than their sizes",
        ),
        (rules.iter().any(|rule| rule.is_plain_size_order), "it has no `size-order` rule"),
        (puzzle.start().is_in_size_order(), "its start is not in size order"),
    ];
    rules
        .iter()
        .find_map(of_rule)
        .or_else(|| conditions.iter().find(|(holds, _)| !holds).map(|(_, bar)| (*bar).into()))
}

/// Asks the route rules about one disk of each group that they treat alike.
fn tabulate(
    puzzle: &Puzzle,
    has_hidden_prices: bool,
    budget: &Budget,
) -> Result<MoveTable, Untabled> {
    let pegs = puzzle.board().pegs();
    let (mut groups, mut examples, mut signature) = (FxHashMap::default(), Vec::new(), Vec::new());
    let mut group_of = |disk: &Disk| {
        puzzle.route_signature(*disk, &mut signature);
        groups.get(&signature).copied().unwrap_or_else(|| {
            groups.insert(signature.clone(), examples.len() as u32);
            examples.push(*disk);
            examples.len() as u32 - 1
        })
    };
    let group_of_disk: Vec<u32> = puzzle.board().disks().all().iter().map(&mut group_of).collect();
    if examples.len() * pegs * pegs > MAX_TABLE_CELLS {
        return Err(Untabled::TooLarge);
    }
    // The table sorts out the groups that are alike, and holds each twice meanwhile.
    let bytes = 2 * examples.len() * pegs * pegs * size_of::<Option<Price>>();
    budget.afford(bytes).map_err(Untabled::Stopped)?;
    let prices = |disk: &Disk| {
        Prices::try_new(pegs, |from, to| {
            budget.check_time().map_err(Untabled::Stopped)?;
            match puzzle
                .single_toll(puzzle.start(), *disk, from, to, Judges::Route)
                .map_err(Untabled::Failed)?
            {
                // Another rule may yet price the move, at nothing.
                Toll::Unpriced if has_hidden_prices => Ok(Some(Price::ZERO)),
                toll => Ok(toll.price()),
            }
        })
    };
    Ok(MoveTable::new(pegs, examples.iter().map(prices).collect::<Result<_, _>>()?, &group_of_disk))
}
