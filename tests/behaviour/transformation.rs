use threecrown::Side::{Blue, Red};

use crate::scene::{C, Scene, Who, at};

fn is(scene: &Scene, who: Who, kind: &str) -> bool {
    scene.unit(who).kind() == scene.kind(kind)
}

#[test]
fn a_cannon_cart_at_half_stops_and_starts_to_decay() {
    let mut scene = Scene::sandbox();
    let cart = scene.place_with_hp(Blue, "Cannon Cart", at(9500, 10500), 1000);
    scene.zap(cart);
    let states = scene.watch(|s| (is(s, cart, "Stopped Cannon Cart"), s.hp(cart)));
    assert_eq!(states, [(false, 808), (true, 808), (true, 805), (true, 802)]);

    scene.run_through(C + 40);
    scene.assert_pace(cart, C + 1..=C + 40, 0);
    assert_eq!(scene.unit(cart).max_hp().0, 1809);
}

#[test]
fn a_cannon_cart_just_over_half_rolls_on() {
    for (left, has_stopped) in [(905, false), (904, true)] {
        let mut scene = Scene::sandbox();
        let cart = scene.place_with_hp(Blue, "Cannon Cart", at(9500, 10500), left + 192);
        scene.zap(cart);
        scene.run_to(C + 5);
        assert_eq!(is(&scene, cart, "Stopped Cannon Cart"), has_stopped, "with {left}");
    }
}

#[test]
fn a_goblin_demolisher_changes_with_no_death_blast_and_then_runs_at_a_building() {
    let mut scene = Scene::sandbox();
    let demolisher = scene.place_with_hp(Blue, "Goblin Demolisher", at(9500, 11500), 800);
    let building = scene.place(Red, "Elixir Collector", at(9500, 14500));
    scene.zap(demolisher);
    assert_eq!(scene.run_until(|s| is(s, demolisher, "Charging Goblin Demolisher")), C + 3);

    let death = scene.run_until(|s| !s.is_alive(demolisher));
    scene.step();
    scene.assert_pace(demolisher, C + 12..=C + 15, 120);
    assert_eq!(scene.wounds_from(building, "Goblin Demolisher"), [(death + 1, 404)]);
}

#[test]
fn a_cannon_cart_rolls_one_more_step_before_it_stops() {
    let mut scene = Scene::sandbox();
    let cart = scene.place_with_hp(Blue, "Cannon Cart", at(9500, 10500), 1000);
    scene.play(Red, "Arrows", at(9500, 11500));
    let hit = scene.run_until(|s| s.hp(cart) < 905);
    scene.run_through(hit + 2);
    scene.assert_pace(cart, hit + 1..=hit + 1, 60);
    scene.assert_pace(cart, hit + 2..=hit + 2, 0);
}
