//! The past of a match in stored form, for pickles of battles and environments.

use serde::{Deserialize, Serialize};

use super::{OtherCardData, Scenario, ScenarioError, StoredError, Verdict, read_snapshot, write_snapshot};
use crate::matches::{Agent, Match, Origin, later};
use crate::{Battle, Catalog, Engine, Position, Setup, Ticks};

/// How a match began, and its commands since.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct History {
    /// Its replay. If it began as a fork, only the plays and the end count.
    pub replay: String,
    /// A snapshot of the fork that it began as.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fork: Option<String>,
}

/// Why a [`History`] cannot be taken up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HistoryError {
    /// Its replay is at fault.
    #[error(transparent)]
    Replay(#[from] ScenarioError),
    /// Its snapshot is.
    #[error(transparent)]
    Fork(#[from] StoredError),
    /// It does not lead to the state that it was stored in.
    #[error("the match does not play again as it was saved: the rules or the cards have changed")]
    Diverged,
}

impl History {
    /// That of a match with an origin.
    pub fn of<A: Agent>(game: &Match<A>, engine: &Engine, catalog: &Catalog) -> Option<Self> {
        let (setup, position, fork) = match game.origin()? {
            Origin::Setup(setup, position) => (*setup, position.clone(), None),
            Origin::Fork(battle) => (Setup::sandbox(), Position::default(), Some(write_snapshot(battle, engine))),
        };
        Some(Self { replay: Scenario::of_past(game, setup, position, catalog.tables()).to_json(catalog), fork })
    }

    /// The match that has come to this battle. Nothing is played.
    ///
    /// # Errors
    /// If the stored text is damaged.
    pub fn joined_to<A: Agent>(
        &self,
        battle: &Battle,
        engine: &Engine,
        catalog: &Catalog,
    ) -> Result<Match<A>, HistoryError> {
        let (origin, replay) = self.read(engine, catalog)?;
        Ok(Match::with_history(battle, origin, replay.commands))
    }

    /// The match, played again from its origin.
    ///
    /// # Errors
    /// If the stored text is damaged, or the match goes otherwise than it did.
    pub fn play<A: Agent>(&self, engine: &mut Engine, catalog: &Catalog) -> Result<Match<A>, HistoryError> {
        let (origin, Scenario { commands, ticks, fingerprint, .. }) = self.read(engine, catalog)?;
        let first = origin.battle(engine).map_err(ScenarioError::from)?;
        let mut game = Match::<A>::with_history(&first, origin, Vec::new());
        game.seat_recorded(commands);
        game.run_to(engine, later(Ticks::ZERO, ticks.unwrap_or(u32::MAX)), &mut ());
        game.hand_over_recorded(engine);
        match fingerprint.map(|end| end.judge(game.battle(), catalog.tables())) {
            Some(Verdict::Verified) => Ok(game.unseated()),
            _ => Err(HistoryError::Diverged),
        }
    }

    fn read(&self, engine: &Engine, catalog: &Catalog) -> Result<(Origin, Scenario), HistoryError> {
        let replay = Scenario::parse(&self.replay, catalog)?;
        let origin = match &self.fork {
            Some(snapshot) => Origin::Fork(Box::new(read_snapshot(snapshot, engine, OtherCardData::Refuse)?)),
            None => Origin::Setup(replay.setup, replay.position.clone()),
        };
        Ok((origin, replay))
    }
}
