//! Takes bytes for a scenario file, or for one with a starting position that is built from them and then edited. It
//! must be refused, or else play, and be explained, with the invariants holding after every tick.

#![no_main]

use std::cell::RefCell;

use arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;
use serde_json::{Value, json};
use threecrown::decks::deck_items;
use threecrown::explain::Tracer;
use threecrown::formats::{Playback, Scenario};
use threecrown::{Catalog, Deck, Dice, Engine, Form};
use threecrown_fuzz::{Donors, edges};

const TICKS: u32 = 300;

thread_local! {
    static CARDS: Catalog = Catalog::built_in();
    static ENGINE: RefCell<Engine> = RefCell::default();
}

/// A card in some form, with a side and a point that may be on the arena's very edge.
fn card_at(cards: &Catalog, bytes: &mut Unstructured) -> Result<Value> {
    let all: Vec<_> = cards.tables().cards().collect();
    let (card, form) = (*bytes.choose(&all)?, *bytes.choose(&Form::ALL)?);
    let form = cards.tables().in_form(card, form).map_or(Form::Base, |_| form);
    let mut axis = |tiles: u8| bytes.int_in_range(0..=4 * tiles).map(|quarters| f64::from(quarters) / 4.0001);
    let (x, y) = (axis(18)?, axis(32)?);
    Ok(json!({"side": bytes.choose(&["blue", "red"])?, "card": cards.name_in_form(card, form), "x": x, "y": y}))
}

fn build(cards: &Catalog, bytes: &mut Unstructured) -> Result<Value> {
    let (tables, mut dice) = (cards.tables(), Dice::new(bytes.arbitrary::<u8>()?.into()));
    let modes: Vec<_> = tables.modes().map(|mode| cards.mode_name(mode)).collect();
    let start = *bytes.choose(&[0, 90, 3500, 5900])?;
    let mut scenario = json!({
        "mode": bytes.choose(&modes)?,
        "level": bytes.int_in_range(1..=16)?,
        "command_delay": bytes.choose(&[0, 21])?,
        "start": {"tick": start},
    });
    let has_decks = bytes.arbitrary()?;
    for side in ["blue", "red"] {
        let towers = json!({"king": 1000, "left": bytes.choose(&[0, 1, 1000])?, "right": 1000});
        scenario["start"][side] = json!({"towers": towers});
        if has_decks {
            let deck = Deck::random(tables, &mut dice).unwrap().with_random_forms(tables, &mut dice);
            let items = deck_items(&deck, cards);
            scenario["start"][side] = json!({"towers": towers, "elixir": 10, "hand": items[2..6], "next": items[0]});
            scenario["decks"][side] = items.into();
        }
    }
    let units = (0..bytes.int_in_range(0..=24)?).map(|_| card_at(cards, bytes)).collect::<Result<Vec<_>>>()?;
    // One that no match could hold would have the whole position refused.
    let stands = |unit: &Value| open(&json!({"start": {"units": [unit]}}).to_string(), cards).is_some();
    scenario["start"]["units"] = units.into_iter().filter(stands).collect();
    let plays = (0..bytes.int_in_range(0..=if has_decks { 2 } else { 40 })?).map(|_| {
        let mut play = card_at(cards, bytes)?;
        let card = cards.card_and_form(play["card"].as_str().unwrap()).unwrap().0;
        if tables.button(card).is_some() && bytes.arbitrary()? {
            play = json!({"side": play["side"], "ability": bytes.choose(&[play["card"].clone(), true.into()])?});
        }
        play["tick"] = (start + u32::from(bytes.arbitrary::<u8>()?)).into();
        Ok(play)
    });
    scenario["plays"] = plays.collect::<Result<_>>()?;
    if bytes.ratio(1, 8)? {
        scenario = json!({"deal": "infer", "decks": scenario["decks"], "plays": scenario["plays"]});
    }
    if bytes.arbitrary()? {
        let mut donors = Donors::default();
        donors.gather("", &scenario);
        ["hp", "level"].into_iter().for_each(|key| donors.offer("units", key, 1.into()));
        donors.edit("", &mut scenario, edges, bytes)?;
    }
    Ok(scenario)
}

fn open(text: &str, cards: &Catalog) -> Option<Playback> {
    let scenario = Scenario::parse(text, cards).ok()?;
    ENGINE.with_borrow_mut(|engine| Playback::start(engine, scenario)).ok()
}

fn play(mut playback: Playback, cards: &Catalog, engine: &mut Engine) {
    let (first, mut tracer) = (playback.battle().tick().0 as u32, Tracer::new(cards.tables(), playback.battle()));
    for frame in first..first + TICKS {
        playback.run_to(engine, frame, &mut tracer);
        engine.check(playback.battle()).unwrap();
        tracer.drain().for_each(drop);
    }
    let _sentence = playback.verdict().map(|verdict| verdict.to_string());
}

fuzz_target!(|bytes: &[u8]| {
    CARDS.with(|cards| {
        let text = match bytes {
            [b'{', ..] => Ok(String::from_utf8_lossy(bytes).into_owned()),
            _ => build(cards, &mut Unstructured::new(bytes)).map(|scenario| scenario.to_string()),
        };
        if let Some(playback) = text.ok().and_then(|text| open(&text, cards)) {
            ENGINE.with_borrow_mut(|engine| play(playback, cards, engine));
        }
    });
});
