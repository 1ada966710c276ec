//! A replay: a scenario that says how it must end.

use serde_json::{Map, Value, json};

use super::{PlayRules, Seal, TimedCommand};
use crate::decks::deck_items;
use crate::{BySide, Catalog, Command, Deck, ModeId, Side};

pub(super) const VERSION: u32 = 1;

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
    /// The rules that gave them.
    pub rules: PlayRules,
    /// How it ended.
    pub seal: Seal,
}

impl TimedCommand {
    /// Its entry in a scenario's plays.
    pub(super) fn to_json(self, catalog: &Catalog) -> Value {
        let (tables, tick, side, card) = (catalog.tables(), self.tick, self.side.to_string(), self.command.card());
        let card = catalog.name_in_form(tables.base(card), tables[card].form);
        match self.command {
            Command::Play { at, .. } => {
                json!({"tick": tick, "side": side, "card": card, "x": at.tiles().0, "y": at.tiles().1})
            }
            Command::Press { .. } => json!({"tick": tick, "side": side, "ability": card}),
        }
    }
}

impl Replay {
    /// Its scenario, with nothing said of how it ends.
    pub(crate) fn unsealed(&self, catalog: &Catalog) -> Value {
        let mut scenario: Map<_, _> = serde_json::from_str(&self.to_json(catalog)).expect("a replay is a JSON object");
        scenario.retain(|key, _| key != "card_data" && key != "hash");
        scenario.into()
    }

    /// The text of its scenario file, with a play to a line.
    pub fn to_json(&self, catalog: &Catalog) -> String {
        let Self { seed, level, seal: Seal { card_data, hash }, .. } = self;
        let [blue, red] = Side::BOTH.map(|side| json!(deck_items(&self.decks[side], catalog)));
        let mode = json!(catalog.mode_name(self.mode));
        let play = |timed: &TimedCommand| {
            let mut play = timed.to_json(catalog);
            if let Some(rule) = self.rules.of_command(*timed) {
                play["rule"] = rule.into();
            }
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
