use threecrown::Side::{Blue, Red};

use crate::scene::{C, Scene, at};
use crate::story::after;

#[test]
fn each_spawner_keeps_its_schedule() {
    let schedules: [(_, _, &[i16]); 5] = [
        ("Tombstone", "Skeleton", &[19, 28, 98, 108, 178, 188]),
        ("Barbarian Hut", "Barbarian", &[19, 28, 38, 318, 328, 338]),
        ("Witch", "Skeleton", &[38, 38, 38, 38, 178, 178, 178, 178]),
        ("Night Witch", "Bat", &[38, 38, 138, 138]),
        ("Furnace", "Fire Spirit", &[38, 138, 238]),
    ];
    for (card, unit, ticks) in schedules {
        let mut scene = Scene::sandbox();
        scene.play(Blue, card, at(9500, 8500));
        scene.run_through(C + ticks.last().unwrap());
        assert_eq!(scene.made_on(unit), after(C, ticks.iter().copied()), "{card}");
    }
}

#[test]
fn a_stun_stops_a_spawner_s_timer_and_a_rage_speeds_it() {
    for (side, spell, cast, ticks) in [(Red, "Zap", 50, [19, 28, 108, 118]), (Blue, "Rage", 20, [19, 28, 83, 90])] {
        let mut scene = Scene::sandbox();
        scene.play(Blue, "Tombstone", at(9500, 8500));
        scene.run_to(C + cast);
        scene.play(side, spell, at(9500, 8500));
        scene.run_through(C + 120);
        assert_eq!(scene.made_on("Skeleton"), after(C, ticks), "{spell}");
    }
}

#[test]
fn a_spawned_unit_appears_in_front_and_takes_a_step_at_once() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Tombstone", at(9500, 8500));
    scene.run_through(C + 19);
    assert_eq!(scene.made_at("Skeleton"), [at(9500, 10000)]);
    assert_eq!(scene.position(scene.made("Skeleton")[0]), at(9563, 10064));
}

#[test]
fn a_spawner_by_the_river_puts_its_unit_to_the_side() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Tombstone", at(6500, 13500));
    scene.run_through(C + 19);
    assert_eq!(scene.made_at("Skeleton"), [at(5000, 13500)]);
}

#[test]
fn a_witch_s_skeletons_ring_the_place_that_she_has_stepped_to() {
    let mut scene = Scene::sandbox();
    let witch = scene.play(Blue, "Witch", at(9500, 9500));
    scene.run_through(C + 38);
    let ring = [at(0, -2000), at(-2000, 0), at(0, 2000), at(2000, 0)];
    assert_eq!(scene.made_at("Skeleton"), ring.map(|offset| scene.position(witch) + offset));
}

#[test]
fn a_goblin_hut_spawns_to_either_side_of_an_enemy_in_turn() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Goblin Hut", at(9500, 12500));
    scene.play(Red, "Elixir Collector", at(9500, 18500));
    scene.run_through(C + 151);

    assert_eq!(scene.made_on("Spear Goblin"), after(C, [20, 63, 107, 151]));
    assert_eq!(scene.made_at("Spear Goblin")[..2], [at(9910, 13627), at(9090, 13627)]);
}

#[test]
fn a_goblin_hut_sleeps_until_an_enemy_is_near() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Goblin Hut", at(9500, 12500));
    scene.run_to(C + 100);
    scene.play(Red, "Golem", at(9500, 18500));
    scene.run_through(C + 144);
    assert_eq!(scene.made_on("Spear Goblin"), after(C, [100, 144]));
}

#[test]
fn a_goblin_hut_keeps_the_aim_that_it_took_when_the_last_one_died() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Goblin Hut", at(9500, 10500));
    let first = scene.place_with_hp(Red, "Elixir Collector", at(9500, 14000), 150);
    scene.place(Red, "Elixir Collector", at(14500, 10500));
    scene.run_to(C + 25);
    scene.slay(first);
    scene.run_to(C + 40);
    scene.place(Red, "Elixir Collector", at(6500, 10500));
    scene.run_through(C + 63);
    assert_eq!(scene.made_at("Spear Goblin")[1], at(9500 + 1127, 10500 + 410));
}

#[test]
fn a_slow_holds_a_furnace_back_even_while_it_deploys() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Furnace", at(9500, 8500));
    scene.step();
    let golem = scene.place_with_hp(Red, "Ice Golem", at(11500, 8500), 1);
    scene.slay(golem);
    // Three ticks at 50, and then 35 a tick until the slow ends on the 50th.
    assert_eq!(scene.run_until(|s| !s.made("Fire Spirit").is_empty()), C + 53);
}

#[test]
fn an_evolved_furnace_pauses_once_as_it_sets_out() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "evo Furnace", at(3500, 1500));
    scene.run_through(C + 250);
    assert_eq!(scene.made_on("Fire Spirit"), after(C, [38, 148, 248]));
}
