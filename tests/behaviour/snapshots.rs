use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::{Value, json};
use threecrown::formats::{OtherCardData, StoredError, open_snapshot, read_snapshot, write_snapshot};
use threecrown::{Battle, CardChoice, Catalog, Deck, Dice, Engine, Setup, Side, Source, Tile};

use crate::matches::RandomMatch;

const FIXTURE: &str = include_str!("../fixtures/snapshot.json");

fn state_of(engine: &Engine, battle: &Battle) -> Value {
    engine.save(battle, serde_json::value::Serializer).unwrap()
}

/// Calls `visit` every so many ticks of matches in which every card is in some deck, and the decks have forms.
fn sample(rounds: u64, every: i16, mut visit: impl FnMut(&mut Engine, RandomMatch)) {
    let mut engine = Engine::new();
    let mut cards: Vec<_> = engine.tables().cards().collect();
    for round in 0..rounds {
        Dice::new(round).shuffle(&mut cards);
        let dealt: Vec<_> = cards.iter().chain(&cards[..2 * Deck::SIZE - 1]).copied().collect();
        for (seed, decks) in (100 * round..).zip(dealt.chunks_exact(2 * Deck::SIZE)) {
            let [blue, red] = [0, Deck::SIZE].map(|first| Deck::new(&decks[first..][..Deck::SIZE]).unwrap());
            let [blue, red] = [blue, red].map(|deck| deck.with_random_forms(engine.tables(), &mut Dice::new(seed)));
            let setup = Setup::ladder(blue, red).command_delay(seed as u32 % 2 * 20);
            let mut game = RandomMatch::start(&mut engine, setup, seed);
            while !game.is_over() {
                game.step(&mut engine, &mut ());
                if game.battle.tick().0 % every == 0 || game.is_over() {
                    visit(&mut engine, game);
                }
            }
        }
    }
}

/// The place of every number, name and null.
fn leaves(value: &Value, path: &str, found: &mut Vec<String>) {
    match value {
        Value::Object(fields) => fields.iter().for_each(|(key, field)| leaves(field, &format!("{path}/{key}"), found)),
        Value::Array(items) => {
            (0..).zip(items).for_each(|(index, item)| leaves(item, &format!("{path}/{index}"), found));
        }
        _ => found.push(path.to_owned()),
    }
}

#[test]
fn a_loaded_battle_equals_the_original_and_plays_on_alike_in_another_engine() {
    let (mut other, mut seen, mut forms) = (Engine::new(), BTreeSet::new(), BTreeSet::new());
    let tables = ["shots", "areas", "statuses", "queue", "orders", "memos", "ledgers"].map(|table| format!("/{table}"));
    let side_tables =
        ["machines", "travels", "ladders", "riders", "buttons", "bonds"].map(|table| format!("/units/{table}"));
    sample(3, 211, |engine, mut original| {
        let state = state_of(engine, &original.battle);
        seen.extend(tables.iter().chain(&side_tables).filter(|table| state.pointer(&format!("{table}/0")).is_some()));
        forms.extend(original.battle.units().map(|unit| unit.actor().form() as u8));
        let mut loaded = original;
        loaded.battle = other.load(&state).unwrap();
        assert_eq!(loaded.battle, original.battle);
        for _ in 0..100 {
            original.step(engine, &mut ());
            loaded.step(&mut other, &mut ());
        }
        assert_eq!(loaded.battle, original.battle);
    });
    assert_eq!(seen.len(), tables.len() + side_tables.len(), "only {seen:?} were in play");
    assert_eq!(forms.len(), 3, "base cards, evolutions and heroes were on the board");
}

/// `SNAPSHOT_ROUNDS=50` makes this a soak, which finds a bound that is too tight or too loose.
#[test]
fn a_state_with_any_one_field_changed_is_refused_or_plays_on() {
    let rounds = std::env::var("SNAPSHOT_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let numbers = [0, 1, 3, 7, 90, 254, 255, 4000, 19_999, 30_700, 32_766, 32_767, 44_000, 65_535, 1 << 31];
    let negatives = [-1, -4900, -12_900, -30_700, -32_768];
    let (mut dice, mut taken, mut refused, mut panics) = (Dice::new(1), 0, 0, BTreeSet::new());
    let mut tries = BTreeMap::<String, u32>::new();
    sample(rounds, 97, |engine, game| {
        let (mut state, mut paths) = (state_of(engine, &game.battle), Vec::new());
        leaves(&state, "", &mut paths);
        dice.shuffle(&mut paths);
        let field = |path: &String| path.replace(|letter: char| letter.is_ascii_digit(), "");
        // The fields tried least come first, so that the rare ones get their share.
        paths.sort_by_cached_key(|path| tries.get(&field(path)).copied());
        let strings: Vec<_> =
            paths.iter().filter_map(|path| state.pointer(path).filter(|leaf| leaf.is_string())).cloned().collect();
        for path in &paths[..6] {
            *tries.entry(field(path)).or_default() += 1;
            let mut choices: Vec<_> = numbers.iter().chain(&negatives).map(|&number: &i64| json!(number)).collect();
            if state.pointer(path).unwrap().is_string() {
                choices.clone_from(&strings);
            }
            choices.push(Value::Null);
            let hostile = choices.swap_remove(dice.below(choices.len() as u32) as usize);
            let honest = std::mem::replace(state.pointer_mut(path).unwrap(), hostile.clone());
            let play_on = AssertUnwindSafe(|| {
                let mut changed = game;
                changed.battle = engine.load(&state).ok()?;
                engine.view(&changed.battle, Side::Blue).redraw(&mut Dice::new(0));
                (0..60).for_each(|_| changed.step(engine, &mut ()));
                Some(
                    changed
                        .battle
                        .units()
                        .map(|unit| unit.card_name(engine.tables()).len() + unit.route().count())
                        .sum::<usize>(),
                )
            });
            match catch_unwind(play_on) {
                Ok(Some(_)) => taken += 1,
                Ok(None) => refused += 1,
                Err(_) => {
                    panics.insert(format!("{path} = {hostile}"));
                    *engine = Engine::new();
                }
            }
            *state.pointer_mut(path).unwrap() = honest;
        }
        engine.load(&state).unwrap();
    });
    assert_eq!(panics, BTreeSet::new());
    assert!(taken > 100 && refused > 100, "{taken} were taken and {refused} refused");
}

#[test]
fn the_first_versions_sample_opens_and_holds_names() {
    let (mut battle, cards) = open_snapshot(FIXTURE, &CardChoice::default()).unwrap();
    let mut engine = cards.engine();
    assert_eq!(cards.game().name(), "release-0.1.0");
    assert!(battle.units().any(|unit| unit.card_name(engine.tables()) == "Witch"));
    assert!(FIXTURE.contains(r#""kind":"Witch""#) && FIXTURE.contains("unit/Witch/0"));
    engine.advance(&mut battle, 200);
    assert_eq!(engine.check(&battle), Ok(()));
}

#[test]
fn a_snapshot_outlasts_a_new_card_only_on_request() {
    let card = json!({"id": 1, "kind": "troop", "rarity": "common", "elixir": 1, "units": [{"unit": "Knight"}]});
    let text = json!({"cards": {"Aardvark": card}}).to_string();
    let engine =
        Catalog::new(Catalog::game_named("release-0.1.0").unwrap(), &[Source { file: "new.json".to_owned(), text }])
            .unwrap()
            .engine();

    assert_eq!(read_snapshot(FIXTURE, &engine, OtherCardData::Refuse), Err(StoredError::OtherCardData));
    let adopted = read_snapshot(FIXTURE, &engine, OtherCardData::Adopt).unwrap();
    assert!(adopted.units().any(|unit| unit.card_name(engine.tables()) == "Witch"));
}

#[test]
fn a_snapshot_brings_its_cards_and_its_reactions_outlast_those_that_are_added_before_them() {
    let witch_with = |reactions: Value| {
        let text = json!({"units": {"Witch": {"reactions": reactions}}}).to_string();
        Catalog::new(Catalog::game_named("15.535").unwrap(), &[Source { file: "witch.json".to_owned(), text }]).unwrap()
    };
    let summons = json!({"on": "created", "after_ms": 3000, "do": [{"spawn": {"unit": "Golem"}}]});
    let cards = witch_with(json!([summons]));
    let mut engine = cards.engine();
    let mut battle = engine.start(&Setup::sandbox()).unwrap();
    engine.advance(&mut battle, 100);
    engine.play(&mut battle, Side::Blue, cards.card("Witch").unwrap(), Tile::new(9, 8)).unwrap();
    engine.advance(&mut battle, 30);
    let text = write_snapshot(&battle, &engine);

    let (opened, own) = open_snapshot(&text, &CardChoice::default()).unwrap();
    assert!(opened == battle && own.tables().is_same_as(cards.tables()));
    assert!(matches!(read_snapshot(&text, &Engine::new(), OtherCardData::Refuse), Err(StoredError::Cards(_))));

    let later = witch_with(json!([{"on": "died", "do": [{"elixir_thousandths": 1}]}, summons]));
    let mut engine = later.engine();
    let mut battle = read_snapshot(&text, &engine, OtherCardData::Adopt).unwrap();
    engine.advance(&mut battle, 60);
    assert!(battle.units().any(|unit| later.unit_name(unit.kind()) == "Golem"));
}

#[test]
fn a_damaged_or_foreign_file_gives_an_error_that_says_so() {
    let mut engine = Engine::new();
    let text = write_snapshot(&engine.start(&Setup::sandbox()).unwrap(), &engine);
    let error = |text: &str| read_snapshot(text, &engine, OtherCardData::Refuse).unwrap_err();

    assert_eq!(error(&text.replace("4824", "4823")), StoredError::Damaged);
    assert_eq!(error(&text.replace(r#""version":2"#, r#""version":3"#)), StoredError::Version { found: 3, known: 2 });
    for foreign in [&text[..text.len() / 2], "", "[]", include_str!("../fixtures/saved-run.json")] {
        assert!(matches!(error(foreign), StoredError::Foreign { .. }));
    }
}

#[test]
fn the_first_version_s_machines_keep_their_stages_and_counts() {
    let mut engine = Engine::new();
    let text = include_str!("../fixtures/snapshot-machines.json");
    let mut battle = read_snapshot(text, &engine, OtherCardData::Adopt).unwrap();
    let state = state_of(&engine, &battle);
    let machines: Vec<_> = state["units"]["machines"].as_array().unwrap().iter().map(|row| &row[1]["state"]).collect();
    for expected in [
        json!({"magazine": {"stage": "stocked", "spent": 3, "idle": 0}}),
        json!({"cook": {"stage": "at_rest", "until": 0, "filled": 1900}}),
        json!({"hide": {"depth": 800}}),
        json!({"hook": {"stage": "climbing", "wind_up": 0}}),
        json!({"dash": {"stage": "flying", "wind_up": 100, "until": 239, "goal": [12_250, 16_250]}}),
        json!({"sidearm": {"stage": "ready", "elapsed": 0, "mark": [9000, 16_000]}}),
        json!({"snipe": {"stage": "aiming", "shots_fired": 2}}),
        json!({"hurl": {"stage": "at_rest", "rest": 0}}),
        json!({"chain": {"stage": "at_rest", "until": 235, "goal": [12_750, 16_750], "dashes": 2}}),
        json!({"whirl": {"stage": "whirling", "until": 287}}),
        json!({"swoop": {"stage": "flying", "speed": 800, "until": 0, "home": [9000, 16_000]}}),
        json!({"rush": {"stage": "rushing", "until": 0, "goal": [9250, 12_250]}}),
    ] {
        assert!(machines.contains(&&expected), "{expected} is not among {machines:?}");
    }
    engine.advance(&mut battle, 200);
    assert_eq!(engine.check(&battle), Ok(()));
}

/// The sample of version 1 with one of a unit's reactions due in two ticks.
fn first_version_awaiting(unit: &str, reaction: u8) -> String {
    let mut file: Value = serde_json::from_str(include_str!("../fixtures/snapshot-machines.json")).unwrap();
    let battle = &mut file["content"];
    let (actor, reaction) = (battle["units"]["identity"][10]["actor"].clone(), format!("unit/{unit}/{reaction}"));
    battle["queue"] = json!([
        {"actor": actor, "at": [9000, 9000], "reaction": reaction, "due": 240, "amount": 0, "holder": 10, "other": 11}
    ]);
    battle.sort_all_objects();
    file["checksum"] = json!(format!("{:016x}", xxhash_rust::xxh64::xxh64(file["content"].to_string().as_bytes(), 0)));
    file.to_string()
}

#[test]
fn the_first_version_s_waiting_reactions_open_though_the_cards_have_changed() {
    let knight = "Evolved Mega Knight";
    for (unit, place, now) in
        [(knight, 7, Some("attacked.1")), (knight, 8, Some("attacked.2")), ("Evolved Skeleton Barrel", 2, None)]
    {
        let (battle, cards) = open_snapshot(&first_version_awaiting(unit, place), &CardChoice::default()).unwrap();
        let queue = &state_of(&cards.engine(), &battle)["queue"];
        assert_eq!(queue[0]["reaction"], json!(now.map(|label| format!("unit/{unit}/{label}"))));
    }
}
