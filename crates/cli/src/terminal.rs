//! The host that the command line hands to a job: this machine, its signals and its two streams.
//! Results go to standard output; summaries, progress and warnings go to standard error.

use std::cell::{Cell, OnceCell, RefCell};
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use hanoi_api::{
    Clock, Conclusion, DraftFile, Error, Host, Loader, LongRunRequest, Observer, OnInterrupt,
    OpenRun, Partial, Program, ProgramOutput, ProgramRunner, Registry, RunIdentity, SearchStart,
    printable,
};
use hanoi_system::{files, long_run, memory, program};
use serde::Serialize;

use crate::progress::ProgressLine;
use crate::signals::{DeferredSignals, SearchSignals};

pub(crate) struct Terminal {
    loader: Loader,
    interrupt: Arc<AtomicBool>,
    /// It is `Some` only while a search is under way.
    progress: RefCell<Option<ProgressLine>>,
    /// They are caught from the first search on, since printing its result can be stopped too.
    search_signals: Cell<Option<SearchSignals>>,
    deferred_signals: OnceCell<Arc<DeferredSignals>>,
    /// Set in each process of a cluster but the first, which prints the results for all.
    is_follower: Cell<bool>,
}

impl Terminal {
    pub(crate) fn new(registry: Registry) -> Self {
        Self {
            loader: hanoi_system::loader(registry),
            interrupt: Arc::default(),
            progress: RefCell::default(),
            search_signals: Cell::default(),
            deferred_signals: OnceCell::new(),
            is_follower: Cell::default(),
        }
    }

    /// They are caught from the first call on.
    pub(crate) fn deferred_signals(&self) -> io::Result<Arc<DeferredSignals>> {
        let signals =
            self.deferred_signals.get().cloned().map_or_else(DeferredSignals::register, Ok)?;
        Ok(Arc::clone(self.deferred_signals.get_or_init(|| signals)))
    }

    /// Writes results to standard output.
    pub(crate) fn print<T: Default>(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.is_follower.get() {
            return Ok(T::default());
        }
        self.without_progress(|| {
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
            let written = write(&mut out)?;
            out.flush()?;
            Ok(written)
        })
    }

    /// Prints lines that may hold users' text.
    pub(crate) fn lines(&self, lines: impl IntoIterator<Item = String>) -> Result<(), Error> {
        self.print(|out| {
            Ok(lines.into_iter().try_for_each(|line| writeln!(out, "{}", printable(&line)))?)
        })
    }

    /// Prints text as it is, and ends its last line.
    pub(crate) fn text(&self, text: &str) -> Result<(), Error> {
        self.print(|out| Ok(writeln!(out, "{text}")?))
    }

    pub(crate) fn json(&self, report: &impl Serialize) -> Result<(), Error> {
        self.print(|out| Ok(hanoi_api::write_json(out, report)?))
    }

    /// Says what the results come to, on standard error.
    pub(crate) fn summary(&self, sentences: impl IntoIterator<Item = String>) {
        if !self.is_follower.get() {
            sentences.into_iter().for_each(|sentence| self.note(&sentence));
        }
    }

    /// Says so if the output is partial, which overrules the `conclusion`.
    pub(crate) fn conclude(&self, conclusion: Conclusion, partial: Option<Partial>) -> Conclusion {
        self.summary(partial.map(Partial::sentence));
        partial.map_or(conclusion, |_| Partial::CONCLUSION)
    }

    fn without_progress<T>(&self, print: impl FnOnce() -> T) -> T {
        match &*self.progress.borrow() {
            Some(progress) => progress.hide_during(print),
            None => print(),
        }
    }
}

/// A closed standard error is no reason to withhold the results, so a failure is ignored.
fn to_stderr(line: &str) {
    _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Ends its programs before a signal ends this one.
struct Runner(Arc<DeferredSignals>);

impl ProgramRunner for Runner {
    fn run(&self, program: &Program) -> io::Result<ProgramOutput> {
        self.0.defer_during(|is_signalled| program::run(program, is_signalled))
    }
}

impl Host for Terminal {
    fn loader(&self) -> &Loader {
        &self.loader
    }

    fn clock(&self) -> Arc<dyn Clock> {
        hanoi_system::clock()
    }

    fn free_memory(&self) -> u64 {
        memory::free()
    }

    fn resident_size(&self) -> Option<fn() -> u64> {
        Some(memory::resident)
    }

    fn cores(&self) -> NonZeroUsize {
        hanoi_system::cores()
    }

    fn interrupt(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.interrupt)
    }

    fn note(&self, line: &str) {
        self.without_progress(|| to_stderr(line));
    }

    fn begin_search(&self, search: SearchStart) -> Result<Option<Observer>, Error> {
        let may_take_long = search.on_interrupt == OnInterrupt::SaveAndReport;
        let catch = || SearchSignals::catch(self.interrupt(), may_take_long);
        self.search_signals.set(Some(self.search_signals.take().map_or_else(catch, Ok)?));
        let progress = io::stderr().is_terminal().then(|| ProgressLine::new(search.most_positions));
        let observer = progress.as_ref().map(ProgressLine::observer);
        self.progress.replace(progress);
        Ok(observer)
    }

    fn end_search(&self) {
        self.progress.take();
    }

    fn files_under(&self, path: &Path) -> Vec<PathBuf> {
        if path == "-" { vec![path.into()] } else { files::under(path) }
    }

    fn entries_of(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        files::entries_of(folder)
    }

    fn is_plain_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn open_list(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        if path != "-" {
            return self.loader.files().open(path);
        }
        if io::stdin().is_terminal() {
            self.note("Reading moves from the keyboard; end with Ctrl-D.");
        }
        Ok(Box::new(io::stdin().lock()))
    }

    fn check_target(&self, path: &Path, taken: &[PathBuf]) -> Result<(), Error> {
        files::check_target(path, taken)
    }

    fn create_file(&self, path: &Path) -> io::Result<Box<dyn DraftFile>> {
        files::create(path)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        std::fs::create_dir_all(path)
    }

    fn program_runner(&self) -> io::Result<Box<dyn ProgramRunner>> {
        Ok(Box::new(Runner(self.deferred_signals()?)))
    }

    fn open_long_run(
        &self,
        request: &LongRunRequest,
        purpose: RunIdentity,
    ) -> Result<Box<dyn OpenRun>, Error> {
        let run = long_run::open(request, purpose, self, to_stderr)?;
        self.is_follower.set(run.long_run().index() > 0);
        Ok(run)
    }
}
