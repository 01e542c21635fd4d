//! What `check` is asked to grade, and how.

use std::path::PathBuf;

use hanoi_grade::DiskOrder;
use serde::Deserialize;

use super::graded::UNNAMED;
use super::program::RunRequest;
use super::records::RecordsRequest;
use crate::{FamilyRequest, Host, Limits};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CheckRequest {
    pub family: FamilyRequest,
    pub limits: Limits,
    pub answers: Answers,
    /// How a move is worded. By default that is inferred from each list.
    pub template: Option<String>,
    /// Which disk has the least number. By default that is the smallest, unless a list shows otherwise.
    pub disk_order: Option<DiskOrder>,
    /// Whether every line that is not blank must be a move.
    pub strict: bool,
    /// Set where the answers are JSON records.
    pub jsonl: Option<RecordsRequest>,
    /// Whether any legal solution passes, and not only an optimal one.
    pub accept_longer: bool,
    /// Where to write a web page that plays one list up to its fault.
    pub html: Option<PathBuf>,
    /// Whether each list comes with what the player needs, for a front that has its own page.
    pub player: bool,
    /// Where to write the results as JUnit XML, and as Gradescope's `results.json`.
    pub junit: Option<PathBuf>,
    pub gradescope: Option<PathBuf>,
    /// Where to write a sheet with one row for each submission.
    pub gradebook: Option<PathBuf>,
}

/// What is to be graded.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answers {
    Text(String),
    /// A folder stands for the files under it. No paths at all stand for the path `-`.
    Files(Vec<PathBuf>),
    Run(RunRequest),
}

impl Default for Answers {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

impl CheckRequest {
    /// The request as it was meant, where a list, a folder or a submission stands in the place of the
    /// variant. It is then graded under the default variant.
    pub(super) fn with_lists_in_place(&self, host: &dyn Host) -> Self {
        let mut request = self.clone();
        let variant = &mut request.family.variant;
        let paths = match &mut request.answers {
            Answers::Files(paths) => paths,
            Answers::Run(run) if run.takes_submissions() => &mut run.submissions,
            _ => return request,
        };
        let is_list = |name: &mut PathBuf| {
            let is_file = host.is_plain_file(name);
            // Before other lists, a file that loads as a variant is taken as one, even with no keys.
            (is_file || *name == *UNNAMED || host.entries_of(name).is_some())
                && !host.loader().is_meant_as_variant(name, is_file)
                && (paths.is_empty() || host.loader().load(name).is_err())
        };
        let list = variant.name.take_if(|name| variant.definition.is_none() && is_list(name));
        paths.splice(0..0, list);
        request
    }
}
