//! `hanoi check`.

mod entry;
mod examiner;
mod program;
mod records;
mod report;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use entry::Entry;
use examiner::Examiner;
use hanoi_grade::{Grade, ReadingHints, Wording};
use hanoi_rules::{Loader, Sizing};
use program::Program;
use report::{Layout, Report};

use crate::args::{FamilyArgs, LimitArgs};
use crate::exit::Exit;
use crate::failure::Failure;
use crate::output::{file, note, summary};

// clap takes `{n}` for a line break, unless an empty style stands inside it.
const RUN_HELP: &str = "Grade what this command prints, once for each n, which it gets on standard input \
and in the place of {\x1b[0mn}. There is no shell and no sandbox. --time-limit applies to each run [default: 10s]";
const EXAMPLES: &str = "\
Examples:
  python3 hanoi.py | hanoi check -n 3
  hanoi check classic submissions/ -n 4 --csv > grades.csv
  hanoi check classic answers.jsonl --jsonl response --field disks=metadata.num_disks
  hanoi check classic moves.txt -n 4 --html fault.html
  hanoi check --run \"python3 hanoi.py {\x1b[0mn}\" -n 0..8";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    family: FamilyArgs,
    /// Move lists, or folders of them [default: standard input]
    #[arg(value_name = "FILE", help_heading = "Arguments")]
    files: Vec<PathBuf>,
    /// How a move is worded, with {to}, and {from} or {disk}; also {step} and {lifted} [default: inferred]
    #[arg(long, allow_hyphen_values = true, help_heading = "Reading")]
    template: Option<String>,
    /// Each line is a JSON record, and this field of it is graded. A dot goes into an object
    #[arg(long, value_name = "FIELD", help_heading = "Reading")]
    jsonl: Option<String>,
    /// Where a record has its disks, pegs, start, goal or id, such as disks=metadata.num_disks
    #[arg(long, value_name = "NAME=FIELD", value_parser = records::mapping, requires = "jsonl", help_heading = "Reading")]
    field: Vec<(&'static str, String)>,
    #[arg(long, help = RUN_HELP, value_name = "COMMAND", conflicts_with_all = ["files", "jsonl"], help_heading = "Reading")]
    run: Option<String>,
    /// The most that one run may print
    #[arg(long, value_name = "SIZE", default_value = "64MiB", help_heading = "Reading")]
    output_limit: ByteSize,
    /// With `longer`, any legal solution passes
    #[arg(long, value_parser = ["optimal", "longer"], default_value = "optimal", help_heading = "Results")]
    accept: String,
    /// Print a line of JSON for each list
    #[arg(long, help_heading = "Results")]
    json: bool,
    /// Print a sheet with a row for each list
    #[arg(long, conflicts_with = "json", help_heading = "Results")]
    csv: bool,
    /// Also write a web page that plays one list up to its fault
    #[arg(long, value_name = "FILE", conflicts_with = "jsonl", help_heading = "Results")]
    html: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, loader: &Loader) -> Result<Exit, Failure> {
    let hints = ReadingHints {
        wording: args.template.as_deref().map(Wording::parse).transpose()?,
        has_given_names: args.family.has_peg_names(),
    };
    let (base, family) = args.family.family(loader).map_err(|failure| args.with_advice(failure))?;
    let sizes: Vec<Option<u32>> =
        args.family.disks.clone().map_or(vec![None], |sizes| sizes.map(Some).collect());
    if sizes.len() > 1 && args.run.is_none() {
        return Err(Failure::Request(
            "a range of disks needs `--run`; a list is for one number of disks".into(),
        ));
    }
    let examiner_for = |disks: Option<u32>| {
        let variant = family(disks.or(base.default_disks()).unwrap_or(1))?;
        let examiner = Examiner::new(variant, disks, &hints, &args.limits)?;
        if args.html.is_some() { examiner.for_page() } else { Ok(examiner) }
    };
    let files = if args.run.is_some() { Vec::new() } else { expand(&args.files)? };
    args.check_page_target(&files, sizes.len())?;
    let layout = match (args.json, args.csv) {
        (true, _) => Layout::Json,
        (_, true) => Layout::Csv,
        _ if sizes.len() > 1 || files.len() > 1 || args.jsonl.is_some() => Layout::Table,
        _ => Layout::Single,
    };
    let mut report = Report::new(layout, args.accept == "longer");

    if let Some(command) = &args.run {
        let program = Program::new(command, args.limits.time_limit(), args.output_limit)?;
        for (index, disks) in sizes.into_iter().enumerate() {
            let examiner = examiner_for(disks)?;
            match (index, layout) {
                (0, Layout::Single) => summary::restate(examiner.puzzle()),
                (0, _) => summary::restate_family(
                    &family,
                    args.family.growing_pegs(),
                    examiner.puzzle().board().disks().sizes(),
                )?,
                _ => {}
            }
            args.add(program.grade(&examiner)?, &examiner, &mut report)?;
        }
    } else if let Some(field) = &args.jsonl {
        let amend = |pegs, disks: Option<u32>| match pegs {
            Some(pegs) => args.family.with_pegs(&base, pegs, loader),
            None => family(disks.or(base.default_disks()).unwrap_or(1)),
        };
        let mut grader =
            records::RecordGrader::new(field, &args.field, sizes[0], &amend, &hints, &args.limits);
        for path in &files {
            match open(path) {
                Ok(file) => grader.grade_all(&name_of(path), file, &mut report)?,
                Err(grade) => report.add(Entry::new(name_of(path), *grade, None))?,
            }
        }
    } else {
        let examiner = examiner_for(sizes[0])?;
        summary::restate(examiner.puzzle());
        for path in &files {
            let grade = open(path).map_or_else(|grade| Ok(*grade), |file| examiner.grade(file))?;
            args.add(
                Entry::new(name_of(path), grade, Some(examiner.puzzle())),
                &examiner,
                &mut report,
            )?;
        }
    }
    report.finish()
}

impl Args {
    fn check_page_target(&self, files: &[PathBuf], sizes: usize) -> Result<(), Failure> {
        let Some(path) = &self.html else { return Ok(()) };
        if files.len().max(sizes) > 1 {
            return Err(Failure::Request(
                "`--html` shows one list; give one file and one `-n`".into(),
            ));
        }
        let inputs: Vec<&Path> =
            files.iter().chain([&self.family.variant]).map(AsRef::as_ref).collect();
        file::check_target(path, &inputs)
    }

    fn add(&self, entry: Entry, examiner: &Examiner, report: &mut Report) -> Result<(), Failure> {
        self.html.iter().try_for_each(|path| examiner.save_page(path, &entry))?;
        report.add(entry)
    }

    /// The commonest slip is to give a list where the variant belongs.
    fn with_advice(&self, failure: Failure) -> Failure {
        let path = &self.family.variant;
        match path.exists() && path.extension().is_none_or(|extension| extension != "toml") {
            true => Failure::Request(format!(
                "the variant comes before the lists, as in `hanoi check classic {}`",
                path.display()
            )),
            false => failure,
        }
    }
}

fn name_of(path: &Path) -> String {
    path.display().to_string()
}

fn open(path: &Path) -> Result<Box<dyn Read>, Box<Grade>> {
    if path != "-" {
        return File::open(path)
            .map(|file| Box::new(file) as _)
            .map_err(|error| Grade::unreadable(format!("it cannot be opened: {error}")).into());
    }
    if io::stdin().is_terminal() {
        note("Reading moves from the keyboard; end with Ctrl-D.");
    }
    Ok(Box::new(io::stdin().lock()))
}

/// A folder stands for the files under it, in order, except hidden ones.
fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::from_iter(paths.is_empty().then(|| "-".into()));
    for path in paths {
        let before = files.len();
        let is_visible = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        };
        for entry in
            walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_visible)
        {
            match entry {
                Ok(entry)
                    if entry.path().is_file() || entry.depth() == 0 && !entry.path().is_dir() =>
                {
                    files.push(entry.into_path())
                }
                Ok(_) => {}
                // Opening it will fail too, and so give it a verdict of its own.
                Err(error) => files.push(error.path().unwrap_or(path).into()),
            }
        }
        if files.len() == before {
            return Err(Failure::Request(format!("the folder {} holds no files", path.display())));
        }
    }
    Ok(files)
}
