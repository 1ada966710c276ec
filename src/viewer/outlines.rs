//! The shapes of bodies and badges. Blue's are round and Red's are pointed, so the sides differ by more than colour.

use std::f32::consts::TAU;

use serde::Serialize;

use super::looks::Body;
use crate::Side;

/// The corners of a shape whose radius is about 1, with `y` down.
pub type Corners = Vec<(f32, f32)>;

const ROUND: usize = 40;

pub fn body(body: Body, side: Side) -> Corners {
    match (body, side) {
        (Body::Troop, Side::Blue) => star(ROUND / 2, 1.0, 1.0),
        (Body::Troop, Side::Red) => star(2, 1.32, 1.32),
        (_, Side::Blue) => {
            let squared = |along: f32| along.abs().powf(0.45).copysign(along);
            star(ROUND / 2, 1.0, 1.0).into_iter().map(|(x, y)| (squared(x), squared(y))).collect()
        }
        // Battlements.
        (_, Side::Red) => {
            let half = [(1.0, 1.0), (1.0, -1.0), (0.58, -1.0), (0.58, -0.76), (0.21, -0.76), (0.21, -1.0)];
            half.into_iter().chain(half.into_iter().rev().map(|(x, y): (f32, f32)| (-x, y))).collect()
        }
    }
}

/// The mark of an evolution is an arrowhead, and that of a hero a star.
pub fn badge(form: &str) -> Corners {
    if form == "hero" { star(5, 1.25, 0.58) } else { vec![(0.0, -1.15), (1.1, 0.9), (0.0, 0.4), (-1.1, 0.9)] }
}

fn star(points: usize, outer: f32, inner: f32) -> Corners {
    let corner = |index: usize| {
        let (sine, cosine) = (TAU * index as f32 / (2 * points) as f32).sin_cos();
        let radius = if index.is_multiple_of(2) { outer } else { inner };
        ((radius * sine * 1000.0).round() / 1000.0, (-radius * cosine * 1000.0).round() / 1000.0)
    };
    (0..2 * points).map(corner).collect()
}

/// Every shape, for a page.
pub fn all() -> impl Serialize {
    let of_side = |side| serde_json::json!({"troop": body(Body::Troop, side), "building": body(Body::Building, side)});
    serde_json::json!({
        "blue": of_side(Side::Blue), "red": of_side(Side::Red), "evolution": badge("evolution"), "hero": badge("hero"),
    })
}
