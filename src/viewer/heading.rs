//! What a page says about its battle, besides showing it.

use serde::{Serialize, Serializer};

use crate::{BySide, Side};

/// A page's title, and the conditions that its reader should know. A title alone converts into one.
#[derive(Clone, Debug, Serialize)]
pub struct Heading {
    title: String,
    notes: Vec<String>,
    #[serde(serialize_with = "by_seat")]
    players: Option<BySide<SeatLabel>>,
}

/// Who has one seat of a match.
#[derive(Clone, Debug, Serialize)]
pub struct SeatLabel {
    /// The name of its deck.
    pub name: String,
    /// The agent that plays it.
    pub agent: String,
    /// Its cards and tower troop, as [`deck_items`](crate::decks::deck_items) writes them.
    pub deck: Vec<String>,
}

impl Heading {
    /// Adds sentences, which are shown as they are.
    pub fn notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }

    /// Tells who has each seat, so that the page can name the winner.
    pub fn players(self, players: BySide<SeatLabel>) -> Self {
        Self { players: Some(players), ..self }
    }
}

impl<Title: Into<String>> From<Title> for Heading {
    fn from(title: Title) -> Self {
        Self { title: title.into(), notes: Vec::new(), players: None }
    }
}

#[allow(clippy::ref_option, reason = "serde passes the field by reference")]
fn by_seat<S: Serializer>(players: &Option<BySide<SeatLabel>>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(players.iter().flat_map(|players| Side::BOTH.map(|side| (side.name(), &players[side]))))
}
