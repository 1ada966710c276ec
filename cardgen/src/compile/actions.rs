use super::builder::{Builder, chosen};
use super::error::{Checked, require};
use super::reactions::Holder;
use super::schema::{self, Figure, Layout};
use super::{formation, hits};
use crate::rows::{
    Action, Arrangement, Basis, Filter, Launch, Member, Reaction, Spawn, SpawnFlags, Timing, Trigger, Verb,
};
use crate::{ActionId, ImpactId, LaunchId, Mt, Point, Span, SpawnId, Ticks, UnitKind};

const MOST_ACTIONS: usize = 8;

pub(super) fn compile(
    builder: &mut Builder,
    actions: &[schema::Action],
    reaction: &Reaction,
    holder: Holder,
) -> Checked<Span<ActionId>> {
    require((1..=MOST_ACTIONS).contains(&actions.len()), "do: a reaction has from 1 to 8 actions")?;
    let mut rows = Vec::new();
    for written in actions {
        check_moment(written, reaction, holder)?;
        rows.push(action(builder, written, reaction, holder)?);
    }
    builder.add_all(rows)
}

/// Refuses an action that could do nothing at the moment when its reaction runs.
fn check_moment(action: &schema::Action, reaction: &Reaction, holder: Holder) -> Checked<()> {
    use schema::Action as A;
    let (trigger, at_once) = (reaction.trigger, reaction.delay == Ticks::ZERO);
    let after_damage = at_once
        && matches!(
            trigger,
            Trigger::Created | Trigger::Died | Trigger::TroopDied | Trigger::Interrupted | Trigger::Ended
        );
    let has_unit = !matches!(holder, Holder::Card | Holder::Projectile) && trigger != Trigger::Died;
    match action {
        A::Hit(hit) if hit.basis == Basis::Trigger => {
            require(trigger == Trigger::Hurt, "this basis needs a `hurt` trigger")
        }
        A::Hit(_) | A::Launch { .. } | A::Copy { .. } => {
            require(!after_damage, &format!("`{trigger}` can come after the tick's damage: use an area or an after_ms"))
        }
        A::PullPct(_) => require(reaction.step == Timing::BeforeMove, "a pull runs `during` before_move"),
        A::CancelHit => require(trigger == Trigger::Hurt && at_once, "this action answers `hurt` at once"),
        A::Reel => require(trigger == Trigger::Arrived && at_once, "`reel` answers `arrived` at once"),
        A::Area(_)
        | A::Spawn(_)
        | A::ElixirThousandths(_)
        | A::Afflict(_)
        | A::Dismiss
        | A::Heal { .. }
        | A::HealMissingPct(_)
        | A::LevelUp(_)
        | A::LevelDown(_) => Ok(()),
        A::Lift(_) if matches!(trigger, Trigger::Died | Trigger::Arrived) => Ok(()),
        A::Throw { .. } | A::Haul { .. } | A::HaulMt(_) | A::Turn => {
            require(!at_once || trigger != Trigger::Charged, "this action needs an after_ms with this trigger")
        }
        A::Become(_) | A::WarpMt(_) | A::HopMt(_) | A::TunnelAcrossMt(_) | A::RoundTowerMt(_) | A::RedeployMs(_) => {
            let is_safe = !at_once
                || matches!(
                    trigger,
                    Trigger::Age | Trigger::Weakened | Trigger::Below | Trigger::Pressed | Trigger::Ended
                );
            require(has_unit && is_safe, "this action needs a living unit, and an after_ms with this trigger")
        }
        _ => require(has_unit, "this action needs a living unit"),
    }
}

fn action(builder: &mut Builder, action: &schema::Action, reaction: &Reaction, holder: Holder) -> Checked<Action> {
    use schema::Action as A;
    let with_two = |verb, operand: i32, extra: i32| Ok(Action { verb, operand: operand as u16, extra: extra as u16 });
    let (verb, operand) = match action {
        A::Afflict(status) => {
            let time = status.for_ms.map_or(Ticks::NEVER, Figure::ticks);
            return with_two(Verb::Afflict, builder.status(&status.name)?.0.into(), time.0.into());
        }
        A::Throw { distance_mt, toward } => return with_two(Verb::Throw, distance_mt.0, *toward as i32),
        A::Heal { amount, cap_pct } => return with_two(Verb::Heal, amount.0, cap_pct.0),
        A::Haul { near_mt, off_centre_mt } => return with_two(Verb::Haul, near_mt.0, off_centre_mt.0),
        A::HaulMt(off_centre) => return with_two(Verb::Haul, 100, off_centre.0),
        A::HopMt([x, y]) => return with_two(Verb::Hop, x.0, y.0),
        A::Hit(hit) => {
            let impact = hits::impact(builder, hit, holder == Holder::Area)?;
            (Verb::Hit, builder.add::<ImpactId>(impact)?.0)
        }
        A::Launch { projectile, course, muzzle_mt } => {
            let launch =
                Launch { muzzle: muzzle_mt.mt(), projectile: builder.projectile(projectile)?, course: *course };
            (Verb::Launch, builder.add::<LaunchId>(launch)?.0)
        }
        A::Spawn(written) => {
            // A unit may make more of itself where a count of its kin, and a delay, keep that in bounds.
            let is_bounded = reaction.gate.filter.contains(Filter::KIN)
                && reaction.gate_count[1] < 30
                && (reaction.delay > Ticks::ZERO || reaction.step != Timing::Start);
            let is_own_kind = is_bounded && holder == Holder::Unit && builder.is_current(&written.unit);
            let unit = if is_own_kind { builder.mention_unit(&written.unit) } else { builder.unit(&written.unit) }?;
            let spawn = spawn(builder, written, unit)?;
            (Verb::Spawn, builder.add::<SpawnId>(spawn)?.0)
        }
        A::Area(name) => (Verb::Area, builder.area(name)?.0),
        A::Copy { status } => (Verb::Copy, builder.status(status)?.0),
        A::Become(name) => (Verb::Become, builder.unit(name)?.0),
        A::Lift(name) => (Verb::Lift, builder.mention_status(name)?.0),
        A::PullPct(percent) => (Verb::Pull, percent.0 as u16),
        A::ElixirThousandths(amount) => (Verb::Elixir, amount.0 as u16),
        A::CountTo(most) => (Verb::Count, most.0 as u16),
        A::WarpMt(forward) => (Verb::Warp, forward.0 as u16),
        A::TunnelAcrossMt(speed) => (Verb::Tunnel, speed.0 as u16),
        A::RoundTowerMt(half_side) => (Verb::RoundTower, half_side.0 as u16),
        A::HealMissingPct(percent) => (Verb::HealMissing, percent.0 as u16),
        A::LevelUp(levels) => (Verb::LevelUp, levels.0 as u16),
        A::LevelDown(levels) => (Verb::LevelDown, levels.0 as u16),
        A::Shield(hitpoints) => (Verb::Shield, hitpoints.0 as u16),
        A::HastenMs(time) => (Verb::Hasten, time.0 as u16),
        A::RedeployMs(time) => (Verb::Redeploy, time.ticks().0 as u16),
        A::Dismiss => (Verb::Dismiss, 0),
        A::Turn => (Verb::Turn, 0),
        A::Renew => (Verb::Renew, 0),
        A::Prime => (Verb::Prime, 0),
        A::DropRoute => (Verb::DropRoute, 0),
        A::ShakeOff => (Verb::ShakeOff, 0),
        A::ClearCount => (Verb::ClearCount, 0),
        A::StartMachine => (Verb::StartMachine, 0),
        A::Reel => (Verb::Reel, 0),
        A::CancelHit => (Verb::CancelHit, 0),
        A::ResetAttack => (Verb::ResetAttack, 0),
        A::DropTarget => (Verb::DropTarget, 0),
        A::Vanish => (Verb::Vanish, 0),
    };
    Ok(Action { verb, operand, extra: 0 })
}

fn spawn(builder: &mut Builder, spawn: &schema::Spawn, unit: UnitKind) -> Checked<Spawn> {
    require(spawn.first_update || !spawn.steps_first, "spawn: steps_first needs a first update")?;
    let row = Spawn {
        offset: Point::ZERO,
        radius: Mt::ZERO,
        spread: Mt::ZERO,
        retry_radius: Mt::ZERO,
        members: Span::default(),
        unit,
        count: spawn.count.0 as u16,
        arrangement: Arrangement::Offset,
        degrees: 0,
        lure: spawn.lure_mt.mt(),
        deploy: spawn.deploy_ms.ticks(),
        flags: chosen([
            (spawn.first_update, SpawnFlags::FIRST_UPDATE),
            (spawn.steps_first, SpawnFlags::STEPS_FIRST),
            (spawn.faces_as_maker, SpawnFlags::FACES_AS_MAKER),
            (spawn.grace, SpawnFlags::GRACE),
            (spawn.as_copies, SpawnFlags::COPY),
            (spawn.mirrored, SpawnFlags::MIRRORED),
            (spawn.clear_of_buildings, SpawnFlags::CLEAR),
            (spawn.lost_with_maker, SpawnFlags::LOST_WITH_MAKER),
            (spawn.ashore, SpawnFlags::ASHORE),
        ]),
    };
    spawn.layout.as_ref().map_or(Ok(row), |layout| laid_out(builder, row, layout))
}

fn laid_out(builder: &mut Builder, row: Spawn, layout: &Layout) -> Checked<Spawn> {
    let arranged = |arrangement, radius| Spawn { radius, arrangement, ..row };
    Ok(match layout {
        Layout::OffsetMt([x, y]) => Spawn { offset: Point::new(x.0, y.0), ..row },
        Layout::InwardMt([x, y]) => {
            Spawn { offset: Point::new(x.0, y.0), flags: row.flags | SpawnFlags::INWARD, ..row }
        }
        Layout::InFront => arranged(Arrangement::InFront, Mt::ZERO),
        &Layout::Ring { radius_mt, heading_turn_deg, slide, dropped } => Spawn {
            degrees: heading_turn_deg.map_or(0, Figure::narrow),
            flags: row.flags
                | chosen([
                    (heading_turn_deg.is_some(), SpawnFlags::TURNS),
                    (slide, SpawnFlags::SLIDES),
                    (dropped, SpawnFlags::DROPPED),
                ]),
            ..arranged(Arrangement::Ring, radius_mt.mt())
        },
        Layout::Formation(formation) => {
            let offsets = formation::offsets(Some(formation), &[row.count.into()])?;
            let members = offsets.into_iter().map(|offset| Member { offset, unit: row.unit, wait: Ticks::ZERO });
            Spawn { members: builder.add_all(members)?, ..arranged(Arrangement::Formation, Mt::ZERO) }
        }
        Layout::BesideAim { radius_mt, turn_deg } => {
            Spawn { degrees: turn_deg.narrow(), ..arranged(Arrangement::BesideAim, radius_mt.mt()) }
        }
        Layout::FlankingMt(radius) => arranged(Arrangement::Flanking, radius.mt()),
        Layout::Scattered { radius_mt, spread_mt, retry_radius_mt } => Spawn {
            spread: spread_mt.mt(),
            retry_radius: retry_radius_mt.mt(),
            ..arranged(Arrangement::Scattered, radius_mt.mt())
        },
    })
}
