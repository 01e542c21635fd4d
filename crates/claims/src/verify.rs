//! Tests a claim size by size, and keeps account of what each size rests on.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use hanoi_rules::Sizing;
use hanoi_search::Metering;
use hanoi_solve::{Basis, Method, SolveError};

use crate::{Claim, Hint, Measure, Number, Relation, Series, Standing, Term, hints};

/// Where every size is cheap, a claim with no sizes of its own is tested up to here.
const LAST_CHEAP_SIZE: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Holds,
    Refuted,
    Undecided,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Refuted => "refuted",
            Self::Undecided => "undecided",
        }
    }
}

/// Sizes in a row that share a description.
#[derive(Debug, PartialEq)]
pub struct Stretch<T> {
    pub sizes: RangeInclusive<u32>,
    pub how: T,
}

#[derive(Debug)]
pub struct Counterexample {
    pub claimed: Number,
    pub term: Term,
    /// Whether the truth lies below the claim, so that a solution shows it.
    pub is_below_claim: bool,
}

/// What became of one claim. Testing ends at the first counterexample.
#[derive(Debug, Default)]
pub struct Report {
    /// The sizes that agree, with their basis (`None` for a construction) and the methods used.
    pub confirmed: Vec<Stretch<(Option<Basis>, Vec<Method>)>>,
    /// The sizes that are open, with the reason.
    pub undecided: Vec<Stretch<String>>,
    pub counterexample: Option<Counterexample>,
    pub hints: Vec<Hint>,
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self { counterexample: Some(_), .. } => Verdict::Refuted,
            Self { undecided, confirmed, .. } if undecided.is_empty() && !confirmed.is_empty() => {
                Verdict::Holds
            }
            _ => Verdict::Undecided,
        }
    }

    /// `None` if the claim spoke of none of the sizes asked for.
    pub fn first_size(&self) -> Option<u32> {
        let firsts = [
            self.confirmed.first().map(|stretch| *stretch.sizes.start()),
            self.undecided.first().map(|stretch| *stretch.sizes.start()),
            self.counterexample.as_ref().map(|example| example.term.disks),
        ];
        firsts.into_iter().flatten().min()
    }

    fn confirm(&mut self, term: &Term) {
        let basis = match term.standing {
            Standing::Exact(_, basis) => Some(basis),
            Standing::Between(..) => None,
            Standing::Infinite(_) | Standing::Open { .. } => Some(Basis::Search),
        };
        let (_, methods) =
            extend(&mut self.confirmed, term.disks, (basis, Vec::new()), |how| how.0 == basis);
        if !methods.contains(&term.method) {
            methods.push(term.method);
        }
    }

    fn leave_open(&mut self, term: &Term) {
        let reason = match &term.standing {
            Standing::Open { reason, .. } => reason.to_string(),
            _ => "only an upper bound is known; `--prove` searches further".into(),
        };
        extend(&mut self.undecided, term.disks, reason.clone(), |how| *how == reason);
    }
}

/// Adds a size to the last stretch if it follows on and is alike, or else starts a new one.
fn extend<T>(
    stretches: &mut Vec<Stretch<T>>,
    disks: u32,
    how: T,
    is_alike: impl Fn(&T) -> bool,
) -> &mut T {
    let earlier = stretches.pop_if(|last| *last.sizes.end() + 1 == disks && is_alike(&last.how));
    let (first, how) = earlier.map_or((disks, how), |last| (*last.sizes.start(), last.how));
    &mut stretches.push_mut(Stretch { sizes: first..=disks, how }).how
}

/// How a measurement bears on a claimed value.
pub(crate) fn judge(relation: Relation, claimed: &Number, standing: &Standing) -> Verdict {
    // Measurements are fractions, and a fraction compares with any number.
    let compare = |bound: Option<&Number>| {
        bound.map_or(Ordering::Greater, |bound| bound.compare(claimed).unwrap_or(Ordering::Greater))
    };
    let (low, high) = (compare(standing.lower_bound()), compare(standing.value()));
    let (needs_high, needs_low) = (relation != Relation::AtLeast, relation != Relation::AtMost);
    if needs_high && low.is_gt() || needs_low && high.is_lt() {
        Verdict::Refuted
    } else if (!needs_high || high.is_le()) && (!needs_low || low.is_ge()) {
        Verdict::Holds
    } else {
        Verdict::Undecided
    }
}

/// Tests `claim` on those of `sizes` that it speaks of. With none given, on the sizes that it
/// lists, or else on the cheap ones.
pub fn verify(
    claim: &mut Claim,
    mut series: Series,
    sizes: Option<RangeInclusive<u32>>,
) -> Result<Report, SolveError> {
    let sizes = match sizes {
        None => (series.family)(claim.first())?.listed_disks()?.map(|only| only..=only),
        given => given,
    };
    let stops_when_dear = sizes.is_none() && claim.listed_sizes().is_none();
    let sizes: Vec<u32> = match (sizes, claim.listed_sizes()) {
        (Some(sizes), _) => sizes.filter(|disks| claim.covers(*disks)).collect(),
        (None, Some(listed)) => listed.collect(),
        (None, None) => (claim.first()..=claim.first().max(LAST_CHEAP_SIZE)).collect(),
    };
    (series.measure, series.doubts_theorems, series.is_frugal) =
        (claim.measure, true, stops_when_dear);

    let mut report = Report::default();
    for &disks in &sizes {
        // The claim comes first, so that a broken one costs no search. With no time left, neither is needed.
        let in_time = series.budget.check_time().is_ok();
        let claimed =
            if in_time { claim.value(disks, (series.family)(disks)?.pegs())? } else { None };
        let term = series.term(disks)?;
        match claimed.map(|claimed| (judge(claim.relation, &claimed, &term.standing), claimed)) {
            Some((Verdict::Refuted, claimed)) => {
                let is_below_claim =
                    judge(Relation::AtLeast, &claimed, &term.standing) == Verdict::Refuted;
                // A term from a checkpoint lacks the solution that shows the claim to be too high.
                let needs_solution =
                    is_below_claim && claim.measure == Measure::Optimum && term.solution.is_none();
                let fuller = needs_solution.then(|| series.measure_term(disks)).transpose()?;
                let term = fuller.filter(|fuller| fuller.standing == term.standing).unwrap_or(term);
                report.counterexample = Some(Counterexample { claimed, term, is_below_claim });
                report.hints = hints::find(claim, &series, &sizes, disks);
                break;
            }
            _ if stops_when_dear
                && !term.standing.is_settled()
                && !report.confirmed.is_empty()
                && series.budget.check_time().is_ok() =>
            {
                break;
            }
            Some((Verdict::Holds, _)) => report.confirm(&term),
            _ => report.leave_open(&term),
        }
    }
    Ok(report)
}
