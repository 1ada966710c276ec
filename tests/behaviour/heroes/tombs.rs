//! The hero Tombstone. The ticks and points are those of recordings of the game.

use threecrown::Point;
use threecrown::Side::{Blue, Red};

use crate::scene::{C, Scene, Who, at};

const P: i16 = C + 30;
const TOMB: Point = at(14_500, 11_500);

/// The tomb and its sleeping monster, at frame `P`.
fn tomb_and_monster(scene: &mut Scene) -> (Who, Who) {
    let tomb = scene.play(Blue, "hero Tombstone", TOMB);
    scene.run_to(P);
    (tomb, tomb.member(1))
}

/// Whether a troop that sets out now from behind the tomb would walk over its place.
fn is_passable(scene: &mut Scene) -> bool {
    let before = scene.battle;
    let giant = scene.place(Blue, "Giant", TOMB - at(0, 2500));
    scene.engine.advance(&mut scene.battle, 1);
    let crosses = scene.unit(giant).route().any(|cell| (cell.centre() - TOMB).longer_axis().0 < 1000);
    scene.battle = before;
    crosses
}

#[test]
fn the_monster_rises_whole_and_its_tomb_pushes_it_aside_and_dies() {
    for (game, steps) in [("16.635", 2), ("15.535", 1)] {
        let mut scene = Scene::sandbox_at(game);
        let (tomb, monster) = tomb_and_monster(&mut scene);
        scene.press(Blue, "Tombstone");
        scene.run_through(P + 39);
        assert_eq!((scene.hp(monster), scene.death(tomb)), (4224, Some(P + 2)), "{game}");
        assert_eq!(scene.position(monster), TOMB - at(106 * steps, 106 * steps), "{game}");
        assert_eq!(scene.made_on("Skeleton").iter().filter(|&&tick| tick == P + 2).count(), 4);
        scene.step();
        scene.assert_pace(monster, P + 40..=P + 40, 60);
    }
}

#[test]
fn a_rising_monster_swings_and_deals_nothing() {
    let mut scene = Scene::sandbox();
    let (_, monster) = tomb_and_monster(&mut scene);
    let collector = scene.place(Red, "Elixir Collector", TOMB + at(-2800, 0));
    scene.press(Blue, "Tombstone");
    scene.run_until(|s| s.attacks(monster).len() == 2);
    let attacks = scene.attacks(monster);
    assert!(attacks[0] < P + 40);
    // A Princess Tower shoots at it too.
    let blows: Vec<_> = scene.wounds(collector).into_iter().filter(|&(_, amount)| amount > 109).collect();
    assert_eq!(blows, [(attacks[0] + 42, 422)]);
}

#[test]
fn the_monster_sleeps_on_for_50_ticks_after_its_tomb_which_is_in_the_way_for_as_long() {
    let mut scene = Scene::sandbox();
    let (tomb, monster) = tomb_and_monster(&mut scene);
    let death = scene.slay(tomb);
    scene.run_to(death + 50);
    assert!(scene.is_alive(monster) && !is_passable(&mut scene));
    scene.step();
    assert!(!scene.is_alive(monster) && is_passable(&mut scene));
}

#[test]
fn after_a_press_the_tomb_is_in_the_way_for_36_ticks() {
    let mut scene = Scene::sandbox();
    tomb_and_monster(&mut scene);
    scene.press(Blue, "Tombstone");
    scene.run_to(P + 35);
    assert!(!is_passable(&mut scene));
    scene.step();
    assert!(is_passable(&mut scene));
}

#[test]
fn a_monster_that_rises_after_its_tomb_has_died_stays_where_it_is() {
    let mut scene = Scene::sandbox();
    let (tomb, monster) = tomb_and_monster(&mut scene);
    let death = scene.slay(tomb);
    scene.run_to(death + 41);
    scene.press(Blue, "Tombstone");
    scene.run_through(death + 45);
    assert_eq!((scene.hp(monster), scene.position(monster)), (4224, TOMB));
}

#[test]
fn a_second_play_ends_a_monster_that_still_sleeps() {
    let mut scene = Scene::sandbox();
    let (tomb, monster) = tomb_and_monster(&mut scene);
    scene.play(Blue, "hero Tombstone", at(3500, 11_500));
    scene.run_through(P + 2);
    assert!(scene.is_alive(tomb) && !scene.is_alive(monster));
}

#[test]
fn a_risen_monster_leaves_four_skeletons_in_the_tick_after_its_death() {
    let mut scene = Scene::sandbox();
    let (_, monster) = tomb_and_monster(&mut scene);
    scene.press(Blue, "Tombstone");
    scene.run_through(P + 10);
    let (point, before) = (scene.position(monster), scene.made("Skeleton").len());
    let death = scene.slay(monster);
    scene.step();
    assert_eq!(scene.made_on("Skeleton")[before..], [death + 1; 4]);
    let offsets = [at(-500, 0), at(500, 0), at(500, -1000), at(-500, -1000)];
    assert_eq!(scene.made_at("Skeleton")[before..], offsets.map(|offset| point + offset));
}
