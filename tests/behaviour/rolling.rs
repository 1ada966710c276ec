use threecrown::Side::{Blue, Red};

use crate::scene::{BLUE_LEFT, C, RED_LEFT, Scene, at};
use crate::story::amounts;

#[test]
fn the_log_hits_what_its_box_overlaps_on_the_ground_once() {
    let mut scene = Scene::sandbox();
    let [touched, missed] = [12449, 12450].map(|x| scene.place(Red, "Elixir Collector", at(x, 19000)));
    let hound = scene.play(Red, "Lava Hound", at(9500, 17500));
    scene.play(Blue, "The Log", at(9500, 14500));
    scene.run_to(C + 70);

    let taken = [touched, missed, hound].map(|victim| amounts(&scene.wounds_from(victim, "The Log")));
    assert_eq!(taken, [vec![268], vec![], vec![]]);
}

#[test]
fn the_log_throws_even_a_golem_away_from_its_centre() {
    let mut scene = Scene::sandbox();
    let golem = scene.play(Red, "Golem", at(10500, 18500));
    scene.play(Blue, "The Log", at(9500, 14500));
    let hit = scene.run_until(|s| !s.wounds(golem).is_empty());

    assert_eq!(scene.pushes(golem), [hit]);
    let step = scene.stride(golem);
    assert!(step.x > 50 && step.y > 50, "{step:?}");
}

#[test]
fn the_log_touches_nothing_until_it_lands() {
    let mut scene = Scene::sandbox();
    let [under, on] = [9500, 12500].map(|y| scene.place(Red, "Elixir Collector", at(9500, y)));
    scene.play(Blue, "The Log", at(9500, 12500));
    scene.run_to(C + 30);
    assert_eq!([under, on].map(|victim| scene.wounds_from(victim, "The Log")), [vec![], vec![(C + 8, 268)]]);
}

#[test]
fn a_barbarian_barrel_leaves_its_barbarian_where_it_stops() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Barbarian Barrel", at(3500, 10500));
    scene.run_to(C + 55);

    assert_eq!((scene.made_on("Barbarian"), scene.made_at("Barbarian")), (vec![C + 31], vec![at(3500, 15000)]));
    let barbarian = scene.made("Barbarian")[0];
    scene.assert_pace(barbarian, C + 32..=C + 51, 0);
    scene.assert_pace(barbarian, C + 52..=C + 52, 60);
}

#[test]
fn a_tower_that_the_log_only_touches_is_hit_on_its_high_side_alone() {
    // Either Log's front edge is on the tower's square 47 ticks into its roll.
    for (side, y, tower, tick) in [(Blue, 14500, RED_LEFT, C + 56), (Red, 17500, BLUE_LEFT, C + 55)] {
        let mut scene = Scene::sandbox();
        scene.play(side, "The Log", at(3500, y));
        scene.run_to(C + 70);
        assert_eq!(scene.wounds(tower), [(tick, 35)], "{side}");
    }
}

#[test]
fn a_tesla_that_rises_under_the_log_is_not_hit() {
    let mut scene = Scene::sandbox();
    let tesla = scene.play(Red, "Tesla", at(9000, 19000));
    scene.run_to(C + 60);
    scene.play(Blue, "The Log", at(9500, 14500));
    // The Log meets its square after 17 steps, and has passed it after 28.
    scene.run_through(C + 60 + 8 + 18);
    scene.place(Blue, "Knight", at(9000, 14000));
    scene.run_until(|s| !s.attacks(tesla).is_empty());
    assert_eq!(scene.wounds_from(tesla, "The Log"), []);
}
