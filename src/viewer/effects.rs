//! How shots and areas are drawn.

use serde::Serialize;

use crate::cards::walk::Effect;
use crate::rows::{Query, Shape};
use crate::{ARENA, AreaKind, ProjectileKind, ReactionId, Span, Tables};

/// What a shot or an area is drawn as. Lengths are in thousandths of a tile.
#[derive(Clone, Debug, Serialize)]
pub struct EffectLook {
    pub name: String,
    pub shape: Outline,
    /// A circle's radius, or half a box's width. It is zero for a shot that hits its target alone.
    pub radius: i32,
    /// Half a box's depth.
    pub depth: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outline {
    /// A point in flight, with its radius round the point that it is aimed at.
    Shot,
    /// A circle that hits along its way.
    Sweep,
    /// A box that does.
    Roller,
    /// A circle on the ground.
    Area,
    /// A band from one point to another.
    Tether,
}

impl EffectLook {
    pub fn of_shot(kind: ProjectileKind, tables: &Tables) -> Self {
        let row = &tables[kind];
        let shape = match (row.victims.shape, row.flight.sweeps()) {
            (Shape::Box, _) => Outline::Roller,
            (_, true) => Outline::Sweep,
            _ => Outline::Shot,
        };
        Self { name: tables[row.name].to_owned(), shape, radius: extent(&row.victims), depth: row.victims.depth.0 }
    }

    pub fn of_area(kind: AreaKind, tables: &Tables) -> Self {
        let row = &tables[kind];
        let is_tether = tables[row.reactions].iter().any(|reaction| reaction.victims.shape == Shape::Tether);
        let shape = if is_tether { Outline::Tether } else { Outline::Area };
        Self { name: tables[row.name].to_owned(), shape, radius: furthest(row.reactions, tables), depth: 0 }
    }

    /// Whether it hits a whole circle at once.
    pub fn bursts(&self) -> bool {
        self.radius > 0 && matches!(self.shape, Outline::Shot | Outline::Area)
    }
}

/// A query that takes in the whole arena has no outline.
fn extent(query: &Query) -> i32 {
    let has_outline = !matches!(query.shape, Shape::Target | Shape::Itself) && query.radius.0 < ARENA.x / 2;
    if has_outline { query.radius.0 } else { 0 }
}

/// How far from its centre an area finds victims or puts down units.
fn furthest(reactions: Span<ReactionId>, tables: &Tables) -> i32 {
    let effects = tables[reactions].iter().flat_map(|reaction| Effect::of(tables, reaction));
    let spawns = effects.filter_map(|effect| {
        let Effect::Spawn(spawn) = effect else { return None };
        Some(spawn.offset.length().0 + spawn.radius.0 + spawn.spread.0)
    });
    tables[reactions].iter().map(|reaction| extent(&reaction.victims)).chain(spawns).max().unwrap_or(0)
}
