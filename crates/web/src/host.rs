//! A host with one thread and no files to read. A file that a job writes is kept for a download.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use hanoi_api::{
    Clock, DraftFile, Error, FieldNames, Host, Loader, NoFiles, Observer, Registry, SearchStart,
};
use wasm_bindgen::prelude::wasm_bindgen;

const MILLISECONDS_BETWEEN_REPORTS: u64 = 100;

static LOADER: LazyLock<Loader> =
    LazyLock::new(|| hanoi_api::loader(Registry::default(), Arc::new(NoFiles), &FieldNames));

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    #[wasm_bindgen(js_namespace = engineEvents)]
    fn progress(depth: f64, positions: f64);
}

#[derive(Debug)]
struct PageClock;

impl Clock for PageClock {
    fn now(&self) -> Duration {
        Duration::from_micros((milliseconds() * 1000.0) as u64)
    }
}

pub(crate) struct Browser {
    memory: u64,
    file: Rc<RefCell<Vec<u8>>>,
}

impl Browser {
    pub(crate) fn new(memory: u64) -> Self {
        Self { memory, file: Rc::default() }
    }

    pub(crate) fn take_file(&self) -> Vec<u8> {
        self.file.take()
    }
}

impl Host for Browser {
    fn loader(&self) -> &Loader {
        &LOADER
    }

    fn clock(&self) -> Arc<dyn Clock> {
        Arc::new(PageClock)
    }

    fn free_memory(&self) -> u64 {
        self.memory
    }

    fn begin_search(&self, _: SearchStart) -> Result<Option<Observer>, Error> {
        let reported_at = AtomicU64::new(milliseconds() as u64);
        Ok(Some(Arc::new(move |report| {
            let now = milliseconds() as u64;
            if now >= reported_at.load(Relaxed) + MILLISECONDS_BETWEEN_REPORTS {
                reported_at.store(now, Relaxed);
                progress(report.depth, report.positions as f64);
            }
        })))
    }

    fn check_target(&self, _: &Path, _: &[PathBuf]) -> Result<(), Error> {
        Ok(())
    }

    fn create_file(&self, _: &Path) -> io::Result<Box<dyn DraftFile>> {
        Ok(Box::new(Draft { bytes: Vec::new(), file: Rc::clone(&self.file) }))
    }
}

struct Draft {
    bytes: Vec<u8>,
    file: Rc<RefCell<Vec<u8>>>,
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl DraftFile for Draft {
    fn commit(self: Box<Self>) -> io::Result<()> {
        self.file.replace(self.bytes);
        Ok(())
    }
}
