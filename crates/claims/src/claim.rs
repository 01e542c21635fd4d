use std::path::Path;

use hanoi_rules::{Blaming, Error, Place, Source, Statement, words};

use crate::terms::{self, Terms};
use crate::{Formula, Measure, Number, b_file};

/// The classic puzzle's first 10,000 terms take half of this.
const MAX_B_FILE_MEBIBYTES: u64 = 32;

/// How the true value is said to stand to the claimed one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Relation {
    #[default]
    Equal,
    AtMost,
    AtLeast,
}

/// A statement about one measure of a variant, for many sizes.
#[derive(Debug)]
pub struct Claim {
    /// As the user wrote it.
    pub text: String,
    pub measure: Measure,
    pub relation: Relation,
    values: Values,
    /// The least n that it speaks of.
    least: Option<u32>,
}

#[derive(Debug)]
enum Values {
    Listed(Terms),
    Computed(Box<Formula>),
}

impl Claim {
    fn new(text: String, values: Values, least: Option<u32>) -> Self {
        Self { text, measure: Measure::Optimum, relation: Relation::Equal, values, least }
    }

    fn listed(terms: Terms) -> Self {
        let shown: Vec<String> = terms.values().take(30).map(Number::to_string).collect();
        Self::new(words::clipped(&shown.join(", ")), Values::Listed(terms), None)
    }

    pub fn formula(text: &str, place: &Place, first: Option<u32>) -> Result<Self, Error> {
        Ok(Self::new(
            text.trim().into(),
            Values::Computed(Formula::closed(text, place)?.into()),
            first,
        ))
    }

    pub fn recurrence(
        text: &str,
        place: &Place,
        function: Option<&(String, Place)>,
        first: Option<u32>,
    ) -> Result<Self, Error> {
        let formula = Formula::recurrence(text, place, function)?;
        let least = first.max(formula.least_base());
        Ok(Self::new(
            text.trim().replace("\r\n", "\n").replace(";\n", "\n").replace('\n', "; "),
            Values::Computed(formula.into()),
            least,
        ))
    }

    pub fn terms(place: &Place, first: Option<u32>) -> Result<Self, Error> {
        terms::listed(place, first.unwrap_or(1)).map(Self::listed)
    }

    pub fn b_file(path: &Path) -> Result<Self, Error> {
        let file = Source::read(path, MAX_B_FILE_MEBIBYTES)?;
        Ok(Self::new(file.name().into(), Values::Listed(b_file::read(&file)?), None))
    }

    /// One of a file's `[[claims]]`.
    pub fn of_file(written: &hanoi_rules::Claim) -> Result<Self, Error> {
        let claim = match &written.statement {
            Statement::Formula(text, place) => Self::formula(text, place, written.first)?,
            Statement::Recurrence(text, place) => {
                Self::recurrence(text, place, written.function.as_ref(), written.first)?
            }
            Statement::Terms(values) => Self::listed(terms::numbered(
                values.iter().map(|(text, place)| terms::value(text, place)),
                written.first.unwrap_or(1),
            )?),
        };
        let measure = written
            .measure
            .as_ref()
            .map(|(name, place)| Measure::named(name).map_err(|problem| problem.at(place)));
        Ok(Self { measure: measure.transpose()?.unwrap_or_default(), ..claim })
    }

    /// The sizes that it lists, if it is a list.
    pub(crate) fn listed_sizes(&self) -> Option<impl Iterator<Item = u32>> {
        match &self.values {
            Values::Listed(terms) => Some(terms.keys().copied()),
            Values::Computed(_) => None,
        }
    }

    /// Where to begin when no sizes are asked for.
    pub fn first(&self) -> u32 {
        self.listed_sizes().and_then(|mut sizes| sizes.next()).or(self.least).unwrap_or(1)
    }

    pub(crate) fn covers(&self, disks: u32) -> bool {
        match &self.values {
            Values::Listed(terms) => terms.contains_key(&disks),
            Values::Computed(_) => self.least.is_none_or(|least| least <= disks),
        }
    }

    /// `None` where it says nothing.
    pub(crate) fn value(&mut self, disks: u32, pegs: usize) -> Result<Option<Number>, Error> {
        match (self.covers(disks), &mut self.values) {
            (false, _) => Ok(None),
            (_, Values::Listed(terms)) => Ok(terms.get(&disks).cloned()),
            (_, Values::Computed(formula)) => formula.value(disks, pegs).map(Some),
        }
    }
}
