//! What each action does.

use threecrown_cardgen::rows::{Basis, Course, Deed, Filter, Impact, Launch, ONE_ELIXIR, Reaction, Scale, Shape};
use threecrown_cardgen::{ARENA, Point, Ticks};

use super::{Occasion, memo};
use crate::damage::{self, Hit};
use crate::shots::{self, Firing};
use crate::state::{Slot, UnitSet};
use crate::world::{Moment, World};
use crate::{Cause, Elixir, areas, machines, movement, space, spawn, status, transform, upkeep};

/// A reaction that is running.
pub struct Act<'a> {
    pub reaction: &'a Reaction,
    pub occasion: &'a Occasion,
    pub victims: UnitSet,
    pub cause: Cause,
}

pub fn perform(world: &mut World, deed: Deed, act: &Act) {
    let (tables, &Act { occasion, victims, cause, .. }) = (world.tables, act);
    match deed {
        Deed::Hit(impact) => hit(world, &tables[impact], act),
        Deed::Launch(id) => launch(world, tables[id], act),
        Deed::Area(kind) => areas::create(world, kind, occasion, cause),
        Deed::Spawn(id) => spawn::request(world, &tables[id], occasion, cause),
        Deed::Copy(hold) => spawn::request_copies(world, victims, hold, occasion.actor, cause),
        Deed::Pull { percent } => movement::pull(world, victims, occasion.at, percent),
        Deed::Elixir { thousandths } => {
            let side = if thousandths < 0 { !occasion.actor.side() } else { occasion.actor.side() };
            let amount = Elixir(i32::from(thousandths.abs()) * (ONE_ELIXIR / 1000));
            upkeep::pay(world, side, amount, Some(occasion.actor), Some(cause));
        }
        Deed::CancelHit => world.scratch.hit_cancelled = true,
        Deed::SendBack => shots::send_back(world, occasion, cause),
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
    match deed {
        Deed::Become(kind) => transform::change(world, holder, kind, act.cause),
        Deed::Lift(kind) => status::lift(world, holder, kind),
        Deed::Count { most } => {
            let count = (memo::count(world.battle, holder) + 1).min(most.into());
            memo::set_count(world.battle, holder, count);
        }
        Deed::ClearCount => memo::set_count(world.battle, holder, 0),
        Deed::Warp { forward } if can_move => {
            let to = position + units.side(holder).oriented(Point::new(0, forward.0));
            world.relocate(holder, space::inset(to));
        }
        Deed::Tunnel { speed } if can_move => {
            movement::dig(world, holder, space::confine(Point::new(ARENA.x - position.x, position.y)), speed);
        }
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
    }
    if let Some(status) = impact.status.get().filter(|_| impact.status_pulse_age >= Ticks::ZERO) {
        let (Ticks(ahead), period) = (impact.status_pulse_age - age, world.tables[status].pulse.0.max(1));
        impact.status_pulse_age = Ticks(if ahead > 0 { ahead } else { (ahead - 1).rem_euclid(period) + 1 });
    }
    let reach = if query.shape == Shape::Itself { Filter::HIDDEN | Filter::RIDERS } else { query.filter };
    let attacker = act.occasion.holder.into();
    damage::record(world, &Hit { reach, attacker, ..Hit::new(act.victims, &impact, at, actor, act.cause) });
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
