//! The built-in agents, by name.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use super::{Agent, Heuristic, Random, Search};
use crate::Catalog;

/// A built-in agent. It reads and prints as `random`, `heuristic`, `search` or `search:BUDGET`.
///
/// ```
/// use threecrown::{Catalog, agents::AgentKind};
///
/// let kind: AgentKind = "search:500".parse()?;
/// let agent = kind.agent(7, &Catalog::built_in());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum AgentKind {
    /// [`Random`].
    Random,
    /// [`Heuristic`].
    #[default]
    Heuristic,
    /// [`Search`].
    Search {
        /// The ticks that it may simulate for each second of the battle.
        budget: NonZeroU32,
    },
}

/// Text that names no built-in agent.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnknownAgent {
    /// The name is no agent's.
    #[error("there is no agent named {0:?}; the agents are random, heuristic, search and search:BUDGET")]
    Name(String),
    /// What follows `search:` is no budget.
    #[error(
        "{0:?} is no budget; give the ticks to simulate for each second of the battle, from 1 to {most}, as in search:{usual}",
        most = Search::MOST_BUDGET,
        usual = Search::DEFAULT_BUDGET
    )]
    Budget(String),
}

impl AgentKind {
    /// A new agent of this kind for one match with these cards. Its choices follow from the seed.
    pub fn agent(self, seed: u64, catalog: &Catalog) -> Box<dyn Agent + Send> {
        match self {
            Self::Random => Box::new(Random::new(seed)),
            Self::Heuristic => Box::new(Heuristic::new(seed, catalog.tables())),
            Self::Search { budget } => Box::new(Search::new(seed, catalog.tables(), budget)),
        }
    }
}

impl FromStr for AgentKind {
    type Err = UnknownAgent;

    fn from_str(text: &str) -> Result<Self, UnknownAgent> {
        let name = text.trim().to_lowercase();
        match (name.as_str(), name.strip_prefix("search:")) {
            ("random", _) => Ok(Self::Random),
            ("heuristic", _) => Ok(Self::Heuristic),
            ("search", _) => Ok(Self::Search { budget: Search::DEFAULT_BUDGET }),
            (_, Some(figure)) => {
                let budget = figure.parse().ok().filter(|&budget| budget <= Search::MOST_BUDGET);
                budget.map(|budget| Self::Search { budget }).ok_or_else(|| UnknownAgent::Budget(figure.to_owned()))
            }
            _ => Err(UnknownAgent::Name(text.to_owned())),
        }
    }
}

impl fmt::Display for AgentKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Heuristic => f.write_str("heuristic"),
            Self::Search { budget: Search::DEFAULT_BUDGET } => f.write_str("search"),
            Self::Search { budget } => write!(f, "search:{budget}"),
        }
    }
}
