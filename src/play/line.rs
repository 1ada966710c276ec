//! Telling the page how long work goes.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde_json::json;
use web_time::Instant;

use crate::workers::{Progress, WorkerPool};

const REPORT_PERIOD: Duration = Duration::from_millis(100);

/// The way back to the page while a request is being answered. `()` leads nowhere.
pub trait Line: Sync {
    /// Sends a message.
    fn send(&self, _message: String) {}

    /// Whether the page has hung up, which cancels the work.
    fn is_closed(&self) -> bool {
        false
    }
}

impl Line for () {}

/// Threads, and the line of the page that they work for.
#[derive(Clone, Copy)]
pub struct Workshop<'a> {
    pub pool: &'a WorkerPool<'a>,
    pub line: &'a dyn Line,
}

struct Meter<'a> {
    line: &'a dyn Line,
    planned: Option<u64>,
    done: AtomicU64,
    last_report: Mutex<Instant>,
}

impl Workshop<'_> {
    /// Does some work, and tells the page now and then how many of its pieces are done.
    pub fn metered<T>(self, planned: Option<u64>, work: impl FnOnce(&WorkerPool) -> T) -> T {
        let meter = Meter { line: self.line, planned, done: 0.into(), last_report: Instant::now().into() };
        work(&self.pool.watched_by(&meter))
    }
}

impl Progress for Meter<'_> {
    fn advance(&self) {
        self.done.fetch_add(1, Ordering::Relaxed);
    }

    fn poll(&self) {
        let mut last_report = self.last_report.lock().unwrap_or_else(PoisonError::into_inner);
        if last_report.elapsed() >= REPORT_PERIOD {
            *last_report = Instant::now();
            let progress = json!({"done": self.done.load(Ordering::Relaxed), "planned": self.planned});
            self.line.send(json!({"progress": progress}).to_string());
        }
    }

    fn is_cancelled(&self) -> bool {
        self.line.is_closed()
    }
}
