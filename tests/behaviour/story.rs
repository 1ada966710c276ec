//! Questions about a scene's past, answered from its events.

use std::ops::RangeInclusive;

use threecrown::{Actor, Event, Feat, Point, What};

use crate::scene::{Scene, Who};

/// How far a step may fall short of a speed, or pass it, since each axis is truncated.
const ROUNDING: i32 = 3;

/// The ticks that come this long after one.
pub fn after(tick: i16, delays: impl IntoIterator<Item = i16>) -> Vec<i16> {
    delays.into_iter().map(|delay| tick + delay).collect()
}

/// One amount on each of the ticks that come this long after one.
pub fn each(amount: i16, tick: i16, delays: impl IntoIterator<Item = i16>) -> Vec<(i16, i16)> {
    delays.into_iter().map(|delay| (tick + delay, amount)).collect()
}

pub fn amounts(changes: &[(i16, i16)]) -> Vec<i16> {
    changes.iter().map(|&(_, amount)| amount).collect()
}

pub fn gaps(ticks: &[i16]) -> Vec<i16> {
    ticks.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// Units that were made. A kind goes by its name in the card data.
impl Scene {
    fn births(&self, name: &str) -> impl Iterator<Item = (&Event, Point)> {
        let wanted = self.kind(name);
        self.events().iter().filter_map(move |event| match event.what {
            What::Spawned { kind, at, .. } if kind == wanted => Some((event, at)),
            _ => None,
        })
    }

    /// Every unit of a kind that has been created, oldest first.
    pub fn made(&self, kind: &str) -> Vec<Who> {
        self.births(kind).map(|(event, _)| Who::Placed(event.target.unwrap().id())).collect()
    }

    pub fn made_on(&self, kind: &str) -> Vec<i16> {
        self.births(kind).map(|(event, _)| event.tick.0).collect()
    }

    pub fn made_at(&self, kind: &str) -> Vec<Point> {
        self.births(kind).map(|(_, at)| at).collect()
    }
}

/// What befell a unit, and what it did.
impl Scene {
    fn is_from(&self, event: &Event, card: &str) -> bool {
        event.source.and_then(Actor::card) == Some(self.card(card))
    }

    /// The tick and amount of each hit that a unit took from whatever this card led to. It leaves out the towers.
    pub fn wounds_from(&self, who: Who, card: &str) -> Vec<(i16, i16)> {
        let wound = |event: &Event| match event.what {
            What::Damaged { amount, .. } if self.is_from(event, card) => Some((event.tick.0, amount.0)),
            _ => None,
        };
        self.events_on(who).filter_map(wound).collect()
    }

    pub fn heals(&self, who: Who) -> Vec<(i16, i16)> {
        let heal = |event: &Event| match event.what {
            What::Healed { amount, .. } => Some((event.tick.0, amount.0)),
            _ => None,
        };
        self.events_on(who).filter_map(heal).collect()
    }

    /// The ticks in which a knockback landed on a unit.
    pub fn pushes(&self, who: Who) -> Vec<i16> {
        self.events_on(who).filter(|e| matches!(e.what, What::Pushed { .. })).map(|event| event.tick.0).collect()
    }

    /// The ticks in which a unit began a feat.
    pub fn feats(&self, who: Who, feat: Feat) -> Vec<i16> {
        self.events_by(who).filter(|event| event.what == What::Began(feat)).map(|event| event.tick.0).collect()
    }

    /// The tick, start and aim of each shot that a card led to.
    pub fn shots(&self, card: &str) -> Vec<(i16, Point, Point)> {
        let shot = |event: &Event| match event.what {
            What::Launched { from, aim, .. } if self.is_from(event, card) => Some((event.tick.0, from, aim)),
            _ => None,
        };
        self.events().iter().filter_map(shot).collect()
    }

    /// Where a unit stood when a tick had run. One that was set down must have moved by then.
    #[track_caller]
    pub fn position_after(&self, who: Who, tick: i16) -> Point {
        assert!(tick < self.frame(), "tick {tick} has yet to run");
        let is_it = |actor: Option<Actor>, id| actor.map(Actor::id) == Some(id);
        let id = self.id(who);
        let place = |event: &Event| match event.what {
            What::Spawned { at, .. } if is_it(event.target, id) => Some(at),
            What::Moved { to } if is_it(event.source, id) => Some(to),
            _ => None,
        };
        self.events().iter().rev().skip_while(|event| event.tick.0 > tick).find_map(place).expect("a birth or a move")
    }

    /// How a unit moved in a tick.
    #[track_caller]
    pub fn step_on(&self, who: Who, tick: i16) -> Point {
        self.position_after(who, tick) - self.position_after(who, tick - 1)
    }

    /// Checks that a unit moved at this speed in each of these ticks.
    #[track_caller]
    pub fn assert_pace(&self, who: Who, ticks: RangeInclusive<i16>, speed: i32) {
        for tick in ticks {
            let step = self.step_on(who, tick).length().0;
            assert!((step - speed).abs() <= ROUNDING.min(speed), "a step of {step} on tick {tick}, not {speed}");
        }
    }
}
