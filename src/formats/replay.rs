//! A replay: a scenario that says how it must end.

use std::fmt;

use serde::Serialize;
use serde_json::json;

use super::scenario::fault;
use super::{ScenarioError, TimedCommand, deck_items};
use crate::{Battle, BySide, Catalog, Command, Deck, ModeId, Side, Tables};

const VERSION: u32 = 1;

/// What a replay records, so that a later run can be checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seal {
    /// The digest of the tables that it was played with.
    pub card_data: u64,
    /// The hash of its final state.
    pub hash: u64,
}

/// Whether a replay came out as recorded. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It did, with the same card data.
    Verified,
    /// It was made with other card data, so its end proves nothing.
    OtherCardData,
    /// It did not, though the card data is the same.
    Diverged,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Verified => "the replay is verified",
            Self::OtherCardData => "the replay was made with other card data, and cannot be verified",
            Self::Diverged => "the replay does not end as recorded: it was edited, or made under other rules",
        })
    }
}

impl Seal {
    /// Whether the replay was made with these tables.
    pub fn fits(self, tables: &Tables) -> bool {
        self.card_data == tables.digest()
    }

    pub(super) fn judge(self, end: &Battle, tables: &Tables) -> Verdict {
        match (self.fits(tables), self.hash == end.hash()) {
            (false, _) => Verdict::OtherCardData,
            (true, true) => Verdict::Verified,
            (true, false) => Verdict::Diverged,
        }
    }

    pub(super) fn read(
        version: Option<u32>,
        card_data: Option<&str>,
        hash: Option<&str>,
    ) -> Result<Option<Self>, ScenarioError> {
        let hex = |key, text: &str| u64::from_str_radix(text, 16).map_err(|_| fault(key, "must be 16 hex digits"));
        match (version, card_data, hash) {
            (None | Some(VERSION), None, None) => Ok(None),
            (Some(VERSION), Some(card_data), Some(hash)) => {
                Ok(Some(Self { card_data: hex("card_data", card_data)?, hash: hex("hash", hash)? }))
            }
            (Some(other), ..) if other != VERSION => {
                Err(fault("version", format!("the file is of version {other}, and this release reads {VERSION}")))
            }
            _ => Err(fault("a replay", "needs all of \"version\", \"card_data\" and \"hash\"")),
        }
    }
}

/// A whole match between two decks, as it was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The decks, by their seats.
    pub decks: BySide<Deck>,
    /// The battle's seed.
    pub seed: u64,
    /// The level of what has none of its own.
    pub level: u32,
    /// The mode.
    pub mode: ModeId,
    /// The commands that were handed over.
    pub commands: Vec<TimedCommand>,
    /// How it ended.
    pub seal: Seal,
}

impl Replay {
    /// The text of its scenario file, with a play to a line.
    pub fn to_json(&self, catalog: &Catalog) -> String {
        let Self { seed, level, seal: Seal { card_data, hash }, .. } = self;
        let [blue, red] = Side::BOTH.map(|side| json!(deck_items(&self.decks[side], catalog)));
        let mode = json!(catalog.mode_name(self.mode));
        let play = |&TimedCommand { tick, side, command }: &TimedCommand| {
            let (side, card) = (side.to_string(), catalog.name(command.card()));
            let play = match command {
                Command::Play { at, .. } => {
                    json!({"tick": tick, "side": side, "card": card, "x": at.tiles().0, "y": at.tiles().1})
                }
                Command::Press { .. } => json!({"tick": tick, "side": side, "ability": card}),
            };
            format!("\n    {play}")
        };
        let plays = self.commands.iter().map(play).collect::<Vec<_>>().join(",");
        format!(
            r#"{{
  "version": {VERSION},
  "card_data": "{card_data:016x}",
  "hash": "{hash:016x}",
  "seed": {seed},
  "level": {level},
  "mode": {mode},
  "decks": {{
    "blue": {blue},
    "red": {red}
  }},
  "plays": [{plays}
  ]
}}
"#
        )
    }
}
