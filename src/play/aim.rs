//! What the page shows of a card that is about to be played.

use serde::Serialize;

use crate::learned::radius_of_play;
use crate::tactics::Almanac;
use crate::{CardId, Tile, View};

/// Lengths are in tiles.
#[derive(Serialize)]
pub struct Aim {
    /// The legal tiles: a word for each row from Blue's end, a bit for each column.
    tiles: [u32; Tile::ROWS],
    /// The radius in which it acts as it lands.
    radius: f32,
    /// How far forward it then rolls.
    roll: f32,
    /// How far its first unit can attack, if that is from afar.
    reach: Option<f32>,
}

impl Aim {
    /// That of a card of the hand, affordable or not.
    pub fn of(card: CardId, view: &View) -> Option<Self> {
        let (form, almanac) = (view.quote(card)?.form, Almanac::shared(view.tables()));
        let (profile, radius) = (&almanac[form], radius_of_play(view.tables(), form));
        Some(Self {
            tiles: *view.open_tiles(card).rows(),
            radius: profile.blast.map_or(radius, |blast| blast.radius),
            roll: profile.blast.map_or(0.0, |blast| blast.roll),
            reach: almanac.leader(form).filter(|leader| leader.is_ranged()).map(|leader| leader.reach),
        })
    }
}
