//! One notion of a player, for every interface.

use std::fmt;
use std::sync::Arc;

use super::{Agent, AgentKind, Policy};
use crate::decks::DeckSource;
use crate::matches::{PolicySettings, Seat};
use crate::script::Script;
use crate::{CardId, Catalog, Deck};

/// The cards in a hand. As many that a script never plays would fill it for good.
const HAND: usize = 4;

type MakeAgent = dyn Fn(u64) -> Box<dyn Agent + Send> + Send + Sync;

/// Whoever can take a [`Seat`], match after match. It displays as its name.
#[derive(Clone)]
pub enum Player {
    /// A built-in agent or a script.
    Agent(AgentKind),
    /// An agent of your own: its name, and the way to make one from a seed.
    Custom(Arc<str>, Arc<MakeAgent>),
    /// A policy.
    Policy(Arc<dyn Policy>),
}

/// Decks that would jam a script's hand with cards that it does not know.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum UnfitDeck {
    #[error("{script} cannot play this deck: it has no rules for {}", cards.join(", "))]
    UnknownCards { script: String, cards: Vec<String> },
    #[error("{script} cannot play random decks")]
    RandomDecks { script: String },
    #[error("{script} cannot play whatever deck it meets; give \"mirror\" to the other side")]
    Mirror { script: String },
}

impl From<AgentKind> for Player {
    fn from(kind: AgentKind) -> Self {
        Self::Agent(kind)
    }
}

impl Player {
    /// `make_agent` gets a seed of the agent's own for each match. Reports call the agent by its type's name.
    pub fn custom<A: Agent + Send + 'static>(make_agent: impl Fn(u64) -> A + Send + Sync + 'static) -> Self {
        Self::Custom(std::any::type_name::<A>().into(), Arc::new(move |seed| Box::new(make_agent(seed))))
    }

    /// Its seat for one match. An agent's choices follow from the seed, and a policy is asked as the settings say.
    pub fn seat(&self, seed: u64, catalog: &Catalog, settings: PolicySettings) -> Seat {
        match self {
            Self::Agent(kind) => Seat::Agent(kind.agent(seed, catalog)),
            Self::Custom(_, make_agent) => Seat::Agent(make_agent(seed)),
            Self::Policy(policy) => Seat::policy(Arc::clone(policy), settings),
        }
    }

    /// Whether it is a policy.
    pub fn is_policy(&self) -> bool {
        matches!(self, Self::Policy(_))
    }

    /// The script that it is.
    pub fn script(&self) -> Option<&Script> {
        if let Self::Agent(kind) = self { kind.script() } else { None }
    }

    /// What the user should be told if it is to play these decks: a script never plays a card that its own deck lacks.
    ///
    /// # Errors
    /// If those cards could fill its hand.
    pub fn check_decks(&self, decks: &DeckSource, catalog: &Catalog) -> Result<Vec<String>, UnfitDeck> {
        let Some(script) = self.script().filter(|script| !script.has_fallback()) else { return Ok(Vec::new()) };
        match decks {
            DeckSource::Listed(decks) => {
                decks.iter().filter_map(|deck| check_deck(script, deck, catalog).transpose()).collect()
            }
            DeckSource::Random | DeckSource::RandomBase => Err(UnfitDeck::RandomDecks { script: script.name().into() }),
            DeckSource::Mirror => Err(UnfitDeck::Mirror { script: script.name().into() }),
        }
    }

    /// The same for the cards that a side has in a battle. In a sandbox it has none.
    ///
    /// # Errors
    /// If cards that it never plays could fill its hand.
    pub fn check_cards(
        &self,
        cards: impl IntoIterator<Item = CardId>,
        catalog: &Catalog,
    ) -> Result<Vec<String>, UnfitDeck> {
        let cards: Vec<_> = cards.into_iter().collect();
        Deck::new(&cards).map_or(Ok(Vec::new()), |deck| self.check_decks(&deck.into(), catalog))
    }
}

fn check_deck(script: &Script, deck: &Deck, catalog: &Catalog) -> Result<Option<String>, UnfitDeck> {
    let foreign = deck.cards().into_iter().filter(|&card| script.deck().deck.place_of(card).is_none());
    let (script, cards): (_, Vec<_>) =
        (script.name().to_owned(), foreign.map(|card| catalog.name(card).to_owned()).collect());
    match cards.len() {
        0 => Ok(None),
        1..HAND => Ok(Some(format!("{script} has no rules for {}, which it therefore never plays", cards.join(", ")))),
        _ => Err(UnfitDeck::UnknownCards { script, cards }),
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Agent(kind) => kind.fmt(f),
            Self::Custom(name, _) => f.write_str(name),
            Self::Policy(policy) => f.write_str(&policy.name()),
        }
    }
}
