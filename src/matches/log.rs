//! What a match remembers of its commands.

use std::fmt;
use std::sync::Arc;

use super::{Divergence, Trail};
use crate::cards::with_form;
use crate::observation::Action;
use crate::{BySide, Command, Refusal, Refused, Side, Tables, Ticks};

/// A command, and the frame at which it is handed over.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimedCommand {
    /// The frame.
    pub tick: u32,
    /// Who gives it.
    pub side: Side,
    /// The command.
    pub command: Command,
    /// The level of a sandbox's play, if it has its own.
    pub level: Option<u8>,
    /// The rule that gave it: see [`Agent::last_rule`](super::Agent::last_rule).
    pub rule: Option<Arc<str>>,
    /// Whether it is a press that names no card. It then goes to the side's newest unit whose button is ready.
    pub any_button: bool,
}

/// A command that the rules refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RefusedPlay {
    /// The tick at which it was refused.
    pub tick: Ticks,
    /// The command, and the reason.
    pub refused: Refused,
}

/// A policy's action that the rules refused, and took as a wait. It displays as a sentence that says when, what and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MaskedAction {
    /// The tick at which it was chosen.
    pub tick: Ticks,
    /// The policy's side.
    pub side: Side,
    /// The action.
    pub action: Action,
    /// The reason.
    pub refusal: Refusal,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    /// Those that the rules accepted, in the order that they were handed over.
    pub commands: Vec<TimedCommand>,
    pub refused: Vec<RefusedPlay>,
    pub masked_actions: BySide<u32>,
    pub divergence: Option<Divergence>,
    pub trail: Option<Trail>,
}

impl TimedCommand {
    /// A command with no level or rule of its own.
    pub fn new(tick: Ticks, side: Side, command: Command) -> Self {
        Self { tick: tick.0 as u32, side, command, level: None, rule: None, any_button: false }
    }
}

impl RefusedPlay {
    /// A sentence that says when, what and why.
    pub fn describe(&self, tables: &Tables) -> String {
        let Refused { side, command, refusal } = self.refused;
        let what = match command {
            Command::Play { at, .. } => format!("at {:?}", at.tiles()),
            Command::Press { .. } => "button".to_owned(),
        };
        let row = &tables[command.card()];
        let card = with_form(&tables[row.name], row.form);
        format!("tick {}: {side} {card} {what} refused: {refusal}", self.tick)
    }
}

impl fmt::Display for MaskedAction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "tick {}: {} action {} refused: {}", self.tick, self.side, self.action.number(), self.refusal)
    }
}
