//! The board as one player reads it.

use arrayvec::ArrayVec;

use super::{Almanac, Features, Lane, Piece, Place, waiting_cards};
use crate::rows::{CardFlags, ONE_ELIXIR, Scale};
use crate::{CardId, Command, Elixir, Ticks, View};

/// How many troops and buildings of each side a [`Board`] holds by default.
pub(crate) const PIECES: usize = 40;

/// What a player sees, in its own frame and with each unit's figures to hand.
///
/// With a command delay, it is the board as it is expected to be when a command given now lands. The troops have walked
/// on, the player's waiting troops and buildings are down, and its waiting spells have hit.
///
/// It holds the oldest `N` troops and buildings of each side.
pub struct Board<'a, const N: usize = PIECES> {
    /// The player's view.
    pub view: View<'a>,
    /// The figures of cards and units.
    pub almanac: &'a Almanac,
    /// The player's troops and buildings.
    pub friends: ArrayVec<Piece<'a>, N>,
    /// The enemy's, less those in tunnels or otherwise out of the fight.
    pub enemies: ArrayVec<Piece<'a>, N>,
    /// The player's standing towers, the King first.
    pub towers: ArrayVec<Piece<'a>, 3>,
    /// The enemy's standing towers, the King first.
    pub enemy_towers: ArrayVec<Piece<'a>, 3>,
    /// The level multiplier of a card that has the level of the player's King.
    pub growth: f32,
    /// Every feature that any friend has.
    pub(crate) friend_features: Features,
    /// Every feature that any enemy has.
    pub(crate) enemy_features: Features,
}

impl<'a> Board<'a> {
    /// Reads a view. The almanac must be of the view's tables.
    #[inline]
    pub fn new(view: &View<'a>, almanac: &'a Almanac) -> Self {
        let mut board = Self::empty(view, almanac);
        board.fill();
        board
    }
}

impl<'a, const N: usize> Board<'a, N> {
    /// A board to [fill](Self::fill) in place, as a large one is slow to move.
    #[inline]
    pub(crate) fn empty(view: &View<'a>, almanac: &'a Almanac) -> Self {
        Self {
            view: *view,
            almanac,
            friends: ArrayVec::new(),
            enemies: ArrayVec::new(),
            towers: ArrayVec::new(),
            enemy_towers: ArrayVec::new(),
            growth: 1.0,
            friend_features: Features::NONE,
            enemy_features: Features::NONE,
        }
    }

    /// Puts the view's units on an empty board.
    #[inline]
    pub(crate) fn fill(&mut self) {
        let (view, almanac) = (self.view, self.almanac);
        for unit in view.units() {
            let piece = Piece::of(unit, view.side(), almanac);
            let _overlooked = match (unit.side() == view.side(), unit.is_tower()) {
                (true, true) => self.towers.try_push(piece),
                (false, true) => self.enemy_towers.try_push(piece),
                (true, false) => {
                    self.friend_features |= piece.features;
                    self.friends.try_push(piece)
                }
                (false, false) if unit.is_underground() || unit.is_absent() => continue,
                (false, false) => {
                    self.enemy_features |= piece.features;
                    self.enemies.try_push(piece)
                }
            };
        }
        self.growth = self.towers.first().map_or(1.0, |king| self.growth_of(king, Scale::Card));
        if view.command_delay() > Ticks::ZERO {
            self.allow_for_delay();
        }
    }

    /// The elixir that the player can spend now.
    pub fn elixir(&self) -> f32 {
        whole(self.view.spendable_elixir())
    }

    /// What that will have grown to when a command given now lands.
    pub fn elixir_at_landing(&self) -> f32 {
        let gain = income(&self.view, self.view.command_delay());
        (self.elixir() + gain).min(whole(Elixir(self.view.rules().elixir_cap)))
    }

    /// The enemy's elixir, as counted.
    pub fn enemy_elixir(&self) -> f32 {
        whole(self.view.enemy_elixir())
    }

    /// The player's tower that attackers in a lane come to first.
    pub fn tower(&self, lane: Lane) -> Option<&Piece<'a>> {
        first_in_lane(&self.towers, lane)
    }

    /// The enemy tower that the player's troops in a lane come to first.
    pub fn goal(&self, lane: Lane) -> Option<&Piece<'a>> {
        first_in_lane(&self.enemy_towers, lane)
    }

    /// The lane whose goal has fewer hit points, or the left if they have the same.
    pub fn weak_lane(&self) -> Lane {
        let [left, right] = Lane::BOTH.map(|lane| self.goal(lane).map(|goal| goal.hp));
        if right < left { Lane::Right } else { Lane::Left }
    }

    /// The play of a card on the legal tile nearest a place, if it can be played now.
    pub fn play(&self, card: CardId, place: Place) -> Option<Command> {
        // What a Mirror repeats, and so what it costs, changes when a waiting play lands.
        let repeats = || self.view.tables()[card].flags.contains(CardFlags::REPEATS_LAST);
        if waiting_cards(&self.view).next().is_some() && repeats() {
            return None;
        }
        let at = place.tap(self.view.side());
        let play = Command::Play { card, at };
        if self.view.check(play).is_ok() {
            return Some(play);
        }
        self.view.legal_tiles(card).nearest(at).map(|tile| Command::Play { card, at: tile.centre() })
    }

    /// The level multiplier of one of the player's cards, or of a form of it: its figures over those at level 1.
    pub fn card_growth(&self, card: CardId) -> f32 {
        self.growth_at(Scale::Card, self.view.level(self.view.tables().base(card)))
    }

    /// The level multiplier of a unit's figures on a scale.
    pub(crate) fn growth_of(&self, piece: &Piece, scale: Scale) -> f32 {
        let expected = || piece.card.map_or(1, |card| self.view.level(card));
        self.growth_at(scale, piece.unit.map_or_else(expected, |unit| unit.actor().level()))
    }

    fn growth_at(&self, scale: Scale, level: u8) -> f32 {
        f32::from(self.view.tables().rules().percent(scale, level)) * 0.01
    }
}

/// The elixir that comes in some ticks at the present rate.
pub(crate) fn income(view: &View, Ticks(ticks): Ticks) -> f32 {
    let tables = view.tables();
    let usual = tables[tables.rules().paces].first().map_or(0.0, |pace| whole(Elixir(pace.income)));
    usual * tables.elixir_rate(view.rules(), view.tick()) * f32::from(ticks)
}

fn whole(elixir: Elixir) -> f32 {
    elixir.0 as f32 / ONE_ELIXIR as f32
}

fn first_in_lane<'t, 'a>(towers: &'t [Piece<'a>], lane: Lane) -> Option<&'t Piece<'a>> {
    let (king, princesses) = towers.split_first()?;
    princesses.iter().find(|tower| tower.at.lane() == lane).or(Some(king))
}
