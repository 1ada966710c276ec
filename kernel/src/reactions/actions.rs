//! What each action does.

use threecrown_cardgen::rows::{Basis, Course, Deed, Filter, Impact, Launch, ONE_ELIXIR, Reaction, Scale, Shape};
use threecrown_cardgen::{ARENA, Mt, Point, Ticks};

use super::{Occasion, memo, watch};
use crate::damage::{self, Hit};
use crate::shots::{self, Firing};
use crate::state::{Slot, UnitSet};
use crate::world::{Moment, World};
use crate::{Cause, Elixir, areas, attack, health, machines, movement, space, spawn, status, transform, upkeep};

/// A reaction that is running.
pub struct Act<'a> {
    pub reaction: &'a Reaction,
    pub occasion: &'a Occasion,
    pub victims: UnitSet,
    pub cause: Cause,
}

pub fn perform(world: &mut World, deed: Deed, act: &Act) {
    let (tables, &Act { occasion, victims, cause, .. }) = (world.tables, act);
    let credit = (occasion.actor, Some(cause));
    match deed {
        Deed::Hit(impact) => hit(world, &tables[impact], act),
        Deed::Launch(id) => launch(world, tables[id], act),
        Deed::Area(kind) => areas::create(world, kind, occasion, cause),
        Deed::Spawn(id) => spawn::request(world, &tables[id], occasion, cause),
        Deed::Copy(hold) => spawn::request_copies(world, victims, hold, occasion.actor, cause),
        Deed::Pull { percent } => movement::pull(world, victims, occasion.at, percent),
        Deed::Afflict { status, time } => status::afflict(world, victims, status, time, occasion, cause),
        Deed::Throw { distance, toward } => movement::throw(world, victims, distance, toward, occasion, cause),
        Deed::Haul { near, off_centre } => haul(world, near, off_centre, act),
        Deed::Turn => victims.into_iter().for_each(|slot| movement::face(world, slot, occasion.at)),
        Deed::Heal { amount, cap_percent } => {
            let amount = amount.percent(tables.rules().percent(Scale::Card, occasion.actor.level));
            victims.into_iter().for_each(|slot| health::heal(world, slot, amount, cap_percent, credit));
        }
        Deed::HealMissing { percent } => {
            victims.into_iter().for_each(|slot| health::heal_missing(world, slot, percent, credit));
        }
        Deed::LevelUp(levels) => victims.into_iter().for_each(|slot| health::level_up(world, slot, levels, credit)),
        Deed::LevelDown(levels) => victims.into_iter().for_each(|slot| health::level_down(world, slot, levels, credit)),
        Deed::Dismiss => world.scratch.vanishing |= victims - UnitSet::TOWERS,
        Deed::Elixir { thousandths } => {
            let side = if thousandths < 0 { !occasion.actor.side() } else { occasion.actor.side() };
            let amount = Elixir(i32::from(thousandths.abs()) * (ONE_ELIXIR / 1000));
            upkeep::pay(world, side, amount, Some(occasion.actor), Some(cause));
        }
        Deed::CancelHit => world.scratch.hit_cancelled = true,
        _ => {
            if let Some(holder) = occasion.holder {
                perform_on_holder(world, deed, holder, act);
            }
        }
    }
}

fn perform_on_holder(world: &mut World, deed: Deed, holder: Slot, act: &Act) {
    let units = &mut world.battle.units;
    let (position, can_move) = (units.position(holder), units.sets.troops.has(holder));
    let credit = (act.occasion.actor, Some(act.cause));
    match deed {
        Deed::Become(kind) => transform::change(world, holder, kind, act.cause),
        Deed::Lift(kind) => status::lift(world, holder, kind),
        Deed::Count { most } => {
            let count = (memo::count(world.battle, holder) + 1).min(most.into());
            memo::set_count(world.battle, holder, count);
        }
        Deed::ClearCount => memo::set_count(world.battle, holder, 0),
        Deed::Warp { forward } if can_move => {
            let to = act.occasion.at + units.side(holder).oriented(Point::new(0, forward.0));
            world.relocate(holder, space::inset(to));
        }
        Deed::Hop(offset) if can_move => {
            let to = space::inset(position + units.side(holder).oriented(offset));
            world.relocate(holder, space::ashore_along_y(world.water, to));
        }
        Deed::RoundTower(half_side) if !can_move && !holder.is_tower() => {
            movement::go_round_tower(world, holder, half_side);
        }
        Deed::Redeploy(time) if !holder.is_tower() => spawn::redeploy(world, holder, time),
        Deed::Renew => health::renew(world, holder, credit),
        Deed::Shield(strength) => health::shield(world, holder, strength, credit),
        Deed::Hasten(by) => watch::hasten(world, holder, by),
        Deed::Prime => attack::prime(world, holder),
        Deed::DropRoute if !units.sets.underground.has(holder) => units.drop_route(holder),
        Deed::Tunnel { speed } if can_move => {
            movement::dig(world, holder, space::confine(Point::new(ARENA.x - position.x, position.y)), speed);
        }
        Deed::ShakeOff => shots::shake_off(world.battle, holder),
        Deed::StartMachine => machines::start(world, holder),
        Deed::Reel => machines::reel(world, holder, act.occasion),
        Deed::ResetAttack => units.break_off(holder),
        Deed::DropTarget => {
            units.break_off(holder);
            units.drop_route(holder);
            world.drop_target(holder);
            if world.moment < Moment::Fighting {
                world.scratch.distracted.insert(holder);
            }
        }
        Deed::Vanish if !holder.is_tower() => world.scratch.vanishing.insert(holder),
        _ => {}
    }
}

fn hit(world: &mut World, impact: &Impact, act: &Act) {
    let (&Occasion { actor, at, amount, age, .. }, query) = (act.occasion, &act.reaction.victims);
    let mut impact = match impact.basis {
        Basis::Level => damage::scaled(world.tables, impact, Scale::Card, actor.level),
        Basis::Trigger => Impact { damage: amount.percent(impact.damage.0), basis: Basis::Level, ..*impact },
        Basis::FullHitpoints => *impact,
    };
    // From here on the ages count from now.
    if impact.status_last_age != Ticks::NEVER {
        impact.status_time = impact.status_time.min(impact.status_last_age - age);
        impact.tower_status_time = impact.tower_status_time.min(impact.status_last_age - age);
    }
    if let Some(status) = impact.status.get().filter(|_| impact.status_pulse_age >= Ticks::ZERO) {
        let (Ticks(ahead), period) = (impact.status_pulse_age - age, world.tables[status].pulse.0.max(1));
        impact.status_pulse_age = Ticks(if ahead > 0 { ahead } else { (ahead - 1).rem_euclid(period) + 1 });
    }
    let reach =
        if query.shape == Shape::Itself { Filter::HIDDEN | Filter::RIDERS | Filter::ABSENT } else { query.filter };
    let attacker = act.occasion.holder.into();
    damage::record(world, &Hit { reach, attacker, ..Hit::new(act.victims, &impact, at, actor, act.cause) });
}

fn haul(world: &mut World, near: Mt, off_centre: Mt, &Act { occasion, victims, cause, .. }: &Act) {
    let measured_to = occasion.at - Point::new(0, off_centre.0);
    for slot in victims {
        // A captor's area points to where its captive was taken.
        let is_remembered = matches!(cause, Cause::Appeared(_)) && occasion.other == Some(slot);
        let taken_at = if is_remembered { occasion.at + occasion.direction } else { world.battle.units.position(slot) };
        movement::haul(world, slot, occasion.at, (measured_to - taken_at).length(), near);
    }
}

fn launch(world: &mut World, launch: Launch, &Act { occasion, victims, cause, .. }: &Act) {
    let (&Occasion { actor, at, holder, bonus, .. }, side) = (occasion, occasion.actor.side());
    let (kind, muzzle) = (launch.projectile, launch.muzzle);
    let plain = Firing {
        maker: actor,
        shooter: holder,
        cause,
        kind,
        from: at,
        toward: at,
        target: None,
        muzzle,
        scale: Scale::Card,
        bonus,
    };
    match launch.course {
        Course::AtVictims | Course::OnVictims => {
            for victim in victims {
                let toward = world.battle.units.position(victim);
                let from = if launch.course == Course::OnVictims { toward } else { at };
                shots::fire(world, &Firing { from, toward, target: Some(victim), ..plain });
            }
        }
        Course::FromKing => {
            shots::fire(world, &Firing { from: world.tables.arena().sites[Slot::king(side).index()].centre, ..plain });
        }
        Course::FromBehind => {
            shots::fire(
                world,
                &Firing { from: at - side.oriented(Point::new(0, world.tables[kind].travel.0)), ..plain },
            );
        }
        Course::Onward => shots::fire(world, &Firing { toward: at + occasion.direction, ..plain }),
    }
}
