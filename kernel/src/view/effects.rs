//! Reading a battle's shots and areas.

use threecrown_cardgen::{AreaKind, Point, ProjectileKind, Ticks};

use crate::state::Shot;
use crate::{Actor, Battle};

/// A shot or a spell in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShotView {
    /// Its id, side, card and level.
    pub actor: Actor,
    /// Its kind.
    pub kind: ProjectileKind,
    /// Where it is.
    pub position: Point,
    /// Where it is going.
    pub aim: Point,
}

impl ShotView {
    pub(super) fn of(shot: &Shot) -> Self {
        Self { actor: shot.actor, kind: shot.kind, position: shot.position.point(), aim: shot.aim.point() }
    }
}

/// A spell's area, or another thing with a place but no body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AreaView {
    /// Its id, side, card and level.
    pub actor: Actor,
    /// Its kind.
    pub kind: AreaKind,
    /// Its centre.
    pub position: Point,
    /// The other end of a tether, or else its centre.
    pub far_end: Point,
    /// The time since it appeared.
    pub age: Ticks,
}

impl Battle {
    /// The shots and spells in flight, oldest first.
    pub fn shots(&self) -> impl Iterator<Item = ShotView> {
        self.shots.iter().map(ShotView::of)
    }

    /// The areas, oldest first.
    pub fn areas(&self) -> impl Iterator<Item = AreaView> {
        self.areas.iter().map(|area| AreaView {
            actor: area.actor,
            kind: area.kind,
            position: area.centre.point(),
            far_end: area.far_end.point(),
            age: (self.now - area.from).max(Ticks::ZERO),
        })
    }
}
