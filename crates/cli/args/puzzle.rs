//! The flags that name a variant and amend it.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use hanoi_claims::{Family, Formula};
use hanoi_rules::{Amending, Error, Loader, Puzzle, Source, Variant};

use super::sizes::{disk_count, disk_range};
use crate::failure::Failure;

#[derive(Debug, Args)]
#[command(next_help_heading = "Puzzle")]
struct Amendments {
    /// New names for the pegs, in order, such as source,aux,dest
    #[arg(long, value_name = "NAMES", allow_hyphen_values = true)]
    peg_names: Option<String>,
    /// Another start: a peg, "4 1|3|2", [[4,1],[3],[2]], { B = "odd", C = "even" }, largest-first:ABCA, or @FILE
    #[arg(long, value_name = "POSITION")]
    start: Option<String>,
    /// Another goal, in the same forms. Given more than once, any of them will do
    #[arg(long, value_name = "POSITION")]
    goal: Vec<String>,
    /// One more rule, such as '{ kind = "move-graph", forbid = ["A>C"] }'
    #[arg(long, value_name = "TABLE")]
    rule: Vec<String>,
}

impl Amendments {
    fn apply(
        &self,
        mut variant: Variant,
        pegs: Option<usize>,
        loader: &Loader,
    ) -> Result<Variant, Error> {
        if let Some(pegs) = pegs {
            // A description often counts the pegs.
            variant = if pegs == variant.pegs() { variant } else { variant.without_description() }
                .with_pegs(pegs)?;
        }
        if let Some(names) = &self.peg_names {
            variant = variant
                .with_peg_names(names.split(',').map(|name| name.trim().to_owned()).collect())?;
        }
        if let Some(start) = &self.start {
            variant = variant.with_start(start)?;
        }
        if !self.goal.is_empty() {
            variant = variant.with_goals(&self.goal)?;
        }
        loader.with_rules(variant, &self.rule)
    }
}

/// For a command that takes one puzzle.
#[derive(Debug, Args)]
pub(crate) struct PuzzleArgs {
    /// A name from `hanoi variants list`, or a TOML file
    #[arg(default_value = "classic")]
    pub(crate) variant: PathBuf,
    /// The number of disks
    #[arg(short = 'n', long, alias = "discs", value_name = "N", value_parser = disk_count, allow_negative_numbers = true, help_heading = "Puzzle")]
    pub(crate) disks: Option<u32>,
    /// The number of pegs
    #[arg(long, value_name = "N", value_parser = peg_count, allow_negative_numbers = true, help_heading = "Puzzle")]
    pegs: Option<usize>,
    #[command(flatten)]
    amendments: Amendments,
}

fn peg_count(text: &str) -> Result<usize, String> {
    text.trim()
        .parse()
        .map_err(|_| format!("the number of pegs must be from 2 to {}", hanoi_model::MAX_PEGS))
}

impl PuzzleArgs {
    pub(crate) fn variant(&self, loader: &Loader) -> Result<Variant, Error> {
        self.amendments.apply(loader.load(&self.variant)?, self.pegs, loader)
    }

    pub(crate) fn puzzle(&self, loader: &Loader) -> Result<Puzzle, Error> {
        self.variant(loader)?.puzzle(self.disks)
    }
}

/// For a command that takes a variant at many sizes.
#[derive(Debug, Args)]
pub(crate) struct FamilyArgs {
    /// A name from `hanoi variants list`, or a TOML file
    #[arg(default_value = "classic")]
    pub(crate) variant: PathBuf,
    /// The numbers of disks, such as 1..12 (both ends included)
    #[arg(short = 'n', long, alias = "discs", value_name = "RANGE", value_parser = disk_range, allow_hyphen_values = true, help_heading = "Puzzle")]
    pub(crate) disks: Option<RangeInclusive<u32>>,
    /// The number of pegs, or a formula such as "n+1"
    #[arg(long, value_name = "FORMULA", allow_negative_numbers = true, help_heading = "Puzzle")]
    pegs: Option<String>,
    #[command(flatten)]
    amendments: Amendments,
}

impl FamilyArgs {
    /// The variant as its file has it, and as amended for each number of disks.
    pub(crate) fn family<'a>(
        &'a self,
        loader: &'a Loader,
    ) -> Result<(Variant, Box<Family<'a>>), Failure> {
        let base = loader.load(&self.variant)?;
        let Some(text) = self.pegs.as_ref().filter(|text| peg_count(text).is_err()) else {
            let pegs = self.pegs.as_ref().and_then(|text| peg_count(text).ok());
            let amended = self.amendments.apply(base.clone(), pegs, loader)?;
            return Ok((base, Box::new(move |_| Ok(amended.clone()))));
        };
        let pegs = std::cell::RefCell::new(Formula::closed(text, &Source::inline("--pegs", text))?);
        let family = move |base: &Variant, disks| {
            self.amendments.apply(base.clone(), Some(pegs.borrow_mut().count(disks)?), loader)
        };
        Ok((base.clone(), Box::new(move |disks| family(&base, disks))))
    }

    /// `base` as amended, on this many pegs whatever `--pegs` says.
    pub(crate) fn with_pegs(
        &self,
        base: &Variant,
        pegs: usize,
        loader: &Loader,
    ) -> Result<Variant, Error> {
        self.amendments.apply(base.clone(), Some(pegs), loader)
    }

    pub(crate) fn has_peg_names(&self) -> bool {
        self.amendments.peg_names.is_some()
    }

    /// The formula for the pegs, where they grow with the disks.
    pub(crate) fn growing_pegs(&self) -> Option<&str> {
        self.pegs.as_deref().filter(|text| peg_count(text).is_err())
    }
}
