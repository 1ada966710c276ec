//! Which units belong to a group.

use super::turn::{Attempt, Turn};
use crate::Unit;
use crate::script::program::{Anchor, Features, Group, GroupId, Measure, Origin, Site, Whose};
use crate::tactics::{Lane, Place};

/// The `y` below which a unit is `incoming`.
const INCOMING_Y: f32 = 18.0;

/// A unit, as the player sees it.
#[derive(Clone, Copy)]
pub struct Sighting<'a> {
    pub unit: Unit<'a>,
    pub at: Place,
    features: Features,
}

impl Sighting<'_> {
    pub fn flies(&self) -> bool {
        self.features.contains(Features::AIR)
    }
}

impl<'a> Turn<'a> {
    pub fn group(&self, id: GroupId) -> &'a Group {
        &self.program.groups[usize::from(id.0)]
    }

    #[inline]
    fn sight(&self, unit: Unit<'a>) -> Sighting<'a> {
        let at = Place::of(unit.position(), self.view.side());
        let layer = if unit.is_flying() { Features::AIR } else { Features::GROUND };
        let kind = match unit.actor().card() {
            Some(card) => self.parts.kinds[unit.kind().index()] | Features::of_card(card),
            None => Features::TOWER,
        };
        Sighting { unit, at, features: kind | layer | Features::INCOMING.when(at.y < INCOMING_Y) }
    }

    fn whose(&self, unit: Unit) -> Whose {
        if unit.side() == self.view.side() { Whose::Mine } else { Whose::Enemy }
    }

    /// Whether a group may have members. Most groups are empty most of the time, and this tells so in a few
    /// operations on words.
    #[inline]
    pub fn may_have(&self, group: &Group) -> bool {
        group.features.contains(Features::TOWER) || group.admits(self.census()[group.whose as usize])
    }

    /// Whether the enemy has any troop or building.
    pub fn has_enemies(&self) -> bool {
        self.census()[Whose::Enemy as usize] != Features::NONE
    }

    #[inline]
    fn census(&self) -> &[Features; 2] {
        self.census.get_or_init(|| self.take_census())
    }

    fn take_census(&self) -> [Features; 2] {
        let mut census = [Features::NONE; 2];
        for unit in self.view.units().filter(|unit| !unit.is_tower()) {
            let all = &mut census[self.whose(unit) as usize];
            *all = *all | self.sight(unit).features;
        }
        census
    }

    pub fn members<'t>(&'t self, group: &'t Group, attempt: &'t Attempt) -> impl Iterator<Item = Sighting<'a>> + 't {
        let mut units = self.may_have(group).then(|| self.view.units());
        let towers = group.features.contains(Features::TOWER);
        std::iter::from_fn(move || {
            let mut candidates =
                units.as_mut()?.filter(|&unit| unit.is_tower() == towers && self.whose(unit) == group.whose);
            candidates.find_map(|unit| self.member(unit, group, attempt))
        })
    }

    /// One of the units of a group's side, if it belongs.
    pub fn member(&self, unit: Unit<'a>, group: &Group, attempt: &Attempt) -> Option<Sighting<'a>> {
        let seen = self.sight(unit);
        let is_of_origin = || match group.origin {
            Origin::Any => true,
            Origin::Push(push) => self.memory.is_of_push(unit, push),
            Origin::Threat => attempt.threat.is_some_and(|threat| threat.play == self.memory.play_of(unit)),
        };
        let belongs = group.admits(seen.features)
            && group.band.contains(&seen.at.y)
            && (group.cards.is_empty() || unit.actor().card().is_some_and(|card| group.cards.contains(&card)))
            && !(group.whose == Whose::Enemy && unit.is_underground())
            && is_of_origin()
            && (!group.is_in_lane || self.is_in_lane(seen, self.lane_or_weak(attempt.lane)))
            && (!group.is_unanswered || self.memory.answers(self.memory.play_of(unit)) == 0)
            && group.near.is_none_or(|(anchor, tiles)| self.is_near(seen.at, anchor, tiles, attempt));
        belongs.then_some(seen)
    }

    /// A King Tower stands between the lanes, and is in one once the tower before it has fallen.
    fn is_in_lane(&self, seen: Sighting, lane: Lane) -> bool {
        if !seen.unit.is_tower() {
            return seen.at.lane() == lane;
        }
        let first =
            if self.whose(seen.unit) == Whose::Mine { self.board().tower(lane) } else { self.board().goal(lane) };
        first.is_some_and(|tower| tower.unit.id() == seen.unit.id())
    }

    fn is_near(&self, at: Place, anchor: Anchor, tiles: f32, attempt: &Attempt) -> bool {
        let is_near = |other: Place| at.distance_squared(other) <= tiles * tiles;
        match anchor {
            Anchor::Site(site) => is_near(self.site(site, at.lane())),
            Anchor::Group(id) => self.members(self.group(id), attempt).any(|other| is_near(other.at)),
        }
    }

    pub fn site(&self, site: Site, lane: Lane) -> Place {
        match site {
            Site::Fixed(place) => place.in_lane(lane),
            Site::Goal => self.board().goal(lane).map(|goal| goal.at).unwrap_or_default(),
        }
    }

    pub fn lane_or_weak(&self, lane: Option<Lane>) -> Lane {
        lane.unwrap_or_else(|| *self.weak_lane.get_or_init(|| self.board().weak_lane()))
    }

    /// With no units, there is no lowest and no highest.
    pub fn measure(&self, measure: Measure, group: GroupId, attempt: &Attempt) -> Option<f32> {
        let (units, almanac) = (self.members(self.group(group), attempt), &self.parts.almanac);
        match measure {
            Measure::Count => Some(units.count() as f32),
            Measure::Hp => units.map(|seen| seen.unit.hp().0).min().map(f32::from),
            Measure::Front => units.map(|seen| seen.at.y).reduce(f32::max),
            Measure::Worth => Some(units.map(|seen| almanac.share_left(self.view.tables(), seen.unit)).sum()),
        }
    }
}
