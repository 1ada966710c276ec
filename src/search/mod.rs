//! Looking ahead: judging a position, and trying commands on forks of it.
//!
//! Everything here starts from a player's [`View`](crate::View), so nothing that the player cannot see affects a
//! result.

mod counters;
mod evaluator;
mod rollouts;

pub use counters::{Counter, Counters, CountersError, counters};
pub use evaluator::{Evaluation, Evaluator};
pub use rollouts::{Estimate, Rollouts};

/// Rounded for a report, and never a negative zero.
pub(crate) fn hundredths(figure: f64) -> f64 {
    (figure * 100.0).round() / 100.0 + 0.0
}
