//! Figures of the units' kinds, laid out as columns for the fast paths of targeting and attacks.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;
use threecrown_cardgen::rows::{TOWERS, Traits, UnitRow};
use threecrown_cardgen::{Ms, Mt, Tables};

use crate::limits;
use crate::state::{Column, Identity, Slot, Units};

/// A set of classes of target. Each side has four bits, Blue the lower: troops and buildings, on the ground and aloft.
/// The high byte has the same for doomed units.
pub type Classes = u16;
const TROOP: Classes = 1;
const BUILDING: Classes = 4;
pub const DOOMED_SHIFT: u32 = 8;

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
    /// Its sight from its centre: all round, to the sides and to the rear.
    pub sight: Column<i16>,
    pub side_sight: Column<i16>,
    pub rear_sight: Column<i16>,
    /// The sign of `y` toward its own end.
    pub rear: Column<i16>,
    /// The period of its attack, or zero if more than its clock and its range bear on its swing.
    pub period: Column<Ms>,
    /// Its reciprocal.
    pub frequency: Column<f32>,
    /// The largest radius among the crown towers, and among the other units.
    pub largest: [i16; 2],
    pub is_current: bool,
    /// The units that it was last filled for.
    entered: ArrayVec<Identity, { limits::UNITS }>,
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
    side_sight: i16,
    rear_sight: i16,
    period: Ms,
    frequency: f32,
}

impl Figures {
    fn of(row: &UnitRow) -> Self {
        const VARIED_RANGE: Traits = Traits::CLOSES_IN.union(Traits::STRETCHES);
        const VARIED_TARGETS: Traits = VARIED_RANGE.union(Traits::CHOOSY).union(Traits::RAMPS);
        const VARIED_SWING: Traits = VARIED_RANGE.union(Traits::METERED).union(Traits::CHARGES);
        let from_centre = |gap: Mt| (gap + row.radius).0 as i16;
        let unless = |ignored, class| if row.is(ignored) { 0 } else { class };
        let kinds = unless(Traits::IGNORES_TROOPS, TROOP) | unless(Traits::IGNORES_BUILDINGS, BUILDING);
        let layers = u16::from(row.is(Traits::TARGETS_GROUND)) + 2 * u16::from(row.is(Traits::TARGETS_AIR));
        let undoomed = (kinds * layers) << 4;
        let prey = undoomed | unless(Traits::SHOOTER, undoomed << DOOMED_SHIFT);
        Self {
            class: if row.is(Traits::BUILDING) { BUILDING } else { TROOP },
            prey,
            keeps: unless(VARIED_TARGETS, prey),
            reach: from_centre(row.attack.range),
            sight: from_centre(row.sight),
            side_sight: from_centre(row.side_sight),
            rear_sight: from_centre(row.rear_sight),
            period: if row.is(VARIED_SWING) { Ms::ZERO } else { row.attack.period },
            frequency: f32::from(row.attack.period.0.max(1)).recip(),
        }
    }
}

impl Roster {
    pub fn new(tables: &Tables) -> Self {
        let (class, prey, keeps, reach, period, frequency, largest) = Zeroable::zeroed();
        let (sight, side_sight, rear_sight, rear) = Zeroable::zeroed();
        let kinds = tables.units().iter().map(Figures::of).collect();
        Self {
            class,
            prey,
            keeps,
            reach,
            sight,
            side_sight,
            rear_sight,
            rear,
            period,
            frequency,
            largest,
            is_current: false,
            entered: ArrayVec::new(),
            kinds,
        }
    }

    #[inline(never)]
    pub fn call(&mut self, units: &Units) {
        // A battle that is stepped a few ticks at a time mostly has the same units as before.
        let identities = &units.identity.0[..units.len()];
        if bytemuck::must_cast_slice::<_, u8>(identities) != bytemuck::must_cast_slice::<_, u8>(&self.entered) {
            self.entered.clear();
            self.entered.try_extend_from_slice(identities).expect("there is room for every unit");
            self.fill(units);
        }
        self.is_current = true;
    }

    fn fill(&mut self, units: &Units) {
        for slot in (0..units.len() as u8).map(Slot) {
            let side = units.side(slot);
            let (kind, shift) = (self.kinds[units.identity[slot].kind.index()], 4 * side as u8);
            (self.class[slot], self.prey[slot]) = (kind.class << shift, kind.prey >> shift);
            (self.keeps[slot], self.reach[slot], self.period[slot]) = (kind.keeps >> shift, kind.reach, kind.period);
            (self.sight[slot], self.side_sight[slot]) = (kind.sight, kind.side_sight);
            (self.rear_sight[slot], self.rear[slot]) = (kind.rear_sight, -side.forward() as i16);
            self.frequency[slot] = kind.frequency;
        }
        let (towers, others) = units.radius.0[..units.len().max(TOWERS)].split_at(TOWERS);
        self.largest = [towers, others].map(|radii| radii.iter().fold(0, |largest, &radius| radius.max(largest)));
    }
}
