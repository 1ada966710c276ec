//! What a unit's reactions remember.

use threecrown_cardgen::{ReactionId, Ticks};

use crate::Battle;
use crate::state::{Memo, Slot};

/// A reaction's memo, opened with this value if it has none yet and there is room.
pub fn open(battle: &mut Battle, holder: Slot, reaction: ReactionId, value: i16) -> Option<&mut Memo> {
    let found = battle.memos.iter().position(|memo| memo.holder == holder && memo.reaction == reaction);
    if found.is_none() {
        let opened = battle.memos.push(Memo { reaction, value, ready: Ticks::ZERO, holder, aim: Slot::NONE, tally: 0 });
        battle.fitted(opened)?;
    }
    let index = found.unwrap_or(battle.memos.len() - 1);
    Some(&mut battle.memos[index])
}

/// A unit's count.
pub fn count(battle: &Battle, holder: Slot) -> u16 {
    let memo = battle.memos.iter().find(|memo| memo.holder == holder && memo.reaction == ReactionId::NONE);
    memo.map_or(0, |memo| memo.value as u16)
}

pub fn set_count(battle: &mut Battle, holder: Slot, count: u16) {
    if let Some(memo) = open(battle, holder, ReactionId::NONE, 0) {
        memo.value = count as i16;
    }
}

/// Starts a reaction's cooldown, unless that is running.
pub fn use_cooldown(battle: &mut Battle, holder: Slot, reaction: ReactionId, cooldown: Ticks) -> bool {
    let now = battle.now;
    let start = |memo: &mut Memo| memo.ready = now + cooldown;
    cooldown == Ticks::ZERO || open(battle, holder, reaction, 0).filter(|memo| memo.ready <= now).map(start).is_some()
}
