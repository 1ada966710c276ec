//! Redrawn forks of a known enemy deck, and of a spell with a decoy.

use std::collections::BTreeSet;

use itertools::Itertools;
use threecrown::Side::{Blue, Red};
use threecrown::agents::{Random, take_turn};
use threecrown::observation::{Layout, Observations};
use threecrown::{Battle, BySide, Catalog, Deck, Dice, Form, RedrawError, Setup, Source};

use crate::scene::{Scene, at};

const BLUE: &str = "Hog Rider, Musketeer, Cannon, Ice Golem, Skeletons, Ice Spirit, Fireball, The Log";
const PLAIN: &str = "Knight, Skeletons, Ice Spirit, Zap, Bats, Giant, Mirror, Elixir Collector";
const SPECIAL: &str = "evo Knight, Skeletons@9, Ice Spirit, Zap, evo Bats@13, hero Giant, Mirror, Elixir Collector";

fn deck(names: &str) -> Deck {
    Catalog::built_in().deck(names).unwrap()
}

/// Red is dealt its deck in order, and plays these cards as soon as it can. Its hand is then full again.
fn after_plays(red: &str, plays: &[&str]) -> Scene {
    let mut scene = Scene::open(Setup::ladder(deck(BLUE), deck(red)).shuffle(false));
    for name in plays {
        scene.run_until(|scene| scene.view(Red).can_play(scene.card(name)).is_ok());
        scene.play(Red, name, at(500, 30_500));
        scene.run_to(scene.frame() + 45);
    }
    scene
}

fn forks(scene: &Scene, names: &str, count: usize) -> Vec<Battle> {
    let (deck, mut dice) = (deck(names), Dice::new(1));
    (0..count).map(|_| scene.view(Blue).redraw_with_deck(&deck, &mut dice).unwrap()).collect()
}

#[test]
fn a_fork_has_the_known_deck_and_looks_the_same_throughout_a_match() {
    let (red, mut dice) = (deck(SPECIAL), Dice::new(3));
    let mut engine = Catalog::built_in().engine();
    let mut battle = engine.start(&Setup::ladder(deck(BLUE), red).command_delay(21)).unwrap();
    let [mut one, mut other] = [1, 2].map(Random::new);
    while battle.outcome().is_none() {
        take_turn(&mut engine, &mut battle, &mut BySide([&mut one, &mut other]), &mut ());
        let fork = engine.view(&battle, Blue).redraw_with_deck(&red, &mut dice).unwrap();
        engine.check(&fork).unwrap();
        let seen = |battle| Observations::of(&engine.view(battle, Blue), Layout::default());
        assert_eq!(seen(&fork), seen(&battle));

        let enemy = engine.view(&fork, Red);
        assert_eq!(
            enemy.deck().into_iter().flatten().sorted().collect_vec(),
            red.cards().into_iter().sorted().collect_vec()
        );
        for card in red.cards() {
            assert_eq!((enemy.form(card), enemy.level(card)), (red.form(card), red.level(card).unwrap_or(11)));
        }
    }
}

#[test]
fn a_fork_depends_on_neither_the_real_deck_nor_its_order_nor_its_forms() {
    let other = "Ice Spirit, Golem, Knight, Rocket, Tesla, Arrows, Witch, Miner";
    let [one, other] = [SPECIAL, other].map(|red| forks(&after_plays(red, &["Knight", "Ice Spirit"]), SPECIAL, 5));
    assert_eq!(one, other);
}

#[test]
fn late_cards_reach_the_hand_only_as_often_as_draws_would_bring_them() {
    // The two late cards are among the four of the first queue, so each draw brings half of one on average.
    for (plays, most, mean) in [(&[][..], 0, 0.0), (&["Zap"], 1, 0.5), (&["Zap", "Skeletons"], 2, 1.0)] {
        let scene = after_plays(PLAIN, plays);
        let late = ["Mirror", "Elixir Collector"].map(|name| Some(scene.card(name)));
        let held = |fork| scene.engine.view(fork, Red).hand().iter().filter(|card| late.contains(card)).count();
        let counts = forks(&scene, PLAIN, 400).iter().map(held).collect_vec();
        assert_eq!(counts.iter().max(), Some(&most));
        assert!((counts.iter().sum::<usize>() as f64 / 400.0 - mean).abs() < 0.1, "{plays:?}");
    }
}

#[test]
fn every_unseen_card_can_come_next() {
    let scene = after_plays(PLAIN, &["Zap"]);
    let next: BTreeSet<_> =
        forks(&scene, PLAIN, 200).iter().map(|fork| scene.engine.view(fork, Red).next_card()).collect();
    assert_eq!(next.len(), 7);
    assert!(!next.contains(&Some(scene.card("Zap"))));
}

#[test]
fn an_evolution_counts_the_play_that_was_seen() {
    let scene = after_plays(SPECIAL, &["Knight"]);
    for fork in forks(&scene, SPECIAL, 10) {
        let left = ["Knight", "Bats"].map(|name| scene.engine.view(&fork, Red).cycles_left(scene.card(name)));
        assert_eq!(left, [Some(1), Some(2)]);
    }
}

#[test]
fn what_was_seen_holds_over_the_deck() {
    let scene =
        after_plays("Knight@12, hero Giant, Ice Spirit, Zap, Bats, Skeletons, Mirror, Tesla", &["Knight", "Giant"]);
    let fork = forks(&scene, &PLAIN.replace("Knight", "hero Knight@5"), 1)[0];
    let (enemy, [knight, giant]) = (scene.engine.view(&fork, Red), ["Knight", "Giant"].map(|name| scene.card(name)));
    assert_eq!((enemy.level(knight), enemy.form(knight), enemy.form(giant)), (12, Form::Base, Form::Hero));
}

#[test]
fn unseen_cards_without_a_level_have_that_of_the_enemys_king_tower() {
    let scene = after_plays(&format!("{}, Towers@14", PLAIN.replace("Knight", "Knight@12")), &["Knight"]);
    let levels = |fork: Battle| {
        let enemy = scene.engine.view(&fork, Red);
        enemy.deck().into_iter().flatten().map(|card| enemy.level(card)).sorted().collect_vec()
    };
    assert_eq!(levels(scene.view(Blue).redraw(&mut Dice::new(0))), [12, 14, 14, 14, 14, 14, 14, 14]);
    assert_eq!(levels(forks(&scene, &PLAIN.replace("Zap", "Zap@9"), 1)[0]), [9, 12, 14, 14, 14, 14, 14, 14]);
}

#[test]
fn a_deck_that_the_enemy_cannot_have_is_refused() {
    let refusal = |scene: &Scene, deck: Deck| scene.view(Blue).redraw_with_deck(&deck, &mut Dice::new(0)).unwrap_err();
    let scene = after_plays(PLAIN, &["Zap"]);
    assert_eq!(refusal(&scene, deck(BLUE)), RedrawError::NotInDeck("Zap".to_owned()));
    assert_eq!(refusal(&Scene::sandbox(), deck(BLUE)), RedrawError::Sandbox);
    let heroic = deck(PLAIN).with_form(scene.card("Zap"), Form::Hero).unwrap();
    assert_eq!(refusal(&scene, heroic).to_string(), "Zap has no hero");

    let text = include_str!("../../examples/overlays/frost-knight.json").to_owned();
    let more = Catalog::with_overlays(&[Source { file: "frost.json".to_owned(), text }]).unwrap();
    assert_eq!(refusal(&scene, more.deck(&PLAIN.replace("Bats", "Frost Knight")).unwrap()), RedrawError::ForeignCard);
}

/// Two scenes, with the real barrel in one lane and in the other.
fn barrels(x: i32) -> [Scene; 2] {
    [x, 18_000 - x].map(|x| {
        let mut scene = Scene::sandbox();
        scene.play(Red, "evo Goblin Barrel", at(x, 8500));
        scene.step();
        scene
    })
}

#[test]
fn neither_views_nor_observations_nor_forks_tell_a_barrel_from_its_decoy() {
    for x in [500, 3500, 8500] {
        let (mut scenes, mut ticks) = (barrels(x), 0);
        while scenes[0].population() == 0 {
            for (side, rows) in [(Blue, 64), (Red, 64), (Blue, 7)] {
                let views = scenes.each_ref().map(|scene| scene.view(side));
                assert!(views.map(|view| view.shots().collect_vec()).iter().all_equal());
                assert!(views.map(|view| Observations::of(&view, Layout::new(rows, true).unwrap())).iter().all_equal());
            }
            assert!(scenes.iter().map(|scene| scene.view(Blue).redraw(&mut Dice::new(ticks))).all_equal());
            scenes.iter_mut().for_each(Scene::step);
            ticks += 1;
        }
        assert!(ticks > 40, "they fly over 20 tiles, at 0.4 a tick");
    }
}

#[test]
fn in_a_fork_the_enemys_barrel_lands_in_either_lane_and_the_players_own_where_it_was_aimed() {
    let [mut scene, _] = barrels(3500);
    let mut lanes = |side| -> BTreeSet<bool> {
        let real_lane = |seed| {
            let mut fork = scene.view(side).redraw(&mut Dice::new(seed));
            scene.engine.advance(&mut fork, 60);
            fork.units().find(|unit| unit.kind() == scene.kind("Barrel Goblin")).unwrap().position().x < 9000
        };
        (0..20).map(real_lane).collect()
    };
    assert_eq!(lanes(Blue), [false, true].into());
    assert_eq!(lanes(Red), [true].into());
}
