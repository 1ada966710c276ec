//! What the page may ask. `assets/protocol.js` has the answers' shapes.

use serde::{Deserialize, Deserializer, de};

use super::record::Record;
use crate::Side;
use crate::formats::read_side;

/// A text is never taken for the path of a file.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    /// Reads a deck, however it is written.
    Deck {
        text: String,
    },
    /// Checks an opponent, and gives its own deck if it has one.
    Opponent {
        opponent: Opponent,
    },
    /// The record of a new match.
    Deal {
        blue: String,
        red: String,
        mode: String,
        seed: u32,
    },
    /// The same with the decks and settings of another.
    Rematch {
        record: Record,
        seed: u32,
    },
    /// The record of a file, or of an empty sandbox.
    Open {
        file: Option<String>,
    },
    /// The file of a record.
    Replay {
        record: Record,
    },

    /// Begins to play a record from a tick, or from its end.
    Sit {
        record: Record,
        tick: Option<u32>,
        side: Named,
        opponent: Opponent,
    },
    /// The page shows this tick of that match, and needs the next frames.
    Advance {
        tick: u32,
    },
    /// The player gives a command, while the page shows this tick.
    Command {
        tick: u32,
        order: Order,
    },
    /// Goes back to just before the player's last command.
    TakeBack {
        tick: u32,
    },

    /// Plays a record through, after any edit.
    Sandbox {
        record: Record,
        edit: Option<Edit>,
    },
    /// Where a card could be put down in a sandbox.
    Aim {
        record: Record,
        tick: u32,
        side: Named,
        card: String,
    },

    Hint {
        record: Record,
        tick: u32,
        side: Named,
    },
    Review {
        record: Record,
        side: Option<Named>,
    },
    Matchup {
        blue: String,
        red: String,
        matches: u32,
    },
    Improve {
        deck: String,
        against: Option<String>,
        keep: String,
        matches: u32,
    },
    Counters {
        push: String,
        deck: Option<String>,
    },
}

/// One that the host offers, or one from a file that the page has read.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opponent {
    pub name: String,
    /// In base 64.
    pub file: Option<String>,
}

/// A play at a point, in tiles, or without one a press.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    pub card: String,
    pub at: Option<[f64; 2]>,
}

/// A change to a scenario. A play goes by its place among the commands.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Edit {
    Add { tick: u32, side: Named, order: Order },
    Move { play: usize, tick: u32, at: Option<[f64; 2]> },
    Remove { play: usize },
}

/// A side, by its name.
#[derive(Clone, Copy)]
pub struct Named(pub Side);

impl<'de> Deserialize<'de> for Named {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_side(&String::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}
