use super::builder::{Builder, chosen};
use super::error::{Checked, require};
use super::schema::{Button, Figure, Movement, Rider, Unit};
use super::{attacks, machines, reactions};
use crate::rows::{ButtonRow, Seat, Traits, Trigger, UnitRow};
use crate::{Hp, MachineId, Ms, Mt, StatusKind, Ticks, UnitKind};

const MOST_RIDERS: usize = 4;
/// How much less far a troop sees behind it.
const REAR_CLIP: Mt = Mt(1000);

pub(super) fn unit(builder: &mut Builder, unit: &Unit) -> Checked<UnitKind> {
    let (movement, attack, tunnel) = (unit.movement.as_ref(), unit.attack.as_ref(), unit.tunnel.as_ref());
    let stomp = movement.and_then(|movement| movement.stomp.as_ref());
    let charge = movement.and_then(|movement| movement.charge.as_ref());
    let sight = attack.map_or(Mt::ZERO, |attack| attack.sight_mt.mt());
    let usual_rear_sight = if movement.is_some() { sight - REAR_CLIP } else { sight };
    let reactions = reactions::compile(builder, &unit.reactions, reactions::Holder::Unit)?;
    let seats: Checked<Vec<_>> = unit.riders.iter().map(|rider| seat(builder, rider)).collect();
    let immunities: Checked<Vec<_>> = unit.immune_to.iter().map(|name| builder.mention_status(name)).collect();
    let row = UnitRow {
        traits: movement.map_or(Traits::BUILDING, movement_traits)
            | attack.map(attacks::traits).unwrap_or_default()
            | unit.machine.as_ref().map(machines::traits).unwrap_or_default()
            | chosen([
                (unit.soulless, Traits::SOULLESS),
                (unit.inert, Traits::INERT),
                (unit.obstacle, Traits::OBSTACLE),
                (unit.bonded, Traits::BONDED),
                (unit.unique, Traits::UNIQUE),
            ]),
        radius: unit.radius_mt.mt(),
        sight,
        side_sight: attack.and_then(|attack| attack.side_sight_mt).map_or(sight, Figure::mt),
        rear_sight: attack.and_then(|attack| attack.rear_sight_mt).map_or(usual_rear_sight, Figure::mt).min(sight),
        speed: movement.map_or(Mt::ZERO, step),
        jump_speed: movement.and_then(|movement| movement.jump_speed_mt).map_or(Mt::ZERO, Figure::mt),
        run_up: charge.map_or(Mt::ZERO, |charge| charge.run_up_mt.mt()),
        tunnel_speed: tunnel.map_or(Mt::ZERO, |tunnel| tunnel.speed_mt.mt()),
        attack: attacks::attack(builder, attack, charge.is_some()).map_err(|cause| format!("attack: {cause}"))?,
        triggers: reactions::triggers(builder, reactions),
        name: builder.name()?,
        reactions,
        seats: builder.add_all(seats?)?,
        immunities: builder.add_all(immunities?)?,
        button: unit.button.as_ref().map_or(Ok(ButtonRow::default()), |written| button(builder, written))?,
        hitpoints: unit.hitpoints.hp(),
        shield: unit.shield.map_or(Hp::ZERO, Figure::hp),
        mass: unit.mass.map_or_else(|| mass_of(unit.radius_mt.0), Figure::narrow),
        stride: stomp.map_or(Ms::ZERO, |stomp| stomp.walk_ms.ms()),
        stride_and_pause: stomp.map_or(Ms::ZERO, |stomp| stomp.walk_ms.ms() + stomp.pause_ms.ms()),
        charge_percent: charge.map_or(100, |charge| charge.speed_pct.narrow()),
        deploy: unit.deploy_ms.ticks(),
        lifetime: unit.lifetime_ms.ticks(),
        hitpoints_scale: unit.hitpoints_scale,
        damage_scale: unit.damage_scale,
        machine: unit
            .machine
            .as_ref()
            .map_or(Ok(MachineId::NONE), |written| machines::machine(builder, written, unit))?,
        innate_status: unit.starts_with.as_ref().map_or(Ok(StatusKind::NONE), |innate| builder.status(&innate.name))?,
        innate_time: unit.starts_with.as_ref().and_then(|innate| innate.for_ms).map_or(Ticks::NEVER, Figure::ticks),
        surfaces_as: tunnel
            .and_then(|tunnel| tunnel.surfaces_as.as_ref())
            .map_or(Ok(UnitKind::NONE), |name| builder.unit(name))?,
        copied_as: unit.copied_as.as_ref().map_or(Ok(UnitKind::NONE), |name| builder.mention_unit(name))?,
        padding: 0,
    };
    check(unit, &row)?;
    builder.add(row)
}

fn check(unit: &Unit, row: &UnitRow) -> Checked<()> {
    let needs = |trigger, has: bool, what| {
        require(has || !row.triggers.has(trigger), &format!("`{trigger}` reactions need {what}"))
    };
    needs(Trigger::Attacked, unit.attack.is_some(), "an `attack`")?;
    needs(Trigger::Swung, unit.attack.is_some(), "an `attack`")?;
    needs(Trigger::Charged, row.is(Traits::CHARGES), "a `charge`")?;
    needs(Trigger::Ability, unit.machine.is_some(), "a `machine`")?;
    needs(Trigger::Pressed, unit.button.is_some(), "a `button`")?;
    require(
        !row.is(Traits::FLYING) || !row.is(Traits::CROSSES_WATER),
        "movement: a flying troop neither jumps nor hovers",
    )?;
    require(
        !row.is(Traits::BUILDING) || unit.tunnel.is_none(),
        "tunnel: a building needs a troop that `surfaces_as` it",
    )?;
    require(unit.riders.len() <= MOST_RIDERS, "riders: a unit carries at most 4")
}

/// Checks what one unit's row says of another's, once all are made.
pub(super) fn check_links(builder: &mut Builder, unit: &Unit) -> Checked<()> {
    for rider in &unit.riders {
        let kind = builder.unit(&rider.unit)?;
        let row = &builder.tables[kind];
        let is_plain = !row.is(Traits::BUILDING) && row.seats.is_empty() && row.machine == MachineId::NONE;
        require(is_plain, "riders: a rider is a troop with no riders and no machine")?;
    }
    let copy = unit.copied_as.as_ref().map(|name| builder.mention_unit(name)).transpose()?;
    require(copy.is_none_or(|kind| !builder.tables[kind].is(Traits::BUILDING)), "copied_as: a copy is a troop")?;
    Ok(())
}

fn mass_of(radius: i32) -> i16 {
    (radius * radius / 250 * radius / 62_500).clamp(1, 20) as i16
}

/// A unit that pauses between stomps takes longer steps, to keep its average speed.
fn step(movement: &Movement) -> Mt {
    let speed = movement.speed_mt.0;
    Mt(movement.stomp.as_ref().map_or(speed, |stomp| speed * (stomp.walk_ms.0 + stomp.pause_ms.0) / stomp.walk_ms.0))
}

fn movement_traits(movement: &Movement) -> Traits {
    chosen([
        (movement.flying, Traits::FLYING),
        (movement.direct, Traits::FLIES_DIRECT),
        (movement.heavy, Traits::HEAVY),
        (movement.heavy_in_jump, Traits::HEAVY_IN_JUMP),
        (movement.hovering || movement.jump_speed_mt.is_some(), Traits::CROSSES_WATER),
        (movement.speed_mt.0 == 0, Traits::ROOTED),
        (movement.charge.is_some(), Traits::CHARGES),
        (movement.charge.as_ref().is_some_and(|charge| charge.lasting), Traits::KEEPS_CHARGE),
    ])
}

fn seat(builder: &mut Builder, rider: &Rider) -> Checked<Seat> {
    Ok(Seat { distance: rider.distance_mt.mt(), degrees: rider.turn_deg.narrow(), unit: builder.unit(&rider.unit)? })
}

fn button(builder: &mut Builder, button: &Button) -> Checked<ButtonRow> {
    let cast = button.cast.as_ref();
    Ok(ButtonRow {
        elixir: button.elixir.0 as u16,
        uses: button.uses.0 as u16,
        cooldown: button.cooldown_ms.ticks(),
        effect: button.effect_ms.ticks(),
        cast: cast.map_or(Ok(StatusKind::NONE), |cast| builder.status(&cast.status))?,
        cast_time: cast.map_or(Ticks::ZERO, |cast| cast.for_ms.ticks()),
        keeps_swing: cast.is_none_or(|cast| cast.keeps_swing),
        padding: [0; 3],
    })
}
