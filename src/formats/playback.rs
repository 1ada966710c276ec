//! Runs a scenario.

use std::iter::Peekable;
use std::vec;

use super::{PlayRules, Scenario, ScenarioError, Seal, TimedCommand, Verdict, start};
use crate::{Battle, Catalog, Command, Engine, Event, Observer, Phase, Refused, Tables, Ticks, What};

/// A scenario in progress.
pub struct Playback {
    battle: Battle,
    seal: Option<Seal>,
    last_tick: u32,
    commands: Peekable<vec::IntoIter<TimedCommand>>,
    rules: PlayRules,
    refused: Vec<RefusedPlay>,
}

/// A command of a scenario that the rules refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RefusedPlay {
    /// The tick at which it was refused.
    pub tick: Ticks,
    /// The command, and the reason.
    pub refused: Refused,
}

impl RefusedPlay {
    pub(super) fn of_last_tick<'a>(battle: &Battle, refused: &'a [Refused]) -> impl Iterator<Item = Self> + use<'a> {
        let tick = battle.tick() - Ticks::ONE;
        refused.iter().map(move |&refused| Self { tick, refused })
    }

    /// A sentence that says when, what and why.
    pub fn describe(&self, catalog: &Catalog) -> String {
        let Refused { side, command, refusal } = self.refused;
        let what = match command {
            Command::Play { at, .. } => format!("at {:?}", at.tiles()),
            Command::Press { .. } => "button".to_owned(),
        };
        let card = catalog.name_in_form(command.card(), catalog.tables()[command.card()].form);
        format!("tick {}: {side} {card} {what} refused: {refusal}", self.tick)
    }
}

impl Playback {
    /// The scenario at its first frame.
    ///
    /// # Errors
    /// If a level or its command delay is out of range, or no match could have reached its position.
    pub fn start(engine: &mut Engine, scenario: Scenario) -> Result<Self, ScenarioError> {
        let Scenario { setup, position, ticks, mut commands, rules, seal, .. } = scenario;
        let battle = engine.start_at(&setup, &position).map_err(start::locate)?;
        commands.sort_unstable();
        let commands = commands.into_iter().peekable();
        Ok(Self { battle, seal, last_tick: ticks.unwrap_or(u32::MAX), commands, rules, refused: Vec::new() })
    }

    /// The present frame.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// The rules that gave its commands, where it names any.
    pub fn rules(&self) -> &PlayRules {
        &self.rules
    }

    /// The commands refused so far.
    pub fn refused(&self) -> &[RefusedPlay] {
        &self.refused
    }

    /// How many commands have not been handed over. At the end, those that came too late.
    pub fn commands_left(&self) -> usize {
        self.commands.len()
    }

    /// Whether the scenario or the match has ended.
    pub fn is_over(&self) -> bool {
        self.battle.tick().0 as u32 >= self.last_tick || self.battle.outcome().is_some()
    }

    /// Whether a replay that has run to its end came out as recorded. Other scenarios have no verdict.
    pub fn verdict(&self, tables: &Tables) -> Option<Verdict> {
        self.seal.filter(|_| self.is_over()).map(|seal| seal.judge(&self.battle, tables))
    }

    /// Runs up to a frame. Returns whether it got there before the scenario or the match ended.
    pub fn run_to(&mut self, engine: &mut Engine, frame: u32, observer: &mut impl Observer) -> bool {
        let now = |battle: &Battle| battle.tick().0 as u32;
        while now(&self.battle) < frame && !self.is_over() {
            while let Some(TimedCommand { side, command, .. }) =
                self.commands.next_if(|next| next.tick == now(&self.battle))
            {
                if let Err(refusal) = engine.submit(&mut self.battle, side, command) {
                    self.turn_away(Refused { side, command, refusal }, observer);
                }
            }
            let next_command = self.commands.peek().map_or(u32::MAX, |next| next.tick);
            let ticks = next_command.min(frame).min(self.last_tick).saturating_sub(now(&self.battle)).max(1);
            let refused = engine.run(&mut self.battle, ticks, observer);
            self.refused.extend(RefusedPlay::of_last_tick(&self.battle, refused));
        }
        now(&self.battle) == frame
    }

    /// Runs to the end of the scenario or of the match.
    pub fn finish(&mut self, engine: &mut Engine, observer: &mut impl Observer) {
        self.run_to(engine, u32::MAX, observer);
    }

    /// Notes a command that never reached the battle, and of which the engine therefore tells nothing.
    fn turn_away(&mut self, refused: Refused, observer: &mut impl Observer) {
        let (tick, what) = (self.battle.tick(), What::Refused(refused));
        self.refused.push(RefusedPlay { tick, refused });
        if observer.topics().contains(what.topic()) {
            observer.observe(&Event { tick, phase: Phase::CardPlays, what, source: None, target: None, cause: None });
        }
    }
}
