//! Players that are programs.

mod heuristic;
mod kind;
mod random;
mod search;

pub use heuristic::{Heuristic, Mission};
pub use kind::{AgentKind, UnfitDeck, UnknownAgent, is_script_file, read_script};
pub use random::Random;
pub use search::Search;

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
}

/// Lets both agents decide from the same frame, and runs the tick.
#[inline]
pub fn take_turn(
    engine: &mut Engine,
    battle: &mut Battle,
    agents: &mut BySide<&mut dyn Agent>,
    observer: &mut impl Observer,
) {
    let commands = BySide::from_fn(|side| agents[side].decide(&engine.view(battle, side)));
    for side in Side::BOTH {
        if let Some(command) = commands[side] {
            let _refused = engine.submit(battle, side, command);
        }
    }
    engine.step(battle, observer);
}

/// Lets two agents play a battle to its end.
pub fn play_out(
    engine: &mut Engine,
    battle: &mut Battle,
    mut agents: BySide<&mut dyn Agent>,
    observer: &mut impl Observer,
) {
    while battle.outcome().is_none() {
        take_turn(engine, battle, &mut agents, observer);
        let next_turn = agents[Side::Blue].idle_until().min(agents[Side::Red].idle_until());
        while battle.tick() < next_turn && battle.outcome().is_none() {
            engine.step(battle, observer);
        }
    }
}
