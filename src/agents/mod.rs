//! Players that are programs.

mod kind;

pub use kind::{AgentKind, UnfitDeck, UnknownAgent, is_script_file, read_script};

pub use crate::builtin::{Heuristic, Mission, Random, Search};
pub(crate) use crate::matches::Deadline;
pub use crate::matches::{Agent, Idle, play_for, play_out, take_turn};
