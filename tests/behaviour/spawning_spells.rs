use threecrown::Side::{Blue, Red};

use crate::scene::{C, RED_RIGHT, Scene, at};
use crate::story::after;

#[test]
fn a_goblin_barrel_lands_three_goblins_round_a_tower() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Goblin Barrel", at(3500, 25500));
    scene.run_through(C + 57);

    assert_eq!(scene.made_on("Barrel Goblin"), [C + 57; 3]);
    let places: Vec<_> = scene.made("Barrel Goblin").into_iter().map(|goblin| scene.position(goblin)).collect();
    assert_eq!(places, [at(3499, 26227), at(2870, 25137), at(4127, 25137)]);
}

#[test]
fn a_royal_delivery_falls_late_with_a_shielded_recruit() {
    let mut scene = Scene::sandbox();
    let victim = scene.place(Red, "Elixir Collector", at(9500, 14500));
    scene.play(Blue, "Royal Delivery", at(9500, 11500));
    scene.run_through(C + 41);

    assert_eq!(scene.wounds_from(victim, "Royal Delivery"), [(C + 41, 384)]);
    assert_eq!(scene.made_on("Royal Recruit"), [C + 41]);
    let recruit = scene.unit(scene.made("Royal Recruit")[0]);
    assert_eq!((recruit.position(), recruit.shield().0), (at(9500, 11500), 240));
}

#[test]
fn a_graveyard_raises_twelve_skeletons_on_a_fixed_schedule() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Graveyard", at(9500, 20500));
    scene.run_to(C + 220);

    assert_eq!(scene.made_on("Skeleton"), after(C, [44, 54, 66, 76, 88, 98, 110, 120, 130, 142, 152, 164]));
    assert_eq!(scene.made_at("Skeleton")[..3], [at(13000, 20500), at(12000, 23000), at(9501, 17000)]);
}

#[test]
fn a_graveyard_turns_with_its_side_and_half_and_stays_inside_the_arena() {
    let mut scene = Scene::sandbox();
    scene.play(Red, "Graveyard", at(3500, 6500));
    scene.run_through(C + 66);
    assert_eq!(scene.made_at("Skeleton"), [at(250, 6500), at(1000, 4000), at(3500, 10000)]);
}

#[test]
fn a_graveyard_s_skeleton_cannot_be_targeted_for_its_first_seven_ticks() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Graveyard", at(9500, 20500));
    let birth = scene.run_until(|s| s.population() == 1);
    let skeleton = scene.made("Skeleton")[0];
    assert_eq!(scene.run_until(|s| s.targets(RED_RIGHT, skeleton)), birth + 7);
}
