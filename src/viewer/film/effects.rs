//! The life of each shot and area.

use serde::Serialize;

use super::series::{Interner, Series};
use crate::rows::CardKind;
use crate::viewer::effects::EffectLook;
use crate::{Actor, AreaKind, Battle, Event, Id, Point, ProjectileKind, Tables, What};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Effects {
    tracks: Interner<(Id, Kind), Track>,
    looks: Interner<Kind, EffectLook>,
    bursts: Vec<Burst>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Shot(ProjectileKind),
    Area(AreaKind),
}

#[derive(Clone, Debug, Default, Serialize)]
struct Track {
    id: u32,
    side: &'static str,
    /// The name of its card, if that is a spell.
    spell: Option<String>,
    look: i32,
    first: i32,
    last: i32,
    x: Series,
    y: Series,
    /// Where a shot is going, or a tether ends.
    to_x: Series,
    to_y: Series,
}

/// A splash, or an area's first moment. A Zap is over before any frame could show it.
#[derive(Clone, Debug, Serialize)]
struct Burst {
    id: u32,
    side: &'static str,
    look: i32,
    frame: i32,
    x: i32,
    y: i32,
}

impl Effects {
    pub fn record(&mut self, frame: i32, battle: &Battle, tables: &Tables) {
        for area in battle.areas() {
            self.follow(frame, area.actor, Kind::Area(area.kind), [area.position, area.far_end], tables);
        }
        for shot in battle.shots() {
            self.follow(frame, shot.actor, Kind::Shot(shot.kind), [shot.position, shot.aim], tables);
        }
    }

    pub fn observe(&mut self, event: &Event, tables: &Tables) {
        let (kind, Point { x, y }, maker) = match (event.what, event.source, event.target) {
            (What::Arrived { kind, at }, Some(shot), _) => (Kind::Shot(kind), at, shot),
            (What::Appeared { kind, at }, _, Some(area)) => (Kind::Area(kind), at, area),
            _ => return,
        };
        let look = self.look(kind, tables);
        if self.looks.get(look).is_some_and(EffectLook::bursts) {
            self.bursts.push(Burst {
                id: maker.id().0,
                side: maker.side().name(),
                look,
                frame: i32::from(event.tick.0) + 1,
                x,
                y,
            });
        }
    }

    fn look(&mut self, kind: Kind, tables: &Tables) -> i32 {
        self.looks.number(kind, |&kind| match kind {
            Kind::Shot(kind) => EffectLook::of_shot(kind, tables),
            Kind::Area(kind) => EffectLook::of_area(kind, tables),
        })
    }

    fn follow(&mut self, frame: i32, actor: Actor, kind: Kind, [at, to]: [Point; 2], tables: &Tables) {
        let (side, look) = (actor.side().name(), self.look(kind, tables));
        let spell = actor.card().map(|card| &tables[card]).filter(|card| card.kind == CardKind::Spell);
        let track = self.tracks.entry((actor.id(), kind), || Track {
            id: actor.id().0,
            side,
            spell: spell.map(|card| tables[card.name].to_owned()),
            look,
            first: frame,
            ..Track::default()
        });
        track.last = frame;
        track.x.set(frame, at.x);
        track.y.set(frame, at.y);
        track.to_x.set(frame, to.x);
        track.to_y.set(frame, to.y);
    }
}
