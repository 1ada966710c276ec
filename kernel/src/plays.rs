//! Commands: judging them, keeping them until they are due, and paying for them.

use threecrown_cardgen::{CardId, Point, Tables};

use crate::state::Order;
use crate::world::World;
use crate::{Actor, Battle, Command, Elixir, Refusal, Refused, Side, What, placement};

/// A play that has been paid for, and whose units and spells are yet to be created.
#[derive(Clone, Copy)]
pub struct Accepted {
    pub actor: Actor,
    pub point: Point,
}

pub fn hand_over(battle: &mut Battle, tables: &Tables, side: Side, command: Command) -> Result<(), Refusal> {
    judge(battle, tables, side, command, waiting(battle))?;
    let order = Order::new(battle.now + battle.command_delay, side, command);
    let place = battle.orders.partition_point(|other| other.precedence() < order.precedence());
    battle.orders.insert(place, order).map_err(|_| Refusal::TooManyCommands)
}

/// The commands that were handed over before this frame and have not yet run.
pub fn waiting(battle: &Battle) -> &[Order] {
    let fresh_from = battle.orders.partition_point(|order| order.due < battle.now + battle.command_delay);
    &battle.orders[..fresh_from]
}

/// The point at which a command would take effect, with the `ahead` commands still to be paid for.
pub fn judge(
    battle: &Battle,
    tables: &Tables,
    side: Side,
    command: Command,
    ahead: &[Order],
) -> Result<Point, Refusal> {
    let Command::Play { card, at } = command;
    judge_card(battle, tables, side, card, ahead)?;
    placement::resolve(battle, tables, side, &tables[card], at)
}

pub fn judge_card(battle: &Battle, tables: &Tables, side: Side, card: CardId, ahead: &[Order]) -> Result<(), Refusal> {
    let (rules, player) = (tables.rules(), &battle.players[side]);
    let ahead = || ahead.iter().filter(|order| order.side() == side).map(|order| order.card);
    if battle.now < rules.lockout {
        Err(Refusal::Lockout)
    } else if battle.outcome().is_some() || battle.now >= rules.full_time {
        Err(Refusal::MatchOver)
    } else if !tables.has_card(card) || !(battle.is_sandbox() || player.hand.contains(&card)) {
        Err(Refusal::NotInHand)
    } else if battle.is_sandbox() {
        Ok(())
    } else if ahead().any(|other| other == card) {
        Err(Refusal::AlreadyWaiting)
    } else if Elixir::whole(ahead().chain([card]).map(|card| tables[card].elixir).sum()) > Elixir(player.elixir) {
        Err(Refusal::NotEnoughElixir)
    } else {
        Ok(())
    }
}

/// Judges and pays for the commands that are due.
#[inline]
pub fn run_due(world: &mut World) {
    if world.battle.orders.is_empty() {
        return;
    }
    if world.battle.command_delay.0 > 0 {
        settle_clashes(world);
    }
    while world.battle.orders.first().is_some_and(|order| order.due == world.battle.now) {
        let order = world.battle.orders.remove(0);
        match judge(world.battle, world.tables, order.side(), order.command(), &[]) {
            Ok(point) => accept(world, order.side(), order.card, point),
            Err(refusal) => refuse(world, order, refusal),
        }
    }
}

/// Of this frame's commands that must wait, drops those that the ones before them leave no card or elixir for.
fn settle_clashes(world: &mut World) {
    let mut next = waiting(world.battle).len();
    while let Some(&order) = world.battle.orders.get(next) {
        match judge_card(world.battle, world.tables, order.side(), order.card, &world.battle.orders[..next]) {
            Ok(()) => next += 1,
            Err(refusal) => {
                world.battle.orders.remove(next);
                refuse(world, order, refusal);
            }
        }
    }
}

fn accept(world: &mut World, side: Side, card: CardId, point: Point) {
    let battle = &mut *world.battle;
    let elixir = if battle.is_sandbox() { 0 } else { world.tables[card].elixir };
    if !battle.is_sandbox() {
        battle.players[side].elixir -= Elixir::whole(elixir).0;
        battle.players[side].cycle(card);
    }
    let actor = Actor::new(battle.fresh_id(), side, card, battle.players[side].level);
    world.scratch.accepted.push(Accepted { actor, point });
    world.log.tell(What::Played { at: point, elixir }, actor, None, None);
}

pub fn refuse(world: &mut World, order: Order, refusal: Refusal) {
    let refused = Refused { side: order.side(), command: order.command(), refusal };
    world.scratch.refused.push(refused);
    world.log.tell(What::Refused(refused), None, None, None);
}
