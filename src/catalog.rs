//! Cards by the names that people type.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

pub(crate) use threecrown_cardgen::compile::plain;
use threecrown_cardgen::compile::{DataError, Source, compile_with_overlays};

use crate::{CardId, Deck, Engine, SetupError, Tables, Tuning, built_in_tables};

/// How alike, from 0 to 1, a card's name must be to a misspelt one to be suggested.
const LIKENESS: f64 = 0.8;
const MOST_SUGGESTIONS: usize = 4;
/// A longer name is cut short in messages.
const LONGEST_NAME: usize = 60;

/// Finds cards by name. Letter case, spaces, dots, hyphens and underscores do not matter.
#[derive(Clone, Debug)]
pub struct Catalog {
    tables: Arc<Tables>,
    by_name: HashMap<String, CardId>,
}

/// A name that is no card's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownCard {
    /// The name as given.
    pub name: String,
    /// The cards that may have been meant, likeliest first.
    pub suggestions: Vec<String>,
}

/// Why some names do not make a deck.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeckError {
    /// One is no card's.
    #[error(transparent)]
    UnknownCard(#[from] UnknownCard),
    /// A card is named more than once.
    #[error("a deck has eight different cards, and {0} is in this one twice")]
    Repeated(String),
    /// They are not eight.
    #[error(transparent)]
    Size(SetupError),
}

impl Catalog {
    /// The built-in cards.
    pub fn built_in() -> Self {
        Self::new(built_in_tables())
    }

    /// The built-in cards with overlays laid over them in turn. `docs/cards.md` describes the format.
    ///
    /// ```
    /// use threecrown::{Catalog, Source};
    ///
    /// let text = r#"{"cards": {"Knight": {"elixir": 4}}}"#.to_owned();
    /// let cards = Catalog::with_overlays(&[Source { file: "patch.json".to_owned(), text }])?;
    /// assert_eq!(cards.tables()[cards.card("Knight")?].elixir, 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first fault, with the overlay's file, the record and the cause.
    pub fn with_overlays(overlays: &[Source]) -> Result<Self, DataError> {
        if overlays.is_empty() {
            return Ok(Self::built_in());
        }
        let source = |&(file, text): &(&str, &str)| Source { file: file.to_owned(), text: text.to_owned() };
        let built_in: Vec<_> = threecrown_data::FILES.iter().map(source).collect();
        Ok(Self::new(Arc::new(compile_with_overlays(&built_in, overlays)?)))
    }

    /// The cards of these tables.
    pub fn new(tables: Arc<Tables>) -> Self {
        let by_name = tables.cards().map(|card| (plain(&tables[tables[card].name]), card)).collect();
        Self { tables, by_name }
    }

    /// The cards' figures, the arena and the match rules.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// A new engine that plays these cards.
    pub fn engine(&self) -> Engine {
        Engine::with(Arc::clone(&self.tables), Tuning::default())
    }

    /// A card's name in the game.
    pub fn name(&self, card: CardId) -> &str {
        &self.tables[self.tables[card].name]
    }

    /// The card with this name.
    ///
    /// # Errors
    /// If there is none, with suggestions.
    pub fn card(&self, name: &str) -> Result<CardId, UnknownCard> {
        self.by_name.get(&plain(name)).copied().ok_or_else(|| {
            let name: String = name.trim().chars().take(LONGEST_NAME).collect();
            UnknownCard { suggestions: self.suggestions(&plain(&name)), name }
        })
    }

    /// The deck of the cards named in `text`, which commas, semicolons, tabs or line ends separate.
    ///
    /// # Errors
    /// Unless they are eight different cards.
    pub fn deck(&self, text: &str) -> Result<Deck, DeckError> {
        self.deck_of(text.split([',', ';', '\t', '\n']).filter(|name| !name.trim().is_empty()))
    }

    /// The deck of the cards with these names.
    ///
    /// # Errors
    /// Unless they are eight different cards.
    pub fn deck_of(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Deck, DeckError> {
        let cards = names.into_iter().map(|name| self.card(name.as_ref())).collect::<Result<Vec<_>, _>>()?;
        Deck::new(&cards).map_err(|error| match error {
            SetupError::RepeatedCard(place, _) => DeckError::Repeated(self.name(cards[place]).to_owned()),
            other => DeckError::Size(other),
        })
    }

    fn suggestions(&self, wanted: &str) -> Vec<String> {
        let likeness = |known: &str| {
            let is_part = wanted.len() >= 3 && known.contains(wanted);
            strsim::jaro_winkler(known, wanted).max(if is_part { 0.95 } else { 0.0 })
        };
        let mut ranked: Vec<_> = self.by_name.iter().map(|(known, &card)| (likeness(known), card)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let close_to_best = ranked.first().map_or(1.0, |best| LIKENESS.max(best.0 - 0.02));
        ranked.retain(|&(likeness, _)| likeness >= close_to_best);
        ranked.iter().take(MOST_SUGGESTIONS).map(|&(_, card)| self.name(card).to_owned()).collect()
    }
}

impl fmt::Display for UnknownCard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "there is no card named {:?}; ", self.name)?;
        match self.suggestions.as_slice() {
            [] => write!(f, "`threecrown cards` lists them all"),
            names => write!(f, "did you mean {}?", names.join(" or ")),
        }
    }
}
