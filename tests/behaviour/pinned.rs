//! Hashes of whole matches, taken from this simulator. They catch any drift, between versions or between platforms.
//! Change one only together with a rule, a card's figures or the random agent.

use std::{env, fs};

use itertools::Itertools;
use threecrown::agents::Random;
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

/// Each line of the file is `hash | Blue's deck | Red's deck`, and its number is the seed. The hash is that of a batch
/// of seven matches between random agents, which `tests/determinism/run` also asks of other interfaces and platforms.
/// Together the decks hold every ladder card, form and tower troop. `REPIN=1 cargo test --test behaviour pinned`
/// rewrites the hashes.
#[test]
fn batches_with_every_card_end_with_their_pinned_hashes_on_one_thread_and_on_seven() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/behaviour/pinned.txt");
    let (pinned, catalog) = (fs::read_to_string(path).unwrap(), Catalog::built_in());
    let played = (1..).zip(pinned.lines()).map(|(seed, line)| {
        let (_, blue, red) = line.split(" | ").collect_tuple().unwrap();
        let [first, second] = [blue, red].map(|deck| Contender::new(catalog.deck(deck).unwrap(), Random::new));
        let batch = Batch::new(&catalog, first, second).seed(seed).command_delay(0);
        let [one, seven] = [1, 7].map(|threads| batch.run(0..7, threads, || ()).unwrap().hash);
        assert_eq!(one, seven, "{line}");
        format!("{one:016x} | {blue} | {red}")
    });
    let played = played.collect_vec();

    if env::var_os("REPIN").is_some() {
        fs::write(path, played.join("\n") + "\n").unwrap();
    } else {
        assert_eq!(played, pinned.lines().collect_vec());
    }
}

#[test]
fn the_pinned_decks_hold_every_card_form_and_tower_troop() {
    let (catalog, pinned) = (Catalog::built_in(), include_str!("pinned.txt"));
    let items = pinned.split([',', '|', '\n']).map(str::trim).collect_vec();
    let tables = catalog.tables();
    let forms =
        tables.cards().cartesian_product(Form::ALL).filter(|&(card, form)| tables.in_form(card, form).is_some());
    let troops = tables.tower_troops().iter().map(|troop| catalog.unit_name(troop.unit).to_owned());
    let names = forms.map(|(card, form)| catalog.name_in_form(card, form)).chain(troops);
    // A deck that names no tower troop has this one.
    assert_eq!(names.filter(|name| !items.contains(&name.as_str())).collect_vec(), ["Tower Princess"]);
}
