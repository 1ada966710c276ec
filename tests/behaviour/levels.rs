use threecrown::Setup;
use threecrown::Side::Blue;

use crate::scene::{BLUE_KING, C, RED_KING, RED_LEFT, Scene, at};

const CARD_PERCENT: [i32; 16] = [100, 110, 121, 133, 146, 160, 176, 193, 212, 233, 256, 281, 309, 339, 372, 409];
const KING_HP: [i16; 16] =
    [2400, 2568, 2736, 2904, 3096, 3312, 3528, 3768, 4008, 4392, 4824, 5304, 5832, 6408, 7032, 7728];
const PRINCESS_HP: [i16; 16] =
    [1400, 1512, 1624, 1750, 1890, 2030, 2184, 2352, 2534, 2786, 3052, 3346, 3668, 4032, 4424, 4858];
const TOWER_DAMAGE: [i16; 16] = [50, 54, 58, 62, 67, 72, 78, 84, 90, 99, 109, 119, 131, 144, 158, 173];

fn at_every_level() -> impl Iterator<Item = Scene> {
    (1..=16).map(|level| Scene::open(Setup::sandbox().level(level)))
}

#[test]
fn towers_have_their_own_ladders_of_hit_points() {
    let (kings, princesses): (Vec<_>, Vec<_>) = at_every_level().map(|s| (s.hp(BLUE_KING), s.hp(RED_LEFT))).unzip();
    assert_eq!(kings, KING_HP);
    assert_eq!(princesses, PRINCESS_HP);
}

#[test]
fn both_kinds_of_tower_deal_the_same_damage_at_every_level() {
    for (mut scene, damage) in at_every_level().zip(TOWER_DAMAGE) {
        let giant = scene.place(Blue, "Giant", at(6000, 24000));
        scene.zap(RED_KING);
        scene.run_through(C + 95);

        assert!(!scene.attacks(RED_KING).is_empty() && !scene.attacks(RED_LEFT).is_empty());
        assert!(scene.wounds(giant).iter().all(|&(_, amount)| amount == damage), "{:?}", scene.wounds(giant));
    }
}

#[test]
fn a_knights_hit_points_and_damage_follow_the_cards_ladder() {
    for (mut scene, percent) in at_every_level().zip(CARD_PERCENT) {
        let scaled = |base: i32| (base * percent / 100) as i16;
        let knight = scene.place(Blue, "Knight", at(3500, 23200));
        scene.run_through(C + 9);

        assert_eq!(scene.hp(knight), scaled(690));
        assert_eq!(scene.wounds(RED_LEFT), [(C + 9, scaled(79))]);
    }
}

#[test]
fn a_spells_tower_damage_is_scaled_as_any_damage() {
    for (mut scene, percent) in at_every_level().zip(CARD_PERCENT) {
        scene.zap(RED_LEFT);
        scene.step();
        assert_eq!(scene.wounds(RED_LEFT), [(C, (19 * percent / 100) as i16)]);
    }
}
