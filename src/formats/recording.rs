//! A battle that is played command by command, and can be written as a replay at any frame.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::scenario::fault;
use super::{Playback, RefusedPlay, Scenario, ScenarioError, TimedCommand, Verdict, replay};
use crate::agents::{Agent, Deadline};
use crate::{Battle, BySide, Catalog, Command, Engine, Observer, Refusal, Refused, Side};

/// The keys of a scenario that tell how it goes on, and not how it begins.
const COURSE: [&str; 5] = ["version", "card_data", "hash", "ticks", "plays"];

/// A battle, with how it began and the commands that it has been given.
///
/// ```
/// use threecrown::formats::{Recording};
/// use threecrown::{Catalog, Command, Side, Tile};
///
/// let cards = Catalog::built_in();
/// let mut engine = cards.engine();
/// let (mut recording, _remarks) = Recording::play(r#"{"ticks": 100}"#, None, &cards, &mut engine)?;
/// recording.submit(&engine, Side::Blue, Command::Play { card: cards.card("Knight")?, at: Tile::new(3, 8).centre() })?;
/// recording.step(&mut engine, &mut ());
///
/// let (again, _remarks) = Recording::play(&recording.replay(&cards).unwrap(), None, &cards, &mut engine)?;
/// assert_eq!(again.battle(), recording.battle());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recording {
    battle: Box<Battle>,
    /// The scenario that it began as, without its course.
    origin: Option<Arc<str>>,
    commands: Vec<TimedCommand>,
}

/// A battle of unknown origin has no replay.
impl From<Battle> for Recording {
    fn from(battle: Battle) -> Self {
        Self { battle: Box::new(battle), origin: None, commands: Vec::new() }
    }
}

impl Recording {
    /// A scenario at its first frame, before any of its plays.
    ///
    /// # Errors
    /// The scenario's first fault.
    pub fn begin(json: &str, catalog: &Catalog, engine: &mut Engine) -> Result<Self, ScenarioError> {
        let playback = Playback::start(engine, Scenario::parse(json, catalog)?)?;
        Self::of(playback.battle(), json, Vec::new())
    }

    /// Plays a scenario up to a frame, or else to its end. The remarks tell what did not go as written.
    ///
    /// # Errors
    /// The scenario's first fault; or if it lacks that frame, or is a replay that does not end as recorded.
    pub fn play(
        json: &str,
        frame: Option<u32>,
        catalog: &Catalog,
        engine: &mut Engine,
    ) -> Result<(Self, Vec<String>), ScenarioError> {
        let scenario = Scenario::parse(json, catalog)?;
        let (mut commands, mut remarks) = (scenario.commands.clone(), scenario.remarks.clone());
        if scenario.seal.is_some_and(|seal| !seal.fits(catalog.tables())) {
            remarks.push(Verdict::OtherCardData.to_string());
        }
        let mut playback = Playback::start(engine, scenario)?;
        let is_there = playback.run_to(engine, frame.unwrap_or(u32::MAX), &mut ());
        let now = playback.battle().tick().0 as u32;
        if let Some(frame) = frame.filter(|_| !is_there) {
            return Err(fault(format!("tick {frame}"), format!("the nearest that the scenario has is {now}")));
        }
        if playback.verdict(catalog.tables()) == Some(Verdict::Diverged) {
            return Err(fault("hash", Verdict::Diverged));
        }
        remarks.extend(playback.refused().iter().map(|refused| refused.describe(catalog)));

        commands.sort_unstable();
        let rest = commands.split_off(commands.partition_point(|command| command.tick < now));
        let mut recording = Self::of(playback.battle(), json, commands)?;
        // A replay may have been written between a command and the tick that runs it.
        let mut is_taken =
            |late: &TimedCommand| late.tick == now && recording.submit(engine, late.side, late.command).is_ok();
        let left = rest.iter().filter(|late| frame.is_none() && !is_taken(late)).count();
        remarks.extend((left > 0).then(|| format!("the scenario ends at tick {now}, before {left} of its plays")));
        Ok((recording, remarks))
    }

    /// Joins a battle again to the text that [`Recording::replay`] gave for it, without playing that.
    ///
    /// # Errors
    /// If the text is no scenario.
    pub fn rejoin(battle: &Battle, replay: &str, catalog: &Catalog) -> Result<Self, ScenarioError> {
        Self::of(battle, replay, Scenario::parse(replay, catalog)?.commands)
    }

    fn of(battle: &Battle, json: &str, commands: Vec<TimedCommand>) -> Result<Self, ScenarioError> {
        let mut keys: Map<_, _> = serde_json::from_str(json).map_err(|error| fault("not valid JSON", error))?;
        keys.retain(|key, value| !value.is_null() && !COURSE.contains(&key.as_str()));
        Ok(Self { battle: Box::new(*battle), origin: Some(Value::Object(keys).to_string().into()), commands })
    }

    /// The present frame.
    #[inline]
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// Makes this equal to another, with no new memory: see [`Battle::fork_from`].
    pub fn fork_from(&mut self, other: &Self) {
        self.battle.fork_from(&other.battle);
        self.origin.clone_from(&other.origin);
        self.commands.clone_from(&other.commands);
    }

    /// Hands over a command, as [`Engine::submit`] does.
    ///
    /// # Errors
    /// Why the rules refuse it.
    pub fn submit(&mut self, engine: &Engine, side: Side, command: Command) -> Result<(), Refusal> {
        engine.submit(&mut self.battle, side, command)?;
        self.commands.push(TimedCommand { tick: self.battle.tick().0 as u32, side, command });
        Ok(())
    }

    /// Runs a tick, as [`Engine::step`] does.
    #[inline]
    pub fn step<'a>(&mut self, engine: &'a mut Engine, observer: &mut impl Observer) -> &'a [Refused] {
        engine.step(&mut self.battle, observer)
    }

    /// Runs some ticks, as [`Engine::run`] does.
    #[inline]
    pub fn run<'a>(&mut self, engine: &'a mut Engine, ticks: u32, observer: &mut impl Observer) -> &'a [Refused] {
        engine.run(&mut self.battle, ticks, observer)
    }

    /// Runs some ticks, or until the match is over, with an agent for either side or both. Returns the commands that
    /// were refused when their turn came.
    pub fn advance(
        &mut self,
        engine: &mut Engine,
        ticks: u32,
        agents: &mut BySide<Option<impl Agent>>,
        observer: &mut impl Observer,
    ) -> Vec<RefusedPlay> {
        let (mut refusals, end) = (Vec::new(), Deadline::after(&self.battle, ticks));
        while end.is_ahead(&self.battle) {
            let commands = BySide::from_fn(|side| agents[side].as_mut()?.decide(&engine.view(&self.battle, side)));
            for side in Side::BOTH {
                let _refused = commands[side].map(|command| self.submit(engine, side, command));
            }
            let ticks = end.ticks_to_next_turn(&self.battle, agents.0.iter().flatten().map(Agent::idle_until));
            let refused = self.run(engine, ticks, observer);
            refusals.extend(RefusedPlay::of_last_tick(&self.battle, refused));
        }
        refusals
    }

    /// The text of a replay that ends at the present frame, if the battle's origin is known.
    pub fn replay(&self, catalog: &Catalog) -> Option<String> {
        let origin: Map<_, _> = serde_json::from_str(self.origin.as_deref()?).ok()?;
        let seal = [
            ("version", json!(replay::VERSION)),
            ("card_data", json!(format!("{:016x}", catalog.tables().digest()))),
            ("hash", json!(format!("{:016x}", self.battle.hash()))),
        ];
        let end = self.battle.outcome().is_none().then(|| ("ticks", json!(self.battle.tick().0)));
        let origin = origin.iter().map(|(key, value)| (key.as_str(), value.clone()));
        let keys: Vec<_> =
            seal.into_iter().chain(origin).chain(end).map(|(key, value)| format!("{key:?}: {value}")).collect();
        let plays: Vec<_> = self.commands.iter().map(|play| format!("\n    {}", play.to_json(catalog))).collect();
        Some(format!("{{\n  {},\n  \"plays\": [{}\n  ]\n}}\n", keys.join(",\n  "), plays.join(",")))
    }
}
