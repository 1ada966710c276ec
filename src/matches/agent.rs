//! A program that plays one side of one match.

use dyn_clone::DynClone;

use crate::{Command, Ticks, View};

/// Decides one side's commands from what that side can see.
///
/// An agent that is `Clone`, as the built-in ones are, forks with the battle.
pub trait Agent {
    /// Called before every tick from [`Agent::idle_until`] on. A command that the rules refuse counts as waiting.
    fn decide(&mut self, view: &View) -> Option<Command>;

    /// A tick before which it will only wait and learn nothing, and so is not asked.
    fn idle_until(&self) -> Ticks {
        Ticks::ZERO
    }

    /// The rule that gave its last command, if it plays by rules. A replay stores this with the play.
    fn last_rule(&self) -> Option<String> {
        None
    }

    /// How often each of its rules has acted so far. A batch adds these up.
    fn rule_counts(&self) -> &[u32] {
        &[]
    }
}

/// An agent that can be cloned behind a `Box`, so that it forks with its match.
pub trait ForkableAgent: Agent + DynClone + Send + Sync {}

impl<A: Agent + Clone + Send + Sync> ForkableAgent for A {}

dyn_clone::clone_trait_object!(ForkableAgent);

macro_rules! forward_agent {
    ($($pointer:ty),*) => {$(
        impl<A: Agent + ?Sized> Agent for $pointer {
            fn decide(&mut self, view: &View) -> Option<Command> {
                (**self).decide(view)
            }

            fn idle_until(&self) -> Ticks {
                (**self).idle_until()
            }

            fn last_rule(&self) -> Option<String> {
                (**self).last_rule()
            }

            fn rule_counts(&self) -> &[u32] {
                (**self).rule_counts()
            }
        }
    )*};
}

forward_agent!(Box<A>, &mut A);

/// The agent that always waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Idle;

impl Agent for Idle {
    fn decide(&mut self, _: &View) -> Option<Command> {
        None
    }

    fn idle_until(&self) -> Ticks {
        Ticks::NEVER
    }
}
