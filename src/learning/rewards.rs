//! What a step earns.

use super::LearningError;
use crate::{BySide, Outcome, Side, View};

/// The shaping that is added to 1 for a win and -1 for a loss. The two sides' rewards always cancel out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rewards {
    tower_damage: f64,
    crown: f64,
}

impl Rewards {
    /// Gives `tower_damage` for all the hit points of the enemy's three towers, in proportion, and `crown` for each
    /// crown. What the enemy gains is taken away.
    ///
    /// # Errors
    /// If a weight is not a finite number.
    pub fn shaped(tower_damage: f64, crown: f64) -> Result<Self, LearningError> {
        for (setting, weight) in [("tower_damage_reward", tower_damage), ("crown_reward", crown)] {
            if !(weight as f32).is_finite() {
                return Err(LearningError::Reward { setting, weight });
            }
        }
        Ok(Self { tower_damage, crown })
    }

    /// All that a player has earned so far, given the hit points that each side's towers began with.
    pub(super) fn earned(self, view: &View, full: BySide<i32>) -> f64 {
        let own = view.side();
        let standing = |side: Side| {
            let won = f64::from(view.outcome() == Some(Outcome::Won(side)));
            let towers = self.tower_damage * f64::from(view.tower_hp(side)) / f64::from(full[side]);
            won + self.crown * f64::from(view.crowns(side)) + towers
        };
        standing(own) - standing(!own)
    }
}
