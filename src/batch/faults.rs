//! Matches that ended in a panic, of an agent's or of the simulator's.

use std::any::Any;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A match that could not be finished.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fault {
    /// Its number.
    pub number: u64,
    /// What the panic said.
    pub message: String,
    /// A scenario file with its commands up to the panic, unless that came before its first frame.
    pub replay: Option<Value>,
}

/// The matches that are left out of some totals. Like totals, they add up to the same whole in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Faults {
    /// How many there are.
    pub count: u64,
    /// The first of them by number, up to [`Faults::KEPT`].
    pub first: Vec<Fault>,
}

impl Faults {
    /// How many are kept in full.
    pub const KEPT: usize = 10;

    /// Whether every match was finished.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(super) fn one(number: u64, panic: &(dyn Any + Send), replay: Option<Value>) -> Self {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Self { count: 1, first: vec![Fault { number, message: text.unwrap_or("no message").to_owned(), replay }] }
    }
}

impl AddAssign for Faults {
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.first.extend(other.first);
        self.first.sort_by_key(|fault| fault.number);
        self.first.truncate(Self::KEPT);
    }
}
