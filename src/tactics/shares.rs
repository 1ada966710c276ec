//! What a card can hit, and what part of its cost each of its units stands for.

use super::{Almanac, Piece, Struck, UnitProfile};
use crate::rows::{Scale, Traits};
use crate::{CardId, Tables, View};

/// The layers that a card can hurt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reach {
    pub air: bool,
    pub ground: bool,
}

impl Almanac {
    /// The layers that a card's spell or any of its units can hurt.
    pub(crate) fn reach(&self, card: CardId) -> Reach {
        let (blast, units) = (self[card].blast.as_ref(), &self[card].units);
        let targets = |layer| units.iter().any(|&(kind, _)| self[kind].is(layer));
        Reach {
            air: blast.is_some_and(|blast| blast.hits_air) || targets(Traits::TARGETS_AIR),
            ground: blast.is_some() || targets(Traits::TARGETS_GROUND),
        }
    }

    /// Whether a card puts down units that fly and make no others, in each of its variants.
    pub(crate) fn makes_only_flyers(&self, tables: &Tables, card: CardId) -> bool {
        let flies = |unit: &UnitProfile| unit.is(Traits::FLYING) && unit.extra_hp == 0.0;
        tables
            .variants(card)
            .map(|variant| &self[variant].units)
            .all(|units| !units.is_empty() && units.iter().all(|&(kind, _)| flies(&self[kind])))
    }

    /// A unit's share of the cost of its card: each of three Minions is one elixir. A unit that another made, or
    /// that is yet to land, has the worth of its kind.
    pub(crate) fn share(&self, tables: &Tables, piece: &Piece) -> f32 {
        let Some(unit) = piece.unit else { return piece.worth };
        let (kind, worth) = (unit.kind(), piece.profile.worth);
        let is_member = |&card: &CardId| self[card].units.iter().any(|&(member, _)| member == kind);
        unit.actor().card().and_then(|card| tables.in_form(card, unit.actor().form())).filter(is_member).map_or(
            worth,
            |card| {
                let all: f32 = self[card].units.iter().map(|&(member, count)| self[member].worth * count).sum();
                f32::from(tables[card].elixir) * worth / all
            },
        )
    }

    /// A unit's [share](Self::share), times the fraction of its hit points that it has left.
    pub(crate) fn share_left(&self, tables: &Tables, piece: &Piece) -> f32 {
        self.share(tables, piece) * piece.bare_hp() / piece.unit.map_or(piece.hp, |unit| unit.max_hp().0.into())
    }

    /// What one of a player's spells takes off a lone crown tower, in the form that it has in the hand.
    pub(crate) fn tower_damage(&self, view: &View, spell: CardId) -> Option<f32> {
        let percent = view.tables().rules().percent(Scale::Card, view.level(spell));
        let (row, quoted) = (&view.tables()[spell], || view.quote(spell).map_or(spell, |quote| quote.form));
        let is_always_itself = self[spell].blast.is_some() && row.evolution.get().or(row.hero.get()).is_none();
        let form = if is_always_itself { spell } else { quoted() };
        self[form].blast.map(|_| self[form].blows(view.tables(), percent, Struck::Tower).sum::<i32>() as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Catalog, Setup, Side, Tile};

    #[test]
    fn a_spells_damage_to_a_tower_is_what_a_cast_takes_off_one() {
        let catalog = Catalog::built_in();
        let (mut engine, almanac) = (catalog.engine(), Almanac::new(catalog.tables()));
        for name in
            ["Fireball", "Arrows", "Rocket", "Poison", "Earthquake", "Lightning", "Vines", "Void", "Zap", "Tornado"]
        {
            for level in [9, 11, 14] {
                let (spell, mut battle) =
                    (catalog.card(name).unwrap(), engine.start(&Setup::sandbox().level(level)).unwrap());
                engine.advance(&mut battle, 100);
                let (whole, told) =
                    (battle.tower_hp(Side::Red), almanac.tower_damage(&engine.view(&battle, Side::Blue), spell));
                engine.play(&mut battle, Side::Blue, spell, Tile::new(2, 24)).unwrap();
                engine.advance(&mut battle, 300);
                assert_eq!(told, Some((whole - battle.tower_hp(Side::Red)) as f32), "{name} at level {level}");
            }
        }
    }

    #[test]
    fn vines_hold_three_troops_for_two_pulses_each() {
        let catalog = Catalog::built_in();
        let blast = Almanac::new(catalog.tables())[catalog.card("Vines").unwrap()].blast.unwrap();
        assert_eq!((blast.most_victims, blast.damage), (Some(3), 2.0 * 60.0));
    }
}
