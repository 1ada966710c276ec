//! Hashes of whole matches, taken from this simulator. They catch any drift, between versions or between platforms.
//! Change one only together with a rule, a card's figures, the agent or its weights.

use std::{env, fs};

use itertools::Itertools;
use threecrown::agents::AgentKind;
use threecrown::batch::{Batch, Contender};
use threecrown::{Catalog, Engine, Form};

use crate::matches::{BEATDOWN, HOG_CYCLE, RandomMatch, SWARM, ladder};

#[test]
fn whole_matches_end_with_their_pinned_hashes() {
    let pinned = [
        (ladder(HOG_CYCLE, BEATDOWN), 1, "7f26879faff6d79b"),
        (ladder(BEATDOWN, HOG_CYCLE).level(1), 2, "f62989cc52f624f6"),
        (ladder(HOG_CYCLE, HOG_CYCLE).command_delay(21), 3, "c24afa524fce6950"),
        (ladder(SWARM, BEATDOWN).level(16), 4, "a748b07a781668e1"),
        (ladder(SWARM, SWARM), 5, "27116e6f27df71b8"),
    ];
    let mut engine = Engine::new();
    let hashes = pinned.map(|(setup, seed, _)| {
        format!("{:016x}", RandomMatch::start(&mut engine, setup, seed).finish(&mut engine, &mut ()).hash())
    });
    assert_eq!(hashes, pinned.map(|(.., hash)| hash));
}

/// Each line is `hash | Blue's deck | Red's deck`, and its number is the seed. Together the decks hold every ladder card,
/// form and tower troop. `tests/determinism/run` asks other interfaces and platforms for the same hashes.
const PINNED: &str = include_str!("pinned.txt");

/// Each line's hash, which must be the same on one thread and on seven, and its decks.
fn batches(agent: &AgentKind, matches: u64, delay: u32) -> impl Iterator<Item = (u64, &'static str, &'static str)> {
    let catalog = Catalog::built_in();
    (1..).zip(PINNED.lines()).map(move |(seed, line)| {
        let (_, blue, red) = line.split(" | ").collect_tuple().unwrap();
        let [first, second] = [blue, red].map(|deck| Contender::built_in(catalog.deck(deck).unwrap(), agent.clone()));
        let batch = Batch::new(&catalog, first, second).seed(seed).command_delay(delay);
        let [one, seven] = [1, 7].map(|threads| batch.run(0..matches, threads, || ()).unwrap().hash);
        assert_eq!(one, seven, "{line}");
        (one, blue, red)
    })
}

/// `REPIN=1 cargo test --test behaviour pinned` rewrites the file.
fn assert_pinned(file: &str, lines: impl Iterator<Item = String>) {
    let (path, lines) = (format!("{}/tests/behaviour/{file}", env!("CARGO_MANIFEST_DIR")), lines.collect_vec());
    if env::var_os("REPIN").is_some() {
        fs::write(path, lines.join("\n") + "\n").unwrap();
    } else {
        assert_eq!(lines, fs::read_to_string(path).unwrap().lines().collect_vec());
    }
}

#[test]
fn batches_with_every_card_end_with_their_pinned_hashes_on_one_thread_and_on_seven() {
    let lines = batches(&AgentKind::Random, 7, 0).map(|(hash, blue, red)| format!("{hash:016x} | {blue} | {red}"));
    assert_pinned("pinned.txt", lines);
}

#[test]
fn the_learned_agent_ends_the_same_batches_with_its_pinned_hashes() {
    assert_pinned(
        "pinned-learned.txt",
        batches(&"learned".parse().unwrap(), 2, 21).map(|(hash, ..)| format!("{hash:016x}")),
    );
}

#[test]
fn the_pinned_decks_hold_every_card_form_and_tower_troop() {
    let catalog = Catalog::built_in();
    let items = PINNED.split([',', '|', '\n']).map(str::trim).collect_vec();
    let tables = catalog.tables();
    let forms =
        tables.cards().cartesian_product(Form::ALL).filter(|&(card, form)| tables.in_form(card, form).is_some());
    let troops = tables.tower_troops().iter().map(|troop| catalog.unit_name(troop.unit).to_owned());
    let names = forms.map(|(card, form)| catalog.name_in_form(card, form)).chain(troops);
    // A deck that names no tower troop has this one.
    assert_eq!(names.filter(|name| !items.contains(&name.as_str())).collect_vec(), ["Tower Princess"]);
}
