use super::builder::Builder;
use super::error::{Checked, require};
use super::schema::{Figure, Machine, Unit};
use crate::rows::{
    ChainRow, CookRow, DashRow, Figures, HideRow, HookRow, HurlRow, MachineKind, MachineRow, MagazineRow, RushRow,
    SidearmRow, SnipeRow, SwoopRow, Traits, WhirlRow,
};
use crate::{MachineId, Ticks};

pub(super) fn machine(builder: &mut Builder, machine: &Machine, unit: &Unit) -> Checked<MachineId> {
    let row = MachineRow::from(figures(builder, machine)?);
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

fn figures(builder: &mut Builder, machine: &Machine) -> Checked<Figures> {
    Ok(match *machine {
        Machine::Dash { least_gap_mt, within_mt, wind_up_ms, speed_mt, immune_ms } => Figures::Dash(DashRow {
            least_gap: least_gap_mt.mt(),
            within: within_mt.mt(),
            speed: speed_mt.mt(),
            wind_up: wind_up_ms.ms(),
            flight: Ticks::ZERO,
            landing: Ticks::ZERO,
            immunity: immune_ms.ticks(),
        }),
        Machine::Leap { least_gap_mt, within_mt, wind_up_ms, speed_mt, flight_ms, landing_ms } => {
            Figures::Dash(DashRow {
                least_gap: least_gap_mt.mt(),
                within: within_mt.mt(),
                speed: speed_mt.mt(),
                wind_up: wind_up_ms.ms(),
                flight: flight_ms.ticks(),
                landing: landing_ms.ticks(),
                immunity: Ticks::ZERO,
            })
        }
        Machine::Hook { beyond_mt, within_mt, wind_up_ms, drag_speed_mt, own_speed_mt } => Figures::Hook(HookRow {
            beyond: beyond_mt.mt(),
            within: within_mt.mt(),
            drag_speed: drag_speed_mt.mt(),
            own_speed: own_speed_mt.mt(),
            wind_up: wind_up_ms.ms(),
            padding: 0,
        }),
        Machine::Sidearm { least_gap_mt, most_gap_mt, load_ms, aim_ms, rest_ms } => Figures::Sidearm(SidearmRow {
            least_gap: least_gap_mt.mt(),
            most_gap: most_gap_mt.mt(),
            load: load_ms.ms(),
            aim: aim_ms.ms(),
            rest: rest_ms.ms(),
            padding: 0,
        }),
        Machine::Chain { within_mt, speed_mt, blows, sprint_pct } => Figures::Chain(ChainRow {
            within: within_mt.mt(),
            speed: speed_mt.mt(),
            dashes: blows.0 as u16,
            sprint_percent: sprint_pct.narrow(),
        }),
        Machine::Rush { distance_mt, speed_mt, linger_ms } => Figures::Rush(RushRow {
            distance: distance_mt.mt(),
            speed: speed_mt.mt(),
            linger: linger_ms.ticks(),
            padding: 0,
        }),
        Machine::Hide { sinking_ms, rising_ms } => {
            Figures::Hide(HideRow { sinking: sinking_ms.ms(), rising: rising_ms.ms() })
        }
        Machine::Snipe { least_mt, lane_mt, kept_lane_mt, shots } => Figures::Snipe(SnipeRow {
            least: least_mt.mt(),
            lane: lane_mt.mt(),
            kept_lane: kept_lane_mt.mt(),
            shots: shots.0 as u16,
            padding: 0,
        }),
        Machine::Hurl { least_gap_mt, most_gap_mt, nears_within_mt, rest_ms } => Figures::Hurl(HurlRow {
            least_gap: least_gap_mt.mt(),
            most_gap: most_gap_mt.mt(),
            nears_within: nears_within_mt.mt(),
            rest: rest_ms.ms(),
            padding: 0,
        }),
        Machine::Swoop { speed_mt, acceleration_mt, ready_ms, stay_ms, ref back_under } => Figures::Swoop(SwoopRow {
            speed: speed_mt.mt(),
            acceleration: acceleration_mt.mt(),
            ready: ready_ms.ticks(),
            stay: stay_ms.map_or(Ticks::NEVER, Figure::ticks),
            back_under: builder.status_or_none(back_under.as_ref())?,
            padding: 0,
        }),
        Machine::Whirl { within_mt, sprint_pct, whirl_pct, whirl_ms, rest_ms } => Figures::Whirl(WhirlRow {
            within: within_mt.mt(),
            sprint_percent: sprint_pct.narrow(),
            whirl_percent: whirl_pct.narrow(),
            whirl: whirl_ms.ticks(),
            rest: rest_ms.ticks(),
        }),
        Machine::Magazine { charges, recharge_ms, last_pct, depleted_pct } => Figures::Magazine(MagazineRow {
            charges: charges.0 as u16,
            recharge: recharge_ms.ms(),
            last_percent: last_pct.narrow(),
            depleted_percent: depleted_pct.narrow(),
        }),
        Machine::Cook { start_ms, bar, gain, idle_gain, pick_ms, throw_ms, least_health_pct, ref shuns } => {
            Figures::Cook(CookRow {
                start: start_ms.ticks(),
                bar: bar.0 as u16,
                gain: gain.0 as u16,
                idle_gain: idle_gain.0 as u16,
                pick: pick_ms.ticks(),
                throw: throw_ms.ticks(),
                health_percent: least_health_pct.narrow(),
                shuns: builder.status_or_none(Some(shuns))?,
            })
        }
    })
}
