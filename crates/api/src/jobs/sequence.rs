//! `sequence`: one value for each number of disks.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use hanoi_claims::{
    Forms, Guess, Measure, Measurement, NoGuess, Notation, Number, Term, UndecidedReason,
};
use hanoi_rules::words::counted;
use hanoi_search::StopReason;
use hanoi_solve::Method;
use serde::{Deserialize, Serialize};

use crate::request::puzzle::Family;
use crate::session::{Session, Subject};
use crate::{
    BasisKind, Conclusion, Error, FamilyRequest, Host, RunReport, SearchRequest, Status, Text,
    Warnings, json, sentences,
};

/// After a term that takes this long, the user is told what the next one may take.
const SLOW_TERM: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SequenceRequest {
    pub family: FamilyRequest,
    pub search: SearchRequest,
    #[serde(deserialize_with = "json::measure")]
    pub measure: Measure,
    /// Whether to offer the shortest linear recurrence that fits with terms to spare.
    pub guess: bool,
    /// Whether to stop before the first term that an OEIS b-file cannot hold.
    pub b_file: bool,
}

#[derive(Debug, Serialize)]
pub struct SequenceReport {
    pub measure: &'static str,
    /// Empty where the terms were handed out one by one.
    pub terms: Vec<TermReport>,
    #[serde(flatten)]
    pub run: RunReport,
    #[serde(flatten)]
    pub warnings: Warnings,
    /// Where a guess was asked for: a recurrence, or null if none fits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guess: Option<Option<String>>,
    #[serde(skip)]
    pub conclusion: Conclusion,
}

impl SequenceReport {
    /// The guess as a comment, for the end of a b-file.
    pub fn guess_line(&self) -> Option<String> {
        Some(format!("# guess: {}", self.guess.as_ref()?.as_ref()?))
    }
}

#[derive(Debug, Serialize)]
pub struct TermReport {
    pub disks: u32,
    /// The value, or the best that is known to be attained.
    pub value: Option<String>,
    pub status: Status,
    pub method: Text<Method>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub basis: Option<BasisKind>,
    /// Why there is no value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<String>,
    /// For an undecided optimum, the cost of the best solution known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upper_bound: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub farthest_pair: Option<[String; 2]>,
    #[serde(skip)]
    pub conclusion: Conclusion,
}

/// Takes each term as soon as it is known.
pub type TermReceiver<'a> = &'a mut dyn FnMut(&TermReport) -> Result<(), Error>;

/// With a `receiver` the terms are not kept, so that a sequence of any length fits in memory.
pub fn sequence(
    request: &SequenceRequest,
    host: &dyn Host,
    mut receiver: Option<TermReceiver>,
) -> Result<SequenceReport, Error> {
    let family = Family::new(&request.family, host.loader())?;
    let sizes = request.family.disks.clone().map_or_else(|| default_sizes(&family), Ok)?;
    let first = *sizes.start();
    let watch = sentences::restate_family(host, &family, first, Some(*sizes.end()))?;
    let subject = Subject::Terms { family: &family, first };
    let session = Session::open(host, &request.search, subject, question(request, &sizes, host))?;

    let variant_at = |disks| family.variant(disks);
    let mut series = session.series(&variant_at, request.measure).up_to(*sizes.end());
    let mut lease = session.budget().lease();
    let mut terms = Vec::new();
    let mut conclusions = BTreeSet::new();
    // A guess rests on the proved terms up to the first gap. One without a solution is `None`.
    let mut proved = Vec::new();
    let mut is_b_file = true;
    let clock = host.clock();
    let mut last_time = Duration::ZERO;
    for disks in sizes.clone() {
        let began = clock.now();
        let term = series.term(disks)?;
        let time = clock.now() - began;
        if let Some((flaw, conclusion)) = b_file_flaw(&term.measurement).filter(|_| is_b_file) {
            is_b_file = false;
            if request.b_file {
                host.note(&format!("The b-file stops before n = {disks}: {flaw}."));
                conclusions.insert(conclusion);
                break;
            } else if receiver.is_some() {
                let b_file = host.spelling().field("b_file");
                host.note(&format!(
                    "This is no b-file: at n = {disks}, {flaw}. `{b_file}` stops before that."
                ));
            }
        }
        // A term that is kept is held as a number, as digits, and as printed.
        let kept = term.measurement.value().filter(|_| receiver.is_none() || request.guess);
        if let Err(reason) = lease.grow(kept.map_or(0, |value| 1024 + 8 * value.bytes())) {
            host.note(&format!("Undecided from n = {disks} on: {reason} by the terms kept."));
            conclusions.insert(Conclusion::Undecided);
            break;
        }
        let report = TermReport::new(&term, request);
        conclusions.insert(report.conclusion);
        match &mut receiver {
            Some(receive) => receive(&report).map(|()| report.remark(host))?,
            None => terms.push(report),
        }
        if time >= SLOW_TERM && disks < *sizes.end() && term.measurement.value().is_some() {
            host.note(&forecast(disks, time, last_time));
        }
        last_time = time;
        let extends_guess = request.guess && proved.len() as u32 == disks - first;
        match term.measurement {
            Measurement::Exact(value, _) if extends_guess => proved.push(Some(value)),
            Measurement::Infinite(_) if extends_guess => proved.push(None),
            // A limit leaves a line for each later size, but a user who interrupts wants the end.
            Measurement::Open {
                reason: UndecidedReason::Stopped(StopReason::Interrupted | StopReason::PeerLost),
                ..
            } => break,
            _ => {}
        }
    }
    drop(series);
    let run = session.close(None);

    // A size without a solution is a finding like any other, unless it is all there is.
    if conclusions.contains(&Conclusion::Yes) {
        conclusions.remove(&Conclusion::Unsolvable);
    }
    Ok(SequenceReport {
        measure: request.measure.name(),
        terms,
        run,
        warnings: watch.report(),
        guess: request.guess.then(|| guess(host, first, &proved)),
        conclusion: conclusions.pop_last().unwrap_or_default(),
    })
}

/// Why a b-file cannot hold a term, and what that makes of the whole.
fn b_file_flaw(measurement: &Measurement) -> Option<(String, Conclusion)> {
    match measurement {
        Measurement::Exact(value, _) if value.whole().is_ok() => None,
        Measurement::Exact(..) => {
            Some(("the term is no whole number".into(), Conclusion::Undecided))
        }
        Measurement::Between(..) => {
            Some(("only an upper bound is known".into(), Conclusion::Undecided))
        }
        Measurement::Infinite(reason) => Some((reason.to_string(), Conclusion::Unsolvable)),
        Measurement::Open { reason, .. } => Some((reason.to_string(), Conclusion::Undecided)),
    }
}

fn forecast(disks: u32, time: Duration, last_time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let factor = seconds / last_time.as_secs_f64();
    // The term before may have come from a checkpoint, or not have been asked for.
    let next = (factor < 50.0).then(|| {
        format!(
            ", {factor:.1} times as long as the last; the next may take {:.0} s",
            seconds * factor.max(1.0)
        )
    });
    format!("n = {disks} took {seconds:.1} s{}.", next.unwrap_or_default())
}

fn default_sizes(family: &Family) -> Result<RangeInclusive<u32>, Error> {
    let variant = family.variant(1)?;
    let last = variant.default_disks().unwrap_or(1).max(1);
    Ok(variant.listed_disks()?.map_or(1..=last, |only| only..=only))
}

fn question(
    request: &SequenceRequest,
    sizes: &RangeInclusive<u32>,
    host: &dyn Host,
) -> Vec<String> {
    let spelling = host.spelling();
    let mut question = vec![
        "sequence".into(),
        spelling.setting("disks", &format!("{}..{}", sizes.start(), sizes.end())),
        spelling.setting("measure", request.measure.name()),
        spelling.setting("method", request.search.method.name()),
    ];
    question.extend(request.search.prove.then(|| spelling.field("prove")));
    question
}

fn guess(host: &dyn Host, first: u32, proved: &[Option<Number>]) -> Option<String> {
    let values = proved.iter().flatten().count();
    match hanoi_claims::guess(proved) {
        Ok(Guess { recurrence, unsolvable_sizes, spare_terms }) => {
            let terms = counted(values, "term");
            host.note(&format!(
                "The guess fits {terms} with {spare_terms} to spare. It is not proved."
            ));
            let forms = Forms::new(&recurrence, first + unsolvable_sizes as u32);
            return Some(forms.recurrence(Notation::Plain));
        }
        Err(NoGuess::NoFit) => {
            let terms = counted(values, "proved term");
            host.note(&format!("No guess: no linear recurrence fits {terms} with two to spare."));
        }
        Err(NoGuess::Unsolvable) => host.note("No guess: some sizes have no solution."),
    }
    None
}

impl TermReport {
    fn new(term: &Term, request: &SequenceRequest) -> Self {
        let show = |value| request.measure.show(value);
        let mut report = Self {
            disks: term.disks,
            value: term.measurement.value().map(show),
            status: Status::of_term(&term.measurement),
            method: Text(term.method),
            basis: None,
            reason: None,
            lower_bound: None,
            upper_bound: term.upper_bound.as_ref().map(show),
            farthest_pair: term.farthest.clone(),
            conclusion: Conclusion::Yes,
        };
        match &term.measurement {
            Measurement::Exact(_, basis) => report.basis = Some(BasisKind::of(Some(*basis))),
            Measurement::Between(at_least, _) => {
                report.basis = Some(BasisKind::Construction);
                report.lower_bound = Some(show(at_least));
                if request.search.prove {
                    report.conclusion = Conclusion::Undecided;
                }
            }
            Measurement::Infinite(reason) => {
                report.reason = Some(reason.to_string());
                report.conclusion = Conclusion::Unsolvable;
            }
            Measurement::Open { at_least, reason } => {
                report.reason = Some(reason.to_string());
                report.lower_bound = Some(show(at_least));
                report.conclusion = Conclusion::Undecided;
            }
        }
        report
    }

    /// Its line, `n value`. A size with no value becomes a comment.
    pub fn line(&self) -> String {
        let disks = self.disks;
        let [value, reason, low] = [&self.value, &self.reason, &self.lower_bound]
            .map(|text| text.as_deref().unwrap_or_default());
        match (self.status, self.conclusion) {
            (_, Conclusion::Yes) => format!("{disks} {value}"),
            (Status::UpperBound, _) => format!("# {disks} undecided: from {low} to {value}"),
            (Status::Unsolvable, _) => format!("# {disks} has no value: {reason}"),
            _ => format!("# {disks} undecided: {reason}"),
        }
    }

    /// Tells the user what the term's line has no room for.
    fn remark(&self, host: &dyn Host) {
        let disks = self.disks;
        if self.status == Status::UpperBound && self.conclusion == Conclusion::Yes {
            let prove = host.spelling().field("prove");
            host.warn(&format!(
                "the term for n = {disks} is only an upper bound; `{prove}` searches further"
            ));
        }
        if let (Status::Undecided, Some(bound)) = (self.status, &self.lower_bound)
            && bound != "0"
        {
            let most = self.upper_bound.as_ref().map(|most| format!(", and at most {most}"));
            let most = most.unwrap_or_default();
            host.note(&format!("  the term for n = {disks} is at least {bound}{most}"));
        }
        if let Some([from, to]) = &self.farthest_pair {
            host.note(&format!("  a farthest pair at n = {disks}: from \"{from}\" to \"{to}\""));
        }
    }
}
