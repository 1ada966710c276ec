//! How the built-in agents allow for the command delay.

use threecrown::Side::{Blue, Red};
use threecrown::agents::{Agent, AgentKind, Heuristic};
use threecrown::script::{Script, Shipped};
use threecrown::tactics::{Almanac, Board, Place};
use threecrown::{BySide, Catalog, Command, Setup, Side, Ticks};

use crate::scene::{Scene, at, dealt};

const DELAY: i16 = 21;
const DECK: &str = "Cannon, Musketeer, Knight, Fireball, Skeletons, Hog Rider, Ice Spirit, The Log";

fn scene() -> Scene {
    Scene::open(dealt(DECK).command_delay(DELAY as u32))
}

#[test]
fn a_fireball_aimed_at_a_running_hog_rider_hits_it() {
    let mut scene = scene();
    let hog = scene.place(Red, "Hog Rider", at(3500, 29_000));
    scene.run_until(|s| s.position(hog).y < 22_000);
    let (almanac, fireball) = (Almanac::shared(scene.catalog.tables()), scene.card("Fireball"));
    let play = {
        let board = Board::new(&scene.view(Blue), &almanac);
        board.play(fireball, board.best_aim(fireball, |_| true).unwrap().at).unwrap()
    };
    scene.engine.submit(&mut scene.battle, Blue, play).unwrap();
    scene.run_through(scene.frame() + DELAY + 40);
    assert!(scene.wounds(hog).iter().any(|&(_, damage)| damage == 688), "{:?}", scene.wounds(hog));
}

#[test]
fn the_board_shows_a_troop_where_it_will_be_when_a_play_lands() {
    // The second has under a tile to go to the tower, where it stops.
    for y in [15_000, 10_000] {
        let mut scene = scene();
        let hog = scene.place(Red, "Hog Rider", at(3500, 16_000));
        scene.run_until(|s| s.position(hog).y < y);
        let almanac = Almanac::shared(scene.catalog.tables());
        let expected = Board::new(&scene.view(Blue), &almanac).enemies[0].at;
        scene.run_to(scene.frame() + DELAY);
        let actual = Place::of(scene.position(hog), Blue);
        assert!(expected.distance(actual) < 0.5, "{expected:?} is not {actual:?}");
    }
}

#[test]
fn the_board_counts_waiting_plays_and_their_cost() {
    let mut scene = scene();
    scene.place_with_hp(Red, "Cannon", at(14_500, 20_500), 100);
    let (almanac, elixir) = (Almanac::shared(scene.catalog.tables()), scene.view(Blue).elixir().as_f64());
    scene.play(Blue, "Knight", at(3500, 10_500));
    scene.play(Blue, "Fireball", at(14_500, 20_500));
    let board = Board::new(&scene.view(Blue), &almanac);
    assert!((f64::from(board.elixir()) - (elixir - 7.0)).abs() < 0.001);
    assert_eq!((board.friends.len(), board.friends[0].card), (1, Some(scene.card("Knight"))));
    assert!(board.friends[0].at.distance(Place::new(3.5, 10.5)) < 0.01);
    assert!(board.enemies.is_empty());
}

/// The plays of a defending heuristic against a Mini P.E.K.K.A in each of these lanes, until the first has landed.
fn defences(lanes: &[i32]) -> Vec<Command> {
    let mut scene = scene();
    scene.run_to(400);
    for &x in lanes {
        scene.place(Red, "Mini P.E.K.K.A", at(x, 15_000));
    }
    let mut agent = Heuristic::new(0, scene.catalog.tables()).only_defending();
    let mut plays = Vec::new();
    for _ in 0..=DELAY {
        if let Some(play) = agent.decide(&scene.view(Blue)) {
            scene.engine.submit(&mut scene.battle, Blue, play).unwrap();
            plays.push(play);
        }
        scene.step();
    }
    plays
}

#[test]
fn while_a_play_waits_the_heuristic_answers_a_second_threat_but_not_the_first_again() {
    assert_eq!(defences(&[3500]).len(), 1);
    assert!(defences(&[3500, 14_500]).len() >= 2);
}

#[test]
fn no_agent_plays_differently_for_being_asked_while_it_is_idle() {
    let cards = Catalog::built_in();
    let Shipped { name, text } = Shipped::named("golem").unwrap();
    let script = Script::compile(name, text, &cards).unwrap();
    let (deck, mut engine) = (script.deck().deck, cards.engine());
    let built_in = ["random", "heuristic", "search:600"].map(|name| name.parse().unwrap());
    for kind in built_in.into_iter().chain([AgentKind::Script(script)]) {
        for delay in [0, DELAY as u32] {
            let [always, when_due] = [true, false].map(|is_always_asked| {
                let mut battle = engine.start(&Setup::ladder(deck, deck).command_delay(delay)).unwrap();
                let mut agents = BySide::from_fn(|side| kind.agent(side as u64, &cards));
                while battle.tick() < Ticks(1500) && battle.outcome().is_none() {
                    for side in Side::BOTH {
                        let is_asked = is_always_asked || agents[side].idle_until() <= battle.tick();
                        if let Some(command) =
                            is_asked.then(|| agents[side].decide(&engine.view(&battle, side))).flatten()
                        {
                            engine.submit(&mut battle, side, command).unwrap();
                        }
                    }
                    engine.advance(&mut battle, 1);
                }
                battle.hash()
            });
            assert_eq!(always, when_due, "{kind} with a delay of {delay}");
        }
    }
}
