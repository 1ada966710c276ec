//! The built-in agents and scripts, by name.

use std::fmt;
use std::num::NonZeroU32;
use std::path::Path;
use std::str::FromStr;

use super::{ForkableAgent, Heuristic, Random, Search};
use crate::Catalog;
use crate::files::read_text;
use crate::script::{Script, ScriptError, Shipped};
use crate::search::Evaluator;
use crate::tactics::Almanac;

/// A built-in agent or a script. It reads and prints as `random`, `heuristic`, `search`, `search:BUDGET`, the name of a
/// shipped script, or the path of a script's file.
///
/// ```
/// use threecrown::{Catalog, agents::AgentKind};
///
/// let kind: AgentKind = "search:500".parse()?;
/// let agent = kind.agent(7, &Catalog::built_in());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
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
    /// A [`Script`].
    Script(Script),
}

/// Text that names no agent.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnknownAgent {
    /// The name is no agent's.
    #[error(
        "there is no agent named {0:?}; give random, heuristic, search, search:BUDGET, a script's file, or one of the \
         scripts {names}",
        names = Shipped::names()
    )]
    Name(String),
    /// What follows `search:` is no budget.
    #[error(
        "{0:?} is no budget; give the ticks to simulate for each second of the battle, from 1 to {most}, as in search:{usual}",
        most = Search::MOST_BUDGET,
        usual = Search::DEFAULT_BUDGET
    )]
    Budget(String),
    /// A script's file cannot be read. This has its path and the cause.
    #[error("{0}: {1}")]
    File(String, String),
    /// A script has errors.
    #[error(transparent)]
    Script(#[from] ScriptError),
}

/// Whether a path ends in `.crown`.
pub fn is_script_file(path: &str) -> bool {
    Path::new(path.trim()).extension().is_some_and(|end| end.eq_ignore_ascii_case("crown"))
}

/// Compiles the shipped script with this name, or else the file at this path.
///
/// # Errors
/// If the file cannot be read, or the script has errors.
pub fn read_script(name: &str, catalog: &Catalog) -> Result<Script, UnknownAgent> {
    if let Some(Shipped { name, text }) = Shipped::named(name) {
        return Ok(Script::compile(name, text, catalog)?);
    }
    let text = read_text(Path::new(name)).map_err(|error| UnknownAgent::File(name.to_owned(), error.to_string()))?;
    Ok(Script::compile(name, &text, catalog)?)
}

impl AgentKind {
    /// The agent that some text names. A script is compiled for these cards; `parse` takes the built-in ones.
    ///
    /// # Errors
    /// If it names none, or a script that cannot be read or has errors.
    pub fn read(text: &str, catalog: &Catalog) -> Result<Self, UnknownAgent> {
        let name = text.trim().to_lowercase();
        let is_script = || Shipped::named(text).is_some() || is_script_file(text) || Path::new(text).exists();
        match (name.as_str(), name.strip_prefix("search:")) {
            ("random", _) => Ok(Self::Random),
            ("heuristic", _) => Ok(Self::Heuristic),
            ("search", _) => Ok(Self::Search { budget: Search::DEFAULT_BUDGET }),
            (_, Some(figure)) => {
                let budget = figure.parse().ok().filter(|&budget| budget <= Search::MOST_BUDGET);
                budget.map(|budget| Self::Search { budget }).ok_or_else(|| UnknownAgent::Budget(figure.to_owned()))
            }
            _ if is_script() => read_script(text, catalog).map(Self::Script),
            _ => Err(UnknownAgent::Name(text.to_owned())),
        }
    }

    /// A new agent of this kind for one match with these cards. Its choices follow from the seed.
    pub fn agent(&self, seed: u64, catalog: &Catalog) -> Box<dyn ForkableAgent> {
        match self {
            Self::Random => Box::new(Random::new(seed)),
            Self::Heuristic => Box::new(Heuristic::with_almanac(seed, Almanac::shared(catalog.tables()))),
            Self::Search { budget } => {
                Box::new(Search::with_evaluator(seed, Evaluator::new(catalog.tables()), *budget))
            }
            Self::Script(script) => Box::new(script.agent(seed)),
        }
    }

    /// The script that it is.
    pub fn script(&self) -> Option<&Script> {
        if let Self::Script(script) = self { Some(script) } else { None }
    }
}

impl FromStr for AgentKind {
    type Err = UnknownAgent;

    fn from_str(text: &str) -> Result<Self, UnknownAgent> {
        Self::read(text, &Catalog::built_in())
    }
}

impl fmt::Display for AgentKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Heuristic => f.write_str("heuristic"),
            Self::Search { budget: Search::DEFAULT_BUDGET } => f.write_str("search"),
            Self::Search { budget } => write!(f, "search:{budget}"),
            Self::Script(script) => f.write_str(script.name()),
        }
    }
}
