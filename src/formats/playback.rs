//! Runs a scenario.

use super::error::fault;
use super::{Divergence, Fingerprint, Scenario, ScenarioError, ScenarioFault, Verdict};
use crate::matches::{Agent, Idle, Match, Origin, RefusedPlay, TimedCommand, later};
use crate::{Battle, Engine, Observer, Ticks};

/// A scenario in progress: a [`Match`] whose seats give recorded commands, and the way that it should go.
pub struct Playback {
    pub(super) game: Match<Idle>,
    last_frame: Ticks,
    fingerprint: Option<Fingerprint>,
    /// The commands that name a rule.
    by_rules: Vec<TimedCommand>,
}

/// What to do with a replay that goes otherwise than recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnDivergence {
    /// Refuse it.
    Refuse,
    /// Take it as it now goes. The match keeps its [divergence](Match::divergence).
    Remark,
}

impl Playback {
    /// The scenario at its first frame.
    ///
    /// # Errors
    /// If a level or its command delay is out of range, or no match could have reached its position.
    pub fn start(engine: &mut Engine, scenario: Scenario) -> Result<Self, ScenarioError> {
        let Scenario { setup, position, ticks, mut commands, fingerprint, .. } = scenario;
        commands.sort_unstable();
        let game = Match::start(engine, setup, position)?;
        Ok(Self::of(if fingerprint.is_some() { game.with_checkpoints() } else { game }, commands, ticks, fingerprint))
    }

    /// The same from another origin than its own, and with the commands in the order given.
    pub(super) fn from_origin(engine: &mut Engine, origin: Origin, scenario: Scenario) -> Result<Self, ScenarioError> {
        let game = Match::with_history(&origin.battle(engine)?, origin, Vec::new()).with_checkpoints();
        Ok(Self::of(game, scenario.commands, scenario.ticks, scenario.fingerprint))
    }

    /// Goes on from a frame whose commands are yet to be handed over, with those of a match that are not past.
    pub(crate) fn resume(battle: &Battle, commands: &[TimedCommand], last_frame: u32) -> Self {
        let to_come = commands.iter().filter(|timed| timed.tick >= battle.tick().0 as u32);
        Self::of((*battle).into(), to_come.cloned().collect(), Some(last_frame), None)
    }

    fn of(
        mut game: Match<Idle>,
        commands: Vec<TimedCommand>,
        ticks: Option<u32>,
        fingerprint: Option<Fingerprint>,
    ) -> Self {
        let by_rules = commands.iter().filter(|timed| timed.rule.is_some()).cloned().collect();
        game.seat_recorded(commands);
        Self { game, last_frame: later(Ticks::ZERO, ticks.unwrap_or(u32::MAX)), fingerprint, by_rules }
    }

    /// Plays a scenario up to a frame, or else to its end, and leaves the match to the caller. The remarks tell what did
    /// not go as written.
    ///
    /// # Errors
    /// If it cannot start or lacks that frame; or as `on_divergence` says, unless it diverges only after that frame.
    pub fn take_over<A: Agent>(
        engine: &mut Engine,
        mut scenario: Scenario,
        frame: Option<u32>,
        on_divergence: OnDivergence,
    ) -> Result<(Match<A>, Vec<String>), ScenarioError> {
        let mut remarks = std::mem::take(&mut scenario.remarks);
        let mut playback = Self::start(engine, scenario)?;
        playback.game = playback.game.with_checkpoints();
        let is_there = playback.run_to(engine, frame.unwrap_or(u32::MAX), &mut ());
        let now = playback.battle().tick().0 as u32;
        if frame.is_none() {
            // A replay may have been written between a command and the tick that runs it.
            playback.hand_over(engine);
            let left = playback.commands_left();
            remarks.extend((left > 0).then(|| format!("the scenario ends at tick {now}, before {left} of its plays")));
        }
        remarks.extend(playback.refused().iter().map(|refused| refused.describe(engine.tables())));
        let mut game = playback.game.unseated();

        let verdict = playback.verify(engine).filter(|&verdict| verdict != Verdict::Verified);
        let is_spared = |divergence: &Divergence| frame.is_some_and(|frame| divergence.spares(frame));
        game.set_divergence(verdict.and_then(Verdict::divergence).filter(|divergence| !is_spared(divergence)));
        if let Some(divergence) = game.divergence().filter(|_| on_divergence == OnDivergence::Refuse) {
            return Err(ScenarioFault::Diverged(divergence).into());
        }
        if let Some(frame) = frame.filter(|_| !is_there) {
            return Err(fault(format!("tick {frame}"), ScenarioFault::NoSuchFrame(now)));
        }
        remarks.splice(..0, verdict.map(|verdict| verdict.to_string()));
        Ok((game, remarks))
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
    pub fn verdict(&self) -> Option<Verdict> {
        let (fingerprint, trail) = self.fingerprint.as_ref().zip(self.game.trail())?;
        self.is_over().then(|| fingerprint.judge(trail, self.battle()))
    }

    /// Runs a replay to its end for its verdict. Any other scenario stays where it is.
    pub fn verify(&mut self, engine: &mut Engine) -> Option<Verdict> {
        self.fingerprint.as_ref()?;
        self.finish(engine, &mut ());
        self.verdict()
    }

    /// Runs up to a frame. Returns whether it got there before the scenario or the match ended.
    pub fn run_to(&mut self, engine: &mut Engine, frame: u32, observer: &mut impl Observer) -> bool {
        self.game.run_to(engine, later(Ticks::ZERO, frame).min(self.last_frame), observer);
        self.battle().tick().0 as u32 == frame
    }

    /// Hands over the commands of the present frame, without running its tick.
    pub(crate) fn hand_over(&mut self, engine: &Engine) {
        self.game.hand_over_recorded(engine);
    }

    /// Runs to the end of the scenario or of the match.
    pub fn finish(&mut self, engine: &mut Engine, observer: &mut impl Observer) {
        self.run_to(engine, u32::MAX, observer);
    }
}
