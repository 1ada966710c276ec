//! Looking ahead: judging a position, and trying commands on forks of it.
//!
//! Everything here starts from a player's [`View`](crate::View), so nothing that the player cannot see affects a
//! result.

mod evaluator;
mod rollouts;

pub use evaluator::{Evaluation, Evaluator};
pub use rollouts::{Estimate, Rollouts};
