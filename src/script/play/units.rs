//! Which units belong to a group.

use super::turn::{Attempt, Turn};
use crate::Unit;
use crate::script::program::{Anchor, Group, GroupId, Measure, Origin, Site, Whose};
use crate::tactics::{Features, Lane, Piece, Place};

impl<'a> Turn<'a> {
    pub fn group(&self, id: GroupId) -> &'a Group {
        &self.program.groups[usize::from(id.0)]
    }

    /// The units that may belong to a group. Most groups are empty most of the time, which the features tell quickly.
    #[inline]
    pub fn candidates(&self, group: &Group) -> &'a [Piece<'a>] {
        let board = self.board;
        let towers = |all: &'a [Piece<'a>]| if group.is_king { all.get(..1).unwrap_or_default() } else { all };
        match (group.whose, group.features.contains(Features::TOWER)) {
            (Whose::Mine, true) => towers(&board.towers),
            (Whose::Enemy, true) => towers(&board.enemy_towers),
            (Whose::Mine, false) if group.admits(board.friend_features) => &board.friends,
            (Whose::Enemy, false) if group.admits(board.enemy_features) => &board.enemies,
            (_, false) => &[],
        }
    }

    #[inline]
    pub fn members<'t>(&'t self, group: &'t Group, attempt: &'t Attempt) -> impl Iterator<Item = &'a Piece<'a>> + 't {
        self.candidates(group).iter().filter(move |piece| self.belongs(piece, group, attempt))
    }

    /// Whether one of the units of a group's side belongs to it.
    #[inline]
    pub fn belongs(&self, piece: &Piece, group: &Group, attempt: &Attempt) -> bool {
        let asks_more = !(group.cards.is_empty() && matches!(group.origin, Origin::Any) && group.near.is_none())
            || group.is_in_lane
            || group.is_unanswered
            || group.targets.is_some();
        group.admits(piece.features)
            && group.band.contains(&piece.at.y)
            && (!asks_more || self.fits(piece, group, attempt))
    }

    /// The tests that features and `y` do not settle.
    fn fits(&self, piece: &Piece, group: &Group, attempt: &Attempt) -> bool {
        let is_of_origin = || match group.origin {
            Origin::Any => true,
            Origin::Push(push) => self.memory.is_of_push(piece, push),
            Origin::Threat => attempt.threat.is_some_and(|threat| threat.play == self.memory.play_of(piece)),
        };
        (group.cards.is_empty() || piece.card.is_some_and(|card| group.cards.contains(&card)))
            && is_of_origin()
            && (!group.is_in_lane || self.is_in_lane(piece, group.whose, self.lane_or_weak(attempt.lane)))
            && (!group.is_unanswered || self.memory.answers(self.memory.play_of(piece)) == 0)
            && group.near.is_none_or(|(anchor, tiles)| self.is_near(piece.at, anchor, tiles, attempt))
            && group.targets.is_none_or(|targets| self.is_targeting(piece, targets, attempt))
    }

    fn is_targeting(&self, piece: &Piece, targets: GroupId, attempt: &Attempt) -> bool {
        let target = piece.unit.and_then(Unit::target).map(Unit::id);
        target.is_some() && self.members(self.group(targets), attempt).any(|other| other.unit.map(Unit::id) == target)
    }

    /// A King Tower stands between the lanes, and is in one once the tower before it has fallen.
    fn is_in_lane(&self, piece: &Piece, whose: Whose, lane: Lane) -> bool {
        if !piece.unit.is_some_and(Unit::is_tower) {
            return piece.at.lane() == lane;
        }
        let first = if whose == Whose::Mine { self.board.tower(lane) } else { self.board.goal(lane) };
        first.is_some_and(|tower| tower.at == piece.at)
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
            Site::Goal => self.board.goal(lane).map(|goal| goal.at).unwrap_or_default(),
        }
    }

    pub fn lane_or_weak(&self, lane: Option<Lane>) -> Lane {
        lane.unwrap_or_else(|| self.board.weak_lane())
    }

    /// With no units, there is no lowest and no highest.
    pub fn measure(&self, measure: Measure, group: GroupId, attempt: &Attempt) -> Option<f32> {
        let (units, almanac) = (self.members(self.group(group), attempt), &self.parts.almanac);
        match measure {
            Measure::Count => Some(units.count() as f32),
            Measure::Hp => units.map(Piece::bare_hp).reduce(f32::min),
            Measure::Front => units.map(|piece| piece.at.y).reduce(f32::max),
            Measure::Worth => Some(units.map(|piece| almanac.share_left(self.view.tables(), piece)).sum()),
        }
    }
}
