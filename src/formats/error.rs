//! What can be wrong with a scenario.

use std::fmt::Display;

use super::{Divergence, MOST_PLAYS, replay};
use crate::{ChoiceError, DeckError, Form, Game, PositionError, SetupError, Side, UnknownCard, UnknownChoice};

/// Why a scenario cannot be read or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{fault}", place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default())]
pub struct ScenarioError {
    /// The path of the key at fault, such as `plays[3]`, unless that is the whole file.
    pub place: Option<String>,
    /// The cause.
    pub fault: ScenarioFault,
}

/// What is wrong with one part of a scenario.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum ScenarioFault {
    #[error("not valid JSON: {0}")]
    Syntax(String),
    /// A key is unknown or missing, or its value has the wrong type.
    #[error("{0}")]
    Shape(String),
    #[error(transparent)]
    UnknownCard(#[from] UnknownCard),
    #[error(transparent)]
    UnknownChoice(#[from] UnknownChoice),
    #[error(transparent)]
    Deck(#[from] DeckError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Cards(#[from] ChoiceError),
    #[error("is missing")]
    Missing,
    #[error("there are {0}; the limit is {MOST_PLAYS}")]
    TooManyPlays(usize),
    #[error("tick {tick} is before the start, which is at tick {start}")]
    BeforeStart { tick: u32, start: u32 },
    #[error("the nearest that the scenario has is {0}")]
    NoSuchFrame(u32),
    #[error("the side is {0:?}; use \"blue\" or \"red\"")]
    Side(String),
    #[error("needs \"card\", \"x\" and \"y\", or else \"ability\" alone: a card's name, or true")]
    NeitherPlayNorPress,
    #[error("{0} has no button")]
    NoButton(String),
    #[error("{0} has no champion or hero to press; a hero is written as \"hero Knight\"")]
    NoButtonAtAll(Side),
    #[error("use \"infer\", or leave the key out")]
    Deal,
    #[error("a deal is inferred from the plays of a whole match, so leave out {0:?}")]
    DealAnd(&'static str),
    #[error("no deal allows it: {0}")]
    NoDeal(String),
    #[error("{name:?} is not the form {form}")]
    OtherForm { name: String, form: Form },
    #[error("{card} has no {form} form at game version {game}")]
    NoSuchForm { card: String, form: Form, game: Game },
    #[error("only a sandbox's play picks its form; a deck does so by listing {0:?}")]
    FormOfDeck(String),
    #[error("only a sandbox's play picks its level; the deck has this card at level {0}")]
    LevelOfDeck(u8),
    #[error("the level is given twice")]
    LevelTwice,
    #[error("the deck already gives its towers a level")]
    TowerLevelTwice,
    #[error("the deck has another tower troop")]
    OtherTowerTroop,
    #[error("give either \"tick\", or \"clock\" and perhaps \"overtime\"")]
    TickAndClock,
    #[error("{clock:?} is not a time left from \"0:01\" to \"{}:{:02}\"", longest / 60, longest % 60)]
    Clock { clock: String, longest: u32 },
    #[error("a hand has 4 cards, not {0}")]
    HandSize(usize),
    #[error("{card} has no unit {unit:?}; it has {}", known.join(", "))]
    NoSuchUnit { card: String, unit: String, known: Vec<String> },
    #[error("{0} puts no unit of its own on the board")]
    NoUnits(String),
    #[error("must be hex digits")]
    NotHex,
    #[error("the file is of version {0}, and this release reads up to version {known}", known = replay::VERSION)]
    Version(u32),
    #[error("is missing from this replay; to make a scenario of it, delete \"hash\"")]
    PartOfFingerprint,
    #[error("{0}")]
    Diverged(Divergence),
}

impl From<ScenarioFault> for ScenarioError {
    fn from(fault: ScenarioFault) -> Self {
        Self { place: None, fault }
    }
}

impl From<PositionError> for ScenarioError {
    fn from(error: PositionError) -> Self {
        match error {
            PositionError::Setup(cause) => fault("the set-up", cause),
            PositionError::At(part, cause) => fault(format!("start.{part}"), cause),
        }
    }
}

impl From<serde_path_to_error::Error<serde_json::Error>> for ScenarioError {
    fn from(error: serde_path_to_error::Error<serde_json::Error>) -> Self {
        let place = error.path().iter().next().map(|_| error.path().to_string());
        Self { place, fault: ScenarioFault::Shape(error.into_inner().to_string()) }
    }
}

pub(super) fn fault(place: impl Display, cause: impl Into<ScenarioFault>) -> ScenarioError {
    ScenarioError { place: Some(place.to_string()), fault: cause.into() }
}
