//! Where a spell does most.

use arrayvec::ArrayVec;

use super::board::PIECES;
use super::{Blast, Board, Piece, Place};
use crate::CardId;
use crate::rows::Traits;

/// Level 1 hit points of a tower that are as good as one elixir.
const CHIP_HP_AN_ELIXIR: f32 = 38.0;
/// How much damage counts when the unit survives it, compared with damage that destroys it.
const WOUND_SHARE: f32 = 0.7;
/// Victims may stray, so they must be expected this far inside the edge.
const AIM_MARGIN: f32 = 0.28;
/// The time from a rolling spell's play until it has got going.
const ROLL_SECONDS: f32 = 0.68;
/// A blast of a smaller radius cannot reach both Princess Towers.
const TWO_TOWER_RADIUS: f32 = 4.5;
const MOST_VICTIMS: usize = 24;

/// A place for a spell, and what it would do there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    /// Where to play it.
    pub at: Place,
    /// The worth of the harm that it does, to towers too.
    pub value: f32,
}

#[derive(Clone, Copy)]
struct Victim {
    at: Place,
    radius: f32,
    value: f32,
}

impl Blast {
    /// Whether it reaches a body when it is played at `aim`.
    pub fn covers(&self, aim: Place, body: Place, radius: f32) -> bool {
        self.reaches(aim, body, radius, AIM_MARGIN)
    }

    /// The same for a body that cannot stray, and so needs no margin.
    pub(crate) fn touches(&self, aim: Place, body: Place, radius: f32) -> bool {
        self.reaches(aim, body, radius, 0.0)
    }

    fn reaches(&self, aim: Place, body: Place, radius: f32, margin: f32) -> bool {
        let reach = self.radius + radius - margin;
        if self.roll > 0.0 {
            (body.x - aim.x).abs() <= reach && (-radius..=self.roll + radius).contains(&(body.y - aim.y))
        } else {
            aim.distance_squared(body) <= reach * reach
        }
    }

    /// Its level 1 damage to a troop or building with these traits.
    pub fn damage_to(&self, traits: Traits) -> f32 {
        if traits.contains(Traits::FLYING) && !self.hits_air {
            0.0
        } else if traits.contains(Traits::BUILDING) {
            self.building_damage
        } else {
            self.damage
        }
    }

    /// The time from its play until it hurts at a place.
    pub fn time_to(&self, place: Place) -> f32 {
        let flight = self.flight_speed.map_or(0.0, |speed| place.distance(Place::new(9.0, 3.0)) / speed);
        self.delay + flight + if self.roll > 0.0 { ROLL_SECONDS } else { 0.0 }
    }

    /// Where to play it so that it falls on a place, or rolls over that soon.
    pub fn aim_at(&self, place: Place) -> Place {
        let aim = if self.roll > 0.0 { place.ahead(-2.0) } else { place };
        if self.stays_home { aim.on_own_half() } else { aim }
    }

    /// The worth of what it does to a troop or building, if it can hurt that.
    #[inline]
    fn harm_to(&self, enemy: &Piece, growth: f32) -> Option<f32> {
        let damage = self.damage_to(enemy.profile.traits) * growth;
        let share = if damage >= enemy.hp { 1.0 } else { WOUND_SHARE * damage / enemy.hp };
        (damage > 0.0).then_some(enemy.worth * (1.0 - enemy.profile.legacy) * share)
    }

    fn harm_to_a_tower(&self) -> f32 {
        self.tower_damage / CHIP_HP_AN_ELIXIR
    }
}

impl<'a, const N: usize> Board<'a, N> {
    /// The harm of a spell that hit every enemy, and as many towers as it can. It is a cheap upper bound on the value
    /// of [`Board::best_aim`].
    pub(crate) fn most_harm(&self, spell: CardId) -> f32 {
        let (Some(blast), growth) = (&self.almanac[spell].blast, self.card_growth(spell)) else { return 0.0 };
        let towers = if blast.radius < TWO_TOWER_RADIUS { 1.0 } else { 2.0 };
        let harms = self.enemies.iter().filter_map(|enemy| blast.harm_to(enemy, growth));
        harms.sum::<f32>() + towers * blast.harm_to_a_tower()
    }

    /// Where a spell does most harm to the enemies that `counts` accepts, allowing for how far they will have walked.
    pub fn best_aim(&self, spell: CardId, counts: impl Fn(&Piece<'a>) -> bool) -> Option<Aim> {
        let (blast, growth) = (self.almanac[spell].blast.as_ref()?, self.card_growth(spell));
        let enemies = self.enemies.iter().take(PIECES).filter(|enemy| counts(enemy));
        let mut victims: ArrayVec<Victim, MOST_VICTIMS> =
            enemies.filter_map(|enemy| Victim::of(enemy, blast, growth)).take(MOST_VICTIMS - 2).collect();
        let units = victims.len();
        let value = blast.harm_to_a_tower();
        let princesses = self.enemy_towers.iter().skip(1);
        victims.extend(princesses.map(|tower| Victim { at: tower.at, radius: tower.profile.radius, value }));
        best_among(blast, &victims, units)
    }

    /// Where a spell covers the most elixir in those enemies, however little it would hurt them. Towers do not count.
    pub(crate) fn best_cover(&self, spell: CardId, counts: impl Fn(&Piece<'a>) -> bool) -> Option<Aim> {
        let blast = self.almanac[spell].blast.as_ref()?;
        let victim = |enemy: &Piece| {
            Some(Victim { value: self.almanac.share(self.view.tables(), enemy), ..Victim::of(enemy, blast, 1.0)? })
        };
        let enemies = self.enemies.iter().take(PIECES).filter(|enemy| counts(enemy));
        let victims: ArrayVec<Victim, MOST_VICTIMS> = enemies.filter_map(victim).take(MOST_VICTIMS).collect();
        best_among(blast, &victims, victims.len())
    }
}

/// Tries an aim at the cluster round each of up to six of the first `units` victims, and gives the best.
fn best_among(blast: &Blast, victims: &[Victim], units: usize) -> Option<Aim> {
    let seeds = victims[..units].iter().step_by(units / 6 + 1);
    let aims = seeds.map(|seed| {
        let at = blast.aim_at(centre_near(seed.at, victims, blast.radius));
        let covered = victims.iter().filter(|victim| blast.covers(at, victim.at, victim.radius));
        let value = covered.take(blast.most_victims.map_or(usize::MAX, usize::from)).map(|hit| hit.value).sum();
        Aim { at, value }
    });
    aims.reduce(|best, aim| if aim.value > best.value { aim } else { best })
}

impl Victim {
    fn of(enemy: &Piece, blast: &Blast, growth: f32) -> Option<Self> {
        let value = blast.harm_to(enemy, growth)?;
        Some(Self { at: enemy.after(blast.time_to(enemy.at)), radius: enemy.profile.radius, value })
    }
}

/// The middle of the box round the victims that one blast could share with the one at `seed`.
fn centre_near(seed: Place, victims: &[Victim], radius: f32) -> Place {
    let (mut low, mut high) = (seed, seed);
    for Victim { at, radius: body, .. } in victims {
        let span = 1.6 * radius + body;
        if seed.distance_squared(*at) <= span * span {
            low = Place::new(low.x.min(at.x), low.y.min(at.y));
            high = Place::new(high.x.max(at.x), high.y.max(at.y));
        }
    }
    (low + high) * 0.5
}
