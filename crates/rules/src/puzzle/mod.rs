//! A variant at one size: the rules built, the start and goals laid out.

mod build;
mod judge;
mod tolls;

use std::sync::Arc;

pub use build::Sizing;
use hanoi_model::{Disk, Goal, Peg, Position};
pub use judge::Ruling;
pub use tolls::{Judges, Refereeing, Toll};

use crate::definition::RuleEntry;
use crate::{Board, Place, Rule, Selection, Sight, words};

/// A puzzle that is ready to be solved. Clones are cheap to make and share the rules.
#[derive(Clone, Debug)]
pub struct Puzzle {
    book: Arc<Rulebook>,
    start: Position,
    goals: Vec<Goal>,
    start_text: String,
    goal_texts: Vec<String>,
    warnings: Vec<String>,
}

#[derive(Debug)]
struct Rulebook {
    name: String,
    board: Board,
    rules: Vec<Applied>,
}

/// A rule in force.
#[derive(Debug)]
struct Applied {
    rule: Box<dyn Rule>,
    entry: Arc<RuleEntry>,
    /// `None` is every disk.
    scope: Option<Selection>,
    sight: Sight,
    /// Which of a position's notes is this rule's.
    note: Option<usize>,
    multiplies: bool,
}

impl Applied {
    #[inline]
    fn covers(&self, disk: Disk) -> bool {
        self.scope.as_ref().is_none_or(|scope| scope.contains(disk))
    }
}

/// What a method needs to know of a rule.
#[derive(Clone, Debug)]
pub struct RuleSummary {
    pub kind: &'static str,
    pub place: Place,
    pub sight: Sight,
    pub is_plain_size_order: bool,
    pub prices: bool,
    pub offers: bool,
    /// How many different notes it keeps, if it remembers.
    pub notes: Option<u32>,
    pub turns: bool,
    /// Whether it gave the puzzle several disks of one size.
    pub multiplies: bool,
}

impl Puzzle {
    /// The variant's name.
    pub fn name(&self) -> &str {
        &self.book.name
    }

    /// The pegs and disks.
    pub fn board(&self) -> &Board {
        &self.book.board
    }

    /// Where play begins.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Whether `position` meets some goal.
    #[inline]
    pub fn is_goal(&self, position: &Position) -> bool {
        self.goals.iter().any(|goal| goal.is_met_by(position))
    }

    /// What looks like a mistake and is searched as given.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Each rule in plain sentences.
    pub fn describe_rules(&self) -> Vec<String> {
        let describe = |applied: &Applied| {
            let sentence = applied.rule.describe(self.board());
            applied
                .entry
                .disks
                .as_ref()
                .map_or_else(|| sentence.clone(), |disks| format!("For {disks}: {sentence}"))
        };
        self.book.rules.iter().map(describe).collect()
    }

    /// The start in a few words.
    pub fn describe_start(&self) -> &str {
        &self.start_text
    }

    /// The goals in a few words.
    pub fn describe_goals(&self) -> String {
        words::listed(&self.goal_texts, "or")
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &RuleEntry> {
        self.book.rules.iter().map(|applied| &*applied.entry)
    }
}

/// What methods and pictures ask about a puzzle.
#[easy_ext::ext(Inspecting)]
pub impl Puzzle {
    /// The most disks that `peg` may hold, where a rule for all disks says so.
    fn capacity(&self, peg: Peg) -> Option<usize> {
        let rules = self.book.rules.iter().filter(|applied| applied.scope.is_none());
        rules.filter_map(|applied| applied.rule.capacity(peg)).min()
    }

    /// The colour or face that the base of `peg` counts as.
    fn base(&self, peg: Peg) -> Option<&str> {
        self.book.rules.iter().find_map(|applied| applied.rule.base(peg, self.board()))
    }

    fn goals(&self) -> &[Goal] {
        &self.goals
    }

    /// The same rules from another start, which carries what they remember.
    fn starting_at(&self, start: Position) -> Self {
        let start_text = format!("\"{}\"", words::clipped(&self.board().stacks_text(&start)));
        Self { start, start_text, ..self.clone() }
    }

    /// The same rules with other goals.
    fn aiming_at(&self, goals: Vec<Goal>) -> Self {
        Self { goals, goal_texts: vec!["the given position".into()], ..self.clone() }
    }

    fn rule_summaries(&self) -> Vec<RuleSummary> {
        let summarise = |applied: &Applied| RuleSummary {
            kind: applied.entry.kind,
            place: applied.entry.place.clone(),
            sight: applied.sight,
            is_plain_size_order: applied.rule.is_plain_size_order() && applied.scope.is_none(),
            prices: applied.rule.pricing().is_some(),
            offers: applied.rule.offering().is_some(),
            notes: applied.rule.remembering().map(|memory| memory.notes()),
            turns: applied.rule.turning().is_some(),
            multiplies: applied.multiplies,
        };
        self.book.rules.iter().map(summarise).collect()
    }
}
