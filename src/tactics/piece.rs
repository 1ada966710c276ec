//! One unit, as a player reads it.

use super::{Almanac, Features, Place, UnitProfile};
use crate::rows::Traits;
use crate::{Side, Unit};

/// The share of its worth that a troop keeps on its last hit point, since it still hits as hard.
const LEAST_WORTH: f32 = 0.2;

/// A unit on the [`Board`](super::Board).
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    /// The unit itself.
    pub unit: Unit<'a>,
    /// The figures of its kind.
    pub profile: &'a UnitProfile,
    /// Where it is.
    pub at: Place,
    /// Its hit points and shield.
    pub hp: f32,
    /// What it is worth in its present health. A tower counts for nothing.
    pub worth: f32,
    pub(crate) features: Features,
    viewer: Side,
}

impl UnitProfile {
    /// What a unit of this kind is worth in its present health.
    pub fn worth_of(&self, unit: Unit) -> f32 {
        if unit.actor().is_copy() {
            return self.worth * LEAST_WORTH;
        }
        let health = f32::from(unit.hp().0) / f32::from(unit.max_hp().0);
        let kept = self.legacy.max(if self.is(Traits::BUILDING) { 0.0 } else { LEAST_WORTH });
        self.worth * (kept + (1.0 - kept) * health)
    }
}

impl<'a> Piece<'a> {
    #[inline]
    pub(super) fn of(unit: Unit<'a>, viewer: Side, almanac: &'a Almanac) -> Self {
        let (profile, at) = (&almanac[unit.kind()], Place::of(unit.position(), viewer));
        let hp = f32::from(unit.hp().0) + f32::from(unit.shield().0);
        let worth = if unit.is_tower() { 0.0 } else { profile.worth_of(unit) };
        let kind = unit.actor().card().map_or(Features::TOWER, |card| profile.features | Features::of_card(card));
        let features = (kind | Features::of_layer(unit.is_flying())).placed(at);
        Self { unit, profile, at, hp, worth, features, viewer }
    }

    /// Whether it is on the air layer.
    pub fn is_flying(&self) -> bool {
        self.features.contains(Features::AIR)
    }

    /// Where it will be after some seconds, if it goes on as it is.
    pub fn after(&self, seconds: f32) -> Place {
        let unit = self.unit;
        if self.profile.speed == 0.0 || unit.is_attacking() || unit.is_stunned() {
            return self.at;
        }
        let walking = if unit.is_deploying() { (seconds - self.profile.deploy / 2.0).max(0.0) } else { seconds };
        let heading = Place::of_vector(self.viewer.oriented(unit.facing()));
        self.at.toward(self.at + heading, self.profile.speed * walking)
    }
}
