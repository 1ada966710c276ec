//! Who plays a side: an agent, which decides alone, or a policy, which decides for many battles at once.

use std::fmt;
use std::sync::Arc;

use super::{Action, LearningError, Observations, ensure};
use crate::Dice;
use crate::agents::AgentKind;

/// Whatever made a policy fail.
pub type PolicyError = Box<dyn std::error::Error + Send + Sync>;

/// Chooses actions for many observations at once, as a neural network does. It is only called on the thread that steps
/// the battles.
pub trait Policy: std::any::Any + Send + Sync {
    /// What reports call it.
    fn name(&self) -> String;

    /// An action for each observation. One that the rules refuse counts as waiting.
    ///
    /// # Errors
    /// Any. The battles are then as they were.
    fn act(&self, observations: Observations) -> Result<Vec<Action>, PolicyError>;

    /// Policies with one identity get their observations in one call.
    fn identity(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}

/// Who plays a side. It displays as its name.
#[derive(Clone)]
pub enum Player {
    /// An agent, which may act on any tick.
    Agent(AgentKind),
    /// A policy, which acts at the start of each step.
    Policy(Arc<dyn Policy>),
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Agent(kind) => kind.fmt(f),
            Self::Policy(policy) => f.write_str(&policy.name()),
        }
    }
}

/// Players, of which each episode draws one by weight.
#[derive(Clone)]
pub struct Pool(Vec<(Player, f64)>);

impl From<Player> for Pool {
    fn from(player: Player) -> Self {
        Self(vec![(player, 1.0)])
    }
}

impl Pool {
    /// A pool of these players and weights.
    ///
    /// # Errors
    /// If a weight is negative or not finite, or none is above zero.
    pub fn new(mut members: Vec<(Player, f64)>) -> Result<Self, LearningError> {
        for (player, weight) in &members {
            let cause = || format!("the weight of {player} is {weight}; it must be a finite number, zero or more");
            ensure((0.0..=f32::MAX.into()).contains(weight), "opponent", cause)?;
        }
        members.retain(|&(_, weight)| weight > 0.0);
        ensure(!members.is_empty(), "opponent", || "the pool needs a player with a weight above zero".to_owned())?;
        Ok(Self(members))
    }

    pub(super) fn players(&self) -> impl Iterator<Item = &Player> {
        self.0.iter().map(|(player, _)| player)
    }

    pub(super) fn draw(&self, dice: &mut Dice) -> &Player {
        let total: f64 = self.0.iter().map(|(_, weight)| weight).sum();
        let mut left = total * f64::from(dice.below(u32::MAX)) / f64::from(u32::MAX);
        let is_drawn = |(_, weight): &&(Player, f64)| {
            left -= weight;
            left < 0.0
        };
        &self.0.iter().find(is_drawn).unwrap_or(&self.0[0]).0
    }
}
