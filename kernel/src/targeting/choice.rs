//! One unit's decision: keep the target, or scan for the nearest.

use threecrown_cardgen::rows::{Traits, UnitRow};
use threecrown_cardgen::{Ms, Mt, Point, Ticks};

use super::Outlook;
use crate::space::{Circle, Nearby, Scanner, TOWER_PROMINENCE};
use crate::state::{Slot, UnitSet, Units};
use crate::world::World;
use crate::{Battle, Side, attack, status};

/// How far out of range a target is kept.
pub const SLACK: Mt = Mt(25);
/// The same, for a shooter in its attack.
const SHOOTER_SLACK: Mt = Mt(500);

pub struct Choice {
    pub target: Option<Slot>,
    /// The enemy whose chase the unit last gave up.
    pub dropped: Slot,
}

/// A unit that is deciding.
#[derive(Clone, Copy)]
pub struct Targeter<'a, S> {
    scanner: S,
    pub units: &'a Units,
    pub outlook: &'a Outlook,
    battle: &'a Battle,
    nearby: &'a Nearby,
    pub row: &'a UnitRow,
    pub now: Ticks,
    pub slot: Slot,
    pub side: Side,
    pub position: Point,
}

impl<'a, S: Scanner> Targeter<'a, S> {
    #[inline(always)]
    pub fn new(scanner: S, world: &'a World, outlook: &'a Outlook, slot: Slot) -> Self {
        let (units, nearby, now) = (&world.battle.units, &world.scratch.nearby, world.battle.now);
        let (side, position) = (units.side(slot), units.position(slot));
        Self { scanner, units, outlook, battle: world.battle, nearby, row: world.row(slot), now, slot, side, position }
    }

    #[inline(always)]
    pub fn choose(&self) -> Choice {
        let mut dropped = self.units.weapon[self.slot].dropped;
        let held = self.units.target(self.slot);
        let chased = match held {
            Some(target) if self.keeps(target) => return Choice { target: held, dropped },
            Some(target) if self.can_hold(target) && !self.units.knockbacks.has(self.slot) => held,
            _ => None,
        };
        let is_thrown = |held: Slot| self.is_troop() && self.units.knockbacks.has(held) && self.sees(held);
        let gives_up = chased.is_some_and(|held| !is_thrown(held) && self.gives_up(held));
        if gives_up {
            dropped = held.into();
        }
        let found = self.scan(dropped, gives_up);
        let distance = |other| self.units.distance_squared(self.slot, other);
        let target = match (chased, found) {
            (Some(held), _) if is_thrown(held) => found.filter(|&other| distance(other) < distance(held)).or(chased),
            (Some(held), None) if self.follows_out_of_sight(held) => chased,
            _ => found,
        };
        Choice { target, dropped: if target == Some(dropped) { Slot::NONE } else { dropped } }
    }

    #[inline]
    pub fn is_troop(&self) -> bool {
        !self.row.is(Traits::BUILDING)
    }

    #[inline]
    fn is_shooter(&self) -> bool {
        self.row.is(Traits::SHOOTER)
    }

    #[inline(always)]
    fn within(&self, other: Slot, gap: Mt) -> bool {
        self.position.within(self.units.position(other), gap + self.row.radius + self.units.radius(other))
    }

    #[inline(always)]
    fn sees(&self, other: Slot) -> bool {
        let prominence = if other.is_tower() && !self.slot.is_tower() { TOWER_PROMINENCE } else { Mt::ZERO };
        self.within(other, self.row.sight + prominence)
    }

    #[inline(always)]
    fn keeps(&self, held: Slot) -> bool {
        if self.units.knockbacks.has(self.slot) {
            return held.is_tower() || self.within(held, self.row.sight + SLACK);
        }
        if self.outlook.sunk.has(held) {
            return !self.is_shooter() || self.within(held, self.row.attack.range + SLACK);
        }
        self.within(held, attack::range(self.units, self.slot, self.row) + self.slack()) && self.can_hold(held)
    }

    #[inline(always)]
    fn slack(&self) -> Mt {
        let (sets, attack) = (&self.units.sets, &self.row.attack);
        if !self.is_shooter() {
            SLACK
        } else if self.is_troop() {
            if sets.attacking.has(self.slot) && !sets.loosened.has(self.slot) { SHOOTER_SLACK } else { SLACK }
        } else {
            let between_shots = || self.units.weapon[self.slot].progress.0 % attack.period.0 <= Ms::TICK.0;
            let unready = self.slot.is_tower() && attack.load == Ms::ZERO && between_shots();
            if unready || sets.loosened.has(self.slot) { Mt::ZERO } else { SHOOTER_SLACK }
        }
    }

    /// Whether the present target is still a valid one. A shooter keeps a doomed one that it has already shot at.
    #[inline(always)]
    fn can_hold(&self, held: Slot) -> bool {
        let sets = &self.units.sets;
        let is_aloft = (sets.flying.has(held) && !sets.by_status.grounded.has(held))
            || sets.jumping.has(held)
            || sets.by_status.lifted.has(held);
        let sees_it_out = || {
            sets.has_shot.has(self.slot)
                && (sets.attacking.has(self.slot) || self.within(held, self.row.attack.range + SLACK))
        };
        self.outlook.exposed.has(held)
            && self.row.is(if is_aloft { Traits::TARGETS_AIR } else { Traits::TARGETS_GROUND })
            && !(self.row.is(Traits::CHOOSY) && self.is_too_near(held))
            && !(self.row.is(Traits::IGNORES_BUILDINGS) && sets.buildings.has(held))
            && (!self.outlook.doomed.has(held)
                || !self.is_shooter()
                || self.row.is(Traits::KEEPS_DOOMED)
                || sees_it_out())
    }

    /// The enemies that it may take as a new target.
    #[inline(always)]
    pub fn valid(&self) -> UnitSet {
        let enemies = self.units.sets.side[!self.side] & self.outlook.exposed;
        let valid = super::within_remit(self.units, self.row, enemies, self.units.aloft());
        if self.is_shooter() { valid - self.outlook.doomed } else { valid }
    }

    /// The valid enemy in sight whose centre is nearest, and of equals the youngest.
    #[inline(always)]
    pub fn scan(&self, dropped: Slot, after_drop: bool) -> Option<Slot> {
        let sight = Circle::of_sight(self.position, self.row.sight + self.row.radius);
        let near = self.scanner.scan(self.nearby, self.valid(), sight);
        if near.is_empty() {
            None
        } else if self.row.is(Traits::CHOOSY) {
            self.nearest_wanted(near, dropped, after_drop)
        } else {
            self.nearest(near, dropped, after_drop)
        }
    }

    /// It takes a copy, so that the usual path can keep the targeter in registers.
    #[cold]
    fn nearest_wanted(self, near: UnitSet, dropped: Slot, after_drop: bool) -> Option<Slot> {
        let near = near.such_that(|enemy| !self.is_too_near(enemy));
        let shunned = near.such_that(|enemy| status::carries(self.battle, enemy, self.row.attack.shuns));
        [near - shunned, shunned].into_iter().find_map(|enemies| self.nearest(enemies, dropped, after_drop))
    }

    #[inline(always)]
    fn is_too_near(&self, enemy: Slot) -> bool {
        let minimum = self.row.attack.minimum_range;
        minimum > Mt::ZERO
            && self
                .position
                .nearer_than(self.units.position(enemy), minimum + self.row.radius + self.units.radius(enemy))
    }

    #[inline(always)]
    fn nearest(&self, enemies: UnitSet, dropped: Slot, after_drop: bool) -> Option<Slot> {
        let mut nearest = (i32::MAX, None);
        for enemy in self.scanner.narrow(enemies) {
            let distance = (self.units.position(enemy) - self.position).length_squared();
            if distance <= nearest.0 && self.sees(enemy) && !self.overlooks(enemy, dropped, after_drop) {
                nearest = (distance, Some(enemy));
            }
        }
        nearest.1
    }

    #[inline(always)]
    fn overlooks(&self, enemy: Slot, dropped: Slot, after_drop: bool) -> bool {
        if enemy.is_tower() {
            false
        } else if self.units.sets.buildings.has(enemy) {
            let sideways = Mt((self.units.position(enemy).x - self.position.x).abs());
            sideways > self.row.side_sight + self.row.radius + self.units.radius(enemy)
        } else {
            self.is_troop() && self.overlooks_in_far_band(enemy, dropped, after_drop)
        }
    }

    #[inline(always)]
    fn follows_out_of_sight(&self, held: Slot) -> bool {
        let is_unready = self.outlook.walking.has(self.slot) && self.units.weapon[self.slot].progress == Ms::ZERO;
        is_unready && !self.sees(held) && !self.in_far_band(held)
    }
}
