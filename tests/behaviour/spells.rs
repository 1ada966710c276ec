use threecrown::Side::{Blue, Red};

use crate::scene::{C, RED_KING, RED_LEFT, Scene, at};

/// Each spell's hits on Red's left Princess Tower: ticks after the play, full damage, and damage to a crown tower.
const SPELLS: [(&str, &[i16], i16, i16); 3] =
    [("Fireball", &[38], 688, 159), ("Arrows", &[21, 25, 29], 122, 25), ("Zap", &[0], 192, 48)];

#[test]
fn a_spell_deals_less_to_a_crown_tower_than_to_troops_and_buildings_beside_it() {
    for (spell, ticks, full, reduced) in SPELLS {
        let mut scene = Scene::sandbox();
        let others = [
            scene.play(Red, "Giant", at(3500, 23500)),
            scene.play(Red, "Baby Dragon", at(3500, 27500)),
            scene.place(Red, "Cannon", at(1500, 25500)),
        ];
        scene.play(Blue, spell, at(3500, 25500));
        scene.run_to(C + 60);

        let hits = |amount| ticks.iter().map(|tick| (C + tick, amount)).collect::<Vec<_>>();
        assert_eq!(scene.wounds(RED_LEFT), hits(reduced), "{spell}");
        assert_eq!(others.map(|other| scene.wounds(other)), [hits(full), hits(full), hits(full)], "{spell}");
    }
}

#[test]
fn a_spell_spares_its_own_side() {
    for (spell, ..) in SPELLS {
        let mut scene = Scene::sandbox();
        let giant = scene.play(Red, "Giant", at(3500, 23500));
        scene.play(Red, spell, at(3500, 24500));
        scene.run_to(C + 60);
        assert_eq!([scene.wounds(giant), scene.wounds(RED_LEFT)], [[], []], "{spell}");
    }
}

#[test]
fn a_blast_misses_a_troop_that_it_only_touches() {
    for (x, is_hit) in [(11500, true), (12500, false)] {
        let mut scene = Scene::sandbox();
        let knight = scene.play(Blue, "Knight", at(x, 10500));
        scene.play(Red, "Zap", at(9500, 10500));
        scene.step();
        assert_eq!(scene.hp(knight) < 1766, is_hit, "at x {x}");
    }
}

#[test]
fn a_building_is_a_square_to_a_blast() {
    // A Cannon's half-side is 600. The last is 3253 away, which its circle would not reach.
    for (offset, is_hit) in [(at(3099, 0), true), (at(3100, 0), false), (at(2300, 2300), true)] {
        let mut scene = Scene::sandbox();
        let cannon = scene.place(Blue, "Cannon", at(9500, 10500) + offset);
        scene.play(Red, "Zap", at(9500, 10500));
        scene.step();
        assert_eq!(!scene.wounds(cannon).is_empty(), is_hit, "at {offset:?}");
    }
}

#[test]
fn the_king_tower_is_a_square_as_wide_as_its_body_to_a_blast() {
    for (y, is_hit) in [(25500, true), (24500, false)] {
        let mut scene = Scene::sandbox();
        scene.play(Blue, "Zap", at(9500, y));
        scene.step();
        assert_eq!(scene.hp(RED_KING) < 4824, is_hit, "at y {y}");
    }
}

#[test]
fn a_zap_misses_what_arrives_a_tick_later() {
    let mut scene = Scene::sandbox();
    scene.play(Red, "Zap", at(9500, 10500));
    scene.step();
    let knight = scene.play(Blue, "Knight", at(9500, 10500));
    scene.run_to(C + 20);
    assert_eq!(scene.hp(knight), 1766);
}
