use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// What long work shares with a thread that watches it.
#[derive(Debug, Default)]
pub struct Progress {
    /// Once it is set, the work ends soon.
    pub stop: AtomicBool,
    /// How many pieces of the work are done.
    pub done: AtomicU64,
}

impl Progress {
    /// Counts a piece of work, and returns whether to go on.
    pub fn advance(&self) -> bool {
        self.done.fetch_add(1, Ordering::Relaxed);
        !self.stop.load(Ordering::Relaxed)
    }
}
