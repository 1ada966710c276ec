//! One unit's decision: keep the target, or scan for the nearest.

use std::cmp::Reverse;

use threecrown_cardgen::rows::{Traits, UnitRow};
use threecrown_cardgen::{Ms, Mt, Point};

use super::outlook::{Outlook, within_remit};
use crate::space::{Circle, Nearby, Scanner, TOWER_PROMINENCE};
use crate::state::{Slot, UnitSet, Units};
use crate::world::World;
use crate::{Battle, Side, attack, movement, status};

/// How far out of range a troop keeps its target.
pub const SLACK: Mt = Mt(25);
/// How far out of range a shooter keeps its target in the middle of a swing.
const SHOOTER_SLACK: Mt = Mt(500);

#[derive(Debug, PartialEq, Eq)]
pub struct Choice {
    pub target: Option<Slot>,
    /// Whether it is a shooter that keeps a target which is about to die.
    pub is_doomed: bool,
}

/// A unit that is deciding.
#[derive(Clone, Copy)]
pub struct Targeter<'a, S> {
    scanner: S,
    units: &'a Units,
    outlook: &'a Outlook,
    battle: &'a Battle,
    nearby: &'a Nearby,
    row: &'a UnitRow,
    slot: Slot,
    side: Side,
    position: Point,
}

impl<'a, S: Scanner> Targeter<'a, S> {
    #[inline(always)]
    pub fn new(scanner: S, world: &'a World, outlook: &'a Outlook, slot: Slot) -> Self {
        let (units, nearby) = (&world.battle.units, &world.scratch.nearby);
        let (side, position) = (units.side(slot), units.position(slot));
        Self { scanner, units, outlook, battle: world.battle, nearby, row: world.row(slot), slot, side, position }
    }

    #[inline(always)]
    pub fn choose(&self) -> Choice {
        let sets = &self.units.sets;
        let held = self.units.target(self.slot).filter(|&held| self.can_hold(held));
        let is_doomed = held.is_some_and(|held| self.row.is(Traits::SHOOTER) && self.outlook.doomed.has(held));
        // A shooter sees a doomed target out once it has shot at it.
        let is_wanted = !is_doomed || sets.has_shot.has(self.slot) || self.row.is(Traits::KEEPS_DOOMED);
        if is_wanted && held.is_some_and(|held| self.is_in_reach(held)) {
            return Choice { target: held, is_doomed };
        }
        // A troop on a detour does not forget what it has lost sight of.
        let pursued = held.filter(|_| !is_doomed && sets.detouring.has(self.slot));
        Choice { target: self.scan().or(pursued), is_doomed: false }
    }

    #[inline(always)]
    fn within(&self, other: Slot, gap: Mt) -> bool {
        self.position.within(self.units.position(other), gap + self.row.radius + self.units.radius(other))
    }

    #[inline(always)]
    fn is_in_reach(&self, held: Slot) -> bool {
        let is_mid_swing = || self.units.progress[self.slot].0 % self.row.attack.period.0 > Ms::TICK.0;
        let slack = if self.row.is(Traits::SHOOTER) && is_mid_swing() {
            SHOOTER_SLACK
        } else if self.row.is(Traits::BUILDING) {
            Mt::ZERO
        } else {
            SLACK
        };
        self.within(held, attack::range(self.battle, self.slot, self.row) + slack)
    }

    #[inline(always)]
    fn can_hold(&self, held: Slot) -> bool {
        let holdable = within_remit(self.units, self.row, self.outlook.exposed, self.units.aloft());
        self.scanner.holds(holdable, held) && !(self.row.is(Traits::CHOOSY) && self.is_too_near(held))
    }

    /// The enemies that it may take as a new target.
    #[inline(always)]
    pub fn valid(&self) -> UnitSet {
        let enemies = (self.units.sets.side[!self.side] & self.outlook.exposed) - self.outlook.passed_over;
        let valid = within_remit(self.units, self.row, enemies, self.units.aloft());
        if self.row.is(Traits::SHOOTER) { valid - self.outlook.doomed } else { valid }
    }

    /// The valid enemy in sight whose centre is nearest.
    #[inline(always)]
    fn scan(&self) -> Option<Slot> {
        let sight = Circle::of_sight(self.position, self.row.sight + self.row.radius);
        let near = self.scanner.scan(self.nearby, self.valid(), sight);
        if near.is_empty() {
            None
        } else if self.row.is(Traits::CHOOSY) {
            self.nearest_wanted(near)
        } else {
            self.nearest(near)
        }
    }

    /// It takes a copy, so that the usual path can keep the targeter in registers.
    #[cold]
    fn nearest_wanted(self, near: UnitSet) -> Option<Slot> {
        let near = near.such_that(|enemy| !self.is_too_near(enemy));
        let shunned = near.such_that(|enemy| status::carries(self.battle, enemy, self.row.attack.shuns));
        [near - shunned, shunned].into_iter().find_map(|enemies| self.nearest(enemies))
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
    fn nearest(&self, enemies: UnitSet) -> Option<Slot> {
        let (mut least, mut nearest) = (i32::MAX, Slot::NONE);
        for enemy in self.scanner.narrow(enemies) {
            let lure = self.units.lures.get(enemy).map_or(0, i32::from);
            let distance = ((self.units.position(enemy) - self.position).length_squared() - lure * lure).max(0);
            if (distance < least || (distance == least && is_met_before(self.units, enemy, nearest)))
                && self.sees(enemy)
            {
                (least, nearest) = (distance, enemy);
            }
        }
        nearest.get()
    }

    /// Sight is a circle, cut off behind a troop and at the sides.
    #[inline(always)]
    fn sees(&self, enemy: Slot) -> bool {
        let prominence = if enemy.is_tower() && !self.slot.is_tower() { TOWER_PROMINENCE } else { Mt::ZERO };
        let (offset, row) = (self.units.position(enemy) - self.position, self.row);
        let margin = row.radius + self.units.radius(enemy) + prominence;
        offset.within(Point::ZERO, row.sight + margin)
            && Mt(offset.x.abs()) <= row.side_sight + margin
            && Mt(-offset.y * self.side.forward()) <= row.rear_sight + margin
    }
}

/// Which of two equally near enemies the game's scan meets first. It goes through the squares under which bodies are
/// filed, by `x` and then by `y`, and takes the crown towers last and in reverse.
#[cold]
fn is_met_before(units: &Units, one: Slot, other: Slot) -> bool {
    let order = |slot: Slot| {
        let place = (movement::first_square(units, slot), slot);
        if slot.is_tower() { (Some(Reverse(place)), None) } else { (None, Some(place)) }
    };
    order(one) < order(other)
}
