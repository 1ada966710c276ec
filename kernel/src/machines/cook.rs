//! A progress bar that a side's units of one kind fill together. Each stores its own copy, and the copies stay equal.

use std::cmp::Reverse;

use threecrown_cardgen::rows::Traits;

use super::{AT_REST, Running};
use crate::state::{Slot, UnitSet};
use crate::{Feat, status};

const FULL: u8 = 1;
const THROWING: u8 = 2;
/// Another of them is throwing.
const WATCHING: u8 = 3;

pub fn run(machine: &mut Running) {
    let (units, row, now) = (machine.board(), machine.row, machine.now);
    match machine.state.stage {
        AT_REST if now >= row.wind_up => {
            let idle = (cooks(machine) - units.sets.attacking).len() as u16;
            let [gain, idle_gain] = row.rates.map(|gain| gain as u16);
            machine.state.blows = machine.state.blows.saturating_add(gain + idle * idle_gain).min(row.blows);
            if machine.state.blows == row.blows {
                machine.enter(FULL, now + row.rest);
            }
        }
        FULL if now >= machine.state.until => {
            let Some(guest) = guest(machine) else { return };
            let rank = |&cook: &Slot| (units.sets.attacking.has(cook), units.distance_squared(cook, guest));
            let throws = cooks(machine).into_iter().min_by_key(rank) == Some(machine.slot);
            machine.state.other = guest;
            machine.enter(if throws { THROWING } else { WATCHING }, now + row.flight);
            if throws {
                machine.world.announce(machine.slot, Feat::WindUp, Some(guest));
            }
        }
        THROWING | WATCHING if now >= machine.state.until => {
            if machine.state.stage == THROWING && machine.state.other != Slot::NONE {
                machine.act();
            }
            machine.state.blows = 0;
            machine.release();
        }
        _ => {}
    }
}

fn cooks(machine: &Running) -> UnitSet {
    let (units, slot) = (machine.board(), machine.slot);
    let is_alike = |other| units.identity[other].kind == units.identity[slot].kind;
    (units.machines.owners() & units.sets.side[units.side(slot)]).such_that(is_alike)
}

/// Picks among its side's troops that have enough hit points: first those not yet served, then by most hit points.
fn guest(machine: &Running) -> Option<Slot> {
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
