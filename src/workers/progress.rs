//! Watching and cancelling long work.

/// Is told how long work goes, and can cancel it. `()` does neither, and a closure is called for each piece done.
pub trait Progress: Sync {
    /// One piece of the work, such as a match or a rollout, is done. Any thread may call this.
    fn advance(&self) {}

    /// Called many times a second by the thread that began the work, and by no other.
    fn poll(&self) {}

    /// Whether the work should stop. Once true, it must stay so.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Progress for () {}

impl<F: Fn() + Sync> Progress for F {
    fn advance(&self) {
        self();
    }
}
