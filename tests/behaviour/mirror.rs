use threecrown::Side::{Blue, Red};
use threecrown::{Refusal, Setup};

use crate::scene::{C, ELIXIR, INCOME, RED_LEFT, Scene, at, dealt};

const DECK: &str = "Knight, Zap, Giant, Archers, Mirror, Cannon, Fireball, Skeletons";

#[test]
fn a_mirror_replays_the_last_card_a_level_up_for_one_more_elixir() {
    let mut scene = Scene::open(dealt(DECK));
    scene.play(Blue, "Knight", at(3500, 9500));
    scene.run_to(C + 20);
    let before = scene.elixir(Blue);
    scene.play(Blue, "Mirror", at(14500, 9500));
    scene.step();

    assert_eq!(scene.elixir(Blue), before - 4 * ELIXIR + INCOME);
    assert_eq!(scene.hp(scene.made("Knight")[1]), 1938);
    assert_eq!(scene.hand(Blue), ["Cannon", "Zap", "Giant", "Archers"]);
}

#[test]
fn a_mirror_needs_an_earlier_play_of_its_own_side() {
    let mut scene = Scene::sandbox();
    scene.play(Red, "Knight", at(3500, 20500));
    scene.step();
    assert_eq!(scene.refusal(Blue, "Mirror", at(3500, 9500)), Some(Refusal::NothingToRepeat));
}

#[test]
fn a_mirror_goes_where_the_copied_card_may() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Knight", at(3500, 9500));
    scene.step();
    assert_eq!(scene.refusal(Blue, "Mirror", at(3500, 22500)), Some(Refusal::OutOfTerritory));

    scene.zap(RED_LEFT);
    scene.step();
    assert_eq!(scene.refusal(Blue, "Mirror", at(3500, 22500)), None);
}

#[test]
fn a_second_mirror_copies_the_same_card_at_the_same_level() {
    let mut scene = Scene::open(Setup::sandbox().level(16));
    for card in ["Knight", "Mirror", "Mirror"] {
        scene.play(Blue, card, at(3500, 9500));
        scene.step();
    }
    let levels = scene.made("Knight").into_iter().map(|knight| scene.unit(knight).actor().level());
    assert_eq!(levels.collect::<Vec<_>>(), [16, 17, 17]);
}

#[test]
fn an_evolved_mirror_adds_a_level_too_and_a_plain_one_after_it_repeats_the_card_as_played() {
    let mut scene = Scene::sandbox();
    for card in ["hero Knight", "evo Mirror", "Mirror"] {
        scene.play(Blue, card, at(3500, 9500));
        scene.step();
    }
    let levels =
        |kind| scene.made(kind).into_iter().map(|knight| scene.unit(knight).actor().level()).collect::<Vec<_>>();
    assert_eq!([levels("Hero Knight"), levels("Evolved Knight")], [vec![11, 12], vec![12]]);
}
