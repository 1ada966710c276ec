use threecrown::Side::{Blue, Red};
use threecrown::{Command, Point, Refusal, Side, Tile, What};

use crate::scene::{RED_LEFT, Scene, at};

/// The point to which a tap is resolved.
fn point_of(scene: &mut Scene, side: Side, card: &str, tap: Point) -> Point {
    scene.play(side, card, tap);
    scene.step();
    let mut latest_first = scene.events().iter().rev();
    latest_first.find_map(|event| if let What::Played { at, .. } = event.what { Some(at) } else { None }).unwrap()
}

/// A row of tiles, with a dot where Blue may play the card.
fn open_tiles(scene: &Scene, name: &str, row: u8) -> String {
    let play = |column| Command::Play { card: scene.card(name), at: Tile::new(column, row).centre() };
    (0..18).map(|column| if scene.view(Blue).check(play(column)).is_ok() { '.' } else { 'x' }).collect()
}

#[test]
fn troops_and_spells_snap_to_the_centre_of_the_tile() {
    for card in ["Knight", "Fireball"] {
        assert_eq!(point_of(&mut Scene::sandbox(), Blue, card, at(10001, 9999)), at(10500, 9500), "{card}");
    }
}

#[test]
fn a_building_that_does_not_fit_moves_to_the_nearest_place_that_does() {
    let moves =
        [(at(9500, 14500), at(9500, 13500)), (at(500, 10500), at(1500, 10500)), (at(3500, 6500), at(3500, 3500))];
    for (tap, point) in moves {
        assert_eq!(point_of(&mut Scene::sandbox(), Blue, "Cannon", tap), point);
    }
}

#[test]
fn footprints_may_touch_but_not_overlap() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "Cannon", at(9500, 10500));
    assert_eq!(point_of(&mut scene, Blue, "Cannon", at(11500, 10500)), at(12500, 10500));
}

#[test]
fn a_troop_tapped_on_its_own_tower_leaves_by_the_nearest_face() {
    let moves = [(at(3500, 6500), at(3500, 4500)), (at(4500, 6500), at(5500, 6500)), (at(3500, 7500), at(3500, 8500))];
    for (tap, point) in moves {
        assert_eq!(point_of(&mut Scene::sandbox(), Blue, "Knight", tap), point);
    }
}

#[test]
fn a_spell_may_be_played_on_every_tile() {
    let scene = Scene::sandbox();
    for row in 0..32 {
        assert_eq!(open_tiles(&scene, "Fireball", row), "..................");
    }
}

#[test]
fn a_fallen_princess_tower_opens_the_pocket_to_troops() {
    let mut scene = Scene::sandbox();
    assert_eq!(open_tiles(&scene, "Knight", 18), "xxxxxxxxxxxxxxxxxx");
    scene.fell(&[RED_LEFT]);

    let pocket = [
        "xxxxxxxxxxxxxxxxxx",
        ".........xxxxxxxxx",
        ".........xxxxxxxxx",
        ".........xxxxxxxxx",
        "x........xxxxxxxxx",
        "xx..xxxxxxxxxxxxxx",
        "xx..xxxxxxxxxxxxxx",
        "x................x",
        "..................",
    ];
    assert_eq!((13..=21).rev().map(|row| open_tiles(&scene, "Knight", row)).collect::<Vec<_>>(), pocket);
}

#[test]
fn a_building_may_stand_in_the_pocket_if_none_of_its_footprint_is_guarded() {
    let mut scene = Scene::sandbox();
    scene.fell(&[RED_LEFT]);
    assert_eq!(point_of(&mut scene, Blue, "Cannon", at(8500, 20500)), at(7500, 19500));
    assert_eq!(scene.refusal(Red, "Knight", at(5500, 12500)), Some(Refusal::OutOfTerritory));
}

#[test]
fn a_rolling_spell_may_be_played_on_closed_ground() {
    for tap in [at(500, 14500), at(9500, 2500)] {
        assert_eq!(point_of(&mut Scene::sandbox(), Blue, "The Log", tap), tap);
    }
}

#[test]
fn the_game_moves_a_stray_tap_to_the_nearest_tile_unless_it_is_a_troops_on_water() {
    let scene = Scene::sandbox();
    let taps = [
        ("Knight", at(8500, 20500), at(8500, 14500)),
        ("The Log", at(11156, 16000), at(11500, 14500)),
        ("Knight", at(11156, 16000), at(11156, 16000)),
    ];
    for (name, tap, moved) in taps {
        let play = |at| Command::Play { card: scene.card(name), at };
        assert_eq!(scene.view(Blue).move_stray(play(tap)), play(moved), "{name}");
    }
}

#[test]
fn a_wizard_that_arrives_with_a_spell_is_not_nudged() {
    for (card, place) in
        [("Ice Wizard", at(6500, 31500)), ("Electro Wizard", at(6500, 31500)), ("Wizard", at(6499, 31000))]
    {
        let mut scene = Scene::sandbox();
        scene.play(Red, card, at(6500, 31500));
        scene.step();
        assert_eq!(scene.birthplaces(), [place], "{card}");
    }
}

#[test]
fn a_group_stands_no_further_forward_than_its_column_is_open() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "Cannon", at(9500, 13500));
    scene.play(Blue, "Skeletons", at(9500, 11500));
    scene.step();
    assert_eq!(scene.birthplaces().iter().rev().take(3).map(|place| place.y).max(), Some(11500));
}

#[test]
fn a_fallen_towers_footprint_is_free() {
    let mut scene = Scene::sandbox();
    scene.fell(&[RED_LEFT]);
    assert_eq!(point_of(&mut scene, Red, "Cannon", at(3500, 25500)), at(3500, 25500));
}
