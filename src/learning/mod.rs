//! Reinforcement and imitation learning: numbered [`Action`]s, [`Observations`] as arrays, [`Environments`] that step
//! many battles in one call, and a [`Lockstep`] that plays a batch with [`Policy`]s or keeps its [`Trajectories`].
//!
//! ```
//! use threecrown::Catalog;
//! use threecrown::learning::{Action, Environments, Observations, Settings};
//!
//! let cards = Catalog::built_in();
//! let settings = Settings::new(&cards)?;
//! let mut seen = Observations::blank(settings.layout, 16);
//! let mut battles = Environments::new(&cards, settings, 16, 7)?;
//!
//! let steps = battles.step(&[Action::Wait; 16], seen.buffers())?;
//! assert!(steps.iter().all(|step| step.info.tick.0 == 10 && step.reward == 0.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bout;
mod decks;
mod environments;
mod episode;
mod lockstep;
mod player;
mod rewards;
mod settings;
mod trajectories;

use crate::observation::{self, ObservationError};
pub use crate::observation::{Action, Buffers, Layout, Observations};
pub use decks::Decks;
pub use environments::{Environments, Restart, SavedEnvironments};
pub use episode::{Info, Step};
pub use lockstep::{Finished, Lockstep, Pacing};
pub use player::{Player, Policy, PolicyError, Pool};
pub use rewards::Rewards;
pub use settings::{Autoreset, Settings};
pub use trajectories::Trajectories;

use rayon::prelude::*;

use crate::formats::ScenarioError;
use crate::{Engine, SetupError, Tables, workers};

/// Why an environment or a lockstep cannot do as asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LearningError {
    /// A setting or an argument is out of range: its name, and what it must be.
    #[error("{0}: {1}")]
    Invalid(&'static str, String),
    /// An action or a buffer is at fault.
    #[error(transparent)]
    Observation(#[from] ObservationError),
    /// A battle that has ended was stepped, and nothing restarts it.
    #[error("battle {0} has ended; reset it before the next step")]
    Ended(usize),
    /// A policy failed.
    #[error(transparent)]
    Policy(PolicyError),
    /// A saved episode does not come to the state that it was saved in.
    #[error("the episode does not play again as it was saved: the rules, the cards or its opponent have changed")]
    Diverged,
    /// An episode cannot begin.
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    /// A match cannot be set up.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The threads cannot be started.
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

/// The fewest battles that are worth waking a thread for.
const FEWEST_A_THREAD: usize = 8;

/// Does the same work on each of some battles, and gives the results in order. Each is shown to `prefetch` a turn early.
fn spread<Item: Send, Done: Send>(
    items: Vec<Item>,
    tables: &Tables,
    threads: usize,
    prefetch: impl Fn(&Item) + Sync,
    work: impl Fn(&mut Engine, Item) -> Done + Sync,
) -> Result<Vec<Done>, LearningError> {
    let in_turn = |items: Vec<Item>| -> Vec<Done> {
        workers::with_engine(tables, |engine| {
            let (mut done, mut items) = (Vec::with_capacity(items.len()), items.into_iter());
            while let Some(item) = items.next() {
                items.as_slice().first().inspect(|next| prefetch(next));
                done.push(work(engine, item));
            }
            done
        })
    };
    Ok(if threads == 1 || items.len() < 2 * FEWEST_A_THREAD {
        in_turn(items)
    } else {
        workers::pool(threads)?
            .install(|| items.into_par_iter().chunks(FEWEST_A_THREAD).flat_map_iter(in_turn).collect())
    })
}

fn ensure(holds: bool, name: &'static str, cause: impl FnOnce() -> String) -> Result<(), LearningError> {
    if holds { Ok(()) } else { Err(LearningError::Invalid(name, cause())) }
}
