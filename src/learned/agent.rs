//! The agent that plays by the network alone.

use std::fmt;
use std::sync::Arc;

use super::mind::Temperature;
use super::pairing::Move;
use super::{Brain, Decision, Mind, Model};
use crate::matches::Agent;
use crate::tactics::has_just_acted;
use crate::{Command, Dice, Elixir, Tables, Ticks, View};

/// It glances at the enemy's elixir on each tick that is a multiple of this, and a play that it sees ends any wait.
const GLANCE: i16 = 4;
const SHORT_WAIT: Ticks = Ticks(8);
const LONG_WAIT: Ticks = Ticks(32);

/// Plays by a trained network, with no search. A clone goes on exactly as the original would.
///
/// At each decision it draws a card, a button or a wait by the network's chances, and then a tile. After a command it
/// decides again on the next tick.
#[derive(Clone)]
pub struct Learned {
    brain: Arc<Brain>,
    dice: Dice,
    temperature: Temperature,
    next_glance: Ticks,
    waits_until: Ticks,
    enemy_elixir: Elixir,
}

impl Learned {
    /// It is trained at 1, and plays better with less chance. A colder choice would draw out its waits.
    const TEMPERATURE: Temperature = Temperature { choice: 0.75, tile: 0.3 };

    /// An agent for battles with these tables, whose choices follow from the seed.
    pub fn new(seed: u64, model: &Model, tables: &Tables) -> Self {
        Self::with_brain(seed, model.brain(tables))
    }

    pub(crate) fn with_brain(seed: u64, brain: Arc<Brain>) -> Self {
        let (dice, temperature) = (Dice::new(seed), Self::TEMPERATURE);
        Self { brain, dice, temperature, next_glance: Ticks::ZERO, waits_until: Ticks::ZERO, enemy_elixir: Elixir(0) }
    }

    /// Has it draw by the network's own chances, as it must to learn from them.
    pub(crate) fn exploring(self) -> Self {
        Self { temperature: Temperature { choice: 1.0, tile: 1.0 }, ..self }
    }

    pub(crate) fn brain(&self) -> &Brain {
        &self.brain
    }

    /// As [`Agent::decide`], but it gives only a command that `allows` accepts.
    pub(crate) fn decide_within(&mut self, view: &View, mut allows: impl FnMut(Command) -> bool) -> Option<Command> {
        Mind::with(|mind| self.decide_in(mind, view, &mut allows))?.command
    }

    /// Decides, if a decision is due and there is one to make.
    pub(crate) fn decide_in(
        &mut self,
        mind: &mut Mind,
        view: &View,
        allows: &mut dyn FnMut(Command) -> bool,
    ) -> Option<Decision> {
        let (now, enemy_elixir) = (view.tick(), view.enemy_elixir());
        if enemy_elixir < std::mem::replace(&mut self.enemy_elixir, enemy_elixir) {
            self.waits_until = now;
        }
        self.next_glance = next_glance(now);
        if now < self.waits_until || has_just_acted(view) {
            return None;
        }
        let decision = mind.decide(&self.brain, view, self.temperature, allows, &mut self.dice)?;
        let wait = match mind.moves[decision.choice] {
            Move::ShortWait => Some(SHORT_WAIT),
            Move::LongWait => Some(LONG_WAIT),
            Move::Play(..) | Move::Press(_) => None,
        };
        self.rest(now, wait);
        Some(decision)
    }

    /// Sets its next decision: after a wait or, as after a command, on the next tick.
    pub(super) fn rest(&mut self, now: Ticks, wait: Option<Ticks>) {
        self.waits_until = now + wait.unwrap_or(Ticks::ZERO);
        self.next_glance = if wait.is_some() { next_glance(now) } else { now + Ticks::ONE };
    }

    /// A new agent with the same network.
    pub(crate) fn reseeded(&self, seed: u64) -> Self {
        Self::with_brain(seed, Arc::clone(&self.brain))
    }
}

fn next_glance(now: Ticks) -> Ticks {
    Ticks((now.0 / GLANCE + 1).saturating_mul(GLANCE))
}

impl Agent for Learned {
    fn decide(&mut self, view: &View) -> Option<Command> {
        self.decide_within(view, |_| true)
    }

    fn idle_until(&self) -> Ticks {
        self.next_glance
    }
}

impl fmt::Debug for Learned {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Learned")
            .field("dice", &self.dice)
            .field("waits_until", &self.waits_until)
            .finish_non_exhaustive()
    }
}
