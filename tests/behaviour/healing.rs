use threecrown::Side::{Blue, Red};

use crate::scene::{C, Scene, at};
use crate::story::each;

#[test]
fn a_battle_healer_s_arrival_heals_her_own_troops_but_no_healer_building_or_enemy() {
    let mut scene = Scene::sandbox();
    let others =
        [(Blue, "Giant", 7500), (Blue, "Battle Healer", 11500), (Blue, "Elixir Collector", 9500), (Red, "Giant", 9500)];
    let others = others.map(|(side, card, x)| scene.place_with_hp(side, card, at(x, 12500), 900));
    scene.play(Blue, "Battle Healer", at(9500, 10500));
    scene.run_through(C + 20);
    assert_eq!(others.map(|who| scene.heals(who)), [each(50, C, [4, 9, 14, 19]), vec![], vec![], vec![]]);
}

#[test]
fn a_heal_leaves_a_troop_on_its_route() {
    let mut scene = Scene::sandbox();
    let giant = scene.place_with_hp(Blue, "Giant", at(7500, 10500), 900);
    scene.step();
    scene.play(Blue, "Battle Healer", at(9500, 10500));
    assert_eq!(scene.watch(|s| s.unit(giant).route().count() > 0), [true; 20]);
    assert!(!scene.heals(giant).is_empty());
}

#[test]
fn each_hit_of_a_battle_healer_heals_those_around_her() {
    let mut scene = Scene::sandbox();
    scene.place(Red, "Elixir Collector", at(9000, 14500));
    let healer = scene.place(Blue, "Battle Healer", at(8000, 13000));
    scene.run_to(C + 1);
    let giant = scene.place_with_hp(Blue, "Giant", at(10000, 13000), 1000);
    let hit = scene.run_until(|s| !s.attacks(healer).is_empty());
    scene.run_through(hit + 25);
    assert_eq!(scene.heals(giant), each(25, hit, [6, 11, 16, 21]));
}

#[test]
fn a_heal_spirit_heals_round_where_it_lands_up_to_full_hit_points() {
    let mut scene = Scene::sandbox();
    let victim = scene.place(Red, "Elixir Collector", at(9000, 14500));
    scene.place(Blue, "Heal Spirit", at(7000, 13000));
    let giant = scene.place_with_hp(Blue, "Giant", at(10000, 13000), 3968 - 350);
    let landing = scene.run_until(|s| !s.wounds_from(victim, "Heal Spirit").is_empty());
    scene.run_through(landing + 25);

    assert_eq!(scene.heals(giant), [(landing + 6, 100), (landing + 11, 100), (landing + 16, 100), (landing + 21, 50)]);
}

#[test]
fn a_heal_lands_before_the_damage_of_its_tick() {
    let mut scene = Scene::sandbox();
    let knight = scene.play(Blue, "Knight", at(7500, 10500));
    scene.play(Blue, "Battle Healer", at(9500, 10500));
    scene.run_to(C + 4);
    scene.zap(knight);
    assert_eq!(scene.watch(|s| s.hp(knight)), [1574, 1574, 1574, 1574, 1574, 1624]);
}
