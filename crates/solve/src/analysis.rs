//! The properties of a puzzle that decide which methods fit it.
//!
//! In this crate, only this file reads a puzzle's [`Structure`]. Every fast path gets its input from
//! [`Analysis::table_form`], [`Analysis::landing_form`] or [`Puzzle::induction_extent`], so a new case of structure is
//! decided once for all of them.

use hanoi_model::{Cost, Disk, MoveTable, Peg, Price, Prices, Target, position};
use hanoi_rules::{Error, MovePrice, Puzzle, RuleSubset, RuleSummary, Sight, Structure};
use hanoi_search::{Budget, StopReason};
use rustc_hash::FxHashMap;

/// The most (kind of disk, from, to) triples that the rules are asked about for a move table.
const MAX_TABLE_CELLS: usize = 1 << 23;

#[derive(Debug)]
pub(crate) struct Analysis {
    structure: Structure,
    pub(crate) rules: Vec<RuleSummary>,
    /// Whether every reachable position is in size order.
    pub(crate) keeps_size_order: bool,
    has_faces: bool,
    /// The price of every move, if all cost the same.
    pub(crate) uniform_price: Option<Price>,
    /// An easier puzzle that gives lower bounds: what the route rules alone allow, at prices no
    /// higher than the true ones. There is none where disks share a size or move together.
    pub(crate) relaxation: Option<TableForm>,
    /// Set if a limit was reached during the analysis.
    pub(crate) stopped: Option<StopReason>,
}

/// A puzzle as a move table with a start and goals.
#[derive(Debug)]
pub(crate) struct TableForm {
    pub(crate) table: MoveTable,
    pub(crate) start: Vec<Peg>,
    /// Without repeats, and without those that the size order puts out of reach.
    pub(crate) goals: Vec<Target>,
}

impl Analysis {
    pub(crate) fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Error> {
        let structure = puzzle.structure();
        let rules = puzzle.rule_summaries();
        let keeps_size_order =
            rules.iter().any(|rule| rule.is_plain_size_order) && puzzle.start().is_in_size_order();
        let has_hidden_prices = rules.iter().any(|rule| rule.prices && rule.sight != Sight::Route);
        let (table, stopped) = match tabulate(puzzle, has_hidden_prices, budget) {
            Ok(table) => (Some(table), None),
            Err(TabulateError::TooLarge) => (None, None),
            Err(TabulateError::Stopped(reason)) => (None, Some(reason)),
            Err(TabulateError::Failed(error)) => return Err(error),
        };
        let uniform_price = if rules.iter().any(|rule| rule.prices) {
            table.as_ref().filter(|_| !has_hidden_prices).and_then(MoveTable::uniform_price)
        } else {
            Some(Price::ONE)
        };
        let moves_singly = match structure {
            Structure::MoveTable | Structure::Landing { .. } => true,
            Structure::Local { .. } | Structure::Anything { .. } => {
                !rules.iter().any(|rule| rule.offers)
            }
        };
        let relaxation = table
            .filter(|_| moves_singly && puzzle.board().disks().has_distinct_sizes())
            .map(|table| TableForm::new(puzzle, table, keeps_size_order));
        let has_faces = !puzzle.board().disks().faces().is_empty();
        Ok(Self {
            structure,
            rules,
            keeps_size_order,
            has_faces,
            uniform_price,
            relaxation,
            stopped,
        })
    }

    /// The puzzle as a move table, or why it is none.
    pub(crate) fn table_form(&self) -> Result<&TableForm, &str> {
        match &self.structure {
            Structure::MoveTable => {
                self.relaxation.as_ref().ok_or("its move table would be too large")
            }
            Structure::Landing { why_no_table }
            | Structure::Local { why_no_table }
            | Structure::Anything { why_no_table, .. } => Err(why_no_table),
        }
    }

    /// The start and goals of a puzzle that only lacks a move table because the rules see the disk
    /// landed on. Otherwise, why it has no move table.
    pub(crate) fn landing_form(&self) -> Result<&TableForm, &str> {
        let is_landing = match self.structure {
            Structure::Landing { .. } => self.keeps_size_order && !self.has_faces,
            Structure::MoveTable | Structure::Local { .. } | Structure::Anything { .. } => false,
        };
        self.relaxation.as_ref().filter(|_| is_landing).map_or_else(|| self.table_form(), Ok)
    }

    /// Whether a search must unpack positions, because the top disks do not decide the moves.
    pub(crate) fn needs_whole_position(&self) -> bool {
        match self.structure {
            Structure::MoveTable | Structure::Landing { .. } => false,
            Structure::Local { .. } | Structure::Anything { .. } => true,
        }
    }
}

/// The one peg that all the disks are on, if there is one.
pub(crate) fn tower_peg(mut pegs: impl Iterator<Item = Option<Peg>>) -> Option<Peg> {
    let first = pegs.next().unwrap_or(Some(Peg::new(0)));
    first.filter(|_| pegs.all(|peg| peg == first))
}

impl TableForm {
    fn new(puzzle: &Puzzle, table: MoveTable, keeps_size_order: bool) -> Self {
        let mut goals = Vec::new();
        for goal in puzzle.goals() {
            let target = goal.target(table.disks());
            if (!keeps_size_order || goal.is_in_size_order()) && !goals.contains(&target) {
                goals.push(target);
            }
        }
        Self { table, start: position::placement(puzzle.start()), goals }
    }

    /// The peg of the start, if that is a tower.
    pub(crate) fn start_peg(&self) -> Option<Peg> {
        tower_peg(self.start.iter().copied().map(Some))
    }

    /// Whether every goal says where some disk must lie. If not, no bound on the cost follows.
    pub(crate) fn places_some_disk(&self) -> bool {
        self.goals.iter().all(|goal| goal.iter().any(Option::is_some))
    }

    /// A lower bound: each disk that is not where a goal wants it has to move at least once.
    pub(crate) fn misplaced_disks_bound(&self) -> Cost {
        let Self { table, start, goals } = self;
        let first_move = |disk: usize| {
            Peg::all(table.pegs()).filter_map(|to| table.price(disk, start[disk], to)).min()
        };
        let of_goal = |goal: &Target| {
            let is_misplaced = |disk: &usize| goal[*disk].is_some_and(|peg| peg != start[*disk]);
            let prices = (0..goal.len()).filter(is_misplaced).filter_map(first_move);
            prices.map(|price| u128::from(price.millionths())).sum::<u128>()
        };
        Cost::from_millionths(goals.iter().map(of_goal).min().unwrap_or(0))
    }

    pub(crate) fn task(&self) -> hanoi_kernels::Task<'_> {
        hanoi_kernels::Task { table: &self.table, start: &self.start, goals: &self.goals }
    }
}

enum TabulateError {
    TooLarge,
    Stopped(StopReason),
    Failed(Error),
}

/// Asks the route rules about one disk of each group that they treat alike. `has_hidden_prices`
/// says that some other rule prices moves too.
fn tabulate(
    puzzle: &Puzzle,
    has_hidden_prices: bool,
    budget: &Budget,
) -> Result<MoveTable, TabulateError> {
    let pegs = puzzle.board().pegs();
    let mut groups = FxHashMap::default();
    let mut examples = Vec::new();
    let mut signature = Vec::new();
    let group_of = |disk: &Disk| {
        puzzle.route_signature(*disk, &mut signature);
        groups.get(&signature).copied().unwrap_or_else(|| {
            groups.insert(signature.clone(), examples.len() as u32);
            examples.push(*disk);
            examples.len() as u32 - 1
        })
    };
    let group_of_disk: Vec<u32> = puzzle.board().disks().all().iter().map(group_of).collect();
    let cells = examples.len() * pegs * pegs;
    if cells > MAX_TABLE_CELLS {
        return Err(TabulateError::TooLarge);
    }
    // The table merges groups whose prices are equal, and holds each twice while it does.
    budget.check_memory(2 * cells * size_of::<Option<Price>>()).map_err(TabulateError::Stopped)?;
    let prices = |disk: &Disk| {
        Prices::try_new(pegs, |from, to| {
            budget.check_time().map_err(TabulateError::Stopped)?;
            let price =
                puzzle.single_move_price(puzzle.start(), *disk, from, to, RuleSubset::Route);
            match price.map_err(TabulateError::Failed)? {
                // Another rule may yet price the move, and its price may be 0.
                MovePrice::Unpriced if has_hidden_prices => Ok(Some(Price::ZERO)),
                price => Ok(price.price()),
            }
        })
    };
    Ok(MoveTable::new(pegs, examples.iter().map(prices).collect::<Result<_, _>>()?, &group_of_disk))
}
