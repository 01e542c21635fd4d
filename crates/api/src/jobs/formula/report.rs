//! The optimum for every n, in JSON and in lines.

use hanoi_claims::{Forms, Notation};
use hanoi_model::{Number, Recurrence};
use serde::Serialize;

use crate::{Conclusion, Warnings};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FormulaStatus {
    Proved,
    /// It is proved that there is no solution from some size on.
    Unsolvable,
    Guessed,
    #[default]
    Undecided,
}

/// Each of these can be given to `verify`.
#[derive(Debug, Default, Serialize)]
pub struct Formulas {
    pub recurrence: Option<String>,
    pub closed_form: Option<String>,
    pub generating_function: Option<String>,
}

#[derive(Debug, Default, Serialize)]
pub struct FormulaReport {
    pub variant: String,
    pub status: FormulaStatus,
    /// From n = 1. A size without a solution has `None`.
    pub terms: Vec<Option<Number>>,
    /// Each later term is the sum of these times the terms before it, the latest first.
    pub coefficients: Vec<Number>,
    #[serde(flatten)]
    pub formulas: Formulas,
    pub growth: Option<f64>,
    /// The least n from which the last equation of `recurrence` holds, or from which there is no solution.
    pub holds_from: Option<u32>,
    /// Why there is no proof.
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub latex: Option<Formulas>,
    /// A Python program.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strategy: Option<String>,
    #[serde(flatten)]
    pub warnings: Warnings,
    /// How the result is known.
    #[serde(skip)]
    pub summary: String,
}

impl Formulas {
    fn new(forms: &Forms, notation: Notation) -> Self {
        Self {
            recurrence: Some(forms.recurrence(notation)).filter(|text| !text.is_empty()),
            closed_form: forms.closed_form(notation),
            generating_function: forms.generating_function(notation),
        }
    }
}

impl FormulaReport {
    pub(crate) fn new(optimum: &Recurrence, is_proved: bool, wants_latex: bool) -> Self {
        let forms = Forms::new(optimum, 1);
        let status = match (is_proved, optimum.ends_unsolvable()) {
            (true, true) => FormulaStatus::Unsolvable,
            (true, false) => FormulaStatus::Proved,
            (false, _) => FormulaStatus::Guessed,
        };
        let after_last_solution =
            optimum.terms.iter().rposition(Option::is_some).map_or(1, |index| index as u32 + 2);
        Self {
            status,
            terms: optimum.terms.clone(),
            coefficients: optimum.coefficients.clone(),
            formulas: Formulas::new(&forms, Notation::Plain),
            growth: forms.growth(),
            holds_from: forms.holds_from().or(Some(after_last_solution)),
            latex: wants_latex.then(|| Formulas::new(&forms, Notation::Latex)),
            ..Self::default()
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let from = self.holds_from.unwrap_or(1);
        let mut lines = vec![match self.status {
            FormulaStatus::Proved => "proved for every n".into(),
            FormulaStatus::Unsolvable if from == 1 => {
                "unsolvable for every n from 1, proved".into()
            }
            FormulaStatus::Unsolvable => format!("unsolvable from n = {from} on, proved"),
            FormulaStatus::Guessed => "guessed, not proved".into(),
            FormulaStatus::Undecided => "undecided".into(),
        }];
        let optimum =
            Recurrence { terms: self.terms.clone(), coefficients: self.coefficients.clone() };
        let count =
            if self.status == FormulaStatus::Undecided { self.terms.len().min(30) } else { 8 };
        let terms = optimum.first_terms(count).unwrap_or_default();
        let terms = terms
            .iter()
            .map(|term| term.as_ref().map_or("none, ".into(), |term| format!("{term}, ")));
        let Formulas { recurrence, closed_form, generating_function } =
            self.latex.as_ref().unwrap_or(&self.formulas);
        let is_endless = matches!(self.status, FormulaStatus::Proved | FormulaStatus::Guessed);
        let unsolvable: Vec<_> = (1..)
            .zip(&self.terms)
            .filter(|(_, term)| term.is_none() && self.status != FormulaStatus::Unsolvable)
            .map(|(disks, _): (u32, _)| disks.to_string())
            .collect();
        let rows = [
            (
                "no solution at",
                (!unsolvable.is_empty()).then(|| format!("n = {}", unsolvable.join(", "))),
            ),
            ("terms", Some(terms.collect::<String>() + "...")),
            ("closed form", closed_form.clone()),
            ("recurrence", recurrence.clone()),
            ("holds from", is_endless.then(|| format!("n = {from}"))),
            ("generating function", generating_function.clone()),
            ("growth rate", self.growth.map(|growth| ((growth * 1e9).round() / 1e9).to_string())),
        ];
        lines.extend(
            rows.into_iter().filter_map(|(name, text)| Some(format!("  {name:<21}{}", text?))),
        );
        if let Some(strategy) = &self.strategy {
            lines.push(String::new());
            lines.extend(strategy.lines().map(String::from));
        }
        lines
    }

    pub fn conclusion(&self) -> Conclusion {
        match self.status {
            FormulaStatus::Proved => Conclusion::Yes,
            FormulaStatus::Unsolvable => Conclusion::Unsolvable,
            FormulaStatus::Guessed | FormulaStatus::Undecided => Conclusion::Undecided,
        }
    }
}
