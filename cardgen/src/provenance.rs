//! What a set of tables was made from, which results report and stored matches keep.

use crate::Tables;

/// A data file, or an overlay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// What messages call it.
    pub file: String,
    /// Its JSON.
    pub text: String,
}

/// No battle depends on it, so the digest leaves it out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Provenance {
    pub game: &'static str,
    pub overlays: Vec<Source>,
}

impl Tables {
    /// The name of the game version that they are of, such as `16.635`.
    pub fn game(&self) -> &'static str {
        self.provenance.game
    }

    /// The overlays that were laid over that version, in order.
    pub fn overlays(&self) -> &[Source] {
        &self.provenance.overlays
    }

    /// Names their game version.
    #[doc(hidden)]
    pub fn of_game(mut self, name: &'static str) -> Self {
        self.provenance.game = name;
        self
    }
}
