//! Many matches on all cores: a [`Batch`] between two contenders, a [`Tournament`] between many, or a [`Comparison`] of
//! two against the same opponents. A [`Run`] of any of them can be stopped, saved and resumed.
//!
//! ```
//! use threecrown::Catalog;
//! use threecrown::agents::Random;
//! use threecrown::batch::{Batch, Contender};
//!
//! let cards = Catalog::built_in();
//! let deck = cards.deck("Hog Rider, Musketeer, Cannon, Knight, Skeletons, Archers, Fireball, Zap")?;
//! let contender = Contender::new(deck, Random::new);
//!
//! let tally = Batch::new(&cards, contender.clone(), contender).seed(7).run(0..20, 2, || ())?;
//! assert_eq!(tally.wins[0] + tally.wins[1] + tally.draws, 20);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cards;
mod comparison;
mod conditions;
mod contender;
mod deck_report;
mod faults;
mod job;
mod margins;
mod plan;
mod ratings;
mod report;
mod rules;
mod run;
mod saved;
mod series;
mod standings;
mod tally;
mod tournament;

pub use cards::{CardTallies, CardTally};
pub use comparison::{Compared, Comparison, ComparisonTotals, Contrast, Difference, Matchup};
pub use conditions::Conditions;
pub use contender::{Contender, Extras};
pub use deck_report::{DeckReport, Meeting};
pub use faults::{Fault, Faults};
pub use job::{Job, MatchResult, Pairing, Totals};
pub(crate) use job::{Legs, plays_of};
pub use margins::{Margin, Margins};
pub use plan::Plan;
pub use report::{CardFigures, Landmark, Report};
pub use rules::{RuleFigures, RuleTallies, RuleTally};
pub use run::Run;
pub use saved::{ResumeError, SavedRun};
pub use series::{Batch, Statistics};
pub use standings::{DeckStanding, Record, Standings};
pub use tally::Tally;
pub use tournament::{PairTallies, Tournament};

use crate::decks::DrawError;
use crate::formats::ScenarioError;
use crate::matches::{PolicyError, UnfitStart};
use crate::workers::ThreadError;
use crate::{PositionError, SetupError};

/// The most matches that the command line and Python take in one run.
pub const MOST_MATCHES: u64 = 1_000_000_000;

/// Why a batch cannot run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// Its matches cannot be set up.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// Its starting position does not fit a match.
    #[error(transparent)]
    Start(#[from] ScenarioError),
    /// Its starting position has a card that a deck lacks.
    #[error(transparent)]
    UnfitStart(#[from] UnfitStart),
    /// Its decks cannot be drawn.
    #[error(transparent)]
    Draw(#[from] DrawError),
    /// A policy failed.
    #[error(transparent)]
    Policy(#[from] PolicyError),
    /// Its threads cannot be started.
    #[error(transparent)]
    Threads(#[from] ThreadError),
    /// Some matches of [`Batch::run`] ended in a panic.
    #[error("{} of the matches ended in a panic", faults.count)]
    Faults {
        /// Those matches.
        faults: Faults,
        /// All the others.
        tally: Tally,
    },
    /// A saved run cannot go on, since its totals would mix the matches of two sets of rules.
    #[error(
        "{played} of its {planned} matches were played under rules that have since been corrected, so it cannot go on"
    )]
    Outdated {
        /// How many matches it has played.
        played: u64,
        /// How many it has in all.
        planned: u64,
    },
    /// A tournament has fewer than two decks.
    #[error("a tournament needs at least two decks, and there are {0}")]
    TooFewDecks(usize),
    /// A comparison has no opponent.
    #[error("a comparison needs at least one opponent")]
    NoOpponent,
}

impl From<PositionError> for BatchError {
    fn from(error: PositionError) -> Self {
        match error {
            PositionError::Setup(cause) => Self::Setup(cause),
            located @ PositionError::At(..) => Self::Start(located.into()),
        }
    }
}
