//! Tests a claim that comes from one box, and may be a closed form or a recurrence.

use hanoi_rules::{Formula, Span};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Conclusion, Error, FamilyRequest, Host, SearchRequest, VerifyRequest, verify};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ClaimRequest {
    family: FamilyRequest,
    search: SearchRequest,
    claim: String,
}

pub(super) fn test(request: ClaimRequest, host: &dyn Host) -> Result<Value, Error> {
    let ClaimRequest { family, search, claim } = request;
    let mut request = VerifyRequest { family, search, ..VerifyRequest::default() };
    if is_recurrence(&claim, host) {
        request.recurrence = Some(claim);
    } else {
        request.formula.push(claim);
    }
    let report = verify(&request, host, &mut |_| Ok(()))?;
    let lines: Vec<_> = report.claims.iter().flat_map(|claim| &claim.lines).collect();
    Ok(json!({ "lines": lines, "holds": report.conclusion == Conclusion::Yes }))
}

/// A closed form may be written as one equation. A faulty text with several gets the errors of a recurrence.
fn is_recurrence(text: &str, host: &dyn Host) -> bool {
    let (span, spelling) = (Span::new("claim", text), host.spelling());
    Formula::closed(text, &span, spelling).is_err()
        && (text.matches('=').count() > 1
            || Formula::recurrence(text, &span, None, spelling).is_ok())
}
