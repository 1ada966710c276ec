//! Copies of troops, which have one hit point and slide apart from their originals.

use threecrown_cardgen::rows::{Form, StatusFlags, Traits};
use threecrown_cardgen::{ARENA, Cell, Mt, Point, StatusKind, Ticks};

use super::{Birth, Lineage, enqueue};
use crate::state::{Heading, Slot, Status, Travel, UnitSet, Way};
use crate::status::{self, Affliction};
use crate::world::World;
use crate::{Actor, Cause, What, movement};

const PARTING: Ticks = Ticks(10);
const PARTING_SPEED: Mt = Mt(125);

pub fn request_copies(world: &mut World, originals: UnitSet, hold: StatusKind, caster: Actor, cause: Cause) {
    for original in originals & world.battle.units.sets.troops {
        let (row, units) = (world.row(original), &world.battle.units);
        if row.is(Traits::UNIQUE) {
            continue;
        }
        let own = units.identity[original];
        let (kind, form) = row.copied_as.get().map_or((own.kind, own.actor.form()), |plain| (plain, Form::Base));
        // A copy belongs to its original's card, and has the level of the spell that made it.
        let maker = Actor::new(caster.id, units.side(original), units.actor(original).card, caster.level);
        let maker = maker.in_form(form).into_copy();
        let birth = Birth {
            cause: Some(cause),
            facing: units.facing[original],
            lineage: Lineage::Original(original, hold),
            ..Birth::active(maker, kind, units.position(original))
        };
        enqueue(world, &birth);
    }
}

/// Gives a new copy its original's statuses, and starts the pair sliding.
pub fn part(world: &mut World, original: Slot, copy: Slot, hold: StatusKind) {
    let (now, actor) = (world.battle.now, world.battle.units.actor(copy));
    // It has a shield, or a status that its kind starts with, only if its original still does.
    if !world.battle.units.shields.has(original) {
        world.battle.units.shields.take(copy);
    }
    status::lift(world, copy, world.row(copy).innate_status);
    for index in world.battle.statuses.of(original) {
        let carried = world.battle.statuses[index];
        if !world.tables[carried.kind].flags.contains(StatusFlags::NOT_COPIED) {
            status::inherit(world, Status { carrier: copy, ..carried });
            let inherited = What::Afflicted { status: carried.kind, until: carried.until };
            world.log.tell(inherited, carried.source, actor, Cause::Spawned(actor.id));
        }
    }
    // An original that is still deploying holds both until it is done.
    let until = (now + PARTING).max(world.battle.units.active_from[original]);
    for (slot, direction) in [(original, 1), (copy, -1)] {
        let sets = &mut world.battle.units.sets;
        sets.newly_stunned |= UnitSet::only(slot) - sets.by_status.stunned;
        status::give(world, slot, &Affliction::new(hold, until, actor, Cause::Spawned(actor.id)));
        let position = world.battle.units.position(slot);
        let end = if direction * actor.side().forward() > 0 { ARENA.y - Cell::SIDE / 2 } else { Cell::SIDE / 2 };
        let heading = Heading::of(Point::new(Cell::of(position).centre().x, end) - position);
        let step = heading.vector().ratio(PARTING_SPEED.0, Heading::LENGTH);
        world.battle.units.drop_route(slot);
        movement::set_off(world, slot, Travel::new(Way::DRIFT, step, Mt::ZERO, PARTING.0 as u8));
    }
}
