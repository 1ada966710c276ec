//! A card at one level, as `cards` prints it: the common figures as numbers, and all else in words.

mod damage;
mod phrases;
mod words;

use serde::Serialize;

use super::walk::{self, Part};
use crate::rows::Traits;
use crate::{CardId, Form, Hp, Mt, Tables, Ticks, UnitKind};
use damage::Damage;
pub(crate) use damage::Figures;
use words::Words;

/// A card's figures at one level, in tiles and seconds.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct CardSheet<'a> {
    pub name: &'a str,
    pub id: u32,
    pub kind: String,
    pub rarity: String,
    pub elixir: u16,
    pub level: u8,
    /// Which form of the card this is, unless it is the base card.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub form: Option<String>,
    /// The plays of the base card before each of an evolution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cycles: Option<u16>,
    /// The other forms that a base card has.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub forms: Vec<String>,
    /// One hit or pulse of the first damage that a play leads to, other than through units.
    #[serde(flatten)]
    damage: Option<Damage>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    effects: Vec<String>,
    /// Those that a play puts down.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    units: Vec<UnitSheet<'a>>,
    /// Those that an effect names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    other_units: Vec<UnitSheet<'a>>,
    /// The shots, areas and statuses that an effect names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<PartSheet<'a>>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct UnitSheet<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<usize>,
    hitpoints: i16,
    #[serde(skip_serializing_if = "Option::is_none")]
    shield: Option<i16>,
    radius_tiles: f64,
    flying: bool,
    speed_tiles_per_second: f64,
    /// Whatever makes another unit decides its time to deploy.
    #[serde(skip_serializing_if = "Option::is_none")]
    deploy_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lifetime_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attack: Option<AttackSheet>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    effects: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct AttackSheet {
    targets: &'static str,
    range_tiles: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    minimum_range_tiles: Option<f64>,
    sight_tiles: f64,
    period_seconds: f64,
    /// Of one strike or shot.
    #[serde(flatten)]
    damage: Option<Damage>,
    effects: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct PartSheet<'a> {
    name: &'a str,
    kind: &'static str,
    effects: Vec<String>,
}

impl<'a> CardSheet<'a> {
    /// The figures of a card at a level.
    pub fn of(tables: &'a Tables, card: CardId, level: u8) -> Self {
        let (row, figures) = (&tables[card], Figures { tables, level });
        let words = Words::new(figures);
        let units = walk::squads(tables, card).map(|(kind, count)| {
            let deploy_seconds = Some(tables[kind].deploy.seconds());
            UnitSheet { count: Some(count), deploy_seconds, ..UnitSheet::of(tables, kind, level) }
        });
        let (mut other_units, mut parts) = (Vec::new(), Vec::new());
        for part in walk::parts(tables, card) {
            let (kind, effects) = match part {
                Part::Unit(kind) => {
                    other_units.push(UnitSheet::of(tables, kind, level));
                    continue;
                }
                Part::Shot(kind, scale) => ("shot", words.shot(&tables[kind], scale)),
                Part::Area(kind) => ("area", words.area(&tables[kind])),
                Part::Status(kind) => ("status", words.status(&tables[kind])),
            };
            parts.push(PartSheet { name: part.name(tables), kind, effects });
        }
        Self {
            name: &tables[row.name],
            id: row.game_id,
            kind: row.kind.to_string(),
            rarity: row.rarity.to_string(),
            elixir: row.elixir,
            level,
            form: (row.form != Form::Base).then(|| row.form.to_string()),
            cycles: (row.form == Form::Evolution).then_some(row.cycles),
            forms: [row.evolution, row.hero].iter().filter_map(|id| Some(tables[id.get()?].form.to_string())).collect(),
            damage: figures.first_of(row.reactions),
            effects: words.card(row),
            units: units.collect(),
            other_units,
            parts,
        }
    }

    /// The hit points of its first unit, and the damage of one hit of that unit's attack or of the card itself.
    pub fn headline(&self) -> [Option<i16>; 2] {
        let unit = self.units.first();
        let damage = unit.and_then(|unit| unit.attack.as_ref()?.damage).or(self.damage);
        [unit.map(|unit| unit.hitpoints), damage.map(|hit| hit.damage)]
    }
}

impl<'a> UnitSheet<'a> {
    /// The figures of a kind of unit at a level.
    pub fn of(tables: &'a Tables, kind: UnitKind, level: u8) -> Self {
        unit(Figures { tables, level }, kind)
    }
}

fn unit(figures: Figures<'_>, kind: UnitKind) -> UnitSheet<'_> {
    let (row, attack, words) = (&figures.tables[kind], &figures.tables[kind].attack, Words::new(figures));
    let walking_share =
        if row.stride.0 > 0 { f64::from(row.stride.0) / f64::from(row.stride_and_pause.0) } else { 1.0 };
    UnitSheet {
        name: &figures.tables[row.name],
        count: None,
        hitpoints: figures.scaled(row.hitpoints, row.hitpoints_scale).0,
        shield: (row.shield > Hp::ZERO).then(|| figures.scaled(row.shield, row.hitpoints_scale).0),
        radius_tiles: row.radius.tiles(),
        flying: row.is(Traits::FLYING),
        speed_tiles_per_second: (row.speed.tiles() * walking_share / Ticks::ONE.seconds() * 10.0).round() / 10.0,
        deploy_seconds: None,
        lifetime_seconds: (row.lifetime > Ticks::ZERO).then(|| row.lifetime.seconds()),
        attack: row.is(Traits::ARMED).then(|| AttackSheet {
            targets: match (
                row.is(Traits::TARGETS_AIR),
                row.is(Traits::TARGETS_GROUND),
                row.is(Traits::IGNORES_BUILDINGS),
            ) {
                _ if row.is(Traits::IGNORES_TROOPS) => "buildings",
                (true, true, false) => "air and ground",
                (true, true, true) => "air and ground troops",
                (true, false, _) => "air",
                (false, _, false) => "ground",
                (false, _, true) => "ground troops",
            },
            range_tiles: attack.range.tiles(),
            minimum_range_tiles: (attack.minimum_range > Mt::ZERO).then(|| attack.minimum_range.tiles()),
            sight_tiles: row.sight.tiles(),
            period_seconds: f64::from(attack.period.0) / 1000.0,
            damage: figures.of_attack(row),
            effects: words.attack(row),
        }),
        effects: words.unit(row),
    }
}
