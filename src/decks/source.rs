//! Where a side's deck comes from, match after match.

use super::{DeckError, deck_items};
use crate::cards::plain;
use crate::{Catalog, Deck, Dice, SetupError, Tables};

/// Where a side's deck comes from in each match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DeckSource {
    /// An even draw from these. A list of one is a fixed deck.
    Listed(Vec<Deck>),
    /// Eight cards drawn evenly, with as many evolutions and heroes as the special slots take, and any tower troop.
    Random,
    /// Eight cards drawn evenly, in their base forms, with the usual towers.
    RandomBase,
    /// The same deck as the other side.
    Mirror,
}

/// Why two sources cannot give a match its decks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// A list has no deck.
    #[error("the list of decks is empty")]
    EmptyList,
    /// Each side would copy the other.
    #[error("both decks are \"mirror\", so there is none to copy")]
    TwoMirrors,
    /// The card data has too few cards.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

impl From<Deck> for DeckSource {
    fn from(deck: Deck) -> Self {
        Self::Listed(vec![deck])
    }
}

impl DeckSource {
    /// A draw from the preset decks.
    ///
    /// # Errors
    /// If the catalog lacks one of their cards.
    pub fn presets(catalog: &Catalog) -> Result<Self, DeckError> {
        Ok(Self::Listed(catalog.presets()?.into_iter().map(|(_, deck)| deck).collect()))
    }

    /// The source that a word names: `presets`, `random`, `random-base` or `mirror`.
    ///
    /// # Errors
    /// If the catalog lacks a card of the presets.
    pub fn named(word: &str, catalog: &Catalog) -> Result<Option<Self>, DeckError> {
        Ok(Some(match plain(word).as_str() {
            "presets" => Self::presets(catalog)?,
            "random" => Self::Random,
            "randombase" => Self::RandomBase,
            "mirror" => Self::Mirror,
            _ => return Ok(None),
        }))
    }

    /// Its deck, if that is the same in every match.
    pub fn fixed(&self) -> Option<&Deck> {
        match self {
            Self::Listed(decks) if decks.len() == 1 => decks.first(),
            _ => None,
        }
    }

    /// The source that a side really draws from against another.
    pub fn against<'a>(&'a self, other: &'a Self) -> &'a Self {
        if *self == Self::Mirror { other } else { self }
    }

    /// The cards of a fixed deck, or else one item that says how decks are drawn.
    pub fn items(&self, catalog: &Catalog) -> Vec<String> {
        let word = match self {
            Self::Listed(decks) if decks.len() == 1 => return deck_items(&decks[0], catalog),
            Self::Listed(_) if Self::presets(catalog).is_ok_and(|presets| presets == *self) => "presets",
            Self::Listed(decks) => return vec![format!("one of {} decks", decks.len())],
            Self::Random => "random",
            Self::RandomBase => "random-base",
            Self::Mirror => "mirror",
        };
        vec![word.to_owned()]
    }

    /// The decks of one match. Each side has its own dice, so that its draw does not depend on the other's source.
    ///
    /// # Errors
    /// If a list is empty, or both are mirrors.
    pub fn draw_pair(sources: [&Self; 2], tables: &Tables, [first, second]: [Dice; 2]) -> Result<[Deck; 2], DrawError> {
        match (sources[0].draw(tables, first)?, sources[1].draw(tables, second)?) {
            (Some(first), Some(second)) => Ok([first, second]),
            (Some(only), None) | (None, Some(only)) => Ok([only; 2]),
            (None, None) => Err(DrawError::TwoMirrors),
        }
    }

    fn draw(&self, tables: &Tables, mut dice: Dice) -> Result<Option<Deck>, DrawError> {
        Ok(Some(match self {
            Self::Listed(decks) if decks.is_empty() => return Err(DrawError::EmptyList),
            Self::Listed(decks) => decks[dice.below(decks.len() as u32) as usize],
            Self::Random => Deck::random(tables, &mut dice)?.with_random_forms(tables, &mut dice),
            Self::RandomBase => Deck::random(tables, &mut dice)?,
            Self::Mirror => return Ok(None),
        }))
    }
}
