//! Which spell or hit kills what.

use serde::Serialize;

use crate::cards::Figures;
use crate::cards::walk::unit_kinds;
use crate::explain::as_text;
use crate::rows::{CardKind, Scale, TOP_LEVEL, Traits};
use crate::tactics::{Almanac, Struck};
use crate::{CardId, Catalog, Form, SetupError, UnitKind};

/// How many casts or hits it takes to kill each of some units.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Kills {
    /// The game version.
    pub game: &'static str,
    /// The level of the hitters.
    pub level: u8,
    /// The level of the victims.
    pub enemy_level: u8,
    /// The victims, the frailest first.
    pub victims: Vec<Victim>,
    /// The hitters, the weakest first.
    pub hitters: Vec<Hitter>,
}

/// A troop or a building, in full health.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Victim {
    pub unit: String,
    /// The first card that leads to it.
    pub card: String,
    pub hp: i16,
    pub shield: i16,
}

/// A spell, or a unit's ordinary hit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hitter {
    /// The card's name.
    pub card: String,
    /// Its form.
    #[serde(serialize_with = "as_text")]
    pub form: Form,
    /// The unit that hits, unless it is a spell.
    pub unit: Option<String>,
    /// What one cast or hit takes off a lone troop.
    pub damage: i32,
    /// Whether it also has other hits, as with a charge, a ramp or several shots at once.
    pub varies: bool,
    /// For each victim, the casts or hits that kill it, if any can.
    pub hits: Vec<Option<u32>>,
}

/// Why there is no table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum KillsError {
    #[error("{0} deals no damage by a spell or a hit")]
    Harmless(String),
    #[error("{0} puts no units on the board, so there is nothing to kill")]
    NoUnits(String),
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// The table for some cards or [forms](Catalog::variant), at the hitters' level and the victims'. With no victims it has
/// every unit. With no hitters it has every spell and, if there are victims, every unit's hit too.
///
/// A victim is taken to be alone, and to stay in a spell for as long as that lasts.
///
/// # Errors
/// If a hitter deals no damage, a victim has no units, or a level is out of range.
pub fn kills(catalog: &Catalog, hitters: &[CardId], victims: &[CardId], levels: [u32; 2]) -> Result<Kills, KillsError> {
    let (tables, almanac) = (catalog.tables(), Almanac::shared(catalog.tables()));
    let name = |card: CardId| catalog.name_in_form(card, tables[card].form);
    let figures = |level: u32| match u8::try_from(level) {
        Ok(level @ 1..=TOP_LEVEL) => Ok(Figures { tables, level }),
        _ => Err(SetupError::Level(level)),
    };
    let (own, enemy) = (figures(levels[0])?, figures(levels[1])?);
    let all: Vec<_> =
        tables.cards().flat_map(|card| Form::ALL.map(|form| tables.in_form(card, form))).flatten().collect();

    if let Some(&empty) = victims.iter().find(|&&card| unit_kinds(tables, card).is_empty()) {
        return Err(KillsError::NoUnits(name(empty)));
    }
    let mut targets: Vec<(UnitKind, Victim)> = Vec::new();
    for &card in if victims.is_empty() { &all } else { victims } {
        for kind in unit_kinds(tables, card) {
            let (row, unit, card) = (&tables[kind], catalog.unit_name(kind).to_owned(), catalog.name(card).to_owned());
            let [hp, shield] = [row.hitpoints, row.shield].map(|figure| enemy.scaled(figure, row.hitpoints_scale).0);
            let is_listed = |(other, victim): &(UnitKind, Victim)| {
                let flies_alike = tables[*other].is(Traits::FLYING) == row.is(Traits::FLYING);
                *other == kind || (flies_alike && (&victim.card, victim.hp, victim.shield) == (&card, hp, shield))
            };
            if hp > 0 && !targets.iter().any(is_listed) {
                targets.push((kind, Victim { unit, card, hp, shield }));
            }
        }
    }
    targets.sort_by_key(|(_, victim)| i32::from(victim.hp) + i32::from(victim.shield));

    let (maker, mut rows) =
        (Maker { catalog, almanac: &almanac, figures: own, targets: &targets }, Vec::<Hitter>::new());
    let usual = all.iter().filter(|&&card| tables[card].kind == CardKind::Spell || !victims.is_empty());
    for &card in hitters.iter().chain(usual.filter(|_| hitters.is_empty())) {
        let found = maker.spell(card).map_or_else(|| maker.hits(card, !hitters.is_empty()), |spell| vec![spell]);
        if found.is_empty() && !hitters.is_empty() {
            return Err(KillsError::Harmless(name(card)));
        }
        for hitter in found {
            if !rows.iter().any(|row| (&row.card, row.damage, &row.hits) == (&hitter.card, hitter.damage, &hitter.hits))
            {
                rows.push(hitter);
            }
        }
    }
    rows.sort_by_key(|hitter| hitter.damage);
    let victims = targets.into_iter().map(|(_, victim)| victim).collect();
    Ok(Kills { game: tables.game(), level: own.level, enemy_level: enemy.level, victims, hitters: rows })
}

struct Maker<'a> {
    catalog: &'a Catalog,
    almanac: &'a Almanac,
    figures: Figures<'a>,
    targets: &'a [(UnitKind, Victim)],
}

impl Maker<'_> {
    fn spell(&self, card: CardId) -> Option<Hitter> {
        let tables = self.figures.tables;
        self.almanac[card].blast.as_ref()?;
        let percent = tables.rules().percent(Scale::Card, self.figures.level);
        let blows = |traits| self.almanac[card].blows(tables, percent, Struck::Unit(traits));
        Some(self.hitter(card, None, blows(Traits::empty()).sum(), |kind| blows(tables[kind].traits).collect()))
    }

    /// Those of the units that a card puts down or, if it was asked for, leads to at all.
    fn hits(&self, card: CardId, was_named: bool) -> Vec<Hitter> {
        let tables = self.figures.tables;
        let put_down = || tables[tables[card].members].iter().map(|member| member.unit).collect();
        let hit = |kind: UnitKind| {
            let (row, attack) = (&tables[kind], &tables[kind].attack);
            let damage = i32::from(self.figures.of_attack(row).filter(|_| row.is(Traits::ARMED))?.damage);
            // A profile also targets what its unit's spawns do.
            let mut own = self.almanac[kind];
            own.traits = row.traits;
            let on = |victim: UnitKind| own.can_hit(&self.almanac[victim]).then_some(damage).into_iter().collect();
            let is_fan = attack.projectile.get().is_some_and(|shot| !tables[shot].fan.is_empty());
            let varies = is_fan || attack.extra_strikes > 0 || !attack.strokes.is_empty();
            Some(Hitter { varies, ..self.hitter(card, Some(kind), damage, on) })
        };
        let kinds: Vec<_> = if was_named { unit_kinds(tables, card) } else { put_down() };
        kinds.into_iter().filter_map(hit).collect()
    }

    fn hitter(
        &self,
        card: CardId,
        unit: Option<UnitKind>,
        damage: i32,
        blows: impl Fn(UnitKind) -> Vec<i32>,
    ) -> Hitter {
        Hitter {
            card: self.catalog.name(card).to_owned(),
            form: self.figures.tables[card].form,
            unit: unit.map(|kind| self.catalog.unit_name(kind).to_owned()),
            damage,
            varies: false,
            hits: self.targets.iter().map(|(kind, victim)| rounds_to_kill(victim, &blows(*kind))).collect(),
        }
    }
}

/// How often some blows must be dealt in turn. A shield takes the whole of the blow that breaks it.
fn rounds_to_kill(victim: &Victim, blows: &[i32]) -> Option<u32> {
    let (mut left, mut rounds) = ([victim.shield, victim.hp].map(i32::from), 0);
    blows.iter().find(|&&blow| blow > 0)?;
    while left[1] > 0 {
        for blow in blows {
            left[usize::from(left[0] <= 0)] -= blow.max(&0);
        }
        rounds += 1;
    }
    Some(rounds)
}
