//! What the tick takes for granted of every field, checked of a battle that comes from outside.
//!
//! Rows are taken apart without `..`, so that a new field does not compile until it has been given a bound here.

use threecrown_cardgen::rows::{Form, SCALE_LEVELS, TOP_LEVEL, TOWERS, Traits, Trigger, UnitRow};
use threecrown_cardgen::{ARENA, CardId, Hp, Ms, Mt, Point, ProjectileKind, Tables, Ticks};

use crate::machines::{AnyState, Chain, Cook, Dash, Hide, Hook, Hurl, Magazine, Rush, Sidearm, Snipe, Swoop, Whirl};
use crate::state::{
    Area, Bearing, Button, DECK, Delayed, Gait, HAND, Heading, Identity, Knockback, Ledger, Life, Machine, Memo, Order,
    Player, Rider, Shot, Slot, Spot, Status, Travel, UnitSet, Way, Weapon,
};
use crate::{Actor, Battle, Command, Side, limits, shots, space};

/// A tiebreak between the strongest towers is over well within this time of a drawn one's end.
const LONGEST_TIEBREAK: i16 = 1000;
/// No effect is due later than this, and none overflows the clock from there.
const LATEST: Ticks = Ticks(20_000);
/// More ids than any match uses, with as many again to spare.
const MOST_IDS: u32 = u32::MAX / 2;
/// How far past the arena's edge a shot can fly, and anything else can lie.
const SHOT_MARGIN: i32 = 16_500;
const MARGIN: i32 = 5_000;
const KNOCKBACK_MARGIN: Point = Point::new(15_000, 8000);
/// Two points this far apart still have a squared distance that fits its integer.
const LONGEST_WAY: i64 = 44_000;
const TOP_SPEED: i16 = 5_000;
const TOP_COUNT: i16 = 255;
/// The attack clocks and timers stay this far inside their integers.
const CLOCK_ROOM: i16 = 2_000;

type Checked = Result<(), String>;

/// Fails with the name of the first field whose condition does not hold.
macro_rules! bounds {
    ($($field:ident: $holds:expr),* $(,)?) => {{
        $(if !$holds {
            return Err(format!("`{}` is out of range, or at odds with the rest", stringify!($field)));
        })*
        Ok(())
    }};
}

fn each<Row>(table: &str, rows: impl IntoIterator<Item = Row>, check: impl Fn(Row) -> Checked) -> Checked {
    let located = |(index, row)| check(row).map_err(|cause| format!("{table}[{index}]: {cause}"));
    rows.into_iter().enumerate().try_for_each(located)
}

pub fn check(battle: &Battle, tables: &Tables) -> Checked {
    let (bounds, units) = (Bounds { battle, tables }, &battle.units);
    bounds.whole()?;
    each("players", &battle.players.0, |player| bounds.player(player))?;
    each("units", 0..units.len() as u8, |slot| bounds.slot(Slot(slot)))?;
    each("units", 0..units.len() as u8, |slot| bounds.living(Slot(slot)))?;
    each("units.ladders", units.knockbacks.iter(), |(_, row)| Bounds::knockback(row))?;
    each("units.travels", units.travels.iter(), |(_, row)| Bounds::travel(row))?;
    each("units.riders", units.riders.iter(), |(slot, row)| bounds.rider(slot, row))?;
    each("units.machines", units.machines.iter(), |(_, row)| bounds.machine(row))?;
    each("units.buttons", units.buttons.iter(), |(_, row)| bounds.button(row))?;
    each("shots", battle.shots.iter(), |row| bounds.shot(row))?;
    each("areas", battle.areas.iter(), |row| bounds.area(row))?;
    each("statuses", battle.statuses.iter(), |row| bounds.status(row))?;
    each("queue", battle.queue.iter(), |row| bounds.delayed(row))?;
    each("orders", battle.orders.iter(), |&row| bounds.order(row))?;
    each("memos", battle.memos.iter(), |row| bounds.memo(row))?;
    each("ledgers", battle.ledgers.iter(), |row| bounds.ledger(row))
}

fn is_within(spot: Spot, margin: i32) -> bool {
    let (point, margin) = (spot.point(), Point::new(margin, margin));
    point == point.confined(-margin, ARENA + margin)
}

fn are_in_reach(a: Spot, b: Spot) -> bool {
    let Point { x, y } = a.point() - b.point();
    i64::from(x).pow(2) + i64::from(y).pow(2) <= LONGEST_WAY.pow(2)
}

fn has_no_gap_or_repeat(cards: [CardId; DECK]) -> bool {
    let is_new = |(place, card): (usize, &CardId)| *card == CardId::NONE || !cards[..place].contains(card);
    cards.is_sorted_by_key(|&card| card == CardId::NONE) && cards.iter().enumerate().all(is_new)
}

fn is_time(tick: Ticks) -> bool {
    (-Ticks::ONE..=LATEST).contains(&tick)
}

fn is_time_or_never(tick: Ticks) -> bool {
    is_time(tick) || tick == Ticks::NEVER
}

fn is_clock(Ms(time): Ms) -> bool {
    (0..=i16::MAX - CLOCK_ROOM).contains(&time)
}

fn is_heading(heading: Heading) -> bool {
    heading.vector().longer_axis() <= Mt(2 * Heading::LENGTH)
}

fn is_level(level: u8) -> bool {
    (1..=SCALE_LEVELS).contains(&level.into())
}

#[derive(Clone, Copy)]
struct Bounds<'a> {
    battle: &'a Battle,
    tables: &'a Tables,
}

impl Bounds<'_> {
    fn is_unit_or_none(self, slot: Slot) -> bool {
        slot.get().is_none_or(|slot| self.battle.units.alive().has(slot))
    }

    fn is_card_or_none(self, card: CardId) -> bool {
        card.get().is_none_or(|card| self.tables.has_card(card))
    }

    fn is_actor(self, actor: Actor) -> bool {
        actor.id.0 < self.battle.next_id && is_level(actor.level) && self.is_card_or_none(actor.card)
    }

    /// A reaction may make a unit, which needs a card. Only towers have none, and few tables give them reactions.
    fn may_react(self, actor: Actor) -> bool {
        let reacts = |tower: &UnitRow| {
            let shot = tower.attack.projectile.get().map(|kind| &self.tables[kind]);
            let impact = shot.map_or(&tower.attack.impact, |shot| &shot.impact);
            let status = impact.status.get().map(|kind| self.tables[kind].reactions);
            let spans = [Some(tower.reactions), shot.map(|shot| shot.reactions), status];
            spans.into_iter().flatten().any(|reactions| !reactions.is_empty())
        };
        actor.card().is_some() || space::tower_kinds(self.tables).any(|kind| reacts(&self.tables[kind]))
    }

    fn is_tower_shot(self, kind: ProjectileKind) -> bool {
        space::tower_kinds(self.tables).any(|tower| self.tables[tower].attack.projectile == kind)
    }

    fn is_past(self, tick: Ticks) -> bool {
        (Ticks::ZERO..=self.battle.now).contains(&tick)
    }

    fn whole(self) -> Checked {
        let Battle { ref units, ref orders, dice, next_id, now, command_delay, mode, sandbox, outcome, .. } =
            *self.battle;
        let in_use = UnitSet::before(Slot(units.len() as u8));
        let mut every_set = units.sets.all().iter().copied().chain(units.side_table_owners());
        let has_both_kings = Side::BOTH.into_iter().all(|side| units.alive().has(Slot::king(side)));
        bounds! {
            mode: mode.get().is_some(),
            now: (0..=self.tables[mode].tiebreak_draw.0.saturating_add(LONGEST_TIEBREAK)).contains(&now.0),
            command_delay: (0..=limits::COMMAND_DELAY).contains(&command_delay.0),
            next_id: next_id <= MOST_IDS,
            dice: dice.increment == 0 || dice.increment % 2 == 1,
            sandbox: sandbox <= 1,
            units: units.len() >= TOWERS && every_set.all(|set| (set - in_use).is_empty()),
            outcome: outcome <= 3 && (outcome != 0 || has_both_kings),
            orders: orders.is_sorted_by_key(|order| order.precedence()),
        }
    }

    fn player(self, player: &Player) -> Checked {
        let Player {
            elixir: _,
            game_ids,
            deck,
            levels,
            forms,
            cycles,
            hand,
            queue,
            revealed,
            last_played: _,
            refund,
            shown_forms,
            play_number,
            refill,
            king_wakes,
            level,
            crowns: _,
            serial: _,
            buildings_changed,
        } = *player;
        let is_dealt = |place: usize| {
            let card = deck[place];
            self.tables.has_card(card) && self.tables[card].game_id == game_ids[place]
        };
        let has_form = |place: usize| match Form::ALL.get(usize::from(forms[place])) {
            Some(&form) => {
                deck[place].get().map_or(form == Form::Base, |card| self.tables.in_form(card, form).is_some())
            }
            None => false,
        };
        let is_of_deck = |card: &CardId| card.get().is_none_or(|card| deck.contains(&card));
        let is_card_level = |level: &u8| (1..=TOP_LEVEL).contains(level);
        bounds! {
            deck: if self.battle.is_sandbox() { deck == [CardId::NONE; DECK] } else { (0..DECK).all(is_dealt) && has_no_gap_or_repeat(deck) },
            hand: hand.iter().all(is_of_deck),
            queue: queue.iter().all(is_of_deck) && has_no_gap_or_repeat(queue),
            revealed: revealed.iter().all(is_of_deck) && has_no_gap_or_repeat(revealed),
            levels: levels.iter().all(is_card_level),
            forms: (0..DECK).all(has_form),
            cycles: cycles.iter().all(|&plays| plays < u8::MAX),
            shown_forms: shown_forms >> DECK == 0,
            play_number: play_number < Actor::PLAY_NUMBERS.into(),
            level: is_card_level(&level),
            refund: usize::from(refund) <= HAND * limits::BUTTONS,
            refill: is_clock(refill),
            king_wakes: is_time_or_never(king_wakes),
            buildings_changed: buildings_changed <= 1,
        }
    }

    /// What is read of a fallen tower too.
    fn slot(self, slot: Slot) -> Checked {
        let units = &self.battle.units;
        let (Identity { actor, kind, born }, position) = (units.identity[slot], units.position(slot));
        let site = self.tables.arena().sites.get(slot.index());
        let is_tower_troop =
            slot != Slot::king(actor.side()) && self.tables.tower_troops().iter().any(|troop| troop.unit == kind);
        let is_own_site = (slot < Slot::king(Side::Red)) == (actor.side() == Side::Blue);
        bounds! {
            actor: self.is_actor(actor) && site.is_some() == actor.card().is_none() && (site.is_none() || is_own_site),
            kind: kind.get().is_some() && site.is_none_or(|site| site.unit == kind || is_tower_troop),
            born: self.is_past(born),
            position: position == space::confine(position) && site.is_none_or(|site| site.centre == position),
            radius: units.radius(slot) == self.tables[kind].radius,
            load: (0..=self.tables[kind].attack.load.0.saturating_add(CLOCK_ROOM)).contains(&units.load[slot].0),
            side: !units.sets.side[!actor.side()].has(slot),
        }
    }

    fn living(self, slot: Slot) -> Checked {
        let (units, sets) = (&self.battle.units, &self.battle.units.sets);
        if !units.alive().has(slot) {
            return Ok(());
        }
        let row = &self.tables[units.identity[slot].kind];
        let Life { hp: _, max_hp } = units.life[slot];
        let (progress, target, facing) = (units.progress[slot], units.target[slot], units.facing[slot]);
        let Weapon { wait: _, stroke } = units.weapon[slot];
        let Gait { leg, swerve, stomp } = units.gait[slot];
        let by_machine = sets.driven | sets.dashing | sets.unharmed | sets.hidden;
        let is_of_its_kind = |machine: Machine| row.machine.get().is_some_and(|id| machine.is(self.tables[id].kind));
        let on_the_move = units.knockbacks.owners() | units.travels.owners() | sets.jumping | sets.underground;
        let is_digging = units.travels.get(slot).is_some_and(|travel| travel.way == Way::TUNNEL);
        bounds! {
            active_from: is_time(units.active_from[slot]) || (units.active_from[slot] == Ticks::NEVER && is_digging),
            progress: is_clock(progress) && is_clock(Ms(progress.0.saturating_add(row.attack.load.0.max(units.load[slot].0)))),
            max_hp: max_hp > Hp::ZERO,
            stroke: stroke < u8::MAX,
            target: self.is_unit_or_none(target),
            facing: is_heading(facing),
            leg: is_heading(leg),
            swerve: swerve != i16::MIN,
            stomp: is_clock(stomp),
            route: units.route[slot].is_sound(),
            buildings: sets.buildings.has(slot) == row.is(Traits::BUILDING),
            flying: sets.flying.has(slot) == row.is(Traits::FLYING),
            armed: sets.armed.has(slot) == row.is(Traits::ARMED),
            attacking: !sets.attacking.has(slot) || row.is(Traits::ARMED),
            jumping: !sets.jumping.has(slot) || row.jump_speed > Mt::ZERO,
            asleep: !sets.asleep.has(slot) || slot.is_tower(),
            travels: !on_the_move.has(slot) || sets.troops.has(slot),
            machines: units.machines.get(slot).map_or(!by_machine.has(slot), is_of_its_kind),
            lifetimes: units.lifetimes.get(slot).is_none_or(|from| row.lifetime > Ticks::ZERO && is_time(from)),
            run_ups: units.run_ups.get(slot).is_none_or(|run_up| row.is(Traits::CHARGES) && run_up >= 0),
            lures: units.lures.get(slot).is_none_or(|lure| lure > 0),
            buttons: !units.buttons.has(slot) || row.button.uses > 0,
            parting_shots: units.parting_shots.get(slot).is_none_or(|at| row.is(Traits::SHOOTER) && is_within(at, 0)),
        }
    }

    fn knockback(Knockback { end, speed }: Knockback) -> Checked {
        bounds! { end: end.point() == end.point().confined(-KNOCKBACK_MARGIN, ARENA + KNOCKBACK_MARGIN), speed: (-TOP_SPEED..=TOP_SPEED).contains(&speed) }
    }

    fn travel(Travel { goal, speed, way, ticks_left: _, fraction }: Travel) -> Checked {
        let is_goal = match way {
            Way::DRIFT => goal.point().longer_axis() <= Mt(TOP_SPEED.into()),
            Way::TUNNEL => goal.point() == space::confine(goal.point()),
            _ => is_within(goal, MARGIN),
        };
        bounds! {
            goal: is_goal,
            speed: speed >= 0 && (speed <= TOP_SPEED || way == Way::HAUL),
            fraction: fraction.iter().all(|&eighteenths| eighteenths < 18),
        }
    }

    fn rider(self, slot: Slot, Rider { seat_point, mount, seat: _ }: Rider) -> Checked {
        bounds! {
            seat_point: seat_point.point() == space::confine(seat_point.point()),
            mount: mount < slot && self.battle.units.sets.troops.has(slot),
        }
    }

    fn machine(self, machine: Machine) -> Checked {
        let Machine { unharmed_until, other, kind: _, packed: _ } = machine;
        let is_count = |count| i16::try_from(count).is_ok();
        match AnyState::of(&machine) {
            AnyState::Dash(Dash { stage: _, wind_up, until, goal }) => {
                bounds! { wind_up: is_clock(wind_up), until: is_time(until), goal: is_within(goal, MARGIN) }
            }
            AnyState::Rush(Rush { stage: _, until, goal }) => {
                bounds! { until: is_time(until), goal: is_within(goal, MARGIN) }
            }
            AnyState::Hook(Hook { stage: _, wind_up }) => bounds! { wind_up: is_clock(wind_up) },
            AnyState::Sidearm(Sidearm { stage: _, elapsed, mark }) => {
                bounds! { elapsed: is_clock(elapsed), mark: is_within(mark, 0) }
            }
            AnyState::Whirl(Whirl { stage: _, until }) => {
                bounds! { until: is_time(until) }
            }
            AnyState::Chain(Chain { stage: _, until, goal, dashes }) => {
                bounds! { until: is_time(until), goal: is_within(goal, MARGIN), dashes: is_count(dashes) }
            }
            AnyState::Hide(Hide { depth }) => bounds! { depth: is_clock(Ms(depth.0.saturating_abs())) },
            AnyState::Snipe(Snipe { stage: _, shots_fired }) => bounds! { shots_fired: is_count(shots_fired) },
            AnyState::Hurl(Hurl { stage: _, rest }) => bounds! { rest: is_clock(rest) },
            AnyState::Swoop(Swoop { stage: _, speed, until, home }) => {
                bounds! { speed: (0..=TOP_SPEED).contains(&speed), until: is_time(until), home: is_within(home, MARGIN) }
            }
            AnyState::Magazine(Magazine { stage: _, spent, idle }) => {
                bounds! { spent: is_count(spent), idle: is_clock(idle) }
            }
            AnyState::Cook(Cook { stage: _, until, filled: _ }) => bounds! { until: is_time(until) },
        }
        .and_then(|()| bounds! { unharmed_until: is_time_or_never(unharmed_until), other: self.is_unit_or_none(other) })
    }

    fn button(self, Button { pressed, started, uses_left: _ }: Button) -> Checked {
        bounds! {
            pressed: self.is_past(pressed) || pressed == Ticks::NEVER,
            started: self.is_past(started) || started == Ticks::NEVER,
        }
    }

    fn shot(self, shot: &Shot) -> Checked {
        let Shot {
            actor,
            position,
            aim,
            origin,
            kind,
            damage,
            moves_from,
            target,
            shooter,
            bonus,
            bonus_level,
            relays: _,
            expected,
            haste,
        } = *shot;
        let follows = target != Slot::NONE && kind.get().is_some_and(|kind| self.tables[kind].flight.follows());
        let margin = if follows { MARGIN } else { SHOT_MARGIN };
        bounds! {
            actor: self.is_actor(actor),
            kind: kind.get().is_some() && (self.may_react(actor) || self.is_tower_shot(kind)),
            position: is_within(position, margin),
            aim: is_within(aim, margin) && are_in_reach(aim, position),
            origin: is_within(origin, MARGIN) && are_in_reach(origin, aim) && are_in_reach(origin, position),
            damage: damage != Hp(i16::MIN),
            moves_from: is_time(moves_from),
            expected: is_time(expected),
            haste: (shots::SLOWEST_PACE - Ms::TICK..=shots::FASTEST_PACE - Ms::TICK).contains(&haste),
            target: self.is_unit_or_none(target),
            shooter: self.is_unit_or_none(shooter),
            bonus: bonus >= Hp::ZERO,
            bonus_level: is_level(bonus_level),
        }
    }

    fn area(self, &Area { actor, centre, far_end, kind, from, anchor, partner, count }: &Area) -> Checked {
        bounds! {
            actor: self.is_actor(actor) && self.may_react(actor),
            centre: is_within(centre, MARGIN),
            far_end: is_within(far_end, MARGIN),
            kind: kind.get().is_some(),
            from: (self.battle.now - self.tables[kind].last_age.max(self.battle.now)..=self.battle.now + Ticks::ONE).contains(&from),
            anchor: self.is_unit_or_none(anchor),
            partner: self.is_unit_or_none(partner),
            count: count <= TOP_COUNT as u16,
        }
    }

    fn status(self, &Status { source, kind, until, carrier: _, clock, reach: _, renewals: _ }: &Status) -> Checked {
        bounds! {
            source: self.is_actor(source),
            kind: kind.get().is_some() && (self.tables[kind].reactions.is_empty() || self.may_react(source)),
            until: until >= Ticks::ZERO,
            clock: if self.tables[kind].pulse > Ticks::ZERO { clock > 0 } else { clock < u8::MAX },
        }
    }

    fn delayed(
        self,
        &Delayed { actor, at, direction, repeat, reaction, due, amount, holder, other }: &Delayed,
    ) -> Checked {
        bounds! {
            actor: self.is_actor(actor) && self.may_react(actor),
            at: is_within(at, MARGIN),
            direction: direction == Bearing::of(direction.vector()),
            repeat: repeat <= u16::MAX.into(),
            reaction: reaction.get().is_some_and(|reaction| self.tables[reaction].delay > Ticks::ZERO),
            due: is_time(due),
            amount: amount >= Hp::ZERO,
            holder: self.is_unit_or_none(holder),
            other: self.is_unit_or_none(other),
        }
    }

    fn order(self, order: Order) -> Checked {
        let tap = if let Command::Play { at, .. } = order.command() { at } else { Point::ZERO };
        bounds! {
            due: order.due <= self.battle.now + self.battle.command_delay,
            card: self.tables.has_card_or_form(order.command().card()),
            tap: is_within(tap.into(), 0),
            level: order.level <= if self.battle.is_sandbox() { TOP_LEVEL.into() } else { 0 },
        }
    }

    fn memo(self, &Memo { reaction, value, ready, holder: _, aim, tally }: &Memo) -> Checked {
        let values = match reaction.get().map(|reaction| self.tables[reaction].trigger) {
            None => 0..=TOP_COUNT,
            Some(Trigger::Timer | Trigger::Income) => i16::MIN + CLOCK_ROOM..=i16::MAX,
            Some(_) => 0..=LATEST.0,
        };
        bounds! {
            value: values.contains(&value),
            ready: is_time(ready),
            aim: self.is_unit_or_none(aim),
            tally: tally < 2 * u16::from(u8::MAX),
        }
    }

    fn ledger(self, &Ledger { taken, owner: _, spare }: &Ledger) -> Checked {
        let in_use = UnitSet::before(Slot(self.battle.units.len() as u8));
        bounds! { taken: (taken - in_use).is_empty(), spare: spare == 0 }
    }
}
