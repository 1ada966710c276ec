//! Reactions: `trigger -> query -> actions`. Actions write to the tick's buffers, so reactions never nest.

mod actions;
mod memo;
mod query;
mod watch;

pub use memo::count;
pub use query::{look, select};
use threecrown_cardgen::rows::{Blows, Reaction, StatusFlags, Step, Trigger};
use threecrown_cardgen::{Hp, Point, ProjectileKind, ReactionId, Span, Ticks};
pub use watch::{check_thresholds, run_incomes, run_timers};

use crate::damage::Bonus;
use crate::state::{Delayed, Slot};
use crate::world::World;
use crate::{Actor, Battle, Cause};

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
    /// From a shot's origin to its aim, from an area to its partner, or from a timer's unit to its pick.
    pub direction: Point,
    /// The hit that a unit is hurt by: its kinds, its damage and its projectile.
    pub blows: Blows,
    pub amount: Hp,
    pub shot: ProjectileKind,
    /// What led to that hit, which has yet to be told when it is answered.
    pub hit_cause: Option<Cause>,
    /// The bonus damage that a shot hands on.
    pub bonus: Bonus,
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

    /// The event that is the trigger.
    fn cause(&self, battle: &Battle, trigger: Trigger) -> Cause {
        let id_of = |slot: Option<Slot>| slot.map_or(self.actor.id, |slot| battle.units.actor(slot).id);
        let unit = id_of(self.holder);
        match trigger {
            Trigger::Played => Cause::Played(self.actor.id),
            Trigger::Arrived => Cause::Arrived(self.actor.id),
            Trigger::Age => Cause::Appeared(self.actor.id),
            Trigger::Created | Trigger::Timer | Trigger::Income | Trigger::Idle | Trigger::Strolled => {
                Cause::Spawned(unit)
            }
            Trigger::Attacked => Cause::Attacked(unit),
            Trigger::Hurt | Trigger::Weakened => self.hit_cause.unwrap_or(Cause::Hurt(unit)),
            Trigger::Interrupted => Cause::Afflicted(unit),
            Trigger::Ability => Cause::Began(unit),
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
        if row.flags.contains(StatusFlags::MEDDLES) {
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

/// Runs or queues a reaction whose trigger has come, if its unit's count and its cooldown allow.
fn set_off(world: &mut World, id: ReactionId, occasion: &Occasion) {
    let (reaction, battle) = (&world.tables[id], &mut *world.battle);
    if let Some(holder) = occasion.holder {
        let [least, most] = reaction.own_count;
        if !(least..=most).contains(&count(battle, holder))
            || !memo::use_cooldown(battle, holder, id, reaction.cooldown)
        {
            return;
        }
    }
    if reaction.delay == Ticks::ZERO {
        return run(world, reaction, occasion);
    }
    let (&Occasion { actor, at, holder, other, amount, .. }, due) = (occasion, battle.now + reaction.delay);
    let delayed =
        Delayed { actor, at: at.into(), reaction: id, due, amount, holder: holder.into(), other: other.into() };
    let place = battle.queue.partition_point(|earlier| earlier.due <= due);
    let queued = battle.queue.insert(place, delayed);
    battle.fitted(queued);
}

/// Runs the delayed reactions that fall due in this step.
pub fn run_due(world: &mut World, step: Step) {
    let (tables, now) = (world.tables, world.battle.now);
    let is_due = |delayed: &Delayed| delayed.due <= now && tables[delayed.reaction].step == step;
    while let Some(index) = world.battle.queue.iter().position(is_due) {
        let Delayed { actor, at, reaction, amount, holder, other, .. } = world.battle.queue.remove(index);
        let (reaction, holder) = (&tables[reaction], holder.get());
        // What a unit has yet to do dies with it, but what it has already answered does not.
        if holder.is_none()
            && !matches!(reaction.trigger, Trigger::Played | Trigger::Arrived | Trigger::Hurt | Trigger::Died)
        {
            continue;
        }
        let follows_holder = holder.filter(|_| reaction.trigger != Trigger::Arrived);
        let at = follows_holder.map_or(at.point(), |holder| world.battle.units.position(holder));
        if step == Step::Start {
            world.scratch.nearby.survey(&world.battle.units);
        }
        run(world, reaction, &Occasion { holder, other: other.get(), amount, ..Occasion::at(actor, at) });
    }
}

/// Runs a reaction's query and actions now.
pub fn run(world: &mut World, reaction: &Reaction, occasion: &Occasion) {
    let (victims, [least, most]) = (select(world, &reaction.victims, occasion), reaction.victim_count);
    if (least..=most).contains(&(victims.len() as u16)) {
        let cause = occasion.cause(world.battle, reaction.trigger);
        for action in &world.tables[reaction.actions] {
            actions::perform(world, action.deed(), &actions::Act { reaction, occasion, victims, cause });
        }
    }
}
