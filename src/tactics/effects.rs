//! What a chain of reactions comes to in all.

use super::{seconds, tiles, tiles_a_second};
use crate::rows::{Basis, Course, Deed, Filter, Impact, Layers, Pick, Query, Reaction, Shape, StatusFlags, Trigger};
use crate::{Hp, ProjectileKind, Tables, Ticks, UnitKind};

/// Data may chain reactions in a circle, and no built-in card goes deeper than this.
const DEEPEST: u8 = 4;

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
pub(super) struct Effects {
    pub blast: Blast,
    pub spawns: Vec<(UnitKind, f32)>,
    /// Below zero, the enemy gets it.
    pub elixir: f32,
    /// The radius in which it helps or copies friends.
    pub boost_radius: f32,
    pub kills_itself: bool,
}

/// How a reaction was come to.
#[derive(Clone, Copy)]
struct Path {
    times: f32,
    delay: f32,
    depth: u8,
}

impl Effects {
    pub fn of<'a>(tables: &Tables, reactions: impl IntoIterator<Item = &'a Reaction>) -> Self {
        let mut effects = Self::default();
        for reaction in reactions {
            effects.add_reaction(tables, reaction, Path { times: 1.0, delay: 0.0, depth: 0 });
        }
        effects
    }

    pub fn of_shot(tables: &Tables, kind: ProjectileKind) -> Self {
        let mut effects = Self::default();
        effects.add_shot(tables, kind, Path { times: 1.0, delay: 0.0, depth: 0 });
        effects
    }

    fn add_reaction(&mut self, tables: &Tables, reaction: &Reaction, mut path: Path) {
        // Of reactions that depend on the number of victims, the one for a pair stands for all.
        let [least, most] = reaction.victim_count;
        if path.depth > DEEPEST || !(least..=most).contains(&2) {
            return;
        }
        let (victims, ages) = (&reaction.victims, reaction.ages);
        let repeats = if reaction.trigger == Trigger::Age { ages.times } else { 1 };
        path.depth += 1;
        path.delay += seconds(reaction.delay) + seconds(ages.first);
        if victims.filter.contains(Filter::FRIENDS) {
            self.boost_radius = self.boost_radius.max(tiles(victims.radius));
            return;
        }
        let is_once_each = victims.filter.contains(Filter::ONCE);
        if victims.pick != Pick::All {
            self.blast.most_victims = Some(victims.count.saturating_mul(if is_once_each { repeats } else { 1 }));
        }
        let lasts = f32::from(ages.every.0) / 1000.0 * f32::from(repeats.saturating_sub(1));
        path.times *= if is_once_each { 1.0 } else { f32::from(repeats) };
        for action in &tables[reaction.actions] {
            match action.deed() {
                Deed::Hit(impact) => {
                    let renewals = seconds(tables[impact].status_time) * f32::from(repeats.saturating_sub(1));
                    self.add_hit(tables, &tables[impact], victims, path, lasts.min(renewals));
                }
                Deed::Launch(launch) => {
                    let launch = &tables[launch];
                    if launch.course == Course::FromKing {
                        self.blast.flight_speed = Some(tiles_a_second(tables[launch.projectile].speed));
                    }
                    self.blast.radius = self.blast.radius.max(tiles(victims.radius));
                    self.add_shot(tables, launch.projectile, path);
                }
                Deed::Area(area) => {
                    tables[tables[area].reactions].iter().for_each(|next| self.add_reaction(tables, next, path));
                }
                Deed::Spawn(spawn) => {
                    self.spawns.push((tables[spawn].unit, f32::from(tables[spawn].count) * path.times));
                }
                Deed::Pull { .. } => self.blast.hold = self.blast.hold.max(lasts),
                Deed::Elixir { thousandths } => self.elixir += f32::from(thousandths) / 1000.0,
                _ => {}
            }
        }
    }

    fn add_shot(&mut self, tables: &Tables, kind: ProjectileKind, path: Path) {
        let shot = &tables[kind];
        if shot.flight.sweeps() {
            self.blast.roll = tiles(shot.travel);
        }
        // About half of a fan meets any one target.
        let pellets = tables[shot.fan].len().div_ceil(2).max(1) as f32;
        self.add_hit(tables, &shot.impact, &shot.victims, Path { times: path.times * pellets, ..path }, 0.0);
        tables[shot.reactions].iter().for_each(|next| self.add_reaction(tables, next, path));
    }

    /// A status that is landed again and again for `lasts` seconds runs that much longer, and no harder.
    fn add_hit(&mut self, tables: &Tables, impact: &Impact, victims: &Query, path: Path, lasts: f32) {
        if victims.shape == Shape::Itself {
            self.kills_itself |= impact.basis == Basis::FullHitpoints;
            return;
        }
        let (earlier_damage, blast) = (self.blast.damage, &mut self.blast);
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
            blast.hits_air |= victims.layers != Layers::Ground;
            if earlier_damage == 0.0 {
                blast.delay = path.delay;
            }
        }
    }
}

/// A crown tower takes its own figure or, if that is negative, a share.
fn on_tower(damage: f32, percent: i16, figure: Hp) -> f32 {
    if figure < Hp::ZERO { damage * f32::from(percent) / 100.0 } else { figure.0.into() }
}
