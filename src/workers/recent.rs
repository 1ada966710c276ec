//! A cache of the few values that were used last.

/// Enough for a program that goes back and forth between a few sets of cards, or numbers of threads.
const CAPACITY: usize = 4;

/// Values that are slow to make. When it is full, the least recently used is dropped.
pub struct Recent<T>(Vec<T>);

impl<T> Recent<T> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn take(&mut self, fits: impl Fn(&T) -> bool) -> Option<T> {
        self.0.iter().rposition(fits).map(|place| self.0.remove(place))
    }

    pub fn keep(&mut self, value: T) {
        if self.0.len() == CAPACITY {
            self.0.remove(0);
        }
        self.0.push(value);
    }

    /// Removes some values without dropping them.
    pub fn leak(&mut self, is_lost: impl Fn(&T) -> bool) {
        self.0.extract_if(.., |value| is_lost(value)).for_each(std::mem::forget);
    }
}
