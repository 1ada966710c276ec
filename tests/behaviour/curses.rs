use threecrown::Side::{Blue, Red};

use crate::scene::{C, Scene, at};

#[test]
fn a_mother_witch_s_shot_that_kills_still_makes_her_a_hog() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "Mother Witch", at(9500, 14500));
    let skeleton = scene.place(Red, "Skeletons", at(9500, 20500));
    let death = scene.run_until(|s| !s.is_alive(skeleton));

    assert_eq!(scene.made_on("Cursed Hog"), [death]);
    assert_eq!(scene.made_at("Cursed Hog"), [scene.position_after(skeleton, death) + at(0, -1100)]);
    assert_eq!(scene.unit(scene.made("Cursed Hog")[0]).side(), Blue);
}

#[test]
fn a_troop_that_dies_in_a_goblin_curse_leaves_a_goblin_for_the_caster() {
    let mut scene = Scene::sandbox();
    let knight = scene.play(Red, "Knight", at(9500, 20500));
    scene.play(Blue, "Goblin Curse", at(9500, 20500));
    scene.run_to(C + 5);
    let death = scene.slay(knight);

    assert_eq!((scene.made_on("Goblin"), scene.made_at("Goblin")), (vec![death], vec![at(9500, 20499)]));
    assert_eq!(scene.unit(scene.made("Goblin")[0]).side(), Blue);
}

#[test]
fn buildings_and_troops_that_carry_others_cannot_be_cursed() {
    for card in ["Cannon", "Golem", "Lava Hound", "Battle Ram", "Skeleton Barrel", "Cannon Cart", "Elixir Golem"] {
        let mut scene = Scene::sandbox();
        let victim = scene.play(Red, card, at(9500, 20500));
        scene.play(Blue, "Goblin Curse", at(9500, 20500));
        scene.run_to(C + 5);
        scene.slay(victim);
        assert!(scene.made("Goblin").is_empty(), "{card}");
    }
}

#[test]
fn two_different_curses_leave_a_unit_each() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "Mother Witch", at(9500, 14500));
    let giant = scene.play(Red, "Giant", at(9500, 19500));
    scene.play(Blue, "Goblin Curse", at(9500, 19500));
    scene.run_until(|s| !s.wounds_from(giant, "Mother Witch").is_empty());
    let death = scene.slay(giant);
    assert_eq!([scene.made_on("Goblin"), scene.made_on("Cursed Hog")], [[death], [death]]);
}

#[test]
fn a_cursed_troop_that_spends_itself_leaves_nothing() {
    for game in ["16.635", "15.535"] {
        let mut scene = Scene::sandbox_at(game);
        let collector = scene.place(Blue, "Elixir Collector", at(9500, 18500));
        let breaker = scene.place(Red, "Wall Breakers", at(9500, 22500));
        scene.play(Blue, "Goblin Curse", at(9500, 20500));
        scene.run_until(|s| !s.is_alive(breaker));
        scene.run_to(scene.frame() + 3);
        assert!(!scene.wounds_from(breaker, "Goblin Curse").is_empty(), "{game}");
        assert!(scene.wounds(collector).iter().any(|wound| wound.1 > 100), "{game}");
        assert!(scene.made("Goblin").is_empty(), "{game}");
    }
}
