//! A kind of unit, in the few figures that decide a fight.

use super::effects::Effects;
use super::{Features, seconds, tiles, tiles_a_second};
use crate::rows::{Condition, Reaction, Scale, Traits, Trigger, UnitRow};
use crate::{Tables, UnitKind};

/// The strength that one elixir buys at level 1. Strength is the square root of hit points times damage a second.
const STRENGTH_AN_ELIXIR: f32 = 70.0;
/// What a spawner makes in this many seconds counts as fighting beside it.
const SPAWN_SECONDS: f32 = 5.0;
const SHOOTER_REACH: f32 = 3.4;
const SIEGE_REACH: f32 = 10.0;
/// How many generations of spawned units count.
const GENERATIONS: u8 = 3;

/// A kind of unit, in the few figures that decide a fight. Hit points and damage are level 1 figures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnitProfile {
    /// What it is and does. A spawner also targets what its spawned units do.
    pub traits: Traits,
    /// Its hit points and shield.
    pub hp: f32,
    /// The hit points of the units that it spawns, while alive and at its death.
    pub extra_hp: f32,
    /// The damage of a usual attack on one target.
    pub hit: f32,
    /// Its attacks in a second.
    pub rate: f32,
    /// The damage a second of its spawned units and its riders.
    pub extra_dps: f32,
    /// How many of a crowd one attack hits.
    pub crowd: f32,
    /// Its range, from its centre to the target's edge.
    pub reach: f32,
    /// How far it sees, measured likewise.
    pub sight: f32,
    /// The radius of its body.
    pub radius: f32,
    /// Its walking speed.
    pub speed: f32,
    /// Its time to deploy.
    pub deploy: f32,
    /// Whether it dies when it attacks.
    pub is_one_shot: bool,
    /// Whether it makes elixir as time passes.
    pub earns: bool,
    /// Its worth at full health, with that of the units that its death leaves.
    pub worth: f32,
    /// The share of its worth that is in the units that its death leaves.
    pub legacy: f32,
    /// How its damage grows with level.
    pub damage_scale: Scale,
    pub(super) features: Features,
}

impl UnitProfile {
    pub(super) fn of(tables: &Tables, kind: UnitKind) -> Self {
        let profile = Self::with_offspring(tables, kind, GENERATIONS);
        Self { features: Features::of_kind(&profile), ..profile }
    }

    /// Whether it has any of these traits.
    pub fn is(&self, traits: Traits) -> bool {
        self.traits.intersects(traits)
    }

    /// Whether it fights from behind others.
    pub fn is_ranged(&self) -> bool {
        self.reach >= SHOOTER_REACH
    }

    /// Whether it is a building that reaches a tower from across the river.
    pub fn is_siege(&self) -> bool {
        self.is(Traits::BUILDING) && self.reach >= SIEGE_REACH
    }

    /// Whether it would attack a unit of that kind.
    pub fn can_hit(&self, other: &Self) -> bool {
        let (layer, blindness) = other.exposure();
        self.traits & (layer | blindness) == layer
    }

    /// The trait that a unit needs to hit it, and the one that it must lack.
    #[inline]
    pub(super) fn exposure(&self) -> (Traits, Traits) {
        let layer = if self.is(Traits::FLYING) { Traits::TARGETS_AIR } else { Traits::TARGETS_GROUND };
        (layer, if self.is(Traits::BUILDING) { Traits::IGNORES_BUILDINGS } else { Traits::IGNORES_TROOPS })
    }

    /// Its damage a second to one large target.
    pub fn dps(&self) -> f32 {
        self.hit * self.rate + self.extra_dps
    }

    fn with_offspring(tables: &Tables, kind: UnitKind, generations: u8) -> Self {
        let row = &tables[tables[kind].surfaces_as.get().unwrap_or(kind)];
        let mut profile = Self::alone(tables, row);
        let Some(younger) = generations.checked_sub(1) else { return profile };
        let offspring = |(kind, count)| (Self::with_offspring(tables, kind, younger), count);

        for (rider, count) in tables[row.seats].iter().map(|seat| offspring((seat.unit, 1.0))) {
            profile.extra_dps += rider.dps() * count;
        }
        for reaction in tables[row.reactions].iter().filter(|reaction| reaction.trigger == Trigger::Timer) {
            let waves = SPAWN_SECONDS * 1000.0 / f32::from(reaction.timer.pause.0).max(1000.0);
            for (young, count) in Effects::of(tables, [reaction]).spawns.into_iter().map(offspring) {
                profile.add_spawned(&young, count * waves * f32::from(reaction.timer.wave.max(1)));
            }
        }
        let own_worth = ((profile.hp + profile.extra_hp) * profile.dps()).sqrt() / STRENGTH_AN_ELIXIR;
        let mut heirs_worth = 0.0;
        for (heir, count) in on(tables, row, Trigger::Died).spawns.into_iter().map(offspring) {
            profile.extra_hp += (heir.hp + heir.extra_hp) * count;
            heirs_worth += heir.worth * count;
            if profile.is_one_shot || profile.dps() == 0.0 {
                // The units that its death leaves do its fighting.
                profile.add_weapons(&heir, count);
                (profile.is_one_shot, profile.rate) = (false, profile.rate.min(0.2));
            }
        }
        profile.worth = (own_worth + heirs_worth).max(0.1);
        profile.legacy = heirs_worth / (profile.worth + 1.0);
        profile
    }

    fn alone(tables: &Tables, row: &UnitRow) -> Self {
        let (attack, radius) = (&row.attack, tiles(row.radius));
        let (hit, crowd) = if row.is(Traits::ARMED) { hit_and_crowd(tables, row) } else { (0.0, 1.0) };
        let is_one_shot = on(tables, row, Trigger::Attacked).kills_itself;
        let charging = if row.is(Traits::CHARGES) { 1.5 } else { 1.0 };
        // A beam starts weak on each new target, so against small ones it is like a slow, heavy blow.
        let batch = if row.is(Traits::RAMPS) { 4.0 } else { 1.0 };
        Self {
            traits: row.traits,
            hp: f32::from(row.hitpoints.0) + f32::from(row.shield.0),
            extra_hp: 0.0,
            hit: hit * batch,
            rate: if is_one_shot { 1.0 } else { 1000.0 / f32::from(attack.period.0.max(50)) / batch },
            extra_dps: 0.0,
            crowd,
            reach: tiles(attack.range) + radius,
            sight: tiles(row.sight) + radius,
            radius,
            speed: tiles_a_second(row.speed) * charging,
            deploy: seconds(row.deploy),
            is_one_shot,
            earns: on(tables, row, Trigger::Income).elixir > 0.0,
            worth: 0.0,
            legacy: 0.0,
            damage_scale: row.damage_scale,
            features: Features::NONE,
        }
    }

    fn add_spawned(&mut self, young: &Self, count: f32) {
        self.extra_hp += young.hp * count;
        self.add_weapons(young, count);
    }

    fn add_weapons(&mut self, other: &Self, count: f32) {
        // Spawned units are alive for only part of a fight.
        self.extra_dps += other.dps() * count * 0.6;
        if !self.is(Traits::ARMED) {
            self.traits |= other.traits & (Traits::TARGETS_AIR | Traits::TARGETS_GROUND);
            (self.reach, self.sight) = (other.sight - 1.0, other.sight);
        }
    }
}

fn on(tables: &Tables, row: &UnitRow, trigger: Trigger) -> Effects {
    // What a death leaves only in a passing state is nothing to count on.
    let is_sure = |reaction: &Reaction| trigger != Trigger::Died || reaction.only_while.get().is_none();
    Effects::of(
        tables,
        tables[row.reactions].iter().filter(|reaction| reaction.trigger == trigger && is_sure(reaction)),
    )
}

fn hit_and_crowd(tables: &Tables, row: &UnitRow) -> (f32, f32) {
    let attack = &row.attack;
    let (plain, spread, others) = if let Some(shot) = attack.projectile.get() {
        let blast = Effects::of_shot(tables, shot).blast;
        (blast.damage, blast.radius + blast.roll / 10.0, tables[shot].chain_jumps)
    } else {
        let strikes = f32::from(attack.extra_strikes) + 1.0;
        (f32::from(attack.impact.damage.0) * strikes, tiles(attack.victims.radius), attack.extra_strikes)
    };
    let with_strokes = tables[attack.strokes].iter().map(|stroke| {
        let share = if stroke.condition == Condition::Progress { 0.5 } else { 0.25 };
        plain + (f32::from(stroke.impact.damage.0) - plain) * share
    });
    (with_strokes.fold(plain, f32::max), 1.0 + 2.0 * spread + f32::from(others))
}
