use super::builder::Builder;
use super::error::{Checked, require};
use super::schema::{Machine, Unit};
use crate::rows::{MachineKind, MachineRow, Traits};
use crate::{MachineId, Mt, StatusKind, Ticks};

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
    lanes: [Mt::ZERO; 2],
    rates: [100; 2],
    health_percent: 0,
    padding: 0,
    shuns: StatusKind::NONE,
};

pub(super) fn machine(builder: &mut Builder, machine: &Machine, unit: &Unit) -> Checked<MachineId> {
    let shuns = if let Machine::Cook { shuns, .. } = machine { Some(shuns) } else { None };
    let row = MachineRow { shuns: builder.status_or_none(shuns)?, ..row(machine) };
    require(unit.attack.is_some(), "machine: needs an `attack`")?;
    match row.kind {
        MachineKind::Sidearm | MachineKind::Magazine | MachineKind::Cook => Ok(()),
        MachineKind::Hide => require(unit.movement.is_none(), "machine: only a building hides"),
        _ => require(unit.movement.is_some(), "machine: this one needs a troop"),
    }?;
    builder.add(row)
}

pub(super) fn traits(machine: &Machine) -> Traits {
    match machine {
        Machine::Snipe { .. } | Machine::Hurl { .. } => Traits::STRETCHES,
        Machine::Magazine { .. } | Machine::Whirl { .. } => Traits::METERED,
        _ => Traits::empty(),
    }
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
            rates: [sprint_pct.narrow(); 2],
            ..BLANK
        },
        Machine::Rush { distance_mt, speed_mt, linger_ms } => MachineRow {
            kind: MachineKind::Rush,
            far: distance_mt.mt(),
            speed: speed_mt.mt(),
            rest: linger_ms.ticks(),
            ..BLANK
        },
        Machine::Snipe { least_mt, lane_mt, kept_lane_mt, shots } => MachineRow {
            kind: MachineKind::Snipe,
            near: least_mt.mt(),
            lanes: [lane_mt.mt(), kept_lane_mt.mt()],
            blows: shots.0 as u16,
            ..BLANK
        },
        Machine::Hurl { least_gap_mt, most_gap_mt, rest_ms } => MachineRow {
            rest: rest_ms.ticks(),
            ..banded(MachineKind::Hurl, least_gap_mt.mt(), most_gap_mt.mt(), Ticks::ZERO)
        },
        Machine::Swoop { speed_mt, acceleration_mt, ready_ms } => MachineRow {
            kind: MachineKind::Swoop,
            speed: speed_mt.mt(),
            own_speed: acceleration_mt.mt(),
            wind_up: ready_ms.ticks(),
            ..BLANK
        },
        Machine::Whirl { within_mt, sprint_pct, whirl_pct, whirl_ms, rest_ms } => MachineRow {
            kind: MachineKind::Whirl,
            far: within_mt.mt(),
            rates: [sprint_pct.narrow(), whirl_pct.narrow()],
            flight: whirl_ms.ticks(),
            rest: rest_ms.ticks(),
            ..BLANK
        },
        Machine::Magazine { charges, recharge_ms, last_pct, depleted_pct } => MachineRow {
            kind: MachineKind::Magazine,
            blows: charges.0 as u16,
            rest: recharge_ms.ticks(),
            rates: [last_pct.narrow(), depleted_pct.narrow()],
            ..BLANK
        },
        Machine::Cook { start_ms, bar, gain, idle_gain, pick_ms, throw_ms, least_health_pct, .. } => MachineRow {
            kind: MachineKind::Cook,
            wind_up: start_ms.ticks(),
            blows: bar.0 as u16,
            rates: [gain.narrow(), idle_gain.narrow()],
            rest: pick_ms.ticks(),
            flight: throw_ms.ticks(),
            health_percent: least_health_pct.narrow(),
            ..BLANK
        },
        Machine::Hide { sinking_ms, rising_ms } => {
            MachineRow { kind: MachineKind::Hide, wind_up: sinking_ms.ticks(), rest: rising_ms.ticks(), ..BLANK }
        }
    }
}
