//! The life of each unit.

use serde::Serialize;

use super::series::{Interner, Series};
use crate::cards::UnitSheet;
use crate::viewer::looks::{StatusLook, UnitLook};
use crate::{CardId, Form, Id, StatusKind, Tables, Unit, UnitKind};

type Test = fn(Unit) -> bool;

/// A unit's `state` has a bit for each of these.
const STATES: [(&str, Test); 8] = [
    ("flying", |unit| unit.is_flying()),
    ("deploying", |unit| unit.is_deploying()),
    ("attacking", |unit| unit.is_attacking()),
    ("stunned", |unit| unit.is_stunned()),
    ("jumping", |unit| unit.is_jumping()),
    ("underground", |unit| unit.is_underground()),
    ("asleep", |unit| unit.is_asleep()),
    ("untargetable", |unit| !unit.is_exposed()),
];

#[derive(Clone, Debug, Serialize)]
pub struct Units<'a> {
    tracks: Interner<Id, Track>,
    looks: Interner<(UnitKind, Option<CardId>, Form, u8, bool), Described<'a>>,
    statuses: Interner<Vec<StatusKind>, Vec<StatusLook>>,
    /// The centres of each route's cells.
    routes: Interner<Vec<[i32; 2]>>,
    states: [&'static str; STATES.len()],
    /// Buffers for the route in hand.
    #[serde(skip)]
    ahead: Vec<[i32; 2]>,
}

#[derive(Clone, Debug, Serialize)]
struct Described<'a> {
    #[serde(flatten)]
    look: UnitLook,
    figures: UnitSheet<'a>,
}

#[derive(Clone, Debug, Default, Serialize)]
struct Track {
    id: u32,
    side: &'static str,
    first: i32,
    last: i32,
    look: Series,
    x: Series,
    y: Series,
    hp: Series,
    max_hp: Series,
    shield: Series,
    state: Series,
    statuses: Series,
    /// An id, or -1.
    target: Series,
    route: Series,
    /// How many of the last cells of `route` it has yet to walk.
    cells_left: Series,
}

impl<'a> Units<'a> {
    pub fn new() -> Self {
        let (tracks, looks, statuses, routes, ahead) = Default::default();
        Self { tracks, looks, statuses, routes, ahead, states: STATES.map(|(name, _)| name) }
    }

    pub fn record(&mut self, frame: i32, unit: Unit, tables: &'a Tables) {
        let (actor, at) = (unit.actor(), unit.position());
        let born = || Track { id: unit.id().0, side: unit.side().name(), first: frame, ..Track::default() };
        let track = self.tracks.entry(unit.id(), born);
        let look = self.looks.number((unit.kind(), actor.card(), actor.form(), actor.level(), actor.is_copy()), |_| {
            Described { look: UnitLook::of(unit, tables), figures: UnitSheet::of(tables, unit.kind(), actor.level()) }
        });
        let describe = |kinds: &Vec<_>| kinds.iter().map(|&kind| StatusLook::of(kind, tables)).collect();

        track.last = frame;
        track.look.set(frame, look);
        track.x.set(frame, at.x);
        track.y.set(frame, at.y);
        track.hp.set(frame, unit.hp().0);
        track.max_hp.set(frame, unit.max_hp().0);
        track.shield.set(frame, unit.shield().0);
        track.state.set(frame, STATES.iter().rfold(0, |bits, (_, holds)| bits << 1 | i32::from(holds(unit))));
        track.statuses.set(frame, self.statuses.number(unit.statuses().collect(), describe));
        track.target.set(frame, unit.target().map_or(-1, |target| target.id().0 as i32));

        self.ahead.clear();
        self.ahead.extend(unit.route().map(|cell| [cell.centre().x, cell.centre().y]));
        track.cells_left.set(frame, self.ahead.len() as i32);
        if !self.routes.get(track.route.value()).is_some_and(|route| route.ends_with(&self.ahead)) {
            track.route.set(frame, self.routes.number(self.ahead.clone(), Vec::clone));
        }
    }
}
