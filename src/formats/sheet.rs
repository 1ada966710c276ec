//! A card's figures at one level, as `cards` prints them.

use serde::Serialize;

use crate::rows::{Deed, Impact, Query, Scale, Traits};
use crate::{CardId, Hp, Mt, ReactionId, Span, Tables, Ticks, UnitKind};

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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    units: Vec<UnitSheet<'a>>,
    /// The hits that a play leads to, besides its units' attacks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hits: Vec<HitSheet<'a>>,
}

#[derive(Clone, Debug, Serialize)]
struct UnitSheet<'a> {
    name: &'a str,
    count: usize,
    hitpoints: i16,
    radius_tiles: f64,
    flying: bool,
    speed_tiles_per_second: f64,
    deploy_seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    lifetime_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attack: Option<AttackSheet<'a>>,
}

#[derive(Clone, Debug, Serialize)]
struct AttackSheet<'a> {
    targets: &'static str,
    range_tiles: f64,
    sight_tiles: f64,
    period_seconds: f64,
    #[serde(flatten)]
    hit: HitSheet<'a>,
}

#[derive(Clone, Debug, Serialize)]
struct HitSheet<'a> {
    damage: i16,
    tower_damage: i16,
    #[serde(skip_serializing_if = "Option::is_none")]
    radius_tiles: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    push_tiles: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status_seconds: Option<f64>,
}

impl<'a> CardSheet<'a> {
    /// The figures of a card at a level.
    pub fn of(tables: &'a Tables, card: CardId, level: u8) -> Self {
        let (row, reader) = (&tables[card], Reader { tables, level });
        let squads = tables[row.members].chunk_by(|a, b| a.unit == b.unit);
        Self {
            name: &tables[row.name],
            id: row.game_id,
            kind: row.kind.to_string(),
            rarity: row.rarity.to_string(),
            elixir: row.elixir,
            level,
            units: squads.map(|squad| reader.unit(squad[0].unit, squad.len())).collect(),
            hits: reader.hits(row.reactions),
        }
    }

    /// The hit points of its first unit, and the damage of that unit's attack or of the card's first hit.
    pub fn headline(&self) -> [Option<i16>; 2] {
        let unit = self.units.first();
        let hit = unit.and_then(|unit| unit.attack.as_ref()).map(|attack| &attack.hit).or(self.hits.first());
        [unit.map(|unit| unit.hitpoints), hit.map(|hit| hit.damage)]
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    tables: &'a Tables,
    level: u8,
}

impl<'a> Reader<'a> {
    fn scaled(self, amount: Hp, scale: Scale) -> Hp {
        amount.percent(self.tables.rules().percent(scale, self.level))
    }

    fn unit(self, kind: UnitKind, count: usize) -> UnitSheet<'a> {
        let (row, attack) = (&self.tables[kind], &self.tables[kind].attack);
        let shot = attack.projectile.get().map(|shot| &self.tables[shot]);
        let (impact, victims) = shot.map_or((&attack.impact, &attack.victims), |shot| (&shot.impact, &shot.victims));
        let walking_share =
            if row.stride.0 > 0 { f64::from(row.stride.0) / f64::from(row.stride_and_pause.0) } else { 1.0 };
        UnitSheet {
            name: &self.tables[row.name],
            count,
            hitpoints: self.scaled(row.hitpoints, row.hitpoints_scale).0,
            radius_tiles: row.radius.tiles(),
            flying: row.is(Traits::FLYING),
            speed_tiles_per_second: (row.speed.tiles() * walking_share / Ticks::ONE.seconds() * 10.0).round() / 10.0,
            deploy_seconds: row.deploy.seconds(),
            lifetime_seconds: (row.lifetime > Ticks::ZERO).then(|| row.lifetime.seconds()),
            attack: row.is(Traits::ARMED).then(|| AttackSheet {
                targets: match (row.is(Traits::TARGETS_AIR), row.is(Traits::TARGETS_GROUND)) {
                    _ if row.is(Traits::IGNORES_TROOPS) => "buildings",
                    (true, true) => "air and ground",
                    (true, false) => "air",
                    (false, _) => "ground",
                },
                range_tiles: attack.range.tiles(),
                sight_tiles: row.sight.tiles(),
                period_seconds: f64::from(attack.period.0) / 1000.0,
                hit: self.hit(impact, victims, row.damage_scale),
            }),
        }
    }

    fn hit(self, impact: &Impact, victims: &Query, scale: Scale) -> HitSheet<'a> {
        let damage = self.scaled(impact.damage, scale);
        let tiles = |length: Mt| (length > Mt::ZERO).then(|| length.tiles());
        HitSheet {
            damage: damage.0,
            tower_damage: damage.percent_up(impact.tower_percent).0,
            radius_tiles: tiles(victims.radius),
            push_tiles: tiles(impact.push),
            status: impact.status.get().map(|status| &self.tables[self.tables[status].name]),
            status_seconds: impact.status.get().map(|_| impact.status_time.seconds()),
        }
    }

    fn hits(self, reactions: Span<ReactionId>) -> Vec<HitSheet<'a>> {
        let (tables, mut hits) = (self.tables, Vec::new());
        for reaction in &tables[reactions] {
            for action in &tables[reaction.actions] {
                match action.deed() {
                    Deed::Hit(impact) => hits.push(self.hit(&tables[impact], &reaction.victims, Scale::Card)),
                    Deed::Launch(launch) => {
                        let shot = &tables[tables[launch].projectile];
                        hits.push(self.hit(&shot.impact, &shot.victims, Scale::Card));
                        hits.extend(self.hits(shot.reactions));
                    }
                    Deed::Area(area) => hits.extend(self.hits(tables[area].reactions)),
                    _ => {}
                }
            }
        }
        hits
    }
}
