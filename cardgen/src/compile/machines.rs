use super::builder::Builder;
use super::error::{Checked, require};
use super::schema::{Machine, Unit};
use crate::rows::{MachineKind, MachineRow};
use crate::{MachineId, Mt, Ticks};

const BLANK: MachineRow = MachineRow {
    near: Mt::ZERO,
    far: Mt::ZERO,
    speed: Mt::ZERO,
    own_speed: Mt::ZERO,
    kind: MachineKind::Dash,
    wind_up: Ticks::ZERO,
    flight: Ticks::ZERO,
    rest: Ticks::ZERO,
    blows: 0,
    sprint_percent: 100,
};

pub(super) fn machine(builder: &mut Builder, machine: &Machine, unit: &Unit) -> Checked<MachineId> {
    let row = row(machine);
    require(unit.attack.is_some(), "machine: needs an `attack`")?;
    match row.kind {
        MachineKind::Sidearm => Ok(()),
        MachineKind::Hide => require(unit.movement.is_none(), "machine: only a building hides"),
        _ => require(unit.movement.is_some(), "machine: this one needs a troop"),
    }?;
    builder.add(row)
}

fn row(machine: &Machine) -> MachineRow {
    let banded = |kind, near, far, wind_up| MachineRow { near, far, kind, wind_up, ..BLANK };
    match *machine {
        Machine::Dash { least_gap_mt, within_mt, wind_up_ms, speed_mt } => MachineRow {
            speed: speed_mt.mt(),
            ..banded(MachineKind::Dash, least_gap_mt.mt(), within_mt.mt(), wind_up_ms.ticks())
        },
        Machine::Leap { least_gap_mt, within_mt, wind_up_ms, speed_mt, flight_ms, landing_ms } => MachineRow {
            speed: speed_mt.mt(),
            flight: flight_ms.ticks(),
            rest: landing_ms.ticks(),
            ..banded(MachineKind::Leap, least_gap_mt.mt(), within_mt.mt(), wind_up_ms.ticks())
        },
        Machine::Hook { beyond_mt, within_mt, wind_up_ms, drag_speed_mt, own_speed_mt } => MachineRow {
            speed: drag_speed_mt.mt(),
            own_speed: own_speed_mt.mt(),
            ..banded(MachineKind::Hook, beyond_mt.mt(), within_mt.mt(), wind_up_ms.ticks())
        },
        Machine::Sidearm { least_gap_mt, most_gap_mt, load_ms, aim_ms, rest_ms } => MachineRow {
            flight: aim_ms.ticks(),
            rest: rest_ms.ticks(),
            ..banded(MachineKind::Sidearm, least_gap_mt.mt(), most_gap_mt.mt(), load_ms.ticks())
        },
        Machine::Chain { within_mt, speed_mt, blows, sprint_pct } => MachineRow {
            kind: MachineKind::Chain,
            far: within_mt.mt(),
            speed: speed_mt.mt(),
            blows: blows.0 as u16,
            sprint_percent: sprint_pct.narrow(),
            ..BLANK
        },
        Machine::Rush { distance_mt, speed_mt, linger_ms } => MachineRow {
            kind: MachineKind::Rush,
            far: distance_mt.mt(),
            speed: speed_mt.mt(),
            rest: linger_ms.ticks(),
            ..BLANK
        },
        Machine::Hide { idle_ms, sinking_ms } => {
            MachineRow { kind: MachineKind::Hide, wind_up: idle_ms.ticks(), rest: sinking_ms.ticks(), ..BLANK }
        }
    }
}
