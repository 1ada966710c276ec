use threecrown::Side::{Blue, Red};
use threecrown::What;

use crate::scene::{C, RED_KING, Scene, at};
use crate::story::{after, each, gaps};

#[test]
fn a_raged_musketeer_shoots_sooner_and_faster() {
    let mut scene = Scene::sandbox();
    let musketeer = scene.play(Blue, "Musketeer", at(3500, 12500));
    scene.play(Red, "Golem", at(3500, 17500));
    scene.play(Blue, "Rage", at(3500, 11500));
    scene.run_through(C + 92);
    assert_eq!(scene.attacks(musketeer), after(C, [30, 46, 61, 76, 92]));
}

#[test]
fn a_knight_slowed_by_an_ice_wizard_hits_every_34_ticks() {
    let mut scene = Scene::sandbox();
    let knight = scene.place(Blue, "Knight", at(9000, 17500));
    scene.place(Red, "Elixir Collector", at(11000, 17500));
    scene.place(Red, "Ice Wizard", at(5000, 17500));
    scene.run_until(|s| s.attacks(knight).len() == 4);
    assert!(gaps(&scene.attacks(knight))[1..].iter().all(|gap| (34..=35).contains(gap)), "{:?}", scene.attacks(knight));
}

#[test]
fn only_the_strongest_slow_and_the_strongest_boost_count() {
    let mixes: [(&[_], _); 4] = [
        (&[(Red, "Poison"), (Red, "Earthquake")], 30),
        (&[(Red, "Poison"), (Red, "Goblin Curse")], 51),
        (&[(Blue, "Rage"), (Blue, "Rage")], 78),
        (&[(Blue, "Rage"), (Red, "Earthquake")], 39),
    ];
    for (spells, speed) in mixes {
        let mut scene = Scene::sandbox();
        let knight = scene.play(Blue, "Knight", at(3500, 10500));
        for &(side, spell) in spells {
            scene.play(side, spell, at(3500, 11500));
        }
        scene.run_through(C + 40);
        scene.assert_pace(knight, C + 20..=C + 40, speed);
    }
}

#[test]
fn a_renewed_status_lasts_the_longer_of_its_two_times_and_not_their_sum() {
    for (first, second, end) in [("Zap", "Zap", 15), ("Freeze", "Zap", 70), ("Freeze", "Freeze", 75)] {
        let mut scene = Scene::sandbox();
        let knight = scene.play(Blue, "Knight", at(9500, 10500));
        scene.play(Red, first, at(9500, 10500));
        scene.run_to(C + 5);
        scene.play(Red, second, at(9500, 10500));
        assert_eq!(scene.run_until(|s| !s.unit(knight).is_stunned()), C + end, "{first}, then {second}");
    }
}

#[test]
fn a_snowball_slows_for_three_seconds() {
    let mut scene = Scene::sandbox();
    let pekka = scene.play(Blue, "P.E.K.K.A", at(3500, 9500));
    scene.play(Red, "Giant Snowball", at(3500, 9500));
    let hit = scene.run_until(|s| !s.wounds(pekka).is_empty());
    scene.run_through(hit + 61);

    scene.assert_pace(pekka, hit + 1..=hit + 60, 31);
    scene.assert_pace(pekka, hit + 61..=hit + 61, 45);
}

#[test]
fn a_pulse_is_an_ordinary_hit_that_wakes_a_king() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Poison", at(9500, 29500));
    scene.run_to(C + 200);

    assert_eq!(scene.wounds(RED_KING), each(21, C, (25..=165).step_by(20)));
    assert!(scene.events_on(RED_KING).any(|event| event.what == What::Woke));
}
