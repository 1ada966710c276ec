//! Why an environment or a dataset cannot do as asked.

use super::Environments;
use crate::agents::UnfitDeck;
use crate::decks::DrawError;
use crate::formats::{HistoryError, ScenarioError};
use crate::matches::{PolicyError, UnfitStart};
use crate::observation::ObservationError;
use crate::workers::ThreadError;
use crate::{DeckError, PositionError, SetupError};

/// Why an environment or a dataset cannot do as asked. A message begins with the setting or argument at fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum LearningError {
    #[error("num_envs: {0} battles are not from 1 to {most}", most = Environments::MOST_BATTLES)]
    Battles(usize),
    #[error("num_envs: there is not enough memory for {0} battles")]
    OutOfMemory(usize),
    #[error("{argument}: there are {given} for {wanted}")]
    WrongCount { argument: &'static str, given: usize, wanted: usize },
    #[error("side: in self-play the caller has both")]
    SideInSelfPlay,
    #[error("opponent: self-play has none, and all other play needs one")]
    SelfPlayChanged,
    #[error("opponent: the weight of {player} is {weight}; it must be a finite number, zero or more")]
    Weight { player: String, weight: f64 },
    #[error("opponent: the pool needs a player with a weight above zero")]
    NoOpponent,
    #[error("{setting}: {weight} is not a finite number")]
    Reward { setting: &'static str, weight: f64 },
    #[error("{setting}: {cause}")]
    Draw { setting: &'static str, cause: DrawError },
    #[error("opponent_deck: {0}; leave it out for the script's own")]
    UnfitDeck(#[from] UnfitDeck),
    #[error("battle: {0}")]
    UnfitBattle(UnfitDeck),
    #[error("battle: it is over, so no episode can begin from it")]
    BattleOver,
    #[error("battle: it is played with other card data than the environment")]
    OtherCardData,
    #[error("battle {0} has ended; reset it before the next step")]
    Ended(usize),
    #[error(transparent)]
    Presets(#[from] DeckError),
    #[error(transparent)]
    Observation(#[from] ObservationError),
    #[error(transparent)]
    Policy(#[from] PolicyError),
    #[error(transparent)]
    History(#[from] HistoryError),
    #[error(transparent)]
    Start(#[from] ScenarioError),
    #[error(transparent)]
    UnfitStart(#[from] UnfitStart),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Threads(#[from] ThreadError),
}

impl From<PositionError> for LearningError {
    fn from(error: PositionError) -> Self {
        Self::Start(error.into())
    }
}

pub(super) fn ensure_count(argument: &'static str, given: usize, wanted: usize) -> Result<(), LearningError> {
    if given == wanted { Ok(()) } else { Err(LearningError::WrongCount { argument, given, wanted }) }
}
