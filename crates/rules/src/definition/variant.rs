use std::sync::Arc;

use hanoi_model::MAX_PEGS;

use super::{Claim, RuleEntry};
use crate::notation::{Naming, PositionSpec};
use crate::{Blaming, Error, Place, Problem, Source, Spans, words};

/// Keeps the sum of a move's prices within 64 bits.
pub(super) const MAX_RULES: usize = 1000;

/// A puzzle for any number of disks, with its inheritance resolved.
#[derive(Clone, Debug)]
pub struct Variant {
    pub(crate) name: String,
    pub(crate) description: Option<String>,
    pub(crate) pegs: usize,
    pub(crate) naming: Naming,
    /// The default for n.
    pub(crate) disks: Option<u32>,
    pub(crate) start: Option<PositionSpec>,
    /// Empty stands for the whole tower on the last peg.
    pub(crate) goals: Vec<PositionSpec>,
    pub(crate) rules: Vec<Arc<RuleEntry>>,
    pub(crate) claims: Vec<Claim>,
    /// Whether its file has no keys at all, as after a failed save.
    pub(crate) is_blank: bool,
}

impl Variant {
    /// Three pegs and no rules.
    pub(super) fn free() -> Self {
        Self {
            name: "free".into(),
            description: Some("No rules at all: any top disk may go to any peg.".into()),
            pegs: 3,
            naming: Naming::default(),
            disks: None,
            start: None,
            goals: Vec::new(),
            rules: Vec::new(),
            claims: Vec::new(),
            is_blank: false,
        }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What its file says it is.
    pub fn description(&self) -> Option<&str> {
        self.description.as_deref()
    }

    /// The number of its pegs.
    pub fn pegs(&self) -> usize {
        self.pegs
    }

    /// The same rules on another number of pegs.
    pub fn with_pegs(mut self, pegs: usize) -> Result<Self, Error> {
        if !(2..=MAX_PEGS).contains(&pegs) {
            return Err(Problem::out_of_range("pegs", 2, MAX_PEGS as u64).into());
        }
        self.pegs = pegs;
        Ok(self)
    }

    /// Renames the pegs, in order. What was written with the old names keeps its meaning.
    pub fn with_peg_names(mut self, names: Vec<String>) -> Result<Self, Error> {
        if names.len() != self.pegs {
            let (given, pegs) = (words::counted(names.len(), "name"), self.pegs);
            return Err(Problem::Contradictory(format!(
                "{given} for {pegs} pegs; `--pegs` sets their number"
            ))
            .into());
        }
        for (index, name) in names.iter().enumerate() {
            if name.trim().is_empty() || name.chars().any(char::is_control) || name.len() > 1000 {
                let reason =
                    "a peg's name must be one line of 1 to 1000 bytes, without control characters";
                return Err(Problem::Malformed(reason.into()).into());
            }
            if names[..index].iter().any(|earlier| words::plain(earlier) == words::plain(name)) {
                return Err(Problem::Contradictory(format!(
                    "two pegs are named `{}`",
                    words::clipped(name)
                ))
                .into());
            }
        }
        self.naming = self.naming.under(names);
        Ok(self)
    }

    /// Another start, in any of the position forms.
    pub fn with_start(self, position: &str) -> Result<Self, Error> {
        self.with_start_from("--start", position)
    }

    /// Other goals, of which any one will do.
    pub fn with_goals(mut self, positions: &[impl AsRef<str>]) -> Result<Self, Error> {
        self.goals.clear();
        for position in positions {
            self.goals.extend(self.position_flag("--goal", position.as_ref())?.alternatives()?);
        }
        Ok(self)
    }

    pub(crate) fn position_flag(&self, flag: &str, text: &str) -> Result<PositionSpec, Error> {
        PositionSpec::from_flag(Source::inline(flag, text), &self.naming, self.pegs)
    }

    /// Adds the rules of one file, or of the command line.
    pub(super) fn add_rules(&mut self, rules: Vec<RuleEntry>, place: &Place) -> Result<(), Error> {
        self.rules.retain(|old| !rules.iter().any(|new| new.replaces && new.kind == old.kind));
        self.disks = rules.iter().find_map(|rule| rule.blueprint.implied_sizes()).or(self.disks);
        self.rules.extend(rules.into_iter().map(Arc::new));
        match self.rules.len() > MAX_RULES {
            true => Err(Problem::out_of_range("rules", 0, MAX_RULES as u64).at(&place.part(0..0))),
            false => Ok(()),
        }
    }
}

/// What flags and claims do to a variant.
#[easy_ext::ext(Amending)]
pub impl Variant {
    fn without_description(self) -> Self {
        Self { description: None, ..self }
    }

    fn claims(&self) -> &[Claim] {
        &self.claims
    }

    /// The same, with errors that name another flag.
    fn with_start_from(mut self, flag: &str, position: &str) -> Result<Variant, Error> {
        self.start = Some(self.position_flag(flag, position)?);
        Ok(self)
    }

    /// With the start and goal that a claim sets for itself.
    fn for_claim(&self, claim: &Claim) -> Self {
        let mut variant = self.clone();
        variant.start = claim.start.clone().or(variant.start);
        variant.goals = claim.goals.clone().unwrap_or(variant.goals);
        variant
    }
}
