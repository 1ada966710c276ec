//! Players that choose for many matches at once, as a neural network does.

use std::num::{NonZeroU32, NonZeroUsize};

use super::{Agent, MaskedAction, Match, Seat, later};
use crate::observation::{self, Action, Layout, ObservationError, Observations};
use crate::{Engine, Side};

/// Chooses actions for many observations at once. It is only called on the thread that steps the matches.
pub trait Policy: std::any::Any + Send + Sync {
    /// What reports call it.
    fn name(&self) -> String;

    /// An action for each observation. One that the rules refuse counts as waiting.
    ///
    /// # Errors
    /// Any. The matches are then as they were.
    fn act(&self, observations: Observations) -> Result<Vec<Action>, Box<dyn std::error::Error + Send + Sync>>;

    /// Policies with one identity get their observations in one call.
    fn identity(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}

/// What policies see, and how often.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PolicySettings {
    /// What an observation holds.
    pub layout: Layout,
    /// The ticks from one action to the next.
    pub ticks_per_step: NonZeroU32,
    /// In batches and rollouts, the most matches that are under way at once.
    pub batch_size: NonZeroUsize,
}

/// Why policies gave no actions.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PolicyError {
    /// A policy's own error.
    #[error(transparent)]
    Failed(Box<dyn std::error::Error + Send + Sync>),
    /// There is no memory for its observations.
    #[error(transparent)]
    Observation(#[from] ObservationError),
    /// It gave more or fewer actions than it got observations.
    #[error("{policy} gave {actions} actions for {observations} observations")]
    #[allow(missing_docs, reason = "the message says it")]
    WrongCount { policy: String, actions: usize, observations: usize },
}

impl Default for PolicySettings {
    fn default() -> Self {
        Self {
            layout: Layout::default(),
            ticks_per_step: const { NonZeroU32::new(10).unwrap() },
            batch_size: const { NonZeroUsize::new(256).unwrap() },
        }
    }
}

/// The seats that one call of a policy answers for, each by its match's place and its side.
struct Call<'a> {
    policy: &'a dyn Policy,
    layout: Layout,
    seats: Vec<(usize, Side)>,
}

/// Calls each policy that has its turn in these matches once, and hands over its actions.
///
/// # Errors
/// If a policy fails. No match has then changed.
pub fn consult_policies<A: Agent>(engine: &Engine, matches: &mut [&mut Match<A>]) -> Result<(), PolicyError> {
    let mut chosen = Vec::new();
    for Call { policy, layout, seats } in calls(matches) {
        let mut seen = Observations::try_blank(layout, seats.len())?;
        for (&(place, side), buffers) in seats.iter().zip(seen.buffers().split(seats.len())) {
            observation::write(&engine.view(matches[place].battle(), side), buffers);
        }
        let actions = policy.act(seen).map_err(PolicyError::Failed)?;
        if actions.len() != seats.len() {
            let (actions, observations) = (actions.len(), seats.len());
            return Err(PolicyError::WrongCount { policy: policy.name(), actions, observations });
        }
        chosen.extend(seats.into_iter().zip(actions));
    }
    for ((place, side), action) in chosen {
        let game = &mut *matches[place];
        let (tick, refusal) = (game.battle.tick(), game.act(engine, side, action).err());
        game.log.masked_actions[side] += u32::from(refusal.is_some());
        if let Seat::Policy(seat) = &mut game.seats[side] {
            seat.next_turn = later(tick, seat.settings.ticks_per_step.get());
            seat.masked.extend(refusal.map(|refusal| MaskedAction { tick, side, action, refusal }));
        }
    }
    Ok(())
}

fn calls<'a, A: Agent>(matches: &'a [&mut Match<A>]) -> Vec<Call<'a>> {
    let mut calls: Vec<Call> = Vec::new();
    for (place, game) in matches.iter().enumerate() {
        for side in Side::BOTH {
            let Some(seat) = game.policy_due(side) else { continue };
            let (policy, layout) = (&*seat.policy, seat.settings.layout);
            match calls.iter_mut().find(|call| (call.policy.identity(), call.layout) == (policy.identity(), layout)) {
                Some(call) => call.seats.push((place, side)),
                None => calls.push(Call { policy, layout, seats: vec![(place, side)] }),
            }
        }
    }
    calls
}
