//! The units of a board in groups, each with what is attacking it.

use arrayvec::ArrayVec;

use threecrown_cardgen::rows::TOWERS;

use crate::{Id, Unit};

use crate::tactics::{Board, PIECES, Piece, Place};

/// The most groups of troops and buildings that the network is told of.
const MOST: usize = 48;
/// Like units within this many tiles of the first of them are one group.
const RADIUS: f32 = 1.6;
/// How many of the newest groups a unit may join. Those of one play are made one after another.
const OPEN: usize = 4;

/// Like units that stand together, or a tower.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub first: &'a Piece<'a>,
    pub is_enemy: bool,
    pub count: f32,
    pub hp: f32,
    /// The damage a second of the units that are attacking it.
    pub peril: f32,
    /// Whether it is the target of a unit that has yet to attack.
    pub is_sought: bool,
    /// The sum of their places.
    places: Place,
}

/// The towers, and then the other groups.
pub struct Groups<'a> {
    all: ArrayVec<Group<'a>, { TOWERS + MOST }>,
    towers: usize,
}

impl<'a> Group<'a> {
    fn alone(piece: &'a Piece<'a>, is_enemy: bool) -> Self {
        Self { first: piece, is_enemy, count: 1.0, hp: piece.hp, peril: 0.0, is_sought: false, places: piece.at }
    }

    pub fn centre(&self) -> Place {
        self.places * (1.0 / self.count)
    }

    fn takes(&self, piece: &Piece, is_enemy: bool) -> bool {
        (self.first.kind, self.is_enemy, self.first.unit.is_some()) == (piece.kind, is_enemy, piece.unit.is_some())
            && self.first.at.distance_squared(piece.at) <= RADIUS * RADIUS
    }
}

impl<'a> Groups<'a> {
    #[inline]
    pub fn of(board: &'a Board<'a>) -> Self {
        let mut groups = Self { all: ArrayVec::new(), towers: 0 };
        let sides: [(&[Piece], bool); 4] =
            [(&board.towers, false), (&board.enemy_towers, true), (&board.enemies, true), (&board.friends, false)];
        let mut members = ArrayVec::<(Id, usize), { TOWERS + 2 * PIECES }>::new();
        for (pieces, is_enemy) in sides {
            for piece in pieces {
                members.extend(piece.unit.map(Unit::id).zip(groups.enlist(piece, is_enemy)));
            }
        }
        for piece in sides.into_iter().flat_map(|(pieces, _)| pieces) {
            if let Some(unit) = piece.unit
                && let Some(target) = unit.target().map(Unit::id)
                && let Some(&(_, place)) = members.iter().find(|&&(member, _)| member == target)
            {
                let victim = &mut groups.all[place];
                victim.peril += if unit.is_attacking() { piece.profile.dps() * board.growth } else { 0.0 };
                victim.is_sought |= !unit.is_attacking();
            }
        }
        groups
    }

    /// Gives the place of the group that the piece joins or begins, if there is room.
    fn enlist(&mut self, piece: &'a Piece<'a>, is_enemy: bool) -> Option<usize> {
        let mut open = self.all.iter_mut().enumerate().skip(self.towers).rev().take(OPEN);
        if let Some((place, group)) = open.find(|(_, group)| group.takes(piece, is_enemy)) {
            (group.count, group.hp, group.places) = (group.count + 1.0, group.hp + piece.hp, group.places + piece.at);
            return Some(place);
        }
        self.all.try_push(Group::alone(piece, is_enemy)).ok()?;
        self.towers += usize::from(piece.unit.is_some_and(Unit::is_tower));
        Some(self.all.len() - 1)
    }

    /// Those of troops and buildings, the enemy's first.
    pub fn forces(&self) -> &[Group<'a>] {
        &self.all[self.towers..]
    }

    /// One side's standing towers, the King first.
    pub fn towers(&self, is_enemy: bool) -> impl Iterator<Item = &Group<'a>> {
        self.all[..self.towers].iter().filter(move |tower| tower.is_enemy == is_enemy)
    }
}
