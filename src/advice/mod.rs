//! The best play of a position, and the worst plays of a match, by the search of [`Expert`](crate::agents::Expert).
//!
//! ```
//! use threecrown::advice::Adviser;
//! use threecrown::formats::{Playback, Scenario};
//! use threecrown::workers::WorkerPool;
//! use threecrown::{Catalog, Side};
//!
//! let text = r#"{
//!     "decks": {"blue": "Hog 2.6", "red": "Log Bait"},
//!     "start": {"tick": 5980, "blue": {"elixir": 0}, "red": {"towers": {"left": 100}}}
//! }"#;
//! let cards = Catalog::built_in();
//! let mut engine = cards.engine();
//! let playback = Playback::start(&mut engine, Scenario::parse(text, &cards)?)?;
//!
//! let view = engine.view(playback.battle(), Side::Blue);
//! let advice = Adviser::new(&cards).advise(&view, &WorkerPool::default());
//! assert_eq!((advice.ranking[0].first.action, advice.ranking[0].chance), ("wait", Some(1.0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod heat;
mod ranking;
mod review;
mod step;
mod sweep;

pub use heat::HeatMap;
pub use ranking::{Advice, Candidate};
pub use review::{Mistake, Moment, Review, ReviewError};
pub use step::Step;

use crate::Catalog;
use crate::learned::{Judge, Learned, Lookahead, Model, Sequel};
use crate::search::{Belief, Evaluator};
use crate::workers::WorkerPool;

/// The length of most rollouts, in ticks.
const HORIZON: u32 = 280;

/// Advises on positions, and reviews matches. Its results follow from its seed, on any number of threads.
#[derive(Clone, Debug)]
pub struct Adviser {
    policy: Learned,
    evaluator: Evaluator,
    belief: Belief,
    seed: u64,
}

impl Adviser {
    /// One for battles with these cards, with seed 0. Of the enemy it knows what the player has seen.
    pub fn new(catalog: &Catalog) -> Self {
        let tables = catalog.tables();
        let (policy, evaluator) = (Learned::new(0, &Model::shipped(), tables), Evaluator::new(tables));
        Self { policy, evaluator, belief: Belief::new(catalog), seed: 0 }
    }

    /// Seeds its guesses at what the player cannot see, and its rollouts.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Tells it more of the enemy's cards. [Check](Belief::check) that against the view first.
    pub fn belief(self, belief: Belief) -> Self {
        Self { belief, ..self }
    }

    fn lookahead<'a>(&'a self, sequel: Sequel, pool: &'a WorkerPool<'a>) -> Lookahead<'a> {
        let Self { policy, evaluator, belief, .. } = self;
        Lookahead { policy, evaluator, belief, pool, horizon: HORIZON, sequel, judge: Judge::CAUTIOUS }
    }
}

/// A chance, rounded for a report.
fn thousandths(chance: f64) -> f64 {
    (chance * 1000.0).round() / 1000.0 + 0.0
}
