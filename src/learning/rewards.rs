//! What a step earns.

use super::{LearningError, ensure};
use crate::{Battle, BySide, Outcome, Side, View};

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
        for (name, weight) in [("tower_damage_reward", tower_damage), ("crown_reward", crown)] {
            ensure((weight as f32).is_finite(), name, || format!("{weight} is not a finite number"))?;
        }
        Ok(Self { tower_damage, crown })
    }

    /// All that a player has earned so far, given the hit points that each side's towers began with.
    pub(super) fn earned(self, view: &View, full: BySide<i32>) -> f64 {
        let own = view.side();
        let mut towers = BySide([0.0; 2]);
        for tower in view.units().take_while(|unit| self.tower_damage != 0.0 && unit.is_tower()) {
            towers[tower.side()] += f64::from(tower.hp().0);
        }
        let standing = |side: Side| {
            let won = f64::from(view.outcome() == Some(Outcome::Won(side)));
            won + self.crown * f64::from(view.crowns(side)) + self.tower_damage * towers[side] / f64::from(full[side])
        };
        standing(own) - standing(!own)
    }
}

pub(super) fn tower_hp(battle: &Battle) -> BySide<i32> {
    let towers = |side| battle.units().filter(move |unit| unit.is_tower() && unit.side() == side);
    BySide::from_fn(|side| towers(side).map(|tower| i32::from(tower.hp().0)).sum())
}
