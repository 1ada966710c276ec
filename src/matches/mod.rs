//! A match.

use crate::{Battle, BySide, Command, Engine, Observer, Side, Ticks, View};

/// Decides one side's commands from what that side can see.
///
/// An agent that is `Clone`, as the built-in ones are, forks with the battle.
pub trait Agent {
    /// Called before every tick. A command that the rules refuse counts as waiting.
    fn decide(&mut self, view: &View) -> Option<Command>;

    /// A tick before which it will only wait and learn nothing, so that a caller may skip asking it.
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

impl<T: Agent + ?Sized> Agent for Box<T> {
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

/// Lets both agents decide from the same frame, and runs the tick.
#[inline]
pub fn take_turn(
    engine: &mut Engine,
    battle: &mut Battle,
    agents: &mut BySide<&mut dyn Agent>,
    observer: &mut impl Observer,
) {
    play_for(engine, battle, 1, agents, observer);
}

/// Lets two agents play for so many ticks, or until the match is over.
#[inline]
pub fn play_for(
    engine: &mut Engine,
    battle: &mut Battle,
    ticks: u32,
    agents: &mut BySide<&mut dyn Agent>,
    observer: &mut impl Observer,
) {
    let end = Deadline::after(battle, ticks);
    while end.is_ahead(battle) {
        let commands = BySide::from_fn(|side| agents[side].decide(&engine.view(battle, side)));
        for side in Side::BOTH {
            if let Some(command) = commands[side] {
                let _refused = engine.submit(battle, side, command);
            }
        }
        engine.run(battle, end.ticks_to_next_turn(battle, agents.0.iter().map(|agent| agent.idle_until())), observer);
    }
}

/// Lets two agents play a battle to its end.
pub fn play_out(
    engine: &mut Engine,
    battle: &mut Battle,
    mut agents: BySide<&mut dyn Agent>,
    observer: &mut impl Observer,
) {
    play_for(engine, battle, u32::MAX, &mut agents, observer);
}

/// The tick at which a stretch of play stops.
#[derive(Clone, Copy)]
pub(crate) struct Deadline(Ticks);

impl Deadline {
    #[inline]
    pub fn after(battle: &Battle, ticks: u32) -> Self {
        Self(Ticks(battle.tick().0.saturating_add(ticks.try_into().unwrap_or(i16::MAX))))
    }

    #[inline]
    pub fn is_ahead(self, battle: &Battle) -> bool {
        battle.tick() < self.0 && battle.outcome().is_none()
    }

    /// How many ticks can run before it is reached or an agent must be asked again, given each one's
    /// [`Agent::idle_until`].
    #[inline]
    pub fn ticks_to_next_turn(self, battle: &Battle, idle_until: impl Iterator<Item = Ticks>) -> u32 {
        (idle_until.fold(self.0, Ticks::min).0.saturating_sub(battle.tick().0)).max(1) as u32
    }
}
