//! From a match with decks to a sandbox, and back.

use anyhow::Context;
use serde_json::json;

use crate::formats::{OnDivergence, Playback, Scenario, tower_of};
use crate::matches::{Match, MatchSettings, TimedCommand};
use crate::{
    Actor, BySide, CardId, Catalog, Command, Engine, Event, Hp, Observer, Placement, Position, Standing, Tables,
    Topics, What,
};

/// The commands of a match as they landed: in their forms, at their levels, and with no delay.
struct Landings<'a>(&'a Tables, Vec<TimedCommand>);

impl Observer for Landings<'_> {
    fn topics(&self) -> Topics {
        Topics::COMMANDS
    }

    fn observe(&mut self, event: &Event) {
        let Some((actor, card)) = event.source.and_then(|actor| Some((actor, variant(actor, self.0)?))) else { return };
        let (command, level) = match event.what {
            What::Played { at, .. } => (Command::Play { card, at }, Some(actor.level())),
            What::Pressed { .. } => (Command::Press { card: self.0.base(card) }, None),
            _ => return,
        };
        self.1.push(TimedCommand { level, ..TimedCommand::new(event.tick, actor.side(), command) });
    }
}

fn variant(actor: Actor, tables: &Tables) -> Option<CardId> {
    actor.card().map(|card| tables.in_form(card, actor.form()).unwrap_or(card))
}

/// A sandbox with the same plays, so that any card can be added.
pub fn without_decks(mut scenario: Scenario, engine: &mut Engine) -> anyhow::Result<Scenario> {
    let Some(decks) = scenario.setup.decks else { return Ok(scenario) };
    let tables = engine.tables().clone();
    let mut landings = Landings(&tables, Vec::new());
    Playback::start(engine, scenario.clone())?.finish(engine, &mut landings);

    (scenario.commands, scenario.setup.decks, scenario.setup.command_delay) = (landings.1, None, Some(0));
    let Position { sides, units, .. } = &mut scenario.position;
    sides.0 = sides.0.map(|Standing { towers, .. }| Standing { towers, ..Standing::default() });
    for unit in units {
        unit.level = unit.level.or(decks[unit.side].level(tables.base(unit.card)).map(u32::from));
    }
    Ok(scenario)
}

/// A match that starts from what is on a sandbox's board at a tick, or else at its end. Its decks have the cards that are
/// there, and others at random.
pub fn with_decks(sandbox: Scenario, tick: Option<u32>, catalog: &Catalog) -> anyhow::Result<Scenario> {
    let (tables, setup) = (catalog.tables(), sandbox.setup.command_delay(MatchSettings::GAME_DELAY));
    let (game, _): (Match, _) = Playback::take_over(&mut catalog.engine(), sandbox, tick, OnDivergence::Remark)?;
    let fallen = Standing { towers: [Some(Hp::ZERO); 3], ..Standing::default() };
    let mut position = Position { tick: game.battle().tick().0 as u32, sides: BySide([fallen; 2]), units: Vec::new() };
    let is_rider = |kind| {
        game.battle().units().any(|mount| tables[tables[mount.kind()].seats].iter().any(|seat| seat.unit == kind))
    };
    for unit in game.battle().units() {
        let (side, kind, at, hp) = (unit.side(), unit.kind(), unit.position(), Some(unit.hp()));
        match (tower_of(unit), variant(unit.actor(), tables)) {
            (Some(tower), _) => position.sides[side].towers[tower as usize] = hp,
            // A mount brings its rider.
            (None, Some(card)) if !is_rider(kind) => {
                position.units.push(Placement { side, card, kind, at, hp, level: Some(unit.actor().level().into()) });
            }
            _ => {}
        }
    }
    let mut file = Scenario::at_start(setup, position).to_value(catalog);
    file["decks"] = json!({});
    let start = Scenario::from_json(&file, BySide::default(), catalog).context("no match could be in this position")?;
    // The reader's own remarks would give the enemy's cards away.
    Ok(Scenario {
        remarks: vec!["each deck has the cards that are on the board, and others at random".into()],
        ..start
    })
}
