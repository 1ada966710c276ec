//! A progress bar that a side's units of one kind fill together. Each stores its own copy, and the copies stay equal.

use std::cmp::Reverse;

use threecrown_cardgen::Ticks;
use threecrown_cardgen::rows::Traits;

use super::{Running, state};
use crate::state::{Slot, UnitSet};
use crate::{Feat, status};

state! {
    pub struct Cook {
        pub stage: Stage,
        /// The tick on which the stage ends.
        pub until: Ticks,
        /// How much of the bar is filled.
        pub filled: u16,
    }
    pub enum Stage {
        AtRest,
        Full,
        Throwing,
        /// Another of them is throwing.
        Watching,
    }
}

pub fn run(machine: &mut Running<Cook>) {
    let (units, row, now) = (machine.board(), machine.row, machine.now);
    match machine.state.stage {
        Stage::AtRest if now >= row.start => {
            let idle = (cooks(machine) - units.sets.attacking).len() as u16;
            machine.state.filled = machine.state.filled.saturating_add(row.gain + idle * row.idle_gain).min(row.bar);
            if machine.state.filled == row.bar {
                enter(machine, Stage::Full, now + row.pick);
            }
        }
        Stage::Full if now >= machine.state.until => {
            let Some(guest) = guest(machine) else { return };
            let rank = |&cook: &Slot| (units.sets.attacking.has(cook), units.distance_squared(cook, guest));
            let throws = cooks(machine).into_iter().min_by_key(rank) == Some(machine.slot);
            machine.other = guest;
            enter(machine, if throws { Stage::Throwing } else { Stage::Watching }, now + row.throw);
            if throws {
                machine.world.announce(machine.slot, Feat::WindUp, Some(guest));
            }
        }
        Stage::Throwing | Stage::Watching if now >= machine.state.until => {
            if machine.state.stage == Stage::Throwing && machine.other != Slot::NONE {
                machine.act();
            }
            (machine.state.stage, machine.state.filled, machine.other) = (Stage::AtRest, 0, Slot::NONE);
        }
        _ => {}
    }
}

fn cooks(machine: &Running<Cook>) -> UnitSet {
    let (units, slot) = (machine.board(), machine.slot);
    let is_alike = |other| units.identity[other].kind == units.identity[slot].kind;
    (units.machines.owners() & units.sets.side[units.side(slot)]).such_that(is_alike)
}

/// Picks among its side's troops that have enough hit points: first those not yet served, then by most hit points.
fn guest(machine: &Running<Cook>) -> Option<Slot> {
    let (world, units) = (&*machine.world, machine.board());
    let troops = (units.sets.troops & units.sets.side[units.side(machine.slot)]) - units.riders.owners();
    let is_welcome = |&troop: &Slot| {
        let life = units.life[troop];
        let is_well = i32::from(life.hp.0) * 100 >= i32::from(life.max_hp.0) * i32::from(machine.row.health_percent);
        is_well && !units.actor(troop).is_copy() && !world.row(troop).is(Traits::INERT)
    };
    let rank = |&troop: &Slot| (status::carries(world.battle, troop, machine.row.shuns), Reverse(units.life[troop].hp));
    troops.into_iter().filter(is_welcome).min_by_key(rank)
}

fn enter(machine: &mut Running<Cook>, stage: Stage, until: Ticks) {
    (machine.state.stage, machine.state.until) = (stage, until);
}
