//! Statuses, projectiles and areas.

use super::builder::{Builder, chosen};
use super::error::{Checked, require};
use super::hits;
use super::reactions::{self, Holder};
use super::schema::{Area, Effect, Figure, Projectile, Status};
use crate::rows::{
    Again, Anchor, AreaRow, ChainStart, Deflection, Filter, Flight, ProjectileRow, Shape, StatusFlags, StatusRow,
    Trigger,
};
use crate::{AreaKind, Hp, Mt, ProjectileKind, StatusKind, Ticks};

const WIDEST_FAN: usize = 16;
/// The greatest age of an area. It is low enough for its maker's count to add repeats without overflow.
const LONGEST_LIFE: i32 = 12_000;

pub(super) fn status(builder: &mut Builder, status: &Status) -> Checked<StatusKind> {
    let pulse = status.pulse.as_ref();
    let per_second = match pulse.map(|pulse| (pulse.damage_per_second, pulse.heal_per_second)) {
        None | Some((None, None)) => Hp::ZERO,
        Some((Some(damage), None)) => damage.hp(),
        Some((None, Some(healing))) => -healing.hp(),
        Some(_) => return Err("pulse: has damage_per_second or heal_per_second, not both".to_owned()),
    };
    let percent = |figure: Option<Figure<0, 1000>>| figure.map_or(100, Figure::narrow);
    let rates = [status.speed_pct, status.hit_speed_pct, status.spawn_speed_pct].map(percent);
    let meddles = status.damage_taken_pct.is_some() || status.bonus.is_some() || status.deflects_mt.0 > 0;
    let reactions = reactions::compile(builder, &status.reactions, Holder::Status)?;
    let row = StatusRow {
        deflects: status.deflects_mt.mt(),
        name: builder.name()?,
        reactions,
        triggers: reactions::triggers(builder, reactions),
        flags: status.effects.iter().copied().map(flag).collect::<StatusFlags>()
            | chosen([
                (status.deflects_mt.0 > 0, StatusFlags::DEFLECTS),
                (rates != [100; 3], StatusFlags::PACES),
                (meddles || !status.reactions.is_empty(), StatusFlags::MEDDLES),
            ]),
        rates,
        pulse: pulse.map_or(Ticks::ZERO, |pulse| pulse.every_ms.ticks()),
        first_pulse: pulse.map_or(Ticks::ZERO, |pulse| pulse.first_ms.unwrap_or(pulse.every_ms).ticks()),
        heal_cap_percent: pulse.and_then(|pulse| pulse.heal_cap_pct).map_or(100, Figure::narrow),
        padding: 0,
        per_second,
        building_percent: percent(pulse.and_then(|pulse| pulse.building_pct)),
        tower_percent: percent(pulse.and_then(|pulse| pulse.tower_pct)),
        tower_damage: pulse.and_then(|pulse| pulse.tower_damage).map_or(Hp(-1), Figure::hp),
        damage_taken_percent: status.damage_taken_pct.map_or(100, Figure::narrow),
        bonus: status.bonus.as_ref().map_or(Hp::ZERO, |bonus| bonus.damage.hp()),
        bonus_every: status.bonus.as_ref().map_or(0, |bonus| bonus.every.0 as u16),
    };
    let has_figure = pulse.is_some_and(|pulse| pulse.damage_per_second.or(pulse.heal_per_second).is_some());
    let has_effect = has_figure || row.triggers.has(Trigger::Pulsed);
    require(pulse.is_none() || has_effect, "pulse: needs damage, healing or a `pulsed` reaction")?;
    require(pulse.is_some() || !has_effect, "`pulsed` reactions need a `pulse`")?;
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
        Effect::Roots => StatusFlags::ROOTS | StatusFlags::HALTS,
        Effect::Halts => StatusFlags::HALTS,
        Effect::Stacks => StatusFlags::STACKS,
        Effect::TroopsOnly => StatusFlags::TROOPS_ONLY,
        Effect::NotCopied => StatusFlags::NOT_COPIED,
        Effect::BeforeDamage => StatusFlags::BEFORE_DAMAGE,
        Effect::Sustained => StatusFlags::SUSTAINED,
        Effect::Absent => StatusFlags::ABSENT,
        Effect::Bodiless => StatusFlags::BODILESS,
        Effect::Lifts => StatusFlags::LIFTS,
        Effect::Undying => StatusFlags::UNDYING,
        Effect::Eager => StatusFlags::EAGER,
        Effect::Taunts => StatusFlags::TAUNTS | StatusFlags::FIXATES,
        Effect::Preserves => StatusFlags::PRESERVES,
        Effect::Anchors => StatusFlags::ANCHORS,
        Effect::Braces => StatusFlags::BRACES,
        Effect::Captive => StatusFlags::CAPTIVE,
        Effect::Bound => StatusFlags::BOUND,
        Effect::ByPlay => StatusFlags::BY_PLAY,
        Effect::Refunds => StatusFlags::REFUNDS,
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
    let bounces = flight == Flight::Lobbed && chain.is_some();
    victims.filter |= chosen([((flight.sweeps() && flight != Flight::Pellet) || bounces, Filter::ONCE)]);
    let reactions = reactions::compile(builder, &projectile.reactions, Holder::Projectile)?;
    let (speeds, close) = (projectile.speeds.as_ref(), projectile.close.as_ref());
    let steps = || speeds.into_iter().flat_map(|speeds| &speeds.steps_mt).copied();
    let row = ProjectileRow {
        speed: projectile.speed_mt.or(steps().next()).map_or(Mt::ZERO, Figure::mt),
        speeds: builder.add_all(steps().map(Figure::narrow))?,
        speed_time: speeds.map_or(Ticks::ONE, |speeds| speeds.each_ms.ticks()),
        deflection: projectile.deflected.unwrap_or(Deflection::Back),
        padding: 0,
        abreast: projectile.abreast_mt.mt(),
        close_gap: close.map_or(Mt::ZERO, |close| close.gap_mt.mt()),
        close_impact: hits::plain_impact(builder, close.map(|close| &close.hit))?,
        delay: projectile.delay_ms.ticks(),
        chain_then: chain
            .and_then(|chain| chain.then.as_ref())
            .map_or(Ok(ProjectileKind::NONE), |name| builder.projectile(name))?,
        triggers: reactions::triggers(builder, reactions),
        travel: projectile.travel_mt.map_or(Mt::ZERO, Figure::mt),
        first_sweep_extra: projectile.first_sweep_extra_mt.mt(),
        chain_radius: chain.map_or(Mt::ZERO, |chain| chain.radius_mt.mt()),
        victims,
        impact: hits::plain_impact(builder, projectile.hit.as_ref())?,
        name: builder.name()?,
        reactions,
        fan: builder.add_all(projectile.fan_deg.iter().map(|turn| turn.narrow()))?,
        flight,
        chain_jumps: chain.map_or(0, |chain| chain.jumps.0 as u16),
        chain_pause: chain.map_or(Ticks::ZERO, |chain| chain.pause_ms.ticks()),
        round_trip: projectile.round_trip.as_ref().map_or(Ticks::ZERO, |trip| trip.ms.ticks()),
        steer_beyond: projectile.steers.as_ref().map_or(Mt::ZERO, |steering| steering.beyond_mt.mt()),
        steer_time: projectile.steers.as_ref().map_or(Ticks::ZERO, |steering| steering.for_ms.ticks()),
        chain_start: chain.and_then(|chain| chain.starts).unwrap_or(ChainStart::Arrival),
        random_delay_ms: projectile.random_delay_ms.0 as u16,
    };
    builder.add(row)
}

fn check_flight(projectile: &Projectile) -> Checked<()> {
    let (flight, travels) = (projectile.flight, projectile.travel_mt.is_some());
    let returns = flight == Flight::Returning;
    require(projectile.round_trip.is_some() == returns, "a returning flight, and no other, has a round_trip")?;
    let speeds = projectile.speeds.as_ref().filter(|speeds| !speeds.steps_mt.is_empty());
    require(projectile.speeds.is_none() || projectile.speed_mt.is_none(), "has a speed_mt or `speeds`, not both")?;
    require(
        (projectile.speed_mt.is_some() || speeds.is_some()) != returns,
        "every flight but a returning one has a speed_mt",
    )?;
    require(projectile.steers.is_none() || flight == Flight::Piercing, "only a piercing flight `steers`")?;
    require(projectile.close.is_none() || flight.sweeps(), "only a straight flight has a `close` hit")?;
    require(
        projectile.abreast_mt.0 == 0 || (travels && projectile.fan_deg.is_empty()),
        "abreast_mt needs a travel_mt, and no fan",
    )?;
    let is_endless = projectile.chain.as_ref().is_some_and(|chain| chain.then.is_some());
    require(flight.follows() || !is_endless, "only a flight that follows its target has a chain with a `then`")?;
    require(travels || !flight.sweeps(), "a straight flight needs a travel_mt")?;
    require(!travels || !flight.follows(), "a flight that follows its target has no travel_mt")?;
    require(travels || projectile.fan_deg.is_empty(), "a fan needs a travel_mt")?;
    require(projectile.fan_deg.len() <= WIDEST_FAN, "a fan has at most 16 shots")?;
    require(!flight.sweeps() || projectile.chain.is_none(), "a straight flight has no chain")?;
    let sweeps_at_start = flight.sweeps() && !returns;
    require(sweeps_at_start || projectile.first_sweep_extra_mt.0 == 0, "this flight has no first sweep")
}

pub(super) fn area(builder: &mut Builder, area: &Area) -> Checked<AreaKind> {
    let reactions = reactions::compile(builder, &area.reactions, Holder::Area)?;
    let rows = &builder.tables[reactions];
    let last_age = |counted: u16| {
        rows.iter().map(|row| row.ages.last(row.ages.times + row.ages.times_a_count * counted)).max().unwrap_or(0)
    };
    require(last_age(u8::MAX.into()) <= LONGEST_LIFE, "reactions: an area lasts at most ten minutes")?;
    let (steps, last_age) = (rows.iter().map(|reaction| reaction.step.into()).collect(), Ticks(last_age(0) as i16));
    let (is_anchored, roll) = (area.anchor != Anchor::Ground, area.rolls.as_ref());
    require(
        is_anchored || (area.again == Again::Another && area.lingers_ms.is_none()),
        "`again` and lingers_ms need an `anchor`",
    )?;
    let row = AreaRow {
        roll_speed: roll.map_or(Mt::ZERO, |roll| roll.speed_mt.mt()),
        roll: roll.map_or(Mt::ZERO, |roll| roll.distance_mt.mt()),
        again: area.again,
        lingers: area.lingers_ms.map_or(Ticks::NEVER, Figure::ticks),
        obstacle: area.obstacle_mt.mt(),
        name: builder.name()?,
        reactions,
        steps,
        last_age: last_age.max(area.lasts_ms.ticks() - Ticks::ONE),
        blocks_tile: area.blocks_tile_ms.ticks(),
        anchor: area.anchor,
    };
    builder.add(row)
}
