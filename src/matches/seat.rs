//! Who gives one side's commands.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Agent, MaskedAction, Policy, PolicySettings, TimedCommand};
use crate::Ticks;

/// Who gives one side's commands. A seat lasts until it is replaced, however the match is stepped.
#[derive(Clone, Default)]
pub enum Seat<A = Box<dyn Agent + Send>> {
    /// The caller, by [`Match::submit`](super::Match::submit) between runs.
    #[default]
    Caller,
    /// An agent, which may act on any tick.
    Agent(A),
    /// A policy, which acts once a step.
    Policy(PolicySeat),
    /// Commands that are known beforehand, in order of their ticks.
    Recorded(VecDeque<TimedCommand>),
}

/// A policy, and when it acts next.
#[derive(Clone)]
pub struct PolicySeat {
    pub(super) policy: Arc<dyn Policy>,
    pub(super) settings: PolicySettings,
    pub(super) next_turn: Ticks,
    pub(super) masked: Vec<MaskedAction>,
}

impl<A: Agent> Seat<A> {
    /// The seat of a policy. It acts at once, and then after each of its steps.
    pub fn policy(policy: Arc<dyn Policy>, settings: PolicySettings) -> Self {
        Self::Policy(PolicySeat { policy, settings, next_turn: Ticks::ZERO, masked: Vec::new() })
    }

    /// The same, but it acts only on ticks that are multiples of its step, from this one on.
    pub fn policy_on_the_clock(policy: Arc<dyn Policy>, settings: PolicySettings, now: Ticks) -> Self {
        let next_turn = later(Ticks::ZERO, (now.0 as u32).next_multiple_of(settings.ticks_per_step.get()));
        Self::Policy(PolicySeat { policy, settings, next_turn, masked: Vec::new() })
    }

    /// See [`Agent::rule_counts`].
    pub fn rule_counts(&self) -> &[u32] {
        if let Self::Agent(agent) = self { agent.rule_counts() } else { &[] }
    }

    /// If it is a policy's, the actions that have been refused since that took it.
    pub fn masked_actions(&self) -> &[MaskedAction] {
        if let Self::Policy(seat) = self { &seat.masked } else { &[] }
    }

    /// The first tick at which it may give a command.
    #[inline]
    pub(super) fn next_turn(&self) -> Ticks {
        match self {
            Self::Caller => Ticks::NEVER,
            Self::Agent(agent) => agent.idle_until(),
            Self::Policy(seat) => seat.next_turn,
            Self::Recorded(commands) => commands.front().map_or(Ticks::NEVER, |next| later(Ticks::ZERO, next.tick)),
        }
    }

    /// Its policy, if that has yet to choose an action for this tick.
    #[inline]
    pub(super) fn policy_due(&self, now: Ticks) -> Option<&PolicySeat> {
        match self {
            Self::Policy(seat) if seat.next_turn <= now => Some(seat),
            _ => None,
        }
    }
}

/// The tick that comes so many after another. No match reaches [`Ticks::NEVER`], so the sum stops there.
#[inline]
pub(crate) fn later(tick: Ticks, ticks: u32) -> Ticks {
    Ticks(tick.0.saturating_add(ticks.try_into().unwrap_or(i16::MAX)))
}
