//! Shots and flying spells.

use threecrown_cardgen::rows::{Flight, Scale, Trigger};
use threecrown_cardgen::{Mt, Point, ProjectileKind, Ticks};

use crate::damage::{self, Hit};
use crate::reactions::{self, Occasion};
use crate::state::{Shot, Slot};
use crate::world::World;
use crate::{Actor, Cause, Side, What};

/// A shot that is about to be created.
pub struct Launch {
    pub maker: Actor,
    pub cause: Cause,
    pub kind: ProjectileKind,
    pub from: Point,
    pub aim: Point,
    pub target: Option<Slot>,
    pub scale: Scale,
}

/// The point at `distance` from one point toward another, or forward if they are the same.
pub fn toward(from: Point, to: Point, distance: Mt, side: Side) -> Point {
    from + if from == to { Point::new(0, side.forward()) } else { to - from }.scaled(distance)
}

/// Where a shot is after one more step, unless it arrives.
#[inline]
pub fn step(position: Point, aim: Point, speed: Mt) -> Option<Point> {
    let left = (aim - position).length();
    (left > speed).then(|| position + (aim - position).ratio(speed.0, left.0))
}

pub fn launch(world: &mut World, launch: &Launch) {
    let &Launch { maker, cause, kind, from, aim, .. } = launch;
    let battle = &mut *world.battle;
    let shot = Shot {
        actor: battle.offspring(maker),
        position: from.into(),
        aim: aim.into(),
        kind,
        damage: world.tables[kind].impact.damage.percent(world.tables.rules().percent(launch.scale, maker.level)),
        moves_from: first_update(battle.now, cause),
        target: launch.target.into(),
        spare: 0,
    };
    let pushed = battle.shots.push(shot);
    if battle.fitted(pushed).is_some() {
        world.log.tell(What::Launched { kind, from, aim }, maker, shot.actor, cause);
    }
}

/// What a play makes is updated in its own tick, and anything else from the next.
pub fn first_update(now: Ticks, cause: Cause) -> Ticks {
    if matches!(cause, Cause::Played(_)) { now } else { now + Ticks::ONE }
}

/// Moves every shot, oldest first, and lands those that arrive.
#[inline]
pub fn fly(world: &mut World) {
    let mut index = 0;
    while let Some(shot) = world.battle.shots.get_mut(index) {
        let row = &world.tables[shot.kind];
        if shot.moves_from <= world.battle.now {
            if let Some(target) = shot.target.get().filter(|_| row.flight == Flight::Homing) {
                shot.aim = world.battle.units.position(target).into();
            }
            let Some(position) = step(shot.position.point(), shot.aim.point(), row.speed) else {
                let shot = world.battle.shots.remove(index);
                arrive(world, &shot);
                continue;
            };
            shot.position = position.into();
        }
        index += 1;
    }
}

fn arrive(world: &mut World, shot: &Shot) {
    let (row, actor, at) = (&world.tables[shot.kind], shot.actor, shot.aim.point());
    world.log.tell(What::Arrived { kind: shot.kind, at }, actor, None, Cause::Launched(actor.id));
    let occasion = Occasion { actor, at, other: shot.target.get() };
    let victims = reactions::select(world, &row.victims, &occasion);
    damage::record(world, &Hit::new(victims, &row.impact, shot.damage, at, actor, Cause::Arrived(actor.id)));
    reactions::fire(world, row.reactions, Trigger::Arrived, &occasion);
}
