//! From a tap to the point where a card takes effect.

use threecrown_cardgen::rows::{CardKind, footprint_half_side};
use threecrown_cardgen::{Mt, Point, Tile};

use super::ground::{Ground, Plot, TILE};

impl Ground<'_> {
    /// The tapped tile if the card fits there. Or else, in the first ring of tiles about it that has a place that fits,
    /// the nearest such place to the tap.
    pub fn nearest_fit(&self, tap: Point) -> Option<Point> {
        let half_side = self.half_side();
        // An even footprint centres on the tile's low corner.
        let to_corner = TILE / 2 - half_side.0 % TILE;
        let snapped = Tile::of(tap).centre() - Point::new(to_corner, to_corner);
        let fits = |&centre: &Point| self.fits(Plot::square(centre, half_side));
        // The order in which a ring is listed breaks ties, and is the same for both sides.
        let best_in_ring = |r: i32| {
            let (mut least, mut best) = (i32::MAX, None);
            for i in 0..2 * r {
                for (across, along) in [(i - r, -r), (-r, r - i), (r - i, r), (r, i - r)] {
                    let point = snapped + Point::new(across * TILE, along * TILE);
                    let distance = (point - tap).length_squared();
                    if distance < least && fits(&point) {
                        (least, best) = (distance, Some(point));
                    }
                }
            }
            best
        };
        Some(snapped).filter(fits).or_else(|| (1..=Tile::ROWS as i32).find_map(best_in_ring))
    }

    /// A building needs its footprint, and any other card one tile.
    fn half_side(&self) -> Mt {
        if self.card.kind != CardKind::Building {
            return Mt(TILE / 2);
        }
        let kind = self.tables[self.card.members][0].unit;
        footprint_half_side(self.tables[self.tables[kind].surfaces_as.get().unwrap_or(kind)].radius)
    }
}
