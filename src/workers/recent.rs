//! A cache of the few values that were used last.

/// Enough for a program that goes back and forth between a few sets of cards, or numbers of threads.
const CAPACITY: usize = 4;

/// Values that are slow to make, by their keys. When it is full, the least recently used is dropped.
pub struct Recent<Key, Value>(Vec<(Key, Value)>);

impl<Key: PartialEq, Value> Recent<Key, Value> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn take(&mut self, key: &Key) -> Option<Value> {
        self.0.iter().rposition(|(known, _)| known == key).map(|place| self.0.remove(place).1)
    }

    pub fn keep(&mut self, key: Key, value: Value) {
        if self.0.len() == CAPACITY {
            self.0.remove(0);
        }
        self.0.push((key, value));
    }
}
