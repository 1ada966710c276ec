//! The built-in agents and scripts, by name.

use std::fmt;
use std::num::NonZeroU32;
use std::path::Path;
use std::str::FromStr;

use super::{Expert, ForkableAgent, Heuristic, Learned, Model, Random, Search};
use crate::Catalog;
use crate::files::read_text;
use crate::script::{Script, ScriptError, Shipped};
use crate::search::Evaluator;
use crate::tactics::Almanac;

/// A built-in agent or a script. It reads and prints as `learned`, `expert`, `expert:BUDGET`, `heuristic`, `search`,
/// `search:BUDGET`, `random`, the name of a shipped script, or the path of a script or of weights.
///
/// ```
/// use threecrown::{Catalog, agents::AgentKind};
///
/// let kind: AgentKind = "search:500".parse()?;
/// let agent = kind.agent(7, &Catalog::built_in());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AgentKind {
    /// [`Random`].
    Random,
    /// [`Heuristic`].
    Heuristic,
    /// [`Search`].
    Search {
        /// The ticks that it may simulate for each second of the battle.
        budget: NonZeroU32,
    },
    /// [`Learned`], with the shipped model or another.
    Learned(Model),
    /// [`Expert`].
    Expert {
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
        "there is no agent named {0:?}; give learned, expert, expert:BUDGET, heuristic, search, search:BUDGET, random, a \
         file of weights, a script's file, or one of the scripts {names}",
        names = Shipped::names()
    )]
    Name(String),
    /// What follows `search:` or `expert:` is no budget.
    #[error(
        "{0:?} is no budget; give the ticks to simulate for each second of the battle, from 1 to {most}, as in search:{usual}",
        most = Search::MOST_BUDGET,
        usual = Search::DEFAULT_BUDGET
    )]
    Budget(String),
    /// The file of a script or of weights cannot be read. This has its path and the cause.
    #[error("{0}: {1}")]
    File(String, String),
    /// A script has errors.
    #[error(transparent)]
    Script(#[from] ScriptError),
}

/// Whether a path ends in `.crown`.
pub fn is_script_file(path: &str) -> bool {
    has_extension(path, "crown")
}

/// Whether a path ends in `.weights`.
pub fn is_model_file(path: &str) -> bool {
    has_extension(path, Model::EXTENSION)
}

fn has_extension(path: &str, extension: &str) -> bool {
    Path::new(path.trim()).extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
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
    /// If it names none, a file that cannot be read, or a script with errors.
    pub fn read(text: &str, catalog: &Catalog) -> Result<Self, UnknownAgent> {
        let name = text.trim().to_lowercase();
        let is_script = || Shipped::named(text).is_some() || is_script_file(text) || Path::new(text).exists();
        let budget = |figure: &str| {
            let budget = figure.parse().ok().filter(|&budget| budget <= Search::MOST_BUDGET);
            budget.ok_or_else(|| UnknownAgent::Budget(figure.to_owned()))
        };
        match name.split_once(':').map_or((&*name, None), |(name, figure)| (name, Some(figure))) {
            ("random", None) => Ok(Self::Random),
            ("heuristic", None) => Ok(Self::Heuristic),
            ("learned", None) => Ok(Self::Learned(Model::shipped())),
            ("search", figure) => Ok(Self::Search { budget: figure.map_or(Ok(Search::DEFAULT_BUDGET), budget)? }),
            ("expert", figure) => Ok(Self::Expert { budget: figure.map_or(Ok(Expert::DEFAULT_BUDGET), budget)? }),
            _ if is_model_file(text) => Model::read(Path::new(text))
                .map(Self::Learned)
                .map_err(|error| UnknownAgent::File(text.to_owned(), error.to_string())),
            _ if is_script() => read_script(text, catalog).map(Self::Script),
            _ => Err(UnknownAgent::Name(text.to_owned())),
        }
    }

    /// Whether some text, which might be a deck, is meant as an agent: it is one's name, or the path of a script or of weights.
    /// `log-bait` is the script, and `Log Bait` the preset.
    pub fn is_named_by(text: &str, catalog: &Catalog) -> bool {
        let name = text.trim().split(':').next().unwrap_or_default().to_lowercase();
        let is_built_in = ["random", "heuristic", "learned", "search", "expert"].contains(&name.as_str());
        let has_rules = || read_text(Path::new(text)).is_ok_and(|file| Script::has_rules(&file));
        is_built_in || Shipped::is_meant_by(text, catalog) || is_script_file(text) || is_model_file(text) || has_rules()
    }

    /// A new agent of this kind for one match with these cards. Its choices follow from the seed.
    pub fn agent(&self, seed: u64, catalog: &Catalog) -> Box<dyn ForkableAgent> {
        match self {
            Self::Random => Box::new(Random::new(seed)),
            Self::Heuristic => Box::new(Heuristic::with_almanac(seed, Almanac::shared(catalog.tables()))),
            Self::Search { budget } => {
                Box::new(Search::with_evaluator(seed, Evaluator::new(catalog.tables()), *budget))
            }
            Self::Learned(model) => Box::new(Learned::new(seed, model, catalog.tables())),
            Self::Expert { budget } => Box::new(Expert::new(seed, &Model::shipped(), catalog, *budget)),
            Self::Script(script) => Box::new(script.agent(seed)),
        }
    }

    /// A hash of its script or its weights, if it has either.
    pub fn digest(&self) -> Option<u64> {
        match self {
            Self::Random | Self::Heuristic | Self::Search { .. } => None,
            Self::Learned(model) => Some(model.digest()),
            Self::Expert { .. } => Some(Model::shipped().digest()),
            Self::Script(script) => Some(script.digest()),
        }
    }

    /// The script that it is.
    pub fn script(&self) -> Option<&Script> {
        if let Self::Script(script) = self { Some(script) } else { None }
    }
}

/// `learned`.
impl Default for AgentKind {
    fn default() -> Self {
        Self::Learned(Model::shipped())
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
            Self::Learned(model) => f.write_str(model.name()),
            Self::Expert { budget: Expert::DEFAULT_BUDGET } => f.write_str("expert"),
            Self::Expert { budget } => write!(f, "expert:{budget}"),
            Self::Script(script) => f.write_str(script.name()),
        }
    }
}
