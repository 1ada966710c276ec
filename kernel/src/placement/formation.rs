//! Where each of a card's units stands, and which lane it takes.

use threecrown_cardgen::rows::{CardFlags, Member, Traits, UnitRow};
use threecrown_cardgen::{ARENA, Mt, Point};

use super::ground::{Ground, TILE};
use crate::plays::Accepted;
use crate::spawn::Birth;
use crate::world::World;
use crate::{Cause, Side, space};

const MIDDLE: i32 = ARENA.x / 2;

/// The creation of one member of a played card.
pub fn birth(world: &World, play: Accepted, member: &Member) -> Birth {
    let (side, card, row) = (play.actor.side(), &world.tables[play.form], &world.tables[member.unit]);
    let is_on_foot = |row: &UnitRow| !row.is(Traits::BUILDING | Traits::FLYING) && row.tunnel_speed == Mt::ZERO;
    let unmirrored = play.point + side.oriented(member.offset);
    let mut at = if card.flags.contains(CardFlags::UNMIRRORED) { unmirrored } else { stand(side, play.point, member) };
    if !card.flags.contains(CardFlags::CENTRED) {
        if is_on_foot(&world.tables[world.tables[card.members][0].unit]) {
            at += nudge(side, play.tap);
        }
        if is_on_foot(row) {
            let open_rows = Ground { battle: world.battle, tables: world.tables, side, card }.open_rows(play.point);
            at.y = kept_in_column(open_rows, side, at.y);
        }
    }
    at = space::inset(at);

    let birth = Birth::active(play.actor, member.unit, at);
    // For a group, the line between the lanes shifts, so that a group played near the middle splits between them.
    let divide = if play.point.x >= MIDDLE { 9495 } else { 8995 };
    let is_plain = world.tables[card.members].len() == 1 || card.flags.contains(CardFlags::WHOLE_ROWS);
    Birth {
        cause: Some(Cause::Played(play.actor.id)),
        right_lane: if is_plain { birth.right_lane } else { at.x >= divide },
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

/// Holds a `y` between the first and the last open row of the play's column, unless they span half the arena.
fn kept_in_column(open_rows: u32, side: Side, y: i32) -> i32 {
    let Some(last) = open_rows.checked_ilog2() else { return y };
    let (first, last) = (open_rows.trailing_zeros() as i32 * TILE, last as i32 * TILE);
    let (low, high) = if side == Side::Blue { (first, last + TILE / 2) } else { (first + TILE / 2 - 1, last) };
    if high - low >= ARENA.y / 2 {
        y
    } else if y > low {
        y.min(high)
    } else {
        low
    }
}
