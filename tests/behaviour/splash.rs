use threecrown::Side::{Blue, Red};

use crate::scene::{C, Scene, at};

#[test]
fn a_valkyrie_hits_every_ground_enemy_that_overlaps_the_circle_round_her() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "Valkyrie", at(9000, 12000));
    // Her circle's radius is 2000, and a Cannon's is 600.
    let hit = [scene.place(Red, "Cannon", at(9000, 13500)), scene.place(Red, "Cannon", at(6401, 12000))];
    let spared = [
        scene.place(Red, "Cannon", at(11600, 12000)),
        scene.place(Red, "Baby Dragon", at(9000, 11000)),
        scene.place(Blue, "Cannon", at(9000, 10500)),
    ];
    scene.run_through(C + 1);

    assert_eq!(hit.map(|victim| scene.wounds(victim)), [[(C + 1, 266)]; 2]);
    assert_eq!(spared.map(|other| scene.wounds(other).len()), [0; 3]);
}

#[test]
fn a_wizards_fire_deals_full_damage_all_round_its_target() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "Wizard", at(9000, 12000));
    // The splash's radius is 1500.
    let cannons = [9000, 9000 - 2099, 9000 + 2100].map(|x| scene.place(Red, "Cannon", at(x, 17500)));
    let landing = scene.run_until(|s| !s.wounds(cannons[0]).is_empty());

    assert_eq!(cannons.map(|cannon| scene.wounds(cannon)), [vec![(landing, 304)], vec![(landing, 304)], vec![]]);
}

#[test]
fn a_splash_reaches_flyers_only_if_its_attacker_can() {
    for (shooter, hits) in [("Wizard", 1), ("Bomber", 0)] {
        let mut scene = Scene::sandbox();
        scene.place(Blue, shooter, at(9500, 13500));
        let cannon = scene.place(Red, "Cannon", at(9500, 17600));
        let dragon = scene.play(Red, "Baby Dragon", at(9500, 19500));
        scene.run_until(|s| !s.wounds(cannon).is_empty());
        assert_eq!(scene.wounds(dragon).len(), hits, "{shooter}");
    }
}
