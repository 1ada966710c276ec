//! What must hold of every battle between ticks.

use threecrown_cardgen::rows::MatchRow;
use threecrown_cardgen::{Cell, Hp, Ms, Tables};

use crate::state::{Player, Slot, UnitSet};
use crate::{Battle, Side, space};

/// Something that should hold of every battle, and does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an invariant is broken at tick {tick}: {rule}")]
pub struct BrokenInvariant {
    /// The frame in which it was found.
    pub tick: i16,
    /// What should hold.
    pub rule: &'static str,
}

type Checked = Result<(), &'static str>;

fn holds(rules: &[(bool, &'static str)]) -> Checked {
    rules.iter().find(|(holds, _)| !holds).map_or(Ok(()), |&(_, rule)| Err(rule))
}

pub fn check(battle: &Battle, tables: &Tables) -> Result<(), BrokenInvariant> {
    check_sets(battle)
        .and_then(|()| check_objects(battle))
        .and_then(|()| battle.units.alive().into_iter().try_for_each(|slot| check_unit(battle, slot)))
        .and_then(|()| battle.players.0.iter().try_for_each(|player| check_player(player, battle.rules(tables))))
        .map_err(|rule| BrokenInvariant { tick: battle.now.0, rule })
}

fn check_sets(battle: &Battle) -> Checked {
    let (units, sets, alive) = (&battle.units, &battle.units.sets, battle.units.alive());
    let in_use = UnitSet::before(Slot(units.len() as u8));
    let mut every_set = sets.all().iter().copied().chain(units.side_table_owners());
    let ids = alive.into_iter().map(|slot| units.actor(slot).id.0).chain([battle.next_id]);
    let crowns_fit = Side::BOTH.into_iter().all(|side| {
        let fallen = 3 - (units.towers() & sets.side[!side]).len();
        usize::from(battle.crowns(side)) == if alive.has(Slot::king(!side)) { fallen } else { 3 }
    });
    holds(&[
        (alive | UnitSet::TOWERS == in_use, "only a fallen tower leaves a gap among the slots"),
        (every_set.all(|set| (set - alive).is_empty()), "sets hold only living units"),
        ((sets.troops & sets.buildings).is_empty(), "no unit is both a troop and a building"),
        ((sets.staggered - sets.deploying).is_empty(), "a waiting member is not yet active"),
        (
            (sets.has_target & (sets.deploying | sets.asleep | sets.waiting)).is_empty(),
            "a unit that is off has no target",
        ),
        (ids.is_sorted_by(|a, b| a < b), "slot order is creation order"),
        (crowns_fit, "crowns count fallen towers"),
    ])
}

fn check_objects(battle: &Battle) -> Checked {
    let alive = battle.units.alive();
    let statuses = &battle.statuses;
    holds(&[
        (battle.shots.iter().filter_map(|shot| shot.target.get()).all(|slot| alive.has(slot)), "a shot's target lives"),
        (statuses.iter().all(|status| alive.has(status.carrier)), "a status's carrier lives"),
        (statuses.is_sorted_by_key(|status| status.carrier), "statuses are in their carriers' order"),
        (battle.queue.iter().all(|delayed| delayed.due >= battle.now), "no reaction is overdue"),
        (battle.memos.iter().all(|memo| alive.has(memo.holder)), "a memo's holder lives"),
        (
            battle.ledgers.iter().all(|ledger| crate::ledger::is_in_play(battle, ledger.owner)),
            "a ledger's owner is in play",
        ),
        (
            battle.units.sets.by_status.any == statuses.iter().map(|status| status.carrier).collect(),
            "`any` agrees with the statuses",
        ),
        (battle.orders.iter().all(|order| order.due >= battle.now), "no command is overdue"),
    ])
}

fn check_unit(battle: &Battle, slot: Slot) -> Checked {
    let (units, side) = (&battle.units, battle.units.side(slot));
    let (life, weapon, target) = (units.life[slot], units.weapon[slot], units.target(slot));
    let is_cell = |cell: Cell| usize::from(cell.column) < Cell::COLUMNS && usize::from(cell.row) < Cell::ROWS;
    holds(&[
        (units.sets.side[side].has(slot) && !units.sets.side[!side].has(slot), "a unit is on its own side"),
        (units.position(slot) == space::confine(units.position(slot)), "a unit is in the arena"),
        (
            Hp::ZERO < life.hp && life.hp <= life.max_hp.percent(300),
            "hit points are above zero, and at most three times full",
        ),
        (target.is_none_or(|target| units.sets.side[!side].has(target)), "a target is a living enemy"),
        (target.is_some() == units.sets.has_target.has(slot), "`has_target` agrees with the targets"),
        ((weapon.wait > 0) == units.sets.waiting.has(slot), "`waiting` agrees with the waits"),
        (units.progress[slot] >= Ms::ZERO && units.load[slot] >= Ms::ZERO, "attack clocks are not negative"),
        (units.shields.get(slot).is_none_or(|shield| shield > Hp::ZERO), "a broken shield is gone"),
        (units.riders.get(slot).is_none_or(|rider| units.sets.side[side].has(rider.mount)), "a rider's mount lives"),
        (units.gait[slot].swerve.abs() <= 200, "a swerve is at most 200"),
        (units.route[slot].waypoint().is_none_or(is_cell), "a waypoint is in the arena"),
    ])
}

fn check_player(player: &Player, rules: &MatchRow) -> Checked {
    let held = |card| player.hand.iter().chain(&player.queue).filter(|&&other| other == card).count();
    holds(&[
        ((0..=rules.elixir_cap).contains(&player.elixir), "elixir is from zero to the cap"),
        (
            player.deck.iter().filter_map(|card| card.get()).all(|card| held(card) == 1),
            "each card is in the cycle once",
        ),
    ])
}
