//! A rough forecast of the defence of one lane, far cheaper than running the battle.
//!
//! Units of a kind that stand together are one squad. In steps of a second, each squad walks straight at the nearest
//! foe that it can see and hit, and wears that down at a steady rate.

mod band;

use arrayvec::ArrayVec;
use fearless_simd::{Level, Simd, dispatch};

use super::{Blast, Board, Lane, Piece, Place, UnitProfile};
use crate::CardId;
use crate::rows::Traits;
use band::{Band, LANES};

const SQUADS: usize = 6;
const STEPS: usize = 12;
/// Units with a smaller `y` take part.
const FIELD_DEPTH: f32 = 21.0;
/// The square of the distance within which units of a kind are one squad.
const SQUAD_SPREAD: f32 = 16.0;
/// The share of a melee crowd, beyond its first unit, that gets at the target.
const CROWDING: f32 = 0.85;

/// The enemies that threaten a lane, and what defends it.
#[derive(Clone)]
pub struct Skirmish<'a> {
    attackers: ArrayVec<Squad<'a>, SQUADS>,
    /// The tower first. There is room for a card that is played as an answer.
    defenders: ArrayVec<Squad<'a>, LANES>,
}

/// How a [`Skirmish`] ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    /// The hit points that the tower loses.
    pub tower_damage: f32,
    /// The worth of the attackers that are left.
    pub attackers: f32,
    /// The worth of the defending troops that are left.
    pub troops: f32,
    /// The worth of the defending buildings that are left.
    pub buildings: f32,
    /// The part of that worth that can shell a tower across the river.
    pub sieges: f32,
}

#[derive(Clone, Copy)]
struct Squad<'a> {
    profile: &'a UnitProfile,
    at: Place,
    count: f32,
    /// The hit points of all its units, and of those that their deaths leave.
    hp: f32,
    /// The hit points of one of its units.
    body: f32,
    worth_per_hp: f32,
    /// Its level multiplier.
    growth: f32,
    /// The time until it acts.
    idle: f32,
}

impl<'a> Skirmish<'a> {
    /// The fight for a lane, if any enemy is coming down it.
    pub fn in_lane(board: &Board<'a>, lane: Lane) -> Option<Self> {
        let mut attackers = ArrayVec::new();
        for enemy in board.enemies.iter().filter(|enemy| Self::involves(enemy, lane)) {
            enlist(&mut attackers, Squad::of(board, enemy));
        }
        if attackers.is_empty() {
            return None;
        }
        let mut friends = ArrayVec::new();
        let is_central = |piece: &Piece| (piece.at.x - 9.0).abs() < 2.0 && piece.profile.speed == 0.0;
        for friend in board.friends.iter().filter(|friend| Self::involves(friend, lane) || is_central(friend)) {
            enlist(&mut friends, Squad::of(board, friend));
        }
        let mut defenders = ArrayVec::new();
        defenders.push(Squad { worth_per_hp: 0.0, ..Squad::of(board, board.tower(lane)?) });
        defenders.extend(friends);
        Some(Self { attackers, defenders })
    }

    /// Whether a unit takes part in the fight for a lane.
    pub fn involves(piece: &Piece, lane: Lane) -> bool {
        // One branch is mispredicted less often than two.
        (piece.at.y < FIELD_DEPTH) & (piece.at.lane() == lane)
    }

    /// Plays a card for the defenders.
    pub fn answer(&mut self, board: &Board<'a>, card: CardId, at: Place) {
        let growth = board.card_growth(card);
        if let Some(blast) = &board.almanac[card].blast {
            self.strike(blast, growth, at);
        }
        for &(kind, count) in &board.almanac[card].units {
            let profile = &board.almanac[kind];
            let idle = board.almanac[card].blast.map_or(0.0, |blast| blast.time_to(at)) + profile.deploy;
            let body = (profile.hp + profile.extra_hp) * growth;
            let worth_per_hp = profile.worth / body;
            let squad = Squad { profile, at, count, hp: body * count, body, worth_per_hp, growth, idle };
            let _overlooked = self.defenders.try_push(squad);
        }
    }

    /// Casts a spell on the attackers, who are taken to come on toward the tower until it lands.
    fn strike(&mut self, blast: &Blast, growth: f32, aim: Place) {
        let tower = self.defenders[0].at;
        for squad in &mut self.attackers {
            let walk = (squad.profile.speed * blast.time_to(aim)).min(squad.at.distance(tower));
            let is_covered = |at| blast.covers(aim, at, squad.profile.radius);
            let damage = blast.damage_to(squad.profile.traits) * growth;
            if damage > 0.0 && (is_covered(squad.at) || is_covered(squad.at.toward(tower, walk))) {
                squad.hp -= damage * squad.count.min(blast.most_victims.map_or(f32::MAX, f32::from));
                squad.idle += blast.hold;
            }
        }
        self.attackers.retain(|squad| squad.hp > 0.0);
    }

    /// Plays the fight to its end, or for twelve seconds.
    pub fn forecast(mut self) -> Forecast {
        let tower = self.defenders[0];
        dispatch!(Level::new(), simd => self.fight(simd));
        let worth = |squads: &[Squad], counts: fn(&Squad) -> bool| {
            squads.iter().filter(|squad| counts(squad)).map(|squad| squad.hp.max(0.0) * squad.worth_per_hp).sum()
        };
        Forecast {
            tower_damage: tower.hp - self.defenders[0].hp,
            attackers: worth(&self.attackers, |_| true),
            troops: worth(&self.defenders, |squad| !squad.profile.is(Traits::BUILDING)),
            buildings: worth(&self.defenders, |squad| squad.profile.is(Traits::BUILDING)),
            sieges: worth(&self.defenders, |squad| squad.profile.is_siege()),
        }
    }

    #[inline(always)]
    fn fight(&mut self, simd: impl Simd) {
        let (mut attackers, mut defenders) =
            (Band::new(simd, &mut self.attackers), Band::new(simd, &mut self.defenders));
        for _ in 0..STEPS {
            // Both sides strike with the strength that they had at the start of the step.
            let (alive, mut before) = (attackers.alive, [0.0; SQUADS]);
            if alive == 0 {
                break;
            }
            before.iter_mut().zip(&*attackers.squads).for_each(|(hp, squad)| *hp = squad.hp);
            defenders.act(defenders.alive, &mut attackers, None, |_, squad| squad.standing(squad.hp));
            attackers.act(alive, &mut defenders, Some(0), |index, squad| {
                0.5 * (squad.standing(before[index]) + squad.standing(squad.hp))
            });
        }
    }
}

/// Adds a unit to a squad of its kind that is near, or else as a new squad.
fn enlist<'a>(squads: &mut ArrayVec<Squad<'a>, SQUADS>, recruit: Squad<'a>) {
    let is_alike = |squad: &&mut Squad| {
        std::ptr::eq(squad.profile, recruit.profile) && squad.at.distance_squared(recruit.at) < SQUAD_SPREAD
    };
    if let Some(squad) = squads.iter_mut().find(is_alike) {
        let worth = squad.hp * squad.worth_per_hp + recruit.hp * recruit.worth_per_hp;
        squad.count += 1.0;
        squad.hp += recruit.hp;
        squad.worth_per_hp = worth / squad.hp;
        squad.body = squad.hp / squad.count;
        squad.at = squad.at + (recruit.at - squad.at) * (1.0 / squad.count);
    } else {
        let _overlooked = squads.try_push(recruit);
    }
}

/// One instruction, where `f32::min` takes three. Each strike waits for a chain of these.
#[inline(always)]
fn at_most(value: f32, most: f32) -> f32 {
    if value < most { value } else { most }
}

#[inline(always)]
fn at_least(value: f32, least: f32) -> f32 {
    if value > least { value } else { least }
}

impl<'a> Squad<'a> {
    fn of(board: &Board, piece: &Piece<'a>) -> Self {
        let Piece { profile, at, worth, .. } = *piece;
        let growth = board.growth_of(piece, profile.damage_scale);
        let hp = piece.hp + profile.extra_hp * growth;
        let idle = piece.idle_seconds();
        Self { profile, at, count: 1.0, hp, body: hp, worth_per_hp: worth / hp, growth, idle }
    }

    /// About how many of its units are left with these hit points.
    #[inline(always)]
    fn standing(&self, hp: f32) -> f32 {
        let units = at_least(at_most(hp / self.body + 0.5, self.count), 1.0);
        if hp > 0.0 { units } else { 0.0 }
    }

    /// Fights for some time, with so many of its units.
    #[inline(always)]
    fn strike(&mut self, strength: f32, foe: &mut Squad, time: f32) {
        let profile = self.profile;
        let strikers = at_most(strength, 1.0) + at_least(strength - 1.0, 0.0) * CROWDING;
        let hit = at_most(profile.hit * self.growth, foe.body) * at_most(profile.crowd, foe.standing(foe.hp));
        if profile.is_one_shot {
            foe.hp -= hit * strength;
            self.hp = 0.0;
        } else {
            foe.hp -= (hit * profile.rate + profile.extra_dps * self.growth) * strikers * time;
        }
    }
}
