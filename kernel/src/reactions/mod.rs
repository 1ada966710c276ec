//! Reactions: `trigger -> query -> actions`. Actions write to the tick's buffers, so reactions never nest.

mod query;

pub use query::select;
use threecrown_cardgen::rows::{Deed, Reaction, Scale, Start, Trigger};
use threecrown_cardgen::{Point, ReactionId, Span, Ticks};

use crate::damage::{self, Hit};
use crate::shots::{self, Launch};
use crate::state::{Delayed, Slot};
use crate::world::World;
use crate::{Actor, Cause, areas};

/// The circumstances of a trigger.
pub struct Occasion {
    /// Whose reaction it is.
    pub actor: Actor,
    pub at: Point,
    /// The other party: the target of an attack or a shot.
    pub other: Option<Slot>,
}

/// Runs, or queues, those of the reactions that listen for the trigger.
#[inline]
pub fn fire(world: &mut World, reactions: Span<ReactionId>, trigger: Trigger, occasion: &Occasion) {
    for id in reactions.ids() {
        let reaction = &world.tables[id];
        if reaction.trigger != trigger {
            continue;
        }
        if reaction.delay == Ticks::ZERO {
            run(world, reaction, occasion);
        } else {
            delay(world, id, occasion);
        }
    }
}

fn delay(world: &mut World, reaction: ReactionId, &Occasion { actor, at, other }: &Occasion) {
    let battle = &mut *world.battle;
    let due = battle.now + world.tables[reaction].delay;
    let place = battle.queue.partition_point(|earlier| earlier.due <= due);
    let delayed = Delayed { actor, at: at.into(), reaction, due, other: other.into(), spare: [0; 3] };
    let queued = battle.queue.insert(place, delayed);
    battle.fitted(queued);
}

/// Runs the delayed reactions that fall due.
#[inline]
pub fn run_due(world: &mut World) {
    while world.battle.queue.first().is_some_and(|delayed| delayed.due <= world.battle.now) {
        let Delayed { actor, at, reaction, other, .. } = world.battle.queue.remove(0);
        world.scratch.nearby.survey(&world.battle.units);
        run(world, &world.tables[reaction], &Occasion { actor, at: at.point(), other: other.get() });
    }
}

fn run(world: &mut World, reaction: &Reaction, occasion: &Occasion) {
    let (tables, &Occasion { actor, at, other }) = (world.tables, occasion);
    let cause = match reaction.trigger {
        Trigger::Played => Cause::Played(actor.id),
        Trigger::Arrived => Cause::Arrived(actor.id),
        Trigger::Appeared => Cause::Appeared(actor.id),
    };
    let victims = select(world, &reaction.victims, occasion);
    for action in &tables[reaction.actions] {
        match action.deed() {
            Deed::Hit(impact) => {
                let damage = tables[impact].damage.percent(tables.rules().percent(Scale::Card, actor.level));
                damage::record(world, &Hit::new(victims, &tables[impact], damage, at, actor, cause));
            }
            Deed::Launch(launch) => {
                let from = match tables[launch].start {
                    Start::Here => at,
                    Start::KingTower => tables.arena().sites[Slot::king(actor.side()).index()].centre,
                };
                let kind = tables[launch].projectile;
                shots::launch(
                    world,
                    &Launch { maker: actor, cause, kind, from, aim: at, target: other, scale: Scale::Card },
                );
            }
            Deed::Area(kind) => areas::create(world, actor, cause, kind, at),
        }
    }
}
