//! Whom a hit reaches, and what it does to them.

use super::builder::{Builder, chosen};
use super::error::{Checked, require};
use super::schema::{Excluded, Figure, Hit, Included, PushStyle, Victims};
use crate::rows::{Basis, Filter, Impact, Pick, PushFlags, Query, Shape};
use crate::{Hp, Mt, StatusKind, Ticks, UnitKind};

pub(super) fn query(builder: &mut Builder, victims: Option<&Victims>) -> Checked<Query> {
    let Some(victims) = victims else { return Ok(Query::TARGET_ALONE) };
    let (shape, has_radius) = (victims.shape, victims.radius_mt.0 > 0);
    let needs_radius = !matches!(shape, Shape::Itself | Shape::Anywhere);
    require(
        shape == Shape::Target || has_radius == needs_radius,
        "victims: every shape but `itself` and `anywhere` has a radius_mt",
    )?;
    require(
        victims.half_depth_mt.is_some() == (shape == Shape::Box),
        "victims: a box, and only a box, has a half_depth_mt",
    )?;
    require(victims.count.is_none() || victims.pick != Pick::All, "victims: a count needs a pick")?;
    let included = victims.also.iter().map(|kind| match kind {
        Included::Hidden => Filter::HIDDEN,
        Included::Waiting => Filter::WAITING,
        Included::Riders => Filter::RIDERS,
        Included::Absent => Filter::ABSENT,
    });
    let excluded = victims.except.iter().map(|kind| match kind {
        Excluded::Buildings => Filter::NO_BUILDINGS,
        Excluded::Towers => Filter::NO_TOWERS,
        Excluded::Copies => Filter::NO_COPIES,
        Excluded::Invisible => Filter::NO_INVISIBLE,
        Excluded::Leaping => Filter::NO_LEAPING,
        Excluded::Dashing => Filter::NO_DASHING,
        Excluded::Inert => Filter::NO_INERT,
        Excluded::Poised => Filter::NO_POISED,
        Excluded::Dying => Filter::NO_DYING,
        Excluded::Kin => Filter::NO_KIN,
        Excluded::Unseen => Filter::NO_UNSEEN,
    });
    Ok(Query {
        radius: victims.radius_mt.mt(),
        depth: victims.half_depth_mt.map_or(Mt::ZERO, Figure::mt),
        shape,
        layers: victims.layers,
        centre: victims.around,
        filter: included.chain(excluded).collect::<Filter>()
            | chosen([
                (victims.friends || victims.kin, Filter::FRIENDS),
                (victims.once, Filter::ONCE),
                (victims.kin, Filter::KIN),
                (victims.grows, Filter::GROWS),
            ]),
        hitpoints: victims.hitpoints.map_or(Query::TARGET_ALONE.hitpoints, |ends| ends.map(Figure::hp)),
        lacking: builder.status_or_none(victims.lacking.as_ref())?,
        carrying: builder.status_or_none(victims.carrying.as_ref())?,
        kind: victims.unit.as_ref().map_or(Ok(UnitKind::NONE), |name| builder.mention_unit(name))?,
        pick: victims.pick,
        count: victims.count.map_or(1, |count| count.0 as u16),
        is_plain: false,
        is_choosy: [&victims.lacking, &victims.carrying, &victims.unit].iter().any(|name| name.is_some())
            || victims.hitpoints.is_some(),
        padding: 0,
    })
}

/// The impact of an attack or a shot, which has no trigger and no age to refer to.
pub(super) fn plain_impact(builder: &mut Builder, hit: Option<&Hit>) -> Checked<Impact> {
    let impact = hit.map_or(Ok(Impact::HARMLESS), |hit| impact(builder, hit, false))?;
    require(impact.basis == Basis::Level, "hit: only a reaction's has a `basis`").map(|()| impact)
}

pub(super) fn impact(builder: &mut Builder, hit: &Hit, in_area: bool) -> Checked<Impact> {
    let status = hit.status.as_ref();
    let last_age = status.and_then(|status| status.until_age_ms);
    let pulse_age = status.and_then(|status| status.pulses_from_age_ms);
    require(in_area || last_age.or(pulse_age).is_none(), "hit: only an area's status can refer to an age")?;
    require(hit.push.is_empty() || hit.push_mt.0 > 0, "hit: `push` needs a push_mt")?;
    let push_flags = hit.push.iter().map(|style| match style {
        PushStyle::MovesAll => PushFlags::MOVES_ALL,
        PushStyle::AtOnce => PushFlags::AT_ONCE,
        PushStyle::ClearsCircle => PushFlags::CLEARS_CIRCLE,
    });
    let status_time = status.map_or(Ticks::ZERO, |status| status.for_ms.map_or(Ticks::NEVER, Figure::ticks));
    Ok(Impact {
        push: hit.push_mt.mt(),
        damage: hit.damage.hp(),
        basis: hit.basis,
        tower_percent: hit.tower_pct.narrow(),
        tower_damage: hit.tower_damage.map_or(Hp(-1), Figure::hp),
        bonus_percent: hit.bonus_pct.narrow(),
        push_flags: push_flags.collect(),
        status: status.map_or(Ok(StatusKind::NONE), |status| builder.status(&status.name))?,
        status_time,
        tower_status_time: status.and_then(|status| status.tower_ms).map_or(status_time, Figure::ticks),
        boost_percent: hit.boost_pct.map_or(100, Figure::narrow),
        status_last_age: last_age.map_or(Ticks::NEVER, Figure::ticks),
        status_pulse_age: pulse_age.map_or(Ticks(-1), Figure::ticks),
    })
}
