//! Which variant a job is about, and at which sizes.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use hanoi_model::MAX_DISKS;
use hanoi_rules::{Error, Formula, Loader, Problem, Puzzle, SavedPuzzle, Span, Variant};
use serde::Deserialize;

/// A variant, and the changes that the user makes to it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VariantRequest {
    /// A name from the catalogue, or a TOML file. The default is `classic`.
    pub name: Option<PathBuf>,
    /// The text of a variant file. `name` is then only what messages call it.
    pub definition: Option<String>,
    /// A puzzle that an earlier job wrote out whole, in place of a name or a text.
    pub saved: Option<Box<SavedPuzzle>>,
    pub peg_names: Option<Vec<String>>,
    pub start: Option<String>,
    /// Any one of these will do.
    pub goal: Vec<String>,
    /// A script that is true of a goal. Beside `goal`, both must hold.
    pub goal_when: Option<String>,
    /// More rules, each an inline TOML table.
    pub rule: Vec<String>,
}

/// For a job on one puzzle.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PuzzleRequest {
    pub variant: VariantRequest,
    pub disks: Option<u32>,
    pub pegs: Option<usize>,
}

/// For a job on one variant at many sizes.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FamilyRequest {
    pub variant: VariantRequest,
    pub disks: Option<RangeInclusive<u32>>,
    /// A number, or a formula such as `n+1`.
    pub pegs: Option<String>,
}

impl VariantRequest {
    pub(crate) fn name(&self) -> &Path {
        let default = if self.definition.is_some() { "definition" } else { "classic" };
        self.name.as_deref().unwrap_or(default.as_ref())
    }

    /// Whether the name alone says what the rules are.
    pub(crate) fn has_catalogue_rules(&self, loader: &Loader) -> bool {
        self.definition.is_none()
            && self.saved.is_none()
            && self.rule.is_empty()
            && loader.is_in_catalogue(self.name())
    }

    /// The variant as its file has it.
    fn load(&self, loader: &Loader) -> Result<Variant, Error> {
        match (&self.saved, &self.definition) {
            (Some(saved), _) => saved.variant(loader),
            (None, Some(text)) => loader.parse(&self.name().to_string_lossy(), text),
            (None, None) => loader.load(self.name()),
        }
    }

    fn change(
        &self,
        mut variant: Variant,
        pegs: Option<usize>,
        loader: &Loader,
    ) -> Result<Variant, Error> {
        if let Some(pegs) = pegs.filter(|pegs| *pegs != variant.pegs()) {
            // A description often counts the pegs, and would now be wrong.
            variant = variant.without_description().with_pegs(pegs)?;
        }
        if let Some(names) = &self.peg_names {
            variant = variant.with_peg_names(names.clone())?;
        }
        if let Some(start) = &self.start {
            variant = variant.with_start(start)?;
        }
        if let Some(script) = &self.goal_when {
            variant = variant.with_goal_condition(script, &self.goal)?;
        } else if !self.goal.is_empty() {
            variant = variant.with_goals(&self.goal)?;
        }
        loader.with_rules(variant, &self.rule)
    }
}

impl PuzzleRequest {
    pub(crate) fn variant(&self, loader: &Loader) -> Result<Variant, Error> {
        self.variant.change(self.variant.load(loader)?, self.pegs, loader)
    }

    pub(crate) fn puzzle(&self, loader: &Loader) -> Result<Puzzle, Error> {
        self.variant(loader)?.puzzle(self.disks)
    }
}

/// A variant with the user's changes, for each number of disks.
pub(crate) struct Family<'a> {
    request: &'a VariantRequest,
    loader: &'a Loader,
    /// The variant as its file has it.
    pub(crate) file: Variant,
    pegs: Pegs<'a>,
}

#[expect(clippy::large_enum_variant, reason = "there is one for a whole job")]
enum Pegs<'a> {
    /// The variant is then the same at every size.
    Fixed(Variant),
    Growing {
        text: &'a str,
        formula: RefCell<Formula>,
    },
}

impl<'a> Family<'a> {
    pub(crate) fn new(request: &'a FamilyRequest, loader: &'a Loader) -> Result<Self, Error> {
        if request.disks.as_ref().is_some_and(|sizes| sizes.is_empty() || *sizes.end() > MAX_DISKS)
        {
            let disks = loader.spelling().field("disks");
            let reason = format!(
                "`{disks}` must be a range within 0 to {MAX_DISKS}, the smaller number first"
            );
            return Err(Problem::Malformed(reason).into());
        }
        let file = request.variant.load(loader)?;
        let count = request.pegs.as_ref().and_then(|text| text.trim().parse().ok());
        let pegs = match &request.pegs {
            Some(text) if count.is_none() => {
                let span = Span::new(loader.spelling().field("pegs"), text);
                Pegs::Growing {
                    text,
                    formula: Formula::closed(text, &span, loader.spelling())?.into(),
                }
            }
            _ => Pegs::Fixed(request.variant.change(file.clone(), count, loader)?),
        };
        Ok(Self { request: &request.variant, loader, file, pegs })
    }

    pub(crate) fn variant(&self, disks: u32) -> Result<Variant, Error> {
        match &self.pegs {
            Pegs::Fixed(variant) => Ok(variant.clone()),
            Pegs::Growing { formula, .. } => self.on_pegs(formula.borrow_mut().count(disks)?),
        }
    }

    /// Without a number of disks, the variant's default decides how many pegs there are.
    pub(crate) fn variant_or_default(&self, disks: Option<u32>) -> Result<Variant, Error> {
        self.variant(disks.or(self.file.default_disks()).unwrap_or(1))
    }

    pub(crate) fn puzzle(&self, disks: u32) -> Result<Puzzle, Error> {
        self.variant(disks)?.puzzle(Some(disks))
    }

    /// The variant on this many pegs, whatever the request says of them.
    pub(crate) fn on_pegs(&self, pegs: usize) -> Result<Variant, Error> {
        self.request.change(self.file.clone(), Some(pegs), self.loader)
    }

    /// The same changes to the variant of another file.
    pub(crate) fn with_file(&self, file: Variant) -> Result<Self, Error> {
        let pegs = Pegs::Fixed(self.request.change(file.clone(), None, self.loader)?);
        Ok(Self { request: self.request, loader: self.loader, file, pegs })
    }

    /// The files that it is read from.
    pub(crate) fn sources(&self) -> Vec<PathBuf> {
        // Growing pegs may give no variant at this size, which is reported where the size is used.
        self.variant_or_default(None).as_ref().unwrap_or(&self.file).sources().to_vec()
    }

    pub(crate) fn loader(&self) -> &'a Loader {
        self.loader
    }

    /// Whether the user chose the variant, and did not leave it to the default.
    pub(crate) fn is_named(&self) -> bool {
        self.request.name.is_some()
            || self.request.definition.is_some()
            || self.request.saved.is_some()
    }

    /// The formula for the pegs, where they grow with the disks.
    pub(crate) fn growing_pegs(&self) -> Option<&str> {
        match self.pegs {
            Pegs::Fixed(_) => None,
            Pegs::Growing { text, .. } => Some(text),
        }
    }
}
