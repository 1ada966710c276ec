//! What a page is offered: cards, decks and opponents.

use anyhow::{Context, ensure};
use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};

use super::LARGEST_REQUEST;
use super::request::Opponent;
use crate::agents::{AgentKind, Model, Player, is_model_file};
use crate::cards::{cut_short, form_name};
use crate::decks::{DeckReading, Forms, deck_items, tower_troop_name};
use crate::files::decode_text;
use crate::matches::PolicySettings;
use crate::rows::TOP_LEVEL;
use crate::script::{Script, Shipped};
use crate::viewer::page::{CONTROLS, Page, Part, SHARED, assets};
use crate::{CardChoice, Catalog, DataError, Deck, DeckError, Form, Setup};

const PAGE: Page = Page(&[
    SHARED,
    CONTROLS,
    Part {
        styles: assets!["app.css", "cards.css", "stage.css", "lobby.css", "match.css", "sandbox.css"],
        scripts: assets![
            "protocol.js",
            "channel.js",
            "memory.js",
            "widgets.js",
            "cards.js",
            "deck-editor.js",
            "choices.js",
            "job.js",
            "stage.js",
            "hand.js",
            "live.js",
            "ending.js",
            "match.js",
            "lobby.js",
            "tray.js",
            "ledger.js",
            "sandbox.js",
            "ask.js",
            "app.js"
        ],
    },
]);
/// The built-in agents, from the usual one on.
const AGENTS: [&str; 5] = ["learned", "expert", "heuristic", "search", "random"];

/// The cards that its pages play with, and what they begin with.
#[derive(Clone)]
pub struct Host {
    pub(super) choice: CardChoice,
    pub(super) catalog: Catalog,
    presets: Vec<(&'static str, Deck)>,
    /// An opponent to offer before the built-in ones.
    pub opponent: Option<Player>,
    /// What that sees and how often, if it is a policy.
    pub policy_settings: PolicySettings,
    /// The player's deck, in place of the one that the browser remembers.
    pub deck: Option<Deck>,
    /// The same for the opponent.
    pub opponent_deck: Option<Deck>,
}

/// Why some cards cannot be hosted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HostError {
    /// An overlay is at fault.
    #[error(transparent)]
    Cards(#[from] DataError),
    /// They lack a card of the presets.
    #[error(transparent)]
    Presets(#[from] DeckError),
}

/// How a page reaches its [`Session`](super::Session).
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Transport {
    /// By a WebSocket to `session`, beside the page.
    Socket,
    /// By a worker from `worker.js`, beside the page.
    Worker,
}

impl Host {
    /// One with the built-in opponents.
    ///
    /// # Errors
    /// If an overlay is at fault.
    pub fn new(choice: CardChoice) -> Result<Self, HostError> {
        let catalog = choice.catalog()?;
        let (presets, policy_settings) =
            ([catalog.presets()?, catalog.classic_presets()?].concat(), PolicySettings::default());
        Ok(Self { choice, catalog, presets, opponent: None, policy_settings, deck: None, opponent_deck: None })
    }

    /// Its cards.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The page, which needs no other file but its transport's.
    pub fn page(&self, transport: Transport) -> String {
        let (catalog, tables) = (&self.catalog, self.catalog.tables());
        let card = |card| {
            let forms =
                Form::ALL.into_iter().filter(|&form| tables.in_form(card, form).is_some()).filter_map(form_name);
            json!({"name": catalog.name(card), "elixir": tables[card].elixir, "forms": forms.collect::<Vec<_>>()})
        };
        let preset = |&(name, deck): &(&str, Deck)| {
            self.describe(&DeckReading { deck, name: Some(name.into()), remarks: Vec::new() })
        };
        let given =
            |deck: Option<Deck>| deck.map(|deck| self.describe(&DeckReading { deck, name: None, remarks: Vec::new() }));
        let built_in = AGENTS.into_iter().chain(Shipped::ALL.map(|script| script.name));
        PAGE.fill_allowing(
            "connect-src 'self'; worker-src 'self'",
            &json!({
                "transport": transport,
                "game": tables.game(),
                "cards": tables.cards().map(card).collect::<Vec<_>>(),
                "tower_troops": catalog.tower_troops().map(|troop| catalog.unit_name(troop)).collect::<Vec<_>>(),
                "modes": tables.modes().map(|mode| catalog.mode_name(mode)).collect::<Vec<_>>(),
                "levels": {"usual": Setup::STANDARD_LEVEL, "top": TOP_LEVEL},
                "largest_request": LARGEST_REQUEST,
                "presets": self.presets.iter().map(preset).collect::<Vec<_>>(),
                "opponents": built_in.collect::<Vec<_>>(),
                "given": {
                    "opponent": self.opponent.as_ref().map(Player::to_string),
                    "blue": given(self.deck),
                    "red": given(self.opponent_deck),
                },
            }),
        )
    }

    pub(super) fn read_deck(&self, text: &str) -> Result<DeckReading, DeckError> {
        DeckReading::parse(text, &self.catalog)?.settle(Forms::Exact)
    }

    pub(super) fn describe(&self, DeckReading { deck, name, remarks }: &DeckReading) -> Value {
        let (catalog, items) = (&self.catalog, deck_items(deck, &self.catalog));
        let card =
            |card| json!({"name": catalog.name(card), "form": form_name(deck.form(card)), "level": deck.level(card)});
        json!({
            "name": name,
            "text": items.join(", "),
            "cards": deck.cards().map(card),
            "tower_troop": tower_troop_name(deck, catalog),
            "tower_level": deck.tower_level(),
            "king_level": deck.king_level(),
            "remarks": remarks,
        })
    }

    /// An opponent for a match with these cards.
    pub(super) fn player(&self, Opponent { name, file }: &Opponent, catalog: &Catalog) -> anyhow::Result<Player> {
        let short = cut_short(name);
        if let Some(file) = file {
            let bytes = BASE64_STANDARD.decode(file).with_context(|| short.clone())?;
            return Ok(Player::Agent(if is_model_file(name) {
                AgentKind::Learned(Model::from_bytes(&short, &bytes).context(short)?)
            } else {
                AgentKind::Script(Script::compile(&short, &decode_text(&bytes), catalog)?)
            }));
        }
        match self.opponent.as_ref().filter(|own| own.to_string() == *name) {
            // The match may have other cards than the host.
            Some(Player::Agent(AgentKind::Script(own))) => {
                Ok(AgentKind::Script(Script::compile(name, own.text(), catalog)?).into())
            }
            Some(own) => Ok(own.clone()),
            None => {
                ensure!(
                    AGENTS.contains(&name.as_str()) || Shipped::named(name).is_some(),
                    "there is no opponent named {short:?} here"
                );
                Ok(AgentKind::read(name, catalog)?.into())
            }
        }
    }
}
