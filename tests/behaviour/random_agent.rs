use itertools::Itertools;
use threecrown::Side::Blue;
use threecrown::agents::{Agent, Random};
use threecrown::{Command, Tile};

use crate::scene::{C, Scene, at, dealt};

const DECK: &str = "Knight, Zap, P.E.K.K.A, Skeletons, Cannon, Archers, Fireball, Giant";

/// What an agent does when it is asked again and again about one frame.
fn plays(scene: &Scene, seed: u64, turns: usize) -> Vec<Command> {
    let mut agent = Random::new(seed);
    (0..turns).filter_map(|_| agent.decide(&scene.view(Blue))).collect()
}

/// Whether a count of chance events is within five standard deviations of its mean.
fn is_about(count: usize, mean: usize) -> bool {
    count.abs_diff(mean).pow(2) <= 25 * mean
}

#[test]
fn it_acts_on_every_tenth_tick_with_one_chance_in_four() {
    let mut scene = Scene::open(dealt(DECK));
    for tick in C..=C + 20 {
        let count = plays(&scene, 1, 8000).len();
        assert!(is_about(count, if tick % 10 == 0 { 2000 } else { 0 }), "{count} plays on tick {tick}");
        scene.step();
    }
}

#[test]
fn it_picks_evenly_among_the_cards_it_can_afford_and_then_among_their_legal_tiles() {
    let mut scene = Scene::open(dealt(DECK));
    scene.play(Blue, "Skeletons", at(9500, 9500));
    scene.run_to(C + 10);
    scene.play(Blue, "Zap", at(9500, 9500));
    scene.run_to(C + 20);
    assert_eq!(scene.hand(Blue), ["Knight", "-", "P.E.K.K.A", "Cannon"]);
    scene.run_to(C + 30);
    let mut counts = plays(&scene, 2, 240_000).into_iter().counts();

    for name in ["Knight", "Archers", "Cannon"] {
        let taps = Tile::all().map(|tile| Command::Play { card: scene.card(name), at: tile.centre() });
        let legal = taps.filter(|&play| scene.view(Blue).check(play).is_ok());
        let by_tile: Vec<_> = legal.map(|play| counts.remove(&play).unwrap_or(0)).collect();

        assert!(is_about(by_tile.iter().sum(), 20_000), "{name}");
        assert!(by_tile.iter().all(|&count| is_about(count, 20_000 / by_tile.len())), "{name}: {by_tile:?}");
    }
    assert!(counts.is_empty(), "it made plays that are not legal: {counts:?}");
}

#[test]
fn it_waits_while_it_can_play_nothing() {
    assert_eq!(plays(&Scene::new(dealt(DECK)), 3, 1000), []);
}

#[test]
fn its_choices_follow_from_its_seed() {
    let scene = Scene::open(dealt(DECK));
    assert_eq!(plays(&scene, 4, 100), plays(&scene, 4, 100));
    assert_ne!(plays(&scene, 4, 100), plays(&scene, 5, 100));
}
