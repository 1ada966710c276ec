use threecrown::Side::{Blue, Red};

use crate::scene::{C, Scene, at};
use crate::story::{after, amounts};

#[test]
fn every_third_attack_of_an_enchanted_troop_deals_220_more() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Rune Giant", at(3500, 9500));
    scene.play(Blue, "Musketeer", at(3500, 12500));
    scene.run_to(C + 35);
    let golem = scene.play(Red, "Golem", at(3500, 17500));
    scene.run_until(|s| s.wounds_from(golem, "Musketeer").len() == 6);
    assert_eq!(amounts(&scene.wounds_from(golem, "Musketeer")), [217, 217, 437, 217, 217, 437]);
}

#[test]
fn a_rune_giant_enchants_the_two_nearest_and_replaces_one_that_dies() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Rune Giant", at(9500, 9500));
    let friends = [("P.E.K.K.A", at(7500, 9500)), ("Giant", at(9500, 12500)), ("Knight", at(14500, 10500))];
    let friends = friends.map(|(card, tap)| scene.play(Blue, card, tap));
    scene.run_to(C + 50);
    assert_eq!(friends.map(|friend| scene.unit(friend).statuses().count()), [1, 1, 0]);

    scene.slay(friends[0]);
    scene.run_to(C + 130);
    assert_eq!(scene.shots("Rune Giant").iter().map(|shot| shot.0).collect::<Vec<_>>(), after(C, [27, 27, 108]));
    assert_eq!(scene.unit(friends[2]).statuses().count(), 1);
}

#[test]
fn an_enchantment_outlasts_the_rune_giant_by_half_a_second() {
    let mut scene = Scene::sandbox();
    let giant = scene.play(Blue, "Rune Giant", at(9500, 9500));
    let friend = scene.play(Blue, "P.E.K.K.A", at(3500, 9500));
    scene.run_to(C + 50);
    let death = scene.slay(giant);
    assert_eq!(scene.run_until(|s| s.unit(friend).statuses().count() == 0), death + 10);
}

#[test]
fn a_rune_giant_who_enchants_in_mid_attack_drops_his_swing_since_16_635() {
    for (game, gap) in [("16.635", 43), ("15.535", 30)] {
        let mut scene = Scene::sandbox_at(game);
        let (giant, _) = scene.face_dummy("Rune Giant", 2500);
        let hit = scene.run_until(|s| s.attacks(giant).len() == 1);
        // The bolt leaves 20 ticks after his hit. He rests for 13 more, and a loaded swing takes 10.
        scene.run_to(hit + 13);
        scene.place(Blue, "Golem", at(3500, 10_000));
        assert_eq!(scene.run_until(|s| s.attacks(giant).len() == 2) - hit, gap, "{game}");
    }
}

#[test]
fn a_rune_giant_enchants_again_sooner_under_rage() {
    let wait = |is_raged: bool| {
        let mut scene = Scene::sandbox_at("15.535");
        let giant = scene.play(Blue, "Rune Giant", at(9500, 5500));
        scene.play(Blue, "P.E.K.K.A", at(5500, 9500));
        if is_raged {
            scene.play(Blue, "Rage", at(9500, 6500));
        }
        let first = scene.run_until(|s| s.shots("Rune Giant").len() == 1);
        scene.play(Blue, "Giant", scene.position(giant) + at(3000, 0));
        scene.run_until(|s| s.shots("Rune Giant").len() == 2) - first
    };
    // In the game only the rest, 60 of the 68 ticks, is quickened, to 47. Here the other 8 are too.
    assert_eq!(wait(false), 68);
    assert!(wait(true).abs_diff(47 + 8) <= 3);
}
