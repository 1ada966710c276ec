//! The past of a match in stored form, for pickles of battles and environments.

use serde::{Deserialize, Serialize};

use threecrown_kernel::BUILD;

use super::{
    Fingerprint, OtherCardData, Playback, Scenario, ScenarioError, StoredError, Verdict, read_snapshot, write_snapshot,
};
use crate::matches::{Agent, Match, Origin, Trail};
use crate::{Battle, Catalog, Engine, Position, Setup};

/// How a match began, and its commands since.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct History {
    /// Its replay. If it began as a fork, only the plays and the end count.
    pub replay: String,
    /// A snapshot of the fork that it began as.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fork: Option<String>,
    /// The kernel that played it.
    #[serde(default)]
    pub build: Option<String>,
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
}

impl History {
    /// That of a match with an origin.
    pub fn of<A: Agent>(game: &Match<A>, engine: &Engine, catalog: &Catalog) -> Option<Self> {
        let (setup, position, fork) = match game.origin()? {
            Origin::Setup(setup, position) => (*setup, position.clone(), None),
            Origin::Fork(battle) => (Setup::sandbox(), Position::default(), Some(write_snapshot(battle, engine))),
        };
        let replay = Scenario::of_past(game, setup, position).sealed(game, catalog.tables());
        Some(Self { replay: replay.to_json(catalog), fork, build: Some(BUILD.to_owned()) })
    }

    /// The match that has come to this battle. If its past no longer leads there, it has a
    /// [divergence](Match::divergence).
    ///
    /// # Errors
    /// If the stored text is damaged.
    pub fn joined_to<A: Agent>(
        &self,
        battle: &Battle,
        engine: &mut Engine,
        catalog: &Catalog,
    ) -> Result<Match<A>, HistoryError> {
        let (origin, replay) = self.read(engine, catalog)?;
        let mut game = Match::with_history(battle, origin.clone(), replay.commands.clone());
        // The kernel that played it would play it alike.
        let is_own =
            |end: &&Fingerprint| self.build.as_deref() == Some(BUILD) && end.card_data == catalog.tables().digest();
        if let Some(end) = replay.fingerprint.as_ref().filter(is_own) {
            game.set_trail(Trail { first_frame: origin.tick().0 as u32, checkpoints: end.checkpoints.clone() });
            game.set_divergence(end.diverged);
        } else {
            let verdict = Playback::from_origin(engine, origin, replay)?.verify(engine);
            game.set_divergence(verdict.and_then(Verdict::divergence));
        }
        Ok(game)
    }

    /// The match, played again from its origin. If it goes otherwise than it did, it has a
    /// [divergence](Match::divergence).
    ///
    /// # Errors
    /// If the stored text is damaged.
    pub fn play<A: Agent>(&self, engine: &mut Engine, catalog: &Catalog) -> Result<Match<A>, HistoryError> {
        let (origin, replay) = self.read(engine, catalog)?;
        let mut playback = Playback::from_origin(engine, origin, replay)?;
        playback.finish(engine, &mut ());
        playback.hand_over(engine);
        let mut game = playback.game.unseated();
        game.set_divergence(playback.verdict().and_then(Verdict::divergence));
        Ok(game)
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
