//! Every tile on which a card may be played, by the tests that judge one play.

use std::sync::OnceLock;

use threecrown_cardgen::rows::{CardKind, CardRow};
use threecrown_cardgen::{Tables, Tile};

use super::Ground;
use crate::{Battle, Side, TileSet};

/// One case for each side, territory, spell or other card, and set of enemy towers still standing.
const TAP_CASES: usize = 2 * 3 * 2 * 8;

/// The legal taps of each case, worked out when it is first met. They depend on nothing else but the tables.
pub struct TapMasks(Box<[OnceLock<TileSet>]>);

impl Default for TapMasks {
    fn default() -> Self {
        Self(vec![OnceLock::new(); TAP_CASES].into())
    }
}

/// The tiles at whose centres [`resolve`](super::resolve) accepts a card.
pub fn legal_tiles(
    battle: &Battle,
    tables: &Tables,
    TapMasks(known): &TapMasks,
    side: Side,
    card: &CardRow,
) -> TileSet {
    let ground = Ground { battle, tables, side, card };
    // The search for room covers the arena, so it succeeds from every tap or from none.
    if ground.nearest_fit(Tile::new(9, if side == Side::Blue { 10 } else { 21 }).centre()).is_none() {
        return TileSet::EMPTY;
    }
    let towers = battle.units.towers() & battle.units.sets.side[!side];
    let standing: usize = towers.into_iter().map(|tower| 1 << (tower.index() % 3)).sum();
    let case = ((side as usize * 3 + card.territory as usize) * 2 + usize::from(card.kind == CardKind::Spell)) * 8;
    *known[case + standing].get_or_init(|| Tile::all().filter(|tile| ground.judge_tap(tile.centre()).is_ok()).collect())
}
