//! What a card is good for.

use super::effects::{Effects, Strike, Struck};
use super::{Blast, UnitProfile};
use crate::rows::{CardKind, Territory, Traits};
use crate::{CardId, Tables, UnitKind};

/// The level 1 hit points from which a troop is a tank. A Knight has 690, and a Giant 1,550.
pub(super) const TANK_HP: f32 = 1150.0;
/// The level 1 damage a second under which a troop is no danger to a tower.
const HARMLESS_DPS: f32 = 25.0;

/// The part that a card plays, as its figures suggest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A slow, tough troop that walks to the tower while others shelter behind it.
    Tank,
    /// A slow, tough troop that fights what it meets.
    Bruiser,
    /// A lighter troop that goes for buildings.
    Raider,
    /// Troops that arrive at the enemy's tower by tunnel or spell.
    Infiltrator,
    /// A building that reaches a tower from its own half.
    Siege,
    /// A building that makes elixir.
    Collector,
    /// Any other building.
    Fort,
    /// A troop with a long range.
    Shooter,
    /// Any other troop.
    Fighter,
    /// A spell that helps or copies friends.
    Boost,
    /// Any other spell.
    Spell,
}

/// What a card is good for.
#[derive(Clone, Debug, PartialEq)]
pub struct CardProfile {
    /// The part that it plays.
    pub role: Role,
    /// The kinds of unit that it puts down or summons, and how many of each.
    pub units: Vec<(UnitKind, f32)>,
    /// What it does where it lands, if it is a spell that hurts.
    pub blast: Option<Blast>,
    /// The radius in which it helps or copies friends.
    pub boost_radius: f32,
    /// What its blast is made of, for a victim that is alone.
    strikes: Vec<Strike>,
}

impl CardProfile {
    pub(super) fn of(tables: &Tables, card: CardId, profiles: &[UnitProfile]) -> Self {
        let row = &tables[card];
        let effects = Effects::of(tables, &tables[row.reactions]);
        let mut units: Vec<(UnitKind, f32)> = Vec::new();
        for (kind, count) in tables[row.members].iter().map(|member| (member.unit, 1.0)).chain(effects.spawns) {
            match units.iter_mut().find(|(known, _)| *known == kind) {
                Some((_, total)) => *total += count,
                None => units.push((kind, count)),
            }
        }
        let stays_home = row.territory == Territory::Unguarded;
        let blast = Some(Blast { stays_home, ..effects.blast })
            .filter(|blast| row.kind == CardKind::Spell && blast.damage > 0.0);
        let role = match units.first().map(|&(kind, count)| (&profiles[kind.index()], count)) {
            _ if row.kind == CardKind::Spell && effects.boost_radius > 0.0 => Role::Boost,
            Some(_) if blast.is_none() && !stays_home => Role::Infiltrator,
            Some((unit, count)) if blast.is_none() => role_of(unit, count),
            _ => Role::Spell,
        };
        let strikes = blast.map(|_| Effects::on(1, tables, &tables[row.reactions]).strikes).unwrap_or_default();
        Self { role, units, blast, boost_radius: effects.boost_radius, strikes }
    }

    /// Each blow of its blast on a lone victim, at the percentage of a level.
    pub(crate) fn blows<'a>(
        &'a self,
        tables: &'a Tables,
        percent: i16,
        victim: Struck,
    ) -> impl Iterator<Item = i32> + 'a {
        self.strikes.iter().flat_map(move |strike| strike.blows(tables, percent, victim))
    }
}

fn role_of(unit: &UnitProfile, count: f32) -> Role {
    let is_heavy = unit.hp + unit.extra_hp >= TANK_HP && unit.speed < 1.5;
    match (unit.is(Traits::BUILDING), unit.is(Traits::IGNORES_TROOPS)) {
        (true, _) if unit.earns => Role::Collector,
        (true, _) if unit.is_siege() => Role::Siege,
        (true, _) => Role::Fort,
        (false, true) if is_heavy => Role::Tank,
        (false, true) if unit.dps() * count > HARMLESS_DPS => Role::Raider,
        _ if is_heavy => Role::Bruiser,
        _ if unit.is_ranged() => Role::Shooter,
        _ => Role::Fighter,
    }
}
