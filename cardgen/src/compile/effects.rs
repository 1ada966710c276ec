use super::builder::Builder;
use super::error::{Checked, require};
use super::schema::{self, Area, Hit, Projectile, Status, Victims};
use crate::rows::{Action, AreaRow, Impact, Launch, ProjectileRow, Query, Reaction, Shape, StatusRow, Trigger, Verb};
use crate::{AreaKind, ImpactId, LaunchId, ProjectileKind, ReactionId, Span, StatusKind, Ticks};

pub(super) fn status(builder: &mut Builder, status: &Status) -> Checked<StatusKind> {
    let row = StatusRow { name: builder.name()?, stuns: status.stuns, spare: 0 };
    builder.add(row)
}

pub(super) fn projectile(builder: &mut Builder, projectile: &Projectile) -> Checked<ProjectileKind> {
    let row = ProjectileRow {
        speed: projectile.speed_mt.mt(),
        victims: query(projectile.victims.as_ref())?,
        impact: impact(builder, projectile.hit.as_ref())?,
        name: builder.name()?,
        reactions: reactions(builder, &projectile.reactions, &[Trigger::Arrived])?,
        flight: projectile.flight,
        spare: 0,
    };
    builder.add(row)
}

pub(super) fn area(builder: &mut Builder, area: &Area) -> Checked<AreaKind> {
    let row = AreaRow {
        name: builder.name()?,
        reactions: reactions(builder, &area.reactions, &[Trigger::Appeared])?,
        last_age: Ticks::ZERO,
    };
    builder.add(row)
}

pub(super) fn query(victims: Option<&Victims>) -> Checked<Query> {
    let Some(victims) = victims else { return Ok(Query::TARGET_ALONE) };
    let has_size = victims.shape != Shape::Target;
    require(has_size == (victims.radius_mt.0 > 0), "victims: a circle needs a radius_mt, and only a circle has one")?;
    Ok(Query {
        radius: victims.radius_mt.mt(),
        shape: victims.shape,
        layers: victims.layers,
        centre: victims.around,
        spare: 0,
    })
}

pub(super) fn impact(builder: &mut Builder, hit: Option<&Hit>) -> Checked<Impact> {
    let Some(hit) = hit else { return Ok(Impact::HARMLESS) };
    Ok(Impact {
        push: hit.push_mt.mt(),
        damage: hit.damage.hp(),
        tower_percent: hit.tower_pct.narrow(),
        status: hit.status.as_ref().map_or(Ok(StatusKind::NONE), |status| builder.status(&status.name))?,
        status_time: hit.status.as_ref().map_or(Ticks::ZERO, |status| status.for_ms.ticks()),
    })
}

/// Compiles the reactions of a record that only the `possible` triggers can befall.
pub(super) fn reactions(
    builder: &mut Builder,
    reactions: &[schema::Reaction],
    possible: &[Trigger],
) -> Checked<Span<ReactionId>> {
    let numbered = reactions.iter().enumerate();
    let rows: Checked<Vec<_>> = numbered
        .map(|(index, written)| {
            reaction(builder, written, possible).map_err(|why| format!("reactions[{index}]: {why}"))
        })
        .collect();
    builder.add_all(rows?)
}

fn reaction(builder: &mut Builder, reaction: &schema::Reaction, possible: &[Trigger]) -> Checked<Reaction> {
    require(possible.contains(&reaction.on), &format!("`{}` never befalls this kind of record", reaction.on))?;
    let actions: Checked<Vec<_>> = reaction.actions.iter().map(|written| action(builder, written)).collect();
    Ok(Reaction {
        victims: query(reaction.victims.as_ref())?,
        actions: builder.add_all(actions?)?,
        trigger: reaction.on,
        delay: reaction.after_ms.ticks(),
    })
}

fn action(builder: &mut Builder, action: &schema::Action) -> Checked<Action> {
    let (verb, operand) = match action {
        schema::Action::Hit(hit) => {
            let impact = impact(builder, Some(hit))?;
            (Verb::Hit, builder.add::<ImpactId>(impact)?.0)
        }
        schema::Action::Launch { projectile, from } => {
            let launch = Launch { projectile: builder.projectile(projectile)?, start: *from };
            (Verb::Launch, builder.add::<LaunchId>(launch)?.0)
        }
        schema::Action::Area(name) => (Verb::Area, builder.area(name)?.0),
    };
    Ok(Action { verb, operand })
}
