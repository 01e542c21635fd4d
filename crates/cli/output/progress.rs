use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use hanoi_search::{Budget, Progress};
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A search that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);

/// A bar on the terminal that follows a budget's searches until it is dropped.
pub(crate) struct ProgressLine {
    bar: ProgressBar,
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl ProgressLine {
    /// `positions` is the most that a search can meet, where that is known.
    pub(crate) fn watch(budget: Budget, positions: Option<f64>) -> (Budget, Self) {
        let bar = ProgressBar::hidden();
        if !io::stderr().is_terminal() {
            return (budget, Self { bar, painter: None });
        }
        let template = if positions.is_some() {
            "{spinner} {elapsed} [{bar:20}] {wide_msg}"
        } else {
            "{spinner} {elapsed} {wide_msg}"
        };
        bar.set_style(
            ProgressStyle::with_template(template)
                .expect("the templates are valid")
                .progress_chars("=> "),
        );
        bar.set_length(1000);
        let (latest, (stop, stopped)) = (Arc::new(Mutex::new(None::<Progress>)), mpsc::channel());
        let painter = thread::spawn({
            let (bar, latest) = (bar.clone(), Arc::clone(&latest));
            move || {
                let mut wait = DELAY;
                while stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                    if std::mem::replace(&mut wait, REDRAW) == DELAY {
                        bar.set_draw_target(ProgressDrawTarget::stderr());
                    }
                    paint(&bar, latest.lock().ok().and_then(|latest| *latest), positions);
                }
            }
        });
        let record =
            move |progress| _ = latest.try_lock().map(|mut latest| *latest = Some(progress));
        (budget.with_observer(record), Self { bar, painter: Some((stop, painter)) })
    }

    /// Prints with the bar out of the way.
    pub(crate) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

fn paint(bar: &ProgressBar, progress: Option<Progress>, total: Option<f64>) {
    match progress {
        None => bar.set_message("building tables"),
        Some(Progress { depth, positions, .. }) => {
            bar.set_position(total.map_or(0.0, |total| 1000.0 * positions as f64 / total) as u64);
            let (depth, positions) =
                ((depth * 1e6).round() / 1e6, HumanCount(positions.try_into().unwrap_or(u64::MAX)));
            bar.set_message(format!("depth {depth} proved, {positions} positions"));
        }
    }
    bar.tick();
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if let Some((stop, painter)) = self.painter.take() {
            drop(stop);
            _ = painter.join();
        }
        self.bar.finish_and_clear();
    }
}
