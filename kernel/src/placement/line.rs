//! Where a card goes whose units stand in a line across the arena.

use threecrown_cardgen::rows::CardRow;
use threecrown_cardgen::{ARENA, Mt, Point, Tile};

use super::point::ring_search;
use super::{Ground, nudge, stand};
use crate::Side;
use crate::state::Slot;

/// How far past the arena's sides a line may reach.
const OVERHANG: i32 = 500;

impl Ground<'_> {
    pub fn line_point(&self, tap: Point, card: &CardRow) -> Option<Point> {
        let (half_width, nudge) = (card.line_width.0 / 2, nudge(self.side, tap));
        let fits = |centre: Point| {
            let own = self.in_own_terms(centre);
            let is_clear = |member| self.is_clear_for_a_member(stand(self.side, centre, member) + nudge);
            (half_width - OVERHANG..=ARENA.x + OVERHANG - half_width).contains(&centre.x)
                && (0..ARENA.y).contains(&centre.y)
                && !self.is_guarded(centre + nudge)
                && (own.y >= Mt::TILE.0 || (6000..12_000).contains(&own.x))
                && !self.footprint_holds(Slot::king(Side::Blue), own)
                && self.tables[card.members].iter().all(is_clear)
        };
        ring_search(Tile::of(tap).centre(), fits, |point| (point - tap).length_squared())
    }

    fn is_clear_for_a_member(&self, point: Point) -> bool {
        let own = self.in_own_terms(point);
        let at_king = (7000..11_000).contains(&own.x) && (1000..4000).contains(&own.y);
        !at_king && ![false, true].into_iter().any(|right| self.footprint_holds(Slot::princess(Side::Blue, right), own))
    }

    /// A point with its `y` measured from the player's own back edge.
    fn in_own_terms(&self, point: Point) -> Point {
        Point::new(point.x, if self.side == Side::Blue { point.y } else { ARENA.y - point.y })
    }

    /// Whether a tower's footprint, standing or not, holds a point. It includes its low edges only.
    fn footprint_holds(&self, tower: Slot, point: Point) -> bool {
        let site = &self.tables.arena().sites[tower.index()];
        let (Mt(half), offset) = (self.tables[site.unit].footprint_half_side(), point - site.centre);
        (-half..half).contains(&offset.x) && (-half..half).contains(&offset.y)
    }
}
