//! Who plays. A [`Player`] is a built-in agent, a script, an [`Agent`] of your own or a [`Policy`], and any of them can
//! take a seat in a match, a batch, a rollout or an environment.

mod kind;
mod player;

pub use kind::{AgentKind, UnknownAgent, is_model_file, is_script_file, read_script};
pub use player::{Player, UnfitDeck};

pub use crate::builtin::{Heuristic, Mission, Random, Search};
pub use crate::learned::{Expert, Learned, Model, ModelError};
pub use crate::matches::{Agent, ForkableAgent, Idle, Policy, play_for, play_out, take_turn};
