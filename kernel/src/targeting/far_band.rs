//! Along the length of the arena, a troop sees other troops less well unless they are ahead and coming.

use threecrown_cardgen::{Mt, Ticks};

use super::choice::Targeter;
use crate::space::Scanner;
use crate::state::Slot;

pub const DEPTH: Mt = Mt(1000);

impl<S: Scanner> Targeter<'_, S> {
    #[inline(always)]
    pub fn in_far_band(&self, enemy: Slot) -> bool {
        self.ahead(enemy).abs() > self.band_start(enemy)
    }

    #[inline(always)]
    pub fn overlooks_in_far_band(&self, enemy: Slot, dropped: Slot, after_drop: bool) -> bool {
        let is_newborn = || self.now - self.units.identity[enemy].born < Ticks(2);
        self.in_far_band(enemy)
            && (self.ahead(enemy) * self.side.forward() < 0
                || enemy == dropped
                || (self.units.sets.roaming.has(self.slot) && self.recedes(enemy) && !is_newborn())
                || (after_drop && self.walks_away(enemy)))
    }

    /// Whether it drops the chase of a troop that has just walked off into the far band.
    #[inline(always)]
    pub fn gives_up(&self, held: Slot) -> bool {
        self.is_troop()
            && self.outlook.walking.has(held)
            && self.in_far_band(held)
            && self.earlier_gap(held) <= self.band_start(held)
            && self.walks_away(held)
    }

    #[inline(always)]
    fn band_start(&self, enemy: Slot) -> i32 {
        (self.row.sight + self.row.radius + self.units.radius(enemy) - DEPTH).0
    }

    #[inline(always)]
    fn ahead(&self, enemy: Slot) -> i32 {
        i32::from(self.units.y[enemy]) - self.position.y
    }

    #[inline(always)]
    fn earlier_gap(&self, enemy: Slot) -> i32 {
        (self.units.last_y[enemy] - self.units.last_y[self.slot]).abs().into()
    }

    #[inline(always)]
    fn recedes(&self, enemy: Slot) -> bool {
        self.ahead(enemy).abs() > self.earlier_gap(enemy)
    }

    #[inline(always)]
    fn walks_away(&self, enemy: Slot) -> bool {
        let last_step = i32::from(self.units.y[enemy] - self.units.last_y[enemy]);
        self.recedes(enemy) && self.outlook.walking.has(enemy) && last_step * self.ahead(enemy) > 0
    }
}
