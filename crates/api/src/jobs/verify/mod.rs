//! `verify`: tests formulas, recurrences and lists of terms against the true values.

mod report;

use std::path::PathBuf;

use hanoi_claims::{Claim, Measure, Relation};
use hanoi_rules::{Span, Spelling};
pub use report::ClaimReport;
use serde::{Deserialize, Serialize};

use crate::request::puzzle::Family;
use crate::session::{Session, Subject};
use crate::{
    Conclusion, Error, FamilyRequest, Host, RunReport, SearchRequest, Warnings, json, sentences,
};

/// Without a claim of its own, it tests those in the variant's file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VerifyRequest {
    pub family: FamilyRequest,
    pub search: SearchRequest,
    pub formula: Vec<String>,
    pub recurrence: Option<String>,
    /// The function under test, where the recurrence defines several.
    pub function: Option<String>,
    pub generating_function: Option<String>,
    pub terms: Option<String>,
    pub b_file: Option<PathBuf>,
    /// The n of the first term, or the least n that a formula is for.
    pub first: Option<u32>,
    #[serde(deserialize_with = "json::measure")]
    pub measure: Measure,
    /// How the true value is said to stand to the claimed one.
    pub relation: Relation,
}

#[derive(Debug, Serialize)]
pub struct VerifyReport {
    pub variant: String,
    pub claims: Vec<ClaimReport>,
    #[serde(flatten)]
    pub run: RunReport,
    #[serde(flatten)]
    pub warnings: Warnings,
    #[serde(skip)]
    pub conclusion: Conclusion,
}

/// `receive` is shown each claim's report as soon as it is known.
pub fn verify(
    request: &VerifyRequest,
    host: &dyn Host,
    receive: &mut dyn FnMut(&ClaimReport) -> Result<(), Error>,
) -> Result<VerifyReport, Error> {
    let spelling = host.spelling();
    let family = Family::new(&request.family, host.loader())?;
    // Each claim comes with its entry in the file, if it is from there.
    let mut claims: Vec<_> = request.claims(host)?.into_iter().map(|claim| (claim, None)).collect();
    request.check_combination(!claims.is_empty(), spelling)?;
    if claims.is_empty() {
        for entry in family.file.claims() {
            claims.push((Claim::of_file(entry, spelling)?, Some(entry)));
        }
    }
    let Some(first) = claims.first().map(|(claim, _)| claim.first()) else {
        return Err(no_claims(family.file.name(), spelling));
    };
    let sizes = &request.family.disks;
    let first = sizes.as_ref().map_or(first, |sizes| first.max(*sizes.start()).min(*sizes.end()));
    let first = family.variant(first)?.listed_disks()?.unwrap_or(first);
    let watch =
        sentences::restate_family(host, &family, first, sizes.as_ref().map(|sizes| *sizes.end()))?;
    let subject = Subject::Terms { family: &family, first };
    let session = Session::open(host, &request.search, subject, request.question(spelling))?;

    let mut reports = Vec::new();
    for (mut claim, entry) in claims {
        claim.relation = request.relation;
        let variant_at = |disks| {
            let variant = family.variant(disks)?;
            Ok(if let Some(entry) = entry { variant.for_claim(entry) } else { variant })
        };
        let series = session.series(&variant_at, claim.measure);
        let fixed = family.growing_pegs().is_none().then(|| variant_at(first)).transpose()?;
        let tested =
            hanoi_claims::verify(&mut claim, series, fixed.as_ref(), sizes.clone(), spelling)?;
        let Some(first_tested) = tested.first_size() else { continue };
        let disks =
            tested.counterexample.as_ref().map_or(first_tested, |example| example.term.disks);
        let puzzle = variant_at(disks)?.puzzle(Some(disks))?;
        let has_own_start_or_goal = entry.is_some_and(|entry| entry.has_own_start_or_goal());
        receive(reports.push_mut(ClaimReport::new(
            &claim,
            tested,
            &puzzle,
            has_own_start_or_goal,
        )))?;
    }
    let run = session.close(None);
    let Some(conclusion) = reports.iter().map(|report| report.conclusion).max() else {
        let disks = spelling.field("disks");
        return Err(Error::Request(format!(
            "no claim speaks of any of those numbers of disks; leave `{disks}` out to test the ones it does"
        )));
    };
    Ok(VerifyReport {
        variant: family.file.name().into(),
        claims: reports,
        run,
        warnings: watch.report(),
        conclusion,
    })
}

fn no_claims(variant: &str, spelling: &dyn Spelling) -> Error {
    let [formula, recurrence, terms, b_file] =
        ["formula", "recurrence", "terms", "b_file"].map(|name| spelling.field(name));
    Error::Request(format!(
        "{variant} has no claims to test; give `{formula}`, `{recurrence}`, `{terms}` or `{b_file}`, or add `[[claims]]` to the file"
    ))
}

impl VerifyRequest {
    /// A field that would be ignored is refused, since the verdict would answer another question.
    fn check_combination(&self, has_claim: bool, spelling: &dyn Spelling) -> Result<(), Error> {
        if self.function.is_some() && self.recurrence.is_none() {
            return Err(Error::needs(spelling, "function", "recurrence"));
        }
        if self.first.is_some() && self.b_file.is_some() {
            return Err(Error::conflict(spelling, "first", "b_file"));
        }
        let field = match (has_claim, self.first, self.measure) {
            (true, ..) | (_, None, Measure::Optimum) => return Ok(()),
            (_, Some(_), _) => spelling.field("first"),
            _ => spelling.field("measure"),
        };
        Err(Error::Request(format!(
            "`{field}` needs a claim beside it; those in a file have their own"
        )))
    }

    fn claims(&self, host: &dyn Host) -> Result<Vec<Claim>, Error> {
        let spelling = host.spelling();
        let span = |field, text: &String| Span::new(spelling.field(field), text);
        let mut claims = Vec::new();
        for text in &self.formula {
            claims.push(Claim::formula(text, &span("formula", text), self.first, spelling)?);
        }
        if let Some(text) = &self.recurrence {
            let function =
                self.function.as_ref().map(|name| (name.clone(), span("function", name)));
            let span = span("recurrence", text);
            claims.push(Claim::recurrence(text, &span, function.as_ref(), self.first, spelling)?);
        }
        if let Some(text) = &self.generating_function {
            claims.push(Claim::generating_function(
                text,
                &span("generating_function", text),
                self.first,
                spelling,
            )?);
        }
        if let Some(text) = &self.terms {
            claims.push(Claim::terms(&span("terms", text), self.first)?);
        }
        if let Some(path) = &self.b_file {
            claims.push(Claim::b_file(path, host.loader().files())?);
        }
        claims.iter_mut().for_each(|claim| claim.measure = self.measure);
        Ok(claims)
    }

    fn question(&self, spelling: &dyn Spelling) -> Vec<String> {
        let sizes =
            self.family.disks.as_ref().map(|sizes| format!("{}..{}", sizes.start(), sizes.end()));
        let mut question = vec!["verify".into()];
        question.extend(sizes.map(|sizes| spelling.setting("disks", &sizes)));
        question.push(spelling.setting("method", self.search.method.name()));
        question.extend(self.search.prove.then(|| spelling.field("prove")));
        question
    }
}
