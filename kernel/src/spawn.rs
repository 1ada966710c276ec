//! The start of a unit: its creation, and its time to deploy.

use threecrown_cardgen::rows::{Traits, Trigger};
use threecrown_cardgen::{ARENA, Hp, Ms, Point, Tables, Ticks, UnitKind};

use crate::plays::Accepted;
use crate::reactions::{self, Occasion};
use crate::state::{Gait, Heading, Identity, Life, Route, Slot, Weapon};
use crate::world::World;
use crate::{Actor, Cause, Side, What, placement};

/// A unit that is about to be created.
pub struct Birth {
    pub maker: Actor,
    pub cause: Option<Cause>,
    pub kind: UnitKind,
    pub at: Point,
    pub right_lane: bool,
    /// How long it waits in its formation before it deploys.
    pub wait: Ticks,
    pub deploy: Ticks,
}

impl Birth {
    /// A unit that acts at once, in the lane that it stands in.
    pub fn active(maker: Actor, kind: UnitKind, at: Point) -> Self {
        let right_lane = at.x > ARENA.x / 2 || (at.x == ARENA.x / 2 && maker.side() == Side::Blue);
        Self { maker, cause: None, kind, at, right_lane, wait: Ticks::ZERO, deploy: Ticks::ZERO }
    }
}

/// Creates the units and spells of this tick's plays.
#[inline]
pub fn put_down_plays(world: &mut World) {
    for index in 0..world.scratch.accepted.len() {
        put_down(world, world.scratch.accepted[index]);
    }
    world.scratch.accepted.clear();
}

fn put_down(world: &mut World, play: Accepted) {
    let card = &world.tables[play.actor.card];
    for member in &world.tables[card.members] {
        let birth = placement::birth(world, play, member);
        create(world, &birth);
    }
    let occasion = Occasion { actor: play.actor, at: play.point, other: None };
    reactions::fire(world, card.reactions, Trigger::Played, &occasion);
}

pub fn hitpoints(tables: &Tables, kind: UnitKind, level: u8) -> Hp {
    tables[kind].hitpoints.percent(tables.rules().percent(tables[kind].hitpoints_scale, level))
}

/// Puts a unit in the next slot, if there is one.
pub fn create(world: &mut World, birth: &Birth) -> Option<Slot> {
    let (battle, row, side) = (&mut *world.battle, &world.tables[birth.kind], birth.maker.side());
    let claim = battle.units.claim();
    let slot = battle.fitted(claim)?;
    let actor = battle.offspring(birth.maker);
    let hp = hitpoints(world.tables, birth.kind, actor.level);

    let units = &mut battle.units;
    units.x[slot] = birth.at.x as i16;
    units.y[slot] = birth.at.y as i16;
    units.last_y[slot] = birth.at.y as i16;
    units.radius[slot] = row.radius.0 as i16;
    units.load[slot] = Ms::ZERO;
    units.active_from[slot] = battle.now + birth.wait + birth.deploy;
    units.identity[slot] = Identity { actor, kind: birth.kind, born: battle.now };
    units.life[slot] = Life { hp, max_hp: hp };
    units.weapon[slot] = Weapon { progress: Ms::ZERO, target: Slot::NONE, dropped: Slot::NONE, wait: 0 };
    let facing = Heading::of(Point::new(0, side.forward()));
    units.gait[slot] = Gait { facing, leg: Heading::UNSET, swerve: 0, stomp: Ms::ZERO };
    units.route[slot] = Route::NONE;

    let (sets, player) = (&mut units.sets, &mut battle.players[side]);
    sets.side[side].insert(slot);
    sets.troops.set(slot, !row.is(Traits::BUILDING));
    sets.buildings.set(slot, row.is(Traits::BUILDING));
    sets.flying.set(slot, row.is(Traits::FLYING));
    sets.armed.set(slot, row.is(Traits::ARMED));
    sets.decaying.set(slot, row.lifetime > Ticks::ZERO);
    sets.right_lane.set(slot, birth.right_lane);
    sets.odd.set(slot, player.serial % 2 == 1);
    sets.deploying.set(slot, birth.wait + birth.deploy > Ticks::ZERO);
    sets.staggered.set(slot, birth.wait > Ticks::ZERO);
    player.serial = player.serial.wrapping_add(1);
    player.buildings_changed |= u8::from(row.is(Traits::BUILDING));

    let source = birth.cause.map(|_| birth.maker);
    world.log.tell(What::Spawned { kind: birth.kind, at: birth.at, hp }, source, actor, birth.cause);
    Some(slot)
}

/// Frees the units that act from the next tick on.
#[inline]
pub fn finish_deploying(world: &mut World) {
    let (units, next) = (&mut world.battle.units, world.battle.now + Ticks::ONE);
    for slot in units.sets.deploying {
        if units.active_from[slot] <= next {
            units.sets.deploying.remove(slot);
        }
    }
}

/// Ends the wait of the formation members that deploy from the next tick on.
#[inline]
pub fn end_staggers(world: &mut World) {
    for slot in world.battle.units.sets.staggered {
        if world.battle.units.active_from[slot] - world.row(slot).deploy <= world.battle.now + Ticks::ONE {
            world.battle.units.sets.staggered.remove(slot);
        }
    }
}
