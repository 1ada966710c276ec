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
mod contender;
mod crew;
mod deck_report;
mod faults;
mod fixtures;
mod margins;
mod ratings;
mod report;
mod rules;
mod run;
mod series;
mod standings;
mod tally;
mod terms;
mod tournament;

pub use cards::CardTally;
pub(crate) use cards::Scorer;
pub use comparison::{Compared, Comparison, ComparisonTotals, Contrast, Difference, Matchup};
pub use contender::{Contender, Extras};
pub use deck_report::{DeckReport, Meeting};
pub use faults::{Fault, Faults};
pub use fixtures::{Fixture, Fixtures, Score, Stretch};
pub use margins::{Margin, Margins};
pub use report::{CardFigures, Landmark, Report};
pub use rules::{RuleFigures, RuleTallies, RuleTally};
pub use run::{Job, ResumeError, Run, Totals};
pub use series::{Batch, Statistics};
pub use standings::{DeckStanding, Record, Standings};
pub use tally::Tally;
pub use tournament::{PairTallies, Tournament};

use crate::SetupError;

/// Why a batch cannot run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// Its matches cannot be set up.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// Its threads cannot be started.
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    /// Some matches of [`Batch::run`] ended in a panic.
    #[error("{} of the matches ended in a panic", faults.count)]
    Faults {
        /// Those matches.
        faults: Faults,
        /// All the others.
        tally: Tally,
    },
    /// A tournament has fewer than two decks.
    #[error("a tournament needs at least two decks, and there are {0}")]
    TooFewDecks(usize),
    /// A comparison has no opponent.
    #[error("a comparison needs at least one opponent")]
    NoOpponent,
}
