//! The evolved Electro Giant's pulse.

use threecrown::Side::{Blue, Red};
use threecrown::{Placement, What};

use crate::scene::{C, DUMMY, RED_LEFT, Scene, Who, at};
use crate::story::amounts;

fn demotions(scene: &Scene, who: Who) -> Vec<i16> {
    scene.events_on(who).filter(|event| matches!(event.what, What::Demoted { .. })).map(|event| event.tick.0).collect()
}

/// He stands and strikes the dummy, whose edge is under 1090 from his centre.
fn draining() -> (Scene, Who, Who) {
    let mut scene = Scene::sandbox();
    let dummy = scene.place(Red, "Elixir Collector", DUMMY);
    let giant = scene.place(Blue, "evo Electro Giant", DUMMY - at(1900, 0));
    (scene, giant, dummy)
}

#[test]
fn a_pulse_grows_by_545_a_tick_to_six_tiles_and_comes_every_six_seconds() {
    let (mut scene, giant, dummy) = draining();
    let centre = scene.position(giant);
    // A Cannon's radius is 600.
    let [near, far, beyond] = [3300, 6590, 6610].map(|x| scene.place(Red, "Cannon", centre + at(x, 0)));
    scene.run_to(C + 130);
    assert_eq!(
        [dummy, near, far, beyond].map(|who| demotions(&scene, who)),
        [vec![C + 57], vec![C + 60], vec![C + 66], vec![]]
    );
    scene.run_to(C + 170);
    let late = scene.place(Red, "Cannon", scene.position(giant) + at(0, -3300));
    assert_eq!(scene.run_until(|s| !demotions(s, late).is_empty()), C + 180);
}

#[test]
fn a_zap_holds_the_pulse_back_even_while_he_deploys() {
    let first_pulse = |zap: bool| {
        let mut scene = Scene::sandbox();
        let dummy = scene.place(Red, "Elixir Collector", at(9500, 14500));
        let giant = scene.play(Blue, "evo Electro Giant", at(7500, 14500));
        scene.run_to(C + 3);
        if zap {
            scene.zap(giant);
        }
        scene.run_until(|s| !demotions(s, dummy).is_empty())
    };
    // The stun has ended by the time that his clock runs in its last tick.
    assert_eq!(first_pulse(true) - first_pulse(false), 9);
}

#[test]
fn a_victim_keeps_its_share_of_hit_points_and_shield() {
    let (mut scene, giant, _) = draining();
    scene.run_to(C + 55);
    let centre = scene.position(giant);
    let victim = scene.place_with_hp(Red, "Giant", centre + at(-1500, 2000), 3423);
    let guard = scene.place(Red, "Guards", centre + at(3000, 4000));
    scene.run_to(C + 67);
    assert_eq!((scene.hp(victim), scene.unit(victim).max_hp().0), (3115, 3611));
    assert_eq!(scene.unit(guard).shield().0, 233);
}

#[test]
fn a_victim_hits_as_its_new_level_does() {
    let (mut scene, giant, _) = draining();
    scene.run_to(C + 30);
    scene.place(Red, "Knight", scene.position(giant) - at(1900, 0));
    scene.run_to(C + 80);
    assert_eq!(amounts(&scene.wounds_from(giant, "Knight")), [202, 184]);
}

#[test]
fn crown_towers_friends_and_units_of_level_1_are_spared() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "evo Electro Giant", at(3500, 22_600));
    scene.run_to(C + 55);
    let friend = scene.place(Blue, "Knight", at(5500, 22_600));
    let placement = Placement { level: Some(1), ..scene.placement(Red, "Cannon", at(1000, 21_000)) };
    let lowest = Who::Placed(scene.engine.place(&mut scene.battle, &placement).unwrap());
    let other = scene.place(Red, "Cannon", at(6000, 21_000));
    scene.run_to(C + 70);
    let counts = [RED_LEFT, friend, lowest, other].map(|who| demotions(&scene, who).len());
    assert_eq!(counts, [0, 0, 0, 1]);
}
