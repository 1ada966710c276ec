//! A building that sinks while it does not fight.
//!
//! Its depth is a time. It is 0 when up, and counts through the sinking to the bottom, where alone the building is
//! hidden, and on through the rising back to 0. One that turns back on its way down counts up from below 0.

use threecrown_cardgen::Ms;
use threecrown_cardgen::rows::{MachineKind, Rate, Trigger};

use super::{Running, operate, state};
use crate::state::Slot;
use crate::world::World;
use crate::{Feat, attack, status, targeting};

state! {
    pub struct Hide {
        pub depth: Ms,
    }
}

#[inline(never)]
pub fn sink_or_rise(world: &mut World) {
    let (units, sets) = (&world.battle.units, &world.battle.units.sets);
    let able = sets.buildings - (sets.deploying | sets.by_status.stunned | world.scratch.dying);
    for slot in units.machines.owners() & able {
        if super::kind(world, slot) == Some(MachineKind::Hide) {
            if world.battle.now < world.battle.units.active_from[slot] {
                look_early(world, slot);
            }
            operate(world, slot, count);
        }
    }
}

/// It has its first turn as its deploy ends, a tick before other buildings.
fn look_early(world: &mut World, slot: Slot) {
    world.scratch.nearby.survey(&world.battle.units);
    targeting::decide_first(world, slot, world.scratch.dying);
    attack::take_turn(world, slot);
}

fn count(machine: &mut Running<Hide>) {
    let (slot, sets) = (machine.slot, &machine.board().sets);
    let is_fighting = (sets.attacking | sets.waiting).has(slot);
    let (Ms(depth), Ms(bottom), Ms(cycle)) =
        (machine.state.depth, machine.row.sinking, machine.row.sinking + machine.row.rising);
    let next = depth + status::paced(machine.world, slot, Rate::Walking, Ms::TICK.0.into()) as i16;
    if next == depth {
        return;
    }
    let (after, rises) = match (is_fighting, depth) {
        (true, ..=0) => (next.min(0), false),
        (true, _) if depth < bottom => (-next, 2 * next > bottom),
        (true, _) => (if next < cycle { next } else { 0 }, depth == bottom),
        (false, ..0) if next < 0 => ((-next).min(bottom), false),
        // Back at the top just as it stops fighting, it drops at once.
        (false, ..0) => (bottom, false),
        (false, _) if depth <= bottom => (next.min(bottom), false),
        (false, _) => (next % cycle, false),
    };
    machine.state.depth = Ms(after);
    machine.units().sets.hidden.set(slot, after == bottom);
    if rises {
        machine.world.announce(slot, Feat::Rise, None);
        if machine.world.row(slot).triggers.has(Trigger::Ability) {
            machine.act();
        }
    } else if after == bottom && depth != bottom {
        machine.world.announce(slot, Feat::Sink, None);
    }
}
