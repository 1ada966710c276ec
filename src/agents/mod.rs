//! Players that are programs.

mod random;

pub use random::Random;

use crate::{Battle, BySide, Command, Engine, Observer, Side, View};

/// Decides one side's commands from what that side can see.
pub trait Agent {
    /// Called before every tick. A command that the rules refuse counts as waiting.
    fn decide(&mut self, view: &View) -> Option<Command>;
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
    }
}
