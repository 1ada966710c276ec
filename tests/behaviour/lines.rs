use threecrown::Point;
use threecrown::Side::{self, Blue, Red};

use crate::scene::{Scene, at};

/// The least and the greatest `x` and `y` of a card's units.
fn extent(side: Side, card: &str, tap: Point) -> (Point, Point) {
    let mut scene = Scene::sandbox();
    scene.play(side, card, tap);
    scene.step();
    let places = scene.birthplaces();
    let (xs, ys) = (places.iter().map(|place| place.x), places.iter().map(|place| place.y));
    (at(xs.clone().min().unwrap(), ys.clone().min().unwrap()), at(xs.max().unwrap(), ys.max().unwrap()))
}

#[test]
fn royal_recruits_stand_in_a_line_fourteen_tiles_wide() {
    for (side, y) in [(Blue, 10500), (Red, 21500)] {
        let (low, high) = extent(side, "Royal Recruits", at(9500, y));
        assert_eq!((low.x, high.x), (2500, 16500), "{side}");
    }
}

#[test]
fn a_line_tapped_by_the_wall_moves_in_until_it_nearly_fits() {
    let (low, high) = extent(Blue, "Royal Recruits", at(1500, 10500));
    assert_eq!((low, high), extent(Blue, "Royal Recruits", at(6500, 10500)));
    assert_eq!(high.x, 6499 + 7000);
}

#[test]
fn royal_recruits_need_a_row_that_no_building_stands_in() {
    let (low, high) = extent(Blue, "Royal Recruits", at(9000, 7000));
    assert_eq!((low, high), (at(1500, 8250), at(15500, 8750)));
}

#[test]
fn royal_hogs_are_kept_two_tiles_from_the_wall() {
    assert_eq!(extent(Blue, "Royal Hogs", at(17500, 10500)).1.x, 15500 + 1750);
}
