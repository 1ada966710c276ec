//! A progress bar that a side's units of one kind fill together. Each stores its own copy, and the copies stay equal.

use std::cmp::Reverse;

use threecrown_cardgen::Ticks;
use threecrown_cardgen::rows::{Rate, Traits};

use super::{Running, state};
use crate::state::{Slot, UnitSet};
use crate::{Feat, spawn, status};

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
            let idle = cooks(machine) - (units.sets.attacking | units.sets.by_status.stunned);
            let gains =
                idle.into_iter().map(|cook| status::paced(machine.world, cook, Rate::Attacking, row.idle_gain.into()));
            let filled = i32::from(machine.state.filled) + i32::from(row.gain) + gains.sum::<i32>();
            machine.state.filled = filled.try_into().unwrap_or(u16::MAX);
            if machine.state.filled >= row.bar {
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
            // A guest that has died since the pick is replaced.
            let Some(guest) = machine.other.get().or_else(|| guest(machine)) else { return };
            machine.other = guest;
            if machine.state.stage == Stage::Throwing {
                machine.act();
            }
            machine.state.filled = machine.state.filled.saturating_sub(row.bar);
            (machine.state.stage, machine.other) = (Stage::AtRest, Slot::NONE);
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
/// Shields count.
fn guest(machine: &Running<Cook>) -> Option<Slot> {
    let (world, units) = (&*machine.world, machine.board());
    let troops = (units.sets.troops & units.sets.side[units.side(machine.slot)])
        - (units.riders.owners() | units.sets.underground);
    let health = |troop| i32::from(units.life[troop].hp.0) + i32::from(units.shield(troop).0);
    let is_welcome = |&troop: &Slot| {
        let full_shield = spawn::scaled_hitpoints(
            world.tables,
            units.identity[troop].kind,
            units.actor(troop),
            world.row(troop).shield,
        );
        let full = i32::from(units.life[troop].max_hp.0) + i32::from(full_shield.0);
        let is_well = health(troop) * 100 >= full * i32::from(machine.row.health_percent);
        is_well && !units.actor(troop).is_copy() && !world.row(troop).is(Traits::INERT)
    };
    let rank = |&troop: &Slot| (status::carries(world.battle, troop, machine.row.shuns), Reverse(health(troop)));
    troops.into_iter().filter(is_welcome).min_by_key(rank)
}

fn enter(machine: &mut Running<Cook>, stage: Stage, until: Ticks) {
    (machine.state.stage, machine.state.until) = (stage, until);
}
