//! Cards and positions at the edge of what is allowed. Each once ended in a panic, a hang or a state that did not load.

use serde_json::{Value, json};
use threecrown::Side::{Blue, Red};
use threecrown::formats::{OtherCardData, read_snapshot, write_snapshot};
use threecrown::{Battle, Catalog, Engine, Placement, Point, Setup, Side, Source};

use crate::scene::at;

/// Plays cards in a sandbox with an overlay, and checks the invariants for so many ticks.
fn played(overlay: &Value, plays: &[(Side, &str, Point)], ticks: u32) -> (Engine, Battle) {
    let cards =
        Catalog::with_overlays(&[Source { file: "extreme.json".to_owned(), text: overlay.to_string() }]).unwrap();
    let mut engine = cards.engine();
    let mut battle = engine.start(&Setup::sandbox()).unwrap();
    engine.advance(&mut battle, 100);
    for &(side, card, tap) in plays {
        engine.play(&mut battle, side, cards.variant(card).unwrap(), tap).unwrap();
    }
    for _ in 0..ticks {
        engine.step(&mut battle, &mut ());
        engine.check(&battle).unwrap();
    }
    (engine, battle)
}

#[test]
fn a_stun_that_answers_a_stun_is_not_answered() {
    let again = json!({"on": "interrupted", "victims": {"shape": "itself"}, "do": [{"afflict": {"name": "Freeze", "for_ms": 5000}}]});
    let plays = [(Blue, "Knight", at(9500, 9500)), (Red, "Zap", at(9500, 9500))];
    let (_, battle) = played(&json!({"units": {"Knight": {"reactions": [again]}}}), &plays, 60);
    assert_eq!(battle.units().last().unwrap().statuses().count(), 1, "the Zap is over, and the answer to it is not");
}

#[test]
fn the_longest_shot_out_of_the_arena_can_be_saved_and_can_pick_from_its_far_end() {
    let farthest = json!({"shape": "anywhere", "pick": "nearest", "count": 1});
    let shot = json!({
        "travel_mt": 16000, "speed_mt": 5000, "flight": "piercing", "hit": {"damage": 1},
        "victims": {"shape": "splash", "radius_mt": 100},
        "reactions": [{"on": "arrived", "victims": farthest, "do": [{"hit": {"damage": 1}}]}],
    });
    let launch = json!({"on": "played", "do": [{"launch": {"projectile": "Long Shot", "course": "onward"}}]});
    let overlay = json!({"cards": {"Zap": {"reactions": [launch]}}, "projectiles": {"Long Shot": shot}});
    let plays = [(Blue, "Zap", at(17500, 31500)), (Red, "Minions", at(500, 30500)), (Red, "Miner", at(500, 1500))];

    let (engine, battle) = played(&overlay, &plays, 1);
    assert_eq!(read_snapshot(&write_snapshot(&battle, &engine), &engine, OtherCardData::Refuse), Ok(battle));
    let (_, battle) = played(&overlay, &plays, 10);
    assert!(battle.units().any(|unit| unit.hp() < unit.max_hp()));
}

#[test]
fn a_unit_that_is_set_down_leaves_nothing_behind_in_the_engine() {
    let overlay = json!({"units": {"Knight": {"reactions": [{"on": "created", "do": ["vanish"]}]}}});
    let (mut engine, mut battle) = played(&overlay, &[], 0);
    let (tables, card) = (engine.tables(), Catalog::built_in().card("Knight").unwrap());
    let kind = tables[tables[card].members][0].unit;
    engine
        .place(&mut battle, &Placement { side: Blue, card, kind, at: at(9500, 9500), hp: None, level: None })
        .unwrap();
    assert_eq!(engine.check(&battle), Ok(()));
}

#[test]
fn a_maker_that_is_gone_keeps_no_record_of_whom_it_has_taken_once() {
    let once = |on: &str| {
        let victims = json!({"shape": "anywhere", "once": true});
        json!({"reactions": [{"on": on, "after_ms": 150, "victims": victims, "do": [{"hit": {"damage": 1}}]}]})
    };
    let overlay = json!({"units": {"Skeleton": once("died")}, "cards": {"Rage": once("played")}});
    let plays = [(Blue, "Skeletons", at(9500, 9500)), (Red, "Zap", at(9500, 9500)), (Red, "Rage", at(9500, 20500))];
    let (_, battle) = played(&overlay, &plays, 20);

    assert!(battle.units().all(|tower| tower.hp() < tower.max_hp()), "both reactions have run");
}

#[test]
fn a_hit_of_a_unit_that_a_death_has_just_released_lands_in_the_next_tick() {
    let fade = json!({"on": "swung", "victims": {"shape": "itself"}, "do": [{"hit": {"damage": 100, "basis": "full_hitpoints"}}]});
    let brief = json!({"lifetime_ms": 50, "deploy_ms": 0});
    let overlay = json!({"units": {"Skeleton": {"reactions": [fade], "attack": {"range_mt": 12000, "sight_mt": 20000}}, "Tombstone": brief}});
    let (_, battle) = played(&overlay, &[(Blue, "Tombstone", at(3500, 13500))], 5);

    assert!(battle.units().all(threecrown::Unit::is_tower), "each Skeleton has swung, and so is gone");
}

#[test]
fn a_timer_that_hastens_itself_lets_the_tick_end() {
    let timer = json!({"on": {"timer": {"start_ms": 100, "every_ms": 2200}}, "do": [{"hasten_ms": 8000}]});
    let overlay = json!({"units": {"Knight": {"reactions": [timer]}}});
    let (_, battle) = played(&overlay, &[(Blue, "Knight", at(9500, 9500))], 60);
    assert_eq!(battle.units().count(), 7);
}
