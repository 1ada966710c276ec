//! Commands: judging them, keeping them until they are due, and paying for them.

mod quote;

use std::mem::discriminant;

pub use quote::{Quote, quote};
use threecrown_cardgen::rows::{CardFlags, Form, TOP_LEVEL};
use threecrown_cardgen::{CardId, Point, Tables};

use crate::state::{Order, Slot};
use crate::world::World;
use crate::{Actor, Battle, Command, Elixir, Refusal, Refused, Side, What, buttons, limits, placement, seldom};

/// A play that has been paid for, and whose units and spells are yet to be created.
#[derive(Clone, Copy)]
pub struct Accepted {
    pub actor: Actor,
    /// The card or variant that is put down.
    pub form: CardId,
    pub tap: Point,
    pub point: Point,
}

/// What a command would buy, and for how much.
#[derive(Clone, Copy)]
pub struct Purchase {
    elixir: u16,
    goods: Goods,
}

#[derive(Clone, Copy)]
enum Goods {
    /// `own` is the card in the form that it is played in. That is the `form` put down, unless it repeats another.
    Card {
        own: CardId,
        form: CardId,
        tap: Point,
        point: Point,
    },
    Press(Slot),
}

pub fn hand_over(
    battle: &mut Battle,
    tables: &Tables,
    side: Side,
    command: Command,
    level: Option<u8>,
) -> Result<(), Refusal> {
    if level.is_some_and(|level| !battle.is_sandbox() || !(1..=TOP_LEVEL).contains(&level)) {
        return Err(Refusal::Level);
    }
    judge(battle, tables, side, command, waiting(battle))?;
    let order = Order::new(battle.now + battle.command_delay, side, command, level);
    let place = battle.orders.partition_point(|other| other.precedence() < order.precedence());
    let inserted = battle.orders.insert(place, order);
    // What is left out is the command that would run last, whichever was handed over last.
    if battle.fitted(inserted).is_none() && place < limits::COMMANDS {
        battle.orders[place..].rotate_right(1);
        battle.orders[place] = order;
    }
    Ok(())
}

/// The commands that were handed over before this frame and have not yet run.
pub fn waiting(battle: &Battle) -> &[Order] {
    let fresh_from = battle.orders.partition_point(|order| order.due < battle.now + battle.command_delay);
    &battle.orders[..fresh_from]
}

/// What a command would do, with the `ahead` commands still to be paid for.
pub fn judge(
    battle: &Battle,
    tables: &Tables,
    side: Side,
    command: Command,
    ahead: &[Order],
) -> Result<Purchase, Refusal> {
    let mut purchase = judge_cost(battle, tables, side, command, ahead)?;
    if let Goods::Card { form, tap, point, .. } = &mut purchase.goods {
        *point = placement::resolve(battle, tables, side, &tables[*form], *tap)?;
    }
    Ok(purchase)
}

/// Judges all of a command but its point.
#[inline]
pub fn judge_cost(
    battle: &Battle,
    tables: &Tables,
    side: Side,
    command: Command,
    ahead: &[Order],
) -> Result<Purchase, Refusal> {
    let rules = battle.rules(tables);
    if battle.now < rules.lockout {
        return Err(Refusal::Lockout);
    }
    if battle.outcome().is_some() || battle.now >= rules.full_time {
        return Err(Refusal::MatchOver);
    }
    let purchase = price(battle, tables, side, command)?;
    if battle.is_sandbox() {
        return Ok(Purchase { elixir: 0, ..purchase });
    }
    let ahead = || ahead.iter().filter(|order| order.side() == side).map(|order| order.command());
    let is_same = |other: Command| other.card() == command.card() && discriminant(&other) == discriminant(&command);
    let owed: u16 = ahead().filter_map(|other| price(battle, tables, side, other).ok()).map(|other| other.elixir).sum();
    if ahead().any(is_same) {
        Err(Refusal::AlreadyWaiting)
    } else if Elixir::whole(owed + purchase.elixir) > Elixir(battle.players[side].elixir) {
        Err(Refusal::NotEnoughElixir)
    } else {
        Ok(purchase)
    }
}

/// What a command would be charged now.
pub fn cost(battle: &Battle, tables: &Tables, side: Side, command: Command) -> u16 {
    price(battle, tables, side, command).ok().filter(|_| !battle.is_sandbox()).map_or(0, |purchase| purchase.elixir)
}

#[inline]
fn price(battle: &Battle, tables: &Tables, side: Side, command: Command) -> Result<Purchase, Refusal> {
    let Command::Play { card, at: tap } = command else {
        let holder = buttons::holder(battle, tables, side, command.card())?;
        return Ok(Purchase {
            elixir: tables[battle.units.identity[holder].kind].button.elixir,
            goods: Goods::Press(holder),
        });
    };
    let player = &battle.players[side];
    if !tables.has_card_or_form(card) || !(battle.is_sandbox() || player.hand.contains(&card)) {
        return Err(Refusal::NotInHand);
    }
    let row = &tables[card];
    let fallback = row.fallback.get().filter(|_| Elixir(player.elixir) < Elixir::whole(row.elixir));
    let own = fallback.unwrap_or_else(|| player.next_form(card, tables));
    let (form, extra_elixir) = if row.flags.contains(CardFlags::REPEATS_LAST) {
        let last = player.last_played.get().ok_or(Refusal::NothingToRepeat)?;
        let evolution = tables[tables.base(last)].evolution.get().filter(|_| tables[own].form == Form::Evolution);
        (evolution.unwrap_or(last), row.elixir)
    } else {
        (own, 0)
    };
    let goods = Goods::Card { own, form, tap, point: tap };
    Ok(Purchase { elixir: tables[form].elixir + extra_elixir, goods })
}

/// Judges and pays for the commands that are due.
#[inline(always)]
pub fn run_due(world: &mut World) {
    if seldom!(!world.battle.orders.is_empty()) {
        run_orders(world);
    }
}

#[inline(never)]
fn run_orders(world: &mut World) {
    if world.battle.command_delay.0 > 0 {
        settle_clashes(world);
    }
    while world.battle.orders.first().is_some_and(|order| order.due == world.battle.now) {
        let order = world.battle.orders.remove(0);
        match judge(world.battle, world.tables, order.side(), order.command(), &[]) {
            Ok(purchase) => buy(world, order, purchase),
            Err(refusal) => refuse(world, order, refusal),
        }
    }
}

/// Of this frame's commands that must wait, drops those that the ones before them leave no card or elixir for.
fn settle_clashes(world: &mut World) {
    let mut next = waiting(world.battle).len();
    while let Some(&order) = world.battle.orders.get(next) {
        match judge_cost(world.battle, world.tables, order.side(), order.command(), &world.battle.orders[..next]) {
            Ok(_) => next += 1,
            Err(refusal) => {
                world.battle.orders.remove(next);
                refuse(world, order, refusal);
            }
        }
    }
}

fn buy(world: &mut World, order: Order, Purchase { elixir, goods }: Purchase) {
    let (battle, side, card) = (&mut *world.battle, order.side(), order.command().card());
    battle.players[side].elixir -= Elixir::whole(elixir).0;
    match goods {
        Goods::Press(holder) => buttons::press(world, holder, elixir),
        Goods::Card { own, form, tap, point } => {
            let (named, put_down_as) = (world.tables.base(form), world.tables[form].form);
            let (own, id, is_sandbox) = (&world.tables[own], battle.fresh_id(), battle.is_sandbox());
            let player = &mut battle.players[side];
            if !is_sandbox {
                player.cycle(card, own.form);
            }
            if !own.flags.contains(CardFlags::REPEATS_LAST) {
                // Only a card that is itself evolved repeats an evolution.
                player.last_played = if put_down_as == Form::Evolution { named } else { form };
            }
            player.play_number = (player.play_number + 1) % u16::from(Actor::PLAY_NUMBERS);
            let level = if order.level == 0 { player.level_of(card) } else { order.level as u8 };
            let actor = Actor::new(id, side, named, level + own.extra_levels as u8);
            let actor = actor.in_form(put_down_as).of_play(player.play_number as u8);
            world.scratch.accepted.push(Accepted { actor, form, tap, point });
            world.log.tell(What::Played { at: point, elixir }, actor, None, None);
        }
    }
}

pub fn refuse(world: &mut World, order: Order, refusal: Refusal) {
    let refused = Refused { side: order.side(), command: order.command(), refusal };
    world.scratch.refused.push(refused);
    world.log.tell(What::Refused(refused), None, None, None);
}
