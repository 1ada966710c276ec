//! Long work that shows its progress and stops on Ctrl-C.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use threecrown::workers::Progress;

const GLANCE: Duration = Duration::from_millis(50);

/// Raises what a signal's handler raises, and tells `progress` how much more is done.
pub fn report(py: Python<'_>, progress: Option<&Py<PyAny>>, amount: u64) -> PyResult<()> {
    py.check_signals()?;
    progress.map_or(Ok(()), |progress| progress.call1(py, (amount,)).map(drop))
}

/// Does the work on another thread, since Python handles signals only on its main one. Returns what came of it, and
/// the exception that stopped it, if any.
pub fn watch<T: Send>(
    py: Python<'_>,
    progress: Option<&Py<PyAny>>,
    work: impl FnOnce(&Progress) -> T + Send,
) -> (T, PyResult<()>) {
    let shared = &Progress::default();
    let glance = || Python::attach(|py| report(py, progress, shared.done.swap(0, Ordering::Relaxed)));
    py.detach(|| {
        thread::scope(|scope| {
            let (is_working, finished) = mpsc::channel::<()>();
            let worker = scope.spawn(move || {
                let _until_it_returns = is_working;
                work(shared)
            });
            let mut watched = Ok(());
            while watched.is_ok() && finished.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                watched = glance();
            }
            shared.stop.store(true, Ordering::Relaxed);
            let result = worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
            (result, watched.and_then(|()| glance()))
        })
    })
}
