use threecrown::Side::{Blue, Red};
use threecrown::{Point, Side};

use crate::scene::{BLUE_LEFT, C, RED_LEFT, RED_RIGHT, Scene, at};

type Formation = (&'static str, &'static [(i32, i32)]);

/// Offsets for a play on the player's own left half.
#[rustfmt::skip]
const ON_FOOT: [Formation; 8] = [
    ("Archers", &[(500, 0), (-500, 0)]),
    ("Elite Barbarians", &[(700, 0), (-700, 0)]),
    ("Skeletons", &[(0, 577), (-499, -288), (499, -288)]),
    ("Spear Goblins", &[(0, 923), (-799, -461), (799, -461)]),
    ("Goblins", &[(-761, -761), (-761, 761), (761, 761), (761, -761)]),
    ("Barbarians", &[(0, 1311), (1246, 404), (770, -1060), (-770, -1060), (-1246, 404)]),
    ("Goblin Gang", &[(999, 577), (0, 1154), (-999, 577), (-999, -577), (0, -1154), (999, -577)]),
    ("Skeleton Army", &[
        (0, 0), (-563, -1266), (-2061, -1855), (-878, -285), (-2297, 241), (-400, 231), (-1087, 1495), (0, 0),
        (288, 1357), (1630, 2243), (800, 462), (2297, 241), (439, -142), (1374, -1236), (0, 0),
    ]),
];

const FLYING: [Formation; 4] = [
    ("Skeleton Dragons", &[(1500, 0), (-1500, 0)]),
    ("Minions", &[(0, 577), (-499, -288), (499, -288)]),
    ("Bats", &[(993, 993), (1251, -638), (-219, -1387), (-1387, -219), (-638, 1251)]),
    ("Minion Horde", &[(0, -1341), (-1161, -670), (-1161, 670), (0, 1341), (1161, 670), (1161, -670)]),
];

fn birthplaces(side: Side, card: &str, tap: Point) -> Vec<Point> {
    let mut scene = Scene::sandbox();
    scene.play(side, card, tap);
    scene.step();
    scene.birthplaces()
}

#[test]
fn every_formation_is_mirrored_by_half_and_turned_by_side() {
    // The side, the tap, the signs of an offset's axes, and the nudge that ground troops get.
    let quarters = [
        (Blue, at(5500, 10500), (1, 1), at(-1, 0)),
        (Blue, at(12500, 10500), (-1, 1), at(0, 0)),
        (Red, at(12500, 21500), (-1, -1), at(0, -1)),
        (Red, at(5500, 21500), (1, -1), at(-1, -1)),
    ];
    for (side, tap, (across, along), nudge) in quarters {
        for (formations, centre) in [(&ON_FOOT[..], tap + nudge), (&FLYING[..], tap)] {
            for (card, offsets) in formations {
                let expected: Vec<_> = offsets.iter().map(|(x, y)| centre + at(x * across, y * along)).collect();
                assert_eq!(birthplaces(side, card, tap), expected, "{side} {card} at {tap:?}");
            }
        }
    }
}

#[test]
fn members_are_held_back_at_the_bank() {
    assert_eq!(birthplaces(Blue, "Skeletons", at(3500, 14500)), [at(3499, 14500), at(3000, 14212), at(3998, 14212)]);
}

#[test]
fn members_are_kept_250_inside_the_arena() {
    assert_eq!(birthplaces(Blue, "Archers", at(17500, 10500)), [at(17000, 10500), at(17750, 10500)]);
}

#[test]
fn goblins_appear_together_and_become_active_four_ticks_apart() {
    let mut scene = Scene::sandbox();
    let goblins = scene.play(Blue, "Goblins", at(9500, 10500));
    assert_eq!(scene.watch(Scene::population), [4]);

    let last_idle_ticks =
        [0, 1, 2, 3].map(|member| scene.run_until(|s| !s.unit(goblins.member(member)).is_deploying()));
    assert_eq!(last_idle_ticks, [C + 19, C + 23, C + 27, C + 31]);
}

#[test]
fn a_member_that_is_still_waiting_cannot_be_hurt() {
    let mut scene = Scene::sandbox();
    let goblins = scene.play(Blue, "Goblins", at(9500, 10500));
    scene.run_to(C + 7);
    scene.play(Red, "Zap", at(9500, 10500));
    scene.step();
    assert_eq!([0, 1, 2, 3].map(|member| scene.hp(goblins.member(member))), [10, 10, 202, 202]);
}

#[test]
fn archers_played_in_the_middle_split_between_the_lanes() {
    for x in [8500, 9500] {
        let mut scene = Scene::sandbox();
        let archers = scene.play(Blue, "Archers", at(x, 500));
        scene.step();
        let mut pair = [archers, archers.member(1)];
        pair.sort_by_key(|&archer| scene.position(archer).x);

        scene.run_until(|s| s.targets(pair[0], RED_LEFT) && s.targets(pair[1], RED_RIGHT));
    }
}

#[test]
fn members_may_start_past_the_bank_where_the_enemy_tower_has_fallen() {
    let mut scene = Scene::sandbox();
    scene.fell(&[BLUE_LEFT]);
    scene.play(Red, "Skeletons", at(3500, 17500));
    scene.step();
    assert_eq!(scene.birthplaces()[0], at(3499, 17500 - 577 - 1));
}
