//! The opponents that episodes draw from.

use super::LearningError;
use crate::Dice;
use crate::agents::Player;

/// Players, of which each episode draws one by weight.
#[derive(Clone)]
pub struct Opponents(Vec<(Player, f64)>);

impl From<Player> for Opponents {
    fn from(player: Player) -> Self {
        Self(vec![(player, 1.0)])
    }
}

impl Opponents {
    /// These players, with their weights.
    ///
    /// # Errors
    /// If a weight is negative or not finite, or none is above zero.
    pub fn new(mut members: Vec<(Player, f64)>) -> Result<Self, LearningError> {
        if let Some((player, weight)) = members.iter().find(|(_, weight)| !(0.0..=f32::MAX.into()).contains(weight)) {
            return Err(LearningError::Weight { player: player.to_string(), weight: *weight });
        }
        members.retain(|&(_, weight)| weight > 0.0);
        if members.is_empty() {
            return Err(LearningError::NoOpponent);
        }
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
