//! What to train, on which decks, against whom and for how long.

use std::time::Duration;

use crate::agents::{AgentKind, Model};
use crate::decks::deck_items;
use crate::script::{Script, Shipped};
use crate::{Catalog, Deck, DeckError};

/// What to train, on which decks, against whom and for how long.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    /// Seeds the first weights and every match.
    pub seed: u64,
    /// When it ends. Its settings follow a schedule over this length.
    pub length: Length,
    /// The network to go on from, in small steps. Without one it starts from nothing.
    pub from: Option<Model>,
    /// A specialist's own decks. With none it learns to play the field, variations of that, and random decks.
    pub decks: Vec<Deck>,
    /// The decks that it meets.
    pub field: Vec<Deck>,
    /// Who plays them. By default a specialist meets the network that it began as, and any other meets itself, its earlier
    /// copies, the heuristic and the scripts.
    pub against: Option<AgentKind>,
    /// The scripts that it meets by default, each with its own deck.
    pub scripts: Vec<Script>,
}

/// How long a training lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// So many matches.
    Matches(u64),
    /// So long by the clock. The weights then depend on the machine's speed.
    Time(Duration),
}

/// Why a course cannot be followed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum CourseError {
    #[error("the field has no deck")]
    NoField,
    #[error("the training has no length")]
    NoLength,
    #[error(transparent)]
    Setup(#[from] crate::SetupError),
}

impl Course {
    /// The length of the full course.
    pub const SHIPPED_MATCHES: u64 = 12_000_000;
    /// The default length for tuning a trained network.
    pub const TUNING_MATCHES: u64 = 100_000;

    /// The full course, for all decks and from nothing.
    ///
    /// # Errors
    /// If the catalog lacks a card of the presets.
    pub fn shipped(catalog: &Catalog) -> Result<Self, DeckError> {
        // The ladder's decks are the ones that people play now, so they count twice.
        let field = [catalog.presets()?, catalog.presets()?, catalog.classic_presets()?].concat();
        let scripts = Shipped::ALL.iter().filter_map(|script| Script::compile(script.name, script.text, catalog).ok());
        Ok(Self {
            seed: 0,
            length: Length::Matches(Self::SHIPPED_MATCHES),
            from: None,
            decks: Vec::new(),
            field: field.into_iter().map(|(_, deck)| deck).collect(),
            against: None,
            scripts: scripts.collect(),
        })
    }

    /// A course that tunes the shipped network to one deck.
    ///
    /// # Errors
    /// If the catalog lacks a card of the presets.
    pub fn specialist(deck: Deck, catalog: &Catalog) -> Result<Self, DeckError> {
        let (length, from) = (Length::Matches(Self::TUNING_MATCHES), Some(Model::shipped()));
        Ok(Self { length, from, decks: vec![deck], ..Self::shipped(catalog)? })
    }

    pub(super) fn check(&self, catalog: &Catalog) -> Result<(), CourseError> {
        if self.field.is_empty() {
            return Err(CourseError::NoField);
        }
        if matches!(self.length, Length::Matches(0) | Length::Time(Duration::ZERO)) {
            return Err(CourseError::NoLength);
        }
        let mut engine = catalog.engine();
        for &deck in self.decks.iter().chain(&self.field) {
            engine.start(&crate::Setup::ladder(deck, deck))?;
        }
        Ok(())
    }

    /// Each setting's name and value, by which a checkpoint knows its course.
    pub(super) fn describe(&self, catalog: &Catalog) -> Vec<(String, String)> {
        let decks =
            |decks: &[Deck]| decks.iter().map(|deck| deck_items(deck, catalog).join(",")).collect::<Vec<_>>().join("|");
        let settings = [
            ("seed", self.seed.to_string()),
            ("length", format!("{:?}", self.length)),
            ("starting network", format!("{:?}", self.from.as_ref().map(Model::digest))),
            ("deck", decks(&self.decks)),
            ("field", decks(&self.field)),
            (
                "opponent",
                self.against.as_ref().map(|agent| format!("{agent} {:?}", agent.digest())).unwrap_or_default(),
            ),
            ("game version", catalog.game().to_string()),
            ("overlay", catalog.tables().overlays().iter().map(|overlay| &*overlay.text).collect()),
        ];
        settings.map(|(name, value)| (name.to_owned(), value)).into()
    }
}
