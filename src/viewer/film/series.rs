//! Compact ways to keep what changes from frame to frame.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde::Serialize;

/// A whole number over the frames, which is zero until it is set. It serialises as a list with a pair for each
/// change: the frames since the last one, and the difference.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub struct Series {
    changes: Vec<[i32; 2]>,
    #[serde(skip)]
    frame: i32,
    #[serde(skip)]
    value: i32,
}

impl Series {
    pub fn set(&mut self, frame: i32, value: impl Into<i32>) {
        let value = value.into();
        if value != self.value {
            self.changes.push([frame - self.frame, value - self.value]);
            (self.frame, self.value) = (frame, value);
        }
    }

    pub fn value(&self) -> i32 {
        self.value
    }
}

/// Things that a [`Series`] refers to by number. It serialises as their list.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Interner<Key, Item = Key> {
    items: Vec<Item>,
    #[serde(skip)]
    numbers: FxHashMap<Key, i32>,
}

impl<Key, Item> Default for Interner<Key, Item> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<Key: Eq + Hash, Item> Interner<Key, Item> {
    /// The number of the item with this key, which is made if it is new.
    pub fn number(&mut self, key: Key, make: impl FnOnce(&Key) -> Item) -> i32 {
        *self.numbers.entry(key).or_insert_with_key(|key| {
            self.items.push(make(key));
            self.items.len() as i32 - 1
        })
    }

    pub fn get(&self, number: i32) -> Option<&Item> {
        self.items.get(number as usize)
    }

    /// The item with this key, which is made if it is new.
    pub fn entry(&mut self, key: Key, make: impl FnOnce() -> Item) -> &mut Item {
        let number = self.number(key, |_| make());
        &mut self.items[number as usize]
    }
}
