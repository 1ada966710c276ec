//! Where a formation's units stand around its point, on the player's own left half.

use super::error::{Checked, require};
use super::schema::Formation;
use crate::{Angle, Mt, Point};

/// The offset of each unit, given how many there are of each kind.
pub(super) fn offsets(formation: Option<&Formation>, counts: &[i32]) -> Checked<Vec<Point>> {
    match (formation, counts) {
        (None, []) => Ok(Vec::new()),
        (None, [1]) => Ok(vec![Point::ZERO]),
        (None, _) => Err("formation: two or more units need one".to_owned()),
        (Some(_), [] | [1]) => Err("formation: needs two or more units".to_owned()),
        (Some(Formation::Listed { offsets_mt, .. }), _) => {
            require(offsets_mt.len() as i32 == counts.iter().sum::<i32>(), "formation: needs an offset for each unit")?;
            Ok(offsets_mt.iter().map(|[x, y]| Point::new(x.0, y.0)).collect())
        }
        (Some(&Formation::Ring { spacing_mt, turn_deg }), &[count]) => {
            Ok(ring(count, turn_deg.0, |_| radius(spacing_mt.0, count, count)))
        }
        (Some(&Formation::Ring { spacing_mt, turn_deg }), &[front, back]) if turn_deg.0 == 0 => {
            Ok(split_ring(spacing_mt.0, front, back))
        }
        (Some(&Formation::Scatter { spacing_mt }), &[count]) => {
            Ok(ring(count, 0, |member| radius(spacing_mt.0, count, count) * (3 * member % 7) / 6))
        }
        (Some(&Formation::Line { width_mt, zigzag_mt, .. }), &[count]) => {
            let (width, zigzag) = (width_mt.0, zigzag_mt.0);
            let place = |member| Point::new(width * member / (count - 1) - width / 2, zigzag / 2 - member % 2 * zigzag);
            Ok((0..count).map(place).collect())
        }
        (Some(_), _) => Err("formation: several kinds of unit need a listed one, or two an unturned ring".to_owned()),
    }
}

fn radius(spacing: i32, count: i32, places: i32) -> i32 {
    if places < 3 { spacing } else { spacing * 577 / Angle(90 / count).spoke(Mt(1000)).y }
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
        let spoke = Angle(first + turn + 360 * member / count).spoke(Mt(radius_of(member)));
        Point::new(handedness * spoke.y, -spoke.x)
    };
    (0..count).map(place).collect()
}

fn split_ring(spacing: i32, front: i32, back: i32) -> Vec<Point> {
    let places = 2 * front.max(back);
    let angle = |member| 180 / places + 360 * member / places;
    let front_angles = (0..front).map(|member| if front == 1 { 90 } else { angle(member) });
    let back_angles = (0..back).map(|member| 180 + angle(member));
    front_angles.chain(back_angles).map(|angle| Angle(angle).spoke(Mt(radius(spacing, front, places)))).collect()
}
