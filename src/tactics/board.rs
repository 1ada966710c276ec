//! The board as one player reads it.

use arrayvec::ArrayVec;

use super::{Almanac, Lane, Place, UnitProfile};
use crate::rows::{ONE_ELIXIR, Scale, Traits};
use crate::{CardId, Command, Elixir, Side, Unit, View};

/// Of a larger army, the newest are overlooked.
const PIECES: usize = 40;
/// The share of its worth that a unit keeps on its last hit point, where it still hits as hard.
const LAST_GASP: f32 = 0.2;

/// A unit on the [`Board`].
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    /// The unit itself.
    pub unit: Unit<'a>,
    /// The figures of its kind.
    pub profile: &'a UnitProfile,
    /// Where it is.
    pub at: Place,
    /// Its hit points and shield.
    pub hp: f32,
    /// What it is worth in its present health.
    pub worth: f32,
    viewer: Side,
}

/// What a player sees, in its own frame and with each unit's figures to hand.
pub struct Board<'a> {
    /// The player's view.
    pub view: View<'a>,
    /// The figures of cards and units.
    pub almanac: &'a Almanac,
    /// The player's troops and buildings.
    pub friends: ArrayVec<Piece<'a>, PIECES>,
    /// The enemy's, less those in tunnels or otherwise out of the fight.
    pub enemies: ArrayVec<Piece<'a>, PIECES>,
    /// The player's standing towers, the King first.
    pub towers: ArrayVec<Piece<'a>, 3>,
    /// The enemy's.
    pub enemy_towers: ArrayVec<Piece<'a>, 3>,
    /// How many times its level 1 figures a card of the level of the player's King has.
    pub growth: f32,
}

impl UnitProfile {
    /// What a unit of this kind is worth in its present health.
    pub fn worth_of(&self, unit: Unit) -> f32 {
        if unit.actor().is_copy() {
            return self.worth * LAST_GASP;
        }
        let health = f32::from(unit.hp().0) / f32::from(unit.max_hp().0);
        let kept = self.legacy.max(if self.is(Traits::BUILDING) { 0.0 } else { LAST_GASP });
        self.worth * (kept + (1.0 - kept) * health)
    }
}

impl<'a> Piece<'a> {
    #[inline]
    pub(super) fn of(unit: Unit<'a>, viewer: Side, almanac: &'a Almanac) -> Self {
        let (profile, at) = (&almanac[unit.kind()], Place::of(unit.position(), viewer));
        let hp = f32::from(unit.hp().0) + f32::from(unit.shield().0);
        Self { unit, profile, at, hp, worth: profile.worth_of(unit), viewer }
    }

    /// Where it will be after some seconds, if it goes on as it is.
    pub fn after(&self, seconds: f32) -> Place {
        let unit = self.unit;
        if self.profile.speed == 0.0 || unit.is_attacking() || unit.is_stunned() {
            return self.at;
        }
        let walking = if unit.is_deploying() { (seconds - self.profile.deploy / 2.0).max(0.0) } else { seconds };
        let heading = Place::of_vector(self.viewer.oriented(unit.facing()));
        self.at.toward(self.at + heading, self.profile.speed * walking)
    }
}

impl<'a> Board<'a> {
    /// Reads a view. The almanac must be of the view's tables.
    #[inline]
    pub fn new(view: &View<'a>, almanac: &'a Almanac) -> Self {
        Self::of(view, almanac, |_| true)
    }

    /// The same, with only some of the units.
    #[inline]
    pub(crate) fn of(view: &View<'a>, almanac: &'a Almanac, is_wanted: impl Fn(&Unit) -> bool) -> Self {
        let (friends, enemies) = (ArrayVec::new(), ArrayVec::new());
        let (towers, enemy_towers) = (ArrayVec::new(), ArrayVec::new());
        let mut board = Self { view: *view, almanac, friends, enemies, towers, enemy_towers, growth: 1.0 };
        for unit in view.units().filter(is_wanted) {
            let piece = Piece::of(unit, view.side(), almanac);
            let _overlooked = match (unit.side() == view.side(), unit.is_tower()) {
                (true, true) => board.towers.try_push(piece),
                (false, true) => board.enemy_towers.try_push(piece),
                (true, false) => board.friends.try_push(piece),
                (false, false) if unit.is_underground() || unit.is_absent() => continue,
                (false, false) => board.enemies.try_push(piece),
            };
        }
        board.growth = board.towers.first().map_or(1.0, |king| board.growth_of(king, Scale::Card));
        board
    }

    /// The player's elixir.
    pub fn elixir(&self) -> f32 {
        whole(self.view.elixir())
    }

    /// The enemy's elixir, as counted.
    pub fn enemy_elixir(&self) -> f32 {
        whole(self.view.enemy_elixir())
    }

    /// The tower that attackers in a lane come to first.
    pub fn tower(&self, lane: Lane) -> Option<&Piece<'a>> {
        first_in_lane(&self.towers, lane, |tower| tower.at)
    }

    /// The enemy tower that the player's troops in a lane come to first.
    pub fn goal(&self, lane: Lane) -> Option<&Piece<'a>> {
        first_in_lane(&self.enemy_towers, lane, |tower| tower.at)
    }

    /// The lane whose goal has fewer hit points, or the left if they have the same.
    pub fn weak_lane(&self) -> Lane {
        weak_lane(|lane| self.goal(lane).map(|goal| goal.unit))
    }

    /// The play of a card on the legal tile nearest a place, if it can be played now.
    pub fn play(&self, card: CardId, place: Place) -> Option<Command> {
        play_near(&self.view, card, place)
    }

    /// How many times its level 1 figures one of the player's cards has.
    pub fn card_growth(&self, card: CardId) -> f32 {
        card_growth(&self.view, card)
    }

    /// How many times their level 1 figures a unit has on a scale.
    pub(super) fn growth_of(&self, piece: &Piece, scale: Scale) -> f32 {
        growth_at(&self.view, scale, piece.unit.actor().level())
    }
}

/// A form has the level of its card.
pub(super) fn card_growth(view: &View, card: CardId) -> f32 {
    growth_at(view, Scale::Card, view.level(view.tables().base(card)))
}

fn growth_at(view: &View, scale: Scale, level: u8) -> f32 {
    f32::from(view.tables().rules().percent(scale, level)) * 0.01
}

fn whole(elixir: Elixir) -> f32 {
    elixir.0 as f32 / ONE_ELIXIR as f32
}

/// Of a side's towers, the King first, the one that attackers in a lane come to first.
pub(crate) fn first_in_lane<T>(towers: &[T], lane: Lane, at: impl Fn(&T) -> Place) -> Option<&T> {
    let (king, princesses) = towers.split_first()?;
    princesses.iter().find(|tower| at(tower).lane() == lane).or(Some(king))
}

pub(crate) fn weak_lane<'a>(goal: impl Fn(Lane) -> Option<Unit<'a>>) -> Lane {
    let [left, right] = Lane::BOTH.map(|lane| goal(lane).map(Unit::hp));
    if right < left { Lane::Right } else { Lane::Left }
}

pub(crate) fn play_near(view: &View, card: CardId, place: Place) -> Option<Command> {
    let at = place.tap(view.side());
    let play = Command::Play { card, at };
    if view.check(play).is_ok() {
        return Some(play);
    }
    view.legal_tiles(card).nearest(at).map(|tile| Command::Play { card, at: tile.centre() })
}
