//! Runs a scenario.

use super::error::fault;
use super::{Fingerprint, Scenario, ScenarioError, ScenarioFault, Verdict};
use crate::matches::{Idle, Match, RefusedPlay, TimedCommand, later};
use crate::{Battle, Catalog, Engine, Observer, Tables, Ticks};

/// A scenario in progress: a [`Match`] whose seats give recorded commands, and the way that it should end.
pub struct Playback {
    game: Match<Idle>,
    last_frame: Ticks,
    fingerprint: Option<Fingerprint>,
    /// The commands that name a rule.
    by_rules: Vec<TimedCommand>,
}

impl Playback {
    /// The scenario at its first frame.
    ///
    /// # Errors
    /// If a level or its command delay is out of range, or no match could have reached its position.
    pub fn start(engine: &mut Engine, scenario: Scenario) -> Result<Self, ScenarioError> {
        let Scenario { setup, position, ticks, mut commands, fingerprint, .. } = scenario;
        let mut game = Match::start(engine, setup, position)?;
        commands.sort_unstable();
        let by_rules = commands.iter().filter(|timed| timed.rule.is_some()).cloned().collect();
        game.seat_recorded(commands);
        Ok(Self { game, last_frame: later(Ticks::ZERO, ticks.unwrap_or(u32::MAX)), fingerprint, by_rules })
    }

    /// Plays a scenario up to a frame, or else to its end, and leaves the match to the caller. The remarks tell what did
    /// not go as written.
    ///
    /// # Errors
    /// If it cannot start, lacks that frame, or is a replay that does not end as recorded.
    pub fn take_over<A>(
        engine: &mut Engine,
        mut scenario: Scenario,
        frame: Option<u32>,
        catalog: &Catalog,
    ) -> Result<(Match<A>, Vec<String>), ScenarioError> {
        let mut remarks = std::mem::take(&mut scenario.remarks);
        if scenario.fingerprint.is_some_and(|end| !end.fits(catalog.tables())) {
            remarks.push(Verdict::OtherCardData.to_string());
        }
        let mut playback = Self::start(engine, scenario)?;
        let is_there = playback.run_to(engine, frame.unwrap_or(u32::MAX), &mut ());
        let now = playback.battle().tick().0 as u32;
        if let Some(frame) = frame.filter(|_| !is_there) {
            return Err(fault(format!("tick {frame}"), ScenarioFault::NoSuchFrame(now)));
        }
        if playback.verdict(catalog.tables()) == Some(Verdict::Diverged) {
            return Err(fault("hash", ScenarioFault::Diverged));
        }
        if frame.is_none() {
            // A replay may have been written between a command and the tick that runs it.
            playback.game.hand_over_recorded(engine);
            let left = playback.commands_left();
            remarks.extend((left > 0).then(|| format!("the scenario ends at tick {now}, before {left} of its plays")));
        }
        remarks.extend(playback.refused().iter().map(|refused| refused.describe(catalog)));
        Ok((playback.game.unseated(), remarks))
    }

    /// The present frame.
    pub fn battle(&self) -> &Battle {
        self.game.battle()
    }

    /// Those of its commands that name the rule that gave them.
    pub fn rules(&self) -> &[TimedCommand] {
        &self.by_rules
    }

    /// The commands refused so far.
    pub fn refused(&self) -> &[RefusedPlay] {
        self.game.refused()
    }

    /// How many commands have not been handed over. At the end, those that came too late.
    pub fn commands_left(&self) -> usize {
        self.game.recorded_left()
    }

    /// Whether the scenario or the match has ended.
    pub fn is_over(&self) -> bool {
        self.battle().tick() >= self.last_frame || self.game.is_over()
    }

    /// Whether a replay that has run to its end came out as recorded. Other scenarios have no verdict.
    pub fn verdict(&self, tables: &Tables) -> Option<Verdict> {
        self.fingerprint.filter(|_| self.is_over()).map(|end| end.judge(self.battle(), tables))
    }

    /// Runs up to a frame. Returns whether it got there before the scenario or the match ended.
    pub fn run_to(&mut self, engine: &mut Engine, frame: u32, observer: &mut impl Observer) -> bool {
        self.game.run_to(engine, later(Ticks::ZERO, frame).min(self.last_frame), observer);
        self.battle().tick().0 as u32 == frame
    }

    /// Runs to the end of the scenario or of the match.
    pub fn finish(&mut self, engine: &mut Engine, observer: &mut impl Observer) {
        self.run_to(engine, u32::MAX, observer);
    }
}
