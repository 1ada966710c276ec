//! Who has a button, what a press costs and when it starts.

use threecrown::Side::{Blue, Red};
use threecrown::{Catalog, Feat, Refusal, Setup};

use crate::scene::{C, ELIXIR, INCOME, Scene, at, dealt};

const DECK: &str = "P.E.K.K.A, Zap, Knight, Archers, Giant, Cannon, Fireball, Skeletons";

#[test]
fn each_press_is_paid_for_at_once() {
    let costs = [
        ("Archer Queen", 1),
        ("Golden Knight", 1),
        ("Skeleton King", 2),
        ("Mighty Miner", 1),
        ("Monk", 1),
        ("Little Prince", 3),
        ("Boss Bandit", 1),
    ];
    for (champion, cost) in costs {
        let mut scene = Scene::open(dealt(DECK));
        scene.place(Blue, champion, at(9500, 9500));
        let before = scene.elixir(Blue);
        scene.press(Blue, champion);
        scene.step();
        assert_eq!(scene.elixir(Blue), before - cost * ELIXIR + INCOME, "{champion}");
    }
}

#[test]
fn a_press_needs_the_elixir() {
    let mut scene = Scene::open(dealt(DECK));
    scene.place(Blue, "Monk", at(9500, 9500));
    scene.play(Blue, "P.E.K.K.A", at(3500, 9500));
    scene.step();
    assert_eq!(scene.try_press(Blue, "Monk"), Err(Refusal::NotEnoughElixir));
}

#[test]
fn a_press_needs_a_living_champion_of_that_side_with_a_use_left() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Knight", at(3500, 9500));
    scene.play(Blue, "Archer Queen", at(9500, 9500));
    scene.run_to(C + 20);
    for (side, card) in [(Blue, "Knight"), (Blue, "Monk"), (Red, "Archer Queen")] {
        assert_eq!(scene.try_press(side, card), Err(Refusal::NoButton), "{side} {card}");
    }
    scene.press(Blue, "Archer Queen");
    scene.run_to(C + 130);
    assert_eq!(scene.try_press(Blue, "Archer Queen"), Err(Refusal::NoButton));
}

#[test]
fn a_spent_button_is_no_longer_shown() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "Archer Queen", at(9500, 9500));
    assert_eq!(scene.view(Blue).buttons().collect::<Vec<_>>(), [scene.card("Archer Queen")]);
    scene.press(Blue, "Archer Queen");
    scene.run_to(C + 30);
    assert_eq!(scene.view(Blue).buttons().count(), 0);
}

#[test]
fn the_button_is_the_newest_copy_s() {
    let mut scene = Scene::sandbox();
    let older = scene.play(Blue, "Archer Queen", at(3500, 9500));
    scene.step();
    let newer = scene.play(Blue, "Archer Queen", at(14500, 9500));
    scene.run_to(C + 30);
    scene.press(Blue, "Archer Queen");
    scene.run_to(C + 40);
    assert_eq!([older, newer].map(|queen| scene.unit(queen).is_exposed()), [true, false]);
}

#[test]
fn the_button_does_not_go_back_to_an_older_copy() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Archer Queen", at(3500, 9500));
    scene.step();
    let newer = scene.play(Blue, "Archer Queen", at(14500, 9500));
    scene.step();
    scene.slay(newer);
    assert_eq!(scene.try_press(Blue, "Archer Queen"), Err(Refusal::NoButton));
}

#[test]
fn a_clone_s_copy_leaves_the_button_with_the_original() {
    let mut scene = Scene::sandbox();
    let queen = scene.play(Blue, "Archer Queen", at(9500, 9500));
    scene.run_to(C + 20);
    scene.play(Blue, "Clone", at(9500, 9500));
    scene.run_to(C + 40);
    scene.press(Blue, "Archer Queen");
    scene.run_to(C + 50);
    assert_eq!([queen, scene.made("Archer Queen")[1]].map(|who| scene.unit(who).is_exposed()), [false, true]);
}

#[test]
fn a_press_waits_for_a_deploy_to_end_and_the_champion_takes_one_step_first() {
    let mut scene = Scene::sandbox();
    let queen = scene.play(Blue, "Archer Queen", at(9500, 9500));
    scene.run_to(C + 5);
    scene.press(Blue, "Archer Queen");
    scene.run_to(C + 40);

    assert_eq!(scene.feats(queen, Feat::Cast), [C + 20]);
    scene.assert_pace(queen, C + 20..=C + 20, 60);
    scene.assert_pace(queen, C + 21..=C + 37, 0);
}

#[test]
fn a_press_waits_for_a_stun_to_end() {
    let mut scene = Scene::sandbox();
    let queen = scene.place(Blue, "Archer Queen", at(9500, 9500));
    scene.zap(queen);
    scene.step();
    scene.press(Blue, "Archer Queen");
    scene.run_to(C + 20);
    assert_eq!(scene.feats(queen, Feat::Cast), [C + 11]);
}

#[test]
fn the_elixir_comes_back_a_tick_after_a_death_that_forestalls_the_effect() {
    for (death, refund) in [(10, ELIXIR), (25, 0)] {
        let mut scene = Scene::open(dealt(DECK));
        let monk = scene.place_with_hp(Blue, "Monk", at(9500, 9500), 1);
        scene.press(Blue, "Monk");
        scene.run_to(C + death);
        scene.zap(monk);
        let before = scene.elixir(Blue);
        assert_eq!(scene.watch(|s| s.elixir(Blue) - before), [INCOME, 2 * INCOME + refund], "dead after {death}");
    }
}

#[test]
fn since_16_635_it_comes_back_however_long_the_effect_has_waited() {
    for card in ["Golden Knight", "hero Giant", "hero Valkyrie", "hero Ice Wizard"] {
        for (game, is_refunded) in [("16.635", true), ("15.535", false)] {
            let catalog = Catalog::of(Catalog::game_named(game).unwrap());
            let Ok(form) = catalog.variant(card) else { continue };
            let (name, deck) = (catalog.name(form).to_owned(), catalog.deck(DECK).unwrap());
            let mut scene = Scene::with(catalog, Setup::ladder(deck, deck).shuffle(false));
            scene.run_to(C);
            let unit = scene.place_with_hp(Blue, card, at(9500, 1000), 1);
            let before = scene.elixir(Blue);
            scene.press(Blue, &name);
            scene.run_to(C + 30);
            scene.slay(unit);
            scene.step();
            assert_eq!(scene.elixir(Blue) == before + 32 * INCOME, is_refunded, "{card} at {game}");
        }
    }
}

#[test]
fn but_not_once_the_effect_has_come() {
    for (card, name) in [("Golden Knight", "Golden Knight"), ("hero Valkyrie", "Valkyrie"), ("hero Giant", "Giant")] {
        let mut scene = Scene::open(dealt(DECK));
        let unit = scene.place_with_hp(Blue, card, at(9500, 13_500), 1);
        scene.place(Red, "Golem", at(7500, 13_500));
        scene.press(Blue, name);
        scene.run_to(C + 30);
        scene.slay(unit);
        let before = scene.elixir(Blue);
        scene.step();
        assert_eq!(scene.elixir(Blue), before + INCOME, "{card}");
    }
}
