//! Reactions: `trigger -> query -> actions`. Actions write to the tick's buffers, so reactions never nest.

mod actions;
mod conditions;
mod memo;
mod query;
mod watch;

pub use memo::{count, set_count};
pub use query::{look, pick, select};
use threecrown_cardgen::rows::{Action, Blows, Deed, Filter, Reaction, Site, Timing, Trigger};
use threecrown_cardgen::{ARENA, Cell, Hp, Mt, Point, ProjectileKind, ReactionId, Span, Ticks};
pub use watch::{check_thresholds, run_incomes, run_spawners, run_timers};

use crate::damage::Bonus;
use crate::state::{Bearing, Delayed, Heading, Slot};
use crate::world::{Moment, World};
use crate::{Actor, Battle, Cause, Id, instant, space, spawn};

/// The circumstances of a trigger.
#[derive(Clone, Copy)]
pub struct Occasion {
    /// Whose reaction it is. What it makes has this side, card and level.
    pub actor: Actor,
    pub at: Point,
    /// The unit that has the reaction, that fired the shot, or that the area stays with.
    pub holder: Option<Slot>,
    /// The target of an attack or a shot, the attacker of a unit that is hurt, or the unit that a timer picked.
    pub other: Option<Slot>,
    /// From a shot's origin to its aim, from an area to its partner, or from a unit to its target or pick.
    pub direction: Point,
    /// The hit that a unit is hurt by: its kinds, its damage and its projectile.
    pub blows: Blows,
    pub amount: Hp,
    pub shot: ProjectileKind,
    /// What led to that hit, which has yet to be told when it is answered.
    pub hit_cause: Option<Cause>,
    /// The bonus damage that a shot hands on.
    pub bonus: Bonus,
    /// The count of an area or a status, which takes the place of its unit's.
    pub count: Option<u16>,
    /// An area's age.
    pub age: Ticks,
    /// How often the reaction has gone off before, and for an area how often it does in all.
    pub repeat: u16,
    pub repeats: u16,
}

impl Occasion {
    #[inline]
    pub fn at(actor: Actor, at: Point) -> Self {
        Self {
            actor,
            at,
            holder: None,
            other: None,
            direction: Point::ZERO,
            blows: Blows::empty(),
            amount: Hp::ZERO,
            shot: ProjectileKind::NONE,
            hit_cause: None,
            bonus: Bonus::NONE,
            count: None,
            age: Ticks::ZERO,
            repeat: 0,
            repeats: 1,
        }
    }

    /// Something that befalls a unit.
    #[inline]
    pub fn of(battle: &Battle, holder: Slot) -> Self {
        Self { holder: Some(holder), ..Self::at(battle.units.actor(holder), battle.units.position(holder)) }
    }

    #[inline]
    pub fn with(self, other: Option<Slot>) -> Self {
        Self { other, ..self }
    }

    pub fn count(&self, battle: &Battle) -> u16 {
        self.count.or_else(|| self.holder.map(|holder| count(battle, holder))).unwrap_or(0)
    }

    /// The group that its kin belong to.
    pub fn group(&self, battle: &Battle) -> Id {
        self.holder.map_or(self.actor.id, |holder| battle.units.group(holder))
    }

    /// The same, moved to where the reaction takes place.
    fn sited(&self, battle: &Battle, &Reaction { site, offset, .. }: &Reaction) -> Self {
        let (at, side, mut direction) = (self.at, self.actor.side(), self.direction);
        let at = match site {
            Site::Here | Site::Other | Site::Behind => return *self,
            Site::Zigzag if !self.repeat.is_multiple_of(2) => at + side.oriented(Point::new(-offset.x, offset.y)),
            Site::Offset | Site::Zigzag => at + side.oriented(offset),
            Site::Shifted => at + Point::new(offset.x, offset.y * side.forward()),
            Site::Ahead => {
                let facing = self.holder.map(|holder| battle.units.facing[holder].vector());
                direction = facing.unwrap_or(Point::new(0, Heading::LENGTH * side.forward()));
                at + direction.scaled(Mt(offset.y))
            }
            Site::Across => Point::new(offset.x, at.y + offset.y * side.forward()),
            Site::Mirrored => Point::new(ARENA.x - at.x, at.y),
        };
        Self { at: space::near_arena(at), direction, ..*self }
    }

    /// The event that is the trigger.
    fn cause(&self, battle: &Battle, trigger: Trigger) -> Cause {
        let id_of = |slot: Option<Slot>| slot.map_or(self.actor.id, |slot| battle.units.actor(slot).id);
        let unit = id_of(self.holder);
        match trigger {
            Trigger::Played => Cause::Played(self.actor.id),
            Trigger::Arrived => Cause::Arrived(self.actor.id),
            Trigger::Age if self.shot != ProjectileKind::NONE => Cause::Launched(self.actor.id),
            Trigger::Age => Cause::Appeared(self.actor.id),
            Trigger::Created
            | Trigger::Timer
            | Trigger::Income
            | Trigger::Idle
            | Trigger::Strolled
            | Trigger::Threatened
            | Trigger::Swung => Cause::Spawned(unit),
            Trigger::Attacked => Cause::Attacked(unit),
            Trigger::Killed => self.other.map_or(Cause::Spawned(unit), |_| Cause::Hurt(id_of(self.other))),
            Trigger::Hurt | Trigger::Weakened | Trigger::Below | Trigger::ShieldBroken => {
                self.hit_cause.unwrap_or(Cause::Hurt(unit))
            }
            Trigger::Interrupted | Trigger::Pulsed | Trigger::Ended => Cause::Afflicted(unit),
            Trigger::Ability | Trigger::Charged => Cause::Began(unit),
            Trigger::Pressed => Cause::Pressed(unit),
            Trigger::Died => Cause::Died(unit),
            Trigger::TroopDied => Cause::Died(id_of(self.other)),
        }
    }
}

/// Whether a trigger could set anything off on this unit.
#[inline]
pub fn listens(world: &World, slot: Slot, trigger: Trigger) -> bool {
    world.row(slot).triggers.has(trigger) || world.battle.units.sets.by_status.any.has(slot)
}

/// Sets off the reactions that the occasion's unit has for a trigger: its kind's, and then its statuses'.
pub fn fire_unit(world: &mut World, trigger: Trigger, occasion: &Occasion) {
    let Some(holder) = occasion.holder.filter(|&holder| listens(world, holder, trigger)) else { return };
    fire(world, world.row(holder).reactions, trigger, occasion);
    for index in 0.. {
        let carried = world.battle.statuses.of(holder);
        let Some(&status) = world.battle.statuses[carried].get(index) else { break };
        let row = &world.tables[status.kind];
        if row.triggers.has(trigger) {
            fire(world, row.reactions, trigger, &Occasion { actor: status.source, ..*occasion });
        }
    }
}

/// Sets off those of the reactions that listen for the trigger.
#[inline]
pub fn fire(world: &mut World, reactions: Span<ReactionId>, trigger: Trigger, occasion: &Occasion) {
    for id in reactions.ids() {
        let reaction = &world.tables[id];
        if reaction.trigger == trigger && (trigger != Trigger::Hurt || reaction.blows.intersects(occasion.blows)) {
            set_off(world, id, occasion);
        }
    }
}

/// Sets off those of an area's or a shot's reactions that are due at an age, and for which `runs_now` holds.
pub fn fire_at_age(
    world: &mut World,
    reactions: Span<ReactionId>,
    occasion: &Occasion,
    runs_now: impl Fn(Timing) -> bool,
) {
    for id in reactions.ids() {
        let &Reaction { trigger, step, ages, .. } = &world.tables[id];
        let repeats = ages.times + ages.times_a_count * occasion.count.unwrap_or(0);
        if trigger == Trigger::Age
            && runs_now(step)
            && let Some(repeat) = ages.repeat_at(occasion.age, repeats)
        {
            if world.moment < Moment::Fighting {
                world.scratch.nearby.survey(&world.battle.units);
            }
            set_off(world, id, &Occasion { repeat, repeats, ..*occasion });
        }
    }
}

/// Runs or queues a reaction whose trigger has come, if its conditions hold.
fn set_off(world: &mut World, id: ReactionId, occasion: &Occasion) {
    let reaction = &world.tables[id];
    let Some(mut occasion) = conditions::admit(world, id, occasion) else { return };
    if let Some(other) = occasion.other.filter(|_| reaction.site.is_by_other()) {
        let is_behind = reaction.site == Site::Behind;
        let at = if is_behind { behind(world, other, reaction.offset.y) } else { world.battle.units.position(other) };
        (occasion.direction, occasion.at) = (at - occasion.at, at);
    }
    let delay = if must_wait(world, reaction) { reaction.delay.max(Ticks::ONE) } else { reaction.delay };
    if delay == Ticks::ZERO && (reaction.step == Timing::Start || reaction.trigger == Trigger::Age) {
        return run(world, reaction, &occasion);
    }
    let (battle, Occasion { actor, at, holder, other, amount, direction, repeat, .. }) = (&mut *world.battle, occasion);
    let at = space::near_arena(at);
    let due = battle.now + delay;
    let delayed = Delayed {
        actor,
        at: at.into(),
        direction: Bearing::of(direction),
        repeat: repeat.into(),
        reaction: id,
        due,
        amount,
        holder: holder.into(),
        other: other.into(),
    };
    let place = battle.queue.partition_point(|earlier| earlier.due <= due);
    let queued = battle.queue.insert(place, delayed);
    battle.fitted(queued);
}

/// The point this far past a unit's edge toward its own end, or the edge itself if that point is water.
fn behind(world: &World, slot: Slot, gap: i32) -> Point {
    let units = &world.battle.units;
    let past_edge = |gap: i32| {
        space::confine(units.position(slot) - units.side(slot).oriented(Point::new(0, units.radius(slot).0 + gap)))
    };
    past_edge(if world.water.has(Cell::of(past_edge(gap))) { 0 } else { gap })
}

/// A unit that a death releases takes its first update after the tick's damage. What would hit then waits a tick.
fn must_wait(world: &World, reaction: &Reaction) -> bool {
    let hits = |action: &Action| matches!(action.deed(), Deed::Hit(_) | Deed::Launch(_) | Deed::Copy(_));
    world.moment == Moment::Settled
        && !lands_at_once(world, reaction)
        && world.tables[reaction.actions].iter().any(hits)
}

fn lands_at_once(world: &World, reaction: &Reaction) -> bool {
    reaction.step == Timing::AtOnce && instant::is_the_rule(world)
}

/// Runs the delayed reactions that fall due in this step.
pub fn run_due(world: &mut World, step: Timing) {
    run_queued(world, |reaction| reaction.step == step);
}

/// Runs the reactions to this tick's deaths that wait for a step which has gone by.
pub fn run_overdue_deaths(world: &mut World) {
    run_queued(world, |reaction| reaction.trigger == Trigger::Died && reaction.delay == Ticks::ZERO);
}

fn run_queued(world: &mut World, runs_now: impl Fn(&Reaction) -> bool) {
    let (tables, now) = (world.tables, world.battle.now);
    let is_due = |delayed: &Delayed| delayed.due <= now && runs_now(&tables[delayed.reaction]);
    while let Some(index) = world.battle.queue.iter().position(is_due) {
        let Delayed { actor, at, direction, repeat, reaction, amount, holder, other, .. } =
            world.battle.queue.remove(index);
        let (reaction, holder) = (&tables[reaction], holder.get());
        // A unit's death cancels its delayed reactions, except those to a hit or a death, and those aimed at another.
        if holder.is_none()
            && !reaction.site.is_by_other()
            && !matches!(reaction.trigger, Trigger::Played | Trigger::Arrived | Trigger::Hurt | Trigger::Died)
        {
            continue;
        }
        let follows_holder = holder.filter(|_| reaction.trigger != Trigger::Arrived && !reaction.site.is_by_other());
        let at = follows_holder.map_or(at.point(), |holder| world.battle.units.position(holder));
        if world.moment < Moment::Fighting {
            world.scratch.nearby.survey(&world.battle.units);
        }
        let (other, direction, repeat) = (other.get(), direction.vector(), repeat as u16);
        run(world, reaction, &Occasion { holder, other, direction, amount, repeat, ..Occasion::at(actor, at) });
        if reaction.step == Timing::AfterMove {
            spawn::release(world);
        }
    }
}

/// Runs a reaction's query and actions now.
fn run(world: &mut World, reaction: &Reaction, occasion: &Occasion) {
    let (occasion, mut query) = (&occasion.sited(world.battle, reaction), reaction.victims);
    if query.filter.contains(Filter::GROWS) {
        let (steps, Mt(full)) = (i32::from(occasion.repeats.max(1)), query.radius);
        query.radius = Mt(full - (full - 1) * (steps - 1 - i32::from(occasion.repeat)) / steps);
    }
    let (mut victims, [least, most]) = (select(world, &query, occasion), reaction.victim_count);
    // A blast that lands at once is the dead unit's own blow, which spares a unit in its grace.
    if lands_at_once(world, reaction) {
        victims -= world.battle.units.sets.graced;
    }
    if (least..=most).contains(&(victims.len() as u16)) {
        let cause = occasion.cause(world.battle, reaction.trigger);
        for action in &world.tables[reaction.actions] {
            actions::perform(world, action.deed(), &actions::Act { reaction, occasion, victims, cause });
        }
    }
}
