//! Many matches between two contenders, on all cores.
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

mod tally;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use tally::Tally;
use xxhash_rust::xxh64::xxh64;

use crate::agents::{self, Agent};
use crate::{Battle, BySide, Catalog, Deck, Engine, Observer, Setup, SetupError, Side};

/// A deck, and the way to make its agent for each match.
#[derive(Clone)]
pub struct Contender {
    deck: Deck,
    make_agent: Arc<dyn Fn(u64) -> Box<dyn Agent> + Send + Sync>,
}

impl Contender {
    /// `make_agent` gets a seed of the agent's own for each match.
    pub fn new<A: Agent + 'static>(deck: Deck, make_agent: impl Fn(u64) -> A + Send + Sync + 'static) -> Self {
        Self { deck, make_agent: Arc::new(move |seed| Box::new(make_agent(seed))) }
    }
}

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
}

/// A numbered series of matches. Each follows from the seed and its number alone, so any split over threads or
/// machines gives the same results. The first contender is Blue in the even ones and Red in the odd ones, which
/// cancels the arena's asymmetry.
#[derive(Clone)]
pub struct Batch<'a> {
    catalog: &'a Catalog,
    contenders: [Contender; 2],
    seed: u64,
    level: u32,
}

impl<'a> Batch<'a> {
    /// Matches at level 11, with seed 0.
    pub fn new(catalog: &'a Catalog, first: Contender, second: Contender) -> Self {
        Self { catalog, contenders: [first, second], seed: 0, level: Setup::STANDARD_LEVEL }
    }

    /// Seeds every deal and every agent.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the level of every card and tower.
    pub fn level(self, level: u32) -> Self {
        Self { level, ..self }
    }

    /// The first contender's side in a match.
    pub fn first_side(index: u64) -> Side {
        Side::BOTH[(index % 2) as usize]
    }

    /// Plays one match, and returns its final state.
    ///
    /// # Errors
    /// If the level or a card is out of range.
    pub fn play(&self, engine: &mut Engine, index: u64, observer: &mut impl Observer) -> Result<Battle, SetupError> {
        let seed_for = |purpose: u64| xxh64([index, purpose].map(u64::to_le_bytes).as_flattened(), self.seed);
        let seats = BySide::from_fn(|side| &self.contenders[usize::from(side != Self::first_side(index))]);
        let setup = Setup::ladder(seats[Side::Blue].deck, seats[Side::Red].deck).level(self.level).seed(seed_for(0));
        let mut battle = engine.start(&setup)?;
        let [mut blue, mut red] = Side::BOTH.map(|side| (seats[side].make_agent)(seed_for(1 + side as u64)));
        agents::play_out(engine, &mut battle, BySide([&mut *blue, &mut *red]), observer);
        Ok(battle)
    }

    /// Plays these matches, calling `progress` after each. Zero `threads` means one for each core. Memory does not
    /// grow with the number of matches.
    ///
    /// # Errors
    /// If the level or a card is out of range, or the system refuses the threads.
    pub fn run(&self, matches: Range<u64>, threads: usize, progress: impl Fn() + Sync) -> Result<Tally, BatchError> {
        // A pool of its own, since a global one would hang in a forked process.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let next = AtomicU64::new(matches.start);
        let claim = || {
            next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |index| (index < matches.end).then(|| index + 1))
        };
        let shares = pool.broadcast(|_| {
            let (mut engine, mut tally) = (self.catalog.engine(), Tally::default());
            while let Ok(index) = claim() {
                tally += Tally::of(index, &self.play(&mut engine, index, &mut ())?);
                progress();
            }
            Ok(tally)
        });
        Ok(shares.into_iter().sum::<Result<Tally, SetupError>>()?)
    }
}
