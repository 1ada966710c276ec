//! The units as one decision sees them.

use arrayvec::ArrayVec;

use crate::limits::UNITS;
use crate::script::Parts;
use crate::script::features::Features;
use crate::script::program::{Group, Whose};
use crate::tactics::{Lane, Place, first_in_lane};
use crate::{Side, Unit, View};

/// The `y` below which a unit is `incoming`.
const INCOMING_Y: f32 = 18.0;

/// A unit, as the player sees it.
#[derive(Clone, Copy)]
pub struct Sighting<'a> {
    pub unit: Unit<'a>,
    pub at: Place,
    pub features: Features,
}

/// Buffers for the units of one side.
pub type Sightings<'a> = ArrayVec<Sighting<'a>, UNITS>;

/// Every unit that the player sees, by [`Whose`] it is.
pub struct Census<'a> {
    towers: [&'a [Sighting<'a>]; 2],
    others: [&'a [Sighting<'a>]; 2],
    /// The features of all those others together.
    features: [Features; 2],
}

impl<'a> Sighting<'a> {
    #[inline]
    pub fn of(unit: Unit<'a>, viewer: Side, parts: &Parts) -> Self {
        let at = Place::of(unit.position(), viewer);
        let layer = if unit.is_flying() { Features::AIR } else { Features::GROUND };
        let kind = match unit.actor().card() {
            Some(card) => parts.kinds[unit.kind().index()] | Features::of_card(card),
            None => Features::TOWER,
        };
        Self { unit, at, features: kind | layer | Features::INCOMING.when(at.y < INCOMING_Y) }
    }

    pub fn flies(&self) -> bool {
        self.features.contains(Features::AIR)
    }
}

impl<'a> Census<'a> {
    /// Sights the units. The caller lends an empty list for each side, since those are too large to be moved cheaply.
    #[inline]
    pub fn take<'b: 'a>(view: &View<'b>, parts: &Parts, lists: [&'a mut Sightings<'b>; 2]) -> Self {
        let (mut towers, mut features) = ([0; 2], [Features::NONE; 2]);
        for unit in view.units() {
            let whose = if unit.side() == view.side() { Whose::Mine } else { Whose::Enemy };
            let (seen, side) = (Sighting::of(unit, view.side(), parts), whose as usize);
            if unit.is_tower() {
                towers[side] += 1;
            } else if whose == Whose::Enemy && (unit.is_underground() || unit.is_absent()) {
                continue;
            } else {
                features[side] = features[side] | seen.features;
            }
            lists[side].push(seen);
        }
        // The towers are the oldest units.
        let [own, enemy] = lists;
        let (own, enemy) = (own.split_at(towers[0]), enemy.split_at(towers[1]));
        Self { towers: [own.0, enemy.0], others: [own.1, enemy.1], features }
    }

    /// A side's standing towers, the King first.
    pub fn towers(&self, whose: Whose) -> &[Sighting<'a>] {
        self.towers[whose as usize]
    }

    /// The one of those that attackers in a lane come to first.
    pub fn tower(&self, whose: Whose, lane: Lane) -> Option<&Sighting<'a>> {
        first_in_lane(self.towers(whose), lane, |tower| tower.at)
    }

    /// The enemy's troops and buildings.
    pub fn enemies(&self) -> &[Sighting<'a>] {
        self.others[Whose::Enemy as usize]
    }

    /// The units that may belong to a group. Most groups are empty most of the time, and this tells so in a few
    /// operations on words.
    #[inline]
    pub fn candidates(&self, group: &Group) -> &[Sighting<'a>] {
        let side = group.whose as usize;
        if group.features.contains(Features::TOWER) {
            self.towers[side]
        } else if group.admits(self.features[side]) {
            self.others[side]
        } else {
            &[]
        }
    }
}
