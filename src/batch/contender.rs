//! A player with its decks.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use crate::agents::{Agent, AgentKind, Player};
use crate::decks::{DeckSource, deck_items, special_items, tower_troop_name};
use crate::{Catalog, Deck};

/// A player, and where its deck comes from in each match.
#[derive(Clone)]
pub struct Contender {
    pub(super) decks: DeckSource,
    pub(super) player: Player,
    pub(super) agent_name: Arc<str>,
}

/// What a deck brings besides base cards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Extras {
    /// Its evolutions, its heroes, and its tower troop unless that is the usual one.
    pub specials: Vec<String>,
    /// Its tower troop, whichever that is, or `drawn` if its decks are.
    pub tower_troop: String,
}

impl Contender {
    /// Any player, with a deck or a [`DeckSource`].
    pub fn of(decks: impl Into<DeckSource>, player: Player) -> Self {
        Self { decks: decks.into(), agent_name: player.to_string().into(), player }
    }

    /// An agent of your own: see [`Player::custom`].
    pub fn new<A: Agent + Send + 'static>(deck: Deck, make_agent: impl Fn(u64) -> A + Send + Sync + 'static) -> Self {
        Self::of(deck, Player::custom(make_agent))
    }

    /// A built-in agent or a script.
    pub fn built_in(deck: Deck, kind: AgentKind) -> Self {
        Self::of(deck, kind.into())
    }

    /// Names its agent. A saved run resumes only with agents of the same names, so this should tell their settings.
    pub fn agent_name(self, name: &str) -> Self {
        Self { agent_name: name.into(), ..self }
    }

    /// Where its deck comes from.
    pub fn decks(&self) -> &DeckSource {
        &self.decks
    }

    /// Who plays.
    pub fn player(&self) -> &Player {
        &self.player
    }

    pub(super) fn has_levels(&self) -> bool {
        matches!(&self.decks, DeckSource::Listed(decks) if decks.iter().any(|deck| *deck != deck.without_levels()))
    }

    pub(super) fn describe(&self, catalog: &Catalog) -> Value {
        let deck = match &self.decks {
            DeckSource::Listed(decks) => decks.iter().map(|deck| deck_items(deck, catalog).join(", ")).collect(),
            drawn => drawn.items(catalog),
        };
        let mut stored = json!({"deck": deck.join(" | "), "agent": &*self.agent_name});
        if let Some(script) = self.player.script() {
            stored["script_digest"] = format!("{:016x}", script.digest()).into();
        }
        if let Player::Agent(kind @ (AgentKind::Learned(_) | AgentKind::Expert { .. })) = &self.player {
            stored["weights_digest"] = kind.digest().map(|digest| format!("{digest:016x}")).into();
        }
        stored
    }
}

impl Extras {
    pub(crate) fn of(decks: &DeckSource, catalog: &Catalog) -> Self {
        Self {
            specials: decks.fixed().map(|deck| special_items(deck, catalog)).unwrap_or_default(),
            tower_troop: decks.fixed().map_or("drawn", |deck| tower_troop_name(deck, catalog)).to_owned(),
        }
    }
}
