//! Crowns, overtime and the tiebreak.

use derive_more::Display;
use threecrown_cardgen::Hp;

use crate::state::{Slot, UnitSet, Units};
use crate::world::World;
use crate::{BySide, Cause, Refusal, Side, What, damage, death, plays, status};

/// How a match ended.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side won.
    #[display("{_0}")]
    Won(Side),
    /// Neither did.
    #[display("draw")]
    Draw,
}

impl Outcome {
    fn to_byte(self) -> u8 {
        match self {
            Self::Won(side) => 1 + side as u8,
            Self::Draw => 3,
        }
    }

    #[inline]
    pub(crate) fn from_byte(byte: u8) -> Option<Self> {
        match byte {
            0 => None,
            1 | 2 => Some(Self::Won(Side::from_byte(byte - 1))),
            _ => Some(Self::Draw),
        }
    }
}

const ALL_CROWNS: u8 = 3;

/// Gives the other side its crown for a tower that has just died.
pub fn award_crown(world: &mut World, tower: Slot) {
    let fallen = world.battle.units.actor(tower);
    let side = !fallen.side();
    let crowns = &mut world.battle.players[side].crowns;
    *crowns = if tower == Slot::king(fallen.side()) { ALL_CROWNS } else { ALL_CROWNS.min(*crowns + 1) };
    world.log.tell(What::Crowned { side, crowns: *crowns }, None, fallen, Cause::Died(fallen.id));
}

/// Ends the match if it is decided.
#[inline(always)]
pub fn judge(world: &mut World) {
    let (rules, battle) = (world.rules, &mut *world.battle);
    let [blue, red] = Side::BOTH.map(|side| battle.players[side].crowns);
    let king_fell = blue.max(red) == ALL_CROWNS;
    let lead_wins = battle.now.0 + 1 >= rules.regular_time.0;
    let outcome = if blue != red && (king_fell || lead_wins) {
        Outcome::Won(if blue > red { Side::Blue } else { Side::Red })
    } else if king_fell || (battle.now >= rules.tiebreak_draw && is_deadlocked(&battle.units)) {
        Outcome::Draw
    } else {
        return;
    };
    battle.outcome = outcome.to_byte();
    world.log.tell(What::Ended(outcome), None, None, None);
}

/// Clears the board, and then drains the towers until one falls.
#[cold]
pub fn break_tie(world: &mut World) {
    let (rules, now) = (world.rules, world.battle.now);
    if now == rules.tiebreak_clearing {
        clear_board(world);
    }
    let units = &world.battle.units;
    if now == rules.tiebreak_drain || (now > rules.tiebreak_drain && !is_deadlocked(units)) {
        let [blue, red] = weakest_towers(units).0;
        let step = rules.tiebreak_losses.iter().find(|&&[from, _]| blue.min(red) >= Hp(from));
        for tower in units.towers() {
            damage::wound(world, tower, Hp(step.map_or(1, |&[_, loss]| loss)), None, None);
        }
    }
}

fn clear_board(world: &mut World) {
    while let Some(slot) = (world.battle.units.alive() - UnitSet::TOWERS).youngest() {
        death::remove(world, slot);
    }
    while !world.battle.orders.is_empty() {
        let order = world.battle.orders.remove(0);
        plays::refuse(world, order, Refusal::MatchOver);
    }
    world.battle.shots.clear();
    world.battle.areas.clear();
    world.battle.queue.clear();
    status::lift_all(world);
}

fn weakest_towers(units: &Units) -> BySide<Hp> {
    let hp = |tower| units.life[tower].hp;
    BySide::from_fn(|side| (units.towers() & units.sets.side[side]).into_iter().map(hp).min().unwrap_or_default())
}

fn is_deadlocked(units: &Units) -> bool {
    let [blue, red] = weakest_towers(units).0;
    blue == red
}
