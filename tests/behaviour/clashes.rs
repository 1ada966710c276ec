use itertools::Itertools;
use threecrown::Side::{Blue, Red};
use threecrown::{Catalog, Command, Engine, Point, Refusal, Refused, Side};

use crate::scene::{C, Scene, at, dealt};

const DECK: &str = "Giant, Musketeer, Knight, Zap, Cannon, Archers, Fireball, Skeletons";

/// Blue has 7.8 elixir. By their ids in the game the cards go Knight (3), Giant (5), Musketeer (4).
const PLAYS: [(Side, &str, Point); 5] = [
    (Blue, "Knight", at(10500, 12500)),
    (Blue, "Knight", at(12500, 9500)),
    (Blue, "Giant", at(14500, 10500)),
    (Blue, "Musketeer", at(16500, 10500)),
    (Red, "Knight", at(14500, 20500)),
];

fn every_order_gives_one_result(delay: i16, second_knight: Refusal) {
    let battles = PLAYS.into_iter().permutations(PLAYS.len()).map(|plays| {
        let mut scene = Scene::open(dealt(DECK).command_delay(delay as u32));
        for (side, card, tap) in plays {
            scene.play(side, card, tap);
        }
        scene.run_through(C + delay);

        let refused = |(side, name, at), refusal| {
            let command = Command::Play { card: scene.card(name), at };
            Refused { side, command, refusal }
        };
        assert_eq!(scene.dropped, [refused(PLAYS[1], second_knight), refused(PLAYS[2], Refusal::NotEnoughElixir)]);
        assert_eq!(scene.birthplaces(), [at(10500, 12500), at(16500, 10500), at(14500, 20499)]);
        scene.battle
    });
    assert_eq!(battles.dedup().count(), 1);
}

#[test]
fn clashing_plays_have_one_result_in_any_order() {
    every_order_gives_one_result(0, Refusal::NotInHand);
}

#[test]
fn clashing_plays_have_one_result_in_any_order_under_a_command_delay() {
    every_order_gives_one_result(20, Refusal::AlreadyWaiting);
}

#[test]
fn blues_units_are_the_older_even_if_red_plays_first() {
    let mut scene = Scene::sandbox();
    let red = scene.play(Red, "Knight", at(3500, 20500));
    let blue = scene.play(Blue, "Wizard", at(3500, 10500));
    scene.step();
    assert!(scene.id(blue) < scene.id(red));
}

#[test]
fn buildings_of_one_tick_do_not_see_each_other() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Cannon", at(9500, 10500));
    scene.play(Blue, "Cannon", at(10500, 10500));
    scene.step();
    assert_eq!(scene.birthplaces(), [at(9500, 10500), at(10500, 10500)]);
}

#[test]
fn a_run_stops_after_the_tick_of_a_clash_and_an_advance_goes_on() {
    let (cards, mut engine) = (Catalog::built_in(), Engine::new());
    let mut battle = engine.start(&dealt(DECK)).unwrap();
    engine.advance(&mut battle, 100);
    for (side, card, tap) in &PLAYS[..2] {
        engine.play(&mut battle, *side, cards.card(card).unwrap(), *tap).unwrap();
    }
    let mut fork = battle;

    assert_eq!((engine.run(&mut battle, 50, &mut ()).len(), battle.tick().0), (1, 101));
    assert_eq!((engine.run(&mut battle, 49, &mut ()).len(), battle.tick().0), (0, 150));
    assert_eq!(engine.advance(&mut fork, 50), 1);
    assert_eq!(fork, battle);
}
