use super::builder::Builder;
use super::effects;
use super::error::{Checked, require};
use super::schema::{Attack, Figure, Movement, Unit};
use crate::rows::{AttackRow, Impact, Layers, Query, Traits, UnitRow};
use crate::{Ms, Mt, ProjectileKind, UnitKind};

pub(super) fn unit(builder: &mut Builder, unit: &Unit) -> Checked<UnitKind> {
    let (movement, attack) = (unit.movement.as_ref(), unit.attack.as_ref());
    let stomp = movement.and_then(|movement| movement.stomp.as_ref());
    let sight = attack.map_or(Mt::ZERO, |attack| attack.sight_mt.mt());
    let row = UnitRow {
        traits: movement.map_or(Traits::BUILDING, movement_traits) | attack.map(attack_traits).unwrap_or_default(),
        radius: unit.radius_mt.mt(),
        sight,
        side_sight: attack.and_then(|attack| attack.side_sight_mt).map_or(sight, Figure::mt),
        speed: movement.map_or(Mt::ZERO, step),
        jump_speed: movement.and_then(|movement| movement.jump_speed_mt).map_or(Mt::ZERO, Figure::mt),
        attack: match attack {
            Some(attack) => attack_row(builder, attack).map_err(|cause| format!("attack: {cause}"))?,
            None => UNARMED,
        },
        name: builder.name()?,
        hitpoints: unit.hitpoints.hp(),
        mass: unit.mass.map_or_else(|| mass_of(unit.radius_mt.0), Figure::narrow),
        stride: stomp.map_or(Ms::ZERO, |stomp| stomp.walk_ms.ms()),
        stride_and_pause: stomp.map_or(Ms::ZERO, |stomp| stomp.walk_ms.ms() + stomp.pause_ms.ms()),
        deploy: unit.deploy_ms.ticks(),
        lifetime: unit.lifetime_ms.ticks(),
        hitpoints_scale: unit.hitpoints_scale,
        damage_scale: unit.damage_scale,
    };
    require(!row.is(Traits::FLYING) || row.jump_speed == Mt::ZERO, "movement: a flying troop does not jump")?;
    builder.add(row)
}

fn mass_of(radius: i32) -> i16 {
    (radius * radius / 250 * radius / 62_500).clamp(1, 20) as i16
}

/// A stomper's step makes up for its pauses.
fn step(movement: &Movement) -> Mt {
    let speed = movement.speed_mt.0;
    Mt(movement.stomp.as_ref().map_or(speed, |stomp| speed * (stomp.walk_ms.0 + stomp.pause_ms.0) / stomp.walk_ms.0))
}

fn movement_traits(movement: &Movement) -> Traits {
    chosen([(movement.flying, Traits::FLYING), (movement.heavy, Traits::HEAVY)])
}

fn attack_traits(attack: &Attack) -> Traits {
    chosen([
        (true, Traits::ARMED),
        (attack.targets != Layers::Ground, Traits::TARGETS_AIR),
        (attack.targets != Layers::Air, Traits::TARGETS_GROUND),
        (attack.buildings_only, Traits::IGNORES_TROOPS),
        (attack.no_wait_after_kill, Traits::NO_WAIT_AFTER_KILL),
    ])
}

/// The flags whose switch is on.
pub(super) fn chosen<Flags: FromIterator<Flags>>(switches: impl IntoIterator<Item = (bool, Flags)>) -> Flags {
    switches.into_iter().filter_map(|(on, flag)| on.then_some(flag)).collect()
}

const UNARMED: AttackRow = AttackRow {
    range: Mt::ZERO,
    muzzle: Mt::ZERO,
    muzzle_forward: Mt::ZERO,
    victims: Query::TARGET_ALONE,
    impact: Impact::HARMLESS,
    period: Ms::TICK,
    load: Ms::ZERO,
    projectile: ProjectileKind::NONE,
    spare: 0,
};

fn attack_row(builder: &mut Builder, attack: &Attack) -> Checked<AttackRow> {
    let shoots = attack.projectile.is_some();
    require(shoots != attack.hit.is_some(), "needs either a `hit` or a `projectile`")?;
    require(!shoots || attack.victims.is_none(), "a shooter's `victims` belong on its projectile")?;
    require(shoots || (attack.muzzle_mt.0, attack.muzzle_forward_mt.0) == (0, 0), "only a shooter has a muzzle")?;
    Ok(AttackRow {
        range: attack.range_mt.mt(),
        muzzle: attack.muzzle_mt.mt(),
        muzzle_forward: attack.muzzle_forward_mt.mt(),
        victims: effects::query(attack.victims.as_ref())?,
        impact: effects::impact(builder, attack.hit.as_ref())?,
        period: attack.period_ms.ms(),
        load: attack.load_ms.ms(),
        projectile: attack.projectile.as_ref().map_or(Ok(ProjectileKind::NONE), |name| builder.projectile(name))?,
        spare: 0,
    })
}
