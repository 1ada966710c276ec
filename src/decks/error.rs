use std::fmt::Display;

use crate::{SetupError, UnknownCard};

/// Why some text does not give a deck.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeckError {
    /// A name is no card's.
    #[error(transparent)]
    UnknownCard(#[from] UnknownCard),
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
    /// It asks for these evolutions, heroes or tower troops, which the card data lacks.
    #[error("the simulator does not have {}", .0.join(" and "))]
    Unavailable(Vec<String>),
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
            _ => matches!(self, Self::Unavailable(_)),
        }
    }

    pub(super) fn at(self, place: impl Display) -> Self {
        Self::At(place.to_string(), Box::new(self))
    }
}
