//! Areas: things with a place and reactions, but no body.

use threecrown_cardgen::rows::Trigger;
use threecrown_cardgen::{AreaKind, Point};

use crate::reactions::{self, Occasion};
use crate::state::Area;
use crate::world::World;
use crate::{Actor, Cause, What, shots};

pub fn create(world: &mut World, maker: Actor, cause: Cause, kind: AreaKind, at: Point) {
    let battle = &mut *world.battle;
    let from = shots::first_update(battle.now, cause);
    let area = Area { actor: battle.offspring(maker), centre: at.into(), kind, from };
    let pushed = battle.areas.push(area);
    if battle.fitted(pushed).is_some() {
        world.log.tell(What::Appeared { kind, at }, maker, area.actor, cause);
    }
}

/// Updates every area, oldest first, and removes those that are spent.
#[inline]
pub fn run(world: &mut World) {
    let (tables, now) = (world.tables, world.battle.now);
    if world.battle.areas.is_empty() {
        return;
    }
    for index in 0..world.battle.areas.len() {
        let area = world.battle.areas[index];
        if area.from == now {
            let occasion = Occasion { actor: area.actor, at: area.centre.point(), other: None };
            reactions::fire(world, tables[area.kind].reactions, Trigger::Appeared, &occasion);
        }
    }
    world.battle.areas.retain(|area| now < area.from + tables[area.kind].last_age);
}
