//! Edits the records of a card, or the rules, with parts of other cards and figures from the ends of their ranges. If
//! the overlay compiles, its cards must be described, profiled and played, with the invariants holding after every tick.
//!
//! Only the files that the overlay leads to are compiled, which is many times faster. With `SHOW=1` it prints the
//! overlay of an input.

#![no_main]

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;
use serde_json::{Value, json};
use threecrown::cards::CardSheet;
use threecrown::tactics::Almanac;
use threecrown::{Command, Dice, Engine, Form, Point, Setup, Side, Source, Tables, Tuning, data_schema};
use threecrown_cardgen::compile::{Numbering, compile_with_overlays};
use threecrown_data::FILES;
use threecrown_fuzz::{Donors, edges};

const TICKS: u32 = 500;
/// Commands are given in this many of them.
const BUSY_TICKS: u32 = 300;

struct Data {
    files: Vec<Value>,
    /// The files that define each name.
    homes: BTreeMap<String, Vec<usize>>,
    donors: Donors,
    reactions: Vec<Value>,
    /// For each key, the ends of the ranges that the schema gives it.
    ends: BTreeMap<String, Vec<i64>>,
}

/// A file's records, each with its section and its name.
fn records(file: &Value) -> impl Iterator<Item = (&String, &String, &Value)> {
    let sections =
        file.as_object().into_iter().flatten().filter_map(|(key, section)| Some((key, section.as_object()?)));
    sections.flat_map(|(key, section)| section.iter().map(move |(name, record)| (key, name, record)))
}

/// Calls `visit` on every value within this one, with the nearest key above it that `is_key`.
fn walk(key: &str, value: &Value, is_key: fn(&str) -> bool, visit: &mut impl FnMut(&str, &Value)) {
    visit(key, value);
    for (inner, field) in value.as_object().into_iter().flatten() {
        walk(if is_key(inner) { inner } else { key }, field, is_key, visit);
    }
    value.as_array().into_iter().flatten().for_each(|item| walk(key, item, is_key, visit));
}

static DATA: LazyLock<Data> = LazyLock::new(|| {
    let files: Vec<Value> = FILES.iter().map(|(_, text)| serde_json::from_str(text).unwrap()).collect();
    let (mut homes, mut donors, mut ends) =
        (BTreeMap::<_, Vec<_>>::new(), Donors::default(), BTreeMap::<_, Vec<_>>::new());
    for (index, file) in files.iter().enumerate() {
        for (section, name, record) in records(file) {
            homes.entry(name.clone()).or_default().push(index);
            donors.gather(section, record);
        }
    }
    let is_key = |key: &str| !["items", "anyOf", "allOf", "oneOf"].contains(&key);
    walk("", &serde_json::from_str(&data_schema()).unwrap(), is_key, &mut |key, schema| {
        if let (Some(least), Some(most)) = (schema["minimum"].as_i64(), schema["maximum"].as_i64()) {
            ends.entry(key.to_owned()).or_default().extend([least, most]);
        }
    });
    let lists =
        files.iter().flat_map(records).flat_map(|(_, _, record)| [&record["reactions"], &record["more_reactions"]]);
    let reactions = lists.filter_map(Value::as_array).flatten().cloned().collect();
    Data { files, homes, donors, reactions, ends }
});

fn ends(key: &str) -> &'static [i64] {
    DATA.ends.get(key).map_or(edges(key), Vec::as_slice)
}

/// Adds the files that define any name within the value, and those that they lead to.
fn add_needs(value: &Value, needs: &mut BTreeSet<usize>) {
    walk("", value, |_| true, &mut |_, leaf| {
        for &home in leaf.as_str().and_then(|name| DATA.homes.get(name)).into_iter().flatten() {
            add_file(home, needs);
        }
    });
}

fn add_file(index: usize, needs: &mut BTreeSet<usize>) {
    if needs.insert(index) {
        add_needs(&DATA.files[index], needs);
    }
}

fn compile(bytes: &mut Unstructured) -> Result<Option<Tables>> {
    let (mut overlay, mut needs) = (json!({}), BTreeSet::new());
    let (own, other) = (bytes.choose_index(FILES.len())?, bytes.choose_index(FILES.len())?);
    let own_records: Vec<_> = records(&DATA.files[own]).collect();
    for _ in 0..bytes.int_in_range(1..=3)? {
        let &(section, name, record) = bytes.choose(&own_records)?;
        let mut patch = record.clone();
        if bytes.arbitrary()? {
            // Any trigger with any deeds, which edits to one card seldom come to.
            let mut reaction = bytes.choose(&DATA.reactions)?.clone();
            reaction["on"] = bytes.choose(&DATA.reactions)?["on"].clone();
            DATA.donors.edit("reactions", &mut reaction, ends, bytes)?;
            patch["reactions"] =
                record["reactions"].as_array().into_iter().flatten().cloned().chain([reaction]).collect();
        } else {
            DATA.donors.edit(section, &mut patch, ends, bytes)?;
        }
        if let Some(fields) = patch.as_object_mut() {
            fields.retain(|key, field| record[key] != *field);
        }
        overlay[section][name] = patch;
    }
    let rules = (0..FILES.len()).filter(|&index| FILES[index].0.contains("rules"));
    rules.chain([own, other]).for_each(|index| add_file(index, &mut needs));
    add_needs(&overlay, &mut needs);
    if std::env::var_os("SHOW").is_some() {
        eprintln!("{overlay}\nwith {}", FILES[other].0);
    }
    let source = |(file, text): (&str, &str)| Source { file: file.to_owned(), text: text.to_owned() };
    let sources: Vec<_> = needs.into_iter().map(|index| source(FILES[index])).collect();
    Ok(compile_with_overlays(&sources, Numbering::default(), &[source(("overlay", &overlay.to_string()))]).ok())
}

fn play(tables: Tables, seed: u8) {
    let (tables, mut dice) = (Arc::new(tables), Dice::new(seed.into()));
    let mut pick = |count: usize| dice.below(count as u32) as usize;
    let cards: Vec<_> =
        tables.cards().flat_map(|card| Form::ALL.map(|form| tables.in_form(card, form))).flatten().collect();
    let (level, modes) = ([1, 11, 16][pick(3)], tables.modes().collect::<Vec<_>>());
    cards.iter().for_each(|&card| _ = CardSheet::of(&tables, card, level));
    Almanac::new(&tables);

    let mut setup = Setup::sandbox().level(level.into()).mode(modes[pick(modes.len())]);
    if let Some(troop) = tables.tower_troops().get(pick(4)) {
        setup = setup.tower_troop(Side::Red, troop.unit);
    }
    let mut engine = Engine::with(Arc::clone(&tables), Tuning { memo_routes: 256, ..Tuning::default() });
    let mut battle = engine.start(&setup).unwrap();
    engine.advance(&mut battle, 90);
    for tick in 0..TICKS {
        if tick < BUSY_TICKS && tick % 10 == 0 && !cards.is_empty() {
            let (side, card) = (Side::BOTH[pick(2)], cards[pick(cards.len())]);
            // Most meet at the left bridge, and the rest try the corners.
            let (x, depth) =
                [(3500, 1500), (3500, 2500), (3500, -1500), (4500, -8500), (500, 14_500), (17_500, 1500)][pick(6)];
            let _refused = engine.play(&mut battle, side, card, Point::new(x, 16_000 - depth * side.forward()));
            let _refused = engine.submit(&mut battle, side, Command::Press { card: tables.base(card) });
        }
        engine.step(&mut battle, &mut ());
        engine.check(&battle).unwrap();
    }
}

fuzz_target!(|input: (u8, &[u8])| {
    if let Ok(Some(tables)) = compile(&mut Unstructured::new(input.1)) {
        play(tables, input.0);
    }
});
