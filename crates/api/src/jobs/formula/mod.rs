//! `formula`: the optimum for every n, proved where the argument reaches, and otherwise guessed.

mod report;

use std::path::{Path, PathBuf};

use hanoi_claims::{Guess, Measure, Measurement, NoGuess, NoProof, Theorem};
use hanoi_model::Number;
use hanoi_rules::Variant;
use hanoi_rules::words::counted;
use hanoi_search::StopReason;
use hanoi_solve::{Basis, Method};
pub use report::{FormulaReport, FormulaStatus, Formulas};
use serde::Deserialize;

use crate::request::puzzle::Family;
use crate::session::{Session, Subject};
use crate::{Error, FamilyRequest, Host, Limits, SearchRequest, host, sentences};

/// Where every size is cheap, a guess rests on the terms up to here.
const LAST_CHEAP_SIZE: u32 = 100;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FormulaRequest {
    /// If it has sizes, a guess rests on the terms up to the last of them.
    pub family: FamilyRequest,
    pub limits: Limits,
    pub latex: bool,
    /// Whether to give the optimal recursive procedures.
    pub strategy: bool,
    pub certificate: Option<PathBuf>,
}

pub fn formula(request: &FormulaRequest, host: &dyn Host) -> Result<FormulaReport, Error> {
    let family = Family::new(&request.family, host.loader())?;
    let variant = family.variant(1)?;
    let shown = variant.listed_disks()?.or(variant.default_disks()).unwrap_or(3);
    let watch = sentences::restate_family(host, &family, shown, None)?;
    host::check_outputs(host, &request.certificate, variant.sources())?;
    let search = SearchRequest { limits: request.limits.clone(), ..SearchRequest::default() };
    let session =
        Session::open(host, &search, Subject::Terms { family: &family, first: shown }, Vec::new())?;

    let proof = match family.growing_pegs() {
        None => hanoi_claims::prove(&variant, session.budget(), request.strategy),
        Some(_) => Err(NoProof::Unfit("its pegs grow with n".into())),
    };
    let report = match proof {
        Ok(theorem) => proved(request, host, &variant, &theorem)?,
        Err(reason) => guessed(request, host, &family, &session, &reason)?,
    };
    Ok(FormulaReport { variant: family.file.name().into(), warnings: watch.report(), ..report })
}

fn proved(
    request: &FormulaRequest,
    host: &dyn Host,
    variant: &Variant,
    theorem: &Theorem,
) -> Result<FormulaReport, Error> {
    let mut report = FormulaReport::new(&theorem.optimum, true, request.latex);
    report.summary = "Proved by induction on the disks, in exact arithmetic.".into();
    report.strategy = theorem
        .strategy
        .as_ref()
        .map(|strategy| strategy.program(&variant.peg_names()).join("\n") + "\n");
    if let Some(path) = &request.certificate {
        write_certificate(host, path, variant, theorem)?;
        let audit = host.spelling().job("audit");
        report.summary +=
            &format!(" Wrote the certificate {}; `{audit}` checks it.", path.display());
    }
    Ok(report)
}

fn write_certificate(
    host: &dyn Host,
    path: &Path,
    variant: &Variant,
    theorem: &Theorem,
) -> Result<(), Error> {
    let written = host.create_file(path).and_then(|mut draft| {
        theorem.write(variant, &mut draft)?;
        draft.commit()
    });
    written.map_err(|error| Error::cannot_write(path, &error))
}

/// The optima from n = 1, as far as they are within reach.
struct KnownTerms {
    terms: Vec<Option<Number>>,
    /// The theorem that shows the Frame–Stewart construction to be optimal, if the terms rest on it.
    frame_stewart_theorem: Option<&'static str>,
    /// What ended them, if that was a limit of the request.
    stopped: Option<StopReason>,
}

fn known_terms(
    request: &FormulaRequest,
    family: &Family,
    session: &Session,
) -> Result<KnownTerms, Error> {
    let mut known = KnownTerms { terms: Vec::new(), frame_stewart_theorem: None, stopped: None };
    let last = request.family.disks.as_ref().map(|sizes| *sizes.end());
    let variant_at = |disks| family.variant(disks);
    let mut series = session.series(&variant_at, Measure::Optimum).cheap_only(last.is_none());
    for disks in 1..=last.unwrap_or(LAST_CHEAP_SIZE) {
        if family.puzzle(disks).is_err() {
            break;
        }
        let term = series.term(disks)?;
        if let (Measurement::Exact(_, Basis::Theorem(name)), Method::FrameStewart) =
            (&term.measurement, term.method)
        {
            let is_four_peg = family.growing_pegs().is_none() && family.variant(disks)?.pegs() == 4;
            known.frame_stewart_theorem = is_four_peg.then_some(*name);
        }
        // A rule may begin to bite at some size.
        if term.method != Method::FrameStewart && disks > 1 {
            known.frame_stewart_theorem = None;
        }
        match term.measurement {
            Measurement::Exact(value, _) => known.terms.push(Some(value)),
            Measurement::Infinite(_) => known.terms.push(None),
            Measurement::Between(..) | Measurement::Open { .. } => break,
        }
    }
    Ok(KnownTerms { stopped: series.last_stop(), ..known })
}

fn guessed(
    request: &FormulaRequest,
    host: &dyn Host,
    family: &Family,
    session: &Session,
    no_proof: &NoProof,
) -> Result<FormulaReport, Error> {
    let KnownTerms { terms, frame_stewart_theorem, stopped } =
        known_terms(request, family, session)?;
    let (count, next_size) = (counted(terms.len(), "term"), terms.len() + 1);
    let mut reason = no_proof.to_string();
    let guess = match frame_stewart_theorem {
        None => hanoi_claims::guess(&terms),
        Some(_) => Err(NoGuess::NoFit),
    };
    let (mut report, finding) = match guess {
        Ok(Guess { mut recurrence, unsolvable_sizes, spare_terms }) => {
            recurrence.terms.splice(0..0, vec![None; unsolvable_sizes]);
            let count = counted(terms.len() - unsolvable_sizes, "term");
            (
                FormulaReport::new(&recurrence, false, request.latex),
                format!(
                    "This is a guess: it fits the {count} within reach, with {spare_terms} to spare."
                ),
            )
        }
        Err(no_guess) => {
            let finding = match no_guess {
                NoGuess::NoFit => format!("No linear recurrence fits the {count} within reach."),
                NoGuess::Unsolvable => {
                    "No recurrence was tried, since some sizes have no solution.".into()
                }
            };
            (FormulaReport { terms, ..FormulaReport::default() }, finding)
        }
    };
    if let Some(theorem) = frame_stewart_theorem {
        reason += &format!(
            "; by {theorem}, these terms are the Frame–Stewart numbers, `frame_stewart(n, 4)`"
        );
    }
    report.summary = format!("{finding} There is no proof here, as {reason}.");
    if let Some(stopped) = stopped {
        report.summary += &format!(" The terms end there since {stopped}.");
    } else if request.family.disks.is_none() && next_size <= LAST_CHEAP_SIZE as usize {
        let further = host.spelling().setting("disks", &format!("1..{next_size}"));
        report.summary +=
            &format!(" Only quick searches were made; `{further}` tries one size more.");
    }
    if request.strategy || request.certificate.is_some() {
        report.summary += " So there is no strategy and no certificate.";
    }
    Ok(FormulaReport { reason: Some(reason), ..report })
}
