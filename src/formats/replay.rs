//! A replay: a scenario that says how it must end.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::scenario::fault;
use super::{ScenarioError, TimedCommand, deck_items};
use crate::rows::CardFlags;
use crate::{Battle, BySide, Catalog, Command, Deck, Event, ModeId, Side, Tables, Ticks, What};

pub(super) const VERSION: u32 = 1;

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

/// For the plays that have one, the rule that made it: see [`Agent::last_rule`](crate::agents::Agent::last_rule).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayRules(BTreeMap<(u32, Side), Vec<(Command, String)>>);

impl FromIterator<(TimedCommand, String)> for PlayRules {
    fn from_iter<Plays: IntoIterator<Item = (TimedCommand, String)>>(plays: Plays) -> Self {
        let mut rules = Self::default();
        for (TimedCommand { tick, side, command }, rule) in plays {
            rules.0.entry((tick, side)).or_default().push((command, rule.replace(char::is_control, " ")));
        }
        rules
    }
}

impl PlayRules {
    /// The rule that gave a command.
    pub fn of_command(&self, TimedCommand { tick, side, command }: TimedCommand) -> Option<&str> {
        self.0.get(&(tick, side))?.iter().find(|(other, _)| *other == command).map(|(_, rule)| rule.as_str())
    }

    /// The rule that led to a play or a press, in a battle with this command delay.
    pub fn of_event(&self, event: &Event, delay: Ticks, tables: &Tables) -> Option<&str> {
        let is_press = match event.what {
            What::Played { .. } => false,
            What::Pressed { .. } => true,
            _ => return None,
        };
        let (source, tick) = (event.source?, u32::try_from((event.tick - delay).0).ok()?);
        let given = self.0.get(&(tick, source.side()))?.iter();
        let given = given.filter(|(command, _)| matches!(command, Command::Press { .. }) == is_press);
        // A repeated play goes by the name of its original.
        let own = given.clone().find(|(command, _)| Some(tables.base(command.card())) == source.card());
        let repeats =
            |(command, _): &&(Command, String)| tables[command.card()].flags.contains(CardFlags::REPEATS_LAST);
        own.or_else(|| given.into_iter().find(repeats)).map(|(_, rule)| rule.as_str())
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
