//! Shots and flying spells.

mod chain;
mod deflection;
mod flight;

use bytemuck::Zeroable;
pub use chain::is_jumping;
pub use flight::{fly, fly_in_turn};
use threecrown_cardgen::rows::{Flight, Rate, Scale};
use threecrown_cardgen::{Angle, Ms, Mt, Point, ProjectileKind, Ticks};

use crate::damage::{self, Bonus};
use crate::state::{Shot, Slot};
use crate::world::World;
use crate::{Actor, Battle, Cause, Side, What, limits, space, status};

/// The least and the most of its round trip that a returning shot covers in a tick.
pub const SLOWEST_PACE: Ms = Ms(10);
pub const FASTEST_PACE: Ms = Ms(500);

/// A launch, which makes one shot or a fan of them.
#[derive(Clone, Copy)]
pub struct Firing {
    pub maker: Actor,
    pub shooter: Option<Slot>,
    pub cause: Cause,
    pub kind: ProjectileKind,
    pub from: Point,
    pub toward: Point,
    pub target: Option<Slot>,
    /// How far along the way it starts.
    pub muzzle: Mt,
    pub scale: Scale,
    pub bonus: Bonus,
}

/// The way from one point to another, or forward if they are the same.
fn way(from: Point, to: Point, side: Side) -> Point {
    if from == to { Point::new(0, side.forward()) } else { to - from }
}

fn turned(Point { x, y }: Point, angle: Angle) -> Point {
    let Point { x: cosine, y: sine } = angle.coarse();
    Point::new(x * cosine - y * sine, x * sine + y * cosine).ratio(1, Angle::COARSE)
}

pub fn fire(world: &mut World, firing: &Firing) {
    fire_shifted(world, firing, Point::ZERO);
}

/// Fires with the start moved by `shift`.
pub fn fire_shifted(world: &mut World, firing: &Firing, shift: Point) {
    let (row, from) = (&world.tables[firing.kind], space::near_arena(firing.from));
    let toward = space::near_arena(firing.toward);
    let way = way(firing.from, firing.toward, firing.maker.side());
    let start = from + way.scaled(firing.muzzle) + shift;
    if row.abreast > Mt::ZERO {
        let right = Point::new(way.y, -way.x).scaled(row.abreast);
        for aside in [right, -right] {
            create(world, firing, start + aside, from + way.scaled(row.travel) + aside);
        }
    } else if row.fan.is_empty() {
        create(world, firing, start, if row.travel > Mt::ZERO { from + way.scaled(row.travel) } else { toward });
    }
    for &degrees in &world.tables[row.fan] {
        let way = if degrees == 0 { way } else { turned(way, Angle(degrees.into())) };
        create(world, firing, start, from + way.scaled(row.travel));
    }
}

fn create(world: &mut World, firing: &Firing, start: Point, aim: Point) {
    let (start, aim) = (space::near_arena(start), space::within_flight(aim));
    let (first_update, row) = (world.first_update(), &world.tables[firing.kind]);
    let thrower = firing.shooter.filter(|_| row.flight == Flight::Returning);
    let pace = |thrower| Ms(status::paced(world, thrower, Rate::Attacking, Ms::TICK.0.into()) as i16);
    let haste = thrower.map_or(Ms::ZERO, |thrower| pace(thrower).clamp(SLOWEST_PACE, FASTEST_PACE) - Ms::TICK);
    let battle = &mut *world.battle;
    let steers = row.steer_time > Ticks::ZERO && !firing.toward.within(start, row.steer_beyond);
    let steers = steers && firing.target.is_some();
    let delay = if row.random_delay_ms > 0 { battle.dice.below(row.random_delay_ms.into()) } else { 0 };
    if row.chain_then != ProjectileKind::NONE {
        chain::disown(battle, firing.shooter.into());
    }
    let shot = Shot {
        actor: battle.offspring(firing.maker),
        position: start.into(),
        aim: aim.into(),
        origin: if steers { space::near_arena(firing.from) } else { start }.into(),
        kind: firing.kind,
        damage: damage::scaled(world.tables, &row.impact, firing.scale, firing.maker.level).damage,
        moves_from: first_update + row.delay + Ticks(delay.div_ceil(Ms::TICK.0 as u32) as i16),
        target: firing.target.filter(|_| row.flight.follows() || steers).into(),
        shooter: firing.shooter.into(),
        bonus: firing.bonus.base,
        bonus_level: firing.bonus.level,
        haste,
        ..Shot::zeroed()
    };
    // A shot that ends in its first sweep may launch more at once. The room for their hits bounds that.
    let sweeps_at_once =
        row.flight.sweeps() && row.flight != Flight::Returning && world.scratch.hits.len() < limits::HITS;
    if add(world, &shot, firing.maker, firing.cause) && sweeps_at_once {
        flight::first_sweep(world);
    }
}

/// Has the shots that follow a unit fly on to where it was.
pub fn shake_off(battle: &mut Battle, slot: Slot) {
    battle.shots.iter_mut().filter(|shot| shot.target == slot).for_each(|shot| shot.target = Slot::NONE);
}

/// Returns whether there was room.
fn add(world: &mut World, shot: &Shot, maker: Actor, cause: Cause) -> bool {
    let pushed = world.battle.shots.push(*shot);
    let launched = What::Launched { kind: shot.kind, from: shot.position.point(), aim: shot.aim.point() };
    world.battle.fitted(pushed).inspect(|()| world.log.tell(launched, maker, shot.actor, cause)).is_some()
}
