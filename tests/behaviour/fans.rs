use itertools::Itertools;
use threecrown::Setup;
use threecrown::Side::{Blue, Red};

use crate::scene::{C, Scene, at};
use crate::story::after;

#[test]
fn a_firecracker_s_rocket_bursts_into_five_sparks() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Firecracker", at(3500, 11500));
    let golem = scene.play(Red, "Golem", at(3500, 17500));
    scene.run_to(C + 60);

    let burst = at(3499, 17499);
    let aims = [at(6151, 21738), at(4875, 22305), at(3499, 22499), at(2123, 22305), at(847, 21738)];
    assert_eq!(scene.shots("Firecracker")[0], (C + 32, at(3499, 11700), burst));
    assert_eq!(scene.shots("Firecracker")[1..], aims.map(|aim| (C + 44, burst, aim)));
    assert_eq!(scene.wounds(golem), [(C + 44, 64); 5]);
}

#[test]
fn a_firecracker_recoils_from_the_tick_of_her_shot() {
    let mut scene = Scene::sandbox();
    let firecracker = scene.play(Blue, "Firecracker", at(3500, 11500));
    scene.play(Red, "Golem", at(3500, 17500));
    scene.run_through(C + 91);

    assert_eq!([31, 32, 33].map(|tick| scene.step_on(firecracker, C + tick).y), [0, -200, -175]);
    assert_eq!(scene.attacks(firecracker), after(C, [32, 91]));
}

#[test]
fn a_hunter_s_pellets_fan_out_seven_degrees_apart() {
    let mut scene = Scene::sandbox();
    let hunter = scene.place(Blue, "Hunter", at(9000, 10000));
    scene.place(Red, "Elixir Collector", at(9000, 14500));
    scene.run_until(|s| !s.attacks(hunter).is_empty());

    let degrees = scene.shots("Hunter").into_iter().map(|(_, start, aim)| {
        assert_eq!(start, at(9000, 11000));
        f64::from(9000 - aim.x).atan2(f64::from(aim.y - 10000)).to_degrees().round() as i32
    });
    assert_eq!(degrees.collect_vec(), [0, 7, -7, 14, -14, 21, -21, 28, -28, 35]);
}

#[test]
fn a_troop_at_a_hunter_s_muzzle_takes_all_ten_pellets_at_once() {
    let mut scene = Scene::sandbox();
    let hunter = scene.place(Blue, "Hunter", at(3500, 15000));
    let golem = scene.play(Red, "Golem", at(3500, 17500));
    let launch = scene.run_until(|s| !s.attacks(hunter).is_empty());
    scene.run_through(launch + 20);
    assert_eq!(scene.wounds(golem), [(launch, 84); 10]);
}

#[test]
fn pellets_pass_over_a_victim_that_is_as_good_as_dead_and_stop_at_the_next() {
    let mut scene = Scene::sandbox();
    let hunter = scene.place(Blue, "Hunter", at(9000, 14500));
    let weak = scene.place_with_hp(Red, "Elixir Collector", at(9000, 17000), 100);
    let [next, last] = [18500, 20000].map(|y| scene.place(Red, "Elixir Collector", at(9000, y)));
    let launch = scene.run_until(|s| !s.attacks(hunter).is_empty());
    scene.run_through(launch + 20);

    assert_eq!(scene.death(weak), Some(launch));
    assert!((1..=8).contains(&scene.wounds(next).len()), "{:?}", scene.wounds(next));
    assert_eq!(scene.wounds(last), []);
}

#[test]
fn the_delays_of_pellets_follow_from_the_seed() {
    let volley = |seed| {
        let mut scene = Scene::open(Setup::sandbox().seed(seed));
        scene.place(Blue, "Hunter", at(9000, 10000));
        let victim = scene.place(Red, "Elixir Collector", at(9000, 14500));
        scene.run_to(C + 45);
        scene.wounds_from(victim, "Hunter")
    };
    assert_eq!(volley(1), volley(1));
    assert!((1..5).map(volley).unique().count() > 1);
}

#[test]
fn a_pellet_hits_only_one_of_those_that_it_touches() {
    let mut scene = Scene::sandbox();
    let hunter = scene.place(Blue, "Hunter", at(9000, 12000));
    let pair = [8500, 9500].map(|x| scene.place(Red, "Elixir Collector", at(x, 14000)));
    scene.run_until(|s| !s.attacks(hunter).is_empty());
    assert_eq!(pair.map(|victim| scene.wounds(victim).len()), [10, 0]);
}
