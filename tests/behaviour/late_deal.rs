use threecrown::Side;

use crate::scene::{Scene, dealt};

const DECK: &str = "Mirror, Knight, Elixir Collector, Zap, Giant, Archers, Cannon, Fireball";

#[test]
fn cards_that_are_dealt_late_swap_with_the_first_others_in_the_queue() {
    let scene = Scene::new(dealt(DECK));
    assert_eq!(scene.hand(Side::Blue), ["Giant", "Knight", "Archers", "Zap"]);
    assert_eq!(scene.view(Side::Blue).next_card(), Some(scene.card("Mirror")));
}

#[test]
fn no_shuffle_opens_with_a_mirror_or_a_collector() {
    let mut scene = Scene::new(dealt(DECK));
    for seed in 0..50 {
        scene.battle = scene.engine.start(&dealt(DECK).shuffle(true).seed(seed)).unwrap();
        for hand in Side::BOTH.map(|side| scene.hand(side)) {
            assert!(!hand.contains(&"Mirror") && !hand.contains(&"Elixir Collector"), "seed {seed}: {hand:?}");
        }
    }
}

#[test]
fn a_card_that_is_dealt_late_comes_next_one_time_in_four() {
    let mut scene = Scene::new(dealt(DECK));
    let (setup, mirror) = (dealt(DECK).shuffle(true), scene.card("Mirror"));
    let comes_next = |&seed: &u64| {
        scene.battle = scene.engine.start(&setup.seed(seed)).unwrap();
        scene.view(Side::Blue).next_card() == Some(mirror)
    };
    let times = (0..400).filter(comes_next).count();
    assert!((75..=125).contains(&times), "{times} times");
}
