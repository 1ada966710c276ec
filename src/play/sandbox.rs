//! Changing a scenario's plays, and what comes of them.

use anyhow::{Context, ensure};
use serde::Serialize;
use serde_json::{Value, json};

use super::conversion::without_decks;
use super::record::Record;
use super::request::{Edit, Named, Order};
use crate::cards::form_name;
use crate::formats::{Playback, Scenario, read_card, tower_of};
use crate::matches::TimedCommand;
use crate::viewer::Film;
use crate::{Battle, Catalog, Command, Engine, Event, Id, Observer, Point, Position, Setup, Topics, What};

/// A new sandbox starts after the opening lockout.
const FIRST_TICK: u32 = 100;
/// It runs for at least so many ticks after its newest play.
const SEQUEL: u32 = 900;

/// A sandbox with no plays.
pub fn empty() -> Scenario {
    let start = Scenario::at_start(Setup::sandbox(), Position { tick: FIRST_TICK, ..Position::default() });
    Scenario { ticks: Some(FIRST_TICK + SEQUEL), ..start }
}

impl Order {
    /// Its command, and any level of its own.
    pub fn read(&self, catalog: &Catalog) -> anyhow::Result<(Command, Option<u8>)> {
        let (card, level) = read_card(&self.card, None, |_| None, catalog)?;
        Ok(match self.at {
            Some([x, y]) => (Command::Play { card, at: Point::from_tiles(x, y) }, level),
            None => (Command::Press { card: catalog.tables().base(card) }, None),
        })
    }
}

impl Edit {
    /// The scenario after it. A command that it adds or moves must be one that the rules take.
    pub fn apply(self, scenario: Scenario, catalog: &Catalog, engine: &mut Engine) -> anyhow::Result<Scenario> {
        let mut scenario = Scenario { fingerprint: None, ..scenario };
        let mut take = |play: usize| {
            (play < scenario.commands.len()).then(|| scenario.commands.remove(play)).context("there is no such play")
        };
        let mut timed = match self {
            Self::Remove { play } => return take(play).map(|_| scenario),
            Self::Move { play, tick, at } => {
                let old = take(play)?;
                let moved = at.map(|[x, y]| Command::Play { card: old.command.card(), at: Point::from_tiles(x, y) });
                TimedCommand { tick, command: moved.unwrap_or(old.command), rule: None, ..old }
            }
            Self::Add { tick, side: Named(side), order } => {
                let remark = "the hands and the elixir are set aside, so that any card can be played";
                scenario.remarks.extend(scenario.setup.decks.map(|_| remark.to_owned()));
                scenario = without_decks(scenario, engine)?;
                let (command, level) = order.read(catalog)?;
                TimedCommand { tick, side, command, level, rule: None, any_button: false }
            }
        };
        scenario.ticks = scenario.ticks.map(|ticks| ticks.max(timed.tick.saturating_add(SEQUEL)));
        let battle = battle_at(&scenario, timed.tick, engine)?;
        let view = engine.view(&battle, timed.side);
        timed.command = view.move_stray(timed.command);
        view.check(timed.command)?;
        scenario.commands.insert(scenario.commands.partition_point(|other| other.tick <= timed.tick), timed);
        Ok(scenario)
    }
}

/// A frame of a scenario, with its commands handed over.
pub fn battle_at(scenario: &Scenario, tick: u32, engine: &mut Engine) -> anyhow::Result<Battle> {
    let mut playback = Playback::start(engine, scenario.clone())?;
    ensure!(playback.run_to(engine, tick, &mut ()), "the match has no tick {tick}");
    playback.hand_over(engine);
    Ok(*playback.battle())
}

/// What one tower took.
#[derive(Serialize)]
struct Toll {
    #[serde(skip)]
    id: Id,
    side: &'static str,
    tower: String,
    damage: i32,
    hits: u32,
}

struct Tolls(Vec<Toll>);

impl Observer for Tolls {
    fn topics(&self) -> Topics {
        Topics::HEALTH
    }

    fn observe(&mut self, event: &Event) {
        // The tiebreak's drain has no source.
        if let (What::Damaged { amount, .. }, Some(_), Some(victim)) = (event.what, event.source, event.target)
            && let Some(toll) = self.0.iter_mut().find(|toll| toll.id == victim.id())
        {
            (toll.damage, toll.hits) = (toll.damage + i32::from(amount.0), toll.hits + 1);
        }
    }
}

/// All that the page shows of a scenario.
pub fn outcome(scenario: &Scenario, catalog: &Catalog, engine: &mut Engine) -> anyhow::Result<Value> {
    let (mut playback, tables) = (Playback::start(engine, scenario.clone())?, catalog.tables());
    let towers = playback.battle().units().filter_map(|unit| {
        Some(Toll { id: unit.id(), side: unit.side().name(), tower: tower_of(unit)?.to_string(), damage: 0, hits: 0 })
    });
    let mut tolls = Tolls(towers.collect());
    playback.finish(engine, &mut tolls);

    let play = |&TimedCommand { tick, side, command, level, .. }: &TimedCommand| {
        let (card, at) = (command.card(), if let Command::Play { at, .. } = command { Some(at.tiles()) } else { None });
        let (name, form) = (catalog.name(tables.base(card)), form_name(tables[card].form));
        json!({"tick": tick, "side": side.name(), "name": name, "form": form, "level": level, "at": at})
    };
    let refusals = playback.refused().iter().map(|refused| refused.describe(tables));
    Ok(json!({
        "record": Record::of(scenario, catalog),
        "film": Film::of_scenario(scenario.clone(), engine)?,
        "plays": scenario.commands.iter().map(play).collect::<Vec<_>>(),
        "towers": tolls.0,
        "remarks": scenario.remarks.iter().cloned().chain(refusals).collect::<Vec<_>>(),
    }))
}
