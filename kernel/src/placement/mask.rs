//! Every tile on which a card may be played, by the tests that judge one play.

use std::sync::OnceLock;

use threecrown_cardgen::rows::{CardKind, CardRow, Territory};
use threecrown_cardgen::{Point, Tables, Tile};

use super::{Ground, resolve};
use crate::{Battle, Side, TileSet};

/// One case for each side, territory, kind of card, and set of enemy towers still standing.
const TAP_CASES: usize = 2 * 4 * 3 * 8;

/// The legal taps of each case, worked out when it is first met. They depend on nothing else but the tables.
pub struct TapMasks(Box<[OnceLock<TileSet>]>);

impl Default for TapMasks {
    fn default() -> Self {
        Self(vec![OnceLock::new(); TAP_CASES].into())
    }
}

/// The tiles at whose centres [`resolve`] accepts a card.
pub fn legal_tiles(battle: &Battle, tables: &Tables, taps: &TapMasks, side: Side, card: &CardRow) -> TileSet {
    let anywhere = matches!(card.territory, Territory::Land | Territory::Anywhere);
    let ground = Ground { battle, tables, side, anywhere };
    let mut tiles = ground.legal_taps(card, taps);
    if card.kind != CardKind::Spell {
        let doubtful = if ground.has_room_for(card) { tiles & ground.under_enemy_towers() } else { tiles };
        for tile in doubtful.iter().filter(|tile| resolve(battle, tables, side, card, tile.centre()).is_err()) {
            tiles.remove(tile);
        }
    }
    tiles
}

impl Ground<'_> {
    fn legal_taps(&self, card: &CardRow, TapMasks(known): &TapMasks) -> TileSet {
        let towers = self.battle.units.towers() & self.battle.units.sets.side[!self.side];
        let standing: usize = towers.into_iter().map(|tower| 1 << (tower.index() % 3)).sum();
        let case = ((self.side as usize * 4 + card.territory as usize) * 3 + card.kind as usize) * 8 + standing;
        *known[case].get_or_init(|| Tile::all().filter(|tile| self.judge_tap(card, tile.centre()).is_ok()).collect())
    }

    /// Whether the card fits in the middle of its own half, which the search for room reaches from any tap.
    fn has_room_for(&self, card: &CardRow) -> bool {
        let middle = Tile::new(9, if self.side == Side::Blue { 10 } else { 21 }).centre();
        let found = resolve(self.battle, self.tables, self.side, card, middle);
        found.is_ok_and(|point| (point - middle).longer_axis().0 <= 4000)
    }

    /// A troop is not moved aside from an enemy tower, but refused.
    fn under_enemy_towers(&self) -> TileSet {
        let units = &self.battle.units;
        let mut tiles = TileSet::EMPTY;
        for tower in units.towers() & units.sets.side[!self.side] {
            let reach = Point::new(units.radius(tower).0, units.radius(tower).0);
            let corner = |point| Tile::of(crate::space::confine(point));
            tiles.fill(corner(units.position(tower) - reach), corner(units.position(tower) + reach));
        }
        tiles
    }
}
