use std::fmt::Display;

use crate::{Game, SetupError, UnknownCard};

/// Why some text does not give a deck.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeckError {
    /// A name is no card's.
    #[error(transparent)]
    UnknownCard(#[from] UnknownCard),
    /// A number in a link or in JSON is no card's.
    #[error("no card has the id {0}")]
    UnknownId(u32),
    /// A card is named more than once.
    #[error("a deck has eight different cards, and {0} is in this one twice")]
    Repeated(String),
    /// The cards are not eight, or a level is out of range.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// A lone name is no preset's.
    #[error("{name:?} is neither eight cards nor a preset; the nearest preset is {nearest:?}")]
    UnknownPreset {
        /// The name as given.
        name: String,
        /// The preset whose name is most like it.
        nearest: &'static str,
    },
    /// It asks for these evolutions, heroes or tower troops, which this game version lacks.
    #[error("the simulator does not have {} at game version {}", .0.join(" and "), .1)]
    Unavailable(Vec<String>, Game),
    /// It has more than its special slots hold: these.
    #[error("{}: {cause}", cards.join(", "))]
    SpecialSlots {
        /// Its evolutions, heroes and champions.
        cards: Vec<String>,
        /// The rule.
        cause: SetupError,
    },
    /// A link, some JSON or a file is not as it should be.
    #[error("{0}")]
    Malformed(String),
    /// One part of the text is at fault.
    #[error("{0}: {1}")]
    At(String, Box<Self>),
}

impl DeckError {
    /// Whether [`Forms::Base`](super::Forms::Base) would get past it.
    pub fn is_unavailable(&self) -> bool {
        match self {
            Self::At(_, cause) => cause.is_unavailable(),
            _ => matches!(self, Self::Unavailable(..)),
        }
    }

    /// Why a battle's cards are no deck for the ladder, unless it is the log that is at fault.
    pub(super) fn why_no_deck(&self) -> Option<&'static str> {
        match self {
            Self::At(_, cause) => cause.why_no_deck(),
            Self::Setup(SetupError::DeckSize(_)) | Self::Repeated(_) => Some("other than eight different cards"),
            Self::Setup(SetupError::Level(_)) => Some("a level out of range"),
            Self::SpecialSlots { .. } => Some("more special forms than a deck holds"),
            Self::UnknownCard(_) | Self::UnknownId(_) | Self::Unavailable(..) => {
                Some("a card or form that the simulator lacks")
            }
            _ => None,
        }
    }

    pub(crate) fn malformed(cause: impl Display) -> Self {
        Self::Malformed(cause.to_string())
    }

    pub(super) fn at_line(self, number: usize) -> Self {
        self.at(format!("line {number}"))
    }

    pub(super) fn at(self, place: impl Display) -> Self {
        Self::At(place.to_string(), Box::new(self))
    }
}
