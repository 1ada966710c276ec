//! Where each of a card's units stands, and which lane it takes.

use threecrown_cardgen::rows::{CardFlags, CardKind, Member, Traits};
use threecrown_cardgen::{ARENA, Cell, Mt, Point};

use crate::plays::Accepted;
use crate::spawn::Birth;
use crate::state::Slot;
use crate::world::World;
use crate::{Cause, Side, space};

const MIDDLE: i32 = ARENA.x / 2;

/// The creation of one member of a played card.
pub fn birth(world: &World, play: Accepted, member: &Member) -> Birth {
    let (side, card, row) = (play.actor.side(), &world.tables[play.form], &world.tables[member.unit]);
    let (alone, is_line) = (world.tables[card.members].len() == 1, card.line_width > Mt::ZERO);
    let on_right = play.point.x >= MIDDLE;
    let unmirrored = play.point + side.oriented(member.offset);
    let mut at = if card.flags.contains(CardFlags::UNMIRRORED) { unmirrored } else { stand(side, play.point, member) };

    let on_foot =
        card.kind == CardKind::Troop && !row.is(Traits::BUILDING | Traits::FLYING) && row.tunnel_speed == Mt::ZERO;
    if on_foot {
        at += nudge(side, if is_line { play.tap } else { play.point });
        if world.battle.units.towers().has(Slot::princess(!side, on_right)) {
            at.y = held_behind_bank(world, side, at.y);
        }
    }
    at = space::inset(at);
    if on_foot && alone {
        at.x += off_the_bridge_edge(world, at);
    }

    let birth = Birth::active(play.actor, member.unit, at);
    // For a group, the line between the lanes shifts, so that a group played near the middle splits between them.
    let divide = if on_right { 9495 } else { 8995 };
    Birth {
        cause: Some(Cause::Played(play.actor.id)),
        right_lane: if alone || is_line { birth.right_lane } else { at.x >= divide },
        wait: member.wait,
        deploy: row.deploy,
        ..birth
    }
}

/// A member's place about a point. A formation is mirrored on the player's own right half.
pub fn stand(side: Side, point: Point, Member { offset, .. }: &Member) -> Point {
    let on_own_left = (point.x >= MIDDLE) == (side == Side::Red);
    point + side.oriented(if on_own_left { *offset } else { Point::new(-offset.x, offset.y) })
}

/// The game puts ground troops a thousandth of a tile away from their exact point.
pub fn nudge(side: Side, point: Point) -> Point {
    Point::new(-i32::from(point.x < MIDDLE), -i32::from(side == Side::Red))
}

fn held_behind_bank(world: &World, side: Side, y: i32) -> i32 {
    let [blue_bank, red_bank] = world.tables.arena().banks;
    match side {
        Side::Blue => y.min(blue_bank - 500),
        Side::Red => y.max(red_bank + 499).min(ARENA.y - 1000),
    }
}

/// The shift that keeps a troop on a bridge's outer edge out of the water.
fn off_the_bridge_edge(world: &World, at: Point) -> i32 {
    let inward = if at.x < MIDDLE { 1 } else { -1 };
    let is_wet = |shift| world.tables.arena().water.has(Cell::of(at + Point::new(shift, 0)));
    if is_wet(0) && !is_wet(inward) { inward } else { 0 }
}
