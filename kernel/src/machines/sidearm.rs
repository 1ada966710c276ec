//! A second weapon, with a cycle of its own beside the ordinary attack. It marks a place, and shoots at that.

use threecrown_cardgen::{Ms, Mt};

use super::{Running, state};
use crate::Feat;
use crate::state::{Slot, Spot};

state! {
    pub struct Sidearm {
        pub stage: Stage,
        /// The time spent in the stage, at the unit's hit speed.
        pub elapsed: Ms,
        pub mark: Spot,
    }
    pub enum Stage {
        /// Once, after the deploy.
        #[allow(dead_code, reason = "a machine starts as zeros")]
        Loading,
        Ready,
        Aiming,
        Resting,
        /// Straight after a rest. A stun sends it back to the start of one.
        AimingAgain,
    }
}

pub fn run(machine: &mut Running<Sidearm>) {
    let (units, row, Sidearm { stage, elapsed, .. }) = (machine.board(), machine.row, machine.state);
    let (sets, pace) = (&units.sets, machine.pace());
    let is_off = (sets.deploying | sets.by_status.stunned | units.travels.owners()).has(machine.slot);
    match stage {
        Stage::Loading | Stage::Ready if is_off => return,
        Stage::Aiming if is_off => return enter(machine, Stage::Ready),
        Stage::Resting | Stage::AimingAgain if is_off => return enter(machine, Stage::Resting),
        Stage::Loading if elapsed + pace > row.load => mark(machine, Stage::Aiming),
        Stage::Ready => mark(machine, Stage::Aiming),
        Stage::Resting if elapsed >= row.rest => mark(machine, Stage::AimingAgain),
        Stage::Aiming | Stage::AimingAgain if elapsed >= row.aim => {
            machine.act_toward(machine.state.mark.point());
            enter(machine, Stage::Resting);
        }
        _ => {}
    }
    machine.state.elapsed += pace;
}

fn mark(machine: &mut Running<Sidearm>, stage: Stage) {
    let Some(target) = pick(machine) else { return enter(machine, Stage::Ready) };
    machine.state = Sidearm { stage, elapsed: Ms::ZERO, mark: machine.board().position(target).into() };
    machine.world.announce(machine.slot, Feat::WindUp, Some(target));
}

/// The nearest enemy, in the air or on the ground, between the two gaps.
fn pick(machine: &Running<Sidearm>) -> Option<Slot> {
    let (units, slot, row) = (machine.board(), machine.slot, machine.row);
    let enemies = (units.exposed() & units.sets.side[!units.side(slot)]).into_iter();
    let furthest = row.most_gap + units.radius(slot) - Mt(1);
    let in_band = enemies
        .filter(|&enemy| machine.is_near_edge(enemy, furthest) && !units.within(slot, enemy, row.least_gap - Mt(1)));
    in_band.min_by_key(|&enemy| units.distance_squared(slot, enemy))
}

fn enter(machine: &mut Running<Sidearm>, stage: Stage) {
    (machine.state.stage, machine.state.elapsed) = (stage, Ms::ZERO);
}
