//! Figures of the units' kinds, laid out as columns for the fast paths of targeting and attacks.

use bytemuck::Zeroable;
use threecrown_cardgen::rows::{Traits, UnitRow};
use threecrown_cardgen::{Ms, Mt, Tables};

use crate::space::TOWER_PROMINENCE;
use crate::state::{Column, Slot, Units};

/// A set of classes of target. Each side has four bits, Blue the lower: troops and buildings, on the ground and aloft.
pub type Classes = i16;
const TROOP: Classes = 1;
const BUILDING: Classes = 4;

/// It follows from the battle, and is worked out again once a unit has come, gone or changed its kind.
#[repr(C, align(64))]
pub struct Roster {
    /// Its class on the ground. That in the air is the next bit.
    pub class: Column<Classes>,
    /// What it attacks.
    pub prey: Column<Classes>,
    /// The same, or none if more than its range decides whether it keeps a target.
    pub keeps: Column<Classes>,
    /// Its range, from its centre.
    pub reach: Column<i16>,
    /// Its sight from its centre, at the most and in every direction.
    pub sight: Column<i16>,
    pub plain_sight: Column<i16>,
    /// The most by which another's sight reaches further for it than for a point.
    pub bulk: Column<i32>,
    /// The period of its attack, or zero if more than its clock and its range bear on its swing.
    pub period: Column<Ms>,
    pub is_current: bool,
    kinds: Box<[Figures]>,
}

/// A kind's entries, for a Blue unit that is no crown tower.
#[derive(Clone, Copy)]
struct Figures {
    class: Classes,
    prey: Classes,
    keeps: Classes,
    reach: i16,
    sight: i16,
    plain_sight: i16,
    radius: i16,
    period: Ms,
}

impl Figures {
    fn of(row: &UnitRow) -> Self {
        const VARIED_RANGE: Traits = Traits::CLOSES_IN.union(Traits::STRETCHES);
        const VARIED_TARGETS: Traits = VARIED_RANGE.union(Traits::CHOOSY).union(Traits::RAMPS);
        const VARIED_SWING: Traits = VARIED_RANGE.union(Traits::METERED).union(Traits::CHARGES);
        let from_centre = |gap: Mt| (gap + row.radius).0 as i16;
        let unless = |ignored, class| if row.is(ignored) { 0 } else { class };
        let kinds = unless(Traits::IGNORES_TROOPS, TROOP) | unless(Traits::IGNORES_BUILDINGS, BUILDING);
        let prey =
            (kinds * (i16::from(row.is(Traits::TARGETS_GROUND)) + 2 * i16::from(row.is(Traits::TARGETS_AIR)))) << 4;
        Self {
            class: if row.is(Traits::BUILDING) { BUILDING } else { TROOP },
            prey,
            keeps: unless(VARIED_TARGETS, prey),
            reach: from_centre(row.attack.range),
            sight: from_centre(row.sight),
            plain_sight: from_centre(row.rear_sight.min(row.side_sight)),
            radius: from_centre(Mt::ZERO),
            period: Ms(unless(VARIED_SWING, row.attack.period.0)),
        }
    }
}

impl Roster {
    pub fn new(tables: &Tables) -> Self {
        let (class, prey, keeps, reach, sight, plain_sight, bulk, period) = Zeroable::zeroed();
        let kinds = tables.units().iter().map(Figures::of).collect();
        Self { class, prey, keeps, reach, sight, plain_sight, bulk, period, is_current: false, kinds }
    }

    #[inline(never)]
    pub fn call(&mut self, units: &Units) {
        for slot in (0..units.len() as u8).map(Slot) {
            let (kind, shift) = (self.kinds[units.identity[slot].kind.index()], 4 * units.side(slot) as u8);
            (self.class[slot], self.prey[slot]) = (kind.class << shift, kind.prey >> shift);
            (self.keeps[slot], self.reach[slot], self.period[slot]) = (kind.keeps >> shift, kind.reach, kind.period);
            (self.sight[slot], self.plain_sight[slot]) = (kind.sight, kind.plain_sight);
            self.bulk[slot] = i32::from(kind.radius) + TOWER_PROMINENCE.0 * i32::from(slot.is_tower());
        }
        self.is_current = true;
    }
}
