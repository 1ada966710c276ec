//! The states of entities, waiting commands, and the sharing of rows on a crowded board.

use std::collections::HashMap;

use itertools::Itertools;
use threecrown::Side::{Blue, Red};
use threecrown::agents::{Random, take_turn};
use threecrown::observation::columns::{ENTITY, ENTITY_ID, ENTITY_STATE, SCALARS, TOWERS};
use threecrown::observation::{Layout, ObservationError, Observations};
use threecrown::{BySide, Catalog, Setup, Side};

use crate::scene::{Scene, at, dealt};

const SWARMS: &str = "Skeleton Army, Minion Horde, Goblin Gang, Bats, Barbarians, Skeletons, Spear Goblins, Goblins";
const TROOP: i16 = 3;
const SHOT: i16 = 5;

fn observe(scene: &Scene, side: Side, rows: usize) -> Observations {
    Observations::of(&scene.view(side), Layout::new(rows, false).unwrap())
}

fn column<T: Copy>(table: &[T], names: &[&str], name: &str) -> Vec<T> {
    let place = names.iter().position(|&other| other == name).unwrap();
    table.chunks(names.len()).map(|row| row[place]).collect()
}

/// A state of the first entity after the towers.
fn state(scene: &Scene, side: Side, name: &str) -> i8 {
    column(&observe(scene, side, 64).entity_states, &ENTITY_STATE, name)[TOWERS]
}

fn scalar(seen: &Observations, name: &str) -> f64 {
    column(&seen.scalars, &SCALARS, name)[0].into()
}

/// For each row in use: whether it is the player's, its ids, and its count.
fn rows(seen: &Observations) -> Vec<((bool, [i16; 4]), i8)> {
    let own = column(&seen.entities, &ENTITY, "side").into_iter().map(|side| side > 0.0);
    let kinds = own.zip(seen.entity_ids.as_chunks::<{ ENTITY_ID.len() }>().0.iter().copied());
    kinds.zip(column(&seen.entity_states, &ENTITY_STATE, "count")).filter(|((_, ids), _)| ids[0] != 0).collect()
}

#[test]
fn rage_and_slow_are_the_percentages_that_they_add_and_take_off() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "Giant", at(3500, 9500));
    assert_eq!(["rage", "slow", "count"].map(|name| state(&scene, Red, name)), [0, 0, 1]);
    scene.play(Blue, "Rage", at(3500, 10_500));
    scene.play(Red, "Poison", at(3500, 10_500));
    scene.run_to(scene.frame() + 30);
    assert_eq!(["rage", "slow"].map(|name| state(&scene, Red, name)), [30, 15]);
}

#[test]
fn a_charge_builds_up_over_the_run_up() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "Prince", at(3500, 9500));
    // A run-up of 2.5 tiles at 0.06 a tick is 2.4% a tick.
    let charges: [i8; 50] = scene.watch(|scene| state(scene, Red, "charge"));
    assert!(charges.is_sorted());
    assert!((45..=48).contains(&charges[19]), "{charges:?}");
    assert_eq!(charges[49], 100);
}

#[test]
fn facing_is_in_the_players_own_frame() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "Knight", at(8000, 14_400));
    let facing = |scene: &Scene| Side::BOTH.map(|side| ["facing_x", "facing_y"].map(|name| state(scene, side, name)));
    assert_eq!(facing(&scene), [[0, 100], [0, -100]]);
    scene.place(Red, "Elixir Collector", at(10_000, 14_400));
    scene.run_to(scene.frame() + 10);
    // Red's own building comes before the Knight.
    let seen = observe(&scene, Red, 64).entity_states;
    assert_eq!(facing(&scene)[0], [100, 0]);
    assert_eq!(["facing_x", "facing_y"].map(|name| column(&seen, &ENTITY_STATE, name)[TOWERS + 1]), [-100, 0]);
}

#[test]
fn a_player_sees_its_own_waiting_commands_and_the_elixir_that_they_leave() {
    let deck = "Archer Queen, Skeletons, Knight, Zap, Giant, Bats, Cannon, Fireball";
    let mut scene = Scene::open(dealt(deck).command_delay(21));
    scene.play(Red, "Archer Queen", at(3500, 30_500));
    scene.run_to(200);
    let before = scalar(&observe(&scene, Red, 64), "elixir");
    scene.press(Red, "Archer Queen");
    assert!((before - scalar(&observe(&scene, Red, 64), "elixir") - 0.1).abs() < 1e-6);
    scene.run_to(205);
    scene.play(Red, "Skeletons", at(3500, 22_500));
    scene.step();

    let [queen, skeletons] =
        ["Archer Queen", "Skeletons"].map(|name| scene.catalog.tables().card_number(scene.card(name)));
    let expected = [[queen, 1, 0, 0, 15, 1], [skeletons, 0, 14_500, 9500, 20, 1], [0; 6], [0; 6], [0; 6], [0; 6]];
    assert_eq!(observe(&scene, Red, 64).waiting, expected.as_flattened());
    assert_eq!(observe(&scene, Blue, 64).waiting, [0; 36]);
}

#[test]
fn with_swarm_decks_every_kind_keeps_a_row_and_every_entity_is_counted() {
    let cards = Catalog::built_in();
    let (mut engine, deck, mut crowded) = (cards.engine(), cards.deck(SWARMS).unwrap(), 0);
    for seed in 0..4 {
        let setup = Setup::ladder(deck, deck).seed(seed).mode(cards.mode("triple-elixir").unwrap());
        let mut battle = engine.start(&setup).unwrap();
        let [mut blue, mut red] = [seed, !seed].map(Random::new);
        while battle.outcome().is_none() {
            take_turn(&mut engine, &mut battle, &mut BySide([&mut blue, &mut red]), &mut ());
            let view = engine.view(&battle, Side::BOTH[seed as usize % 2]);
            let [some, all] =
                [64, Layout::MOST_ENTITIES].map(|rows| Observations::of(&view, Layout::new(rows, false).unwrap()));
            let census = |seen| -> HashMap<_, i8> { rows(seen).into_iter().into_grouping_map().sum() };
            assert_eq!(census(&some), census(&all));
            assert_eq!(scalar(&some, "left_out") as usize, rows(&all).len() - rows(&some).len());

            let mut in_order = all.entities.chunks(ENTITY.len());
            let mut kept = some.entities.chunks(ENTITY.len());
            assert!(kept.all(|row| in_order.any(|other| other == row)), "the rows keep their order");
            crowded += usize::from(scalar(&some, "left_out") > 0.0);
        }
    }
    assert!(crowded > 100, "only {crowded} frames were crowded");
}

#[test]
fn the_sides_share_the_rows_evenly_and_an_odd_one_goes_to_the_enemy() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Skeleton Army", at(9500, 9500));
    scene.play(Red, "Skeleton Army", at(8500, 22_500));
    scene.step();
    for side in Side::BOTH {
        let kept = rows(&observe(&scene, side, TOWERS + 9))[TOWERS..].iter().counts_by(|((own, _), _)| *own);
        assert_eq!(kept, [(true, 4), (false, 5)].into());
    }
}

#[test]
fn a_swarm_in_each_lane_keeps_a_row_that_counts_it() {
    let mut scene = Scene::sandbox();
    scene.play(Red, "Minion Horde", at(2500, 20_500));
    scene.play(Red, "Minion Horde", at(15_500, 20_500));
    scene.step();
    let seen = observe(&scene, Blue, TOWERS + 2);
    let lanes = column(&seen.entities, &ENTITY, "x").into_iter().map(|x| x < 0.5);
    let kept = lanes.zip(column(&seen.entity_states, &ENTITY_STATE, "count")).skip(TOWERS).collect_vec();
    assert_eq!(kept, [(true, 6), (false, 6)]);
}

#[test]
fn the_shots_of_troops_give_up_their_rows_first() {
    let mut scene = Scene::sandbox();
    for x in [5000, 7000, 11_000, 13_000] {
        scene.place(Blue, "Musketeer", at(x, 12_000));
    }
    scene.place(Red, "Elixir Collector", at(9000, 14_400));
    scene.run_until(|scene| scene.battle.shots().count() >= 3);
    let sorts = |room| rows(&observe(&scene, Blue, TOWERS + room)).iter().map(|((_, ids), _)| ids[0]).counts();
    assert_eq!((sorts(6)[&TROOP], sorts(6)[&SHOT]), (4, 1));
    assert_eq!((sorts(2)[&TROOP], sorts(2).get(&SHOT)), (1, None));
}

#[test]
fn more_observations_than_memory_holds_are_an_error() {
    let layout = Layout::default();
    assert_eq!(Observations::try_blank(layout, 3), Ok(Observations::blank(layout, 3)));
    for count in [1 << 48, usize::MAX] {
        assert_eq!(Observations::try_blank(layout, count), Err(ObservationError::OutOfMemory(count)));
    }
}
