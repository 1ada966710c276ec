//! The total effect of a chain of reactions.

use super::{seconds, tiles, tiles_a_second};
use crate::cards::walk::{Effect, Visitor, walk};
use crate::rows::{
    Basis, Course, Filter, Impact, Layers, Pick, ProjectileRow, Query, Reaction, Shape, StatusFlags, Traits, Trigger,
};
use crate::{Hp, ProjectileKind, Tables, Ticks, UnitKind};

const USUAL_VICTIMS: u16 = 2;

/// What a spell does where it lands, at level 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Blast {
    /// The damage to a troop that stays in it.
    pub damage: f32,
    /// The damage to a building.
    pub building_damage: f32,
    /// The damage to a crown tower.
    pub tower_damage: f32,
    /// Its radius, or half its width if it rolls.
    pub radius: f32,
    /// How far forward it rolls.
    pub roll: f32,
    /// The most units that it hits, if it picks them.
    pub most_victims: Option<u16>,
    /// Whether it reaches the air layer.
    pub hits_air: bool,
    /// Whether it is taken to be played on the player's own half only.
    pub stays_home: bool,
    /// How long it stuns, pulls or pushes its victims.
    pub hold: f32,
    /// The time until it first hurts, less any flight.
    pub delay: f32,
    /// The speed of its flight from the King Tower, if it has one.
    pub flight_speed: Option<f32>,
}

/// The sum of some reactions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    pub blast: Blast,
    pub spawns: Vec<(UnitKind, f32)>,
    /// Below zero, the enemy gets it.
    pub elixir: f32,
    /// The radius in which it helps or copies friends.
    pub boost_radius: f32,
    pub kills_itself: bool,
    /// What its blast is made of.
    pub strikes: Vec<Strike>,
}

/// An impact that reaches a victim so many times, and the pulses of the status that it leaves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Strike {
    pub impact: Impact,
    pub times: u32,
    pub pulses: u32,
    pub hits_air: bool,
}

/// What a [`Strike`] lands on.
#[derive(Clone, Copy)]
pub(crate) enum Struck {
    Unit(Traits),
    Tower,
}

impl Strike {
    /// Each blow that it deals, at the percentage of a level.
    pub fn blows(&self, tables: &Tables, percent: i16, victim: Struck) -> impl Iterator<Item = i32> + use<> {
        let Self { impact, times, pulses, hits_air } = *self;
        let damage = |impact: Impact, building_percent| match victim {
            Struck::Tower => impact.on_tower(),
            Struck::Unit(traits) if traits.contains(Traits::BUILDING) => impact.damage.percent(building_percent),
            Struck::Unit(_) => impact.damage,
        };
        let hit = (impact.basis == Basis::Level).then(|| damage(impact.scaled(percent), 100));
        let pulse = impact
            .status
            .get()
            .map(|status| damage(tables[status].pulse_impact(percent), tables[status].building_percent));
        let reaches = hits_air || !matches!(victim, Struck::Unit(traits) if traits.contains(Traits::FLYING));
        let repeated =
            move |(blow, count): (Option<Hp>, u32)| blow.filter(|_| reaches).into_iter().cycle().take(count as usize);
        [(hit, times), (pulse, pulses)].into_iter().flat_map(repeated).map(|blow| blow.0.into())
    }
}

/// Adds up the [`Effects`] that a walk meets.
struct Adder<'a> {
    tables: &'a Tables,
    /// Some reactions depend on how many there are.
    victims: u16,
    sum: Effects,
}

/// When and how often a reaction goes off.
#[derive(Clone, Copy)]
struct Timing {
    /// How often it reaches one victim, the repeats of the reactions that led to it included.
    times: f32,
    /// The seconds until it first goes off.
    delay: f32,
    /// How often it goes off again after that.
    repeats: f32,
    /// The seconds from its first time to its last.
    lasts: f32,
    /// How many reactions led to it.
    depth: u8,
}

impl Timing {
    const AT_ONCE: Self = Self { times: 1.0, delay: 0.0, repeats: 0.0, lasts: 0.0, depth: 0 };
}

impl Effects {
    /// How many shots and areas deep a sum goes, which bounds its cost. No built-in card goes deeper.
    pub const DEEPEST: u8 = 4;

    pub fn of<'a>(tables: &Tables, reactions: impl IntoIterator<Item = &'a Reaction>) -> Self {
        Self::on(USUAL_VICTIMS, tables, reactions)
    }

    pub fn on<'a>(victims: u16, tables: &Tables, reactions: impl IntoIterator<Item = &'a Reaction>) -> Self {
        let mut adder = Adder { tables, victims, sum: Self::default() };
        walk(tables, reactions, Timing::AT_ONCE, &mut adder);
        adder.sum
    }

    pub fn of_shot(tables: &Tables, kind: ProjectileKind) -> Self {
        let mut adder = Adder { tables, victims: USUAL_VICTIMS, sum: Self::default() };
        adder.shot(&tables[kind], Timing::AT_ONCE);
        walk(tables, &tables[tables[kind].reactions], Timing::AT_ONCE, &mut adder);
        adder.sum
    }

    /// A status that is renewed for `lasts` seconds runs that much longer, but does not stack.
    fn add_hit(&mut self, tables: &Tables, impact: &Impact, victims: &Query, path: Timing, lasts: f32) {
        if victims.shape == Shape::Itself {
            self.kills_itself |= impact.basis == Basis::FullHitpoints;
            return;
        }
        // An area's reactions share their list of those that they reach once each.
        if victims.filter.contains(Filter::ONCE) && self.strikes.iter().any(|other| other.impact == *impact) {
            return;
        }
        let (earlier_damage, blast) = (self.blast.damage, &mut self.blast);
        let hits_air = victims.layers != Layers::Ground;
        let mut strike = Strike { impact: *impact, times: path.times as u32, pulses: 0, hits_air };
        if impact.basis == Basis::Level {
            let damage = f32::from(impact.damage.0);
            blast.damage += damage * path.times;
            blast.building_damage += damage * path.times;
            blast.tower_damage += on_tower(damage, impact.tower_percent, impact.tower_damage) * path.times;
        }
        if let Some(status) = impact.status.get().map(|status| &tables[status]) {
            let time = (lasts + seconds(impact.status_time)).min(seconds(impact.status_last_age));
            if status.pulse > Ticks::ZERO && status.per_second > Hp::ZERO {
                let pulses = (time / seconds(status.pulse)).floor();
                let pulse = f32::from(status.per_second.0) * seconds(status.pulse);
                strike.pulses = pulses as u32;
                blast.damage += pulse * pulses;
                blast.building_damage += pulse * pulses * f32::from(status.building_percent) / 100.0;
                blast.tower_damage += on_tower(pulse, status.tower_percent, status.tower_damage) * pulses;
            }
            if status.flags.contains(StatusFlags::STUNS) {
                blast.hold = blast.hold.max(time);
            }
        }
        if blast.damage > earlier_damage {
            blast.radius = blast.radius.max(tiles(victims.radius));
            blast.hold = blast.hold.max(tiles(impact.push) / 2.0);
            blast.hits_air |= hits_air;
            self.strikes.push(strike);
            if earlier_damage == 0.0 {
                blast.delay = path.delay;
            }
        }
    }
}

impl Visitor for Adder<'_> {
    type Path = Timing;

    fn reaction(&mut self, reaction: &Reaction, path: Timing) -> Option<Timing> {
        let [least, most] = reaction.victim_count;
        if path.depth > Effects::DEEPEST || !(least..=most).contains(&self.victims) {
            return None;
        }
        let (victims, ages) = (&reaction.victims, reaction.ages);
        if victims.filter.contains(Filter::FRIENDS) {
            self.sum.boost_radius = self.sum.boost_radius.max(tiles(victims.radius));
            return None;
        }
        let times = if reaction.trigger == Trigger::Age { ages.times } else { 1 };
        let is_once_each = victims.filter.contains(Filter::ONCE);
        if victims.pick != Pick::All {
            let most = &mut self.sum.blast.most_victims;
            let over_time = victims.count.saturating_mul(times).saturating_add(most.unwrap_or(0));
            *most = Some(if is_once_each { over_time } else { victims.count });
        }
        let repeats = f32::from(times.saturating_sub(1));
        Some(Timing {
            times: path.times * if is_once_each { 1.0 } else { f32::from(times) },
            delay: path.delay + (seconds(reaction.delay) + seconds(ages.first)),
            repeats,
            lasts: f32::from(ages.every.0) / 1000.0 * repeats,
            depth: path.depth + 1,
        })
    }

    fn effect(&mut self, effect: Effect, reaction: &Reaction, path: Timing) {
        let (tables, sum) = (self.tables, &mut self.sum);
        match effect {
            Effect::Hit(impact) => {
                let renewals = seconds(impact.status_time) * path.repeats;
                sum.add_hit(tables, impact, &reaction.victims, path, path.lasts.min(renewals));
            }
            Effect::Launch(launch) => {
                if launch.course == Course::FromKing {
                    sum.blast.flight_speed = Some(tiles_a_second(tables[launch.projectile].speed));
                }
                sum.blast.radius = sum.blast.radius.max(tiles(reaction.victims.radius));
            }
            Effect::Spawn(spawn) => sum.spawns.push((spawn.unit, f32::from(spawn.count) * path.times)),
            Effect::Pull => sum.blast.hold = sum.blast.hold.max(path.lasts),
            Effect::Elixir { thousandths } => sum.elixir += f32::from(thousandths) / 1000.0,
            Effect::Area(_) | Effect::Become(_) | Effect::Afflict(_) => {}
        }
    }

    fn shot(&mut self, shot: &ProjectileRow, path: Timing) {
        if shot.flight.sweeps() {
            self.sum.blast.roll = tiles(shot.travel);
        }
        // About half of a fan meets any one target.
        let pellets = self.tables[shot.fan].len().div_ceil(2).max(1) as f32;
        self.sum.add_hit(self.tables, &shot.impact, &shot.victims, Timing { times: path.times * pellets, ..path }, 0.0);
    }
}

/// A crown tower takes its own figure or, if that is negative, a share.
fn on_tower(damage: f32, percent: i16, figure: Hp) -> f32 {
    if figure < Hp::ZERO { damage * f32::from(percent) / 100.0 } else { figure.0.into() }
}
