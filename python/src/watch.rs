//! Long work that shows its progress and stops on Ctrl-C.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use threecrown::workers::{Progress, WorkerPool};

use crate::convert::raised;

/// The least time between two calls into Python, each of which takes the GIL.
const REPORT_PERIOD: Duration = Duration::from_millis(50);

struct Watcher<'a> {
    /// Is called with how many more pieces are done.
    bar: Option<&'a Py<PyAny>>,
    unreported: AtomicU64,
    last_report: Mutex<Instant>,
    /// What a signal's handler or the bar has raised.
    exception: OnceLock<PyErr>,
}

impl Watcher<'_> {
    fn report(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        self.bar.map_or(Ok(()), |bar| bar.call1(py, (self.unreported.swap(0, Ordering::Relaxed),)).map(drop))
    }
}

impl Progress for Watcher<'_> {
    fn advance(&self) {
        self.unreported.fetch_add(1, Ordering::Relaxed);
    }

    fn poll(&self) {
        let mut last_report = self.last_report.lock().unwrap_or_else(PoisonError::into_inner);
        if last_report.elapsed() >= REPORT_PERIOD && !self.is_cancelled() {
            *last_report = Instant::now();
            if let Err(exception) = Python::attach(|py| self.report(py)) {
                self.exception.get_or_init(|| exception);
            }
        }
    }

    fn is_cancelled(&self) -> bool {
        self.exception.get().is_some()
    }
}

/// Does some work on so many threads, with the GIL released. An exception that stopped it comes in place of its result.
pub fn watched<T: Send>(
    py: Python<'_>,
    threads: usize,
    bar: Option<&Py<PyAny>>,
    work: impl FnOnce(&WorkerPool) -> T + Send,
) -> PyResult<T> {
    let pool = WorkerPool::new(threads).map_err(raised)?;
    let mut watcher =
        Watcher { bar, unreported: 0.into(), last_report: Instant::now().into(), exception: OnceLock::new() };
    let result = py.detach(|| work(&pool.watched_by(&watcher)));
    watcher.exception.take().map_or_else(|| watcher.report(py), Err).map(|()| result)
}
