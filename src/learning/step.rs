//! What a reset or a step tells the caller.

use std::sync::Arc;

use super::Observations;
use crate::{Outcome, Refusal, Side, Ticks};

/// What the caller is told of one of its sides, besides the observation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Info {
    /// The side.
    pub side: Side,
    /// The ticks that have run.
    pub tick: Ticks,
    /// Its crowns, and the enemy's.
    pub crowns: [u8; 2],
    /// How the match ended, once it has.
    pub outcome: Option<Outcome>,
    /// Why the rules refused its action, which then was a wait.
    pub refusal: Option<Refusal>,
    /// The opponent's name, unless the caller has both sides.
    pub opponent: Option<Arc<str>>,
    /// How many of the opponent's actions the rules have refused in this episode, if it is a policy.
    pub opponent_refused_actions: u32,
    /// See [`Battle::overflows`](crate::Battle::overflows).
    pub overflows: u32,
}

/// What came of one row's action.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// What it earned.
    pub reward: f32,
    /// Whether the match ended in this step.
    pub terminated: bool,
    /// Whether the episode reached its most steps in this one, with the match undecided.
    pub truncated: bool,
    /// It goes with the observation that the step wrote.
    pub info: Info,
    /// How the episode ended, if the next has begun in this same step.
    pub last: Option<Box<(Observations, Info)>>,
}
