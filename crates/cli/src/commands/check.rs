//! `hanoi check`.

use std::path::PathBuf;

use bytesize::ByteSize;
use hanoi_api::{
    Answers, CheckRequest, Conclusion, DiskOrder, Error, Partial, RecordField, RecordsRequest,
    RunRequest, Sheet,
};

use crate::args::{FamilyArgs, LimitArgs};
use crate::terminal::Terminal;

// clap takes `{n}` for a line break, unless an empty style stands inside it.
const RUN_HELP: &str = "Grade what this command prints, once for each n, which it gets on standard input \
and in the place of {\x1b[0mn}. With {file}, each FILE, or each entry of a folder, is a submission. There is no shell and no sandbox. --time-limit applies to each run [default: 10s]";
const STDIN_HELP: &str =
    "What each run reads, with \\n for a line break [default: \"{\x1b[0mn}\\n\"]";
const EXAMPLES: &str = "\
Examples:
  python3 hanoi.py | hanoi check -n 3
  hanoi check moves.txt -n 4
  hanoi check classic submissions/ -n 4 --csv > grades.csv
  hanoi check classic answers.jsonl --jsonl response --field disks=metadata.num_disks
  hanoi check classic moves.txt -n 4 --html fault.html
  hanoi check --run \"python3 hanoi.py {\x1b[0mn}\" -n 0..8
  hanoi check classic programs/ --run \"python3 {file}\" -n 1..8 --gradebook marks.csv";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    family: FamilyArgs,
    /// Move lists or submissions, or folders of them. Without a VARIANT they are graded as classic [default: standard input]
    #[arg(value_name = "FILE", help_heading = "Arguments")]
    files: Vec<PathBuf>,
    /// How a move is worded, with {to}, and {from}, {disk} or {colour}; also {step}, {face} and {lifted} [default: inferred]
    #[arg(long, allow_hyphen_values = true, help_heading = "Reading")]
    template: Option<String>,
    /// Which disk has the least number [default: the smallest, unless the list shows otherwise]
    #[arg(long, alias = "disc-order", value_name = "ORDER", value_parser = ["smallest-first", "largest-first"], help_heading = "Reading")]
    disk_order: Option<String>,
    /// Every line that is not blank must be a move
    #[arg(long, help_heading = "Reading")]
    strict: bool,
    /// The files hold JSON records, one a line or in a list, and this field of each is graded. A dot goes into an object [default: answer]
    #[arg(long, value_name = "FIELD", num_args = 0..=1, default_missing_value = "answer", help_heading = "Reading")]
    jsonl: Option<String>,
    /// Where a record has its disks, pegs, start, goal or id, such as disks=metadata.num_disks
    #[arg(long, value_name = "NAME=FIELD", value_parser = field_path, requires = "jsonl", help_heading = "Reading")]
    field: Vec<(RecordField, String)>,
    #[arg(long, help = RUN_HELP, value_name = "COMMAND", conflicts_with = "jsonl", help_heading = "Programs")]
    run: Option<String>,
    #[arg(long, help = STDIN_HELP, value_name = "TEXT", requires = "run", allow_hyphen_values = true, help_heading = "Programs")]
    stdin: Option<String>,
    /// Grade a run that ends by itself whatever its exit code
    #[arg(long, requires = "run", help_heading = "Programs")]
    ignore_exit_code: bool,
    /// The most that one run may print [default: 64MiB]
    #[arg(long, value_name = "SIZE", help_heading = "Programs")]
    output_limit: Option<ByteSize>,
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
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    junit: Option<PathBuf>,
    /// Also write the results as Gradescope's results.json
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    gradescope: Option<PathBuf>,
    /// Also write a sheet with one row for each submission: its score, and why it first failed
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    gradebook: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
}

fn field_path(text: &str) -> Result<(RecordField, String), String> {
    let (name, path) = text.split_once('=').unwrap_or((text, ""));
    let name = name.trim().replace("discs", "disks");
    match RecordField::ALL.into_iter().find(|field| field.name() == name) {
        Some(field) if !path.is_empty() => Ok((field, path.trim().into())),
        _ => {
            let names = RecordField::ALL.map(RecordField::name).join(", ");
            Err(format!("write NAME=FIELD, where NAME is one of {names}"))
        }
    }
}

/// A shell passes `\n` in quotes on as two characters.
fn unescaped(text: &str) -> String {
    let parts = text
        .split("\\\\")
        .map(|part| part.replace("\\n", "\n").replace("\\r", "\r").replace("\\t", "\t"));
    parts.collect::<Vec<_>>().join("\\")
}

pub(crate) fn run(args: Args, terminal: &Terminal) -> Result<Conclusion, Error> {
    let request = CheckRequest {
        family: args.family.request(),
        limits: args.limits.request(),
        answers: match args.run {
            Some(command) => Answers::Run(RunRequest {
                command,
                submissions: args.files,
                stdin: args.stdin.as_deref().map(unescaped),
                output_limit: args.output_limit.map(|size| size.as_u64()),
                ignore_exit_code: args.ignore_exit_code,
            }),
            None => Answers::Files(args.files),
        },
        template: args.template,
        disk_order: args.disk_order.map(|order| {
            if order == "largest-first" {
                DiskOrder::LargestFirst
            } else {
                DiskOrder::SmallestFirst
            }
        }),
        strict: args.strict,
        jsonl: args
            .jsonl
            .map(|answer| RecordsRequest { answer, fields: args.field.into_iter().collect() }),
        accept_longer: args.accept == "longer",
        html: args.html,
        player: false,
        junit: args.junit,
        gradescope: args.gradescope,
        gradebook: args.gradebook,
    };
    let mut sheet = Sheet::default();
    let (signals, mut printed) = (terminal.deferred_signals()?, 0);
    signals.set_partial(Some(Partial::interrupted_lists(printed)));
    let report = hanoi_api::check(&request, terminal, &mut |list| {
        // Ctrl-C also ends a program that writes to the pipe, and its list would seem unfinished.
        signals.halt_if_signalled();
        match (args.json, args.csv) {
            (true, _) => terminal.json(&list),
            (_, true) => terminal.print(|out| Ok(sheet.write(out, &list)?)),
            _ => terminal.lines(list.lines()),
        }?;
        printed += 1;
        signals.set_partial(Some(Partial::interrupted_lists(printed)));
        Ok(())
    });
    signals.set_partial(None);
    let report = report?;
    if !args.json && !args.csv {
        terminal.lines(report.class_table.iter().cloned())?;
    }
    terminal.summary(report.summary());
    Ok(report.conclusion)
}
