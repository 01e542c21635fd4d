//! `check`: grades move lists, records that hold them, or the output of a program.

mod graded;
mod marks;
mod program;
mod puzzle_grader;
mod quick;
mod record_file;
mod records;
mod request;
mod sheet;
mod summary;

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use graded::{GradedList, ListReceiver, RunEnding};
use graded::{Place, UNNAMED};
use hanoi_grade::{Grade, MoveTemplate, ReadingHints, Verdict};
use hanoi_rules::{Loader, Span};
use marks::Mark;
use program::ProgramGrader;
pub use program::RunRequest;
use puzzle_grader::{GradingSettings, PuzzleGrader};
pub use quick::QuickGrader;
use records::RecordGrader;
pub use records::{RecordField, RecordsRequest};
pub use request::{Answers, CheckRequest};
use serde::Serialize;
pub use sheet::Sheet;
pub use summary::SizeSummary;

use crate::request::limits::Resources;
use crate::request::puzzle::Family;
use crate::warnings::WarningWatch;
use crate::{Conclusion, Error, Host, host, sentences};

/// The puzzle of each size is kept, solved, while a class is marked.
const MAX_SIZES_FOR_A_CLASS: usize = 100;

#[derive(Debug, Default, Serialize)]
pub struct CheckReport {
    /// How many lists got each verdict.
    pub verdicts: BTreeMap<Verdict, usize>,
    /// The same for each number of disks, where the answers are records.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sizes: Vec<SizeSummary>,
    /// Where submissions were run: a table of them against the sizes, and the feedback for each.
    #[serde(skip)]
    pub class_table: Vec<String>,
    #[serde(skip)]
    pub conclusion: Conclusion,
}

impl CheckReport {
    /// The count of each verdict, where there were several lists.
    pub fn summary(&self) -> Vec<String> {
        let total: usize = self.verdicts.values().sum();
        let counts =
            self.verdicts.iter().map(|(verdict, count)| format!("{count} {}", verdict.name()));
        let mut lines = vec![format!("{total} lists: {}.", counts.collect::<Vec<_>>().join(", "))];
        if !self.sizes.is_empty() {
            lines.extend(summary::table(
                &self.sizes,
                &self.verdicts.keys().copied().collect::<Vec<_>>(),
            ));
        }
        if total > 1 { lines } else { Vec::new() }
    }
}

pub fn check(
    request: &CheckRequest,
    host: &dyn Host,
    receive: ListReceiver,
) -> Result<CheckReport, Error> {
    let request = &request.with_lists_in_place(host);
    let job = Check::new(request, host, host.loader())?;
    let place = job.place();
    let mark_files: [(_, marks::Format); 3] = [
        (&request.junit, marks::junit),
        (&request.gradescope, marks::gradescope),
        (&request.gradebook, marks::gradebook),
    ];
    let keeps_marks = place == Place::InClass || mark_files.iter().any(|(path, _)| path.is_some());
    let mut report = CheckReport::default();
    let mut marks = Vec::new();
    let mut count = |list: GradedList| {
        let list = GradedList { place, ..list };
        let conclusion = conclusion(list.verdict, request.accept_longer);
        *report.verdicts.entry(list.verdict).or_default() += 1;
        report.conclusion = report.conclusion.max(conclusion);
        if request.jsonl.is_some() {
            summary::add(&mut report.sizes, &list);
        }
        marks.extend(keeps_marks.then(|| Mark::new(&list, conclusion == Conclusion::Yes)));
        receive(list)
    };
    match (&request.answers, &request.jsonl) {
        (Answers::Run(run), _) => job.grade_runs(run, &mut count)?,
        (_, Some(records)) => job.grade_records(records, &mut count)?,
        (_, None) => job.grade_lists(&mut count)?,
    }
    if report.verdicts.is_empty() {
        return Err(Error::Request("there are no records to grade".into()));
    }
    for (path, format) in mark_files {
        if let Some(path) = path {
            host::save(host, path, &format(&marks)?)?;
        }
    }
    if place == Place::InClass {
        report.class_table = marks::class_table(&marks);
    }
    Ok(report)
}

/// A grader for the puzzle of `request`, if that is small enough and names no file, which might
/// change. The request's answers play no part, and its faults are left for [`check`] to report.
pub fn quick_grader(request: &CheckRequest, host: &dyn Host) -> Option<QuickGrader> {
    let loader = host.loader().without_files();
    let job = Check::new(request, host, &loader).ok()?;
    let disks = job.sizes()[0];
    QuickGrader::new(job.family.variant_or_default(disks).ok()?, disks, &job.settings).ok()?
}

fn conclusion(verdict: Verdict, accepts_longer: bool) -> Conclusion {
    match verdict {
        Verdict::Optimal => Conclusion::Yes,
        Verdict::Longer | Verdict::Solved if accepts_longer => Conclusion::Yes,
        Verdict::Solved => Conclusion::Undecided,
        Verdict::Unreadable => Conclusion::BadInput,
        Verdict::Longer | Verdict::Illegal | Verdict::Unfinished | Verdict::Overshoot => {
            Conclusion::No
        }
    }
}

/// A request that has been found to be sound.
struct Check<'a> {
    request: &'a CheckRequest,
    host: &'a dyn Host,
    family: Family<'a>,
    settings: Arc<GradingSettings>,
    /// The lists, or the submissions.
    files: Vec<PathBuf>,
}

impl<'a> Check<'a> {
    fn new(
        request: &'a CheckRequest,
        host: &'a dyn Host,
        loader: &'a Loader,
    ) -> Result<Self, Error> {
        let spelling = host.spelling();
        let template =
            request.template.as_ref().map(|text| Span::new(spelling.field("template"), text));
        let hints = ReadingHints {
            template: template.as_ref().map(MoveTemplate::parse).transpose()?,
            disk_order: request.disk_order,
            is_strict: request.strict,
        };
        let family = Family::new(&request.family, loader)?;
        let has_many_sizes =
            request.family.disks.as_ref().is_some_and(|sizes| sizes.start() < sizes.end());
        let files = match &request.answers {
            Answers::Run(run) => submissions(host, run)?,
            _ if has_many_sizes => {
                let run = spelling.field("run");
                return Err(Error::Request(format!(
                    "a range of disks needs `{run}`; a list is for one number of disks"
                )));
            }
            Answers::Text(_) => vec![UNNAMED.into()],
            Answers::Files(paths) if paths.is_empty() => vec![UNNAMED.into()],
            Answers::Files(paths) => expanded(paths, |path| host.files_under(path))?,
        };
        if request.html.is_some() && (has_many_sizes || files.len() > 1 || request.jsonl.is_some())
        {
            let [html, disks] = ["html", "disks"].map(|name| spelling.field(name));
            return Err(Error::Request(format!(
                "`{html}` shows one list; give one file and one `{disks}`"
            )));
        }
        let outputs = [&request.html, &request.junit, &request.gradescope, &request.gradebook];
        let inputs = [&files, &family.sources()[..]].concat();
        host::check_outputs(host, outputs.into_iter().flatten(), &inputs)?;
        let resources = Resources::new(&request.limits, host)?;
        let settings = GradingSettings {
            hints,
            resources,
            page: request.html.clone(),
            keeps_player: request.player,
        };
        Ok(Self { request, host, family, settings: settings.into(), files })
    }

    fn place(&self) -> Place {
        match &self.request.answers {
            Answers::Run(run) if run.takes_submissions() => Place::InClass,
            _ if self.sizes().len() > 1 || self.files.len() > 1 || self.request.jsonl.is_some() => {
                Place::AmongLists
            }
            _ => Place::Alone,
        }
    }

    /// `None` stands for the variant's own size.
    fn sizes(&self) -> Vec<Option<u32>> {
        let each = |sizes: RangeInclusive<u32>| sizes.map(Some).collect();
        self.request.family.disks.clone().map_or(vec![None], each)
    }

    fn grader(&self, disks: Option<u32>) -> Result<PuzzleGrader, Error> {
        PuzzleGrader::new(self.family.variant_or_default(disks)?, disks, &self.settings)
    }

    /// A file that cannot be opened gets a verdict of its own, and the others are still graded.
    fn open(&self, path: &Path) -> Result<Box<dyn Read + 'a>, Box<Grade>> {
        match &self.request.answers {
            Answers::Text(text) => Ok(Box::new(text.as_bytes())),
            _ => {
                self.host.open_list(path).map(|file| file as _).map_err(|error| {
                    Grade::unreadable(format!("it cannot be opened: {error}")).into()
                })
            }
        }
    }

    fn grade_lists(&self, receive: ListReceiver) -> Result<(), Error> {
        let grader = self.grader(self.sizes()[0])?;
        let receive =
            &mut with_warnings(Some(sentences::restate(self.host, &grader.puzzle)), receive);
        for path in &self.files {
            let grade =
                self.open(path).map_or_else(|grade| Ok(*grade), |file| grader.grade(file))?;
            receive(grader.report(self.host, path.display().to_string(), grade)?)?;
        }
        Ok(())
    }

    fn grade_records(&self, records: &RecordsRequest, receive: ListReceiver) -> Result<(), Error> {
        // Records bring their own sizes, so the puzzle here serves only to watch the scripts.
        let sample = self
            .family
            .variant_or_default(self.sizes()[0])
            .and_then(|variant| variant.puzzle(Some(1)));
        let watch = sample.ok().map(|puzzle| WarningWatch::begin(self.host, &puzzle, None));
        let receive = &mut with_warnings(watch, receive);
        let mut grader = RecordGrader::new(records, &self.family, self.sizes()[0], &self.settings);
        for path in &self.files {
            let name = path.display().to_string();
            match self.open(path) {
                Ok(file) => grader.grade_file(&name, file, receive)?,
                Err(grade) => receive(GradedList::new(name, *grade, None))?,
            }
        }
        Ok(())
    }

    fn grade_runs(&self, run: &RunRequest, receive: ListReceiver) -> Result<(), Error> {
        let program = ProgramGrader::new(self.host, run, self.request.limits.time_limit)?;
        let sizes = self.sizes();
        let watch = match sizes[..] {
            [Some(first), .., last] => {
                sentences::restate_family(self.host, &self.family, first, last)?
            }
            _ => sentences::restate(
                self.host,
                &self.family.variant_or_default(sizes[0])?.puzzle(sizes[0])?,
            ),
        };
        let receive = &mut with_warnings(Some(watch), receive);
        if !run.takes_submissions() {
            return sizes
                .into_iter()
                .try_for_each(|disks| receive(program.grade(self.host, &self.grader(disks)?)?));
        }
        if sizes.len() > MAX_SIZES_FOR_A_CLASS {
            return Err(Error::Request(format!(
                "submissions are run at up to {MAX_SIZES_FOR_A_CLASS} sizes"
            )));
        }
        let graders =
            sizes.into_iter().map(|disks| self.grader(disks)).collect::<Result<Vec<_>, _>>()?;
        program.grade_class(self.host, &self.files, &graders, &self.settings.resources, receive)
    }
}

/// Adds the puzzle's warnings to each list, as far as they are known by then.
fn with_warnings(
    watch: Option<WarningWatch>,
    receive: ListReceiver,
) -> impl FnMut(GradedList) -> Result<(), Error> {
    move |list| {
        receive(GradedList {
            warnings: watch.as_ref().map(WarningWatch::report).unwrap_or_default(),
            ..list
        })
    }
}

fn submissions(host: &dyn Host, run: &RunRequest) -> Result<Vec<PathBuf>, Error> {
    let field = host.spelling().field("run");
    match (run.takes_submissions(), run.submissions.is_empty()) {
        (true, true) => Err(Error::Request(format!(
            "`{field}` has `{{file}}`; name the submissions, or their folder"
        ))),
        (false, false) => Err(Error::Request(format!(
            "`{field}` needs `{{file}}` in its command, to say where each submission goes"
        ))),
        _ => expanded(&run.submissions, |path| {
            host.entries_of(path).unwrap_or_else(|| vec![path.into()])
        }),
    }
}

/// The paths with each folder replaced by its `contents`.
fn expanded(
    paths: &[PathBuf],
    contents: impl Fn(&Path) -> Vec<PathBuf>,
) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for path in paths {
        let found = contents(path);
        if found.is_empty() {
            return Err(Error::Request(format!("the folder {} holds no files", path.display())));
        }
        files.extend(found);
    }
    Ok(files)
}
