//! A variant, and the changes that a request may make to one.

use std::path::PathBuf;
use std::sync::Arc;

use hanoi_model::Peg;

use super::goals::{ConditionSpec, GoalSpec};
use super::{Claim, RuleEntry};
use crate::limits::{PEGS, RULES};
use crate::notation::{Naming, PositionSpec};
use crate::script::{ScriptLibrary, ScriptLog};
use crate::{Error, Files, Problem, Span, Spelling, words};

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
    pub(crate) goals: GoalSpec,
    pub(crate) rules: Vec<Arc<RuleEntry>>,
    pub(crate) claims: Vec<Claim>,
    /// Whether its file has no keys at all, as after a failed save.
    pub(crate) is_blank: bool,
    pub(crate) script_library: ScriptLibrary,
    pub(crate) script_log: Arc<ScriptLog>,
    /// The files that it was read from, those of positions included.
    pub(super) sources: Vec<PathBuf>,
    /// For a position that is given as `@file`.
    files: Arc<dyn Files>,
    spelling: &'static dyn Spelling,
}

impl Variant {
    /// Three pegs and no rules.
    pub(super) fn free(
        files: Arc<dyn Files>,
        spelling: &'static dyn Spelling,
        script_library: ScriptLibrary,
    ) -> Self {
        Self {
            name: "free".into(),
            description: Some("No rules at all: any top disk may go to any peg.".into()),
            pegs: 3,
            naming: Naming::default(),
            disks: None,
            start: None,
            goals: GoalSpec::default(),
            rules: Vec::new(),
            claims: Vec::new(),
            is_blank: false,
            script_library,
            script_log: Arc::default(),
            sources: Vec::new(),
            files,
            spelling,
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

    /// How messages about it name the fields of a request.
    pub fn spelling(&self) -> &'static dyn Spelling {
        self.spelling
    }

    /// The n to use where nothing else sets it.
    pub fn default_disks(&self) -> Option<u32> {
        self.disks
    }

    /// The number of its pegs.
    pub fn pegs(&self) -> usize {
        self.pegs
    }

    /// The names of its pegs, in order.
    pub fn peg_names(&self) -> Vec<String> {
        self.naming.names(self.pegs)
    }

    /// The same variant under another name.
    pub fn with_name(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// The peg that `word` names.
    pub fn peg(&self, word: &str) -> Result<Peg, Error> {
        Ok(self.naming.peg(word, self.pegs)?)
    }

    /// The same rules on another number of pegs.
    pub fn with_pegs(mut self, pegs: usize) -> Result<Self, Error> {
        PEGS.check(pegs)?;
        self.pegs = pegs;
        Ok(self)
    }

    /// Renames the pegs, in order. What was written with the old names keeps its meaning.
    pub fn with_peg_names(mut self, names: Vec<String>) -> Result<Self, Error> {
        if names.len() != self.pegs {
            let given = words::counted(names.len(), "name");
            let field = self.spelling.field("pegs");
            let reason = format!("{given} for {} pegs; `{field}` sets their number", self.pegs);
            return Err(Problem::Contradictory(reason).into());
        }
        for (index, name) in names.iter().enumerate() {
            if name.trim().is_empty() || name.chars().any(char::is_control) || name.len() > 1000 {
                let reason =
                    "a peg's name must be one line of 1 to 1000 bytes, without control characters";
                return Err(Problem::Malformed(reason.into()).into());
            }
            if names[..index].iter().any(|earlier| words::plain(earlier) == words::plain(name)) {
                let reason = format!("two pegs are named `{}`", words::clipped(name));
                return Err(Problem::Contradictory(reason).into());
            }
        }
        self.naming = self.naming.renamed(names);
        Ok(self)
    }

    /// Another start, in any of the position forms.
    pub fn with_start(self, position: &str) -> Result<Self, Error> {
        self.with_start_from("start", position)
    }

    /// Other goals, of which any one will do.
    pub fn with_goals(mut self, positions: &[impl AsRef<str>]) -> Result<Self, Error> {
        self.goals = GoalSpec::default();
        for position in positions {
            let alternatives = self.position_field("goal", position.as_ref())?.alternatives()?;
            self.goals.positions.extend(alternatives);
            self.add_source(position.as_ref());
        }
        Ok(self)
    }

    /// Other goals: the positions of which `script` is true, and which meet one of `positions` if
    /// there are any.
    pub fn with_goal_condition(
        self,
        script: &str,
        positions: &[impl AsRef<str>],
    ) -> Result<Self, Error> {
        let mut variant = self.with_goals(positions)?;
        let span = Span::new(variant.spelling.field("goal_when"), script);
        variant.goals.condition = Some(ConditionSpec { text: script.into(), span });
        Ok(variant)
    }

    /// What its scripts have been seen to do, at any size.
    pub fn script_log(&self) -> &ScriptLog {
        &self.script_log
    }

    /// Whether some rule is the user's own, and not from the catalogue.
    pub fn has_own_rules(&self) -> bool {
        self.rules.iter().any(|rule| !rule.is_built_in)
    }

    /// Reads `text`, the value of a request's `field`, as a position.
    pub(crate) fn position_field(&self, field: &str, text: &str) -> Result<PositionSpec, Error> {
        let span = Span::new(self.spelling.field(field), text);
        PositionSpec::from_field(span, &self.naming, self.pegs, &*self.files)
    }

    fn add_source(&mut self, position: &str) {
        self.sources.extend(position.strip_prefix('@').map(PathBuf::from));
    }

    /// The files that it was read from, which no output may take the place of.
    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// Adds the rules of one file or request. If there are then too many, the error is at `span`.
    pub(super) fn add_rules(&mut self, rules: Vec<RuleEntry>, span: &Span) -> Result<(), Error> {
        self.rules.retain(|old| !rules.iter().any(|new| new.replaces && new.kind == old.kind));
        self.disks = rules.iter().find_map(|rule| rule.keys.implied_sizes()).or(self.disks);
        self.rules.extend(rules.into_iter().map(Arc::new));
        RULES.check(self.rules.len()).map_err(|problem| problem.at(&span.part(0..0)))
    }

    pub fn without_description(self) -> Self {
        Self { description: None, ..self }
    }

    pub fn claims(&self) -> &[Claim] {
        &self.claims
    }

    /// Another start, given in the request's field `field`, which errors about it then name.
    pub fn with_start_from(mut self, field: &str, position: &str) -> Result<Variant, Error> {
        self.start = Some(self.position_field(field, position)?);
        self.add_source(position);
        Ok(self)
    }

    /// The variant with the start and goal that a claim sets for itself.
    pub fn for_claim(&self, claim: &Claim) -> Self {
        let mut variant = self.clone();
        variant.start = claim.start.clone().or(variant.start);
        variant.goals = claim.goals.clone().unwrap_or(variant.goals);
        variant
    }
}
