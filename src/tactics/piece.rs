//! One unit, as a player reads it.

use super::{Almanac, Features, Place, UnitProfile};
use crate::rows::Traits;
use crate::{CardId, Side, Unit, UnitKind};

/// The share of its worth that a troop keeps on its last hit point, since it still hits as hard.
const LEAST_WORTH: f32 = 0.2;
/// The time that a deploy or a stun is taken to have left.
const IDLE_SECONDS: f32 = 0.5;

/// A unit on the [`Board`](super::Board).
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    /// The unit itself, unless it is one of the player's whose play is still waiting.
    pub unit: Option<Unit<'a>>,
    /// The card whose play led to it. A tower has none.
    pub card: Option<CardId>,
    /// Its kind.
    pub kind: UnitKind,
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
    /// The seconds by which it is ahead of its unit.
    lead: f32,
    /// How far it can walk before it stops to attack, if that is known.
    room: f32,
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
    #[inline(always)]
    pub(super) fn of(unit: Unit<'a>, viewer: Side, almanac: &'a Almanac) -> Self {
        let (profile, at) = (&almanac[unit.kind()], Place::of(unit.position(), viewer));
        let hp = f32::from(unit.hp().0) + f32::from(unit.shield().0);
        let worth = if unit.is_tower() { 0.0 } else { profile.worth_of(unit) };
        let card = unit.actor().card();
        let fixed = card.map_or(Features::TOWER, |card| profile.features | Features::of_card(card));
        let (kind, features) = (unit.kind(), (fixed | Features::of_layer(unit.is_flying())).placed(at));
        Self { unit: Some(unit), card, kind, profile, at, hp, worth, features, viewer, lead: 0.0, room: f32::INFINITY }
    }

    /// A unit that a waiting play of the viewer will put down.
    pub(super) fn expected(
        card: CardId,
        kind: UnitKind,
        almanac: &'a Almanac,
        at: Place,
        growth: f32,
        viewer: Side,
    ) -> Self {
        let profile = &almanac[kind];
        let layer = Features::of_layer(profile.is(Traits::FLYING));
        let features = (profile.features | Features::of_card(card) | layer).placed(at);
        let (hp, worth) = (profile.hp * growth, profile.worth);
        Self {
            unit: None,
            card: Some(card),
            kind,
            profile,
            at,
            hp,
            worth,
            features,
            viewer,
            lead: 0.0,
            room: f32::INFINITY,
        }
    }

    /// Its hit points, without its shield.
    pub(crate) fn bare_hp(&self) -> f32 {
        self.unit.map_or(self.hp, |unit| self.hp.min(unit.hp().0.into()))
    }

    /// About how many seconds pass before it acts.
    pub(super) fn idle_seconds(&self) -> f32 {
        let is_idle = self.unit.is_none_or(|unit| unit.is_deploying() || unit.is_stunned());
        if is_idle { (IDLE_SECONDS - self.lead).max(0.0) } else { 0.0 }
    }

    /// Whether it is on the air layer.
    pub fn is_flying(&self) -> bool {
        self.features.contains(Features::AIR)
    }

    /// Its unit, if that is free to walk.
    #[inline]
    fn walker(&self) -> Option<Unit<'a>> {
        self.unit.filter(|unit| self.profile.speed > 0.0 && !unit.is_attacking() && !unit.is_stunned())
    }

    /// Where it will be after some seconds, if it goes on as it is.
    pub fn after(&self, seconds: f32) -> Place {
        self.walker().map_or(self.at, |unit| self.walked(unit, seconds))
    }

    #[inline(always)]
    fn walked(&self, unit: Unit, seconds: f32) -> Place {
        if self.room <= 0.0 {
            return self.at;
        }
        let deploying = (self.profile.deploy / 2.0 - self.lead).max(0.0);
        let walking = if unit.is_deploying() { (seconds - deploying).max(0.0) } else { seconds };
        let heading = Place::of_vector(self.viewer.oriented(unit.facing()));
        self.at.toward(self.at + heading, (self.profile.speed * walking).min(self.room))
    }

    /// Walks it on for some seconds, but no further than into range of its target or of one of these towers.
    pub(super) fn advance(&mut self, seconds: f32, towers: &[Piece], almanac: &Almanac) {
        if let Some(unit) = self.walker() {
            let from = self.at;
            let target = unit.target().map(|it| (Place::of(it.position(), self.viewer), almanac[it.kind()].radius));
            let bodies = towers.iter().map(|tower| (tower.at, tower.profile.radius)).chain(target);
            let gaps = bodies.map(|(at, radius)| from.distance(at) - radius - self.profile.reach);
            self.room = gaps.fold(self.room, f32::min);
            self.at = self.walked(unit, seconds).in_arena();
            self.room -= from.distance(self.at);
            self.features = self.features.placed(self.at);
        }
        self.lead = seconds;
    }

    /// Takes off hit points, and worth in proportion.
    pub(super) fn wound(&mut self, damage: f32) {
        let left = (self.hp - damage).max(0.0);
        self.worth *= left / self.hp.max(1.0);
        self.hp = left;
    }
}
