//! Reinforcement and imitation learning: [`Environments`] that step many matches in one call, and a [`Dataset`] of what
//! the players of a batch saw, did and earned.
//!
//! ```
//! use threecrown::Catalog;
//! use threecrown::learning::{Action, Environments, Observations, Settings};
//!
//! let cards = Catalog::built_in();
//! let settings = Settings::new(&cards)?;
//! let mut seen = Observations::blank(settings.policy.layout, 16);
//! let mut battles = Environments::new(&cards, settings, 16, 7)?;
//!
//! let steps = battles.step(&[Action::Wait; 16], seen.buffers())?;
//! assert!(steps.iter().all(|step| step.info.tick.0 == 10 && step.reward == 0.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dataset;
mod environments;
mod episode;
mod error;
mod opponents;
mod rewards;
mod seeds;
mod settings;
mod step;

pub use dataset::{Dataset, Labels};
pub use environments::{Environments, Restart, SavedEnvironments};
pub use error::LearningError;
pub use opponents::Opponents;
pub use rewards::Rewards;
pub use settings::{Autoreset, Settings};
pub use step::{Info, Step};

pub use crate::observation::{Action, Buffers, Layout, Observations};
