//! Units that answer the hits on them.

use threecrown::Side::{Blue, Red};
use threecrown::{Catalog, Setup, Source};

use crate::scene::{C, RED_LEFT, Scene, Who, at};
use crate::story::{amounts, gaps};

/// A Blue Knight and a Red unit in reach of each other, where no tower sees them.
fn knight_against(card: &str) -> (Scene, Who, Who) {
    let mut scene = Scene::sandbox();
    let knight = scene.place(Blue, "Knight", at(8300, 17500));
    let other = scene.place(Red, card, at(9700, 17500));
    (scene, knight, other)
}

#[test]
fn an_electro_giant_shocks_a_knight_with_each_hit_that_he_takes_in_full() {
    let (mut scene, knight, giant) = knight_against("Electro Giant");
    scene.place(Blue, "Elixir Collector", at(11500, 17500));
    scene.run_until(|s| s.attacks(knight).len() == 3);

    let hits = scene.attacks(knight);
    assert_eq!(gaps(&hits), [34, 34]);
    assert_eq!(scene.wounds(knight), hits.iter().map(|&tick| (tick, 192)).collect::<Vec<_>>());
    assert_eq!(amounts(&scene.wounds(giant)), [202; 3]);
}

#[test]
fn an_electro_giant_answers_a_tower_s_arrow_only_from_close_by() {
    for (y, answer) in [(22600, vec![97]), (18000, vec![])] {
        let mut scene = Scene::sandbox();
        let giant = scene.place(Blue, "Electro Giant", at(3500, y));
        let hit = scene.run_until(|s| !s.wounds(giant).is_empty());
        let at_once = scene.wounds(RED_LEFT).into_iter().filter(|&(tick, _)| tick == hit);
        assert_eq!(amounts(&at_once.collect::<Vec<_>>()), answer, "from y {y}");
    }
}

#[test]
fn an_electro_giant_answers_a_hunter_once_for_all_his_pellets() {
    let mut scene = Scene::sandbox();
    let hunter = scene.place(Blue, "Hunter", at(8000, 17500));
    let giant = scene.place(Red, "Electro Giant", at(9700, 17500));
    scene.place(Blue, "Elixir Collector", at(11500, 17500));
    scene.run_until(|s| s.attacks(hunter).len() == 2);

    assert_eq!(scene.wounds(giant).len(), 20);
    assert_eq!(amounts(&scene.wounds(hunter)), [192; 2]);
}

#[test]
fn a_building_that_answers_once_does_so_for_each_attack() {
    let text = r#"{"units": {"Cannon": {"reactions": [{
        "on": {"hurt": ["strike"]}, "victims": {"shape": "target", "once": true}, "do": [{"hit": {"damage": 1}}]
    }]}}}"#;
    let catalog = Catalog::with_overlays(&[Source { file: "thorns.json".to_owned(), text: text.to_owned() }]).unwrap();
    let mut scene = Scene::with(catalog, Setup::sandbox());
    scene.run_to(C);
    let giant = scene.place(Blue, "Giant", at(8300, 17500));
    scene.place(Red, "Cannon", at(9700, 17500));
    scene.run_until(|s| s.attacks(giant).len() == 3);

    // One hit point at level 1 is two at level 11.
    let answers = scene.wounds(giant).into_iter().filter(|&(_, amount)| amount == 2);
    assert_eq!(answers.map(|(tick, _)| tick).collect::<Vec<_>>(), scene.attacks(giant));
}

#[test]
fn a_frozen_unit_answers_no_hit() {
    for card in ["Electro Giant", "Ronin"] {
        let (mut scene, knight, other) = knight_against(card);
        scene.play(Blue, "Freeze", at(9700, 17500));
        scene.run_through(C + 40);
        assert_eq!(amounts(&scene.wounds_from(other, "Knight")), [202; 2], "{card}");
        assert_eq!(scene.wounds(knight), [], "{card}");
    }
}

#[test]
fn a_ronin_parries_a_knight_s_first_hit_and_returns_it_twice_over() {
    let (mut scene, knight, ronin) = knight_against("Ronin");
    scene.run_through(C + 43);

    assert_eq!(scene.attacks(knight), [C + 9, C + 43]);
    assert_eq!(scene.wounds(ronin), [(C + 43, 202)]);
    assert!(scene.wounds(knight).contains(&(C + 15, 404)), "{:?}", scene.wounds(knight));
}

#[test]
fn a_parry_is_ready_again_after_three_and_a_half_seconds() {
    let mut scene = Scene::sandbox();
    let attacker = scene.place(Blue, "Giant Skeleton", at(8300, 17500));
    let ronin = scene.place(Red, "Ronin", at(9700, 17500));
    scene.run_until(|s| s.attacks(attacker).len() == 4);

    let hits = scene.attacks(attacker);
    assert!(hits[2] < hits[0] + 70 && hits[0] + 70 < hits[3], "{hits:?}");
    assert_eq!(scene.wounds(ronin), [(hits[1], 276), (hits[2], 276)]);
}

#[test]
fn a_ronin_parries_neither_shots_nor_fliers() {
    for (card, damage) in [("Musketeer", 217), ("Bats", 81)] {
        let mut scene = Scene::sandbox();
        let ronin = scene.play(Red, "Ronin", at(9500, 17500));
        let attacker = scene.place(Blue, card, at(8300, 17500));
        scene.run_until(|s| !s.wounds(ronin).is_empty());
        assert_eq!((scene.attacks(attacker).len(), amounts(&scene.wounds(ronin))), (1, vec![damage]), "{card}");
    }
}

#[test]
fn a_ronin_parries_a_bayonet_since_16_635() {
    for (game, wounds) in [("16.635", 0), ("15.535", 1)] {
        let mut scene = Scene::sandbox_at(game);
        let ronin = scene.place(Blue, "Ronin", at(9000, 18_000));
        let musketeer = scene.place(Red, "Three Musketeers", at(9000, 19_500));
        scene.run_until(|s| s.attacks(musketeer).len() == 1);
        assert_eq!(scene.wounds_from(ronin, "Three Musketeers").len(), wounds, "{game}");
    }
}

#[test]
fn a_ronin_does_not_parry_an_evolved_battle_rams_plough() {
    let mut scene = Scene::sandbox();
    let ram = scene.place(Red, "evo Battle Ram", at(3500, 23_000));
    scene.run_until(|s| s.position(ram).y < 17_000);
    let ronin = scene.place(Blue, "Ronin", scene.position(ram) - at(0, 1600));
    scene.step();
    assert_eq!(amounts(&scene.wounds_from(ronin, "Battle Ram")), [212]);
}
