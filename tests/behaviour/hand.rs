use threecrown::Side::{Blue, Red};
use threecrown::{Dice, Side};

use crate::scene::{Scene, at, dealt};

const DECK: &str = "Skeletons, Goblins, Zap, Knight, Giant, Hog Rider, Cannon, Archers";

#[test]
fn a_lone_play_is_replaced_at_once_and_quick_plays_one_a_second() {
    let mut scene = Scene::open(dealt(DECK));
    let story = [
        (100, Some("Zap"), ["Skeletons", "Goblins", "Giant", "Knight"]),
        (105, Some("Goblins"), ["Skeletons", "-", "Giant", "Knight"]),
        (110, Some("Skeletons"), ["-", "-", "Giant", "Knight"]),
        (119, None, ["-", "-", "Giant", "Knight"]),
        (120, None, ["Hog Rider", "-", "Giant", "Knight"]),
        (139, None, ["Hog Rider", "-", "Giant", "Knight"]),
        (140, None, ["Hog Rider", "Cannon", "Giant", "Knight"]),
    ];
    for (tick, card, hand) in story {
        scene.run_to(tick);
        if let Some(card) = card {
            scene.play(Blue, card, at(9500, 9500));
        }
        scene.step();
        assert_eq!(scene.hand(Blue), hand, "after tick {tick}");
    }
}

#[test]
fn the_hand_refills_faster_as_elixir_does() {
    for (tick, period) in [(2000, 20), (2400, 10), (4800, 7)] {
        let mut scene = Scene::new(dealt(DECK));
        scene.run_to(tick);
        scene.play(Blue, "Skeletons", at(9500, 9500));
        scene.play(Blue, "Zap", at(9500, 9500));
        assert_eq!(scene.run_until(|s| !s.hand(Blue).contains(&"-")), tick + period);
    }
}

/// A side's hand, and the next `draws` cards that enter it, as places in `DECK`.
fn cycle(scene: &mut Scene, side: Side, draws: usize) -> Vec<usize> {
    let mut cards: Vec<_> = scene.view(side).hand().into_iter().flatten().collect();
    for _ in 0..draws {
        let card = scene.view(side).hand()[0].unwrap();
        cards.extend(scene.view(side).next_card());
        scene.run_until(|s| s.view(side).can_play(card).is_ok());
        scene.engine.play(&mut scene.battle, side, card, at(9500, 16000 - 6500 * side.forward())).unwrap();
        scene.run_until(|s| s.view(side).hand()[0] == cards.last().copied());
    }
    let deck = scene.catalog.deck(DECK).unwrap().cards();
    cards.iter().map(|card| deck.iter().position(|other| other == card).unwrap()).collect()
}

#[test]
fn a_played_card_comes_back_after_the_four_that_were_queued() {
    assert_eq!(cycle(&mut Scene::new(dealt(DECK)), Blue, 6), [0, 1, 2, 3, 4, 5, 6, 7, 0, 4]);
}

#[test]
fn seed_zero_gives_the_known_deal() {
    let mut scene = Scene::new(dealt(DECK).shuffle(true).seed(0));
    assert_eq!(cycle(&mut scene, Blue, 4), [3, 6, 5, 7, 4, 1, 2, 0]);
    assert_eq!(cycle(&mut scene, Red, 4), [1, 2, 0, 3, 4, 7, 5, 6]);
}

#[test]
fn another_seed_gives_another_deal() {
    let deal = |seed| cycle(&mut Scene::new(dealt(DECK).shuffle(true).seed(seed)), Blue, 0);
    assert_ne!(deal(1), deal(0));
}

#[test]
fn dice_that_always_draw_zero_swap_each_place_with_the_first() {
    let mut scene = Scene::new(dealt(DECK).shuffle(true).dice(Dice::loaded(0)));
    assert_eq!(cycle(&mut scene, Blue, 4), [1, 2, 3, 4, 5, 6, 7, 0]);
}
