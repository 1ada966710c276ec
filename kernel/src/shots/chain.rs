//! Shots that go on when they arrive: by bounces, or by jumps from one enemy to the next.

use threecrown_cardgen::rows::{Filter, Flight, Pick, ProjectileRow, Query, Scale, Shape};
use threecrown_cardgen::{Mt, ProjectileKind};

use super::add;
use super::flight::{self, SENT_BACK};
use crate::reactions::{self, Occasion};
use crate::state::{Shot, Slot, UnitSet};
use crate::world::World;
use crate::{Battle, Cause, damage, ledger, space};

/// The `relays` of a shot that has passed into the endless part of its chain.
const ENDLESS: u8 = SENT_BACK - 1;
/// The `relays` of a shot whose chain has gone on ahead of it.
const OVERTAKEN: u8 = SENT_BACK - 2;

/// Whether a shot is a jump that its target knows of while it waits to set off. That of an endless chain is a new shot.
pub fn is_jumping(shot: &Shot, row: &ProjectileRow) -> bool {
    (1..OVERTAKEN).contains(&shot.relays) && row.chain_then == ProjectileKind::NONE
}

/// Starts the chain of a shot that is about to take its first step, from where its target is.
pub fn run_ahead(world: &mut World, index: usize, row: &ProjectileRow) {
    let shot = world.battle.shots[index];
    if let Some(target) = shot.target.get().filter(|_| shot.relays == 0 && shot.moves_from == world.first_update()) {
        let at = world.battle.units.position(target);
        world.battle.shots[index].relays = OVERTAKEN;
        go_on(world, &Shot { aim: at.into(), ..shot }, row, &flight::occasion(&shot, at));
    }
}

/// Sends a shot that has arrived on, if it has anywhere to go.
pub fn go_on(world: &mut World, shot: &Shot, row: &ProjectileRow, occasion: &Occasion) {
    let has_jumps = u16::from(shot.relays) < row.chain_jumps;
    let next = Shot {
        position: shot.aim,
        moves_from: world.first_update() + row.chain_pause,
        relays: if has_jumps { shot.relays + 1 } else { ENDLESS },
        ..*shot
    };
    let next = match shot.relays {
        SENT_BACK | OVERTAKEN => None,
        _ if shot.relays == ENDLESS || row.chain_then != ProjectileKind::NONE => wander(world, next, row, occasion),
        _ if !has_jumps => None,
        _ if row.flight == Flight::Lobbed => {
            let aim = space::near_arena(occasion.at + occasion.direction.scaled(row.chain_radius));
            Some(Shot { origin: shot.aim, aim: aim.into(), ..next })
        }
        _ => jump(world, next, row, occasion),
    };
    if let Some(next) = next {
        let is_ahead = shot.moves_from > world.battle.now;
        let cause = if is_ahead { Cause::Launched(shot.actor.id) } else { Cause::Arrived(shot.actor.id) };
        add(world, &next, shot.actor, cause);
    }
}

/// Ends a shooter's endless chains, each as its jump in flight lands.
pub fn disown(battle: &mut Battle, shooter: Slot) {
    battle.shots.iter_mut().filter(|shot| shot.shooter == shooter).for_each(|shot| shot.shooter = Slot::NONE);
}

fn nearest(radius: Mt, filter: Filter) -> Query {
    let filter = filter | Filter::NO_DYING;
    Query { radius, shape: Shape::Centres, filter, pick: Pick::Nearest, is_plain: false, ..Query::TARGET_ALONE }
}

fn aimed(world: &World, shot: Shot, target: Slot) -> Shot {
    Shot { aim: world.battle.units.position(target).into(), target, ..shot }
}

/// On to the nearest enemy that it has not hit.
fn jump(world: &mut World, next: Shot, row: &ProjectileRow, occasion: &Occasion) -> Option<Shot> {
    ledger::enter(world.battle, next.actor.id, occasion.other.map_or(UnitSet::EMPTY, UnitSet::only));
    let query = nearest(row.chain_radius, Filter::ONCE | Filter::NO_INVISIBLE);
    reactions::select(world, &query, occasion).youngest().map(|target| aimed(world, next, target))
}

/// On to the nearest enemy but the last two that it hit, or else back to the one before.
fn wander(world: &mut World, mut next: Shot, row: &ProjectileRow, occasion: &Occasion) -> Option<Shot> {
    let (owner, present) = (next.actor.id, occasion.other.map_or(UnitSet::EMPTY, UnitSet::only));
    let query = nearest(row.chain_radius, if next.relays == 1 { Filter::empty() } else { Filter::NO_TOWERS });
    let (near, before) = (reactions::look(world, &query, occasion) - present, ledger::taken(world.battle, owner));
    let pick = |among| reactions::pick(world, &query, occasion.at, among).youngest();
    next.shooter.get().filter(|&shooter| !world.battle.units.sets.by_status.stunned.has(shooter))?;
    let target = pick(near - before).or_else(|| pick(near))?;
    ledger::close(world.battle, owner);
    ledger::enter(world.battle, owner, present);
    if let Some(kind) = row.chain_then.get().filter(|_| next.relays == ENDLESS) {
        next.kind = kind;
        next.damage = damage::scaled(world.tables, &world.tables[kind].impact, Scale::Card, next.actor.level).damage;
    }
    Some(aimed(world, next, target))
}
