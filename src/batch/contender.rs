use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use crate::agents::{Agent, AgentKind};
use crate::decks::{deck_items, special_items, tower_troop_name};
use crate::script::Script;
use crate::{Catalog, Deck};

type MakeAgent = dyn Fn(u64, &Catalog) -> Box<dyn Agent> + Send + Sync;

/// A deck, and the way to make its agent for each match.
#[derive(Clone)]
pub struct Contender {
    pub(super) deck: Deck,
    pub(super) agent_name: Arc<str>,
    pub(super) make_agent: Arc<MakeAgent>,
    pub(super) script: Option<Script>,
}

/// What a deck brings besides base cards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Extras {
    /// Its evolutions, its heroes, and its tower troop unless that is the usual one.
    pub specials: Vec<String>,
    /// Its tower troop, whichever that is.
    pub tower_troop: String,
}

impl Contender {
    /// `make_agent` gets a seed of the agent's own for each match. Reports call the agent by its type's name.
    pub fn new<A: Agent + 'static>(deck: Deck, make_agent: impl Fn(u64) -> A + Send + Sync + 'static) -> Self {
        let agent_name = std::any::type_name::<A>().into();
        Self { deck, agent_name, make_agent: Arc::new(move |seed, _| Box::new(make_agent(seed))), script: None }
    }

    /// A deck played by a built-in agent or a script.
    pub fn built_in(deck: Deck, kind: AgentKind) -> Self {
        Self {
            deck,
            agent_name: kind.to_string().into(),
            script: kind.script().cloned(),
            make_agent: Arc::new(move |seed, catalog| kind.agent(seed, catalog)),
        }
    }

    /// Names its agent. A saved run resumes only with agents of the same names, so this should tell their settings.
    pub fn agent_name(self, name: &str) -> Self {
        Self { agent_name: name.into(), ..self }
    }

    pub(super) fn extras(&self, catalog: &Catalog) -> Extras {
        let tower_troop = tower_troop_name(&self.deck, catalog).to_owned();
        Extras { specials: special_items(&self.deck, catalog), tower_troop }
    }

    pub(super) fn settings(&self, catalog: &Catalog) -> Value {
        let mut settings = json!({"deck": deck_items(&self.deck, catalog).join(", "), "agent": &*self.agent_name});
        if let Some(script) = &self.script {
            settings["script_digest"] = format!("{:016x}", script.digest()).into();
        }
        settings
    }
}
