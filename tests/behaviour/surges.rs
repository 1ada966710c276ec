//! The hero Electro Wizard's button.

use threecrown::Side::{Blue, Red};

use crate::scene::{C, DUMMY, RED_LEFT, Scene, at};
use crate::story::{after, amounts};

const P: i16 = C + 20;

#[test]
fn he_strikes_every_10_ticks_for_three_seconds_and_then_rests_for_half_of_one() {
    let mut scene = Scene::sandbox();
    let golem = scene.place(Red, "Golem", at(3500, 14_000));
    let wizard = scene.place(Blue, "hero Electro Wizard", at(7500, 11_000));
    scene.run_to(P);
    scene.press(Blue, "Electro Wizard");
    scene.run_to(P + 65);
    let surge: Vec<_> = scene.attacks(wizard).into_iter().filter(|&tick| tick >= P).collect();
    // Recordings have the first on P + 22, when each surge swing still began with a wait of 10 ticks. Here the cast
    // ends 300 ms before he has loaded again, which costs one tick more.
    assert_eq!(surge, after(P, [13, 23, 33, 43, 53, 63]));
    assert_eq!(amounts(&scene.wounds_from(golem, "Electro Wizard"))[2..], [128; 12]);

    let attacking = scene.watch::<_, 11>(|s| s.unit(wizard).is_attacking());
    assert_eq!(attacking.iter().position(|&attacks| attacks), Some(10));
    scene.run_until(|s| s.attacks(wizard).last() > surge.last());
    assert_eq!(amounts(&scene.wounds_from(golem, "Electro Wizard")).last(), Some(&117));
}

#[test]
fn a_surge_bolt_stuns_for_600_ms_and_deals_half_to_a_tower() {
    let mut scene = Scene::sandbox();
    let wizard = scene.place(Blue, "hero Electro Wizard", at(3500, 20_000));
    scene.press(Blue, "Electro Wizard");
    scene.run_until(|s| s.attacks(wizard).len() == 1);
    let last = scene.slay(wizard);
    assert_eq!(amounts(&scene.wounds_from(RED_LEFT, "Electro Wizard")), [64, 64]);
    assert_eq!(scene.run_until(|s| !s.unit(RED_LEFT).is_stunned()), last - 1 + 12);
}

#[test]
fn only_in_a_surge_does_the_second_bolt_keep_to_its_victim() {
    for (press, second_bolts) in [(true, [2, 0]), (false, [1, 1])] {
        let mut scene = Scene::sandbox();
        let (wizard, _) = scene.face_dummy("hero Electro Wizard", 3500);
        let first = scene.place(Red, "Elixir Collector", DUMMY - at(8500, 0));
        if press {
            scene.press(Blue, "Electro Wizard");
        }
        scene.run_until(|s| s.attacks(wizard).len() == 1);
        let nearer = scene.place(Red, "Elixir Collector", DUMMY - at(3500, -4200));
        scene.run_until(|s| s.attacks(wizard).len() == 2);
        assert_eq!([first, nearer].map(|who| scene.wounds_from(who, "Electro Wizard").len()), second_bolts);
    }
}

#[test]
fn with_no_target_near_he_walks_through_his_rest() {
    let mut scene = Scene::sandbox();
    let wizard = scene.place(Blue, "hero Electro Wizard", at(3500, 9000));
    scene.press(Blue, "Electro Wizard");
    scene.run_to(C + 76);
    scene.assert_pace(wizard, C + 65..=C + 74, 90);
}
