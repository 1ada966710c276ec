//! Looking ahead: judging a position, and trying commands on forks of it.
//!
//! Everything here starts from a player's [`View`](crate::View), so nothing that the player cannot see affects a
//! result.

mod belief;
mod counters;
mod evaluator;
mod kills;
mod rollouts;

pub use belief::{Belief, BeliefError, Hint};
pub use counters::{Counter, Counters, CountersError, Defence, Levelled, TimedPlay, counters, counters_to_push};
pub use evaluator::{Evaluation, Evaluator};
pub use kills::{Hitter, Kills, KillsError, Victim, kills};
pub use rollouts::{Estimate, Rollouts};

/// Rounded for a report, and never a negative zero.
pub(crate) fn hundredths(figure: f64) -> f64 {
    (figure * 100.0).round() / 100.0 + 0.0
}

/// The standard errors on each side of a 95% interval.
pub(crate) const Z: f64 = 1.959_964;
