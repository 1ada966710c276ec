//! Where a card's units stand around its point, for a play on the player's own left half.

use super::error::Checked;
use super::schema::Formation;
use crate::Point;

/// The offset of each unit, given how many there are of each kind.
pub(super) fn offsets(formation: Option<&Formation>, counts: &[i32]) -> Checked<Vec<Point>> {
    match (formation, counts) {
        (None, []) => Ok(Vec::new()),
        (None, [1]) => Ok(vec![Point::ZERO]),
        (None, _) => Err("formation: two or more units need one".to_owned()),
        (Some(_), [] | [1]) => Err("formation: needs two or more units".to_owned()),
        (Some(&Formation::Ring { spacing_mt, turn_deg }), &[count]) => {
            Ok(ring(count, turn_deg.0, |_| radius(spacing_mt.0, count, count)))
        }
        (Some(&Formation::Ring { spacing_mt, turn_deg }), &[front, back]) if turn_deg.0 == 0 => {
            Ok(split_ring(spacing_mt.0, front, back))
        }
        (Some(&Formation::Scatter { spacing_mt }), &[count]) => {
            Ok(ring(count, 0, |member| radius(spacing_mt.0, count, count) * (3 * member % 7) / 6))
        }
        (Some(_), _) => Err("formation: only an unturned ring takes two kinds of unit, and none takes more".to_owned()),
    }
}

fn radius(spacing: i32, count: i32, places: i32) -> i32 {
    if places < 3 { spacing } else { spacing * 577 / (1000 * sine(90 / count) / 1024) }
}

fn ring(count: i32, turn: i32, radius_of: impl Fn(i32) -> i32) -> Vec<Point> {
    let first = match count {
        2 => 90,
        3 | 5 => 180,
        4 => 45,
        _ => 0,
    };
    let handedness = if count <= 3 { 1 } else { -1 };
    let place = |member| {
        let spoke = spoke(radius_of(member), first + turn + 360 * member / count);
        Point::new(handedness * spoke.y, -spoke.x)
    };
    (0..count).map(place).collect()
}

fn split_ring(spacing: i32, front: i32, back: i32) -> Vec<Point> {
    let places = 2 * front.max(back);
    let angle = |member| 180 / places + 360 * member / places;
    let front_angles = (0..front).map(|member| if front == 1 { 90 } else { angle(member) });
    let back_angles = (0..back).map(|member| 180 + angle(member));
    front_angles.chain(back_angles).map(|angle| spoke(radius(spacing, front, places), angle)).collect()
}

fn spoke(radius: i32, degrees: i32) -> Point {
    Point::new(sine(degrees + 90), sine(degrees)).ratio(radius, 1024)
}

/// The sine times 1024. No whole degree comes near a rounding boundary, so every platform agrees.
fn sine(degrees: i32) -> i32 {
    (1024.0 * f64::from(degrees).to_radians().sin()).round() as i32
}
