//! Which cards a file is played with: those that it names, together with those that the user asks for.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Catalog, UnknownChoice};
use crate::{DataError, Game, Source, Tables};

/// The digests that the figures of [`Game::BEFORE_VERSIONS`] had without overlays: in that release, and just before it.
const DIGESTS_BEFORE_VERSIONS: [u64; 2] = [0x0898_6383_425a_04fb, 0x6cda_20db_d5ec_2b6c];

/// The game version and the overlays that a user asks for. A file may add its own: see
/// [`Scenario::open`](crate::formats::Scenario::open).
#[derive(Clone, Debug, Default)]
pub struct CardChoice {
    game: Option<Game>,
    overlays: Vec<Source>,
}

/// Why a file cannot be played with the cards that were asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum ChoiceError {
    #[error("the file is of game version {own}, and {asked} was asked for")]
    OtherGame { own: Game, asked: Game },
    #[error("the file has the overlay {0}, which the cards in use lack")]
    OverlayLacking(String),
    #[error("{0}, or a later release of threecrown")]
    UnknownGame(#[from] UnknownChoice),
    #[error(transparent)]
    Overlay(#[from] DataError),
}

/// An overlay inside another file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredOverlay {
    file: String,
    content: Value,
}

/// What a file says of its cards. It goes by names, since a digest changes whenever a rule is corrected.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    game: Option<Game>,
    overlays: Vec<StoredOverlay>,
    /// It was made with overlays that it does not hold, so the user's are taken to be those.
    lacks_overlays: bool,
}

impl CardChoice {
    /// Without a game version it is a file's own, or else the default.
    pub fn new(game: Option<Game>, overlays: Vec<Source>) -> Self {
        Self { game, overlays }
    }

    /// The game version, if one was asked for.
    pub fn game(&self) -> Option<Game> {
        self.game
    }

    /// The cards where no file has a say.
    ///
    /// # Errors
    /// The first fault in an overlay.
    pub fn catalog(&self) -> Result<Catalog, DataError> {
        Catalog::new(self.game.unwrap_or_default(), &self.overlays)
    }

    /// A file's own cards, under those of the user's overlays that it does not hold already.
    pub(crate) fn catalog_for(&self, recipe: &Recipe) -> Result<Catalog, ChoiceError> {
        self.game.map_or(Ok(()), |asked| recipe.check_game(asked))?;
        let further = self.overlays.iter().filter(|given| !recipe.overlays.iter().any(|own| own.is(given)));
        let overlays: Vec<_> = recipe.overlays.iter().map(StoredOverlay::source).chain(further.cloned()).collect();
        Ok(Catalog::new(recipe.game.or(self.game).unwrap_or_default(), &overlays)?)
    }
}

impl StoredOverlay {
    pub fn all_of(tables: &Tables) -> Vec<Self> {
        let stored = |Source { file, text }: &Source| Self {
            file: file.clone(),
            content: serde_json::from_str(text).expect("it has been compiled"),
        };
        tables.overlays().iter().map(stored).collect()
    }

    fn source(&self) -> Source {
        Source { file: self.file.clone(), text: self.content.to_string() }
    }

    fn is(&self, other: &Source) -> bool {
        serde_json::from_str(&other.text).is_ok_and(|content: Value| content == self.content)
    }
}

impl Recipe {
    pub fn new(game: Option<&str>, overlays: Vec<StoredOverlay>) -> Result<Self, ChoiceError> {
        Ok(Self { game: game.map(Catalog::game_named).transpose()?, overlays, lacks_overlays: false })
    }

    /// That of a file that is older than game versions, and has only a digest.
    pub fn of_digest(digest: u64) -> Self {
        Self {
            game: Game::find(Game::BEFORE_VERSIONS),
            overlays: Vec::new(),
            lacks_overlays: !DIGESTS_BEFORE_VERSIONS.contains(&digest),
        }
    }

    /// Checks that these tables have the file's version and its overlays. They may have others too.
    pub fn check(&self, tables: &Tables) -> Result<(), ChoiceError> {
        self.check_game(Catalog::game_named(tables.game())?)?;
        let lacking = self.overlays.iter().find(|own| !tables.overlays().iter().any(|other| own.is(other)));
        lacking.map_or(Ok(()), |own| Err(ChoiceError::OverlayLacking(own.file.clone())))
    }

    /// Whether these tables have the file's own figures, as far as it tells.
    pub fn fits(&self, tables: &Tables) -> bool {
        let given = tables.overlays();
        let are_own = || given.len() == self.overlays.len() && self.overlays.iter().zip(given).all(|(a, b)| a.is(b));
        self.game.is_none_or(|own| own.name() == tables.game())
            && if self.lacks_overlays { !given.is_empty() } else { are_own() }
    }

    fn check_game(&self, asked: Game) -> Result<(), ChoiceError> {
        self.game.filter(|&own| own != asked).map_or(Ok(()), |own| Err(ChoiceError::OtherGame { own, asked }))
    }
}
