//! The built-in agents. [`crate::agents`] exports them.

mod heuristic;
mod random;
mod search;

pub use heuristic::{Heuristic, Mission};
pub use random::Random;
pub use search::Search;

use crate::matches::Agent;
