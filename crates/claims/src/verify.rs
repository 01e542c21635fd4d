//! Tests a claim size by size, and records how each size was decided.

use std::ops::RangeInclusive;

use hanoi_rules::{Spelling, Variant};
use hanoi_solve::{Basis, Method, SolveError};

use crate::for_all::{Decision, decide, prove};
use crate::{Claim, Hint, Measure, Measurement, Number, Relation, Series, Term, Verdict, hints};

/// Where every size is cheap, a claim with no sizes of its own is tested up to here.
const LAST_CHEAP_SIZE: u32 = 100;
/// A recurrence without base cases must hold for this many last sizes, unless it is proved.
const LEAST_SIZES_AFTER_FAILURE: usize = 3;

/// Consecutive sizes that agree with a claim, all on the same basis.
#[derive(Debug, PartialEq)]
pub struct ConfirmedSizes {
    pub sizes: RangeInclusive<u32>,
    /// `None` if a construction confirms the claim without being proved optimal.
    pub basis: Option<Basis>,
    pub methods: Vec<Method>,
}

/// Consecutive sizes that are undecided for the same reason.
#[derive(Debug, PartialEq)]
pub struct UndecidedSizes {
    pub sizes: RangeInclusive<u32>,
    pub reason: String,
}

#[derive(Debug)]
pub struct Counterexample {
    pub claimed: Number,
    pub term: Term,
    /// Whether the truth lies below the claim, so that a solution shows it.
    pub is_below_claim: bool,
}

/// What is known of a claim beyond the sizes that were tested.
#[derive(Debug, Default)]
pub enum Reach {
    /// It is a list, or it is refuted.
    #[default]
    NothingBeyond,
    /// It is proved for every n from this one that it speaks of.
    ForAll(u32),
    /// It fails at a size that the user did not name, and this is the least.
    FailsAt(Box<Counterexample>),
    /// Why there is no proof.
    Unproved(String),
}

/// What became of one claim. Testing ends at the first counterexample.
#[derive(Debug, Default)]
pub struct Report {
    pub confirmed: Vec<ConfirmedSizes>,
    pub undecided: Vec<UndecidedSizes>,
    pub counterexample: Option<Counterexample>,
    pub hints: Vec<Hint>,
    pub reach: Reach,
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        if self.counterexample.is_some() {
            Verdict::Refuted
        } else if self.undecided.is_empty() && !self.confirmed.is_empty() {
            Verdict::Holds
        } else {
            Verdict::Undecided
        }
    }

    /// The least size that was tested, or `None` if the claim covers none of those asked for.
    pub fn first_size(&self) -> Option<u32> {
        let firsts = [
            self.confirmed.first().map(|run| *run.sizes.start()),
            self.undecided.first().map(|run| *run.sizes.start()),
            self.counterexample.as_ref().map(|example| example.term.disks),
        ];
        firsts.into_iter().flatten().min()
    }

    fn confirm(&mut self, term: &Term) {
        let basis = match term.measurement {
            Measurement::Exact(_, basis) => Some(basis),
            Measurement::Between(..) => None,
            Measurement::Infinite(_) | Measurement::Open { .. } => Some(Basis::Search),
        };
        let Term { disks, method, .. } = *term;
        let sizes = disks..=disks;
        match self.confirmed.last_mut() {
            Some(last) if last.sizes.end() + 1 == disks && last.basis == basis => {
                last.sizes = *last.sizes.start()..=disks;
                if !last.methods.contains(&method) {
                    last.methods.push(method);
                }
            }
            _ => self.confirmed.push(ConfirmedSizes { sizes, basis, methods: vec![method] }),
        }
    }

    fn leave_undecided(&mut self, term: &Term, series: &Series, spelling: &dyn Spelling) {
        let prove = spelling.field("prove");
        let reason = match &term.measurement {
            Measurement::Open { reason, .. } => reason.to_string(),
            _ => match series.last_stop() {
                Some(reason) => format!("only an upper bound is known, and {reason}"),
                None => format!("only an upper bound is known; `{prove}` searches further"),
            },
        };
        match self.undecided.last_mut() {
            Some(last) if last.sizes.end() + 1 == term.disks && last.reason == reason => {
                last.sizes = *last.sizes.start()..=term.disks;
            }
            _ => self.undecided.push(UndecidedSizes { sizes: term.disks..=term.disks, reason }),
        }
    }
}

/// Tests `claim` on those of `sizes` that it covers. Without `sizes`, it is tested on the sizes
/// that the variant or the claim lists, or else for as long as the searches are cheap. Then a proof
/// for every n is tried, on `variant`: the one that all sizes share, unless the pegs grow.
pub fn verify(
    claim: &mut Claim,
    mut series: Series,
    variant: Option<&Variant>,
    sizes: Option<RangeInclusive<u32>>,
    spelling: &dyn Spelling,
) -> Result<Report, SolveError> {
    let sizes = match sizes {
        None => (series.family)(claim.first())?.listed_disks()?.map(|only| only..=only),
        given => given,
    };
    let is_cheap_only = sizes.is_none() && claim.listed_sizes().is_none();
    let sizes: Vec<u32> = match (sizes, claim.listed_sizes()) {
        (Some(sizes), _) => {
            sizes.filter(|disks| claim.covers(*disks) || claim.has_no_base_case()).collect()
        }
        (None, Some(listed)) => listed.collect(),
        (None, None) => (claim.first()..=claim.first().max(LAST_CHEAP_SIZE)).collect(),
    };
    series.measure = claim.measure;
    series.last = sizes.last().copied();
    series.checks_theorems = true;
    series.is_cheap_only = is_cheap_only;

    let mut report = test_sizes(claim, &mut series, &sizes, spelling)?;
    if claim.listed_sizes().is_some()
        || report.counterexample.is_some() && !claim.finds_its_first_size()
    {
        return Ok(report);
    }
    let confirmed: usize = report.confirmed.iter().map(|run| run.sizes.clone().count()).sum();
    // The failures of a claim that finds its first size count only if it does not recover.
    let mut has_recovered = claim.finds_its_first_size() && confirmed >= LEAST_SIZES_AFTER_FAILURE;
    match decision(claim, &series, variant) {
        Decision::Proved(from) => {
            has_recovered |= is_cheap_only;
            report.reach = Reach::ForAll(from);
            // A claim may begin past the sizes tested.
            if is_cheap_only && report.confirmed.is_empty() {
                let (basis, methods) = (Some(Basis::Search), vec![Method::ThreePeg]);
                report.confirmed.push(ConfirmedSizes { sizes: from..=from, basis, methods });
            }
        }
        Decision::Fails(disks, claimed, truth) => {
            has_recovered &= !is_cheap_only;
            let example = counterexample(
                claimed,
                Term::new(disks, truth, Method::ThreePeg),
                disks,
                &mut series,
            )?;
            if is_cheap_only {
                report.counterexample = Some(example);
            } else {
                report.reach = Reach::FailsAt(example.into());
            }
        }
        Decision::Open(reason) => report.reach = Reach::Unproved(reason),
    }
    if has_recovered {
        report.counterexample = None;
    } else if let Some(example) = &report.counterexample {
        report.confirmed.retain(|run| *run.sizes.end() < example.term.disks);
    }
    Ok(report)
}

fn decision(claim: &mut Claim, series: &Series, variant: Option<&Variant>) -> Decision {
    if claim.measure != Measure::Optimum {
        return Decision::Open(format!(
            "the claim is about {}, and only the optimum can be proved",
            claim.measure.phrase()
        ));
    }
    match variant.map(|variant| prove(variant, series.budget, false)) {
        Some(Ok(theorem)) => decide(claim, &theorem.optimum, series.budget),
        Some(Err(reason)) => {
            Decision::Open(format!("the puzzle has no proof for every n, as {reason}"))
        }
        None => {
            Decision::Open("the puzzle has no proof for every n, as its pegs grow with n".into())
        }
    }
}

fn test_sizes(
    claim: &mut Claim,
    series: &mut Series,
    sizes: &[u32],
    spelling: &dyn Spelling,
) -> Result<Report, SolveError> {
    let is_cheap_only = series.is_cheap_only;
    let mut report = Report::default();
    for &disks in sizes {
        // The claim is evaluated first, so that a faulty one costs no search.
        let claimed = match series.budget.check_time() {
            Ok(()) => match claim.value(disks, (series.family)(disks)?.pegs())? {
                None if !claim.has_no_base_case() => continue,
                claimed => claimed,
            },
            Err(_) => None,
        };
        let term = series.term(disks)?;
        claim.learn(disks, &term.measurement);
        let verdict =
            claimed.as_ref().map(|value| claim.relation.verdict(value, &term.measurement));
        if let (Some(Verdict::Refuted), Some(claimed)) = (verdict, claimed) {
            if report.counterexample.is_none() {
                report.counterexample = Some(counterexample(claimed, term, disks, series)?);
            }
            if claim.finds_its_first_size() {
                report.confirmed.clear();
                continue;
            }
            report.hints = hints::find(claim, series, sizes, disks);
            break;
        }
        // The first size that is not cheap ends the test, and is not held against the claim.
        let is_too_costly = is_cheap_only && !term.measurement.is_settled();
        if is_too_costly
            && (!report.confirmed.is_empty() || report.counterexample.is_some())
            && series.budget.check_time().is_ok()
        {
            break;
        } else if verdict == Some(Verdict::Holds) {
            report.confirm(&term);
        } else if verdict.is_some() || !term.measurement.is_settled() {
            report.leave_undecided(&term, series, spelling);
        }
    }
    Ok(report)
}

fn counterexample(
    claimed: Number,
    mut term: Term,
    disks: u32,
    series: &mut Series,
) -> Result<Counterexample, SolveError> {
    let is_below_claim = Relation::AtLeast.verdict(&claimed, &term.measurement) == Verdict::Refuted;
    // A term from a checkpoint lacks the solution that shows the claim to be too high.
    if is_below_claim && series.measure == Measure::Optimum && term.solution.is_none() {
        let measured = series.measure_term(disks, None)?;
        if measured.measurement == term.measurement {
            term = measured;
        }
    }
    Ok(Counterexample { claimed, term, is_below_claim })
}
