//! Statuses, projectiles and areas.

use super::builder::{Builder, chosen};
use super::error::{Checked, require};
use super::hits;
use super::reactions::{self, Holder};
use super::schema::{Area, Effect, Figure, Projectile, Status};
use crate::rows::{AreaRow, Filter, Flight, ProjectileRow, Shape, StatusFlags, StatusRow};
use crate::{AreaKind, Hp, Mt, ProjectileKind, StatusKind, Ticks};

const WIDEST_FAN: usize = 16;
/// The greatest age of an area, which leaves room for its maker's count to add to it.
const LONGEST_LIFE: i32 = 12_000;

pub(super) fn status(builder: &mut Builder, status: &Status) -> Checked<StatusKind> {
    let pulse = status.pulse.as_ref();
    let per_second = match pulse.map(|pulse| (pulse.damage_per_second, pulse.heal_per_second)) {
        None => Hp::ZERO,
        Some((Some(damage), None)) => damage.hp(),
        Some((None, Some(healing))) => -healing.hp(),
        Some(_) => return Err("pulse: needs either damage_per_second or heal_per_second".to_owned()),
    };
    let percent = |figure: Option<Figure<0, 1000>>| figure.map_or(100, Figure::narrow);
    let rates = [status.speed_pct, status.hit_speed_pct, status.spawn_speed_pct].map(percent);
    let meddles = status.damage_taken_pct.is_some() || status.bonus.is_some() || status.intercepts_mt.0 > 0;
    let row = StatusRow {
        intercepts: status.intercepts_mt.mt(),
        name: builder.name()?,
        reactions: reactions::compile(builder, &status.reactions, Holder::Status)?,
        flags: status.effects.iter().copied().map(flag).collect::<StatusFlags>()
            | chosen([
                (rates != [100; 3], StatusFlags::PACES),
                (meddles || !status.reactions.is_empty(), StatusFlags::MEDDLES),
            ]),
        rates,
        pulse: pulse.map_or(Ticks::ZERO, |pulse| pulse.every_ms.ticks()),
        per_second,
        building_percent: percent(pulse.and_then(|pulse| pulse.building_pct)),
        tower_percent: percent(pulse.and_then(|pulse| pulse.tower_pct)),
        tower_damage: pulse.and_then(|pulse| pulse.tower_damage).map_or(Hp(-1), Figure::hp),
        damage_taken_percent: status.damage_taken_pct.map_or(100, Figure::narrow),
        bonus: status.bonus.as_ref().map_or(Hp::ZERO, |bonus| bonus.damage.hp()),
        bonus_every: status.bonus.as_ref().map_or(0, |bonus| bonus.every.0 as u16),
    };
    require(row.pulse == Ticks::ZERO || row.bonus_every == 0, "a status has a `pulse` or a `bonus`, not both")?;
    builder.add(row)
}

fn flag(effect: Effect) -> StatusFlags {
    match effect {
        Effect::Stuns => StatusFlags::STUNS,
        Effect::Gentle => StatusFlags::GENTLE,
        Effect::Holds => StatusFlags::HOLDS,
        Effect::Fixates => StatusFlags::FIXATES,
        Effect::Invisible => StatusFlags::INVISIBLE,
        Effect::Grounds => StatusFlags::GROUNDS,
        Effect::Pins => StatusFlags::PINS,
        Effect::Roots => StatusFlags::ROOTS,
        Effect::Stacks => StatusFlags::STACKS,
        Effect::TroopsOnly => StatusFlags::TROOPS_ONLY,
        Effect::NotCopied => StatusFlags::NOT_COPIED,
        Effect::BeforeDamage => StatusFlags::BEFORE_DAMAGE,
        Effect::Sustained => StatusFlags::SUSTAINED,
    }
}

pub(super) fn projectile(builder: &mut Builder, projectile: &Projectile) -> Checked<ProjectileKind> {
    check_flight(projectile)?;
    let (flight, chain) = (projectile.flight, projectile.chain.as_ref());
    let mut victims = hits::query(builder, projectile.victims.as_ref())?;
    require(
        flight.follows() || projectile.hit.is_none() || victims.shape != Shape::Target,
        "this flight needs `victims` with a shape",
    )?;
    victims.filter |= chosen([(flight.sweeps() && flight != Flight::Pellet, Filter::ONCE)]);
    let row = ProjectileRow {
        speed: projectile.speed_mt.map_or(Mt::ZERO, Figure::mt),
        travel: projectile.travel_mt.map_or(Mt::ZERO, Figure::mt),
        first_sweep_extra: projectile.first_sweep_extra_mt.mt(),
        chain_radius: chain.map_or(Mt::ZERO, |chain| chain.radius_mt.mt()),
        victims,
        impact: hits::plain_impact(builder, projectile.hit.as_ref())?,
        name: builder.name()?,
        reactions: reactions::compile(builder, &projectile.reactions, Holder::Projectile)?,
        fan: builder.add_all(projectile.fan_deg.iter().map(|turn| turn.narrow()))?,
        flight,
        chain_jumps: chain.map_or(0, |chain| chain.jumps.0 as u16),
        chain_pause: chain.map_or(Ticks::ZERO, |chain| chain.pause_ms.ticks()),
        round_trip: projectile.round_trip.as_ref().map_or(Ticks::ZERO, |trip| trip.ms.ticks()),
        nearest: projectile.round_trip.as_ref().map_or(Mt::ZERO, |trip| trip.nearest_mt.mt()),
        random_delay_ms: projectile.random_delay_ms.0 as u16,
        spare: 0,
    };
    builder.add(row)
}

fn check_flight(projectile: &Projectile) -> Checked<()> {
    let (flight, travels) = (projectile.flight, projectile.travel_mt.is_some());
    let returns = flight == Flight::Returning;
    require(projectile.round_trip.is_some() == returns, "a returning flight, and no other, has a round_trip")?;
    require(projectile.speed_mt.is_some() != returns, "every flight but a returning one has a speed_mt")?;
    require(travels || !flight.sweeps(), "a straight flight needs a travel_mt")?;
    require(!travels || !flight.follows(), "a flight that follows its target has no travel_mt")?;
    require(travels || projectile.fan_deg.is_empty(), "a fan needs a travel_mt")?;
    require(projectile.fan_deg.len() <= WIDEST_FAN, "a fan has at most 16 shots")?;
    require(flight.follows() || projectile.chain.is_none(), "only a flight that follows its target has a chain")?;
    let sweeps_at_start = flight.sweeps() && !returns;
    require(sweeps_at_start || projectile.first_sweep_extra_mt.0 == 0, "this flight has no first sweep")
}

pub(super) fn area(builder: &mut Builder, area: &Area) -> Checked<AreaKind> {
    let reactions = reactions::compile(builder, &area.reactions, Holder::Area)?;
    let rows = &builder.tables[reactions];
    let last_age = |counted: u16| {
        let last_of = |ages: crate::rows::Ages| {
            i32::from(ages.first.0)
                + i32::from(ages.every.0) * (i32::from(ages.times) - 1 + i32::from(ages.times_a_count * counted))
        };
        rows.iter().map(|reaction| last_of(reaction.ages)).max().unwrap_or(0)
    };
    require(last_age(u8::MAX.into()) <= LONGEST_LIFE, "reactions: an area lasts at most ten minutes")?;
    let (steps, last_age) = (rows.iter().map(|reaction| reaction.step.into()).collect(), Ticks(last_age(0) as i16));
    let row = AreaRow {
        obstacle: area.obstacle_mt.mt(),
        name: builder.name()?,
        reactions,
        steps,
        last_age,
        blocks_tile: area.blocks_tile_ms.ticks(),
        anchor: area.anchor,
    };
    builder.add(row)
}
