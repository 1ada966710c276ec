//! Reading a battle's units.

use threecrown_cardgen::rows::Rate;
use threecrown_cardgen::{Cell, Hp, Ms, Point, StatusKind, Tables, Ticks, UnitKind};

use crate::state::{Heading, Slot};
use crate::{Actor, Battle, Id, Side, movement, status};

/// A living troop, building or tower.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    battle: &'a Battle,
    slot: Slot,
}

/// What a unit's statuses do to its walking speed. Only the strongest boost and the strongest slow count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SpeedChange {
    /// The percentage that a boost adds: 30 under a Rage.
    pub boost: i32,
    /// The percentage that a slow takes off, up to 100.
    pub slow: i32,
}

impl Battle {
    /// Every living troop, building and tower, oldest first.
    pub fn units(&self) -> impl Iterator<Item = Unit<'_>> {
        self.units.alive().into_iter().map(|slot| Unit { battle: self, slot })
    }

    /// The unit with this id, while it lives.
    pub fn unit(&self, id: Id) -> Option<Unit<'_>> {
        self.units().find(|unit| unit.id() == id)
    }
}

impl<'a> Unit<'a> {
    /// The length of [`Unit::facing`], but for rounding.
    pub const FACING_LENGTH: i32 = Heading::LENGTH;

    /// Its id, side, card and level.
    pub fn actor(self) -> Actor {
        self.battle.units.actor(self.slot)
    }

    /// Its number, unique within the battle.
    pub fn id(self) -> Id {
        self.actor().id()
    }

    /// Its side.
    pub fn side(self) -> Side {
        self.actor().side()
    }

    /// Its kind.
    pub fn kind(self) -> UnitKind {
        self.battle.units.identity[self.slot].kind
    }

    /// The name of the card whose play led to it, or "King Tower" or "Princess Tower".
    pub fn card_name(self, tables: &Tables) -> &str {
        match self.actor().card() {
            Some(card) => &tables[tables[card].name],
            None => &tables[tables.arena().sites[self.slot.index()].name],
        }
    }

    /// Its centre.
    pub fn position(self) -> Point {
        self.battle.units.position(self.slot)
    }

    /// The direction in which it faces, as a vector of length [`Unit::FACING_LENGTH`].
    pub fn facing(self) -> Point {
        self.battle.units.facing[self.slot].vector()
    }

    /// Its hit points.
    pub fn hp(self) -> Hp {
        self.battle.units.life[self.slot].hp
    }

    /// Its full hit points.
    pub fn max_hp(self) -> Hp {
        self.battle.units.life[self.slot].max_hp
    }

    /// The hit points of its shield.
    pub fn shield(self) -> Hp {
        self.battle.units.shield(self.slot)
    }

    /// The statuses that it carries.
    pub fn statuses(self) -> impl Iterator<Item = StatusKind> + use<'a> {
        self.battle.statuses[self.battle.statuses.of(self.slot)].iter().map(|status| status.kind)
    }

    /// What its statuses do to its walking speed. A building carries them too.
    #[inline]
    pub fn speed_change(self, tables: &Tables) -> SpeedChange {
        let (up, down) = status::strongest_rates(self.battle, tables, self.slot, Rate::Walking);
        SpeedChange { boost: up - 100, slow: 100 - down }
    }

    /// How much of the run-up to a charge it has made, in per cent. It is 100 while it charges.
    #[inline]
    pub fn charge(self) -> u8 {
        movement::charge_percent(&self.battle.units, self.slot)
    }

    /// Whether enemies that attack its layer can target it.
    pub fn is_exposed(self) -> bool {
        self.battle.units.exposed().has(self.slot)
    }

    /// The unit that it is attacking or chasing.
    pub fn target(self) -> Option<Self> {
        self.battle.units.target(self.slot).map(|slot| Self { slot, ..self })
    }

    /// The cells that it has yet to walk.
    pub fn route(self) -> impl Iterator<Item = Cell> + use<> {
        self.battle.units.route[self.slot].cells()
    }

    /// Whether it is a crown tower.
    pub fn is_tower(self) -> bool {
        self.slot.is_tower()
    }

    /// Whether it is on the air layer.
    pub fn is_flying(self) -> bool {
        self.battle.units.sets.flying.has(self.slot)
    }

    /// Whether it is a King Tower that has not woken.
    pub fn is_asleep(self) -> bool {
        self.battle.units.sets.asleep.has(self.slot)
    }

    /// Whether it is in a tunnel.
    pub fn is_underground(self) -> bool {
        self.battle.units.sets.underground.has(self.slot)
    }

    /// Whether a status takes it out of the fight, so that it can be neither targeted nor hurt.
    pub fn is_absent(self) -> bool {
        self.battle.units.sets.by_status.absent.has(self.slot)
    }

    /// Whether it has yet to act.
    pub fn is_deploying(self) -> bool {
        self.battle.units.sets.deploying.has(self.slot)
    }

    /// The first tick on which it acts.
    pub fn active_from(self) -> Ticks {
        self.battle.units.active_from[self.slot]
    }

    /// The time until its weapon is loaded.
    pub fn time_to_load(self) -> Ms {
        self.battle.units.load[self.slot]
    }

    /// How far its attack has run. A hit falls at each multiple of its period.
    pub fn attack_progress(self) -> Ms {
        self.battle.units.progress[self.slot]
    }

    /// Whether it is in its attack.
    pub fn is_attacking(self) -> bool {
        self.battle.units.sets.attacking.has(self.slot)
    }

    /// Whether a status holds it.
    pub fn is_stunned(self) -> bool {
        self.battle.units.sets.by_status.stunned.has(self.slot)
    }

    /// Whether it is in a river jump.
    pub fn is_jumping(self) -> bool {
        self.battle.units.sets.jumping.has(self.slot)
    }
}

impl std::fmt::Debug for Unit<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Point { x, y } = self.position();
        write!(f, "{} #{} at ({x}, {y}) with {} hp", self.side(), self.id(), self.hp())
    }
}
