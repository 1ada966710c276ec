//! Heroes and their buttons. The `forms` conformance suite plays them all.

mod dismounts;
mod frenzies;
mod tombs;

use threecrown::Side::{Blue, Red};
use threecrown::agents::{self, Heuristic};
use threecrown::{BySide, Catalog, Feat, Form, Recorder, Refusal, Setup, Topics, What};

use crate::scene::{C, DUMMY, RED_LEFT, Scene, at};
use crate::story::amounts;

#[test]
fn a_button_works_once_and_each_new_copy_brings_another_use() {
    let mut scene = Scene::sandbox();
    let knight = scene.place(Blue, "hero Knight", at(3500, 9000));
    scene.press(Blue, "Knight");
    assert_eq!(scene.run_until(|s| s.unit(knight).shield().0 == 512), C + 3);
    scene.run_to(C + 100);
    assert_eq!(scene.try_press(Blue, "Knight"), Err(Refusal::NoButton));

    scene.place(Blue, "hero Knight", at(14_500, 9000));
    scene.press(Blue, "Knight");
}

#[test]
fn a_knights_taunt_turns_fighters_but_not_building_chasers() {
    let mut scene = Scene::sandbox();
    let knight = scene.place(Blue, "hero Knight", at(4000, 14_000));
    let cannon = scene.place(Blue, "Elixir Collector", at(9000, 12_000));
    let [valkyrie, giant] =
        [("Valkyrie", 9000), ("Giant", 7500)].map(|(name, x)| scene.place(Red, name, at(x, 14_000)));
    scene.step();
    assert!(scene.targets(valkyrie, cannon));
    scene.press(Blue, "Knight");
    scene.run_to(C + 10);
    assert!(scene.targets(valkyrie, knight) && scene.targets(giant, cannon));
}

#[test]
fn a_mini_pekka_heals_and_gains_a_level() {
    let mut scene = Scene::sandbox();
    let pekka = scene.place_with_hp(Blue, "hero Mini P.E.K.K.A", at(3500, 9000), 986);
    scene.press(Blue, "Mini P.E.K.K.A");
    scene.run_through(C + 3);
    let unit = scene.unit(pekka);
    assert_eq!((unit.actor().level(), unit.hp().0, unit.max_hp().0), (12, 1214, 1525));
}

#[test]
fn an_ice_golems_blizzard_strikes_three_times() {
    let mut scene = Scene::sandbox();
    let (_, dummy) = scene.face_dummy("hero Ice Golem", 3500);
    scene.press(Blue, "Ice Golem");
    scene.run_to(C + 70);
    let strikes: Vec<_> = scene.wounds(dummy).into_iter().filter(|&(_, amount)| amount == 69).collect();
    assert_eq!(strikes, [(C + 1, 69), (C + 31, 69), (C + 61, 69)]);
}

#[test]
fn a_musketeer_sets_a_turret_down_ahead_of_her() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "hero Musketeer", at(9000, 9000));
    scene.press(Blue, "Musketeer");
    scene.run_to(C + 10);
    assert_eq!((scene.made_on("Turret"), scene.made_at("Turret")), (vec![C + 4], vec![at(9000, 11_500)]));
}

#[test]
fn the_last_goblin_to_die_leaves_a_flag_that_holds_the_button() {
    let mut scene = Scene::sandbox();
    let goblin = scene.play(Blue, "hero Goblins", at(3500, 10_500));
    scene.run_to(C + 20);
    assert_eq!(scene.try_press(Blue, "Goblins"), Err(Refusal::NoButton));
    let pressed = scene.slay(goblin) + 1;
    assert_eq!(scene.population(), 1);
    scene.press(Blue, "Goblins");
    assert_eq!(scene.run_until(|s| s.population() == 2), pressed + 9);
    assert_eq!(scene.run_until(|s| s.population() == 3), pressed + 13);
    assert_eq!(scene.run_until(|s| s.population() == 2), pressed + 18);
}

#[test]
fn a_mega_minion_needs_a_pick_and_flies_to_the_frailest() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "hero Mega Minion", at(3500, 3000));
    scene.run_to(C + 30);
    assert_eq!(scene.try_press(Blue, "Mega Minion"), Err(Refusal::NoPick));
    scene.place(Red, "Knight", at(3500, 22_000));
    let musketeer = scene.place(Red, "Musketeer", at(14_500, 22_000));
    scene.press(Blue, "Mega Minion");
    scene.run_until(|s| !s.wounds(musketeer).is_empty());
    assert_eq!(amounts(&scene.wounds(musketeer)), [422]);
}

#[test]
fn a_mega_minion_flies_back_after_his_stay_or_his_picks_death_since_16_635() {
    for (game, kills, leaves_after) in [("16.635", false, Some(72)), ("16.635", true, Some(11)), ("15.535", true, None)]
    {
        let mut scene = Scene::sandbox_at(game);
        let minion = scene.place(Blue, "hero Mega Minion", at(14_500, 3000));
        scene.run_to(C + 30);
        let pick = scene.place(Red, "Giant", at(3500, 18_000));
        scene.press(Blue, "Mega Minion");
        let home = scene.position(minion);
        let landing = scene.run_until(|s| !s.feats(minion, Feat::Act).is_empty());
        if kills {
            scene.run_to(landing + 10);
            scene.slay(pick);
        }
        scene.run_to(landing + 100);
        assert_eq!(scene.feats(minion, Feat::Dash).get(1).map(|tick| tick - landing), leaves_after, "{game}");
        let is_home = (landing..landing + 100).any(|tick| scene.position_after(minion, tick) == home);
        assert_eq!(is_home, leaves_after.is_some(), "{game}");
    }
}

#[test]
fn a_mega_minion_keeps_his_mark_and_is_hidden_until_two_ticks_after_his_strike_and_on_his_way_back() {
    let mut scene = Scene::sandbox();
    let minion = scene.place(Blue, "hero Mega Minion", at(14_500, 3000));
    let mark = scene.place(Red, "Giant", at(3500, 21_000));
    scene.run_to(C + 30);
    let frailer = scene.place(Red, "Knight", at(14_500, 30_000));
    scene.press(Blue, "Mega Minion");
    let tower = RED_LEFT;
    let taken = scene.run_until(|s| s.targets(tower, minion));
    assert_eq!(taken, scene.attacks(minion)[0] + 2);
    scene.run_to(taken + 10);
    assert_eq!((scene.wounds(mark).len(), scene.wounds(frailer).len()), (1, 0));

    scene.slay(mark);
    scene.run_until(|s| s.feats(minion, Feat::Dash).len() == 2);
    scene.step();
    assert!(!scene.targets(tower, minion));
}

#[test]
fn a_mega_minion_walks_as_he_flies_and_is_not_harmed_after_his_first_step() {
    let mut scene = Scene::sandbox();
    let minion = scene.place(Blue, "hero Mega Minion", at(3500, 13_000));
    scene.run_to(C + 30);
    scene.place(Red, "Golem", at(3500, 4500));
    scene.press(Blue, "Mega Minion");
    scene.run_to(C + 35);
    // As recorded, with his walk leading the other way.
    for recorded in [342, 742, 1143] {
        let step = scene.stride(minion).length().0;
        assert!((step - recorded).abs() <= 3, "{step} for {recorded}");
    }
    scene.zap(minion);
    scene.run_until(|s| !s.feats(minion, Feat::Act).is_empty());
    assert_eq!(scene.wounds(minion), []);
}

#[test]
fn a_giant_stands_for_18_ticks_to_hurl_and_then_plans_afresh() {
    let mut scene = Scene::sandbox();
    let giant = scene.place(Blue, "hero Giant", at(3400, 10_000));
    scene.run_to(C + 5);
    scene.place(Red, "Golem", at(5500, 10_000));
    scene.press(Blue, "Giant");
    scene.step();
    let stand = scene.position(giant);
    scene.run_through(C + 23);
    assert_eq!(scene.position(giant), stand);

    let mut fresh = Scene::sandbox();
    let newcomer = fresh.place(Blue, "Giant", stand);
    assert_eq!(scene.stride(giant), fresh.stride(newcomer));
}

#[test]
fn a_giant_hurls_even_a_golem_across_the_arena() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "hero Giant", at(3500, 12_000));
    let golem = scene.place(Red, "Golem", at(3500, 14_500));
    scene.press(Blue, "Giant");
    scene.run_through(C + 8);
    let from = scene.position(golem);
    scene.run_through(C + 52);
    assert_eq!(scene.position(golem) - from, at(9350, 0));
}

#[test]
fn a_valkyrie_whirls_14_times() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "hero Valkyrie", DUMMY - at(1500, 0));
    let knight = scene.place(Red, "Knight", DUMMY);
    scene.press(Blue, "Valkyrie");
    scene.run_to(C + 70);
    assert_eq!(amounts(&scene.wounds(knight)).into_iter().filter(|&amount| amount == 97).count(), 14);
}

#[test]
fn a_valkyrie_also_whirls_at_a_crown_tower() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "hero Valkyrie", at(3500, 21_500));
    scene.press(Blue, "Valkyrie");
    scene.run_to(C + 30);
    assert!(scene.wounds(RED_LEFT).len() >= 3 && scene.wounds(RED_LEFT).iter().all(|wound| wound.1 == 48));
}

#[test]
fn a_valkyrie_s_first_blow_falls_a_tick_after_she_begins_to_whirl() {
    let mut scene = Scene::sandbox();
    let (_, dummy) = scene.face_dummy("hero Valkyrie", 3000);
    scene.press(Blue, "Valkyrie");
    scene.run_through(C + 11);
    assert_eq!(scene.wounds(dummy), [(C + 2, 97), (C + 6, 97), (C + 11, 97)]);
}

#[test]
fn the_heuristic_finds_a_time_to_press_every_heros_button() {
    let catalog = Catalog::built_in();
    let (tables, mut engine) = (catalog.tables(), catalog.engine());
    for hero in tables.cards().filter(|&card| tables.in_form(card, Form::Hero).is_some()) {
        let name = catalog.name(hero);
        let deck =
            catalog.deck(&format!("hero {name}, Archers, Minions, Cannon, Hog Rider, Zap, Fireball, Bats")).unwrap();
        let presses_in = |seed| {
            let mut battle = engine.start(&Setup::ladder(deck, deck).seed(seed)).unwrap();
            let (mut log, [mut blue, mut red]) =
                (Recorder::new(Topics::COMMANDS), [seed, !seed].map(|seed| Heuristic::new(seed, tables)));
            agents::play_out(&mut engine, &mut battle, BySide([&mut blue, &mut red]), &mut log);
            log.events.iter().any(|event| matches!(event.what, What::Pressed { .. }))
        };
        assert!((0..8).any(presses_in), "{name}");
    }
}

#[test]
fn a_magic_archer_s_leap_back_shakes_off_an_arrow_in_flight() {
    let mut scene = Scene::sandbox();
    let archer = scene.place(Blue, "hero Magic Archer", at(3500, 17_500));
    scene.run_until(|s| !s.attacks(RED_LEFT).is_empty());
    scene.press(Blue, "Magic Archer");
    scene.run_to(scene.frame() + 30);
    assert_eq!(scene.wounds(archer), []);
}

#[test]
fn a_taunt_ends_when_its_victim_goes_under_ground() {
    let mut scene = Scene::sandbox();
    let knight = scene.place(Blue, "hero Knight", at(7500, 11_000));
    let miner = scene.place(Red, "Mighty Miner", at(7000, 13_500));
    scene.press(Blue, "Knight");
    scene.run_through(C + 6);
    assert_eq!(scene.unit(miner).statuses().count(), 1);
    scene.press(Red, "Mighty Miner");
    scene.run_through(C + 35);
    assert!(scene.is_alive(knight));
    assert_eq!(scene.unit(miner).statuses().count(), 0);
}

#[test]
fn a_barbarian_whose_second_roll_ends_in_the_river_stands_on_its_bank() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "hero Barbarian Barrel", at(9500, 8500));
    scene.run_until(|s| !s.made("Hero Barbarian").is_empty());
    let barbarian = scene.made("Hero Barbarian")[0];
    scene.run_until(|s| s.position(barbarian).y > 13_400);
    scene.press(Blue, "Barbarian Barrel");
    scene.run_to(scene.frame() + 23);
    assert!((15_000..16_000).contains(&scene.position(barbarian).y));
    scene.step();
    assert_eq!(scene.position(barbarian).y, 14_750);
}

#[test]
fn a_giant_s_victim_flies_nine_ticks_after_the_press_and_is_hurt_31_later() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "hero Giant", at(3500, 12_000));
    let knight = scene.place(Red, "Knight", at(3500, 14_000));
    scene.press(Blue, "Giant");
    scene.run_through(C + 7);
    assert_eq!([scene.stride(knight), scene.stride(knight)], [at(0, 0), at(250, 0)]);
    scene.run_through(C + 45);
    assert_eq!(scene.wounds_from(knight, "Giant"), [(C + 40, 135)]);
}
