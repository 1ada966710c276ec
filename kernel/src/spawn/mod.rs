//! The start of a unit: its creation, and its time to deploy.

mod copy;
mod layout;
mod release;

pub use copy::request_copies;
pub use layout::request;
pub use release::{admit, enqueue, release, release_from};
use threecrown_cardgen::rows::{CardFlags, SpawnFlags, Traits, Trigger, Triggers};
use threecrown_cardgen::{ARENA, Hp, Ms, Mt, Point, StatusKind, Tables, Ticks, UnitKind};

use crate::plays::Accepted;
use crate::reactions::{self, Occasion};
use crate::state::{Gait, Heading, Identity, Life, Route, Slot, Travel, Weapon};
use crate::status::{self, Affliction};
use crate::world::{Moment, World};
use crate::{Actor, Cause, Id, Side, What, buttons, machines, movement, placement, riders, seldom};

/// A unit that is spawned with a grace period cannot be targeted until it is this old.
const GRACE: Ticks = Ticks(7);

/// The triggers that no event sets off, and that must be checked each tick.
const WATCHED: Triggers = Triggers::of(&[
    Trigger::Timer,
    Trigger::Income,
    Trigger::Weakened,
    Trigger::Below,
    Trigger::Threatened,
    Trigger::Idle,
    Trigger::Strolled,
    Trigger::TroopDied,
]);

/// A unit that is about to be created.
#[derive(Clone, Copy)]
pub struct Birth {
    pub maker: Actor,
    pub cause: Option<Cause>,
    pub kind: UnitKind,
    pub at: Point,
    pub facing: Heading,
    pub right_lane: bool,
    /// How long it waits in its formation before it deploys.
    pub wait: Ticks,
    pub deploy: Ticks,
    pub flags: SpawnFlags,
    pub lineage: Lineage,
    /// The group that it joins, if its kind is bonded.
    pub group: Id,
    /// The slide that it starts with.
    pub travel: Option<Travel>,
    /// How much it stands out as a target.
    pub lure: Mt,
}

/// The unit that a birth comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lineage {
    None,
    /// It goes with this unit, if that dies in the tick that makes it.
    Dependant(Slot),
    /// A status that this unit carried makes it, as that dies.
    Host(Slot),
    /// It is a copy of this unit. Both carry this status while they slide apart.
    Original(Slot, StatusKind),
    /// It takes the place of a unit that has come out of a tunnel.
    Digger,
}

impl Birth {
    /// A unit that acts at once, in the lane that it stands in.
    pub fn active(maker: Actor, kind: UnitKind, at: Point) -> Self {
        Self {
            maker,
            cause: None,
            kind,
            at,
            facing: Heading::of(Point::new(0, maker.side().forward())),
            right_lane: is_right_lane(maker.side(), at),
            wait: Ticks::ZERO,
            deploy: Ticks::ZERO,
            flags: SpawnFlags::empty(),
            lineage: Lineage::None,
            group: maker.id,
            travel: None,
            lure: Mt::ZERO,
        }
    }
}

pub fn is_right_lane(side: Side, at: Point) -> bool {
    at.x > ARENA.x / 2 || (at.x == ARENA.x / 2 && side == Side::Blue)
}

/// Creates the units and spells of this tick's plays.
#[inline(always)]
pub fn put_down_plays(world: &mut World) {
    if seldom!(!world.scratch.accepted.is_empty()) {
        put_down_all(world);
    }
}

#[inline(never)]
fn put_down_all(world: &mut World) {
    for index in 0..world.scratch.accepted.len() {
        put_down(world, world.scratch.accepted[index]);
    }
    world.scratch.accepted.clear();
}

#[inline(never)]
fn put_down(world: &mut World, play: Accepted) {
    let card = &world.tables[play.form];
    for member in &world.tables[card.members] {
        let (birth, speed) = (placement::birth(world, play, member), world.tables[member.unit].tunnel_speed);
        if card.flags.contains(CardFlags::CENTRED) {
            conjure(world, &birth);
            continue;
        }
        let king = world.tables.arena().sites[Slot::king(play.actor.side()).index()].centre;
        let slot = create(world, &Birth { at: if speed > Mt::ZERO { king } else { birth.at }, ..birth });
        if let Some(slot) = slot.filter(|_| speed > Mt::ZERO) {
            movement::dig(world, slot, birth.at, speed);
        }
    }
    if !card.reactions.is_empty() {
        world.scratch.nearby.survey(&world.battle.units);
        reactions::fire(world, card.reactions, Trigger::Played, &Occasion::at(play.actor, play.point));
    }
}

/// Makes a unit that its card's spell brings, which is as new as any that a reaction makes.
fn conjure(world: &mut World, birth: &Birth) {
    let first = world.scratch.births.len();
    world.scratch.nearby.survey(&world.battle.units);
    enqueue(world, &Birth { flags: SpawnFlags::FIRST_UPDATE, ..*birth });
    release_from(world, first);
}

pub fn hitpoints(tables: &Tables, kind: UnitKind, actor: Actor) -> Hp {
    scaled_hitpoints(tables, kind, actor, tables[kind].hitpoints)
}

pub fn scaled_hitpoints(tables: &Tables, kind: UnitKind, actor: Actor, base: Hp) -> Hp {
    if actor.is_copy() {
        base.min(Hp(1))
    } else {
        base.percent(tables.rules().percent(tables[kind].hitpoints_scale, actor.level))
    }
}

/// Puts a unit in the next slot, if there is one.
pub fn create(world: &mut World, birth: &Birth) -> Option<Slot> {
    let claim = world.battle.units.claim();
    let slot = world.battle.fitted(claim)?;
    fill_slot(world, slot, birth);
    let (row, units) = (world.row(slot), &mut world.battle.units);
    let (actor, active_from) = (units.actor(slot), units.active_from[slot]);
    let (source, hp) = (birth.cause.map(|_| birth.maker), units.life[slot].hp);
    let shield = scaled_hitpoints(world.tables, birth.kind, actor, row.shield);
    let shielded = if shield > Hp::ZERO { units.shields.put(slot, shield) } else { Ok(()) };
    let shield = world.battle.fitted(shielded).map_or(Hp::ZERO, |()| shield);
    world.log.tell(What::Spawned { kind: birth.kind, at: birth.at, hp, shield }, source, actor, birth.cause);

    equip(world, slot, active_from);
    if row.is(Traits::BONDED) {
        let bonded = world.battle.units.bonds.put(slot, birth.group);
        world.battle.fitted(bonded);
    }
    if birth.lure > Mt::ZERO {
        let lured = world.battle.units.lures.put(slot, birth.lure.0 as i16);
        world.battle.fitted(lured);
    }
    if let Some(kind) = row.innate_status.get() {
        let until = Ticks((world.battle.now.0 - 1).max(0).saturating_add(row.innate_time.0));
        status::give(world, slot, &Affliction::new(kind, until, actor, Cause::Spawned(actor.id)));
    }
    riders::mount(world, slot, birth);
    if !actor.is_copy() {
        if row.button.uses > 0 {
            buttons::fit(world, slot);
        }
        if row.triggers.has(Trigger::Created) {
            if world.moment < Moment::Moved {
                world.scratch.nearby.survey(&world.battle.units);
            }
            reactions::fire_unit(world, Trigger::Created, &Occasion::of(world.battle, slot));
        }
    }
    Some(slot)
}

fn fill_slot(world: &mut World, slot: Slot, birth: &Birth) {
    let (countdown_from, battle, side) = (world.first_update(), &mut *world.battle, birth.maker.side());
    let actor = battle.offspring(birth.maker);
    let hp = hitpoints(world.tables, birth.kind, actor);

    let units = &mut battle.units;
    units.x[slot] = birth.at.x as i16;
    units.y[slot] = birth.at.y as i16;
    units.load[slot] = Ms::ZERO;
    units.progress[slot] = Ms::ZERO;
    units.facing[slot] = birth.facing;
    units.target[slot] = Slot::NONE;
    units.active_from[slot] = countdown_from + birth.wait + birth.deploy;
    units.identity[slot] = Identity { actor, kind: birth.kind, born: battle.now };
    units.life[slot] = Life { hp, max_hp: hp };
    units.weapon[slot] = Weapon { wait: 0, stroke: 0 };
    units.gait[slot] = Gait { leg: Heading::UNSET, swerve: 0, stomp: Ms::ZERO };
    units.route[slot] = Route::NONE;

    let (sets, serial) = (&mut units.sets, &mut battle.players[side].serial);
    sets.side[side].insert(slot);
    sets.right_lane.set(slot, birth.right_lane);
    sets.odd.set(slot, *serial % 2 == 1);
    sets.deploying.set(slot, birth.wait + birth.deploy > Ticks::ZERO);
    sets.staggered.set(slot, birth.wait > Ticks::ZERO);
    sets.graced.set(slot, birth.flags.contains(SpawnFlags::GRACE));
    *serial = serial.wrapping_add(1);
}

/// Gives a unit the state that follows from its kind.
pub fn equip(world: &mut World, slot: Slot, decays_from: Ticks) {
    let (row, battle) = (world.row(slot), &mut *world.battle);
    world.agenda.add_unit(world.tables, row);
    world.scratch.roster.is_current = false;
    battle.units.radius[slot] = row.radius.0 as i16;
    battle.players[battle.units.side(slot)].buildings_changed |= u8::from(row.is(Traits::BUILDING));
    let sets = &mut battle.units.sets;
    sets.troops.set(slot, !row.is(Traits::BUILDING));
    sets.buildings.set(slot, row.is(Traits::BUILDING));
    sets.flying.set(slot, row.is(Traits::FLYING));
    sets.armed.set(slot, row.is(Traits::ARMED));
    sets.watchful.set(slot, row.triggers.intersects(WATCHED));
    if row.lifetime > Ticks::ZERO {
        let added = battle.units.lifetimes.put(slot, decays_from);
        battle.fitted(added);
    }
    if row.is(Traits::CHARGES) {
        let added = battle.units.run_ups.put(slot, 0);
        battle.fitted(added);
    }
    machines::install(world, slot);
}

/// Has a unit stop whatever it is doing, and deploy again.
pub fn redeploy(world: &mut World, slot: Slot, time: Ticks) {
    world.drop_target(slot);
    // After the move, the countdown starts in the next tick.
    let countdown_from = world.battle.now + Ticks((world.moment >= Moment::Moved).into());
    let units = &mut world.battle.units;
    if !units.sets.underground.has(slot) {
        units.break_off(slot);
        units.drop_route(slot);
        units.weapon[slot].wait = 0;
        units.sets.waiting.remove(slot);
        units.sets.deploying.insert(slot);
        units.active_from[slot] = countdown_from + time;
    }
}

/// Ends the graces and the deploys that are over from the next tick on.
#[inline(always)]
pub fn finish_deploying(world: &mut World) {
    let (units, next) = (&mut world.battle.units, world.battle.now + Ticks::ONE);
    units.sets.graced.for_each(|slot| units.sets.graced.set(slot, next < units.identity[slot].born + GRACE));
    units.sets.deploying.for_each(|slot| {
        if world.battle.units.active_from[slot] <= next {
            let (row, units) = (world.row(slot), &mut world.battle.units);
            units.sets.deploying.remove(slot);
            if row.is(Traits::LOADS_FIRST) {
                units.load[slot] = row.attack.load;
            }
        }
    });
}

/// Ends the wait of the formation members that deploy from the next tick on.
#[inline(always)]
pub fn end_staggers(world: &mut World) {
    world.battle.units.sets.staggered.for_each(|slot| {
        let (deploy, units) = (world.row(slot).deploy, &mut world.battle.units);
        if units.active_from[slot] - deploy <= world.battle.now + Ticks::ONE || !units.sets.deploying.has(slot) {
            units.sets.staggered.remove(slot);
        }
    });
}
