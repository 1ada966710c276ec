//! Every frame of a battle, in the form that the pages read.

mod effects;
mod events;
mod players;
mod series;
mod units;

use std::sync::Arc;

use serde::Serialize;

use super::Heading;
use super::ground::{self, Patch};
use super::page::{Packed, REPLAY};
use crate::explain::Tracer;
use crate::formats::{Playback, Scenario, ScenarioError, Verdict};
use crate::matches::{Agent, Match, TimedCommand};
use crate::reports::overflow_warning;
use crate::rows::ONE_ELIXIR;
use crate::{Battle, Engine, Event, Ms, Observer, Side, Tables, Ticks, Topics};
use effects::Effects;
use events::Events;
use players::Players;
use units::Units;

/// The frames and events of a battle, ready to be put in a page.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Film(Packed);

impl Film {
    /// Runs a scenario from its present frame to its end.
    pub fn of(playback: &mut Playback, engine: &mut Engine) -> Self {
        Self::shot(None, playback, engine)
    }

    /// The same as a player sees it: without the enemy's hand and elixir, and with what its own waiting commands have cost.
    pub fn seen_by(side: Side, playback: &mut Playback, engine: &mut Engine) -> Self {
        Self::shot(Some(side), playback, engine)
    }

    fn shot(seen_by: Option<Side>, playback: &mut Playback, engine: &mut Engine) -> Self {
        let tables = Arc::clone(engine.tables());
        let mut camera = Camera::new(seen_by, playback.battle(), playback.rules(), engine, &tables);
        while !playback.is_over() {
            playback.run_to(engine, playback.battle().tick().0 as u32 + 1, &mut camera);
            camera.capture(playback.battle(), engine);
        }
        let doubt = playback.verdict().filter(|&verdict| verdict != Verdict::Verified);
        camera.finish(playback.battle(), doubt)
    }

    /// Plays a scenario from its start.
    ///
    /// # Errors
    /// If it cannot be set up.
    pub fn of_scenario(scenario: Scenario, engine: &mut Engine) -> Result<Self, ScenarioError> {
        Ok(Self::of(&mut Playback::start(engine, scenario)?, engine))
    }

    /// Plays a match again up to its present frame. One that has no replay gives that frame alone.
    ///
    /// # Errors
    /// If it does not fit the engine's cards.
    pub fn of_match<A: Agent>(game: &Match<A>, engine: &mut Engine) -> Result<Self, ScenarioError> {
        match Scenario::replay_of(game, engine.tables()) {
            Some(replay) => Self::of_scenario(replay, engine),
            None => Ok(Self::still(engine, game.battle())),
        }
    }

    /// One frame.
    pub fn still(engine: &Engine, battle: &Battle) -> Self {
        Camera::new(None, battle, &[], engine, engine.tables()).finish(battle, None)
    }

    /// The page that plays it.
    pub fn page(&self, heading: impl Into<Heading>) -> String {
        self.page_at(heading, Ticks::ZERO)
    }

    /// The same, opening at a frame.
    pub fn page_at(&self, heading: impl Into<Heading>, frame: Ticks) -> String {
        REPLAY.fill(&serde_json::json!({"heading": heading.into(), "film": self, "opening": frame.0}))
    }
}

#[derive(Serialize)]
struct Reel<'a> {
    first: i32,
    last: i32,
    tick_ms: i16,
    game: &'a str,
    mode: &'a str,
    is_sandbox: bool,
    elixir_cap: i32,
    winner: Option<String>,
    /// Why the match may not be what it seems.
    warnings: Vec<String>,
    ground: Vec<Patch>,
    players: Players,
    units: Units<'a>,
    effects: Effects,
    events: Events,
}

struct Camera<'a> {
    seen_by: Option<Side>,
    tables: &'a Tables,
    tracer: Tracer<'a>,
    reel: Reel<'a>,
}

impl<'a> Camera<'a> {
    /// A camera that has taken the present frame.
    fn new(
        seen_by: Option<Side>,
        battle: &Battle,
        play_rules: &[TimedCommand],
        engine: &Engine,
        tables: &'a Tables,
    ) -> Self {
        let (frame, rules) = (battle.tick().0.into(), battle.rules(tables));
        let reel = Reel {
            first: frame,
            last: frame,
            tick_ms: Ms::TICK.0,
            game: tables.game(),
            mode: &tables[rules.name],
            is_sandbox: engine.view(battle, Side::Blue).is_sandbox(),
            elixir_cap: rules.elixir_cap / ONE_ELIXIR,
            winner: None,
            warnings: Vec::new(),
            ground: ground::patches(tables),
            players: Players::default(),
            units: Units::new(),
            effects: Effects::default(),
            events: Events::default(),
        };
        let mut camera = Self { seen_by, tables, tracer: Tracer::new(tables, battle).with_rules(play_rules), reel };
        camera.capture(battle, engine);
        camera
    }

    fn capture(&mut self, battle: &Battle, engine: &Engine) {
        let (frame, reel) = (battle.tick().0.into(), &mut self.reel);
        reel.last = frame;
        reel.players.record(frame, battle, self.seen_by, engine);
        reel.effects.record(frame, battle, self.tables);
        battle.units().for_each(|unit| reel.units.record(frame, unit, self.tables));
        self.tracer.drain().for_each(|entry| reel.events.record(frame, &entry));
    }

    fn finish(self, battle: &Battle, doubt: Option<Verdict>) -> Film {
        let overflows = overflow_warning(battle.overflows().into());
        Film(Packed::of(&Reel {
            winner: battle.outcome().map(|outcome| outcome.to_string()),
            warnings: doubt.map(|verdict| verdict.to_string()).into_iter().chain(overflows).collect(),
            ..self.reel
        }))
    }
}

impl Observer for Camera<'_> {
    /// The frames hold every step.
    fn topics(&self) -> Topics {
        Topics::all() - Topics::MOVES
    }

    fn observe(&mut self, event: &Event) {
        self.tracer.observe(event);
        self.reel.effects.observe(event, self.tables);
    }
}
