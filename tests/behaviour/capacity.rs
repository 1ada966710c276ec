use serde_json::json;
use threecrown::Side::{Blue, Red};
use threecrown::{Catalog, Form, Placement, Setup, SetupError, Source, limits};

use crate::crowding::play_crowded;
use crate::scene::{DUMMY, RED_LEFT, Scene, at};

const TOWERS: usize = 6;
const ARMY: usize = 15;

/// One Skeleton Army more than the board has room for.
const ARMIES: usize = (limits::UNITS - TOWERS) / ARMY + 1;

fn overfull_board() -> Scene {
    let mut scene = Scene::sandbox();
    for (side, y) in [(Blue, 11500), (Red, 20500)].into_iter().cycle().take(ARMIES) {
        scene.play(side, "Skeleton Army", at(9500, y));
    }
    scene.step();
    scene
}

#[test]
fn units_that_do_not_fit_are_counted_and_not_created() {
    let scene = overfull_board();
    assert_eq!(scene.battle.units().count(), limits::UNITS);
    assert_eq!(scene.battle.overflows() as usize, TOWERS + ARMIES * ARMY - limits::UNITS);
}

#[test]
fn a_full_board_plays_on_and_has_room_again_after_a_death() {
    let mut scene = overfull_board();
    let knight = scene.placement(Blue, "Knight", at(3500, 10500));
    assert_eq!(scene.engine.place(&mut scene.battle, &knight), Err(SetupError::BoardFull));

    scene.run_until(|s| s.population() < 100);
    assert!(scene.engine.place(&mut scene.battle, &knight).is_ok());
}

#[test]
fn shots_that_do_not_fit_are_counted() {
    let mut scene = Scene::sandbox();
    for fireball in 0..limits::SHOTS + 3 {
        scene.play(Blue, "Fireball", at(500, 31500));
        if fireball % 16 == 0 {
            scene.step();
        }
    }
    scene.step();
    assert_eq!(scene.battle.overflows(), 3);
}

#[test]
fn an_area_that_does_not_fit_is_counted_and_hits_nobody() {
    let mut scene = Scene::sandbox();
    for _ in 0..limits::AREAS - 2 {
        scene.play(Blue, "Poison", at(9000, 16000));
        scene.step();
    }
    for _ in 0..3 {
        scene.zap(RED_LEFT);
    }
    scene.step();
    assert_eq!(scene.battle.overflows(), 1);
    assert_eq!(scene.wounds(RED_LEFT), [(scene.frame() - 1, 48); 2]);
}

#[test]
fn of_more_commands_than_fit_the_last_to_run_is_left_out_in_whatever_order_they_came() {
    let taps = (0..=limits::COMMANDS as i32).map(|step| at(500 + 500 * step, 9500));
    let [rising, falling] = [taps.clone().collect::<Vec<_>>(), taps.rev().collect()].map(|taps| {
        let mut scene = Scene::sandbox();
        for tap in taps {
            scene.play(Blue, "Knight", tap);
        }
        scene.battle
    });
    assert_eq!((rising, rising.overflows()), (falling, 1));
}

fn is_full(scene: &Scene, table: &str) -> bool {
    scene.battle.usage().iter().any(|usage| usage.name == table && usage.used == usage.capacity)
}

/// The scene checks the invariants after every tick.
#[test]
fn each_table_that_is_overfilled_counts_it_and_the_battle_plays_on() {
    // A side has so many of a troop, and then a side plays a card at them so many times.
    for (table, owner, troop, count, side, card, plays) in [
        ("shields", Blue, "Guards", 249, Blue, "Zap", 0),
        ("lifetimes", Blue, "Cannon", 60, Blue, "Zap", 0),
        ("charges", Blue, "Prince", 60, Blue, "Zap", 0),
        ("riders", Blue, "Ram Rider", 60, Blue, "Zap", 0),
        ("machines", Blue, "Bandit", 60, Blue, "Zap", 0),
        ("memos", Blue, "Witch", 130, Blue, "Zap", 0),
        ("bonds", Blue, "Knight", 0, Blue, "evo Skeleton Army", 12),
        ("statuses", Blue, "Knight", 200, Red, "Poison", 3),
        ("knockbacks", Blue, "Knight", 200, Red, "Giant Snowball", 9),
        ("travels", Blue, "Knight", 120, Blue, "Clone", 1),
        ("ledgers", Red, "Golem", 100, Blue, "The Log", 70),
        ("delayed reactions", Blue, "Knight", 0, Blue, "Arrows", 70),
    ] {
        let mut scene = Scene::sandbox();
        for place in 0..count {
            scene.place(owner, troop, at(8000 + place % 16 * 150, 9000 + place / 16 * 150));
        }
        let mut was_full = false;
        for tick in 0..80 {
            for play in (4 * tick..plays).take(4) {
                let [right, up] = [play, play / 3].map(|step| [0, -2000, 2000][step % 3]);
                scene.play(side, card, at(9500 + right, 10500 + up));
            }
            scene.step();
            was_full |= is_full(&scene, table);
        }
        assert!(was_full && scene.battle.overflows() > 0, "{table}: {:?}", scene.battle.usage());
    }
}

/// Only a side's newest copy of a card has a button.
#[test]
fn buttons_that_do_not_fit_are_counted() {
    let mut scene = Scene::sandbox();
    let catalog = Catalog::built_in();
    for card in catalog.tables().cards().filter(|&card| catalog.tables().button(card).is_some()) {
        let hero = catalog.tables().in_form(card, Form::Hero).unwrap_or(card);
        for (side, y) in [(Blue, 9500), (Red, 22500)] {
            scene.engine.play(&mut scene.battle, side, hero, at(9500, y)).unwrap();
        }
        scene.step();
    }
    assert!(is_full(&scene, "buttons") && scene.battle.overflows() > 0);
}

#[test]
fn parting_shots_that_do_not_fit_are_counted() {
    let mut scene = Scene::sandbox();
    let victim = scene.place_with_hp(Red, "Elixir Collector", DUMMY, 1);
    for place in 0..limits::PARTING_SHOTS as i32 + 3 {
        scene.place(Blue, "Bomber", at(7000 + place % 5 * 1000, 10000 + place / 5 * 900));
    }
    scene.zap(victim);
    scene.run_until(|s| is_full(s, "parting shots"));
    assert_eq!(scene.battle.overflows(), 3);
}

/// No card comes near these two buffers, which hold what one tick asks for.
#[test]
fn hits_and_births_past_a_ticks_buffers_are_counted() {
    const KNIGHTS: usize = 150;
    let hit = json!({"on": {"hurt": ["any"]}, "victims": {"shape": "anywhere"}, "do": vec![json!({"hit": {"damage": 1}}); 4]});
    let birth = json!({"on": "died", "do": [{"spawn": {"unit": "Skeleton", "count": 2}}]});
    for (reactions, least) in [(vec![hit; 4], 16 * KNIGHTS - limits::HITS), (vec![birth], 2 * KNIGHTS - limits::BIRTHS)]
    {
        let text = json!({"units": {"Knight": {"hitpoints": 1, "reactions": reactions}}}).to_string();
        let cards = Catalog::with_overlays(&[Source { file: "many.json".to_owned(), text }]).unwrap();
        let (mut engine, [knight, zap]) = (cards.engine(), ["Knight", "Zap"].map(|name| cards.card(name).unwrap()));
        let (mut battle, kind) =
            (engine.start(&Setup::sandbox()).unwrap(), cards.tables()[cards.tables()[knight].members][0].unit);
        engine.advance(&mut battle, 100);
        for _ in 0..KNIGHTS {
            let placement = Placement { side: Blue, card: knight, kind, at: at(9500, 10500), hp: None, level: None };
            engine.place(&mut battle, &placement).unwrap();
        }
        engine.play(&mut battle, Red, zap, at(9500, 10500)).unwrap();
        engine.advance(&mut battle, 5);
        assert!(battle.overflows() as usize >= least, "{} overflows", battle.overflows());
        assert_eq!(engine.check(&battle), Ok(()));
    }
}

#[test]
fn the_worst_legal_decks_fill_no_table() {
    let catalog = Catalog::built_in();
    let (mut engine, mut most_units) = (catalog.engine(), 0);
    for seed in (0..81).step_by(4).chain([392, 1139, 1609]) {
        let (end, peaks) = play_crowded(&catalog, &mut engine, seed);
        assert_eq!(end.overflows(), 0, "match {seed}: {peaks:?}");
        most_units = most_units.max(peaks[0].used);
    }
    assert!(most_units > 100, "{most_units} units are no crowd");
}
